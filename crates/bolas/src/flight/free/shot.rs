//! The thing that is thrown.

use crate::common::error::{Error, Result, check};
use crate::common::math::{Real, to_dvec};
use crate::common::obstacles::Combine;
use crate::flight::engine::{AxisSettings, EngineDef, State, Stepper};
use glam::DVec3;
use std::marker::PhantomData;

/// A ball or point, and how it is launched.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Shot<T, const D: usize> {
    pub(crate) def: ShotDef,
    number: PhantomData<T>,
}

/// A shot's settings as the caller gave them, unchecked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShotDef {
    pub(crate) from: DVec3,
    pub(crate) velocity: DVec3,
    pub(crate) radius: f64,
    pub(crate) damping: Option<f64>,
    pub(crate) deceleration: f64,
    pub(crate) gravity_scale: f64,
    pub(crate) drag: f64,
    pub(crate) restitution: Option<f64>,
    pub(crate) friction: Option<f64>,
    /// Radians per second; along z in 2D.
    pub(crate) spin: DVec3,
    pub(crate) angular_damping: Option<f64>,
    pub(crate) magnus: f64,
    pub(crate) fixed_rotation: bool,
    /// Per unit of mass.
    pub(crate) inertia: Option<f64>,
    pub(crate) mass: Option<f64>,
    /// Zero for a ball.
    pub(crate) half_extents: DVec3,
    pub(crate) orientation: f64,
    /// The rules for restitution and for friction, where they are not the engine's own.
    pub(crate) combine: [Option<Combine>; 2],
    axes: AxisSettings,
    /// Bit `n` is set if the shot hits layer `n`.
    pub(crate) layers: u64,
    /// A layer that has no bit, kept for the error message.
    bad_layer: Option<u32>,
}

impl<T: Real, const D: usize> Shot<T, D> {
    /// A point launched from `from` at `velocity`, in units/s.
    pub fn new(from: impl Into<[T; D]>, velocity: impl Into<[T; D]>) -> Self {
        let def = ShotDef {
            from: to_dvec(from),
            velocity: to_dvec(velocity),
            radius: 0.0,
            damping: None,
            deceleration: 0.0,
            gravity_scale: 1.0,
            drag: 0.0,
            restitution: None,
            friction: None,
            spin: DVec3::ZERO,
            angular_damping: None,
            magnus: 0.0,
            fixed_rotation: false,
            inertia: None,
            mass: None,
            half_extents: DVec3::ZERO,
            orientation: 0.0,
            combine: [None; 2],
            axes: AxisSettings::default(),
            layers: u64::MAX,
            bad_layer: None,
        };
        Self { def, number: PhantomData }
    }

    /// A point at `from` with no velocity yet, for an [aim](Self::aim_at) or a volley to launch.
    pub fn at(from: impl Into<[T; D]>) -> Self {
        Self::new(from, [T::from_f64(0.0); D])
    }

    /// Replaces the launch point.
    pub fn from(mut self, point: impl Into<[T; D]>) -> Self {
        self.def.from = to_dvec(point);
        self
    }

    /// Replaces the launch velocity, in units/s.
    pub fn velocity(mut self, velocity: impl Into<[T; D]>) -> Self {
        self.def.velocity = to_dvec(velocity);
        self
    }

    /// The ball's radius, which matters only against obstacles. Default 0.
    pub fn radius(mut self, radius: T) -> Self {
        self.def.radius = radius.into();
        self
    }

    /// Makes the body a box that reaches this far either way from its centre. A
    /// [`radius`](Self::radius) rounds it off, so a capsule has one half extent and a radius.
    /// Default: all 0, which is a ball.
    ///
    /// Matter.js and Phaser bounce a box by their own rules. Elsewhere,
    /// [trust](crate::Doubt::BodyShape) ends where it could first touch something.
    pub fn half_extents(mut self, half_extents: impl Into<[T; D]>) -> Self {
        self.def.half_extents = to_dvec(half_extents);
        self
    }

    /// The body's angle at the launch, in radians from x toward y. Default 0. It matters only in
    /// Matter.js, where a ball is a polygon.
    pub fn orientation(mut self, radians: T) -> Self {
        self.def.orientation = radians.into();
        self
    }

