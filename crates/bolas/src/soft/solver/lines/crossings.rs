//! Pushes ropes apart, where an island with cloth in it has ropes that hit ropes.

use super::members::Member;
use super::points::Points;
use super::substep::Substep;
use crate::soft::collision::{Crossings, IslandRope};
use crate::soft::model::Part;
use glam::{DVec3, Vec3};

/// Earlier pushes in a sub-step may close a gap of this many segment lengths.
const MARGIN: f32 = 0.05;

#[derive(Clone, Debug, Default)]
pub(super) struct RopeCrossings {
    start: Vec<DVec3>,
    end: Vec<DVec3>,
    detector: Crossings,
}

impl RopeCrossings {
    pub(super) fn solve(&mut self, members: &[Member], points: &mut Points, now: &Substep<'_>) {
        let ropes = members.iter().take_while(|member| matches!(member.part, Part::Rope(_)));
        let ropes = ropes.enumerate().filter(|(_, member)| member.hits_itself);
        let Some(count) = ropes.clone().last().map(|(_, member)| member.range().end) else {
            return;
        };
        self.start.clear();
        self.start.extend((0..count).map(|at| points.place_before(at)));
        self.end.clear();
        self.end.extend((0..count).map(|at| points.place(at)));
        let mut ropes = ropes.map(|(part, member)| {
            let (size, radius, friction) = (member.size, member.radius, member.material.friction);
            IslandRope { part, particles: member.range(), ids: &[], size, radius, friction }
        });
        self.detector.detect(&mut ropes, [&self.start, &self.end], (now.h, MARGIN));
        for crossing in self.detector.found() {
            let (contact, member) = (&crossing.contact, &members[crossing.part]);
            let (own, other) = (member.first + contact.key.at as usize, crossing.other);
            let (along, across) = (contact.along, contact.other_along);
            let ends =
                [(own, 1.0 - along), (own + 1, along), (other, across - 1.0), (other + 1, -across)];
            push_apart(
                points,
                ends,
                (contact.normal, contact.offset as f32),
                contact.friction,
                member.size,
            );
        }
    }
}

/// Moves a weighted sum of particles, whose weights add up to 0, to at least an `offset` along a
/// `normal`. `size` is the length of their edges.
#[inline]
pub(super) fn push_apart(
    points: &mut Points,
    ends: [(usize, f32); 4],
    (normal, offset): (Vec3, f32),
    friction: f32,
    size: f32,
) {
    let (mut apart, mut slip, mut inverse_mass, mut lightest) =
        (Vec3::ZERO, Vec3::ZERO, 0.0, 0.0_f32);
    for (at, weight) in ends {
        apart += (points.place(at) - points.place(ends[0].0)).as_vec3() * weight;
        slip += (points.shift(at) - points.start(at)) * weight;
        inverse_mass += points.inverse_mass(at) * weight * weight;
        lightest = lightest.max(points.inverse_mass(at));
    }
    let depth = offset - normal.dot(apart);
    if depth > 0.0 && lightest > 0.0 {
        let rubbed = slip.reject_from_normalized(normal).clamp_length_max(friction * depth);
        // Beside a pin, the free end would have to fly off to move the point at all.
        let impulse = (normal * depth - rubbed) / inverse_mass.max(0.1 * lightest);
        for (at, weight) in ends {
            points.push_with_mass_scaling(at, impulse * weight, size);
        }
    }
}
