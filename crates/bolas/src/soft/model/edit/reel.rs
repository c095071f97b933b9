//! Winds a rope in and out at one end.
//!
//! Before a step a winch plans how fast it will turn, and the force that would stop it. The solver
//! then finds how far it really turns.

use super::remesh::fit_segments;
use crate::common::arena::Key;
use crate::common::error::{Error, Result};
use crate::soft::model::event::Event;
use crate::soft::model::ids::{ParticleId, RopeId};
use crate::soft::model::limits;
use crate::soft::model::part::Part;
use crate::soft::model::rope::RopeState;
use crate::soft::model::state::State;
use crate::soft::model::store::Store;
use crate::soft::model::winch::{Drive, Drum, Reel};

/// A winch reaches its speed, and stops from it, in this many seconds.
const RAMP: f32 = 0.4;
/// The most segments that a winch winds in during one step.
const MOST_PER_STEP: f32 = 16.0;
/// A winch that cannot wind in for this many seconds has stalled.
const TIME_TO_STALL: f32 = 0.25;
/// Unless it is told otherwise, a winch has this many times the force that its load needs.
const SPARE_FORCE: f32 = 10.0;
/// A rope that is paid out gains segments until it has this many, or as many as it was made with.
const MOST_PAID_OUT: usize = 128;

impl RopeState {
    fn drum(&mut self) -> &mut Drum {
        self.drum.get_or_insert(Drum {
            max_force: None,
            segment_length: self.properties.mean_length,
            most_segments: self.segments.len().max(MOST_PAID_OUT) as u32,
        })
    }
}

impl Store {
    /// The rope that a particle is an end of, and whether that is its start.
    fn rope_at_end(&mut self, end: ParticleId) -> Result<(&mut RopeState, bool)> {
        let not_an_end =
            || Error::invalid("end", "must be the first or the last particle of a rope");
        let address = self.find("end", end)?;
        let rope = self.rope_mut(address.part.as_rope().ok_or_else(not_an_end)?);
        if address.index != 0 && address.index as usize != rope.segments.len() {
            return Err(not_an_end());
        }
        Ok((rope, address.index == 0))
    }

    /// Starts a winch at one end of a rope, or gives it a new length and drive.
    fn wind(
        &mut self,
        end: ParticleId,
        length: f32,
        drive: impl FnOnce(Option<Drive>, f32) -> Drive,
    ) -> Result<()> {
        let length = limits::amount("length", length)?;
        let (rope, at_start) = self.rope_at_end(end)?;
        let now = rope.rest_length() as f32;
        if rope.reel.is_some() || length != now {
            let old = rope.reel.filter(|reel| reel.at_start == at_start);
            let drive = drive(old.map(|reel| reel.drive), now);
            rope.reel =
                Some(Reel { length, drive, ..old.unwrap_or(Reel::new(at_start, now, drive)) });
            rope.stepping.wake();
        }
        Ok(())
    }

    pub(crate) fn reel(&mut self, end: ParticleId, length: f32, speed: f32) -> Result<()> {
        limits::amount("length", length)?;
        let speed = limits::length("speed", speed)?;
        self.wind(end, length, |_, _| Drive::Motor { speed })
    }

    pub(crate) fn spool(&mut self, end: ParticleId, length: f32, drag: f32) -> Result<()> {
        let drag = limits::amount("drag", drag)?;
        self.wind(end, length, |_, _| Drive::Spool { drag })
    }

    pub(crate) fn set_length(&mut self, end: ParticleId, length: f32) -> Result<()> {
        self.wind(end, length, |old, now| match old {
            Some(same @ Drive::Follow { .. }) => same,
            _ => Drive::Follow { from: now },
        })
    }

    pub(crate) fn set_winch_force(&mut self, rope: RopeId, force: f32) -> Result<()> {
        self.find_rope(rope)?;
        self.rope_mut(rope.0).drum().max_force = Some(limits::strength("max_force", force)?);
        Ok(())
    }

    /// The length that the caller set for the end of this frame is where the next one starts.
    pub(crate) fn end_winch_frame(&mut self, key: Key) {
        if let Some(Reel { length, drive: Drive::Follow { from }, .. }) =
            &mut self.rope_mut(key).reel
        {
            *from = *length;
        }
    }
}

/// The rates at which a motor turns at the start and the end of a step.
fn motor_rates(reel: &Reel, speed: f32, left: f32, dt: f32) -> [f32; 2] {
    let change = speed / RAMP * dt * dt;
    // The rate changes linearly through a step, so the last step's final rate already fixes half of
    // this step's travel.
    let (before, left) = (reel.rates[1], left - reel.rates[1] / 2.0);
    let braking = (1.6 * change * left.abs() + change * change / 4.0).sqrt() - change / 2.0;
    let most = (speed * dt).min(braking.max(change));
    [before, left.clamp(-most, most).clamp(before - change, before + change)]
}

