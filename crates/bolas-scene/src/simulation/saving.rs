//! Saves a run between two steps, and takes it up again.
//!
//! The file is a tag, a checksum, and then the world's own snapshot with what the scene has
//! learned by running. All else comes from building the same scene again.

use super::{Follower, Simulation};
use crate::error::{Fault, Place, Result};
use crate::recorder::Roll;
use bolas::ParticleId;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const TAG: &[u8] = b"bolas run 1\n";

#[derive(Serialize, Deserialize)]
struct Saved<'a> {
    /// The checksum of the scene's text.
    scene: u32,
    step: u64,
    pins: Vec<(u64, Follower)>,
    hands: Vec<(u64, Follower)>,
    roll: Roll,
    world: &'a [u8],
}

fn refusal(problem: impl std::fmt::Display) -> Fault {
    Place::Flag("resume").fault(format_args!("the saved run {problem}"))
}

impl<const D: usize> Simulation<'_, D> {
    pub(super) fn save(&self, scene: u32) -> Vec<u8> {
        let [pins, hands] = [&self.pins, &self.hands].map(|followers| {
            followers.iter().map(|(particle, follower)| (particle.to_bits(), *follower)).collect()
        });
        let (step, roll, world) = (self.step as u64, self.recorder.roll(), &self.world.save());
        let body = postcard::to_allocvec(&Saved { scene, step, pins, hands, roll, world })
            .expect("plain data can be written to memory");
        [TAG, &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// Takes a new simulation to where a saved one was.
    pub(crate) fn resume(&mut self, bytes: &[u8], scene: u32) -> Result<()> {
        let damaged = || refusal("is damaged or cut short");
        let tagged = bytes
            .strip_prefix(TAG)
            .ok_or_else(|| refusal("is not one that this version of bolas wrote"))?;
        let (checksum, body) = tagged.split_first_chunk().ok_or_else(damaged)?;
        if crc32fast::hash(body).to_le_bytes() != *checksum {
            return Err(damaged());
        }
        let saved: Saved<'_> = postcard::from_bytes(body).map_err(|_| damaged())?;
        if saved.scene != scene {
            return Err(refusal("is of another scene, or the scene has been edited")
                .help("to run for longer, use --steps"));
        }
        self.world
            .restore(saved.world)
            .map_err(|error| refusal(format_args!("is refused: {error}")))?;
        self.step = saved.step.try_into().map_err(|_| damaged())?;
        self.agenda.retain(|(step, _)| *step >= self.step);
        [self.pins, self.hands] = [saved.pins, saved.hands].map(|followers| {
            BTreeMap::from_iter(
                followers
                    .into_iter()
                    .map(|(bits, follower)| (ParticleId::from_bits(bits), follower)),
            )
        });
        let mut followers = self.pins.values().chain(self.hands.values());
        if !followers.all(|follower| follower.at(&self.plan.cast, 0.0).is_some())
            || !self.recorder.resume(&self.world, saved.roll)
        {
            return Err(damaged());
        }
        let (all, now) = (&self.plan.cast.anchors, self.time(self.step));
        for (index, anchor) in all.iter().enumerate() {
            self.recorder.place_anchor::<D>(index, anchor.pose(all, now, now).placement());
        }
        Ok(())
    }
}
