//! Characters: adding, posing, pacing and reading.

use super::BolasWorld;
use super::anchors::{BolasTeleport, teleport_mode};
use super::placement::BolasPlacement;
use crate::abi::*;
use bolas::{Character, CharacterId, Detail, Placement, Teleport};
use std::mem::MaybeUninit;
use std::ptr::null;
use std::sync::PoisonError;

/// A skeleton that holds bone chains, ropes, cloth and colliders of its own.
#[repr(C)]
pub struct BolasCharacterDef {
    size: u32,
    /// Each bone's parent, or -1 for none. A bone is named by its index in this list.
    parents: *const i32,
    parent_count: usize,
    /// Each bone's place in the world.
    pose: *const BolasPlacement,
    pose_count: usize,
    /// The share of its motion that its things feel. The rest carries them along. Default 1.
    motion_share: f32,
    /// The highest speed that its things feel. Default: no limit.
    max_speed: f32,
    /// The fastest turn that its things feel, in rad/s. Default: no limit.
    max_spin: f32,
}

impl Definition for BolasCharacterDef {
    fn defaults() -> Self {
        let [motion_share, max_speed, max_spin] = [UNSET; 3];
        let (parents, pose) = (null(), null());
        Self {
            size: 0,
            parents,
            parent_count: 0,
            pose,
            pose_count: 0,
            motion_share,
            max_speed,
            max_spin,
        }
    }
}

impl BolasCharacterDef {
    unsafe fn build<const D: usize>(self) -> Result<Character<D>> {
        let parents = slice("parents", self.parents, self.parent_count)?;
        let pose = slice("pose", self.pose, self.pose_count)?;
        if pose.len() != parents.len() {
            let problem =
                format_args!("has {} bones, but `parents` has {}", pose.len(), parents.len());
            return Err(Failure::invalid("pose", problem));
        }
        let pose: Vec<_> = pose.iter().map(BolasPlacement::read::<D>).collect::<Result<_>>()?;
        let mut character =
            Character::new(parents.iter().map(|&parent| parent.try_into().ok()).zip(pose));
        set!(character, self: motion_share, max_speed, max_spin);
        Ok(character)
    }
}

/// How much work a character is worth.
#[repr(C)]
pub enum BolasDetail {
    /// It is stepped with the world.
    Full = 0,
    /// It is stepped about ten times a second, and less exactly. It is still drawn smoothly.
    Distant = 1,
    /// It is not stepped, and keeps its state for when it is seen again.
    Culled = 2,
}

/// A character as a whole.
#[repr(C)]
pub struct BolasCharacterState {
    bone_count: u32,
    /// How quickly its time passes.
    speed: f32,
    detail: BolasDetail,
}

/// Lists for conversions, kept so that each frame's calls allocate nothing.
pub(super) struct BoneScratch {
    placements: Dimensional<Vec<Placement<2>>, Vec<Placement<3>>>,
    rotations: Vec<[f32; 4]>,
}

impl BoneScratch {
    pub(super) fn new(dimension: u32) -> Result<Self> {
        Ok(Self {
            placements: dimensional!(dimension, Vec::<Placement<D>>::new()),
            rotations: Vec::new(),
        })
    }
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_character_def_init(
    def: *mut BolasCharacterDef,
    size: usize,
) -> BolasStatus {
    Definition::init(def, size)
}

/// Checks a character and adds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_add_character(
    world: Option<&mut BolasWorld>,
    def: *const BolasCharacterDef,
    id: Option<&mut BolasCharacterId>,
) -> BolasStatus {
    report(id, || {
        Ok(in_world!(mut world, world.add_character(&Definition::read("def", def)?.build()?))?
            .to_bits())
    })
}

/// Removes a character, with its chains and the ropes, cloth and obstacles on its bones.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_remove_character(
    world: Option<&mut BolasWorld>,
    character: BolasCharacterId,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.remove_character(CharacterId::from_bits(character)))?))
}

fn give_pose(
    world: &mut BolasWorld,
    id: BolasCharacterId,
    pose: &[BolasPlacement],
    teleport: Option<Teleport>,
) -> Result {
    let (id, scratch) =
        (CharacterId::from_bits(id), world.bones.get_mut().unwrap_or_else(PoisonError::into_inner));
    each!(&mut world.any, |world| {
        let placements: &mut Vec<Placement<D>> = scratch.placements.get_mut("world")?;
        placements.clear();
        for placement in pose {
            placements.push(placement.read()?);
        }
        Ok(match teleport {
            Some(mode) => world.teleport_character(id, placements, mode),
            None => world.pose_character(id, placements),
        }?)
    })
}

/// Says where the animation has each bone, in the world, at the end of the coming step or frame.
/// Call it once a frame, with the pose from before any chain has turned it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_pose_character(
    world: Option<&mut BolasWorld>,
    character: BolasCharacterId,
    pose: *const BolasPlacement,
    count: usize,
) -> BolasStatus {
    guard(|| give_pose(need("world", world)?, character, slice("pose", pose, count)?, None))
}

