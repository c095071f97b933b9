//! Bone chains.

use super::BolasWorld;
use crate::abi::*;
use bolas::{BoneChain, ChainId, ChainPreset, CharacterId, Linking};
use std::mem::MaybeUninit;
use std::ptr::null;

/// Defaults for a bone chain that look right on a running character.
#[repr(C)]
pub enum BolasChainPreset {
    /// A springy tail.
    Tail = 0,
    /// Thin locks that keep near their style.
    Hair = 1,
    /// A thick, loose length of hair that swings widely.
    Ponytail = 2,
    /// Chains that are linked in a ring, and that legs push aside.
    Skirt = 3,
    /// Chains that are linked in a row, and that trail in the air.
    Cape = 4,
}

/// How the roots of a bone chain are linked sideways, in the order in which they are listed.
#[repr(C)]
pub enum BolasLinking {
    /// As the preset has it.
    Preset = 0,
    /// Each swings by itself.
    Apart = 1,
    /// Each is linked to the next. The links do not stretch, and the sheet between them collides.
    Row = 2,
    /// As in a row, and the last is linked to the first.
    Ring = 3,
}

/// Bones that follow their animation with lag and swing. A setting that is a list varies evenly from
/// root to tip, and if it is empty it is the preset's.
#[repr(C)]
pub struct BolasBoneChainDef {
    size: u32,
    preset: MaybeUninit<BolasChainPreset>,
    /// The bones that swing, each with all that descends from it.
    roots: *const u32,
    root_count: usize,
    /// How many times a second it would swing about its pose.
    stiffness: *const f32,
    stiffness_count: usize,
    /// How quickly that swing dies away. At 1 it returns without overshooting.
    damping_ratio: *const f32,
    damping_ratio_count: usize,
    /// The degrees by which a bone may leave its animated direction.
    angle_limit: *const f32,
    angle_limit_count: usize,
    /// Half its thickness, for collisions.
    radius: *const f32,
    radius_count: usize,
    /// A bit for each obstacle layer that it hits. Default: all.
    layers: u64,
    linking: MaybeUninit<BolasLinking>,
    /// The share of gravity that it feels. Default 0: at rest it holds its pose.
    gravity_share: f32,
    /// How quickly its velocity approaches the wind's, per second. Default: the preset's.
    damping: f32,
    /// The length of a bone with no child, as a multiple of its parent's. Default 1; 0 for end bones.
    tip: f32,
    /// That of all its bones together. Default 0.1.
    mass: f32,
    /// Default 0.1.
    friction: f32,
    /// Whether it collides with ropes, chains and cloth that hit ropes.
    hits_ropes: bool,
}

impl Definition for BolasBoneChainDef {
    fn defaults() -> Self {
        Self {
            size: 0,
            preset: MaybeUninit::new(BolasChainPreset::Tail),
            roots: null(),
            root_count: 0,
            stiffness: null(),
            stiffness_count: 0,
            damping_ratio: null(),
            damping_ratio_count: 0,
            angle_limit: null(),
            angle_limit_count: 0,
            radius: null(),
            radius_count: 0,
            layers: u64::MAX,
            linking: MaybeUninit::new(BolasLinking::Preset),
            gravity_share: 0.0,
            damping: UNSET,
            tip: UNSET,
            mass: UNSET,
            friction: UNSET,
            hits_ropes: false,
        }
    }
}

impl BolasBoneChainDef {
    unsafe fn build(self) -> Result<BoneChain> {
        use ChainPreset::{Cape, Hair, Ponytail, Skirt, Tail};
        let roots = slice("roots", self.roots, self.root_count)?.iter().map(|&root| root as usize);
        let mut chain = BoneChain::new(roots)
            .preset(self.preset.pick("preset", [Tail, Hair, Ponytail, Skirt, Cape])?);
        let linkings = [None, Some(Linking::Apart), Some(Linking::Row), Some(Linking::Ring)];
        chain = self.linking.pick("linking", linkings)?.into_iter().fold(chain, BoneChain::linking);
        type Setter = fn(BoneChain, Vec<f32>) -> BoneChain;
        let lists: [(_, _, _, Setter); 4] = [
            ("stiffness", self.stiffness, self.stiffness_count, BoneChain::stiffness),
            (
                "damping_ratio",
                self.damping_ratio,
                self.damping_ratio_count,
                BoneChain::damping_ratio,
            ),
            ("angle_limit", self.angle_limit, self.angle_limit_count, BoneChain::angle_limit),
            ("radius", self.radius, self.radius_count, BoneChain::radius),
        ];
        for (field, values, count, setter) in lists.into_iter().filter(|list| list.2 > 0) {
            chain = setter(chain, slice(field, values, count)?.to_vec());
        }
        set!(chain, self: gravity_share, damping, tip, mass, friction, hits_ropes);
        Ok(chain.layers(layers(self.layers)))
    }
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_bone_chain_def_init(
    def: *mut BolasBoneChainDef,
    size: usize,
) -> BolasStatus {
    Definition::init(def, size)
}

/// Checks a bone chain and adds it, at rest in its character's latest pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_add_chain(
    world: Option<&mut BolasWorld>,
    character: BolasCharacterId,
    def: *const BolasBoneChainDef,
    id: Option<&mut BolasChainId>,
) -> BolasStatus {
    report(id, || {
        let (character, chain) =
            (CharacterId::from_bits(character), Definition::read("def", def)?.build()?);
        Ok(in_world!(mut world, world.add_chain(character, &chain))?.to_bits())
    })
}

/// Gives a chain new settings, and keeps its motion. The roots, linking, tip and mass are not read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_set_chain_material(
    world: Option<&mut BolasWorld>,
    chain: BolasChainId,
    def: *const BolasBoneChainDef,
) -> BolasStatus {
    guard(|| {
        let (chain, material) = (ChainId::from_bits(chain), Definition::read("def", def)?.build()?);
        Ok(in_world!(mut world, world.set_chain_material(chain, &material))?)
    })
}

/// Removes a chain. Its bones then follow their animation exactly.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_remove_chain(
    world: Option<&mut BolasWorld>,
    chain: BolasChainId,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.remove_chain(ChainId::from_bits(chain)))?))
}
