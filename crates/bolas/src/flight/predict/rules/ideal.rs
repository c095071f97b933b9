//! The textbook bounce: at the moment of touch, with Newton's restitution and Coulomb's friction.
//!
//! The ball follows a smooth curve through the step. A stepped engine's positions lie on such a
//! curve too, though its velocities are offset from that curve's by part of a step's gain.

use super::step::Step;
use crate::common::shape::{Cubic, Curve};
use crate::flight::engine::State;
use crate::flight::predict::ball::Ball;
use crate::flight::predict::body::Velocity;
use crate::flight::predict::contact::{Contact, entry, sort_by_key};
use crate::flight::predict::event::ContactEvent;
use crate::flight::predict::nearby::Nearby;
use crate::flight::predict::part::Key;
use glam::DVec3;

/// The limit on bounces in one step. A ball that reaches it, as in a tight gap, does not move for
/// the rest of the step.
const MOST_TOUCHES: usize = 64;
const MOST_ITERATIONS: usize = 64;

struct Solver<'a, 'b, const D: usize> {
    step: &'a Step<'a>,
    nearby: &'a mut Nearby<'b, D>,
    events: &'a mut Vec<ContactEvent>,
    time: f64,
    /// The curve's velocity less the engine's.
    offset: DVec3,
    /// Gaps smaller than this are treated as rounding error.
    tiny: f64,
}

#[inline(never)]
pub(super) fn step<const D: usize>(
    step: &Step,
    ball: &mut Ball,
    nearby: &mut Nearby<D>,
    events: &mut Vec<ContactEvent>,
) {
    let (stepper, [start, end], free) = (step.dynamics.stepper, step.span, step.free);
    let chord = (free.position - ball.state.position) / stepper.dt;
    ball.state.velocity = stepper.capped(ball.state.velocity);
    // A ball that was resting on a surface has no offset: its velocity is already that of the
    // curve.
    let offset = if stepper.is_continuous() || !ball.contacts.is_empty() {
        DVec3::ZERO
    } else {
        chord - (ball.state.velocity + free.velocity) / 2.0
    };
    let was_held = !ball.contacts.is_empty();
    ball.state.velocity += offset;
    let tiny = 1e-11 * (free.position.length() + chord.length() * stepper.dt + step.body.radius);
    let mut solver = Solver { step, nearby, events, time: start, offset, tiny };

    let mut struck = None;
    for touches in 0..MOST_TOUCHES {
        let curve = solver.leave(ball, struck);
        let (to, velocity) = curve.at(end);
        let bulge = curve.most_acceleration() * (end - solver.time) * (end - solver.time) / 8.0;
        solver.nearby.cover(ball.state.position, to, bulge, [solver.time, end]);
        let Some((time, key, normal)) = solver.first_touch(ball, &curve, bulge) else {
            if touches == 0 && !was_held && solver.events.is_empty() && ball.contacts.is_empty() {
                return step.fly_free::<D>(ball);
            }
            ball.state = State { position: to, velocity };
            solver.time = end;
            break;
        };
        let (position, velocity) = curve.at(time);
        (ball.state, solver.time, struck) =
            (State { position, velocity }, time, Some((key, normal)));
        solver.stay_outside(ball);
    }
    solver.stay_outside(ball);
    if ball.contacts.is_empty() {
        ball.state.velocity -= solver.offset;
    }
    ball.spin *= step.body.spin_kept_per_step;
}

