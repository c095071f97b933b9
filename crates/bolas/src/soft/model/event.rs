//! What a step reports.

use super::by_dimension::ByDimension;
use super::ids::{BodyId, ClothId, ParticleId, RopeId, StickId};

/// Something that happened in a step without being asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<const D: usize> {
    /// A rope's tension passed its `break_force`.
    #[non_exhaustive]
    RopeBroke {
        /// The rope, which is now the piece that holds its start.
        rope: RopeId,
        /// The new rope that holds its end.
        piece: RopeId,
        /// The segment that parted.
        segment: usize,
        /// Where it parted.
        position: [f32; D],
        /// The tension there.
        force: f32,
    },
    /// The force in a stick passed its `break_force`, and it is gone.
    #[non_exhaustive]
    StickBroke {
        /// Its id, which is now stale.
        stick: StickId,
        /// Where its first particle was.
        position: [f32; D],
        /// The force in it.
        force: f32,
    },
    /// A cloth's particle became two: an edge passed its `break_force`, or it was cut or torn.
    #[non_exhaustive]
    ClothTore {
        /// The cloth, which has more vertices now.
        cloth: ClothId,
        /// The particle, which keeps its pin and its sticks.
        particle: ParticleId,
        /// The new one, which is free.
        piece: ParticleId,
        /// Where they parted.
        position: [f32; D],
        /// The tension that tore it, or 0 if the caller did.
        force: f32,
    },
    /// A rope's step gave numbers too large to keep, so it was stopped where it was. It stays
    /// there until something wakes it.
    RopeSetAside(RopeId),
    /// The same for a particle that belongs to no rope.
    ParticleSetAside(ParticleId),
    /// The same for a body.
    BodySetAside(BodyId),
    /// The same for a cloth.
    ClothSetAside(ClothId),
    /// A winch has stopped short of its length. It met its force limit, or it reached a particle
    /// that is pinned, weighted or linked.
    #[non_exhaustive]
    WinchStalled {
        /// The rope that it was winding.
        rope: RopeId,
        /// Where the winch is.
        position: [f32; D],
        /// The tension there.
        force: f32,
    },
}

impl Event<3> {
    /// The same event in a 2D world.
    fn flattened(self) -> Event<2> {
        match self {
            Self::RopeBroke { rope, piece, segment, position: [x, y, _], force } => {
                Event::RopeBroke { rope, piece, segment, position: [x, y], force }
            }
            Self::StickBroke { stick, position: [x, y, _], force } => {
                Event::StickBroke { stick, position: [x, y], force }
            }
            Self::ClothTore { cloth, particle, piece, position: [x, y, _], force } => {
                Event::ClothTore { cloth, particle, piece, position: [x, y], force }
            }
            Self::RopeSetAside(rope) => Event::RopeSetAside(rope),
            Self::ParticleSetAside(particle) => Event::ParticleSetAside(particle),
            Self::BodySetAside(body) => Event::BodySetAside(body),
            Self::ClothSetAside(cloth) => Event::ClothSetAside(cloth),
            Self::WinchStalled { rope, position: [x, y, _], force } => {
                Event::WinchStalled { rope, position: [x, y], force }
            }
        }
    }
}

pub(crate) type Events = ByDimension<Vec<Event<2>>, Vec<Event<3>>>;

impl Events {
    pub(crate) fn push(&mut self, event: Event<3>) {
        match self {
            Self::Two(events) => events.push(event.flattened()),
            Self::Three(events) => events.push(event),
        }
    }

    pub(crate) fn clear(&mut self) {
        match self {
            Self::Two(events) => events.clear(),
            Self::Three(events) => events.clear(),
        }
    }
}
