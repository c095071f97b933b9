using System;
using System.Numerics;
using Bolas;
using static Check;
using static Golden;

/// <summary>Each way in which a value goes to the library or comes back.</summary>
static class Calls
{
    public static void Test()
    {
        DefinitionsStartAtTheirDefaults();
        ListsFillSpansAndGrowArrays();
        LogsAreListsWithinAList();
        CallbacksAreDelegates();
        TheGamesGeometryMeetsShotsAndRopes();
        VolleysTakeASpan();
        SnapshotsRollBack();
    }

    static void DefinitionsStartAtTheirDefaults()
    {
        That(default(ShotDef).GravityScale == 1 && new ShotDef { Drag = 2 }.Damping == Library.Default, "defaults");
        That(new RopeDef { Mass = 2 }.Sleeps && !new RopeDef { Sleeps = false }.Sleeps, "flags keep their values");
        using Engine engine = Named(2, "ideal");
        using var answer = new Answer(2);
        var aim = new AimDef { To = new Vector2(20, 0), Speed = 20, ElevationLimits = (1, 1.5) };
        engine.AimSolve(default, aim, answer);
        That(answer.State().SolutionCount == 1 && answer.State().IsComplete && answer.Closest() == null, "one arc");
        Near(answer.Solutions(new Solution[2])[0].Elevation, 75 * Math.PI / 180, 1e-9);
        Near(engine.Apex(new ShotDef { Velocity = new DVec(1, 10) }).Value.Position.Y, 5, 1e-9);
        That(engine.Coefficients(null).A == 1 && engine.Coefficients(0.5).A < 1, "a number may be left out");
    }

    static void ListsFillSpansAndGrowArrays()
    {
        using var world = new World(3, new Vector3(0, -10, 0));
        RopeId rope = world.AddRope(new RopeDef { Points = new[] { new Vec(0, 0), new Vec(1, 0), new Vec(1, 2) } });
        That(world.ParticleState(world.RopeParticle(rope, 0)).IsPinned, "a list that is not set keeps its default");
        Vec[] grown = null;
        That(world.RopePositions(rope, ref grown).Length == 3 && grown[2].Y == 2, "the array grows");
        var own = new Vector3[5];
        That(world.RopePositions(rope, Vec.Cast<Vector3>(own)).Length == 3 && own[2] == new Vector3(1, 2, 0), "cast");
        Refused(Status.ShortBuffer, "into", () => world.RopePositions(rope, new Vec[2]));
        Refused(Status.ShortBuffer, "into", () => world.RopePositions(rope, Span<Vec>.Empty));
        Refused(Status.Invalid, "vectors", () => Vec.Cast<Vector2>(new Vector2[3]));
        That(world.Events(Span<Event>.Empty).IsEmpty, "an empty list needs no room");

        EngineInfo[] engines = null;
        That(Library.Engines(ref engines).Length > 10 && engines[0].Name == "ideal", "records have strings");
        using var mesh = new Mesh(3);
        world.RopeTube(rope, new SkinDef { Sides = 5, PerSegment = 1, Caps = false }, mesh);
        That(mesh.Indices(new int[99]).Length == 2 * 5 * 6, "a tube has its triangles");
    }

    static void LogsAreListsWithinAList()
    {
        using Engine real = Named(2, "rapier");
        var logs = new FlightLogDef[2];
        for (int i = 0; i < logs.Length; i++)
        {
            var shot = new ShotDef { Velocity = new DVec(8 - 11 * i, 12), Damping = 0.4 };
            logs[i].Positions = real.DotsByStep(shot, 1, new DVec[60 + i]).ToArray();
            logs[i].LaunchVelocity = shot.Velocity;
        }
        var fit = new FitDef { Gravity = new DVec(0, -10), Logs = logs };
        using Engine fitted = Engine.Fit(2, fit);
        Near(fitted.Coefficients(null).A, real.Coefficients(0.4).A, 1e-8);
        logs[1].Times = new double[3];
        Refused(Status.Invalid, "times", () => Engine.Fit(2, fit));
    }

