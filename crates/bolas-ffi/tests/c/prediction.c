// Obstacles, fields, bounces and aims, against closed forms.

#include "check.h"

static BolasEngine *engine;
static BolasObstacles *obstacles;
static BolasPrediction *path;
static BolasAnswer *answer;

static BolasTouch drop_on(BolasObstacleDef def, double seconds) {
    const BolasObstacleId id = add_obstacle(obstacles, def);
    DEF(BolasSweepDef, sweep, sweep);
    sweep.from.y = 10;
    sweep.to.y = -10;
    sweep.during[0] = sweep.during[1] = seconds;
    BolasTouch touch;
    bool found;
    OK(bolas_obstacles_sweep(obstacles, &sweep, &touch, sizeof touch, &found));
    CHECK(found && touch.obstacle == id);
    sweep.layers = ~(1ull << def.layer);
    OK(bolas_obstacles_sweep(obstacles, &sweep, &(BolasTouch){0}, sizeof touch, &found));
    CHECK(!found);
    OK(bolas_obstacles_remove(obstacles, id));
    return touch;
}

static void every_shape_is_where_it_was_put(void) {
    NEAR(drop_on(plane(DV(5, 1, 0), DV(0, 3, 0)), 0).fraction, 0.45, 1e-9);
    NEAR(drop_on(ball(DV(0.6, 1, 0), 1), 0).normal.x, -0.6, 1e-9);
    BolasObstacleDef def = cuboid(DV(0, 0, 0), DV(3, 1, 0));
    def.layer = 63;
    NEAR(drop_on(def, 0).point.y, 1, 1e-9);
    def.spin = acos(0);
    NEAR(drop_on(def, 1).point.y, 3, 1e-6);
    def.angle = acos(0);
    NEAR(drop_on(def, 0).point.y, 3, 1e-9);
    def.rotation.w = 2;
    NEAR(drop_on(def, 0).point.y, 1, 1e-9);
    def.spin = 0;
    def.track = (BolasTrackKey[]){{0, {0, 0, 0}}, {2, {0, 4, 0}}};
    def.track_count = 2;
    NEAR(drop_on(def, 1).point.y, 3, 1e-9);

    def = ball(DV(0, 0, 0), 0.5);
    def.shape = BOLAS_SHAPE_CAPSULE;
    def.from = DV(-1, 2, 0);
    def.to = DV(1, 2, 0);
    NEAR(drop_on(def, 0).point.y, 2.5, 1e-9);
    def.points = (BolasDVec[]){{-1, 4, 0}, {1, 4, 0}, {1, 0, 0}};
    def.point_count = 3;
    for (def.shape = BOLAS_SHAPE_POLYGON; def.shape <= BOLAS_SHAPE_CHAIN; def.shape++)
        NEAR(drop_on(def, 0).point.y, 4.5, 1e-9);
    def.shape = BOLAS_SHAPE_HULL;
    NEAR(drop_on(def, 0).point.y, 4.5, 1e-9);
    def.shape = BOLAS_SHAPE_MESH;
    def.vertices = def.points;
    def.vertex_count = 3;
    def.indices = (uint32_t[]){0, 1, 2};
    def.index_count = 3;
    NEAR(drop_on(def, 0).point.y, 4.5, 1e-9);
}

static void obstacles_can_be_moved_and_replaced(void) {
    BolasObstacleDef def = ball(DV(1, 2, 0), 1);
    const BolasObstacleId id = add_obstacle(obstacles, def);
    def.velocity.x = 3;
    OK(bolas_obstacles_replace(obstacles, id, &def));
    OK(bolas_obstacles_move_to(obstacles, id, DV(10, 20, 0)));
    OK(bolas_obstacles_set_time(obstacles, 2));
    BolasDVec center;
    BolasObstaclesState state;
    BolasObstacleId listed;
    size_t count;
    OK(bolas_obstacles_center(obstacles, id, &center));
    OK(bolas_obstacles_state(obstacles, &state, sizeof state));
    OK(bolas_obstacles_ids(obstacles, &listed, 1, &count));
    CHECK(center.x == 16 && center.y == 20 && listed == id);
    CHECK(state.time == 2 && state.obstacle_count == 1 && state.dimension == 2);
    OK(bolas_obstacles_remove(obstacles, id));
}

static BolasPredictionState predict(BolasShotDef shot, BolasPredictorDef predictor) {
    BolasPredictionState state;
    OK(bolas_predict(engine, &shot, &predictor, path));
    OK(bolas_prediction_state(path, &state, sizeof state));
    return state;
}

static BolasMoment moment_at(double time) {
    BolasMoment moment;
    bool found;
    OK(bolas_prediction_at_time(path, time, &moment, sizeof moment, &found));
    CHECK(found);
    return moment;
}

