// The definitions of what goes into a world. Include bolas.hpp, not this.

#ifndef BOLAS_PARTS_HPP
#define BOLAS_PARTS_HPP

#include "glue.hpp"

namespace bolas {

class Rope : public detail::Builder<Rope, BolasRopeDef, bolas_rope_def_init> {
public:
    Rope(Vec from, Vec to) {
        def_.from = from;
        def_.to = to;
    }
    template <class Points = std::initializer_list<Vec>> static Rope through(const Points &points) {
        Rope rope = Rope(Vec(), Vec());
        rope.points_ = detail::converted<BolasVec>(points);
        return rope;
    }

    BOLAS_ROPE_SETTERS

    Rope &pins(std::vector<int32_t> particles) {
        pins_ = std::move(particles);
        return *this;
    }
    Rope &weight(int32_t at, float added_mass) {
        weights_.push_back({at, added_mass});
        return *this;
    }

    BolasRopeDef def() const {
        BolasRopeDef whole = def_;
        detail::point_at(points_, whole.points, whole.point_count);
        detail::point_at(pins_, whole.pins, whole.pin_count);
        detail::point_at(weights_, whole.weights, whole.weight_count);
        return whole;
    }

private:
    std::vector<BolasVec> points_;
    std::vector<int32_t> pins_ = std::vector<int32_t>(def_.pins, def_.pins + def_.pin_count);
    std::vector<BolasWeight> weights_;
};

class Cloth : public detail::Builder<Cloth, BolasClothDef, bolas_cloth_def_init> {
public:
    static Cloth grid(Vec origin, Vec across, Vec down, uint32_t columns, uint32_t rows) {
        Cloth cloth;
        cloth.def_.origin = origin;
        cloth.def_.across = across;
        cloth.def_.down = down;
        cloth.def_.columns = columns;
        cloth.def_.rows = rows;
        return cloth;
    }
    // Without face_sizes, every three indices are a triangle.
    template <class Points = std::initializer_list<Vec>>
    static Cloth mesh(const Points &vertices, std::vector<uint32_t> indices,
                      std::vector<uint32_t> face_sizes = {}) {
        Cloth cloth;
        cloth.vertices_ = detail::converted<BolasVec>(vertices);
        cloth.indices_ = std::move(indices);
        cloth.face_sizes_ = std::move(face_sizes);
        return cloth;
    }

    BOLAS_CLOTH_SETTERS

    Cloth &pin_top_edge() {
        def_.pin_top_edge = true;
        return *this;
    }
    Cloth &pin_top_corners() {
        def_.pin_top_corners = true;
        return *this;
    }
    Cloth &pins(std::vector<int32_t> vertices) {
        pins_ = std::move(vertices);
        return *this;
    }
    Cloth &weight(int32_t at, float added_mass) {
        weights_.push_back({at, added_mass});
        return *this;
    }
    Cloth &uvs(std::vector<BolasUv> each) {
        uvs_ = std::move(each);
        return *this;
    }
    Cloth &max_distances(std::vector<float> each) {
        max_distances_ = std::move(each);
        return *this;
    }
    Cloth &backstops(std::vector<float> each) {
        backstops_ = std::move(each);
        return *this;
    }

    BolasClothDef def() const {
        BolasClothDef whole = def_;
        detail::point_at(vertices_, whole.vertices, whole.vertex_count);
        detail::point_at(indices_, whole.indices, whole.index_count);
        detail::point_at(face_sizes_, whole.face_sizes, whole.face_count);
        detail::point_at(uvs_, whole.uvs, whole.uv_count);
        detail::point_at(pins_, whole.pins, whole.pin_count);
        detail::point_at(weights_, whole.weights, whole.weight_count);
        detail::point_at(max_distances_, whole.max_distances, whole.max_distance_count);
        detail::point_at(backstops_, whole.backstops, whole.backstop_count);
        return whole;
    }

private:
    Cloth() {}

    std::vector<BolasVec> vertices_;
    std::vector<uint32_t> indices_, face_sizes_;
    std::vector<BolasUv> uvs_;
    std::vector<int32_t> pins_;
    std::vector<BolasWeight> weights_;
    std::vector<float> max_distances_, backstops_;
};

struct Particle : detail::Builder<Particle, BolasParticleDef, bolas_particle_def_init> {
    explicit Particle(Vec position) { def_.position = position; }

    BOLAS_PARTICLE_SETTERS
};

struct Stick : detail::Builder<Stick, BolasStickDef, bolas_stick_def_init> {
    Stick(BolasParticleId from, BolasParticleId to) {
        def_.from = from;
        def_.to = to;
    }

    BOLAS_STICK_SETTERS
};

struct Anchor : detail::Builder<Anchor, BolasAnchorDef, bolas_anchor_def_init> {
    explicit Anchor(const Placement &placement) { def_.placement = *placement.get(); }

    BOLAS_ANCHOR_SETTERS
};

struct Body : detail::Builder<Body, BolasBodyDef, bolas_body_def_init> {
    Body(const Placement &placement, float mass) {
        def_.placement = *placement.get();
        def_.mass = mass;
    }

    BOLAS_BODY_SETTERS
};

struct Swipe : detail::Builder<Swipe, BolasSwipeDef, bolas_swipe_def_init> {
    Swipe(Vec from, Vec to) {
        def_.from = from;
        def_.to = to;
    }

    BOLAS_SWIPE_SETTERS
};

} // namespace bolas

#endif