/// The force that stops a winch from winding in, if `mass` hangs on it.
fn stalling_force(rope: &mut RopeState, mass: f32, acceleration: f32) -> f32 {
    let (lifting, compliance) = (SPARE_FORCE * mass * acceleration, rope.properties.compliance);
    // An elastic rope can be wound between two pins until it is twice its length.
    let stretching = if compliance > 0.0 { compliance.recip().min(100.0 * lifting) } else { 0.0 };
    rope.drum().max_force.unwrap_or(lifting.max(stretching)).min(1e30)
}

impl State {
    /// Plans how a reeling rope changes in this step, and makes room for that. `island` is all that
    /// it may have to pull.
    pub(crate) fn start_reeling(
        &mut self,
        key: Key,
        island: &[Part],
        dt: f32,
        frame_fraction: f32,
    ) {
        let Self { store, forces, events, .. } = self;
        let Some(mut reel) = store.ropes[key].reel else { return };
        let particles = island.iter().flat_map(|&part| store.particles(part).iter());
        let mass: f32 = particles.map(|node| node.mass).sum();
        let rope = &mut *store.ropes[key];
        let (size, now) = (rope.properties.mean_length, rope.rest_length());
        let left = (f64::from(reel.length) - now) as f32;
        let gravity = forces.gravity.length().max(9.81);
        let is_near = |gap: f32| gap.abs() < 1e-4 * size + 2.0 * f32::EPSILON * reel.length;
        let (rates, has_arrived, speed) = match reel.drive {
            Drive::Motor { speed } => {
                let has_arrived = is_near(left) && is_near(reel.rates[1]);
                (motor_rates(&reel, speed, left, dt), has_arrived, speed)
            }
            Drive::Spool { .. } => {
                let rate = left.min(reel.growth.max(0.0) + gravity * dt * dt);
                ([rate; 2], left < 0.0 || is_near(left), 0.0)
            }
            Drive::Follow { from } => {
                let rate = left + (from - reel.length) * (1.0 - frame_fraction);
                ([rate; 2], from == reel.length && is_near(left), rate.abs() / dt)
            }
        };
        reel.rates = rates.map(|rate| rate.max(-MOST_PER_STEP * size));
        let planned = reel.planned(1.0);
        reel.force = match reel.drive {
            // Rope that leaves a spool must be brought up to its speed.
            Drive::Spool { drag } => drag + rope.properties.density * (reel.growth / dt).powi(2),
            _ if planned >= 0.0 && rope.rod.is_none() && rope.properties.rigidity == 0.0 => 0.0,
            // A stiff rope can be pushed.
            _ if planned >= 0.0 => -stalling_force(rope, mass, gravity + speed / RAMP),
            _ => stalling_force(rope, mass, gravity + speed / RAMP),
        };
        let drum = *rope.drum();
        let has_stalled = !has_arrived
            && (planned < 0.0 && reel.held_for > TIME_TO_STALL
                || !fit_segments(store, key, &drum, reel.at_start, planned));
        let rope = &mut *store.ropes[key];
        if has_stalled {
            let end = if reel.at_start { 0 } else { rope.segments.len() };
            let (position, force) = (rope.nodes[end].position.into(), rope.end_load(reel.at_start));
            events.push(Event::WinchStalled { rope: RopeId(key), position, force });
        }
        rope.reel = (!has_stalled && !has_arrived).then_some(reel);
    }
}

impl RopeState {
    fn end_load(&self, at_start: bool) -> f32 {
        self.segments[if at_start { 0 } else { self.segments.len() - 1 }].load
    }

    /// Records how much the rope grew in a step.
    pub(crate) fn note_growth(&mut self, growth: f32, dt: f32) {
        let Some(reel) = &mut self.reel else { return };
        let is_held = growth / reel.planned(1.0) < 0.01;
        (reel.growth, reel.held_for) = (growth, if is_held { reel.held_for + dt } else { 0.0 });
        if reel.at_start {
            self.marks.start -= f64::from(growth);
        }
    }

    /// Takes in the planned growth, for a solver that cannot hold a winch back. A winch that the
    /// tension should have held is stopped for the next step instead.
    pub(crate) fn wind_as_planned(&mut self, dt: f32) {
        let (Some(reel), Some(index)) = (self.reel, self.reeled_segment()) else { return };
        let growth = reel.planned(1.0);
        self.set_rest(index, self.segments[index].rest + growth);
        self.note_growth(growth, dt);
        if (self.end_load(reel.at_start) - reel.force) * growth < 0.0 {
            let (rates, held_for) = ([0.0; 2], reel.held_for + dt);
            self.reel = Some(Reel { rates, growth: 0.0, held_for, ..reel });
        }
    }
}
