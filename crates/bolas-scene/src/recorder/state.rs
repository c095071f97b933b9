//! The recorder, which keeps a record for each object in the world and adds to it as steps are
//! taken.

use super::cloths::Cloths;
use super::ropes::Ropes;
use crate::limits::{POINTS_PER_OBJECT, POINTS_PER_SHOT_STEP};
use crate::record::{
    CharacterRecord, ColliderRecord, Event, EventKind, HandRecord, MoverRecord, PredictionRecord,
    SimulationRecord, StickRecord, Subject, Vector,
};
use bolas::{BodyId, ObstacleId, ParticleId, Placement, RopeId, StickId, World};
use std::collections::BTreeMap;

#[derive(Default)]
pub(crate) struct Recorder {
    pub(crate) ropes: Ropes,
    pub(crate) cloths: Cloths,
    /// The points recorded and the particles stepped so far, which are checked against the limits.
    pub(crate) points: u64,
    pub(crate) particle_steps: u64,
    pub(super) simulated: SimulationRecord,
    frames: usize,
    counts_costs: bool,
    // These say which object of the world each record in `simulated` belongs to.
    anchors: Vec<(Vector, [f32; 4])>,
    pub(super) bodies: Vec<BodyId>,
    pub(super) particles: Vec<ParticleId>,
    pub(super) sticks: BTreeMap<StickId, usize>,
    pub(super) colliders: Vec<ObstacleId>,
    predicted: Vec<ParticleId>,
    hands: BTreeMap<ParticleId, (usize, Option<Vector>)>,
}

impl Recorder {
    /// Adds up the cost of every step from now on.
    pub(crate) fn count_costs(&mut self) {
        self.counts_costs = true;
    }

    pub(crate) fn watch_anchor<const D: usize>(
        &mut self,
        name: Option<String>,
        start: Placement<D>,
    ) {
        self.anchors.push((start.position().into(), start.to_rotation()));
        self.simulated.anchors.push(MoverRecord { name, ..MoverRecord::default() });
    }

    pub(crate) fn place_anchor<const D: usize>(&mut self, index: usize, placement: Placement<D>) {
        self.anchors[index] = (placement.position().into(), placement.to_rotation());
    }

    pub(crate) fn watch_character(&mut self, record: CharacterRecord) {
        self.simulated.characters.push(record);
    }

    pub(crate) fn character_mut(&mut self, index: usize) -> &mut CharacterRecord {
        &mut self.simulated.characters[index]
    }

    pub(crate) fn watch_body(&mut self, id: BodyId, name: Option<String>, mass: f32, radius: f32) {
        self.bodies.push(id);
        self.simulated.bodies.push(MoverRecord { name, mass, radius, ..MoverRecord::default() });
    }

    pub(crate) fn watch_particle(
        &mut self,
        id: ParticleId,
        name: Option<String>,
        mass: f32,
        radius: f32,
    ) {
        self.particles.push(id);
        self.simulated.particles.push(MoverRecord { name, mass, radius, ..MoverRecord::default() });
    }

    pub(crate) fn watch_stick(&mut self, id: StickId, name: Option<String>) {
        self.sticks.insert(id, self.simulated.sticks.len());
        let (tensions, ends) = (vec![None; self.frames], vec![None; self.frames]);
        self.simulated.sticks.push(StickRecord { name, tensions, ends });
        self.points += self.frames as u64 * POINTS_PER_OBJECT;
    }

    pub(crate) fn watch_collider(&mut self, id: ObstacleId) {
        self.colliders.push(id);
        self.simulated.colliders.push(ColliderRecord::default());
    }

    pub(crate) fn watch_prediction(&mut self, particle: ParticleId, record: PredictionRecord) {
        self.points += record.path.positions.len() as u64 * POINTS_PER_SHOT_STEP;
        self.predicted.push(particle);
        self.simulated.predictions.push(record);
    }

    pub(crate) fn place_hand(&mut self, particle: ParticleId, place: Option<Vector>) {
        let hand = self.hands.entry(particle).or_insert_with(|| {
            self.simulated.hands.push(HandRecord { ends: vec![None; self.frames] });
            self.points += self.frames as u64 * POINTS_PER_OBJECT;
            (self.simulated.hands.len() - 1, None)
        });
        hand.1 = place;
    }

    pub(crate) fn note(&mut self, step: usize, kind: EventKind) {
        self.simulated.events.push(Event { step, kind });
    }

    pub(crate) fn note_cut<const D: usize>(
        &mut self,
        world: &World<D>,
        step: usize,
        ropes: [RopeId; 2],
        segment: usize,
        position: [f32; D],
    ) {
        let [rope, piece] = self.ropes.watch_piece(world, ropes);
        self.note(step, EventKind::Cut { rope, piece, segment, position: position.into() });
    }

    pub(crate) fn note_stick_cut<const D: usize>(
        &mut self,
        step: usize,
        stick: StickId,
        position: [f32; D],
    ) {
        self.note(
            step,
            EventKind::StickCut { stick: self.sticks[&stick], position: position.into() },
        );
    }

