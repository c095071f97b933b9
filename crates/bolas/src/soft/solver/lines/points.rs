//! An island's particles, as the solve sees them.
//!
//! Masses are counted in `unit`s. Displacements count from the start of the step, so that they
//! keep their digits however small the sub-step and however far the origin.

use crate::common::lanes::{LANES, Lanes, Lanes3, Quad, Wide, Wide3, quad, vector};
use fearless_simd::prelude::*;
use glam::{DVec3, Vec3};

/// A particle's index for each lane.
pub(super) type Indices = [u32; LANES];

/// A particle's mass is scaled up until its stiffness ratio, `inverse_mass * impulse / length`, is
/// down to this in each of its lines.
pub(super) const MAX_STIFFNESS_RATIO: f32 = 0.5;
/// The mass is also scaled up until a joint or a sharp obstacle moves the particle by less than
/// this fraction of an edge.
const MAX_POINT_CORRECTION: f32 = 0.05;

#[inline(always)]
pub(super) fn gather<S: Simd>(simd: S, quads: &[Quad], at: &Indices) -> (Wide3<S>, Wide<S>) {
    let mut picked = [[0.0; 4]; LANES];
    for lane in 0..LANES {
        picked[lane] = quads[at[lane] as usize];
    }
    Wide3::gather(simd, &picked)
}

#[inline(always)]
pub(super) fn scatter<S: Simd>(
    quads: &mut [Quad],
    at: &Indices,
    vector: Wide3<S>,
    fourth: Wide<S>,
) {
    let values = vector.scatter(fourth);
    for lane in 0..LANES {
        quads[at[lane] as usize] = values[lane];
    }
}

/// Adds a vector to each indexed particle. Lanes may share a particle.
#[inline(always)]
pub(super) fn scatter_add<S: Simd>(simd: S, quads: &mut [Quad], at: &Indices, change: Wide3<S>) {
    let changes = change.scatter(Wide::splat(simd, 0.0));
    for lane in 0..LANES {
        let (quad, change) = (&mut quads[at[lane] as usize], changes[lane]);
        *quad = [0, 1, 2, 3].map(|axis| quad[axis] + change[axis]);
    }
}

/// What every sub-step needs of eight particles.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    /// The displacement when the sub-step began.
    pub(super) start: Lanes3,
    /// The inverse of the true mass. It is 0 at a pin.
    pub(super) unscaled_inverse_mass: Lanes,
    /// The greatest `impulse / length` in this sub-step, if it came near [`MAX_STIFFNESS_RATIO`].
    pub(super) geometric_stiffness: Lanes,
    /// The soft forces, and the inverse of the scaled mass when they were found.
    pub(super) force: Lanes3,
    pub(super) held_inverse_mass: Lanes,
    /// The displacement that would end the soft forces' interval with no forces.
    pub(super) coasting: Lanes3,
    /// As in [`Points::places`].
    pub(super) place: Lanes3,
    pub(super) radius: Lanes,
}

/// The external forces on eight particles.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ExternalForces {
    pub(super) acceleration: Lanes3,
    pub(super) air: Lanes3,
    pub(super) damping: Lanes,
    pub(super) drag: Lanes,
    pub(super) pose_stiffness: Lanes,
    pub(super) pose_damping: Lanes,
    /// What a cloth's moving pose adds to `acceleration` over the whole step.
    pub(super) pose_drift: Lanes3,
}

