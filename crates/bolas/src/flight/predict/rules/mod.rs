//! What each engine does in a step in which the ball is near something.
//!
//! Distances here are in the engine's own unit, and impulses are per unit of mass.

mod any_engine;
mod arcade;
mod box2d_2;
mod box2d_3;
mod chipmunk;
mod clusters;
mod dispatch;
mod distances;
mod fat_boxes;
mod godot;
mod godot_contact;
mod godot_script;
mod ideal;
mod impact;
mod jolt;
mod manifolds;
mod matter;
mod matter_polygon;
mod pair;
mod piece_sweeps;
mod pieces;
mod rapier;
mod rule;
mod single_contact;
mod soft_engine;
mod soft_pair;
mod soft_step;
mod step;
mod substeps;

pub(super) use pair::{Pair, Side};
pub(super) use rule::{IS_COMPLETE, Rule};
pub(super) use step::{Step, Tuning};
