// The scripts of crates/bolas/tests/golden/scenarios.rs, through the C functions.

#include "check.h"

#include <inttypes.h>

static uint64_t hash;

static void hash_bits(uint64_t bits, int bytes) {
    for (int i = 0; i < bytes; i++) hash = (hash ^ (bits >> 8 * i & 0xff)) * 0x100000001b3;
}

static void hash_double(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    hash_bits(bits, sizeof bits);
}

static void hash_float(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    hash_bits(bits, sizeof bits);
}

static void hash_dvec(BolasDVec vector, uint32_t dimension) {
    hash_double(vector.x);
    hash_double(vector.y);
    if (dimension == 3) hash_double(vector.z);
}

static void hash_vecs(const BolasVec *vectors, size_t count, uint32_t dimension) {
    for (size_t i = 0; i < count; i++) {
        hash_float(vectors[i].x);
        hash_float(vectors[i].y);
        if (dimension == 3) hash_float(vectors[i].z);
    }
}

static BolasWorld *start_world(uint32_t dimension, uint32_t threads) {
    BolasWorld *world = empty_world(dimension);
    OK(bolas_world_set_threads(world, threads));
    return world;
}

static void hash_and_destroy(BolasWorld *world, uint32_t dimension) {
    BolasRopeId ropes[200];
    BolasVec positions[100];
    float tensions[100];
    size_t rope_count, count;
    OK(bolas_world_ropes(world, ropes, COUNT(ropes), &rope_count));
    for (size_t rope = 0; rope < rope_count; rope++) {
        OK(bolas_rope_positions(world, ropes[rope], positions, COUNT(positions), &count));
        hash_vecs(positions, count, dimension);
        OK(bolas_rope_tensions(world, ropes[rope], tensions, COUNT(tensions), &count));
        for (size_t i = 0; i < count; i++) hash_float(tensions[i]);
    }
    bolas_world_destroy(world);
}

static void flight(uint32_t threads) {
    (void)threads;
    const char *names[] = {"ideal",  "box2d-2.4", "box2d-3.1", "rapier",
                           "bullet", "chipmunk",  "godot"};
    DEF(BolasShotDef, shot, shot);
    shot.from = DV(0, 1, 0);
    shot.velocity = DV(8, 12, 3);
    shot.damping = 0.5;
    for (size_t name = 0; name < COUNT(names); name++) {
        BolasEngine *engine = named_engine(3, names[name]);
        for (uint32_t step = 0; step <= 240; step += 8) {
            BolasMoment moment;
            OK(bolas_flight_at_step(engine, &shot, step, &moment, sizeof moment));
            hash_dvec(moment.position, 3);
        }
        bolas_engine_destroy(engine);
    }
}

static void bounces(uint32_t threads) {
    (void)threads;
    BolasObstacles *obstacles;
    BolasFields *fields;
    BolasPrediction *path;
    OK(bolas_obstacles_create(2, &obstacles));
    OK(bolas_fields_create(2, &fields));
    OK(bolas_prediction_create(2, &path));
    add_obstacle(obstacles, cuboid(DV(0, -1, 0), DV(50, 1, 0)));
    add_obstacle(obstacles, ball(DV(3, 2, 0), 0.5));
    DEF(BolasPlanetDef, planet, planet);
    planet.position = DV(10, 8, 0);
    planet.gm = 40;
    OK(bolas_fields_add_planet(fields, &planet));
    DEF(BolasShotDef, shot, shot);
    shot.from = DV(0, 5, 0);
    shot.velocity = DV(3, 1, 0);
    shot.radius = 0.25;
    shot.restitution = 0.75;
    shot.friction = 0.5;
    DEF(BolasPredictorDef, predictor, predictor);
    predictor.fields = fields;
    predictor.obstacles = obstacles;
    predictor.steps = 180;

    const char *names[] = {"ideal", "box2d-2.4", "box2d-3.1", "rapier", "chipmunk"};
    for (size_t name = 0; name < COUNT(names); name++) {
        BolasEngine *engine = named_engine(2, names[name]);
        BolasDVec positions[181];
        size_t count;
        OK(bolas_predict(engine, &shot, &predictor, path));
        OK(bolas_prediction_positions(path, positions, COUNT(positions), &count));
        for (size_t i = 0; i < count; i++) hash_dvec(positions[i], 2);
        bolas_engine_destroy(engine);
    }
    bolas_prediction_destroy(path);
    bolas_fields_destroy(fields);
    bolas_obstacles_destroy(obstacles);
}

static void aiming(uint32_t threads) {
    (void)threads;
    BolasEngine *engine = named_engine(2, "box2d-3.1");
    BolasAnswer *answer;
    OK(bolas_answer_create(2, &answer));
    DEF(BolasShotDef, shot, shot);
    shot.from = DV(0, 1, 0);
    shot.damping = 0.25;
    DEF(BolasAimDef, aim, aim);
    aim.to = DV(20, 0, 0);
    aim.speed = 24;
    for (int with_drag = 0; with_drag < 2; with_drag++) {
        BolasSolution solutions[4];
        size_t count;
        shot.drag = with_drag * 0.015625;
        OK(bolas_aim_solve(engine, &shot, &aim, answer));
        OK(bolas_answer_solutions(answer, solutions, sizeof *solutions, COUNT(solutions), &count));
        for (size_t i = 0; i < count; i++) {
            hash_dvec(solutions[i].velocity, 2);
            hash_double(solutions[i].time);
        }
    }
    bolas_answer_destroy(answer);
    bolas_engine_destroy(engine);
}

