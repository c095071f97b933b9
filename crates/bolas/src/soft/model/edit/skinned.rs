//! Keeps the pins of a skinned cloth on its pose, while they ride on an anchor.

use crate::common::arena::Key;
use crate::common::shape::Pose;
use crate::soft::model::cloth::ClothState;
use crate::soft::model::ids::AnchorId;
use crate::soft::model::node::Node;
use crate::soft::model::state::State;
use crate::soft::model::targets::Hold;
use glam::DVec3;

impl State {
    /// Gives the pins on a skinned cloth's own anchor their places in the pose, with a fraction of
    /// the frame `left`. `go` takes each particle whose place has changed, and that place.
    pub(crate) fn skin_pins(&mut self, key: Key, left: f32, go: impl Fn(&mut Node, DVec3)) {
        let cloth = self.store.cloth_mut(key);
        for index in 0..if cloth.is_animated { cloth.pose.len() } else { 0 } {
            if cloth.nodes[index].is_pinned()
                && let Some(mount) = &cloth.mount
                && let Some(pin) = self.targets.pins.get_mut(cloth.ids[index])
                && let Hold::Anchor { anchor, offset } = &mut pin.hold
                && *anchor == mount.anchor
            {
                let anchor = &self.targets.anchors[anchor.0];
                let place = cloth.pose_on(mount, &anchor.latest, index, left).as_dvec3();
                if std::mem::replace(offset, place) != place {
                    (pin.at, pin.moved) = (anchor.stepped[1].world(place), true);
                    go(&mut cloth.nodes[index], pin.at);
                    cloth.stepping.wake();
                }
            }
        }
    }

    /// Finishes the teleport of the skinned cloths on an anchor, which the caller had last put at
    /// `from`. A reset leaves them in the latest pose.
    pub(super) fn land_skinned(&mut self, anchor: AnchorId, from: &Pose, is_reset: bool) {
        let to = self.targets.anchors[anchor.0].latest;
        for slot in 0..self.store.cloths().slots() {
            let Some(key) = self.store.cloths().key_at(slot) else { continue };
            let cloth = self.store.cloth_mut(key);
            if !cloth.is_animated || cloth.mount.as_ref().is_none_or(|own| own.anchor != anchor) {
                continue;
            }
            cloth.carry_new_pose(from, &to);
            if !is_reset {
                continue;
            }
            cloth.end_frame(&self.targets);
            let land = |node: &mut Node, place: DVec3| {
                node.place(place);
                node.stop();
            };
            let ClothState { nodes, pose, mount: Some(mount), .. } = cloth else { continue };
            for ((node, target), place) in nodes.iter_mut().zip(pose).zip(&mount.rest_pose) {
                let place = to.world((*place).into());
                target.stepped = [place.as_vec3(); 2];
                if !node.is_pinned() {
                    land(node, place);
                }
            }
            self.skin_pins(key, 0.0, land);
        }
    }
}
