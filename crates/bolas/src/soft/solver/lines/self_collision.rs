//! Self-collision, which keeps a cloth from passing through itself. Pairs are found by spatial
//! hashing (Teschner and others, 2003).
//!
//! Each particle is a ball about as wide as its longest edge, so no other fits through a face.
//! Particles that lie closer than that at rest keep a fraction of their distance instead.

use super::members::Member;
use super::plan::Plan;
use super::points::Points;
use super::substep::Substep;
use super::topology::EdgeKind;
use glam::Vec3;

type Cell = [i32; 3];

/// A particle's radius is `RADIUS` times its longest edge, but at most `MAX_RADIUS` times the usual
/// edge length.
const RADIUS: f32 = 0.45;
const MAX_RADIUS: f32 = 1.0;
const FRACTION_OF_REST: f32 = 0.7;
/// Pairs are listed from this much further off, in usual edge lengths.
const MARGIN: f32 = 0.8;
/// A cloth that is crushed to a point would otherwise pair everything with everything.
const MAX_PER_CELL: usize = 64;

#[derive(Clone, Copy, Debug)]
struct Pair {
    ends: [u32; 2],
    /// The vector from the first particle to the second when the step began.
    span: Vec3,
    least: f32,
    friction: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct SelfCollision {
    pairs: Vec<Pair>,
    radii: Vec<f32>,
    /// Each particle's displacement when the pairs were listed.
    listed_at: Vec<Vec3>,
    /// A hash table of cells: bucket b holds `sorted[starts[b]..starts[b + 1]]`.
    starts: Vec<u32>,
    sorted: Vec<(Vec3, u32, Cell)>,
    places: Vec<(Vec3, Cell)>,
}

/// Neighbours along x get neighbouring buckets, so that three cells are read as one run.
fn bucket_of(cell: Cell, buckets: usize) -> usize {
    let row =
        (cell[1] as u32).wrapping_mul(0x9e37_79b1) ^ (cell[2] as u32).wrapping_mul(0x85eb_ca6b);
    (row >> 7).wrapping_add(cell[0] as u32) as usize & (buckets - 1)
}

impl SelfCollision {
    pub(super) fn solve(
        &mut self,
        plan: &Plan,
        cloths: &[Member],
        points: &mut Points,
        now: &Substep<'_>,
    ) {
        let cloths = cloths.iter().filter(|member| member.hits_itself);
        if cloths.clone().next().is_none() {
            return;
        }
        if now.fractions[0] == 0.0
            || cloths.clone().any(|cloth| self.has_left_margin(cloth, points))
        {
            self.pairs.clear();
            self.listed_at.clear();
            self.listed_at.extend((0..points.count).map(|at| points.shift(at)));
            cloths.for_each(|cloth| self.list(plan, cloth, points));
        }
        for pair in &self.pairs {
            let [a, b] = pair.ends.map(|end| end as usize);
            let change = points.shift(b) - points.shift(a);
            let (span, inverse_mass) =
                (pair.span + change, points.inverse_mass(a) + points.inverse_mass(b));
            if span.length_squared() >= pair.least * pair.least || inverse_mass == 0.0 {
                continue;
            }
            let slip = change - (points.start(b) - points.start(a));
            let (normal, distance) = span.normalize_and_length();
            // A pair that began the sub-step too close separates at a limited speed.
            let least = pair.least.min((span - slip).length() + 12.0 * pair.least * now.h);
            let depth = (least - distance).max(0.0);
            let friction =
                slip.reject_from_normalized(normal).clamp_length_max(pair.friction * depth);
            let impulse = (normal * depth - friction) / inverse_mass;
            points.push(a, -impulse);
            points.push(b, impulse);
        }
    }

    /// How many of the listed pairs are a cloth's. They are in order of their first particle.
    pub(super) fn pairs_of(&self, cloth: &Member) -> usize {
        debug_assert!(self.pairs.is_sorted_by_key(|pair| pair.ends[0]));
        let before =
            |point: usize| self.pairs.partition_point(|pair| (pair.ends[0] as usize) < point);
        before(cloth.range().end) - before(cloth.first)
    }

