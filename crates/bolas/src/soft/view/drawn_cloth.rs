//! Where a cloth's particles are drawn.

use crate::soft::model::{ClothState, Drawing, Particles, RigidShift, State};
use glam::Vec3;

/// How drawn particles catch up with the frame, which the steps trail.
#[derive(Clone, Copy)]
enum CatchUp {
    /// Each goes as far as its place in the pose has gone.
    Pose,
    /// They go as the anchor has gone.
    Anchor(RigidShift),
    /// They go as far as the pins have, on average.
    Pins(Vec3),
}

#[derive(Clone, Copy)]
pub(crate) struct DrawnCloth<'a> {
    world: &'a State,
    pub(crate) cloth: &'a ClothState,
    nodes: Particles<'a>,
    drawing: Drawing<'a>,
    catch_up: Option<CatchUp>,
}

impl<'a> DrawnCloth<'a> {
    pub(super) fn new(
        world: &'a State,
        cloth: &'a ClothState,
        nodes: Particles<'a>,
        drawing: Drawing<'a>,
        meets_pins: bool,
    ) -> Self {
        let trailing = Self { world, cloth, nodes, drawing, catch_up: None };
        let catch_up = meets_pins.then(|| match &cloth.mount {
            _ if cloth.is_animated => CatchUp::Pose,
            Some(mount) => {
                let anchor = &world.targets.anchors[mount.anchor.0];
                CatchUp::Anchor(RigidShift::between(&drawing.pose(anchor), &anchor.latest))
            }
            None => {
                let pins = (0..nodes.len()).filter(|&at| nodes.get(at).is_pinned());
                let shifts = pins.clone().map(|at| trailing.latest_pin(at) - trailing.at(at));
                CatchUp::Pins(shifts.sum::<Vec3>() / pins.count().max(1) as f32)
            }
        });
        Self { catch_up, ..trailing }
    }

    /// Where to draw a particle.
    #[inline]
    pub(crate) fn at(&self, index: usize) -> Vec3 {
        let drawn = self.drawing.of(self.nodes.get(index));
        self.catch_up.as_ref().map_or(drawn, |catch_up| self.caught_up(catch_up, index, drawn))
    }

    fn caught_up(&self, catch_up: &CatchUp, index: usize, drawn: Vec3) -> Vec3 {
        match catch_up {
            _ if self.nodes.get(index).is_pinned() => self.latest_pin(index),
            CatchUp::Pose => {
                let pose = self.drawing.between(self.cloth.pose[index].stepped);
                drawn + (self.cloth.latest_pose(&self.world.targets, index) - pose)
            }
            CatchUp::Anchor(shift) => drawn + shift.at(drawn),
            CatchUp::Pins(shift) => drawn + shift,
        }
    }

    /// Where the caller last told a pinned particle to be.
    fn latest_pin(&self, index: usize) -> Vec3 {
        let (Self { cloth, .. }, targets) = (self, &self.world.targets);
        let anchor = cloth.mount.as_ref().map(|mount| mount.anchor);
        if cloth.is_animated && anchor.is_some() && targets.anchor_of(cloth.ids[index]) == anchor {
            return cloth.latest_pose(targets, index);
        }
        targets.latest(cloth.ids[index]).unwrap_or(self.nodes.get(index).position)
    }
}
