//! Pushes particles, edges and faces out of obstacles, last in each sub-step.
//!
//! Each test is continuous from where the sub-step began, so nothing is carried through an
//! obstacle, either by its own speed or by the stretch constraints.

use super::candidates::{Candidate, Contacts, NearbyPiece};
use super::joints::Joints;
use super::members::Member;
use super::points::Points;
use super::substep::Substep;
use crate::soft::collision::{DEPENETRATION_SPEED, Piece, conservative_advancement, probe_feature};
use glam::{DVec3, Vec3};

/// Where and how deeply something is in a piece, in the world.
struct Penetration<const N: usize> {
    weights: [f32; N],
    normal: Vec3,
    depth: f32,
    /// The contact point on the piece's surface.
    point: DVec3,
    /// The relative motion there in this sub-step.
    slip: Vec3,
}

impl Contacts {
    pub(super) fn solve(
        &mut self,
        members: &[Member],
        points: &mut Points,
        joints: &mut Joints,
        now: &Substep<'_>,
    ) {
        self.pieces.iter_mut().for_each(|near| near.begin_substep(points, joints, now));
        for index in 0..self.candidates.len() {
            match self.candidates[index].count {
                1 => self.solve_one::<1>(index, members, points, joints, now),
                2 => self.solve_one::<2>(index, members, points, joints, now),
                _ => self.solve_one::<3>(index, members, points, joints, now),
            }
        }
    }

    #[inline(always)]
    fn solve_one<const N: usize>(
        &mut self,
        index: usize,
        members: &[Member],
        points: &mut Points,
        joints: &mut Joints,
        now: &Substep<'_>,
    ) {
        let candidate = &mut self.candidates[index];
        let near = &mut self.pieces[candidate.piece as usize];
        let corners: [usize; N] = std::array::from_fn(|at| candidate.corners[at] as usize);
        let travels =
            corners.map(|at| (points.shift(at) - points.start(at)).distance_squared(near.shift));
        // Later pushes in the sub-step may move it further than is seen here.
        candidate.gap -= 1.5 * (travels.into_iter().fold(0.0, f32::max).sqrt() + near.spin_reach);
        if candidate.gap > 0.0 {
            return;
        }
        let member = &members[near.member];
        let feature =
            if N == 1 { [DVec3::ZERO; 2] } else { self.features[candidate.feature as usize] };
        let depenetration = DEPENETRATION_SPEED * member.size * now.h;
        near.follow_carrier(points, joints);
        if let Some(penetration) =
            find(candidate, &near.piece, corners, feature, points, depenetration.into())
        {
            push_out(&penetration, corners, near, member, points, joints);
        }
    }
}

#[inline(always)]
fn find<const N: usize>(
    candidate: &mut Candidate,
    piece: &Piece,
    corners: [usize; N],
    feature: [DVec3; 2],
    points: &Points,
    depenetration: f64,
) -> Option<Penetration<N>> {
    let start = corners.map(|at| piece.poses[0].local(points.place_before(at)));
    let end = corners.map(|at| piece.poses[1].local(points.place(at)));
    let squares = (0..N).map(|at| start[at].distance_squared(end[at]));
    let (travel, mut clearance) =
        (squares.fold(0.0, f64::max).sqrt(), f64::from(candidate.clearance));
    let probe_at = |places: [DVec3; N]| {
        if N == 1 {
            piece.probe(places[0])
        } else {
            piece.onto_surface(&places, probe_feature(&places, feature))
        }
    };
    let probe =
        |fraction: f64| probe_at(std::array::from_fn(|at| start[at].lerp(end[at], fraction)));
    let found = conservative_advancement(probe, probe_at(end), travel, clearance, N == 1);

    let weights: [f64; N] = std::array::from_fn(|at| match at {
        0 => 1.0 - found.along[0] - found.along[1],
        _ => found.along[at - 1],
    });
    let blend = |places: &[DVec3; N]| (0..N).map(|at| places[at] * weights[at]).sum::<DVec3>();
    let distance = found.normal.dot(blend(&end) - found.point);
    candidate.gap = (distance - clearance) as f32;
    if candidate.gap >= 0.0
        || found.normal == DVec3::ZERO
        || N > 1 && !piece.exposes(&found, 1e-3 * clearance)
    {
        return None;
    }
    if clearance - distance > depenetration {
        clearance = clearance.min(probe(0.0).distance + depenetration);
    }
    (clearance > distance).then(|| Penetration {
        weights: weights.map(|weight| weight as f32),
        normal: piece.poses[1].turn(found.normal).as_vec3(),
        depth: (clearance - distance) as f32,
        point: piece.poses[1].world(found.point + found.normal * piece.rounding),
        slip: piece.poses[1].turn(blend(&end) - blend(&start)).as_vec3(),
    })
}

#[inline(always)]
fn push_out<const N: usize>(
    penetration: &Penetration<N>,
    corners: [usize; N],
    near: &mut NearbyPiece,
    member: &Member,
    points: &mut Points,
    joints: &mut Joints,
) {
    let inverse_masses = corners.map(|at| points.inverse_mass(at));
    let mut inverse_mass: f32 = (0..N)
        .map(|at| inverse_masses[at] * penetration.weights[at] * penetration.weights[at])
        .sum();
    // Beside a pin, the free corner would have to fly off to move the point at all.
    inverse_mass = inverse_mass.max(0.1 * inverse_masses.into_iter().fold(0.0, f32::max));
    let mut slip = penetration.slip;
    // The member may be a body that rolls, or a body may carry the piece, but never both.
    let angular = member.angular.or(near.carrier.map(|carrier| carrier.0));
    let mut turning = angular.map(|angular| {
        let angular = &mut joints.angular_states[angular];
        let arm = penetration.point - points.place(angular.point);
        match member.angular {
            Some(_) => slip += angular.turn.cross(arm).as_vec3(),
            None => inverse_mass += points.inverse_mass(angular.point),
        }
        (angular, arm)
    });
    let inverse_mass_along = |direction: Vec3| {
        let direction = direction.as_dvec3();
        inverse_mass
            + turning.as_ref().map_or(0.0, |(angular, arm)| {
                angular.response(*arm, direction).dot(direction) as f32
            })
    };
    let normal_impulse = penetration.depth / inverse_mass_along(penetration.normal);
    let (sliding, slid) = slip.reject_from_normalized(penetration.normal).normalize_and_length();
    let friction_impulse =
        (slid / inverse_mass_along(sliding)).min(near.piece.friction * normal_impulse);
    let impulse = penetration.normal * normal_impulse - sliding * friction_impulse;

    for (at, weight) in corners.into_iter().zip(penetration.weights) {
        if near.is_sharp {
            points.push_with_mass_scaling(at, impulse * weight, member.size);
        } else {
            points.push(at, impulse * weight);
        }
    }
    let reaction = -impulse.as_dvec3();
    if let Some((angular, arm)) = &mut turning {
        if member.angular.is_some() {
            angular.apply_impulse(*arm, -reaction);
        } else {
            angular.apply_impulse(*arm, reaction);
            points.push(angular.point, -impulse);
        }
    }
    near.load = [near.load[0] + reaction, near.load[1] + penetration.point.cross(reaction)];
}
