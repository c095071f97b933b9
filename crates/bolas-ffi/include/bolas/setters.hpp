// The chained setters of each definition's plain fields. Include bolas.hpp, not this.
// Generated from the C library's source. To refresh it: BLESS=1 cargo test -p xtask setters

#ifndef BOLAS_SETTERS_HPP
#define BOLAS_SETTERS_HPP

// clang-format off

#define BOLAS_ENGINE_SETTERS \
    BOLAS_SETTER(DVec, gravity) \
    BOLAS_SETTER(double, dt) \
    BOLAS_SETTER(uint32_t, substeps) \
    BOLAS_SETTER(BolasPrecision, precision) \
    BOLAS_SETTER(double, max_speed) \
    BOLAS_SETTER(double, length_unit) \
    BOLAS_SETTER(double, rebound_threshold) \
    BOLAS_SETTER(BolasContinuous, continuous)

#define BOLAS_SHOT_SETTERS \
    BOLAS_SETTER(DVec, from) \
    BOLAS_SETTER(DVec, velocity) \
    BOLAS_SETTER(double, radius) \
    BOLAS_SETTER(double, damping) \
    BOLAS_SETTER(double, deceleration) \
    BOLAS_SETTER(double, gravity_scale) \
    BOLAS_SETTER(double, drag) \
    BOLAS_SETTER(double, restitution) \
    BOLAS_SETTER(double, friction) \
    BOLAS_SETTER(double, spin) \
    BOLAS_SETTER(DVec, angular_velocity) \
    BOLAS_SETTER(double, angular_damping) \
    BOLAS_SETTER(uint64_t, layers) \
    BOLAS_SETTER(double, magnus) \
    BOLAS_SETTER(DVec, half_extents) \
    BOLAS_SETTER(double, orientation) \
    BOLAS_SETTER(double, mass) \
    BOLAS_SETTER(double, inertia) \
    BOLAS_SETTER(DVec, axis_damping) \
    BOLAS_SETTER(DVec, axis_deceleration) \
    BOLAS_SETTER(DVec, max_velocity) \
    BOLAS_SETTER(BolasCombine, restitution_combine) \
    BOLAS_SETTER(BolasCombine, friction_combine) \
    BOLAS_SETTER(bool, fixed_rotation)

#define BOLAS_PLANET_SETTERS \
    BOLAS_SETTER(double, range) \
    BOLAS_SETTER(double, radius)

#define BOLAS_OBSTACLE_SETTERS \
    BOLAS_SETTER(double, radius) \
    BOLAS_SETTER(double, angle) \
    BOLAS_SETTER(BolasDQuat, rotation) \
    BOLAS_SETTER(double, restitution) \
    BOLAS_SETTER(double, friction) \
    BOLAS_SETTER(uint32_t, layer) \
    BOLAS_SETTER(DVec, velocity) \
    BOLAS_SETTER(double, spin) \
    BOLAS_SETTER(DVec, angular_velocity) \
    BOLAS_SETTER(DVec, pivot) \
    BOLAS_SETTER(BolasCombine, restitution_combine) \
    BOLAS_SETTER(BolasCombine, friction_combine) \
    BOLAS_SETTER(bool, dynamic) \
    BOLAS_SETTER(double, end_radius) \
    BOLAS_SETTER(bool, inside)

#define BOLAS_SWEEP_SETTERS \
    BOLAS_SETTER(uint64_t, layers)

#define BOLAS_PREDICTOR_SETTERS \
    BOLAS_SETTER(uint32_t, steps) \
    BOLAS_SETTER(uint32_t, max_bounces) \
    BOLAS_SETTER(double, max_length) \
    BOLAS_SETTER(double, tolerance) \
    BOLAS_SETTER(bool, stop_at_rest) \
    BOLAS_SETTER(bool, pool)

#define BOLAS_AIM_SETTERS \
    BOLAS_SETTER(double, speed) \
    BOLAS_SETTER(double, angle) \
    BOLAS_SETTER(double, time) \
    BOLAS_SETTER(double, apex) \
    BOLAS_SETTER(DVec, target_velocity) \
    BOLAS_SETTER(DVec, target_acceleration) \
    BOLAS_SETTER(double, target_radius) \
    BOLAS_SETTER(DVec, shooter_velocity) \
    BOLAS_SETTER(DVec, muzzle_offset) \
    BOLAS_SETTER(DVec, up) \
    BOLAS_SETTER(double, max_time) \
    BOLAS_SETTER(uint32_t, bounces) \
    BOLAS_SETTER(uint32_t, budget) \
    BOLAS_SETTER(bool, warm_start)

#define BOLAS_VOLLEY_SETTERS \
    BOLAS_SETTER(uint32_t, steps) \
    BOLAS_SETTER(uint32_t, every)

