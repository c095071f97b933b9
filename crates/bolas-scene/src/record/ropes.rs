//! The results of ropes.

use super::Points;
use serde::ser::{Serialize, SerializeStruct, Serializer};
use std::fmt;

/// A rope at one step. Each frame has its own count of particles.
#[derive(Debug)]
pub struct RopeFrame {
    /// Of each particle.
    pub positions: Points<f32>,
    /// Of each particle.
    pub velocities: Points<f32>,
    /// The force in each segment.
    pub tension: Vec<f32>,
}

/// One rope through a run.
#[derive(Debug)]
pub struct RopeRecord {
    /// Its label.
    pub name: Option<String>,
    /// Which of its table's repeats it is, from 0.
    pub copy: usize,
    /// Half its thickness.
    pub radius: f64,
    /// The pinned particles. Negative ones count from the end.
    pub pins: Vec<isize>,
    /// Particles, counted in the same way, and the masses on them.
    pub weights: Vec<(isize, f64)>,
    /// One for each of the recording's `frame_steps`.
    pub frames: Vec<RopeFrame>,
    /// The most by which it was longer than at rest, as a share, at any step.
    pub worst_stretch: f32,
}

/// The report has one list for each quantity, and tension only for the last frame.
impl Serialize for RopeRecord {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let each =
            |part: fn(&RopeFrame) -> &Points<f32>| self.frames.iter().map(part).collect::<Vec<_>>();
        let mut out = out.serialize_struct("Rope", 5)?;
        out.serialize_field("name", &self.name)?;
        out.serialize_field("frames", &each(|frame| &frame.positions))?;
        out.serialize_field("velocities", &each(|frame| &frame.velocities))?;
        out.serialize_field("tension", self.frames.last().map_or(&[][..], |frame| &frame.tension))?;
        out.serialize_field("worst_stretch", &self.worst_stretch)?;
        out.end()
    }
}

/// Something that happened to a rope.
#[derive(Debug, serde::Serialize)]
pub struct Event {
    /// The step in which it happened.
    pub step: usize,
    /// What it was.
    #[serde(flatten)]
    pub what: Happening,
}

/// The kinds of [`Event`]. `rope` is a place in the report's list.
#[derive(Debug, serde::Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the fields are described above")]
pub enum Happening {
    /// Its pins came to be farther apart than it is long.
    Overpulled { rope: usize },
}

impl fmt::Display for Happening {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Overpulled { rope } => {
                write!(out, "rope {rope} is pulled past its length by its pins")
            }
        }
    }
}
