//! The joints of the rods in an island, as springs on its points and on each segment's angle about
//! itself. The network and the line solver take rods in this form.

use super::laws::rod::{
    LIMIT, LIMIT_SLACK, LanesQuat, WideQuat, joint_terms, limit_curving, limit_stiffness,
    spin_properties,
};
use crate::common::arena::Key;
use crate::common::lanes::{Lanes3, Wide, Wide3};
use crate::common::simd::{dispatch, level};
use crate::soft::model::{RawRope, RodSegment, Store};
use fearless_simd::prelude::*;
use glam::{Quat, Vec3};
use std::ops::Range;

/// One segment of a rod.
#[derive(Clone, Copy, Debug)]
pub(super) struct Twist {
    /// Its state when the sub-step began.
    own: RodSegment,
    rest: f32,
    /// The angle so far in this sub-step, the one with no torque, and the one that would end at rest.
    pub(super) angle: f32,
    pub(super) free: f32,
    coast: f32,
    /// Its moment of inertia about itself, with damping included.
    pub(super) inertia: f32,
}

/// A spring whose extension is an angle. Moving a point or turning a segment adds to that angle.
#[derive(Clone, Copy, Debug)]
pub(super) struct RodTerm {
    pub(super) points: [(usize, Vec3); 3],
    pub(super) twists: [(usize, f32); 2],
    pub(super) angle: f32,
    pub(super) stiffness: f32,
    /// For an angle limit, the index of its joint in [`RodTerms::limited`].
    pub(super) limit: Option<usize>,
}

