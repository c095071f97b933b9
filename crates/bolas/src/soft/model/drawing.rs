//! Where a part's particles are drawn between steps.

use super::node::Node;
use super::part::Part;
use super::poses::between;
use super::state::State;
use super::targets::AnchorState;
use crate::common::shape::Pose;
use glam::{DQuat, Vec3};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Drawing<'a> {
    /// How far through its last step the part is drawn.
    fraction: f32,
    /// The anchor of a part whose character skips steps. The part is drawn as it lay on that anchor,
    /// but where the anchor is now.
    carrier: Option<&'a AnchorState>,
}

impl Drawing<'_> {
    #[inline]
    pub(crate) fn of(self, node: Node) -> Vec3 {
        self.between([node.previous, node.position])
    }

    /// Where to draw a point that was at two places when the last step began and ended.
    #[inline]
    pub(crate) fn between(self, [from, to]: [Vec3; 2]) -> Vec3 {
        match self.carrier {
            None => to - (to - from) * (1.0 - self.fraction),
            Some(anchor) => self.carried(anchor, [from, to]),
        }
    }

    fn carried(self, anchor: &AnchorState, places: [Vec3; 2]) -> Vec3 {
        let [from, to] = [0, 1].map(|end| anchor.stepped[end].local(places[end].as_dvec3()));
        anchor.latest.world(from.lerp(to, self.fraction.into())).as_vec3()
    }

    /// The rotation of the part's anchor as it is drawn, or as it was last given if `is_latest`.
    pub(crate) fn rotation(self, anchor: &AnchorState, is_latest: bool) -> DQuat {
        if is_latest { anchor.latest.rotation } else { self.pose(anchor).rotation }
    }

    /// The part's anchor as it is drawn.
    pub(crate) fn pose(self, anchor: &AnchorState) -> Pose {
        if self.carrier.is_some() {
            return anchor.latest;
        }
        between(&anchor.stepped[0], &anchor.stepped[1], self.fraction.into())
    }
}

impl State {
    #[inline]
    pub(crate) fn drawing(&self, part: Part) -> Drawing<'_> {
        let (fraction, owner) = (self.clock.drawn_fraction, self.store.material(part).scope.owner);
        let playback = owner.map(|owner| &self.characters.all[owner.0].playback);
        match (playback.filter(|own| own.is_behind || own.interval > 1), self.store.mount(part)) {
            (Some(playback), Some(mount)) => Drawing {
                fraction: playback.drawn_fraction(fraction),
                carrier: Some(&self.targets.anchors[mount.anchor.0]),
            },
            _ => Drawing { fraction, carrier: None },
        }
    }
}
