// Generated from the C library's source. To refresh it: BLESS=1 cargo test -p xtask csharp

#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Bolas
{
    /// <summary>An engine. Give its name, or its order and DampingLaw, or its coefficients and dt.</summary>
    public unsafe struct EngineDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawEngineDef raw;

        internal EngineDef(Native.RawEngineDef raw) : this() => this.raw = raw;

        /// <summary>Such as "box2d-2.4", in any letter case. Library.Engines lists them.</summary>
        public string? Name { get; set; }

        public StepOrder Order
        {
            readonly get => Filled().order;
            set { if (raw.size == 0) raw = Filled(); raw.order = value; }
        }

        public DampingLaw DampingLaw
        {
            readonly get => Filled().dampingLaw;
            set { if (raw.size == 0) raw = Filled(); raw.dampingLaw = value; }
        }

        /// <summary>They include the damping, so a shot must not set its own.</summary>
        public Coefficients Coefficients
        {
            readonly get => Filled().coefficients;
            set { if (raw.size == 0) raw = Filled(); raw.coefficients = value; }
        }

        /// <summary>In units/s^2. Default: the engine's own, else (0, -9.81).</summary>
        public DVec Gravity
        {
            readonly get => Filled().gravity;
            set { if (raw.size == 0) raw = Filled(); raw.gravity = value; }
        }

        /// <summary>The fixed step in seconds. Default: the engine's own, else 1/60.</summary>
        public double Dt
        {
            readonly get => Filled().dt;
            set { if (raw.size == 0) raw = Filled(); raw.dt = value; }
        }

        /// <summary>How many parts it cuts each step into. Default: the engine's own.</summary>
        public int Substeps
        {
            readonly get => Filled().substeps;
            set { if (raw.size == 0) raw = Filled(); raw.substeps = Native.Count(value, "substeps"); }
        }

        public Precision Precision
        {
            readonly get => Filled().precision;
            set { if (raw.size == 0) raw = Filled(); raw.precision = value; }
        }

        /// <summary>The speed to which it slows a faster body. Default: the engine's own. infinity removes it.</summary>
        public double MaxSpeed
        {
            readonly get => Filled().maxSpeed;
            set { if (raw.size == 0) raw = Filled(); raw.maxSpeed = value; }
        }

        /// <summary>How many of your units make one of the engine's, such as 32 pixels to a metre. Default 1. It scales the engine's speed cap and contact distances, but not gravity.</summary>
        public double LengthUnit
        {
            readonly get => Filled().lengthUnit;
            set { if (raw.size == 0) raw = Filled(); raw.lengthUnit = value; }
        }

        /// <summary>The closing speed under which a contact does not bounce. Default: the engine's own.</summary>
        public double ReboundThreshold
        {
            readonly get => Filled().reboundThreshold;
            set { if (raw.size == 0) raw = Filled(); raw.reboundThreshold = value; }
        }

        public Continuous Continuous
        {
            readonly get => Filled().continuous;
            set { if (raw.size == 0) raw = Filled(); raw.continuous = value; }
        }

        readonly Native.RawEngineDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_engine_def_init(&def, (nuint)sizeof(Native.RawEngineDef)));
            return def;
        }

        internal readonly Native.RawEngineDef Lend(Call call)
        {
            var def = Filled();
            if (Name != null)
            {
                def.name = call.Lend(Name);
            }
            return def;
        }
    }

    /// <summary>One free flight, logged at the engine's steps. Each array that is given has SampleCount items.</summary>
    public unsafe struct FlightLogDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawFlightLogDef raw;

        internal FlightLogDef(Native.RawFlightLogDef raw) : this() => this.raw = raw;

        public ReadOnlyMemory<DVec>? Positions { get; set; }

        /// <summary>May be null, if LaunchVelocity is given.</summary>
        public ReadOnlyMemory<DVec>? Velocities { get; set; }

        /// <summary>How many steps had run. May be null. Without steps or times, samples are consecutive steps.</summary>
        public ReadOnlyMemory<int>? Steps { get; set; }

        /// <summary>The physics clock, in seconds. May be null.</summary>
        public ReadOnlyMemory<double>? Times { get; set; }

        /// <summary>The exact velocity given to the body at step 0. Default: from velocities.</summary>
        public DVec LaunchVelocity
        {
            readonly get => Filled().launchVelocity;
            set { if (raw.size == 0) raw = Filled(); raw.launchVelocity = value; }
        }

        readonly Native.RawFlightLogDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_flight_log_def_init(&def, (nuint)sizeof(Native.RawFlightLogDef)));
            return def;
        }

        internal readonly Native.RawFlightLogDef Lend(Call call)
        {
            var def = Filled();
            int? sampleCount = null;
            if (Positions != null)
            {
                sampleCount = Native.SameLength(sampleCount, Positions.Value.Length, "positions");
                def.sampleCount = (nuint)sampleCount.Value;
                def.positions = (DVec*)call.Lend(Positions.Value);
            }
            if (Velocities != null)
            {
                sampleCount = Native.SameLength(sampleCount, Velocities.Value.Length, "velocities");
                def.sampleCount = (nuint)sampleCount.Value;
                def.velocities = (DVec*)call.Lend(Velocities.Value);
            }
            if (Steps != null)
            {
                sampleCount = Native.SameLength(sampleCount, Steps.Value.Length, "steps");
                def.sampleCount = (nuint)sampleCount.Value;
                def.steps = (int*)call.Lend(Steps.Value);
            }
            if (Times != null)
            {
                sampleCount = Native.SameLength(sampleCount, Times.Value.Length, "times");
                def.sampleCount = (nuint)sampleCount.Value;
                def.times = (double*)call.Lend(Times.Value);
            }
            return def;
        }

        internal static Native.RawFlightLogDef* LendAll(Call call, ReadOnlySpan<FlightLogDef> defs)
        {
            var all = (Native.RawFlightLogDef*)call.Allocate(defs.Length, sizeof(Native.RawFlightLogDef));
            for (int i = 0; i < defs.Length; i++) all[i] = Native.Items(defs)[i].Lend(call);
            return all;
        }
    }

    /// <summary>Flights of one body, from which to find its engine and its damping.</summary>
    public unsafe struct FitDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawFitDef raw;

        internal FitDef(Native.RawFitDef raw) : this() => this.raw = raw;

        /// <summary>The acceleration that the body had.</summary>
        public DVec Gravity
        {
            readonly get => Filled().gravity;
            set { if (raw.size == 0) raw = Filled(); raw.gravity = value; }
        }

        /// <summary>The engine's fixed step in seconds. Default: from the logs' times, else 1/60.</summary>
        public double Dt
        {
            readonly get => Filled().dt;
            set { if (raw.size == 0) raw = Filled(); raw.dt = value; }
        }

        public ReadOnlyMemory<FlightLogDef>? Logs { get; set; }

        readonly Native.RawFitDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_fit_def_init(&def, (nuint)sizeof(Native.RawFitDef)));
            return def;
        }

        internal readonly Native.RawFitDef Lend(Call call)
        {
            var def = Filled();
            int? logCount = null;
            if (Logs != null)
            {
                logCount = Native.SameLength(logCount, Logs.Value.Length, "logs");
                def.logCount = (nuint)logCount.Value;
                def.logs = Bolas.FlightLogDef.LendAll(call, Logs.Value.Span);
            }
            return def;
        }
    }

    /// <summary>A ball or a point, and how it is launched.</summary>
    public unsafe struct ShotDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawShotDef raw;

        internal ShotDef(Native.RawShotDef raw) : this() => this.raw = raw;

        public DVec From
        {
            readonly get => Filled().from;
            set { if (raw.size == 0) raw = Filled(); raw.from = value; }
        }

        /// <summary>In units/s. An aim ignores it.</summary>
        public DVec Velocity
        {
            readonly get => Filled().velocity;
            set { if (raw.size == 0) raw = Filled(); raw.velocity = value; }
        }

        /// <summary>It matters only against obstacles.</summary>
        public double Radius
        {
            readonly get => Filled().radius;
            set { if (raw.size == 0) raw = Filled(); raw.radius = value; }
        }

        /// <summary>The body's linear damping, exactly as you give it to the engine. Default: the engine's own.</summary>
        public double Damping
        {
            readonly get => Filled().damping;
            set { if (raw.size == 0) raw = Filled(); raw.damping = value; }
        }

        /// <summary>Phaser's plain drag: the speed that each axis loses every second.</summary>
        public double Deceleration
        {
            readonly get => Filled().deceleration;
            set { if (raw.size == 0) raw = Filled(); raw.deceleration = value; }
        }

        /// <summary>Multiplies gravity for this body. Default 1.</summary>
        public double GravityScale
        {
            readonly get => Filled().gravityScale;
            set { if (raw.size == 0) raw = Filled(); raw.gravityScale = value; }
        }

        /// <summary>Air drag that the game applies each step: an acceleration of -drag |v - wind| (v - wind).</summary>
        public double Drag
        {
            readonly get => Filled().drag;
            set { if (raw.size == 0) raw = Filled(); raw.drag = value; }
        }

        /// <summary>Default: the engine's own. If an obstacle gives none, this is the pair's value.</summary>
        public double Restitution
        {
            readonly get => Filled().restitution;
            set { if (raw.size == 0) raw = Filled(); raw.restitution = value; }
        }

        /// <summary>Default: the engine's own. If an obstacle gives none, this is the pair's value.</summary>
        public double Friction
        {
            readonly get => Filled().friction;
            set { if (raw.size == 0) raw = Filled(); raw.friction = value; }
        }

        /// <summary>In rad/s, from x toward y.</summary>
        public double Spin
        {
            readonly get => Filled().spin;
            set { if (raw.size == 0) raw = Filled(); raw.spin = value; }
        }

        /// <summary>Spin about any axis, for 3D. If it is not 0 it replaces spin.</summary>
        public DVec AngularVelocity
        {
            readonly get => Filled().angularVelocity;
            set { if (raw.size == 0) raw = Filled(); raw.angularVelocity = value; }
        }

        /// <summary>The body's angular damping, as you give it to the engine. Default: the engine's own.</summary>
        public double AngularDamping
        {
            readonly get => Filled().angularDamping;
            set { if (raw.size == 0) raw = Filled(); raw.angularDamping = value; }
        }

        /// <summary>A bit for each obstacle layer that it hits. Default: all.</summary>
        public ulong Layers
        {
            readonly get => Filled().layers;
            set { if (raw.size == 0) raw = Filled(); raw.layers = value; }
        }

        /// <summary>Curve from spin: an acceleration of magnus spin x (v - wind). The closed form refuses it.</summary>
        public double Magnus
        {
            readonly get => Filled().magnus;
            set { if (raw.size == 0) raw = Filled(); raw.magnus = value; }
        }

        /// <summary>Makes it a box, or with a radius a capsule. Trust ends where it could first touch something, except in Matter.js and Phaser.</summary>
        public DVec HalfExtents
        {
            readonly get => Filled().halfExtents;
            set { if (raw.size == 0) raw = Filled(); raw.halfExtents = value; }
        }

        /// <summary>Its angle at the launch, in radians. It matters only in Matter.js.</summary>
        public double Orientation
        {
            readonly get => Filled().orientation;
            set { if (raw.size == 0) raw = Filled(); raw.orientation = value; }
        }

        /// <summary>It matters only in Matter.js. Default: what its default density gives.</summary>
        public double Mass
        {
            readonly get => Filled().mass;
            set { if (raw.size == 0) raw = Filled(); raw.mass = value; }
        }

        /// <summary>The moment of inertia divided by the mass. Default: a solid ball's.</summary>
        public double Inertia
        {
            readonly get => Filled().inertia;
            set { if (raw.size == 0) raw = Filled(); raw.inertia = value; }
        }

        /// <summary>Phaser's damping for each axis. It replaces damping.</summary>
        public DVec AxisDamping
        {
            readonly get => Filled().axisDamping;
            set { if (raw.size == 0) raw = Filled(); raw.axisDamping = value; }
        }

        /// <summary>Phaser's plain drag for each axis. It replaces deceleration.</summary>
        public DVec AxisDeceleration
        {
            readonly get => Filled().axisDeceleration;
            set { if (raw.size == 0) raw = Filled(); raw.axisDeceleration = value; }
        }

        /// <summary>Phaser's limit on the speed along each axis.</summary>
        public DVec MaxVelocity
        {
            readonly get => Filled().maxVelocity;
            set { if (raw.size == 0) raw = Filled(); raw.maxVelocity = value; }
        }

        public Combine RestitutionCombine
        {
            readonly get => Filled().restitutionCombine;
            set { if (raw.size == 0) raw = Filled(); raw.restitutionCombine = value; }
        }

        public Combine FrictionCombine
        {
            readonly get => Filled().frictionCombine;
            set { if (raw.size == 0) raw = Filled(); raw.frictionCombine = value; }
        }

        /// <summary>Whether it cannot spin.</summary>
        public bool FixedRotation
        {
            readonly get => Filled().fixedRotation != 0;
            set { if (raw.size == 0) raw = Filled(); raw.fixedRotation = (byte)(value ? 1 : 0); }
        }

        readonly Native.RawShotDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_shot_def_init(&def, (nuint)sizeof(Native.RawShotDef)));
            return def;
        }

        internal readonly Native.RawShotDef Lend(Call call)
        {
            var def = Filled();
            return def;
        }
    }

    /// <summary>A point that attracts, or repels if its strength is negative. Give gm or pull.</summary>
    public unsafe struct PlanetDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawPlanetDef raw;

        internal PlanetDef(Native.RawPlanetDef raw) : this() => this.raw = raw;

        public DVec Position
        {
            readonly get => Filled().position;
            set { if (raw.size == 0) raw = Filled(); raw.position = value; }
        }

        /// <summary>It accelerates a body by gm / distance^2. Default: not given.</summary>
        public double Gm
        {
            readonly get => Filled().gm;
            set { if (raw.size == 0) raw = Filled(); raw.gm = value; }
        }

        /// <summary>It accelerates a body by this much at any distance. Default: not given.</summary>
        public double Pull
        {
            readonly get => Filled().pull;
            set { if (raw.size == 0) raw = Filled(); raw.pull = value; }
        }

        /// <summary>The distance beyond which it has no effect. Default: unlimited.</summary>
        public double Range
        {
            readonly get => Filled().range;
            set { if (raw.size == 0) raw = Filled(); raw.range = value; }
        }

        /// <summary>The radius of its solid surface. At 0, shots pass through.</summary>
        public double Radius
        {
            readonly get => Filled().radius;
            set { if (raw.size == 0) raw = Filled(); raw.radius = value; }
        }

        readonly Native.RawPlanetDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_planet_def_init(&def, (nuint)sizeof(Native.RawPlanetDef)));
            return def;
        }

        internal readonly Native.RawPlanetDef Lend(Call call)
        {
            var def = Filled();
            return def;
        }
    }

    /// <summary>A part of space that accelerates any body whose centre is inside. Give radius or HalfExtents.</summary>
    public unsafe struct RegionDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawRegionDef raw;

        internal RegionDef(Native.RawRegionDef raw) : this() => this.raw = raw;

        public DVec Center
        {
            readonly get => Filled().center;
            set { if (raw.size == 0) raw = Filled(); raw.center = value; }
        }

        /// <summary>It is added to gravity.</summary>
        public DVec Acceleration
        {
            readonly get => Filled().acceleration;
            set { if (raw.size == 0) raw = Filled(); raw.acceleration = value; }
        }

        /// <summary>For a circle or a sphere. Default: not given.</summary>
        public double Radius
        {
            readonly get => Filled().radius;
            set { if (raw.size == 0) raw = Filled(); raw.radius = value; }
        }

        /// <summary>For a rectangle or a box along the axes. Default: not given.</summary>
        public DVec HalfExtents
        {
            readonly get => Filled().halfExtents;
            set { if (raw.size == 0) raw = Filled(); raw.halfExtents = value; }
        }

        readonly Native.RawRegionDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_region_def_init(&def, (nuint)sizeof(Native.RawRegionDef)));
            return def;
        }

        internal readonly Native.RawRegionDef Lend(Call call)
        {
            var def = Filled();
            return def;
        }
    }

    /// <summary>A solid shape with a material, a layer and perhaps a known motion.</summary>
    public unsafe struct ObstacleDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawObstacleDef raw;

        internal ObstacleDef(Native.RawObstacleDef raw) : this() => this.raw = raw;

        public Shape Shape
        {
            readonly get => Filled().shape;
            set { if (raw.size == 0) raw = Filled(); raw.shape = value; }
        }

        public DVec Center
        {
            readonly get => Filled().center;
            set { if (raw.size == 0) raw = Filled(); raw.center = value; }
        }

        public DVec HalfExtents
        {
            readonly get => Filled().halfExtents;
            set { if (raw.size == 0) raw = Filled(); raw.halfExtents = value; }
        }

        public DVec Point
        {
            readonly get => Filled().point;
            set { if (raw.size == 0) raw = Filled(); raw.point = value; }
        }

        /// <summary>Out of the solid, of any length.</summary>
        public DVec Normal
        {
            readonly get => Filled().normal;
            set { if (raw.size == 0) raw = Filled(); raw.normal = value; }
        }

        public DVec From
        {
            readonly get => Filled().from;
            set { if (raw.size == 0) raw = Filled(); raw.from = value; }
        }

        public DVec To
        {
            readonly get => Filled().to;
            set { if (raw.size == 0) raw = Filled(); raw.to = value; }
        }

        public ReadOnlyMemory<DVec>? Points { get; set; }

        /// <summary>A ball's or a capsule's. Any other shape grows by this much all round.</summary>
        public double Radius
        {
            readonly get => Filled().radius;
            set { if (raw.size == 0) raw = Filled(); raw.radius = value; }
        }

        /// <summary>Its turn about its centre, in radians from x toward y.</summary>
        public double Angle
        {
            readonly get => Filled().angle;
            set { if (raw.size == 0) raw = Filled(); raw.angle = value; }
        }

        /// <summary>If it is not all zeros it replaces angle.</summary>
        public DQuat Rotation
        {
            readonly get => Filled().rotation;
            set { if (raw.size == 0) raw = Filled(); raw.rotation = value; }
        }

        /// <summary>0 is dead, and 1 loses nothing. Default: the ball's value stands for the pair.</summary>
        public double Restitution
        {
            readonly get => Filled().restitution;
            set { if (raw.size == 0) raw = Filled(); raw.restitution = value; }
        }

        /// <summary>0 is ice, and 1 is rubber. Default: the ball's or the rope's value stands for the pair.</summary>
        public double Friction
        {
            readonly get => Filled().friction;
            set { if (raw.size == 0) raw = Filled(); raw.friction = value; }
        }

        /// <summary>From 0 to 63.</summary>
        public int Layer
        {
            readonly get => Filled().layer;
            set { if (raw.size == 0) raw = Filled(); raw.layer = Native.Count(value, "layer"); }
        }

        /// <summary>A steady velocity, from the time when it is added.</summary>
        public DVec Velocity
        {
            readonly get => Filled().velocity;
            set { if (raw.size == 0) raw = Filled(); raw.velocity = value; }
        }

        /// <summary>A steady turn, in rad/s from x toward y.</summary>
        public double Spin
        {
            readonly get => Filled().spin;
            set { if (raw.size == 0) raw = Filled(); raw.spin = value; }
        }

        /// <summary>A steady turn about any axis. If it is not 0 it replaces spin.</summary>
        public DVec AngularVelocity
        {
            readonly get => Filled().angularVelocity;
            set { if (raw.size == 0) raw = Filled(); raw.angularVelocity = value; }
        }

        /// <summary>The point that it spins about, and that a track or a move places. Default: its centre.</summary>
        public DVec Pivot
        {
            readonly get => Filled().pivot;
            set { if (raw.size == 0) raw = Filled(); raw.pivot = value; }
        }

        /// <summary>Keys with rising times. It goes straight between them, and is still before and after.</summary>
        public ReadOnlyMemory<TrackKey>? Track { get; set; }

        public ReadOnlyMemory<DVec>? Vertices { get; set; }

        /// <summary>Three vertices for each triangle, counting from 0.</summary>
        public ReadOnlyMemory<int>? Indices { get; set; }

        /// <summary>A heightfield's whole size along x and z. Its y multiplies the heights.</summary>
        public DVec Scale
        {
            readonly get => Filled().scale;
            set { if (raw.size == 0) raw = Filled(); raw.scale = value; }
        }

        /// <summary>The heights in each row, which runs along x.</summary>
        public int Columns
        {
            readonly get => Filled().columns;
            set { if (raw.size == 0) raw = Filled(); raw.columns = Native.Count(value, "columns"); }
        }

        /// <summary>One row after another, in order of rising z.</summary>
        public ReadOnlyMemory<double>? Heights { get; set; }

        public Combine RestitutionCombine
        {
            readonly get => Filled().restitutionCombine;
            set { if (raw.size == 0) raw = Filled(); raw.restitutionCombine = value; }
        }

        public Combine FrictionCombine
        {
            readonly get => Filled().frictionCombine;
            set { if (raw.size == 0) raw = Filled(); raw.frictionCombine = value; }
        }

        /// <summary>Whether a shot can push it, as it can a crate. Trust ends where one touches it.</summary>
        public bool Dynamic
        {
            readonly get => Filled().dynamic != 0;
            set { if (raw.size == 0) raw = Filled(); raw.dynamic = (byte)(value ? 1 : 0); }
        }

        /// <summary>Tapers a capsule: its radius at to. Default: its radius at from.</summary>
        public double EndRadius
        {
            readonly get => Filled().endRadius;
            set { if (raw.size == 0) raw = Filled(); raw.endRadius = value; }
        }

        /// <summary>Whether a ball, a capsule or a cuboid keeps things inside it. All space around it is then solid.</summary>
        public bool Inside
        {
            readonly get => Filled().inside != 0;
            set { if (raw.size == 0) raw = Filled(); raw.inside = (byte)(value ? 1 : 0); }
        }

        readonly Native.RawObstacleDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_obstacle_def_init(&def, (nuint)sizeof(Native.RawObstacleDef)));
            return def;
        }

        internal readonly Native.RawObstacleDef Lend(Call call)
        {
            var def = Filled();
            int? heightCount = null;
            int? indexCount = null;
            int? pointCount = null;
            int? trackCount = null;
            int? vertexCount = null;
            if (Points != null)
            {
                pointCount = Native.SameLength(pointCount, Points.Value.Length, "points");
                def.pointCount = (nuint)pointCount.Value;
                def.points = (DVec*)call.Lend(Points.Value);
            }
            if (Track != null)
            {
                trackCount = Native.SameLength(trackCount, Track.Value.Length, "track");
                def.trackCount = (nuint)trackCount.Value;
                def.track = (TrackKey*)call.Lend(Track.Value);
            }
            if (Vertices != null)
            {
                vertexCount = Native.SameLength(vertexCount, Vertices.Value.Length, "vertices");
                def.vertexCount = (nuint)vertexCount.Value;
                def.vertices = (DVec*)call.Lend(Vertices.Value);
            }
            if (Indices != null)
            {
                indexCount = Native.SameLength(indexCount, Indices.Value.Length, "indices");
                def.indexCount = (nuint)indexCount.Value;
                def.indices = (int*)call.Lend(Indices.Value);
            }
            if (Heights != null)
            {
                heightCount = Native.SameLength(heightCount, Heights.Value.Length, "heights");
                def.heightCount = (nuint)heightCount.Value;
                def.heights = (double*)call.Lend(Heights.Value);
            }
            return def;
        }
    }

    /// <summary>A ball on a straight path. With radius 0 it is a ray.</summary>
    public unsafe struct SweepDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawSweepDef raw;

        internal SweepDef(Native.RawSweepDef raw) : this() => this.raw = raw;

        public DVec From
        {
            readonly get => Filled().from;
            set { if (raw.size == 0) raw = Filled(); raw.from = value; }
        }

        public DVec To
        {
            readonly get => Filled().to;
            set { if (raw.size == 0) raw = Filled(); raw.to = value; }
        }

        public double Radius
        {
            readonly get => Filled().radius;
            set { if (raw.size == 0) raw = Filled(); raw.radius = value; }
        }

        /// <summary>When it sets off and arrives, in seconds from now, for moving obstacles.</summary>
        public (double, double) During
        {
            readonly get => (Filled().during0, Filled().during1);
            set { if (raw.size == 0) raw = Filled(); (raw.during0, raw.during1) = value; }
        }

        /// <summary>A bit for each layer that it hits. Default: all.</summary>
        public ulong Layers
        {
            readonly get => Filled().layers;
            set { if (raw.size == 0) raw = Filled(); raw.layers = value; }
        }

        readonly Native.RawSweepDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_sweep_def_init(&def, (nuint)sizeof(Native.RawSweepDef)));
            return def;
        }

        internal readonly Native.RawSweepDef Lend(Call call)
        {
            var def = Filled();
            return def;
        }
    }

    /// <summary>What a predicted shot meets, and when to stop.</summary>
    public unsafe struct PredictorDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawPredictorDef raw;

        internal PredictorDef(Native.RawPredictorDef raw) : this() => this.raw = raw;

        /// <summary>What the shot can hit. It is launched at their clock's time.</summary>
        public Obstacles? Obstacles { get; set; }

        /// <summary>Planets, wind and regions.</summary>
        public Fields? Fields { get; set; }

        public ForceFn? Force { get; set; }

        /// <summary>The most steps to take, up to ten million. Default 240.</summary>
        public int Steps
        {
            readonly get => Filled().steps;
            set { if (raw.size == 0) raw = Filled(); raw.steps = Native.Count(value, "steps"); }
        }

        /// <summary>Stops at the hit after this many bounces, so 0 stops at the first. Default: no limit.</summary>
        public int MaxBounces
        {
            readonly get => Filled().maxBounces;
            set { if (raw.size == 0) raw = Filled(); raw.maxBounces = Native.Count(value, "max_bounces"); }
        }

        /// <summary>Stops once the path is this long. Default: no limit.</summary>
        public double MaxLength
        {
            readonly get => Filled().maxLength;
            set { if (raw.size == 0) raw = Filled(); raw.maxLength = value; }
        }

        /// <summary>How far the real ball may be from the path while it is trusted. Default: 4% of its radius. infinity skips the estimate.</summary>
        public double Tolerance
        {
            readonly get => Filled().tolerance;
            set { if (raw.size == 0) raw = Filled(); raw.tolerance = value; }
        }

        /// <summary>Whether to stop once the engine would put the ball to sleep.</summary>
        public bool StopAtRest
        {
            readonly get => Filled().stopAtRest != 0;
            set { if (raw.size == 0) raw = Filled(); raw.stopAtRest = (byte)(value ? 1 : 0); }
        }

        public SpinForceFn? SpinForce { get; set; }

        /// <summary>Whether dynamic balls of the shot's radius are resting balls like it. See Prediction.Struck.</summary>
        public bool Pool
        {
            readonly get => Filled().pool != 0;
            set { if (raw.size == 0) raw = Filled(); raw.pool = (byte)(value ? 1 : 0); }
        }

        /// <summary>The game's own geometry, beside the obstacles or in their place.</summary>
        public Geometry? Geometry { get; set; }

        readonly Native.RawPredictorDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_predictor_def_init(&def, (nuint)sizeof(Native.RawPredictorDef)));
            return def;
        }

        internal readonly Native.RawPredictorDef Lend(Call call)
        {
            var def = Filled();
            if (Obstacles != null)
            {
                def.obstacles = call.Lend(Obstacles, "obstacles", changes: false);
            }
            if (Fields != null)
            {
                def.fields = call.Lend(Fields, "fields", changes: false);
            }
            if (Force != null)
            {
                call.LendCallbacks().PredictorForce = Force;
                def.force = Callbacks.PredictorForcePointer;
            }
            def.context = call.LendCallbacks().Context;
            if (SpinForce != null)
            {
                call.LendCallbacks().PredictorSpinForce = SpinForce;
                def.spinForce = Callbacks.PredictorSpinForcePointer;
            }
            if (Geometry != null)
            {
                def.geometry = call.Lend(Geometry, "geometry", changes: false);
            }
            return def;
        }
    }

    /// <summary>A target, and one thing that is known about the launch: speed, angle, time, apex or LeastSpeed.</summary>
    public unsafe struct AimDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawAimDef raw;

        internal AimDef(Native.RawAimDef raw) : this() => this.raw = raw;

        /// <summary>Asks for the slowest launch that hits.</summary>
        public bool LeastSpeed
        {
            readonly get => Filled().leastSpeed != 0;
            set { if (raw.size == 0) raw = Filled(); raw.leastSpeed = (byte)(value ? 1 : 0); }
        }

        /// <summary>Where to bring the shot's centre.</summary>
        public DVec To
        {
            readonly get => Filled().to;
            set { if (raw.size == 0) raw = Filled(); raw.to = value; }
        }

        /// <summary>Asks for every arc with this muzzle speed. Default: not given.</summary>
        public double Speed
        {
            readonly get => Filled().speed;
            set { if (raw.size == 0) raw = Filled(); raw.speed = value; }
        }

        /// <summary>Asks for every launch at this many radians above the level. Default: not given.</summary>
        public double Angle
        {
            readonly get => Filled().angle;
            set { if (raw.size == 0) raw = Filled(); raw.angle = value; }
        }

        /// <summary>Asks for the launch that arrives after this many seconds. Default: not given.</summary>
        public double Time
        {
            readonly get => Filled().time;
            set { if (raw.size == 0) raw = Filled(); raw.time = value; }
        }

        /// <summary>Asks for the launch that rises this high above the shot. Default: not given.</summary>
        public double Apex
        {
            readonly get => Filled().apex;
            set { if (raw.size == 0) raw = Filled(); raw.apex = value; }
        }

        public DVec TargetVelocity
        {
            readonly get => Filled().targetVelocity;
            set { if (raw.size == 0) raw = Filled(); raw.targetVelocity = value; }
        }

        public DVec TargetAcceleration
        {
            readonly get => Filled().targetAcceleration;
            set { if (raw.size == 0) raw = Filled(); raw.targetAcceleration = value; }
        }

        /// <summary>The target's size, for the margins. Default: the shot's radius or 1% of the distance.</summary>
        public double TargetRadius
        {
            readonly get => Filled().targetRadius;
            set { if (raw.size == 0) raw = Filled(); raw.targetRadius = value; }
        }

        /// <summary>It is added to the muzzle's velocity.</summary>
        public DVec ShooterVelocity
        {
            readonly get => Filled().shooterVelocity;
            set { if (raw.size == 0) raw = Filled(); raw.shooterVelocity = value; }
        }

        /// <summary>Makes the shot's position a turret's pivot. The shot starts this far from it: along the barrel, above the barrel and, in 3D, along barrel x up.</summary>
        public DVec MuzzleOffset
        {
            readonly get => Filled().muzzleOffset;
            set { if (raw.size == 0) raw = Filled(); raw.muzzleOffset = value; }
        }

        /// <summary>The lowest and highest elevation, in radians. Default: any.</summary>
        public (double, double) ElevationLimits
        {
            readonly get => (Filled().elevationLimits0, Filled().elevationLimits1);
            set { if (raw.size == 0) raw = Filled(); (raw.elevationLimits0, raw.elevationLimits1) = value; }
        }

        /// <summary>The least and greatest muzzle speed. Default: any.</summary>
        public (double, double) SpeedLimits
        {
            readonly get => (Filled().speedLimits0, Filled().speedLimits1);
            set { if (raw.size == 0) raw = Filled(); (raw.speedLimits0, raw.speedLimits1) = value; }
        }

        /// <summary>The direction from which elevation and height are measured. Default: against gravity.</summary>
        public DVec Up
        {
            readonly get => Filled().up;
            set { if (raw.size == 0) raw = Filled(); raw.up = value; }
        }

        /// <summary>The longest flight to consider, in seconds. Default 30.</summary>
        public double MaxTime
        {
            readonly get => Filled().maxTime;
            set { if (raw.size == 0) raw = Filled(); raw.maxTime = value; }
        }

        /// <summary>The most bounces allowed on the way, up to 16.</summary>
        public int Bounces
        {
            readonly get => Filled().bounces;
            set { if (raw.size == 0) raw = Filled(); raw.bounces = Native.Count(value, "bounces"); }
        }

        /// <summary>How many engine steps a search may fly in all. Default four million.</summary>
        public int Budget
        {
            readonly get => Filled().budget;
            set { if (raw.size == 0) raw = Filled(); raw.budget = Native.Count(value, "budget"); }
        }

        /// <summary>What may block the shot, or bank it.</summary>
        public Obstacles? Obstacles { get; set; }

        /// <summary>Planets, wind and regions.</summary>
        public Fields? Fields { get; set; }

        public ForceFn? Force { get; set; }

        /// <summary>It replaces the target's position, velocity and acceleration.</summary>
        public TargetPathFn? TargetPath { get; set; }

        /// <summary>Starts from the launches that the answer already holds, and searches for no new route while one of them still hits. The margins are then the estimates for open air.</summary>
        public bool WarmStart
        {
            readonly get => Filled().warmStart != 0;
            set { if (raw.size == 0) raw = Filled(); raw.warmStart = (byte)(value ? 1 : 0); }
        }

        /// <summary>The game's own geometry, beside the obstacles or in their place.</summary>
        public Geometry? Geometry { get; set; }

        readonly Native.RawAimDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_aim_def_init(&def, (nuint)sizeof(Native.RawAimDef)));
            return def;
        }

        internal readonly Native.RawAimDef Lend(Call call)
        {
            var def = Filled();
            if (Obstacles != null)
            {
                def.obstacles = call.Lend(Obstacles, "obstacles", changes: false);
            }
            if (Fields != null)
            {
                def.fields = call.Lend(Fields, "fields", changes: false);
            }
            if (Force != null)
            {
                call.LendCallbacks().AimForce = Force;
                def.force = Callbacks.AimForcePointer;
            }
            if (TargetPath != null)
            {
                call.LendCallbacks().AimTargetPath = TargetPath;
                def.targetPath = Callbacks.AimTargetPathPointer;
            }
            def.context = call.LendCallbacks().Context;
            if (Geometry != null)
            {
                def.geometry = call.Lend(Geometry, "geometry", changes: false);
            }
            return def;
        }
    }

    /// <summary>How a game supplies its geometry. Give either callback, or each for a different part of the level.</summary>
    public unsafe struct GeometryDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawGeometryDef raw;

        internal GeometryDef(Native.RawGeometryDef raw) : this() => this.raw = raw;

        /// <summary>It gives the same bounces as the same obstacles would. Ropes and cloth meet only these shapes.</summary>
        public ShapesFn? Shapes { get; set; }

        /// <summary>It suits voxels or a distance field. A shot bounces off the plane that touches the surface.</summary>
        public SweepFn? AnswerSweep { get; set; }

        readonly Native.RawGeometryDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_geometry_def_init(&def, (nuint)sizeof(Native.RawGeometryDef)));
            return def;
        }

        internal readonly Native.RawGeometryDef Lend(Call call)
        {
            var def = Filled();
            if (Shapes != null)
            {
                call.LendCallbacks().GeometryShapes = Shapes;
                def.shapes = Callbacks.GeometryShapesPointer;
            }
            if (AnswerSweep != null)
            {
                call.LendCallbacks().GeometryAnswerSweep = AnswerSweep;
                def.answerSweep = Callbacks.GeometryAnswerSweepPointer;
            }
            def.context = call.LendCallbacks().Context;
            return def;
        }
    }

    /// <summary>How far a volley flies its shots, and what it records.</summary>
    public unsafe struct VolleyDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawVolleyDef raw;

        internal VolleyDef(Native.RawVolleyDef raw) : this() => this.raw = raw;

        /// <summary>The steps that each shot flies. It must be given.</summary>
        public int Steps
        {
            readonly get => Filled().steps;
            set { if (raw.size == 0) raw = Filled(); raw.steps = Native.Count(value, "steps"); }
        }

        /// <summary>Records steps 0, every, 2 * every and so on, and the last. Default 1.</summary>
        public int Every
        {
            readonly get => Filled().every;
            set { if (raw.size == 0) raw = Filled(); raw.every = Native.Count(value, "every"); }
        }

        readonly Native.RawVolleyDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_volley_def_init(&def, (nuint)sizeof(Native.RawVolleyDef)));
            return def;
        }

        internal readonly Native.RawVolleyDef Lend(Call call)
        {
            var def = Filled();
            return def;
        }
    }

    /// <summary>A row of particles joined by segments that do not stretch. Give from and to, or points.</summary>
    public unsafe struct RopeDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawRopeDef raw;

        internal RopeDef(Native.RawRopeDef raw) : this() => this.raw = raw;

        /// <summary>More bend more smoothly and cost more. Default 20, or as the points give.</summary>
        public int Segments
        {
            readonly get => Filled().segments;
            set { if (raw.size == 0) raw = Filled(); raw.segments = Native.Count(value, "segments"); }
        }

        public Vec From
        {
            readonly get => Filled().from;
            set { if (raw.size == 0) raw = Filled(); raw.from = value; }
        }

        public Vec To
        {
            readonly get => Filled().to;
            set { if (raw.size == 0) raw = Filled(); raw.to = value; }
        }

        /// <summary>A particle at each.</summary>
        public ReadOnlyMemory<Vec>? Points { get; set; }

        /// <summary>The particles that are held, counting from 0 or from -1 at the end. Default: the first.</summary>
        public ReadOnlyMemory<int>? Pins { get; set; }

        public ReadOnlyMemory<Weight>? Weights { get; set; }

        /// <summary>Fixes its pins to an anchor, so that they move and turn with it.</summary>
        public AnchorId Anchor
        {
            readonly get => Filled().anchor;
            set { if (raw.size == 0) raw = Filled(); raw.anchor = value; }
        }

        /// <summary>A bit for each obstacle layer that it hits. Default: all.</summary>
        public ulong Layers
        {
            readonly get => Filled().layers;
            set { if (raw.size == 0) raw = Filled(); raw.layers = value; }
        }

        /// <summary>At rest. A longer rope starts as it would hang. Default: from point to point.</summary>
        public float Length
        {
            readonly get => Filled().length;
            set { if (raw.size == 0) raw = Filled(); raw.length = value; }
        }

        /// <summary>The whole rope's, without weights. Default 1.</summary>
        public float Mass
        {
            readonly get => Filled().mass;
            set { if (raw.size == 0) raw = Filled(); raw.mass = value; }
        }

        /// <summary>Half its thickness. Default: 1/250 of its length.</summary>
        public float Radius
        {
            readonly get => Filled().radius;
            set { if (raw.size == 0) raw = Filled(); raw.radius = value; }
        }

        /// <summary>How quickly its velocity approaches the wind's, per second. Default 0.1.</summary>
        public float Damping
        {
            readonly get => Filled().damping;
            set { if (raw.size == 0) raw = Filled(); raw.damping = value; }
        }

        /// <summary>Air resistance: an acceleration of -drag |v - wind| (v - wind).</summary>
        public float Drag
        {
            readonly get => Filled().drag;
            set { if (raw.size == 0) raw = Filled(); raw.drag = value; }
        }

        /// <summary>How quickly a wave as long as the rope dies away, per second. Default 0.2.</summary>
        public float InternalDamping
        {
            readonly get => Filled().internalDamping;
            set { if (raw.size == 0) raw = Filled(); raw.internalDamping = value; }
        }

        /// <summary>How far the whole rope stretches for each newton. A bungee cord has about 0.01.</summary>
        public float Compliance
        {
            readonly get => Filled().compliance;
            set { if (raw.size == 0) raw = Filled(); raw.compliance = value; }
        }

        /// <summary>Stiffness: how many times a second it would wag if held by one end. A tail is about 1.</summary>
        public float Bend
        {
            readonly get => Filled().bend;
            set { if (raw.size == 0) raw = Filled(); raw.bend = value; }
        }

        /// <summary>A pull toward its first shape on its anchor, in hertz. Hair is about 2.</summary>
        public float Pose
        {
            readonly get => Filled().pose;
            set { if (raw.size == 0) raw = Filled(); raw.pose = value; }
        }

        /// <summary>Default 0.4.</summary>
        public float Friction
        {
            readonly get => Filled().friction;
            set { if (raw.size == 0) raw = Filled(); raw.friction = value; }
        }

        /// <summary>The tension above which it breaks. Default: never.</summary>
        public float BreakForce
        {
            readonly get => Filled().breakForce;
            set { if (raw.size == 0) raw = Filled(); raw.breakForce = value; }
        }

        /// <summary>Whether it collides with itself and with other ropes that do. That is several times slower.</summary>
        public bool HitsRopes
        {
            readonly get => Filled().hitsRopes != 0;
            set { if (raw.size == 0) raw = Filled(); raw.hitsRopes = (byte)(value ? 1 : 0); }
        }

        /// <summary>Whether it stops being stepped while it is at rest. Default true.</summary>
        public bool Sleeps
        {
            readonly get => Filled().sleeps != 0;
            set { if (raw.size == 0) raw = Filled(); raw.sleeps = (byte)(value ? 1 : 0); }
        }

        /// <summary>How many times a second it would turn to and fro about its own axis if held by one end. Default 0, or that of a solid wire if it keeps its shape.</summary>
        public float Twist
        {
            readonly get => Filled().twist;
            set { if (raw.size == 0) raw = Filled(); raw.twist = value; }
        }

        /// <summary>The degrees by which any joint may leave its first shape. Default 180: no limit.</summary>
        public float AngleLimit
        {
            readonly get => Filled().angleLimit;
            set { if (raw.size == 0) raw = Filled(); raw.angleLimit = value; }
        }

        /// <summary>The most passes that a step may spend on it. Default: as many as it needs.</summary>
        public int MaxPasses
        {
            readonly get => Filled().maxPasses;
            set { if (raw.size == 0) raw = Filled(); raw.maxPasses = Native.Count(value, "max_passes"); }
        }

        /// <summary>Whether bend returns it to its first shape, and not to a straight line.</summary>
        public bool KeepsShape
        {
            readonly get => Filled().keepsShape != 0;
            set { if (raw.size == 0) raw = Filled(); raw.keepsShape = (byte)(value ? 1 : 0); }
        }

        readonly Native.RawRopeDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_rope_def_init(&def, (nuint)sizeof(Native.RawRopeDef)));
            return def;
        }

        internal readonly Native.RawRopeDef Lend(Call call)
        {
            var def = Filled();
            int? pinCount = null;
            int? pointCount = null;
            int? weightCount = null;
            if (Points != null)
            {
                pointCount = Native.SameLength(pointCount, Points.Value.Length, "points");
                def.pointCount = (nuint)pointCount.Value;
                def.points = (Vec*)call.Lend(Points.Value);
            }
            if (Pins != null)
            {
                pinCount = Native.SameLength(pinCount, Pins.Value.Length, "pins");
                def.pinCount = (nuint)pinCount.Value;
                def.pins = (int*)call.Lend(Pins.Value);
            }
            if (Weights != null)
            {
                weightCount = Native.SameLength(weightCount, Weights.Value.Length, "weights");
                def.weightCount = (nuint)weightCount.Value;
                def.weights = (Weight*)call.Lend(Weights.Value);
            }
            return def;
        }
    }

    /// <summary>A sheet of particles that does not stretch. Give a grid, or a mesh.</summary>
    public unsafe struct ClothDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawClothDef raw;

        internal ClothDef(Native.RawClothDef raw) : this() => this.raw = raw;

        public Fabric Fabric
        {
            readonly get => Filled().fabric;
            set { if (raw.size == 0) raw = Filled(); raw.fabric = value; }
        }

        /// <summary>A grid's first corner.</summary>
        public Vec Origin
        {
            readonly get => Filled().origin;
            set { if (raw.size == 0) raw = Filled(); raw.origin = value; }
        }

        /// <summary>A grid's side along its rows.</summary>
        public Vec Across
        {
            readonly get => Filled().across;
            set { if (raw.size == 0) raw = Filled(); raw.across = value; }
        }

        /// <summary>A grid's other side.</summary>
        public Vec Down
        {
            readonly get => Filled().down;
            set { if (raw.size == 0) raw = Filled(); raw.down = value; }
        }

        /// <summary>A grid's vertices across, at least 2. A vertex's index is row * columns + column.</summary>
        public int Columns
        {
            readonly get => Filled().columns;
            set { if (raw.size == 0) raw = Filled(); raw.columns = Native.Count(value, "columns"); }
        }

        /// <summary>A grid's vertices down, at least 2.</summary>
        public int Rows
        {
            readonly get => Filled().rows;
            set { if (raw.size == 0) raw = Filled(); raw.rows = Native.Count(value, "rows"); }
        }

        /// <summary>A mesh's vertices. It is at rest in this shape.</summary>
        public ReadOnlyMemory<Vec>? Vertices { get; set; }

        /// <summary>The vertices of each face in turn.</summary>
        public ReadOnlyMemory<int>? Indices { get; set; }

        /// <summary>How many corners each face has. Without it, all are triangles.</summary>
        public ReadOnlyMemory<int>? FaceSizes { get; set; }

        /// <summary>One for each vertex. Default: 0 to 1 across and down a grid, and 0 on a mesh.</summary>
        public ReadOnlyMemory<Uv>? Uvs { get; set; }

        /// <summary>The vertices that are held, counting from 0 or from -1 at the end.</summary>
        public ReadOnlyMemory<int>? Pins { get; set; }

        public ReadOnlyMemory<Weight>? Weights { get; set; }

        /// <summary>A MaxDistance for each vertex. 0 pins it, and infinity frees it.</summary>
        public ReadOnlyMemory<float>? MaxDistances { get; set; }

        /// <summary>Fixes its pins to an anchor, so that they move and turn with it.</summary>
        public AnchorId Anchor
        {
            readonly get => Filled().anchor;
            set { if (raw.size == 0) raw = Filled(); raw.anchor = value; }
        }

        /// <summary>A bit for each obstacle layer that it hits. Default: all.</summary>
        public ulong Layers
        {
            readonly get => Filled().layers;
            set { if (raw.size == 0) raw = Filled(); raw.layers = value; }
        }

        /// <summary>A mesh's vertices within this distance are one particle. Default: 1/100,000 of its extent.</summary>
        public float Weld
        {
            readonly get => Filled().weld;
            set { if (raw.size == 0) raw = Filled(); raw.weld = value; }
        }

        /// <summary>The whole cloth's, without weights. Default 1.</summary>
        public float Mass
        {
            readonly get => Filled().mass;
            set { if (raw.size == 0) raw = Filled(); raw.mass = value; }
        }

        /// <summary>Half its thickness. Default: 1/250 of its size.</summary>
        public float Radius
        {
            readonly get => Filled().radius;
            set { if (raw.size == 0) raw = Filled(); raw.radius = value; }
        }

        /// <summary>How quickly its velocity approaches the wind's, per second. Default 0.7.</summary>
        public float Damping
        {
            readonly get => Filled().damping;
            set { if (raw.size == 0) raw = Filled(); raw.damping = value; }
        }

        /// <summary>A face that meets the air squarely at u slows by drag u^2. Default: the fabric's.</summary>
        public float Drag
        {
            readonly get => Filled().drag;
            set { if (raw.size == 0) raw = Filled(); raw.drag = value; }
        }

        /// <summary>How hard a slanting face is pushed across the flow, from 0 to 2. Default 1.</summary>
        public float Lift
        {
            readonly get => Filled().lift;
            set { if (raw.size == 0) raw = Filled(); raw.lift = value; }
        }

        /// <summary>How quickly a wave as long as the cloth dies away, per second. Default 0.8.</summary>
        public float InternalDamping
        {
            readonly get => Filled().internalDamping;
            set { if (raw.size == 0) raw = Filled(); raw.internalDamping = value; }
        }

        /// <summary>How far a square piece stretches for each newton.</summary>
        public float Compliance
        {
            readonly get => Filled().compliance;
            set { if (raw.size == 0) raw = Filled(); raw.compliance = value; }
        }

        /// <summary>Resistance to squares becoming diamonds, in hertz. At 0 it is a net. Default: the fabric's.</summary>
        public float Shear
        {
            readonly get => Filled().shear;
            set { if (raw.size == 0) raw = Filled(); raw.shear = value; }
        }

        /// <summary>Resistance to bending, in hertz. Card is about 1. Default: the fabric's.</summary>
        public float Bend
        {
            readonly get => Filled().bend;
            set { if (raw.size == 0) raw = Filled(); raw.bend = value; }
        }

        /// <summary>How far any particle may be from its place in the pose. Default: any distance.</summary>
        public float MaxDistance
        {
            readonly get => Filled().maxDistance;
            set { if (raw.size == 0) raw = Filled(); raw.maxDistance = value; }
        }

        /// <summary>Default 0.4.</summary>
        public float Friction
        {
            readonly get => Filled().friction;
            set { if (raw.size == 0) raw = Filled(); raw.friction = value; }
        }

        /// <summary>The tension in one thread above which it tears. Default: never.</summary>
        public float BreakForce
        {
            readonly get => Filled().breakForce;
            set { if (raw.size == 0) raw = Filled(); raw.breakForce = value; }
        }

        /// <summary>Makes a grid's pins its first row.</summary>
        public bool PinTopEdge
        {
            readonly get => Filled().pinTopEdge != 0;
            set { if (raw.size == 0) raw = Filled(); raw.pinTopEdge = (byte)(value ? 1 : 0); }
        }

        /// <summary>Makes a grid's pins the two ends of its first row.</summary>
        public bool PinTopCorners
        {
            readonly get => Filled().pinTopCorners != 0;
            set { if (raw.size == 0) raw = Filled(); raw.pinTopCorners = (byte)(value ? 1 : 0); }
        }

        /// <summary>Whether it collides with itself. That is several times slower.</summary>
        public bool HitsItself
        {
            readonly get => Filled().hitsItself != 0;
            set { if (raw.size == 0) raw = Filled(); raw.hitsItself = (byte)(value ? 1 : 0); }
        }

        /// <summary>Whether it stops being stepped while it is at rest. Default true.</summary>
        public bool Sleeps
        {
            readonly get => Filled().sleeps != 0;
            set { if (raw.size == 0) raw = Filled(); raw.sleeps = (byte)(value ? 1 : 0); }
        }

        /// <summary>The most passes that a step may spend on it. Default: as many as it needs.</summary>
        public int MaxPasses
        {
            readonly get => Filled().maxPasses;
            set { if (raw.size == 0) raw = Filled(); raw.maxPasses = Native.Count(value, "max_passes"); }
        }

        /// <summary>A backstop for each vertex. infinity frees it.</summary>
        public ReadOnlyMemory<float>? Backstops { get; set; }

        /// <summary>It is applied after the fabric.</summary>
        public ClothPreset Preset
        {
            readonly get => Filled().preset;
            set { if (raw.size == 0) raw = Filled(); raw.preset = value; }
        }

        /// <summary>A soft pull toward its pose, in hertz. Default: the preset's, or none.</summary>
        public float Pose
        {
            readonly get => Filled().pose;
            set { if (raw.size == 0) raw = Filled(); raw.pose = value; }
        }

        /// <summary>How far any particle may go behind its place in the pose, in 3D. Default: any distance.</summary>
        public float Backstop
        {
            readonly get => Filled().backstop;
            set { if (raw.size == 0) raw = Filled(); raw.backstop = value; }
        }

        /// <summary>Whether it collides with the ropes that have HitsRopes.</summary>
        public bool HitsRopes
        {
            readonly get => Filled().hitsRopes != 0;
            set { if (raw.size == 0) raw = Filled(); raw.hitsRopes = (byte)(value ? 1 : 0); }
        }

        /// <summary>Whether it collides with the other cloths that have HitsCloth.</summary>
        public bool HitsCloth
        {
            readonly get => Filled().hitsCloth != 0;
            set { if (raw.size == 0) raw = Filled(); raw.hitsCloth = (byte)(value ? 1 : 0); }
        }

        readonly Native.RawClothDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_cloth_def_init(&def, (nuint)sizeof(Native.RawClothDef)));
            return def;
        }

        internal readonly Native.RawClothDef Lend(Call call)
        {
            var def = Filled();
            int? backstopCount = null;
            int? faceCount = null;
            int? indexCount = null;
            int? maxDistanceCount = null;
            int? pinCount = null;
            int? uvCount = null;
            int? vertexCount = null;
            int? weightCount = null;
            if (Vertices != null)
            {
                vertexCount = Native.SameLength(vertexCount, Vertices.Value.Length, "vertices");
                def.vertexCount = (nuint)vertexCount.Value;
                def.vertices = (Vec*)call.Lend(Vertices.Value);
            }
            if (Indices != null)
            {
                indexCount = Native.SameLength(indexCount, Indices.Value.Length, "indices");
                def.indexCount = (nuint)indexCount.Value;
                def.indices = (int*)call.Lend(Indices.Value);
            }
            if (FaceSizes != null)
            {
                faceCount = Native.SameLength(faceCount, FaceSizes.Value.Length, "face_sizes");
                def.faceCount = (nuint)faceCount.Value;
                def.faceSizes = (int*)call.Lend(FaceSizes.Value);
            }
            if (Uvs != null)
            {
                uvCount = Native.SameLength(uvCount, Uvs.Value.Length, "uvs");
                def.uvCount = (nuint)uvCount.Value;
                def.uvs = (Uv*)call.Lend(Uvs.Value);
            }
            if (Pins != null)
            {
                pinCount = Native.SameLength(pinCount, Pins.Value.Length, "pins");
                def.pinCount = (nuint)pinCount.Value;
                def.pins = (int*)call.Lend(Pins.Value);
            }
            if (Weights != null)
            {
                weightCount = Native.SameLength(weightCount, Weights.Value.Length, "weights");
                def.weightCount = (nuint)weightCount.Value;
                def.weights = (Weight*)call.Lend(Weights.Value);
            }
            if (MaxDistances != null)
            {
                maxDistanceCount = Native.SameLength(maxDistanceCount, MaxDistances.Value.Length, "max_distances");
                def.maxDistanceCount = (nuint)maxDistanceCount.Value;
                def.maxDistances = (float*)call.Lend(MaxDistances.Value);
            }
            if (Backstops != null)
            {
                backstopCount = Native.SameLength(backstopCount, Backstops.Value.Length, "backstops");
                def.backstopCount = (nuint)backstopCount.Value;
                def.backstops = (float*)call.Lend(Backstops.Value);
            }
            return def;
        }
    }

    /// <summary>The look of a rope's ribbon or tube.</summary>
    public unsafe struct SkinDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawSkinDef raw;

        internal SkinDef(Native.RawSkinDef raw) : this() => this.raw = raw;

        /// <summary>How many pieces each segment is drawn in, from 1 to 64. Default 3.</summary>
        public int PerSegment
        {
            readonly get => Filled().perSegment;
            set { if (raw.size == 0) raw = Filled(); raw.perSegment = Native.Count(value, "per_segment"); }
        }

        /// <summary>How many sides a tube has, from 3 to 64. Default 8.</summary>
        public int Sides
        {
            readonly get => Filled().sides;
            set { if (raw.size == 0) raw = Filled(); raw.sides = Native.Count(value, "sides"); }
        }

        /// <summary>Half its thickness, or half a ribbon's width. Default: the rope's own.</summary>
        public float Radius
        {
            readonly get => Filled().radius;
            set { if (raw.size == 0) raw = Filled(); raw.radius = value; }
        }

        /// <summary>Its thickness at the rope's end, as a share of that at its start. Default 1.</summary>
        public float Taper
        {
            readonly get => Filled().taper;
            set { if (raw.size == 0) raw = Filled(); raw.taper = value; }
        }

        /// <summary>The length over which the texture's v grows by 1. Default: so that a square stays square.</summary>
        public float TileLength
        {
            readonly get => Filled().tileLength;
            set { if (raw.size == 0) raw = Filled(); raw.tileLength = value; }
        }

        /// <summary>Turns a 3D ribbon's face to a camera at this point. Default: it lies as a strap does.</summary>
        public Vec Facing
        {
            readonly get => Filled().facing;
            set { if (raw.size == 0) raw = Filled(); raw.facing = value; }
        }

        /// <summary>Whether a tube's ends are closed. Default true.</summary>
        public bool Caps
        {
            readonly get => Filled().caps != 0;
            set { if (raw.size == 0) raw = Filled(); raw.caps = (byte)(value ? 1 : 0); }
        }

        /// <summary>As for World.RopeDrawnPositions.</summary>
        public bool MeetingPins
        {
            readonly get => Filled().meetingPins != 0;
            set { if (raw.size == 0) raw = Filled(); raw.meetingPins = (byte)(value ? 1 : 0); }
        }

        readonly Native.RawSkinDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_skin_def_init(&def, (nuint)sizeof(Native.RawSkinDef)));
            return def;
        }

        internal readonly Native.RawSkinDef Lend(Call call)
        {
            var def = Filled();
            return def;
        }
    }

    /// <summary>A point mass, to join to others with sticks.</summary>
    public unsafe struct ParticleDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawParticleDef raw;

        internal ParticleDef(Native.RawParticleDef raw) : this() => this.raw = raw;

        public Vec Position
        {
            readonly get => Filled().position;
            set { if (raw.size == 0) raw = Filled(); raw.position = value; }
        }

        public Vec Velocity
        {
            readonly get => Filled().velocity;
            set { if (raw.size == 0) raw = Filled(); raw.velocity = value; }
        }

        /// <summary>Default 1.</summary>
        public float Mass
        {
            readonly get => Filled().mass;
            set { if (raw.size == 0) raw = Filled(); raw.mass = value; }
        }

        /// <summary>Its size against obstacles.</summary>
        public float Radius
        {
            readonly get => Filled().radius;
            set { if (raw.size == 0) raw = Filled(); raw.radius = value; }
        }

        /// <summary>How quickly its velocity approaches the wind's, per second.</summary>
        public float Damping
        {
            readonly get => Filled().damping;
            set { if (raw.size == 0) raw = Filled(); raw.damping = value; }
        }

        /// <summary>Air resistance: an acceleration of -drag |v - wind| (v - wind).</summary>
        public float Drag
        {
            readonly get => Filled().drag;
            set { if (raw.size == 0) raw = Filled(); raw.drag = value; }
        }

        /// <summary>Default 0.4.</summary>
        public float Friction
        {
            readonly get => Filled().friction;
            set { if (raw.size == 0) raw = Filled(); raw.friction = value; }
        }

        /// <summary>A bit for each obstacle layer that it hits. Default: all.</summary>
        public ulong Layers
        {
            readonly get => Filled().layers;
            set { if (raw.size == 0) raw = Filled(); raw.layers = value; }
        }

        /// <summary>Whether it starts held in place.</summary>
        public bool Pinned
        {
            readonly get => Filled().pinned != 0;
            set { if (raw.size == 0) raw = Filled(); raw.pinned = (byte)(value ? 1 : 0); }
        }

        readonly Native.RawParticleDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_particle_def_init(&def, (nuint)sizeof(Native.RawParticleDef)));
            return def;
        }

        internal readonly Native.RawParticleDef Lend(Call call)
        {
            var def = Filled();
            return def;
        }
    }

    /// <summary>Keeps two particles a fixed distance apart. Sticks make branches, loops, nets and rag dolls.</summary>
    public unsafe struct StickDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawStickDef raw;

        internal StickDef(Native.RawStickDef raw) : this() => this.raw = raw;

        public ParticleId From
        {
            readonly get => Filled().from;
            set { if (raw.size == 0) raw = Filled(); raw.from = value; }
        }

        public ParticleId To
        {
            readonly get => Filled().to;
            set { if (raw.size == 0) raw = Filled(); raw.to = value; }
        }

        /// <summary>At 0 it is a joint. Default: the distance between the particles.</summary>
        public float Length
        {
            readonly get => Filled().length;
            set { if (raw.size == 0) raw = Filled(); raw.length = value; }
        }

        /// <summary>How far it gives for each newton.</summary>
        public float Compliance
        {
            readonly get => Filled().compliance;
            set { if (raw.size == 0) raw = Filled(); raw.compliance = value; }
        }

        /// <summary>The pull or push above which it breaks. Default: never.</summary>
        public float BreakForce
        {
            readonly get => Filled().breakForce;
            set { if (raw.size == 0) raw = Filled(); raw.breakForce = value; }
        }

        readonly Native.RawStickDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_stick_def_init(&def, (nuint)sizeof(Native.RawStickDef)));
            return def;
        }

        internal readonly Native.RawStickDef Lend(Call call)
        {
            var def = Filled();
            return def;
        }
    }

    /// <summary>A moving frame that holds pins and obstacles.</summary>
    public unsafe struct AnchorDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawAnchorDef raw;

        internal AnchorDef(Native.RawAnchorDef raw) : this() => this.raw = raw;

        public Placement Placement
        {
            readonly get => Filled().placement;
            set { if (raw.size == 0) raw = Filled(); raw.placement = value; }
        }

        /// <summary>The share of its motion that its ropes feel. The rest carries them along. Default 1.</summary>
        public float MotionShare
        {
            readonly get => Filled().motionShare;
            set { if (raw.size == 0) raw = Filled(); raw.motionShare = value; }
        }

        /// <summary>The highest speed that its ropes feel. Default: no limit.</summary>
        public float MaxSpeed
        {
            readonly get => Filled().maxSpeed;
            set { if (raw.size == 0) raw = Filled(); raw.maxSpeed = value; }
        }

        /// <summary>The fastest turn that its ropes feel, in rad/s. Default: no limit.</summary>
        public float MaxSpin
        {
            readonly get => Filled().maxSpin;
            set { if (raw.size == 0) raw = Filled(); raw.maxSpin = value; }
        }

        readonly Native.RawAnchorDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_anchor_def_init(&def, (nuint)sizeof(Native.RawAnchorDef)));
            return def;
        }

        internal readonly Native.RawAnchorDef Lend(Call call)
        {
            var def = Filled();
            return def;
        }
    }

    /// <summary>A rigid body that ropes can hold, usually a stand-in for one in the game's engine. Each step: sync it, step the world, give the engine's body its impulse, and step the engine.</summary>
    public unsafe struct BodyDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawBodyDef raw;

        internal BodyDef(Native.RawBodyDef raw) : this() => this.raw = raw;

        /// <summary>Of its centre of mass.</summary>
        public Placement Placement
        {
            readonly get => Filled().placement;
            set { if (raw.size == 0) raw = Filled(); raw.placement = value; }
        }

        /// <summary>It must be given.</summary>
        public float Mass
        {
            readonly get => Filled().mass;
            set { if (raw.size == 0) raw = Filled(); raw.mass = value; }
        }

        /// <summary>Its moment about every axis. Default: a solid ball's; with no radius, it does not turn.</summary>
        public float Inertia
        {
            readonly get => Filled().inertia;
            set { if (raw.size == 0) raw = Filled(); raw.inertia = value; }
        }

        /// <summary>Its moments about its own axes. If they are not 0 they replace inertia.</summary>
        public Vec PrincipalInertia
        {
            readonly get => Filled().principalInertia;
            set { if (raw.size == 0) raw = Filled(); raw.principalInertia = value; }
        }

        public Vec Velocity
        {
            readonly get => Filled().velocity;
            set { if (raw.size == 0) raw = Filled(); raw.velocity = value; }
        }

        /// <summary>In rad/s, from x toward y.</summary>
        public float Spin
        {
            readonly get => Filled().spin;
            set { if (raw.size == 0) raw = Filled(); raw.spin = value; }
        }

        /// <summary>About the world's axes. If it is not 0 it replaces spin.</summary>
        public Vec AngularVelocity
        {
            readonly get => Filled().angularVelocity;
            set { if (raw.size == 0) raw = Filled(); raw.angularVelocity = value; }
        }

        /// <summary>Makes it roll on obstacles as a ball. Leave it at 0 if the game's engine collides it.</summary>
        public float Radius
        {
            readonly get => Filled().radius;
            set { if (raw.size == 0) raw = Filled(); raw.radius = value; }
        }

        /// <summary>For that ball. Default 0.4.</summary>
        public float Friction
        {
            readonly get => Filled().friction;
            set { if (raw.size == 0) raw = Filled(); raw.friction = value; }
        }

        /// <summary>How many sub-steps the game's engine takes. Default 1; Box2D 3 takes 4.</summary>
        public int Substeps
        {
            readonly get => Filled().substeps;
            set { if (raw.size == 0) raw = Filled(); raw.substeps = Native.Count(value, "substeps"); }
        }

        readonly Native.RawBodyDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_body_def_init(&def, (nuint)sizeof(Native.RawBodyDef)));
            return def;
        }

        internal readonly Native.RawBodyDef Lend(Call call)
        {
            var def = Filled();
            return def;
        }
    }

    /// <summary>Bones that follow their animation with lag and swing. A setting that is a list varies evenly from root to tip, and if it is empty it is the preset's.</summary>
    public unsafe struct BoneChainDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawBoneChainDef raw;

        internal BoneChainDef(Native.RawBoneChainDef raw) : this() => this.raw = raw;

        public ChainPreset Preset
        {
            readonly get => Filled().preset;
            set { if (raw.size == 0) raw = Filled(); raw.preset = value; }
        }

        /// <summary>The bones that swing, each with all that descends from it.</summary>
        public ReadOnlyMemory<int>? Roots { get; set; }

        /// <summary>How many times a second it would swing about its pose.</summary>
        public ReadOnlyMemory<float>? Stiffness { get; set; }

        /// <summary>How quickly that swing dies away. At 1 it returns without overshooting.</summary>
        public ReadOnlyMemory<float>? DampingRatio { get; set; }

        /// <summary>The degrees by which a bone may leave its animated direction.</summary>
        public ReadOnlyMemory<float>? AngleLimit { get; set; }

        /// <summary>Half its thickness, for collisions.</summary>
        public ReadOnlyMemory<float>? Radius { get; set; }

        /// <summary>A bit for each obstacle layer that it hits. Default: all.</summary>
        public ulong Layers
        {
            readonly get => Filled().layers;
            set { if (raw.size == 0) raw = Filled(); raw.layers = value; }
        }

        public Linking Linking
        {
            readonly get => Filled().linking;
            set { if (raw.size == 0) raw = Filled(); raw.linking = value; }
        }

        /// <summary>The share of gravity that it feels. Default 0: at rest it holds its pose.</summary>
        public float GravityShare
        {
            readonly get => Filled().gravityShare;
            set { if (raw.size == 0) raw = Filled(); raw.gravityShare = value; }
        }

        /// <summary>How quickly its velocity approaches the wind's, per second. Default: the preset's.</summary>
        public float Damping
        {
            readonly get => Filled().damping;
            set { if (raw.size == 0) raw = Filled(); raw.damping = value; }
        }

        /// <summary>The length of a bone with no child, as a multiple of its parent's. Default 1; 0 for end bones.</summary>
        public float Tip
        {
            readonly get => Filled().tip;
            set { if (raw.size == 0) raw = Filled(); raw.tip = value; }
        }

        /// <summary>That of all its bones together. Default 0.1.</summary>
        public float Mass
        {
            readonly get => Filled().mass;
            set { if (raw.size == 0) raw = Filled(); raw.mass = value; }
        }

        /// <summary>Default 0.1.</summary>
        public float Friction
        {
            readonly get => Filled().friction;
            set { if (raw.size == 0) raw = Filled(); raw.friction = value; }
        }

        /// <summary>Whether it collides with ropes, chains and cloth that hit ropes.</summary>
        public bool HitsRopes
        {
            readonly get => Filled().hitsRopes != 0;
            set { if (raw.size == 0) raw = Filled(); raw.hitsRopes = (byte)(value ? 1 : 0); }
        }

        readonly Native.RawBoneChainDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_bone_chain_def_init(&def, (nuint)sizeof(Native.RawBoneChainDef)));
            return def;
        }

        internal readonly Native.RawBoneChainDef Lend(Call call)
        {
            var def = Filled();
            int? angleLimitCount = null;
            int? dampingRatioCount = null;
            int? radiusCount = null;
            int? rootCount = null;
            int? stiffnessCount = null;
            if (Roots != null)
            {
                rootCount = Native.SameLength(rootCount, Roots.Value.Length, "roots");
                def.rootCount = (nuint)rootCount.Value;
                def.roots = (int*)call.Lend(Roots.Value);
            }
            if (Stiffness != null)
            {
                stiffnessCount = Native.SameLength(stiffnessCount, Stiffness.Value.Length, "stiffness");
                def.stiffnessCount = (nuint)stiffnessCount.Value;
                def.stiffness = (float*)call.Lend(Stiffness.Value);
            }
            if (DampingRatio != null)
            {
                dampingRatioCount = Native.SameLength(dampingRatioCount, DampingRatio.Value.Length, "damping_ratio");
                def.dampingRatioCount = (nuint)dampingRatioCount.Value;
                def.dampingRatio = (float*)call.Lend(DampingRatio.Value);
            }
            if (AngleLimit != null)
            {
                angleLimitCount = Native.SameLength(angleLimitCount, AngleLimit.Value.Length, "angle_limit");
                def.angleLimitCount = (nuint)angleLimitCount.Value;
                def.angleLimit = (float*)call.Lend(AngleLimit.Value);
            }
            if (Radius != null)
            {
                radiusCount = Native.SameLength(radiusCount, Radius.Value.Length, "radius");
                def.radiusCount = (nuint)radiusCount.Value;
                def.radius = (float*)call.Lend(Radius.Value);
            }
            return def;
        }
    }

    /// <summary>A skeleton that holds bone chains, ropes, cloth and colliders of its own.</summary>
    public unsafe struct CharacterDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawCharacterDef raw;

        internal CharacterDef(Native.RawCharacterDef raw) : this() => this.raw = raw;

        /// <summary>Each bone's parent, or -1 for none. A bone is named by its index in this list.</summary>
        public ReadOnlyMemory<int>? Parents { get; set; }

        /// <summary>Each bone's place in the world.</summary>
        public ReadOnlyMemory<Placement>? Pose { get; set; }

        /// <summary>The share of its motion that its things feel. The rest carries them along. Default 1.</summary>
        public float MotionShare
        {
            readonly get => Filled().motionShare;
            set { if (raw.size == 0) raw = Filled(); raw.motionShare = value; }
        }

        /// <summary>The highest speed that its things feel. Default: no limit.</summary>
        public float MaxSpeed
        {
            readonly get => Filled().maxSpeed;
            set { if (raw.size == 0) raw = Filled(); raw.maxSpeed = value; }
        }

        /// <summary>The fastest turn that its things feel, in rad/s. Default: no limit.</summary>
        public float MaxSpin
        {
            readonly get => Filled().maxSpin;
            set { if (raw.size == 0) raw = Filled(); raw.maxSpin = value; }
        }

        readonly Native.RawCharacterDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_character_def_init(&def, (nuint)sizeof(Native.RawCharacterDef)));
            return def;
        }

        internal readonly Native.RawCharacterDef Lend(Call call)
        {
            var def = Filled();
            int? parentCount = null;
            int? poseCount = null;
            if (Parents != null)
            {
                parentCount = Native.SameLength(parentCount, Parents.Value.Length, "parents");
                def.parentCount = (nuint)parentCount.Value;
                def.parents = (int*)call.Lend(Parents.Value);
            }
            if (Pose != null)
            {
                poseCount = Native.SameLength(poseCount, Pose.Value.Length, "pose");
                def.poseCount = (nuint)poseCount.Value;
                def.pose = (Placement*)call.Lend(Pose.Value);
            }
            return def;
        }
    }

    /// <summary>A cutting stroke: a point that moves in 2D, or a blade that moves in 3D.</summary>
    public unsafe struct SwipeDef
    {
        // Its size is 0 until it has been given the defaults.
        Native.RawSwipeDef raw;

        internal SwipeDef(Native.RawSwipeDef raw) : this() => this.raw = raw;

        /// <summary>The point, or the blade's hilt, before the stroke.</summary>
        public Vec From
        {
            readonly get => Filled().from;
            set { if (raw.size == 0) raw = Filled(); raw.from = value; }
        }

        /// <summary>The same after it.</summary>
        public Vec To
        {
            readonly get => Filled().to;
            set { if (raw.size == 0) raw = Filled(); raw.to = value; }
        }

        /// <summary>In 3D only: the blade's other end before the stroke. Default: not given.</summary>
        public Vec TipFrom
        {
            readonly get => Filled().tipFrom;
            set { if (raw.size == 0) raw = Filled(); raw.tipFrom = value; }
        }

        /// <summary>The same after it.</summary>
        public Vec TipTo
        {
            readonly get => Filled().tipTo;
            set { if (raw.size == 0) raw = Filled(); raw.tipTo = value; }
        }

        /// <summary>The seconds that it took, so that a swinging rope cannot slip between two frames' strokes.</summary>
        public float Duration
        {
            readonly get => Filled().duration;
            set { if (raw.size == 0) raw = Filled(); raw.duration = value; }
        }

        readonly Native.RawSwipeDef Filled()
        {
            var def = raw;
            if (def.size == 0) Native.Check(Native.bolas_swipe_def_init(&def, (nuint)sizeof(Native.RawSwipeDef)));
            return def;
        }

        internal readonly Native.RawSwipeDef Lend(Call call)
        {
            var def = Filled();
            return def;
        }
    }
}
