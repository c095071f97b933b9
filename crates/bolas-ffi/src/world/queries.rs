//! Picking things with a ray or a pointer, and cutting them with a stroke.

use super::BolasWorld;
use crate::abi::*;
use bolas::{Cut, Found, Spot, Swipe};

/// A point on a rope, a cloth or a stick. If all three ids are 0, it is on a lone particle.
#[repr(C)]
#[derive(Default)]
pub struct BolasSpot {
    rope: BolasRopeId,
    cloth: BolasClothId,
    stick: BolasStickId,
    /// That thing's nearest particle, to grab or push.
    particle: BolasParticleId,
    /// A rope's segment, as bolas_world_cut takes it.
    segment: u32,
    /// How far along that segment, from 0 to 1.
    share: f32,
    point: BolasVec,
    /// The unit vector out of the surface, or 0 on the very centre line.
    normal: BolasVec,
    /// How far the ray went, or how far the point is.
    distance: f32,
}

impl<const D: usize> From<Spot<D>> for BolasSpot {
    fn from(spot: Spot<D>) -> Self {
        let place = Self {
            particle: spot.particle.to_bits(),
            point: spot.point.into(),
            normal: spot.normal.into(),
            distance: spot.distance,
            ..Self::default()
        };
        match spot.found {
            Found::Rope { rope, segment, share, .. } => {
                Self { rope: rope.to_bits(), segment: narrow(segment), share, ..place }
            }
            Found::Cloth { cloth, .. } => Self { cloth: cloth.to_bits(), ..place },
            Found::Stick { stick, .. } => Self { stick: stick.to_bits(), ..place },
            _ => place,
        }
    }
}

/// A cutting stroke: a point that moves in 2D, or a blade that moves in 3D.
#[repr(C)]
pub struct BolasSwipeDef {
    size: u32,
    /// The point, or the blade's hilt, before the stroke.
    from: BolasVec,
    /// The same after it.
    to: BolasVec,
    /// In 3D only: the blade's other end before the stroke. Default: not given.
    tip_from: BolasVec,
    /// The same after it.
    tip_to: BolasVec,
    /// The seconds that it took, so that a swinging rope cannot slip between two frames' strokes.
    duration: f32,
}

impl Definition for BolasSwipeDef {
    fn defaults() -> Self {
        let ([from, to], [tip_from, tip_to]) = ([BolasVec::ZERO; 2], [BolasVec::UNSET; 2]);
        Self { size: 0, from, to, tip_from, tip_to, duration: 0.0 }
    }
}

impl BolasSwipeDef {
    fn build<const D: usize>(self) -> Result<Swipe<D>> {
        let (from, to) = (self.from.read::<D>("from")?, self.to.read::<D>("to")?);
        let tips = (self.tip_from.given::<D>("tip_from")?, self.tip_to.given::<D>("tip_to")?);
        let swipe = match tips {
            (None, None) if D == 2 => Swipe::line(from, to),
            (Some(tip_from), Some(tip_to)) if D == 3 => {
                Swipe::blade([from, tip_from], [to, tip_to])
            }
            _ => {
                return Err(Failure::invalid(
                    "tip_from",
                    "and `tip_to` must be given in 3D, and not in 2D",
                ));
            }
        };
        Ok(swipe.duration(self.duration))
    }
}

/// One thing that a swipe parted: a rope, a cloth or a stick. The other two ids are 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BolasCut {
    /// It is now the piece that holds its start.
    rope: BolasRopeId,
    /// Its new particles are in the world's events.
    cloth: BolasClothId,
    /// It is gone.
    stick: BolasStickId,
    /// The new rope that holds the end.
    piece: BolasRopeId,
    /// The rope's segment that parted.
    segment: u32,
    /// Where the blade met it.
    position: BolasVec,
}

fn cut<const D: usize>(cut: Cut<D>) -> Option<BolasCut> {
    let at = |position: [f32; D]| BolasCut { position: position.into(), ..BolasCut::default() };
    Some(match cut {
        Cut::Rope { rope, piece, segment, position, .. } => BolasCut {
            rope: rope.to_bits(),
            piece: piece.to_bits(),
            segment: narrow(segment),
            ..at(position)
        },
        Cut::Cloth { cloth, position, .. } => BolasCut { cloth: cloth.to_bits(), ..at(position) },
        Cut::Stick { stick, position, .. } => BolasCut { stick: stick.to_bits(), ..at(position) },
        _ => return None,
    })
}

/// The first rope, cloth, stick or particle that a ray hits. `radius` thickens the ray.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_ray(
    world: Option<&BolasWorld>,
    from: BolasVec,
    to: BolasVec,
    radius: f32,
    out: *mut BolasSpot,
    size: usize,
    found: Option<&mut bool>,
) -> BolasStatus {
    search(out, size, found, || {
        in_world!(world, {
            let (from, to) = (from.read::<D>("from")?, to.read::<D>("to")?);
            Ok(world.ray(from, to, radius)?.map(Into::into))
        })
    })
}

/// The nearest point of any rope, cloth, stick or particle within `reach`, which may be INFINITY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_nearest(
    world: Option<&BolasWorld>,
    point: BolasVec,
    reach: f32,
    out: *mut BolasSpot,
    size: usize,
    found: Option<&mut bool>,
) -> BolasStatus {
    search(out, size, found, || {
        in_world!(world, Ok(world.nearest(point.read::<D>("point")?, reach)?.map(Into::into)))
    })
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_swipe_def_init(def: *mut BolasSwipeDef, size: usize) -> BolasStatus {
    Definition::init(def, size)
}

/// Cuts every rope, cloth and stick that a stroke crosses where it is drawn, and counts the cuts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_swipe(
    world: Option<&mut BolasWorld>,
    def: *const BolasSwipeDef,
    count: Option<&mut usize>,
) -> BolasStatus {
    report(count, || {
        let (BolasWorld { any, cuts, .. }, def) =
            (need("world", world)?, Definition::read("def", def)?);
        each!(any, |world| {
            let made = world.swipe(&def.build()?)?;
            cuts.clear();
            cuts.extend(made.into_iter().filter_map(cut));
        });
        Ok(cuts.len())
    })
}

/// Lists what the last swipe parted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_cuts(
    world: Option<&BolasWorld>,
    out: *mut BolasCut,
    size: usize,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::of_records(out, size, capacity, count)?;
        list.fill(need("world", world)?.cuts.iter().copied())
    })
}
