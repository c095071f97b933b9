//! Moves each cloth's pose through a step.

use crate::soft::model::{Pace, State};

impl State {
    /// This runs after the pins have been driven, since it corrects those that are skinned.
    pub(super) fn drive_poses(&mut self, dt: f64, frame_fraction: f64) {
        let left = 1.0 - frame_fraction as f32;
        for slot in 0..self.store.cloths().slots() {
            let Some(key) = self.store.cloths().key_at(slot) else { continue };
            let cloth = self.store.cloth_mut(key);
            let Some(Pace { dt, .. }) = self.characters.pace(cloth.material.scope.owner, dt) else {
                continue;
            };
            let mut has_moved = false;
            for index in 0..cloth.pose.len() {
                let [from, to] = cloth.pose[index].framed;
                let place = cloth.mount.as_deref().map_or(to + (from - to) * left, |mount| {
                    let anchor = &self.targets.anchors[mount.anchor.0];
                    let place = cloth.pose_on(mount, &anchor.latest, index, left);
                    anchor.stepped[1].world(place.into()).as_vec3()
                });
                let target = &mut cloth.pose[index];
                if cloth.mount.is_some() && !cloth.is_pose_new {
                    target.framed = [place; 2];
                }
                target.stepped = [target.stepped[1], place];
                has_moved |= target.stepped[0] != place;
            }
            if has_moved && cloth.feels_pose() {
                cloth.stepping.wake();
            }
            self.skin_pins(key, left, |node, to| {
                node.set_velocity(((to - node.exact()) / dt).as_vec3());
            });
        }
    }
}
