//! Reads the body that is thrown.

use crate::convert::{Lift, array, number_in, vector, vector_in};
use crate::level::{BodyState, Form, Outline, outlines_of, with_server};
use crate::link::{Spatial, class_in};
use crate::problem::{Problem, Result};
use bolas::{Combine, Shot};
use godot::builtin::math::ApproxEq;
use godot::classes::{PhysicsServer3D, physics_server_3d::BodyAxis};
use godot::prelude::*;

/// A body's own damping, and whether it replaces that of the areas.
#[derive(Clone, Copy, Debug)]
pub(super) struct Damping(f32, bool);

impl Damping {
    pub(super) fn within(self, of_areas: f32) -> f32 {
        if self.1 { self.0 } else { self.0 + of_areas }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Projectile<const D: usize> {
    pub(super) space: Rid,
    /// Its centre of mass.
    pub(super) position: Vector3,
    /// Its radius, or that of a ball around it.
    pub(super) reach: f32,
    /// Half its size along each of the world's axes, unless it is a plain ball.
    half_extents: Option<Vector3>,
    /// 1 along each axis on which it can move, and else 0.
    pub(super) freedom: Vector3,
    /// Its layer and its material are read from this.
    pub(super) body: BodyState,
    pub(super) mask: u32,
    /// Itself, and the bodies that it has a collision exception with.
    pub(super) ignored: Vec<Rid>,
    pub(super) gravity_scale: f32,
    /// The acceleration from its constant force.
    pub(super) thrust: Vector3,
    pub(super) linear_damping: Damping,
    pub(super) angular_damping: Damping,
    pub(super) is_continuous: bool,
    /// False if a constant torque changes its spin, which the library does not follow.
    pub(super) has_known_spin: bool,
    spin: Vector3,
    is_rotation_locked: bool,
    /// Per unit of mass, if it is not that of a solid ball.
    inertia: Option<f32>,
}

impl<const D: usize> Projectile<D> {
    pub(super) fn read(mut node: Gd<Node>) -> Result<Self> {
        let class = class_in::<D>("RigidBody");
        let spatial = Spatial::of::<D>(node.clone()).filter(|_| node.is_class(&class));
        let Some((transform, space)) =
            spatial.and_then(|own| Some((own.transform()?, own.space()?)))
        else {
            return Err(Problem::new(
                "body",
                format_args!("must be a {class}, but is a {}", node.get_class()),
            ));
        };
        if node.get("custom_integrator").booleanize() {
            return Err(Problem::new(
                "body",
                "has a custom integrator, so its path cannot be known",
            ));
        }
        let rid: Rid = node.call("get_rid", &[]).to();
        let exceptions: AnyArray = node.call("get_collision_exceptions", &[]).to();
        let exceptions = exceptions.iter_shared().filter(|other| other.booleanize());
        let ignored =
            exceptions.map(|other| other.call("get_rid", &[]).to()).chain([rid]).collect();

        let number = |name: &str| number_in(&node.get(name));
        let is_on = |name: &str| node.get(name).booleanize();
        let damping = |name: &str| Damping(number(name), is_on(&format!("{name}_mode")));
        let (mass, inertia) = (number("mass"), vector_in(&node.get("inertia")));
        let [freedom, turning] = freedoms::<D>(rid);

        let outlines = outlines_of::<D>(&node);
        let center = if is_on("center_of_mass_mode") {
            vector_in(&node.get("center_of_mass"))
        } else if let [(Outline::Ball(_) | Outline::Cuboid(_) | Outline::Capsule { .. }, offset)] =
            outlines[..]
        {
            offset.origin
        } else {
            with_server!(D, |server| server
                .body_get_direct_state(rid)
                .map(|state| state.get_center_of_mass_local().lift()))
            .unwrap_or_default()
        };
        let position = transform * center;
        let around_center = |offset: Transform3D| (transform * offset).translated(-position);
        let extents =
            outlines.iter().map(|(outline, offset)| outline.reach(around_center(*offset)));
        let extents = extents.fold(Vector3::ZERO, Vector3::coord_max);
        let is_even = D == 2
            || inertia.x == inertia.y
                && inertia.y == inertia.z
                && freedom == Vector3::ONE
                && turning.x == turning.y
                && turning.y == turning.z;
        let radius = match outlines[..] {
            [(Outline::Ball(radius), offset)] if is_even && offset.origin.approx_eq(&center) => {
                let stretch = Form::<D>::stretch_of((transform * offset).basis);
                Form::<D>::is_same(stretch, Basis::IDENTITY).then_some(radius)
            }
            _ => None,
        };
        Ok(Self {
            space,
            position,
            reach: radius.unwrap_or_else(|| vector(array::<D>(extents)).length()),
            half_extents: (radius.is_none() && !outlines.is_empty()).then_some(extents),
            freedom,
            body: BodyState::read::<D>(rid),
            // With no shape it touches nothing.
            mask: if outlines.is_empty() { 0 } else { node.get("collision_mask").to() },
            ignored,
            gravity_scale: number("gravity_scale"),
            thrust: vector_in(&node.get("constant_force")) / mass,
            linear_damping: damping("linear_damp"),
            angular_damping: damping("angular_damp"),
            is_continuous: is_on("continuous_cd"),
            has_known_spin: !is_on("constant_torque"),
            spin: vector_in(&node.get("angular_velocity")) * turning,
            is_rotation_locked: is_on("lock_rotation") || turning == Vector3::ZERO,
            inertia: (inertia.z > 0.0).then(|| inertia.z / mass),
        })
    }

    pub(super) fn is_ball(&self) -> bool {
        self.half_extents.is_none()
    }

    /// The shot, without its damping. Each obstacle is given the material of the pair.
    pub(super) fn shot(&self, velocity: Vector3) -> Shot<f32, D> {
        let mut shot = Shot::new(array(self.position), array(velocity * self.freedom))
            .restitution(0.0)
            .restitution_combine(Combine::Max)
            .friction(0.0)
            .friction_combine(Combine::Max)
            .fixed_rotation(self.is_rotation_locked);
        if !self.is_rotation_locked {
            shot = shot.angular_velocity(self.spin.to_array());
        }
        match (self.half_extents, self.inertia) {
            (Some(half), _) => shot.half_extents(array(half)),
            (None, Some(inertia)) => shot.radius(self.reach).inertia(inertia),
            (None, None) => shot.radius(self.reach),
        }
    }
}

/// 1 for each axis along which, and then about which, a body is free to move, and else 0.
fn freedoms<const D: usize>(body: Rid) -> [Vector3; 2] {
    if D == 2 {
        return [Vector3::ONE; 2];
    }
    let server = PhysicsServer3D::singleton();
    let linear = [BodyAxis::LINEAR_X, BodyAxis::LINEAR_Y, BodyAxis::LINEAR_Z];
    let angular = [BodyAxis::ANGULAR_X, BodyAxis::ANGULAR_Y, BodyAxis::ANGULAR_Z];
    let is_free = |axis| f32::from(u8::from(!server.body_is_axis_locked(body, axis)));
    [linear, angular].map(|axes| Vector3::from_array(axes.map(is_free)))
}
