//! The broad phase, which finds once a step the obstacles that are near each lane.
//!
//! A lane's list depends on its own rope alone, and is in order of id. So its contacts are summed in
//! the same order whatever shares its batch.

use super::rows::{Batch, grow};
use super::taken_rope::TakenRope;
use crate::common::lanes::{
    LANES, LaneSet, Lanes, Lanes3, Wide, Wide3, lanes_in, mask_of, only, positive, set_of,
};
use crate::common::min_max::MinMax;
use crate::common::obstacles::{ObstacleId, PieceId, Solid};
use crate::common::shape::{Bounds, Shape};
use crate::common::sort::sort_by;
use crate::soft::collision::{
    Feature, RoundedBox, Volume, WideBox, mixed_friction, note_neighbourhood, note_piece,
    step_margin,
};
use crate::soft::model::{Environment, Neighbourhood, RawRope};
use fearless_simd::prelude::*;
use std::ops::Range;

/// Rows are tested against a box this many at a time.
const RUN: usize = 8;
/// The lanes share one query if their regions together are at most this many times as wide as one.
const SHARED_QUERY_SPREAD: f64 = 4.0;
/// This many boxes are kept from one batch for the next.
const MAX_POSED: usize = 32;

/// A box for each of some lanes.
#[derive(Clone, Debug, Default)]
pub(super) struct Slot {
    pub(super) shape: WideBox,
    pub(super) friction: Lanes,
    pub(super) owners: Owners,
    /// The index in `posed` of the box that every lane of `shape` has, if they all have one.
    whole: Option<usize>,
}

/// Whose surface a contact is on in each lane, and the load on it.
#[derive(Clone, Debug, Default)]
pub(super) struct Owners {
    pub(super) obstacles: [Option<ObstacleId>; LANES],
    /// The bit that stands for the piece in [`Grip::pressed`](crate::soft::model::Grip).
    pub(super) bits: [u32; LANES],
    /// The lanes that have pushed, their impulse and its moment about the lane's origin.
    pub(super) loaded: LaneSet,
    pub(super) load: [Lanes3; 2],
}

impl Owners {
    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, id: PieceId) {
        self.obstacles[lane] = Some(id.obstacle);
        self.bits[lane] = 1 << ((id.obstacle.to_bits() as u32).wrapping_add(id.piece) % 32);
    }
}

/// A run of particles and of the segments between them, which may touch a slot's box in some lanes.
#[derive(Clone, Debug)]
pub(super) struct Visit {
    pub(super) slot: usize,
    pub(super) rows: Range<usize>,
    /// Whether the run is near any of the box's edges.
    pub(super) has_edges: bool,
    pub(super) lanes: LaneSet,
}

/// What is worked out once in a step for a piece.
#[derive(Clone, Debug)]
struct Posed {
    id: PieceId,
    shape: Option<RoundedBox>,
    /// Only a shared query needs them.
    bounds: Option<Bounds>,
    note: Neighbourhood,
    friction: Option<f64>,
}

/// A box, by its index in `posed`, and the lanes that are near it.
#[derive(Clone, Copy, Debug)]
struct Found {
    id: PieceId,
    posed: usize,
    lanes: LaneSet,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Nearby {
    /// Only the first `count` are in use.
    pub(super) slots: Vec<Slot>,
    pub(super) count: usize,
    /// They are in order of slot.
    pub(super) visits: Vec<Visit>,
    /// The lanes that are near a piece that is no rounded box.
    pub(super) other_lanes: LaneSet,
    /// The radius of each lane's thickest particle.
    pub(super) widest: Lanes,
    /// How many segment lengths each lane may pass by a box that it can touch in this step.
    pub(super) passing: Lanes,
    found: Vec<Found>,
    posed: Vec<Posed>,
    /// A box around each run of rows, and the range of each lane's velocities.
    runs: Vec<[Lanes3; 2]>,
    velocities: [Lanes3; 2],
    regions: [Bounds; LANES],
    seen: [Neighbourhood; LANES],
}

impl Nearby {
    /// Call this before a step's first batch.
    pub(super) fn forget_poses(&mut self) {
        self.posed.clear();
        self.slots.iter_mut().for_each(|slot| slot.whole = None);
    }

