// A world of ropes and cloth. Include bolas.hpp, not this.

#ifndef BOLAS_WORLD_HPP
#define BOLAS_WORLD_HPP

#include "characters.hpp"
#include "geometry.hpp"
#include "parts.hpp"
#include "views.hpp"

namespace bolas {

class World : public detail::Handle<BolasWorld, bolas_world_destroy> {
public:
    using Handle::Handle;

    static Result<World> create(uint32_t dimension, Vec gravity) {
        return make<World>(bolas_world_create, dimension, gravity);
    }

    // Settings and time

    Result<BolasWorldState> state() const {
        return detail::record<BolasWorldState>(bolas_world_state, get());
    }
    Result<> set_gravity(Vec gravity) { return bolas_world_set_gravity(get(), gravity); }
    Result<> set_wind(Vec wind) { return bolas_world_set_wind(get(), wind); }
    Result<> set_gusts(float strength, float rate) {
        return bolas_world_set_gusts(get(), strength, rate);
    }
    Result<> set_fields(const Fields &fields) {
        return bolas_world_set_fields(get(), fields.get());
    }
    Result<> set_threads(uint32_t threads) { return bolas_world_set_threads(get(), threads); }
    Result<> set_dt(double dt) { return bolas_world_set_dt(get(), dt); }
    Result<> set_catch_up(uint32_t steps) { return bolas_world_set_catch_up(get(), steps); }
    Result<> set_budget(uint64_t budget) { return bolas_world_set_budget(get(), budget); }
    Result<> step(double dt) { return bolas_world_step(get(), dt); }
    Result<> set_drawn_share(float share) { return bolas_world_set_drawn_share(get(), share); }
    Result<BolasAdvance> advance(double elapsed) {
        return detail::record<BolasAdvance>(bolas_world_advance, get(), elapsed);
    }
    Result<> step_among(double dt, const Geometry &geometry) {
        return bolas_world_step_among(get(), dt, geometry.get());
    }
    Result<BolasAdvance> advance_among(double elapsed, const Geometry &geometry) {
        return detail::record<BolasAdvance>(bolas_world_advance_among, get(), elapsed,
                                            geometry.get());
    }
    Result<> events(std::vector<BolasEvent> &out) const {
        return detail::records(out, bolas_world_events, get());
    }

    // Snapshots

    Result<> copy_from(const World &source) { return bolas_world_copy_from(get(), source.get()); }
    Result<> save(std::vector<uint8_t> &out) const {
        return detail::list(out, bolas_world_save, get());
    }
    Result<> restore(const std::vector<uint8_t> &snapshot) {
        return bolas_world_restore(get(), snapshot.data(), snapshot.size());
    }

    // Obstacles. The set belongs to the world, and must not be used once the world is gone.

    Obstacles obstacles() { return borrow_obstacles(); }
    const Obstacles obstacles() const { return borrow_obstacles(); }
    Result<> attach_obstacle(BolasObstacleId obstacle, BolasAnchorId anchor) {
        return bolas_world_attach_obstacle(get(), obstacle, anchor);
    }
    Result<> tie_obstacle(BolasObstacleId obstacle, BolasBodyId to_body) {
        return bolas_world_tie_obstacle(get(), obstacle, to_body);
    }
    Result<> detach_obstacle(BolasObstacleId id) { return bolas_world_detach_obstacle(get(), id); }
    Result<BolasImpulse> impulse_on(BolasObstacleId id) const {
        return detail::value<BolasImpulse>(bolas_world_impulse_on, get(), id);
    }

    // Ropes

    Result<BolasRopeId> add_rope(const Rope &part) { return add(bolas_world_add_rope, part); }
    Result<> remove_rope(BolasRopeId id) { return bolas_world_remove_rope(get(), id); }
    RopeView rope(BolasRopeId id) const { return RopeView(get(), id); }
    Result<> ropes(std::vector<BolasRopeId> &out) const {
        return detail::list(out, bolas_world_ropes, get());
    }
    Result<BolasRopeId> cut(BolasRopeId id, uint32_t segment) {
        return detail::value<BolasRopeId>(bolas_world_cut, get(), id, segment);
    }
    Result<> reel(BolasParticleId end, float length, float speed) {
        return bolas_world_reel(get(), end, length, speed);
    }
    Result<> spool(BolasParticleId end, float length, float drag) {
        return bolas_world_spool(get(), end, length, drag);
    }
    Result<> set_length(BolasParticleId end, float length) {
        return bolas_world_set_length(get(), end, length);
    }
    Result<> set_rope_material(BolasRopeId id, const Rope &part) {
        return bolas_world_set_rope_material(get(), id, detail::address(part.def()));
    }
    Result<> set_winch_force(BolasRopeId rope, float max_force) {
        return bolas_world_set_winch_force(get(), rope, max_force);
    }

