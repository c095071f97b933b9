//! What a game reads. Each view borrows the world, and reaches particles only through accessors.

mod body;
mod character;
mod cloth;
mod drawn_cloth;
mod impulse;
mod particle;
mod rope;
mod stick;

pub use body::BodyView;
pub use character::CharacterView;
pub use cloth::ClothView;
pub use impulse::Impulse;
pub use particle::ParticleView;
pub use rope::RopeView;
pub use stick::StickView;

pub(crate) use drawn_cloth::DrawnCloth;
