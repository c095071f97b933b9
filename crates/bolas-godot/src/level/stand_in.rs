//! The library's body that stands for one of Godot's while ropes are solved.

use crate::convert::{Lift, array, number_in, placement, turn_of, vector};
use crate::problem::Result;
use bolas::{Body, BodyId, World, adapter};
use godot::builtin::math::ApproxEq;
use godot::classes::{PhysicsServer2D, PhysicsServer3D};
use godot::prelude::*;

use super::body::{BodyState, Mode};

/// The mass of what ropes cannot move, and the inertia of what they cannot turn.
const IMMOVABLE: f32 = 1e12;
/// A pull that is less than this share of gravity lets a body sleep.
const GENTLE: f32 = 0.01;

/// What the engine will do with a body in its next step, if nothing touches it.
struct Dynamics {
    /// Its centre of mass and principal axes, on the body.
    frame: Transform3D,
    mass: f32,
    inverse_inertia: Vector3,
    acceleration: Vector3,
    /// The rates of its linear and its angular damping.
    damping: [f32; 2],
    is_asleep: bool,
}

impl Dynamics {
    /// A body knows its gravity only once it has been stepped. `usual_gravity` is for one that may be new.
    fn read<const D: usize>(body: &BodyState, usual_gravity: Option<Vector3>) -> Option<Self> {
        let axes = if D == 2 {
            PhysicsServer2D::singleton().body_get_direct_state(body.rid).map(|_| Basis::IDENTITY)?
        } else {
            let state = PhysicsServer3D::singleton().body_get_direct_state(body.rid)?;
            turn_of::<D>(body.transform.basis).transposed()
                * turn_of::<D>(state.get_principal_inertia_axes())
        };
        with_server!(D, |server| {
            let state = server.body_get_direct_state(body.rid)?;
            let mass = number_in(&server.body_get_param(body.rid, api::BodyParameter::MASS));
            let [gravity, force]: [Vector3; 2] =
                [state.get_total_gravity().lift(), state.get_constant_force().lift()];
            let scale =
                || number_in(&server.body_get_param(body.rid, api::BodyParameter::GRAVITY_SCALE));
            let gravity = usual_gravity
                .filter(|_| gravity == Vector3::ZERO)
                .map_or(gravity, |usual| usual * scale());
            Some(Self {
                frame: Transform3D::new(axes, state.get_center_of_mass_local().lift()),
                mass,
                inverse_inertia: state.get_inverse_inertia().lift(),
                acceleration: gravity + force / mass,
                damping: [state.get_total_linear_damp(), state.get_total_angular_damp()],
                is_asleep: state.is_sleeping(),
            })
        })
    }
}

pub(super) struct StandIn {
    pub(super) id: BodyId,
    frame: Transform3D,
    mass: f32,
    /// Its acceleration beyond the world's gravity, in the last step.
    drive: Vector3,
    /// The share of its velocity, and of its spin, that the engine's damping leaves in a step.
    kept: [f32; 2],
    /// The least impulse that is not gentle. It is infinite for a body that cannot be pulled.
    firm_impulse: f32,
    /// Whether ropes pulled it firmly in the last step. Godot does not know what holds it up, so
    /// it must not stay asleep.
    is_held: bool,
    is_asleep: bool,
    /// Whether it has not been through a step yet.
    is_new: bool,
}

impl StandIn {
    pub(super) fn new<const D: usize>(
        world: &mut World<D>,
        body: &BodyState,
        dt: f32,
    ) -> Result<Self> {
        let state = Body::new(placement::<D>(body.transform), 1.0);
        let id = world.add_body(&state)?;
        let (frame, drive) = (Transform3D::IDENTITY, Vector3::ZERO);
        let mut new = Self {
            id,
            frame,
            mass: 1.0,
            drive,
            kept: [1.0; 2],
            firm_impulse: 0.0,
            is_held: false,
            is_asleep: false,
            is_new: true,
        };
        new.follow(world, body, dt).inspect_err(|_| _ = world.remove_body(id))?;
        Ok(new)
    }

