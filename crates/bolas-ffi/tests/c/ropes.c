// Ropes, particles, anchors, bodies and snapshots, against statics.

#include "check.h"

static BolasWorld *world;

static BolasRopeDef plumb_line(void) { return rope_between(V(0, 0, 0), V(0, -2, 0), 10); }

static void a_hanging_weight_loads_the_rope_and_its_pin(void) {
    BolasRopeDef def = plumb_line();
    def.mass = 2;
    def.weights = &(BolasWeight){-1, 50};
    def.weight_count = 1;
    def.compliance = 0.0001f;
    def.damping = 5;
    const BolasRopeId rope = add_rope(world, def);
    run(world, 300);
    float tensions[10];
    size_t count;
    OK(bolas_rope_tensions(world, rope, tensions, 10, &count));
    NEAR(tensions[9], 501, 1);
    const BolasParticleState pin = particle_state(world, rope_particle(world, rope, 0));
    const BolasParticleState end = particle_state(world, rope_particle(world, rope, -1));
    NEAR(pin.pin_force.y, -520, 1);
    CHECK(pin.is_pinned && !end.is_pinned && end.rope == rope && end.index == 10 && !end.cloth);
    const BolasRopeState state = rope_state(world, rope);
    NEAR(state.length - state.rest_length, 0.051, 0.001);
    CHECK(state.particle_count == 11 && state.is_asleep);

    BolasStepCost asleep, awake;
    OK(bolas_rope_cost(world, rope, &asleep, sizeof asleep));
    OK(bolas_world_set_mass(world, rope_particle(world, rope, -1), 60));
    run(world, 1);
    OK(bolas_rope_cost(world, rope, &awake, sizeof awake));
    CHECK(!strcmp(asleep.kernel, "none") && asleep.passes == 0);
    CHECK(!strcmp(awake.kernel, "chain") && awake.substeps > 0 && awake.contacts == 0);
}

static void ropes_are_cut_reeled_swiped_and_picked(void) {
    const BolasRopeId rope = add_rope(world, plumb_line());
    BolasSpot spot;
    bool found;
    OK(bolas_world_ray(world, V(-1, -0.5f, 0), V(1, -0.5f, 0), 0, &spot, sizeof spot, &found));
    CHECK(found && spot.rope == rope && spot.segment == 2 && !spot.cloth && spot.normal.x < -0.99);
    NEAR(spot.share, 0.5, 1e-3);
    OK(bolas_world_nearest(world, V(3, -2, 0), INFINITY, &spot, sizeof spot, &found));
    CHECK(found && spot.particle == rope_particle(world, rope, -1));
    OK(bolas_world_nearest(world, V(3, -2, 0), 1, &spot, sizeof spot, &found));
    CHECK(!found && !spot.rope);

    BolasRopeId piece;
    OK(bolas_world_cut(world, rope, 7, &piece));
    NEAR(rope_state(world, piece).rest_length, 0.5, 1e-5);
    DEF(BolasSwipeDef, swipe, swipe);
    swipe.from = V(-1, -1.1f, 0);
    swipe.to = V(1, -1.1f, 0);
    BolasCut cut;
    size_t count;
    OK(bolas_world_swipe(world, &swipe, &count));
    CHECK(count == 1);
    OK(bolas_world_cuts(world, &cut, sizeof cut, 1, &count));
    CHECK(cut.rope == rope && cut.segment == 5 && cut.piece && cut.piece != piece);
    OK(bolas_world_reel(world, rope_particle(world, rope, 0), 3, 2));
    run(world, 180);
    NEAR(rope_state(world, rope).length, 3, 0.01);
}

static void a_winch_follows_runs_free_and_stalls(void) {
    const BolasRopeId rope = add_rope(world, plumb_line());
    const BolasParticleId drum = rope_particle(world, rope, 0);
    OK(bolas_world_set_length(world, drum, 1.999f));
    run(world, 1);
    NEAR(rope_state(world, rope).rest_length, 1.999, 1e-5);
    OK(bolas_world_spool(world, drum, 3, 0));
    run(world, 90);
    NEAR(rope_state(world, rope).rest_length, 3, 1e-3);

    OK(bolas_world_set_winch_force(world, rope, 1));
    OK(bolas_world_reel(world, drum, 1, 1));
    BolasEvent event = {0};
    size_t count = 0;
    for (int step = 0; step < 30 && !count; step++) {
        run(world, 1);
        OK(bolas_world_events(world, &event, sizeof event, 1, &count));
    }
    CHECK(event.kind == BOLAS_EVENT_WINCH_STALLED && event.rope == rope && event.force > 1);
}

