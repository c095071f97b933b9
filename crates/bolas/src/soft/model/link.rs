//! Whatever holds a particle to something outside its own rope.

use super::ids::{BodyId, ParticleId};
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LinkKind {
    /// Keeps a distance from another particle.
    Stick { other: ParticleId, length: f32 },
    /// Holds two particles together. `gap` is what is left between them, and shrinks to nothing.
    Joint { other: ParticleId, gap: Vec3 },
    /// Holds the particle at a point that is fixed in a body's frame.
    Tie { body: BodyId, offset: Vec3 },
    /// A mouse joint: it pulls toward a point, with no more force than the link's `strength`.
    Grab { target: Vec3 },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) particle: ParticleId,
    pub(crate) kind: LinkKind,
    /// A stick's direction when it was added. The line solver joins a net's sticks into lines by
    /// it.
    pub(crate) heading: Vec3,
    /// If the rope slides through `particle`, the coefficient of friction there.
    pub(crate) eyelet: Option<f32>,
    /// Extension per newton.
    pub(crate) compliance: f32,
    /// The force at which it breaks, or a grab slips.
    pub(crate) strength: f32,
    /// The force at the end of the last step. A stick's is negative when it is squeezed.
    pub(crate) tension: f32,
    /// The mean of that force over the last step.
    pub(crate) load: f32,
}

impl Link {
    pub(crate) fn new(particle: ParticleId, kind: LinkKind) -> Self {
        Self {
            particle,
            kind,
            heading: Vec3::X,
            eyelet: None,
            compliance: 0.0,
            strength: f32::INFINITY,
            tension: 0.0,
            load: 0.0,
        }
    }

    pub(crate) fn other_particle(&self) -> Option<ParticleId> {
        match self.kind {
            LinkKind::Stick { other, .. } | LinkKind::Joint { other, .. } => Some(other),
            LinkKind::Tie { .. } | LinkKind::Grab { .. } => None,
        }
    }

    /// Its two particles, if it is a stick with a length.
    pub(crate) fn stick_ends(&self) -> Option<[ParticleId; 2]> {
        let LinkKind::Stick { other, .. } = self.kind else { return None };
        Some([self.particle, other])
    }

    pub(crate) fn is_grab(&self) -> bool {
        matches!(self.kind, LinkKind::Grab { .. })
    }

    pub(crate) fn holds(&self, particle: ParticleId) -> bool {
        self.particle == particle || self.other_particle() == Some(particle)
    }
}