    pub(super) fn follow<const D: usize>(
        &mut self,
        world: &mut World<D>,
        body: &BodyState,
        dt: f32,
    ) -> Result {
        let gravity = vector(world.gravity());
        let Some(own) = Dynamics::read::<D>(body, self.is_new.then_some(gravity)) else {
            return Ok(());
        };
        if !own.frame.origin.approx_eq(&self.frame.origin)
            || !is_near(own.frame.basis, self.frame.basis)
        {
            adapter::reframe(world, self.id, placement(self.frame.affine_inverse() * own.frame))?;
            self.frame = own.frame;
        }
        let is_free = body.mode == Mode::Rigid;
        (self.mass, self.is_asleep) = (own.mass, own.is_asleep && !self.is_held);
        self.kept =
            own.damping.map(|rate| if is_free { (1.0 - rate * dt).max(GENTLE) } else { 1.0 });
        self.firm_impulse =
            if is_free { GENTLE * own.mass * gravity.length() * dt } else { f32::INFINITY };

        let moves = f32::from(u8::from(body.mode != Mode::Static));
        let inertia = |inverse: f32| {
            if is_free { inverse.recip().clamp(IMMOVABLE.recip(), IMMOVABLE) } else { IMMOVABLE }
        };
        let pose = Transform3D::new(turn_of::<D>(body.transform.basis), body.transform.origin)
            * self.frame;
        let state = Body::new(placement::<D>(pose), if is_free { own.mass } else { IMMOVABLE })
            .principal_inertia(own.inverse_inertia.abs().to_array().map(inertia))
            .velocity(array::<D>(body.velocity * self.kept[0] * moves))
            .angular_velocity((body.spin * self.kept[1] * moves).to_array());
        world.sync_body(self.id, &state)?;

        let drive =
            if is_free && !self.is_asleep { own.acceleration } else { Vector3::ZERO } - gravity;
        adapter::drive(world, self.id, [self.drive, drive].map(array))?;
        self.drive = drive;
        Ok(())
    }

    /// Gives Godot's body what the ropes gave this one.
    pub(super) fn pull<const D: usize>(&mut self, world: &World<D>, body: Rid) -> Result {
        let impulse = world.body(self.id)?.impulse();
        self.is_new = false;
        // The engine damps an impulse along with the velocity.
        let (linear, angular) =
            (vector(impulse.linear) / self.kept[0], vector(impulse.angular) / self.kept[1]);
        let was_held = std::mem::replace(&mut self.is_held, linear.length() > self.firm_impulse);
        let is_touched = linear != Vector3::ZERO && self.firm_impulse.is_finite();
        if was_held || self.is_held {
            self.wake::<D>(body);
        }
        if self.is_held || is_touched && !self.is_asleep {
            with_server!(D, |server| {
                let Some(mut state) = server.body_get_direct_state(body) else { return Ok(()) };
                // An impulse would be divided by an old mass, which Godot updates only as it steps.
                let velocity: Vector3 = state.get_linear_velocity().lift();
                state.set_linear_velocity(Lift::lower(velocity + linear / self.mass));
                state.apply_torque_impulse(Lift::lower(angular));
            });
        }
        Ok(())
    }

    fn wake<const D: usize>(&self, body: Rid) {
        with_server!(D, |server| server.body_set_state(
            body,
            api::BodyState::SLEEPING,
            &false.to_variant()
        ));
    }

    /// Takes it out of the world. `body` is Godot's, if that still exists.
    pub(super) fn remove<const D: usize>(&self, world: &mut World<D>, body: Option<Rid>) {
        if let Some(body) = body.filter(|_| self.is_held) {
            self.wake::<D>(body);
        }
        _ = world.remove_body(self.id);
    }
}

fn is_near(a: Basis, b: Basis) -> bool {
    a.rows.iter().zip(b.rows).all(|(a, b)| a.distance_to(b) < 1e-4)
}
