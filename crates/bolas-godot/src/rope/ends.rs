//! What holds the ends of a rope, and where those places are drawn.

use crate::link::{Spatial, class_in, lineage};
use crate::problem::{Problem, Result, in_editor};
use godot::prelude::*;

pub(super) const NODE_NAMES: [&str; 2] = ["start_node", "end_node"];

/// A node, with its transforms in the last two physics ticks.
#[derive(Clone, Debug)]
pub(super) struct Tracked {
    pub(super) node: Spatial,
    /// A rope's own node takes the rope with it when it leaves the tree, so it needs no checks.
    is_own: bool,
    ticks: [Transform3D; 2],
}

impl Tracked {
    pub(super) fn new(node: Spatial, is_own: bool) -> Option<Self> {
        Some(Self { ticks: [node.transform()?; 2], is_own, node })
    }

    #[inline]
    fn now(&self) -> Option<Transform3D> {
        if self.is_own { Some(self.node.transform_in_tree()) } else { self.node.transform() }
    }

    /// Reads it for a new tick. Returns whether it has moved, or `None` if it has left the tree.
    #[inline]
    pub(super) fn tick(&mut self) -> Option<bool> {
        self.ticks = [self.ticks[1], self.now()?];
        Some(self.ticks[0] != self.ticks[1])
    }

    pub(super) fn latest(&self) -> Transform3D {
        self.ticks[1]
    }

    /// Where the renderer has it. `share` is given under physics interpolation.
    pub(super) fn drawn(&self, share: Option<f32>) -> Transform3D {
        let [before, latest] = self.ticks;
        let is_whole = |transform: Transform3D| transform.basis.determinant() != 0.0;
        match (self.now(), share) {
            (Some(now), Some(share))
                if now == latest
                    && before != latest
                    && self.node.node().is_physics_interpolated() =>
            {
                if before.basis == latest.basis || !is_whole(before) || !is_whole(latest) {
                    Transform3D::new(latest.basis, before.origin.lerp(latest.origin, share))
                } else {
                    before.interpolate_with(&latest, share)
                }
            }
            (now, _) => now.unwrap_or(latest),
        }
    }
}

/// A rigid body that an end is tied to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Load {
    pub(super) rid: Rid,
    pub(super) node: InstanceId,
}

#[derive(Clone, Debug)]
pub(super) struct Holder {
    pub(super) tracked: Tracked,
    pub(super) offset: Vector3,
    /// The nearest rigid body at or above the node. With none, the end is pinned to the node.
    pub(super) load: Option<Load>,
}

impl Holder {
    pub(super) fn find<const D: usize>(
        rope: &Gd<Node>,
        path: &NodePath,
        side: usize,
        offset: Vector3,
    ) -> Result<Self> {
        let (property, offset_name) = (NODE_NAMES[side], ["start_offset", "end_offset"][side]);
        let node = if path.is_empty() { Some(rope.clone()) } else { rope.get_node_or_null(path) };
        let node = node.ok_or_else(|| {
            Problem::new(property, format_args!("is \"{path}\", but there is no such node"))
        })?;
        let complaint = || {
            Problem::new(
                property,
                format_args!("must be a {}, but is a {}", class_in::<D>("Node"), node.get_class()),
            )
        };
        let tracked = Spatial::of::<D>(node.clone())
            .and_then(|own| Tracked::new(own, path.is_empty()))
            .ok_or_else(complaint)?;
        if !(tracked.latest() * offset).is_finite() {
            let culprit = if offset.is_finite() { property } else { offset_name };
            return Err(Problem::new(culprit, "must give a finite position"));
        }
        // In the editor no body moves, so each is a pin.
        let class = class_in::<D>("RigidBody");
        let body = lineage(node).find(|node| node.is_class(&class)).filter(|_| !in_editor());
        let load = body
            .map(|mut body| Load { rid: body.call("get_rid", &[]).to(), node: body.instance_id() });
        Ok(Self { tracked, offset, load })
    }

    pub(super) fn point(&self) -> Vector3 {
        self.tracked.latest() * self.offset
    }
}
