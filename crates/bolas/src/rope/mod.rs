//! Ropes: how they are defined, laid out, read and edited.

mod build;
mod cut;
mod definition;
mod hang;
mod reel;
mod view;

pub use definition::Rope;
pub use view::RopeView;

pub(crate) use cut::{can_cut, cut};
pub(crate) use reel::{finish_reeling, start_reeling};
pub(crate) use view::LatestPins;
