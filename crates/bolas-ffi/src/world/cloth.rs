//! The definition of a cloth.

use super::rope::BolasWeight;
use crate::abi::*;
use bolas::{AnchorId, Cloth, ClothPreset};
use std::mem::MaybeUninit;
use std::ptr::null;

/// Defaults for a cloth's shear, bend and drag.
#[repr(C)]
pub enum BolasFabric {
    /// An everyday cloth.
    Plain = 0,
    /// Fine and light: it floats and clings.
    Silk = 1,
    /// A sail or a tent: it hangs in broad folds.
    Canvas = 2,
    /// A hide: it keeps much of its shape and ignores a breeze.
    Leather = 3,
}

/// Defaults for a garment on a character who runs: its pose, shear, bend, damping, drag and friction.
#[repr(C)]
pub enum BolasClothPreset {
    /// No garment.
    None = 0,
    /// It keeps its modelled flare, slides off the legs, and falls back as soon as they stop.
    Skirt = 1,
    /// It streams out behind, and stays off the head in a sudden turn or stop.
    Cape = 2,
}

/// A sheet of particles that does not stretch. Give a grid, or a mesh.
#[repr(C)]
pub struct BolasClothDef {
    size: u32,
    fabric: MaybeUninit<BolasFabric>,
    /// A grid's first corner.
    origin: BolasVec,
    /// A grid's side along its rows.
    across: BolasVec,
    /// A grid's other side.
    down: BolasVec,
    /// A grid's vertices across, at least 2. A vertex's index is row * columns + column.
    columns: u32,
    /// A grid's vertices down, at least 2.
    rows: u32,
    /// A mesh's vertices. It is at rest in this shape.
    vertices: *const BolasVec,
    vertex_count: usize,
    /// The vertices of each face in turn.
    indices: *const u32,
    index_count: usize,
    /// How many corners each face has. Without it, all are triangles.
    face_sizes: *const u32,
    face_count: usize,
    /// One for each vertex. Default: 0 to 1 across and down a grid, and 0 on a mesh.
    uvs: *const BolasUv,
    uv_count: usize,
    /// The vertices that are held, counting from 0 or from -1 at the end.
    pins: *const i32,
    pin_count: usize,
    weights: *const BolasWeight,
    weight_count: usize,
    /// A max_distance for each vertex. 0 pins it, and INFINITY frees it.
    max_distances: *const f32,
    max_distance_count: usize,
    /// Fixes its pins to an anchor, so that they move and turn with it.
    anchor: BolasAnchorId,
    /// A bit for each obstacle layer that it hits. Default: all.
    layers: u64,
    /// A mesh's vertices within this distance are one particle. Default: 1/100,000 of its extent.
    weld: f32,
    /// The whole cloth's, without weights. Default 1.
    mass: f32,
    /// Half its thickness. Default: 1/250 of its size.
    radius: f32,
    /// How quickly its velocity approaches the wind's, per second. Default 0.7.
    damping: f32,
    /// A face that meets the air squarely at u slows by drag u^2. Default: the fabric's.
    drag: f32,
    /// How hard a slanting face is pushed across the flow, from 0 to 2. Default 1.
    lift: f32,
    /// How quickly a wave as long as the cloth dies away, per second. Default 0.8.
    internal_damping: f32,
    /// How far a square piece stretches for each newton.
    compliance: f32,
    /// Resistance to squares becoming diamonds, in hertz. At 0 it is a net. Default: the fabric's.
    shear: f32,
    /// Resistance to bending, in hertz. Card is about 1. Default: the fabric's.
    bend: f32,
    /// How far any particle may be from its place in the pose. Default: any distance.
    max_distance: f32,
    /// Default 0.4.
    friction: f32,
    /// The tension in one thread above which it tears. Default: never.
    break_force: f32,
    /// Makes a grid's pins its first row.
    pin_top_edge: bool,
    /// Makes a grid's pins the two ends of its first row.
    pin_top_corners: bool,
    /// Whether it collides with itself. That is several times slower.
    hits_itself: bool,
    /// Whether it stops being stepped while it is at rest. Default true.
    sleeps: bool,
    /// The most passes that a step may spend on it. Default: as many as it needs.
    max_passes: u32,
    /// A backstop for each vertex. INFINITY frees it.
    backstops: *const f32,
    backstop_count: usize,
    /// It is applied after the fabric.
    preset: MaybeUninit<BolasClothPreset>,
    /// A soft pull toward its pose, in hertz. Default: the preset's, or none.
    pose: f32,
    /// How far any particle may go behind its place in the pose, in 3D. Default: any distance.
    backstop: f32,
    /// Whether it collides with the ropes that have hits_ropes.
    hits_ropes: bool,
    /// Whether it collides with the other cloths that have hits_cloth.
    hits_cloth: bool,
}

