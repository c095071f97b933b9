//! Detailed meshes that follow a coarser cloth.

use super::BolasWorld;
use super::cloth::BolasClothDef;
use crate::abi::*;
use bolas::{BoundMesh, ClothId};

/// A mesh for drawing, of any topology, whose vertices follow a coarser cloth. One serves every cloth
/// that is made from the same definition.
pub struct BolasBoundMesh(Dimensional<Deformed<2>, Deformed<3>>);

/// A bound mesh, with its vertices as they were last deformed.
struct Deformed<const D: usize> {
    mesh: BoundMesh<D>,
    positions: Vec<[f32; D]>,
    normals: Vec<[f32; 3]>,
}

/// Binds vertices to a cloth's definition. They must be modelled around the shape that is given
/// there. Give a normal for each position, or none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_bound_mesh_create(
    dimension: u32,
    def: *const BolasClothDef,
    positions: *const BolasVec,
    position_count: usize,
    normals: *const BolasVec,
    normal_count: usize,
    out: Option<&mut *mut BolasBoundMesh>,
) -> BolasStatus {
    create(out, || {
        let def = Definition::read("def", def)?;
        let normals = Vec::from_iter(BolasVec::read_all::<3>("normals", normals, normal_count)?);
        Ok(BolasBoundMesh(dimensional!(dimension, {
            let positions = BolasVec::read_all::<D>("positions", positions, position_count)?;
            let positions = Vec::from_iter(positions);
            Deformed {
                mesh: BoundMesh::new(&def.build()?, &positions, &normals)?,
                positions,
                normals,
            }
        })))
    })
}

/// Frees a bound mesh. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_bound_mesh_destroy(bound_mesh: *mut BolasBoundMesh) {
    destroy(bound_mesh);
}

/// Moves its vertices to where a cloth is drawn. With `meeting_pins`, that is as
/// bolas_cloth_positions_meeting_pins has it.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_bound_mesh_deform(
    bound_mesh: Option<&mut BolasBoundMesh>,
    world: Option<&BolasWorld>,
    cloth: BolasClothId,
    meeting_pins: bool,
) -> BolasStatus {
    guard(|| {
        let bound = &mut need("bound_mesh", bound_mesh)?.0;
        in_world!(world, {
            let Deformed::<D> { mesh, positions, normals } = bound.get_mut("bound_mesh")?;
            let cloth = world.cloth(ClothId::from_bits(cloth))?;
            let cloth = if meeting_pins { cloth.meeting_pins() } else { cloth };
            Ok(mesh.deform(cloth, positions, normals)?)
        })
    })
}

/// Lists each vertex's position, as it was last deformed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_bound_mesh_positions(
    bound_mesh: Option<&BolasBoundMesh>,
    out: *mut BolasVec,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        each!(&need("bound_mesh", bound_mesh)?.0, |own| list.fill(own.positions.iter().copied()))
    })
}

/// Lists each vertex's unit normal, if it was bound with any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_bound_mesh_normals(
    bound_mesh: Option<&BolasBoundMesh>,
    out: *mut BolasVec,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        each!(&need("bound_mesh", bound_mesh)?.0, |own| list.fill(own.normals.iter().copied()))
    })
}
