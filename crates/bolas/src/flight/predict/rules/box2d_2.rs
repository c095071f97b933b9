//! Box2D 2.4: solves the touching contacts by sequential impulses, moves the ball, and then goes
//! back to each time of impact on the way and bounces there.

use super::distances::{SKIN, SLOP};
use super::impact::{self, Impact};
use super::pair::{Pair, Side, between};
use super::rule::Rule;
use super::step::{Step, whole_steps};
use crate::common::shape::Core;
use crate::flight::engine::shortened;
use crate::flight::predict::ball::{Ball, SAFETY_FACTOR};
use crate::flight::predict::body::Velocity;
use crate::flight::predict::contact::{Contact, entry, is_round, smooth_joints, sort_by_key};
use crate::flight::predict::event::ContactEvent;
use crate::flight::predict::nearby::Nearby;
use crate::flight::predict::part::{Key, Part};
use glam::{DQuat, DVec3};

/// The iterations that the manual recommends.
const VELOCITY_ITERATIONS: usize = 8;
const MOST_CORRECTION: f64 = 0.2;
/// The engine allows nine impacts a step with each surface. This limit allows for three surfaces.
const MOST_IMPACTS: usize = 27;
const IMPACTS_PER_PART: usize = 9;
/// The overlap at a time of impact, in slops.
const IMPACT_DEPTH: f64 = 3.0;

/// The settings of a position correction (nonlinear Gauss-Seidel). Each of up to `rounds`
/// iterations removes the fraction `gain` of an overlap, until none is deeper than `enough`.
struct Correction {
    rounds: usize,
    gain: f64,
    enough: f64,
}

impl Correction {
    /// How far one iteration pushes out of a gap.
    fn push(&self, gap: f64, unit: f64) -> f64 {
        (-self.gain * (gap + SLOP * unit)).clamp(0.0, MOST_CORRECTION * unit)
    }
}

const AFTER_STEP: Correction = Correction { rounds: 3, gain: 0.2, enough: 3.0 * SLOP };
const AT_IMPACT: Correction = Correction { rounds: 20, gain: 0.75, enough: 1.5 * SLOP };

/// Scales an error whose size is known. That is the whole error, so it counts against the whole
/// tolerance, and not only the twin's share.
fn twin_factor() -> f64 {
    SAFETY_FACTOR * Rule::Box2d24.twin_share()
}

/// One whole step of the engine.
struct Solver<'a, 'b, const D: usize> {
    step: &'a Step<'a>,
    span: [f64; 2],
    unit: f64,
    nearby: &'a mut Nearby<'b, D>,
    events: &'a mut Vec<ContactEvent>,
}

#[inline(never)]
pub(super) fn step<const D: usize>(
    step: &Step,
    ball: &mut Ball,
    nearby: &mut Nearby<D>,
    events: &mut Vec<ContactEvent>,
) {
    let stepper = step.dynamics.stepper;
    let gained = step.acceleration(ball.state) * stepper.h;
    let twin_offset = ball.is_twin.then(|| ball.state.position - (step.history)(step.index));
    for span in whole_steps(step) {
        let mut solver = Solver { step, span, unit: stepper.length_unit, nearby, events };
        solver.begin(ball, gained);
        let start = solver.solve_and_move(ball);
        if let Some(offset) = twin_offset {
            solver.allow_for_close_calls(ball, offset);
        }
        solver.resolve_impacts(ball, start);
    }
}

/// Takes a step of two balls if they touch, and says whether they do. Their contact is solved by
/// itself, which is the engine's answer only if neither touches anything else.
#[inline(never)]
pub(super) fn step_pair<const D: usize>(sides: &mut [Side<D>; 2], pair: &mut Pair) -> bool {
    let (step, centers) = (sides[0].step, [0, 1].map(|index| sides[index].ball.state.position));
    let (stepper, body, span) = (step.dynamics.stepper, step.body, step.span);
    pair.place(centers[1], DQuat::IDENTITY);
    let gap = pair.part.gap::<D>(centers[0], span[0]);
    if gap.distance > 0.0 {
        pair.contact = None;
        return false;
    }
    pair.is_awake = true;
    let contact = pair.contact.get_or_insert_with(|| Contact::new(&pair.part));
    contact.place::<D>(&pair.part, gap, body.lever_across(gap.distance), body);
    let unit = stepper.length_unit;
    let [(mut first, a), (mut second, b)] =
        sides.each_mut().map(|Side { step, ball, nearby, events }| {
            let mut solver = Solver { step, span, unit, nearby, events };
            solver.begin(ball, step.acceleration(ball.state) * stepper.h);
            (solver, &mut **ball)
        });
    let (incoming, mut velocities) = (a.state.velocity, [a.velocity(), b.velocity()]);
    between(velocities.each_mut(), |velocity| {
        first.aim(contact, velocity);
        contact.warm_start::<D>(velocity, body);
        for _ in 0..2 {
            contact.solve_friction::<D>(velocity, body);
            contact.push_to_target(velocity);
        }
    });
    contact.was_loaded = std::mem::replace(&mut contact.loaded, contact.normal_impulse > 0.0);
    if contact.loaded {
        first.events.push(contact.event(
            span[0],
            centers[0],
            [incoming, velocities[0].linear],
            body.radius,
        ));
    }
    a.set_velocity(velocities[0]);
    b.set_velocity(velocities[1]);
    a.is_guess |= !(a.contacts.is_empty() && b.contacts.is_empty());
    first.solve_and_move(a);
    second.solve_and_move(b);
    for _ in 0..AFTER_STEP.rounds {
        let offset = a.state.position - b.state.position;
        let gap = offset.length() - pair.part.reach;
        let shift = offset.normalize_or_zero() * (AFTER_STEP.push(gap, unit) / 2.0);
        a.state.position += shift;
        b.state.position -= shift;
        if gap >= -AFTER_STEP.enough * unit {
            break;
        }
    }
    first.resolve_impacts(a, centers[0]);
    second.resolve_impacts(b, centers[1]);
    true
}

