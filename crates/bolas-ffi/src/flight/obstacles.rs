//! A set of obstacles, on its own or inside a world.

use super::obstacle::BolasObstacleDef;
use crate::abi::*;
use crate::world::BolasWorld;
use bolas::{ObstacleId, Obstacles, Sweep, World};

// A standalone set is stored as a world that is never stepped. The handle of a world's set can then
// be the world's own pointer, which stays valid when a restore replaces the world's contents.
/// Obstacles in a spatial index, with a clock that says how far the moving ones have got.
/// cbindgen:no-export
#[repr(C)]
pub struct BolasObstacles(BolasWorld);

impl BolasObstacles {
    pub(super) fn get<const D: usize>(&self) -> Result<&Obstacles<D>> {
        Ok(self.0.any.get::<World<D>>("obstacles")?.obstacles())
    }
}

macro_rules! read {
    ($handle:ident, |$set:ident| $body:expr) => {
        each!(&need("obstacles", $handle)?.0.any, |world| {
            let $set = world.obstacles();
            $body
        })
    };
}

macro_rules! change {
    ($handle:ident, |$set:ident| $body:expr) => {
        each!(&mut need("obstacles", $handle)?.0.any, |world| {
            let $set = world.obstacles_mut();
            $body
        })
    };
}

/// A set of obstacles as it is now.
#[repr(C)]
pub struct BolasObstaclesState {
    dimension: u32,
    obstacle_count: u32,
    /// Its clock, in seconds.
    time: f64,
}

/// A ball on a straight path. With radius 0 it is a ray.
#[repr(C)]
pub struct BolasSweepDef {
    size: u32,
    from: BolasDVec,
    to: BolasDVec,
    radius: f64,
    /// When it sets off and arrives, in seconds from now, for moving obstacles.
    during: [f64; 2],
    /// A bit for each layer that it hits. Default: all.
    layers: u64,
}

impl Definition for BolasSweepDef {
    fn defaults() -> Self {
        let [from, to] = [BolasDVec::ZERO; 2];
        Self { size: 0, from, to, radius: 0.0, during: [0.0; 2], layers: u64::MAX }
    }
}

impl<const D: usize> From<&Sweep<D>> for BolasSweepDef {
    fn from(sweep: &Sweep<D>) -> Self {
        let ([from, to], size) = (sweep.ends().map(Into::into), narrow(size_of::<Self>()));
        let layers = layer_mask(|layer| sweep.wants_layer(layer));
        Self { size, from, to, radius: sweep.radius(), during: sweep.times(), layers }
    }
}

/// Where a sweep meets a surface.
#[repr(C)]
#[derive(Default)]
pub struct BolasTouch {
    obstacle: BolasObstacleId,
    /// The share of the path that the ball has travelled, from 0 to 1.
    fraction: f64,
    point: BolasDVec,
    normal: BolasDVec,
}

/// Makes an empty set, at time 0.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_obstacles_create(
    dimension: u32,
    out: Option<&mut *mut BolasObstacles>,
) -> BolasStatus {
    create(out, || {
        let mut holder = BolasWorld::new(dimension, BolasVec::ZERO)?;
        holder.only_obstacles = true;
        Ok(BolasObstacles(holder))
    })
}

/// Frees a set. NULL is allowed, and a world's own set is left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_obstacles_destroy(obstacles: *mut BolasObstacles) {
    if obstacles.as_ref().is_some_and(|obstacles| obstacles.0.only_obstacles) {
        destroy(obstacles);
    }
}

/// What a world's ropes and cloth collide with. Shots can be predicted among them too. The set is
/// part of the world: it lasts as long, its clock is the world's, and changing it changes the world.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_obstacles(
    world: *mut BolasWorld,
    out: Option<&mut *mut BolasObstacles>,
) -> BolasStatus {
    guard(|| {
        *need("out", out)? = world.cast();
        if world.is_null() { Err(Failure::null("world")) } else { Ok(()) }
    })
}

