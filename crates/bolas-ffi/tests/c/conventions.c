// Sizes, buffers, bad values and allocation.

#include "check.h"

static void an_older_definition_gets_the_defaults_of_newer_fields(BolasWorld *world) {
    // As a header that ended before `pins` would have it, with nothing readable behind it.
    const size_t old_size = offsetof(BolasRopeDef, pins);
    void *old = malloc(old_size);
    OK(bolas_rope_def_init(old, old_size));
    memcpy((char *)old + offsetof(BolasRopeDef, to), &V(2, 0, 0), sizeof(BolasVec));
    BolasRopeId rope;
    OK(bolas_world_add_rope(world, old, &rope));
    free(old);
    CHECK(particle_state(world, rope_particle(world, rope, 0)).is_pinned);
    NEAR(rope_state(world, rope).radius, 2.0 / 250, 1e-7);

    // What lies past the size is neither written nor read.
    BolasRopeDef def;
    memset(&def, 0xff, sizeof def);
    OK(bolas_rope_def_init(&def, old_size));
    def.to.x = 2;
    CHECK(def.size == old_size && isnan(def.mass));
    CHECK(rope_state(world, add_rope(world, def)).particle_count == 21);
}

static void a_size_that_no_known_header_gives_is_refused(BolasWorld *world) {
    struct {
        BolasRopeDef known;
        double added;
    } newer;
    REFUSED(bolas_rope_def_init(&newer.known, sizeof newer), UNSUPPORTED, "size");
    BolasRopeDef def = rope_between(V(0, 0, 0), V(1, 0, 0), 4);
    def.size = sizeof newer;
    REFUSED(bolas_world_add_rope(world, &def, NULL), UNSUPPORTED, "size");
    def.size = offsetof(BolasRopeDef, pins) + 1;
    REFUSED(bolas_world_add_rope(world, &def, NULL), INVALID, "size");
    REFUSED(bolas_world_add_rope(world, &(BolasRopeDef){0}, NULL), INVALID, "size");
    CHECK(strstr(bolas_error_message(), "sizeof(BolasRopeDef)"));

    BolasAdvance advance[2];
    BolasWorldState state;
    REFUSED(bolas_world_advance(world, 1, advance, sizeof advance), UNSUPPORTED, "size");
    OK(bolas_world_state(world, &state, sizeof state));
    CHECK(state.time == 0);
}

static void older_records_and_short_buffers_are_not_overrun(BolasWorld *world) {
    const BolasRopeId rope = add_rope(world, rope_between(V(0, 0, 0), V(4, 0, 0), 4));
    BolasRopeState state = {.radius = -1};
    OK(bolas_rope_state(world, rope, &state, offsetof(BolasRopeState, radius)));
    CHECK(state.rest_length == 4 && state.radius == -1);

    // A frame as it would be if it had only its position.
    BolasVec points[6] = {[4].x = -1, [5].x = -1};
    size_t count;
    OK(bolas_rope_bones(world, rope, false, (BolasRopeFrame *)points, sizeof *points, 6, &count));
    CHECK(count == 4 && points[3].x == 3 && points[4].x == -1);

    REFUSED(bolas_rope_positions(world, rope, points, 4, &count), SHORT_BUFFER, "capacity");
    CHECK(count == 5 && points[3].x == 3 && points[4].x == -1);
    REFUSED(bolas_rope_positions(world, rope, points, 0, &count), SHORT_BUFFER, "capacity");
    OK(bolas_rope_positions(world, rope, NULL, 0, &count));
    CHECK(count == 5);
    OK(bolas_rope_positions(world, rope, points, 5, &count));
    CHECK(points[4].x == 4 && points[5].x == -1);
    REFUSED(bolas_rope_positions(world, rope, points, (size_t)-1, &count), TOO_LARGE, "capacity");
    CHECK(count == 0);
}

