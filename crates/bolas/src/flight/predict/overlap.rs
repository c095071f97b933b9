//! What Matter.js keeps for a pair of polygons that overlap.

use super::part::{Key, PairMaterial, Part};
use glam::{DVec2, DVec3};

/// Lengths are in Matter's pixels, and speeds in pixels per step.
#[derive(Clone, Debug)]
pub(super) struct Overlap {
    pub(super) key: Key,
    pub(super) pair: PairMaterial,
    /// Toward the ball.
    pub(super) normal: DVec2,
    pub(super) depth: f64,
    /// The depth that the last pass of position correction began with.
    pub(super) depth_left: f64,
    /// The obstacle's left edge, by which the engine orders pairs that begin in the same step.
    pub(super) left: f64,
    /// Whether the obstacle has a pivot outside its centre, as a part of a compound body does.
    pub(super) is_in_compound: bool,
    pub(super) surface: DVec2,
    /// Only the first `count` are solved, but the other keeps its impulses.
    pub(super) supports: [Support; 2],
    pub(super) count: usize,
    pub(super) is_new: bool,
    pub(super) is_current: bool,
}

impl Overlap {
    pub(super) fn new(part: &Part, left: f64) -> Self {
        Self {
            key: part.key,
            pair: part.pair,
            normal: DVec2::ZERO,
            depth: 0.0,
            depth_left: 0.0,
            left,
            is_in_compound: part.motion.arm != DVec3::ZERO,
            surface: DVec2::ZERO,
            supports: [Support::default(); 2],
            count: 0,
            is_new: true,
            is_current: true,
        }
    }
}

/// A corner of either polygon, at which impulses act.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Support {
    pub(super) corner: Option<Corner>,
    pub(super) position: DVec2,
    /// The accumulated impulses on the ball.
    pub(super) normal_impulse: f64,
    pub(super) friction_impulse: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Corner {
    pub(super) on_ball: bool,
    pub(super) index: usize,
}
