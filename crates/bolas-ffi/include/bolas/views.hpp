// Reading and drawing ropes and cloth. Include bolas.hpp, not this.

#ifndef BOLAS_VIEWS_HPP
#define BOLAS_VIEWS_HPP

#include "glue.hpp"
#include "parts.hpp"

namespace bolas {

struct Skin : detail::Builder<Skin, BolasSkinDef, bolas_skin_def_init> {
    Skin() {}

    BOLAS_SKIN_SETTERS
};

struct Mesh : detail::Handle<BolasMesh, bolas_mesh_destroy> {
    using Handle::Handle;

    static Result<Mesh> create(uint32_t dimension) {
        return make<Mesh>(bolas_mesh_create, dimension);
    }

    Result<> clear() { return bolas_mesh_clear(get()); }
    template <class V> Result<> positions(std::vector<V> &out) const {
        return detail::vectors<BolasVec>(out, bolas_mesh_positions, get());
    }
    template <class V> Result<> normals(std::vector<V> &out) const {
        return detail::vectors<BolasVec>(out, bolas_mesh_normals, get());
    }
    Result<> uvs(std::vector<BolasUv> &out) const {
        return detail::list(out, bolas_mesh_uvs, get());
    }
    Result<> indices(std::vector<uint32_t> &out) const {
        return detail::list(out, bolas_mesh_indices, get());
    }
};

// A rope in its world, which must outlast it. If the rope is gone, each call says so.
class RopeView {
public:
    RopeView(const BolasWorld *world, BolasRopeId id) : world_(world), id_(id) {}

    // The same rope, drawn shifted so that its pins are where they were last told to be.
    RopeView meeting_pins() const {
        RopeView view = *this;
        view.meets_ = true;
        return view;
    }

    Result<BolasRopeState> state() const {
        return detail::record<BolasRopeState>(bolas_rope_state, world_, id_);
    }
    Result<BolasStepCost> cost() const {
        return detail::record<BolasStepCost>(bolas_rope_cost, world_, id_);
    }
    Result<BolasParticleId> particle(int32_t index) const {
        return detail::value<BolasParticleId>(bolas_rope_particle, world_, id_, index);
    }
    Result<> particles(std::vector<BolasParticleId> &out) const {
        return detail::list(out, bolas_rope_particles, world_, id_);
    }
    template <class V> Result<> positions(std::vector<V> &out) const {
        return detail::vectors<BolasVec>(out, bolas_rope_positions, world_, id_);
    }
    template <class V> Result<> velocities(std::vector<V> &out) const {
        return detail::vectors<BolasVec>(out, bolas_rope_velocities, world_, id_);
    }
    Result<> tensions(std::vector<float> &out) const {
        return detail::list(out, bolas_rope_tensions, world_, id_);
    }
    template <class V> Result<> drawn_positions(std::vector<V> &out) const {
        return detail::vectors<BolasVec>(out, bolas_rope_drawn_positions, world_, id_, meets_);
    }
    template <class V> Result<> smooth_points(uint32_t per_segment, std::vector<V> &out) const {
        return detail::vectors<BolasVec>(out, bolas_rope_smooth_points, world_, id_, per_segment,
                                         meets_);
    }
    Result<> frames(uint32_t per_segment, std::vector<BolasRopeFrame> &out) const {
        return detail::records(out, bolas_rope_frames, world_, id_, per_segment, meets_);
    }
    Result<> bones(std::vector<BolasRopeFrame> &out) const {
        return detail::records(out, bolas_rope_bones, world_, id_, meets_);
    }
    Result<> ribbon(const Skin &skin, Mesh &mesh) const {
        return bolas_rope_ribbon(world_, id_, detail::address(fitted(skin)), mesh.get());
    }
    Result<> tube(const Skin &skin, Mesh &mesh) const {
        return bolas_rope_tube(world_, id_, detail::address(fitted(skin)), mesh.get());
    }

private:
    BolasSkinDef fitted(const Skin &skin) const {
        BolasSkinDef def = skin.def();
        def.meeting_pins = meets_;
        return def;
    }

