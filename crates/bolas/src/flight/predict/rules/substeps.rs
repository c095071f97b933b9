//! The stages of the [soft step](super::soft_step)'s sub-steps, for one ball and its contacts.

use super::manifolds::lift;
use super::soft_engine::{SoftEngine, turned};
use super::step::Step;
use crate::flight::engine::shortened;
use crate::flight::predict::ball::Ball;
use crate::flight::predict::body::Velocity;
use crate::flight::predict::contact::Contact;
use crate::flight::predict::nearby::Nearby;
use crate::flight::predict::part::Part;
use glam::{DQuat, DVec3};
use std::marker::PhantomData;

/// A ball part of the way through a step.
pub(super) struct Substeps<'a, S, const D: usize> {
    step: &'a Step<'a>,
    ball: &'a mut Ball,
    /// How many of the ball's contacts are solved.
    touching: usize,
    gained: DVec3,
    pub(super) velocity: Velocity,
    pub(super) progress: Progress,
    engine: PhantomData<S>,
}

/// How a ball has moved and turned since the start of the step.
pub(super) struct Progress {
    pub(super) moved: DVec3,
    pub(super) turn: DQuat,
    elapsed: f64,
}

impl Progress {
    /// A contact's gap by now.
    #[inline]
    pub(super) fn gap(&self, contact: &Contact) -> f64 {
        let closed = (self.moved - contact.surface * self.elapsed).dot(contact.normal);
        let lifted = contact.lever * lift(self.turn, contact.normal)
            + contact.target * self.elapsed * self.elapsed;
        contact.gap + closed + lifted
    }
}

impl<'a, S: SoftEngine, const D: usize> Substeps<'a, S, D> {
    #[inline]
    pub(super) fn new(
        step: &'a Step<'a>,
        acceleration: DVec3,
        ball: &'a mut Ball,
        touching: usize,
        nearby: &Nearby<D>,
    ) -> Self {
        let velocity = ball.velocity();
        for contact in &mut ball.contacts[..touching] {
            contact.approach = contact.normal_speed(&velocity);
            // Until restitution is applied, `target` holds the rate at which the surface's own
            // rotation opens the gap.
            contact.target = match nearby.part(contact.key) {
                Some(part) if !contact.still => centripetal_term(part, contact, step),
                _ => 0.0,
            };
        }
        let progress = Progress { moved: DVec3::ZERO, turn: DQuat::IDENTITY, elapsed: 0.0 };
        let gained = acceleration * step.dynamics.stepper.h;
        Self { step, ball, touching, gained, velocity, progress, engine: PhantomData }
    }

    #[inline]
    fn cap(&mut self) {
        self.velocity.linear = self.step.dynamics.stepper.capped(self.velocity.linear);
        self.velocity.spin = shortened(self.velocity.spin, self.step.tuning.most_spin);
    }

    #[inline]
    fn damp(&mut self) {
        self.velocity.linear *= self.step.dynamics.stepper.kept;
        self.velocity.spin *= self.step.body.spin_kept;
    }

    /// Applies the forces, and warm-starts the contacts.
    #[inline]
    pub(super) fn accelerate(&mut self) {
        if !S::choices(self.step.rule).damps_last {
            self.damp();
        }
        self.velocity.linear += self.gained;
        if S::choices(self.step.rule).early_cap_and_friction {
            self.cap();
        }
        for contact in &self.ball.contacts[..self.touching] {
            contact.warm_start::<D>(&mut self.velocity, self.step.body);
        }
    }

    #[inline]
    pub(super) fn push(&mut self) {
        for contact in &mut self.ball.contacts[..self.touching] {
            push::<S, D>(self.step, contact, self.progress.gap(contact), &mut self.velocity);
        }
    }

    #[inline]
    pub(super) fn advance(&mut self) {
        if !S::choices(self.step.rule).early_cap_and_friction {
            self.cap();
        }
        let (h, progress) = (self.step.dynamics.stepper.h, &mut self.progress);
        progress.moved += self.velocity.linear * h;
        progress.elapsed += h;
        if self.step.body.radius > 0.0 {
            progress.turn = turned::<D>(progress.turn, self.velocity.spin * h);
        }
    }

    #[inline]
    pub(super) fn relax(&mut self) {
        for contact in &mut self.ball.contacts[..self.touching] {
            relax::<D>(self.step, contact, self.progress.gap(contact), &mut self.velocity);
        }
    }

    #[inline]
    pub(super) fn rebound(&mut self) {
        for contact in &mut self.ball.contacts[..self.touching] {
            rebound::<S>(self.step, contact, &mut self.velocity);
        }
    }

    /// Moves the ball, and returns how it has turned.
    #[inline]
    pub(super) fn end(mut self) -> DQuat {
        if S::choices(self.step.rule).damps_last {
            self.damp();
        }
        self.ball.state.position += self.progress.moved;
        self.ball.set_velocity(self.velocity);
        self.progress.turn.normalize()
    }
}

/// Lets a gap close no further than to nothing, and pushes an overlap out with the spring.
#[inline]
pub(super) fn push<S: SoftEngine, const D: usize>(
    step: &Step,
    contact: &mut Contact,
    gap: f64,
    velocity: &mut Velocity,
) {
    let spring = &step.tuning.springs[usize::from(!contact.still)];
    let rigid = contact.normal_impulse - contact.normal_speed(velocity);
    let wanted = if gap > 0.0 {
        rigid - gap * step.tuning.per_h
    } else {
        spring.softness * (rigid + (-gap * spring.rate).min(spring.fastest))
    };
    contact.push(wanted, velocity);
    if S::choices(step.rule).early_cap_and_friction {
        contact.loaded |= contact.normal_impulse > 0.0;
        contact.solve_friction::<D>(velocity, step.body);
    }
}

/// Solves a contact again without the spring, which takes back the speed that the spring gave.
#[inline]
pub(super) fn relax<const D: usize>(
    step: &Step,
    contact: &mut Contact,
    gap: f64,
    velocity: &mut Velocity,
) {
    let allowed = gap.max(0.0) * step.tuning.per_h;
    contact.push(contact.normal_impulse - contact.normal_speed(velocity) - allowed, velocity);
    contact.loaded |= contact.normal_impulse > 0.0;
    contact.solve_friction::<D>(velocity, step.body);
}

#[inline]
pub(super) fn rebound<S: SoftEngine>(step: &Step, contact: &mut Contact, velocity: &mut Velocity) {
    let threshold = step.dynamics.stepper.rebound_threshold;
    if contact.loaded
        && contact.pair.restitution > 0.0
        && S::rebounds(step.rule, contact, threshold)
    {
        contact.target = -contact.pair.restitution * contact.approach;
        contact.push_to_target(velocity);
    }
}

/// Half the acceleration with which a point of a spinning part draws away from the ball.
fn centripetal_term(part: &Part, contact: &Contact, step: &Step) -> f64 {
    let pivot = part.motion.pivot_at(part.epoch + step.span[0]).0;
    let around = contact.surface - part.velocity_during(pivot, step.span, step.span[0]);
    -part.motion.spin.cross(around).dot(contact.normal) / 2.0
}