static void a_ball_bounces_as_high_as_its_restitution_says(void) {
    const BolasObstacleId floor = add_obstacle(obstacles, plane(DV(0, 0, 0), DV(0, 1, 0)));
    DEF(BolasShotDef, shot, shot);
    shot.from.y = 5.25;
    shot.radius = 0.25;
    shot.restitution = 0.5;
    DEF(BolasPredictorDef, predictor, predictor);
    predictor.obstacles = obstacles;
    predictor.max_bounces = 1;
    const BolasPredictionState state = predict(shot, predictor);
    CHECK(state.ending == BOLAS_ENDING_HIT && state.hit_count == 2);
    NEAR(state.duration, 2, 1e-6);
    NEAR(moment_at(1.5).position.y, 1.5, 1e-6);
    BolasHit hits[2];
    BolasDVec velocities[130];
    size_t count;
    OK(bolas_prediction_hits(path, hits, sizeof *hits, 2, &count));
    CHECK(hits[0].obstacle == floor && hits[0].planet == -1 && hits[0].normal.y == 1);
    NEAR(hits[0].incoming.y, -10, 1e-6);
    NEAR(hits[0].outgoing.y, 5, 1e-6);
    NEAR(hits[0].position.y - hits[0].point.y, 0.25, 1e-6);
    OK(bolas_prediction_velocities(path, velocities, COUNT(velocities), &count));
    CHECK(count == state.position_count);
    NEAR(velocities[30].y, -5, 1e-9);

    predictor.max_length = 1;
    CHECK(predict(shot, predictor).ending == BOLAS_ENDING_LENGTH);
    predictor.max_length = BOLAS_DEFAULT;
    predictor.max_bounces = BOLAS_DEFAULT_COUNT;
    predictor.stop_at_rest = true;
    CHECK(predict(shot, predictor).ending == BOLAS_ENDING_REST);
    shot.layers = 2;
    CHECK(predict(shot, predictor).position_count == 241);
    OK(bolas_obstacles_remove(obstacles, floor));
}

static void push_along_x(void *strength, const BolasDVec *position, const BolasDVec *velocity,
                         double time, BolasDVec *acceleration) {
    CHECK(acceleration->x == 0 && position->z == 0 && velocity->z == 0 && time >= 0);
    acceleration->x = *(double *)strength;
}

static void fields_and_the_games_own_force_push_a_shot(void) {
    BolasFields *fields;
    OK(bolas_fields_create(2, &fields));
    DEF(BolasRegionDef, region, fan);
    fan.half_extents = DV(100, 100, 0);
    fan.acceleration = DV(4, 10, 0);
    OK(bolas_fields_add_region(fields, &fan));
    DEF(BolasShotDef, shot, shot);
    DEF(BolasPredictorDef, predictor, predictor);
    double strength = 2;
    predictor.fields = fields;
    predictor.force = push_along_x;
    predictor.context = &strength;
    predict(shot, predictor);
    NEAR(moment_at(1).position.x, 3, 1e-9);
    NEAR(moment_at(1).position.y, 0, 1e-9);

    DEF(BolasPlanetDef, planet, planet);
    planet.position.y = -8;
    planet.pull = 6;
    planet.radius = -1;
    OK(bolas_fields_clear(fields));
    CHECK(bolas_fields_add_planet(fields, &planet) == BOLAS_ERROR_INVALID);
    planet.radius = 6;
    OK(bolas_fields_add_planet(fields, &planet));
    BolasDVec pull;
    OK(bolas_fields_acceleration(fields, DV(0, 0, 0), &pull));
    CHECK(pull.x == 0 && pull.y == -6);
    strength = 0;
    predictor.max_bounces = 0;
    predict(shot, predictor);
    BolasHit hit;
    size_t count;
    OK(bolas_prediction_hits(path, &hit, sizeof hit, 1, &count));
    CHECK(hit.planet == 0 && hit.obstacle == 0);
    NEAR(hit.time, 0.5, 1e-3);

    strength = NAN;
    REFUSED(bolas_predict(engine, &shot, &predictor, path), INVALID, "force");
    bolas_fields_destroy(fields);
}

static BolasSolution solutions[4];

static BolasAnswerState solve(BolasAimDef aim) {
    DEF(BolasShotDef, shot, shot);
    BolasAnswerState state;
    size_t count;
    OK(bolas_aim_solve(engine, &shot, &aim, answer));
    OK(bolas_answer_state(answer, &state, sizeof state));
    OK(bolas_answer_solutions(answer, solutions, sizeof *solutions, COUNT(solutions), &count));
    CHECK(count == state.solution_count);
    return state;
}

