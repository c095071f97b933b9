//! Cloth: adding, reading, posing and tearing.

use super::BolasWorld;
use super::cloth::BolasClothDef;
use crate::abi::*;
use bolas::{ClothId, ParticleId};
use std::sync::PoisonError;

/// A cloth as a whole.
#[repr(C)]
pub struct BolasClothState {
    /// Those of its definition, in order, and then any that tears have added.
    vertex_count: u32,
    triangle_count: u32,
    /// It changes whenever the triangles do, and with them the count of vertices.
    revision: u32,
    /// The definition's faces that were left out, because they had no area or repeated another.
    skipped_face_count: u32,
    /// The share by which its threads are off their lengths at rest, on average.
    mean_strain: f32,
    /// The same for the one that is furthest off.
    worst_strain: f32,
    radius: f32,
    is_asleep: bool,
}

/// One side of a cloth's face. These are the lines of a net.
#[repr(C)]
pub struct BolasEdge {
    from: BolasParticleId,
    to: BolasParticleId,
    /// Averaged over the last step.
    tension: f32,
}

/// Checks a cloth and adds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_add_cloth(
    world: Option<&mut BolasWorld>,
    def: *const BolasClothDef,
    id: Option<&mut BolasClothId>,
) -> BolasStatus {
    report(id, || {
        Ok(in_world!(mut world, world.add_cloth(&Definition::read("def", def)?.build()?))?
            .to_bits())
    })
}

/// Removes a cloth, with its particles and the sticks that hold them.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_remove_cloth(
    world: Option<&mut BolasWorld>,
    cloth: BolasClothId,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.remove_cloth(ClothId::from_bits(cloth)))?))
}

/// Gives a cloth the material of a definition, while it goes on moving as it was. The definition's
/// shape, mass, weights, pins, anchor, distance limits and backstop are not read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_set_cloth_material(
    world: Option<&mut BolasWorld>,
    cloth: BolasClothId,
    def: *const BolasClothDef,
) -> BolasStatus {
    guard(|| {
        let (cloth, def) = (ClothId::from_bits(cloth), Definition::read("def", def)?);
        Ok(in_world!(mut world, world.set_cloth_material(cloth, &def.material()?))?)
    })
}

/// Says where an animation has each vertex of a cloth's definition at the end of the coming step or
/// frame. Its pins go there, and other particles feel its pose, max_distance and backstop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_move_pose(
    world: Option<&mut BolasWorld>,
    cloth: BolasClothId,
    positions: *const BolasVec,
    count: usize,
) -> BolasStatus {
    guard(|| {
        let BolasWorld { any, pose, .. } = need("world", world)?;
        pose.clear();
        each!(any, |world| {
            pose.extend(BolasVec::read_all::<D>("positions", positions, count)?.flatten());
            Ok(world.move_pose(ClothId::from_bits(cloth), pose.as_chunks().0)?)
        })
    })
}

/// Splits a cloth's particle in two, along the plane through it that has this normal. *torn says
/// whether it had faces on both sides.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_tear(
    world: Option<&mut BolasWorld>,
    particle: BolasParticleId,
    normal: BolasVec,
    torn: Option<&mut bool>,
) -> BolasStatus {
    let particle = ParticleId::from_bits(particle);
    report(torn, || Ok(in_world!(mut world, world.tear(particle, normal.read::<D>("normal")?))?))
}

/// Lists every cloth. One that is torn to pieces is still one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_cloths(
    world: Option<&BolasWorld>,
    out: *mut BolasClothId,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        in_world!(world, list.fill(world.cloths().map(ClothId::to_bits)))
    })
}

/// Reads a cloth.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_cloth_state(
    world: Option<&BolasWorld>,
    cloth: BolasClothId,
    out: *mut BolasClothState,
    size: usize,
) -> BolasStatus {
    record(out, size, || {
        in_world!(world, {
            let cloth = world.cloth(ClothId::from_bits(cloth))?;
            Ok(BolasClothState {
                vertex_count: narrow(cloth.vertex_count()),
                triangle_count: narrow(cloth.triangles().len()),
                revision: cloth.revision(),
                skipped_face_count: narrow(cloth.skipped_faces().len()),
                mean_strain: cloth.mean_strain(),
                worst_strain: cloth.worst_strain(),
                radius: cloth.radius(),
                is_asleep: cloth.is_asleep(),
            })
        })
    })
}

