// Generated from the C library's source. To refresh it: BLESS=1 cargo test -p xtask csharp

#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Bolas
{
    internal static unsafe partial class Native
    {
        [StructLayout(LayoutKind.Sequential)]
        public struct RawEngineDef
        {
            public int size;
            public IntPtr name;
            public StepOrder order;
            public DampingLaw dampingLaw;
            public Coefficients coefficients;
            public DVec gravity;
            public double dt;
            public int substeps;
            public Precision precision;
            public double maxSpeed;
            public double lengthUnit;
            public double reboundThreshold;
            public Continuous continuous;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawFlightLogDef
        {
            public int size;
            public nuint sampleCount;
            public DVec* positions;
            public DVec* velocities;
            public int* steps;
            public double* times;
            public DVec launchVelocity;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawFitDef
        {
            public int size;
            public DVec gravity;
            public double dt;
            public Native.RawFlightLogDef* logs;
            public nuint logCount;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawShotDef
        {
            public int size;
            public DVec from;
            public DVec velocity;
            public double radius;
            public double damping;
            public double deceleration;
            public double gravityScale;
            public double drag;
            public double restitution;
            public double friction;
            public double spin;
            public DVec angularVelocity;
            public double angularDamping;
            public ulong layers;
            public double magnus;
            public DVec halfExtents;
            public double orientation;
            public double mass;
            public double inertia;
            public DVec axisDamping;
            public DVec axisDeceleration;
            public DVec maxVelocity;
            public Combine restitutionCombine;
            public Combine frictionCombine;
            public byte fixedRotation;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawPlanetDef
        {
            public int size;
            public DVec position;
            public double gm;
            public double pull;
            public double range;
            public double radius;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawRegionDef
        {
            public int size;
            public DVec center;
            public DVec acceleration;
            public double radius;
            public DVec halfExtents;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawObstacleDef
        {
            public int size;
            public Shape shape;
            public DVec center;
            public DVec halfExtents;
            public DVec point;
            public DVec normal;
            public DVec from;
            public DVec to;
            public DVec* points;
            public nuint pointCount;
            public double radius;
            public double angle;
            public DQuat rotation;
            public double restitution;
            public double friction;
            public int layer;
            public DVec velocity;
            public double spin;
            public DVec angularVelocity;
            public DVec pivot;
            public TrackKey* track;
            public nuint trackCount;
            public DVec* vertices;
            public nuint vertexCount;
            public int* indices;
            public nuint indexCount;
            public DVec scale;
            public int columns;
            public double* heights;
            public nuint heightCount;
            public Combine restitutionCombine;
            public Combine frictionCombine;
            public byte dynamic;
            public double endRadius;
            public byte inside;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawSweepDef
        {
            public int size;
            public DVec from;
            public DVec to;
            public double radius;
            public double during0;
            public double during1;
            public ulong layers;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawPredictorDef
        {
            public int size;
            public IntPtr obstacles;
            public IntPtr fields;
            public IntPtr force;
            public IntPtr context;
            public int steps;
            public int maxBounces;
            public double maxLength;
            public double tolerance;
            public byte stopAtRest;
            public int reserved;
            public IntPtr spinForce;
            public byte pool;
            public IntPtr geometry;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawAimDef
        {
            public int size;
            public byte leastSpeed;
            public DVec to;
            public double speed;
            public double angle;
            public double time;
            public double apex;
            public DVec targetVelocity;
            public DVec targetAcceleration;
            public double targetRadius;
            public DVec shooterVelocity;
            public DVec muzzleOffset;
            public double elevationLimits0;
            public double elevationLimits1;
            public double speedLimits0;
            public double speedLimits1;
            public DVec up;
            public double maxTime;
            public int bounces;
            public int budget;
            public IntPtr obstacles;
            public IntPtr fields;
            public IntPtr force;
            public IntPtr targetPath;
            public IntPtr context;
            public int reserved;
            public byte warmStart;
            public IntPtr geometry;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawGeometryDef
        {
            public int size;
            public IntPtr shapes;
            public IntPtr answerSweep;
            public IntPtr context;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawVolleyDef
        {
            public int size;
            public int steps;
            public int every;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawRopeDef
        {
            public int size;
            public int segments;
            public Vec from;
            public Vec to;
            public Vec* points;
            public nuint pointCount;
            public int* pins;
            public nuint pinCount;
            public Weight* weights;
            public nuint weightCount;
            public AnchorId anchor;
            public ulong layers;
            public float length;
            public float mass;
            public float radius;
            public float damping;
            public float drag;
            public float internalDamping;
            public float compliance;
            public float bend;
            public float pose;
            public float friction;
            public float breakForce;
            public byte hitsRopes;
            public byte sleeps;
            public float twist;
            public float angleLimit;
            public int maxPasses;
            public byte keepsShape;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawClothDef
        {
            public int size;
            public Fabric fabric;
            public Vec origin;
            public Vec across;
            public Vec down;
            public int columns;
            public int rows;
            public Vec* vertices;
            public nuint vertexCount;
            public int* indices;
            public nuint indexCount;
            public int* faceSizes;
            public nuint faceCount;
            public Uv* uvs;
            public nuint uvCount;
            public int* pins;
            public nuint pinCount;
            public Weight* weights;
            public nuint weightCount;
            public float* maxDistances;
            public nuint maxDistanceCount;
            public AnchorId anchor;
            public ulong layers;
            public float weld;
            public float mass;
            public float radius;
            public float damping;
            public float drag;
            public float lift;
            public float internalDamping;
            public float compliance;
            public float shear;
            public float bend;
            public float maxDistance;
            public float friction;
            public float breakForce;
            public byte pinTopEdge;
            public byte pinTopCorners;
            public byte hitsItself;
            public byte sleeps;
            public int maxPasses;
            public float* backstops;
            public nuint backstopCount;
            public ClothPreset preset;
            public float pose;
            public float backstop;
            public byte hitsRopes;
            public byte hitsCloth;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawSkinDef
        {
            public int size;
            public int perSegment;
            public int sides;
            public float radius;
            public float taper;
            public float tileLength;
            public Vec facing;
            public byte caps;
            public byte meetingPins;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawParticleDef
        {
            public int size;
            public Vec position;
            public Vec velocity;
            public float mass;
            public float radius;
            public float damping;
            public float drag;
            public float friction;
            public ulong layers;
            public byte pinned;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawStickDef
        {
            public int size;
            public ParticleId from;
            public ParticleId to;
            public float length;
            public float compliance;
            public float breakForce;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawAnchorDef
        {
            public int size;
            public Placement placement;
            public float motionShare;
            public float maxSpeed;
            public float maxSpin;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawBodyDef
        {
            public int size;
            public Placement placement;
            public float mass;
            public float inertia;
            public Vec principalInertia;
            public Vec velocity;
            public float spin;
            public Vec angularVelocity;
            public float radius;
            public float friction;
            public int substeps;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawBoneChainDef
        {
            public int size;
            public ChainPreset preset;
            public int* roots;
            public nuint rootCount;
            public float* stiffness;
            public nuint stiffnessCount;
            public float* dampingRatio;
            public nuint dampingRatioCount;
            public float* angleLimit;
            public nuint angleLimitCount;
            public float* radius;
            public nuint radiusCount;
            public ulong layers;
            public Linking linking;
            public float gravityShare;
            public float damping;
            public float tip;
            public float mass;
            public float friction;
            public byte hitsRopes;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawCharacterDef
        {
            public int size;
            public int* parents;
            public nuint parentCount;
            public Placement* pose;
            public nuint poseCount;
            public float motionShare;
            public float maxSpeed;
            public float maxSpin;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RawSwipeDef
        {
            public int size;
            public Vec from;
            public Vec to;
            public Vec tipFrom;
            public Vec tipTo;
            public float duration;
        }

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern IntPtr bolas_version();

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern IntPtr bolas_error_message();

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern IntPtr bolas_error_field();

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_engines(EngineInfo* @out, nuint size, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_engine_def_init(Native.RawEngineDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_engine_create(int dimension, Native.RawEngineDef* def, IntPtr* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void bolas_engine_destroy(IntPtr engine);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_engine_state(IntPtr engine, EngineState* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_engine_coefficients(IntPtr engine, double damping, Coefficients* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_flight_log_def_init(Native.RawFlightLogDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_fit_def_init(Native.RawFitDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_engine_fit(int dimension, Native.RawFitDef* def, IntPtr* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_shot_def_init(Native.RawShotDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_flight_dots_by_step(IntPtr engine, Native.RawShotDef* shot, int every, DVec* @out, nuint count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_flight_dots_by_time(IntPtr engine, Native.RawShotDef* shot, double interval, DVec* @out, nuint count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_flight_dots_by_distance(IntPtr engine, Native.RawShotDef* shot, double spacing, DVec* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_flight_at_step(IntPtr engine, Native.RawShotDef* shot, int step, Moment* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_flight_at_time(IntPtr engine, Native.RawShotDef* shot, double time, Moment* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_flight_apex(IntPtr engine, Native.RawShotDef* shot, Moment* @out, nuint size, byte* found);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_flight_height_crossings(IntPtr engine, Native.RawShotDef* shot, double height, Moment* @out, nuint size, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_flight_plane_crossings(IntPtr engine, Native.RawShotDef* shot, DVec point, DVec normal, Moment* @out, nuint size, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_planet_def_init(Native.RawPlanetDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_region_def_init(Native.RawRegionDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_fields_create(int dimension, IntPtr* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void bolas_fields_destroy(IntPtr fields);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_fields_set_wind(IntPtr fields, DVec wind);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_fields_add_planet(IntPtr fields, Native.RawPlanetDef* def);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_fields_add_region(IntPtr fields, Native.RawRegionDef* def);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_fields_clear(IntPtr fields);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_fields_acceleration(IntPtr fields, DVec point, DVec* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_obstacle_def_init(Native.RawObstacleDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_obstacles_create(int dimension, IntPtr* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void bolas_obstacles_destroy(IntPtr obstacles);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_obstacles(IntPtr world, IntPtr* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_obstacles_state(IntPtr obstacles, ObstaclesState* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_obstacles_ids(IntPtr obstacles, ObstacleId* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_obstacles_add(IntPtr obstacles, Native.RawObstacleDef* def, ObstacleId* id);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_obstacles_replace(IntPtr obstacles, ulong obstacle, Native.RawObstacleDef* def);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_obstacles_move_to(IntPtr obstacles, ulong obstacle, DVec position);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_obstacles_remove(IntPtr obstacles, ulong obstacle);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_obstacles_center(IntPtr obstacles, ulong obstacle, DVec* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_obstacles_set_time(IntPtr obstacles, double seconds);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_sweep_def_init(Native.RawSweepDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_obstacles_sweep(IntPtr obstacles, Native.RawSweepDef* def, Touch* @out, nuint size, byte* found);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_predictor_def_init(Native.RawPredictorDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_predict(IntPtr engine, Native.RawShotDef* shot, Native.RawPredictorDef* def, IntPtr prediction);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_prediction_create(int dimension, IntPtr* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void bolas_prediction_destroy(IntPtr prediction);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_prediction_state(IntPtr prediction, PredictionState* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_prediction_struck(IntPtr prediction, IntPtr struck);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_prediction_positions(IntPtr prediction, DVec* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_prediction_velocities(IntPtr prediction, DVec* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_prediction_hits(IntPtr prediction, Hit* @out, nuint size, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_prediction_at_time(IntPtr prediction, double time, Moment* @out, nuint size, byte* found);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_aim_def_init(Native.RawAimDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_aim_solve(IntPtr engine, Native.RawShotDef* shot, Native.RawAimDef* def, IntPtr answer);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_aim_advance(IntPtr engine, Native.RawShotDef* shot, Native.RawAimDef* def, IntPtr answer, int steps, byte* finished);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_aim_longest_range(IntPtr engine, Native.RawShotDef* shot, Native.RawAimDef* def, Solution* @out, nuint size, byte* found);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_answer_create(int dimension, IntPtr* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void bolas_answer_destroy(IntPtr answer);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_answer_state(IntPtr answer, AnswerState* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_answer_solutions(IntPtr answer, Solution* @out, nuint size, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_answer_blocked(IntPtr answer, Blocked* @out, nuint size, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_answer_closest(IntPtr answer, Solution* @out, nuint size, byte* found);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_geometry_def_init(Native.RawGeometryDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_geometry_create(int dimension, Native.RawGeometryDef* def, IntPtr* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void bolas_geometry_destroy(IntPtr geometry);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_vicinity_state(IntPtr vicinity, VicinityState* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_vicinity_add(IntPtr vicinity, ulong id, int part, Native.RawObstacleDef* def);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_volley_def_init(Native.RawVolleyDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_volley_create(int dimension, Native.RawVolleyDef* def, IntPtr* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void bolas_volley_destroy(IntPtr volley);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_volley_fly(IntPtr volley, IntPtr engine, IntPtr fields, Native.RawShotDef* shot, DVec* velocities, nuint count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_volley_state(IntPtr volley, VolleyState* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_volley_dots(IntPtr volley, int shot, DVec* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_volley_crash(IntPtr volley, int shot, Crash* @out, nuint size, byte* found);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_create(int dimension, Vec gravity, IntPtr* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void bolas_world_destroy(IntPtr world);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_state(IntPtr world, WorldState* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_gravity(IntPtr world, Vec gravity);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_wind(IntPtr world, Vec wind);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_gusts(IntPtr world, float strength, float rate);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_fields(IntPtr world, IntPtr fields);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_threads(IntPtr world, int threads);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_dt(IntPtr world, double dt);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_catch_up(IntPtr world, int steps);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_budget(IntPtr world, ulong budget);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_step(IntPtr world, double dt);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_drawn_share(IntPtr world, float share);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_advance(IntPtr world, double elapsed, Advance* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_copy_from(IntPtr world, IntPtr source);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_save(IntPtr world, IntPtr @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_restore(IntPtr world, IntPtr snapshot, nuint count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_rope_def_init(Native.RawRopeDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_add_rope(IntPtr world, Native.RawRopeDef* def, RopeId* id);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_remove_rope(IntPtr world, ulong rope);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_cut(IntPtr world, ulong rope, int segment, RopeId* piece);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_reel(IntPtr world, ulong end, float length, float speed);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_spool(IntPtr world, ulong end, float length, float drag);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_length(IntPtr world, ulong end, float length);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_rope_material(IntPtr world, ulong rope, Native.RawRopeDef* def);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_winch_force(IntPtr world, ulong rope, float maxForce);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_ropes(IntPtr world, RopeId* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_rope_state(IntPtr world, ulong rope, RopeState* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_rope_particle(IntPtr world, ulong rope, int index, ParticleId* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_rope_particles(IntPtr world, ulong rope, ParticleId* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_rope_positions(IntPtr world, ulong rope, Vec* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_rope_velocities(IntPtr world, ulong rope, Vec* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_rope_tensions(IntPtr world, ulong rope, float* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_cloth_def_init(Native.RawClothDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_add_cloth(IntPtr world, Native.RawClothDef* def, ClothId* id);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_remove_cloth(IntPtr world, ulong cloth);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_cloth_material(IntPtr world, ulong cloth, Native.RawClothDef* def);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_move_pose(IntPtr world, ulong cloth, Vec* positions, nuint count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_tear(IntPtr world, ulong particle, Vec normal, byte* torn);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_cloths(IntPtr world, ClothId* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_cloth_state(IntPtr world, ulong cloth, ClothState* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_cloth_particle(IntPtr world, ulong cloth, int vertex, ParticleId* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_cloth_particles(IntPtr world, ulong cloth, ParticleId* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_cloth_positions(IntPtr world, ulong cloth, Vec* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_cloth_drawn_positions(IntPtr world, ulong cloth, Vec* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_cloth_positions_meeting_pins(IntPtr world, ulong cloth, Vec* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_cloth_velocities(IntPtr world, ulong cloth, Vec* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_cloth_uvs(IntPtr world, ulong cloth, Uv* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_cloth_sources(IntPtr world, ulong cloth, int* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_cloth_indices(IntPtr world, ulong cloth, int* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_cloth_normals(IntPtr world, ulong cloth, Vec* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_cloth_edges(IntPtr world, ulong cloth, Edge* @out, nuint size, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_rope_drawn_positions(IntPtr world, ulong rope, byte meetingPins, Vec* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_rope_smooth_points(IntPtr world, ulong rope, int perSegment, byte meetingPins, Vec* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_rope_frames(IntPtr world, ulong rope, int perSegment, byte meetingPins, RopeFrame* @out, nuint size, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_rope_bones(IntPtr world, ulong rope, byte meetingPins, RopeFrame* @out, nuint size, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_skin_def_init(Native.RawSkinDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_mesh_create(int dimension, IntPtr* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void bolas_mesh_destroy(IntPtr mesh);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_mesh_clear(IntPtr mesh);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_rope_ribbon(IntPtr world, ulong rope, Native.RawSkinDef* skin, IntPtr mesh);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_rope_tube(IntPtr world, ulong rope, Native.RawSkinDef* skin, IntPtr mesh);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_cloth_surface(IntPtr world, ulong cloth, IntPtr mesh);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_cloth_surface_meeting_pins(IntPtr world, ulong cloth, IntPtr mesh);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_mesh_positions(IntPtr mesh, Vec* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_mesh_normals(IntPtr mesh, Vec* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_mesh_uvs(IntPtr mesh, Uv* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_mesh_indices(IntPtr mesh, int* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_particle_def_init(Native.RawParticleDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_add_particle(IntPtr world, Native.RawParticleDef* def, ParticleId* id);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_particle_state(IntPtr world, ulong particle, ParticleState* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_remove_particle(IntPtr world, ulong particle);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_pin(IntPtr world, ulong particle);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_unpin(IntPtr world, ulong particle);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_move_pin(IntPtr world, ulong particle, Vec position);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_grab(IntPtr world, ulong particle, Vec target, float maxForce);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_release(IntPtr world, ulong particle);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_push(IntPtr world, ulong particle, Vec impulse);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_velocity(IntPtr world, ulong particle, Vec velocity);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_mass(IntPtr world, ulong particle, float mass);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_radius(IntPtr world, ulong particle, float radius);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_stick_def_init(Native.RawStickDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_add_stick(IntPtr world, Native.RawStickDef* def, StickId* id);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_join(IntPtr world, ulong from, ulong to, StickId* id);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_make_eyelet(IntPtr world, ulong stick, float friction);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_remove_stick(IntPtr world, ulong stick);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_sticks(IntPtr world, StickId* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_stick_state(IntPtr world, ulong stick, StickState* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_anchor_def_init(Native.RawAnchorDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_add_anchor(IntPtr world, Native.RawAnchorDef* def, AnchorId* id);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_replace_anchor(IntPtr world, ulong anchor, Native.RawAnchorDef* def);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_move_anchor(IntPtr world, ulong anchor, Placement* placement);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_teleport(IntPtr world, ulong anchor, Placement* placement, Teleport mode);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_remove_anchor(IntPtr world, ulong anchor);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_attach(IntPtr world, ulong particle, ulong anchor);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_attach_obstacle(IntPtr world, ulong obstacle, ulong anchor);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_detach_obstacle(IntPtr world, ulong obstacle);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_body_def_init(Native.RawBodyDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_add_body(IntPtr world, Native.RawBodyDef* def, BodyId* id);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_sync_body(IntPtr world, ulong body, Native.RawBodyDef* def);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_remove_body(IntPtr world, ulong body);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_body_state(IntPtr world, ulong body, BodyState* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_tie(IntPtr world, ulong particle, ulong body, StickId* id);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_tie_obstacle(IntPtr world, ulong obstacle, ulong body);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_impulse_on(IntPtr world, ulong obstacle, Impulse* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_bound_mesh_create(int dimension, Native.RawClothDef* def, Vec* positions, nuint positionCount, Vec* normals, nuint normalCount, IntPtr* @out);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void bolas_bound_mesh_destroy(IntPtr boundMesh);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_bound_mesh_deform(IntPtr boundMesh, IntPtr world, ulong cloth, byte meetingPins);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_bound_mesh_positions(IntPtr boundMesh, Vec* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_bound_mesh_normals(IntPtr boundMesh, Vec* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_bone_chain_def_init(Native.RawBoneChainDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_add_chain(IntPtr world, ulong character, Native.RawBoneChainDef* def, ChainId* id);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_chain_material(IntPtr world, ulong chain, Native.RawBoneChainDef* def);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_remove_chain(IntPtr world, ulong chain);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_character_def_init(Native.RawCharacterDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_add_character(IntPtr world, Native.RawCharacterDef* def, CharacterId* id);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_remove_character(IntPtr world, ulong character);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_pose_character(IntPtr world, ulong character, Placement* pose, nuint count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_teleport_character(IntPtr world, ulong character, Placement* pose, nuint count, Teleport mode);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_scale_character(IntPtr world, ulong character, float factor);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_character_speed(IntPtr world, ulong character, float speed);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_set_character_detail(IntPtr world, ulong character, Detail detail);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_bone_anchor(IntPtr world, ulong character, int bone, AnchorId* id);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_character_state(IntPtr world, ulong character, CharacterState* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_character_rotations(IntPtr world, ulong character, float weight, Quat* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_character_placements(IntPtr world, ulong character, float weight, Placement* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_character_ropes(IntPtr world, ulong character, RopeId* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_character_cloths(IntPtr world, ulong character, ClothId* @out, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_rope_cost(IntPtr world, ulong rope, StepCost* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_cloth_cost(IntPtr world, ulong cloth, StepCost* @out, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_events(IntPtr world, Event* @out, nuint size, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_ray(IntPtr world, Vec from, Vec to, float radius, Spot* @out, nuint size, byte* found);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_nearest(IntPtr world, Vec point, float reach, Spot* @out, nuint size, byte* found);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_swipe_def_init(Native.RawSwipeDef* def, nuint size);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_swipe(IntPtr world, Native.RawSwipeDef* def, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_cuts(IntPtr world, Cut* @out, nuint size, nuint capacity, nuint* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_step_among(IntPtr world, double dt, IntPtr geometry);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status bolas_world_advance_among(IntPtr world, double elapsed, IntPtr geometry, Advance* @out, nuint size);
    }
}