impl<const D: usize> Solver<'_, '_, D> {
    /// Bounces off whatever the ball touches now, and returns its curve for the rest of the step.
    /// The contacts that it leaves in `ball` are those that hold the ball up along that curve.
    fn leave(&mut self, ball: &mut Ball, struck: Option<(Key, DVec3)>) -> Cubic {
        let (mut curve, mut gain) = self.free_curve(ball.state);
        self.nearby.cover(
            ball.state.position,
            curve.at(self.step.span[1]).0,
            0.0,
            [self.time, self.step.span[1]],
        );
        self.find_contacts(ball, struck);
        if ball.contacts.is_empty() {
            return curve;
        }
        self.stay_outside(ball);
        let (incoming, mut velocity) = (ball.state.velocity, ball.velocity());
        // A bounce that would be over within a step is dropped. Otherwise the bounces would never
        // end (inelastic collapse). The second term is there because a slope can turn some of
        // gravity toward any wall.
        let least_hop = |contact: &Contact, gain: DVec3| {
            (-gain.dot(contact.normal) / 2.0).max(0.02 * gain.length())
        };
        for contact in &mut ball.contacts {
            contact.approach = contact.normal_speed(&velocity);
            let rebound = -contact.pair.restitution * contact.approach;
            let is_fast = -contact.approach >= self.step.dynamics.stepper.rebound_threshold;
            let bounces = is_fast && rebound > least_hop(contact, gain);
            contact.target = if bounces { rebound } else { 0.0 };
        }
        self.solve(&mut ball.contacts, &mut velocity);
        velocity.linear = self.step.dynamics.stepper.capped(velocity.linear);
        ball.set_velocity(velocity);
        let rounding = 1e-12 * incoming.length();
        for contact in ball.contacts.iter().filter(|contact| contact.normal_impulse > rounding) {
            let (velocities, radius) = ([incoming, velocity.linear], self.step.body.radius);
            self.events.push(contact.event(self.time, ball.state.position, velocities, radius));
        }
        (curve, gain) = self.free_curve(ball.state);
        ball.contacts.retain(|contact| {
            contact.normal_speed(&velocity) <= least_hop(contact, gain) + rounding
        });
        if ball.contacts.is_empty() { curve } else { self.slide(ball, &curve) }
    }

    /// The curve from now on with nothing in the way, and the velocity that a whole step adds.
    fn free_curve(&self, from: State) -> (Cubic, DVec3) {
        let (dynamics, time) = (self.step.dynamics, self.time);
        let own = State { velocity: from.velocity - self.offset, ..from };
        let (next, dt) = (dynamics.step(own, time), dynamics.stepper.dt);
        let gain = next.velocity - own.velocity;
        if dynamics.stepper.is_continuous() {
            let ends = [from, next].map(|state| (state.position, state.velocity));
            return (Cubic::through(ends, [time, time + dt]), gain);
        }
        (Cubic::parabola(from.position, from.velocity, gain / dt, time), gain)
    }

    fn find_contacts(&self, ball: &mut Ball, struck: Option<(Key, DVec3)>) {
        let (center, body) = (ball.state.position, self.step.body);
        let held = ball.contacts.len();
        ball.contacts.iter_mut().for_each(|contact| contact.touching = false);
        // A surface that supported the ball may have let it drift a very small distance away.
        let slack = self.tiny + 1e-6 * body.radius;
        for part in self.nearby.around(center, slack) {
            let mut gap = part.gap::<D>(center, self.time);
            let was_held = ball.contacts[..held].iter().any(|contact| contact.key == part.key);
            match struck {
                Some((key, normal)) if key == part.key => gap.normal = normal,
                _ if gap.distance <= if was_held { slack } else { self.tiny } => {}
                _ => continue,
            }
            let contact = entry(&mut ball.contacts, part);
            contact.clear_impulses();
            contact.place::<D>(part, gap, body.lever, body);
            contact.surface = part.velocity_at(center - gap.normal * body.radius, self.time);
            contact.touching = true;
        }
        ball.contacts.retain(|contact| contact.touching);
        sort_by_key(&mut ball.contacts, |contact| contact.key);
    }

    fn solve(&self, contacts: &mut [Contact], velocity: &mut Velocity) {
        for _ in 0..MOST_ITERATIONS {
            let before = velocity.linear;
            let mut change = 0.0;
            for contact in contacts.iter_mut() {
                let normal_impulse = contact.normal_impulse;
                contact.push_to_target(velocity);
                contact.solve_friction::<D>(velocity, self.step.body);
                change += (contact.normal_impulse - normal_impulse).abs();
            }
            if contacts.len() == 1
                || change + before.distance(velocity.linear) <= 1e-13 * before.length()
            {
                return;
            }
        }
        stop_wedging(contacts, velocity);
    }

