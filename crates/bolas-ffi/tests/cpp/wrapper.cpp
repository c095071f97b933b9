// The C++ header, built with and without exceptions. The C tests cover the physics.

#include <bolas.hpp>

#include <array>
#include <cmath>
#include <cstring>
#include <type_traits>

#define CHECK(...)                                                                                 \
    ((__VA_ARGS__) ? void()                                                                        \
                   : (std::fprintf(stderr, "wrapper.cpp:%d: not so: %s\nlast error: %s\n",         \
                                   __LINE__, #__VA_ARGS__, bolas_error_message()),                 \
                      std::exit(1)))

using namespace bolas;

namespace {

// As Box2D's, with constructors; as raylib's, plain; and whole pixels.
struct Flat {
    Flat() {}
    Flat(float x_part, float y_part) : x(x_part), y(y_part) {}
    float x, y;
};
struct Solid {
    float x, y, z;
};
struct Pixel {
    int x, y;
};

bool near(double value, double expected) { return std::fabs(value - expected) < 1e-3; }

static_assert(!std::is_copy_constructible<World>::value, "a handle has one owner");
static_assert(std::is_nothrow_move_constructible<World>::value, "a handle can live in a vector");
static_assert(!std::is_convertible<double, Vec>::value, "a number is not a vector");

Engine ideal(uint32_t dimension) {
    return Engine::create(dimension, EngineDef("ideal").gravity(Pixel{0, -10})).value();
}

void any_vector_type_goes_in_and_comes_out() {
    const Engine engine = ideal(3);
    const Flight flight = Shot(Flat(0, 1), Solid{8, 12, 3}).flight(engine);
    std::vector<Solid> solid;
    std::vector<Flat> flat(100, Flat(0, 0));
    std::vector<BolasDVec> plain;
    std::vector<BolasMoment> moments;
    CHECK(flight.dots_by_step(30, 3, solid) && solid.size() == 3 && near(solid[2].z, 3));
    CHECK(flight.dots_by_time(1, 2, flat) && flat.size() == 2 && near(flat[1].y, 8));
    CHECK(flight.dots_by_distance(1, 9, plain) && plain.size() == 9);
    CHECK(near(flight.apex()->time, 1.2) && flight.apex().value());
    CHECK(to<Pixel>(flight.at_time(1.01)->position).x == 8 && near(flight.at_step(6)->time, 0.1));
    CHECK(flight.height_crossings(4, moments) && moments.size() == 2);
    CHECK(flight.plane_crossings({4, 0}, {1, 0}, moments) && moments.size() == 1);
    CHECK(!flight.dots_by_step(1, static_cast<size_t>(-1), flat) && flat.empty());
}

double top_of(const Obstacle &obstacle) {
    Obstacles level = Obstacles::create(3).value();
    CHECK(level.add(obstacle));
    return level.sweep(Sweep({0.5, 9, 0.5}, {0.5, -9, 0.5}))->point.y;
}

void levels_keep_their_own_arrays() {
    CHECK(near(top_of(Obstacle::mesh({{0, 1, 0}, {2, 1, 0}, {0, 1, 2}}, {0, 1, 2})), 1));
    CHECK(near(top_of(Obstacle::heightfield({0, 0, 0}, {2, 4, 2}, 2, {0, 1, 0, 1})), 3));
    CHECK(near(top_of(Obstacle::hull({{0, 2, 0}, {2, 2, 0}, {0, 2, 2}, {0, 0, 0}})), 2));
}

void shots_bounce_and_aim_with_lambdas() {
    const Engine engine = ideal(2);
    Obstacles level = Obstacles::create(2).value();
    const std::array<Flat, 2> ground = {{Flat(-50, -5), Flat(50, -5)}};
    const BolasObstacleId floor = level.add(Obstacle::chain(ground)).value();
    const Obstacle lift = Obstacle::polygon({{20, 0}, {22, 0}, {22, 2}, {20, 2}})
                              .track_key(0, {21, 1})
                              .track_key(1, {21, 11});
    const BolasObstacleId moving = level.add(lift).value();
    CHECK(near(level.sweep(Sweep({21, 20}, {21, 0}).during(1, 1))->point.y, 12));
    CHECK(level.remove(moving) && !level.sweep(Sweep({21, 20}, {21, 0})).value());

    Fields fields = Fields::create(2).value();
    CHECK(fields.add_region(Region::ball({0, 0}, 99, {1, 0})));
    CHECK(fields.add_planet(Planet::constant({500, 0}, 7).range(1)));
    Prediction path = Prediction::create(2).value();
    const double push = 3;
    // A copy must call its own lambda, not that of the temporary that it came from.
    const Predictor predictor = Predictor(engine).obstacles(level).fields(fields).force(
        [push](DVec, DVec, double) { return DVec(push, 0); });
    std::vector<BolasHit> hits;
    CHECK(predictor.predict_into(Shot({0, 0}), path) && path.hits(hits));
    CHECK(hits.at(0).obstacle == floor && near(hits[0].point.x, 2));
    std::vector<Flat> velocities;
    CHECK(path.velocities(velocities) && near(velocities.at(30).x, 2));
    CHECK(!path.at_time(99).value());

    Answer answer = Answer::create(2).value();
    std::vector<BolasSolution> solutions;
    Aim aim = Aim(Shot({0, 0}), {0, 0}).speed(20).target_path([](double) { return Flat(20, 0); });
    CHECK(aim.solve_into(engine, answer) && answer.solutions(solutions) && solutions.size() == 2);
    CHECK(aim.elevation_limits(1, 1.5).solve_into(engine, answer));
    CHECK(answer.state()->solution_count == 1);
    CHECK(near(Aim(Shot({0, 0}), {1, 0}).speed(10).longest_range(engine)->position.x, 10));
}

void the_games_own_geometry_and_volleys_take_lambdas_and_vectors() {
    const Engine engine = Engine::create(2, EngineDef("ideal").gravity({0, -10})).value();
    const double height = -5;
    Geometry made = Geometry::create(2, [height](Vicinity box) {
                        if (box.state()->min.y < height)
                            CHECK(box.add(9, 0, Obstacle::plane({0, height}, {0, 1})));
                    }).value();
    const Geometry ground = std::move(made);
    Prediction path = Prediction::create(2).value();
    std::vector<BolasHit> hits;
    CHECK(Predictor(engine).geometry(ground).predict_into(Shot({0, 0}), path) && path.hits(hits));
    CHECK(hits.at(0).obstacle == 9 && near(hits[0].time, 1));
    World world = World::create(2, {0, -10}).value();
    const BolasParticleId bead = world.add_particle(Particle({0, -4.5}).radius(0.25f)).value();
    for (int step = 0; step < 60; ++step) CHECK(world.step_among(1.0 / 60, ground));
    CHECK(world.advance_among(0.11, ground)->steps == 6);
    CHECK(std::fabs(world.particle(bead)->position.y + 4.75f) < 0.01f);
    CHECK(Geometry::create(2, nullptr).error().field() == "shapes");

    Volley volley = Volley::create(2, VolleyDef(60).every(30)).value();
    std::vector<Flat> dots;
    CHECK(volley.fly(engine, Fields(), Shot({0, 0}), std::vector<Flat>{Flat(1, 0), Flat(2, 5)}));
    CHECK(volley.state()->shot_count == 2 && !volley.crash(1).value());
    CHECK(volley.dots(1, dots) && dots.size() == 3 && near(dots[2].x, 2) && near(dots[2].y, 0));
}

void an_engine_is_fitted_and_made_again() {
    const EngineDef rule =
        EngineDef(BOLAS_STEP_ORDER_ACCELERATE_DAMP_MOVE, BOLAS_DAMPING_LAW_LINEAR);
    const Engine secret = Engine::create(2, EngineDef(rule).gravity({0, -10}).dt(0.02)).value();
    const Flight flight = Shot({0, 0}, {5, 9}).damping(0.5).flight(secret);
    FlightLog log;
    for (uint32_t step = 0; step < 90; ++step)
        log.sample(flight.at_step(step)->position, flight.at_step(step)->velocity);
    const BolasCoefficients found = Engine::fit(2, {0, -10}, 0.02, {log})->coefficients().value();
    CHECK(near(found.a, 0.99));
    CHECK(Engine::create(2, EngineDef(0.02, found))->coefficients()->d == found.d);
    std::vector<BolasEngineInfo> all;
    CHECK(engines(all) && !std::strcmp(all.at(0).name, "ideal"));
}

void a_world_is_built_drawn_and_rolled_back() {
    World world = World::create(3, {0, -10}).value();
    const BolasAnchorId hand = world.add_anchor(Anchor({0, 0})).value();
    // The definition keeps its own copy of each list.
    const Rope def = Rope({0, 0}, {4, 0}).length(5).pins({0, -1}).weight(10, 80).anchor(hand);
    const BolasRopeId bridge = world.add_rope(def).value();
    const BolasRopeId tail = world.add_rope(Rope::through({{9, 0}, {9, -1}, {9, -2}})).value();
    CHECK(world.particle(world.rope(tail).particle(0).value())->is_pinned);
    CHECK(world.particle(world.rope(bridge).particle(10).value())->mass > 80);
    const std::vector<Solid> corners = {{0, 5, 0}, {1, 5, 0}, {1, 4, 0}, {0, 4, 0}};
    const BolasClothId quad =
        world.add_cloth(Cloth::mesh(corners, {0, 1, 2, 3}, {4}).pins({0})).value();
    CHECK(world.add_cloth(Cloth::grid({0, 9}, {1, 0}, {0, -1}, 3, 3).pin_top_corners()));
    CHECK(world.move_pose(quad, corners) && world.move_anchor(hand, Solid{0, 0, 0.1f}));
    CHECK(world.advance(0.11)->steps == 6);

    std::vector<uint8_t> snapshot;
    std::vector<Solid> points, again;
    CHECK(world.save(snapshot) && world.step(0.02) && world.rope(bridge).positions(points));
    CHECK(world.cut(bridge, 3) && world.restore(snapshot) && world.step(0.02));
    CHECK(world.rope(bridge).positions(again) && again.size() == 21);
    CHECK(!std::memcmp(points.data(), again.data(), 21 * sizeof(Solid)));
    CHECK(world.rope(tail).meeting_pins().drawn_positions(points) && points.size() == 3);
    CHECK(world.rope(tail).smooth_points(50, points) && points.size() == 101);
    CHECK(world.rope(tail).velocities(points) && world.cloth(quad).velocities(points));
    CHECK(world.cloth(quad).positions(points) && points.size() == 4 && near(points[0].y, 5));
    CHECK(world.cloth(quad).normals(points) && world.cloth(quad).drawn_positions(points));
    const Cloth skirt = Cloth::mesh(corners, {0, 1, 2, 3}, {4}).preset(BOLAS_CLOTH_PRESET_SKIRT);
    BoundMesh lining = BoundMesh::create(3, Cloth(skirt).backstops({0, 0, 1, 1}), corners).value();
    CHECK(world.set_cloth_material(quad, skirt) && lining.deform(world.cloth(quad).meeting_pins()));
    CHECK(lining.positions(points) && world.cloth(quad).meeting_pins().drawn_positions(again));
    CHECK(near(points[2].y, again[2].y) && lining.normals(points) && points.empty());

    Mesh mesh = Mesh::create(3).value();
    std::vector<uint32_t> indices;
    CHECK(world.rope(tail).tube(Skin().sides(5).per_segment(1).caps(false), mesh));
    CHECK(world.cloth(quad).surface(mesh) && mesh.indices(indices) && mesh.positions(points));
    CHECK(indices.size() == 2 * 5 * 6 + 6 && mesh.normals(again) && again.size() == points.size());
    CHECK(world.ray({8, -0.5}, {10, -0.5})->rope == tail);
    CHECK(world
              .swipe(
                  Swipe({8, -0.5, -1}, {10, -0.5, -1}).tip_from({8, -0.5, 1}).tip_to({10, -0.5, 1}))
              .value() == 1);
}

void particles_and_bodies_are_read_as_records() {
    World world = World::create(2, {0, 0}).value();
    const Placement turned = Placement::at({1, 2}).angle(0.5f);
    const BolasBodyId crate = world.add_body(Body(turned, 9).radius(1).spin(1)).value();
    const BolasParticleId post = world.add_particle(Particle({5, 0}).pinned(true)).value();
    const BolasParticleId bob = world.add_particle(Particle({5, -1}).mass(2)).value();
    const BolasStickId rod = world.add_stick(Stick(post, bob)).value();
    CHECK(world.step(0.1) && near(world.body(crate)->placement.angle, 0.6));
    CHECK(world.sync_body(crate, Body(world.body(crate)->placement, 9)) && world.step(0.1));
    CHECK(near(world.body(crate)->placement.angle, 0.6) && world.stick(rod)->to == bob);
    CHECK(world.push(bob, {4, 0}) && near(world.particle(bob)->velocity.x, 2));
}

void owners_move_and_borrowed_obstacles_may_outlive_their_world() {
    Obstacles borrowed;
    std::vector<World> worlds;
    for (int i = 0; i < 5; ++i) worlds.push_back(World::create(2, {0, -10}).value());
    borrowed = worlds[0].obstacles();
    CHECK(borrowed.add(Obstacle::ball({0, 0}, 1)));
    World world = std::move(worlds[0]);
    CHECK(worlds[0].step(0.01).error().status() == BOLAS_ERROR_NULL);
    CHECK(static_cast<const World &>(world).obstacles().state()->obstacle_count == 1);
    world = std::move(worlds[1]);
    CHECK(world.obstacles().state()->obstacle_count == 0);
}

void an_error_is_a_value_that_keeps_its_text() {
    World world = World::create(2, {0, -10}).value();
    const Result<BolasRopeId> bad = world.add_rope(Rope({0, 0}, {1, 0}).mass(-1));
    std::vector<Flat> points(3, Flat(0, 0));
    const Result<> stale = world.rope(7).positions(points);
    CHECK(!stale && stale.error().status() == BOLAS_ERROR_STALE_ID && points.empty());
    CHECK(!bad && bad.error().field() == "mass" && std::strstr(bad.error().what(), "`mass`"));
    CHECK(world.set_wind(Solid{0, 0, 1}).error().field() == "wind");
#ifdef __cpp_exceptions
    try {
        bad.value();
        CHECK(false);
    } catch (const std::exception &error) {
        CHECK(std::strstr(error.what(), "`mass`"));
    }
#endif
}

} // namespace

int main(int argc, char **argv) {
    // For the check that value() says why it aborts.
    if (argc > 1) Engine::create(2, EngineDef(argv[1])).value();

    any_vector_type_goes_in_and_comes_out();
    levels_keep_their_own_arrays();
    shots_bounce_and_aim_with_lambdas();
    the_games_own_geometry_and_volleys_take_lambdas_and_vectors();
    an_engine_is_fitted_and_made_again();
    a_world_is_built_drawn_and_rolled_back();
    particles_and_bodies_are_read_as_records();
    owners_move_and_borrowed_obstacles_may_outlive_their_world();
    an_error_is_a_value_that_keeps_its_text();
    std::printf("the C++ tests pass as C++ %ld\n", __cplusplus);
}