static void a_nan_is_refused_by_the_name_of_its_field(BolasWorld *world) {
#define NAMED(call, def, field)                                                                    \
    do {                                                                                           \
        const double good = def.field;                                                             \
        def.field = NAN;                                                                           \
        REFUSED(call, INVALID, #field);                                                            \
        def.field = good;                                                                          \
    } while (0)
#define PART(def, field) NAMED(bolas_world_add_##def(world, &def, NULL), def, field)
#define SHARED(def)                                                                                \
    PART(def, mass);                                                                               \
    PART(def, radius);                                                                             \
    PART(def, damping);                                                                            \
    PART(def, drag);                                                                               \
    PART(def, friction)
#define ELASTIC(def)                                                                               \
    PART(def, internal_damping);                                                                   \
    PART(def, compliance);                                                                         \
    PART(def, bend);                                                                               \
    PART(def, break_force)

    BolasRopeDef rope = rope_between(V(0, 0, 0), V(1, 0, 0), 4);
    SHARED(rope);
    ELASTIC(rope);
    PART(rope, length);
    PART(rope, pose);
    BolasClothDef cloth = cloth_grid(V(0, 0, 0), V(1, 0, 0), V(0, 1, 0), 3, 3);
    SHARED(cloth);
    ELASTIC(cloth);
    PART(cloth, lift);
    PART(cloth, shear);
    PART(cloth, max_distance);
    DEF(BolasParticleDef, particle, particle);
    SHARED(particle);
    DEF(BolasAnchorDef, anchor, anchor);
    PART(anchor, motion_share);
    PART(anchor, max_speed);
    PART(anchor, max_spin);
    DEF(BolasBodyDef, body, body);
    body.mass = 1;
    PART(body, mass);
    PART(body, inertia);
    PART(body, spin);
    PART(body, radius);
    PART(body, friction);

#define OBSTACLE(field) NAMED(bolas_obstacles_add(obstacles_of(world), &peg, NULL), peg, field)
    BolasObstacleDef peg = ball(DV(0, 0, 0), 1);
    OBSTACLE(radius);
    OBSTACLE(angle);
    OBSTACLE(restitution);
    OBSTACLE(friction);
    OBSTACLE(spin);

#define ENGINE(field) NAMED(bolas_engine_create(2, &def, &engine), def, field)
    BolasEngine *engine;
    DEF(BolasEngineDef, engine, def);
    def.name = "box2d-2.4";
    ENGINE(dt);
    ENGINE(max_speed);
    ENGINE(length_unit);
    engine = named_engine(2, "box2d-2.4");

#define SHOT(field) NAMED(bolas_flight_dots_by_step(engine, &shot, 1, NULL, 0), shot, field)
    DEF(BolasShotDef, shot, shot);
    SHOT(radius);
    SHOT(damping);
    SHOT(deceleration);
    SHOT(gravity_scale);
    SHOT(drag);
    SHOT(restitution);
    SHOT(friction);
    SHOT(spin);
    SHOT(angular_damping);

#define AIM(field) NAMED(bolas_aim_solve(engine, &shot, &aim, answer), aim, field)
    BolasAnswer *answer;
    OK(bolas_answer_create(2, &answer));
    DEF(BolasAimDef, aim, aim);
    aim.to.x = 10;
    AIM(speed);
    AIM(angle);
    AIM(time);
    AIM(apex);
    aim.speed = 20;
    AIM(target_radius);
    AIM(max_time);
    aim.speed_limits[1] = NAN;
    REFUSED(bolas_aim_solve(engine, &shot, &aim, answer), INVALID, "speed_limits");
    bolas_answer_destroy(answer);
    bolas_engine_destroy(engine);

    size_t count;
    OK(bolas_world_ropes(world, NULL, 0, &count));
    CHECK(count == 0);
}

static void the_mistakes_that_c_allows_are_refused(BolasWorld *world) {
    BolasWorld *none = world;
    REFUSED(bolas_world_create(4, V(0, 0, 0), &none), INVALID, "dimension");
    CHECK(!none);
    REFUSED(bolas_world_set_wind(world, V(0, 0, 1)), INVALID, "wind");

    BolasRopeId id = 1;
    BolasRopeDef rope = rope_between(V(0, 0, 0), V(1, 0, 0), (uint32_t)-1);
    REFUSED(bolas_world_add_rope(world, &rope, &id), TOO_LARGE, "segments");
    CHECK(id == 0);
    rope.segments = 4;
    rope.pin_count = 2;
    REFUSED(bolas_world_add_rope(world, &rope, &id), INVALID, "pins");
    rope.pins = NULL;
    REFUSED(bolas_world_add_rope(world, &rope, &id), NULL, "pins");
    rope.pins = (int32_t[]){0, 5};
    REFUSED(bolas_world_add_rope(world, &rope, &id), INVALID, "pins");
    rope.pin_count = (size_t)-1;
    REFUSED(bolas_world_add_rope(world, &rope, &id), TOO_LARGE, "pins");
    rope.pin_count = 1;
    rope.anchor = 77;
    REFUSED(bolas_world_add_rope(world, &rope, &id), STALE_ID, "anchor");
    rope.points = (BolasVec[]){{0, 0, 0}, {1, 0, 0}};
    rope.point_count = 2;
    REFUSED(bolas_world_add_rope(world, &rope, &id), INVALID, "points");

    BolasClothDef cloth = cloth_grid(V(0, 0, 0), V(1, 0, 0), V(0, 1, 0), 3, 0);
    REFUSED(bolas_world_add_cloth(world, &cloth, NULL), INVALID, "rows");
    cloth.rows = cloth.columns = (uint32_t)-1;
    CHECK(bolas_world_add_cloth(world, &cloth, NULL) == BOLAS_ERROR_TOO_LARGE);
    cloth.rows = cloth.columns = 2;
    cloth.pin_top_edge = cloth.pin_top_corners = true;
    REFUSED(bolas_world_add_cloth(world, &cloth, NULL), INVALID, "pin_top_corners");

    DEF(BolasObstacleDef, obstacle, obstacle);
    const int shapes[] = {BOLAS_SHAPE_NONE, BOLAS_SHAPE_HULL + 1, -1};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        obstacle.shape = (BolasShape)shapes[i];
        REFUSED(bolas_obstacles_add(obstacles_of(world), &obstacle, NULL), INVALID, "shape");
    }

    BolasEngine *engine;
    DEF(BolasEngineDef, engine, def);
    REFUSED(bolas_engine_create(2, &def, &engine), NULL, "name");
    def.name = "box2d-2.\xff";
    CHECK(bolas_engine_create(2, &def, &engine) == BOLAS_ERROR_INVALID);
    CHECK(strstr(bolas_error_message(), "box2d-2."));
    def.order = BOLAS_STEP_ORDER_DAMP_ACCELERATE_MOVE;
    REFUSED(bolas_engine_create(2, &def, &engine), INVALID, "order");
    def.name = NULL;
    REFUSED(bolas_engine_create(2, &def, &engine), INVALID, "damping_law");

    BolasPrediction *path;
    OK(bolas_prediction_create(3, &path));
    DEF(BolasShotDef, shot, shot);
    DEF(BolasPredictorDef, predictor, predictor);
    predictor.obstacles = obstacles_of(world);
    engine = named_engine(3, "ideal");
    REFUSED(bolas_predict(engine, &shot, &predictor, path), INVALID, "obstacles");
    bolas_engine_destroy(engine);
    engine = named_engine(2, "ideal");
    REFUSED(bolas_predict(engine, &shot, &predictor, path), INVALID, "prediction");
    bolas_engine_destroy(engine);
    bolas_prediction_destroy(path);
}

