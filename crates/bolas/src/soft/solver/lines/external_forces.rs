//! Samples the external forces once a step: fields, wind and the pull toward rest poses.

use super::aerodynamics::{AeroBlock, SKIN_FRICTION};
use super::points::ExternalForces;
use super::workspace::LineSolver;
use crate::common::lanes::LANES;
use crate::soft::model::{Environment, Part, PoseTarget, RawAccess, Store};
use crate::soft::solver::laws::{Forcing, noise, pose_spring, spring_at};
use glam::{DVec3, Vec3};

/// Wind sheds eddies from a cloth's edges, which is what starts a flag flapping. They stir the air
/// by this fraction of its speed.
const EDDY_STRENGTH: f32 = 0.15;
/// This many eddies span the cloth.
const EDDIES: f64 = 3.0;

impl LineSolver {
    pub(super) fn load_external_forces(&mut self, store: &Store, environment: &Environment<'_>) {
        let blocks = self.points.positions.len() / LANES;
        let has_aerodynamics = self.load_aerodynamics(store, environment, blocks);
        let (wind, dt) = (environment.fields.wind, environment.dt);
        let is_still = environment.fields.is_empty() && !environment.is_gusty();
        let is_uniform = is_still && !(has_aerodynamics && wind != DVec3::ZERO);
        let is_carried = |part| store.mount(part).is_some_and(|mount| mount.is_carried());
        let may_be_pulled = |part| match part {
            Part::Cloth(key) => store.cloth(key).pose_rate > 0.0,
            _ => matches!(part, Part::Rope(_)),
        };
        let is_one = is_uniform
            && matches!(&self.members[..], [only] if !is_carried(only.part) && !may_be_pulled(only.part));
        self.points.forces.resize(if is_one { 1 } else { blocks }, ExternalForces::default());

        for member in self.members.iter() {
            let (mut drag, mut spring, mut eddies) = (member.material.drag, (0.0, 0.0), 0.0);
            let rope = if let Part::Rope(key) = member.part { Some(store.rope(key)) } else { None };
            match member.part {
                Part::Rope(key) => spring = pose_spring(store.rope(key)),
                Part::Cloth(key) if !environment.flat && drag > 0.0 => {
                    drag *= SKIN_FRICTION;
                    eddies = if wind == DVec3::ZERO {
                        0.0
                    } else {
                        EDDIES / f64::from(store.cloth(key).properties.size)
                    };
                }
                _ => {}
            }
            let mut pose = &[][..];
            if let Part::Cloth(key) = member.part
                && may_be_pulled(member.part)
            {
                (pose, spring) = (&store.cloth(key).pose, spring_at(store.cloth(key).pose_rate));
            }
            let mount =
                store.mount(member.part).filter(|own| own.is_carried()).map(|own| own.carry());
            let felt_gravity = store.mount(member.part).map_or(1.0, |own| own.felt_gravity());
            let (downwind, speed) = wind.normalize_and_length();
            let blown = speed * environment.time_at(0.5);
            for at in if is_one { 0..LANES } else { member.range() } {
                let place = self.points.origin(at);
                let mut forcing = match rope {
                    Some(rope) => environment.forcing_on(rope, at - member.first, [place; 2], 0.5),
                    None if is_still => environment.uniform().driven(store, member.part),
                    None => environment.forcing_at(place, 0.5).driven(store, member.part),
                };
                if rope.is_none() {
                    forcing.acceleration *= felt_gravity;
                }
                if let (Some(mount), None) = (mount, rope) {
                    forcing.air += mount.at(place.as_vec3()) / dt;
                }
                if eddies > 0.0 {
                    forcing.air += noise((blown - place.dot(downwind)) * eddies)
                        * (EDDY_STRENGTH * speed as f32);
                }
                let mut drift = Vec3::ZERO;
                if let Some(PoseTarget { stepped: [from, to], .. }) = pose.get(at - member.first) {
                    drift = (to - from) * spring.0;
                    forcing.acceleration += (from.as_dvec3() - place).as_vec3() * spring.0
                        + (to - from) * (spring.1 / dt);
                }
                self.points.forces[at / LANES].pose_drift.set_lane(at % LANES, drift);
                self.points.forces[at / LANES].set(
                    at % LANES,
                    forcing,
                    [member.material.damping, drag],
                    spring,
                );
            }
        }
        if !is_one {
            let calm = Forcing { acceleration: Default::default(), air: Default::default() };
            for at in self.points.count..blocks * LANES {
                self.points.forces[at / LANES].set(at % LANES, calm, [0.0; 2], (0.0, 0.0));
            }
        }
    }

    /// Returns whether any face feels the air.
    fn load_aerodynamics(
        &mut self,
        store: &Store,
        environment: &Environment<'_>,
        blocks: usize,
    ) -> bool {
        self.aerodynamics.blocks.clear();
        for member in self
            .members
            .cloths()
            .iter()
            .filter(|member| member.material.drag > 0.0 && !environment.flat)
        {
            let Part::Cloth(key) = member.part else { continue };
            let cloth = store.cloth(key);
            self.aerodynamics.blocks.resize(blocks, AeroBlock::default());
            let drag = member.material.drag * (1.0 - SKIN_FRICTION);
            for (at, node) in member.range().zip(store.part(member.part).nodes) {
                // A cross product is twice a face's area. A particle has at most half the mass of
                // its faces, and any more is a weight, which the air does not catch.
                let (area, aero) =
                    (self.plan.topology.areas[at], &mut self.aerodynamics.blocks[at / LANES]);
                let caught = (0.5 * cloth.properties.density * node.inverse_mass).min(area.recip());
                aero.drag_per_area.0[at % LANES] = drag * caught / 2.0;
                aero.lift.0[at % LANES] = cloth.properties.lift;
            }
        }
        !self.aerodynamics.blocks.is_empty()
    }
}

impl ExternalForces {
    #[inline]
    fn set(&mut self, lane: usize, forcing: Forcing, air: [f32; 2], spring: (f32, f32)) {
        self.acceleration.set_lane(lane, forcing.acceleration);
        self.air.set_lane(lane, forcing.air);
        [self.damping.0[lane], self.drag.0[lane]] = air;
        (self.pose_stiffness.0[lane], self.pose_damping.0[lane]) = spring;
    }
}
