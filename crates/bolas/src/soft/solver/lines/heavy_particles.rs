//! Keeps heavy loads from bouncing on light cloth.
//!
//! Under a load, lines that disagree act as a stiff spring. That spring stiffens as sub-steps and
//! scaled mass are added, so it would throw the load higher than it fell from. But a light, rigid
//! linkage can do no work of its own. So the part of a correction that would do such work moves the
//! load without changing its velocity.

use super::candidates::Contacts;
use super::joints::{Attachment, Joints};
use super::nearby_boxes::NearbyBox;
use super::points::Points;
use super::substep::Substep;
use crate::common::lanes::{LANES, vector};
use crate::common::shape::Bounds;
use glam::Vec3;

/// A heavy particle is at least this many times as heavy as a usual one.
const MIN_MASS_RATIO: f32 = 20.0;
/// A heavy particle also has at least this fraction of its island's mass.
const MIN_FRACTION: f32 = 0.01;
/// The heavy particles are ignored unless together they have this fraction of the island's mass.
const MIN_TOTAL_FRACTION: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
struct HeavyParticle {
    point: usize,
    mass: f32,
    /// The displacement with which it would end the sub-step if it were unconstrained.
    free: Vec3,
}

#[derive(Clone, Debug, Default)]
pub(super) struct HeavyParticles {
    list: Vec<HeavyParticle>,
    /// The pins' mean velocity, which is the frame of reference in which work is measured.
    frame: Vec3,
    /// How fast anything that can do work moves in that frame.
    drive_speed: f32,
}

impl HeavyParticles {
    /// Lists the heavy particles. Returns their mass, as a multiple of a usual particle's.
    pub(super) fn find(&mut self, points: &Points) -> f32 {
        self.list.clear();
        let usual = points.count as f32 / points.total_inverse_mass;
        let least = (MIN_MASS_RATIO * usual).max(MIN_FRACTION * points.total_mass);
        if points.heaviest < least {
            return 0.0;
        }
        let inverse_masses =
            points.positions[..points.count].iter().map(|quad| quad[3]).enumerate();
        let heavy = inverse_masses
            .filter(|&(_, inverse_mass)| inverse_mass > 0.0 && inverse_mass * least <= 1.0);
        self.list.extend(heavy.map(|(point, inverse_mass)| HeavyParticle {
            point,
            mass: inverse_mass.recip(),
            free: Vec3::ZERO,
        }));
        let mass: f32 = self.list.iter().map(|heavy| heavy.mass).sum();
        if mass < MIN_TOTAL_FRACTION * points.total_mass {
            self.list.clear();
        }
        mass / usual
    }

    /// Finds what may do work in this step. `drive_speed` is the speed of winches and wind, and
    /// infinite if anything is elastic.
    pub(super) fn find_drive_speed(
        &mut self,
        drive_speed: f32,
        points: &Points,
        (contacts, boxes): (&Contacts, &[NearbyBox]),
        joints: &Joints,
        dt: f32,
    ) {
        if self.list.is_empty() {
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
        let distance_limits = joints.distance_limits.iter().map(|limit| speed(limit.places));
        let speeds = pins
            .map(|own| own.distance(frame))
            .chain(obstacles)
            .chain(boxes.iter().map(|near| near.shape.speed_past(frame, dt)))
            .chain(links)
            .chain(distance_limits);
        (self.frame, self.drive_speed) = (frame, speeds.fold(drive_speed, f32::max));
    }

    pub(super) fn predict(&mut self, points: &Points) {
        self.list.iter_mut().for_each(|heavy| heavy.free = points.shift(heavy.point));
    }

    /// Limits the work that constraints do on the heavy particles. With `d` a particle's correction
    /// and `u` its unconstrained motion, keeping a fraction `s` of each `d` as velocity does the
    /// work `s Σ m d·(u + s d / 2)`.
    pub(super) fn limit_work(&self, points: &mut Points, joints: &Joints, now: &Substep<'_>) {
        let (mut along, mut square, mut size) = (0.0, 0.0, 0.0);
        for heavy in &self.list {
            let correction = points.shift(heavy.point) - heavy.free;
            let motion = heavy.free - points.start(heavy.point) - self.frame * now.h;
            along += heavy.mass * correction.dot(motion);
            square += heavy.mass * correction.length_squared() / 2.0;
            size += heavy.mass * correction.length();
        }
        // A body may trade its spin for speed.
        let spun: f64 =
            joints.angular_states.iter().map(|angular| angular.work(now.h.into())).sum();
        let slack = self.drive_speed + now.environment.gravity.length() * now.h;
        let allowed = size * slack * now.h + (-spun as f32).max(0.0);
        if along + square > allowed {
            let lost = 1.0 - ((allowed - along) / square).max(0.0);
            for heavy in &self.list {
                let (at, correction) = (heavy.point, points.shift(heavy.point) - heavy.free);
                let start = points.start(at) + correction * lost;
                points.blocks[at / LANES].start.set_lane(at % LANES, start);
            }
        }
    }
}
