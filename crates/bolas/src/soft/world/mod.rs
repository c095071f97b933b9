//! The facade: each method converts and checks its arguments, and calls code that has no `D`.

mod anchors;
mod bodies;
mod characters;
mod clock;
mod cloths;
mod external;
mod forces;
mod front;
mod obstacles;
mod particles;
mod queries;
mod ropes;
mod settle;
mod step;
mod sticks;

pub use front::World;
pub use queries::*;
pub use step::Advance;
