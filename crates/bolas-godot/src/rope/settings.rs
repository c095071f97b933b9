//! A rope node's properties, as plain values that can be compared from one step to the next.

use crate::convert::array;
use crate::problem::{Problem, Result, count, within};
use bolas::Rope;
use godot::builtin::math::ApproxEq;
use godot::prelude::*;

/// A change to any of these makes a new rope.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Build {
    pub(super) segments: i32,
    pub(super) mass: f32,
    pub(super) end_weight: f32,
    /// In the axes of the nodes at the start and at the end.
    pub(super) offsets: [Vector3; 2],
}

/// These can change while a rope goes on moving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Material {
    pub(super) radius: f32,
    pub(super) bend: f32,
    pub(super) compliance: f32,
    pub(super) damping: f32,
    pub(super) friction: f32,
    pub(super) break_force: f32,
    pub(super) mask: u32,
    pub(super) hits_ropes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Settings {
    pub(super) build: Build,
    pub(super) material: Material,
    pub(super) length: f32,
    /// How many times `start_node` or `end_node` has been set.
    pub(super) path_changes: u32,
}

impl Settings {
    /// The rope between two points, with nothing pinned if `is_held` says so.
    pub(super) fn rope<const D: usize>(
        &self,
        [from, to]: [Vector3; 2],
        is_held: [bool; 2],
    ) -> Result<Rope<D>> {
        let pins =
            [0, -1].into_iter().zip(is_held).filter_map(|(pin, is_held)| is_held.then_some(pin));
        let rope = Rope::new(array(from), array(to))
            .segments(count("segments", self.build.segments, 1, 4096)?)
            .mass(self.build.mass)
            .pins(pins);
        let rope = match within("end_weight", self.build.end_weight, 0.0, 1e9)? {
            0.0 => rope,
            weight => rope.weight(-1, weight),
        };
        if self.length != 0.0 {
            Ok(rope.length(self.length))
        } else if from.approx_eq(&to) {
            Err(Problem::new("length", "is 0, and both ends are in one place"))
        } else {
            Ok(rope)
        }
    }
}

impl Material {
    pub(super) fn on<const D: usize>(
        &self,
        rope: Rope<D>,
        layers: impl Iterator<Item = u32>,
    ) -> Rope<D> {
        rope.radius(self.radius)
            .bend(self.bend)
            .compliance(self.compliance)
            .damping(self.damping)
            .friction(self.friction)
            .break_force(if self.break_force == 0.0 { f32::INFINITY } else { self.break_force })
            .hits_ropes(self.hits_ropes)
            .layers(layers)
    }
}
