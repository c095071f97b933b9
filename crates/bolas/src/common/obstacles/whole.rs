//! What Rapier's contact rule needs to know about a compound or mesh collider, which the adapter
//! passes in as separate convex pieces.

/// The collider that a piece belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Whole {
    /// How far the collider reaches from its own origin.
    pub extent: f32,
    /// Its rotation, as a quaternion.
    pub rotation: Unit<4>,
    /// The part of its rounding that contacts see and sweeps do not.
    pub skin: f32,
    /// Pieces have seams only with those of the same child of a compound.
    pub child: u32,
    /// Whether its pieces come in the order in which the engine finds them.
    pub ordered: bool,
    /// How its pieces meet.
    pub seams: Seams,
    /// How a fast ball is stopped by it.
    pub swept: Swept,
    /// Whether the engine treats the collider as static whenever it has no velocity.
    pub fixed: bool,
    /// Whether the contact rule is exact for this collider and the ball. If not, trust ends at the
    /// first contact.
    pub exact: bool,
}

/// How the pieces of a collider meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seams {
    /// Each is a shape of its own, and a ball can trip on its edge.
    Rough,
    /// An internal edge makes a contact only if no neighbouring piece is nearer.
    Smooth,
    /// A contact normal may tilt from the face's normal by up to twice the tilt of the nearest edge
    /// normal.
    Limited {
        /// The mean normals at the piece's edges, in the world.
        normals: [Unit<3>; 3],
        /// Whether the back of the face collides. If not, a ball passes through from behind.
        two_sided: bool,
    },
}

/// A unit vector stored to four decimal places, in 16 bits each, because every obstacle has room
/// for a [`Whole`] and should stay small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit<const N: usize>([i16; N]);

impl<const N: usize> Unit<N> {
    /// The unit vector along a vector of any length. Missing components are 0.
    pub fn along(parts: &[f32]) -> Self {
        let scale = f32::from(i16::MAX) / parts.iter().map(|part| part * part).sum::<f32>().sqrt();
        Self(std::array::from_fn(|at| parts.get(at).map_or(0, |part| (part * scale) as i16)))
    }

    /// The components, scaled by an arbitrary factor. The caller normalises them.
    pub(crate) fn parts(self) -> [f64; N] {
        self.0.map(f64::from)
    }
}

/// How the engine sweeps a fast ball against a collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swept {
    /// As one convex shape.
    Convex,
    /// As a mesh.
    Mesh,
    /// As a mesh that collides only from the front.
    OneSidedMesh,
    /// As a compound.
    Compound,
    /// The ball stops at the surface, rather than one slop inside it.
    ToSurface,
    /// The engine does not sweep against it.
    Never,
}
