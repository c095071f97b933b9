//! An island's rods, whose joints are solved one term at a time.

use super::members::Member;
use super::points::Points;
use super::substep::Substep;
use crate::soft::model::Store;
use crate::soft::solver::rod_terms::RodTerms;
use glam::Vec3;

/// The square of the highest rate, in radians a second, at which a rod's segment would ring if its
/// neighbours were held. A joint takes full effect only in sub-steps that resolve it.
pub(super) fn rods_ringing(store: &Store, members: &[Member]) -> f32 {
    let ropes = members.iter().filter_map(|member| Some(store.rope(member.part.as_rope()?)));
    let rates = ropes.filter_map(|rope| {
        let (own, square) =
            (&rope.properties, rope.properties.mean_length * rope.properties.mean_length);
        Some(rope.rod.as_ref()?.bending / (own.density * square * square))
    });
    4.0 * rates.fold(0.0, f32::max)
}

fn span_of(points: &Points, point: usize) -> Vec3 {
    (points.place(point + 1) - points.place(point)).as_vec3()
}

pub(super) fn solve_rods(rods: &mut RodTerms, points: &mut Points, now: &Substep<'_>) {
    if rods.twists.is_empty() {
        return;
    }
    rods.predict(now.h, now.h);
    rods.twists.iter_mut().for_each(|twist| twist.angle = twist.free);
    rods.linearise(&|point| span_of(points, point), now.fractions[1]);
    points.spare.copy_from_slice(&points.moved);
    for term in rods.terms.iter().filter(|term| term.stiffness > 0.0) {
        // Earlier terms have moved the points since this one was found.
        let (mut angle, mut resistance) =
            (term.angle, (term.stiffness * now.impulse_per_newton).recip());
        for (point, by) in term.points {
            angle += by.dot(points.shift(point) - Vec3::from_slice(&points.spare[point]));
            resistance += by.length_squared() * points.inverse_mass(point);
        }
        for (twist, by) in term.twists.map(|(twist, by)| (&rods.twists[twist], by)) {
            angle += by * (twist.angle - twist.free);
            resistance += by * by * points.unit / twist.inertia;
        }
        let impulse = if term.limit.is_some() { -angle.max(0.0) } else { -angle } / resistance;
        term.points.into_iter().for_each(|(point, by)| points.push(point, by * impulse));
        for (twist, by) in term.twists {
            let twist = &mut rods.twists[twist];
            twist.angle += by * impulse * points.unit / twist.inertia;
        }
    }
}

pub(super) fn advance_rods(rods: &mut RodTerms, points: &Points) {
    rods.advance(&|point| span_of(points, point));
}
