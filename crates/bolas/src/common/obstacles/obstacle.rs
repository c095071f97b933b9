//! The public builder of one obstacle. It converts its arguments for [`ObstacleDef`].

use super::combine::Combine;
use super::definition::ObstacleDef;
use super::solid::Solid;
use super::whole::Whole;
use crate::common::error::Result;
use crate::common::math::{Real, to_dvec};
use crate::common::shape::Pose;

/// A solid shape with a material, a layer and perhaps a known motion.
///
/// Add it to [`Obstacles`](crate::Obstacles), which checks it. Positions are in the world. Each
/// shape has a centre, about which it is turned, and which a track or
/// [`move_to`](crate::Obstacles::move_to) places.
///
/// ```
/// use bolas::Obstacle;
/// let ramp = Obstacle::cuboid([4.0, 0.0], [3.0, 0.1]).angle(0.3).friction(0.8);
/// let lift = Obstacle::cuboid([9.0, 0.0], [1.0, 0.1]).velocity([0.0, 0.5]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Obstacle<const D: usize>(pub(super) ObstacleDef);

impl<const D: usize> Obstacle<D> {
    /// The checked obstacle, placed so that it is where it was defined at the time `now`.
    pub(crate) fn solid(&self, now: f64) -> Result<Solid> {
        self.0.solid(now)
    }

    /// Converts an obstacle that was defined in `frame` to world coordinates.
    pub(crate) fn out_of(self, frame: &Pose) -> Self {
        Self(self.0.out_of(frame))
    }

    #[inline]
    pub(crate) fn piece_of(self, whole: Whole) -> Self {
        Self(self.0.piece_of(whole))
    }

    /// Everything behind an endless plane, or a line in 2D. `normal` points out of the solid and
    /// may have any length. Its centre is `point`.
    #[doc(alias("half_space", "floor", "wall"))]
    pub fn plane<T: Real>(point: impl Into<[T; D]>, normal: impl Into<[T; D]>) -> Self {
        Self(ObstacleDef::plane(to_dvec(point), to_dvec(normal)))
    }

    /// A circle in 2D, a sphere in 3D.
    #[doc(alias("circle", "sphere", "peg"))]
    pub fn ball<T: Real>(center: impl Into<[T; D]>, radius: T) -> Self {
        Self(ObstacleDef::ball(to_dvec(center), radius.into()))
    }

    /// Everything within `radius` of a segment. Its centre is the segment's middle.
    #[doc(alias("segment", "edge"))]
    pub fn capsule<T: Real>(from: impl Into<[T; D]>, to: impl Into<[T; D]>, radius: T) -> Self {
        Self(ObstacleDef::capsule(to_dvec(from), to_dvec(to), radius.into()))
    }

    /// A rectangle in 2D, a box in 3D, reaching `half_extents` either way from its centre.
    #[doc(alias("box", "rectangle"))]
    pub fn cuboid<T: Real>(center: impl Into<[T; D]>, half_extents: impl Into<[T; D]>) -> Self {
        Self(ObstacleDef::cuboid(to_dvec(center), to_dvec(half_extents), D))
    }

    /// A convex polygon of 3 to 1,024 corners, in order either way round. It is solid in 2D and a
    /// flat, two-sided sheet in 3D. Its centre is the middle of the box around its points.
    pub fn polygon<T: Real>(points: impl IntoIterator<Item = impl Into<[T; D]>>) -> Self {
        Self(ObstacleDef::polygon(&mut points.into_iter().map(to_dvec), D))
    }

    /// One face of a mesh. Unlike [`polygon`](Self::polygon) it allocates nothing, and corners
    /// that are in line make a segment, not an error.
    pub fn triangle<T: Real>(points: [impl Into<[T; D]>; 3]) -> Self {
        Self(ObstacleDef::triangle(points.map(to_dvec), D))
    }

    /// A two-sided line through 2 to about four million points, for terrain. Repeat the first
    /// point to close it. Its centre is the middle of the box around its points.
    #[doc(alias("polyline", "terrain"))]
    pub fn chain<T: Real>(points: impl IntoIterator<Item = impl Into<[T; D]>>) -> Self {
        Self(ObstacleDef::chain(&mut points.into_iter().map(to_dvec)))
    }

    /// A level's triangles, each given by three indices into `vertices`, as one obstacle. They are
    /// two-sided sheets in 3D, and solid in 2D. Its centre is the middle of the box around its
    /// vertices.
    ///
    /// Triangles with no area are skipped, and an index past the last vertex is refused. The limits
    /// are about four million vertices and eight million triangles. Clones share the triangles, so
    /// one mesh can be added many times and [moved](crate::Obstacles::move_to) into place.
    #[doc(alias("trimesh", "level"))]
    pub fn mesh<T: Real>(
        vertices: impl IntoIterator<Item = impl Into<[T; D]>>,
        indices: impl IntoIterator<Item = [u32; 3]>,
    ) -> Self {
        Self(ObstacleDef::mesh(&mut vertices.into_iter().map(to_dvec), &mut indices.into_iter(), D))
    }

    /// Terrain in 3D, as a [`mesh`](Self::mesh) over a grid. `heights` lists one row after another.
    /// A row has `columns` heights and runs along x, and the rows follow each other along z.
    ///
    /// The grid is `scale.x` by `scale.z` in all, with its middle at `center`. A vertex is its
    /// height times `scale.y` above `center`. Each cell is cut from its corner of least x and
    /// greatest z to the opposite one. Turn the obstacle if y is not up.
    #[doc(alias("heightmap"))]
    pub fn heightfield<T: Real>(
        center: impl Into<[T; D]>,
        scale: impl Into<[T; D]>,
        columns: usize,
        heights: impl IntoIterator<Item = T>,
    ) -> Self {
        let heights = &mut heights.into_iter().map(Into::into);
        Self(ObstacleDef::heightfield((to_dvec(center), to_dvec(scale)), columns, heights, D))
    }

