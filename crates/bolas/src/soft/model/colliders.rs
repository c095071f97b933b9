//! What a world's particles can hit: its obstacles, and the surfaces of its planets.

use super::by_dimension::ByDimension;
use super::ids::{AnchorId, BodyId, CharacterId};
use super::material::Scope;
use super::poses::{compose, turn_between};
use super::store::Store;
use crate::common::arena::Key;
use crate::common::error::Result;
use crate::common::fields::FieldSet;
use crate::common::obstacles::{Obstacle, ObstacleId, ObstacleSet, Obstacles, PieceId, Solid};
use crate::common::reuse::reusing_clone;
use crate::common::shape::{Bounds, Motion, Pose};
use glam::DVec3;

/// An obstacle that moves with an anchor, and its pose in that anchor's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AnchorCollider {
    pub(crate) obstacle: ObstacleId,
    pub(crate) anchor: AnchorId,
    pub(crate) pose: Pose,
}

/// An obstacle that moves with a body, and its pose in that body's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BodyCollider {
    pub(crate) obstacle: ObstacleId,
    pub(crate) body: Key,
    pub(crate) pose: Pose,
}

impl std::ops::Deref for ByDimension<Obstacles<2>, Obstacles<3>> {
    type Target = ObstacleSet;

    #[inline]
    fn deref(&self) -> &ObstacleSet {
        let (Self::Two(Obstacles { set }) | Self::Three(Obstacles { set })) = self;
        set
    }
}

impl std::ops::DerefMut for ByDimension<Obstacles<2>, Obstacles<3>> {
    #[inline]
    fn deref_mut(&mut self) -> &mut ObstacleSet {
        let (Self::Two(Obstacles { set }) | Self::Three(Obstacles { set })) = self;
        set
    }
}

#[derive(Debug)]
pub(crate) struct Colliders {
    pub(crate) obstacles: ByDimension<Obstacles<2>, Obstacles<3>>,
    planets: ObstacleSet,
    pub(crate) on_anchors: Vec<AnchorCollider>,
    pub(crate) on_bodies: Vec<BodyCollider>,
    /// Whether an obstacle may have changed since the sleeping parts last checked.
    pub(crate) edited: bool,
}

reusing_clone!(Colliders: obstacles, planets, on_anchors, on_bodies, edited);

/// The velocity and spin that lead from one pose to the next. They are 0 before the first step.
fn rates_between([from, to]: [Pose; 2], dt: f64) -> [DVec3; 2] {
    let changes = [to.origin - from.origin, turn_between(from.rotation, to.rotation)];
    changes.map(|change| if dt > 0.0 { change / dt } else { DVec3::ZERO })
}

impl Colliders {
    pub(crate) fn new(flat: bool) -> Self {
        let (planets, on_anchors, on_bodies, edited) = Default::default();
        Self { obstacles: ByDimension::new(flat), planets, on_anchors, on_bodies, edited }
    }

    /// Whether the world is 2D.
    #[inline]
    pub(crate) fn is_flat(&self) -> bool {
        matches!(self.obstacles, ByDimension::Two(_))
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.obstacles.is_empty() && self.planets.is_empty()
    }

    /// Visits the pieces that may reach into a region during a span of the clock.
    pub(super) fn visit(
        &self,
        scope: Scope,
        region: &Bounds,
        span: [f64; 2],
        visit: &mut dyn FnMut(PieceId, &Solid),
    ) {
        self.obstacles.faces_in(
            scope.owner.map(|owner| owner.0),
            region,
            span,
            &mut |id, solid| {
                if !scope.ignores(id.obstacle) {
                    visit(id, solid);
                }
            },
        );
        if !self.planets.is_empty() {
            // A planet's id gets generation 0, which no obstacle has.
            self.planets.pieces_in(region, span, |id, solid| {
                let obstacle = ObstacleId::from_bits(id.obstacle.to_bits() & u64::from(u32::MAX));
                visit(PieceId { obstacle, ..id }, solid);
            });
        }
    }

    /// Makes a collider of each planet that has a radius. The fields must have been checked.
    pub(crate) fn set_planets(&mut self, fields: &FieldSet) {
        self.planets = ObstacleSet::default();
        for planet in fields.planets.iter().filter(|planet| planet.radius > 0.0) {
            let ball = Obstacle::<3>::ball(planet.position.to_array(), planet.radius);
            _ = ball.solid(0.0).and_then(|solid| self.planets.add(solid));
        }
    }

