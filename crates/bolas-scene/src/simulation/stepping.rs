//! Steps the world: makes the edits that are due, moves what follows a track, and records frames.

use super::state::{Simulation, Task};
use super::tracks::TrackRef;
use crate::error::Result;
use crate::limits;
use crate::record::SimulationRecord;

impl<const D: usize> Simulation<'_, D> {
    /// Steps up to the last of `frame_steps`, recording at each. Cuts and winches add particles,
    /// which nothing could count beforehand, so the limits are checked again on the way.
    /// Given the scene's checksum, it also saves the run at the end.
    pub(crate) fn run(
        mut self,
        frame_steps: &[usize],
        points_allowed: u64,
        save: Option<u32>,
        tick: &mut dyn FnMut(),
    ) -> Result<(SimulationRecord, Vec<u8>)> {
        for &frame_step in frame_steps {
            while self.step < frame_step {
                self.take_step()?;
                self.check_size(points_allowed)?;
                tick();
            }
            self.record_characters()?;
            self.recorder.record_frame(&self.world);
            self.check_size(points_allowed)
                .map_err(|fault| fault.help("record fewer frames, with --every"))?;
        }
        let saved = save.map_or(Vec::new(), |scene| self.save(scene));
        Ok((self.recorder.finish(), saved))
    }

    fn check_size(&self, points_allowed: u64) -> Result<()> {
        let limit = match &self.recorder {
            recorder if recorder.points > points_allowed => "recorded points",
            recorder if recorder.particle_steps > limits::PARTICLE_STEPS => "particle steps",
            _ => return Ok(()),
        };
        let message = format!(
            "what cuts, winches and edits add takes these `steps` past the limit on {limit}"
        );
        Err(self.plan.environment.origin.place_of("steps").fault(message))
    }

    fn take_step(&mut self) -> Result<()> {
        while let Some((_, task)) = self.schedule.pop_if(|(step, _)| *step <= self.step) {
            match task {
                Task::Rope { table, first } => self.add_ropes(table, first)?,
                Task::Edit(index) => self.edit(index)?,
            }
        }
        let span = [self.step, self.step + 1].map(|step| self.time(step));
        self.move_anchors(span)?;
        self.move_characters(span)?;
        self.follow_tracks(span[1])?;
        self.plan.environment.origin.locate(self.world.step(self.time(1)))?;
        self.step += 1;
        self.recorder.note_step(&self.world, self.step);
        Ok(())
    }

    fn move_anchors(&mut self, [start, end]: [f64; 2]) -> Result<()> {
        let all = &self.plan.objects.anchors;
        for (index, (anchor, &id)) in all.iter().zip(&self.anchors).enumerate() {
            if let Some(mode) = anchor.teleport(all, start, end) {
                let arrival = anchor.pose(all, start, end).placement();
                anchor.origin.locate(self.world.teleport(id, arrival, mode))?;
            }
            let placement = anchor.pose(all, end, end).placement();
            anchor.origin.locate(self.world.move_anchor(id, placement))?;
            self.recorder.place_anchor(index, placement);
        }
        Ok(())
    }

    fn follow_tracks(&mut self, time: f64) -> Result<()> {
        let world = &mut self.world;
        self.pins.retain(|&particle, _| world.particle(particle).is_ok());
        self.hands.retain(|&particle, _| world.particle(particle).is_ok());
        let track_point = |(&particle, track): (&_, &TrackRef)| {
            Some((particle, track.at(&self.plan.objects, time)?))
        };
        for (particle, pin) in self.pins.iter().filter_map(track_point) {
            let moved = world.move_pin(particle, pin.position);
            moved.map_err(|error| pin.origin.place_of("pins").fault(error))?;
        }
        for (particle, hand) in self.hands.iter().filter_map(track_point) {
            hand.origin.locate(world.grab(particle, hand.position, hand.max_force))?;
            self.recorder.place_hand(particle, Some(hand.position.into()));
        }
        Ok(())
    }
}
