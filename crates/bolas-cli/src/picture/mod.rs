//! A recording as an animated SVG. It uses SMIL and no script, so it also plays as an `<img>`.

mod aims;
mod canvas;
mod clock;
mod cloths;
mod colliders;
mod events;
mod extent;
mod frame;
mod geometry;
mod grid;
mod labels;
mod loads;
mod marks;
mod outline;
mod page;
mod palette;
mod parts;
mod patches;
mod paths;
mod planets;
mod regions;
mod rope_drawing;
mod ropes;
mod sampling;
mod shape;
mod shots;
mod skeletons;
mod svg;
mod view;

pub(crate) use page::{draw, frame_stride};