    /// Sets an obstacle moving with a frame, unless it already is or has been removed.
    fn carry(
        &mut self,
        obstacle: ObstacleId,
        frame: &Pose,
        local: &Pose,
        [velocity, spin]: [DVec3; 2],
    ) {
        let (pose, since) = (compose(frame, local), self.obstacles.time());
        let motion =
            Motion { pose, since, arm: pose.origin - frame.origin, velocity, spin, track: None };
        let Ok(solid) = self.obstacles.solid(obstacle) else { return };
        if !(motion.is_still() && solid.motion.is_still() && solid.motion.pose == pose) {
            self.edited |= self.obstacles.set_motion(obstacle, motion).is_ok();
        }
    }

    /// Moves each attached obstacle as its anchor goes from one pose to another, in some seconds.
    pub(crate) fn follow_anchors(&mut self, motion: impl Fn(AnchorId) -> ([Pose; 2], f64)) {
        self.on_anchors.retain(|attached| self.obstacles.contains(attached.obstacle));
        for index in 0..self.on_anchors.len() {
            let AnchorCollider { obstacle, anchor, pose } = self.on_anchors[index];
            let (poses, dt) = motion(anchor);
            self.carry(obstacle, &poses[0], &pose, rates_between(poses, dt));
        }
    }

    /// Puts an anchor's obstacles where it has arrived, moving as it did over the last `dt` seconds.
    pub(crate) fn land_with_anchor(&mut self, on: AnchorId, poses: [Pose; 2], dt: f64) {
        for index in 0..self.on_anchors.len() {
            let AnchorCollider { obstacle, anchor, pose } = self.on_anchors[index];
            if anchor == on {
                self.carry(obstacle, &poses[1], &pose, rates_between(poses, dt));
            }
        }
    }

    /// Puts each body's obstacles where it is.
    pub(crate) fn follow_bodies(&mut self, store: &Store, only: Option<BodyId>) {
        self.on_bodies.retain(|attached| self.obstacles.contains(attached.obstacle));
        for index in 0..self.on_bodies.len() {
            let BodyCollider { obstacle, body, pose } = self.on_bodies[index];
            if only.is_none_or(|only| only.0 == body) {
                let body = store.body(body);
                self.carry(
                    obstacle,
                    &body.pose(),
                    &pose,
                    [body.center.node.velocity.as_dvec3(), body.spin],
                );
            }
        }
    }

    pub(crate) fn advance(&mut self, dt: f64, store: &Store) {
        // This fails only past 1e30 seconds, where the clock may as well stand still.
        let later = self.obstacles.time() + dt;
        _ = self.obstacles.set_time(later);
        self.follow_bodies(store, None);
    }

    /// Keeps an obstacle for one character's things alone, or gives it back to the world.
    pub(crate) fn set_owner(&mut self, obstacle: ObstacleId, owner: Option<CharacterId>) {
        self.obstacles.set_owner(obstacle, owner.map(|owner| owner.0));
    }

    pub(crate) fn remove_owned(&mut self, owner: CharacterId) {
        for obstacle in Vec::from_iter(self.obstacles.owned_by(owner.0).map(|own| own.0)) {
            _ = self.obstacles.remove(obstacle);
        }
    }

    /// How far the largest of a character's obstacles reaches from its own origin.
    pub(crate) fn reach_of_owned(&self, owner: CharacterId) -> f64 {
        let reach =
            |solid: &Solid| solid.shape.bounds().map_or(0.0, |own| own.reach()) + solid.rounding;
        self.obstacles.owned_by(owner.0).map(|own| reach(own.1)).fold(0.0, f64::max)
    }

    /// Scales a character's obstacles about their anchors.
    pub(crate) fn scale_owned(&mut self, owner: CharacterId, factor: f64) -> Result<()> {
        for attached in &mut self.on_anchors {
            if self.obstacles.owner_of(attached.obstacle) == Some(owner.0) {
                let solid = self.obstacles.solid(attached.obstacle)?;
                let (shape, rounding) = (solid.shape.scaled(factor), solid.rounding * factor);
                let scaled = Solid { shape, rounding, ..solid.clone() };
                self.obstacles.replace(attached.obstacle, scaled)?;
                attached.pose.origin *= factor;
            }
        }
        Ok(())
    }

    /// Stops an obstacle where it is, held by nothing. Returns its pose.
    pub(crate) fn detach(&mut self, obstacle: ObstacleId) -> Result<Pose> {
        let frozen = self.obstacles.solid(obstacle)?.motion.frozen(self.obstacles.time());
        let pose = frozen.pose;
        self.obstacles.set_motion(obstacle, frozen)?;
        self.set_owner(obstacle, None);
        self.on_anchors.retain(|attached| attached.obstacle != obstacle);
        self.on_bodies.retain(|attached| attached.obstacle != obstacle);
        self.edited = true;
        Ok(pose)
    }
}
