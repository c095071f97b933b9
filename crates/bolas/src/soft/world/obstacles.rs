//! The world's obstacles, and the anchors and bodies that carry them.

use super::front::World;
use crate::common::error::Result;
use crate::common::obstacles::{ObstacleId, Obstacles};
use crate::soft::model::{AnchorCollider, AnchorId, BodyCollider, BodyId, State, relative};
use crate::soft::view::Impulse;
use glam::DVec3;

impl<const D: usize> World<D> {
    /// What ropes and particles collide with. Shots can be predicted among the same obstacles.
    pub fn obstacles(&self) -> &Obstacles<D> {
        self.state.colliders.obstacles.get()
    }

    /// For adding, changing and removing obstacles. Their clock is the world's.
    ///
    /// An obstacle that is put somewhere new jumps there. For one that should push ropes aside,
    /// give it a velocity or a track, or [attach](Self::attach_obstacle) it to an anchor.
    pub fn obstacles_mut(&mut self) -> &mut Obstacles<D> {
        self.state.colliders.edited = true;
        self.state.colliders.obstacles.get_mut()
    }

    /// Makes an obstacle move and turn with an anchor from now on, as a character's limb does.
    pub fn attach_obstacle(&mut self, obstacle: ObstacleId, anchor: AnchorId) -> Result<()> {
        let State { targets, colliders, .. } = &mut self.state;
        let own = targets.anchor(anchor)?;
        let pose = relative(&own.latest, &colliders.detach(obstacle)?);
        colliders.set_owner(obstacle, own.owner);
        colliders.on_anchors.push(AnchorCollider { obstacle, anchor, pose });
        Ok(())
    }

    /// Makes an obstacle the shape of a body: it moves with the body, and ropes that touch it
    /// bear the body's weight.
    pub fn tie_obstacle(&mut self, obstacle: ObstacleId, body: BodyId) -> Result<()> {
        let State { store, colliders, .. } = &mut self.state;
        let frame = store.find_body(body)?.pose();
        let pose = relative(&frame, &colliders.detach(obstacle)?);
        colliders.on_bodies.push(BodyCollider { obstacle, body: body.0, pose });
        colliders.follow_bodies(store, Some(body));
        Ok(())
    }

    /// Frees an obstacle from its anchor or body, and leaves it still.
    pub fn detach_obstacle(&mut self, obstacle: ObstacleId) -> Result<()> {
        self.state.colliders.detach(obstacle).map(drop)
    }

    /// What ropes and particles gave an obstacle in the last step. Those asleep on it still press.
    pub fn impulse_on(&self, obstacle: ObstacleId) -> Result<Impulse<D>> {
        let [linear, angular] = self.state.impulse_on(obstacle)?;
        Ok(Impulse::new(linear, angular))
    }
}

impl State {
    /// The linear impulse, and the angular impulse about the obstacle's centre.
    fn impulse_on(&self, obstacle: ObstacleId) -> Result<[DVec3; 2]> {
        let obstacles = &self.colliders.obstacles;
        let center = obstacles.solid(obstacle)?.motion.pose_at(obstacles.time()).origin;
        let caches = self.store.parts().filter_map(|part| self.store.contact_cache(part));
        let loads = caches.flat_map(|cache| &cache.loads).filter(|load| load.obstacle == obstacle);
        let (linear, moment) = loads.fold((DVec3::ZERO, DVec3::ZERO), |sum, load| {
            (sum.0 + load.impulse, sum.1 + load.moment)
        });
        Ok([linear, moment - center.cross(linear)])
    }
}
