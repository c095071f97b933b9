//! Which of the world's things has which place in the report: all that a resumed run must be told.

use super::Recorder;
use super::ropes::RopeRoll;
use crate::record::StickRecord;
use bolas::{StickId, World};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct Roll {
    ropes: RopeRoll,
    sticks: Vec<(u64, Option<String>)>,
}

impl Recorder {
    pub(crate) fn roll(&self) -> Roll {
        let mut sticks: Vec<_> = self.sticks.iter().collect();
        sticks.sort_by_key(|(_, place)| **place);
        let named = |(id, &place): (&StickId, &usize)| {
            (id.to_bits(), self.motion.sticks[place].name.clone())
        };
        Roll { ropes: self.ropes.roll(), sticks: sticks.into_iter().map(named).collect() }
    }

    /// Before the first frame. Returns whether the roll accounts for the whole world.
    pub(crate) fn resume<const D: usize>(&mut self, world: &World<D>, roll: Roll) -> bool {
        self.sticks = (0..)
            .zip(&roll.sticks)
            .map(|(place, (bits, _))| (StickId::from_bits(*bits), place))
            .collect();
        let record = |(_, name)| StickRecord { name, ..StickRecord::default() };
        self.motion.sticks = roll.sticks.into_iter().map(record).collect();
        self.ropes.resume(world, roll.ropes)
            && self.sticks.len() == self.motion.sticks.len()
            && world.sticks().all(|stick| self.sticks.contains_key(&stick))
            && self.cloths.iter().all(|&cloth| world.cloth(cloth).is_ok())
            && self.bodies.iter().all(|&body| world.body(body).is_ok())
            && self.particles.iter().all(|&particle| world.particle(particle).is_ok())
            && self.colliders.iter().all(|&collider| world.obstacles().contains(collider))
    }
}