impl<const D: usize> Solver<'_, '_, D> {
    /// Adds what the forces give, and finds the contacts.
    fn begin(&mut self, ball: &mut Ball, gained: DVec3) {
        let (stepper, start) = (self.step.dynamics.stepper, ball.state.position);
        ball.state.velocity = (ball.state.velocity + gained) * stepper.kept;
        ball.spin *= self.step.body.spin_kept;
        self.nearby.cover(start, start + ball.state.velocity * stepper.h, 0.0, self.span);
        for contact in &mut ball.contacts {
            contact.was_loaded = std::mem::take(&mut contact.loaded);
        }
        self.find_contacts(ball, self.span[0]);
    }

    /// Returns where the ball moved from.
    fn solve_and_move(&mut self, ball: &mut Ball) -> DVec3 {
        let start = ball.state.position;
        self.solve(ball, self.span[0], true);
        self.travel(ball, self.step.dynamics.stepper.h);
        self.separate(ball, self.span, start, &AFTER_STEP);
        start
    }

    /// A step that ends just inside a surface bounces in the next step. One that ends outside it, or
    /// as deep as an impact, bounces at a time of impact, up to three slops away. The twin, which is
    /// `offset` from the ball, sees that jump only on its own side. So it is given the jump whenever
    /// the ball is that near to such a limit.
    fn allow_for_close_calls(&self, twin: &mut Ball, offset: DVec3) {
        let (center, spread) = (twin.state.position - offset, offset.length());
        let (stride, slop) = (twin.state.velocity * self.step.dynamics.stepper.h, SLOP * self.unit);
        let limits = [0.0, IMPACT_DEPTH - impact::BAND, IMPACT_DEPTH + impact::BAND];
        for part in self.nearby.around(center, SKIN * self.unit + spread) {
            let gap = part.gap::<D>(center, self.span[1]);
            let depth = self.skin(part) - gap.distance;
            let is_new = twin.contacts.iter().all(|contact| contact.key != part.key);
            if is_new && limits.iter().any(|limit| (depth - limit * slop).abs() < spread) {
                let jump = (-stride.dot(gap.normal)).max(0.0).min(IMPACT_DEPTH * slop);
                twin.errors.position += gap.normal * (jump * twin_factor());
            }
        }
    }

    /// Sets the speed at which a contact's gap should open.
    fn aim(&self, contact: &mut Contact, velocity: &Velocity) {
        contact.approach = contact.normal_speed(velocity);
        let rebounds = contact.approach < -self.step.dynamics.stepper.rebound_threshold;
        contact.target = if rebounds { -contact.pair.restitution * contact.approach } else { 0.0 };
    }

    fn skin(&self, part: &Part) -> f64 {
        if is_round(part) || part.rounding > 0.0 { 0.0 } else { SKIN * self.unit }
    }

    /// Keeps the contacts that touch, with their impulses, the newest first.
    fn find_contacts(&self, ball: &mut Ball, time: f64) {
        let (center, body) = (ball.state.position, self.step.body);
        let known = ball.contacts.len();
        for contact in &mut ball.contacts {
            (contact.touching, contact.gap) = (false, f64::INFINITY);
        }
        for part in self.nearby.around(center, SKIN * self.unit) {
            let mut gap = part.gap::<D>(center, time);
            let bare = gap.distance;
            gap.distance -= self.skin(part);
            if gap.distance <= 0.0 {
                let contact = entry(&mut ball.contacts, part);
                contact.place::<D>(part, gap, body.lever_across(gap.distance), body);
                let point = center - gap.normal * (body.radius + gap.distance / 2.0);
                contact.surface = part.velocity_during(point, self.span, time);
                (contact.touching, contact.gap) = (true, bare);
            }
        }
        if ball.contacts.len() > 1 {
            smooth_joints(&mut ball.contacts);
            sort_by_key(&mut ball.contacts[known..], |contact| std::cmp::Reverse(contact.key));
            ball.contacts.rotate_left(known);
        }
        ball.contacts.retain(|contact| contact.touching);
    }

