//! The scene's world: building it, and stepping it while a recorder watches.

mod build;
mod edits;
mod follower;
mod saving;

use crate::error::Result;
use crate::input::Origin;
use crate::limits;
use crate::record::Motion;
use crate::recorder::Recorder;
use crate::tables::names::{Handle, Way};
use crate::tables::top::Plan;
use bolas::{AnchorId, BodyId, ClothId, ParticleId, RopeId, World};
use follower::Follower;
use std::collections::BTreeMap;

pub(crate) struct Simulation<'a, const D: usize> {
    plan: &'a Plan<D>,
    pub(crate) world: World<D>,
    recorder: Recorder,
    anchors: Vec<AnchorId>,
    bodies: Vec<BodyId>,
    cloths: Vec<ClothId>,
    particles: Vec<ParticleId>,
    /// Pins, and hands, that follow tracks.
    pins: BTreeMap<ParticleId, Follower>,
    hands: BTreeMap<ParticleId, Follower>,
    /// What is yet to come, each with the step after which it does. The next is the last.
    agenda: Vec<(usize, Cue)>,
    /// The steps taken.
    pub(crate) step: usize,
}

/// In this order within a step, so that an edit finds the ropes of its own time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cue {
    Rope { table: usize, first: usize },
    Edit(usize),
}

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
    ) -> Result<(Motion, Vec<u8>)> {
        for &frame_step in frame_steps {
            while self.step < frame_step {
                self.take_step()?;
                self.check_size(points_allowed)?;
                tick();
            }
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
        Err(self.plan.stage.origin.place_of("steps").fault(message))
    }

    fn time(&self, step: usize) -> f64 {
        step as f64 * self.plan.stage.engine.current_dt()
    }

    /// The first step that ends at or after a time.
    fn step_at(&self, time: f64) -> usize {
        (time / self.plan.stage.engine.current_dt() - 1e-6).ceil() as usize
    }

    fn take_step(&mut self) -> Result<()> {
        while let Some((_, cue)) = self.agenda.pop_if(|(step, _)| *step <= self.step) {
            match cue {
                Cue::Rope { table, first } => self.add_ropes(table, first)?,
                Cue::Edit(index) => self.edit(index)?,
            }
        }
        let span = [self.step, self.step + 1].map(|step| self.time(step));
        self.move_anchors(span)?;
        self.follow_tracks(span[1])?;
        self.plan.stage.origin.blame(self.world.step(self.time(1)))?;
        self.step += 1;
        self.recorder.note_step(&self.world, self.step);
        Ok(())
    }

    fn move_anchors(&mut self, [start, end]: [f64; 2]) -> Result<()> {
        let all = &self.plan.cast.anchors;
        for (index, (anchor, &id)) in all.iter().zip(&self.anchors).enumerate() {
            if let Some(mode) = anchor.teleport(all, start, end) {
                let arrival = anchor.pose(all, start, end).placement();
                anchor.origin.blame(self.world.teleport(id, arrival, mode))?;
            }
            let placement = anchor.pose(all, end, end).placement();
            anchor.origin.blame(self.world.move_anchor(id, placement))?;
            self.recorder.place_anchor(index, placement);
        }
        Ok(())
    }

    fn follow_tracks(&mut self, time: f64) -> Result<()> {
        let world = &mut self.world;
        self.pins.retain(|&particle, _| world.particle(particle).is_ok());
        self.hands.retain(|&particle, _| world.particle(particle).is_ok());
        let lead = |(&particle, follower): (&_, &Follower)| {
            Some((particle, follower.at(&self.plan.cast, time)?))
        };
        for (particle, pin) in self.pins.iter().filter_map(lead) {
            let moved = world.move_pin(particle, pin.position);
            moved.map_err(|error| pin.origin.place_of("pins").fault(error))?;
        }
        for (particle, hand) in self.hands.iter().filter_map(lead) {
            hand.origin.blame(world.grab(particle, hand.position, hand.max_force))?;
            self.recorder.place_hand(particle, Some(hand.position.into()));
        }
        Ok(())
    }

    /// The particle that a handle means now.
    fn find(&self, Handle { way, origin }: &Handle<D>) -> Result<ParticleId> {
        let particle = match *way {
            Way::Loose(index) => self.particles[index],
            Way::Rope(rope, at) => {
                self.rope(rope, origin)?;
                let first = self.recorder.ropes.first_particles(rope);
                *counted_from_either_end(first, at).ok_or_else(|| {
                    origin.place_of("at").fault(format_args!(
                        "`at` is {at}, but there are {} particles",
                        first.len()
                    ))
                })?
            }
            Way::RopeNow(rope, at) => origin.blame(
                self.world.rope(self.rope(rope, origin)?).and_then(|rope| rope.particle(at)),
            )?,
            Way::Cloth(cloth, at) => origin
                .blame(self.world.cloth(self.cloths[cloth]).and_then(|cloth| cloth.particle(at)))?,
            Way::Near(point) => {
                let spot = origin.blame(self.world.nearest(point, f32::INFINITY))?;
                spot.ok_or_else(|| {
                    origin.place_of("near").fault("there is no particle to be `near`")
                })?
                .particle
            }
        };
        origin.blame(self.world.particle(particle)).map(|_| particle)
    }

    fn rope(&self, index: usize, origin: &Origin) -> Result<RopeId> {
        self.recorder.ropes.id(index).ok_or_else(|| {
            let time = self.time(self.step);
            origin
                .place_of("rope")
                .fault(format_args!("`rope` is rope {index}, which does not exist at {time:.3} s"))
        })
    }
}

fn counted_from_either_end<T>(items: &[T], index: i32) -> Option<&T> {
    let back = || items.len().checked_add_signed(index as isize);
    items.get(usize::try_from(index).ok().or_else(back)?)
}