/// Reads a set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_obstacles_state(
    obstacles: Option<&BolasObstacles>,
    out: *mut BolasObstaclesState,
    size: usize,
) -> BolasStatus {
    record(out, size, || {
        Ok(read!(obstacles, |set| BolasObstaclesState {
            dimension: narrow(D),
            obstacle_count: narrow(set.len()),
            time: set.time(),
        }))
    })
}

/// Lists every obstacle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_obstacles_ids(
    obstacles: Option<&BolasObstacles>,
    out: *mut BolasObstacleId,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::new(out, capacity, count)?;
        read!(obstacles, |set| list.fill(set.ids().map(ObstacleId::to_bits)))
    })
}

/// Checks an obstacle and adds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_obstacles_add(
    obstacles: Option<&mut BolasObstacles>,
    def: *const BolasObstacleDef,
    id: Option<&mut BolasObstacleId>,
) -> BolasStatus {
    report(id, || {
        Ok(change!(obstacles, |set| set.add(&Definition::read("def", def)?.build()?))?.to_bits())
    })
}

/// Gives an obstacle a new definition, and keeps its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_obstacles_replace(
    obstacles: Option<&mut BolasObstacles>,
    obstacle: BolasObstacleId,
    def: *const BolasObstacleDef,
) -> BolasStatus {
    let id = ObstacleId::from_bits(obstacle);
    guard(
        || Ok(change!(obstacles, |set| set.replace(id, &Definition::read("def", def)?.build()?))?),
    )
}

/// Puts an obstacle's centre, or its pivot if it has one, at a position now. It keeps its velocity
/// and spin, and leaves its track.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_obstacles_move_to(
    obstacles: Option<&mut BolasObstacles>,
    obstacle: BolasObstacleId,
    position: BolasDVec,
) -> BolasStatus {
    let id = ObstacleId::from_bits(obstacle);
    guard(|| Ok(change!(obstacles, |set| set.move_to(id, position.read::<D>("position")?))?))
}

/// Removes an obstacle.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_obstacles_remove(
    obstacles: Option<&mut BolasObstacles>,
    obstacle: BolasObstacleId,
) -> BolasStatus {
    guard(|| Ok(change!(obstacles, |set| set.remove(ObstacleId::from_bits(obstacle)))?))
}

/// Where an obstacle's centre is now.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_obstacles_center(
    obstacles: Option<&BolasObstacles>,
    obstacle: BolasObstacleId,
    out: Option<&mut BolasDVec>,
) -> BolasStatus {
    let id = ObstacleId::from_bits(obstacle);
    guard(|| {
        *need("out", out)? = read!(obstacles, |set| set.center::<f64>(id)?.into());
        Ok(())
    })
}

/// Sets the clock, which moves every obstacle that has a velocity, a spin or a track.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_obstacles_set_time(
    obstacles: Option<&mut BolasObstacles>,
    seconds: f64,
) -> BolasStatus {
    guard(|| Ok(change!(obstacles, |set| set.set_time(seconds))?))
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_sweep_def_init(def: *mut BolasSweepDef, size: usize) -> BolasStatus {
    Definition::init(def, size)
}

/// The first surface that a ball meets. One that it starts in touch with counts, unless it is leaving.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_obstacles_sweep(
    obstacles: Option<&BolasObstacles>,
    def: *const BolasSweepDef,
    out: *mut BolasTouch,
    size: usize,
    found: Option<&mut bool>,
) -> BolasStatus {
    search(out, size, found, || {
        let def = Definition::read("def", def)?;
        Ok(read!(obstacles, |set| {
            let sweep =
                Sweep::new(def.from.read::<D>("from")?, def.to.read::<D>("to")?, def.radius);
            let sweep = sweep.during(def.during[0], def.during[1]).layers(layers(def.layers));
            sweep.cast(set)?.map(|touch| BolasTouch {
                obstacle: touch.obstacle().to_bits(),
                fraction: touch.fraction(),
                point: touch.point().into(),
                normal: touch.normal().into(),
            })
        }))
    })
}
