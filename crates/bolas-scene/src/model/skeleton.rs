//! A file's nodes, each of which is a bone.

use super::file::{File, Problem, damaged};
use glam::{DAffine3, DMat4, DQuat, DVec3};

const MOST_NODES: usize = 1 << 16;

/// A node's transform in its parent's frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Local {
    pub(super) translation: DVec3,
    pub(super) rotation: DQuat,
    pub(super) scale: DVec3,
}

/// A bone in the world. Its matrix may scale and shear, so its rotation is kept beside it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Joint {
    pub(crate) matrix: DAffine3,
    pub(crate) rotation: DQuat,
}

#[derive(Debug)]
pub(crate) struct Skeleton {
    pub(crate) names: Vec<String>,
    pub(crate) parents: Vec<Option<usize>>,
    /// Every node, with each after its parent.
    order: Vec<usize>,
    pub(super) rest: Vec<Local>,
}

fn local(node: &gltf::json::Node) -> Local {
    let vector =
        |given: Option<[f32; 3]>, usual| given.map_or(usual, |own| own.map(f64::from).into());
    let (scale, rotation, translation) = match node.matrix {
        Some(matrix) => {
            DMat4::from_cols_array(&matrix.map(f64::from)).to_scale_rotation_translation()
        }
        None => (
            vector(node.scale, DVec3::ONE),
            node.rotation.map_or(DQuat::IDENTITY, |own| DQuat::from_array(own.0.map(f64::from))),
            vector(node.translation, DVec3::ZERO),
        ),
    };
    Local { translation, rotation: unit(rotation), scale }
}

/// A node that is scaled to nothing has no rotation to be found.
pub(super) fn unit(rotation: DQuat) -> DQuat {
    Some(rotation.normalize()).filter(|own| own.is_finite()).unwrap_or(DQuat::IDENTITY)
}

impl Skeleton {
    pub(crate) fn read(file: &File) -> Result<Self, Problem> {
        let nodes = &file.root.nodes;
        if !(1..=MOST_NODES).contains(&nodes.len()) {
            return Err(format!("has {} nodes, and must have from 1 to {MOST_NODES}", nodes.len()));
        }
        let children =
            |node: usize| nodes[node].children.iter().flatten().map(|child| child.value());
        let mut parents = vec![None; nodes.len()];
        for (node, child) in
            (0..nodes.len()).flat_map(|node| children(node).map(move |child| (node, child)))
        {
            if parents.get_mut(child).is_none_or(|parent| parent.replace(node).is_some()) {
                return Err(damaged(format_args!(
                    "node {child} does not exist, or has two parents"
                )));
            }
        }
        let (mut order, mut next) =
            (Vec::from_iter((0..nodes.len()).filter(|&node| parents[node].is_none())), 0);
        while let Some(&node) = order.get(next) {
            order.extend(children(node));
            next += 1;
        }
        if order.len() < nodes.len() {
            return Err(damaged("a node is its own ancestor"));
        }
        let names = nodes.iter().map(|node| node.name.clone().unwrap_or_default()).collect();
        Ok(Self { names, parents, order, rest: nodes.iter().map(local).collect() })
    }

    /// Each bone in the world, where the file's own frame is at `root`.
    pub(super) fn place(&self, locals: &[Local], root: Joint) -> Vec<Joint> {
        let mut joints = vec![root; locals.len()];
        for &node in &self.order {
            let (Local { translation, rotation, scale }, parent) =
                (locals[node], self.parents[node].map_or(root, |parent| joints[parent]));
            joints[node] = Joint {
                matrix: parent.matrix
                    * DAffine3::from_scale_rotation_translation(scale, rotation, translation),
                rotation: parent.rotation * rotation,
            };
        }
        joints
    }
}
