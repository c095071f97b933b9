//! Aiming: every launch that hits a target, under the engine's own steps.

mod answer;
mod arcs;
mod builder;
mod direct;
mod lattice;
mod launch;
mod launcher;
mod least_speed;
mod linear;
mod margin;
mod obstruction;
mod per_axis;
mod problem;
mod progress;
mod range;
mod refine;
mod request;
mod results;
mod scan;
mod search;
mod settings;
mod simulate;
mod solve;
mod terrain;
mod wavefront;

pub use answer::{Answer, Blocked, Solution, Unreachable};
pub use builder::Aim;