    /// Returns the lanes that have an obstacle near them.
    #[inline(always)]
    pub(super) fn find<S: Simd>(
        &mut self,
        simd: S,
        batch: &Batch,
        ropes: &mut [TakenRope],
        lanes: LaneSet,
        environment: &Environment<'_>,
    ) -> LaneSet {
        self.visits.clear();
        self.found.clear();
        (self.count, self.other_lanes, self.seen, self.passing) = Default::default();
        if environment.colliders.is_none() {
            for lane in lanes_in(lanes) {
                if let Some(cache) = &mut ropes[lane].1.contact_cache {
                    note_neighbourhood(cache, None, Neighbourhood::default());
                }
            }
            return 0;
        }
        if self.posed.len() > MAX_POSED {
            self.forget_poses();
        }
        self.measure(simd, batch, environment);
        self.query(ropes, lanes, environment);
        for lane in lanes_in(lanes) {
            let cache = ropes[lane].1.contact_cache.get_or_insert_default();
            note_neighbourhood(cache, Some(self.regions[lane]), self.seen[lane]);
            if self.other_lanes >> lane & 1 == 0 {
                cache.contacts.clear();
            }
        }
        self.fill_slots(simd, batch, ropes);
        self.list_visits(simd, batch, environment) | self.other_lanes
    }

    /// Finds the region that each lane should stay within for the step.
    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, batch: &Batch, environment: &Environment<'_>) {
        let (first, dt) = (batch.places[0].get(simd), environment.dt);
        let (mut low, mut high, mut widest) = (first, first, batch.constants.radius.get(simd));
        let mut velocities = [batch.states[0].velocity.get(simd); 2];
        self.runs.clear();
        // A short rope repeats its last particle, which changes none of this.
        for start in (0..batch.count - 1).step_by(RUN) {
            let mut run = [batch.places[start].get(simd); 2];
            for index in start..batch.count.min(start + RUN + 1) {
                let (place, state) = (batch.places[index].get(simd), &batch.states[index]);
                let velocity = state.velocity.get(simd);
                run = [run[0].min(place), run[1].max(place)];
                velocities = [velocities[0].min(velocity), velocities[1].max(velocity)];
                widest = widest.at_least(state.radius.get(simd));
            }
            (low, high) = (low.min(run[0]), high.max(run[1]));
            let mut kept = [Lanes3::default(); 2];
            kept[0].set(run[0]);
            kept[1].set(run[1]);
            self.runs.push(kept);
        }
        self.widest.set(widest);
        self.velocities[0].set(velocities[0]);
        self.velocities[1].set(velocities[1]);

        let speed = self.speed_past(simd, Wide3::zero(simd)) + environment.gravity.length() * dt;
        let margin = Wide3::all(step_margin(speed * dt, batch.constants.size.get(simd)) + widest);
        let mut corners = [Lanes3::default(); 2];
        corners[0].set(low - margin);
        corners[1].set(high + margin);
        for (lane, region) in self.regions.iter_mut().enumerate() {
            let origin = batch.constants.origin(lane);
            region.min = origin + corners[0].lane(lane).as_dvec3();
            region.max = origin + corners[1].lane(lane).as_dvec3();
        }
    }

    /// At least the speed of any particle past something that moves at a velocity.
    #[inline(always)]
    fn speed_past<S: Simd>(&self, simd: S, velocity: Wide3<S>) -> Wide<S> {
        let [slowest, fastest] = &self.velocities;
        (velocity - slowest.get(simd)).max(fastest.get(simd) - velocity).length()
    }

