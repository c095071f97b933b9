//! Reads which physics engine the project uses, and how it is set.

use crate::convert::number_in;
use crate::problem::{Problem, Result};
use bolas::Engine;
use godot::classes::{self, ProjectSettings};
use godot::prelude::*;

/// The settings that change a contact, and that the library takes at their defaults.
const OWN_SETTINGS: [&str; 5] = [
    "solver_iterations",
    "contact_recycle_radius",
    "contact_max_separation",
    "contact_max_allowed_penetration",
    "default_contact_bias",
];
const JOLT_SETTINGS: [&str; 9] = [
    "simulation/velocity_steps",
    "simulation/position_steps",
    "simulation/penetration_slop",
    "simulation/speculative_contact_distance",
    "simulation/baumgarte_stabilization_factor",
    "simulation/body_pair_contact_cache_enabled",
    "simulation/body_pair_contact_cache_distance_threshold",
    "collisions/collision_margin_fraction",
    "limits/max_angular_velocity",
];

/// Godot reads these when it starts, so they are read once here too.
#[derive(Clone, Debug)]
pub(super) struct Project<const D: usize> {
    engine: Engine<D>,
    pub(super) is_jolt: bool,
    pub(super) has_usual_contacts: bool,
}

impl<const D: usize> Project<D> {
    pub(super) fn read() -> Result<Self> {
        let settings = ProjectSettings::singleton();
        let get = |name: &str| settings.get_setting_with_override(name);
        let is_usual = |name: String| get(&name) == settings.property_get_revert(&name);
        let setting = format!("physics/{D}d/physics_engine");
        match get(&setting).to_string().as_str() {
            "DEFAULT" | "GodotPhysics2D" | "GodotPhysics3D" => Ok(Self {
                engine: Engine::named("godot-physics-4.6")?,
                is_jolt: false,
                has_usual_contacts: OWN_SETTINGS
                    .iter()
                    .all(|name| is_usual(format!("physics/{D}d/solver/{name}"))),
            }),
            "Jolt Physics" => {
                let jolt = |name| format!("physics/jolt_physics_3d/{name}");
                let engine = Engine::named("godot-jolt-4.6")?
                    .rebound_threshold(number_in(&get(&jolt(
                        "simulation/bounce_velocity_threshold",
                    ))))
                    .max_speed(number_in(&get(&jolt("limits/max_linear_velocity"))));
                let has_usual_contacts = JOLT_SETTINGS.into_iter().map(jolt).all(is_usual);
                Ok(Self { engine, is_jolt: true, has_usual_contacts })
            }
            other => Err(Problem::new(
                &setting,
                format_args!("is \"{other}\", but a guide can follow only Godot Physics and Jolt"),
            )),
        }
    }

    /// The engine, with the step that the game has now.
    pub(super) fn engine(&self) -> Engine<D> {
        let clock = classes::Engine::singleton();
        // A game that is paused by its time scale goes on later at some other scale.
        let scale = Some(clock.get_time_scale()).filter(|&scale| scale > 0.0).unwrap_or(1.0);
        self.engine.dt(scale / f64::from(clock.get_physics_ticks_per_second()))
    }
}