// The builds for other targets have no sanitizer to count with.
#ifndef WITHOUT_SANITIZER
// From the sanitizer's runtime. GCC ships no header for it.
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                              void (*)(const volatile void *));
static volatile size_t allocations;
static void count_allocation(const volatile void *at, size_t size) { allocations += at && size; }
static void ignore_free(const volatile void *at) { (void)at; }

static void a_warm_frame_allocates_nothing(BolasWorld *world) {
    CHECK(__sanitizer_install_malloc_and_free_hooks(count_allocation, ignore_free));
    BolasEngine *engine = named_engine(2, "box2d-2.4");
    BolasWorld *copy = empty_world(2);
    BolasFields *fields;
    BolasPrediction *path;
    BolasAnswer *answer;
    BolasMesh *mesh;
    OK(bolas_fields_create(2, &fields));
    OK(bolas_prediction_create(2, &path));
    OK(bolas_answer_create(2, &answer));
    OK(bolas_mesh_create(2, &mesh));
    CHECK(allocations > 0);
    add_obstacle(obstacles_of(world), plane(DV(0, -5, 0), DV(0, 1, 0)));
    const BolasRopeId rope = add_rope(world, rope_between(V(0, 0, 0), V(2, 0, 0), 20));
    BolasClothDef net = cloth_grid(V(5, 0, 0), V(1, 0, 0), V(0, -1, 0), 4, 4);
    net.pin_top_corners = true;
    const BolasClothId cloth = add_cloth(world, net);
    BolasVec pose[16], points[100];
    size_t count;
    OK(bolas_cloth_positions(world, cloth, pose, 16, &count));
    DEF(BolasShotDef, shot, shot);
    DEF(BolasPlanetDef, planet, planet);
    DEF(BolasPredictorDef, predictor, predictor);
    DEF(BolasAimDef, aim, aim);
    planet.gm = planet.position.x = aim.to.x = aim.speed = 20;
    predictor.obstacles = obstacles_of(world);
    predictor.fields = fields;

    for (int frame = 0; frame < 40; frame++) {
        if (frame == 20) allocations = 0;
        OK(bolas_fields_clear(fields));
        OK(bolas_fields_add_planet(fields, &planet));
        OK(bolas_predict(engine, &shot, &predictor, path));
        OK(bolas_aim_solve(engine, &shot, &aim, answer));
        OK(bolas_world_move_pose(world, cloth, pose, 16));
        OK(bolas_world_advance(world, DT, NULL, 0));
        OK(bolas_world_copy_from(copy, world));
        OK(bolas_rope_smooth_points(world, rope, 4, true, points, COUNT(points), &count));
        OK(bolas_cloth_normals(world, cloth, points, COUNT(points), &count));
        CHECK(bolas_rope_positions(world, rope, points, 1, &count) == BOLAS_ERROR_SHORT_BUFFER);
        OK(bolas_mesh_clear(mesh));
        OK(bolas_rope_ribbon(world, rope, NULL, mesh));
        OK(bolas_cloth_surface(world, cloth, mesh));
    }
    CHECK(allocations == 0);
    bolas_mesh_destroy(mesh);
    bolas_answer_destroy(answer);
    bolas_prediction_destroy(path);
    bolas_fields_destroy(fields);
    bolas_world_destroy(copy);
    bolas_engine_destroy(engine);
}
#endif

void test_conventions(void) {
    void (*tests[])(BolasWorld *) = {
        an_older_definition_gets_the_defaults_of_newer_fields,
        a_size_that_no_known_header_gives_is_refused,
        older_records_and_short_buffers_are_not_overrun,
        a_nan_is_refused_by_the_name_of_its_field,
        the_mistakes_that_c_allows_are_refused,
#ifndef WITHOUT_SANITIZER
        a_warm_frame_allocates_nothing,
#endif
    };
    for (size_t i = 0; i < COUNT(tests); i++) {
        BolasWorld *world = empty_world(2);
        tests[i](world);
        bolas_world_destroy(world);
    }
}
