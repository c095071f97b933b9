//! The two classes. One macro makes both, since they differ only in their types, units and drawing.

use super::dots::{self, Dot, Style};
use super::forecast::{Forecaster, Launch, Path, Target};
use crate::convert::{Lift, array, metre, vector_in};
use crate::level::outlines_of;
use crate::link::{Spatial, class_in, lineage};
use crate::problem::{Problem, Result, Status, count, within};
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{GeometryInstance3D, IGeometryInstance3D, MultiMesh, Texture2D};
use godot::prelude::*;

/// The longest flight, in seconds.
const LONGEST: f32 = 60.0;

/// The node that `body` names, or else the nearest rigid body above the guide.
fn find_body<const D: usize>(guide: &Gd<Node>, body: &NodePath) -> Result<Gd<Node>> {
    let class = class_in::<D>("RigidBody");
    if body.is_empty() {
        let complaint =
            || Problem::new("body", format_args!("is empty, and the guide is not under a {class}"));
        return lineage(guide.clone()).find(|node| node.is_class(&class)).ok_or_else(complaint);
    }
    guide.get_node_or_null(body).ok_or_else(|| {
        Problem::new("body", format_args!("is \"{body}\", but there is no such node"))
    })
}

/// A node as something to hit: its place, the size of its shapes, and how it moves.
fn target_of<const D: usize>(node: Option<Gd<Node>>) -> Result<Target> {
    let placed = node.and_then(|node| Some((Spatial::of::<D>(node.clone())?.transform()?, node)));
    let Some((transform, mut node)) = placed else {
        return Err(Problem::new(
            "target",
            format_args!("must be a {} in the tree", class_in::<D>("Node")),
        ));
    };
    let is_a = |stem| node.is_class(&class_in::<D>(stem));
    let velocity = match (is_a("RigidBody"), is_a("CharacterBody")) {
        (true, _) => vector_in(&node.get("linear_velocity")),
        (_, true) => vector_in(&node.get("velocity")),
        _ => Vector3::ZERO,
    };
    let mut target = Target { position: transform.origin, velocity, radius: 0.0, body: None };
    if is_a("CollisionObject") {
        target.body = node.call("get_rid", &[]).try_to().ok();
        if let Some((outline, offset)) = outlines_of::<D>(&node).first() {
            let at = transform * *offset;
            let reach = array::<D>(outline.reach(Transform3D::new(at.basis, Vector3::ZERO)));
            (target.position, target.radius) =
                (at.origin, reach.into_iter().fold(f32::INFINITY, f32::min));
        }
    }
    Ok(target)
}