    /// Solves the velocities. The solve at a time of impact, where `remembers` is false, is not
    /// warm-started and does not change the stored impulses.
    fn solve(&mut self, ball: &mut Ball, time: f64, remembers: bool) {
        let (body, mut velocity) = (self.step.body, ball.velocity());
        let count = ball.contacts.len();
        if !remembers {
            ball.contacts.extend_from_within(..);
            ball.contacts[count..].iter_mut().for_each(Contact::clear_impulses);
        }
        let first = ball.contacts.len() - count;
        let contacts = &mut ball.contacts[first..];
        contacts.iter_mut().for_each(|contact| self.aim(contact, &velocity));
        contacts.iter().for_each(|contact| contact.warm_start::<D>(&mut velocity, body));
        // A single contact has converged after the second iteration.
        for _ in 0..if count == 1 { 2 } else { VELOCITY_ITERATIONS } {
            for index in 0..count {
                // The engine's order depends on the history of its broad phase, so the twin takes
                // the opposite order.
                let contact = &mut contacts
                    [if ball.is_twin && remembers { count - 1 - index } else { index }];
                contact.solve_friction::<D>(&mut velocity, body);
                contact.push_to_target(&mut velocity);
            }
        }
        for index in 0..count {
            let solved = &ball.contacts[first + index];
            if solved.normal_impulse > 0.0 {
                let velocities = [ball.state.velocity, velocity.linear];
                let mut event = solved.event(time, ball.state.position, velocities, body.radius);
                event.fresh &= !solved.loaded;
                self.events.push(event);
                ball.contacts[index].loaded = true;
            }
        }
        ball.contacts.truncate(count);
        ball.set_velocity(velocity);
    }

    /// Advances the ball by `time`. The engine caps the distance and the angle of a move, so a
    /// shorter time allows a greater speed.
    fn travel(&self, ball: &mut Ball, time: f64) {
        let stepper = self.step.dynamics.stepper;
        let linear = shortened(ball.state.velocity, stepper.max_speed * (stepper.h / time));
        let spin = shortened(ball.spin, Rule::Box2d24.most_spin(self.step.body, time));
        ball.set_velocity(Velocity { linear, spin });
        ball.state.position += linear * time;
    }

    /// Position correction: pushes the ball out of its contacts. They were found at the time
    /// `then`, with the ball at `found_at`, and their parts are posed at the time `now`.
    fn separate(&self, ball: &mut Ball, [then, now]: [f64; 2], found_at: DVec3, how: &Correction) {
        let (slop, enough) = (SLOP * self.unit, how.enough * self.unit);
        let mut doubt = DVec3::ZERO;
        for _ in 0..how.rounds {
            let mut done = true;
            for contact in &ball.contacts {
                let Some(part) = self.nearby.part(contact.key) else { continue };
                let [then, now] = [then, now].map(|time| part.pose_at(time));
                // The normal of a face or of a polygon's corner stays fixed to the part. That of a
                // circle or a segment's end is measured again.
                let normal = now.turn(then.unturn(contact.normal));
                let anchor =
                    now.world(then.local(found_at - contact.normal * (contact.gap + part.reach)));
                let offset = ball.state.position - anchor;
                let is_end = matches!(part.core, Core::Segment { .. })
                    && part.core.closest(then.local(found_at)).corner;
                let normal =
                    if is_round(part) || is_end { offset.normalize_or(normal) } else { normal };
                let gap = offset.dot(normal) - part.reach - self.skin(part);
                let push = how.push(gap, self.unit);
                ball.state.position += normal * push;
                if (gap + enough).abs() < 1e-4 * slop {
                    // Unlike `anchor`, this does not carry the rounding of the ball's place.
                    let local = then.local(found_at);
                    let closest = part.core.closest(local);
                    let face = now.world(local - closest.normal * closest.distance);
                    let passes = self.passes_tie(face.dot(normal), part);
                    done &= passes;
                    if ball.is_twin {
                        // The twin takes one iteration more or one fewer.
                        let round = twin_factor() * how.gain * (1.0 - how.gain) * (enough - slop);
                        // A mirrored twin shares the first tie, and reverses the later ones.
                        let is_outward = passes != (ball.is_mirrored && ball.ties > 0);
                        doubt += normal * if is_outward { round } else { -round };
                        ball.ties += 1;
                    }
                } else {
                    done &= gap >= -enough;
                }
            }
            if done {
                break;
            }
        }
        ball.state.position += doubt;
    }

