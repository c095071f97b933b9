//! The record of a whole run.

use super::characters::CharacterRecord;
use super::cloths::ClothRecord;
use super::events::Event;
use super::flights::{AimRecord, Obstruction, ShotRecord};
use super::parts::{ColliderRecord, HandRecord, MoverRecord, PredictionRecord, StickRecord};
use super::points::Vector;
use super::ropes::RopeRecord;
use super::scenery::{Carrier, Collider, Scenery};
use serde::Serialize;

/// A whole run. Lists keep the scene's order.
#[derive(Debug, Serialize)]
pub struct Recording {
    pub(crate) format: u32,
    /// 2 or 3.
    pub dimension: usize,
    /// Seconds per step.
    pub dt: f64,
    /// How many steps were asked for.
    pub steps: usize,
    /// The uniform gravity.
    pub gravity: Vector,
    /// The full name of the scene's engine.
    pub engine: &'static str,
    /// One for each `[[shot]]`.
    pub shots: Vec<ShotRecord>,
    /// One for each `[[aim]]`.
    pub aims: Vec<AimRecord>,
    /// The step of each recorded frame.
    pub frame_steps: Vec<usize>,
    /// What the world did.
    #[serde(flatten)]
    pub simulated: SimulationRecord,
    /// The engine's default gravity, which says which way is up in a scene that has none.
    #[serde(skip)]
    pub engine_gravity: Vector,
    /// What stood in the scene.
    #[serde(skip)]
    pub scenery: Scenery,
}

/// All that was simulated. It is empty if the scene has only shots and aims.
#[derive(Debug, Default, Serialize)]
pub struct SimulationRecord {
    /// One for each `[[rope]]` and each of its repeats, then those of each `[[chain]]`, and then the
    /// pieces that came off them.
    pub ropes: Vec<RopeRecord>,
    /// One for each `[[cloth]]`, and then for each `[[chain]]` that is linked.
    pub cloths: Vec<ClothRecord>,
    /// One for each `[[character]]`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub characters: Vec<CharacterRecord>,
    /// One for each `[[particle]]`.
    pub particles: Vec<MoverRecord>,
    /// One for each `[[body]]`.
    pub bodies: Vec<MoverRecord>,
    /// One for each `[[anchor]]`, and then for each bone that holds something.
    pub anchors: Vec<MoverRecord>,
    /// In the order in which they were made.
    pub sticks: Vec<StickRecord>,
    /// One for each `[[collider]]`.
    pub colliders: Vec<ColliderRecord>,
    /// In the order in which they were made.
    pub predictions: Vec<PredictionRecord>,
    /// In the order in which they happened.
    pub events: Vec<Event>,
    /// One for each particle that is grabbed.
    #[serde(skip)]
    pub hands: Vec<HandRecord>,
}

impl Recording {
    /// The anchor or the body that a collider moves with, if it was simulated.
    pub fn carrier(&self, collider: &Collider) -> Option<&MoverRecord> {
        match collider.carrier? {
            Carrier::Anchor(index) => self.simulated.anchors.get(index),
            Carrier::Body(index) => self.simulated.bodies.get(index),
        }
    }

    /// The recorded frame nearest to a step.
    pub fn frame_at(&self, step: usize) -> usize {
        let after = self.frame_steps.partition_point(|&recorded| recorded < step);
        let around = after.saturating_sub(1)..(after + 1).min(self.frame_steps.len());
        around.min_by_key(|&frame| self.frame_steps[frame].abs_diff(step)).unwrap_or(0)
    }

    /// Its name, or else its kind and number.
    pub fn name_of(&self, obstruction: Obstruction) -> String {
        let (kind, index, name) = match obstruction {
            Obstruction::Collider(index) => {
                ("collider", index, &self.scenery.colliders[index].name)
            }
            Obstruction::Planet(index) => ("planet", index, &self.scenery.planets[index].name),
        };
        name.clone().unwrap_or_else(|| format!("{kind} {index}"))
    }
}