    // Cloth

    Result<BolasClothId> add_cloth(const Cloth &part) { return add(bolas_world_add_cloth, part); }
    Result<> remove_cloth(BolasClothId id) { return bolas_world_remove_cloth(get(), id); }
    Result<> set_cloth_material(BolasClothId id, const Cloth &material) {
        return bolas_world_set_cloth_material(get(), id, detail::address(material.def()));
    }
    ClothView cloth(BolasClothId id) const { return ClothView(get(), id); }
    Result<> cloths(std::vector<BolasClothId> &out) const {
        return detail::list(out, bolas_world_cloths, get());
    }
    template <class Points> Result<> move_pose(BolasClothId id, const Points &positions) {
        std::vector<BolasVec> &plain = detail::scratch<BolasVec>();
        plain.clear();
        for (const auto &position : positions) plain.push_back(to<BolasVec>(position));
        return bolas_world_move_pose(get(), id, plain.data(), plain.size());
    }
    Result<bool> tear(BolasParticleId id, Vec normal) {
        return detail::value<bool>(bolas_world_tear, get(), id, normal);
    }

    // Particles

    Result<BolasParticleId> add_particle(const Particle &part) {
        return add(bolas_world_add_particle, part);
    }
    Result<> remove_particle(BolasParticleId id) { return bolas_world_remove_particle(get(), id); }
    Result<BolasParticleState> particle(BolasParticleId id) const {
        return detail::record<BolasParticleState>(bolas_particle_state, get(), id);
    }
    Result<> pin(BolasParticleId id) { return bolas_world_pin(get(), id); }
    Result<> unpin(BolasParticleId id) { return bolas_world_unpin(get(), id); }
    Result<> move_pin(BolasParticleId id, Vec position) {
        return bolas_world_move_pin(get(), id, position);
    }
    Result<> grab(BolasParticleId id, Vec target, float max_force) {
        return bolas_world_grab(get(), id, target, max_force);
    }
    Result<> release(BolasParticleId id) { return bolas_world_release(get(), id); }
    Result<> push(BolasParticleId id, Vec impulse) { return bolas_world_push(get(), id, impulse); }
    Result<> set_velocity(BolasParticleId id, Vec velocity) {
        return bolas_world_set_velocity(get(), id, velocity);
    }
    Result<> set_mass(BolasParticleId id, float mass) {
        return bolas_world_set_mass(get(), id, mass);
    }
    Result<> set_radius(BolasParticleId id, float radius) {
        return bolas_world_set_radius(get(), id, radius);
    }

    // Sticks

    Result<BolasStickId> add_stick(const Stick &part) { return add(bolas_world_add_stick, part); }
    Result<BolasStickId> join(BolasParticleId first, BolasParticleId second) {
        return detail::value<BolasStickId>(bolas_world_join, get(), first, second);
    }
    Result<> make_eyelet(BolasStickId id, float friction) {
        return bolas_world_make_eyelet(get(), id, friction);
    }
    Result<> remove_stick(BolasStickId id) { return bolas_world_remove_stick(get(), id); }
    Result<BolasStickState> stick(BolasStickId id) const {
        return detail::record<BolasStickState>(bolas_stick_state, get(), id);
    }
    Result<> sticks(std::vector<BolasStickId> &out) const {
        return detail::list(out, bolas_world_sticks, get());
    }

    // Anchors

    Result<BolasAnchorId> add_anchor(const Anchor &part) {
        return add(bolas_world_add_anchor, part);
    }
    Result<> replace_anchor(BolasAnchorId id, const Anchor &part) {
        return bolas_world_replace_anchor(get(), id, detail::address(part.def()));
    }
    Result<> move_anchor(BolasAnchorId id, const Placement &placement) {
        return bolas_world_move_anchor(get(), id, placement.get());
    }
    Result<> teleport(BolasAnchorId id, const Placement &placement, BolasTeleport mode) {
        return bolas_world_teleport(get(), id, placement.get(), mode);
    }
    Result<> remove_anchor(BolasAnchorId id) { return bolas_world_remove_anchor(get(), id); }
    Result<> attach(BolasParticleId id, BolasAnchorId anchor) {
        return bolas_world_attach(get(), id, anchor);
    }

