// Obstacles and fields, which shots and ropes share. Include bolas.hpp, not this.

#ifndef BOLAS_OBSTACLES_HPP
#define BOLAS_OBSTACLES_HPP

#include "glue.hpp"

namespace bolas {

class Obstacle : public detail::Builder<Obstacle, BolasObstacleDef, bolas_obstacle_def_init> {
public:
    static Obstacle plane(DVec point, DVec normal) {
        Obstacle obstacle(BOLAS_SHAPE_PLANE);
        obstacle.def_.point = point;
        obstacle.def_.normal = normal;
        return obstacle;
    }
    static Obstacle ball(DVec center, double radius) {
        Obstacle obstacle(BOLAS_SHAPE_BALL);
        obstacle.def_.center = center;
        return obstacle.radius(radius);
    }
    static Obstacle capsule(DVec from, DVec to, double radius) {
        Obstacle obstacle(BOLAS_SHAPE_CAPSULE);
        obstacle.def_.from = from;
        obstacle.def_.to = to;
        return obstacle.radius(radius);
    }
    static Obstacle cuboid(DVec center, DVec half_extents) {
        Obstacle obstacle(BOLAS_SHAPE_CUBOID);
        obstacle.def_.center = center;
        obstacle.def_.half_extents = half_extents;
        return obstacle;
    }
    template <class Points = std::initializer_list<DVec>>
    static Obstacle polygon(const Points &points) {
        return Obstacle(BOLAS_SHAPE_POLYGON, detail::converted<BolasDVec>(points));
    }
    static Obstacle triangle(DVec a, DVec b, DVec c) {
        return Obstacle(BOLAS_SHAPE_TRIANGLE, {a, b, c});
    }
    template <class Points = std::initializer_list<DVec>>
    static Obstacle chain(const Points &points) {
        return Obstacle(BOLAS_SHAPE_CHAIN, detail::converted<BolasDVec>(points));
    }
    template <class Points = std::initializer_list<DVec>>
    static Obstacle mesh(const Points &vertices, std::vector<uint32_t> indices) {
        Obstacle obstacle(BOLAS_SHAPE_MESH);
        obstacle.vertices_ = detail::converted<BolasDVec>(vertices);
        obstacle.indices_ = std::move(indices);
        return obstacle;
    }
    static Obstacle heightfield(DVec center, DVec scale, uint32_t columns,
                                std::vector<double> heights) {
        Obstacle obstacle(BOLAS_SHAPE_HEIGHTFIELD);
        obstacle.def_.center = center;
        obstacle.def_.scale = scale;
        obstacle.def_.columns = columns;
        obstacle.heights_ = std::move(heights);
        return obstacle;
    }
    template <class Points = std::initializer_list<DVec>>
    static Obstacle hull(const Points &points) {
        return Obstacle(BOLAS_SHAPE_HULL, detail::converted<BolasDVec>(points));
    }

    BOLAS_OBSTACLE_SETTERS

    // Adds a key to its track.
    Obstacle &track_key(double time, DVec position) {
        track_.push_back({time, position});
        return *this;
    }

    BolasObstacleDef def() const {
        BolasObstacleDef whole = def_;
        detail::point_at(points_, whole.points, whole.point_count);
        detail::point_at(track_, whole.track, whole.track_count);
        detail::point_at(vertices_, whole.vertices, whole.vertex_count);
        detail::point_at(indices_, whole.indices, whole.index_count);
        detail::point_at(heights_, whole.heights, whole.height_count);
        return whole;
    }

private:
    explicit Obstacle(BolasShape shape, std::vector<BolasDVec> points = {})
        : points_(std::move(points)) {
        def_.shape = shape;
    }

    std::vector<BolasDVec> points_;
    std::vector<BolasTrackKey> track_;
    std::vector<BolasDVec> vertices_;
    std::vector<uint32_t> indices_;
    std::vector<double> heights_;
};

struct Sweep : detail::Builder<Sweep, BolasSweepDef, bolas_sweep_def_init> {
    Sweep(DVec from, DVec to, double radius = 0) {
        def_.from = from;
        def_.to = to;
        def_.radius = radius;
    }

