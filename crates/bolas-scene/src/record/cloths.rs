//! The results of cloths. They are listed by vertex: a tear adds some at the end, and a seam has
//! two in one place.

use super::cost::CostRecord;
use super::points::{Points, Vector};
use serde::ser::{Serialize, SerializeStruct, Serializer};
use std::sync::Arc;

/// A cloth at one step.
#[derive(Debug)]
pub struct ClothFrame {
    /// The position of each vertex.
    pub positions: Points<f32>,
    /// The velocity of each vertex.
    pub velocities: Points<f32>,
    /// The triangles. They are shared with the frame before, unless the cloth has torn since.
    pub triangles: Arc<[[u32; 3]]>,
    /// One for each pinned particle.
    pub pins: Vec<ClothPin>,
}

/// A pinned vertex.
#[derive(Debug, serde::Serialize)]
pub struct ClothPin {
    /// Its index.
    pub at: usize,
    /// The force on the pin.
    pub force: Vector,
}

/// One cloth through a run.
#[derive(Debug, Default)]
pub struct ClothRecord {
    /// Its label.
    pub name: Option<String>,
    /// A grid's columns and rows.
    pub resolution: Option<[usize; 2]>,
    /// One for each recorded frame.
    pub frames: Vec<ClothFrame>,
    /// The texture coordinates of each vertex in the last frame.
    pub uvs: Vec<[f32; 2]>,
    /// The largest, over all steps, of its threads' mean strain.
    pub mean_strain: f32,
    /// The largest strain of any thread at any step.
    pub worst_strain: f32,
    /// How many of the mesh's faces were left out, as doubled or of no area.
    pub skipped_faces: usize,
    /// The lowest vertex of each piece that starts with no pin, if another piece has one.
    pub unpinned_pieces: Vec<usize>,
    /// The work that its steps took, if the run was asked to count that.
    pub cost: Option<CostRecord>,
}

impl Serialize for ClothRecord {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let frames = || self.frames.iter();
        let mut out = out.serialize_struct("Cloth", 9 + usize::from(self.cost.is_some()))?;
        out.serialize_field("name", &self.name)?;
        out.serialize_field("frames", &Vec::from_iter(frames().map(|frame| &frame.positions)))?;
        out.serialize_field(
            "velocities",
            &Vec::from_iter(frames().map(|frame| &frame.velocities)),
        )?;
        out.serialize_field("pin_forces", &Vec::from_iter(frames().map(|frame| &frame.pins)))?;
        out.serialize_field(
            "triangles",
            frames().last().map_or(&[][..], |frame| &frame.triangles),
        )?;
        out.serialize_field("uvs", &self.uvs)?;
        out.serialize_field("mean_strain", &self.mean_strain)?;
        out.serialize_field("worst_strain", &self.worst_strain)?;
        out.serialize_field("skipped_faces", &self.skipped_faces)?;
        if let Some(cost) = &self.cost {
            out.serialize_field("cost", cost)?;
        }
        out.end()
    }
}