/// The particle under a vertex, which counts from 0, or from -1 at the definition's last.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_cloth_particle(
    world: Option<&BolasWorld>,
    cloth: BolasClothId,
    vertex: i32,
    out: Option<&mut BolasParticleId>,
) -> BolasStatus {
    guard(|| {
        let (cloth, out) = (ClothId::from_bits(cloth), need("out", out)?);
        *out = 0;
        *out = in_world!(world, world.cloth(cloth)?.particle(vertex))?.to_bits();
        Ok(())
    })
}

/// Lists its particles. Welded vertices share one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_cloth_particles(
    world: Option<&BolasWorld>,
    cloth: BolasClothId,
    out: *mut BolasParticleId,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        in_world!(
            world,
            list.fill(
                world.cloth(ClothId::from_bits(cloth))?.particles().iter().map(|id| id.to_bits())
            )
        )
    })
}

/// Lists each vertex's position after the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_cloth_positions(
    world: Option<&BolasWorld>,
    cloth: BolasClothId,
    out: *mut BolasVec,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        in_world!(world, list.fill(world.cloth(ClothId::from_bits(cloth))?.positions()))
    })
}

/// Lists where to draw each vertex: after bolas_world_advance, between the last two steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_cloth_drawn_positions(
    world: Option<&BolasWorld>,
    cloth: BolasClothId,
    out: *mut BolasVec,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        in_world!(world, list.fill(world.cloth(ClothId::from_bits(cloth))?.drawn_positions()))
    })
}

/// The same, shifted so that its pins are where they were last told to be. A drawn cloth trails the
/// frame by one step, so use this if the character that wears it does not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_cloth_positions_meeting_pins(
    world: Option<&BolasWorld>,
    cloth: BolasClothId,
    out: *mut BolasVec,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let (list, cloth) = (List::new(out, capacity, count)?, ClothId::from_bits(cloth));
        in_world!(world, list.fill(world.cloth(cloth)?.meeting_pins().drawn_positions()))
    })
}

/// Lists each vertex's velocity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_cloth_velocities(
    world: Option<&BolasWorld>,
    cloth: BolasClothId,
    out: *mut BolasVec,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        in_world!(world, list.fill(world.cloth(ClothId::from_bits(cloth))?.velocities()))
    })
}

/// Lists each vertex's texture coordinates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_cloth_uvs(
    world: Option<&BolasWorld>,
    cloth: BolasClothId,
    out: *mut BolasUv,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        in_world!(world, list.fill(world.cloth(ClothId::from_bits(cloth))?.uvs()))
    })
}

/// Lists the definition's vertex that each vertex is or was torn from, to carry over colours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_cloth_sources(
    world: Option<&BolasWorld>,
    cloth: BolasClothId,
    out: *mut u32,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        in_world!(world, list.fill(world.cloth(ClothId::from_bits(cloth))?.sources()))
    })
}

/// Lists three vertices for each triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_cloth_indices(
    world: Option<&BolasWorld>,
    cloth: BolasClothId,
    out: *mut u32,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        in_world!(
            world,
            list.fill(
                world.cloth(ClothId::from_bits(cloth))?.triangles().as_flattened().iter().copied()
            )
        )
    })
}

/// Lists each vertex's unit normal as it is drawn. In 2D it is along z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_cloth_normals(
    world: Option<&BolasWorld>,
    cloth: BolasClothId,
    out: *mut BolasVec,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let (list, cloth) = (List::new(out, capacity, count)?, ClothId::from_bits(cloth));
        let mut normals =
            need("world", world)?.normals.lock().unwrap_or_else(PoisonError::into_inner);
        in_world!(world, world.cloth(cloth)?.normals_into(&mut normals));
        list.fill(normals.iter().copied())
    })
}

/// Lists each side of its faces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_cloth_edges(
    world: Option<&BolasWorld>,
    cloth: BolasClothId,
    out: *mut BolasEdge,
    size: usize,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    let edge = |([from, to], tension): ([ParticleId; 2], f32)| BolasEdge {
        from: from.to_bits(),
        to: to.to_bits(),
        tension,
    };
    guard(|| {
        let list = List::of_records(out, size, capacity, count)?;
        in_world!(world, list.fill(world.cloth(ClothId::from_bits(cloth))?.edges().map(edge)))
    })
}
