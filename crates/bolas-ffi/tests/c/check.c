#include "check.h"

BolasEngine *named_engine(uint32_t dimension, const char *name) {
    DEF(BolasEngineDef, engine, def);
    def.name = name;
    def.gravity.y = -10;
    BolasEngine *engine;
    OK(bolas_engine_create(dimension, &def, &engine));
    return engine;
}

BolasWorld *empty_world(uint32_t dimension) {
    BolasWorld *world;
    OK(bolas_world_create(dimension, V(0, -10, 0), &world));
    return world;
}

BolasRopeDef rope_between(BolasVec from, BolasVec to, uint32_t segments) {
    DEF(BolasRopeDef, rope, def);
    def.from = from;
    def.to = to;
    def.segments = segments;
    return def;
}

BolasClothDef cloth_grid(BolasVec origin, BolasVec across, BolasVec down, uint32_t columns,
                         uint32_t rows) {
    DEF(BolasClothDef, cloth, def);
    def.origin = origin;
    def.across = across;
    def.down = down;
    def.columns = columns;
    def.rows = rows;
    return def;
}

BolasObstacleDef plane(BolasDVec point, BolasDVec normal) {
    DEF(BolasObstacleDef, obstacle, def);
    def.shape = BOLAS_SHAPE_PLANE;
    def.point = point;
    def.normal = normal;
    return def;
}

BolasObstacleDef ball(BolasDVec center, double radius) {
    DEF(BolasObstacleDef, obstacle, def);
    def.shape = BOLAS_SHAPE_BALL;
    def.center = center;
    def.radius = radius;
    return def;
}

BolasObstacleDef cuboid(BolasDVec center, BolasDVec half_extents) {
    DEF(BolasObstacleDef, obstacle, def);
    def.shape = BOLAS_SHAPE_CUBOID;
    def.center = center;
    def.half_extents = half_extents;
    return def;
}

BolasRopeId add_rope(BolasWorld *world, BolasRopeDef def) {
    BolasRopeId id;
    OK(bolas_world_add_rope(world, &def, &id));
    return id;
}

BolasClothId add_cloth(BolasWorld *world, BolasClothDef def) {
    BolasClothId id;
    OK(bolas_world_add_cloth(world, &def, &id));
    return id;
}

BolasObstacleId add_obstacle(BolasObstacles *obstacles, BolasObstacleDef def) {
    BolasObstacleId id;
    OK(bolas_obstacles_add(obstacles, &def, &id));
    return id;
}

BolasObstacles *obstacles_of(BolasWorld *world) {
    BolasObstacles *obstacles;
    OK(bolas_world_obstacles(world, &obstacles));
    return obstacles;
}

BolasParticleId rope_particle(const BolasWorld *world, BolasRopeId rope, int32_t index) {
    BolasParticleId id;
    OK(bolas_rope_particle(world, rope, index, &id));
    return id;
}

BolasParticleId cloth_particle(const BolasWorld *world, BolasClothId cloth, int32_t vertex) {
    BolasParticleId id;
    OK(bolas_cloth_particle(world, cloth, vertex, &id));
    return id;
}

BolasParticleState particle_state(const BolasWorld *world, BolasParticleId particle) {
    BolasParticleState state;
    OK(bolas_particle_state(world, particle, &state, sizeof state));
    return state;
}

BolasRopeState rope_state(const BolasWorld *world, BolasRopeId rope) {
    BolasRopeState state;
    OK(bolas_rope_state(world, rope, &state, sizeof state));
    return state;
}

BolasClothState cloth_state(const BolasWorld *world, BolasClothId cloth) {
    BolasClothState state;
    OK(bolas_cloth_state(world, cloth, &state, sizeof state));
    return state;
}

void run(BolasWorld *world, int steps) {
    while (steps-- > 0) OK(bolas_world_step(world, DT));
}
