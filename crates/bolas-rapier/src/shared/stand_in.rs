//! The body of the core's that stands for one of Rapier's while ropes are solved.

use super::colliders::{is_solid, pose_of};
use super::motion::Motion;
use super::rapier::prelude::*;
use super::{Cutter, D, from_axes, inverse_inertia, placement, principal_axes, substeps_of};
use bolas::{Body, BodyId, ObstacleId, Result, World, adapter};
use std::sync::Arc;

/// The mass of what ropes cannot move, and the inertia of what they cannot turn.
const IMMOVABLE: f32 = 1e12;

#[derive(Clone, Debug)]
pub(super) struct StandIn {
    pub(super) id: BodyId,
    /// Its centre of mass and principal axes, on Rapier's body.
    frame: Pose,
    /// Its acceleration beyond gravity, in the last step.
    drive: Vector,
    /// The colliders that its obstacles were cut from.
    sources: Vec<Source>,
    obstacles: Vec<ObstacleId>,
}

/// All that matters of a collider. Holding its shape makes Rapier copy that before any change.
#[derive(Clone, Debug)]
struct Source {
    shape: SharedShape,
    pose: Option<Pose>,
    skin_and_friction: [f32; 2],
}

impl Source {
    fn of(collider: &Collider) -> Self {
        Self {
            shape: collider.shared_shape().clone(),
            pose: collider.position_wrt_parent().copied(),
            skin_and_friction: [collider.contact_skin(), collider.friction()],
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shape.0, &other.shape.0)
            && (self.pose, self.skin_and_friction) == (other.pose, other.skin_and_friction)
    }
}

/// One of Rapier's bodies in its world.
#[derive(Clone, Copy)]
pub(super) struct Original<'a> {
    pub(super) physics: &'a PhysicsWorld,
    pub(super) handle: RigidBodyHandle,
    pub(super) body: &'a RigidBody,
}

impl Original<'_> {
    fn frame(&self) -> Pose {
        let mass = &self.body.mass_properties().local_mprops;
        Pose::from_parts(mass.local_com, principal_axes(mass))
    }

    /// Rapier ignores impulses on the others.
    pub(super) fn takes_impulses(&self) -> bool {
        self.body.is_dynamic()
            && self.body.is_enabled()
            && self.physics.multibody_joints.rigid_body_link(self.handle).is_none()
    }

    /// The inverse of its mass along each axis.
    fn gives(&self) -> Vector {
        let own = self.body.mass_properties().effective_inv_mass;
        if self.takes_impulses() { own } else { Vector::ZERO }
    }

    /// From gravity and the game's forces. Its contacts and joints cannot be foreseen.
    fn acceleration(&self) -> Vector {
        let Self { physics, body, .. } = *self;
        let force = physics.gravity * body.gravity_scale() * body.mass() + body.user_force();
        if body.is_sleeping() { Vector::ZERO } else { force * self.gives() }
    }

    fn state(&self) -> Body<D> {
        let Self { physics, body, .. } = *self;
        let pose = *body.position() * self.frame();
        let turns =
            if self.takes_impulses() { inverse_inertia(body, pose.rotation) } else { [0.0; 3] };
        let motion = Motion::of(body, &physics.integration_parameters, false);
        let inverse = |give: f32| give.abs().recip().clamp(1.0 / IMMOVABLE, IMMOVABLE);
        Body::new(placement(&pose), inverse(self.gives().max_element()))
            .principal_inertia(turns.map(inverse))
            .velocity(motion.velocity)
            .angular_velocity(motion.spin)
            .substeps(substeps_of(physics, body))
    }
}

impl StandIn {
    pub(super) fn new(world: &mut World<D>, original: Original<'_>) -> Result<Self> {
        let (id, frame) = (world.add_body(&original.state())?, original.frame());
        Ok(Self { id, frame, drive: Vector::ZERO, sources: Vec::new(), obstacles: Vec::new() })
    }

    /// Takes the original's state, and its shapes if they have changed.
    pub(super) fn follow(
        &mut self,
        world: &mut World<D>,
        original: Original<'_>,
        groups: InteractionGroups,
    ) -> Result<()> {
        let frame = original.frame();
        if frame != self.frame {
            adapter::reframe(world, self.id, placement(&self.frame.inv_mul(&frame)))?;
            self.frame = frame;
        }
        world.sync_body(self.id, &original.state())?;
        let drive = original.acceleration() - original.physics.gravity;
        adapter::drive(world, self.id, [self.drive, drive].map(Into::into))?;
        self.drive = drive;

        let Original { physics, body, .. } = original;
        let colliders = body.colliders().iter().filter_map(|&own| physics.colliders.get(own));
        let solids = colliders.filter(|collider| is_solid(collider, groups));
        if solids.clone().count() == self.sources.len()
            && solids.clone().zip(&self.sources).all(|(now, old)| Source::of(now).is_like(old))
        {
            return Ok(());
        }
        self.drop_shapes(world);
        solids.into_iter().try_for_each(|collider| self.add_shapes(world, collider, body))
    }

    fn add_shapes(
        &mut self,
        world: &mut World<D>,
        collider: &Collider,
        body: &RigidBody,
    ) -> Result<()> {
        let (pose, mut shapes) = (pose_of(collider, Some(body)), Vec::new());
        Cutter::run(collider.shape(), pose, None, collider.contact_skin(), &mut |_, shape, _| {
            shapes.push(shape.friction(collider.friction().max(0.0)));
        });
        for shape in &shapes {
            let obstacle = world.obstacles_mut().add(shape)?;
            self.obstacles.push(obstacle);
            world.tie_obstacle(obstacle, self.id)?;
        }
        self.sources.push(Source::of(collider));
        Ok(())
    }

    fn drop_shapes(&mut self, world: &mut World<D>) {
        self.sources.clear();
        for obstacle in self.obstacles.drain(..) {
            // The game may have removed it already.
            _ = world.detach_obstacle(obstacle);
            _ = world.obstacles_mut().remove(obstacle);
        }
    }

    /// Takes it out of the world, if it is still there.
    pub(super) fn remove(&mut self, world: &mut World<D>) {
        self.drop_shapes(world);
        _ = world.remove_body(self.id);
    }

    /// Passes on what its ropes gave it.
    pub(super) fn pull(
        &self,
        world: &World<D>,
        body: &mut RigidBody,
        settings: &IntegrationParameters,
    ) -> Result<()> {
        let impulse = world.body(self.id)?.impulse();
        let linear = Vector::from(impulse.linear);
        let speed = (linear * body.mass_properties().effective_inv_mass).length();
        let turns = inverse_inertia(body, *body.rotation()).into_iter().fold(0.0, f32::max);
        let spin = turns * impulse.angular.iter().map(|part| part * part).sum::<f32>().sqrt();
        // A pull wakes a body if it would, in a second, make it too fast to sleep.
        let (limits, dt) = (body.activation(), settings.dt);
        let wakes = speed > limits.normalized_linear_threshold * settings.length_unit * dt
            || spin > limits.angular_threshold * dt;
        if wakes || !body.is_sleeping() {
            body.apply_impulse(linear, wakes);
            body.apply_torque_impulse(from_axes(impulse.angular), wakes);
        }
        Ok(())
    }
}
