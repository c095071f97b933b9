//! `BoneChainSimulator3D`.

use super::chain_settings::BoneChainSettings;
use super::collider::Limb;
use super::skeleton::{Selection, drawn_transform, suggest_bones, unknown_bone};
use super::wearer::Wearer;
use crate::convert::placement;
use crate::problem::{Problem, Result, Status};
use bolas::{BoneChain, ChainId, Detail, Teleport};
use godot::classes::notify::Node3DNotification;
use godot::classes::{ISkeletonModifier3D, Skeleton3D, SkeletonModifier3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

/// Swings a skeleton's hair, tails, ears and skirts, on top of its animation.
///
/// Make it a child of a `Skeleton3D`, and name the first bone of each chain in `root_bones`. The chains do not stretch, and they rest in the animated pose. They collide with the skeleton's `BoneCollider3D` children.
#[derive(GodotClass)]
#[class(init, tool, base = SkeletonModifier3D)]
pub(crate) struct BoneChainSimulator3D {
    /// The first bone of each chain. Every bone under it swings too. A name may hold `*` and `?`, so that `Hair*` takes a whole head of hair.
    #[export]
    root_bones: PackedStringArray,
    /// How the chains swing. If this is empty, they swing as tails do.
    #[export]
    settings: Option<Gd<BoneChainSettings>>,
    /// The share of the character's motion that the chains feel. Lower it to calm them on a very fast character.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 1.0)]
    motion_share: f32,
    /// The physics layers of the level that the chains collide with. They never collide with a body that they are under.
    #[export(flags_3d_physics)]
    collision_mask: u32,
    /// Whether the chains are stepped only ten times a second, which is cheaper and suits a character that is far away.
    #[export]
    distant: bool,

    chains: Option<Chains>,
    status: Status,
    base: Base<SkeletonModifier3D>,
}

/// A change to any of these makes new chains.
#[derive(PartialEq)]
struct Build {
    skeleton: (InstanceId, u64),
    roots: PackedStringArray,
    form: [f32; 3],
    motion_share: f32,
}

struct Chains {
    wearer: Wearer,
    build: Build,
    id: ChainId,
    material: BoneChain,
    /// The bones that swing, by their indices in the selection.
    swung: Vec<usize>,
    /// Each selected bone's global transform.
    places: Vec<Transform3D>,
    rotations: Vec<[f32; 4]>,
}

/// The bones that the names match, without those that are under another.
fn roots_of(skeleton: &Gd<Skeleton3D>, names: &PackedStringArray) -> Result<Vec<i32>> {
    if names.is_empty() {
        return Err(Problem::new("root_bones", "is empty. Name the first bone of each chain"));
    }
    let bones: Vec<GString> =
        (0..skeleton.get_bone_count()).map(|bone| skeleton.get_bone_name(bone)).collect();
    let (mut roots, mut is_named) = (Vec::new(), vec![false; bones.len()]);
    for name in names.as_slice() {
        let matches: Vec<usize> =
            (0..bones.len()).filter(|&bone| bones[bone].match_glob(name)).collect();
        if matches.is_empty() {
            return Err(unknown_bone(skeleton, "root_bones", name));
        }
        let new = matches.into_iter().filter(|&bone| !std::mem::replace(&mut is_named[bone], true));
        roots.extend(new.map(|bone| bone as i32));
    }
    let parent = |&bone: &i32| Some(skeleton.get_bone_parent(bone)).filter(|&parent| parent >= 0);
    roots.retain(|root| {
        !std::iter::successors(parent(root), parent).any(|above| is_named[above as usize])
    });
    Ok(roots)
}

impl Chains {
    fn new(skeleton: &Gd<Skeleton3D>, build: Build, material: BoneChain) -> Result<Self> {
        let (mut selection, mut swung) = (Selection::default(), Vec::new());
        let mut waiting = roots_of(skeleton, &build.roots)?;
        let roots: Vec<usize> = waiting.iter().map(|&root| selection.add(skeleton, root)).collect();
        while let Some(bone) = waiting.pop() {
            swung.push(selection.add(skeleton, bone));
            waiting.extend(skeleton.get_bone_children(bone).as_slice());
        }
        let root = drawn_transform(skeleton);
        let place = |bone| root * skeleton.get_bone_global_pose(bone);
        let mut wearer = Wearer::new(
            &skeleton.clone().upcast(),
            Some(skeleton),
            selection,
            build.motion_share,
            place,
        )?;
        let id = wearer.world.add_chain(wearer.character, &material.clone().roots(roots)).map_err(
            |error| match error.field() {
                "roots" => Problem::renamed(&error, "root_bones"),
                _ => error.into(),
            },
        )?;
        Ok(Self { wearer, build, id, material, swung, places: Vec::new(), rotations: Vec::new() })
    }

    fn swing(&mut self, skeleton: &mut Gd<Skeleton3D>, elapsed: f64, detail: Detail) -> Result {
        let (wearer, places, root) =
            (&mut self.wearer, &mut self.places, drawn_transform(skeleton));
        // Local poses are read, since the skeleton would work out every global one that has changed.
        places.clear();
        for (&bone, parent) in wearer.selection.bones.iter().zip(&wearer.selection.parents) {
            places
                .push(parent.map_or(root, |parent| places[parent]) * skeleton.get_bone_pose(bone));
        }
        wearer.pose(root, |index, _| places[index])?;
        wearer.world.set_character_detail(wearer.character, detail)?;
        wearer.world.advance(elapsed)?;
        wearer.world.character(wearer.character)?.rotations_into(1.0, &mut self.rotations)?;
        for &index in &self.swung {
            let [x, y, z, w] = self.rotations[index];
            let mut rotation = Quaternion::new(x, y, z, w);
            if wearer.selection.parents[index].is_none() {
                let [x, y, z, w] = placement::<3>(root).to_rotation();
                rotation = Quaternion::new(-x, -y, -z, w).normalized() * rotation;
            }
            skeleton.set_bone_pose_rotation(wearer.selection.bones[index], rotation);
        }
        Ok(())
    }
}

#[godot_api]
impl BoneChainSimulator3D {
    /// Call this when the character jumps to a new place. The chains then go with it, and keep their motion.
    ///
    /// `reset_physics_interpolation` does the same.
    #[func]
    fn teleport(&mut self) {
        self.chains.iter_mut().for_each(|chains| chains.wearer.teleport = Some(Teleport::Keep));
    }

    /// Puts the chains at rest in the next animated pose.
    #[func]
    fn reset(&mut self) {
        self.chains = None;
    }
}

impl BoneChainSimulator3D {
    fn modify(&mut self, elapsed: f64) -> Result {
        let Some(mut skeleton) = self.base().get_skeleton() else { return Ok(()) };
        let (material, form) = self
            .settings
            .as_ref()
            .map_or((BoneChain::new([]), [0.0; 3]), |settings| settings.bind().chain());
        let (roots, motion_share) = (self.root_bones.clone(), self.motion_share);
        let build = Build {
            skeleton: (skeleton.instance_id(), skeleton.get_version()),
            roots,
            form,
            motion_share,
        };
        let kept = self.chains.take().filter(|chains| {
            chains.build == build && chains.wearer.limbs == Limb::all_on(&skeleton)
        });
        let chains = match kept {
            Some(chains) => self.chains.insert(chains),
            None => self.chains.insert(Chains::new(&skeleton, build, material.clone())?),
        };
        if chains.material != material {
            chains.wearer.world.set_chain_material(chains.id, &material)?;
            chains.material = material;
        }
        chains.swing(
            &mut skeleton,
            elapsed,
            if self.distant { Detail::Distant } else { Detail::Full },
        )
    }
}

#[godot_api]
impl ISkeletonModifier3D for BoneChainSimulator3D {
    fn process_modification_with_delta(&mut self, delta: f64) {
        let outcome = self.modify(delta);
        self.status.take(outcome, &self.to_gd().upcast());
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY => self.base_mut().set_physics_process_internal(true),
            Node3DNotification::EXIT_TREE => self.reset(),
            Node3DNotification::RESET_PHYSICS_INTERPOLATION => self.teleport(),
            // The character may be anywhere when the chains are switched on again.
            Node3DNotification::INTERNAL_PHYSICS_PROCESS
                if !self.base().is_active() || self.base().get_influence() <= 0.0 =>
            {
                self.reset()
            }
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => {
                let dt = self.base().get_physics_process_delta_time() as f32;
                self.chains
                    .iter_mut()
                    .for_each(|chains| chains.wearer.read_level(self.collision_mask, dt));
            }
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "root_bones" {
            suggest_bones(property, self.base().get_skeleton());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.status.warnings()
    }
}
