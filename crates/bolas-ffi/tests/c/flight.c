// Engines and free flight, against closed forms and loops written out here.

#include "check.h"

static BolasShotDef lob(void) {
    DEF(BolasShotDef, shot, shot);
    shot.from = DV(0, 1, 0);
    shot.velocity = DV(8, 12, 0);
    return shot;
}

static BolasDVec position_at(const BolasEngine *engine, BolasShotDef shot, uint32_t step) {
    BolasMoment moment;
    OK(bolas_flight_at_step(engine, &shot, step, &moment, sizeof moment));
    NEAR(moment.time, step * DT, 1e-12);
    return moment.position;
}

static void the_ideal_engine_follows_the_parabola(void) {
    BolasEngine *engine = named_engine(2, "IDEAL");
    BolasShotDef shot = lob();
    BolasDVec dots[5];
    BolasMoment moments[2];
    size_t count;
    bool found;

    OK(bolas_flight_dots_by_step(engine, &shot, 15, dots, 5));
    NEAR(dots[4].y, 1 + 12 - 5, 1e-9);
    CHECK(dots[0].y == 1 && dots[4].z == 0);
    OK(bolas_flight_dots_by_time(engine, &shot, 0.5, dots, 5));
    NEAR(dots[4].x, 16, 1e-9);
    OK(bolas_flight_dots_by_distance(engine, &shot, 0.5, dots, 5, &count));
    CHECK(count == 5);
    NEAR(hypot(dots[4].x - dots[3].x, dots[4].y - dots[3].y), 0.5, 1e-3);
    OK(bolas_flight_at_time(engine, &shot, 0.25, moments, sizeof *moments));
    NEAR(moments[0].velocity.y, 9.5, 1e-9);
    OK(bolas_flight_apex(engine, &shot, moments, sizeof *moments, &found));
    CHECK(found);
    NEAR(moments[0].position.y, 1 + 7.2, 1e-9);
    OK(bolas_flight_height_crossings(engine, &shot, 4, moments, sizeof *moments, 2, &count));
    CHECK(count == 2);
    NEAR(moments[0].time, 0.4, 1e-9);
    NEAR(moments[1].time, 2, 1e-9);
    OK(bolas_flight_plane_crossings(engine, &shot, DV(4, 0, 0), DV(1, 0, 0), moments,
                                    sizeof *moments, 2, &count));
    CHECK(count == 1);
    NEAR(moments[0].time, 0.5, 1e-9);

    shot.gravity_scale = 0;
    OK(bolas_flight_apex(engine, &shot, moments, sizeof *moments, &found));
    CHECK(!found && moments[0].time == 0);
    bolas_engine_destroy(engine);
}

static void every_rule_is_the_loop_that_it_names(void) {
    const double c = 0.01;
    const double kept[] = {0,          1 / (1 + DT * c), 1 - DT * c, exp(-DT * c), pow(1 - c, DT),
                           pow(c, DT), 1 - 60 * DT * c};
    for (BolasStepOrder order = 1; order <= BOLAS_STEP_ORDER_MOVE_DAMP_ACCELERATE; order++) {
        for (BolasDampingLaw law = 1; law <= BOLAS_DAMPING_LAW_LOST_PER_FRAME; law++) {
            double y = 1, v = 12;
            for (int step = 0; step < 90; step++) {
                if (order == BOLAS_STEP_ORDER_MOVE_DAMP_ACCELERATE) y += v * DT;
                if (order == BOLAS_STEP_ORDER_ACCELERATE_MOVE_DAMP) y += (v - 10 * DT) * DT;
                const bool damps_first = order == BOLAS_STEP_ORDER_DAMP_ACCELERATE_MOVE ||
                                         order == BOLAS_STEP_ORDER_MOVE_DAMP_ACCELERATE;
                v = damps_first ? v * kept[law] - 10 * DT : (v - 10 * DT) * kept[law];
                if (order <= BOLAS_STEP_ORDER_ACCELERATE_DAMP_MOVE) y += v * DT;
            }
            DEF(BolasEngineDef, engine, def);
            def.order = order;
            def.damping_law = law;
            def.gravity = DV(0, -10, 0);
            BolasEngine *engine;
            OK(bolas_engine_create(3, &def, &engine));
            BolasShotDef shot = lob();
            shot.damping = c;
            NEAR(position_at(engine, shot, 90).y, y, 1e-9);
            bolas_engine_destroy(engine);
        }
    }
}