#define BOLAS_ROPE_SETTERS \
    BOLAS_SETTER(uint32_t, segments) \
    BOLAS_SETTER(BolasAnchorId, anchor) \
    BOLAS_SETTER(uint64_t, layers) \
    BOLAS_SETTER(float, length) \
    BOLAS_SETTER(float, mass) \
    BOLAS_SETTER(float, radius) \
    BOLAS_SETTER(float, damping) \
    BOLAS_SETTER(float, drag) \
    BOLAS_SETTER(float, internal_damping) \
    BOLAS_SETTER(float, compliance) \
    BOLAS_SETTER(float, bend) \
    BOLAS_SETTER(float, pose) \
    BOLAS_SETTER(float, friction) \
    BOLAS_SETTER(float, break_force) \
    BOLAS_SETTER(bool, hits_ropes) \
    BOLAS_SETTER(bool, sleeps) \
    BOLAS_SETTER(float, twist) \
    BOLAS_SETTER(float, angle_limit) \
    BOLAS_SETTER(uint32_t, max_passes) \
    BOLAS_SETTER(bool, keeps_shape)

#define BOLAS_CLOTH_SETTERS \
    BOLAS_SETTER(BolasFabric, fabric) \
    BOLAS_SETTER(BolasAnchorId, anchor) \
    BOLAS_SETTER(uint64_t, layers) \
    BOLAS_SETTER(float, weld) \
    BOLAS_SETTER(float, mass) \
    BOLAS_SETTER(float, radius) \
    BOLAS_SETTER(float, damping) \
    BOLAS_SETTER(float, drag) \
    BOLAS_SETTER(float, lift) \
    BOLAS_SETTER(float, internal_damping) \
    BOLAS_SETTER(float, compliance) \
    BOLAS_SETTER(float, shear) \
    BOLAS_SETTER(float, bend) \
    BOLAS_SETTER(float, max_distance) \
    BOLAS_SETTER(float, friction) \
    BOLAS_SETTER(float, break_force) \
    BOLAS_SETTER(bool, hits_itself) \
    BOLAS_SETTER(bool, sleeps) \
    BOLAS_SETTER(uint32_t, max_passes) \
    BOLAS_SETTER(BolasClothPreset, preset) \
    BOLAS_SETTER(float, pose) \
    BOLAS_SETTER(float, backstop) \
    BOLAS_SETTER(bool, hits_ropes) \
    BOLAS_SETTER(bool, hits_cloth)

#define BOLAS_SKIN_SETTERS \
    BOLAS_SETTER(uint32_t, per_segment) \
    BOLAS_SETTER(uint32_t, sides) \
    BOLAS_SETTER(float, radius) \
    BOLAS_SETTER(float, taper) \
    BOLAS_SETTER(float, tile_length) \
    BOLAS_SETTER(Vec, facing) \
    BOLAS_SETTER(bool, caps)

#define BOLAS_PARTICLE_SETTERS \
    BOLAS_SETTER(Vec, velocity) \
    BOLAS_SETTER(float, mass) \
    BOLAS_SETTER(float, radius) \
    BOLAS_SETTER(float, damping) \
    BOLAS_SETTER(float, drag) \
    BOLAS_SETTER(float, friction) \
    BOLAS_SETTER(uint64_t, layers) \
    BOLAS_SETTER(bool, pinned)

#define BOLAS_STICK_SETTERS \
    BOLAS_SETTER(float, length) \
    BOLAS_SETTER(float, compliance) \
    BOLAS_SETTER(float, break_force)

#define BOLAS_ANCHOR_SETTERS \
    BOLAS_SETTER(float, motion_share) \
    BOLAS_SETTER(float, max_speed) \
    BOLAS_SETTER(float, max_spin)

#define BOLAS_BODY_SETTERS \
    BOLAS_SETTER(float, inertia) \
    BOLAS_SETTER(Vec, principal_inertia) \
    BOLAS_SETTER(Vec, velocity) \
    BOLAS_SETTER(float, spin) \
    BOLAS_SETTER(Vec, angular_velocity) \
    BOLAS_SETTER(float, radius) \
    BOLAS_SETTER(float, friction) \
    BOLAS_SETTER(uint32_t, substeps)

#define BOLAS_BONE_CHAIN_SETTERS \
    BOLAS_SETTER(BolasChainPreset, preset) \
    BOLAS_SETTER(uint64_t, layers) \
    BOLAS_SETTER(BolasLinking, linking) \
    BOLAS_SETTER(float, gravity_share) \
    BOLAS_SETTER(float, damping) \
    BOLAS_SETTER(float, tip) \
    BOLAS_SETTER(float, mass) \
    BOLAS_SETTER(float, friction) \
    BOLAS_SETTER(bool, hits_ropes)

#define BOLAS_CHARACTER_SETTERS \
    BOLAS_SETTER(float, motion_share) \
    BOLAS_SETTER(float, max_speed) \
    BOLAS_SETTER(float, max_spin)

#define BOLAS_SWIPE_SETTERS \
    BOLAS_SETTER(Vec, tip_from) \
    BOLAS_SETTER(Vec, tip_to) \
    BOLAS_SETTER(float, duration)

// clang-format on

#endif
