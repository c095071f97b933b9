//! `AimGuide2D` and `AimGuide3D`.

mod areas;
mod dots;
mod forecast;
mod node;
mod project;
mod projectile;
mod terrain;
