//! One step of a volley, eight shots at a time.
//!
//! The lanes repeat the arithmetic of `Dynamics::step` in the same order, so they give the same
//! numbers. A shot near a speed cap or a surface is handed to that scalar code for the step.

use super::dynamics::Dynamics;
use crate::common::fields::{Attractor, Extent, Pull};
use crate::common::min_max::MinMax;
use crate::flight::engine::{State, Stepper};
use fearless_simd::{Simd, f64x8, mask64x8, prelude::*};
use glam::DVec3;
use std::array::from_fn;

/// A shot of a [`Volley`](crate::Volley) meeting a planet's surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crash {
    /// The step during which it touches, from 1.
    pub step: usize,
    /// The planet, numbered from 0 in the order added.
    pub planet: usize,
}

pub(super) const LANES: usize = 8;

pub(super) type Lanes = [f64; LANES];

#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct Block<const D: usize> {
    pub(super) position: [Lanes; D],
    velocity: [Lanes; D],
    /// Bit `n` is set while lane `n` is in flight.
    flying: u64,
}

impl<const D: usize> Block<D> {
    pub(super) fn at_rest(position: DVec3) -> Self {
        let position = from_fn(|axis| [position[axis]; LANES]);
        Self { position, velocity: [[0.0; LANES]; D], flying: 0 }
    }

    pub(super) fn launch(&mut self, lane: usize, velocity: DVec3) {
        self.set(lane, State { velocity, ..self.get(lane) });
        self.flying |= 1 << lane;
    }

    fn get(&self, lane: usize) -> State {
        let vector = |lanes: &[Lanes; D]| {
            DVec3::from_array(from_fn(|axis| lanes.get(axis).map_or(0.0, |lanes| lanes[lane])))
        };
        State { position: vector(&self.position), velocity: vector(&self.velocity) }
    }

    fn set(&mut self, lane: usize, state: State) {
        for axis in 0..D {
            self.position[axis][lane] = state.position[axis];
            self.velocity[axis][lane] = state.velocity[axis];
        }
    }
}

/// The forces on the lanes of a block at the start of a step, and their clearance.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct Forces<const D: usize> {
    /// The acceleration besides gravity.
    force: [Lanes; D],
    /// The height above the nearest solid surface.
    altitude: Lanes,
}

impl<const D: usize> Forces<D> {
    pub(super) const NOTHING: Self = Self { force: [[0.0; LANES]; D], altitude: [0.0; LANES] };
}

pub(super) struct Job<'a> {
    pub(super) dynamics: &'a Dynamics<'a>,
    pub(super) radius: f64,
    pub(super) step: usize,
}

/// A vector for each lane. Its helpers are loops, not closures, so that they are sure to be
/// inlined into the code that was compiled for the processor's SIMD level.
#[derive(Clone, Copy)]
struct Wide<S: Simd, const D: usize>([f64x8<S>; D]);

impl<S: Simd, const D: usize> Wide<S, D> {
    #[inline(always)]
    fn splat(simd: S, vector: DVec3) -> Self {
        let mut wide = [f64x8::splat(simd, 0.0); D];
        for axis in 0..D {
            wide[axis] = f64x8::splat(simd, vector[axis]);
        }
        Self(wide)
    }

    #[inline(always)]
    fn load(simd: S, lanes: &[Lanes; D]) -> Self {
        let mut wide = [f64x8::splat(simd, 0.0); D];
        for axis in 0..D {
            wide[axis] = f64x8::load_array_ref(simd, &lanes[axis]);
        }
        Self(wide)
    }

    #[inline(always)]
    fn plus(mut self, other: Self) -> Self {
        for axis in 0..D {
            self.0[axis] += other.0[axis];
        }
        self
    }

    #[inline(always)]
    fn minus(mut self, other: Self) -> Self {
        for axis in 0..D {
            self.0[axis] -= other.0[axis];
        }
        self
    }

    #[inline(always)]
    fn times(mut self, factor: impl SimdInto<f64x8<S>, S>) -> Self {
        let factor = factor.simd_into(self.0[0].simd);
        for axis in 0..D {
            self.0[axis] *= factor;
        }
        self
    }

    #[inline(always)]
    fn length_squared(self) -> f64x8<S> {
        let mut sum = self.0[0] * self.0[0];
        for axis in 1..D {
            sum += self.0[axis] * self.0[axis];
        }
        sum
    }
}

