//! A cloth in the shape of one of Bevy's meshes.

use crate::pose::to_array;
use bevy::mesh::{PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;
use bolas::Cloth;

/// A [cloth](Cloth::mesh) with a mesh's vertices, triangles and texture coordinates. In 2D, z is dropped.
///
/// `None` unless the mesh is a list of triangles with positions, and its data is still in the main world.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_bolas::prelude::*;
/// let sheet = Plane3d::default().mesh().size(2.0, 2.0).subdivisions(10).build();
/// let sheet = cloth_from_mesh::<3>(&sheet).map(|cloth| BolasCloth(cloth.pins([0, -1])));
/// # assert!(sheet.is_some());
/// ```
pub fn cloth_from_mesh<const D: usize>(mesh: &Mesh) -> Option<Cloth<D>> {
    if mesh.primitive_topology() != PrimitiveTopology::TriangleList {
        return None;
    }
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok()?.as_float3()?;
    let corners: Vec<u32> = match mesh.try_indices_option().ok()? {
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..positions.len() as u32).collect(),
    };
    let vertices = positions.iter().map(|&position| to_array::<D>(position));
    let cloth = Cloth::mesh(vertices, corners.chunks(3).map(|face| face.iter().copied()));
    Some(match mesh.try_attribute(Mesh::ATTRIBUTE_UV_0) {
        Ok(VertexAttributeValues::Float32x2(uvs)) => cloth.uvs(uvs.iter().copied()),
        _ => cloth,
    })
}