    fn query(&mut self, ropes: &[TakenRope], lanes: LaneSet, environment: &Environment<'_>) {
        let Some(colliders) = environment.colliders else { return };
        let (regions, span) = (self.regions, environment.span);
        let whole = lanes_in(lanes).fold(Bounds::EMPTY, |whole, lane| whole.union(&regions[lane]));
        let width = |region: &Bounds| region.half().max_element();
        let first = lanes.trailing_zeros() as usize;
        let scope = |lane: usize| ropes[lane].1.material.scope;
        let mut is_shared = colliders.external.is_none()
            && lanes_in(lanes).all(|lane| scope(lane) == scope(first))
            && width(&whole) <= SHARED_QUERY_SPREAD * width(&regions[first]);
        if is_shared {
            // Only for a convex solid can this repeat each lane's own query exactly.
            colliders.visit(scope(first), &whole, span, &mut |id, solid| {
                is_shared &= matches!(solid.shape, Shape::Convex(_));
                if !is_shared {
                    return;
                }
                let (posed, mut near) = (self.pose(id, solid, environment), 0);
                let bounds = &mut self.posed[posed].bounds;
                *bounds = bounds.or_else(|| solid.bounds(span));
                for (lane, region) in regions.iter().enumerate() {
                    let reaches = match &bounds {
                        Some(bounds) => bounds.overlaps(region),
                        None => solid.may_reach(region, span),
                    };
                    near |= LaneSet::from(reaches) << lane;
                }
                self.add(posed, solid, near & lanes, ropes, environment);
            });
        }
        if !is_shared {
            self.found.clear();
            (self.other_lanes, self.seen, self.passing) = Default::default();
            for lane in lanes_in(lanes) {
                colliders.visit(scope(lane), &regions[lane], span, &mut |id, solid| {
                    let posed = self.pose(id, solid, environment);
                    self.add(posed, solid, 1 << lane, ropes, environment);
                });
            }
        }
        sort_by(&mut self.found, |a, b| a.id.cmp(&b.id));
    }

    /// Returns a piece's index in `posed`.
    fn pose(&mut self, id: PieceId, solid: &Solid, environment: &Environment<'_>) -> usize {
        // A game may give one id to several shapes.
        let is_unique = environment.colliders.is_some_and(|own| own.external.is_none());
        let mut kept = self.posed.iter().take(if is_unique { 2 * MAX_POSED } else { 0 });
        kept.position(|own| own.id == id).unwrap_or_else(|| {
            self.posed.push(Posed {
                id,
                shape: RoundedBox::new(solid, id.piece, environment),
                bounds: None,
                note: note_piece(id, solid, environment.span),
                friction: solid.material.friction,
            });
            self.posed.len() - 1
        })
    }

    fn add(
        &mut self,
        posed: usize,
        solid: &Solid,
        mut lanes: LaneSet,
        ropes: &[TakenRope],
        environment: &Environment<'_>,
    ) {
        let Posed { id, note, ref shape, .. } = self.posed[posed];
        for lane in lanes_in(lanes) {
            if ropes[lane].1.material.layers.has(solid.layer) {
                self.seen[lane].add(note);
            } else {
                lanes &= !(1 << lane);
            }
        }
        if shape.is_some() {
            return self.found.extend((lanes != 0).then_some(Found { id, posed, lanes }));
        }
        self.other_lanes |= lanes;
        for lane in lanes_in(lanes) {
            let (rope, dt) = (&ropes[lane].1, environment.dt);
            let own = solid.motion.velocity_at(rope.nodes()[0].exact(), environment.span[0]);
            let passing =
                (rope.stepping.speed + own.length() as f32) * dt / rope.properties.mean_length;
            self.passing.0[lane] = self.passing.0[lane].max(passing);
        }
    }

