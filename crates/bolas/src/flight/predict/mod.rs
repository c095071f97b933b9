//! The whole path of a shot, through fields and off obstacles, as its engine will compute it.

mod ball;
mod ballistic;
mod body;
mod clearance;
mod contact;
mod environment;
mod event;
mod hit;
mod manifold;
mod materials;
mod nearby;
mod outcome;
mod overlap;
mod part;
mod planar;
mod point;
mod pool;
mod prediction;
mod predictor;
mod request;
mod rules;
mod separation;
mod setup;
mod simulation;
mod tangents;
mod trajectory;
mod trust;

pub use hit::{Hit, Struck};
pub use outcome::{Doubt, Ending};
pub use prediction::Prediction;
pub use predictor::Predictor;

pub(crate) use setup::{Limits, Setup};
