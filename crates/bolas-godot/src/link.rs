//! References to nodes and signals that stay safe when the other side goes away.

use crate::convert::Lift;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

/// A node that has a place, and that may be freed or leave the tree at any time.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Spatial {
    Flat(Gd<Node2D>),
    Solid(Gd<Node3D>),
}

impl Spatial {
    /// `None` if the node is not of this dimension.
    pub(crate) fn of<const D: usize>(node: Gd<Node>) -> Option<Self> {
        if D == 2 {
            node.try_cast().ok().map(Self::Flat)
        } else {
            node.try_cast().ok().map(Self::Solid)
        }
    }

    /// Its global transform, while it is in the tree.
    #[inline]
    pub(crate) fn transform(&self) -> Option<Transform3D> {
        let is_in_tree = match self {
            Self::Flat(node) => node.is_instance_valid() && node.is_inside_tree(),
            Self::Solid(node) => node.is_instance_valid() && node.is_inside_tree(),
        };
        is_in_tree.then(|| self.transform_in_tree())
    }

    /// The global transform of a node that is known to be in the tree.
    #[inline]
    pub(crate) fn transform_in_tree(&self) -> Transform3D {
        match self {
            Self::Flat(node) => node.get_global_transform().lift(),
            Self::Solid(node) => node.get_global_transform(),
        }
    }

    /// The node, which must not have been freed.
    pub(crate) fn node(&self) -> Gd<Node> {
        match self {
            Self::Flat(node) => node.clone().upcast(),
            Self::Solid(node) => node.clone().upcast(),
        }
    }

    /// The physics space of a node that is in the tree.
    pub(crate) fn space(&self) -> Option<Rid> {
        match self {
            Self::Flat(node) => Some(node.get_world_2d()?.get_space()),
            Self::Solid(node) => Some(node.get_world_3d()?.get_space()),
        }
    }
}

/// A node and each of its ancestors, nearest first.
pub(crate) fn lineage(node: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    std::iter::successors(Some(node), |node| node.get_parent())
}

/// The name of a class that Godot has in both dimensions.
pub(crate) fn class_in<const D: usize>(stem: &str) -> String {
    format!("{stem}{D}D")
}

/// A closure that listens to a signal until this is dropped.
pub(crate) struct Connection {
    source: InstanceId,
    signal: &'static str,
    callable: Callable,
}

impl Connection {
    pub(crate) fn new(
        source: Gd<impl Inherits<Object>>,
        signal: &'static str,
        flags: ConnectFlags,
        listener: impl FnMut(&[&Variant]) + 'static,
    ) -> Self {
        let (mut source, callable) =
            (source.upcast::<Object>(), Callable::from_fn(signal, listener));
        // The bindings' own `connect` would warn of hot reloading whenever the editor closes.
        source.call("connect", vslice![signal, callable, flags.ord() as i64]);
        Self { source: source.instance_id(), signal, callable }
    }

    pub(crate) fn immediate(
        source: Gd<impl Inherits<Object>>,
        signal: &'static str,
        listener: impl FnMut(&[&Variant]) + 'static,
    ) -> Self {
        Self::new(source, signal, ConnectFlags::from_ord(0), listener)
    }

    pub(crate) fn callable(&self) -> &Callable {
        &self.callable
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Ok(mut source) = Gd::<Object>::try_from_instance_id(self.source) {
            source.disconnect(self.signal, &self.callable);
        }
    }
}