/// Every list has a spare particle at its end, for empty lanes, and is padded to whole blocks.
#[derive(Clone, Debug, Default)]
pub(super) struct Points {
    pub(super) count: usize,
    pub(super) unit: f32,
    /// The sums of the masses and inverse masses of the particles that can move, and the greatest
    /// of those masses.
    pub(super) total_mass: f32,
    pub(super) total_inverse_mass: f32,
    pub(super) heaviest: f32,
    /// The displacement so far, packed with the inverse of the scaled mass.
    pub(super) moved: Vec<Quad>,
    /// Another list of that kind, on which bending and shear are solved.
    pub(super) spare: Vec<Quad>,
    /// The first particle's position, and each position from there when the step began.
    pub(super) origin: DVec3,
    pub(super) places: Vec<Quad>,
    /// `positions` holds the position when the step began, packed with the unscaled inverse mass.
    /// `residues` holds its rounding error, packed with
    /// [`Node::scaled_mass`](crate::soft::model::Node).
    pub(super) positions: Vec<Quad>,
    pub(super) residues: Vec<Quad>,
    /// Velocity, packed with the inverse mass. It holds the value at the start of the step until
    /// the step ends.
    pub(super) velocities: Vec<Quad>,
    /// The mean velocity over the last step. Mass that scaling adds starts with this velocity.
    pub(super) mean_velocities: Vec<Quad>,
    pub(super) blocks: Vec<Block>,
    /// One for each block, or a single one for all.
    pub(super) forces: Vec<ExternalForces>,
    /// Whether any particle's stiffness ratio came near its limit in the last sub-step.
    pub(super) is_loaded: bool,
    /// The impulses on each pin, summed over the step.
    pub(super) pin_impulses: Vec<Vec3>,
}

impl Points {
    #[inline(always)]
    pub(super) fn shift(&self, at: usize) -> Vec3 {
        vector(self.moved[at])
    }

    #[inline(always)]
    pub(super) fn inverse_mass(&self, at: usize) -> f32 {
        self.moved[at][3]
    }

    /// The displacement when the sub-step began.
    #[inline(always)]
    pub(super) fn start(&self, at: usize) -> Vec3 {
        self.blocks[at / LANES].start.lane(at % LANES)
    }

    /// The position when the step began.
    #[inline(always)]
    pub(super) fn origin(&self, at: usize) -> DVec3 {
        vector(self.positions[at]).as_dvec3() + vector(self.residues[at]).as_dvec3()
    }

    /// The particle's current position.
    #[inline(always)]
    pub(super) fn place(&self, at: usize) -> DVec3 {
        self.origin(at) + self.shift(at).as_dvec3()
    }

    /// The particle's position when the sub-step began.
    #[inline(always)]
    pub(super) fn place_before(&self, at: usize) -> DVec3 {
        self.origin(at) + self.start(at).as_dvec3()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, at: usize, impulse: Vec3) {
        let inverse_mass = self.inverse_mass(at);
        if inverse_mass > 0.0 {
            self.moved[at] = quad(self.shift(at) + impulse * inverse_mass, inverse_mass);
        } else {
            self.pin_impulses[at] += impulse;
        }
    }

    /// Applies an impulse to one point of a cloth, and asks for mass scaling, since the lines
    /// around that point would have to stretch to follow it.
    #[inline(always)]
    pub(super) fn push_with_mass_scaling(&mut self, at: usize, impulse: Vec3, edge_length: f32) {
        self.push(at, impulse);
        self.request_mass_scaling(
            at,
            impulse.length() * (MAX_STIFFNESS_RATIO / (MAX_POINT_CORRECTION * edge_length)),
        );
    }

    #[inline(always)]
    pub(super) fn request_mass_scaling(&mut self, at: usize, geometric_stiffness: f32) {
        let kept = &mut self.blocks[at / LANES].geometric_stiffness.0[at % LANES];
        *kept = if geometric_stiffness > *kept { geometric_stiffness } else { *kept };
        self.is_loaded |= geometric_stiffness * self.moved[at][3] > 0.25 * MAX_STIFFNESS_RATIO;
    }

    /// The positions of eight particles when the step began, with their rounding errors.
    #[inline(always)]
    pub(super) fn origins<S: Simd>(&self, simd: S, at: &Indices) -> Origins<S> {
        let (position, inverse_mass) = gather(simd, &self.positions, at);
        Origins { position, residue: gather(simd, &self.residues, at).0, inverse_mass }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Origins<S: Simd> {
    position: Wide3<S>,
    residue: Wide3<S>,
    /// The unscaled inverse mass.
    pub(super) inverse_mass: Wide<S>,
}

impl<S: Simd> Origins<S> {
    #[inline(always)]
    pub(super) fn to(self, other: Self) -> Wide3<S> {
        (other.position - self.position) + (other.residue - self.residue)
    }
}
