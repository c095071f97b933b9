//! The ranges within which a world's `f32` arithmetic stays finite, and the checks for them.

use crate::common::error::{Error, Result, check};
use crate::common::math::to_vec;
use glam::Vec3;

pub(crate) const MOST_PARTICLES: usize = 1 << 24;
pub(crate) const MOST_SEGMENTS: usize = 1 << 20;

/// The largest size of any position, velocity, acceleration or length that a caller gives.
pub(crate) const LARGEST: f64 = 1e9;
pub(crate) const SHORTEST: f32 = 1e-7;

pub(crate) fn vector<const D: usize>(
    field: &'static str,
    vector: impl Into<[f32; D]>,
) -> Result<Vec3> {
    bounded(field, to_vec(vector))
}

pub(crate) fn bounded(field: &'static str, vector: Vec3) -> Result<Vec3> {
    for value in vector.to_array() {
        check::within(field, value, -LARGEST, LARGEST)?;
    }
    Ok(vector)
}

/// Checks a rate, a radius or any other setting that 0 turns off.
pub(crate) fn amount(field: &'static str, value: f32) -> Result<f32> {
    check::within(field, value, 0.0, LARGEST)
}

pub(crate) fn length(field: &'static str, value: f32) -> Result<f32> {
    check::positive_within(field, value, SHORTEST.into(), LARGEST)
}

pub(crate) fn mass(field: &'static str, value: f32) -> Result<f32> {
    check::positive_within(field, value, 1e-12, 1e12)
}

/// Checks a force at which something gives way. Infinity means that it never does.
pub(crate) fn strength(field: &'static str, value: f32) -> Result<f32> {
    if value == f32::INFINITY {
        Ok(value)
    } else {
        check::positive_within(field, value, 1e-30, 1e30)
    }
}

pub(crate) const SHORTEST_STEP: f64 = 1e-6;
pub(crate) const LONGEST_STEP: f64 = 10.0;

pub(crate) fn timestep(seconds: f64) -> Result<f64> {
    check::positive_within("dt", seconds, SHORTEST_STEP, LONGEST_STEP)
}

/// No particle may get further or faster than this, so that squares stay finite.
pub(crate) const RUNAWAY: f32 = 1e15;

/// Whether a step's result is small enough to keep. It is false for NaN.
#[inline]
pub(crate) fn holds(position: Vec3, velocity: Vec3) -> bool {
    (position.abs() + velocity.abs()).element_sum() < RUNAWAY
}

/// A cap on a step's passes. No step takes as many as the largest that can be stored.
pub(crate) fn max_passes(passes: usize) -> Result<u16> {
    if passes == 0 {
        return Err(Error::invalid("max_passes", "must be at least 1"));
    }
    Ok(u16::try_from(passes).unwrap_or(u16::MAX))
}
