//! A glTF file's skeleton, animations and meshes.
//!
//! The `gltf` crate's readers take a valid file for granted, and panic on some damaged ones. So this
//! uses only its parser, and checks each index where it follows one.

mod clip;
mod file;
mod skeleton;
mod surface;

pub(crate) use clip::Clip;
pub(crate) use file::{File, MOST_BYTES};
pub(crate) use skeleton::{Joint, Skeleton};
pub(crate) use surface::Surface;
