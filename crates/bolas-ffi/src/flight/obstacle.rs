//! The definition of one obstacle.

use super::combine::{BolasCombine, read_combine};
use crate::abi::*;
use bolas::Obstacle;
use std::mem::MaybeUninit;
use std::ptr::null;

/// An obstacle's shape, and the fields of its definition that give it.
#[repr(C)]
pub enum BolasShape {
    /// Not given.
    None = 0,
    /// point, normal: everything behind an endless plane, or a line in 2D.
    Plane = 1,
    /// center, radius: a circle or a sphere.
    Ball = 2,
    /// from, to, radius: everything within a distance of a segment.
    Capsule = 3,
    /// center, half_extents: a rectangle or a box.
    Cuboid = 4,
    /// points: a convex polygon of 3 to 1,024 corners. It is solid in 2D, and a sheet in 3D.
    Polygon = 5,
    /// points: one face of a mesh. Its three corners may be in line.
    Triangle = 6,
    /// points: a two-sided line, for terrain. Repeat the first point to close it.
    Chain = 7,
    /// vertices, indices: a level's triangles. Those with no area are skipped.
    Mesh = 8,
    /// center, scale, columns, heights: terrain over a grid along x and z, in 3D.
    Heightfield = 9,
    /// points: the smallest convex solid around them, of up to 1,024 corners.
    Hull = 10,
}

/// Where an obstacle is at a time on the obstacles' clock.
#[repr(C)]
pub struct BolasTrackKey {
    time: f64,
    position: BolasDVec,
}

/// A solid shape with a material, a layer and perhaps a known motion.
#[repr(C)]
pub struct BolasObstacleDef {
    size: u32,
    shape: MaybeUninit<BolasShape>,
    center: BolasDVec,
    half_extents: BolasDVec,
    point: BolasDVec,
    /// Out of the solid, of any length.
    normal: BolasDVec,
    from: BolasDVec,
    to: BolasDVec,
    points: *const BolasDVec,
    point_count: usize,
    /// A ball's or a capsule's. Any other shape grows by this much all round.
    radius: f64,
    /// Its turn about its centre, in radians from x toward y.
    angle: f64,
    /// If it is not all zeros it replaces angle.
    rotation: BolasDQuat,
    /// 0 is dead, and 1 loses nothing. Default: the ball's value stands for the pair.
    restitution: f64,
    /// 0 is ice, and 1 is rubber. Default: the ball's or the rope's value stands for the pair.
    friction: f64,
    /// From 0 to 63.
    layer: u32,
    /// A steady velocity, from the time when it is added.
    velocity: BolasDVec,
    /// A steady turn, in rad/s from x toward y.
    spin: f64,
    /// A steady turn about any axis. If it is not 0 it replaces spin.
    angular_velocity: BolasDVec,
    /// The point that it spins about, and that a track or a move places. Default: its centre.
    pivot: BolasDVec,
    /// Keys with rising times. It goes straight between them, and is still before and after.
    track: *const BolasTrackKey,
    track_count: usize,
    vertices: *const BolasDVec,
    vertex_count: usize,
    /// Three vertices for each triangle, counting from 0.
    indices: *const u32,
    index_count: usize,
    /// A heightfield's whole size along x and z. Its y multiplies the heights.
    scale: BolasDVec,
    /// The heights in each row, which runs along x.
    columns: u32,
    /// One row after another, in order of rising z.
    heights: *const f64,
    height_count: usize,
    restitution_combine: MaybeUninit<BolasCombine>,
    friction_combine: MaybeUninit<BolasCombine>,
    /// Whether a shot can push it, as it can a crate. Trust ends where one touches it.
    dynamic: bool,
    /// Tapers a capsule: its radius at `to`. Default: its radius at `from`.
    end_radius: f64,
    /// Whether a ball, a capsule or a cuboid keeps things inside it. All space around it is then solid.
    inside: bool,
}

