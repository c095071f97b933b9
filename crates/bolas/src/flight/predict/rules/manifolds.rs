//! The contacts that Box2D 3 and Rapier find at the start of a step.
//!
//! Box2D 3.2 and Rapier recycle contacts: they do not measure a contact again until the ball has
//! drifted some distance. Until then they keep the old normal, and update the gap along it.

use super::distances::{DRIFT, LEAST_COSINE, TOUCHING, WATCHED};
use super::fat_boxes::{hidden_drift, last_measured};
use super::pieces::{Loads, PieceFilter};
use super::rule::Rule;
use super::soft_engine::{Choices, SoftEngine};
use super::step::Step;
use crate::common::shape::Closest;
use crate::flight::predict::ball::Ball;
use crate::flight::predict::contact::{Contact, smooth_joints, sort_by, sort_by_key};
use crate::flight::predict::manifold::Manifold;
use crate::flight::predict::nearby::Nearby;
use crate::flight::predict::part::{Origin, Part};
use crate::flight::predict::planar::{dot, square};
use glam::{DQuat, DVec3};

/// How far the ball may drift from where a contact was measured before it is measured again.
#[inline]
fn most_drift(manifold: &Manifold, unit: f64) -> f64 {
    if manifold.touching { DRIFT * unit } else { TOUCHING * unit }
}

/// How far a point on the rim lifts from the surface when the ball turns, per unit of radius:
/// `1 - n · R n`. The quaternion may have any length.
#[inline]
pub(super) fn lift(turn: DQuat, normal: DVec3) -> f64 {
    let along = turn.xyz().dot(normal);
    2.0 * (turn.xyz().length_squared() - along * along) / turn.length_squared()
}

/// Brings the ball's contacts up to date, with those that touch first, in the order of solving.
/// Returns how many touch.
#[inline]
pub(super) fn update<S: SoftEngine, const D: usize>(
    step: &Step,
    ball: &mut Ball,
    nearby: &Nearby<D>,
) -> usize {
    let (center, unit) = (ball.state.position, step.dynamics.stepper.length_unit);
    let margin = margin::<S, D>(step, center);
    let (is_twin, has_pieces) =
        (ball.is_twin, S::choices(step.rule).recycles_whole && nearby.has_pieces);
    let tie = ball.tie_breaker();
    let loads = has_pieces.then(|| Loads::of(&ball.contacts, step.dynamics.stepper.dt));
    if S::choices(step.rule).recycles_whole && ball.contacts.len() > 1 {
        for index in 0..ball.contacts.len() {
            let struck = ball.contacts[index].key.struck;
            let held =
                ball.contacts.iter().any(|other| other.touching && other.key.struck == struck);
            ball.contacts[index].manifold.touching = held;
        }
    }
    for index in (0..ball.contacts.len()).rev() {
        let contact = &mut ball.contacts[index];
        let part = nearby.part(contact.key);
        if !part.is_some_and(|part| renew::<S, D>(contact, part, step, center, [margin, tie])) {
            // The order is settled below.
            let last = ball.contacts.len() - 1;
            if index < last {
                ball.contacts.swap(index, last);
            }
            ball.contacts.truncate(last);
        }
    }
    for part in nearby.around(center, margin) {
        let known = |contact: &Contact| {
            let whole = S::choices(step.rule).recycles_whole && contact.manifold.recycled;
            contact.key == part.key || whole && contact.key.struck == part.key.struck
        };
        if !ball.contacts.iter().any(known)
            && let Some(start) = start::<S, D>(part, step, ball, margin, part.still)
        {
            let mut contact = Contact::new(part);
            begin::<S, D>(&mut contact, part, start, step, center, is_twin);
            ball.contacts.push(contact);
        }
    }
    if let Some(loads) = loads {
        PieceFilter { nearby, center, time: step.span[0], unit, is_twin }
            .settle(&mut ball.contacts, loads);
    }
    if ball.contacts.len() > 1 {
        if S::choices(step.rule).smooth_chains {
            smooth_joints(&mut ball.contacts);
        }
        order(S::choices(step.rule), &mut ball.contacts, is_twin);
    } else if let Some(only) = ball.contacts.first_mut() {
        only.rank = only.rank.max(only.touching.into());
    }
    ball.contacts.iter().take_while(|contact| contact.touching).count()
}

