//! Meshes and gizmos.

mod gizmos;
mod import;
mod meshes;

pub use gizmos::{BolasGizmoPlugin, BolasGizmos};
pub use import::cloth_from_mesh;
pub use meshes::{ClothMesh, RopeMesh};

pub(crate) use meshes::update_meshes;
