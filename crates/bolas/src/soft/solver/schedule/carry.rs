//! Takes ropes and cloths along with the part of their anchor's motion that they do not feel.

use crate::common::arena::Arena;
use crate::common::lanes::{quad, vector};
use crate::common::shape::Pose;
use crate::soft::model::{AnchorState, Mount, ParticlesMut, RigidShift};
use glam::{Vec3A, Vec4};

/// One anchor in this step.
#[derive(Clone, Copy, Debug)]
struct Carry {
    poses: [Pose; 2],
    carried: Pose,
    /// Its carried velocity in this step and in the last, unless it has none in either.
    velocities: Option<[RigidShift; 2]>,
}

/// For each anchor's slot.
#[derive(Debug, Default)]
pub(super) struct Carries(Vec<Option<Carry>>);

impl Carries {
    pub(super) fn find(&mut self, anchors: &Arena<AnchorState>) {
        self.0.resize(anchors.slots(), None);
        for (key, anchor) in anchors.iter() {
            let AnchorState { stepped: poses, carried, carried_before, dt, .. } = *anchor;
            let velocities = (carried != poses[0] || carried_before.is_some()).then(|| {
                [([poses[0], carried], dt), carried_before.unwrap_or(([carried; 2], dt))].map(
                    |([from, to], dt)| RigidShift::between(&from, &to).times(dt.recip() as f32),
                )
            });
            self.0[key.slot as usize] = Some(Carry { poses, carried, velocities });
        }
    }

    /// Tells a rope or a cloth how its anchor moves in this step. Its free particles get the change
    /// in the anchor's carried velocity, so that they do not feel that part of the motion.
    #[inline]
    pub(super) fn apply(
        &self,
        (mut particles, mount): (ParticlesMut<'_>, &mut Option<Box<Mount>>),
    ) {
        let Some(mount) = mount else { return };
        let Some(carry) = &self.0[mount.anchor.0.slot as usize] else { return };
        (mount.poses, mount.carried) = (carry.poses, carry.carried);
        let Some([now, before]) = &carry.velocities else { return };
        particles.update_free(|_, node| {
            // With the number that follows it in memory, a vector is one load or one store.
            let position = Vec4::from_array(quad(node.position, node.inverse_mass));
            let previous = Vec4::from_array(quad(node.previous, node.pin_force.x));
            let change = now.at(Vec3A::from_vec4(position)) - before.at(Vec3A::from_vec4(previous));
            let add = |own| (Vec4::from_array(own) + change.extend(0.0)).to_array();
            let velocity = add(quad(node.velocity, node.radius));
            let mean = add(quad(node.mean_velocity, node.acceleration.x));
            (node.velocity, node.radius) = (vector(velocity), velocity[3]);
            (node.mean_velocity, node.acceleration.x) = (vector(mean), mean[3]);
        });
    }
}
