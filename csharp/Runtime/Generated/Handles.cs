// Generated from the C library's source. To refresh it: BLESS=1 cargo test -p xtask csharp

#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Bolas
{
    /// <summary>The library as a whole.</summary>
    public static unsafe class Library
    {
        /// <summary>The native library's version, such as "0.1.0".</summary>
        public static string Version => Native.Read(Native.bolas_version());

        /// <summary>What a new definition holds in a number that has a default, to mean "not given". It suits float and double. A vector is not given if all its parts are this; otherwise such parts count as 0.</summary>
        public const double Default = -1.7014118346046923e38;

        /// <summary>The same for a count.</summary>
        public const int DefaultCount = unchecked((int)2147483648);

        /// <summary>Lists the named engines.</summary>
        public static Span<EngineInfo> Engines(Span<EngineInfo> into)
        {
            return into.Slice(0, FillEngines(into, false));
        }

        /// <summary>Lists the named engines.</summary>
        public static Span<EngineInfo> Engines(ref EngineInfo[] buffer)
        {
            int listed;
            do listed = FillEngines(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        static int FillEngines(Span<EngineInfo> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (EngineInfo* items = into)
            {
                call.Check(Native.bolas_engines((EngineInfo*)items, (nuint)sizeof(EngineInfo), (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            for (int i = 0; i < Math.Min((int)listed, into.Length); i++) into[i].KeepTexts();
            return checked((int)listed);
        }
    }

    /// <summary>Obstacles in a spatial index, with a clock that says how far the moving ones have got.</summary>
    public sealed unsafe class Obstacles : Handle
    {
        internal Obstacles() { }

        private protected override void Destroy() => Native.bolas_obstacles_destroy(handle);

        /// <summary>Makes an empty set, at time 0.</summary>
        public Obstacles(int dimension)
        {
            using Call call = Call.Begin();
            IntPtr made;
            call.Check(Native.bolas_obstacles_create(Native.Count(dimension, "dimension"), &made));
            call.Give(this, made, null);
        }

        /// <summary>Reads a set.</summary>
        public ObstaclesState State()
        {
            using Call call = Call.Begin();
            ObstaclesState result = default;
            call.Check(Native.bolas_obstacles_state(call.Lend(this, "obstacles", changes: false), &result, (nuint)sizeof(ObstaclesState)));
            return result;
        }

        /// <summary>Lists every obstacle.</summary>
        public Span<ObstacleId> Ids(Span<ObstacleId> into)
        {
            return into.Slice(0, FillIds(into, false));
        }

        /// <summary>Lists every obstacle.</summary>
        public Span<ObstacleId> Ids(ref ObstacleId[] buffer)
        {
            int listed;
            do listed = FillIds(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillIds(Span<ObstacleId> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (ObstacleId* items = into)
            {
                call.Check(Native.bolas_obstacles_ids(call.Lend(this, "obstacles", changes: false), (ObstacleId*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Checks an obstacle and adds it.</summary>
        public ObstacleId Add(in ObstacleDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            ObstacleId result = default;
            call.Check(Native.bolas_obstacles_add(call.Lend(this, "obstacles", changes: true), &defRaw, &result));
            return result;
        }

        /// <summary>Gives an obstacle a new definition, and keeps its id.</summary>
        public void Replace(ObstacleId obstacle, in ObstacleDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            call.Check(Native.bolas_obstacles_replace(call.Lend(this, "obstacles", changes: true), obstacle.Bits, &defRaw));
        }

        /// <summary>Puts an obstacle's centre, or its pivot if it has one, at a position now. It keeps its velocity and spin, and leaves its track.</summary>
        public void MoveTo(ObstacleId obstacle, DVec position)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_obstacles_move_to(call.Lend(this, "obstacles", changes: true), obstacle.Bits, position));
        }

        /// <summary>Removes an obstacle.</summary>
        public void Remove(ObstacleId obstacle)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_obstacles_remove(call.Lend(this, "obstacles", changes: true), obstacle.Bits));
        }

        /// <summary>Where an obstacle's centre is now.</summary>
        public DVec Center(ObstacleId obstacle)
        {
            using Call call = Call.Begin();
            DVec result = default;
            call.Check(Native.bolas_obstacles_center(call.Lend(this, "obstacles", changes: false), obstacle.Bits, &result));
            return result;
        }

        /// <summary>Sets the clock, which moves every obstacle that has a velocity, a spin or a track.</summary>
        public void SetTime(double seconds)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_obstacles_set_time(call.Lend(this, "obstacles", changes: true), seconds));
        }

        /// <summary>The first surface that a ball meets. One that it starts in touch with counts, unless it is leaving.</summary>
        public Touch? Sweep(in SweepDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            Touch result = default;
            byte found;
            call.Check(Native.bolas_obstacles_sweep(call.Lend(this, "obstacles", changes: false), &defRaw, &result, (nuint)sizeof(Touch), &found));
            return found != 0 ? result : (Touch?)null;
        }
    }

    /// <summary>The launches that hit, or why there are none. Keep one and fill it again every frame.</summary>
    public sealed unsafe class Answer : Handle
    {
        internal Answer() { }

        private protected override void Destroy() => Native.bolas_answer_destroy(handle);

        /// <summary>Makes an empty answer, for Engine.AimSolve.</summary>
        public Answer(int dimension)
        {
            using Call call = Call.Begin();
            IntPtr made;
            call.Check(Native.bolas_answer_create(Native.Count(dimension, "dimension"), &made));
            call.Give(this, made, null);
        }

        /// <summary>Reads an answer.</summary>
        public AnswerState State()
        {
            using Call call = Call.Begin();
            AnswerState result = default;
            call.Check(Native.bolas_answer_state(call.Lend(this, "answer", changes: false), &result, (nuint)sizeof(AnswerState)));
            return result;
        }

        /// <summary>Lists the launches that hit, quickest first.</summary>
        public Span<Solution> Solutions(Span<Solution> into)
        {
            return into.Slice(0, FillSolutions(into, false));
        }

        /// <summary>Lists the launches that hit, quickest first.</summary>
        public Span<Solution> Solutions(ref Solution[] buffer)
        {
            int listed;
            do listed = FillSolutions(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillSolutions(Span<Solution> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Solution* items = into)
            {
                call.Check(Native.bolas_answer_solutions(call.Lend(this, "answer", changes: false), (Solution*)items, (nuint)sizeof(Solution), (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists the arcs that were dropped because something is in their way, quickest first.</summary>
        public Span<Blocked> Blocked(Span<Blocked> into)
        {
            return into.Slice(0, FillBlocked(into, false));
        }

        /// <summary>Lists the arcs that were dropped because something is in their way, quickest first.</summary>
        public Span<Blocked> Blocked(ref Blocked[] buffer)
        {
            int listed;
            do listed = FillBlocked(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillBlocked(Span<Blocked> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Blocked* items = into)
            {
                call.Check(Native.bolas_answer_blocked(call.Lend(this, "answer", changes: false), (Blocked*)items, (nuint)sizeof(Blocked), (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>If there is no solution: the launch within the limits that came closest, with its miss.</summary>
        public Solution? Closest()
        {
            using Call call = Call.Begin();
            Solution result = default;
            byte found;
            call.Check(Native.bolas_answer_closest(call.Lend(this, "answer", changes: false), &result, (nuint)sizeof(Solution), &found));
            return found != 0 ? result : (Solution?)null;
        }
    }

    /// <summary>A mesh for drawing, of any topology, whose vertices follow a coarser cloth. One serves every cloth that is made from the same definition.</summary>
    public sealed unsafe class BoundMesh : Handle
    {
        internal BoundMesh() { }

        private protected override void Destroy() => Native.bolas_bound_mesh_destroy(handle);

        /// <summary>Binds vertices to a cloth's definition. They must be modelled around the shape that is given there. Give a normal for each position, or none.</summary>
        public BoundMesh(int dimension, in ClothDef def, ReadOnlySpan<Vec> positions, ReadOnlySpan<Vec> normals)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            IntPtr made;
            fixed (Vec* positionsRaw = Native.Items(positions))
            fixed (Vec* normalsRaw = Native.Items(normals))
            {
                call.Check(Native.bolas_bound_mesh_create(Native.Count(dimension, "dimension"), &defRaw, (Vec*)positionsRaw, (nuint)positions.Length, (Vec*)normalsRaw, (nuint)normals.Length, &made));
            }
            call.Give(this, made, null);
        }

        /// <summary>Moves its vertices to where a cloth is drawn. With MeetingPins, that is as World.ClothPositionsMeetingPins has it.</summary>
        public void Deform(World world, ClothId cloth, bool meetingPins)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_bound_mesh_deform(call.Lend(this, "bound_mesh", changes: true), call.Lend(world, "world", changes: false), cloth.Bits, (byte)(meetingPins ? 1 : 0)));
        }

        /// <summary>Lists each vertex's position, as it was last deformed.</summary>
        public Span<Vec> Positions(Span<Vec> into)
        {
            return into.Slice(0, FillPositions(into, false));
        }

        /// <summary>Lists each vertex's position, as it was last deformed.</summary>
        public Span<Vec> Positions(ref Vec[] buffer)
        {
            int listed;
            do listed = FillPositions(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillPositions(Span<Vec> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Vec* items = into)
            {
                call.Check(Native.bolas_bound_mesh_positions(call.Lend(this, "bound_mesh", changes: false), (Vec*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists each vertex's unit normal, if it was bound with any.</summary>
        public Span<Vec> Normals(Span<Vec> into)
        {
            return into.Slice(0, FillNormals(into, false));
        }

        /// <summary>Lists each vertex's unit normal, if it was bound with any.</summary>
        public Span<Vec> Normals(ref Vec[] buffer)
        {
            int listed;
            do listed = FillNormals(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillNormals(Span<Vec> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Vec* items = into)
            {
                call.Check(Native.bolas_bound_mesh_normals(call.Lend(this, "bound_mesh", changes: false), (Vec*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }
    }

    /// <summary>The physics engine that a game runs, with the settings of its world.</summary>
    public sealed unsafe class Engine : Handle
    {
        internal Engine() { }

        private protected override void Destroy() => Native.bolas_engine_destroy(handle);

        /// <summary>Checks an engine and makes it.</summary>
        public Engine(int dimension, in EngineDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            IntPtr made;
            call.Check(Native.bolas_engine_create(Native.Count(dimension, "dimension"), &defRaw, &made));
            call.Give(this, made, null);
        }

        /// <summary>Reads an engine.</summary>
        public EngineState State()
        {
            using Call call = Call.Begin();
            EngineState result = default;
            call.Check(Native.bolas_engine_state(call.Lend(this, "engine", changes: false), &result, (nuint)sizeof(EngineState)));
            result.KeepTexts();
            return result;
        }

        /// <summary>One step below the speed cap, for a body with this damping, which may be Library.Default.</summary>
        public Coefficients Coefficients(double? damping)
        {
            using Call call = Call.Begin();
            Coefficients result = default;
            call.Check(Native.bolas_engine_coefficients(call.Lend(this, "engine", changes: false), damping ?? Library.Default, &result));
            return result;
        }

        /// <summary>Makes the engine that flew the logs. It holds the body's damping, so a shot must not set its own. Logs that cannot decide the fit give Status.Undecided, with the cause.</summary>
        public static Engine Fit(int dimension, in FitDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            IntPtr made;
            call.Check(Native.bolas_engine_fit(Native.Count(dimension, "dimension"), &defRaw, &made));
            var result = new Engine();
            call.Give(result, made, null);
            return result;
        }

        /// <summary>Writes a span of dots: the positions at steps 0, every, 2 * every and so on.</summary>
        public Span<DVec> DotsByStep(in ShotDef shot, int every, Span<DVec> into)
        {
            using Call call = Call.Begin();
            var shotRaw = shot.Lend(call);
            fixed (DVec* items = into)
            {
                call.Check(Native.bolas_flight_dots_by_step(call.Lend(this, "engine", changes: false), &shotRaw, Native.Count(every, "every"), (DVec*)items, (nuint)into.Length));
            }
            return into;
        }

        /// <summary>Writes a span of dots: the positions at launch and then every interval seconds.</summary>
        public Span<DVec> DotsByTime(in ShotDef shot, double interval, Span<DVec> into)
        {
            using Call call = Call.Begin();
            var shotRaw = shot.Lend(call);
            fixed (DVec* items = into)
            {
                call.Check(Native.bolas_flight_dots_by_time(call.Lend(this, "engine", changes: false), &shotRaw, interval, (DVec*)items, (nuint)into.Length));
            }
            return into;
        }

        /// <summary>Writes dots at launch and then every spacing units along the path, until the buffer is full or the shot comes to rest.</summary>
        public Span<DVec> DotsByDistance(in ShotDef shot, double spacing, Span<DVec> into)
        {
            using Call call = Call.Begin();
            var shotRaw = shot.Lend(call);
            nuint listed;
            fixed (DVec* items = into)
            {
                call.Check(Native.bolas_flight_dots_by_distance(call.Lend(this, "engine", changes: false), &shotRaw, spacing, (DVec*)items, (nuint)into.Length, &listed));
            }
            return into.Slice(0, (int)listed);
        }

        /// <summary>The shot after step steps.</summary>
        public Moment AtStep(in ShotDef shot, int step)
        {
            using Call call = Call.Begin();
            var shotRaw = shot.Lend(call);
            Moment result = default;
            call.Check(Native.bolas_flight_at_step(call.Lend(this, "engine", changes: false), &shotRaw, Native.Count(step, "step"), &result, (nuint)sizeof(Moment)));
            return result;
        }

        /// <summary>The shot time seconds after launch. Between two steps it is where a game draws it.</summary>
        public Moment AtTime(in ShotDef shot, double time)
        {
            using Call call = Call.Begin();
            var shotRaw = shot.Lend(call);
            Moment result = default;
            call.Check(Native.bolas_flight_at_time(call.Lend(this, "engine", changes: false), &shotRaw, time, &result, (nuint)sizeof(Moment)));
            return result;
        }

        /// <summary>The highest point, or the launch if the shot never rises. None is found without gravity.</summary>
        public Moment? Apex(in ShotDef shot)
        {
            using Call call = Call.Begin();
            var shotRaw = shot.Lend(call);
            Moment result = default;
            byte found;
            call.Check(Native.bolas_flight_apex(call.Lend(this, "engine", changes: false), &shotRaw, &result, (nuint)sizeof(Moment), &found));
            return found != 0 ? result : (Moment?)null;
        }

        /// <summary>Lists the moments at which the shot is height above its launch point: at most two.</summary>
        public Span<Moment> HeightCrossings(in ShotDef shot, double height, Span<Moment> into)
        {
            return into.Slice(0, FillHeightCrossings(in shot, height, into, false));
        }

        /// <summary>Lists the moments at which the shot is height above its launch point: at most two.</summary>
        public Span<Moment> HeightCrossings(in ShotDef shot, double height, ref Moment[] buffer)
        {
            int listed;
            do listed = FillHeightCrossings(in shot, height, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillHeightCrossings(in ShotDef shot, double height, Span<Moment> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            var shotRaw = shot.Lend(call);
            nuint listed;
            fixed (Moment* items = into)
            {
                call.Check(Native.bolas_flight_height_crossings(call.Lend(this, "engine", changes: false), &shotRaw, height, (Moment*)items, (nuint)sizeof(Moment), (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists the moments at which the shot's centre is on a plane, or a line in 2D: at most two.</summary>
        public Span<Moment> PlaneCrossings(in ShotDef shot, DVec point, DVec normal, Span<Moment> into)
        {
            return into.Slice(0, FillPlaneCrossings(in shot, point, normal, into, false));
        }

        /// <summary>Lists the moments at which the shot's centre is on a plane, or a line in 2D: at most two.</summary>
        public Span<Moment> PlaneCrossings(in ShotDef shot, DVec point, DVec normal, ref Moment[] buffer)
        {
            int listed;
            do listed = FillPlaneCrossings(in shot, point, normal, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillPlaneCrossings(in ShotDef shot, DVec point, DVec normal, Span<Moment> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            var shotRaw = shot.Lend(call);
            nuint listed;
            fixed (Moment* items = into)
            {
                call.Check(Native.bolas_flight_plane_crossings(call.Lend(this, "engine", changes: false), &shotRaw, point, normal, (Moment*)items, (nuint)sizeof(Moment), (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Fills a prediction with a shot's path, step for step with its engine. def may be default.</summary>
        public void Predict(in ShotDef shot, in PredictorDef def, Prediction prediction)
        {
            using Call call = Call.Begin();
            var shotRaw = shot.Lend(call);
            var defRaw = def.Lend(call);
            call.Check(Native.bolas_predict(call.Lend(this, "engine", changes: false), &shotRaw, &defRaw, call.Lend(prediction, "prediction", changes: true)));
        }

        /// <summary>Fills an answer with the launches that hit. Finding none is an ordinary answer, not an error.</summary>
        public void AimSolve(in ShotDef shot, in AimDef def, Answer answer)
        {
            using Call call = Call.Begin();
            var shotRaw = shot.Lend(call);
            var defRaw = def.Lend(call);
            call.Check(Native.bolas_aim_solve(call.Lend(this, "engine", changes: false), &shotRaw, &defRaw, call.Lend(answer, "answer", changes: true)));
        }

        /// <summary>As Engine.AimSolve, spread over frames: flies about steps engine steps. Until it has finished, call again with the same answer. The aim keeps the shot and the numbers of its first call.</summary>
        public bool AimAdvance(in ShotDef shot, in AimDef def, Answer answer, int steps)
        {
            using Call call = Call.Begin();
            var shotRaw = shot.Lend(call);
            var defRaw = def.Lend(call);
            byte result = default;
            call.Check(Native.bolas_aim_advance(call.Lend(this, "engine", changes: false), &shotRaw, &defRaw, call.Lend(answer, "answer", changes: true), Native.Count(steps, "steps"), &result));
            return result != 0;
        }

        /// <summary>The farthest that the shot can land at its speed, toward the target and at the target's height. None is found if it cannot come down through that height.</summary>
        public Solution? AimLongestRange(in ShotDef shot, in AimDef def)
        {
            using Call call = Call.Begin();
            var shotRaw = shot.Lend(call);
            var defRaw = def.Lend(call);
            Solution result = default;
            byte found;
            call.Check(Native.bolas_aim_longest_range(call.Lend(this, "engine", changes: false), &shotRaw, &defRaw, &result, (nuint)sizeof(Solution), &found));
            return found != 0 ? result : (Solution?)null;
        }
    }

    /// <summary>Planets, wind and regions, shared by shots and ropes.</summary>
    public sealed unsafe class Fields : Handle
    {
        internal Fields() { }

        private protected override void Destroy() => Native.bolas_fields_destroy(handle);

        /// <summary>Makes still air and empty space.</summary>
        public Fields(int dimension)
        {
            using Call call = Call.Begin();
            IntPtr made;
            call.Check(Native.bolas_fields_create(Native.Count(dimension, "dimension"), &made));
            call.Give(this, made, null);
        }

        /// <summary>Sets the air's velocity. It moves a shot only through its drag.</summary>
        public void SetWind(DVec wind)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_fields_set_wind(call.Lend(this, "fields", changes: true), wind));
        }

        /// <summary>Adds a planet. Planets are numbered from 0 in the order added.</summary>
        public void AddPlanet(in PlanetDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            call.Check(Native.bolas_fields_add_planet(call.Lend(this, "fields", changes: true), &defRaw));
        }

        /// <summary>Adds a region. Where regions overlap, their accelerations add up.</summary>
        public void AddRegion(in RegionDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            call.Check(Native.bolas_fields_add_region(call.Lend(this, "fields", changes: true), &defRaw));
        }

        /// <summary>Removes everything but keeps the memory, so that refilling each frame allocates nothing.</summary>
        public void Clear()
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_fields_clear(call.Lend(this, "fields", changes: true)));
        }

        /// <summary>The acceleration that planets and regions give at a point. Apply it to the real body, times its mass, before each step, and the body will follow the prediction.</summary>
        public DVec Acceleration(DVec point)
        {
            using Call call = Call.Begin();
            DVec result = default;
            call.Check(Native.bolas_fields_acceleration(call.Lend(this, "fields", changes: false), point, &result));
            return result;
        }
    }

    /// <summary>The game's own colliders, tiles or terrain, which it supplies through callbacks. They run on the thread of the call that is given the geometry.</summary>
    public sealed unsafe class Geometry : Handle
    {
        internal Geometry() { }

        private protected override void Destroy() => Native.bolas_geometry_destroy(handle);

        /// <summary>Makes a geometry, to give to a predictor, an aim or World.StepAmong. It keeps no shapes, so the level may differ at every call.</summary>
        public Geometry(int dimension, in GeometryDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            IntPtr made;
            call.Check(Native.bolas_geometry_create(Native.Count(dimension, "dimension"), &defRaw, &made));
            call.Give(this, made, null);
        }
    }

    /// <summary>Triangles for a renderer. Calls add to it, so many ropes can share one draw call. Keep it and clear it each frame: once it is large enough, nothing is allocated.</summary>
    public sealed unsafe class Mesh : Handle
    {
        internal Mesh() { }

        private protected override void Destroy() => Native.bolas_mesh_destroy(handle);

        /// <summary>Makes an empty mesh.</summary>
        public Mesh(int dimension)
        {
            using Call call = Call.Begin();
            IntPtr made;
            call.Check(Native.bolas_mesh_create(Native.Count(dimension, "dimension"), &made));
            call.Give(this, made, null);
        }

        /// <summary>Empties a mesh, and keeps its memory.</summary>
        public void Clear()
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_mesh_clear(call.Lend(this, "mesh", changes: true)));
        }

        /// <summary>Lists each vertex's position.</summary>
        public Span<Vec> Positions(Span<Vec> into)
        {
            return into.Slice(0, FillPositions(into, false));
        }

        /// <summary>Lists each vertex's position.</summary>
        public Span<Vec> Positions(ref Vec[] buffer)
        {
            int listed;
            do listed = FillPositions(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillPositions(Span<Vec> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Vec* items = into)
            {
                call.Check(Native.bolas_mesh_positions(call.Lend(this, "mesh", changes: false), (Vec*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists each vertex's unit normal. In 2D it is along z.</summary>
        public Span<Vec> Normals(Span<Vec> into)
        {
            return into.Slice(0, FillNormals(into, false));
        }

        /// <summary>Lists each vertex's unit normal. In 2D it is along z.</summary>
        public Span<Vec> Normals(ref Vec[] buffer)
        {
            int listed;
            do listed = FillNormals(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillNormals(Span<Vec> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Vec* items = into)
            {
                call.Check(Native.bolas_mesh_normals(call.Lend(this, "mesh", changes: false), (Vec*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists each vertex's texture coordinates. On a rope u goes across or around, and v along.</summary>
        public Span<Uv> Uvs(Span<Uv> into)
        {
            return into.Slice(0, FillUvs(into, false));
        }

        /// <summary>Lists each vertex's texture coordinates. On a rope u goes across or around, and v along.</summary>
        public Span<Uv> Uvs(ref Uv[] buffer)
        {
            int listed;
            do listed = FillUvs(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillUvs(Span<Uv> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Uv* items = into)
            {
                call.Check(Native.bolas_mesh_uvs(call.Lend(this, "mesh", changes: false), (Uv*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists three vertices for each triangle, anticlockwise as seen from where its normals face.</summary>
        public Span<int> Indices(Span<int> into)
        {
            return into.Slice(0, FillIndices(into, false));
        }

        /// <summary>Lists three vertices for each triangle, anticlockwise as seen from where its normals face.</summary>
        public Span<int> Indices(ref int[] buffer)
        {
            int listed;
            do listed = FillIndices(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillIndices(Span<int> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (int* items = into)
            {
                call.Check(Native.bolas_mesh_indices(call.Lend(this, "mesh", changes: false), (int*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }
    }

    /// <summary>A shot's path. Keep one and fill it again every frame: once it has grown, nothing is allocated.</summary>
    public sealed unsafe class Prediction : Handle
    {
        internal Prediction() { }

        private protected override void Destroy() => Native.bolas_prediction_destroy(handle);

        /// <summary>Makes an empty path, for Engine.Predict.</summary>
        public Prediction(int dimension)
        {
            using Call call = Call.Begin();
            IntPtr made;
            call.Check(Native.bolas_prediction_create(Native.Count(dimension, "dimension"), &made));
            call.Give(this, made, null);
        }

        /// <summary>Reads a path.</summary>
        public PredictionState State()
        {
            using Call call = Call.Begin();
            PredictionState result = default;
            call.Check(Native.bolas_prediction_state(call.Lend(this, "prediction", changes: false), &result, (nuint)sizeof(PredictionState)));
            return result;
        }

        /// <summary>Copies into struck the path of the resting ball that a shot struck under pool, or empties it if there is none. The two may be the same prediction.</summary>
        public void Struck(Prediction struck)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_prediction_struck(call.Lend(this, "prediction", changes: false), call.Lend(struck, "struck", changes: true)));
        }

        /// <summary>Lists the ball's centre after 0, 1, 2... steps. If the path stops at a hit or a length, the last item is that place.</summary>
        public Span<DVec> Positions(Span<DVec> into)
        {
            return into.Slice(0, FillPositions(into, false));
        }

        /// <summary>Lists the ball's centre after 0, 1, 2... steps. If the path stops at a hit or a length, the last item is that place.</summary>
        public Span<DVec> Positions(ref DVec[] buffer)
        {
            int listed;
            do listed = FillPositions(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillPositions(Span<DVec> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (DVec* items = into)
            {
                call.Check(Native.bolas_prediction_positions(call.Lend(this, "prediction", changes: false), (DVec*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists the velocity at each position.</summary>
        public Span<DVec> Velocities(Span<DVec> into)
        {
            return into.Slice(0, FillVelocities(into, false));
        }

        /// <summary>Lists the velocity at each position.</summary>
        public Span<DVec> Velocities(ref DVec[] buffer)
        {
            int listed;
            do listed = FillVelocities(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillVelocities(Span<DVec> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (DVec* items = into)
            {
                call.Check(Native.bolas_prediction_velocities(call.Lend(this, "prediction", changes: false), (DVec*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists the hits, in order of time.</summary>
        public Span<Hit> Hits(Span<Hit> into)
        {
            return into.Slice(0, FillHits(into, false));
        }

        /// <summary>Lists the hits, in order of time.</summary>
        public Span<Hit> Hits(ref Hit[] buffer)
        {
            int listed;
            do listed = FillHits(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillHits(Span<Hit> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Hit* items = into)
            {
                call.Check(Native.bolas_prediction_hits(call.Lend(this, "prediction", changes: false), (Hit*)items, (nuint)sizeof(Hit), (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>The ball time seconds after launch. None is found outside the path.</summary>
        public Moment? AtTime(double time)
        {
            using Call call = Call.Begin();
            Moment result = default;
            byte found;
            call.Check(Native.bolas_prediction_at_time(call.Lend(this, "prediction", changes: false), time, &result, (nuint)sizeof(Moment), &found));
            return found != 0 ? result : (Moment?)null;
        }
    }

    /// <summary>A box of space over a span of time, which collects the game's shapes that reach into it. It lasts only until the callback that was given it returns.</summary>
    public readonly unsafe ref struct Vicinity
    {
        readonly IntPtr handle;

        internal Vicinity(IntPtr handle) => this.handle = handle;

        /// <summary>Reads a vicinity.</summary>
        public VicinityState State()
        {
            using Call call = Call.Begin();
            VicinityState result = default;
            call.Check(Native.bolas_vicinity_state(handle, &result, (nuint)sizeof(VicinityState)));
            return result;
        }

        /// <summary>Hands over a shape as it is now, with track times that count from now. Hits report id as their obstacle. part tells apart the shapes that share an id, and must be the same each time. A chain takes one number for each segment, from part on. A bad shape fails the call that asked for it.</summary>
        public void Add(ulong id, int part, in ObstacleDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            call.Check(Native.bolas_vicinity_add(handle, id, Native.Count(part, "part"), &defRaw));
        }
    }

    /// <summary>Many launches of one shot, flown together in SIMD lanes, for a fan of guides or an AI's search. They stop at planets and ignore obstacles. Keep it: once it has grown, nothing is allocated.</summary>
    public sealed unsafe class Volley : Handle
    {
        internal Volley() { }

        private protected override void Destroy() => Native.bolas_volley_destroy(handle);

        /// <summary>Makes a volley that has flown no shots.</summary>
        public Volley(int dimension, in VolleyDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            IntPtr made;
            call.Check(Native.bolas_volley_create(Native.Count(dimension, "dimension"), &defRaw, &made));
            call.Give(this, made, null);
        }

        /// <summary>Flies a shot once for each of the velocities, which replace its own. A volley records at most 16 million dots. fields may be null.</summary>
        public void Fly(Engine engine, Fields? fields, in ShotDef shot, ReadOnlySpan<DVec> velocities)
        {
            using Call call = Call.Begin();
            var shotRaw = shot.Lend(call);
            fixed (DVec* velocitiesRaw = Native.Items(velocities))
            {
                call.Check(Native.bolas_volley_fly(call.Lend(this, "volley", changes: true), call.Lend(engine, "engine", changes: false), call.Lend(fields, "fields", changes: false), &shotRaw, (DVec*)velocitiesRaw, (nuint)velocities.Length));
            }
        }

        /// <summary>Reads a volley.</summary>
        public VolleyState State()
        {
            using Call call = Call.Begin();
            VolleyState result = default;
            call.Check(Native.bolas_volley_state(call.Lend(this, "volley", changes: false), &result, (nuint)sizeof(VolleyState)));
            return result;
        }

        /// <summary>Lists the recorded positions of one shot, which counts from 0. They end where it crashes.</summary>
        public Span<DVec> Dots(int shot, Span<DVec> into)
        {
            return into.Slice(0, FillDots(shot, into, false));
        }

        /// <summary>Lists the recorded positions of one shot, which counts from 0. They end where it crashes.</summary>
        public Span<DVec> Dots(int shot, ref DVec[] buffer)
        {
            int listed;
            do listed = FillDots(shot, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillDots(int shot, Span<DVec> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (DVec* items = into)
            {
                call.Check(Native.bolas_volley_dots(call.Lend(this, "volley", changes: false), Native.Count(shot, "shot"), (DVec*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>The planet that stopped one shot. None is found if it flew all its steps.</summary>
        public Crash? Crash(int shot)
        {
            using Call call = Call.Begin();
            Crash result = default;
            byte found;
            call.Check(Native.bolas_volley_crash(call.Lend(this, "volley", changes: false), Native.Count(shot, "shot"), &result, (nuint)sizeof(Crash), &found));
            return found != 0 ? result : (Crash?)null;
        }
    }

    /// <summary>Particles, sticks, ropes and cloth, and the obstacles, anchors and bodies that they meet.</summary>
    public sealed unsafe class World : Handle
    {
        internal World() { }

        private protected override void Destroy() => Native.bolas_world_destroy(handle);

        Obstacles? keptObstacles;

        /// <summary>What a world's ropes and cloth collide with. Shots can be predicted among them too. The set is part of the world: it lasts as long, its clock is the world's, and changing it changes the world.</summary>
        public Obstacles Obstacles()
        {
            using Call call = Call.Begin();
            IntPtr made;
            call.Check(Native.bolas_world_obstacles(call.Lend(this, "world", changes: true), &made));
            if (keptObstacles?.IsClosed != false) call.Give(keptObstacles = new Obstacles(), made, this);
            return keptObstacles;
        }

        /// <summary>Makes an empty world. Any units of length and mass work, and any axis may be up.</summary>
        public World(int dimension, Vec gravity)
        {
            using Call call = Call.Begin();
            IntPtr made;
            call.Check(Native.bolas_world_create(Native.Count(dimension, "dimension"), gravity, &made));
            call.Give(this, made, null);
        }

        /// <summary>Reads a world.</summary>
        public WorldState State()
        {
            using Call call = Call.Begin();
            WorldState result = default;
            call.Check(Native.bolas_world_state(call.Lend(this, "world", changes: false), &result, (nuint)sizeof(WorldState)));
            return result;
        }

        /// <summary>Changes gravity.</summary>
        public void SetGravity(Vec gravity)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_set_gravity(call.Lend(this, "world", changes: true), gravity));
        }

        /// <summary>Sets the air's velocity, which acts through damping and drag. Default: still.</summary>
        public void SetWind(Vec wind)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_set_wind(call.Lend(this, "world", changes: true), wind));
        }

        /// <summary>Makes the wind vary by up to strength, as a share of its speed, in rate gusts a second.</summary>
        public void SetGusts(float strength, float rate)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_set_gusts(call.Lend(this, "world", changes: true), strength, rate));
        }

        /// <summary>Replaces the planets, regions and wind with a copy of these.</summary>
        public void SetFields(Fields fields)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_set_fields(call.Lend(this, "world", changes: true), call.Lend(fields, "fields", changes: false)));
        }

        /// <summary>Sets the most threads that a step may use, with the caller's own. Default 1. Results are the same.</summary>
        public void SetThreads(int threads)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_set_threads(call.Lend(this, "world", changes: true), Native.Count(threads, "threads")));
        }

        /// <summary>Sets the step that World.Advance takes, in seconds. Default 1/60.</summary>
        public void SetDt(double dt)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_set_dt(call.Lend(this, "world", changes: true), dt));
        }

        /// <summary>Sets the most steps that one World.Advance takes. Default 8. A longer frame loses the rest.</summary>
        public void SetCatchUp(int steps)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_set_catch_up(call.Lend(this, "world", changes: true), Native.Count(steps, "steps")));
        }

        /// <summary>Caps the work of each step, as passes times particles, summed over all that is awake. Default: ulong.MaxValue, which is no cap.</summary>
        public void SetBudget(ulong budget)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_set_budget(call.Lend(this, "world", changes: true), budget));
        }

        /// <summary>Takes one step of dt seconds, for a game with a fixed step of its own.</summary>
        public void Step(double dt)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_step(call.Lend(this, "world", changes: true), dt));
        }

        /// <summary>Draws everything this share of the way through the last step, from 0 to 1. A game that calls World.Step sets it each frame, to its unspent time over its step, for even motion.</summary>
        public void SetDrawnShare(float share)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_set_drawn_share(call.Lend(this, "world", changes: true), share));
        }

        /// <summary>Takes as many fixed steps as fit in a frame of elapsed seconds, and keeps the remainder. Draw the Drawn positions: they move smoothly.</summary>
        public Advance Advance(double elapsed)
        {
            using Call call = Call.Begin();
            Advance result = default;
            call.Check(Native.bolas_world_advance(call.Lend(this, "world", changes: true), elapsed, &result, (nuint)sizeof(Advance)));
            return result;
        }

        /// <summary>Makes world the same as source, for rollback. It is quicker than a step, and allocates nothing once both have held the same things.</summary>
        public void CopyFrom(World source)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_copy_from(call.Lend(this, "world", changes: true), call.Lend(source, "source", changes: false)));
        }

        /// <summary>Lists the bytes of a snapshot. They are the same on every platform, and every later version of this library can restore them.</summary>
        public Span<byte> Save(Span<byte> into)
        {
            return into.Slice(0, FillSave(into, false));
        }

        /// <summary>Lists the bytes of a snapshot. They are the same on every platform, and every later version of this library can restore them.</summary>
        public Span<byte> Save(ref byte[] buffer)
        {
            int listed;
            do listed = FillSave(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillSave(Span<byte> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (byte* items = into)
            {
                call.Check(Native.bolas_world_save(call.Lend(this, "world", changes: false), (IntPtr)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Replaces a world with a saved one, ids included. Bytes that are damaged, cut short, of the other dimension or from a newer version are refused, and the world is then as it was.</summary>
        public void Restore(ReadOnlySpan<byte> snapshot)
        {
            using Call call = Call.Begin();
            fixed (byte* snapshotRaw = Native.Items(snapshot))
            {
                call.Check(Native.bolas_world_restore(call.Lend(this, "world", changes: true), (IntPtr)snapshotRaw, (nuint)snapshot.Length));
            }
        }

        /// <summary>Checks a rope and adds it.</summary>
        public RopeId AddRope(in RopeDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            RopeId result = default;
            call.Check(Native.bolas_world_add_rope(call.Lend(this, "world", changes: true), &defRaw, &result));
            return result;
        }

        /// <summary>Removes a rope, with its particles and the sticks that hold them.</summary>
        public void RemoveRope(RopeId rope)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_remove_rope(call.Lend(this, "world", changes: true), rope.Bits));
        }

        /// <summary>Cuts a rope in the middle of a segment. rope goes on naming the piece that holds its start.</summary>
        public RopeId Cut(RopeId rope, int segment)
        {
            using Call call = Call.Begin();
            RopeId result = default;
            call.Check(Native.bolas_world_cut(call.Lend(this, "world", changes: true), rope.Bits, Native.Count(segment, "segment"), &result));
            return result;
        }

        /// <summary>Winds a rope in or out at one of its ends, at up to speed, until it is length long.</summary>
        public void Reel(ParticleId end, float length, float speed)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_reel(call.Lend(this, "world", changes: true), end.Bits, length, speed));
        }

        /// <summary>Lets a rope run off a spool at one of its ends while it pulls with more than drag, until it is length long.</summary>
        public void Spool(ParticleId end, float length, float drag)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_spool(call.Lend(this, "world", changes: true), end.Bits, length, drag));
        }

        /// <summary>Winds a rope at one of its ends so that it is length long after the next step or advance.</summary>
        public void SetLength(ParticleId end, float length)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_set_length(call.Lend(this, "world", changes: true), end.Bits, length));
        }

        /// <summary>Gives a rope the material of a definition, while it goes on moving as it was. The shape, length, mass, weights, pins and anchor are not read.</summary>
        public void SetRopeMaterial(RopeId rope, in RopeDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            call.Check(Native.bolas_world_set_rope_material(call.Lend(this, "world", changes: true), rope.Bits, &defRaw));
        }

        /// <summary>Sets the most force with which a winch winds a rope in.</summary>
        public void SetWinchForce(RopeId rope, float maxForce)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_set_winch_force(call.Lend(this, "world", changes: true), rope.Bits, maxForce));
        }

        /// <summary>Lists every rope, with the pieces that cuts and breaks have made.</summary>
        public Span<RopeId> Ropes(Span<RopeId> into)
        {
            return into.Slice(0, FillRopes(into, false));
        }

        /// <summary>Lists every rope, with the pieces that cuts and breaks have made.</summary>
        public Span<RopeId> Ropes(ref RopeId[] buffer)
        {
            int listed;
            do listed = FillRopes(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillRopes(Span<RopeId> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (RopeId* items = into)
            {
                call.Check(Native.bolas_world_ropes(call.Lend(this, "world", changes: false), (RopeId*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Reads a rope.</summary>
        public RopeState RopeState(RopeId rope)
        {
            using Call call = Call.Begin();
            RopeState result = default;
            call.Check(Native.bolas_rope_state(call.Lend(this, "world", changes: false), rope.Bits, &result, (nuint)sizeof(RopeState)));
            return result;
        }

        /// <summary>The particle at an index that counts from 0 at the start, or from -1 at the end.</summary>
        public ParticleId RopeParticle(RopeId rope, int index)
        {
            using Call call = Call.Begin();
            ParticleId result = default;
            call.Check(Native.bolas_rope_particle(call.Lend(this, "world", changes: false), rope.Bits, index, &result));
            return result;
        }

        /// <summary>Lists its particles, in order.</summary>
        public Span<ParticleId> RopeParticles(RopeId rope, Span<ParticleId> into)
        {
            return into.Slice(0, FillRopeParticles(rope, into, false));
        }

        /// <summary>Lists its particles, in order.</summary>
        public Span<ParticleId> RopeParticles(RopeId rope, ref ParticleId[] buffer)
        {
            int listed;
            do listed = FillRopeParticles(rope, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillRopeParticles(RopeId rope, Span<ParticleId> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (ParticleId* items = into)
            {
                call.Check(Native.bolas_rope_particles(call.Lend(this, "world", changes: false), rope.Bits, (ParticleId*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists each particle's position after the last step.</summary>
        public Span<Vec> RopePositions(RopeId rope, Span<Vec> into)
        {
            return into.Slice(0, FillRopePositions(rope, into, false));
        }

        /// <summary>Lists each particle's position after the last step.</summary>
        public Span<Vec> RopePositions(RopeId rope, ref Vec[] buffer)
        {
            int listed;
            do listed = FillRopePositions(rope, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillRopePositions(RopeId rope, Span<Vec> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Vec* items = into)
            {
                call.Check(Native.bolas_rope_positions(call.Lend(this, "world", changes: false), rope.Bits, (Vec*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists each particle's velocity.</summary>
        public Span<Vec> RopeVelocities(RopeId rope, Span<Vec> into)
        {
            return into.Slice(0, FillRopeVelocities(rope, into, false));
        }

        /// <summary>Lists each particle's velocity.</summary>
        public Span<Vec> RopeVelocities(RopeId rope, ref Vec[] buffer)
        {
            int listed;
            do listed = FillRopeVelocities(rope, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillRopeVelocities(RopeId rope, Span<Vec> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Vec* items = into)
            {
                call.Check(Native.bolas_rope_velocities(call.Lend(this, "world", changes: false), rope.Bits, (Vec*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists each segment's tension, averaged over the last step.</summary>
        public Span<float> RopeTensions(RopeId rope, Span<float> into)
        {
            return into.Slice(0, FillRopeTensions(rope, into, false));
        }

        /// <summary>Lists each segment's tension, averaged over the last step.</summary>
        public Span<float> RopeTensions(RopeId rope, ref float[] buffer)
        {
            int listed;
            do listed = FillRopeTensions(rope, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillRopeTensions(RopeId rope, Span<float> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (float* items = into)
            {
                call.Check(Native.bolas_rope_tensions(call.Lend(this, "world", changes: false), rope.Bits, (float*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Checks a cloth and adds it.</summary>
        public ClothId AddCloth(in ClothDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            ClothId result = default;
            call.Check(Native.bolas_world_add_cloth(call.Lend(this, "world", changes: true), &defRaw, &result));
            return result;
        }

        /// <summary>Removes a cloth, with its particles and the sticks that hold them.</summary>
        public void RemoveCloth(ClothId cloth)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_remove_cloth(call.Lend(this, "world", changes: true), cloth.Bits));
        }

        /// <summary>Gives a cloth the material of a definition, while it goes on moving as it was. The definition's shape, mass, weights, pins, anchor, distance limits and backstop are not read.</summary>
        public void SetClothMaterial(ClothId cloth, in ClothDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            call.Check(Native.bolas_world_set_cloth_material(call.Lend(this, "world", changes: true), cloth.Bits, &defRaw));
        }

        /// <summary>Says where an animation has each vertex of a cloth's definition at the end of the coming step or frame. Its pins go there, and other particles feel its pose, MaxDistance and backstop.</summary>
        public void MovePose(ClothId cloth, ReadOnlySpan<Vec> positions)
        {
            using Call call = Call.Begin();
            fixed (Vec* positionsRaw = Native.Items(positions))
            {
                call.Check(Native.bolas_world_move_pose(call.Lend(this, "world", changes: true), cloth.Bits, (Vec*)positionsRaw, (nuint)positions.Length));
            }
        }

        /// <summary>Splits a cloth's particle in two, along the plane through it that has this normal. It returns whether it had faces on both sides.</summary>
        public bool Tear(ParticleId particle, Vec normal)
        {
            using Call call = Call.Begin();
            byte result = default;
            call.Check(Native.bolas_world_tear(call.Lend(this, "world", changes: true), particle.Bits, normal, &result));
            return result != 0;
        }

        /// <summary>Lists every cloth. One that is torn to pieces is still one.</summary>
        public Span<ClothId> Cloths(Span<ClothId> into)
        {
            return into.Slice(0, FillCloths(into, false));
        }

        /// <summary>Lists every cloth. One that is torn to pieces is still one.</summary>
        public Span<ClothId> Cloths(ref ClothId[] buffer)
        {
            int listed;
            do listed = FillCloths(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillCloths(Span<ClothId> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (ClothId* items = into)
            {
                call.Check(Native.bolas_world_cloths(call.Lend(this, "world", changes: false), (ClothId*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Reads a cloth.</summary>
        public ClothState ClothState(ClothId cloth)
        {
            using Call call = Call.Begin();
            ClothState result = default;
            call.Check(Native.bolas_cloth_state(call.Lend(this, "world", changes: false), cloth.Bits, &result, (nuint)sizeof(ClothState)));
            return result;
        }

        /// <summary>The particle under a vertex, which counts from 0, or from -1 at the definition's last.</summary>
        public ParticleId ClothParticle(ClothId cloth, int vertex)
        {
            using Call call = Call.Begin();
            ParticleId result = default;
            call.Check(Native.bolas_cloth_particle(call.Lend(this, "world", changes: false), cloth.Bits, vertex, &result));
            return result;
        }

        /// <summary>Lists its particles. Welded vertices share one.</summary>
        public Span<ParticleId> ClothParticles(ClothId cloth, Span<ParticleId> into)
        {
            return into.Slice(0, FillClothParticles(cloth, into, false));
        }

        /// <summary>Lists its particles. Welded vertices share one.</summary>
        public Span<ParticleId> ClothParticles(ClothId cloth, ref ParticleId[] buffer)
        {
            int listed;
            do listed = FillClothParticles(cloth, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillClothParticles(ClothId cloth, Span<ParticleId> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (ParticleId* items = into)
            {
                call.Check(Native.bolas_cloth_particles(call.Lend(this, "world", changes: false), cloth.Bits, (ParticleId*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists each vertex's position after the last step.</summary>
        public Span<Vec> ClothPositions(ClothId cloth, Span<Vec> into)
        {
            return into.Slice(0, FillClothPositions(cloth, into, false));
        }

        /// <summary>Lists each vertex's position after the last step.</summary>
        public Span<Vec> ClothPositions(ClothId cloth, ref Vec[] buffer)
        {
            int listed;
            do listed = FillClothPositions(cloth, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillClothPositions(ClothId cloth, Span<Vec> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Vec* items = into)
            {
                call.Check(Native.bolas_cloth_positions(call.Lend(this, "world", changes: false), cloth.Bits, (Vec*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists where to draw each vertex: after World.Advance, between the last two steps.</summary>
        public Span<Vec> ClothDrawnPositions(ClothId cloth, Span<Vec> into)
        {
            return into.Slice(0, FillClothDrawnPositions(cloth, into, false));
        }

        /// <summary>Lists where to draw each vertex: after World.Advance, between the last two steps.</summary>
        public Span<Vec> ClothDrawnPositions(ClothId cloth, ref Vec[] buffer)
        {
            int listed;
            do listed = FillClothDrawnPositions(cloth, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillClothDrawnPositions(ClothId cloth, Span<Vec> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Vec* items = into)
            {
                call.Check(Native.bolas_cloth_drawn_positions(call.Lend(this, "world", changes: false), cloth.Bits, (Vec*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>The same, shifted so that its pins are where they were last told to be. A drawn cloth trails the frame by one step, so use this if the character that wears it does not.</summary>
        public Span<Vec> ClothPositionsMeetingPins(ClothId cloth, Span<Vec> into)
        {
            return into.Slice(0, FillClothPositionsMeetingPins(cloth, into, false));
        }

        /// <summary>The same, shifted so that its pins are where they were last told to be. A drawn cloth trails the frame by one step, so use this if the character that wears it does not.</summary>
        public Span<Vec> ClothPositionsMeetingPins(ClothId cloth, ref Vec[] buffer)
        {
            int listed;
            do listed = FillClothPositionsMeetingPins(cloth, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillClothPositionsMeetingPins(ClothId cloth, Span<Vec> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Vec* items = into)
            {
                call.Check(Native.bolas_cloth_positions_meeting_pins(call.Lend(this, "world", changes: false), cloth.Bits, (Vec*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists each vertex's velocity.</summary>
        public Span<Vec> ClothVelocities(ClothId cloth, Span<Vec> into)
        {
            return into.Slice(0, FillClothVelocities(cloth, into, false));
        }

        /// <summary>Lists each vertex's velocity.</summary>
        public Span<Vec> ClothVelocities(ClothId cloth, ref Vec[] buffer)
        {
            int listed;
            do listed = FillClothVelocities(cloth, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillClothVelocities(ClothId cloth, Span<Vec> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Vec* items = into)
            {
                call.Check(Native.bolas_cloth_velocities(call.Lend(this, "world", changes: false), cloth.Bits, (Vec*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists each vertex's texture coordinates.</summary>
        public Span<Uv> ClothUvs(ClothId cloth, Span<Uv> into)
        {
            return into.Slice(0, FillClothUvs(cloth, into, false));
        }

        /// <summary>Lists each vertex's texture coordinates.</summary>
        public Span<Uv> ClothUvs(ClothId cloth, ref Uv[] buffer)
        {
            int listed;
            do listed = FillClothUvs(cloth, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillClothUvs(ClothId cloth, Span<Uv> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Uv* items = into)
            {
                call.Check(Native.bolas_cloth_uvs(call.Lend(this, "world", changes: false), cloth.Bits, (Uv*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists the definition's vertex that each vertex is or was torn from, to carry over colours.</summary>
        public Span<int> ClothSources(ClothId cloth, Span<int> into)
        {
            return into.Slice(0, FillClothSources(cloth, into, false));
        }

        /// <summary>Lists the definition's vertex that each vertex is or was torn from, to carry over colours.</summary>
        public Span<int> ClothSources(ClothId cloth, ref int[] buffer)
        {
            int listed;
            do listed = FillClothSources(cloth, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillClothSources(ClothId cloth, Span<int> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (int* items = into)
            {
                call.Check(Native.bolas_cloth_sources(call.Lend(this, "world", changes: false), cloth.Bits, (int*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists three vertices for each triangle.</summary>
        public Span<int> ClothIndices(ClothId cloth, Span<int> into)
        {
            return into.Slice(0, FillClothIndices(cloth, into, false));
        }

        /// <summary>Lists three vertices for each triangle.</summary>
        public Span<int> ClothIndices(ClothId cloth, ref int[] buffer)
        {
            int listed;
            do listed = FillClothIndices(cloth, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillClothIndices(ClothId cloth, Span<int> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (int* items = into)
            {
                call.Check(Native.bolas_cloth_indices(call.Lend(this, "world", changes: false), cloth.Bits, (int*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists each vertex's unit normal as it is drawn. In 2D it is along z.</summary>
        public Span<Vec> ClothNormals(ClothId cloth, Span<Vec> into)
        {
            return into.Slice(0, FillClothNormals(cloth, into, false));
        }

        /// <summary>Lists each vertex's unit normal as it is drawn. In 2D it is along z.</summary>
        public Span<Vec> ClothNormals(ClothId cloth, ref Vec[] buffer)
        {
            int listed;
            do listed = FillClothNormals(cloth, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillClothNormals(ClothId cloth, Span<Vec> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Vec* items = into)
            {
                call.Check(Native.bolas_cloth_normals(call.Lend(this, "world", changes: false), cloth.Bits, (Vec*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists each side of its faces.</summary>
        public Span<Edge> ClothEdges(ClothId cloth, Span<Edge> into)
        {
            return into.Slice(0, FillClothEdges(cloth, into, false));
        }

        /// <summary>Lists each side of its faces.</summary>
        public Span<Edge> ClothEdges(ClothId cloth, ref Edge[] buffer)
        {
            int listed;
            do listed = FillClothEdges(cloth, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillClothEdges(ClothId cloth, Span<Edge> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Edge* items = into)
            {
                call.Check(Native.bolas_cloth_edges(call.Lend(this, "world", changes: false), cloth.Bits, (Edge*)items, (nuint)sizeof(Edge), (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists where to draw each particle. After World.Advance that trails the frame by one step, so that motion is even. MeetingPins shifts it so that its pins are where they were last told to be.</summary>
        public Span<Vec> RopeDrawnPositions(RopeId rope, bool meetingPins, Span<Vec> into)
        {
            return into.Slice(0, FillRopeDrawnPositions(rope, meetingPins, into, false));
        }

        /// <summary>Lists where to draw each particle. After World.Advance that trails the frame by one step, so that motion is even. MeetingPins shifts it so that its pins are where they were last told to be.</summary>
        public Span<Vec> RopeDrawnPositions(RopeId rope, bool meetingPins, ref Vec[] buffer)
        {
            int listed;
            do listed = FillRopeDrawnPositions(rope, meetingPins, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillRopeDrawnPositions(RopeId rope, bool meetingPins, Span<Vec> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Vec* items = into)
            {
                call.Check(Native.bolas_rope_drawn_positions(call.Lend(this, "world", changes: false), rope.Bits, (byte)(meetingPins ? 1 : 0), (Vec*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists points on a smooth curve through the drawn particles: PerSegment for each segment, held to between 1 and 64, and the rope's end.</summary>
        public Span<Vec> RopeSmoothPoints(RopeId rope, int perSegment, bool meetingPins, Span<Vec> into)
        {
            return into.Slice(0, FillRopeSmoothPoints(rope, perSegment, meetingPins, into, false));
        }

        /// <summary>Lists points on a smooth curve through the drawn particles: PerSegment for each segment, held to between 1 and 64, and the rope's end.</summary>
        public Span<Vec> RopeSmoothPoints(RopeId rope, int perSegment, bool meetingPins, ref Vec[] buffer)
        {
            int listed;
            do listed = FillRopeSmoothPoints(rope, perSegment, meetingPins, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillRopeSmoothPoints(RopeId rope, int perSegment, bool meetingPins, Span<Vec> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Vec* items = into)
            {
                call.Check(Native.bolas_rope_smooth_points(call.Lend(this, "world", changes: false), rope.Bits, Native.Count(perSegment, "per_segment"), (byte)(meetingPins ? 1 : 0), (Vec*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists a frame at each of the smooth points. Frames do not twist or flip however the rope swings.</summary>
        public Span<RopeFrame> RopeFrames(RopeId rope, int perSegment, bool meetingPins, Span<RopeFrame> into)
        {
            return into.Slice(0, FillRopeFrames(rope, perSegment, meetingPins, into, false));
        }

        /// <summary>Lists a frame at each of the smooth points. Frames do not twist or flip however the rope swings.</summary>
        public Span<RopeFrame> RopeFrames(RopeId rope, int perSegment, bool meetingPins, ref RopeFrame[] buffer)
        {
            int listed;
            do listed = FillRopeFrames(rope, perSegment, meetingPins, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillRopeFrames(RopeId rope, int perSegment, bool meetingPins, Span<RopeFrame> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (RopeFrame* items = into)
            {
                call.Check(Native.bolas_rope_frames(call.Lend(this, "world", changes: false), rope.Bits, Native.Count(perSegment, "per_segment"), (byte)(meetingPins ? 1 : 0), (RopeFrame*)items, (nuint)sizeof(RopeFrame), (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists a frame for each segment, at its first particle and pointing at its second.</summary>
        public Span<RopeFrame> RopeBones(RopeId rope, bool meetingPins, Span<RopeFrame> into)
        {
            return into.Slice(0, FillRopeBones(rope, meetingPins, into, false));
        }

        /// <summary>Lists a frame for each segment, at its first particle and pointing at its second.</summary>
        public Span<RopeFrame> RopeBones(RopeId rope, bool meetingPins, ref RopeFrame[] buffer)
        {
            int listed;
            do listed = FillRopeBones(rope, meetingPins, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillRopeBones(RopeId rope, bool meetingPins, Span<RopeFrame> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (RopeFrame* items = into)
            {
                call.Check(Native.bolas_rope_bones(call.Lend(this, "world", changes: false), rope.Bits, (byte)(meetingPins ? 1 : 0), (RopeFrame*)items, (nuint)sizeof(RopeFrame), (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Adds a flat strip along a rope to a mesh. skin may be default.</summary>
        public void RopeRibbon(RopeId rope, in SkinDef skin, Mesh mesh)
        {
            using Call call = Call.Begin();
            var skinRaw = skin.Lend(call);
            call.Check(Native.bolas_rope_ribbon(call.Lend(this, "world", changes: false), rope.Bits, &skinRaw, call.Lend(mesh, "mesh", changes: true)));
        }

        /// <summary>Adds a round tube along a 3D rope to a mesh. skin may be default.</summary>
        public void RopeTube(RopeId rope, in SkinDef skin, Mesh mesh)
        {
            using Call call = Call.Begin();
            var skinRaw = skin.Lend(call);
            call.Check(Native.bolas_rope_tube(call.Lend(this, "world", changes: false), rope.Bits, &skinRaw, call.Lend(mesh, "mesh", changes: true)));
        }

        /// <summary>Adds a cloth, as it is drawn, to a mesh.</summary>
        public void ClothSurface(ClothId cloth, Mesh mesh)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_cloth_surface(call.Lend(this, "world", changes: false), cloth.Bits, call.Lend(mesh, "mesh", changes: true)));
        }

        /// <summary>The same, with the positions of World.ClothPositionsMeetingPins.</summary>
        public void ClothSurfaceMeetingPins(ClothId cloth, Mesh mesh)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_cloth_surface_meeting_pins(call.Lend(this, "world", changes: false), cloth.Bits, call.Lend(mesh, "mesh", changes: true)));
        }

        /// <summary>Checks a particle and adds it.</summary>
        public ParticleId AddParticle(in ParticleDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            ParticleId result = default;
            call.Check(Native.bolas_world_add_particle(call.Lend(this, "world", changes: true), &defRaw, &result));
            return result;
        }

        /// <summary>Reads a particle.</summary>
        public ParticleState ParticleState(ParticleId particle)
        {
            using Call call = Call.Begin();
            ParticleState result = default;
            call.Check(Native.bolas_particle_state(call.Lend(this, "world", changes: false), particle.Bits, &result, (nuint)sizeof(ParticleState)));
            return result;
        }

        /// <summary>Removes a particle that belongs to no rope or cloth, with its sticks.</summary>
        public void RemoveParticle(ParticleId particle)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_remove_particle(call.Lend(this, "world", changes: true), particle.Bits));
        }

        /// <summary>Holds a particle where it is.</summary>
        public void Pin(ParticleId particle)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_pin(call.Lend(this, "world", changes: true), particle.Bits));
        }

        /// <summary>Lets a particle go, from a pin or an anchor, with the velocity that it had there.</summary>
        public void Unpin(ParticleId particle)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_unpin(call.Lend(this, "world", changes: true), particle.Bits));
        }

        /// <summary>Says where a pin is at the end of the coming step or frame. A free particle becomes a pin.</summary>
        public void MovePin(ParticleId particle, Vec position)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_move_pin(call.Lend(this, "world", changes: true), particle.Bits, position));
        }

        /// <summary>Draws a particle toward a point until it is released. Call it each frame to drag. Unlike a pin, a hand cannot over-pull a rope.</summary>
        public void Grab(ParticleId particle, Vec target, float maxForce)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_grab(call.Lend(this, "world", changes: true), particle.Bits, target, maxForce));
        }

        /// <summary>Ends a grab, if there is one.</summary>
        public void Release(ParticleId particle)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_release(call.Lend(this, "world", changes: true), particle.Bits));
        }

        /// <summary>Strikes a particle with an impulse: mass times a change of velocity. A pin ignores it.</summary>
        public void Push(ParticleId particle, Vec impulse)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_push(call.Lend(this, "world", changes: true), particle.Bits, impulse));
        }

        /// <summary>Sets a free particle's velocity. A pin ignores it.</summary>
        public void SetVelocity(ParticleId particle, Vec velocity)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_set_velocity(call.Lend(this, "world", changes: true), particle.Bits, velocity));
        }

        /// <summary>Sets a particle's whole mass, such as to hang a weight on a rope.</summary>
        public void SetMass(ParticleId particle, float mass)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_set_mass(call.Lend(this, "world", changes: true), particle.Bits, mass));
        }

        /// <summary>Sets a particle's size against obstacles.</summary>
        public void SetRadius(ParticleId particle, float radius)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_set_radius(call.Lend(this, "world", changes: true), particle.Bits, radius));
        }

        /// <summary>Checks a stick and adds it.</summary>
        public StickId AddStick(in StickDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            StickId result = default;
            call.Check(Native.bolas_world_add_stick(call.Lend(this, "world", changes: true), &defRaw, &result));
            return result;
        }

        /// <summary>Knots two particles together, such as the ends of two ropes: a stick of length 0.</summary>
        public StickId Join(ParticleId from, ParticleId to)
        {
            using Call call = Call.Begin();
            StickId result = default;
            call.Check(Native.bolas_world_join(call.Lend(this, "world", changes: true), from.Bits, to.Bits, &result));
            return result;
        }

        /// <summary>Makes a stick, a joint or a tie into an eyelet, which its rope slides through.</summary>
        public void MakeEyelet(StickId stick, float friction)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_make_eyelet(call.Lend(this, "world", changes: true), stick.Bits, friction));
        }

        /// <summary>Removes a stick, a joint or a tie.</summary>
        public void RemoveStick(StickId stick)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_remove_stick(call.Lend(this, "world", changes: true), stick.Bits));
        }

        /// <summary>Lists every stick, joint and tie.</summary>
        public Span<StickId> Sticks(Span<StickId> into)
        {
            return into.Slice(0, FillSticks(into, false));
        }

        /// <summary>Lists every stick, joint and tie.</summary>
        public Span<StickId> Sticks(ref StickId[] buffer)
        {
            int listed;
            do listed = FillSticks(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillSticks(Span<StickId> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (StickId* items = into)
            {
                call.Check(Native.bolas_world_sticks(call.Lend(this, "world", changes: false), (StickId*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Reads a stick, a joint or a tie.</summary>
        public StickState StickState(StickId stick)
        {
            using Call call = Call.Begin();
            StickState result = default;
            call.Check(Native.bolas_stick_state(call.Lend(this, "world", changes: false), stick.Bits, &result, (nuint)sizeof(StickState)));
            return result;
        }

        /// <summary>Checks an anchor and adds it.</summary>
        public AnchorId AddAnchor(in AnchorDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            AnchorId result = default;
            call.Check(Native.bolas_world_add_anchor(call.Lend(this, "world", changes: true), &defRaw, &result));
            return result;
        }

        /// <summary>Gives an anchor new settings, and keeps all that it holds. It travels to the new placement.</summary>
        public void ReplaceAnchor(AnchorId anchor, in AnchorDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            call.Check(Native.bolas_world_replace_anchor(call.Lend(this, "world", changes: true), anchor.Bits, &defRaw));
        }

        /// <summary>Says where an anchor is at the end of the coming step or frame. Call it once a frame.</summary>
        public void MoveAnchor(AnchorId anchor, Placement placement)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_move_anchor(call.Lend(this, "world", changes: true), anchor.Bits, &placement));
        }

        /// <summary>Moves an anchor at once, with its obstacles, its ropes and whatever is linked to them.</summary>
        public void Teleport(AnchorId anchor, Placement placement, Teleport mode)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_teleport(call.Lend(this, "world", changes: true), anchor.Bits, &placement, mode));
        }

        /// <summary>Removes an anchor. Its pins let go, and its obstacles stop where they are.</summary>
        public void RemoveAnchor(AnchorId anchor)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_remove_anchor(call.Lend(this, "world", changes: true), anchor.Bits));
        }

        /// <summary>Pins a particle to an anchor, where it is now. World.Unpin lets go.</summary>
        public void Attach(ParticleId particle, AnchorId anchor)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_attach(call.Lend(this, "world", changes: true), particle.Bits, anchor.Bits));
        }

        /// <summary>Makes an obstacle move and turn with an anchor from now on, as a character's limb does.</summary>
        public void AttachObstacle(ObstacleId obstacle, AnchorId anchor)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_attach_obstacle(call.Lend(this, "world", changes: true), obstacle.Bits, anchor.Bits));
        }

        /// <summary>Frees an obstacle from its anchor or body, and leaves it still.</summary>
        public void DetachObstacle(ObstacleId obstacle)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_detach_obstacle(call.Lend(this, "world", changes: true), obstacle.Bits));
        }

        /// <summary>Checks a body and adds it.</summary>
        public BodyId AddBody(in BodyDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            BodyId result = default;
            call.Check(Native.bolas_world_add_body(call.Lend(this, "world", changes: true), &defRaw, &result));
            return result;
        }

        /// <summary>Gives a body the state that it has in the game's engine. One that is never synced moves by itself.</summary>
        public void SyncBody(BodyId body, in BodyDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            call.Check(Native.bolas_world_sync_body(call.Lend(this, "world", changes: true), body.Bits, &defRaw));
        }

        /// <summary>Removes a body and its ties. Its obstacles stop where they are.</summary>
        public void RemoveBody(BodyId body)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_remove_body(call.Lend(this, "world", changes: true), body.Bits));
        }

        /// <summary>Reads a body.</summary>
        public BodyState BodyState(BodyId body)
        {
            using Call call = Call.Begin();
            BodyState result = default;
            call.Check(Native.bolas_body_state(call.Lend(this, "world", changes: false), body.Bits, &result, (nuint)sizeof(BodyState)));
            return result;
        }

        /// <summary>Ties a particle to the point of a body at which it is now.</summary>
        public StickId Tie(ParticleId particle, BodyId body)
        {
            using Call call = Call.Begin();
            StickId result = default;
            call.Check(Native.bolas_world_tie(call.Lend(this, "world", changes: true), particle.Bits, body.Bits, &result));
            return result;
        }

        /// <summary>Makes an obstacle the shape of a body: it moves with the body, and ropes under it bear its weight.</summary>
        public void TieObstacle(ObstacleId obstacle, BodyId body)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_tie_obstacle(call.Lend(this, "world", changes: true), obstacle.Bits, body.Bits));
        }

        /// <summary>What ropes and particles gave an obstacle in the last step.</summary>
        public Impulse ImpulseOn(ObstacleId obstacle)
        {
            using Call call = Call.Begin();
            Impulse result = default;
            call.Check(Native.bolas_world_impulse_on(call.Lend(this, "world", changes: false), obstacle.Bits, &result));
            return result;
        }

        /// <summary>Checks a bone chain and adds it, at rest in its character's latest pose.</summary>
        public ChainId AddChain(CharacterId character, in BoneChainDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            ChainId result = default;
            call.Check(Native.bolas_world_add_chain(call.Lend(this, "world", changes: true), character.Bits, &defRaw, &result));
            return result;
        }

        /// <summary>Gives a chain new settings, and keeps its motion. The roots, linking, tip and mass are not read.</summary>
        public void SetChainMaterial(ChainId chain, in BoneChainDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            call.Check(Native.bolas_world_set_chain_material(call.Lend(this, "world", changes: true), chain.Bits, &defRaw));
        }

        /// <summary>Removes a chain. Its bones then follow their animation exactly.</summary>
        public void RemoveChain(ChainId chain)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_remove_chain(call.Lend(this, "world", changes: true), chain.Bits));
        }

        /// <summary>Checks a character and adds it.</summary>
        public CharacterId AddCharacter(in CharacterDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            CharacterId result = default;
            call.Check(Native.bolas_world_add_character(call.Lend(this, "world", changes: true), &defRaw, &result));
            return result;
        }

        /// <summary>Removes a character, with its chains and the ropes, cloth and obstacles on its bones.</summary>
        public void RemoveCharacter(CharacterId character)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_remove_character(call.Lend(this, "world", changes: true), character.Bits));
        }

        /// <summary>Says where the animation has each bone, in the world, at the end of the coming step or frame. Call it once a frame, with the pose from before any chain has turned it.</summary>
        public void PoseCharacter(CharacterId character, ReadOnlySpan<Placement> pose)
        {
            using Call call = Call.Begin();
            fixed (Placement* poseRaw = Native.Items(pose))
            {
                call.Check(Native.bolas_world_pose_character(call.Lend(this, "world", changes: true), character.Bits, (Placement*)poseRaw, (nuint)pose.Length));
            }
        }

        /// <summary>Moves a character to a pose at once, with all that is on it.</summary>
        public void TeleportCharacter(CharacterId character, ReadOnlySpan<Placement> pose, Teleport mode)
        {
            using Call call = Call.Begin();
            fixed (Placement* poseRaw = Native.Items(pose))
            {
                call.Check(Native.bolas_world_teleport_character(call.Lend(this, "world", changes: true), character.Bits, (Placement*)poseRaw, (nuint)pose.Length, mode));
            }
        }

        /// <summary>Makes a character larger or smaller by a factor, about its bone 0, with all that is on it. Give its poses at the new size from then on.</summary>
        public void ScaleCharacter(CharacterId character, float factor)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_scale_character(call.Lend(this, "world", changes: true), character.Bits, factor));
        }

        /// <summary>Sets how quickly a character's time passes, from 0 to 10. Default 1. At 0 it is paused.</summary>
        public void SetCharacterSpeed(CharacterId character, float speed)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_set_character_speed(call.Lend(this, "world", changes: true), character.Bits, speed));
        }

        /// <summary>Spends less work, or none, on a character that is far away or out of sight.</summary>
        public void SetCharacterDetail(CharacterId character, Detail detail)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_set_character_detail(call.Lend(this, "world", changes: true), character.Bits, detail));
        }

        /// <summary>Gives the anchor that moves with one of a character's bones. Ropes, cloth and obstacles on it belong to the character, and those obstacles touch only its things.</summary>
        public AnchorId BoneAnchor(CharacterId character, int bone)
        {
            using Call call = Call.Begin();
            AnchorId result = default;
            call.Check(Native.bolas_world_bone_anchor(call.Lend(this, "world", changes: true), character.Bits, Native.Count(bone, "bone"), &result));
            return result;
        }

        /// <summary>Reads a character.</summary>
        public CharacterState CharacterState(CharacterId character)
        {
            using Call call = Call.Begin();
            CharacterState result = default;
            call.Check(Native.bolas_character_state(call.Lend(this, "world", changes: false), character.Bits, &result, (nuint)sizeof(CharacterState)));
            return result;
        }

        /// <summary>Lists each bone's local rotation, in its parent's axes. weight blends from the animation, at 0, to the simulation, at 1.</summary>
        public Span<Quat> CharacterRotations(CharacterId character, float weight, Span<Quat> into)
        {
            return into.Slice(0, FillCharacterRotations(character, weight, into, false));
        }

        /// <summary>Lists each bone's local rotation, in its parent's axes. weight blends from the animation, at 0, to the simulation, at 1.</summary>
        public Span<Quat> CharacterRotations(CharacterId character, float weight, ref Quat[] buffer)
        {
            int listed;
            do listed = FillCharacterRotations(character, weight, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillCharacterRotations(CharacterId character, float weight, Span<Quat> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Quat* items = into)
            {
                call.Check(Native.bolas_character_rotations(call.Lend(this, "world", changes: false), character.Bits, weight, (Quat*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists each bone's place in the world. weight is as for World.CharacterRotations.</summary>
        public Span<Placement> CharacterPlacements(CharacterId character, float weight, Span<Placement> into)
        {
            return into.Slice(0, FillCharacterPlacements(character, weight, into, false));
        }

        /// <summary>Lists each bone's place in the world. weight is as for World.CharacterRotations.</summary>
        public Span<Placement> CharacterPlacements(CharacterId character, float weight, ref Placement[] buffer)
        {
            int listed;
            do listed = FillCharacterPlacements(character, weight, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillCharacterPlacements(CharacterId character, float weight, Span<Placement> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Placement* items = into)
            {
                call.Check(Native.bolas_character_placements(call.Lend(this, "world", changes: false), character.Bits, weight, (Placement*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists the ropes that hang on it, among which are those that stand for its chains.</summary>
        public Span<RopeId> CharacterRopes(CharacterId character, Span<RopeId> into)
        {
            return into.Slice(0, FillCharacterRopes(character, into, false));
        }

        /// <summary>Lists the ropes that hang on it, among which are those that stand for its chains.</summary>
        public Span<RopeId> CharacterRopes(CharacterId character, ref RopeId[] buffer)
        {
            int listed;
            do listed = FillCharacterRopes(character, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillCharacterRopes(CharacterId character, Span<RopeId> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (RopeId* items = into)
            {
                call.Check(Native.bolas_character_ropes(call.Lend(this, "world", changes: false), character.Bits, (RopeId*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Lists the cloths that hang on it, among which are those that stand for its linked chains.</summary>
        public Span<ClothId> CharacterCloths(CharacterId character, Span<ClothId> into)
        {
            return into.Slice(0, FillCharacterCloths(character, into, false));
        }

        /// <summary>Lists the cloths that hang on it, among which are those that stand for its linked chains.</summary>
        public Span<ClothId> CharacterCloths(CharacterId character, ref ClothId[] buffer)
        {
            int listed;
            do listed = FillCharacterCloths(character, buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillCharacterCloths(CharacterId character, Span<ClothId> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (ClothId* items = into)
            {
                call.Check(Native.bolas_character_cloths(call.Lend(this, "world", changes: false), character.Bits, (ClothId*)items, (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>Reads what the last step cost for a rope.</summary>
        public StepCost RopeCost(RopeId rope)
        {
            using Call call = Call.Begin();
            StepCost result = default;
            call.Check(Native.bolas_rope_cost(call.Lend(this, "world", changes: false), rope.Bits, &result, (nuint)sizeof(StepCost)));
            result.KeepTexts();
            return result;
        }

        /// <summary>Reads what the last step cost for a cloth.</summary>
        public StepCost ClothCost(ClothId cloth)
        {
            using Call call = Call.Begin();
            StepCost result = default;
            call.Check(Native.bolas_cloth_cost(call.Lend(this, "world", changes: false), cloth.Bits, &result, (nuint)sizeof(StepCost)));
            result.KeepTexts();
            return result;
        }

        /// <summary>Lists what happened during the last step or advance, and the tears made since.</summary>
        public Span<Event> Events(Span<Event> into)
        {
            return into.Slice(0, FillEvents(into, false));
        }

        /// <summary>Lists what happened during the last step or advance, and the tears made since.</summary>
        public Span<Event> Events(ref Event[] buffer)
        {
            int listed;
            do listed = FillEvents(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillEvents(Span<Event> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Event* items = into)
            {
                call.Check(Native.bolas_world_events(call.Lend(this, "world", changes: false), (Event*)items, (nuint)sizeof(Event), (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>The first rope, cloth, stick or particle that a ray hits. radius thickens the ray.</summary>
        public Spot? Ray(Vec from, Vec to, float radius)
        {
            using Call call = Call.Begin();
            Spot result = default;
            byte found;
            call.Check(Native.bolas_world_ray(call.Lend(this, "world", changes: false), from, to, radius, &result, (nuint)sizeof(Spot), &found));
            return found != 0 ? result : (Spot?)null;
        }

        /// <summary>The nearest point of any rope, cloth, stick or particle within reach, which may be infinity.</summary>
        public Spot? Nearest(Vec point, float reach)
        {
            using Call call = Call.Begin();
            Spot result = default;
            byte found;
            call.Check(Native.bolas_world_nearest(call.Lend(this, "world", changes: false), point, reach, &result, (nuint)sizeof(Spot), &found));
            return found != 0 ? result : (Spot?)null;
        }

        /// <summary>Cuts every rope, cloth and stick that a stroke crosses where it is drawn, and counts the cuts.</summary>
        public int Swipe(in SwipeDef def)
        {
            using Call call = Call.Begin();
            var defRaw = def.Lend(call);
            nuint result = default;
            call.Check(Native.bolas_world_swipe(call.Lend(this, "world", changes: true), &defRaw, &result));
            return checked((int)result);
        }

        /// <summary>Lists what the last swipe parted.</summary>
        public Span<Cut> Cuts(Span<Cut> into)
        {
            return into.Slice(0, FillCuts(into, false));
        }

        /// <summary>Lists what the last swipe parted.</summary>
        public Span<Cut> Cuts(ref Cut[] buffer)
        {
            int listed;
            do listed = FillCuts(buffer, true);
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);
        }

        int FillCuts(Span<Cut> into, bool mayBeShort)
        {
            using Call call = Call.Begin();
            nuint listed;
            fixed (Cut* items = into)
            {
                call.Check(Native.bolas_world_cuts(call.Lend(this, "world", changes: false), (Cut*)items, (nuint)sizeof(Cut), (nuint)into.Length, &listed), listed, into.Length, mayBeShort);
            }
            return checked((int)listed);
        }

        /// <summary>As World.Step, on one thread, with the game's own shapes beside the world's obstacles. What sleeps on a shape wakes when that changes. A bad shape is left out, and refused after the step.</summary>
        public void StepAmong(double dt, Geometry geometry)
        {
            using Call call = Call.Begin();
            call.Check(Native.bolas_world_step_among(call.Lend(this, "world", changes: true), dt, call.Lend(geometry, "geometry", changes: false)));
        }

        /// <summary>As World.Advance, with shapes as in World.StepAmong.</summary>
        public Advance AdvanceAmong(double elapsed, Geometry geometry)
        {
            using Call call = Call.Begin();
            Advance result = default;
            call.Check(Native.bolas_world_advance_among(call.Lend(this, "world", changes: true), elapsed, call.Lend(geometry, "geometry", changes: false), &result, (nuint)sizeof(Advance)));
            return result;
        }
    }
}
