// Calls every function of the header with good arguments, then with each pointer NULL in turn, then
// with each id stale in turn. `cargo xtask test-c` writes the calls into calls.inc. It takes an
// argument from the macro ARG_function_parameter, else ARG_parameter, else ARG_type.

#include "check.h"

static struct {
    BolasEngine *engine;
    BolasWorld *world;
    BolasFields *fields;
    BolasGeometry *geometry;
    BolasVicinity *vicinity;
    BolasVolley *volley;
    BolasPrediction *prediction;
    BolasAnswer *answer;
    BolasMesh *mesh;
    BolasBoundMesh *bound_mesh;
    BolasObstacleId obstacle;
    BolasRopeId rope;
    BolasClothId cloth;
    BolasAnchorId anchor;
    BolasBodyId body;
    BolasCharacterId character;
    BolasChainId chain;
    BolasPlacement bones[4];
    BolasStickId stick;
    BolasParticleId end, loose;
    BolasDVec log_positions[60];
    BolasVec pose[4];
    char snapshot[8192];
    size_t snapshot_size;
} good;

// clang-format off
#define DEFINITIONS(X)                                                                             \
    X(Engine, engine) X(FlightLog, flight_log) X(Fit, fit) X(Shot, shot) X(Planet, planet)         \
    X(Geometry, geometry) X(Volley, volley)                                                        \
    X(Region, region) X(Obstacle, obstacle) X(Sweep, sweep) X(Predictor, predictor) X(Aim, aim)    \
    X(Rope, rope) X(Cloth, cloth) X(Skin, skin) X(Particle, particle) X(Stick, stick)              \
    X(Anchor, anchor) X(Body, body) X(Swipe, swipe) X(Character, character)                        \
    X(BoneChain, bone_chain)