    /// The curve along the surfaces that support the ball, under their constant normal force and
    /// friction.
    fn slide(&mut self, ball: &mut Ball, free: &Cubic) -> Cubic {
        let (from, end) = (ball.state, self.step.span[1]);
        let left = (end - self.time).max(1e-9 * self.step.dynamics.stepper.dt);
        let unheld = Velocity { linear: free.at(self.time + left).1, spin: ball.spin };
        let mut velocity = unheld;
        for contact in &mut ball.contacts {
            contact.clear_impulses();
            contact.target = 0.0;
        }
        self.solve(&mut ball.contacts, &mut velocity);
        // Over a curved or turning surface, aim to end the step on it.
        let to = from.position + (from.velocity + velocity.linear) * (left / 2.0);
        for contact in &mut ball.contacts {
            let Some(part) = self.nearby.part(contact.key) else { continue };
            // The surface of a mesh goes on over its next triangle.
            let beside =
                self.nearby.pieces_of(part.key.struck).take_while(|_| part.whole.is_some());
            let gaps = beside.chain([part]).map(|piece| piece.gap::<D>(to, end).distance);
            let drift = gaps.fold(f64::INFINITY, f64::min) - contact.gap.min(0.0);
            if drift < 0.1 * part.reach {
                contact.target = contact.normal_speed(&velocity) - 2.0 * drift / left;
                contact.target = if drift < 0.0 && part.still { 0.0 } else { contact.target };
            }
        }
        self.solve(&mut ball.contacts, &mut velocity);
        ball.spin = velocity.spin;
        for contact in ball.contacts.iter().filter(|contact| contact.normal_impulse > 0.0) {
            let event =
                contact.event(self.time, from.position, [from.velocity; 2], self.step.body.radius);
            self.events.push(ContactEvent { fresh: false, ..event });
        }
        Cubic::parabola(
            from.position,
            from.velocity,
            (velocity.linear - from.velocity) / left,
            self.time,
        )
    }

    /// The first touch of anything that is not already holding the ball up.
    fn first_touch(&self, ball: &Ball, curve: &Cubic, bulge: f64) -> Option<(f64, Key, DVec3)> {
        let span = [self.time, self.step.span[1]];
        let near = self.nearby.near(ball.state.position, curve.at(span[1]).0, bulge + self.tiny);
        let unheld = near.filter(|part| ball.contacts.iter().all(|held| held.key != part.key));
        let touches = unheld.filter_map(|part| {
            let (time, normal) = part.moving().first_touch(curve, part.reach, span)?;
            Some((time, part.key, normal))
        });
        touches.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
    }

    /// Projects the ball out of the surfaces that support it.
    fn stay_outside(&self, ball: &mut Ball) {
        for contact in &ball.contacts {
            let Some(part) = self.nearby.part(contact.key) else { continue };
            let gap = part.gap::<D>(ball.state.position, self.time);
            // A normal that has flipped means that the centre has crossed a sheet.
            let agreement = gap.normal.dot(contact.normal);
            let (depth, normal) = if agreement < 0.0 && part.core.is_sheet::<D>() {
                (part.reach - (gap.distance + part.reach) * agreement, contact.normal)
            } else {
                // An overlap that the ball was launched with is kept, unless the ball is a point on
                // a sheet.
                let is_point = self.step.body.radius == 0.0 && part.core.is_sheet::<D>();
                (if is_point { 0.0 } else { contact.gap.min(0.0) } - gap.distance, gap.normal)
            };
            ball.state.position += normal * depth.max(0.0);
        }
    }
}

/// Between two surfaces that nearly face each other, each impulse undoes most of the other, so
/// iterating would leave the ball sinking into the gap. This solves each such pair at once. With `c`
/// the cosine between the normals and `a`, `b` the speeds that they lack, the impulses are
/// `(a - c b) / (1 - c²)` and `(b - c a) / (1 - c²)`.
fn stop_wedging(contacts: &mut [Contact], velocity: &mut Velocity) {
    for index in 1..contacts.len() {
        let (earlier, [second, ..]) = contacts.split_at_mut(index) else { continue };
        for first in earlier {
            let cosine = first.normal.dot(second.normal);
            let [a, b] = [&*first, second]
                .map(|contact| contact.target.min(0.0) - contact.normal_speed(velocity));
            let (determinant, pushes) = (1.0 - cosine * cosine, [a - cosine * b, b - cosine * a]);
            if cosine < 0.0 && determinant > 1e-12 && pushes[0] > 0.0 && pushes[1] > 0.0 {
                first.push(first.normal_impulse + pushes[0] / determinant, velocity);
                second.push(second.normal_impulse + pushes[1] / determinant, velocity);
            }
        }
    }
}
