//! The [soft step](super::soft_step) for two balls that are near each other.

use super::distances::WATCHED;
use super::manifolds::{self, lift};
use super::pair::{Pair, Side, between};
use super::rule::Rule;
use super::soft_engine::SoftEngine;
use super::soft_step;
use super::substeps::{Substeps, push, rebound, relax};
use crate::flight::predict::body::Velocity;
use crate::flight::predict::contact::Contact;
use glam::{DQuat, DVec3};

/// Takes the step if the engine tracks the two as a pair, and says whether it does.
#[inline(never)]
pub(super) fn step<S: SoftEngine, const D: usize>(
    [first, second]: &mut [Side<D>; 2],
    pair: &mut Pair,
) -> bool {
    pair.place(second.ball.state.position, DQuat::IDENTITY);
    update::<S, D>(first, pair);
    let Some(contact) = &mut pair.contact else { return false };
    pair.is_awake |= contact.touching;
    let (step, is_twin) = (first.step, first.ball.is_twin);
    let starts = [first.ball.state, second.ball.state];
    let [mut a, mut b] = [&mut *first, &mut *second].map(|Side { step, ball, nearby, .. }| {
        nearby.cover(ball.state.position, step.free.position, 0.0, step.span);
        let touching = manifolds::update::<S, D>(step, ball, nearby);
        Substeps::<S, D>::new(step, step.acceleration(ball.state), ball, touching, nearby)
    });
    (contact.approach, contact.target) =
        ((a.velocity.linear - b.velocity.linear).dot(contact.normal), 0.0);

    // The engine's order of contacts cannot be known, so the twin solves this one first, not last.
    let mut stage = |own: Stage<S, D>,
                     solve: &dyn Fn(&mut Contact, f64, &mut Velocity),
                     [a, b]: [&mut Substeps<S, D>; 2]| {
        for is_shared in [is_twin, !is_twin] {
            if !is_shared {
                own(a);
                own(b);
            } else if contact.touching {
                let theirs = contact.lever * lift(b.progress.turn, contact.normal)
                    - b.progress.moved.dot(contact.normal);
                let gap = a.progress.gap(contact) + theirs;
                between([&mut a.velocity, &mut b.velocity], |velocity| {
                    solve(contact, gap, velocity)
                });
            }
        }
    };
    for _ in 0..step.dynamics.stepper.substeps {
        a.accelerate();
        b.accelerate();
        stage(
            |_| (),
            &|contact, _, velocity| contact.warm_start::<D>(velocity, step.body),
            [&mut a, &mut b],
        );
        stage(
            |own| own.push(),
            &|contact, gap, velocity| push::<S, D>(step, contact, gap, velocity),
            [&mut a, &mut b],
        );
        a.advance();
        b.advance();
        stage(
            |own| own.relax(),
            &|contact, gap, velocity| relax::<D>(step, contact, gap, velocity),
            [&mut a, &mut b],
        );
    }
    stage(
        |own| own.rebound(),
        &|contact, _, velocity| rebound::<S>(step, contact, velocity),
        [&mut a, &mut b],
    );

    let turns = [a.end(), b.end()];
    // Rapier leaves out a sleeping ball's other contacts in the step that wakes it, and whether the
    // ball sleeps is not known.
    let is_held = second.ball.contacts.iter().any(|contact| contact.loaded);
    first.ball.is_guess |= step.rule == Rule::Rapier && is_held;
    if contact.loaded {
        first.events.push(soft_step::event(contact, step, starts[0], first.ball.state.velocity));
    }
    let finish = |side: &mut Side<D>, index: usize| {
        soft_step::finish::<S, D>(
            side.step,
            starts[index],
            turns[index],
            side.ball,
            side.nearby,
            side.events,
        )
    };
    contact.manifold.add_turn(finish(first, 0));
    if pair.is_awake {
        let turn = finish(second, 1);
        pair.place(second.ball.state.position, turn);
    } else {
        second.ball.launch(starts[1], DVec3::ZERO, 0.0);
    }
    true
}

type Stage<S, const D: usize> = fn(&mut Substeps<S, D>);

/// Brings the contact between the two up to date.
fn update<S: SoftEngine, const D: usize>(Side { step, ball, .. }: &Side<D>, pair: &mut Pair) {
    let (center, part) = (ball.state.position, &pair.part);
    // Once both move, either may be the slow one.
    let margin = if pair.is_awake {
        WATCHED * step.dynamics.stepper.length_unit
    } else {
        manifolds::margin::<S, D>(step, center)
    };
    if let Some(contact) = &mut pair.contact {
        if !manifolds::renew::<S, D>(contact, part, step, center, [margin, ball.tie_breaker()]) {
            pair.contact = None;
        }
    } else if let Some(start) = manifolds::start::<S, D>(part, step, ball, margin, !pair.is_awake) {
        let contact = pair.contact.insert(Contact::new(part));
        manifolds::begin::<S, D>(contact, part, start, step, center, ball.is_twin);
    }
}
