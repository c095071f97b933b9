//! The whole path of a shot, through fields and off obstacles, as its engine will compute it.

mod ball;
mod hit;
mod nearby;
mod part;
mod prediction;
mod predictor;
mod rules;
mod run;
mod tangents;
mod trust;

pub use hit::{Hit, Struck};
pub use prediction::{Ending, Prediction};
pub use predictor::Predictor;
pub use trust::Doubt;

pub(crate) use run::{Limits, Run};
