//! A Rapier world's colliders as the core's geometry.

use super::motion::Motion;
use super::projectile::Projectile;
use super::rapier::parry::partitioning::Bvh;
use super::rapier::prelude::*;
use super::{Cutter, D, grown};
use bolas::adapter::{self, Whole};
use bolas::{Geometry, ObstacleId, Struck, Vicinity};
use std::fmt;
use std::ops::Range;

/// Says which colliders count.
pub(super) type Filter<'a> = &'a (dyn Fn(ColliderHandle, &Collider) -> bool + Sync);

/// The solid colliders of a Rapier world, as [`Geometry`] for shots, sweeps, ropes and cloth.
///
/// It borrows the world and copies nothing, so make one where you need it. Colliders keep the
/// velocity and spin that they have now, and nothing pushes them.
#[derive(Clone)]
#[must_use]
pub struct Colliders<'a> {
    physics: &'a PhysicsWorld,
    tree: &'a Bvh,
    /// Holds the indices of those that were inserted since Rapier's last step.
    newcomers: Range<u32>,
    /// Of any point of any collider in the tree.
    top_speed: f32,
    groups: InteractionGroups,
    filter: Option<Filter<'a>>,
    /// Without one, the core mixes the materials.
    projectile: Option<Projectile>,
}

impl fmt::Debug for Colliders<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Colliders").field("groups", &self.groups).finish_non_exhaustive()
    }
}

impl<'a> Colliders<'a> {
    /// Every collider but sensors and those that are disabled.
    pub fn new(physics: &'a PhysicsWorld) -> Self {
        Self::against(physics, None)
    }

    /// The colliders as a projectile meets them.
    pub(super) fn against(physics: &'a PhysicsWorld, projectile: Option<Projectile>) -> Self {
        let tree = physics.query_pipeline().bvh;
        let mut top_speed = 0.0_f32;
        for (_, body) in physics.active_bodies() {
            let motion = Motion::of(body, &physics.integration_parameters, true);
            let leaves = body.colliders().iter().filter_map(|&own| tree.leaf_node(index_of(own)));
            let swirl = leaves.map(|leaf| motion.swirl(&leaf.aabb())).fold(0.0, f32::max);
            top_speed = top_speed.max(motion.velocity.length() + swirl);
        }
        let (newcomers, groups) = (newcomers(physics, tree), InteractionGroups::all());
        let groups = projectile.map_or(groups, |projectile| projectile.groups);
        Self { physics, tree, newcomers, top_speed, groups, filter: None, projectile }
    }

    /// Keeps the colliders that one with these collision groups would hit. Default: all groups.
    pub fn groups(self, groups: InteractionGroups) -> Self {
        Self { groups, ..self }
    }

    /// Keeps the colliders for which this returns `true`. It replaces an earlier filter.
    pub fn filter(self, filter: &'a (dyn Fn(ColliderHandle, &Collider) -> bool + Sync)) -> Self {
        Self { filter: Some(filter), ..self }
    }

    fn hand_over(&self, index: u32, region: &Aabb, vicinity: &mut Vicinity<'_, D>) {
        let Some((collider, handle)) = self.physics.colliders.get_unknown_gen(index) else {
            return;
        };
        let body = collider.parent().and_then(|parent| self.physics.bodies.get(parent));
        let projectile = self.projectile.as_ref();
        if !is_solid(collider, self.groups)
            || projectile.is_some_and(|projectile| !projectile.hits(collider, body))
            || self.filter.is_some_and(|filter| !filter(handle, collider))
        {
            return;
        }
        let settings = &self.physics.integration_parameters;
        let motion = body.map(|body| Motion::of(body, settings, projectile.is_some()));
        let (motion, times) =
            (motion.unwrap_or_default(), vicinity.times().map(|time| time as f32));
        let (region, pose) = (motion.sources(region, times), pose_of(collider, body));
        let skin = collider.contact_skin() + projectile.map_or(0.0, |projectile| projectile.skin);
        let pair = projectile.map(|projectile| projectile.meet(collider, body));
        let own = [collider.restitution(), collider.friction()];
        let [restitution, friction] = pair.map_or(own, |pair| pair.materials);
        Cutter::run(collider.shape(), pose, Some(region), skin, &mut |part, shape, whole| {
            let mut shape =
                shape.restitution(restitution.clamp(0.0, 10.0)).friction(friction.max(0.0));
            if let Some(pair) = pair {
                let whole = Whole { fixed: pair.fixed, exact: whole.exact && pair.exact, ..whole };
                shape = adapter::piece_of(
                    shape.dynamic(body.is_some_and(RigidBody::is_dynamic)),
                    whole,
                );
            }
            vicinity.add(obstacle_id(handle), part, &motion.carry(shape));
        });
    }
}

impl Geometry<D> for Colliders<'_> {
    fn shapes(&self, vicinity: &mut Vicinity<'_, D>) {
        let [mins, maxs] =
            [vicinity.min(), vicinity.max()].map(|corner| Vector::from(corner.map(|at| at as f32)));
        let (region, [start, end]) = (Aabb::new(mins, maxs), vicinity.times());
        let skin = self.projectile.map_or(0.0, |projectile| projectile.skin);
        // The tree has each collider where it is now.
        let reach = grown(&region, skin + self.top_speed * start.abs().max(end.abs()) as f32);
        let newcomers =
            self.newcomers.clone().filter(|&index| self.tree.leaf_node(index).is_none());
        for index in self.tree.intersect_aabb(&reach).chain(newcomers) {
            self.hand_over(index, &region, vicinity);
        }
    }

    fn has_sweeps(&self) -> bool {
        false
    }
}

/// The collider that a hit among [`Colliders`] names. `None` for a planet.
pub fn collider_handle(struck: Struck) -> Option<ColliderHandle> {
    let Struck::Obstacle(id) = struck else { return None };
    Some(ColliderHandle::from_raw_parts(id.to_bits() as u32, (id.to_bits() >> 32) as u32))
}

fn obstacle_id(collider: ColliderHandle) -> ObstacleId {
    let (index, generation) = collider.into_raw_parts();
    ObstacleId::from_bits(u64::from(generation) << 32 | u64::from(index))
}

fn index_of(collider: ColliderHandle) -> u32 {
    collider.into_raw_parts().0
}

/// Whether a collider stops one with these collision groups.
pub(super) fn is_solid(collider: &Collider, groups: InteractionGroups) -> bool {
    collider.is_enabled()
        && !collider.is_sensor()
        && collider.collision_groups().test(groups)
        && collider.solver_groups().test(InteractionGroups::all())
}

/// A collider's own pose lags until the next step if the game has moved its body.
pub(super) fn pose_of(collider: &Collider, body: Option<&RigidBody>) -> Pose {
    match (body, collider.position_wrt_parent()) {
        (Some(body), Some(on_body)) => *body.position() * *on_body,
        _ => *collider.position(),
    }
}

fn newcomers(physics: &PhysicsWorld, tree: &Bvh) -> Range<u32> {
    if tree.leaf_count() as usize == physics.colliders.len() {
        return 0..0;
    }
    let indices = physics.colliders.iter_enabled().map(|(handle, _)| index_of(handle));
    let mut missing = indices.filter(|&index| tree.leaf_node(index).is_none());
    missing.next().map_or(0..0, |first| first..missing.last().unwrap_or(first) + 1)
}