/// Moves a character to a pose at once, with all that is on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_teleport_character(
    world: Option<&mut BolasWorld>,
    character: BolasCharacterId,
    pose: *const BolasPlacement,
    count: usize,
    mode: MaybeUninit<BolasTeleport>,
) -> BolasStatus {
    guard(|| {
        give_pose(
            need("world", world)?,
            character,
            slice("pose", pose, count)?,
            Some(teleport_mode(mode)?),
        )
    })
}

/// Makes a character larger or smaller by a factor, about its bone 0, with all that is on it. Give
/// its poses at the new size from then on.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_scale_character(
    world: Option<&mut BolasWorld>,
    character: BolasCharacterId,
    factor: f32,
) -> BolasStatus {
    guard(|| {
        Ok(in_world!(mut world, world.scale_character(CharacterId::from_bits(character), factor))?)
    })
}

/// Sets how quickly a character's time passes, from 0 to 10. Default 1. At 0 it is paused.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_set_character_speed(
    world: Option<&mut BolasWorld>,
    character: BolasCharacterId,
    speed: f32,
) -> BolasStatus {
    guard(|| {
        Ok(in_world!(
            mut world,
            world.set_character_speed(CharacterId::from_bits(character), speed)
        )?)
    })
}

/// Spends less work, or none, on a character that is far away or out of sight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_set_character_detail(
    world: Option<&mut BolasWorld>,
    character: BolasCharacterId,
    detail: MaybeUninit<BolasDetail>,
) -> BolasStatus {
    guard(|| {
        let detail = detail.pick("detail", [Detail::Full, Detail::Distant, Detail::Culled])?;
        Ok(in_world!(
            mut world,
            world.set_character_detail(CharacterId::from_bits(character), detail)
        )?)
    })
}

/// Gives the anchor that moves with one of a character's bones. Ropes, cloth and obstacles on it
/// belong to the character, and those obstacles touch only its things.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_bone_anchor(
    world: Option<&mut BolasWorld>,
    character: BolasCharacterId,
    bone: u32,
    id: Option<&mut BolasAnchorId>,
) -> BolasStatus {
    report(id, || {
        Ok(in_world!(
            mut world,
            world.bone_anchor(CharacterId::from_bits(character), bone as usize)
        )?
        .to_bits())
    })
}

/// Reads a character.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_character_state(
    world: Option<&BolasWorld>,
    character: BolasCharacterId,
    out: *mut BolasCharacterState,
    size: usize,
) -> BolasStatus {
    record(out, size, || {
        in_world!(world, {
            let view = world.character(CharacterId::from_bits(character))?;
            let detail = match view.detail() {
                Detail::Full => BolasDetail::Full,
                Detail::Culled => BolasDetail::Culled,
                _ => BolasDetail::Distant,
            };
            Ok(BolasCharacterState {
                bone_count: narrow(view.bone_count()),
                speed: view.speed(),
                detail,
            })
        })
    })
}

/// Lists each bone's local rotation, in its parent's axes. `weight` blends from the animation, at 0,
/// to the simulation, at 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_character_rotations(
    world: Option<&BolasWorld>,
    character: BolasCharacterId,
    weight: f32,
    out: *mut BolasQuat,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let (list, world) = (List::new(out, capacity, count)?, need("world", world)?);
        let rotations = &mut world.bones.lock().unwrap_or_else(PoisonError::into_inner).rotations;
        each!(&world.any, |world| world
            .character(CharacterId::from_bits(character))?
            .rotations_into(weight, rotations))?;
        list.fill(rotations.iter().copied())
    })
}

/// Lists each bone's place in the world. `weight` is as for bolas_character_rotations.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_character_placements(
    world: Option<&BolasWorld>,
    character: BolasCharacterId,
    weight: f32,
    out: *mut BolasPlacement,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let (list, world) = (List::new(out, capacity, count)?, need("world", world)?);
        let mut scratch = world.bones.lock().unwrap_or_else(PoisonError::into_inner);
        each!(&world.any, |world| {
            let placements: &mut Vec<Placement<D>> = scratch.placements.get_mut("world")?;
            world
                .character(CharacterId::from_bits(character))?
                .placements_into(weight, placements)?;
            list.fill(placements.iter().copied())
        })
    })
}

/// Lists the ropes that hang on it, among which are those that stand for its chains.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_character_ropes(
    world: Option<&BolasWorld>,
    character: BolasCharacterId,
    out: *mut BolasRopeId,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let (list, id) = (List::new(out, capacity, count)?, CharacterId::from_bits(character));
        in_world!(world, list.fill(world.character(id)?.ropes().map(|rope| rope.to_bits())))
    })
}

/// Lists the cloths that hang on it, among which are those that stand for its linked chains.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_character_cloths(
    world: Option<&BolasWorld>,
    character: BolasCharacterId,
    out: *mut BolasClothId,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let (list, id) = (List::new(out, capacity, count)?, CharacterId::from_bits(character));
        in_world!(world, list.fill(world.character(id)?.cloths().map(|cloth| cloth.to_bits())))
    })
}
