//! Keeps heavy things from being thrown by light cloth.
//!
//! Under a load, lines that disagree act as a stiff spring. That spring stiffens as sub-steps and
//! scaled mass are added, so it would throw the load faster than it came. But rigid links and
//! contacts can do no work of their own. So the part of a correction that would do such work moves
//! the particles without changing their velocities.

use super::candidates::Contacts;
use super::joints::{Attachment, Joints};
use super::nearby_boxes::NearbyBox;
use super::points::Points;
use super::pose_limits::PoseLimits;
use super::substep::Substep;
use crate::common::lanes::{LANES, Lanes3, Wide, Wide3, inverse, only, positive, vector};
use crate::common::shape::Bounds;
use fearless_simd::prelude::*;
use glam::Vec3;

/// A heavy particle is at least this many times as heavy as a usual one.
const MIN_MASS_RATIO: f32 = 20.0;
/// A heavy particle also has at least this fraction of its island's mass.
const MIN_FRACTION: f32 = 0.01;

#[derive(Clone, Debug, Default)]
pub(super) struct WorkLimit {
    /// The displacement with which each particle would end the sub-step if it were unconstrained. It
    /// is empty unless the island has a body or a heavy particle.
    free: Vec<Lanes3>,
    /// The pins' mean velocity, which is the frame of reference in which work is measured.
    frame: Vec3,
    /// How fast anything that can do work moves in that frame.
    drive_speed: f32,
}

impl WorkLimit {
    /// Decides whether the limit is needed. Returns the mass of the heavy particles, as a multiple
    /// of a usual particle's.
    pub(super) fn find_load(&mut self, points: &Points, has_bodies: bool) -> f32 {
        let usual = points.count as f32 / points.total_inverse_mass;
        let least = (MIN_MASS_RATIO * usual).max(MIN_FRACTION * points.total_mass);
        let is_needed = has_bodies || points.heaviest >= least;
        self.free
            .resize(if is_needed { points.positions.len() / LANES } else { 0 }, Lanes3::default());
        if points.heaviest < least {
            return 0.0;
        }
        let inverse_masses = points.positions[..points.count].iter().map(|quad| quad[3]);
        let heavy = inverse_masses.filter(|&own| own > 0.0 && own * least <= 1.0);
        heavy.map(f32::recip).sum::<f32>() / usual
    }

    /// Finds what may do work in this step. `drive_speed` is the speed of winches, and
    /// infinite if anything is elastic.
    pub(super) fn find_drive_speed(
        &mut self,
        drive_speed: f32,
        points: &Points,
        (contacts, boxes): (&Contacts, &[NearbyBox]),
        (joints, limits): (&Joints, &PoseLimits),
        dt: f32,
    ) {
        if self.free.is_empty() {
            return;
        }
        let pins = contacts.pins.iter().map(|&at| vector(points.velocities[at]));
        let frame = pins.clone().sum::<Vec3>() / contacts.pins.len().max(1) as f32;
        let speed = |[from, to]: [Vec3; 2]| ((to - from) / dt - frame).length();
        let obstacles = contacts.pieces.iter().filter(|near| near.carrier.is_none()).map(|near| {
            let spin_reach = near.motion.spin.length()
                * near.region.minus(&Bounds::point(near.piece.poses[0].origin)).reach();
            let [from, to] = near.piece.poses.map(|pose| pose.origin);
            speed([Vec3::ZERO, (to - from).as_vec3()]) + spin_reach as f32
        });
        let links = joints.list.iter().map(|joint| match joint.attachment {
            Attachment::Point(_, [from, to]) if joint.compliance == 0.0 || joint.link.is_none() => {
                from.distance(to) / dt
            }
            Attachment::Body(..) => 0.0,
            _ => f32::INFINITY,
        });
        let speeds = pins
            .map(|own| own.distance(frame))
            .chain(obstacles)
            .chain(boxes.iter().map(|near| near.shape.speed_past(frame, dt)))
            .chain(links)
            .chain(limits.paths().map(speed));
        (self.frame, self.drive_speed) = (frame, speeds.fold(drive_speed, f32::max));
    }

    #[inline(always)]
    pub(super) fn predict<S: Simd>(&mut self, simd: S, points: &Points) {
        for (free, moved) in self.free.iter_mut().zip(points.moved.as_chunks().0) {
            free.set(Wide3::gather(simd, moved).0);
        }
    }

    /// Limits the work that constraints do. With `d` a particle's correction and `u` its
    /// unconstrained motion, keeping a fraction `s` of each `d` as velocity does the work
    /// `s Σ m d·(u + s d / 2)`. The masses are the true ones, so scaled mass can store no energy.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(
        &self,
        simd: S,
        points: &mut Points,
        joints: &Joints,
        now: &Substep<'_>,
    ) {
        if self.free.is_empty() {
            return;
        }
        let (mut sums, frame) =
            ([Wide::splat(simd, 0.0); 3], Wide3::splat(simd, self.frame * now.h));
        let moved = points.moved.as_chunks().0;
        for ((free, moved), block) in self.free.iter().zip(moved).zip(&points.blocks) {
            let (free, own) = (free.get(simd), block.unscaled_inverse_mass.get(simd));
            let (correction, mass) =
                (Wide3::gather(simd, moved).0 - free, only(positive(own), inverse(own)));
            sums[0] += mass * correction.dot(free - block.start.get(simd) - frame);
            sums[1] += mass * correction.length_squared() * 0.5;
            sums[2] += mass * correction.length();
        }
        let [along, square, size] = sums.map(|sum| sum.to_array().iter().sum::<f32>());
        // A body may trade its spin for speed.
        let spun: f64 =
            joints.angular_states.iter().map(|angular| angular.work(now.h.into())).sum();
        let slack = self.drive_speed + now.environment.gravity.length() * now.h;
        let allowed = size * slack * now.h + (-spun as f32).max(0.0);
        if along + square > allowed {
            let lost = Wide::splat(simd, 1.0 - ((allowed - along) / square).max(0.0));
            for ((free, moved), block) in self.free.iter().zip(moved).zip(&mut points.blocks) {
                block.start.add((Wide3::gather(simd, moved).0 - free.get(simd)) * lost);
            }
        }
    }
}
