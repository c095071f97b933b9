//! Copies ropes into the lanes and back.

use super::rows::Batch;
use super::{LaneSet, Lent, lanes_in};
use crate::particles::{Node, limits};
use crate::solver::lanes::{LANES, Lanes, Wide, Wide3};
use fearless_simd::prelude::*;
use glam::Vec3;

/// A vector field of each lane's node, with a fourth number.
macro_rules! gather {
    ($simd:expr, $nodes:expr, $vector:ident, $($fourth:tt)+) => {{
        let mut quads = [[0.0; 4]; LANES];
        for lane in 0..LANES {
            let node: &Node = $nodes[lane];
            quads[lane] = [node.$vector.x, node.$vector.y, node.$vector.z, node.$($fourth)+];
        }
        Wide3::gather($simd, &quads)
    }};
}

#[inline(always)]
fn vector(quad: [f32; 4]) -> Vec3 {
    Vec3::new(quad[0], quad[1], quad[2])
}

/// Each lane's node at an index, or `absent` past its end.
#[inline(always)]
fn nodes_at<'a>(ropes: &[&'a [Node]; LANES], index: usize, absent: &'a Node) -> [&'a Node; LANES] {
    let mut nodes = [absent; LANES];
    for lane in 0..LANES {
        nodes[lane] = ropes[lane].get(index).unwrap_or(absent);
    }
    nodes
}

impl Batch {
    /// Returns how fast each lane's fastest segment turns, in radians a second.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&mut self, simd: S, ropes: &[Lent]) -> [f32; LANES] {
        let count = ropes.iter().map(|(_, rope)| rope.nodes.len()).max().unwrap_or(0);
        self.rows.resize(count + 1, Default::default());
        self.states.resize(count + 1, Default::default());
        self.impulses.resize(count + 1, Default::default());
        (self.rows[count], self.states[count]) = Default::default();
        self.is_viscous = ropes.iter().any(|(_, rope)| rope.viscosity > 0.0);
        if self.is_viscous {
            self.coasting.resize(count + 1, Default::default());
        }

        let mut lanes: [&[Node]; LANES] = [&[]; LANES];
        (self.mass_unit, self.segment_count) = (Lanes([1.0; LANES]), Lanes([1.0; LANES]));
        for row in &mut self.rows {
            row.rest = Lanes::default();
        }
        for (lane, (_, rope)) in ropes.iter().enumerate() {
            lanes[lane] = &rope.nodes;
            self.mass_unit.0[lane] = rope.density * rope.grain;
            self.segment_count.0[lane] = rope.segments.len() as f32;
            let rows = self.rows.iter_mut().zip(&mut self.states);
            for ((row, state), segment) in rows.zip(&rope.segments) {
                (row.rest.0[lane], state.tension.0[lane]) = (segment.rest, segment.tension);
            }
        }

