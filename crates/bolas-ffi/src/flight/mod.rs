//! Engines, flight, prediction and aiming. The header lists functions in the order of these modules.

pub mod catalog;
pub mod engine;
pub mod fit;
pub mod shot;

pub mod combine;
pub mod dots;
pub mod fields;
pub mod obstacle;
pub mod obstacles;
pub mod predict;
pub mod prediction;

pub mod aim;
pub mod answer;

pub mod geometry;
pub mod vicinity;
pub mod volley;