/// The gap under which a contact is kept. A slow ball's are tracked from further away.
#[inline(always)]
pub(super) fn margin<S: SoftEngine, const D: usize>(step: &Step, center: DVec3) -> f64 {
    let unit = step.dynamics.stepper.length_unit;
    let slow = Rule::slow_stride(unit);
    let watches =
        S::choices(step.rule).recycles && square::<D>(step.free.position - center) < slow * slow;
    if watches { WATCHED * unit } else { TOUCHING * unit }
}

/// The gap of a new contact. If the engine last measured it in an earlier step, this also holds
/// where the ball was then and how it has turned since.
pub(super) type Start = (Closest, Option<(DVec3, DQuat)>);

/// How a contact with a part starts, if it does. `has_rested` says that the part has not moved.
#[inline]
pub(super) fn start<S: SoftEngine, const D: usize>(
    part: &Part,
    step: &Step,
    ball: &Ball,
    margin: f64,
    has_rested: bool,
) -> Option<Start> {
    let (center, touching) = (ball.state.position, TOUCHING * step.dynamics.stepper.length_unit);
    let gap = part.gap::<D>(center, step.span[0]);
    // The past of a single shape at rest can be replayed, so it need not be watched.
    let is_single = has_rested && part.is_single();
    if gap.distance >= if is_single { touching } else { margin } {
        return None;
    }
    let may_be_stale = if is_single {
        let stride = center - (step.history)(step.index.saturating_sub(1));
        let most = touching * 1.5 + hidden_drift::<S>(step, ball, part);
        S::choices(step.rule).recycles
            && step.body.radius > 0.0
            && square::<D>(stride) < most * most
    } else {
        has_rested && gap.distance >= touching
    };
    Some((gap, if may_be_stale { Some(last_measured::<D>(step, ball, part)?) } else { None }))
}

#[inline]
pub(super) fn begin<S: SoftEngine, const D: usize>(
    contact: &mut Contact,
    part: &Part,
    (gap, earlier): Start,
    step: &Step,
    center: DVec3,
    is_twin: bool,
) {
    contact.manifold.ball_first = S::ball_comes_first(step.rule, part, is_twin);
    measure::<D>(contact, part, gap, step, center);
    if let Some((then, turn)) = earlier {
        let manifold = &mut contact.manifold;
        manifold.gap += dot::<D>(then - center, gap.normal);
        (manifold.center, manifold.turn, manifold.recycled) = (then, turn, then != center);
        manifold.touching &= !manifold.recycled;
        contact.touching = manifold.touching;
    }
}

/// Records the step's rotation in each contact. If there is only one contact and the next step is
/// sure to drop it, drops it now.
#[inline(always)]
pub(super) fn finish<S: SoftEngine, const D: usize>(ball: &mut Ball, turn: DQuat, step: &Step) {
    let (unit, dt) = (step.dynamics.stepper.length_unit, step.dynamics.stepper.dt);
    if let [Contact { still: true, manifold, normal, .. }] = &ball.contacts[..] {
        let (moved, most) = (ball.state.position - manifold.center, most_drift(manifold, unit));
        let is_stale = !S::choices(step.rule).recycles
            || !manifold.ball_first && square::<D>(moved) >= most * most;
        let slow = Rule::slow_stride(unit);
        let is_watched =
            S::choices(step.rule).recycles && square::<D>(ball.state.velocity * dt) < slow * slow;
        let margin = if is_watched { WATCHED } else { TOUCHING } * unit;
        // The part is convex, so the gap has grown at least this much.
        if is_stale && manifold.gap + dot::<D>(moved, *normal) >= margin {
            return ball.contacts.clear();
        }
    }
    for Contact { manifold, .. } in
        ball.contacts.iter_mut().filter(|_| S::choices(step.rule).recycles)
    {
        manifold.add_turn(turn);
    }
}

/// Brings a known contact up to date, and says whether to keep it.
#[inline]
pub(super) fn renew<S: SoftEngine, const D: usize>(
    contact: &mut Contact,
    part: &Part,
    step: &Step,
    center: DVec3,
    [margin, tie]: [f64; 2],
) -> bool {
    contact.was_loaded = std::mem::take(&mut contact.loaded);
    contact.manifold.recycled = recycle::<S, D>(contact, part, step, center, tie);
    if contact.manifold.recycled {
        return true;
    }
    let gap = part.gap::<D>(center, step.span[0]);
    let margin =
        if part.is_plain() { TOUCHING * step.dynamics.stepper.length_unit } else { margin };
    if gap.distance < margin {
        measure::<D>(contact, part, gap, step, center);
    }
    gap.distance < margin
}

