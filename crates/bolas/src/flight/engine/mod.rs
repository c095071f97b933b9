//! Physics engines as data: the rule by which each moves a free body through one step.

mod axes;
mod builder;
mod catalog;
mod definition;
mod info;
mod linear;
mod names;
mod rule;
mod state;
mod stepper;

pub use builder::Engine;
pub use catalog::engines;
pub use info::{EngineInfo, Evidence};
pub use rule::{DampingLaw, StepOrder};

pub(crate) use axes::AxisSettings;
pub(crate) use definition::EngineDef;
pub(crate) use info::Family;
pub(crate) use linear::{Series, StepMap};
pub(crate) use state::State;
pub(crate) use stepper::{Stepper, shortened};