#[derive(Clone, Debug)]
struct Member {
    key: Key,
    first_point: usize,
    twists: Range<usize>,
    stiffness: [f32; 2],
    /// The moment of inertia that a limit's stiffness is in proportion to.
    limit_inertia: f32,
    limit: [f32; 3],
    spin_properties: [f32; 2],
    clamps: [Option<[Quat; 2]>; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct RodTerms {
    members: Vec<Member>,
    pub(super) twists: Vec<Twist>,
    pub(super) terms: Vec<RodTerm>,
    /// Whether each joint is held at its limit, once a pass has decided that, and with what torque.
    pub(super) limited: Vec<(Option<bool>, f32)>,
    /// The sub-step's length and its implicit part.
    lengths: [f32; 2],
}

impl RodTerms {
    pub(super) fn clear(&mut self) {
        self.members.clear();
        self.twists.clear();
        self.terms.clear();
        self.limited.clear();
    }

    /// Adds a rope if it is a rod.
    pub(super) fn add(&mut self, store: &Store, key: Key, first_point: usize) {
        let rope = store.rope(key);
        let Some(rod) = &rope.rod else { return };
        let (first, count, size) =
            (self.twists.len(), rod.segments.len(), rope.properties.mean_length);
        self.twists.extend(rod.segments.iter().zip(rope.segments()).map(|(&own, segment)| Twist {
            own,
            rest: segment.rest,
            angle: 0.0,
            free: 0.0,
            coast: 0.0,
            inertia: 0.0,
        }));
        let unit = rope.properties.density * size;
        let mass = rope.nodes().iter().map(|node| node.mass).sum::<f32>() / unit;
        self.members.push(Member {
            key,
            first_point,
            twists: first..first + count,
            stiffness: [rod.bending, rod.torsion],
            limit_inertia: limit_stiffness(mass, count as f32) * unit * size * size,
            limit: rod.limit(),
            spin_properties: spin_properties(rope),
            clamps: [0, count].map(|end| rope.clamp_rotations(end)),
        });
    }

    /// Begins a sub-step of length `h`, whose implicit part is `b`.
    pub(super) fn predict(&mut self, h: f32, b: f32) {
        self.lengths = [h, b];
        self.limited.resize(self.twists.len() + self.members.len(), (None, 0.0));
        self.limited.iter_mut().for_each(|joint| joint.0 = None);
        for Member { twists, spin_properties: [inertia, damping], .. } in &self.members {
            for twist in &mut self.twists[twists.clone()] {
                let (own, slowing) = (&twist.own, 1.0 + b * damping);
                let turned = (own.spin + own.spin_rate * (h - b)) * b;
                twist.coast = own.mean_spin * (h - b);
                (twist.angle, twist.free) = (twist.coast + turned, twist.coast + turned / slowing);
                twist.inertia = inertia * twist.rest * slowing;
            }
        }
    }

    /// Lists the terms, a fraction of the way through the step. `span` gives the vector from a point
    /// to the next.
    pub(super) fn linearise(&mut self, span: &dyn Fn(usize) -> Vec3, fraction: f32) {
        self.terms.clear();
        for (place, member) in self.members.iter().enumerate() {
            let (first, count) = (member.twists.start, member.twists.len());
            let clamp = |end: usize| member.clamps[end].map(|ends| Side::clamp(ends, fraction));
            let mut earlier = clamp(0);
            for index in 0..=count {
                let point = member.first_point + index;
                let later = if index < count {
                    Some(Side::of(&self.twists[first + index], span(point)))
                } else {
                    clamp(1)
                };
                let (Some(earlier), Some(later)) = (std::mem::replace(&mut earlier, later), later)
                else {
                    continue;
                };
                let per_length = 2.0 / (earlier.rest + later.rest);
                for (term, (axis, angle)) in
                    terms_between(&earlier, &later, member.limit).into_iter().enumerate()
                {
                    let limit = (term == LIMIT).then_some(first + place + index);
                    let stiffness = match limit {
                        Some(_) if member.limit[1] <= 0.0 => continue,
                        Some(joint) => {
                            let is_held =
                                *self.limited[joint].0.get_or_insert(angle > -LIMIT_SLACK);
                            f32::from(is_held) * member.limit_inertia
                                / (self.lengths[1] * self.lengths[1])
                        }
                        None => member.stiffness[term / 2] * per_length,
                    };
                    let (mut angle, mut stiffness) = (angle, stiffness);
                    if limit.is_none() {
                        let whole = stiffness
                            + limit_curving(self.limited[first + place + index].1, member.limit[0]);
                        if whole == 0.0 {
                            continue;
                        }
                        (angle, stiffness) = (angle * (stiffness / whole), whole);
                    }
                    let [behind, ahead] = [&earlier, &later].map(|side| axis.cross(side.per_span));
                    let (before, after) = (index.saturating_sub(1), index.min(count - 1));
                    self.terms.push(RodTerm {
                        points: [
                            (member.first_point + before, behind),
                            (point, -behind - ahead),
                            (member.first_point + after + 1, ahead),
                        ],
                        twists: [
                            (first + before, -axis.dot(earlier.direction)),
                            (first + after, axis.dot(later.direction)),
                        ],
                        angle,
                        stiffness,
                        limit,
                    });
                }
            }
        }
    }

    /// Ends a sub-step.
    pub(super) fn advance(&mut self, span: &dyn Fn(usize) -> Vec3) {
        let [h, b] = self.lengths;
        for member in &self.members {
            for (point, twist) in
                (member.first_point..).zip(&mut self.twists[member.twists.clone()])
            {
                let (rotation, spin) =
                    (Side::of(twist, span(point)).rotation, (twist.angle - twist.coast) / b);
                let (mean_spin, spin_rate) = (twist.angle / h, (spin - twist.own.spin) / h);
                twist.own = RodSegment { rotation, spin, mean_spin, spin_rate, ..twist.own };
            }
        }
    }

    pub(super) fn store(&self, store: &mut Store) {
        for member in &self.members {
            let rope = store.rope_mut(member.key);
            let segments = rope.rod.iter_mut().flat_map(|rod| &mut rod.segments);
            segments
                .zip(&self.twists[member.twists.clone()])
                .for_each(|(kept, twist)| *kept = twist.own);
            rope.count_spin();
        }
    }
}

/// A segment or a clamp on one side of a joint. A clamp has only a rotation.
#[derive(Clone, Copy, Default)]
struct Side {
    rotation: Quat,
    at_rest: Vec3,
    direction: Vec3,
    /// The direction over the length.
    per_span: Vec3,
    rest: f32,
}

// The laws are written for lanes, and these use only the first.
impl Side {
    fn of(twist: &Twist, span: Vec3) -> Self {
        let (at_rest, direction) = (twist.own.rest.tangent, span.normalize_or(Vec3::X));
        let rotation = dispatch!(level(), simd => {
            let (from, to) = (Wide3::splat(simd, at_rest), Wide3::splat(simd, direction));
            let own = WideQuat::splat(simd, twist.own.rotation);
            LanesQuat::of(own.following(from, to, Wide::splat(simd, twist.angle))).lane(0)
        });
        Self { rotation, at_rest, direction, per_span: direction / twist.rest, rest: twist.rest }
    }

    fn clamp([from, to]: [Quat; 2], fraction: f32) -> Self {
        let rotation = dispatch!(level(), simd => {
            let (from, to) = (WideQuat::splat(simd, from), WideQuat::splat(simd, to));
            LanesQuat::of(from.toward(to, Wide::splat(simd, fraction))).lane(0)
        });
        Self { rotation, ..Self::default() }
    }
}

fn terms_between(
    earlier: &Side,
    later: &Side,
    [sine, cosine, spares_twist]: [f32; 3],
) -> [(Vec3, f32); LIMIT + 1] {
    dispatch!(level(), simd => {
        let rotations = [WideQuat::splat(simd, earlier.rotation), WideQuat::splat(simd, later.rotation)];
        let limit = [Wide::splat(simd, sine), Wide::splat(simd, cosine), Wide::splat(simd, spares_twist)];
        let terms = joint_terms(rotations, Wide3::splat(simd, earlier.at_rest + later.at_rest), limit);
        let mut found = [(Vec3::ZERO, 0.0); LIMIT + 1];
        for (own, (axis, angle)) in found.iter_mut().zip(terms) {
            *own = (Lanes3::of(axis).lane(0), angle.to_array()[0]);
        }
        found
    })
}
