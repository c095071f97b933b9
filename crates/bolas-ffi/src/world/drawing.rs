//! Ropes as curves and bones.

use super::BolasWorld;
use crate::abi::*;
use bolas::{RopeFrame, RopeId, RopeView, World};

/// A point of a drawn rope, with its axes.
#[repr(C)]
pub struct BolasRopeFrame {
    position: BolasVec,
    /// The unit vector along the rope, toward its end.
    tangent: BolasVec,
    /// A unit vector across the rope.
    normal: BolasVec,
    /// The rest length from where the rope first started. It suits textures and a chain's links.
    distance: f32,
    /// The tangent's angle in radians, from x toward y.
    angle: f32,
    /// It turns x to the tangent and y to the normal.
    rotation: BolasQuat,
}

impl<const D: usize> From<RopeFrame<D>> for BolasRopeFrame {
    fn from(frame: RopeFrame<D>) -> Self {
        Self {
            position: frame.position.into(),
            tangent: frame.tangent.into(),
            normal: frame.normal.into(),
            distance: frame.distance,
            angle: frame.angle(),
            rotation: frame.rotation().into(),
        }
    }
}

pub(super) fn drawn<const D: usize>(
    world: &World<D>,
    rope: BolasRopeId,
    meeting_pins: bool,
) -> Result<RopeView<'_, D>> {
    let rope = world.rope(RopeId::from_bits(rope))?;
    Ok(if meeting_pins { rope.meeting_pins() } else { rope })
}

/// Lists where to draw each particle. After bolas_world_advance that trails the frame by one step, so
/// that motion is even. `meeting_pins` shifts it so that its pins are where they were last told to be.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_rope_drawn_positions(
    world: Option<&BolasWorld>,
    rope: BolasRopeId,
    meeting_pins: bool,
    out: *mut BolasVec,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        in_world!(world, list.fill(drawn(world, rope, meeting_pins)?.drawn_positions()))
    })
}

/// Lists points on a smooth curve through the drawn particles: `per_segment` for each segment, held
/// to between 1 and 64, and the rope's end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_rope_smooth_points(
    world: Option<&BolasWorld>,
    rope: BolasRopeId,
    per_segment: u32,
    meeting_pins: bool,
    out: *mut BolasVec,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let (list, pieces) = (List::new(out, capacity, count)?, per_segment as usize);
        in_world!(world, list.fill(drawn(world, rope, meeting_pins)?.smooth_points(pieces)))
    })
}

/// Lists a frame at each of the smooth points. Frames do not twist or flip however the rope swings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_rope_frames(
    world: Option<&BolasWorld>,
    rope: BolasRopeId,
    per_segment: u32,
    meeting_pins: bool,
    out: *mut BolasRopeFrame,
    size: usize,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let (list, pieces) = (List::of_records(out, size, capacity, count)?, per_segment as usize);
        in_world!(world, list.fill(drawn(world, rope, meeting_pins)?.frames(pieces)))
    })
}

/// Lists a frame for each segment, at its first particle and pointing at its second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_rope_bones(
    world: Option<&BolasWorld>,
    rope: BolasRopeId,
    meeting_pins: bool,
    out: *mut BolasRopeFrame,
    size: usize,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::of_records(out, size, capacity, count)?;
        in_world!(world, list.fill(drawn(world, rope, meeting_pins)?.bones()))
    })
}
