//! Converts between a running simulation and the stored types of `saved_run`.

use super::state::Simulation;
use super::tracks::TrackRef;
use crate::error::{Fault, Place, Result};
use crate::saved_run::{self, SavedRun, Unreadable};
use crate::tables::character::CharacterPlan;
use bolas::ParticleId;
use std::collections::BTreeMap;

fn to_stored(tracks: &BTreeMap<ParticleId, TrackRef>) -> Vec<(u64, saved_run::Track)> {
    let stored = |track| match track {
        TrackRef::RopePin { table, copy, pin } => saved_run::Track::RopePin { table, copy, pin },
        TrackRef::ClothPin { table, pin } => saved_run::Track::ClothPin { table, pin },
        TrackRef::Edit(index) => saved_run::Track::Edit(index),
    };
    tracks.iter().map(|(particle, &track)| (particle.to_bits(), stored(track))).collect()
}

fn from_stored(tracks: Vec<(u64, saved_run::Track)>) -> BTreeMap<ParticleId, TrackRef> {
    let live = |track| match track {
        saved_run::Track::RopePin { table, copy, pin } => TrackRef::RopePin { table, copy, pin },
        saved_run::Track::ClothPin { table, pin } => TrackRef::ClothPin { table, pin },
        saved_run::Track::Edit(index) => TrackRef::Edit(index),
    };
    let mut by_particle = BTreeMap::new();
    for (bits, track) in tracks {
        by_particle.insert(ParticleId::from_bits(bits), live(track));
    }
    by_particle
}

fn refusal(problem: impl std::fmt::Display) -> Fault {
    Place::Flag("resume").fault(format_args!("the saved run {problem}"))
}

impl<const D: usize> Simulation<'_, D> {
    pub(super) fn save(&self, scene: u32) -> Vec<u8> {
        SavedRun {
            scene,
            step: self.step as u64,
            pins: to_stored(&self.pins),
            hands: to_stored(&self.hands),
            lists: self.recorder.save(),
            world: &self.world.save(),
        }
        .encode()
    }

    /// Restores a saved run into a newly built simulation of the same scene.
    pub(crate) fn resume(&mut self, bytes: &[u8], scene: u32) -> Result<()> {
        let damaged = || refusal("is damaged or cut short");
        let saved = SavedRun::decode(bytes).map_err(|why| match why {
            Unreadable::UnknownFormat => refusal("is not one that this version of bolas wrote"),
            Unreadable::Damaged => damaged(),
        })?;
        if saved.scene != scene {
            return Err(refusal("is of another scene, or the scene has been edited")
                .help("to run for longer, use --steps"));
        }
        self.world
            .restore(saved.world)
            .map_err(|error| refusal(format_args!("is refused: {error}")))?;
        self.step = saved.step.try_into().map_err(|_| damaged())?;
        self.schedule.retain(|(step, _)| *step >= self.step);
        (self.pins, self.hands) = (from_stored(saved.pins), from_stored(saved.hands));
        let mut tracks = self.pins.values().chain(self.hands.values());
        let has_bones = |(&id, plan): (_, &CharacterPlan<D>)| {
            self.world
                .character(id)
                .is_ok_and(|view| view.bone_count() == plan.skeleton.names.len())
        };
        if !tracks.all(|track| track.at(&self.plan.objects, 0.0).is_some())
            || !self.characters.iter().zip(&self.plan.objects.characters).all(has_bones)
            || !self.recorder.resume(&self.world, saved.lists)
        {
            return Err(damaged());
        }
        let (all, now) = (&self.plan.objects.anchors, self.time(self.step));
        for (index, anchor) in all.iter().enumerate() {
            self.recorder.place_anchor::<D>(index, anchor.pose(all, now, now).placement());
        }
        Ok(())
    }
}
