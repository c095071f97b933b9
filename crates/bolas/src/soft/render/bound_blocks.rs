//! The vertices of a bound mesh, eight to a block, and the kernel that moves them.
//!
//! A vertex keeps the barycentric weights of its nearest point on the cloth. Its offset from that
//! point, and its normal, turn with a blend of the three particles' turns. So the mesh stays whole
//! across the cloth's edges, and follows any rigid motion exactly.

use super::particle_frames::ParticleFrames;
use crate::common::lanes::{LANES, Lanes, Lanes3, Wide, Wide3, WideMat, inverse};
use crate::common::obstacles::Tree;
use crate::common::pairs::Pair;
use crate::common::shape::Bounds;
use crate::common::simd::{dispatch, level};
use crate::soft::collision::{Probe, probe_feature};
use fearless_simd::prelude::*;
use glam::{DVec3, Mat3A, Vec3};

/// Vertices that share a triangle. The last is repeated to fill the lanes.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    vertices: [u32; LANES],
    /// The weights of the triangle's second and third corners.
    weights: [Lanes; 2],
    offset: Lanes3,
    normal: Lanes3,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BoundBlocks {
    blocks: Vec<Block>,
    /// Each triangle that has vertices, and where its blocks end.
    runs: Vec<(u32, u32)>,
}

/// Where positions are written, in 2D or 3D.
pub(super) enum Positions<'a> {
    Flat(&'a mut [[f32; 2]]),
    Solid(&'a mut [[f32; 3]]),
}

/// The nearest triangle to a point, and the probe of it. The search widens from `reach` until the
/// nearest that it has found is within it.
fn nearest(tree: &Tree, triangles: &[[DVec3; 3]], point: DVec3, mut reach: f64) -> (u32, Probe) {
    loop {
        let mut best: Option<(u32, Probe)> = None;
        tree.visit(&Bounds::point(point).grown(reach), &mut |index| {
            let probe = probe_feature(&triangles[index as usize], [point; 2]);
            if best.is_none_or(|(other, best)| (probe.distance, index) < (best.distance, other)) {
                best = Some((index, probe));
            }
        });
        match best {
            Some(best) if best.1.distance <= reach => return best,
            Some((_, probe)) => reach = probe.distance,
            None => reach *= 2.0,
        }
    }
}

impl BoundBlocks {
    /// There must be a triangle, and `size` must be above 0. `normals` may be empty.
    pub(super) fn new(
        triangles: &[[DVec3; 3]],
        size: f64,
        positions: &[Vec3],
        normals: &[Vec3],
    ) -> Self {
        let mut tree = Tree::default();
        (0..).zip(triangles).for_each(|(index, own)| tree.place(index, &Bounds::around(*own)));
        let reach = 0.25 * size / (triangles.len() as f64).sqrt();
        let found: Vec<_> =
            positions.iter().map(|&at| nearest(&tree, triangles, at.into(), reach)).collect();
        let mut order: Vec<_> =
            (0..).zip(&found).map(|(vertex, own)| Pair::new(own.0, vertex)).collect();
        order.sort_unstable();

        let mut bound = Self::default();
        for run in order.chunk_by(|a, b| a.first() == b.first()) {
            for chunk in run.chunks(LANES) {
                let mut block = Block::default();
                for lane in 0..LANES {
                    let vertex = chunk[lane.min(chunk.len() - 1)].second();
                    let (probe, normal) = (found[vertex as usize].1, normals.get(vertex as usize));
                    block.vertices[lane] = vertex;
                    [block.weights[0].0[lane], block.weights[1].0[lane]] =
                        probe.along.map(|own| own as f32);
                    block.offset.set_lane(lane, (probe.normal * -probe.distance).as_vec3());
                    block.normal.set_lane(lane, normal.copied().unwrap_or_default());
                }
                bound.blocks.push(block);
            }
            bound.runs.push((run[0].first(), bound.blocks.len() as u32));
        }
        bound
    }

    /// `normals` may be empty. Offsets are multiplied by `scale`.
    pub(super) fn deform(
        &self,
        (faces, frames, scale): (&[[u32; 3]], &ParticleFrames, f32),
        mut positions: Positions<'_>,
        normals: &mut [[f32; 3]],
    ) {
        dispatch!(level(), simd => self.deform_with(simd, (faces, frames, scale), &mut positions, normals));
    }

    #[inline(always)]
    fn deform_with<S: Simd>(
        &self,
        simd: S,
        (faces, frames, scale): (&[[u32; 3]], &ParticleFrames, f32),
        positions: &mut Positions<'_>,
        normals: &mut [[f32; 3]],
    ) {
        let mut first = 0;
        for &(face, end) in &self.runs {
            let [a, b, c] = faces[face as usize].map(|at| at as usize);
            let (place, turn) = (frames.places[a], frames.turns[a]);
            let sides = [frames.places[b] - place, frames.places[c] - place];
            let changes = [(frames.turns[b] - turn) * scale, (frames.turns[c] - turn) * scale];
            let turn = turn * scale;
            for block in &self.blocks[std::mem::replace(&mut first, end as usize)..end as usize] {
                let (s, t) = (block.weights[0].get(simd), block.weights[1].get(simd));
                let turn = rows_of(simd, &turn)
                    .plus(rows_of(simd, &changes[0]), s)
                    .plus(rows_of(simd, &changes[1]), t);
                let offset = Wide3::splat(simd, sides[0].into()) * s
                    + Wide3::splat(simd, sides[1].into()) * t
                    + turn.apply_transposed(block.offset.get(simd));
                let position = Wide3::splat(simd, place.into()) + offset;
                match positions {
                    Positions::Flat(out) => write(out, &block.vertices, position),
                    Positions::Solid(out) => write(out, &block.vertices, position),
                }
                if !normals.is_empty() {
                    let normal = turn.apply_transposed(block.normal.get(simd));
                    write(normals, &block.vertices, normal * inverse(normal.length() + 1e-30));
                }
            }
        }
    }
}

/// A matrix's transpose, in every lane.
#[inline(always)]
fn rows_of<S: Simd>(simd: S, matrix: &Mat3A) -> WideMat<S> {
    WideMat([
        Wide3::splat(simd, matrix.x_axis.into()),
        Wide3::splat(simd, matrix.y_axis.into()),
        Wide3::splat(simd, matrix.z_axis.into()),
    ])
}

#[inline(always)]
fn write<S: Simd, const N: usize>(out: &mut [[f32; N]], at: &[u32; LANES], vectors: Wide3<S>) {
    let quads = vectors.scatter(Wide::splat(vectors.x.simd, 0.0));
    for lane in 0..LANES {
        out[at[lane] as usize].copy_from_slice(&quads[lane][..N]);
    }
}
