//! Anchors, which the game moves.

use super::BolasWorld;
use super::placement::BolasPlacement;
use crate::abi::*;
use bolas::{Anchor, AnchorId, ObstacleId, ParticleId, Teleport};
use std::mem::MaybeUninit;

/// A moving frame that holds pins and obstacles.
#[repr(C)]
pub struct BolasAnchorDef {
    size: u32,
    placement: BolasPlacement,
    /// The share of its motion that its ropes feel. The rest carries them along. Default 1.
    motion_share: f32,
    /// The highest speed that its ropes feel. Default: no limit.
    max_speed: f32,
    /// The fastest turn that its ropes feel, in rad/s. Default: no limit.
    max_spin: f32,
}

impl Definition for BolasAnchorDef {
    fn defaults() -> Self {
        let [motion_share, max_speed, max_spin] = [UNSET; 3];
        Self { size: 0, placement: BolasPlacement::default(), motion_share, max_speed, max_spin }
    }
}

impl BolasAnchorDef {
    fn build<const D: usize>(self) -> Result<Anchor<D>> {
        let mut anchor = Anchor::new(self.placement.read::<D>()?);
        set!(anchor, self: motion_share, max_speed, max_spin);
        Ok(anchor)
    }
}

/// What becomes of ropes when their anchor is teleported.
#[repr(C)]
pub enum BolasTeleport {
    /// They go on moving as they were, relative to the anchor.
    Keep = 0,
    /// They arrive still, in the shape that they first had on the anchor.
    Reset = 1,
}

pub(super) unsafe fn teleport_mode(mode: MaybeUninit<BolasTeleport>) -> Result<Teleport> {
    mode.pick("mode", [Teleport::Keep, Teleport::Reset])
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_anchor_def_init(
    def: *mut BolasAnchorDef,
    size: usize,
) -> BolasStatus {
    Definition::init(def, size)
}

/// Checks an anchor and adds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_add_anchor(
    world: Option<&mut BolasWorld>,
    def: *const BolasAnchorDef,
    id: Option<&mut BolasAnchorId>,
) -> BolasStatus {
    report(id, || {
        Ok(in_world!(mut world, world.add_anchor(&Definition::read("def", def)?.build()?))?
            .to_bits())
    })
}

/// Gives an anchor new settings, and keeps all that it holds. It travels to the new placement.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_replace_anchor(
    world: Option<&mut BolasWorld>,
    anchor: BolasAnchorId,
    def: *const BolasAnchorDef,
) -> BolasStatus {
    guard(|| {
        let (anchor, def) = (AnchorId::from_bits(anchor), Definition::read("def", def)?);
        Ok(in_world!(mut world, world.replace_anchor(anchor, &def.build()?))?)
    })
}

/// Says where an anchor is at the end of the coming step or frame. Call it once a frame.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_move_anchor(
    world: Option<&mut BolasWorld>,
    anchor: BolasAnchorId,
    placement: Option<&BolasPlacement>,
) -> BolasStatus {
    guard(|| {
        let (anchor, placement) = (AnchorId::from_bits(anchor), need("placement", placement)?);
        Ok(in_world!(mut world, world.move_anchor(anchor, placement.read::<D>()?))?)
    })
}

/// Moves an anchor at once, with its obstacles, its ropes and whatever is linked to them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_teleport(
    world: Option<&mut BolasWorld>,
    anchor: BolasAnchorId,
    placement: Option<&BolasPlacement>,
    mode: MaybeUninit<BolasTeleport>,
) -> BolasStatus {
    guard(|| {
        let (anchor, placement) = (AnchorId::from_bits(anchor), need("placement", placement)?);
        let mode = teleport_mode(mode)?;
        Ok(in_world!(mut world, world.teleport(anchor, placement.read::<D>()?, mode))?)
    })
}

/// Removes an anchor. Its pins let go, and its obstacles stop where they are.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_remove_anchor(
    world: Option<&mut BolasWorld>,
    anchor: BolasAnchorId,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.remove_anchor(AnchorId::from_bits(anchor)))?))
}

/// Pins a particle to an anchor, where it is now. bolas_world_unpin lets go.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_attach(
    world: Option<&mut BolasWorld>,
    particle: BolasParticleId,
    anchor: BolasAnchorId,
) -> BolasStatus {
    let (particle, anchor) = (ParticleId::from_bits(particle), AnchorId::from_bits(anchor));
    guard(|| Ok(in_world!(mut world, world.attach(particle, anchor))?))
}

/// Makes an obstacle move and turn with an anchor from now on, as a character's limb does.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_attach_obstacle(
    world: Option<&mut BolasWorld>,
    obstacle: BolasObstacleId,
    anchor: BolasAnchorId,
) -> BolasStatus {
    let (obstacle, anchor) = (ObstacleId::from_bits(obstacle), AnchorId::from_bits(anchor));
    guard(|| Ok(in_world!(mut world, world.attach_obstacle(obstacle, anchor))?))
}

/// Frees an obstacle from its anchor or body, and leaves it still.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_detach_obstacle(
    world: Option<&mut BolasWorld>,
    obstacle: BolasObstacleId,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.detach_obstacle(ObstacleId::from_bits(obstacle)))?))
}