    const BolasWorld *world_;
    BolasRopeId id_;
    bool meets_ = false;
};

// A cloth in its world, which must outlast it. If the cloth is gone, each call says so.
class ClothView {
public:
    ClothView(const BolasWorld *world, BolasClothId id) : world_(world), id_(id) {}

    // The same cloth, drawn shifted so that its pins are where they were last told to be.
    ClothView meeting_pins() const {
        ClothView view = *this;
        view.meets_ = true;
        return view;
    }

    Result<BolasClothState> state() const {
        return detail::record<BolasClothState>(bolas_cloth_state, world_, id_);
    }
    Result<BolasStepCost> cost() const {
        return detail::record<BolasStepCost>(bolas_cloth_cost, world_, id_);
    }
    Result<BolasParticleId> particle(int32_t vertex) const {
        return detail::value<BolasParticleId>(bolas_cloth_particle, world_, id_, vertex);
    }
    Result<> particles(std::vector<BolasParticleId> &out) const {
        return detail::list(out, bolas_cloth_particles, world_, id_);
    }
    template <class V> Result<> positions(std::vector<V> &out) const {
        return detail::vectors<BolasVec>(out, bolas_cloth_positions, world_, id_);
    }
    template <class V> Result<> drawn_positions(std::vector<V> &out) const {
        const auto call = meets_ ? bolas_cloth_positions_meeting_pins : bolas_cloth_drawn_positions;
        return detail::vectors<BolasVec>(out, call, world_, id_);
    }
    template <class V> Result<> velocities(std::vector<V> &out) const {
        return detail::vectors<BolasVec>(out, bolas_cloth_velocities, world_, id_);
    }
    template <class V> Result<> normals(std::vector<V> &out) const {
        return detail::vectors<BolasVec>(out, bolas_cloth_normals, world_, id_);
    }
    Result<> uvs(std::vector<BolasUv> &out) const {
        return detail::list(out, bolas_cloth_uvs, world_, id_);
    }
    Result<> sources(std::vector<uint32_t> &out) const {
        return detail::list(out, bolas_cloth_sources, world_, id_);
    }
    Result<> indices(std::vector<uint32_t> &out) const {
        return detail::list(out, bolas_cloth_indices, world_, id_);
    }
    Result<> edges(std::vector<BolasEdge> &out) const {
        return detail::records(out, bolas_cloth_edges, world_, id_);
    }
    Result<> surface(Mesh &mesh) const {
        const auto call = meets_ ? bolas_cloth_surface_meeting_pins : bolas_cloth_surface;
        return call(world_, id_, mesh.get());
    }

private:
    friend struct BoundMesh;

    const BolasWorld *world_;
    BolasClothId id_;
    bool meets_ = false;
};

// A mesh for drawing, whose vertices follow a coarser cloth.
struct BoundMesh : detail::Handle<BolasBoundMesh, bolas_bound_mesh_destroy> {
    using Handle::Handle;

    // Give a normal for each position, or none.
    template <class Points = std::initializer_list<Vec>, class Normals = std::initializer_list<Vec>>
    static Result<BoundMesh> create(uint32_t dimension, const Cloth &cloth, const Points &positions,
                                    const Normals &normals = Normals()) {
        const std::vector<BolasVec> places = detail::converted<BolasVec>(positions);
        const std::vector<BolasVec> directions = detail::converted<BolasVec>(normals);
        return make<BoundMesh>(bolas_bound_mesh_create, dimension, detail::address(cloth.def()),
                               places.data(), places.size(), directions.data(), directions.size());
    }

    Result<> deform(const ClothView &cloth) {
        return bolas_bound_mesh_deform(get(), cloth.world_, cloth.id_, cloth.meets_);
    }
    template <class V> Result<> positions(std::vector<V> &out) const {
        return detail::vectors<BolasVec>(out, bolas_bound_mesh_positions, get());
    }
    template <class V> Result<> normals(std::vector<V> &out) const {
        return detail::vectors<BolasVec>(out, bolas_bound_mesh_normals, get());
    }
};

} // namespace bolas

#endif
