//! A rope's mesh: a ribbon in 2D, and a tube in 3D.

use super::ends::Tracked;
use super::member::Member;
use crate::convert::{inverse, vector};
use crate::problem::Result;
use crate::surface::{Patch, Surface};
use bolas::{Mesh, RopeView, World};
use godot::prelude::*;

/// Adds a piece of rope to a mesh.
pub(super) type Mesher<'a, const D: usize> =
    &'a dyn Fn(RopeView<'_, D>, &mut Mesh<D>) -> bolas::Result<()>;

#[derive(Default)]
pub(super) struct Picture {
    pub(super) surface: Surface,
    /// The box around it, in the node's axes.
    pub(super) bounds: Aabb,
    uvs: Vec<[f32; 2]>,
    corners: usize,
    /// The node's transform and its ends' positions, if the rope was asleep when it was last drawn.
    still_at: Option<(Transform3D, [Option<Vector3>; 2])>,
}

/// What is the same for all ropes in one frame.
pub(super) struct Frame<'a, const D: usize> {
    pub(super) world: &'a World<D>,
    /// How far the frame is into the tick, under physics interpolation.
    pub(super) share: Option<f32>,
    pub(super) mesh: &'a mut Mesh<D>,
}

impl Picture {
    pub(super) fn forget(&mut self) {
        self.still_at = None;
    }

    pub(super) fn clear(&mut self) {
        self.surface.clear();
        (self.corners, self.still_at) = (0, None);
    }

    /// Returns whether the mesh has changed.
    pub(super) fn draw<const D: usize>(
        &mut self,
        member: &Member,
        node: &Tracked,
        frame: &mut Frame<D>,
        mesher: Mesher<D>,
    ) -> Result<bool> {
        let Frame { world, share, ref mut mesh } = *frame;
        let transform = node.drawn(share);
        let ends = member
            .ends
            .each_ref()
            .map(|end| end.as_ref().map(|end| end.holder.tracked.drawn(share) * end.holder.offset));
        let is_asleep =
            member.pieces.iter().all(|&piece| world.rope(piece).is_ok_and(RopeView::is_asleep));
        let still_at = is_asleep.then_some((transform, ends));
        if std::mem::replace(&mut self.still_at, still_at) == still_at && is_asleep {
            return Ok(false);
        }
        let Some(to_local) = inverse(transform) else { return Ok(false) };

        mesh.clear();
        for (index, &piece) in member.pieces.iter().enumerate() {
            let (rope, first) = (world.rope(piece)?, mesh.positions.len());
            mesher(rope, mesh)?;
            let own_ends = [
                ends[0].filter(|_| index == 0),
                ends[1].filter(|_| index + 1 == member.pieces.len()),
            ];
            meet_ends(rope, own_ends, &mut mesh.positions[first..], &mesh.uvs[first..]);
        }
        if (self.corners, &self.uvs) != (mesh.indices.len(), &mesh.uvs) {
            self.corners = mesh.indices.len();
            self.uvs.clone_from(&mesh.uvs);
            // A texture runs along a `Line2D` from left to right, and so it does here.
            let uvs = mesh
                .uvs
                .iter()
                .map(|&[u, v]| if D == 2 { Vector2::new(v, u) } else { Vector2::new(u, v) });
            self.surface.set_patches(
                &uvs.collect(),
                D == 3,
                &[Patch { indices: &mesh.indices, material: None }],
            );
        }
        self.bounds = self.surface.set_vertices(&mesh.positions, &mesh.normals, to_local);
        Ok(true)
    }
}

/// Bends the picture so that it meets its nodes where they are drawn. A rigid body is drawn a tick
/// behind the rope, and a node that moves in `_process` is drawn ahead of it.
fn meet_ends<const D: usize>(
    rope: RopeView<'_, D>,
    ends: [Option<Vector3>; 2],
    positions: &mut [[f32; D]],
    uvs: &[[f32; 2]],
) {
    let own = [rope.drawn_positions().next(), rope.drawn_positions().last()];
    let [start, end] = [0, 1].map(|side| {
        ends[side].zip(own[side]).map_or(Vector3::ZERO, |(to, from)| to - vector(from))
    });
    if start.length_squared().max(end.length_squared()) < (0.01 * rope.radius()).powi(2) {
        return;
    }
    let (first, last) = uvs
        .iter()
        .fold((f32::MAX, f32::MIN), |(least, most), uv| (least.min(uv[1]), most.max(uv[1])));
    let slope = (end - start) / (last - first).max(f32::MIN_POSITIVE.sqrt());
    for (position, uv) in positions.iter_mut().zip(uvs) {
        let shift = (start + slope * (uv[1] - first)).to_array();
        position.iter_mut().zip(shift).for_each(|(part, shift)| *part += shift);
    }
}
