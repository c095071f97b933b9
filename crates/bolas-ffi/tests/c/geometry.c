// The game's own geometry against the same obstacles, and volleys against single shots.

#include "check.h"

static BolasEngine *engine;
static BolasPrediction *path;

// A floor of unit tiles whose tops are at `height`. Each tile's id is 1000 + its x.
typedef struct {
    double height, z, half_width;
    int most_tiles;
} Tiles;

static void add_tiles(void *context, BolasVicinity *vicinity) {
    Tiles *tiles = context;
    BolasVicinityState box;
    OK(bolas_vicinity_state(vicinity, &box, sizeof box));
    const int first = (int)floor(box.min.x - 0.5), last = (int)ceil(box.max.x + 0.5);
    if (last - first > tiles->most_tiles) tiles->most_tiles = last - first;
    for (int x = first; x <= last && (box.layers & 1); x++) {
        const BolasObstacleDef tile =
            cuboid(DV(x, tiles->height - 0.5, tiles->z), DV(tiles->half_width, 0.5, 0));
        bolas_vicinity_add(vicinity, (uint64_t)(1000 + x), 0, &tile);
    }
}

// The ground y = 0. The context is its restitution.
static bool meet_ground(void *context, const BolasSweepDef *sweep, BolasSurface *surface) {
    CHECK(sweep->size == sizeof *sweep && sweep->layers == UINT64_MAX);
    const double above = fmax(sweep->from.y - sweep->radius, 0), fall = sweep->from.y - sweep->to.y;
    if (fall <= 0 || above > fall) return false;
    surface->id = 7;
    surface->fraction = above / fall;
    surface->point.x = sweep->from.x + (sweep->to.x - sweep->from.x) * surface->fraction;
    surface->normal.y = 2;
    surface->restitution = *(double *)context;
    return true;
}

static BolasGeometry *geometry_of(BolasShapesFn shapes, BolasSweepFn answer_sweep, void *context) {
    DEF(BolasGeometryDef, geometry, def);
    def.shapes = shapes;
    def.answer_sweep = answer_sweep;
    def.context = context;
    BolasGeometry *geometry;
    OK(bolas_geometry_create(2, &def, &geometry));
    return geometry;
}

static BolasShotDef lob(void) {
    DEF(BolasShotDef, shot, shot);
    shot.from = DV(0, 5.25, 0);
    shot.velocity = DV(3, 0, 0);
    shot.radius = 0.25;
    shot.restitution = 0.5;
    shot.friction = 0;
    return shot;
}

static BolasStatus predict_among(const BolasObstacles *obstacles, const BolasGeometry *geometry) {
    const BolasShotDef shot = lob();
    DEF(BolasPredictorDef, predictor, def);
    def.obstacles = obstacles;
    def.geometry = geometry;
    def.steps = 100;
    return bolas_predict(engine, &shot, &def, path);
}

static BolasHit first_hit(void) {
    BolasHit hits[8];
    size_t count;
    OK(bolas_prediction_hits(path, hits, sizeof *hits, COUNT(hits), &count));
    CHECK(count > 0);
    return hits[0];
}

static void tiles_bounce_a_shot_as_the_same_obstacles_do(void) {
    Tiles tiles = {0, 0, 0.5, 0};
    BolasGeometry *geometry = geometry_of(add_tiles, NULL, &tiles);
    BolasObstacles *same;
    OK(bolas_obstacles_create(2, &same));
    for (int x = -2; x < 9; x++) add_obstacle(same, cuboid(DV(x, -0.5, 0), DV(0.5, 0.5, 0)));
    BolasDVec expected[101], positions[101];
    size_t count;
    OK(predict_among(same, NULL));
    OK(bolas_prediction_positions(path, expected, COUNT(expected), &count));
    OK(predict_among(NULL, geometry));
    OK(bolas_prediction_positions(path, positions, COUNT(positions), &count));
    CHECK(count == 101 && !memcmp(positions, expected, sizeof expected));
    CHECK(first_hit().obstacle == 1003 && tiles.most_tiles < 20);

    const BolasObstacleId shelf = add_obstacle(same, plane(DV(0, 2, 0), DV(0, 1, 0)));
    OK(predict_among(same, geometry));
    CHECK(first_hit().obstacle == shelf);
    tiles.height = 3;
    OK(predict_among(same, geometry));
    CHECK(first_hit().obstacle == 1002);
    bolas_obstacles_destroy(same);
    bolas_geometry_destroy(geometry);
}