    BOLAS_SWEEP_SETTERS

    Sweep &during(double start, double end) {
        def_.during[0] = start;
        def_.during[1] = end;
        return *this;
    }
};

struct Obstacles : detail::Handle<BolasObstacles, bolas_obstacles_destroy> {
    using Handle::Handle;

    static Result<Obstacles> create(uint32_t dimension) {
        return make<Obstacles>(bolas_obstacles_create, dimension);
    }

    Result<BolasObstaclesState> state() const {
        return detail::record<BolasObstaclesState>(bolas_obstacles_state, get());
    }
    Result<> ids(std::vector<BolasObstacleId> &out) const {
        return detail::list(out, bolas_obstacles_ids, get());
    }
    Result<BolasObstacleId> add(const Obstacle &obstacle) {
        const BolasObstacleDef def = obstacle.def();
        return detail::value<BolasObstacleId>(bolas_obstacles_add, get(), &def);
    }
    Result<> replace(BolasObstacleId id, const Obstacle &obstacle) {
        return bolas_obstacles_replace(get(), id, detail::address(obstacle.def()));
    }
    Result<> move_to(BolasObstacleId id, DVec position) {
        return bolas_obstacles_move_to(get(), id, position);
    }
    Result<> remove(BolasObstacleId id) { return bolas_obstacles_remove(get(), id); }
    Result<BolasDVec> center(BolasObstacleId id) const {
        return detail::value<BolasDVec>(bolas_obstacles_center, get(), id);
    }
    Result<> set_time(double seconds) { return bolas_obstacles_set_time(get(), seconds); }
    Result<Maybe<BolasTouch>> sweep(const Sweep &path) const {
        const BolasSweepDef def = path.def();
        return detail::search<BolasTouch>(bolas_obstacles_sweep, get(), &def);
    }
};

class Planet : public detail::Builder<Planet, BolasPlanetDef, bolas_planet_def_init> {
public:
    static Planet inverse_square(DVec position, double gm) {
        Planet planet(position);
        planet.def_.gm = gm;
        return planet;
    }
    static Planet constant(DVec position, double pull) {
        Planet planet(position);
        planet.def_.pull = pull;
        return planet;
    }

    BOLAS_PLANET_SETTERS

private:
    explicit Planet(DVec position) { def_.position = position; }
};

class Region : public detail::Builder<Region, BolasRegionDef, bolas_region_def_init> {
public:
    static Region ball(DVec center, double radius, DVec acceleration) {
        Region region(center, acceleration);
        region.def_.radius = radius;
        return region;
    }
    static Region cuboid(DVec center, DVec half_extents, DVec acceleration) {
        Region region(center, acceleration);
        region.def_.half_extents = half_extents;
        return region;
    }

private:
    Region(DVec center, DVec acceleration) {
        def_.center = center;
        def_.acceleration = acceleration;
    }
};

struct Fields : detail::Handle<BolasFields, bolas_fields_destroy> {
    using Handle::Handle;

    static Result<Fields> create(uint32_t dimension) {
        return make<Fields>(bolas_fields_create, dimension);
    }

    Result<> set_wind(DVec wind) { return bolas_fields_set_wind(get(), wind); }
    Result<> add_planet(const Planet &planet) {
        return bolas_fields_add_planet(get(), detail::address(planet.def()));
    }
    Result<> add_region(const Region &region) {
        return bolas_fields_add_region(get(), detail::address(region.def()));
    }
    Result<> clear() { return bolas_fields_clear(get()); }
    Result<BolasDVec> acceleration(DVec point) const {
        return detail::value<BolasDVec>(bolas_fields_acceleration, get(), point);
    }
};

} // namespace bolas

#endif