static void breaking_is_an_event(void) {
    BolasRopeDef def = plumb_line();
    def.break_force = 100;
    const BolasRopeId rope = add_rope(world, def);
    OK(bolas_world_set_mass(world, rope_particle(world, rope, -1), 500));
    BolasParticleId ends[2];
    DEF(BolasParticleDef, particle, particle);
    for (int i = 0; i < 2; i++) {
        particle.position = V(5, (float)-i, 0);
        particle.pinned = i == 0;
        particle.mass = 30;
        OK(bolas_world_add_particle(world, &particle, &ends[i]));
    }
    DEF(BolasStickDef, stick, stick);
    stick.from = ends[0];
    stick.to = ends[1];
    stick.break_force = 100;
    BolasStickId weak;
    BolasStickState state;
    OK(bolas_world_add_stick(world, &stick, &weak));
    OK(bolas_stick_state(world, weak, &state, sizeof state));
    CHECK(state.from == ends[0] && state.to == ends[1]);

    BolasAdvance advance;
    OK(bolas_world_set_catch_up(world, 6));
    OK(bolas_world_set_dt(world, 0.01));
    OK(bolas_world_advance(world, 1, &advance, sizeof advance));
    CHECK(advance.steps == 6);
    NEAR(advance.dropped, 0.94, 0.011);
    BolasEvent events[8];
    size_t count, seen = 0;
    OK(bolas_world_events(world, events, sizeof *events, COUNT(events), &count));
    for (const BolasEvent *event = events; event < events + count; event++) {
        CHECK(event->force > 100);
        if (event->kind == BOLAS_EVENT_STICK_BROKE && event->stick == weak) seen |= 1;
        if (event->kind == BOLAS_EVENT_ROPE_BROKE && event->rope == rope) {
            CHECK(rope_state(world, event->piece).rest_length < 2);
            seen |= 2;
        }
    }
    CHECK(seen == 3);
    REFUSED(bolas_stick_state(world, weak, &state, sizeof state), STALE_ID, "stick");
}

static void a_particle_is_pushed_pinned_and_dragged(void) {
    OK(bolas_world_set_gravity(world, V(0, 0, 0)));
    DEF(BolasParticleDef, particle, def);
    def.mass = 2;
    def.velocity.y = 1;
    BolasParticleId id;
    OK(bolas_world_add_particle(world, &def, &id));
    OK(bolas_world_push(world, id, V(6, 0, 0)));
    run(world, 60);
    NEAR(particle_state(world, id).position.x, 3, 1e-4);
    OK(bolas_world_set_drawn_share(world, 0.5f));
    NEAR(particle_state(world, id).drawn_position.y, 1 - DT / 2, 1e-4);
    OK(bolas_world_set_velocity(world, id, V(0, 0, 0)));
    OK(bolas_world_grab(world, id, V(4, 4, 0), 1e6f));
    run(world, 120);
    NEAR(particle_state(world, id).position.y, 4, 0.01);
    OK(bolas_world_release(world, id));
    OK(bolas_world_move_pin(world, id, V(4, 5, 0)));
    run(world, 1);
    OK(bolas_world_unpin(world, id));
    CHECK(!particle_state(world, id).is_pinned);
    NEAR(particle_state(world, id).position.y, 5, 1e-5);
}

static void an_anchor_carries_its_rope_and_its_obstacle(void) {
    DEF(BolasAnchorDef, anchor, anchor);
    BolasRopeDef def = rope_between(V(1, 0, 0), V(1, -2, 0), 10);
    OK(bolas_world_add_anchor(world, &anchor, &def.anchor));
    const BolasRopeId rope = add_rope(world, def);
    const BolasObstacleId limb = add_obstacle(obstacles_of(world), ball(DV(-3, 0, 0), 0.1));
    OK(bolas_world_attach_obstacle(world, limb, def.anchor));
    const BolasPlacement turned = {.position.x = 100, .angle = (float)acos(0)};
    OK(bolas_world_teleport(world, def.anchor, &turned, BOLAS_TELEPORT_RESET));
    NEAR(particle_state(world, rope_particle(world, rope, -1)).position.x, 102, 1e-3);
    run(world, 1);
    BolasDVec center;
    OK(bolas_obstacles_center(obstacles_of(world), limb, &center));
    NEAR(center.y, -3, 1e-4);
    OK(bolas_world_remove_anchor(world, def.anchor));
    CHECK(!particle_state(world, rope_particle(world, rope, 0)).is_pinned);
}

