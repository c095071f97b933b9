using System;
using Bolas;
using static Check;
using static Golden;

/// <summary>What a game does every frame gives the garbage collector nothing to do.</summary>
static class Garbage
{
    static object kept;

    public static void Test()
    {
        Throws<Exception>(() => MakesNoGarbage("a control", () => kept = new object()));
        GC.KeepAlive(kept);
        Guides();
        RopesAndCloth();
        Chains();
    }

    static void Guides()
    {
        using Engine engine = Named(2, "box2d-2.4");
        using var obstacles = new Obstacles(2);
        using var level = new Geometry(2, new GeometryDef { Shapes = Calls.AddFloor, AnswerSweep = Calls.MeetWall });
        using var path = new Prediction(2);
        using var answer = new Answer(2);
        using var volley = new Volley(2, new VolleyDef { Steps = 30 });
        var corners = new[] { new DVec(-3, -2), new DVec(-1, -2), new DVec(-2, -1) };
        ObstacleId wedge = obstacles.Add(Ball(default, 1));
        ForceFn wind = (at, velocity, time) => new DVec(-0.5, 0);
        DVec[] dots = new DVec[121], fan = { new DVec(1, 2), new DVec(3, 4) };
        Solution[] solutions = null;
        int frame = 0;
        MakesNoGarbage("guides", () =>
        {
            var shot = new ShotDef { Velocity = new DVec(4, frame++ % 5), Radius = 0.1, Restitution = 0.5 };
            obstacles.Replace(wedge, new ObstacleDef { Shape = Shape.Polygon, Points = corners });
            engine.DotsByDistance(shot, 0.5, dots);
            engine.Predict(shot, new PredictorDef { Obstacles = obstacles, Geometry = level, Force = wind, Steps = 120 }, path);
            That(path.Positions(dots).Length > 1 && path.State().HitCount > 0, "it bounces");
            engine.AimSolve(shot, new AimDef { To = new DVec(9, 0), Speed = 15 }, answer);
            That(answer.Solutions(ref solutions).Length == 2 && engine.Apex(shot).HasValue, "it aims");
            volley.Fly(engine, null, shot, fan);
            That(volley.Dots(1, dots).Length == 31 && engine.State().Name == "box2d-2.4", "it fans out");
        });
    }

    static void RopesAndCloth()
    {
        using var world = new World(3, new Vec(0, -10));
        using var confirmed = new World(3, default);
        using var mesh = new Mesh(3);
        AnchorId hand = world.AddAnchor(default);
        RopeId rope = world.AddRope(new RopeDef { To = new Vec(1, 0), Anchor = hand });
        ClothDef flag = Grid(new Vec(0, 3), new Vec(1, 0), new Vec(0, 0, 1), 6, 6);
        flag.PinTopEdge = true;
        ClothId cloth = world.AddCloth(flag);
        BodyId crate = world.AddBody(new BodyDef { Mass = 5 });
        ObstacleId ball = world.Obstacles().Add(Ball(new DVec(0, -9), 1));
        Vec[] points = null, pose = world.ClothPositions(cloth, new Vec[36]).ToArray();
        Event[] events = null;
        var snapshot = new byte[1 << 16];
        float x = 0;
        MakesNoGarbage("ropes and cloth", () =>
        {
            world.MoveAnchor(hand, new Placement { Position = new Vec(x += 0.01f, 0) });
            world.MovePose(cloth, pose);
            world.SyncBody(crate, new BodyDef { Mass = 5, Velocity = new Vec(x, 0) });
            world.Obstacles().MoveTo(ball, new DVec(x, -9));
            That(world.Advance(0.02).Steps > 0 && world.RopeCost(rope).Kernel.Length > 0, "it steps");
            world.RopeDrawnPositions(rope, true, ref points);
            world.ClothNormals(cloth, ref points);
            world.Events(ref events);
            world.Nearest(default, 9);
            mesh.Clear();
            world.RopeTube(rope, default, mesh);
            mesh.Positions(ref points);
            confirmed.CopyFrom(world);
            world.Restore(confirmed.Save(snapshot));
        });
    }

    static void Chains()
    {
        using var world = new World(3, new Vec(0, -10));
        var pose = new Placement[4];
        for (int bone = 0; bone < pose.Length; bone++) pose[bone].Position.Y = -0.2f * bone;
        CharacterId hero = world.AddCharacter(new CharacterDef { Parents = new[] { -1, 0, 1, 2 }, Pose = pose });
        var braid = new BoneChainDef { Roots = new[] { 1 }, Preset = ChainPreset.Ponytail, Radius = new[] { 0.04f, 0.01f } };
        ChainId chain = world.AddChain(hero, braid);
        Quat[] rotations = null;
        int frame = 0;
        MakesNoGarbage("chains", () =>
        {
            float sway = 0.3f * MathF.Sin(0.1f * frame++);
            for (int bone = 0; bone < pose.Length; bone++) pose[bone].Position.X = sway;
            world.PoseCharacter(hero, pose);
            world.SetChainMaterial(chain, braid);
            world.Advance(0.02);
            That(world.CharacterRotations(hero, 1, ref rotations).Length == 4, "each bone has a rotation");
        });
        That(Math.Abs(rotations[1].Z) > 0.01, "the braid swings");
    }
}
