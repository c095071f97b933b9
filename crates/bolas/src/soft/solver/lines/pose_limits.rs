//! Keeps a cloth's particles near their pose and in front of their backstop.
//!
//! The limits are hard, and are solved after the edges. Only an obstacle can then leave a particle
//! outside its limit, and a hard limit would tear the cloth against that obstacle. So for as long as
//! any particle is outside, the cloth's limits are solved before the edges, and those that are
//! exceeded pull with a bounded force.

use super::members::Member;
use super::points::Points;
use super::substep::Substep;
use crate::soft::model::{ClothState, Node};
use glam::Vec3;
use std::ops::Range;

/// A limit counts as met within this many edge lengths, which allows for rounding.
const TOLERANCE: f32 = 1e-3;
/// A limit that is exceeded by this many edge lengths has given way.
const GIVE: f32 = 0.01;
/// It then takes a particle back by at most this fraction of the excess in a second, with an
/// acceleration of at most this many times the cloth's size.
const RETURN_RATE: f32 = 20.0;
const MAX_ACCELERATION: f32 = 30.0;

#[derive(Clone, Copy, Debug)]
struct Limit {
    point: usize,
    /// The pose at the step's start and end, relative to where the particle began the step.
    places: [Vec3; 2],
    reach: f32,
    /// The pose's normal at the same two times, and how far behind it the particle may go.
    normals: [Vec3; 2],
    backstop: f32,
}

impl Limit {
    /// The move that takes a displacement back within the limit, a fraction through the step.
    #[inline]
    fn correction(&self, shift: Vec3, fraction: f32) -> Vec3 {
        let (mut away, mut lift) =
            (shift - self.places[0].lerp(self.places[1], fraction), Vec3::ZERO);
        if self.backstop.is_finite() {
            let normal = self.normals[0].lerp(self.normals[1], fraction).normalize_or_zero();
            lift = normal * (-self.backstop - normal.dot(away)).max(0.0);
            away += lift;
        }
        if away.length_squared() > self.reach * self.reach {
            return lift + away * (self.reach / away.length() - 1.0);
        }
        lift
    }
}

#[derive(Clone, Debug)]
struct LimitedCloth {
    limits: Range<usize>,
    edge_length: f32,
    size: f32,
    /// Whether a particle began the present sub-step outside its limit.
    is_overridden: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct PoseLimits {
    cloths: Vec<LimitedCloth>,
    limits: Vec<Limit>,
    normals: Vec<[Vec3; 2]>,
}

impl PoseLimits {
    pub(super) fn clear(&mut self) {
        self.cloths.clear();
        self.limits.clear();
    }

    pub(super) fn add(&mut self, cloth: &ClothState, nodes: &[Node], member: &Member) {
        self.find_normals(cloth);
        let first = self.limits.len();
        for (index, (target, node)) in cloth.pose.iter().zip(nodes).enumerate() {
            let backstop = cloth.backstops.get(index).copied().unwrap_or(f32::INFINITY);
            if target.max_distance.min(backstop).is_finite() && !node.is_pinned() {
                let sums = self.normals.get(index);
                self.limits.push(Limit {
                    point: member.first + index,
                    places: target.stepped.map(|place| place - node.position - node.residue),
                    reach: target.max_distance,
                    normals: sums.map_or([Vec3::ZERO; 2], |sums| sums.map(Vec3::normalize_or_zero)),
                    backstop,
                });
            }
        }
        self.cloths.push(LimitedCloth {
            limits: first..self.limits.len(),
            edge_length: member.size,
            size: cloth.properties.size,
            is_overridden: false,
        });
    }

    /// Sums the areas of the pose's faces around each particle, if the cloth has a backstop.
    fn find_normals(&mut self, cloth: &ClothState) {
        self.normals.clear();
        self.normals.resize(cloth.backstops.len(), [Vec3::ZERO; 2]);
        let scale = cloth.properties.mean_length.recip();
        for face in cloth.faces.iter().take_while(|_| !cloth.backstops.is_empty()) {
            for time in 0..2 {
                let [a, b, c] = face.map(|at| cloth.pose[at as usize].stepped[time]);
                let area = ((b - a) * scale).cross((c - a) * scale);
                face.iter().for_each(|&at| self.normals[at as usize][time] += area);
            }
        }
    }

    /// The centre of each limit at the step's start and end.
    pub(super) fn paths(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.limits.iter().map(|limit| limit.places)
    }

    /// Solves the limits of the cloths that an obstacle has overridden.
    pub(super) fn solve_yielding(&mut self, points: &mut Points, now: &Substep<'_>) {
        for cloth in &mut self.cloths {
            let limits = &self.limits[cloth.limits.clone()];
            let excess = |limit: &Limit, points: &Points| {
                limit.correction(points.start(limit.point), now.fractions[0]).length()
            };
            cloth.is_overridden =
                limits.iter().any(|limit| excess(limit, points) > TOLERANCE * cloth.edge_length);
            for limit in limits.iter().take_while(|_| cloth.is_overridden) {
                let mut back = limit.correction(points.shift(limit.point), now.fractions[1]);
                let before = excess(limit, points);
                if before > GIVE * cloth.edge_length {
                    let wanted = back.length() - before / (1.0 + RETURN_RATE * now.h);
                    let most = MAX_ACCELERATION * cloth.size * now.h * now.h;
                    back = back.normalize_or_zero() * wanted.clamp(0.0, most);
                }
                points.push(limit.point, back / points.inverse_mass(limit.point));
            }
        }
    }

    /// Solves the limits of the other cloths.
    pub(super) fn solve_hard(&self, points: &mut Points, now: &Substep<'_>) {
        for cloth in self.cloths.iter().filter(|cloth| !cloth.is_overridden) {
            for limit in &self.limits[cloth.limits.clone()] {
                let back = limit.correction(points.shift(limit.point), now.fractions[1]);
                if back != Vec3::ZERO {
                    points.push(limit.point, back / points.inverse_mass(limit.point));
                }
            }
        }
    }
}