    /// The smallest convex solid around points, which may come in any order. It may have up to
    /// 1,024 corners. Its centre is the middle of the box around its points.
    #[doc(alias("convex_hull", "polyhedron"))]
    pub fn hull<T: Real>(points: impl IntoIterator<Item = impl Into<[T; D]>>) -> Self {
        Self(ObstacleDef::hull(&mut points.into_iter().map(to_dvec), D))
    }

    /// Grows the shape by this distance all round, which rounds its corners. Default 0. For a
    /// ball or a capsule it replaces the radius.
    pub fn radius(self, radius: impl Real) -> Self {
        Self(self.0.radius(radius.into()))
    }

    /// Tapers a capsule, as for a limb: this is its radius at `to`, and `radius` is that at `from`.
    /// Default: the same at both. A shot's [trust](crate::Doubt::IdealBounce) ends where it touches
    /// one that tapers.
    pub fn end_radius(self, radius: impl Real) -> Self {
        Self(self.0.end_radius(radius.into(), D))
    }

    /// Whether a ball, a capsule or a box keeps things inside it. Default `false`.
    ///
    /// All space around it is then solid, so give it a [`layer`](Self::layer) that only its contents
    /// hit. A shot's [trust](crate::Doubt::IdealBounce) ends where it touches one.
    pub fn inside(self, inside: bool) -> Self {
        Self(self.0.inside(inside))
    }

    /// Turns the shape about its centre, in radians from x toward y. Default 0.
    pub fn angle(self, radians: impl Real) -> Self {
        Self(self.0.angle(radians.into()))
    }

    /// Turns the shape about its centre by a quaternion, `[x, y, z, w]`, of any length. It
    /// replaces [`angle`](Self::angle). In 2D, x and y must be 0.
    pub fn rotation<T: Real>(self, quaternion: impl Into<[T; 4]>) -> Self {
        Self(self.0.rotation(quaternion.into().map(Into::into), D))
    }

    /// The fraction of its closing speed that a ball keeps: 0 gives no bounce, 1 loses nothing, and
    /// up to 10 makes a bumper. The engine's rule combines it with the ball's. By default the
    /// contact uses the ball's value.
    pub fn restitution(self, restitution: impl Real) -> Self {
        Self(self.0.restitution(restitution.into()))
    }

    /// Coulomb's coefficient of friction: 0 is ice, 1 is rubber. It is combined with that of the
    /// ball or rope. By default the contact uses the value of the ball or rope.
    pub fn friction(self, friction: impl Real) -> Self {
        Self(self.0.friction(friction.into()))
    }

    /// How its restitution combines with a shot's. Default: by the shot's rule, or the engine's.
    pub fn restitution_combine(self, rule: Combine) -> Self {
        Self(self.0.combine(0, rule))
    }

    /// How its friction combines with a shot's. Default: by the shot's rule, or the engine's.
    pub fn friction_combine(self, rule: Combine) -> Self {
        Self(self.0.combine(1, rule))
    }

    /// Whether it is a dynamic body in the game's engine, such as a crate. Default `false`. It
    /// would give way to a shot, so [trust](crate::Doubt::DynamicObstacle) ends where one touches
    /// it. Ropes and cloth ignore this.
    pub fn dynamic(self, dynamic: bool) -> Self {
        Self(self.0.dynamic(dynamic))
    }

    /// The layer that it is on, from 0 to 63. Default 0. A shot can choose which layers it hits.
    pub fn layer(self, layer: u32) -> Self {
        Self(self.0.layer(layer))
    }

    /// A steady velocity, in units per second, from the time when it is added. Default 0.
    pub fn velocity<T: Real>(self, velocity: impl Into<[T; D]>) -> Self {
        Self(self.0.velocity(to_dvec(velocity)))
    }

    /// A steady turn, in radians per second from x toward y, from the time when it is added.
    /// Default 0.
    pub fn spin(self, radians_per_second: impl Real) -> Self {
        Self(self.0.spin(radians_per_second.into()))
    }

    /// A steady turn about any axis, in radians per second. It replaces [`spin`](Self::spin).
    /// In 2D, x and y must be 0.
    pub fn angular_velocity<T: Real>(self, radians_per_second: impl Into<[T; 3]>) -> Self {
        Self(self.0.angular_velocity(to_dvec(radians_per_second), D))
    }

    /// The point that it spins about, such as a flipper's hinge. Default: its centre. A track and
    /// [`move_to`](crate::Obstacles::move_to) then place this point.
    pub fn pivot<T: Real>(self, pivot: impl Into<[T; D]>) -> Self {
        Self(self.0.pivot(to_dvec(pivot)))
    }

    /// Moves the centre through `(time, position)` keys: straight between them, still before the
    /// first and after the last. Times are seconds on the
    /// [obstacles' clock](crate::Obstacles::time), and must rise.
    pub fn track<T: Real>(self, keys: impl IntoIterator<Item = (T, impl Into<[T; D]>)>) -> Self {
        Self(
            self.0.track(
                &mut keys.into_iter().map(|(time, position)| (time.into(), to_dvec(position))),
            ),
        )
    }
}

impl Obstacle<3> {
    pub(crate) fn frustum(center: [f32; 3], half_height: f32, radii: [f32; 2]) -> Self {
        Self(ObstacleDef::frustum(to_dvec(center), half_height.into(), radii.map(f64::from)))
    }
}
