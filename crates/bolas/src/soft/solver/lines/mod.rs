//! The line solver, for cloth, large nets, and whatever is tied to them. `step.rs` lists its
//! stages.
//!
//! The method is small-steps XPBD (Macklin and others, 2019), with a direct solve along each line,
//! which is a run of edges that is nearly straight. A sub-step solves each line whole and once,
//! eight at a time, so a pull crosses the cloth in one sub-step. Lines that cross disagree a
//! little, by the square of the sub-step, and [`substep_control`] keeps that error small.
//!
//! Where a heavy load meets light particles, no affordable sub-step is short enough. Mass scaling
//! then gives those particles extra inertia, but no extra weight, for as long as the load lasts.

mod aerodynamics;
mod angular;
mod bending;
mod bones;
mod box_contacts;
mod broad_phase;
mod buckling;
mod candidates;
mod contacts;
mod crossings;
mod edge_plan;
mod edges;
mod external_forces;
mod hanging_depth;
mod hinges;
mod integrate;
mod joints;
mod load;
mod members;
mod nearby_boxes;
mod plan;
mod points;
mod pose_limits;
mod rods;
mod self_collision;
mod soft_contacts;
mod soft_forces;
mod soft_pairs;
mod step;
mod store;
mod stretch;
mod substep;
mod substep_control;
mod surroundings;
mod topology;
mod tracing;
mod tridiagonal;
mod work_limit;
mod workspace;

pub(crate) use workspace::LineSolver;
