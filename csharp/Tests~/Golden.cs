using System;
using System.Runtime.InteropServices;
using Bolas;

/// <summary>The scripts of crates/bolas/tests/golden/scenarios.rs, through the C# package.</summary>
static class Golden
{
    static ulong hash;
    static int threads;

    public static void Print(int threadCount)
    {
        threads = threadCount;
        Run("flight", Flight);
        Run("bounces", Bounces);
        Run("aiming", Aiming);
        Run("ropes", Ropes);
        Run("contacts", Contacts);
        Run("cutting", Cutting);
        Run("cloth", Cloth);
    }

    public static Engine Named(int dimension, string name) =>
        new Engine(dimension, new EngineDef { Name = name, Gravity = new DVec(0, -10) });

    public static ObstacleDef Cuboid(DVec center, DVec halfExtents) =>
        new ObstacleDef { Shape = Shape.Cuboid, Center = center, HalfExtents = halfExtents };

    public static ObstacleDef Ball(DVec center, double radius) =>
        new ObstacleDef { Shape = Shape.Ball, Center = center, Radius = radius };

    public static RopeDef Rope(Vec from, Vec to, int segments = Library.DefaultCount) =>
        new RopeDef { From = from, To = to, Segments = segments };

    public static ClothDef Grid(Vec origin, Vec across, Vec down, int columns, int rows) =>
        new ClothDef { Origin = origin, Across = across, Down = down, Columns = columns, Rows = rows };

    public static void Step(World world, int steps)
    {
        for (int step = 0; step < steps; step++) world.Step(1.0 / 60);
    }

    static void Run(string name, Action scenario)
    {
        hash = 0xcbf29ce484222325;
        scenario();
        Console.WriteLine($"{name} {hash:x16}");
    }

    static void Add(Span<byte> bytes)
    {
        foreach (byte next in bytes) hash = (hash ^ next) * 0x100000001b3;
    }

    static void Add(DVec vector, int dimension) =>
        Add(MemoryMarshal.AsBytes(new[] { vector.X, vector.Y, vector.Z }.AsSpan(0, dimension)));

    static void Add(Span<Vec> vectors, int dimension)
    {
        foreach (Vec vector in vectors)
            Add(MemoryMarshal.AsBytes(new[] { vector.X, vector.Y, vector.Z }.AsSpan(0, dimension)));
    }

    static void AddRopes(World world)
    {
        foreach (RopeId rope in world.Ropes(new RopeId[200]))
        {
            Add(world.RopePositions(rope, new Vec[100]), world.State().Dimension);
            Add(MemoryMarshal.AsBytes(world.RopeTensions(rope, new float[100])));
        }
    }

    static World Start(int dimension)
    {
        var world = new World(dimension, new Vec(0, -10));
        world.SetThreads(threads);
        return world;
    }

    static void Flight()
    {
        var shot = new ShotDef { From = new DVec(0, 1, 0), Velocity = new DVec(8, 12, 3), Damping = 0.5 };
        foreach (string name in new[] { "ideal", "box2d-2.4", "box2d-3.1", "rapier", "bullet", "chipmunk", "godot" })
        {
            using Engine engine = Named(3, name);
            for (int step = 0; step <= 240; step += 8) Add(engine.AtStep(shot, step).Position, 3);
        }
    }

    static void Bounces()
    {
        using var obstacles = new Obstacles(2);
        using var fields = new Fields(2);
        using var path = new Prediction(2);
        obstacles.Add(Cuboid(new DVec(0, -1), new DVec(50, 1)));
        obstacles.Add(Ball(new DVec(3, 2), 0.5));
        fields.AddPlanet(new PlanetDef { Position = new DVec(10, 8), Gm = 40 });
        var shot = new ShotDef { From = new DVec(0, 5), Velocity = new DVec(3, 1), Radius = 0.25 };
        (shot.Restitution, shot.Friction) = (0.75, 0.5);
        foreach (string name in new[] { "ideal", "box2d-2.4", "box2d-3.1", "rapier", "chipmunk" })
        {
            using Engine engine = Named(2, name);
            engine.Predict(shot, new PredictorDef { Fields = fields, Obstacles = obstacles, Steps = 180 }, path);
            foreach (DVec position in path.Positions(new DVec[181])) Add(position, 2);
        }
    }