macro_rules! guide {
    (
        $(#[doc = $doc:tt])*
        $Guide:ident: $Base:ident, $D:literal, $Vector:ident, $Points:ident, $length:literal, $speed:literal,
        velocity = $velocity:expr, dot_radius = $radius:literal,
        { $($own_fields:tt)* }
    ) => {
        $(#[doc = $doc])*
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub(crate) struct $Guide {
            /// The rigid body that will be thrown. If this is empty, it is the nearest one above the guide.
            #[export]
            body: NodePath,
            /// The velocity that the body will be given. For an impulse, divide by the body's mass.
            #[export]
            #[var(hint = NONE, hint_string = $speed)]
            #[init(val = $velocity)]
            velocity: $Vector,
            /// How many seconds of flight are predicted.
            #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
            #[init(val = 2.0)]
            duration: f32,
            /// The path stops at the hit after this many bounces, so 0 stops it at the first hit. With -1 it never stops at one.
            #[export(range = (-1.0, 10.0, 1.0, or_greater))]
            #[init(val = -1)]
            max_bounces: i32,
            /// How far the real body may be from a trusted point. With 0 it is 4% of the body's radius. A larger tolerance keeps the dots trusted for longer.
            #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = $length))]
            tolerance: f32,

            /// How many physics ticks pass from one dot to the next.
            #[export_group(name = "Dots")]
            #[export(range = (1.0, 30.0, 1.0, or_greater))]
            #[init(val = 4)]
            dot_interval: i32,
            /// The radius of a dot.
            #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = $length))]
            #[init(val = $radius)]
            dot_radius: f32,
            /// The colour of the dots.
            #[export]
            #[init(val = Color::WHITE)]
            dot_color: Color,
            /// The opacity of the dots after trust has ended. With 0 they are hidden.
            #[export(range = (0.0, 1.0, 0.01))]
            #[init(val = 0.25)]
            untrusted_opacity: f32,
            $($own_fields)*

            forecaster: Option<Forecaster<$D>>,
            path: Path,
            dots: Vec<Dot>,
            drawn_radius: f32,
            status: Status,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Guide {
            /// Predicts the path now, and returns the global position of the body's centre of mass after 0, 1, 2 and more physics ticks. A visible guide does this by itself in every tick.
            #[func]
            fn predict(&mut self) -> $Points {
                let outcome = self.fly();
                self.path = self.status.take(outcome, &self.node()).unwrap_or_default();
                self.path.points.iter().map(|&point| $Vector::lower(point)).collect()
            }

            /// Returns how many ticks of the last prediction the real body will follow, within `tolerance`.
            #[func]
            fn get_trusted_steps(&self) -> i64 {
                self.path.trusted_steps as i64
            }

            /// Returns why trust ended in the last prediction, or an empty string if it did not end.
            ///
            /// The reasons are `rounding`, `sleep`, `body_shape`, `level_shape`, `moving_body`, `one_way`, `area` and `settings`.
            #[func]
            fn get_doubt(&self) -> GString {
                self.path.doubt.into()
            }

            /// Returns what the body hits in the last prediction, in order. Each dictionary holds the `step`, the `position` and the `normal` of the touch, and the `collider`.
            #[func]
            fn get_hits(&self) -> Array<VarDictionary> {
                let hits = self.path.bounces.iter().map(|hit| {
                    let collider = hit.owner.and_then(|id| Gd::<Object>::try_from_instance_id(id).ok());
                    let (position, normal) = ($Vector::lower(hit.point), $Vector::lower(hit.normal));
                    vdict! { "step" => hit.step as i64, "position" => position, "normal" => normal, "collider" => &collider.to_variant() }
                });
                hits.collect()
            }

            /// Returns the launch velocities that hit a node within `duration`, with the quickest first. It is empty if there are none.
            ///
            /// With a `speed` of 0 it finds the slowest launch. It leads a body that is moving. With `bounces` it also searches for bank shots, which can take a tenth of a second.
            #[func]
            fn aim_at(&mut self, target: Option<Gd<Node>>, #[opt(default = 0.0)] speed: f32, #[opt(default = 0)] bounces: i32) -> $Points {
                self.launches(target_of::<$D>(target), speed, bounces)
            }

            /// Works as `aim_at` does, but brings the body's centre to a global position.
            #[func]
            fn aim_at_point(&mut self, point: $Vector, #[opt(default = 0.0)] speed: f32, #[opt(default = 0)] bounces: i32) -> $Points {
                let target = Target { position: point.lift(), velocity: Vector3::ZERO, radius: 0.0, body: None };
                let target = point.is_finite().then_some(target).ok_or_else(|| Problem::new("point", "must be finite"));
                self.launches(target, speed, bounces)
            }
        }

        impl $Guide {
            fn node(&self) -> Gd<Node> {
                self.to_gd().upcast()
            }

            fn forecaster(&mut self) -> Result<(&mut Forecaster<$D>, Gd<Node>)> {
                let guide = self.node();
                let forecaster = self.forecaster.as_mut().ok_or_else(|| Problem("The guide is not in the tree".into()))?;
                Ok((forecaster, find_body::<$D>(&guide, &self.body)?))
            }

            fn fly(&mut self) -> Result<Path> {
                self.style()?;
                let launch = Launch {
                    velocity: self.velocity.lift(),
                    duration: within("duration", self.duration, 0.0, LONGEST)?,
                    max_bounces: usize::try_from(self.max_bounces).ok(),
                    tolerance: (self.tolerance != 0.0).then_some(self.tolerance),
                };
                let (forecaster, body) = self.forecaster()?;
                forecaster.predict(body, launch)
            }

            fn launches(&mut self, target: Result<Target>, speed: f32, bounces: i32) -> $Points {
                let launches = target.and_then(|target| {
                    let (bounces, duration) = (count("bounces", bounces, 0, 8)?, within("duration", self.duration, 1e-3, LONGEST)?);
                    let (forecaster, body) = self.forecaster()?;
                    forecaster.aim(body, target, (speed != 0.0).then_some(speed), bounces, duration)
                });
                let launches = launches.inspect_err(|problem| problem.report(&self.node()));
                launches.unwrap_or_default().into_iter().map($Vector::lower).collect()
            }

            fn style(&self) -> Result<Style> {
                within("dot_radius", self.dot_radius, 0.0, 1e3 * metre::<$D>())?;
                Ok(Style {
                    interval: count("dot_interval", self.dot_interval, 1, 10_000)?,
                    color: self.dot_color,
                    untrusted_opacity: within("untrusted_opacity", self.untrusted_opacity, 0.0, 1.0)?,
                })
            }

            fn enter(&mut self) {
                self.forecaster = Some(Forecaster::new(&self.base().get_tree()));
                // A script on the node may switch its own processing, so this one is internal.
                self.base_mut().set_physics_process_internal(true);
            }

            /// Predicts again, and returns whether the dots have changed.
            fn refresh(&mut self) -> bool {
                if !self.base().is_visible_in_tree() {
                    return false;
                }
                self.predict();
                let transform = self.base().get_global_transform().lift();
                let dots = self.style().map(|style| dots::dots(&self.path, style, transform)).unwrap_or_default();
                let drawn_radius = std::mem::replace(&mut self.drawn_radius, self.dot_radius);
                std::mem::replace(&mut self.dots, dots) != self.dots || drawn_radius != self.dot_radius
            }
        }
    };
}

guide! {
    /// Dots that show where a `RigidBody2D` will fly and bounce.
    ///
    /// Give it a `body` and a `velocity`. It reads gravity, damping, areas, materials and the level's shapes from the project and the scene. The dots fade where the real body may no longer follow them.
    AimGuide2D: Node2D, 2, Vector2, PackedVector2Array, "px", "suffix:px/s",
    velocity = Vector2::new(500.0, -500.0), dot_radius = 4.0,
    {
        /// A picture to draw for each dot, in place of a disc.
        #[export]
        dot_texture: Option<Gd<Texture2D>>,
    }
}

#[godot_api]
impl INode2D for AimGuide2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::ENTER_TREE => self.enter(),
            CanvasItemNotification::EXIT_TREE => self.forecaster = None,
            CanvasItemNotification::INTERNAL_PHYSICS_PROCESS if self.refresh() => {
                self.base_mut().queue_redraw()
            }
            CanvasItemNotification::DRAW => {
                let mut canvas = self.to_gd().upcast::<Node2D>();
                dots::draw_flat(
                    &mut canvas,
                    &self.dots,
                    self.dot_radius,
                    self.dot_texture.as_ref(),
                );
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.status.warnings()
    }
}

guide! {
    /// Dots that show where a `RigidBody3D` will fly and bounce, under Godot Physics or Jolt.
    ///
    /// Give it a `body` and a `velocity`. It reads gravity, damping, areas, materials and the level's shapes from the project and the scene. The dots fade where the real body may no longer follow them.
    AimGuide3D: GeometryInstance3D, 3, Vector3, PackedVector3Array, "m", "suffix:m/s",
    velocity = Vector3::new(0.0, 5.0, -5.0), dot_radius = 0.04,
    {
        balls: Option<Gd<MultiMesh>>,
    }
}

#[godot_api]
impl IGeometryInstance3D for AimGuide3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                let balls = self.balls.get_or_insert_with(dots::new_balls).get_rid();
                self.base_mut().set_base(balls);
                self.enter();
            }
            Node3DNotification::EXIT_TREE => self.forecaster = None,
            Node3DNotification::INTERNAL_PHYSICS_PROCESS if self.refresh() => {
                self.balls
                    .iter_mut()
                    .for_each(|balls| dots::draw_solid(balls, &self.dots, self.dot_radius));
            }
            _ => {}
        }
    }

    fn get_aabb(&self) -> Aabb {
        self.balls.as_ref().map_or(Aabb::default(), |balls| balls.get_aabb())
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.status.warnings()
    }
}
