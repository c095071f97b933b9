//! A body that is to be thrown, and how Rapier will have it meet each collider.

use super::about_axes;
use super::rapier::prelude::*;

/// A collider, and its pose on its body.
pub(super) type Mounted<'a> = (&'a Collider, Pose);

#[derive(Clone, Copy, Debug)]
pub(super) struct Projectile {
    /// If it is in the world.
    handle: Option<RigidBodyHandle>,
    pub(super) mass: f32,
    /// Its centre of mass, on the body.
    pub(super) center: Vector,
    /// Of the ball about that centre that holds it.
    pub(super) radius: f32,
    /// Its moment of inertia over its mass, if that is the same about every axis. It is infinite if
    /// it cannot be turned.
    pub(super) inertia: Option<f32>,
    pub(super) skin: f32,
    pub(super) material: ColliderMaterial,
    pub(super) groups: InteractionGroups,
    solver_groups: InteractionGroups,
    collision_types: ActiveCollisionTypes,
    is_bullet: bool,
    dominance: i8,
    /// Whether it is a plain ball in a world with the usual contact settings.
    is_plain: bool,
}

/// What holds between a projectile and one collider.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    /// Restitution and friction.
    pub(super) materials: [f32; 2],
    pub(super) fixed: bool,
    pub(super) exact: bool,
}

impl Projectile {
    pub(super) fn new<'a>(
        settings: &IntegrationParameters,
        handle: Option<RigidBodyHandle>,
        body: &RigidBody,
        colliders: impl Iterator<Item = Mounted<'a>> + Clone,
    ) -> Self {
        let mass = mass_of(body, colliders.clone());
        let solids = colliders.filter(|(collider, _)| !collider.is_sensor());
        let reach = |(collider, pose): Mounted<'_>| {
            let sphere = collider.shape().compute_bounding_sphere(&pose);
            sphere.center().distance(mass.local_com) + sphere.radius()
        };
        let radius = solids.clone().map(reach).fold(0.0, f32::max);
        let first = solids.clone().next().map(|(collider, _)| collider);
        let ball = first.and_then(|first| first.shape().as_ball()).filter(|_| solids.count() == 1);
        let inertia =
            about_axes(mass.principal_inertia()).into_iter().filter(|&moment| moment != 0.0);
        let is_near = |value: f32, wanted: f32| (value - wanted).abs() <= 1e-4 * wanted;
        let is_locked = body.locked_axes().contains(LockedAxes::ROTATION_LOCKED);
        let most = inertia.clone().reduce(f32::max).unwrap_or(f32::INFINITY);
        let is_even = inertia.clone().all(|moment| is_near(moment, most));
        let inertia =
            if is_locked { Some(f32::INFINITY) } else { is_even.then(|| most / mass.mass()) };
        Self {
            handle,
            mass: mass.mass(),
            center: mass.local_com,
            radius,
            inertia,
            skin: first.map_or(0.0, Collider::contact_skin),
            material: first.map_or_else(ColliderMaterial::default, |first| *first.material()),
            groups: first.map_or(InteractionGroups::none(), Collider::collision_groups),
            solver_groups: first.map_or(InteractionGroups::none(), Collider::solver_groups),
            collision_types: first.map(Collider::active_collision_types).unwrap_or_default(),
            is_bullet: body.is_ccd_enabled(),
            dominance: body.dominance_group(),
            is_plain: ball.is_some_and(|ball| is_near(radius, ball.radius))
                && inertia.is_some()
                && first.is_some_and(|first| !has_hooks(first))
                && (body.locked_axes().is_empty()
                    || body.locked_axes() == LockedAxes::ROTATION_LOCKED)
                && body.soft_ccd_prediction() == 0.0
                && has_usual_contacts(settings),
        }
    }

    /// Whether Rapier solves its contacts with a collider whose collision groups allow them.
    pub(super) fn hits(&self, collider: &Collider, body: Option<&RigidBody>) -> bool {
        let kind = body.map_or(RigidBodyType::Fixed, RigidBody::body_type);
        let types = self.collision_types | collider.active_collision_types();
        // A dominant body is not pushed back, so it passes through one that cannot give way.
        let is_dominant =
            body.is_some_and(|body| body.effective_dominance_group() < self.dominance.into());
        !is_dominant
            && (self.handle.is_none() || collider.parent() != self.handle)
            && types.test(RigidBodyType::Dynamic, kind)
            && collider.solver_groups().test(self.solver_groups)
    }

    pub(super) fn meet(&self, collider: &Collider, body: Option<&RigidBody>) -> Pair {
        let (a, b, combine) =
            (&self.material, collider.material(), CoefficientCombineRule::combine);
        let materials = [
            combine(
                a.restitution,
                b.restitution,
                a.restitution_combine_rule,
                b.restitution_combine_rule,
            ),
            combine(a.friction, b.friction, a.friction_combine_rule, b.friction_combine_rule),
        ];
        let is_fixed = body.is_none_or(RigidBody::is_fixed);
        // A dynamic body gives way, and a bullet is swept against kinematic ones too.
        let stands_firm =
            is_fixed || (body.is_some_and(RigidBody::is_kinematic) && !self.is_bullet);
        let exact = self.is_plain && stands_firm && !has_hooks(collider);
        Pair { materials, fixed: is_fixed || self.is_bullet, exact }
    }
}

/// What Rapier's next step will make of it. The body's own record may be out of date until then.
fn mass_of<'a>(
    body: &RigidBody,
    colliders: impl Iterator<Item = Mounted<'a>> + Clone,
) -> MassProperties {
    let sum = |of: fn(&Collider) -> MassProperties| {
        let each = colliders.clone().map(|(collider, pose)| of(collider).transform_by(&pose));
        each.fold(MassProperties::default(), |all, one| all + one)
    };
    let own = sum(Collider::mass_properties);
    match body.mass_properties().additional_local_mprops.as_deref() {
        None => own,
        Some(RigidBodyAdditionalMassProps::MassProps(more)) => own + *more,
        Some(RigidBodyAdditionalMassProps::Mass(more)) => {
            let mut spread = if own.mass() > 0.0 {
                own
            } else {
                sum(|collider| collider.shape().mass_properties(1.0))
            };
            spread.set_mass(own.mass() + more, true);
            spread
        }
    }
}

fn has_hooks(collider: &Collider) -> bool {
    let hooks = ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS;
    collider.active_hooks().intersects(hooks)
}

/// Whether the settings that the core's rule takes for granted have their defaults.
fn has_usual_contacts(settings: &IntegrationParameters) -> bool {
    let of = |all: &IntegrationParameters| {
        let springs = [all.contact_softness, all.static_contact_softness];
        (
            springs.map(|spring| (spring.natural_frequency, spring.damping_ratio)),
            [all.normalized_allowed_linear_error, all.normalized_max_corrective_velocity],
            [all.normalized_prediction_distance, all.normalized_contact_recycle_distance],
            [all.num_internal_pgs_iterations, all.num_internal_stabilization_iterations],
            (all.warmstart_coefficient, all.max_ccd_substeps),
            [all.contact_clustering, all.contact_recycling, all.friction_in_bias_pass],
        )
    };
    of(settings) == of(&IntegrationParameters::default())
}