static void an_answered_sweep_gives_its_own_material(void) {
    double restitution = 0.25;
    BolasGeometry *geometry = geometry_of(NULL, meet_ground, &restitution);
    OK(predict_among(NULL, geometry));
    const BolasHit hit = first_hit();
    CHECK(hit.obstacle == 7);
    NEAR(hit.point.x, 3, 0.01);
    const double lively = hit.outgoing.y;
    restitution = BOLAS_DEFAULT;
    OK(predict_among(NULL, geometry));
    NEAR(first_hit().outgoing.y, 5, 0.1);
    CHECK(lively > 1 && lively < 4.5);
    restitution = NAN;
    REFUSED(predict_among(NULL, geometry), INVALID, "restitution");
    bolas_geometry_destroy(geometry);
}

static void tiles_block_an_aim(void) {
    Tiles tiles = {0, 0, 0.5, 0};
    BolasGeometry *geometry = geometry_of(add_tiles, NULL, &tiles);
    BolasAnswer *answer;
    OK(bolas_answer_create(2, &answer));
    const BolasShotDef shot = lob();
    DEF(BolasAimDef, aim, aim);
    aim.to = DV(6, -4, 0);
    aim.time = 1;
    aim.geometry = geometry;
    BolasAnswerState state;
    OK(bolas_aim_solve(engine, &shot, &aim, answer));
    OK(bolas_answer_state(answer, &state, sizeof state));
    CHECK(state.solution_count == 0 && state.reason == BOLAS_UNREACHABLE_BLOCKED);
    tiles.height = -10;
    OK(bolas_aim_solve(engine, &shot, &aim, answer));
    OK(bolas_answer_state(answer, &state, sizeof state));
    CHECK(state.solution_count == 1);
    bolas_answer_destroy(answer);
    bolas_geometry_destroy(geometry);
}

static void a_rope_lies_on_tiles_and_falls_when_they_sink(void) {
    Tiles tiles = {0, 0, 0.5, 0};
    BolasGeometry *geometry = geometry_of(add_tiles, NULL, &tiles);
    BolasWorld *world = empty_world(2);
    BolasRopeDef def = rope_between(V(0, 0.5f, 0), V(3, 0.5f, 0), 12);
    def.pin_count = 0;
    def.radius = 0.05f;
    const BolasParticleId middle = rope_particle(world, add_rope(world, def), 6);
    for (int step = 0; step < 180; step++) OK(bolas_world_step_among(world, DT, geometry));
    NEAR(particle_state(world, middle).position.y, 0.05, 0.01);
    tiles.height = -1;
    BolasAdvance done;
    for (int frame = 0; frame < 40; frame++)
        OK(bolas_world_advance_among(world, 0.05, geometry, &done, sizeof done));
    CHECK(done.steps >= 2);
    NEAR(particle_state(world, middle).position.y, -0.95, 0.01);
    tiles.z = 1;
    REFUSED(bolas_world_step_among(world, DT, geometry), INVALID, "center");
    bolas_world_destroy(world);

    world = empty_world(3);
    REFUSED(bolas_world_step_among(world, DT, geometry), INVALID, "geometry");
    bolas_world_destroy(world);
    bolas_geometry_destroy(geometry);
}