static void run_away(void *speed, double time, BolasDVec *position) {
    position->x = 20 + *(double *)speed * time;
}

// On the level, the range is v^2 sin(2 angle) / g.
static void every_kind_of_aim_obeys_the_range_equation(void) {
    const double degree = acos(0) / 90;
    DEF(BolasAimDef, aim, base);
    base.to.x = 20;
    BolasAimDef aim = base;
    aim.speed = 20;
    CHECK(solve(aim).solution_count == 2 && solve(aim).is_complete);
    NEAR(solutions[0].elevation, 15 * degree, 1e-9);
    NEAR(solutions[1].direction.y, sin(75 * degree), 1e-9);
    NEAR(solutions[1].position.x, 20, 1e-6);
    aim.elevation_limits[0] = 45 * degree;
    CHECK(solve(aim).solution_count == 1 && solutions[0].elevation > 1);
    aim.elevation_limits[1] = 50 * degree;
    CHECK(solve(aim).reason == BOLAS_UNREACHABLE_OUTSIDE_LIMITS);

    aim = base, aim.angle = 15 * degree, solve(aim);
    NEAR(solutions[0].speed, 20, 1e-6);
    aim.speed_limits[0] = 19;
    CHECK(solve(aim).solution_count == 1);
    aim.speed_limits[1] = 19.5;
    CHECK(solve(aim).reason == BOLAS_UNREACHABLE_OUTSIDE_LIMITS);
    aim = base, aim.least_speed = true, solve(aim);
    NEAR(solutions[0].speed, sqrt(200), 1e-6);
    aim = base, aim.apex = 5, solve(aim);
    NEAR(solutions[0].time, 2, 1e-6);
    aim = base, aim.time = 2, aim.target_velocity.x = 3, aim.shooter_velocity.x = 1, solve(aim);
    NEAR(solutions[0].velocity.x, 13, 1e-9);
    NEAR(solutions[0].muzzle_velocity.x, 12, 1e-9);
    aim.target_path = run_away, aim.context = &(double){5}, solve(aim);
    NEAR(solutions[0].velocity.x, 15, 1e-6);

    DEF(BolasShotDef, shot, shot);
    bool found;
    aim = base, aim.speed = 10;
    CHECK(solve(aim).reason == BOLAS_UNREACHABLE_OUT_OF_RANGE);
    OK(bolas_answer_closest(answer, solutions, sizeof *solutions, &found));
    CHECK(found);
    // The distance to the envelope of all arcs, y = 5 - x^2 / 20.
    NEAR(solutions[0].miss, 7.674, 0.01);
    OK(bolas_aim_longest_range(engine, &shot, &aim, solutions, sizeof *solutions, &found));
    NEAR(solutions[0].position.x, 10, 1e-6);

    const BolasObstacleId wall = add_obstacle(obstacles, cuboid(DV(10, 0, 0), DV(1, 3, 0)));
    aim.speed = 20, aim.obstacles = obstacles;
    CHECK(solve(aim).blocked_count == 1);
    BolasBlocked blocked;
    size_t count;
    OK(bolas_answer_blocked(answer, &blocked, sizeof blocked, 1, &count));
    CHECK(blocked.obstacle == wall && blocked.planet == -1);
    NEAR(blocked.position.x, 9, 1e-3);
    NEAR(blocked.velocity.y, 20 * sin(15 * degree), 1e-6);

    BolasAimDef banked = aim;
    banked.bounces = 1, banked.budget = 20000;
    bool finished = false;
    int calls = 0;
    for (; !finished; calls++)
        OK(bolas_aim_advance(engine, &shot, &banked, answer, 1000, &finished));
    const uint32_t searched = solve(banked).steps_flown;
    banked.warm_start = true;
    CHECK(calls > 2 && solve(banked).solution_count > 0 && solve(banked).steps_flown < searched / 2);

    aim.time = 1;
    REFUSED(bolas_aim_solve(engine, &shot, &aim, answer), INVALID, "time");
    CHECK(bolas_aim_solve(engine, &shot, &base, answer) == BOLAS_ERROR_INVALID);
}

void test_prediction_and_aiming(void) {
    engine = named_engine(2, "ideal");
    OK(bolas_obstacles_create(2, &obstacles));
    OK(bolas_prediction_create(2, &path));
    OK(bolas_answer_create(2, &answer));
    every_shape_is_where_it_was_put();
    obstacles_can_be_moved_and_replaced();
    a_ball_bounces_as_high_as_its_restitution_says();
    fields_and_the_games_own_force_push_a_shot();
    every_kind_of_aim_obeys_the_range_equation();
    bolas_answer_destroy(answer);
    bolas_prediction_destroy(path);
    bolas_obstacles_destroy(obstacles);
    bolas_engine_destroy(engine);
}