impl Definition for BolasClothDef {
    fn defaults() -> Self {
        Self {
            size: 0,
            fabric: MaybeUninit::new(BolasFabric::Plain),
            origin: BolasVec::ZERO,
            across: BolasVec::ZERO,
            down: BolasVec::ZERO,
            columns: 0,
            rows: 0,
            vertices: null(),
            vertex_count: 0,
            indices: null(),
            index_count: 0,
            face_sizes: null(),
            face_count: 0,
            uvs: null(),
            uv_count: 0,
            pins: null(),
            pin_count: 0,
            weights: null(),
            weight_count: 0,
            max_distances: null(),
            max_distance_count: 0,
            anchor: 0,
            layers: u64::MAX,
            weld: UNSET,
            mass: UNSET,
            radius: UNSET,
            damping: UNSET,
            drag: UNSET,
            lift: UNSET,
            internal_damping: UNSET,
            compliance: 0.0,
            shear: UNSET,
            bend: UNSET,
            max_distance: UNSET,
            friction: UNSET,
            break_force: UNSET,
            pin_top_edge: false,
            pin_top_corners: false,
            hits_itself: false,
            sleeps: true,
            max_passes: BOLAS_DEFAULT_COUNT,
            backstops: null(),
            backstop_count: 0,
            preset: MaybeUninit::new(BolasClothPreset::None),
            pose: UNSET,
            backstop: UNSET,
            hits_ropes: false,
            hits_cloth: false,
        }
    }
}

impl BolasClothDef {
    unsafe fn faces(&self) -> Result<Vec<&[u32]>> {
        let mut indices = slice("indices", self.indices, self.index_count)?;
        let sizes = slice("face_sizes", self.face_sizes, self.face_count)?;
        if sizes.is_empty() {
            if !indices.len().is_multiple_of(3) {
                return Err(Failure::invalid("indices", "must have three for each triangle"));
            }
            return Ok(indices.chunks(3).collect());
        }
        let faces = sizes.iter().map(|&size| indices.split_off(..size as usize)).collect();
        Option::filter(faces, |_| indices.is_empty())
            .ok_or_else(|| Failure::invalid("face_sizes", "must add up to `index_count`"))
    }

    unsafe fn outline<const D: usize>(&self) -> Result<Cloth<D>> {
        let is_mesh = !self.vertices.is_null() || self.vertex_count > 0;
        one_of([("columns", self.columns > 0 || self.rows > 0), ("vertices", is_mesh)])?;
        if is_mesh {
            let vertices = BolasVec::read_all::<D>("vertices", self.vertices, self.vertex_count)?;
            return Ok(Cloth::mesh(
                vertices,
                self.faces()?.iter().map(|face| face.iter().copied()),
            ));
        }
        let sides = [("columns", self.columns), ("rows", self.rows)];
        if let Some((field, count)) = sides.iter().find(|(_, count)| *count < 2) {
            return Err(Failure::invalid(field, format_args!("must be at least 2, not {count}")));
        }
        Ok(Cloth::grid(
            self.origin.read::<D>("origin")?,
            self.across.read::<D>("across")?,
            self.down.read::<D>("down")?,
            sides.map(|(_, count)| count as usize),
        ))
    }

    /// The settings that can change in play, on a shape that serves for nothing.
    pub(super) unsafe fn material<const D: usize>(self) -> Result<Cloth<D>> {
        self.with_material(Cloth::grid([0.0; D], [0.0; D], [0.0; D], [2; 2]))
    }

    unsafe fn with_material<const D: usize>(&self, cloth: Cloth<D>) -> Result<Cloth<D>> {
        let fabrics: [fn(_) -> _; 4] = [|plain| plain, Cloth::silk, Cloth::canvas, Cloth::leather];
        let mut cloth = self.fabric.pick("fabric", fabrics)?(cloth);
        let presets = [None, Some(ClothPreset::Skirt), Some(ClothPreset::Cape)];
        if let Some(preset) = self.preset.pick("preset", presets)? {
            cloth = cloth.preset(preset);
        }
        set!(cloth, self: radius, damping, drag, lift, internal_damping, compliance, shear, bend);
        set!(cloth, self: pose, friction, break_force, sleeps, max_passes);
        set!(cloth, self: hits_itself, hits_ropes, hits_cloth);
        Ok(cloth.layers(layers(self.layers)))
    }

    pub(super) unsafe fn build<const D: usize>(self) -> Result<Cloth<D>> {
        let mut cloth = self.with_material(self.outline::<D>()?)?;
        set!(cloth, self: weld, mass, max_distance, backstop);

        let pins = slice("pins", self.pins, self.pin_count)?;
        let (edge, corners) = (self.pin_top_edge, self.pin_top_corners);
        one_of([("pins", !pins.is_empty()), ("pin_top_edge", edge), ("pin_top_corners", corners)])?;
        cloth = match (edge, corners) {
            (true, _) => cloth.pin_top_edge(),
            (_, true) => cloth.pin_top_corners(),
            _ => cloth.pins(pins.iter().copied()),
        };
        if let uvs @ [_, ..] = slice("uvs", self.uvs, self.uv_count)? {
            cloth = cloth.uvs(uvs.iter().copied());
        }
        if let each @ [_, ..] = slice("max_distances", self.max_distances, self.max_distance_count)?
        {
            cloth = cloth.max_distances(each.iter().copied());
        }
        if let each @ [_, ..] = slice("backstops", self.backstops, self.backstop_count)? {
            cloth = cloth.backstops(each.iter().copied());
        }
        for weight in slice("weights", self.weights, self.weight_count)? {
            cloth = cloth.weight(weight.at, weight.mass);
        }
        if self.anchor != 0 {
            cloth = cloth.anchor(AnchorId::from_bits(self.anchor));
        }
        Ok(cloth)
    }
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_cloth_def_init(def: *mut BolasClothDef, size: usize) -> BolasStatus {
    Definition::init(def, size)
}