    /// Whether two particles may have closed the margin. Motion that all share does not count.
    fn has_left_margin(&self, cloth: &Member, points: &Points) -> bool {
        let moves = cloth.range().map(|at| points.shift(at) - self.listed_at[at]);
        let (low, high) =
            moves.fold((Vec3::MAX, Vec3::MIN), |(low, high), by| (low.min(by), high.max(by)));
        (high - low).max_element() > 1.5 * MARGIN * cloth.size
    }

    fn list(&mut self, plan: &Plan, cloth: &Member, points: &Points) {
        self.radii.clear();
        self.radii.resize(cloth.count, 0.0);
        for edge in plan.topology.edges[cloth.edges.clone()]
            .iter()
            .filter(|edge| edge.kind != EdgeKind::Diagonal)
        {
            let radius = (RADIUS * edge.rest).max(cloth.radius).min(MAX_RADIUS * cloth.size);
            for end in edge.ends.map(|end| end as usize - cloth.first) {
                self.radii[end] = self.radii[end].max(radius);
            }
        }
        let margin = MARGIN * cloth.size;
        let reach = 2.0 * self.radii.iter().copied().fold(0.0, f32::max) + margin;
        let buckets = self.sort(cloth, points, reach);

        let rest = &plan.topology.rest[cloth.range()];
        for (a, &(place, cell)) in self.places.iter().enumerate() {
            for offset in 0..9 {
                let row = [0, 1, 2].map(|axis| {
                    cell[axis].wrapping_add([-1, offset % 3 - 1, offset / 3 - 1][axis])
                });
                let first = bucket_of(row, buckets);
                let run =
                    |from: usize, to: usize| self.starts[from] as usize..self.starts[to] as usize;
                let runs = [
                    run(first, buckets.min(first + 3)),
                    run(0, (first + 3).saturating_sub(buckets)),
                ];
                for &(other, b, its_cell) in
                    runs.into_iter().flat_map(|run| &self.sorted[run]).take(3 * MAX_PER_CELL)
                {
                    let b = b as usize;
                    if b <= a
                        || place.distance_squared(other) > reach * reach
                        || its_cell[1..] != row[1..]
                    {
                        continue;
                    }
                    // The two sides of a tear are in the same place at rest, so they never collide.
                    let least = (self.radii[a] + self.radii[b])
                        .min(FRACTION_OF_REST * rest[a].distance(rest[b]));
                    if place.distance(other) < least + margin && least > 0.0 {
                        let ends = [a, b].map(|end| cloth.first + end);
                        let span = (points.origin(ends[1]) - points.origin(ends[0])).as_vec3();
                        let (ends, friction) =
                            (ends.map(|end| end as u32), cloth.material.friction);
                        self.pairs.push(Pair { ends, span, least, friction });
                    }
                }
            }
        }
    }

    /// Fills the hash table, and returns its size.
    fn sort(&mut self, cloth: &Member, points: &Points, cell_size: f32) -> usize {
        let (buckets, corner) = ((2 * cloth.count).next_power_of_two(), points.place(cloth.first));
        self.places.clear();
        self.places.extend(cloth.range().map(|at| {
            let place = (points.place(at) - corner).as_vec3();
            (place, (place / cell_size).floor().to_array().map(|cell| cell as i32))
        }));
        self.starts.clear();
        self.starts.resize(buckets + 2, 0);
        self.places.iter().for_each(|(_, cell)| self.starts[bucket_of(*cell, buckets) + 2] += 1);
        (1..self.starts.len()).for_each(|at| self.starts[at] += self.starts[at - 1]);
        self.sorted.resize(cloth.count, Default::default());
        for (index, &(place, cell)) in (0..).zip(&self.places) {
            let next = &mut self.starts[bucket_of(cell, buckets) + 1];
            self.sorted[*next as usize] = (place, index, cell);
            *next += 1;
        }
        buckets
    }
}
