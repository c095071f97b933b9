//! Copies ropes into the lanes and back.

use super::rows::{Batch, PinRow, grow};
use super::taken_rope::TakenRope;
use crate::common::lanes::{
    LANES, LaneSet, Quad, Wide, Wide3, inverse, lanes_in, only, positive, quad, set_of, vector,
};
use crate::common::min_max::MinMax;
use crate::soft::model::{Node, PartMut, RawRope, RopeState, Segment, limits};
use crate::soft::solver::laws::buckling::LEAST_COMPRESSION;
use fearless_simd::{f32x4, prelude::*};
use glam::Vec3;

/// Four numbers from each lane's item, as a wide vector and a wide number.
macro_rules! gather {
    ($simd:expr, $items:expr, |$item:ident| $quad:expr) => {{
        let (items, mut quads) = ($items, [[0.0; 4]; LANES]);
        for lane in 0..LANES {
            let $item = items[lane];
            quads[lane] = $quad;
        }
        Wide3::gather($simd, &quads)
    }};
}

pub(super) use gather;

#[inline(always)]
pub(super) fn split(quad: Quad) -> (Vec3, f32) {
    (vector(quad), quad[3])
}

/// A list of each lane's, such as its particles or its segments.
pub(super) struct Columns<'a, T> {
    items: [&'a [T]; LANES],
    spares: [&'a T; LANES],
}

impl<'a, T> Columns<'a, T> {
    /// Spare lanes repeat the last rope, and are never stored. `spare` stands in for an empty list.
    #[inline(always)]
    pub(super) fn new(
        ropes: &'a [TakenRope],
        spare: &'a T,
        of: impl Fn(&'a RopeState) -> &'a [T],
    ) -> Self {
        let mut columns = Self { items: [&[]; LANES], spares: [spare; LANES] };
        for lane in 0..LANES {
            let items = of(&ropes[lane.min(ropes.len() - 1)].1);
            (columns.items[lane], columns.spares[lane]) = (items, items.last().unwrap_or(spare));
        }
        columns
    }

    /// Each lane's item at an index, or its last past its end.
    #[inline(always)]
    pub(super) fn at(&self, index: usize) -> [&'a T; LANES] {
        let mut found = self.spares;
        for (found, items) in found.iter_mut().zip(self.items) {
            *found = items.get(index).unwrap_or(found);
        }
        found
    }
}

/// What loading finds out about each lane.
pub(super) struct Loaded {
    /// How fast its fastest segment turns, in radians a second.
    pub(super) turning: [f32; LANES],
    /// The lanes whose form [extends](super::rows::Form::extends), and those whose form bends.
    pub(super) extending: LaneSet,
    pub(super) bending: LaneSet,
}

impl Batch {
    #[inline(always)]
    fn load_constants(&mut self, ropes: &[TakenRope]) {
        let constants = &mut self.constants;
        self.count = 0;
        for lane in 0..LANES {
            let rope = &*ropes[lane.min(ropes.len() - 1)].1;
            let (own, material) = (&rope.properties, &rope.material);
            self.count = self.count.max(rope.nodes().len());
            for (origins, own) in
                constants.origins.iter_mut().zip(rope.nodes()[0].position.to_array())
            {
                origins[lane] = own.into();
            }
            constants.segment_count.0[lane] = rope.segments().len() as f32;
            constants.size.0[lane] = own.mean_length;
            constants.unit.0[lane] = own.density * own.mean_length;
            constants.radius.0[lane] = own.radius;
            constants.compliance.0[lane] = own.compliance;
            constants.viscosity.0[lane] = own.viscosity;
            constants.rigidity.0[lane] = own.rigidity;
            constants.damping.0[lane] = material.damping;
            constants.drag.0[lane] = material.drag;
            constants.speed.0[lane] = rope.stepping.speed;
        }
    }

    /// Copies the ropes into the lanes, with their `places` if asked.
    #[inline(always)]
    pub(super) fn load<S: Simd>(
        &mut self,
        simd: S,
        ropes: &[TakenRope],
        with_places: bool,
    ) -> Loaded {
        self.load_constants(ropes);
        let count = self.count;
        grow(&mut self.rows, count);
        grow(&mut self.states, count);
        grow(&mut self.factors, count);
        grow(&mut self.places, if with_places { count } else { 0 });
        self.pins.clear();

        let nodes = Columns::new(ropes, &ropes[0].1.nodes()[0], |rope| rope.nodes());
        let segments = Columns::new(ropes, &ropes[0].1.segments()[0], |rope| rope.segments());
        let (zero, still) = (Wide::splat(simd, 0.0), Wide3::zero(simd));
        let per_unit = inverse(self.constants.unit.get(simd));
        let last = self.constants.segment_count.get(simd);
        let origin = gather!(simd, nodes.at(0), |node| quad(node.position, node.inverse_mass)).0;
        let (mut total_mass, mut turning, mut pin_count) = (zero, zero, zero);
        let mut extending = set_of(positive(self.constants.compliance.get(simd)));
        let mut next = (still, still, still, zero);
        let rows = self.rows[..count].iter_mut().zip(&mut self.states[..count]);
        for (index, (row, state)) in rows.enumerate().rev() {
            let nodes = nodes.at(index);
            let place = Wide::splat(simd, index as f32);
            let (position, inverse_mass) =
                gather!(simd, nodes, |node| quad(node.position, node.inverse_mass));
            let (residue, mass) = gather!(simd, nodes, |node| quad(node.residue, node.mass));
            let (velocity, radius) = gather!(simd, nodes, |node| quad(node.velocity, node.radius));
            state.radius.set(radius);
            state.velocity.set(velocity);
            // The fourth numbers are unused. They follow in memory, which makes each quad one load.
            state
                .mean_velocity
                .set(gather!(simd, nodes, |node| quad(node.mean_velocity, node.acceleration.x)).0);
            state
                .acceleration
                .set(gather!(simd, nodes, |node| quad(node.acceleration, node.previous.x)).0);
            state.moved.set(still);
            state.load.set(zero);
            if with_places {
                self.places[index].set((position - origin) + residue);
            }

            let exists = place.simd_le(last);
            let is_pin = exists & !positive(inverse_mass);
            let free_mass = only(exists & !is_pin, mass * per_unit);
            state.mass.set(free_mass);
            total_mass += free_mass;
            if is_pin.any_true() {
                pin_count += only(is_pin, zero + 1.0);
                extending |= if index > 0 { set_of(is_pin) } else { 0 };
                let mut pin = PinRow { row: index, velocity: state.velocity, ..PinRow::default() };
                pin.mass.set(only(is_pin, mass));
                let weighed = gather!(simd, nodes, |node| quad(node.pin_force, node.scaled_mass));
                pin.force.set(weighed.0);
                self.pins.push(pin);
            }

            let segments = segments.at(index);
            let Wide3 { x: rest, y: tension, .. } =
                gather!(simd, segments, |segment| [segment.rest, segment.tension, 0.0, 0.0]).0;
            let present = place.simd_lt(last);
            let (per_rest, acts) = (only(present, inverse(rest)), positive(free_mass + next.3));
            row.rest.set(only(present, rest));
            row.per_rest.set(per_rest);
            row.tension.set(only(present & acts, tension));
            row.span.set(((next.0 - position) + (next.1 - residue)).only(present));
            let spin = (next.2 - velocity).length_squared() * (per_rest * per_rest);
            turning = turning.at_least(only(acts, spin));
            next = (position, residue, velocity, free_mass);
        }
        self.constants.total_mass.set(total_mass.at_least(Wide::splat(simd, 0.5)));
        self.constants.pin_count.set(pin_count);
        let bending = set_of(positive(self.constants.rigidity.get(simd)));
        Loaded { turning: turning.sqrt().to_array(), extending, bending }
    }

    /// The lanes whose result is finite, and each lane's highest speed.
    #[inline(always)]
    fn inspect<S: Simd>(&self, simd: S) -> (LaneSet, [f32; LANES]) {
        let (zero, last) = (Wide::splat(simd, 0.0), self.constants.segment_count.get(simd));
        let (mut size, mut speed) = (zero, zero);
        for (index, state) in self.states[..self.count].iter().enumerate() {
            let (velocity, moved) = (state.velocity.get(simd), state.moved.get(simd));
            let exists = Wide::splat(simd, index as f32).simd_le(last);
            let square = only(exists, velocity.length_squared());
            speed = speed.at_least(square);
            size += square + only(exists, moved.length_squared() + state.load.get(simd).abs());
        }
        let finite = size.simd_lt(Wide::splat(simd, limits::RUNAWAY * limits::RUNAWAY));
        (set_of(finite), speed.sqrt().to_array())
    }

    /// Writes back the lanes that are `done`, and returns those with two compressed segments in a
    /// row.
    #[inline(always)]
    pub(super) fn store<S: Simd>(
        &self,
        simd: S,
        ropes: &mut [TakenRope],
        done: LaneSet,
        dt: f32,
    ) -> LaneSet {
        let (finite, speeds) = self.inspect(simd);
        for lane in lanes_in(done) {
            let stepping = &mut ropes[lane].1.stepping;
            (stepping.faulted, stepping.speed) = (finite >> lane & 1 == 0, speeds[lane]);
        }
        let kept = done & finite;
        let mut lanes: [(&mut [Node], &mut [Segment]); LANES] = Default::default();
        for (lane, (_, rope)) in ropes.iter_mut().enumerate() {
            if kept >> lane & 1 == 1 {
                let PartMut { nodes, segments, .. } = rope.raw_mut();
                lanes[lane] = (nodes, segments);
            }
        }

        let (zero, per_second) = (Wide::splat(simd, 0.0), Wide::splat(simd, dt.recip()));
        let (mut least_load, mut last_load) = (zero, zero);
        // Whole quads are quickest to write. This carries their fourth numbers through unchanged.
        let axes = f32x4::load_array(simd, [1.0, 1.0, 1.0, 0.0]);
        for (index, (state, row)) in self.states[..self.count].iter().zip(&self.rows).enumerate() {
            // One loop for all the fields would need more registers than there are.
            let moves = state.moved.get(simd).scatter(zero);
            for ((nodes, _), moved) in lanes.iter_mut().zip(moves) {
                let Some(node) = nodes.get_mut(index) else { continue };
                node.previous = node.position;
                let before = f32x4::load_array(simd, quad(node.position, node.inverse_mass));
                let residue = f32x4::load_array(simd, quad(node.residue, node.mass));
                let moved = residue + f32x4::load_array(simd, moved);
                let position = before + moved * axes;
                (node.position, node.inverse_mass) = split(position.to_array());
                (node.residue, node.mass) = split((moved - (position - before)).to_array());
            }
            let velocities = state.velocity.get(simd).scatter(state.radius.get(simd));
            let histories =
                state.mean_velocity.get(simd).scatter(state.acceleration.0[0].get(simd));
            for (lane, (nodes, _)) in lanes.iter_mut().enumerate() {
                let Some(node) = nodes.get_mut(index) else { continue };
                (node.velocity, node.radius) = split(velocities[lane]);
                (node.mean_velocity, node.acceleration.x) = split(histories[lane]);
            }
            let (Wide3 { y, z, .. }, load) =
                (state.acceleration.get(simd), state.load.get(simd) * per_second);
            (least_load, last_load) = (least_load.at_most(load.at_least(last_load)), load);
            let others = Wide3 { x: y, y: z, z: row.tension.get(simd) }.scatter(load);
            for (lane, (nodes, segments)) in lanes.iter_mut().enumerate() {
                let Some(node) = nodes.get_mut(index) else { continue };
                [node.acceleration.y, node.acceleration.z, _, _] = others[lane];
                if let Some(segment) = segments.get_mut(index) {
                    [_, _, segment.tension, segment.load] = others[lane];
                }
            }
        }
        for pin in &self.pins {
            for lane in lanes_in(kept & set_of(positive(pin.mass.get(simd)))) {
                lanes[lane].0[pin.row].pin_force = pin.force_sum.lane(lane) / dt;
            }
        }
        let scale = self.constants.unit.get(simd)
            * self.constants.size.get(simd)
            * (per_second * per_second);
        set_of(least_load.simd_lt(scale * -LEAST_COMPRESSION)) & kept
    }
}
