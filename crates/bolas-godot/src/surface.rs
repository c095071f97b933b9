//! A Godot mesh whose vertices are written anew in each frame.

use crate::convert::{bounds_of, vector};
use godot::classes::mesh::{ArrayFormat, ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Material, RenderingServer, rendering_server};
use godot::prelude::*;

/// Triangles that share a material. They are anticlockwise, as the library gives them.
pub(crate) struct Patch<'a> {
    pub(crate) indices: &'a [u32],
    pub(crate) material: Option<&'a Gd<Material>>,
}

pub(crate) struct Surface {
    mesh: Gd<ArrayMesh>,
    patches: i32,
    /// A copy of the vertex buffer: all positions, and then any normals.
    bytes: PackedByteArray,
    /// The bytes from one normal to the next, or 0 if there are none.
    normal_stride: usize,
}

/// The bytes of a position.
const POSITION: usize = 12;

impl Default for Surface {
    fn default() -> Self {
        Self {
            mesh: ArrayMesh::new_gd(),
            patches: 0,
            bytes: PackedByteArray::new(),
            normal_stride: 0,
        }
    }
}

impl Surface {
    pub(crate) fn mesh(&self) -> &Gd<ArrayMesh> {
        &self.mesh
    }

    pub(crate) fn clear(&mut self) {
        if std::mem::take(&mut self.patches) > 0 {
            self.mesh.clear_surfaces();
        }
    }

    /// Replaces the triangles. There is a vertex for each of the `uvs`.
    pub(crate) fn set_patches(
        &mut self,
        uvs: &PackedVector2Array,
        has_normals: bool,
        patches: &[Patch],
    ) {
        self.clear();
        let filled = |value| PackedVector3Array::from_iter(vec![value; uvs.len()]).to_variant();
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
        arrays.set(ArrayType::VERTEX.ord() as usize, &filled(Vector3::ZERO));
        arrays.set(ArrayType::TEX_UV.ord() as usize, &uvs.to_variant());
        if has_normals {
            arrays.set(ArrayType::NORMAL.ord() as usize, &filled(Vector3::UP));
        }
        for patch in patches.iter().filter(|patch| !patch.indices.is_empty()) {
            // Godot's front faces are clockwise.
            let corners =
                patch.indices.chunks_exact(3).flat_map(|face| [face[0], face[2], face[1]]);
            let indices: PackedInt32Array = corners.map(|corner| corner as i32).collect();
            arrays.set(ArrayType::INDEX.ord() as usize, &indices.to_variant());
            let adding = self.mesh.add_surface_from_arrays_ex(PrimitiveType::TRIANGLES, &arrays);
            adding.flags(ArrayFormat::FLAG_USE_DYNAMIC_UPDATE).done();
            self.mesh.surface_set_material(self.patches, patch.material);
            self.patches += 1;
        }
        if self.patches > 0 {
            let format =
                rendering_server::ArrayFormat::from_ord(self.mesh.surface_get_format(0).ord());
            let server = RenderingServer::singleton();
            self.normal_stride = server
                .mesh_surface_get_format_normal_tangent_stride(format, uvs.len() as i32)
                as usize;
            self.bytes.resize(uvs.len() * (POSITION + self.normal_stride));
        }
    }

    /// Uploads the vertices, which `to_local` takes from the world to the node that shows them.
    /// Returns the box around them.
    pub(crate) fn set_vertices<const D: usize>(
        &mut self,
        positions: &[[f32; D]],
        normals: &[[f32; 3]],
        to_local: Transform3D,
    ) -> Aabb {
        let Some(bounds) =
            bounds_of(positions.iter().map(|&at| vector(at))).filter(|_| self.patches > 0)
        else {
            return Aabb::default();
        };
        let (places, directions) =
            self.bytes.as_mut_slice().split_at_mut(positions.len() * POSITION);
        for (bytes, &at) in places.chunks_exact_mut(POSITION).zip(positions) {
            bytes.copy_from_slice(
                carried(&to_local, vector(at)).map(f32::to_le_bytes).as_flattened(),
            );
        }
        if self.normal_stride > 0 {
            let turn = Transform3D::new(to_local.basis, Vector3::ZERO);
            for (bytes, &normal) in directions.chunks_exact_mut(self.normal_stride).zip(normals) {
                bytes[..4]
                    .copy_from_slice(&octahedral(carried(&turn, vector(normal))).to_le_bytes());
            }
        }
        let (mut server, mesh, bounds) =
            (RenderingServer::singleton(), self.mesh.get_rid(), to_local * bounds);
        for patch in 0..self.patches {
            server.mesh_surface_update_vertex_region(mesh, patch, 0, &self.bytes);
        }
        server.mesh_set_custom_aabb(mesh, bounds);
        bounds
    }
}

/// `transform * point`, written out so that it is inlined into the loops over vertices.
#[inline]
fn carried(transform: &Transform3D, point: Vector3) -> [f32; 3] {
    let origin = transform.origin.to_array();
    std::array::from_fn(|axis| {
        let row = transform.basis.rows[axis];
        row.x * point.x + row.y * point.y + row.z * point.z + origin[axis]
    })
}

/// A direction in the renderer's format: its place on an unfolded octahedron, in two 16-bit parts.
#[inline]
fn octahedral([x, y, z]: [f32; 3]) -> u32 {
    let scale = 1.0 / (x.abs() + y.abs() + z.abs() + f32::MIN_POSITIVE);
    let (x, y) = (x * scale, y * scale);
    let folded = [(1.0 - y.abs()).copysign(x), (1.0 - x.abs()).copysign(y)];
    // Adding 2²³ leaves the nearest whole number in the low bits, and is quicker than a cast.
    let bits = |part: f32| (part * 32767.0 + (32768.0 + 8_388_608.0)).to_bits() & 0xffff;
    let [u, v] = if z < 0.0 { folded } else { [x, y] }.map(bits);
    u | v << 16
}
