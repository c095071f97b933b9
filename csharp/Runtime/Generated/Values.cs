// Generated from the C library's source. To refresh it: BLESS=1 cargo test -p xtask csharp

#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Bolas
{
    /// <summary>How a call went. Later versions may add errors, so compare with Status.Ok.</summary>
    public enum Status
    {
        /// <summary>It worked.</summary>
        Ok = 0,
        /// <summary>A value is not finite, is out of range, or contradicts another.</summary>
        Invalid = 1,
        /// <summary>An id names something that has been removed.</summary>
        StaleId = 2,
        /// <summary>A size is past a documented limit.</summary>
        TooLarge = 3,
        /// <summary>The data is valid but does not decide the answer.</summary>
        Undecided = 4,
        /// <summary>The data or the header is from a newer version of this library.</summary>
        Unsupported = 5,
        /// <summary>A pointer that is needed is null.</summary>
        Null = 6,
        /// <summary>A list is longer than its buffer.</summary>
        ShortBuffer = 7,
        /// <summary>A bug in this library. Destroy what the call was changing.</summary>
        Internal = 8,
    }

    /// <summary>What an engine's rule of flight rests on.</summary>
    public enum Evidence
    {
        /// <summary>The rule is a definition: there is no outside engine to compare it with.</summary>
        Defined = 0,
        /// <summary>The real engine was run.</summary>
        Run = 1,
        /// <summary>The rule was read from the engine's source. That version was not run.</summary>
        Read = 2,
    }

    /// <summary>The order of the stages in each of an engine's sub-steps.</summary>
    public enum StepOrder
    {
        /// <summary>Not given.</summary>
        None = 0,
        /// <summary>As in Box2D 3, Bullet and Godot.</summary>
        DampAccelerateMove = 1,
        /// <summary>As in Box2D 2, Jolt and PhysX.</summary>
        AccelerateDampMove = 2,
        /// <summary>As in Rapier and Havok. The damping comes once, after the last sub-step.</summary>
        AccelerateMoveDamp = 3,
        /// <summary>As in Chipmunk.</summary>
        MoveDampAccelerate = 4,
    }

    /// <summary>How an engine turns its damping c into the share of velocity kept over a time h.</summary>
    public enum DampingLaw
    {
        /// <summary>Not given.</summary>
        None = 0,
        /// <summary>1 / (1 + h c), as in Box2D since 2.3.</summary>
        Reciprocal = 1,
        /// <summary>max(0, 1 - h c), as in Godot, Jolt and PhysX.</summary>
        Linear = 2,
        /// <summary>exp(-h c).</summary>
        Exponential = 3,
        /// <summary>(1 - c)^h, as in Bullet.</summary>
        LostPerSecond = 4,
        /// <summary>c^h, as in Chipmunk.</summary>
        KeptPerSecond = 5,
        /// <summary>1 - 60 h c, as in Matter.js.</summary>
        LostPerFrame = 6,
    }

    /// <summary>The number type that an engine computes in.</summary>
    public enum Precision
    {
        /// <summary>That of its usual build, or double for an engine of your own.</summary>
        Usual = 0,
        /// <summary>float.</summary>
        Single = 1,
        /// <summary>double.</summary>
        Double = 2,
    }

    /// <summary>Whether an engine sweeps a fast ball, so that it cannot pass through a wall.</summary>
    public enum Continuous
    {
        /// <summary>As it does by default.</summary>
        Usual = 0,
        /// <summary>It does.</summary>
        On = 1,
        /// <summary>It does not, as in Unity's Discrete mode.</summary>
        Off = 2,
    }

    /// <summary>How a ball's and a surface's values give that of their contact. If both name a rule, the one with the higher number wins.</summary>
    public enum Combine
    {
        /// <summary>Not given: the engine's own rule.</summary>
        None = 0,
        /// <summary>The mean of the two.</summary>
        Average = 1,
        /// <summary>The smaller.</summary>
        Min = 2,
        /// <summary>Their product.</summary>
        Multiply = 3,
        /// <summary>The larger.</summary>
        Max = 4,
    }

    /// <summary>An obstacle's shape, and the fields of its definition that give it.</summary>
    public enum Shape
    {
        /// <summary>Not given.</summary>
        None = 0,
        /// <summary>point, normal: everything behind an endless plane, or a line in 2D.</summary>
        Plane = 1,
        /// <summary>center, radius: a circle or a sphere.</summary>
        Ball = 2,
        /// <summary>from, to, radius: everything within a distance of a segment.</summary>
        Capsule = 3,
        /// <summary>center, HalfExtents: a rectangle or a box.</summary>
        Cuboid = 4,
        /// <summary>points: a convex polygon of 3 to 1,024 corners. It is solid in 2D, and a sheet in 3D.</summary>
        Polygon = 5,
        /// <summary>points: one face of a mesh. Its three corners may be in line.</summary>
        Triangle = 6,
        /// <summary>points: a two-sided line, for terrain. Repeat the first point to close it.</summary>
        Chain = 7,
        /// <summary>vertices, indices: a level's triangles. Those with no area are skipped.</summary>
        Mesh = 8,
        /// <summary>center, scale, columns, heights: terrain over a grid along x and z, in 3D.</summary>
        Heightfield = 9,
        /// <summary>points: the smallest convex solid around them, of up to 1,024 corners.</summary>
        Hull = 10,
    }

    /// <summary>Why a prediction has no more steps.</summary>
    public enum Ending
    {
        /// <summary>It has all the steps that were asked for.</summary>
        Steps = 0,
        /// <summary>It reached a hit with no bounces left.</summary>
        Hit = 1,
        /// <summary>It reached its MaxLength.</summary>
        Length = 2,
        /// <summary>The ball came to rest.</summary>
        Rest = 3,
    }

    /// <summary>Why the real ball may leave the predicted path.</summary>
    public enum Doubt
    {
        /// <summary>The whole path is trusted.</summary>
        None = 0,
        /// <summary>The engine's rounding may have grown past the tolerance.</summary>
        Rounding = 1,
        /// <summary>The engine would put the ball to sleep. The path goes on as if it stayed awake.</summary>
        Sleep = 2,
        /// <summary>This library lacks the engine's rule for contacts, so the bounce is only an ideal one.</summary>
        IdealBounce = 3,
        /// <summary>The body is a box or a capsule, and could touch something here.</summary>
        BodyShape = 4,
        /// <summary>The ball touches a dynamic obstacle, which would give way.</summary>
        DynamicObstacle = 5,
    }

    /// <summary>Why an aim has no solution.</summary>
    public enum Unreachable
    {
        /// <summary>No reason is known: it has one, or nothing was asked.</summary>
        None = 0,
        /// <summary>No launch of the kind asked for gets there within the longest time allowed.</summary>
        OutOfRange = 1,
        /// <summary>A launch would hit, but not within the limits on elevation and speed.</summary>
        OutsideLimits = 2,
        /// <summary>Every launch that would hit is blocked.</summary>
        Blocked = 3,
        /// <summary>The search spent its budget first.</summary>
        BudgetSpent = 4,
    }

    /// <summary>Defaults for a cloth's shear, bend and drag.</summary>
    public enum Fabric
    {
        /// <summary>An everyday cloth.</summary>
        Plain = 0,
        /// <summary>Fine and light: it floats and clings.</summary>
        Silk = 1,
        /// <summary>A sail or a tent: it hangs in broad folds.</summary>
        Canvas = 2,
        /// <summary>A hide: it keeps much of its shape and ignores a breeze.</summary>
        Leather = 3,
    }

    /// <summary>Defaults for a garment on a character who runs: its pose, shear, bend, damping, drag and friction.</summary>
    public enum ClothPreset
    {
        /// <summary>No garment.</summary>
        None = 0,
        /// <summary>It keeps its modelled flare, slides off the legs, and falls back as soon as they stop.</summary>
        Skirt = 1,
        /// <summary>It streams out behind, and stays off the head in a sudden turn or stop.</summary>
        Cape = 2,
    }

    /// <summary>What becomes of ropes when their anchor is teleported.</summary>
    public enum Teleport
    {
        /// <summary>They go on moving as they were, relative to the anchor.</summary>
        Keep = 0,
        /// <summary>They arrive still, in the shape that they first had on the anchor.</summary>
        Reset = 1,
    }

    /// <summary>Defaults for a bone chain that look right on a running character.</summary>
    public enum ChainPreset
    {
        /// <summary>A springy tail.</summary>
        Tail = 0,
        /// <summary>Thin locks that keep near their style.</summary>
        Hair = 1,
        /// <summary>A thick, loose length of hair that swings widely.</summary>
        Ponytail = 2,
        /// <summary>Chains that are linked in a ring, and that legs push aside.</summary>
        Skirt = 3,
        /// <summary>Chains that are linked in a row, and that trail in the air.</summary>
        Cape = 4,
    }

    /// <summary>How the roots of a bone chain are linked sideways, in the order in which they are listed.</summary>
    public enum Linking
    {
        /// <summary>As the preset has it.</summary>
        Preset = 0,
        /// <summary>Each swings by itself.</summary>
        Apart = 1,
        /// <summary>Each is linked to the next. The links do not stretch, and the sheet between them collides.</summary>
        Row = 2,
        /// <summary>As in a row, and the last is linked to the first.</summary>
        Ring = 3,
    }

    /// <summary>How much work a character is worth.</summary>
    public enum Detail
    {
        /// <summary>It is stepped with the world.</summary>
        Full = 0,
        /// <summary>It is stepped about ten times a second, and less exactly. It is still drawn smoothly.</summary>
        Distant = 1,
        /// <summary>It is not stepped, and keeps its state for when it is seen again.</summary>
        Culled = 2,
    }

    /// <summary>What happened, and the fields of Event that tell of it. Ignore a kind that you do not know.</summary>
    public enum EventKind
    {
        /// <summary>rope, piece, segment, position, force: a rope's tension passed its BreakForce.</summary>
        RopeBroke = 0,
        /// <summary>stick, position, force: a stick passed its BreakForce, and is gone.</summary>
        StickBroke = 1,
        /// <summary>cloth, particle, piece, position, force: a cloth's particle became two.</summary>
        ClothTore = 2,
        /// <summary>rope: its step gave numbers too large to keep, so it was stopped where it was.</summary>
        RopeSetAside = 3,
        /// <summary>particle: the same.</summary>
        ParticleSetAside = 4,
        /// <summary>body: the same.</summary>
        BodySetAside = 5,
        /// <summary>cloth: the same.</summary>
        ClothSetAside = 6,
        /// <summary>rope, position, force: its winch has stopped short of its length.</summary>
        WinchStalled = 7,
    }

    /// <summary>A vector for flight and obstacles. In 2D, z is 0.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct DVec
    {
        public double X;
        public double Y;
        public double Z;

        public DVec(double x, double y, double z) : this()
        {
            X = x;
            Y = y;
            Z = z;
        }
    }

    /// <summary>A named engine and its defaults. Its strings last for good.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct EngineInfo
    {
        IntPtr name;
        public readonly string Name => Texts.At(name);
        IntPtr @checked;
        /// <summary>The version that was run or read, in words.</summary>
        public readonly string Checked => Texts.At(@checked);
        public Evidence Evidence;
        public int Substeps;
        public double Dt;
        public DVec Gravity2d;
        public DVec Gravity3d;
        public double Damping;
        /// <summary>infinity if it has no cap.</summary>
        public double MaxSpeed;
        public double Restitution;
        public double Friction;

        internal void KeepTexts()
        {
            name = Texts.Keep(name);
            @checked = Texts.Keep(@checked);
        }
    }

    /// <summary>One step of an engine under an acceleration g: v' = a v + b g, and p' = p + c v + d g.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Coefficients
    {
        public double A;
        public double B;
        public double C;
        public double D;

        public Coefficients(double a, double b, double c, double d) : this()
        {
            A = a;
            B = b;
            C = c;
            D = d;
        }
    }

    /// <summary>An engine's settings. Its strings last as long as the engine.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct EngineState
    {
        IntPtr name;
        /// <summary>Its full name, or "custom".</summary>
        public readonly string Name => Texts.At(name);
        public int Dimension;
        public DVec Gravity;
        public double Dt;
        /// <summary>If it was fitted: the greatest distance between a logged position and the fitted path.</summary>
        public double Residual;
        /// <summary>If it was fitted: how far noise may put another throw off, as a share of its distance.</summary>
        public double Uncertainty;
        IntPtr notes;
        /// <summary>If it was fitted: what the fit assumed or doubts, a sentence on each line. Usually empty.</summary>
        public readonly string Notes => Texts.At(notes);

        internal void KeepTexts()
        {
            name = Texts.Keep(name);
            notes = Texts.Keep(notes);
        }
    }

    /// <summary>One instant of a flight.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Moment
    {
        /// <summary>Seconds since launch.</summary>
        public double Time;
        public DVec Position;
        public DVec Velocity;
    }

    /// <summary>A rotation for obstacles, of any length. All zeros means that none is given.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct DQuat
    {
        public double X;
        public double Y;
        public double Z;
        public double W;

        public DQuat(double x, double y, double z, double w) : this()
        {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }
    }

    /// <summary>Where an obstacle is at a time on the obstacles' clock.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct TrackKey
    {
        public double Time;
        public DVec Position;

        public TrackKey(double time, DVec position) : this()
        {
            Time = time;
            Position = position;
        }
    }

    /// <summary>A set of obstacles as it is now.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct ObstaclesState
    {
        public int Dimension;
        public int ObstacleCount;
        /// <summary>Its clock, in seconds.</summary>
        public double Time;
    }

    /// <summary>Names an obstacle until it is removed.</summary>
    public readonly struct ObstacleId : IEquatable<ObstacleId>
    {
        /// <summary>The id as a number, to store or send. 0 names nothing.</summary>
        public readonly ulong Bits;

        public ObstacleId(ulong bits) => Bits = bits;

        public bool Equals(ObstacleId other) => Bits == other.Bits;
        public override bool Equals(object? other) => other is ObstacleId id && Equals(id);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => $"ObstacleId({Bits})";
        public static bool operator ==(ObstacleId a, ObstacleId b) => a.Bits == b.Bits;
        public static bool operator !=(ObstacleId a, ObstacleId b) => a.Bits != b.Bits;
    }

    /// <summary>Where a sweep meets a surface.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Touch
    {
        public ObstacleId Obstacle;
        /// <summary>The share of the path that the ball has travelled, from 0 to 1.</summary>
        public double Fraction;
        public DVec Point;
        public DVec Normal;
    }

    /// <summary>A path as a whole.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct PredictionState
    {
        public int PositionCount;
        public int HitCount;
        /// <summary>The last step up to which the real ball should stay within tolerance. Fade the dots from there.</summary>
        public int TrustedSteps;
        public Ending Ending;
        public Doubt Doubt;
        /// <summary>Seconds from the launch to the last position.</summary>
        public double Duration;
        public double Tolerance;
    }

    /// <summary>The start of a contact. Rolling or lying on a surface adds no more.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Hit
    {
        /// <summary>The obstacle that it hit, or 0.</summary>
        public ObstacleId Obstacle;
        /// <summary>The planet that it hit, or -1.</summary>
        public int Planet;
        /// <summary>The first step by whose end the ball has touched.</summary>
        public int Step;
        /// <summary>Seconds since launch.</summary>
        public double Time;
        /// <summary>The point on the surface.</summary>
        public DVec Point;
        public DVec Normal;
        /// <summary>Where the ball's centre is.</summary>
        public DVec Position;
        /// <summary>Its velocity just before.</summary>
        public DVec Incoming;
        /// <summary>Its velocity once the engine has dealt with the hit.</summary>
        public DVec Outgoing;
        byte exact;
        /// <summary>Whether the bounce follows the engine's own rule. If not, it is an ideal one.</summary>
        public bool Exact { readonly get => this.exact != 0; set => this.exact = (byte)(value ? 1 : 0); }
    }

    /// <summary>One launch, verified by flying it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Solution
    {
        /// <summary>Where to put the body: the shot's position plus the muzzle offset.</summary>
        public DVec From;
        /// <summary>The velocity to give it: the muzzle's plus the shooter's.</summary>
        public DVec Velocity;
        public DVec MuzzleVelocity;
        /// <summary>Where the barrel points, as a unit vector.</summary>
        public DVec Direction;
        /// <summary>The barrel's angle above the level, in radians.</summary>
        public double Elevation;
        /// <summary>The muzzle speed.</summary>
        public double Speed;
        /// <summary>Seconds from launch to arrival.</summary>
        public double Time;
        /// <summary>Where the shot is then.</summary>
        public DVec Position;
        /// <summary>Its distance from the target then.</summary>
        public double Miss;
        /// <summary>The error in direction, in radians, with which it still hits.</summary>
        public double AngleMargin;
        /// <summary>The same for the muzzle speed, as a share of it.</summary>
        public double SpeedMargin;
        public int Bounces;
    }

    /// <summary>An answer as a whole.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct AnswerState
    {
        public int SolutionCount;
        public int BlockedCount;
        public Unreachable Reason;
        /// <summary>How much of the budget was used.</summary>
        public int StepsFlown;
        byte isComplete;
        /// <summary>Whether these are all the solutions there are. If not, they are those that a search found.</summary>
        public bool IsComplete { readonly get => this.isComplete != 0; set => this.isComplete = (byte)(value ? 1 : 0); }
    }

    /// <summary>A launch that would hit, if something were not in the way.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Blocked
    {
        /// <summary>Where the body would start.</summary>
        public DVec From;
        /// <summary>The velocity that it would be given.</summary>
        public DVec Velocity;
        /// <summary>The obstacle that it meets first, or 0.</summary>
        public ObstacleId Obstacle;
        /// <summary>The planet that it meets first, or -1.</summary>
        public int Planet;
        /// <summary>When, in seconds from launch.</summary>
        public double Time;
        /// <summary>Where the shot's centre is then.</summary>
        public DVec Position;
    }

    /// <summary>The game's answer to a sweep.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Surface
    {
        /// <summary>Any number. Hits report it as their obstacle.</summary>
        public ulong Id;
        /// <summary>The share of the path that the ball has travelled, from 0 to 1.</summary>
        public double Fraction;
        public DVec Point;
        /// <summary>Out of the solid, of any length.</summary>
        public DVec Normal;
        /// <summary>The surface's own, at the point.</summary>
        public DVec Velocity;
        /// <summary>Default: the ball's value stands for the pair.</summary>
        public double Restitution;
        /// <summary>Default: the ball's value stands for the pair.</summary>
        public double Friction;

        public Surface(ulong id, double fraction, DVec point, DVec normal, DVec velocity, double restitution, double friction) : this()
        {
            Id = id;
            Fraction = fraction;
            Point = point;
            Normal = normal;
            Velocity = velocity;
            Restitution = restitution;
            Friction = friction;
        }
    }

    /// <summary>What a vicinity covers.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct VicinityState
    {
        /// <summary>The box's lowest corner.</summary>
        public DVec Min;
        /// <summary>The box's highest corner.</summary>
        public DVec Max;
        double times0;
        double times1;
        /// <summary>When the span starts and ends, in seconds from now. Only moving shapes need it.</summary>
        public (double, double) Times { readonly get => (this.times0, this.times1); set => (this.times0, this.times1) = value; }
        /// <summary>A bit for each layer that is wanted. Shapes on others are dropped.</summary>
        public ulong Layers;
    }

    /// <summary>A volley as a whole.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct VolleyState
    {
        /// <summary>How many shots it last flew.</summary>
        public int ShotCount;
    }

    /// <summary>One of a volley's shots meeting a planet's surface.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Crash
    {
        /// <summary>The step during which it touches, from 1.</summary>
        public int Step;
        /// <summary>The planet, numbered from 0 in the order added.</summary>
        public int Planet;
    }

    /// <summary>A vector in a world. In 2D, z is 0.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Vec
    {
        public float X;
        public float Y;
        public float Z;

        public Vec(float x, float y, float z) : this()
        {
            X = x;
            Y = y;
            Z = z;
        }
    }

    /// <summary>A world as a whole.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct WorldState
    {
        public int Dimension;
        public Vec Gravity;
        /// <summary>The seconds that have been stepped.</summary>
        public double Time;
    }

    /// <summary>What one call of World.Advance did.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Advance
    {
        /// <summary>How many fixed steps it took.</summary>
        public int Steps;
        /// <summary>The seconds that it skipped because they were past the cap on catching up.</summary>
        public double Dropped;
    }

    /// <summary>Mass added at a rope's particle or a cloth's vertex.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Weight
    {
        /// <summary>It counts from 0 at the start, or from -1 at the end.</summary>
        public int At;
        public float Mass;

        public Weight(int at, float mass) : this()
        {
            At = at;
            Mass = mass;
        }
    }

    /// <summary>Names an anchor until it is removed.</summary>
    public readonly struct AnchorId : IEquatable<AnchorId>
    {
        /// <summary>The id as a number, to store or send. 0 names nothing.</summary>
        public readonly ulong Bits;

        public AnchorId(ulong bits) => Bits = bits;

        public bool Equals(AnchorId other) => Bits == other.Bits;
        public override bool Equals(object? other) => other is AnchorId id && Equals(id);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => $"AnchorId({Bits})";
        public static bool operator ==(AnchorId a, AnchorId b) => a.Bits == b.Bits;
        public static bool operator !=(AnchorId a, AnchorId b) => a.Bits != b.Bits;
    }

    /// <summary>Names a rope until it is removed. After a cut it names the piece that holds its start.</summary>
    public readonly struct RopeId : IEquatable<RopeId>
    {
        /// <summary>The id as a number, to store or send. 0 names nothing.</summary>
        public readonly ulong Bits;

        public RopeId(ulong bits) => Bits = bits;

        public bool Equals(RopeId other) => Bits == other.Bits;
        public override bool Equals(object? other) => other is RopeId id && Equals(id);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => $"RopeId({Bits})";
        public static bool operator ==(RopeId a, RopeId b) => a.Bits == b.Bits;
        public static bool operator !=(RopeId a, RopeId b) => a.Bits != b.Bits;
    }

    /// <summary>Names a particle, on its own or in a rope or a cloth, until it is removed or reeled in.</summary>
    public readonly struct ParticleId : IEquatable<ParticleId>
    {
        /// <summary>The id as a number, to store or send. 0 names nothing.</summary>
        public readonly ulong Bits;

        public ParticleId(ulong bits) => Bits = bits;

        public bool Equals(ParticleId other) => Bits == other.Bits;
        public override bool Equals(object? other) => other is ParticleId id && Equals(id);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => $"ParticleId({Bits})";
        public static bool operator ==(ParticleId a, ParticleId b) => a.Bits == b.Bits;
        public static bool operator !=(ParticleId a, ParticleId b) => a.Bits != b.Bits;
    }

    /// <summary>A rope as a whole.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct RopeState
    {
        /// <summary>One more than its segments.</summary>
        public int ParticleCount;
        public float Length;
        /// <summary>Its length with no load.</summary>
        public float RestLength;
        public float Radius;
        /// <summary>The length by which what holds it has forced it to stretch, or 0.</summary>
        public float OverPull;
        byte isAsleep;
        public bool IsAsleep { readonly get => this.isAsleep != 0; set => this.isAsleep = (byte)(value ? 1 : 0); }
    }

    /// <summary>Texture coordinates.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Uv
    {
        public float U;
        public float V;

        public Uv(float u, float v) : this()
        {
            U = u;
            V = v;
        }
    }

    /// <summary>Names a cloth, with all that is torn from it, until it is removed.</summary>
    public readonly struct ClothId : IEquatable<ClothId>
    {
        /// <summary>The id as a number, to store or send. 0 names nothing.</summary>
        public readonly ulong Bits;

        public ClothId(ulong bits) => Bits = bits;

        public bool Equals(ClothId other) => Bits == other.Bits;
        public override bool Equals(object? other) => other is ClothId id && Equals(id);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => $"ClothId({Bits})";
        public static bool operator ==(ClothId a, ClothId b) => a.Bits == b.Bits;
        public static bool operator !=(ClothId a, ClothId b) => a.Bits != b.Bits;
    }

    /// <summary>A cloth as a whole.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct ClothState
    {
        /// <summary>Those of its definition, in order, and then any that tears have added.</summary>
        public int VertexCount;
        public int TriangleCount;
        /// <summary>It changes whenever the triangles do, and with them the count of vertices.</summary>
        public int Revision;
        /// <summary>The definition's faces that were left out, because they had no area or repeated another.</summary>
        public int SkippedFaceCount;
        /// <summary>The share by which its threads are off their lengths at rest, on average.</summary>
        public float MeanStrain;
        /// <summary>The same for the one that is furthest off.</summary>
        public float WorstStrain;
        public float Radius;
        byte isAsleep;
        public bool IsAsleep { readonly get => this.isAsleep != 0; set => this.isAsleep = (byte)(value ? 1 : 0); }
    }

    /// <summary>One side of a cloth's face. These are the lines of a net.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Edge
    {
        public ParticleId From;
        public ParticleId To;
        /// <summary>Averaged over the last step.</summary>
        public float Tension;
    }

    /// <summary>A rotation, of any length. All zeros means that none is given.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Quat
    {
        public float X;
        public float Y;
        public float Z;
        public float W;

        public Quat(float x, float y, float z, float w) : this()
        {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }
    }

    /// <summary>A point of a drawn rope, with its axes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct RopeFrame
    {
        public Vec Position;
        /// <summary>The unit vector along the rope, toward its end.</summary>
        public Vec Tangent;
        /// <summary>A unit vector across the rope.</summary>
        public Vec Normal;
        /// <summary>The rest length from where the rope first started. It suits textures and a chain's links.</summary>
        public float Distance;
        /// <summary>The tangent's angle in radians, from x toward y.</summary>
        public float Angle;
        /// <summary>It turns x to the tangent and y to the normal.</summary>
        public Quat Rotation;
    }

    /// <summary>A particle as it is now.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct ParticleState
    {
        public Vec Position;
        /// <summary>Where to draw it: after World.Advance, between the last two steps.</summary>
        public Vec DrawnPosition;
        public Vec Velocity;
        /// <summary>The force on its pin, averaged over the last step. 0 if it is free.</summary>
        public Vec PinForce;
        public float Mass;
        public float Radius;
        /// <summary>The cloth that it is in, or 0.</summary>
        public ClothId Cloth;
        /// <summary>The rope that it is in now, or 0.</summary>
        public RopeId Rope;
        /// <summary>Its index in that rope.</summary>
        public int Index;
        byte isPinned;
        public bool IsPinned { readonly get => this.isPinned != 0; set => this.isPinned = (byte)(value ? 1 : 0); }
    }

    /// <summary>Names a stick, a joint or a tie until it breaks or is removed.</summary>
    public readonly struct StickId : IEquatable<StickId>
    {
        /// <summary>The id as a number, to store or send. 0 names nothing.</summary>
        public readonly ulong Bits;

        public StickId(ulong bits) => Bits = bits;

        public bool Equals(StickId other) => Bits == other.Bits;
        public override bool Equals(object? other) => other is StickId id && Equals(id);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => $"StickId({Bits})";
        public static bool operator ==(StickId a, StickId b) => a.Bits == b.Bits;
        public static bool operator !=(StickId a, StickId b) => a.Bits != b.Bits;
    }

    /// <summary>A stick, a joint or a tie as it is now.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct StickState
    {
        public ParticleId From;
        /// <summary>0 for a tie to a body.</summary>
        public ParticleId To;
        /// <summary>Averaged over the last step. It is negative where a stick is squeezed.</summary>
        public float Tension;
    }

    /// <summary>Where an anchor or a body is, and how it is turned. All zeros is the origin, not turned.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Placement
    {
        public Vec Position;
        /// <summary>In radians from x toward y. Results give it in 2D only.</summary>
        public float Angle;
        /// <summary>If it is not all zeros it replaces angle. Results give it in 3D only.</summary>
        public Quat Rotation;

        public Placement(Vec position, float angle, Quat rotation) : this()
        {
            Position = position;
            Angle = angle;
            Rotation = rotation;
        }
    }

    /// <summary>Names a rigid body until it is removed.</summary>
    public readonly struct BodyId : IEquatable<BodyId>
    {
        /// <summary>The id as a number, to store or send. 0 names nothing.</summary>
        public readonly ulong Bits;

        public BodyId(ulong bits) => Bits = bits;

        public bool Equals(BodyId other) => Bits == other.Bits;
        public override bool Equals(object? other) => other is BodyId id && Equals(id);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => $"BodyId({Bits})";
        public static bool operator ==(BodyId a, BodyId b) => a.Bits == b.Bits;
        public static bool operator !=(BodyId a, BodyId b) => a.Bits != b.Bits;
    }

    /// <summary>A push over a span of time: divide by its length for the mean force and torque.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Impulse
    {
        public Vec Linear;
        /// <summary>About the centre of what was pushed. In 2D only z is used.</summary>
        public Vec Angular;

        public Impulse(Vec linear, Vec angular) : this()
        {
            Linear = linear;
            Angular = angular;
        }
    }

    /// <summary>A body as it is now.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct BodyState
    {
        public Placement Placement;
        /// <summary>Where to draw it: after World.Advance, between the last two steps.</summary>
        public Placement DrawnPlacement;
        public Vec Velocity;
        /// <summary>In 2D only z is used.</summary>
        public Vec AngularVelocity;
        /// <summary>What its ropes gave it in the last step or frame. Apply it at the engine's centre of mass.</summary>
        public Impulse Impulse;
    }

    /// <summary>Names a character until it is removed.</summary>
    public readonly struct CharacterId : IEquatable<CharacterId>
    {
        /// <summary>The id as a number, to store or send. 0 names nothing.</summary>
        public readonly ulong Bits;

        public CharacterId(ulong bits) => Bits = bits;

        public bool Equals(CharacterId other) => Bits == other.Bits;
        public override bool Equals(object? other) => other is CharacterId id && Equals(id);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => $"CharacterId({Bits})";
        public static bool operator ==(CharacterId a, CharacterId b) => a.Bits == b.Bits;
        public static bool operator !=(CharacterId a, CharacterId b) => a.Bits != b.Bits;
    }

    /// <summary>Names a bone chain until it or its character is removed.</summary>
    public readonly struct ChainId : IEquatable<ChainId>
    {
        /// <summary>The id as a number, to store or send. 0 names nothing.</summary>
        public readonly ulong Bits;

        public ChainId(ulong bits) => Bits = bits;

        public bool Equals(ChainId other) => Bits == other.Bits;
        public override bool Equals(object? other) => other is ChainId id && Equals(id);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => $"ChainId({Bits})";
        public static bool operator ==(ChainId a, ChainId b) => a.Bits == b.Bits;
        public static bool operator !=(ChainId a, ChainId b) => a.Bits != b.Bits;
    }

    /// <summary>A character as a whole.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct CharacterState
    {
        public int BoneCount;
        /// <summary>How quickly its time passes.</summary>
        public float Speed;
        public Detail Detail;
    }

    /// <summary>The work that the last step did on a rope or a cloth, as counts that are the same on every machine.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct StepCost
    {
        IntPtr kernel;
        /// <summary>The name of its solver, or "none" if it slept. It lasts for good. A later version may have others.</summary>
        public readonly string Kernel => Texts.At(kernel);
        public int Substeps;
        /// <summary>How many times its constraints were solved, summed over the sub-steps.</summary>
        public int Passes;
        /// <summary>How many contacts were tested in the last sub-step.</summary>
        public int Contacts;

        internal void KeepTexts()
        {
            kernel = Texts.Keep(kernel);
        }
    }

    /// <summary>Something that happened in a step. Fields that its kind does not name are 0.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Event
    {
        public EventKind Kind;
        public int Segment;
        public RopeId Rope;
        public ClothId Cloth;
        public StickId Stick;
        public ParticleId Particle;
        public BodyId Body;
        /// <summary>The new rope that holds a broken one's end, or a torn cloth's new particle.</summary>
        public ulong Piece;
        public Vec Position;
        public float Force;
    }

    /// <summary>A point on a rope, a cloth or a stick. If all three ids are 0, it is on a lone particle.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Spot
    {
        public RopeId Rope;
        public ClothId Cloth;
        public StickId Stick;
        /// <summary>That thing's nearest particle, to grab or push.</summary>
        public ParticleId Particle;
        /// <summary>A rope's segment, as World.Cut takes it.</summary>
        public int Segment;
        /// <summary>How far along that segment, from 0 to 1.</summary>
        public float Share;
        public Vec Point;
        /// <summary>The unit vector out of the surface, or 0 on the very centre line.</summary>
        public Vec Normal;
        /// <summary>How far the ray went, or how far the point is.</summary>
        public float Distance;
    }

    /// <summary>One thing that a swipe parted: a rope, a cloth or a stick. The other two ids are 0.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Cut
    {
        /// <summary>It is now the piece that holds its start.</summary>
        public RopeId Rope;
        /// <summary>Its new particles are in the world's events.</summary>
        public ClothId Cloth;
        /// <summary>It is gone.</summary>
        public StickId Stick;
        /// <summary>The new rope that holds the end.</summary>
        public RopeId Piece;
        /// <summary>The rope's segment that parted.</summary>
        public int Segment;
        /// <summary>Where the blade met it.</summary>
        public Vec Position;
    }
}
