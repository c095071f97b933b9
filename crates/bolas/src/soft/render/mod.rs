//! Curves, bones and triangles for drawing ropes and cloth.

mod bound_blocks;
mod bound_mesh;
mod curve;
mod frames;
mod mesh;
mod particle_frames;
mod skin;
mod surface;
mod tube;

pub use bound_mesh::BoundMesh;
pub use frames::RopeFrame;
pub use mesh::Mesh;
pub use skin::Skin;
