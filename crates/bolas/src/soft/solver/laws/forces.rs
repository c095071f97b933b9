//! The external forces on a particle: gravity, fields, wind and the pull toward a rest pose.

use crate::soft::model::{Environment, Part, RopeState, Store};
use glam::{DVec3, Vec3};

/// The pull toward a rest pose is damped by this fraction of critical damping: it wags a few times.
const POSE_DAMPING: f32 = 0.2;

/// Value noise: a smooth function from -1 to 1 on each axis, with a new random value at every whole
/// number.
pub(crate) fn noise(at: f64) -> Vec3 {
    let random = |cell: i64| {
        let mut bits = (cell as u64).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits ^= bits >> 29;
        Vec3::from_array([0, 20, 40].map(|shift| f32::from((bits >> shift) as i16) / 32768.0))
    };
    let (cell, fraction) = (at.floor() as i64, (at - at.floor()) as f32);
    random(cell).lerp(random(cell.wrapping_add(1)), fraction * fraction * (3.0 - 2.0 * fraction))
}

/// The external forces on one particle in one sub-step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forcing {
    /// Its acceleration if it stayed where the sub-step finds it, at rest, with no air.
    pub(crate) acceleration: Vec3,
    /// The air's velocity.
    pub(crate) air: Vec3,
}

impl Forcing {
    /// Adds the acceleration that a body's own engine gives it besides gravity.
    #[inline]
    pub(crate) fn driven(self, store: &Store, part: Part) -> Self {
        let Part::Body(key) = part else { return self };
        Self { acceleration: self.acceleration + store.body(key).drive, ..self }
    }
}

impl Environment<'_> {
    /// The forcing at every point, if [`Self::is_uniform`] holds.
    pub(crate) fn uniform(&self) -> Forcing {
        Forcing { acceleration: self.gravity, air: self.fields.wind.as_vec3() }
    }

    #[inline]
    pub(crate) fn is_uniform(&self) -> bool {
        self.fields.is_empty() && !self.is_gusty()
    }

    /// The forcing at a point, a fraction of the way through the step.
    #[inline]
    pub(crate) fn forcing_at(&self, point: DVec3, fraction: f64) -> Forcing {
        let mut forcing = self.uniform();
        if !self.fields.is_empty() {
            forcing.acceleration += self.fields.acceleration(point).as_vec3();
        }
        if self.is_gusty() {
            let wind = self.fields.wind;
            let passed = self.time_at(fraction) - point.dot(wind) / wind.length_squared();
            forcing.air +=
                noise(passed * self.gusts.rate) * self.gusts.strength * wind.length() as f32;
        }
        forcing
    }

    /// The forcing on a rope's particle that starts a sub-step at `start` and is expected to end it
    /// at `end`.
    #[inline]
    pub(crate) fn forcing_on(
        &self,
        rope: &RopeState,
        index: usize,
        [start, end]: [DVec3; 2],
        fraction: f64,
    ) -> Forcing {
        let mut forcing = self.forcing_at(end, fraction);
        let Some(mount) = &rope.mount else { return forcing };
        forcing.acceleration *= mount.felt_gravity();
        if mount.is_carried() {
            forcing.air += mount.carry().at(start.as_vec3()) / self.dt;
        }
        if rope.properties.pose_rate > 0.0 {
            let [from, to] = mount.poses.map(|pose| pose.world(mount.rest_pose[index].as_dvec3()));
            let (stiffness, damping) = pose_spring(rope);
            forcing.acceleration += (from.lerp(to, fraction) - start).as_vec3() * stiffness
                + (to - from).as_vec3() * (damping / self.dt);
        }
        forcing
    }
}

/// The stiffness and damping, per unit mass, of a rope's pull toward its rest pose.
pub(crate) fn pose_spring(rope: &RopeState) -> (f32, f32) {
    spring_at(if rope.mount.is_some() { rope.properties.pose_rate } else { 0.0 })
}

/// The same for any pull toward a pose, from its angular frequency.
pub(crate) fn spring_at(rate: f32) -> (f32, f32) {
    (rate * rate, 2.0 * POSE_DAMPING * rate)
}