    /// The body's mass. It matters only in Matter.js, whose friction depends on it. Default: what
    /// Matter's default density gives.
    pub fn mass(mut self, mass: T) -> Self {
        self.def.mass = Some(mass.into());
        self
    }

    /// The body's moment of inertia divided by its mass, in units². Default: what the engine gives
    /// a solid ball. A hollow ball has more, and picks up less spin in a bounce.
    pub fn inertia(mut self, inertia: T) -> Self {
        self.def.inertia = Some(inertia.into());
        self
    }

    /// Whether the body cannot turn, so that it has no spin and slides rather than rolls.
    /// Default `false`.
    pub fn fixed_rotation(mut self, fixed: bool) -> Self {
        self.def.fixed_rotation = fixed;
        self
    }

    /// The body's linear damping, exactly as you give it to the engine: see [`DampingLaw`].
    /// Default: the engine's own. In Godot it is the body's and the area's total.
    ///
    /// [`DampingLaw`]: crate::DampingLaw
    pub fn damping(mut self, damping: T) -> Self {
        self.def.damping = Some(damping.into());
        self
    }

    /// Phaser's plain drag: the speed, in units/s, that each axis loses every second. Default 0.
    /// Other engines refuse it.
    pub fn deceleration(mut self, deceleration: T) -> Self {
        self.def.deceleration = deceleration.into();
        self
    }

    /// Phaser's drag with `useDamping`, where it differs between the axes. It replaces
    /// [`damping`](Self::damping). Other engines refuse it.
    pub fn axis_damping(mut self, damping: impl Into<[T; D]>) -> Self {
        self.def.axes.damping = Some(to_dvec(damping));
        self
    }

    /// Phaser's plain drag, where it differs between the axes. It replaces
    /// [`deceleration`](Self::deceleration). Other engines refuse it.
    pub fn axis_deceleration(mut self, deceleration: impl Into<[T; D]>) -> Self {
        self.def.axes.deceleration = Some(to_dvec(deceleration));
        self
    }

    /// Phaser's `maxVelocity`: the most speed along each axis, in units/s. Default 10,000 pixels a
    /// second. Other engines refuse it.
    pub fn max_velocity(mut self, most: impl Into<[T; D]>) -> Self {
        self.def.axes.max_velocity = Some(to_dvec(most));
        self
    }

    /// Multiplies the engine's gravity for this body. Default 1.
    pub fn gravity_scale(mut self, scale: T) -> Self {
        self.def.gravity_scale = scale.into();
        self
    }

    /// Quadratic air drag, per unit of length: the acceleration is
    /// `-drag * |v - wind| * (v - wind)`. Default 0. The game applies it as a force each step.
    pub fn drag(mut self, drag: T) -> Self {
        self.def.drag = drag.into();
        self
    }

    /// The fraction of closing speed that a bounce returns. Default: the engine's own. The engine's
    /// rule mixes it with the obstacle's; if the obstacle gives none, this is the pair's value.
    pub fn restitution(mut self, restitution: T) -> Self {
        self.def.restitution = Some(restitution.into());
        self
    }

    /// The coefficient of friction, mixed like the restitution. Default: the engine's own.
    pub fn friction(mut self, friction: T) -> Self {
        self.def.friction = Some(friction.into());
        self
    }

    /// How its restitution combines with an obstacle's. Default: by the engine's own rule.
    pub fn restitution_combine(mut self, rule: Combine) -> Self {
        self.def.combine[0] = Some(rule);
        self
    }

    /// How its friction combines with an obstacle's. Default: by the engine's own rule.
    pub fn friction_combine(mut self, rule: Combine) -> Self {
        self.def.combine[1] = Some(rule);
        self
    }

    /// Spin about z in rad/s, positive from x toward y. Default 0. It changes bounces, and with
    /// [`magnus`](Self::magnus) it curves the flight.
    pub fn spin(mut self, rate: T) -> Self {
        self.def.spin = DVec3::new(0.0, 0.0, rate.into());
        self
    }

    /// [`spin`](Self::spin) about any axis, for 3D: the axis times the rate in rad/s.
    pub fn angular_velocity(mut self, spin: impl Into<[T; 3]>) -> Self {
        self.def.spin = to_dvec(spin);
        self
    }