    static void Aiming()
    {
        using Engine engine = Named(2, "box2d-3.1");
        using var answer = new Answer(2);
        foreach (double drag in new[] { 0, 0.015625 })
        {
            var shot = new ShotDef { From = new DVec(0, 1), Damping = 0.25, Drag = drag };
            engine.AimSolve(shot, new AimDef { To = new DVec(20, 0), Speed = 24 }, answer);
            foreach (Solution solution in answer.Solutions(new Solution[4]))
            {
                Add(solution.Velocity, 2);
                Add(BitConverter.GetBytes(solution.Time));
            }
        }
    }

    static void Ropes()
    {
        using World world = Start(3);
        for (int index = 0; index < 150; index++)
        {
            RopeDef rope = Rope(new Vec(0, 0, index), new Vec(2, 0, index + 0.5f), 8 + index % 50);
            rope.Weights = new[] { new Weight(-1, index / 8f) };
            rope.Bend = index % 40 == 0 ? 1 : 0;
            world.AddRope(rope);
        }
        Step(world, 60);
        AddRopes(world);
    }

    static void Contacts()
    {
        using World world = Start(2);
        ObstacleDef box = Cuboid(new DVec(1.5, -1), new DVec(0.25, 0.25));
        box.Velocity = new DVec(-0.5, 0);
        world.Obstacles().Add(new ObstacleDef { Shape = Shape.Plane, Point = new DVec(0, -2), Normal = new DVec(0, 1) });
        world.Obstacles().Add(Ball(new DVec(0, -0.5), 0.25));
        world.Obstacles().Add(box);
        RopeDef loose = Rope(new Vec(-1.5f, 0), new Vec(2, 0), 40);
        loose.Pins = new int[0];
        loose.Weights = new[] { new Weight(0, 2) };
        world.AddRope(loose);
        world.AddRope(new RopeDef { From = new Vec(-1, 0.5f), To = new Vec(2, 0.5f), Segments = 30, HitsRopes = true });
        Step(world, 150);
        AddRopes(world);
    }

    static void Cutting()
    {
        using World world = Start(2);
        world.SetWind(new Vec(3, 0));
        world.SetGusts(0.5f, 2);
        AnchorId anchor = world.AddAnchor(new AnchorDef());
        RopeId tail = world.AddRope(new RopeDef { To = new Vec(-1, 0), Anchor = anchor, Bend = 1, Drag = 0.25f });
        RopeDef span = Rope(new Vec(2, 0), new Vec(6, 0));
        span.Length = 5;
        span.Pins = new[] { 0, -1 };
        span.Weights = new[] { new Weight(8, 10) };
        RopeId bridge = world.AddRope(span);
        for (int frame = 1; frame <= 120; frame++)
        {
            world.MoveAnchor(anchor, new Placement { Position = new Vec(frame / 64f, 0), Angle = frame / 128f });
            if (frame == 30) world.Cut(bridge, 12);
            if (frame == 50) world.Reel(world.RopeParticle(bridge, 0), 2.5f, 1);
            if (frame == 90) world.Cut(tail, 15);
            world.Advance(0.015625);
        }
        AddRopes(world);
    }

    static void Cloth()
    {
        using World world = Start(3);
        world.SetWind(new Vec(4, 0, 1));
        world.Obstacles().Add(Ball(new DVec(0, -0.75, 0), 0.5));
        world.Obstacles().Add(Cuboid(new DVec(0.75, -0.75, 0.5), new DVec(0.25, 0.25, 0.25)));
        ClothDef flag = Grid(new Vec(0, 4, 0), new Vec(0, -1, 0), new Vec(1.5f, 0, 0), 24, 36);
        flag.PinTopEdge = true;
        world.AddCloth(flag);
        ClothDef square = Grid(new Vec(-1, 0, -1), new Vec(2, 0, 0), new Vec(0, 0, 2), 15, 15);
        square.HitsItself = true;
        ClothId sheet = world.AddCloth(square);
        RopeId rope = world.AddRope(Rope(new Vec(-2, 0, -1), new Vec(-1, 0, -1), 5));
        world.Join(world.RopeParticle(rope, -1), world.ClothParticle(sheet, 0));
        Step(world, 30);
        world.Tear(world.ClothParticle(sheet, 112), new Vec(1, 0, 0.25f));
        Step(world, 30);
        foreach (ClothId cloth in world.Cloths(new ClothId[2])) Add(world.ClothPositions(cloth, new Vec[1000]), 3);
        AddRopes(world);
    }
}