static void an_engine_keeps_its_own_defaults_until_told_otherwise(void) {
    BolasEngineInfo all[64];
    size_t count, godot = 0;
    OK(bolas_engines(all, sizeof *all, COUNT(all), &count));
    while (strcmp(all[godot].name, "godot-4")) CHECK(++godot < count);
    CHECK(all[godot].gravity_2d.y == 980 && all[godot].damping == 0.1);
    CHECK(all[godot].evidence == BOLAS_EVIDENCE_READ && isinf(all[godot].max_speed));

    DEF(BolasEngineDef, engine, def);
    def.name = "godot";
    BolasEngine *engine;
    BolasEngineState state;
    BolasCoefficients step;
    OK(bolas_engine_create(2, &def, &engine));
    OK(bolas_engine_state(engine, &state, sizeof state));
    CHECK(!strcmp(state.name, "godot-4") && !*state.notes && state.dimension == 2);
    CHECK(state.gravity.y == 980 && state.dt == DT);
    OK(bolas_engine_coefficients(engine, BOLAS_DEFAULT, &step));
    CHECK(step.a != 1 - 0.1 * DT && step.a == (float)step.a);
    bolas_engine_destroy(engine);

    def.precision = BOLAS_PRECISION_DOUBLE;
    def.max_speed = 2;
    def.gravity.x = 0;
    OK(bolas_engine_create(2, &def, &engine));
    OK(bolas_engine_coefficients(engine, BOLAS_DEFAULT, &step));
    NEAR(step.a, 1 - 0.1 * DT, 1e-15);
    const BolasDVec capped = position_at(engine, lob(), 1);
    NEAR(hypot(capped.x, capped.y - 1), 2 * DT, 1e-9);
    bolas_engine_destroy(engine);
}

static void a_fitted_engine_predicts_another_throw(void) {
    BolasEngine *secret = named_engine(2, "bullet"), *fitted, *copy;
    BolasDVec positions[2][60], velocities[2][60];
    uint32_t steps[60];
    BolasFlightLogDef logs[2];
    BolasShotDef shot = lob();
    shot.damping = 0.3;
    for (int log = 0; log < 2; log++) {
        shot.velocity.x += 3;
        for (uint32_t i = 0; i < 60; i++) {
            BolasMoment moment;
            OK(bolas_flight_at_step(secret, &shot, steps[i] = 2 * i, &moment, sizeof moment));
            positions[log][i] = moment.position;
            velocities[log][i] = moment.velocity;
        }
        OK(bolas_flight_log_def_init(&logs[log], sizeof *logs));
        logs[log].sample_count = 60;
        logs[log].positions = positions[log];
        logs[log].steps = steps;
    }
    logs[0].velocities = velocities[0];
    logs[1].launch_velocity = shot.velocity;
    DEF(BolasFitDef, fit, fit);
    fit.gravity.y = -10;
    fit.logs = logs;
    fit.log_count = 2;
    OK(bolas_engine_fit(2, &fit, &fitted));
    BolasEngineState state;
    OK(bolas_engine_state(fitted, &state, sizeof state));
    CHECK(!strcmp(state.name, "custom") && state.residual < 1e-6 && state.uncertainty < 1e-3);

    DEF(BolasEngineDef, engine, saved);
    OK(bolas_engine_coefficients(fitted, BOLAS_DEFAULT, &saved.coefficients));
    saved.gravity = state.gravity;
    REFUSED(bolas_engine_create(2, &saved, &copy), INVALID, "dt");
    saved.dt = state.dt;
    OK(bolas_engine_create(2, &saved, &copy));
    shot.velocity = lob().velocity;
    NEAR(position_at(fitted, lob(), 200).y, position_at(secret, shot, 200).y, 1e-6);
    CHECK(position_at(copy, lob(), 200).y == position_at(fitted, lob(), 200).y);
    bolas_engine_destroy(fitted);

    logs[0].sample_count = 2;
    fit.log_count = 1;
    CHECK(bolas_engine_fit(2, &fit, &fitted) == BOLAS_ERROR_UNDECIDED && !fitted);
    bolas_engine_destroy(copy);
    bolas_engine_destroy(secret);
}

void test_engines_and_flight(void) {
    the_ideal_engine_follows_the_parabola();
    every_rule_is_the_loop_that_it_names();
    an_engine_keeps_its_own_defaults_until_told_otherwise();
    a_fitted_engine_predicts_another_throw();
}