static void a_bad_shape_fails_the_call_that_asked_for_it(void) {
    Tiles tiles = {0, 1, 0.5, 0};
    BolasGeometry *geometry = geometry_of(add_tiles, NULL, &tiles);
    REFUSED(predict_among(NULL, geometry), INVALID, "center");
    tiles = (Tiles){0, 0, -1, 0};
    REFUSED(predict_among(NULL, geometry), INVALID, "half_extents");
    tiles.half_width = 0.5;
    OK(predict_among(NULL, geometry));
    bolas_geometry_destroy(geometry);

    DEF(BolasGeometryDef, geometry, empty);
    REFUSED(bolas_geometry_create(2, &empty, &geometry), INVALID, "shapes");
}

static void a_volley_flies_as_single_shots_do(void) {
    BolasEngine *rapier = named_engine(2, "rapier");
    BolasFields *fields;
    OK(bolas_fields_create(2, &fields));
    DEF(BolasPlanetDef, planet, planet);
    planet.position = DV(10, 0, 0);
    planet.gm = 40;
    planet.radius = 2;
    OK(bolas_fields_add_planet(fields, &planet));
    DEF(BolasVolleyDef, volley, def);
    BolasVolley *volley;
    REFUSED(bolas_volley_create(2, &def, &volley), INVALID, "steps");
    def.steps = 60;
    def.every = 0;
    REFUSED(bolas_volley_create(2, &def, &volley), INVALID, "every");
    def.every = 6;
    OK(bolas_volley_create(2, &def, &volley));

    DEF(BolasShotDef, shot, shot);
    BolasDVec fan[11], dots[11], single[61];
    for (size_t i = 0; i < COUNT(fan); i++) fan[i] = DV(20, 2 + 2.0 * (double)i, 0);
    OK(bolas_volley_fly(volley, rapier, fields, &shot, fan, COUNT(fan)));
    BolasVolleyState state;
    OK(bolas_volley_state(volley, &state, sizeof state));
    CHECK(state.shot_count == 11);
    BolasCrash crash;
    bool found;
    size_t count;
    OK(bolas_volley_crash(volley, 0, &crash, sizeof crash, &found));
    OK(bolas_volley_dots(volley, 0, dots, COUNT(dots), &count));
    CHECK(found && crash.planet == 0 && crash.step == 24 && count == 5);
    OK(bolas_volley_crash(volley, 10, &crash, sizeof crash, &found));
    CHECK(!found);

    DEF(BolasPredictorDef, predictor, predictor);
    predictor.fields = fields;
    predictor.steps = 60;
    shot.velocity = fan[10];
    OK(bolas_predict(rapier, &shot, &predictor, path));
    OK(bolas_prediction_positions(path, single, COUNT(single), &count));
    OK(bolas_volley_dots(volley, 10, dots, COUNT(dots), &count));
    CHECK(count == 11);
    for (size_t i = 0; i < count; i++) NEAR(dots[i].y, single[6 * i].y, 1e-9);

    REFUSED(bolas_volley_dots(volley, 11, dots, COUNT(dots), &count), INVALID, "shot");
    fan[3].z = 1;
    REFUSED(bolas_volley_fly(volley, rapier, NULL, &shot, fan, COUNT(fan)), INVALID, "velocities");
    bolas_volley_destroy(volley);
    bolas_fields_destroy(fields);
    bolas_engine_destroy(rapier);
}

void test_geometry_and_volleys(void) {
    engine = named_engine(2, "ideal");
    OK(bolas_prediction_create(2, &path));
    tiles_bounce_a_shot_as_the_same_obstacles_do();
    an_answered_sweep_gives_its_own_material();
    tiles_block_an_aim();
    a_rope_lies_on_tiles_and_falls_when_they_sink();
    a_bad_shape_fails_the_call_that_asked_for_it();
    a_volley_flies_as_single_shots_do();
    bolas_prediction_destroy(path);
    bolas_engine_destroy(engine);
}
