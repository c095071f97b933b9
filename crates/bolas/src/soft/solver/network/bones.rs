//! The springs of bones.

use super::substep::Substep;
use super::system::{Spring, outer};
use super::workspace::Network;
use crate::soft::model::Store;
use crate::soft::solver::laws::{BoneForces, BoneTerm};
use glam::{DMat3, DVec3};

impl Network {
    pub(super) fn add_bones(&mut self, store: &Store, now: &Substep<'_>) {
        for member in &self.members {
            let bones = store
                .mount(member.part)
                .into_iter()
                .flat_map(|own| BoneTerm::all(own, member.first));
            for bone in bones {
                let (a, b) = (bone.end - 1, bone.end);
                let coasted =
                    |at: usize| self.start[at] + self.points[at].kinematics.coast(now.h, now.b);
                let span = self.end[b] - self.end[a];
                let vectors = [span, span - (coasted(b) - coasted(a))].map(|own| own.as_vec3());
                let BoneForces { spring, limit } =
                    bone.forces(vectors, now.fractions[1] as f32, now.b as f32, now.environment.dt);
                let (inward, [limiting, push]) = limit.unwrap_or_default();
                self.system.add(
                    &Spring { points: &[(a, -1.0), (b, 1.0)], arm: None },
                    DMat3::from_diagonal(DVec3::splat(spring.0.into()))
                        + outer(inward.into(), limiting.into()),
                    (spring.1 + inward * push).as_dvec3(),
                );
            }
        }
    }
}