    /// Notes what the step just taken did.
    pub(crate) fn note_step<const D: usize>(&mut self, world: &World<D>, step: usize) {
        // This comes before the events, which add the pieces that broke off. Those pieces did not
        // exist while the step was solved, so it cost them nothing.
        if self.counts_costs {
            self.ropes.add_costs(world);
            self.cloths.add_costs(world);
        }
        for &event in world.events() {
            if let Some(kind) = self.translate(world, event) {
                self.note(step, kind);
            }
        }
        self.cloths.measure(world);
        let events = &mut self.simulated.events;
        self.particle_steps += self.ropes.measure(world, |kind| events.push(Event { step, kind }));
        for (record, &particle) in self.simulated.predictions.iter_mut().zip(&self.predicted) {
            // The last position of a path that ends in a hit is part of the way through a step.
            let whole_steps = record.path.positions.len() - record.path.hits.len().min(1);
            if let (true, Ok(view)) = (step - record.step < whole_steps, world.particle(particle)) {
                let [due, found] =
                    [record.path.positions.at_or_last(step - record.step), view.position().into()];
                let miss = glam::DVec3::from(due.xyz).distance(found.xyz.into());
                record.worst_miss = record.worst_miss.max(miss);
            }
        }
    }

    fn translate<const D: usize>(
        &mut self,
        world: &World<D>,
        event: bolas::Event<D>,
    ) -> Option<EventKind> {
        use bolas::Event::*;
        Some(match event {
            RopeBroke { rope, piece, segment, position, force, .. } => {
                let [rope, piece] = self.ropes.watch_piece(world, [rope, piece]);
                EventKind::Break { rope, piece, segment, position: position.into(), force }
            }
            StickBroke { stick, position, force, .. } => EventKind::StickBreak {
                stick: self.sticks[&stick],
                position: position.into(),
                force,
            },
            ClothTore { cloth, position, force, .. } => EventKind::Tear {
                cloth: self.cloths.place(cloth)?,
                position: position.into(),
                force,
            },
            WinchStalled { rope, position, force, .. } => {
                EventKind::Stall { rope: self.ropes.place(rope), position: position.into(), force }
            }
            ClothSetAside(id) => EventKind::SetAside(Subject::Cloth(self.cloths.place(id)?)),
            RopeSetAside(rope) => EventKind::SetAside(Subject::Rope(self.ropes.place(rope))),
            ParticleSetAside(id) => EventKind::SetAside(Subject::Particle(
                self.particles.iter().position(|&own| own == id)?,
            )),
            BodySetAside(id) => {
                EventKind::SetAside(Subject::Body(self.bodies.iter().position(|&own| own == id)?))
            }
            _ => return None,
        })
    }

    pub(crate) fn record_frame<const D: usize>(&mut self, world: &World<D>) {
        self.record_movers(world);
        self.record_links(world);
        self.points += self.cloths.record_frame(world);
        for (record, &id) in self.simulated.colliders.iter_mut().zip(&self.colliders) {
            let Ok(impulse) = world.impulse_on(id) else { continue };
            record.impulses.push(impulse.linear.into());
            record.angular_impulses.push(impulse.angular);
        }
        let movers = self.anchors.len() + self.bodies.len() + self.particles.len();
        let point_objects = movers + self.sticks.len() + self.hands.len() + self.colliders.len();
        self.points += self.ropes.record_frame(world) + point_objects as u64 * POINTS_PER_OBJECT;
        self.frames += 1;
    }

    fn record_movers<const D: usize>(&mut self, world: &World<D>) {
        for (record, &(position, rotation)) in self.simulated.anchors.iter_mut().zip(&self.anchors)
        {
            record.frames.push(position);
            record.rotations.push(rotation);
        }
        for (record, &id) in self.simulated.bodies.iter_mut().zip(&self.bodies) {
            let Ok(body) = world.body(id) else { continue };
            record.frames.push(body.placement().position().into());
            record.velocities.push(body.velocity().into());
            record.rotations.push(body.placement().to_rotation());
        }
        for (record, &id) in self.simulated.particles.iter_mut().zip(&self.particles) {
            let Ok(particle) = world.particle(id) else { continue };
            record.frames.push(particle.position().into());
            record.velocities.push(particle.velocity().into());
            record.pin_forces.push(particle.is_pinned().then(|| particle.pin_force().into()));
        }
    }

    fn record_links<const D: usize>(&mut self, world: &World<D>) {
        let at = |particle| Some(Vector::from(world.particle(particle).ok()?.position()));
        for (&id, &place) in &self.sticks {
            let (stick, record) = (world.stick(id).ok(), &mut self.simulated.sticks[place]);
            let particles = stick.map(|stick| stick.particles());
            record.tensions.push(stick.map(|stick| stick.tension()));
            record
                .ends
                .push(particles.and_then(|(from, to)| Some([at(from)?, at(to.unwrap_or(from))?])));
        }
        for (&particle, &(place, hand)) in &self.hands {
            self.simulated.hands[place].ends.push(at(particle).zip(hand).map(Into::into));
        }
    }

    pub(crate) fn finish(self) -> SimulationRecord {
        SimulationRecord {
            ropes: self.ropes.finish(self.counts_costs),
            cloths: self.cloths.finish(self.counts_costs),
            ..self.simulated
        }
    }
}
