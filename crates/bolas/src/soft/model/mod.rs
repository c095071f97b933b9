//! What exists: particles, ropes, cloth, bodies and what holds them, behind private storage.
//!
//! It has no solver and no stored format in it.

mod body;
mod by_dimension;
mod chain;
mod character;
mod clock;
mod cloth;
mod cloth_pose;
mod colliders;
mod contact_cache;
mod define;
mod drawing;
mod edit;
mod environment;
mod event;
mod groups;
mod ids;
mod indices;
pub(crate) mod limits;
mod link;
mod loose;
mod marks;
mod material;
mod mount;
mod node;
mod part;
mod particles;
mod poses;
mod raw;
mod rod;
mod rope;
mod splice;
mod state;
mod stepping;
mod store;
mod targets;
mod winch;
mod wrap;

pub use character::Detail;
pub use define::*;
pub use edit::Teleport;
pub use event::Event;
pub use ids::*;
pub use stepping::StepCost;

pub(crate) use body::BodyState;
pub(crate) use chain::{ChainState, Knuckle, Strand};
pub(crate) use character::{CharacterState, Characters, MOST_BONES, Pace, Playback, parents_first};
pub(crate) use clock::{Clock, MOST_CATCH_UP};
pub(crate) use cloth::{
    ClothEdge, ClothProperties, ClothState, PoseTarget, RestMesh, Sides, StrokeEnd, Vertex,
};
pub(crate) use colliders::{AnchorCollider, BodyCollider};
pub(crate) use contact_cache::{
    CachedPosition, Contact, ContactCache, ContactKey, Grip, Neighbourhood, ObstacleLoad,
};
pub(crate) use define::{ClothDef, RopeDef};
pub(crate) use drawing::Drawing;
pub(crate) use edit::{can_cut, clear_fault, finish_rope};
pub(crate) use environment::{Environment, External, ExternalColliders, Forces, Gusts};
pub(crate) use groups::Groups;
pub(crate) use indices::{one_for_each_vertex, particle_index, vertex_index};
pub(crate) use limits::RUNAWAY;
pub(crate) use link::{Link, LinkKind};
pub(crate) use loose::Loose;
pub(crate) use marks::{Axes, Marks};
pub(crate) use material::{ParticleMaterial, Scope};
pub(crate) use mount::{BoneSpring, Mount, RigidShift};
pub(crate) use node::Node;
pub(crate) use part::{Address, Part};
pub(crate) use particles::{Particles, ParticlesMut};
pub(crate) use poses::{between, relative, shifted, swing, swung, turn_between};
pub(crate) use raw::{Arenas, PartMut, PartRef, RawAccess, RawRope};
pub(crate) use rod::{Rod, RodSegment};
pub(crate) use rope::{RIGID_RATE, RopeProperties, RopeState, Segment};
pub(crate) use splice::SplicedRope;
pub(crate) use state::State;
pub(crate) use stepping::{Counts, Kernel, Stepping};
pub(crate) use store::Store;
pub(crate) use targets::{AnchorState, Hold, KinematicTargets, MotionLimits, Pin, Pins};
pub(crate) use winch::{Drive, Drum, Reel};
pub(crate) use wrap::{Wrap, kinked};
