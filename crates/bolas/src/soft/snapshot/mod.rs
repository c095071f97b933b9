//! A whole world as bytes.
//!
//! No live type is stored as it is. Saving copies the world into the records of [`v2`]. Opening
//! reads them, or [upgrades](upgrade) those of [`v1`], rebuilds a world and validates it.

mod caches;
mod characters;
mod checksum;
mod container;
mod convert;
mod public_ids;
mod reader;
mod rebuild;
mod record;
mod records;
mod refusal;
mod sections;
mod shot_settings;
mod slots;
mod solids;
mod upgrade;
mod v1;
mod v2;
mod validate;
mod validate_cloth;

pub(crate) use container::{restore, save};
