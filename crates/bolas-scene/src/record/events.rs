//! What happened in a run.

use super::points::Vector;
use std::fmt;

/// Something that happened in the world.
#[derive(Debug, serde::Serialize)]
pub struct Event {
    /// The step in which it happened.
    pub step: usize,
    /// What it was.
    #[serde(flatten)]
    pub kind: EventKind,
}

/// The kinds of [`Event`]. Ropes, pieces and sticks are places in the report's lists.
#[derive(Debug, serde::Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each kind describes its fields")]
pub enum EventKind {
    /// The `[[edit]]` at this place in the file was made. `points` says where: a point, a swipe's
    /// line, the corners of a blade's area, or nothing.
    Edit {
        edit: usize,
        r#do: &'static str,
        #[serde(skip)]
        label: Option<String>,
        #[serde(skip)]
        points: Vec<Vector>,
    },
    /// The `force` in a `segment` passed `break_force`, at `position`. `piece` has the end.
    Break { rope: usize, piece: usize, segment: usize, position: Vector, force: f32 },
    /// An edit cut the rope. The fields are those of `Break`.
    Cut { rope: usize, piece: usize, segment: usize, position: Vector },
    /// The `force` in a stick passed its `break_force`.
    StickBreak { stick: usize, position: Vector, force: f32 },
    /// A swipe cut a stick.
    StickCut { stick: usize, position: Vector },
    /// The `force` in a thread passed the cloth's `break_force`.
    Tear { cloth: usize, position: Vector, force: f32 },
    /// A swipe cut a cloth.
    ClothCut { cloth: usize },
    /// The things that hold a rope forced it to stretch for the first time, by `length`.
    OverPull { rope: usize, length: f32 },
    /// Its numbers grew too large to keep, so it was stopped.
    SetAside(Subject),
    /// The winch at `position` stopped short of its length, under this `force`.
    Stall { rope: usize, position: Vector, force: f32 },
}

/// Something in the world, by its place in the report's list of its kind.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the kinds are the scene's tables")]
pub enum Subject {
    Rope(usize),
    Particle(usize),
    Body(usize),
    Cloth(usize),
}

impl EventKind {
    /// Where something came apart.
    pub fn break_position(&self) -> Option<Vector> {
        match *self {
            Self::Break { position, .. }
            | Self::Cut { position, .. }
            | Self::Tear { position, .. }
            | Self::StickBreak { position, .. }
            | Self::StickCut { position, .. } => Some(position),
            _ => None,
        }
    }
}

impl fmt::Display for EventKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Edit { edit, r#do: verb, .. } => write!(out, "edit {edit}, {verb}"),
            Self::Break { rope, piece, segment, force, .. } => write!(
                out,
                "rope {rope} broke in segment {segment} under {force:.1}; its end is now rope {piece}"
            ),
            Self::Cut { rope, piece, segment, .. } => {
                write!(out, "rope {rope} was cut in segment {segment}; its end is now rope {piece}")
            }
            Self::StickBreak { stick, force, .. } => {
                write!(out, "stick {stick} broke under {force:.1}")
            }
            Self::StickCut { stick, .. } => write!(out, "stick {stick} was cut"),
            Self::Tear { cloth, force, .. } => write!(out, "cloth {cloth} tore under {force:.1}"),
            Self::ClothCut { cloth } => write!(out, "cloth {cloth} was cut"),
            Self::OverPull { rope, length } => {
                write!(out, "rope {rope} is pulled {length:.4} past its length")
            }
            Self::Stall { rope, force, .. } => {
                write!(out, "the winch of rope {rope} stalled under {force:.1}")
            }
            Self::SetAside(subject) => {
                let (kind, index) = match subject {
                    Subject::Rope(index) => ("rope", index),
                    Subject::Particle(index) => ("particle", index),
                    Subject::Cloth(index) => ("cloth", index),
                    Subject::Body(index) => ("body", index),
                };
                write!(out, "{kind} {index} was stopped, because its numbers grew too large")
            }
        }
    }
}