impl Definition for BolasObstacleDef {
    fn defaults() -> Self {
        Self {
            size: 0,
            shape: MaybeUninit::new(BolasShape::None),
            center: BolasDVec::ZERO,
            half_extents: BolasDVec::ZERO,
            point: BolasDVec::ZERO,
            normal: BolasDVec::ZERO,
            from: BolasDVec::ZERO,
            to: BolasDVec::ZERO,
            points: null(),
            point_count: 0,
            radius: 0.0,
            angle: 0.0,
            rotation: BolasDQuat::default(),
            restitution: BOLAS_DEFAULT,
            friction: BOLAS_DEFAULT,
            layer: 0,
            velocity: BolasDVec::ZERO,
            spin: 0.0,
            angular_velocity: BolasDVec::ZERO,
            pivot: BolasDVec::UNSET,
            track: null(),
            track_count: 0,
            vertices: null(),
            vertex_count: 0,
            indices: null(),
            index_count: 0,
            scale: BolasDVec::ZERO,
            columns: 0,
            heights: null(),
            height_count: 0,
            restitution_combine: MaybeUninit::new(BolasCombine::None),
            friction_combine: MaybeUninit::new(BolasCombine::None),
            dynamic: false,
            end_radius: BOLAS_DEFAULT,
            inside: false,
        }
    }
}

impl BolasObstacleDef {
    unsafe fn outline<const D: usize>(&self) -> Result<Obstacle<D>> {
        use BolasShape::*;
        let shapes =
            [None, Plane, Ball, Capsule, Cuboid, Polygon, Triangle, Chain, Mesh, Heightfield, Hull];
        let read = BolasDVec::read::<D>;
        let points = || BolasDVec::read_all::<D>("points", self.points, self.point_count);
        Ok(match self.shape.pick("shape", shapes)? {
            None => return Err(Failure::invalid("shape", "must be given")),
            Plane => Obstacle::plane(read(self.point, "point")?, read(self.normal, "normal")?),
            Ball => Obstacle::ball(read(self.center, "center")?, self.radius),
            Capsule => {
                Obstacle::capsule(read(self.from, "from")?, read(self.to, "to")?, self.radius)
            }
            Cuboid => Obstacle::cuboid(
                read(self.center, "center")?,
                read(self.half_extents, "half_extents")?,
            ),
            Polygon => Obstacle::polygon(points()?),
            Triangle => match slice("points", self.points, self.point_count)? {
                &[a, b, c] => {
                    Obstacle::triangle([read(a, "points")?, read(b, "points")?, read(c, "points")?])
                }
                _ => return Err(Failure::invalid("point_count", "must be 3 for a triangle")),
            },
            Chain => Obstacle::chain(points()?),
            Mesh => match slice("indices", self.indices, self.index_count)?.as_chunks() {
                (triangles, []) => Obstacle::mesh(
                    BolasDVec::read_all::<D>("vertices", self.vertices, self.vertex_count)?,
                    triangles.iter().copied(),
                ),
                _ => return Err(Failure::invalid("indices", "must have three for each triangle")),
            },
            Heightfield => Obstacle::heightfield(
                read(self.center, "center")?,
                read(self.scale, "scale")?,
                self.columns as usize,
                slice("heights", self.heights, self.height_count)?.iter().copied(),
            ),
            Hull => Obstacle::hull(points()?),
        })
    }

    pub(super) unsafe fn build<const D: usize>(self) -> Result<Obstacle<D>> {
        let mut obstacle = self.outline::<D>()?.layer(self.layer);
        set!(obstacle, self: radius, angle, restitution, friction, spin, dynamic; velocity, pivot);
        set!(obstacle, self: inside, end_radius);
        if let Some(rule) = read_combine("restitution_combine", &self.restitution_combine)? {
            obstacle = obstacle.restitution_combine(rule);
        }
        if let Some(rule) = read_combine("friction_combine", &self.friction_combine)? {
            obstacle = obstacle.friction_combine(rule);
        }
        if let Some(rotation) = self.rotation.nonzero() {
            obstacle = obstacle.rotation(rotation);
        }
        if let Some(spin) = self.angular_velocity.nonzero() {
            obstacle = obstacle.angular_velocity(spin);
        }
        let keys = slice("track", self.track, self.track_count)?;
        if !keys.is_empty() {
            let keys = keys.iter().map(|key| Ok((key.time, key.position.read::<D>("track")?)));
            obstacle = obstacle.track(keys.collect::<Result<Vec<_>>>()?);
        }
        Ok(obstacle)
    }
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_obstacle_def_init(
    def: *mut BolasObstacleDef,
    size: usize,
) -> BolasStatus {
    Definition::init(def, size)
}