    static void CallbacksAreDelegates()
    {
        using Engine engine = Named(2, "ideal");
        using var path = new Prediction(2);
        using var answer = new Answer(2);
        engine.Predict(default, new PredictorDef { Steps = 60, Force = (at, velocity, time) => new DVec(4, 10) }, path);
        Near(path.AtTime(1).Value.Position.X, 2, 1e-9);
        engine.AimSolve(default, new AimDef { Time = 2, TargetPath = time => new DVec(10 + time, 0) }, answer);
        Near(answer.Solutions(new Solution[1])[0].Velocity.X, 6, 1e-6);
    }

    /// <summary>The game's own floor, whose top is at y = -5.</summary>
    public static void AddFloor(Vicinity box)
    {
        if (box.State().Min.Y <= -5) box.Add(9, 0, Cuboid(new DVec(0, -6), new DVec(500, 1)));
    }

    /// <summary>The game's own wall, at x = 2.</summary>
    public static bool MeetWall(SweepDef sweep, ref Surface surface)
    {
        if (sweep.To.X <= sweep.From.X || sweep.To.X + sweep.Radius < 2) return false;
        surface.Id = 4;
        surface.Fraction = Math.Max(2 - sweep.Radius - sweep.From.X, 0) / (sweep.To.X - sweep.From.X);
        surface.Point = new DVec(2, sweep.From.Y + (sweep.To.Y - sweep.From.Y) * surface.Fraction);
        surface.Normal = new DVec(-1, 0);
        return true;
    }

    static void TheGamesGeometryMeetsShotsAndRopes()
    {
        using Engine engine = Named(2, "ideal");
        using var path = new Prediction(2);
        using var level = new Geometry(2, new GeometryDef { Shapes = AddFloor, AnswerSweep = MeetWall });
        // Only the handle now refers to its delegates.
        GC.Collect();
        GC.WaitForPendingFinalizers();
        var shot = new ShotDef { Velocity = new DVec(4, 0), Restitution = 1, Friction = 0 };
        engine.Predict(shot, new PredictorDef { Geometry = level, Steps = 90 }, path);
        Span<Hit> hits = path.Hits(new Hit[9]);
        That(hits.Length == 2 && hits[0].Obstacle.Bits == 4 && hits[1].Obstacle == new ObstacleId(9), "wall, floor");
        Near(hits[1].Time, 1, 1e-3);

        using var world = new World(2, new Vec(0, -10));
        ParticleId bead = world.AddParticle(new ParticleDef { Position = new Vec(0, -4.5f), Radius = 0.25f });
        for (int step = 0; step < 60; step++) world.StepAmong(1.0 / 60, level);
        Near(world.ParticleState(bead).Position.Y, -4.75, 0.01);
    }

    static void VolleysTakeASpan()
    {
        using Engine engine = Named(2, "ideal");
        using var volley = new Volley(2, new VolleyDef { Steps = 60, Every = 30 });
        volley.Fly(engine, null, default, stackalloc[] { new DVec(1, 0), new DVec(2, 5) });
        That(volley.State().ShotCount == 2 && volley.Crash(1) == null, "both fly on");
        Near(volley.Dots(1, stackalloc DVec[3])[1].Y, 1.25, 1e-9);
    }

    static void SnapshotsRollBack()
    {
        using var world = new World(3, new Vec(0, -10));
        using var other = new World(3, default);
        RopeId rope = world.AddRope(Rope(default, new Vec(2, 0)));
        byte[] saved = null, later = null, again = null;
        other.Restore(world.Save(ref saved));
        Step(world, 20);
        Step(other, 20);
        That(world.Save(ref later).SequenceEqual(other.Save(ref again)), "a restored world goes on alike");
        RopeId piece = world.Cut(rope, 3);
        world.CopyFrom(other);
        world.CopyFrom(world);
        Refused(Status.StaleId, "rope", () => world.RopeState(piece));
        saved[20] ^= 1;
        Refused(Status.Invalid, "snapshot", () => world.Restore(saved));
    }
}
