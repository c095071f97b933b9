//! Reads the level from Godot's physics server, which also knows the shapes of tile maps, grid maps
//! and CSG.

/// Evaluates an expression with the physics server of dimension `D`. In it, `api` is the module of
/// that server's enums.
macro_rules! with_server {
    ($D:ident, |$server:ident| $work:expr) => {
        if $D == 2 {
            #[allow(unused_imports)]
            use godot::classes::physics_server_2d as api;
            #[allow(unused_mut)]
            let mut $server = godot::classes::PhysicsServer2D::singleton();
            $work
        } else {
            #[allow(unused_imports)]
            use godot::classes::physics_server_3d as api;
            #[allow(unused_mut)]
            let mut $server = godot::classes::PhysicsServer3D::singleton();
            $work
        }
    };
}
pub(crate) use with_server;

mod body;
mod climate;
mod mirror;
mod outline;
mod probe;
mod scan;
mod stand_in;

pub(crate) use body::{BodyState, Mode};
pub(crate) use climate::Climate;
pub(crate) use mirror::Mirror;
pub(crate) use outline::{Form, Outline, outlines_of};
pub(crate) use scan::{Collider, Scanner};