    // Characters

    Result<BolasCharacterId> add_character(const Character &part) {
        return add(bolas_world_add_character, part);
    }
    Result<> remove_character(BolasCharacterId id) {
        return bolas_world_remove_character(get(), id);
    }
    CharacterView character(BolasCharacterId id) const { return CharacterView(get(), id); }
    template <class Pose> Result<> pose_character(BolasCharacterId id, const Pose &pose) {
        const std::vector<BolasPlacement> &plain = plain_pose(pose);
        return bolas_world_pose_character(get(), id, plain.data(), plain.size());
    }
    template <class Pose>
    Result<> teleport_character(BolasCharacterId id, const Pose &pose, BolasTeleport mode) {
        const std::vector<BolasPlacement> &plain = plain_pose(pose);
        return bolas_world_teleport_character(get(), id, plain.data(), plain.size(), mode);
    }
    Result<> scale_character(BolasCharacterId id, float factor) {
        return bolas_world_scale_character(get(), id, factor);
    }
    Result<> set_character_speed(BolasCharacterId id, float speed) {
        return bolas_world_set_character_speed(get(), id, speed);
    }
    Result<> set_character_detail(BolasCharacterId id, BolasDetail detail) {
        return bolas_world_set_character_detail(get(), id, detail);
    }
    Result<BolasAnchorId> bone_anchor(BolasCharacterId id, uint32_t bone) {
        return detail::value<BolasAnchorId>(bolas_world_bone_anchor, get(), id, bone);
    }
    Result<BolasChainId> add_chain(BolasCharacterId id, const BoneChain &part) {
        return detail::value<BolasChainId>(bolas_world_add_chain, get(), id,
                                           detail::address(part.def()));
    }
    Result<> set_chain_material(BolasChainId id, const BoneChain &part) {
        return bolas_world_set_chain_material(get(), id, detail::address(part.def()));
    }
    Result<> remove_chain(BolasChainId id) { return bolas_world_remove_chain(get(), id); }

    // Bodies

    Result<BolasBodyId> add_body(const Body &part) { return add(bolas_world_add_body, part); }
    Result<> sync_body(BolasBodyId id, const Body &part) {
        return bolas_world_sync_body(get(), id, detail::address(part.def()));
    }
    Result<> remove_body(BolasBodyId id) { return bolas_world_remove_body(get(), id); }
    Result<BolasBodyState> body(BolasBodyId id) const {
        return detail::record<BolasBodyState>(bolas_body_state, get(), id);
    }
    Result<BolasStickId> tie(BolasParticleId id, BolasBodyId to_body) {
        return detail::value<BolasStickId>(bolas_world_tie, get(), id, to_body);
    }

    // Picking and cutting

    Result<Maybe<BolasSpot>> ray(Vec start, Vec end, float radius = 0) const {
        return detail::search<BolasSpot>(bolas_world_ray, get(), start, end, radius);
    }
    Result<Maybe<BolasSpot>> nearest(Vec point, float reach) const {
        return detail::search<BolasSpot>(bolas_world_nearest, get(), point, reach);
    }
    Result<size_t> swipe(const Swipe &stroke) {
        return detail::value<size_t>(bolas_world_swipe, get(), detail::address(stroke.def()));
    }
    Result<> cuts(std::vector<BolasCut> &out) const {
        return detail::records(out, bolas_world_cuts, get());
    }

private:
    template <class Call, class Part> Result<uint64_t> add(Call call, const Part &part) {
        return detail::value<uint64_t>(call, get(), detail::address(part.def()));
    }

    template <class Pose> static const std::vector<BolasPlacement> &plain_pose(const Pose &pose) {
        std::vector<BolasPlacement> &plain = detail::scratch<BolasPlacement>();
        plain.clear();
        for (const auto &bone : pose) plain.push_back(*Placement(bone).get());
        return plain;
    }

    Obstacles borrow_obstacles() const {
        BolasObstacles *set = nullptr;
        bolas_world_obstacles(const_cast<BolasWorld *>(get()), &set);
        return Obstacles(set, false);
    }
};

} // namespace bolas

#endif