        let (zero, origin) = (Wide::splat(simd, 0.0), Wide3::splat(simd, Vec3::ZERO));
        let (unit, absent) = (self.mass_unit.get(simd), Node::default());
        let per_unit = Wide::splat(simd, 1.0) / unit;
        let (mut total_mass, mut turning, mut pin_count) = (zero, zero, zero);
        let mut next = (origin, origin, origin, zero);
        for index in (0..count).rev() {
            let (row, state) = (&mut self.rows[index], &mut self.states[index]);
            let nodes = nodes_at(&lanes, index, &absent);
            let (position, inverse_mass) = gather!(simd, nodes, position, inverse_mass);
            let (residue, mass) = gather!(simd, nodes, residue, mass);
            let velocity = gather!(simd, nodes, velocity, radius).0;
            state.velocity.set(velocity);
            state.mean_velocity.set(gather!(simd, nodes, mean_velocity, acceleration.x).0);
            state.acceleration.set(gather!(simd, nodes, acceleration, previous.x).0);
            state.moved.set(origin);
            state.load.set(zero);
            state.inverse_mass.set(inverse_mass * unit);
            state.mass.set(mass * per_unit);
            let is_free = inverse_mass.simd_gt(zero);
            total_mass += is_free.select(mass * per_unit, zero);
            let is_pin = !is_free & mass.simd_gt(zero);
            state.has_pin = is_pin.any_true();
            if state.has_pin {
                pin_count += is_pin.select(Wide::splat(simd, 1.0), zero);
                state.pull.set(origin);
            }

            let rest = row.rest.get(simd);
            let present = rest.simd_gt(zero) & (inverse_mass + next.3).simd_gt(zero);
            row.rest.set(present.select(rest, zero));
            state.tension.set(present.select(state.tension.get(simd), zero));
            row.span.set((next.0 - position) + (next.1 - residue));
            let relative = next.2 - velocity;
            turning = turning.max(present.select(relative.dot(relative) / (rest * rest), zero));
            next = (position, residue, velocity, inverse_mass);
        }
        self.total_mass.set(total_mass.max(Wide::splat(simd, 0.5)));
        self.pin_count.set(pin_count);
        turning.sqrt().to_array()
    }

    /// The lanes whose result is finite, and each lane's highest speed.
    #[inline(always)]
    fn inspect<S: Simd>(&self, simd: S) -> (LaneSet, [f32; LANES]) {
        let (mut size, mut speed) = (Wide::splat(simd, 0.0), Wide::splat(simd, 0.0));
        for state in &self.states {
            let (velocity, moved) = (state.velocity.get(simd), state.moved.get(simd));
            let square = velocity.dot(velocity);
            speed = speed.max(square);
            size += square + moved.dot(moved) + state.load.get(simd).abs();
        }
        let sound = size.simd_lt(Wide::splat(simd, limits::RUNAWAY * limits::RUNAWAY));
        (sound.to_bitmask() as LaneSet, speed.sqrt().to_array())
    }

    /// Writes back the lanes that are `done`, and returns those with a squeezed segment.
    #[inline(always)]
    pub(super) fn store<S: Simd>(
        &self,
        simd: S,
        ropes: &mut [Lent],
        done: LaneSet,
        dt: f32,
    ) -> LaneSet {
        let (sound, speeds) = self.inspect(simd);
        for lane in lanes_in(done) {
            let pacing = &mut ropes[lane].1.pacing;
            (pacing.faulted, pacing.speed) = (sound >> lane & 1 == 0, speeds[lane]);
        }
        let kept = done & sound;
        let mut lanes: [&mut [Node]; LANES] = Default::default();
        let mut squeezed: LaneSet = 0;
        for (lane, (_, rope)) in
            ropes.iter_mut().enumerate().filter(|(lane, _)| kept >> lane & 1 == 1)
        {
            let (per_second, mut any_squeezed) = (dt.recip(), false);
            for (segment, state) in rope.segments.iter_mut().zip(&self.states) {
                segment.tension = state.tension.0[lane];
                segment.load = state.load.0[lane] * per_second;
                any_squeezed |= segment.load < 0.0;
            }
            squeezed |= LaneSet::from(any_squeezed) << lane;
            lanes[lane] = &mut rope.nodes;
        }

        let absent = Node::default();
        for (index, state) in self.states[..self.states.len() - 1].iter().enumerate() {
            let mut nodes = [&absent; LANES];
            for lane in 0..LANES {
                nodes[lane] = lanes[lane].get(index).unwrap_or(&absent);
            }
            let (before, inverse_mass) = gather!(simd, nodes, position, inverse_mass);
            let (residue, mass) = gather!(simd, nodes, residue, mass);
            let moved = residue + state.moved.get(simd);
            let position = before + moved;
            let residues = (moved - (position - before)).scatter(mass);
            let positions = position.scatter(inverse_mass);
            let velocities = state.velocity.get(simd).scatter(mass);
            let mean_velocities = state.mean_velocity.get(simd).scatter(mass);
            let accelerations = state.acceleration.get(simd).scatter(mass);
            for lane in 0..LANES {
                let Some(node) = lanes[lane].get_mut(index) else { continue };
                node.previous = node.position;
                (node.position, node.inverse_mass) = (vector(positions[lane]), positions[lane][3]);
                (node.residue, node.mass) = (vector(residues[lane]), residues[lane][3]);
                node.velocity = vector(velocities[lane]);
                node.mean_velocity = vector(mean_velocities[lane]);
                node.acceleration = vector(accelerations[lane]);
                if state.has_pin && node.is_pinned() {
                    node.pull = state.pull.lane(lane) / dt;
                }
            }
        }
        squeezed
    }
}
