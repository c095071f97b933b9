//! Reads a Godot mesh as the vertices and faces of a cloth.

use super::skeleton::find_bone;
use crate::problem::{Problem, Result};
use godot::classes::mesh::ArrayType;
use godot::classes::{Material, Mesh, Skeleton3D, Skin};
use godot::prelude::*;
use std::ops::Range;

/// Two triangles are one quad if their normals are within this cosine.
const FLAT: f32 = 0.9;

/// All the surfaces of a mesh, as one.
#[derive(Debug, Default)]
pub(super) struct Fabric {
    pub(super) vertices: Vec<Vector3>,
    pub(super) uvs: Vec<[f32; 2]>,
    /// Anticlockwise, as the library takes them.
    pub(super) faces: Vec<Vec<u32>>,
    /// Each surface's vertices, and its material.
    pub(super) surfaces: Vec<(Range<usize>, Option<Gd<Material>>)>,
    /// For each vertex, the skin's binds that move it, with their weights.
    weights: Vec<Vec<(usize, f32)>>,
}

impl Fabric {
    pub(super) fn read(mesh: &Gd<Mesh>) -> Result<Self> {
        let mut fabric = Self::default();
        for surface in 0..mesh.get_surface_count() {
            let (arrays, first) = (mesh.surface_get_arrays(surface), fabric.vertices.len());
            let part = |kind: ArrayType| arrays.get(kind.ord() as usize).unwrap_or_default();
            let vertices: PackedVector3Array = part(ArrayType::VERTEX).try_to().unwrap_or_default();
            let uvs: PackedVector2Array = part(ArrayType::TEX_UV).try_to().unwrap_or_default();
            let indices: PackedInt32Array = part(ArrayType::INDEX).try_to().unwrap_or_default();
            let binds: PackedInt32Array = part(ArrayType::BONES).try_to().unwrap_or_default();
            let weights: PackedFloat32Array = part(ArrayType::WEIGHTS).try_to().unwrap_or_default();

            let count = vertices.len();
            let corners: Vec<usize> = if indices.is_empty() {
                (0..count).collect()
            } else {
                indices.as_slice().iter().map(|&index| index as usize).collect()
            };
            if !corners.len().is_multiple_of(3) || corners.iter().any(|&corner| corner >= count) {
                return Err(Problem::new(
                    "mesh",
                    format_args!("must be made of triangles, but surface {surface} is not"),
                ));
            }
            fabric.vertices.extend(vertices.as_slice());
            fabric
                .uvs
                .extend((0..count).map(|vertex| uvs.get(vertex).unwrap_or_default().to_array()));
            let each = binds.len().min(weights.len()) / count.max(1);
            fabric.weights.extend((0..count).map(|vertex| {
                let own = (vertex * each..(vertex + 1) * each)
                    .map(|at| (binds[at] as usize, weights[at]));
                own.filter(|&(_, weight)| weight > 0.0).collect()
            }));
            let triangles = corners
                .chunks_exact(3)
                .map(|face| [face[0], face[2], face[1]].map(|corner| (first + corner) as u32));
            fabric.add_faces(&triangles.collect::<Vec<_>>());
            fabric.surfaces.push((first..first + count, mesh.surface_get_material(surface)));
        }
        if fabric.faces.is_empty() {
            Err(Problem::new("mesh", "has no triangles"))
        } else {
            Ok(fabric)
        }
    }

    /// Godot keeps only triangles, but the two halves of a quad follow each other. They are joined
    /// again, since quads keep their length better and cost less.
    fn add_faces(&mut self, mut triangles: &[[u32; 3]]) {
        while let [first, rest @ ..] = triangles {
            let quad = rest.first().and_then(|second| self.quad_of(*first, *second));
            triangles = &rest[usize::from(quad.is_some())..];
            self.faces.push(quad.map_or(first.to_vec(), Vec::from));
        }
    }

    fn quad_of(&self, first: [u32; 3], second: [u32; 3]) -> Option<[u32; 4]> {
        let at = |vertex: u32| self.vertices[vertex as usize];
        // The corner across from the longest edge comes first.
        let turned = |face: [u32; 3]| {
            let across = |face: &[u32; 3]| at(face[1]).distance_squared_to(at(face[2]));
            let turns = [0, 1, 2].map(|start| [0, 1, 2].map(|corner| face[(start + corner) % 3]));
            turns.into_iter().max_by(|a, b| across(a).total_cmp(&across(b))).unwrap_or(face)
        };
        let normal =
            |[a, b, c]: [u32; 3]| (at(b) - at(a)).cross(at(c) - at(a)).normalized_or_zero();
        let ([a, b, c], [d, other_c, other_b]) = (turned(first), turned(second));
        let is_quad = (b, c) == (other_b, other_c) && normal(first).dot(normal(second)) > FLAT;
        is_quad.then_some([a, b, d, c])
    }

    /// Each of a skin's binds: its bone, and the transform from the mesh to that bone.
    pub(super) fn binds(
        &self,
        skin: &Gd<Skin>,
        skeleton: &Gd<Skeleton3D>,
    ) -> Result<Vec<(i32, Transform3D)>> {
        let count = skin.get_bind_count();
        if self
            .weights
            .iter()
            .any(|own| own.is_empty() || own.iter().any(|&(bind, _)| bind >= count as usize))
        {
            return Err(Problem::new(
                "skin",
                "does not fit the mesh, whose every vertex needs weights for the skin's bones",
            ));
        }
        let bind = |bind| {
            let (name, index) =
                (GString::from(&skin.get_bind_name(bind)), skin.get_bind_bone(bind));
            let is_numbered = name.is_empty() && (0..skeleton.get_bone_count()).contains(&index);
            Ok((
                if is_numbered { index } else { find_bone(skeleton, "skin", &name)? },
                skin.get_bind_pose(bind),
            ))
        };
        (0..count).map(bind).collect()
    }

    /// The vertices as the skin places them. Each transform takes the mesh to the world by one bind.
    pub(super) fn skinned(&self, binds: &[Transform3D]) -> impl Iterator<Item = [f32; 3]> {
        self.vertices.iter().zip(&self.weights).map(|(&vertex, weights)| {
            let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
            (weights.iter().map(|&(bind, weight)| binds[bind] * vertex * weight).sum::<Vector3>()
                / total)
                .to_array()
        })
    }
}