// clang-format on
#define DECLARE(Name, name) static Bolas##Name##Def def_Bolas##Name##Def;
#define INIT(Name, name)                                                                           \
    OK(bolas_##name##_def_init(&def_Bolas##Name##Def, sizeof(Bolas##Name##Def)));
DEFINITIONS(DECLARE)

#define ARG_BolasEngine good.engine
#define ARG_BolasWorld good.world
#define ARG_BolasObstacles obstacles_of(good.world)
#define ARG_BolasFields good.fields
#define ARG_BolasGeometry good.geometry
#define ARG_BolasVicinity good.vicinity
#define ARG_BolasVolley good.volley
#define ARG_BolasPrediction good.prediction
#define ARG_BolasAnswer good.answer
#define ARG_BolasMesh good.mesh
#define ARG_BolasBoundMesh good.bound_mesh
#define ARG_BolasObstacleId good.obstacle
#define ARG_BolasRopeId good.rope
#define ARG_BolasClothId good.cloth
#define ARG_BolasAnchorId good.anchor
#define ARG_BolasBodyId good.body
#define ARG_BolasCharacterId good.character
#define ARG_BolasChainId good.chain
#define ARG_BolasDetail BOLAS_DETAIL_DISTANT
#define ARG_pose good.bones
#define ARG_bolas_world_pose_character_count 4
#define ARG_bolas_world_teleport_character_count 4
#define ARG_BolasStickId good.stick
#define ARG_BolasParticleId good.loose
#define ARG_BolasPlacement &def_BolasBodyDef.placement
#define ARG_BolasTeleport BOLAS_TELEPORT_KEEP
#define ARG_BolasVec V(1, 1, 1)
#define ARG_BolasDVec DV(1, 1, 1)
#define ARG_bool true
#define ARG_float 0.5f
#define ARG_double 0.01
#define ARG_int32_t 1
#define ARG_uint32_t 3
#define ARG_uint64_t UINT64_MAX
#define ARG_size_t 8192
#define ARG_velocities good.log_positions
#define ARG_bolas_volley_fly_count 4
#define ARG_end good.end
#define ARG_positions good.pose
#define ARG_normals good.pose
#define ARG_position_count 4
#define ARG_normal_count 4
#define ARG_snapshot good.snapshot
#define ARG_bolas_world_restore_count good.snapshot_size
#define ARG_bolas_world_move_pose_count 4
#define ARG_bolas_world_join_from good.end
#define ARG_bolas_world_tear_particle cloth_particle(good.world, good.cloth, 0)
#define ARG_bolas_world_ray_to V(2, 2, 2)

// Where a call writes. A handle that it makes there is destroyed afterwards.
static union {
    void *handle;
    BolasSolution largest[8192];
} out;
static union {
    size_t count;
    bool flag;
} second_out;

static void add_no_shapes(void *context, BolasVicinity *vicinity) { (void)context, (void)vicinity; }

static void define(void) {
    DEFINITIONS(INIT)
    def_BolasGeometryDef.shapes = add_no_shapes;
    def_BolasVolleyDef.steps = 10;
    def_BolasEngineDef.name = "ideal";
    def_BolasShotDef.velocity = def_BolasFlightLogDef.launch_velocity = DV(8, 12, 3);
    def_BolasFlightLogDef.positions = good.log_positions;
    def_BolasFlightLogDef.sample_count = 60;
    def_BolasFitDef.gravity.y = -10;
    def_BolasFitDef.logs = &def_BolasFlightLogDef;
    def_BolasFitDef.log_count = 1;
    def_BolasPlanetDef.gm = def_BolasRegionDef.radius = def_BolasBodyDef.mass = 1;
    def_BolasAimDef.speed = def_BolasAimDef.to.x = 20;
    def_BolasObstacleDef = ball(DV(9, 9, 9), 1);
    def_BolasRopeDef = rope_between(V(0, 0, 0), V(1, 0, 0), 5);
    def_BolasClothDef = cloth_grid(V(0, 0, 0), V(1, 0, 0), V(0, 1, 0), 2, 2);
    static const int32_t parents[] = {-1, 0, 0, 0};
    static const uint32_t root = 1;
    for (size_t i = 0; i < COUNT(parents); i++) good.bones[i].position.x = (float)i;
    def_BolasCharacterDef.parents = parents;
    def_BolasCharacterDef.pose = good.bones;
    def_BolasCharacterDef.parent_count = def_BolasCharacterDef.pose_count = COUNT(parents);
    def_BolasBoneChainDef.roots = &root;
    def_BolasBoneChainDef.root_count = 1;
    def_BolasSwipeDef.tip_from = def_BolasSwipeDef.tip_to = V(1, 1, 1);
}

static void set_up(void) {
    define();
    good.engine = named_engine(3, "ideal");
    OK(bolas_flight_dots_by_step(good.engine, &def_BolasShotDef, 1, good.log_positions, 60));
    OK(bolas_fields_create(3, &good.fields));
    OK(bolas_geometry_create(3, &def_BolasGeometryDef, &good.geometry));
    OK(bolas_volley_create(3, &def_BolasVolleyDef, &good.volley));
    OK(bolas_volley_fly(good.volley, good.engine, NULL, &def_BolasShotDef, good.log_positions, 4));
    OK(bolas_prediction_create(3, &good.prediction));
    OK(bolas_answer_create(3, &good.answer));
    OK(bolas_mesh_create(3, &good.mesh));
    BolasWorld *world = good.world = empty_world(3);
    good.obstacle = add_obstacle(obstacles_of(world), def_BolasObstacleDef);
    good.rope = add_rope(world, def_BolasRopeDef);
    good.cloth = add_cloth(world, def_BolasClothDef);
    good.end = rope_particle(world, good.rope, -1);
    def_BolasStickDef.from = rope_particle(world, good.rope, 1);
    OK(bolas_world_add_particle(world, &def_BolasParticleDef, &good.loose));
    def_BolasStickDef.to = good.loose;
    OK(bolas_world_add_stick(world, &def_BolasStickDef, &good.stick));
    OK(bolas_world_add_anchor(world, &def_BolasAnchorDef, &good.anchor));
    OK(bolas_world_add_body(world, &def_BolasBodyDef, &good.body));
    OK(bolas_world_add_character(world, &def_BolasCharacterDef, &good.character));
    BolasBoneChainDef other_chain = def_BolasBoneChainDef;
    other_chain.roots = &(uint32_t){2};
    OK(bolas_world_add_chain(world, good.character, &other_chain, &good.chain));
    OK(bolas_cloth_positions(world, good.cloth, good.pose, 4, &second_out.count));
    OK(bolas_bound_mesh_create(3, &def_BolasClothDef, good.pose, 4, NULL, 0, &good.bound_mesh));
    OK(bolas_world_save(world, good.snapshot, sizeof good.snapshot, &good.snapshot_size));
    out.handle = NULL;
}

static void tear_down(void) {
    bolas_world_destroy(good.world);
    bolas_mesh_destroy(good.mesh);
    bolas_bound_mesh_destroy(good.bound_mesh);
    bolas_answer_destroy(good.answer);
    bolas_prediction_destroy(good.prediction);
    bolas_volley_destroy(good.volley);
    bolas_geometry_destroy(good.geometry);
    bolas_fields_destroy(good.fields);
    bolas_engine_destroy(good.engine);
}

static void check_unchanged(void) {
    char now[sizeof good.snapshot];
    size_t size;
    OK(bolas_world_save(good.world, now, sizeof now, &size));
    CHECK(size == good.snapshot_size && !memcmp(now, good.snapshot, size));
}

static bool may_be_null(const char *function_and_parameter) {
    const char *allowed[] = {
        " id",
        " piece",
        " torn",
        "bolas_world_swipe count",
        "bolas_world_advance out",
        "bolas_world_advance_among out",
        "bolas_volley_fly fields",
        "bolas_predict def",
        " skin",
    };
    for (size_t i = 0; i < COUNT(allowed); i++)
        if (strstr(function_and_parameter, allowed[i])) return true;
    return false;
}

// The same slot, a generation on.
#define STALE(id) ((id) + (1ull << 32))

#define WORKS(call, clean_up)                                                                      \
    set_up();                                                                                      \
    OK(call);                                                                                      \
    clean_up;                                                                                      \
    tear_down();

#define WITH_NULL(function, parameter, call)                                                       \
    set_up();                                                                                      \
    if (may_be_null(function " " parameter))                                                       \
        OK(call);                                                                                  \
    else                                                                                           \
        REFUSED(call, NULL, parameter), check_unchanged();                                         \
    tear_down();

#define WITH_STALE(parameter, call)                                                                \
    set_up();                                                                                      \
    REFUSED(call, STALE_ID, parameter), check_unchanged();                                         \
    tear_down();

static void call_every_function(void *has_run, BolasVicinity *vicinity) {
    if (*(bool *)has_run) return;
    *(bool *)has_run = true;
    good.vicinity = vicinity;
#include "calls.inc"
}

// A vicinity exists only during a callback, so the calls are made from one.
void test_every_function(void) {
    bool has_run = false;
    DEF(BolasGeometryDef, geometry, def);
    def.shapes = call_every_function;
    def.context = &has_run;
    BolasGeometry *geometry;
    OK(bolas_geometry_create(3, &def, &geometry));
    BolasWorld *world = empty_world(3);
    add_rope(world, rope_between(V(0, 0, 0), V(1, 0, 0), 1));
    // One of the calls hands over a NULL shape, which fails the step that asked.
    REFUSED(bolas_world_step_among(world, DT, geometry), NULL, "def");
    bolas_world_destroy(world);
    bolas_geometry_destroy(geometry);
}
