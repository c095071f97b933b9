//! The results of a run. The serialized fields are the JSON report, and the rest are for pictures.

mod characters;
mod cloths;
mod cost;
mod events;
mod flights;
mod parts;
mod points;
mod recording;
mod ropes;
mod scenery;

pub use characters::CharacterRecord;
pub use cloths::{ClothFrame, ClothPin, ClothRecord};
pub use cost::{CostRecord, Tally};
pub use events::{Event, EventKind, Subject};
pub use flights::{AimRecord, Blocked, Hit, Launch, Obstruction, PathRecord, Reason, ShotRecord};
pub use parts::{ColliderRecord, HandRecord, MoverRecord, PredictionRecord, StickRecord};
pub use points::{Points, Vector};
pub use recording::{Recording, SimulationRecord};
pub use ropes::{Mark, RopeFrame, RopeRecord};
pub use scenery::{Carrier, Collider, Outline, Picture, Planet, Region, Scenery, Track};
