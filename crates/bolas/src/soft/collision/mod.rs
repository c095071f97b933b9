//! Collision detection and response for particles and whole segments. Each contact is a plane,
//! which the chain and network solvers enforce inside their own solve.
//!
//! Pushing particles out after the solve would let a loaded rope saw through a peg.

mod broad_phase;
mod crossing;
mod detect;
mod filter;
mod overlaps;
mod piece;
mod probe;
mod response;
mod rounded_box;
mod segment_pairs;
mod shared_features;
mod shortcut;
mod tolerances;
mod wide_box;
mod wide_probe;
mod wraps;

pub(crate) use broad_phase::{
    broad_phase, is_disturbed, length_scale, note_neighbourhood, note_piece, step_margin,
    swept_bounds,
};
pub(crate) use crossing::{Crossings, IslandRope};
pub(crate) use detect::{Detector, SweptParticles};
pub(crate) use filter::SoftFilter;
pub(crate) use overlaps::Overlaps;
pub(crate) use piece::{Piece, mixed_friction};
pub(crate) use probe::{Probe, conservative_advancement, pierce, probe_apart, probe_feature};
pub(crate) use response::{
    ContactScale, begin, finish, measure, record_loads, update_active_set, update_normal_stiffness,
};
pub(crate) use rounded_box::RoundedBox;
pub(crate) use shared_features::SharedFeatures;
pub(crate) use shortcut::encloses_edge;
pub(crate) use tolerances::{
    DEPENETRATION_SPEED, FRICTION_PASSES, MAX_FRICTION_STRETCH, MIN_RADIUS, MOST_WINDING,
    RELEASE_PASSES, SHIELD_DEPTHS, SOFTNESS, TOLERANCE, WINDING_REACH, WRAP_CLEARANCE,
};
pub(crate) use wide_box::{Frame, WideBox};
pub(crate) use wide_probe::{Corner, Edge, Feature, Sweep, Volume, WideProbe, blend};
pub(crate) use wraps::find_wraps;
