//! A shot's path through empty space, step for step as its engine computes it.

mod batch;
mod crossings;
mod dots;
mod dynamics;
mod flight;
mod lanes;
mod propagator;
mod shot;
mod spin;
mod volley;

pub use flight::{Flight, Moment};
pub use lanes::Crash;
pub use shot::Shot;
pub use volley::Volley;

pub(crate) use dynamics::Dynamics;
pub(crate) use shot::{ShotDef, check_vectors};
pub(crate) use spin::{SpinForce, spin_damping};
