//! What makes a rope a rod: a rotation for each segment, so that it can twist, keep a curved shape
//! and stay within an angle of that shape.

use super::marks::Axes;
use super::node::Node;
use crate::common::reuse::reusing_clone;
use glam::{Quat, Vec3};

#[derive(Clone, Copy, Debug)]
pub(crate) struct RodSegment {
    /// Its axes in the rope's first shape.
    pub(crate) rest: Axes,
    /// The rotation from there. Edits may leave it off the segment's direction, and the next step
    /// swings it back.
    pub(crate) rotation: Quat,
    /// How fast it turns about itself, and the mean and the rate of that over the last sub-step.
    pub(crate) spin: f32,
    pub(crate) mean_spin: f32,
    pub(crate) spin_rate: f32,
}

impl RodSegment {
    /// Its axes when it lies along a vector.
    pub(crate) fn axes(&self, direction: Vec3) -> Axes {
        let Axes { tangent, normal } = self.rest;
        let turn = |axis: Vec3| (self.rotation.as_dquat() * axis.as_dvec3()).as_vec3();
        Axes { tangent: turn(tangent), normal: turn(normal) }.toward(direction)
    }
}

#[derive(Debug)]
pub(crate) struct Rod {
    /// The stiffness toward the first shape: `EI` in bending, and `GJ` in torsion.
    pub(crate) bending: f32,
    pub(crate) torsion: f32,
    /// The radians by which a joint may leave the first shape. From π on, it is no limit.
    pub(crate) angle_limit: f32,
    pub(crate) segments: Vec<RodSegment>,
    /// The rotations of the first and the last segment in the anchor's frame, when it was mounted.
    pub(crate) clamps: [Quat; 2],
}

reusing_clone!(Rod: bending, torsion, angle_limit, segments, clamps);

impl Rod {
    /// A rod whose first shape is that of these particles, with no twist.
    pub(crate) fn new(nodes: &[Node], [bending, torsion]: [f32; 2], angle_limit: f32) -> Self {
        let mut rest = Axes::UNTURNED;
        let segments = nodes.windows(2).map(|pair| {
            rest = rest.toward((pair[1].exact() - pair[0].exact()).as_vec3());
            RodSegment { rest, rotation: Quat::IDENTITY, spin: 0.0, mean_spin: 0.0, spin_rate: 0.0 }
        });
        let (segments, clamps) = (segments.collect(), [Quat::IDENTITY; 2]);
        Self { bending, torsion, angle_limit, segments, clamps }
    }

    /// The sine and the cosine of half the angle limit, and 1 if the limit leaves twist to torsion.
    pub(crate) fn limit(&self) -> [f32; 3] {
        let (sine, cosine) = libm::sincosf(self.angle_limit / 2.0);
        [sine, cosine.max(0.0), f32::from(self.torsion > 0.0)]
    }

    /// Fixes its ends, as they lie, to an anchor that has a rotation.
    pub(crate) fn clamp_to(&mut self, anchor: Quat, nodes: &[Node]) {
        self.clamps = [0, self.segments.len() - 1].map(|index| {
            let (own, span) =
                (&self.segments[index], nodes[index + 1].exact() - nodes[index].exact());
            let from = own.axes(Vec3::ZERO).tangent;
            let to = span.as_vec3().normalize_or(from);
            let swing = Quat::from_vec4(from.cross(to).extend((1.0 + from.dot(to)).max(1e-6)));
            product(anchor.conjugate(), product(swing, own.rotation))
        });
    }

    pub(crate) fn turn(&mut self, by: Quat) {
        self.segments.iter_mut().for_each(|own| own.rotation = product(by, own.rotation));
    }

    /// Stops it, untwisted, on an anchor that has a rotation.
    pub(crate) fn reset(&mut self, anchor: Quat) {
        let rotation = product(anchor, self.clamps[0]);
        for own in &mut self.segments {
            *own = RodSegment { rotation, spin: 0.0, mean_spin: 0.0, spin_rate: 0.0, ..*own };
        }
    }
}

/// The unit product of two quaternions. In `f64` it is the same on every processor.
pub(crate) fn product(a: Quat, b: Quat) -> Quat {
    (a.as_dquat() * b.as_dquat()).normalize().as_quat()
}