static void a_rope_bears_a_body_and_the_floor_bears_a_rope(void) {
    const BolasRopeId rope = add_rope(world, plumb_line());
    DEF(BolasBodyDef, body, def);
    def.placement = (BolasPlacement){.position.y = -2, .angle = 0.5f};
    def.mass = 100;
    BolasBodyId crate;
    OK(bolas_world_add_body(world, &def, &crate));
    OK(bolas_world_tie(world, rope_particle(world, rope, -1), crate, NULL));
    const BolasObstacleId floor =
        add_obstacle(obstacles_of(world), plane(DV(0, -5, 0), DV(0, 1, 0)));
    DEF(BolasRopeDef, rope, lying);
    lying.points = (BolasVec[]){{1, -4.9f, 0}, {2, -4.9f, 0}, {3, -4.9f, 0}};
    lying.point_count = 3;
    lying.pin_count = 0;
    lying.mass = 3;
    add_rope(world, lying);
    for (int step = 0; step < 90; step++) {
        OK(bolas_world_sync_body(world, crate, &def));
        run(world, 1);
    }
    BolasBodyState state;
    BolasImpulse impulse;
    OK(bolas_body_state(world, crate, &state, sizeof state));
    OK(bolas_world_impulse_on(world, floor, &impulse));
    NEAR(state.impulse.linear.y / DT, 1000, 10);
    NEAR(state.placement.angle, 0.5, 1e-3);
    CHECK(state.placement.rotation.w == 0);
    NEAR(impulse.linear.y / DT, -30, 0.5);
}

static void a_snapshot_and_a_copy_go_on_to_the_same_bits(void) {
    BolasObstacles *obstacles = obstacles_of(world);
    const BolasObstacleId peg = add_obstacle(obstacles, ball(DV(1, -1, 0), 0.2));
    const BolasRopeId rope = add_rope(world, rope_between(V(0, 0, 0), V(3, 0, 0), 30));
    run(world, 20);
    size_t size, count;
    OK(bolas_world_save(world, NULL, 0, &size));
    unsigned char *bytes = malloc(size);
    REFUSED(bolas_world_save(world, bytes, size - 1, &count), SHORT_BUFFER, "capacity");
    OK(bolas_world_save(world, bytes, size, &count));
    CHECK(count == size && !memcmp(bytes, "BOLASNAP", 8));
    BolasWorld *copy = empty_world(2), *solid = empty_world(3);
    OK(bolas_world_copy_from(copy, world));
    OK(bolas_world_copy_from(copy, copy));
    REFUSED(bolas_world_copy_from(solid, world), INVALID, "source");
    REFUSED(bolas_world_restore(solid, bytes, size), INVALID, "snapshot");

    BolasVec expected[31], actual[31];
    run(world, 40);
    OK(bolas_rope_positions(world, rope, expected, 31, &count));
    OK(bolas_world_remove_rope(world, rope));
    OK(bolas_obstacles_remove(obstacles, peg));
    for (size_t at = 0; at < size; at += 7) {
        CHECK(bolas_world_restore(world, bytes, at) != BOLAS_OK);
        bytes[at] ^= 0x40;
        CHECK(bolas_world_restore(world, bytes, size) != BOLAS_OK);
        bytes[at] ^= 0x40;
    }
    REFUSED(bolas_rope_positions(world, rope, actual, 31, &count), STALE_ID, "rope");
    OK(bolas_world_restore(world, bytes, size));
    // A world's obstacles outlast a restore, and destroying them does nothing.
    bolas_obstacles_destroy(obstacles);
    OK(bolas_obstacles_center(obstacles, peg, &(BolasDVec){0}));
    BolasWorld *both[] = {world, copy};
    for (int i = 0; i < 2; i++) {
        BolasWorldState state;
        run(both[i], 40);
        OK(bolas_rope_positions(both[i], rope, actual, 31, &count));
        OK(bolas_world_state(both[i], &state, sizeof state));
        CHECK(!memcmp(actual, expected, sizeof actual) && state.gravity.y == -10);
        NEAR(state.time, 1, 1e-9);
    }
    free(bytes);
    bolas_world_destroy(solid);
    bolas_world_destroy(copy);
}

void test_ropes(void) {
    void (*tests[])(void) = {
        a_hanging_weight_loads_the_rope_and_its_pin,
        ropes_are_cut_reeled_swiped_and_picked,
        a_winch_follows_runs_free_and_stalls,
        breaking_is_an_event,
        a_particle_is_pushed_pinned_and_dragged,
        an_anchor_carries_its_rope_and_its_obstacle,
        a_rope_bears_a_body_and_the_floor_bears_a_rope,
        a_snapshot_and_a_copy_go_on_to_the_same_bits,
    };
    for (size_t i = 0; i < COUNT(tests); i++) {
        world = empty_world(2);
        tests[i]();
        bolas_world_destroy(world);
    }
}
