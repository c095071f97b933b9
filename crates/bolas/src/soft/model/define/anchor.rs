//! The definition of an anchor.

use super::placement::Placement;
use crate::common::error::{Result, check};
use crate::soft::model::limits;
use crate::soft::model::targets::{AnchorState, MotionLimits};

/// A moving frame that holds pins and obstacles. Add it with [`World::add_anchor`](crate::World::add_anchor).
///
/// ```
/// use bolas::{Anchor, Placement, Rope, World};
/// let mut world = World::new([0.0, -9.81])?;
/// let hips = world.add_anchor(&Anchor::new([0.0, 1.0]).motion_share(0.7))?;
/// world.add_rope(&Rope::new([0.0, 1.0], [-0.8, 1.0]).anchor(hips).bend(1.5))?;
/// world.move_anchor(hips, Placement::at([0.1, 1.0]).angle(0.05))?;
/// world.advance(1.0 / 60.0)?;
/// # Ok::<(), bolas::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Anchor<const D: usize> {
    placement: Placement<D>,
    motion_share: f32,
    max_speed: f32,
    max_spin: f32,
}

impl<const D: usize> Anchor<D> {
    /// An anchor at a position or a [`Placement`].
    pub fn new(placement: impl Into<Placement<D>>) -> Self {
        Self {
            placement: placement.into(),
            motion_share: 1.0,
            max_speed: f32::INFINITY,
            max_spin: f32::INFINITY,
        }
    }

    /// The fraction of its motion that its ropes feel, from 0 to 1. Default 1. The rest carries them
    /// along, air and all: at 0 they hang as if it stood still.
    pub fn motion_share(mut self, share: f32) -> Self {
        self.motion_share = share;
        self
    }

    /// The highest speed that its ropes feel, however fast it goes. Default: no limit.
    pub fn max_speed(mut self, speed: f32) -> Self {
        self.max_speed = speed;
        self
    }

    /// The fastest turn that its ropes feel, in radians a second. Default: no limit.
    pub fn max_spin(mut self, radians_per_second: f32) -> Self {
        self.max_spin = radians_per_second;
        self
    }

    pub(crate) fn build(&self) -> Result<AnchorState> {
        Ok(AnchorState::new(self.placement.pose()?, self.motion_limits()?))
    }

    pub(super) fn motion_limits(&self) -> Result<MotionLimits> {
        Ok(MotionLimits {
            share: check::within("motion_share", self.motion_share, 0.0, 1.0)?.into(),
            max_speed: limit("max_speed", self.max_speed)?,
            max_spin: limit("max_spin", self.max_spin)?,
        })
    }
}

fn limit(field: &'static str, value: f32) -> Result<f64> {
    if value == f32::INFINITY {
        Ok(f64::MAX.sqrt())
    } else {
        limits::amount(field, value).map(f64::from)
    }
}
