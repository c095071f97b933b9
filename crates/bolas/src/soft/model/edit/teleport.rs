//! Moves an anchor, with all that hangs on it, in no time.

use crate::common::error::Result;
use crate::common::shape::Pose;
use crate::soft::model::groups::Groups;
use crate::soft::model::ids::AnchorId;
use crate::soft::model::part::Part;
use crate::soft::model::poses::{between, compose, relative};
use crate::soft::model::rope::RopeState;
use crate::soft::model::state::State;
use crate::soft::model::store::Store;
use crate::soft::model::targets::AnchorState;

/// What becomes of ropes when their anchor is teleported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Teleport {
    /// They go on moving as they were, relative to the anchor.
    Keep,
    /// They arrive still, in the shape that they first had on the anchor. A skinned cloth arrives
    /// in the last pose that it was given.
    Reset,
}

impl State {
    pub(crate) fn teleport(&mut self, anchor: AnchorId, to: Pose, mode: Teleport) -> Result<()> {
        let own = self.targets.anchor(anchor)?;
        // Stepping lags the caller's frame. `Keep` keeps that lag, and `Reset` ends it.
        let from = if mode == Teleport::Keep { own.last_frame } else { own.stepped[1] };
        self.jump(anchor, &from, &to, mode);
        let own = &mut self.targets.anchors[anchor.0];
        let given = own.latest;
        (own.last_frame, own.latest) = (to, to);
        if mode == Teleport::Reset {
            (own.stepped, own.carried, own.carried_before) = ([to; 2], to, None);
        }
        self.colliders.land_with_anchor(anchor, own.stepped, own.dt);
        self.land_skinned(anchor, &given, mode == Teleport::Reset);
        Ok(())
    }

    /// Teleports each anchor over the fraction of its motion that falls in dropped time.
    pub(crate) fn skip_anchors(&mut self, fraction: f64) {
        for slot in 0..self.targets.anchors.slots() {
            let Some(key) = self.targets.anchors.key_at(slot) else { continue };
            let AnchorState { last_frame: from, latest, .. } = self.targets.anchors[key];
            if from != latest {
                let to = between(&from, &latest, fraction);
                self.jump(AnchorId(key), &from, &to, Teleport::Keep);
                self.targets.anchors[key].last_frame = to;
            }
        }
    }

    /// Teleports an anchor that has not been stepped for a while, so that it reaches its latest pose
    /// by repeating its last motion.
    pub(crate) fn catch_up(&mut self, anchor: AnchorId) {
        let AnchorState { latest, stepped: [before, from], .. } = self.targets.anchors[anchor.0];
        let to = compose(&latest, &relative(&from, &before));
        self.jump(anchor, &from, &to, Teleport::Keep);
        self.targets.anchors[anchor.0].last_frame = to;
    }

    fn jump(&mut self, anchor: AnchorId, from: &Pose, to: &Pose, mode: Teleport) {
        let parts = self.parts_held_by(anchor);
        let Self { store, targets, .. } = self;
        let own = &mut targets.anchors[anchor.0];
        let earlier = own.carried_before.iter_mut().flat_map(|(poses, _)| poses);
        for pose in own.stepped.iter_mut().chain([&mut own.carried]).chain(earlier) {
            *pose = compose(to, &relative(from, pose));
        }
        for part in parts {
            carry(store, part, from, to);
            if mode == Teleport::Reset {
                reset(store, part, to);
            }
        }
        for (particle, pin) in
            targets.pins.iter_mut().filter(|(_, pin)| pin.anchor() == Some(anchor))
        {
            let address = store.address(particle);
            store.stepping_mut(address.part).wake();
            store.update(address, |node| {
                node.change_frame(from, to);
                pin.at = node.exact();
                if mode == Teleport::Reset {
                    node.stop();
                }
            });
        }
        if mode == Teleport::Reset {
            store.reopen_joints();
        }
    }

    /// The parts with a pin on an anchor, and all that is linked to them. A part that is mounted
    /// on another anchor follows that one instead.
    fn parts_held_by(&self, anchor: AnchorId) -> Vec<Part> {
        let (store, mut groups) = (&self.store, Groups::default());
        groups.link(store, |_| true);
        let follows = |part: &Part| store.mount(*part).is_none_or(|mount| mount.anchor == anchor);
        let mut is_held = vec![false; store.places()];
        for part in self.targets.pins_on(anchor).map(|id| store.address(id).part).filter(follows) {
            is_held[groups.root(store.place_of(part)) as usize] = true;
        }
        let parts = store.parts().filter(follows);
        parts.filter(|&part| is_held[groups.root(store.place_of(part)) as usize]).collect()
    }
}

/// Takes a part's free particles and the rest of its state from one frame to another.
fn carry(store: &mut Store, part: Part, from: &Pose, to: &Pose) {
    store.stepping_mut(part).wake();
    store.contact_cache_mut(part).iter_mut().for_each(|cache| cache.forget());
    store.particles_mut(part).update_free(|_, node| node.change_frame(from, to));
    match part {
        Part::Body(key) => store.body_mut(key).change_frame(from, to),
        Part::Cloth(key) => store.cloth_mut(key).carry_pose(from, to),
        Part::Rope(key) => {
            let turn = (to.rotation * from.rotation.conjugate()).as_quat();
            store.rope_mut(key).rod.iter_mut().for_each(|rod| rod.turn(turn));
        }
        Part::Loose(_) => {}
    }
}

/// Stops a part, in its rest pose on the anchor if it has one that fits.
fn reset(store: &mut Store, part: Part, anchor: &Pose) {
    if part.as_rope().is_none_or(|key| fits_rest_pose(store.rope(key)))
        && let Some((mut particles, Some(mount))) = store.mountable(part)
    {
        particles.update_free(|at, node| node.place(anchor.world(mount.rest_pose[at].as_dvec3())));
        if let Some(rod) = part.as_rope().and_then(|key| store.rope_mut(key).rod.as_mut()) {
            rod.reset(anchor.rotation.as_quat());
        }
    }
    store.particles_mut(part).update_free(|_, node| node.stop());
    store.stepping_mut(part).restart();
}

/// Reeling changes a rope's lengths but not its rest pose, which then no longer fits.
fn fits_rest_pose(rope: &RopeState) -> bool {
    let mut segments = rope.rest_pose().windows(2).zip(&rope.segments);
    rope.properties.compliance > 0.0
        || segments
            .all(|(pair, segment)| (pair[0].distance(pair[1]) / segment.rest - 1.0).abs() < 0.01)
}