    /// The body's angular damping, as you give it to the engine. It slows the spin. Default: the
    /// engine's own. Chipmunk and Matter.js ignore it, and slow the spin by their `damping`.
    pub fn angular_damping(mut self, damping: T) -> Self {
        self.def.angular_damping = Some(damping.into());
        self
    }

    /// Curve from spin, the Magnus effect: the acceleration is `magnus * spin × (v - wind)`.
    /// Default 0. The game applies it as a force each step. [`flight`](Self::flight) refuses it,
    /// so use a [`Predictor`](crate::Predictor).
    pub fn magnus(mut self, magnus: T) -> Self {
        self.def.magnus = magnus.into();
        self
    }

    /// The obstacle layers that it hits, each from 0 to 63. Default: all.
    pub fn layers(mut self, layers: impl IntoIterator<Item = u32>) -> Self {
        (self.def.layers, self.def.bad_layer) = (0, None);
        for layer in layers {
            match 1_u64.checked_shl(layer) {
                Some(bit) => self.def.layers |= bit,
                None => self.def.bad_layer = Some(layer),
            }
        }
        self
    }
}

impl ShotDef {
    /// Checks the shot and the engine. Returns the bound engine and the state at step 0.
    #[inline]
    pub(crate) fn resolve(
        &self,
        engine: &EngineDef,
        dimensions: usize,
    ) -> Result<(Stepper, State)> {
        check_vectors([("from", self.from), ("velocity", self.velocity)])?;
        check::non_negative("radius", self.radius)?;
        check::non_negative("drag", self.drag)?;
        check::non_negative("restitution", self.restitution.unwrap_or(0.0))?;
        check::non_negative("friction", self.friction.unwrap_or(0.0))?;
        check::non_negative("angular_damping", self.angular_damping.unwrap_or(0.0))?;
        self.check_body()?;
        check::rotation_axis("spin", self.spin, dimensions)?;
        if let Some(layer) = self.bad_layer {
            let problem = format_args!("must each be from 0 to 63, not {layer}");
            return Err(Error::invalid("layers", problem));
        }
        let mut stepper = engine.stepper(self.damping, self.deceleration, self.gravity_scale)?;
        if self.axes.first_given().is_some() {
            stepper.set_axes(&self.axes, dimensions)?;
        }
        Ok((stepper, State { position: self.from, velocity: stepper.launch(self.velocity) }))
    }

    #[inline]
    fn check_body(&self) -> Result<()> {
        check::finite("magnus", self.magnus)?;
        check::finite("orientation", self.orientation)?;
        if self.is_box() {
            check::vector("half_extents", self.half_extents)?;
            check::non_negative("half_extents", self.half_extents.min_element())?;
        }
        if let Some(mass) = self.mass {
            check::within("mass", mass, 1e-15, check::LARGEST)?;
        }
        if let Some(inertia) = self.inertia.filter(|&inertia| inertia != f64::INFINITY) {
            check::within("inertia", inertia, 1e-15, check::LARGEST)?;
        }
        Ok(())
    }

    /// Whether the body is a box or a capsule, rather than a ball.
    #[inline]
    pub(crate) fn is_box(&self) -> bool {
        self.half_extents != DVec3::ZERO
    }

    /// The radius of the largest ball inside the body.
    #[inline]
    pub(crate) fn inner_radius<const D: usize>(&self) -> f64 {
        let half = self.half_extents;
        self.radius + if D == 2 { half.x.min(half.y) } else { half.min_element() }
    }

    /// The radius of the smallest ball around the body.
    pub(crate) fn outer_radius(&self) -> f64 {
        self.radius + self.half_extents.length()
    }

    #[inline]
    pub(crate) fn launch_spin(&self) -> DVec3 {
        if self.fixed_rotation { DVec3::ZERO } else { self.spin }
    }
}

/// Checks several vectors with one comparison, and looks for the culprit only if that fails.
#[inline(always)]
pub(crate) fn check_vectors<const N: usize>(vectors: [(&'static str, DVec3); N]) -> Result<()> {
    let sizes: DVec3 = vectors.iter().map(|(_, vector)| vector.abs()).sum();
    if sizes.element_sum() <= check::LARGEST {
        return Ok(());
    }
    vectors.into_iter().try_for_each(|(field, vector)| check::vector(field, vector).map(drop))
}
