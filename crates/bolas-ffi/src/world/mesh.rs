//! Ropes and cloth as triangles.

use super::BolasWorld;
use super::drawing::drawn;
use crate::abi::*;
use bolas::{ClothId, Mesh, Skin};

/// Triangles for a renderer. Calls add to it, so many ropes can share one draw call. Keep it and clear
/// it each frame: once it is large enough, nothing is allocated.
pub struct BolasMesh(Dimensional<Mesh<2>, Mesh<3>>);

/// The look of a rope's ribbon or tube.
#[repr(C)]
pub struct BolasSkinDef {
    size: u32,
    /// How many pieces each segment is drawn in, from 1 to 64. Default 3.
    per_segment: u32,
    /// How many sides a tube has, from 3 to 64. Default 8.
    sides: u32,
    /// Half its thickness, or half a ribbon's width. Default: the rope's own.
    radius: f32,
    /// Its thickness at the rope's end, as a share of that at its start. Default 1.
    taper: f32,
    /// The length over which the texture's v grows by 1. Default: so that a square stays square.
    tile_length: f32,
    /// Turns a 3D ribbon's face to a camera at this point. Default: it lies as a strap does.
    facing: BolasVec,
    /// Whether a tube's ends are closed. Default true.
    caps: bool,
    /// As for bolas_rope_drawn_positions.
    meeting_pins: bool,
}

impl Definition for BolasSkinDef {
    fn defaults() -> Self {
        Self {
            size: 0,
            per_segment: BOLAS_DEFAULT_COUNT,
            sides: BOLAS_DEFAULT_COUNT,
            radius: UNSET,
            taper: UNSET,
            tile_length: UNSET,
            facing: BolasVec::UNSET,
            caps: true,
            meeting_pins: false,
        }
    }
}

impl BolasSkinDef {
    fn build<const D: usize>(&self) -> Result<Skin<D>> {
        let mut skin = Skin::new();
        set!(skin, self: per_segment, sides, radius, taper, tile_length, caps; facing);
        Ok(skin)
    }
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_skin_def_init(def: *mut BolasSkinDef, size: usize) -> BolasStatus {
    Definition::init(def, size)
}

/// Makes an empty mesh.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_mesh_create(
    dimension: u32,
    out: Option<&mut *mut BolasMesh>,
) -> BolasStatus {
    create(out, || Ok(BolasMesh(dimensional!(dimension, Mesh::<D>::new()))))
}

/// Frees a mesh. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_mesh_destroy(mesh: *mut BolasMesh) {
    destroy(mesh);
}

/// Empties a mesh, and keeps its memory.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_mesh_clear(mesh: Option<&mut BolasMesh>) -> BolasStatus {
    guard(|| {
        each!(&mut need("mesh", mesh)?.0, |mesh| mesh.clear());
        Ok(())
    })
}

/// Adds a flat strip along a rope to a mesh. `skin` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_rope_ribbon(
    world: Option<&BolasWorld>,
    rope: BolasRopeId,
    skin: *const BolasSkinDef,
    mesh: Option<&mut BolasMesh>,
) -> BolasStatus {
    guard(|| {
        let (skin, mesh) = (Definition::read_or_default("skin", skin)?, need("mesh", mesh)?);
        in_world!(world, {
            let rope = drawn(world, rope, skin.meeting_pins)?;
            Ok(rope.ribbon(&skin.build()?, mesh.0.get_mut("mesh")?)?)
        })
    })
}

/// Adds a round tube along a 3D rope to a mesh. `skin` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_rope_tube(
    world: Option<&BolasWorld>,
    rope: BolasRopeId,
    skin: *const BolasSkinDef,
    mesh: Option<&mut BolasMesh>,
) -> BolasStatus {
    guard(|| {
        let (skin, mesh) = (Definition::read_or_default("skin", skin)?, need("mesh", mesh)?);
        let Dimensional::Three(world) = &need("world", world)?.any else {
            return Err(Failure::invalid("world", "must be 3D for a tube; in 2D, use a ribbon"));
        };
        Ok(drawn(world, rope, skin.meeting_pins)?.tube(&skin.build()?, mesh.0.get_mut("mesh")?)?)
    })
}

/// Adds a cloth, as it is drawn, to a mesh.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_cloth_surface(
    world: Option<&BolasWorld>,
    cloth: BolasClothId,
    mesh: Option<&mut BolasMesh>,
) -> BolasStatus {
    guard(|| {
        let (cloth, mesh) = (ClothId::from_bits(cloth), need("mesh", mesh)?);
        Ok(in_world!(world, world.cloth(cloth)?.surface(mesh.0.get_mut("mesh")?))?)
    })
}

/// The same, with the positions of bolas_cloth_positions_meeting_pins.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_cloth_surface_meeting_pins(
    world: Option<&BolasWorld>,
    cloth: BolasClothId,
    mesh: Option<&mut BolasMesh>,
) -> BolasStatus {
    guard(|| {
        let (cloth, mesh) = (ClothId::from_bits(cloth), need("mesh", mesh)?);
        Ok(in_world!(world, world.cloth(cloth)?.meeting_pins().surface(mesh.0.get_mut("mesh")?))?)
    })
}

/// Lists each vertex's position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_mesh_positions(
    mesh: Option<&BolasMesh>,
    out: *mut BolasVec,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        each!(&need("mesh", mesh)?.0, |mesh| list.fill(mesh.positions.iter().copied()))
    })
}

/// Lists each vertex's unit normal. In 2D it is along z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_mesh_normals(
    mesh: Option<&BolasMesh>,
    out: *mut BolasVec,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        each!(&need("mesh", mesh)?.0, |mesh| list.fill(mesh.normals.iter().copied()))
    })
}

/// Lists each vertex's texture coordinates. On a rope u goes across or around, and v along.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_mesh_uvs(
    mesh: Option<&BolasMesh>,
    out: *mut BolasUv,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        each!(&need("mesh", mesh)?.0, |mesh| list.fill(mesh.uvs.iter().copied()))
    })
}

/// Lists three vertices for each triangle, anticlockwise as seen from where its normals face.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_mesh_indices(
    mesh: Option<&BolasMesh>,
    out: *mut u32,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        each!(&need("mesh", mesh)?.0, |mesh| list.fill(mesh.indices.iter().copied()))
    })
}
