using System;
using System.Runtime.CompilerServices;
using System.Threading;
using Bolas;
using static Check;
using static Golden;

/// <summary>Mistakes that would crash a C program are exceptions here.</summary>
static class Safety
{
    public static void Test()
    {
        BadInputNamesItsField();
        ADisposedHandleIsRefused();
        AWorldsObstaclesKeepItAlive();
        ACallbacksExceptionReachesTheCaller();
        CallbacksStayOnTheCallersThread();
        ACallbackCannotChangeOrFreeWhatIsInUse();
        TwoThreadsCannotChangeOneWorld();
    }

    static void BadInputNamesItsField()
    {
        using var world = new World(2, default);
        using Engine engine = Named(2, "ideal");
        Refused(Status.Invalid, "break_force", () => world.AddRope(new RopeDef { To = new Vec(1, 0), BreakForce = -1 }));
        Refused(Status.Invalid, "segments", () => world.AddRope(new RopeDef { Segments = -3 }));
        Refused(Status.Invalid, "threads", () => world.SetThreads(-1));
        Refused(Status.Invalid, "wind", () => world.SetWind(new Vec(0, 0, 1)));
        Refused(Status.Invalid, "dimension", () => new World(4, default));
        Refused(Status.StaleId, "rope", () => world.RemoveRope(default));
        Refused(Status.Null, "prediction", () => engine.Predict(default, default, null));
        Refused(Status.Null, "vicinity", () => default(Vicinity).State());
        That(Throws<BolasException>(() => Named(2, "bøx2d")).Message.Contains("bøx2d"), "text is UTF-8 both ways");
    }

    static void ADisposedHandleIsRefused()
    {
        var world = new World(2, default);
        Obstacles part = world.Obstacles();
        part.Dispose();
        Throws<ObjectDisposedException>(() => part.State());
        part = world.Obstacles();
        That(part.State().ObstacleCount == 0, "disposing of a part leaves its world whole");
        world.Dispose();
        world.Dispose();
        Throws<ObjectDisposedException>(() => world.Step(0.01));
        Throws<ObjectDisposedException>(() => part.State());

        Engine engine = Named(2, "rapier");
        EngineState state = engine.State();
        using var path = new Prediction(2);
        Throws<ObjectDisposedException>(() => engine.Predict(default, new PredictorDef { Obstacles = part }, path));
        engine.Predict(default, default, path);
        engine.Dispose();
        That(state.Name.StartsWith("rapier", StringComparison.Ordinal), "a record outlives its handle");
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Obstacles OfAForgottenWorld() => new World(2, default).Obstacles();

    static void AWorldsObstaclesKeepItAlive()
    {
        Obstacles part = OfAForgottenWorld();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        part.Add(Ball(default, 1));
        That(part.State().ObstacleCount == 1, "the world is still there");
    }

    static void ACallbacksExceptionReachesTheCaller()
    {
        using Engine engine = Named(2, "ideal");
        using var path = new Prediction(2);
        int calls = 0;
        var failing = new PredictorDef { Force = (at, velocity, time) => throw new TimeoutException($"{++calls}") };
        That(Throws<TimeoutException>(() => engine.Predict(default, failing, path)).Message == "1" && calls == 1, "once");
        engine.Predict(default, default, path);
    }

    static void CallbacksStayOnTheCallersThread()
    {
        using var world = new World(2, new Vec(0, -10));
        for (int i = 0; i < 200; i++) world.AddRope(Rope(new Vec(3 * i, 0), new Vec(3 * i + 2, 0), 40));
        world.SetThreads(3);
        ObstacleDef shape = Ball(new DVec(0, -9), -1);
        Thread caller = Thread.CurrentThread;
        void AddShape(Vicinity box)
        {
            That(Thread.CurrentThread == caller, "it runs on the caller's thread");
            box.Add(1, 0, shape);
        }
        using var level = new Geometry(2, new GeometryDef { Shapes = AddShape });
        Refused(Status.Invalid, "radius", () => world.StepAmong(1.0 / 60, level));
        // This one is refused at once, so it is thrown inside the callback.
        shape = Ball(new DVec(0, -9, 1), 1);
        Refused(Status.Invalid, "center", () => world.StepAmong(1.0 / 60, level));
        shape.Center = new DVec(0, -9);
        That(world.AdvanceAmong(0.11, level).Steps == 6, "a good shape is taken");
    }

    static void ACallbackCannotChangeOrFreeWhatIsInUse()
    {
        using Engine engine = Named(2, "ideal");
        using var path = new Prediction(2);
        var level = new Obstacles(2);
        level.Add(Cuboid(new DVec(0, -6), new DVec(50, 1)));
        void PredictAnd(Action meddle) => engine.Predict(default, new PredictorDef
        {
            Obstacles = level,
            Force = (at, velocity, time) => { meddle(); return default; },
        }, path);

        PredictAnd(() => level.State());
        Throws<InvalidOperationException>(() => PredictAnd(() => level.Add(Ball(default, 1))));
        Throws<InvalidOperationException>(() => PredictAnd(() => path.State()));
        PredictAnd(level.Dispose);
        That(path.State().HitCount > 0 && level.IsClosed, "it is freed only once the call has returned");
    }

    static void TwoThreadsCannotChangeOneWorld()
    {
        using var world = new World(2, default);
        world.AddParticle(default);
        Exception met = null;
        void StepOnAnotherThread(Vicinity box)
        {
            var thread = new Thread(() => met = Throws<InvalidOperationException>(() => world.Step(0.01)));
            thread.Start();
            thread.Join();
        }
        using var level = new Geometry(2, new GeometryDef { Shapes = StepOnAnotherThread });
        world.StepAmong(0.01, level);
        That(met.Message.Contains("`world`"), "the second thread is told which handle is in use");
        world.Step(0.01);
    }
}
