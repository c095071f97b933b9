//! A file's triangles, and how its bones deform them.

use super::file::{File, Problem, damaged};
use glam::{DAffine3, DMat4, DVec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use std::collections::BTreeMap;

/// A model with more vertices than this is drawn as its skeleton.
const MOST_VERTICES: usize = 200_000;

/// A place in [`Surface::bindings`], and its weight.
type Influence = (u32, f32);

#[derive(Debug, Default)]
pub(crate) struct Surface {
    /// A bone, and the matrix that takes a vertex into its frame.
    bindings: Vec<(usize, DAffine3)>,
    vertices: Vec<(DVec3, [Influence; 4])>,
    pub(crate) triangles: Vec<[u32; 3]>,
}

impl Surface {
    /// It is empty if the file has no plain triangles, or too many.
    pub(crate) fn read(file: &File) -> Result<Self, Problem> {
        let (root, mut surface, mut skins) = (&file.root, Self::default(), BTreeMap::new());
        for (index, node) in root.nodes.iter().enumerate() {
            let Some(mesh) = node.mesh else { continue };
            let mesh = root
                .get(mesh)
                .ok_or_else(|| damaged(format_args!("the mesh of node {index} does not exist")))?;
            if let Some(skin) = node.skin.filter(|skin| !skins.contains_key(&skin.value())) {
                skins.insert(skin.value(), surface.add_skin(file, skin.value())?);
            }
            let (joints, rigid) =
                (node.skin.map(|skin| skins[&skin.value()].clone()), surface.bindings.len() as u32);
            surface.bindings.push((index, DAffine3::IDENTITY));
            for primitive in mesh.primitives.iter().filter(|own| own.mode == Valid(Mode::Triangles))
            {
                if !surface.add_primitive(file, primitive, joints.clone(), rigid)? {
                    return Ok(Self::default());
                }
            }
        }
        Ok(surface)
    }

    /// Returns the places of its joints among the bindings.
    fn add_skin(&mut self, file: &File, index: usize) -> Result<std::ops::Range<u32>, Problem> {
        let wrong =
            || damaged(format_args!("skin {index} does not exist, or does not match its joints"));
        let (skin, first) =
            (file.root.skins.get(index).ok_or_else(wrong)?, self.bindings.len() as u32);
        let matrices = skin.inverse_bind_matrices.map(|own| file.numbers(own, 16)).transpose()?;
        for (place, joint) in skin.joints.iter().enumerate() {
            let matrix = match &matrices {
                Some(all) => all
                    .as_chunks()
                    .0
                    .get(place)
                    .map(|own| DAffine3::from_mat4(DMat4::from_cols_array(own))),
                None => Some(DAffine3::IDENTITY),
            };
            self.bindings
                .push((joint.value(), file.root.get(*joint).and(matrix).ok_or_else(wrong)?));
        }
        Ok(first..self.bindings.len() as u32)
    }

    /// Returns whether there was room for it.
    fn add_primitive(
        &mut self,
        file: &File,
        primitive: &Primitive,
        joints: Option<std::ops::Range<u32>>,
        rigid: u32,
    ) -> Result<bool, Problem> {
        let attribute = |name| {
            primitive.attributes.get(&Valid(name)).copied().filter(|&own| file.is_stored(own))
        };
        let Some(positions) = attribute(Semantic::Positions) else { return Ok(true) };
        let (count, first) =
            (file.root.get(positions).map_or(0, |own| own.count.0), self.vertices.len());
        if count > (MOST_VERTICES - first) as u64 {
            return Ok(false);
        }
        let positions = file.numbers(positions, 3)?;
        let vertex = |own: &[f64]| {
            (DVec3::from_slice(own), [1.0, 0.0, 0.0, 0.0].map(|weight| (rigid, weight)))
        };
        self.vertices.extend(positions.chunks(3).map(vertex));
        if let (Some(joints), Some(indices), Some(weights)) =
            (joints, attribute(Semantic::Joints(0)), attribute(Semantic::Weights(0)))
        {
            let (indices, weights) = (file.numbers(indices, 4)?, file.numbers(weights, 4)?);
            let influences = self.vertices[first..].iter_mut().flat_map(|vertex| &mut vertex.1);
            for (own, (index, weight)) in influences.zip(indices.into_iter().zip(weights)) {
                let joint = joints.clone().nth(index as usize).or((weight == 0.0).then_some(rigid));
                *own = (
                    joint.ok_or_else(|| damaged("a vertex names a joint that does not exist"))?,
                    weight as f32,
                );
            }
        }
        let corners = match primitive.indices {
            Some(indices) => file.numbers(indices, 1)?,
            None => (0..count as u32).map(f64::from).collect(),
        };
        if corners.iter().any(|corner| !(0.0..count as f64).contains(corner)) {
            return Err(damaged("a triangle names a vertex that does not exist"));
        }
        let triangles = corners.as_chunks().0.iter();
        self.triangles
            .extend(triangles.map(|own: &[f64; 3]| own.map(|corner| corner as u32 + first as u32)));
        Ok(self.triangles.len() <= 4 * MOST_VERTICES)
    }

    pub(crate) fn vertex_count(&self) -> usize {
        self.vertices.len()
    }

    /// Each vertex, by linear blend skinning, when the bones have these matrices.
    pub(crate) fn deformed(&self, bones: &[DAffine3]) -> impl Iterator<Item = [f32; 3]> {
        let matrices =
            Vec::from_iter(self.bindings.iter().map(|&(bone, inverse)| bones[bone] * inverse));
        self.vertices.iter().map(move |(position, influences)| {
            let share = |&(at, weight): &Influence| {
                matrices[at as usize].transform_point3(*position) * f64::from(weight)
            };
            // A damaged weight or matrix must not make the picture's numbers infinite.
            let place: DVec3 = influences.iter().map(share).sum();
            if place.length() < 1e15 { place.as_vec3().to_array() } else { [0.0; 3] }
        })
    }
}
