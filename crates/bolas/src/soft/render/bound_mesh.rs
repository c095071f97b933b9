//! A detailed mesh that follows a coarser cloth.

use super::bound_blocks::{BoundBlocks, Positions};
use super::particle_frames::ParticleFrames;
use crate::common::error::{Error, Result, check};
use crate::common::math::to_vec;
use crate::soft::model::{Cloth, ClothDef, limits, one_for_each_vertex};
use crate::soft::view::{ClothView, DrawnCloth};
use glam::{Vec3, Vec3A};

const MOST_VERTICES: usize = 1 << 24;

/// A mesh for drawing, whose vertices follow a coarser cloth.
///
/// Each vertex follows the nearest point of the cloth, so the mesh may have any topology: a lining,
/// seams and buttons too. One serves every cloth that is made from the same definition.
///
/// ```
/// use bolas::{BoundMesh, Cloth, World};
/// let mut world = World::new([0.0, -9.81, 0.0])?;
/// let cape = Cloth::grid([0.0; 3], [0.5, 0.0, 0.0], [0.0, -1.0, 0.0], [8, 16]).pin_top_edge();
/// let (mut positions, mut normals) = ([[0.2, -0.5, 0.01]], [[0.0, 0.0, 1.0]]);
/// let mut mesh = BoundMesh::new(&cape, &positions, &normals)?;
/// let cape = world.add_cloth(&cape)?;
/// // Each frame:
/// world.advance(1.0 / 60.0)?;
/// mesh.deform(world.cloth(cape)?, &mut positions, &mut normals)?;
/// # Ok::<(), bolas::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BoundMesh<const D: usize>(Binding);

/// The contents of a [`BoundMesh`], with no dimension.
#[derive(Clone, Debug)]
struct Binding {
    /// The definition's triangles, each as its two sides from its first corner, and its size.
    triangles: Vec<[Vec3A; 2]>,
    size: f32,
    vertex_count: usize,
    has_normals: bool,
    blocks: BoundBlocks,
    frames: ParticleFrames,
}

impl<const D: usize> BoundMesh<D> {
    /// Binds vertices to a cloth's definition. They must be modelled around the shape that is given
    /// there. `normals` has one for each position, or is empty.
    pub fn new(cloth: &Cloth<D>, positions: &[[f32; D]], normals: &[[f32; 3]]) -> Result<Self> {
        check::count("positions", positions.len(), MOST_VERTICES)?;
        let positions: Vec<_> = positions.iter().map(|&position| to_vec(position)).collect();
        Binding::new(&cloth.0, &positions, normals).map(Self)
    }

    /// How many vertices it has.
    pub fn vertex_count(&self) -> usize {
        self.0.vertex_count
    }

    /// Writes each vertex's position and unit normal, for the cloth as it is drawn. Give no room for
    /// `normals` to leave them out. Only the first call, and the first after a tear, may allocate.
    pub fn deform(
        &mut self,
        cloth: ClothView<'_, D>,
        positions: &mut [[f32; D]],
        normals: &mut [[f32; 3]],
    ) -> Result<()> {
        one_for_each_vertex("positions", positions.len(), self.0.vertex_count)?;
        let numbers = positions.as_flattened_mut();
        let positions = match D {
            2 => Positions::Flat(numbers.as_chunks_mut().0),
            _ => Positions::Solid(numbers.as_chunks_mut().0),
        };
        self.0.deform(&cloth.drawn(), positions, normals)
    }
}

impl Binding {
    fn new(cloth: &ClothDef, positions: &[Vec3], normals: &[[f32; 3]]) -> Result<Self> {
        positions
            .iter()
            .try_for_each(|&position| limits::bounded("positions", position).map(drop))?;
        if !normals.is_empty() {
            one_for_each_vertex("normals", normals.len(), positions.len())?;
        }
        let normals = normals.iter().map(|&normal| limits::vector("normals", normal));
        let normals = normals
            .map(|normal| normal.map(Vec3::normalize_or_zero))
            .collect::<Result<Vec<_>>>()?;
        let corners = cloth.triangle_corners()?;
        let area: f64 = corners.iter().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum();
        let size = area.sqrt().max(limits::SHORTEST.into());
        Ok(Self {
            triangles: corners
                .iter()
                .map(|[a, b, c]| [b - a, c - a].map(|side| side.as_vec3a()))
                .collect(),
            size: size as f32,
            vertex_count: positions.len(),
            has_normals: !normals.is_empty(),
            blocks: BoundBlocks::new(&corners, size, positions, &normals),
            frames: ParticleFrames::default(),
        })
    }

    fn deform(
        &mut self,
        drawn: &DrawnCloth<'_>,
        positions: Positions<'_>,
        normals: &mut [[f32; 3]],
    ) -> Result<()> {
        let (cloth, count) = (drawn.cloth, self.triangles.len());
        if cloth.faces.len() != count {
            let problem = format_args!(
                "has {} triangles, but the mesh is bound to {count}",
                cloth.faces.len()
            );
            return Err(Error::invalid("cloth", problem));
        }
        if !normals.is_empty() {
            if !self.has_normals {
                return Err(Error::invalid("normals", "were not given when the mesh was bound"));
            }
            one_for_each_vertex("normals", normals.len(), self.vertex_count)?;
        }
        self.frames.update(drawn, &self.triangles, self.size);
        let scale = cloth.properties.size / self.size;
        self.blocks.deform((&cloth.faces, &self.frames, scale), positions, normals);
        Ok(())
    }
}
