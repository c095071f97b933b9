//! The results of ropes.

use super::{Points, Vector};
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
    /// Its pins and weights, by rising `id`.
    pub marks: Vec<Mark>,
}

/// A pin or a weight.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// The same in every frame, whichever rope it is then on.
    pub id: u32,
    /// The index of its particle in this frame.
    pub particle: u32,
    /// A weight's mass. A pin has none.
    pub mass: Option<f32>,
}

/// One rope through a run.
#[derive(Debug)]
pub struct RopeRecord {
    /// Its label.
    pub name: Option<String>,
    /// Which of its table's repeats it is, from 0.
    pub copy: usize,
    /// The place in the report of the rope that it broke from.
    pub piece_of: Option<usize>,
    /// Half its thickness.
    pub radius: f64,
    /// The recording's frame in which it first exists.
    pub first_frame: usize,
    /// From that frame on. There is at least one.
    pub frames: Vec<RopeFrame>,
    /// The most by which it was longer than at rest, as a share, at any step.
    pub worst_stretch: f32,
}

impl RopeRecord {
    /// Its state in one of the recording's frames, if it exists then.
    pub fn frame(&self, frame: usize) -> Option<&RopeFrame> {
        self.frames.get(frame.checked_sub(self.first_frame)?)
    }

    /// The same, or else its first or its last state.
    pub fn nearest_frame(&self, frame: usize) -> &RopeFrame {
        &self.frames[frame.saturating_sub(self.first_frame).min(self.frames.len() - 1)]
    }
}

/// The report has one list for each quantity, with an empty entry for each frame before the rope
/// exists, and tension only for the last frame.
impl Serialize for RopeRecord {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let absent = Points::from_iter::<[[f32; 2]; 0]>([]);
        let frames = || (0..self.first_frame + self.frames.len()).map(|frame| self.frame(frame));
        let positions = frames().map(|frame| frame.map_or(&absent, |frame| &frame.positions));
        let velocities = frames().map(|frame| frame.map_or(&absent, |frame| &frame.velocities));
        let mut out = out.serialize_struct("Rope", 6)?;
        out.serialize_field("name", &self.name)?;
        out.serialize_field("frames", &positions.collect::<Vec<_>>())?;
        out.serialize_field("velocities", &velocities.collect::<Vec<_>>())?;
        out.serialize_field("tension", &self.nearest_frame(usize::MAX).tension)?;
        out.serialize_field("worst_stretch", &self.worst_stretch)?;
        out.serialize_field("piece_of", &self.piece_of)?;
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

/// The kinds of [`Event`]. `rope` and `piece` are places in the report's list.
#[derive(Debug, serde::Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each kind describes its fields")]
pub enum Happening {
    /// The `force` in a `segment` passed the rope's `break_force`, at `point`. `piece` has its end.
    Break { rope: usize, piece: usize, segment: usize, point: Vector, force: f32 },
    /// What holds it first forced it to stretch, by `length`.
    OverPull { rope: usize, length: f32 },
    /// Its numbers grew too large to keep, so it was stopped.
    SetAside { rope: usize },
}

impl fmt::Display for Happening {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Break { rope, piece, segment, force, .. } => {
                write!(
                    out,
                    "rope {rope} broke in segment {segment} under {force:.1}; its end is now rope {piece}"
                )
            }
            Self::OverPull { rope, length } => {
                write!(out, "rope {rope} is pulled {length:.4} past its length")
            }
            Self::SetAside { rope } => {
                write!(out, "rope {rope} was stopped, because its numbers grew too large")
            }
        }
    }
}