impl Job<'_> {
    /// Takes the step, and adds the new positions to `dots`.
    #[inline(always)]
    pub(super) fn run<S: Simd, const D: usize>(
        &self,
        simd: S,
        blocks: &mut [Block<D>],
        forces: &mut [Forces<D>],
        crashes: &mut [Option<Crash>],
        mut dots: Option<&mut Vec<[Lanes; D]>>,
    ) {
        let stepper = *self.dynamics.stepper;
        let all_scalar = stepper.is_continuous()
            || stepper.force_stops_damping()
            || self.dynamics.spinning.is_some();
        // With two short loops the processor overlaps the slow divisions far better than with one
        // long loop.
        for (block, forces) in blocks.iter().zip(&mut *forces) {
            if block.flying != 0 && !all_scalar {
                self.compute_forces(simd, block, forces);
            }
        }
        for ((block, forces), crashes) in
            blocks.iter_mut().zip(forces).zip(crashes.chunks_mut(LANES))
        {
            let left = match block.flying {
                flying if flying == 0 || all_scalar => flying,
                _ => Self::step_lanes(simd, &stepper, self.radius, block, forces),
            };
            if left != 0 {
                self.step_singly(block, left, crashes);
            }
            if let Some(dots) = &mut dots {
                dots.push(block.position);
            }
        }
    }

    /// Steps the lanes that are clear of speed caps and surfaces. Returns a bit for each lane in
    /// flight that it did not step.
    #[inline(always)]
    fn step_lanes<S: Simd, const D: usize>(
        simd: S,
        stepper: &Stepper,
        radius: f64,
        block: &mut Block<D>,
        forces: &Forces<D>,
    ) -> u64 {
        let position = Wide::load(simd, &block.position);
        let velocity = Wide::load(simd, &block.velocity);
        let force = Wide::load(simd, &forces.force);
        let acceleration = Wide::splat(simd, stepper.gravity).plus(force);
        let fall = Wide::splat(simd, stepper.gravity * stepper.map.pa);
        let moved = velocity.times(stepper.map.pv).plus(fall.plus(force.times(stepper.force_pa)));
        let next_position = position.plus(moved);
        let next_velocity = velocity.times(stepper.map.vv).plus(acceleration.times(stepper.map.va));

        let bound =
            (velocity.length_squared() + acceleration.times(stepper.dt).length_squared()) * 2.0;
        let gap = f64x8::load_array_ref(simd, &forces.altitude) - radius;
        let plain = bound.simd_lt(stepper.linear_below * stepper.linear_below)
            & moved.length_squared().simd_lt(gap * gap.abs());
        let stepped = plain.to_bitmask() & block.flying;
        if stepped == (1 << LANES) - 1 {
            for axis in 0..D {
                next_position.0[axis].store_array(&mut block.position[axis]);
                next_velocity.0[axis].store_array(&mut block.velocity[axis]);
            }
            return 0;
        }
        let mask = mask64x8::from_bitmask(simd, stepped);
        for axis in 0..D {
            block.position[axis] = mask.select(next_position.0[axis], position.0[axis]).to_array();
            block.velocity[axis] = mask.select(next_velocity.0[axis], velocity.0[axis]).to_array();
        }
        block.flying & !stepped
    }

    #[inline(always)]
    fn compute_forces<S: Simd, const D: usize>(
        &self,
        simd: S,
        block: &Block<D>,
        forces: &mut Forces<D>,
    ) {
        let position = Wide::load(simd, &block.position);
        let Dynamics { fields, drag, .. } = *self.dynamics;
        let (zero, one) = (f64x8::splat(simd, 0.0), f64x8::splat(simd, 1.0));
        let mut force = Wide([zero; D]);
        let mut altitude = f64x8::splat(simd, f64::INFINITY);
        for planet in &fields.planets {
            let toward = Wide::splat(simd, planet.position).minus(position);
            let square = toward.length_squared();
            let distance = square.sqrt();
            let divisor = if planet.pull == Pull::Constant { distance } else { square * distance };
            let in_range =
                square.simd_gt(Attractor::CENTRE) & square.simd_le(planet.range * planet.range);
            let pull = in_range.select(f64x8::splat(simd, planet.strength) / divisor, zero);
            force = force.plus(toward.times(pull));
            if planet.radius > 0.0 {
                altitude = altitude.at_most(distance - planet.radius);
            }
        }
        for region in &fields.regions {
            let offset = position.minus(Wide::splat(simd, region.center));
            let inside = match region.extent {
                Extent::Ball(radius) => offset.length_squared().simd_le(radius * radius),
                Extent::Cuboid(half) => {
                    let mut inside = offset.0[0].abs().simd_le(half.x);
                    for axis in 1..D {
                        inside &= offset.0[axis].abs().simd_le(half[axis]);
                    }
                    inside
                }
            };
            force =
                force.plus(Wide::splat(simd, region.acceleration).times(inside.select(one, zero)));
        }
        if drag != 0.0 {
            let airspeed = Wide::load(simd, &block.velocity).minus(Wide::splat(simd, fields.wind));
            force = force.minus(airspeed.times(airspeed.length_squared().sqrt() * drag));
        }
        for axis in 0..D {
            force.0[axis].store_array(&mut forces.force[axis]);
        }
        altitude.store_array(&mut forces.altitude);
    }

    #[inline(never)]
    fn step_singly<const D: usize>(
        &self,
        block: &mut Block<D>,
        lanes: u64,
        crashes: &mut [Option<Crash>],
    ) {
        for (lane, crash) in
            crashes.iter_mut().enumerate().filter(|(lane, _)| lanes >> lane & 1 == 1)
        {
            let state = block.get(lane);
            let mut next =
                self.dynamics.step(state, (self.step - 1) as f64 * self.dynamics.stepper.dt);
            let fields = self.dynamics.fields;
            if let Some((planet, fraction)) =
                fields.first_surface(state.position, next.position, self.radius)
            {
                next = state.lerp(next, fraction);
                *crash = Some(Crash { step: self.step, planet });
                block.flying &= !(1 << lane);
            }
            block.set(lane, next);
        }
    }
}
