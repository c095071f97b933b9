//! A world that holds one character, with its colliders and the level around it.

use super::collider::Limb;
use super::skeleton::Selection;
use crate::convert::{bounds_of, placement, vector};
use crate::level::{Climate, Mirror};
use crate::link::lineage;
use crate::problem::{Problem, Result};
use bolas::{Character, CharacterId, Placement, Teleport, World};
use godot::classes::{PhysicsBody3D, Skeleton3D};
use godot::prelude::*;

pub(super) struct Wearer {
    pub(super) world: World<3>,
    pub(super) character: CharacterId,
    pub(super) selection: Selection,
    /// The colliders that it was made with.
    pub(super) limbs: Vec<Limb>,
    /// How the next pose is reached, if not by moving there.
    pub(super) teleport: Option<Teleport>,
    pose: Vec<Placement<3>>,
    scale: f32,
    space: Rid,
    mirror: Mirror<3>,
    bounds: Option<Aabb>,
}

impl Wearer {
    /// `place` gives a selected bone's global transform. Without a skeleton, bone 0 is the node.
    pub(super) fn new(
        node: &Gd<Node3D>,
        skeleton: Option<&Gd<Skeleton3D>>,
        mut selection: Selection,
        motion_share: f32,
        place: impl Fn(i32) -> Transform3D,
    ) -> Result<Self> {
        let space = node.get_world_3d().map_or(Rid::Invalid, |world| world.get_space());
        let mut world =
            World::new(Climate::of_space::<3>(space).gravity_at(Vector3::ZERO).to_array())?;
        let limbs = skeleton.map_or(Vec::new(), Limb::all_on);
        let holders: Vec<usize> = skeleton
            .into_iter()
            .flat_map(|skeleton| limbs.iter().map(move |limb| (skeleton, limb)))
            .map(|(skeleton, limb)| selection.add(skeleton, limb.bone))
            .collect();
        if skeleton.is_none() {
            (selection.bones, selection.parents) = (vec![0], vec![None]);
        }
        let pose: Vec<_> = selection.bones.iter().map(|&bone| placement(place(bone))).collect();
        let bones = selection.parents.iter().copied().zip(pose.iter().copied());
        let character = world.add_character(&Character::new(bones).motion_share(motion_share))?;
        for (limb, holder) in limbs.iter().zip(holders) {
            let obstacle = world.obstacles_mut().add(&limb.obstacle(&place))?;
            let anchor = world.bone_anchor(character, holder)?;
            world.attach_obstacle(obstacle, anchor)?;
        }
        // The body that moves a character is larger than it is, and would push its clothes away.
        let mut mirror = Mirror::new(false);
        let bodies =
            lineage(node.clone().upcast()).filter_map(|node| node.try_cast::<PhysicsBody3D>().ok());
        mirror.ignored = bodies.map(|body| body.get_rid()).collect();
        let scale = scale_of(node.get_global_transform());
        Ok(Self {
            world,
            character,
            selection,
            limbs,
            teleport: None,
            pose,
            scale,
            space,
            mirror,
            bounds: None,
        })
    }

    /// Gives the pose for the coming frame. `root` is the node's own global transform.
    pub(super) fn pose(
        &mut self,
        root: Transform3D,
        place: impl Fn(usize, i32) -> Transform3D,
    ) -> Result {
        let (scale, bones) = (scale_of(root), self.selection.bones.iter().enumerate());
        // A node that is scaled to nothing keeps the size that it had.
        if (1e-3..1e3).contains(&(scale / self.scale)) && (scale / self.scale - 1.0).abs() > 1e-3 {
            self.world.scale_character(
                self.character,
                scale / std::mem::replace(&mut self.scale, scale),
            )?;
        }
        self.pose
            .iter_mut()
            .zip(bones)
            .for_each(|(own, (index, &bone))| *own = placement(place(index, bone)));
        let posed = match self.teleport.take() {
            Some(mode) => self.world.teleport_character(self.character, &self.pose, mode),
            None => self.world.pose_character(self.character, &self.pose),
        };
        posed.map_err(|_| {
            Problem::new("transform", "or a bone's pose is too large, or is not finite")
        })
    }

    /// Copies the level that is near. Godot allows that only in a physics tick.
    pub(super) fn read_level(&mut self, mask: u32, dt: f32) {
        let mut boxes = Vec::new();
        if mask != 0 {
            let world = &self.world;
            let ropes = world
                .ropes()
                .filter_map(|rope| bounds_of(world.rope(rope).ok()?.positions().map(vector)));
            let cloths = world
                .cloths()
                .filter_map(|cloth| bounds_of(world.cloth(cloth).ok()?.positions().map(vector)));
            let bounds = ropes.chain(cloths).reduce(Aabb::merge);
            let before = std::mem::replace(&mut self.bounds, bounds);
            boxes.extend(
                bounds.map(|bounds| Mirror::<3>::vicinity(bounds, before.unwrap_or(bounds))),
            );
        }
        self.mirror.update(&mut self.world, self.space, &mut boxes, mask, dt);
    }
}

fn scale_of(transform: Transform3D) -> f32 {
    transform.basis.determinant().abs().cbrt()
}