    /// Whether the engine stops correcting in a tie. After an impact on a face, the first iteration
    /// leaves exactly the overlap at which correction ends, so the engine's rounding decides. This
    /// repeats that rounding for an axis-aligned face that lies `height` from the origin.
    fn passes_tie(&self, height: f64, part: &Part) -> bool {
        let single = self.step.dynamics.stepper.single_precision;
        let round = |value: f64| if single { f64::from(value as f32) } else { value };
        let metres = |length: f64| round(length / self.unit);
        let (radius, skin) = (metres(part.reach), metres(self.skin(part)));
        let (height, slop) = (metres(height), round(SLOP));
        let gap = |center: f64| round(round(round(center - height) - skin) - radius);
        let center = round(height + round(round(skin + radius) - round(IMPACT_DEPTH * slop)));
        let push = round(AT_IMPACT.gain * round(gap(center) + slop));
        gap(round(center - push)) >= round(-1.5 * slop)
    }

    /// Goes back to each place where the chord from `from` sinks three slops deep.
    fn resolve_impacts(&mut self, ball: &mut Ball, mut from: DVec3) {
        if self.step.dynamics.stepper.sweeps == Some(false) {
            return;
        }
        let [mut time, end] = self.span;
        // The parts that have been struck, of which those from `dropped` on made no contact.
        let (mut struck, mut dropped) = ([None; MOST_IMPACTS], 0);
        for impact in 0..MOST_IMPACTS {
            let to = ball.state.position;
            self.nearby.cover(from, to, 0.0, [time, end]);
            let is_spent = |key: Key| {
                let count = struck[..impact].iter().filter(|&&other| other == Some(key)).count();
                count >= IMPACTS_PER_PART || struck[dropped..impact].contains(&Some(key))
            };
            let Some((fraction, key)) = self.first_impact([from, to], [time, end], &is_spent)
            else {
                return;
            };
            struck[impact] = Some(key);
            let (touch, then) = (from + (to - from) * fraction, time + (end - time) * fraction);
            ball.state.position = touch;
            self.find_contacts(ball, then);
            let Some(index) = ball.contacts.iter().position(|contact| contact.key == key) else {
                // This contact was at a joint, and the chain dropped it in favour of the
                // neighbouring segment. The search for that starts from the same place, which
                // decides where it stops.
                ball.state.position = to;
                continue;
            };
            (time, dropped) = (then, impact + 1);
            ball.contacts[..=index].rotate_right(1);
            self.separate(ball, [time; 2], touch, &AT_IMPACT);
            from = ball.state.position;
            self.find_contacts_again(ball, time);
            self.solve(ball, time, false);
            self.travel(ball, end - time);
        }
    }

    /// Measures the same contacts where the ball has been pushed to.
    fn find_contacts_again(&self, ball: &mut Ball, time: f64) {
        for contact in &mut ball.contacts {
            let Some(part) = self.nearby.part(contact.key) else { continue };
            let mut gap = part.gap::<D>(ball.state.position, time);
            let is_end = gap.corner && matches!(part.core, Core::Segment { .. });
            if !is_round(part) && !is_end {
                gap.normal = contact.normal;
            }
            let lever = self.step.body.lever_across(gap.distance - self.skin(part));
            contact.place::<D>(part, gap, lever, self.step.body);
            let point = ball.state.position - gap.normal * self.step.body.radius.min(lever);
            contact.surface = part.velocity_during(point, self.span, time);
        }
    }

    fn first_impact(
        &self,
        chord: [DVec3; 2],
        span: [f64; 2],
        is_spent: &dyn Fn(Key) -> bool,
    ) -> Option<(f64, Key)> {
        let slop = SLOP * self.unit;
        let impacts = self.nearby.near(chord[0], chord[1], SKIN * self.unit).filter_map(|part| {
            let distance = part.reach + self.skin(part) - IMPACT_DEPTH * slop;
            let impact = if part.spin == DVec3::ZERO {
                let local = |end: usize| part.pose_at(span[end]).local(chord[end]);
                impact::search(
                    |center| part.core.closest(center),
                    [local(0), local(1)],
                    distance,
                    slop,
                )
            } else {
                impact::search_turning(part, chord, span, distance, slop)
            };
            let Impact::At(fraction) = impact else { return None };
            (fraction < 1.0 - 1e-6 && !is_spent(part.key)).then_some((fraction, part.key))
        });
        impacts.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
    }
}