#[inline(always)]
fn measure<const D: usize>(
    contact: &mut Contact,
    part: &Part,
    gap: Closest,
    step: &Step,
    center: DVec3,
) {
    contact.place::<D>(part, gap, step.body.lever_across(gap.distance), step.body);
    contact.touching = gap.distance < TOUCHING * step.dynamics.stepper.length_unit;
    if !contact.touching {
        contact.clear_impulses();
        (contact.was_loaded, contact.rank) = (false, 0);
    }
    let pose = part.pose_at(step.span[0]);
    contact.manifold = Manifold {
        center,
        gap: gap.distance,
        pose,
        touching: contact.touching,
        ball_first: contact.manifold.ball_first,
        ..Manifold::NONE
    };
    contact.surface = part.velocity_during(
        center - gap.normal * (step.body.radius + gap.distance / 2.0),
        step.span,
        step.span[0],
    );
}

/// Reuses the contact's geometry if the engine would.
#[inline(always)]
fn recycle<S: SoftEngine, const D: usize>(
    contact: &mut Contact,
    part: &Part,
    step: &Step,
    center: DVec3,
    tie: f64,
) -> bool {
    let Manifold { turn, pose: then, ball_first, .. } = contact.manifold;
    let cosine = |turn: DQuat| 2.0 * turn.w * turn.w - 1.0;
    // Two cases are never recycled: a point, which is smaller than any ball in an engine, and a
    // moving tangent plane, which keeps no motion between steps.
    let is_real = step.body.radius > 0.0 && (part.still || part.origin != Origin::Tangent);
    if !(S::choices(step.rule).recycles && is_real && cosine(turn) > LEAST_COSINE) {
        return false;
    }
    let most = most_drift(&contact.manifold, step.dynamics.stepper.length_unit) * tie;
    let (mut moved, mut relative_turn) = (center - contact.manifold.center, turn);

    let mut drift = moved;
    if !part.still || ball_first {
        let now = part.pose_at(step.span[0]);
        let part_turn = now.rotation * then.rotation.conjugate();
        if cosine(part_turn) <= LEAST_COSINE {
            return false;
        }
        let viewer = if ball_first { turn } else { part_turn };
        drift = center - now.origin - viewer * (contact.manifold.center - then.origin);
        relative_turn = turn * part_turn.conjugate();
        let anchor = contact.manifold.center - contact.normal * contact.lever;
        moved -= now.world(then.local(anchor)) - anchor;
        contact.surface =
            part.velocity_during(anchor + now.origin - then.origin, step.span, step.span[0]);
    }
    let drift = square::<D>(drift);
    if drift >= most * most
        || drift.sqrt() + S::swing::<D>(step.rule, relative_turn, part, step.body.radius) >= most
    {
        return false;
    }
    let rim =
        if S::choices(step.rule).anchors_on_surfaces { step.body.radius } else { contact.lever };
    contact.gap =
        contact.manifold.gap + dot::<D>(moved, contact.normal) + rim * lift(turn, contact.normal);
    true
}

/// Sorts the contacts into the engine's solving order. A contact takes the first free rank when it
/// starts to touch, and keeps it. If two start in the same step, their order depends on the
/// engine's history, so the twin takes the opposite one.
fn order(choices: Choices, contacts: &mut [Contact], is_twin: bool) {
    sort_by(contacts, &|a, b| if is_twin { b.key.cmp(&a.key) } else { a.key.cmp(&b.key) });
    contacts.iter_mut().filter(|contact| !contact.touching).for_each(|contact| contact.rank = 0);
    for index in 0..contacts.len() {
        if contacts[index].touching && contacts[index].rank == 0 {
            let free = (1..).find(|&rank| contacts.iter().all(|contact| contact.rank != rank));
            contacts[index].rank = free.unwrap_or(u32::MAX);
        }
    }
    let place = |contact: &Contact| if choices.newest_first { !contact.rank } else { contact.rank };
    sort_by_key(contacts, |contact| (!contact.touching, place(contact), contact.key));
    if choices.recycles_whole {
        // The pieces of one collider are solved in the order of the collider's own tree, whatever
        // the age of their contacts.
        let same =
            |a: &Contact, b: &Contact| (a.touching, a.key.struck) == (b.touching, b.key.struck);
        for pieces in contacts.chunk_by_mut(same) {
            sort_by_key(pieces, |piece| match piece.member {
                Some(member) => member.order,
                None => [if is_twin { piece.key.piece } else { !piece.key.piece }; 2],
            });
        }
    }
}
