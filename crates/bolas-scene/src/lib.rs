//! Scene files for [bolas]: read one, run it, and write its report.
//!
//! ```
//! use bolas_scene::{RunOptions, Scene};
//! let text = "shot = [{ from = [0, 1], velocity = [8, 12] }]";
//! let scene = Scene::read("throw.toml", text.as_bytes())?;
//! let mut json = Vec::new();
//! scene.run(&RunOptions::new().steps(60))?.write_json(&mut json)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The format is described in `docs/scenes.md`.

#![forbid(unsafe_code)]

mod error;
mod formula;
mod hints;
mod input;
mod limits;
mod log;
mod model;
mod obj;
mod options;
mod pose;
mod query;
mod record;
mod recorder;
mod report;
mod run;
mod saved_run;
mod scene;
mod simulation;
mod tables;

pub use error::Error;
pub use options::RunOptions;
pub use report::Report;
pub use scene::Scene;

/// What the `bolas` command needs beyond the rest. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::formula::LinearFlight;
    pub use crate::input::{Key, Kind, parse_number, parse_numbers};
    pub use crate::log::{Log, Sample};
    pub use crate::query::Query;
    pub use crate::record::*;
}