static void ropes(uint32_t threads) {
    BolasWorld *world = start_world(3, threads);
    for (uint32_t index = 0; index < 150; index++) {
        const float z = (float)index;
        BolasRopeDef rope = rope_between(V(0, 0, z), V(2, 0, z + 0.5f), 8 + index % 50);
        rope.weights = &(BolasWeight){-1, z / 8};
        rope.weight_count = 1;
        rope.bend = index % 40 == 0 ? 1 : 0;
        add_rope(world, rope);
    }
    run(world, 60);
    hash_and_destroy(world, 3);
}

static void contacts(uint32_t threads) {
    BolasWorld *world = start_world(2, threads);
    BolasObstacleDef box = cuboid(DV(1.5, -1, 0), DV(0.25, 0.25, 0));
    box.velocity.x = -0.5;
    add_obstacle(obstacles_of(world), plane(DV(0, -2, 0), DV(0, 1, 0)));
    add_obstacle(obstacles_of(world), ball(DV(0, -0.5, 0), 0.25));
    add_obstacle(obstacles_of(world), box);
    BolasRopeDef loose = rope_between(V(-1.5f, 0, 0), V(2, 0, 0), 40);
    loose.pin_count = 0;
    loose.weights = &(BolasWeight){0, 2};
    loose.weight_count = 1;
    add_rope(world, loose);
    BolasRopeDef solid = rope_between(V(-1, 0.5f, 0), V(2, 0.5f, 0), 30);
    solid.hits_ropes = true;
    add_rope(world, solid);
    run(world, 150);
    hash_and_destroy(world, 2);
}

static void cutting(uint32_t threads) {
    BolasWorld *world = start_world(2, threads);
    OK(bolas_world_set_wind(world, V(3, 0, 0)));
    OK(bolas_world_set_gusts(world, 0.5f, 2));
    DEF(BolasAnchorDef, anchor, anchor);
    BolasRopeDef def = rope_between(V(0, 0, 0), V(-1, 0, 0), BOLAS_DEFAULT_COUNT);
    OK(bolas_world_add_anchor(world, &anchor, &def.anchor));
    def.bend = 1;
    def.drag = 0.25f;
    const BolasAnchorId hips = def.anchor;
    const BolasRopeId tail = add_rope(world, def);
    def = rope_between(V(2, 0, 0), V(6, 0, 0), BOLAS_DEFAULT_COUNT);
    def.length = 5;
    def.pins = (int32_t[]){0, -1};
    def.pin_count = 2;
    def.weights = &(BolasWeight){8, 10};
    def.weight_count = 1;
    const BolasRopeId bridge = add_rope(world, def);
    for (float frame = 1; frame <= 120; frame++) {
        const BolasPlacement placement = {.position.x = frame / 64, .angle = frame / 128};
        OK(bolas_world_move_anchor(world, hips, &placement));
        if (frame == 30) OK(bolas_world_cut(world, bridge, 12, NULL));
        if (frame == 50) OK(bolas_world_reel(world, rope_particle(world, bridge, 0), 2.5f, 1));
        if (frame == 90) OK(bolas_world_cut(world, tail, 15, NULL));
        OK(bolas_world_advance(world, 0.015625, NULL, 0));
    }
    hash_and_destroy(world, 2);
}

static void cloth(uint32_t threads) {
    BolasWorld *world = start_world(3, threads);
    OK(bolas_world_set_wind(world, V(4, 0, 1)));
    add_obstacle(obstacles_of(world), ball(DV(0, -0.75, 0), 0.5));
    add_obstacle(obstacles_of(world), cuboid(DV(0.75, -0.75, 0.5), DV(0.25, 0.25, 0.25)));
    BolasClothDef def = cloth_grid(V(0, 4, 0), V(0, -1, 0), V(1.5f, 0, 0), 24, 36);
    def.pin_top_edge = true;
    add_cloth(world, def);
    def = cloth_grid(V(-1, 0, -1), V(2, 0, 0), V(0, 0, 2), 15, 15);
    def.hits_itself = true;
    const BolasClothId sheet = add_cloth(world, def);
    const BolasRopeId rope = add_rope(world, rope_between(V(-2, 0, -1), V(-1, 0, -1), 5));
    const BolasParticleId end = rope_particle(world, rope, -1);
    OK(bolas_world_join(world, end, cloth_particle(world, sheet, 0), NULL));
    run(world, 30);
    OK(bolas_world_tear(world, cloth_particle(world, sheet, 112), V(1, 0, 0.25f), NULL));
    run(world, 30);

    BolasClothId cloths[2];
    BolasVec positions[1000];
    size_t cloth_count, count;
    OK(bolas_world_cloths(world, cloths, COUNT(cloths), &cloth_count));
    for (size_t i = 0; i < cloth_count; i++) {
        OK(bolas_cloth_positions(world, cloths[i], positions, COUNT(positions), &count));
        hash_vecs(positions, count, 3);
    }
    hash_and_destroy(world, 3);
}

#define PRINT(scenario)                                                                            \
    hash = 0xcbf29ce484222325;                                                                     \
    scenario(threads);                                                                             \
    printf(#scenario " %016" PRIx64 "\n", hash)

void print_golden_hashes(uint32_t threads) {
    PRINT(flight);
    PRINT(bounces);
    PRINT(aiming);
    PRINT(ropes);
    PRINT(contacts);
    PRINT(cutting);
    PRINT(cloth);
}