    /// Puts each box in the first slot after those that its lanes have already used.
    #[inline(always)]
    fn fill_slots<S: Simd>(&mut self, simd: S, batch: &Batch, ropes: &[TakenRope]) {
        let mut frictions = Lanes::default();
        for (friction, (_, rope)) in frictions.0.iter_mut().zip(ropes) {
            *friction = rope.material.friction;
        }
        for same in self.found.chunk_by(|a, b| a.posed == b.posed) {
            let (posed, lanes) = (same[0].posed, same.iter().fold(0, |set, own| set | own.lanes));
            let Posed { id, shape: Some(shape), friction, .. } = &self.posed[posed] else {
                continue;
            };
            let last_used =
                self.slots[..self.count].iter().rposition(|own| own.shape.lanes & lanes != 0);
            let index = last_used.map_or(0, |last| last + 1);
            grow(&mut self.slots, index + 1);
            let slot = &mut self.slots[index];
            if index < self.count {
                slot.shape.blend(simd, lanes, shape);
                slot.whole = None;
            } else {
                // Neighbouring batches mostly meet the same boxes.
                if slot.whole.replace(posed) == Some(posed) {
                    slot.shape.clear();
                } else {
                    slot.shape.set(simd, shape);
                }
                (self.count, slot.owners.loaded) = (index + 1, 0);
            }
            slot.shape.place(simd, lanes, shape, &batch.constants.origins);
            let mixed = Lanes(frictions.0.map(|own| mixed_friction(*friction, own)));
            slot.friction.blend(mask_of(simd, lanes), mixed.get(simd));
            lanes_in(lanes).for_each(|lane| slot.owners.set(lane, *id));
        }
    }

    /// Tests each run of rows against each box, by their motion past each other. So a character
    /// that runs has as few pairs as one that stands.
    #[inline(always)]
    fn list_visits<S: Simd>(
        &mut self,
        simd: S,
        batch: &Batch,
        environment: &Environment<'_>,
    ) -> LaneSet {
        let (zero, dt, mut near) = (Wide::splat(simd, 0.0), environment.dt, 0);
        let (size, fall) = (batch.constants.size.get(simd), environment.gravity.length() * dt * dt);
        for (index, Slot { shape, .. }) in self.slots[..self.count].iter().enumerate() {
            let frames = [shape.first_frame(simd), shape.frame(simd, zero + 1.0)];
            let (volume, turn) = (Volume::of(simd, shape), shape.turn_between(&frames));
            let clearance = shape.rounding.get(simd) + self.widest.get(simd);
            for (start, [low, high]) in (0..).step_by(RUN).zip(&self.runs) {
                let half = (high.get(simd) - low.get(simd)) * (zero + 0.5);
                let (center, radius) = (low.get(simd) + half, half.length());
                let own = shape.shift_at(&frames, center) * (zero + dt.recip());
                let travel = self.speed_past(simd, own) * dt + turn * radius + fall;
                let reach = clearance + radius + step_margin(travel, size);
                let distance = volume.outside(frames[0].local(center)).length();
                let exists = positive(batch.rows[start].rest.get(simd));
                let lanes = shape.lanes & set_of(exists & distance.simd_lt(reach));
                if lanes != 0 {
                    let rows = start..batch.count.min(start + RUN + 1);
                    let place = frames[0].local(center);
                    let faces = volume.edges_near(place, place, reach);
                    let edges = faces.at_edges(shape, lanes).to_le_bytes();
                    let by_edges = edges.into_iter().fold(0, |set, own| set | own);
                    // Each lane's own test decides for it, whatever the others are near.
                    for (lanes, has_edges) in [(by_edges, true), (lanes & !by_edges, false)] {
                        let visit = Visit { slot: index, rows: rows.clone(), has_edges, lanes };
                        self.visits.extend((lanes != 0).then_some(visit));
                    }
                    near |= lanes;
                    let touches =
                        mask_of(simd, lanes) & distance.simd_lt(clearance + radius + travel);
                    self.passing.set(self.passing.get(simd).at_least(only(touches, travel / size)));
                }
            }
        }
        near
    }
}
