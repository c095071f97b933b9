//! The state of a scene that is being run, and how its particles and ropes are looked up.

use super::tracks::TrackRef;
use crate::error::Result;
use crate::input::Origin;
use crate::recorder::Recorder;
use crate::tables::names::{ParticleRef, Selector};
use crate::tables::top::Plan;
use bolas::{AnchorId, BodyId, CharacterId, ClothId, ParticleId, RopeId, World};
use std::collections::BTreeMap;

pub(crate) struct Simulation<'a, const D: usize> {
    pub(super) plan: &'a Plan<D>,
    pub(crate) world: World<D>,
    pub(crate) recorder: Recorder,
    pub(super) anchors: Vec<AnchorId>,
    pub(super) bodies: Vec<BodyId>,
    pub(super) characters: Vec<CharacterId>,
    pub(super) cloths: Vec<ClothId>,
    pub(super) particles: Vec<ParticleId>,
    /// The pinned particles that follow tracks. `hands` holds the grabbed ones.
    pub(super) pins: BTreeMap<ParticleId, TrackRef>,
    pub(super) hands: BTreeMap<ParticleId, TrackRef>,
    /// The tasks still to do, each with the step after which it is due. They are sorted latest
    /// first, so that the next one can be popped.
    pub(super) schedule: Vec<(usize, Task)>,
    /// The steps taken.
    pub(crate) step: usize,
}

/// Something that the timeline does. Within a step, ropes sort before edits, so that an edit can
/// refer to a rope that is added at the same time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Task {
    Rope { table: usize, first: usize },
    Edit(usize),
}

impl<const D: usize> Simulation<'_, D> {
    pub(super) fn time(&self, step: usize) -> f64 {
        step as f64 * self.plan.environment.engine.current_dt()
    }

    /// The first step that ends at or after a time.
    pub(super) fn step_at(&self, time: f64) -> usize {
        (time / self.plan.environment.engine.current_dt() - 1e-6).ceil() as usize
    }

    /// Finds the particle that a reference means at the current step.
    pub(super) fn find(
        &self,
        ParticleRef { selector, origin }: &ParticleRef<D>,
    ) -> Result<ParticleId> {
        let particle = match *selector {
            Selector::Loose(index) => self.particles[index],
            Selector::Rope(rope, at) => {
                self.rope(rope, origin)?;
                let first = self.recorder.ropes.first_particles(rope);
                *counted_from_either_end(first, at).ok_or_else(|| {
                    origin.place_of("at").fault(format_args!(
                        "`at` is {at}, but there are {} particles",
                        first.len()
                    ))
                })?
            }
            Selector::RopeNow(rope, at) => origin.locate(
                self.world.rope(self.rope(rope, origin)?).and_then(|rope| rope.particle(at)),
            )?,
            Selector::Cloth(cloth, at) => origin.locate(
                self.world.cloth(self.cloths[cloth]).and_then(|cloth| cloth.particle(at)),
            )?,
            Selector::Near(point) => {
                let spot = origin.locate(self.world.nearest(point, f32::INFINITY))?;
                spot.ok_or_else(|| {
                    origin.place_of("near").fault("there is no particle to be `near`")
                })?
                .particle
            }
        };
        origin.locate(self.world.particle(particle)).map(|_| particle)
    }

    pub(super) fn rope(&self, index: usize, origin: &Origin) -> Result<RopeId> {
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
