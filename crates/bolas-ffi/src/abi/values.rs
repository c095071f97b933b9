//! Vectors and ids. These structs never grow.

use super::{BOLAS_DEFAULT, Failure, Result, Setting, UNSET, slice};

/// Names an obstacle until it is removed.
pub type BolasObstacleId = u64;
/// Names a particle, on its own or in a rope or a cloth, until it is removed or reeled in.
pub type BolasParticleId = u64;
/// Names a stick, a joint or a tie until it breaks or is removed.
pub type BolasStickId = u64;
/// Names a rope until it is removed. After a cut it names the piece that holds its start.
pub type BolasRopeId = u64;
/// Names a cloth, with all that is torn from it, until it is removed.
pub type BolasClothId = u64;
/// Names an anchor until it is removed.
pub type BolasAnchorId = u64;
/// Names a rigid body until it is removed.
pub type BolasBodyId = u64;
/// Names a character until it is removed.
pub type BolasCharacterId = u64;
/// Names a bone chain until it or its character is removed.
pub type BolasChainId = u64;

/// A vector in a world. In 2D, z is 0.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct BolasVec {
    x: f32,
    y: f32,
    z: f32,
}

/// A vector for flight and obstacles. In 2D, z is 0.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct BolasDVec {
    x: f64,
    y: f64,
    z: f64,
}

/// A rotation, of any length. All zeros means that none is given.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct BolasQuat {
    x: f32,
    y: f32,
    z: f32,
    w: f32,
}

/// A rotation for obstacles, of any length. All zeros means that none is given.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct BolasDQuat {
    x: f64,
    y: f64,
    z: f64,
    w: f64,
}

/// Texture coordinates.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BolasUv {
    u: f32,
    v: f32,
}

macro_rules! conversions {
    ($vector:ident, $quaternion:ident, $number:ty, $unset:expr) => {
        impl $vector {
            pub(crate) const ZERO: Self = Self { x: 0.0, y: 0.0, z: 0.0 };
            pub(crate) const UNSET: Self = Self { x: $unset, y: $unset, z: $unset };

            pub(crate) fn parts<const D: usize>(self) -> [$number; D] {
                std::array::from_fn(|axis| [self.x, self.y, self.z][axis])
            }

            pub(crate) fn read<const D: usize>(self, field: &str) -> Result<[$number; D]> {
                if D == 2 && self.z != 0.0 {
                    let problem = format_args!("must have a z of 0 in 2D, not {:?}", self.z);
                    return Err(Failure::invalid(field, problem));
                }
                Ok(self.parts())
            }

            pub(crate) fn given<const D: usize>(self, field: &str) -> Result<Option<[$number; D]>> {
                let parts = self.parts::<3>().map(|part| part.given().unwrap_or(0.0));
                (self != Self::UNSET).then(|| Self::from(parts).read(field)).transpose()
            }

            /// An axis of rotation, which has three parts in 2D too.
            pub(crate) fn nonzero(self) -> Option<[$number; 3]> {
                (self != Self::ZERO).then(|| self.parts())
            }

            pub(crate) unsafe fn read_all<const D: usize>(
                field: &str,
                vectors: *const Self,
                count: usize,
            ) -> Result<impl Iterator<Item = [$number; D]>> {
                let vectors = slice(field, vectors, count)?;
                vectors.iter().try_for_each(|vector| vector.read::<D>(field).map(drop))?;
                Ok(vectors.iter().map(|vector| vector.parts()))
            }
        }

        impl<const D: usize> From<[$number; D]> for $vector {
            fn from(parts: [$number; D]) -> Self {
                Self { x: parts[0], y: parts[1], z: parts.get(2).copied().unwrap_or(0.0) }
            }
        }

        impl $quaternion {
            pub(crate) fn nonzero(self) -> Option<[$number; 4]> {
                (self != Self::default()).then_some([self.x, self.y, self.z, self.w])
            }
        }
    };
}

conversions!(BolasVec, BolasQuat, f32, UNSET);
conversions!(BolasDVec, BolasDQuat, f64, BOLAS_DEFAULT);

impl From<[f32; 4]> for BolasQuat {
    fn from([x, y, z, w]: [f32; 4]) -> Self {
        Self { x, y, z, w }
    }
}

impl From<[f32; 2]> for BolasUv {
    fn from([u, v]: [f32; 2]) -> Self {
        Self { u, v }
    }
}

impl From<BolasUv> for [f32; 2] {
    fn from(uv: BolasUv) -> Self {
        [uv.u, uv.v]
    }
}
