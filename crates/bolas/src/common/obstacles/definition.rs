//! Builds and checks one obstacle. Nothing here is generic, so it is compiled once.

use super::combine::Combine;
use super::level;
use super::points::{MOST_POINTS, centred};
use super::solid::{Layers, Material, Solid};
use super::variant::Variant;
use super::whole::Whole;
use crate::common::error::{Error, Result, check};
use crate::common::shape::{
    Bounds, Chain, Core, Frustum, MOST_CORNERS, Motion, Polygon, Pose, Shape, Track,
};
use glam::{DQuat, DVec3};

/// The contents of an [`Obstacle`](crate::Obstacle), which documents each method: the solid so far,
/// or the first error.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ObstacleDef(Result<Solid>, Variant);

impl ObstacleDef {
    fn build(make: impl FnOnce() -> Result<(Shape, DVec3, f64)>) -> Self {
        Self(
            make().map(|(shape, center, rounding)| {
                let (motion, material) = (Motion::still(center), Material::default());
                Solid { shape, rounding, motion, material, layer: 0, stamp: 0, whole: None }
            }),
            Variant::default(),
        )
    }

    /// Applies a setter, keeping the first error for the call that uses the definition.
    fn change(self, change: impl FnOnce(&mut Solid) -> Result<()>) -> Self {
        Self(self.0.and_then(|mut solid| change(&mut solid).map(|()| solid)), self.1)
    }

    /// The checked obstacle, which is where it was defined to be at the time `now`.
    pub(super) fn solid(&self, now: f64) -> Result<Solid> {
        let mut solid = self.0.clone()?;
        self.1.apply(&mut solid)?;
        if solid.motion.track.is_some() && solid.motion.velocity != DVec3::ZERO {
            return Err(Error::invalid("velocity", "cannot be given along with a `track`"));
        }
        solid.motion.since = now;
        Ok(solid)
    }

    /// The same obstacle in the world, if it was defined in this frame.
    pub(super) fn out_of(self, frame: &Pose) -> Self {
        self.change(|Solid { motion, .. }| {
            let (origin, rotation) = (motion.pose.origin, motion.pose.rotation);
            motion.pose = Pose { origin: frame.world(origin), rotation: frame.rotation * rotation };
            for direction in [&mut motion.arm, &mut motion.velocity, &mut motion.spin] {
                *direction = frame.turn(*direction);
            }
            if let Some(track) = &mut motion.track {
                let keys = track.keys().iter().map(|&(time, at)| (time, frame.world(at)));
                *track = Track::new(keys.collect());
            }
            Ok(())
        })
    }

    #[inline]
    pub(super) fn piece_of(self, whole: Whole) -> Self {
        Self(self.0.map(|solid| Solid { whole: Some(whole), ..solid }), self.1)
    }

    pub(super) fn plane(point: DVec3, normal: DVec3) -> Self {
        Self::build(|| {
            let normal = check::direction("normal", normal)?;
            let point = check::vector("point", point)?;
            Ok((Shape::Convex(Core::Plane { normal }), point, 0.0))
        })
    }

    pub(super) fn ball(center: DVec3, radius: f64) -> Self {
        Self::build(|| {
            let center = check::vector("center", center)?;
            Ok((Shape::Convex(Core::Point), center, check::non_negative("radius", radius)?))
        })
    }

    pub(super) fn capsule(from: DVec3, to: DVec3, radius: f64) -> Self {
        Self::build(|| {
            let from = check::vector("from", from)?;
            let to = check::vector("to", to)?;
            let center = (from + to) / 2.0;
            let core = Core::Segment { from: from - center, to: to - center };
            Ok((Shape::Convex(core), center, check::non_negative("radius", radius)?))
        })
    }

    pub(super) fn cuboid(center: DVec3, half_extents: DVec3, dimensions: usize) -> Self {
        Self::build(|| {
            let (center, half) = (check::vector("center", center)?, half_extents);
            for extent in half.to_array() {
                check::non_negative("half_extents", extent)?;
            }
            Ok((Shape::Convex(Core::Cuboid { half, flat: dimensions == 2 }), center, 0.0))
        })
    }

    pub(super) fn polygon(points: &mut dyn Iterator<Item = DVec3>, dimensions: usize) -> Self {
        Self::build(|| {
            let (corners, center) = centred("points", points, MOST_CORNERS)?;
            let polygon = Polygon::new(corners, dimensions == 2);
            let polygon = polygon.map_err(|problem| Error::invalid("points", problem))?;
            Ok((Shape::Convex(Core::Polygon(polygon)), center, 0.0))
        })
    }

    pub(super) fn triangle(points: [DVec3; 3], dimensions: usize) -> Self {
        Self::build(|| {
            points.iter().try_for_each(|point| check::vector("points", *point).map(drop))?;
            let center = Bounds::around(points).center();
            let core = Core::triangle(points.map(|point| point - center), dimensions == 2);
            Ok((Shape::Convex(core), center, 0.0))
        })
    }

    pub(super) fn chain(points: &mut dyn Iterator<Item = DVec3>) -> Self {
        Self::build(|| {
            let (mut points, center) = centred("points", points, MOST_POINTS)?;
            points.dedup();
            if points.len() < 2 {
                return Err(Error::invalid("points", "must hold at least two different points"));
            }
            Ok((Shape::Chain(Chain::new(points)), center, 0.0))
        })
    }

    pub(super) fn mesh(
        vertices: &mut dyn Iterator<Item = DVec3>,
        indices: &mut dyn Iterator<Item = [u32; 3]>,
        dimensions: usize,
    ) -> Self {
        Self::unrounded(level::mesh(vertices, indices, dimensions))
    }

    pub(super) fn heightfield(
        center_and_scale: (DVec3, DVec3),
        columns: usize,
        heights: &mut dyn Iterator<Item = f64>,
        dimensions: usize,
    ) -> Self {
        Self::unrounded(level::heightfield(center_and_scale, columns, heights, dimensions))
    }

    pub(super) fn hull(points: &mut dyn Iterator<Item = DVec3>, dimensions: usize) -> Self {
        Self::unrounded(level::hull(points, dimensions))
    }

    fn unrounded(built: Result<(Shape, DVec3)>) -> Self {
        Self::build(|| built.map(|(shape, center)| (shape, center, 0.0)))
    }

    pub(super) fn radius(self, radius: f64) -> Self {
        self.change(|solid| {
            solid.rounding = check::non_negative("radius", radius)?;
            Ok(())
        })
    }

    pub(super) fn end_radius(self, radius: f64, dimensions: usize) -> Self {
        Self(self.0, Variant { end_radius: Some((radius, dimensions == 2)), ..self.1 })
    }

    pub(super) fn inside(self, inside: bool) -> Self {
        Self(self.0, Variant { inside, ..self.1 })
    }

    pub(super) fn angle(self, radians: f64) -> Self {
        self.change(|solid| {
            let turn = DVec3::Z * check::finite("angle", radians)?;
            solid.motion.pose.rotation = Pose::rotation_by(turn);
            Ok(())
        })
    }

    pub(super) fn rotation(self, quaternion: [f64; 4], dimensions: usize) -> Self {
        self.change(|solid| {
            let rotation = DQuat::from_array(quaternion);
            check::rotation_axis("rotation", rotation.xyz(), dimensions)?;
            check::finite("rotation", rotation.w)?;
            if rotation.length() < 1e-30 {
                return Err(Error::invalid("rotation", "must not be all zeros"));
            }
            solid.motion.pose.rotation = rotation.normalize();
            Ok(())
        })
    }

    pub(super) fn restitution(self, restitution: f64) -> Self {
        self.change(|solid| {
            solid.material.restitution = Some(restitution);
            solid.material.check()
        })
    }

    pub(super) fn friction(self, friction: f64) -> Self {
        self.change(|solid| {
            solid.material.friction = Some(friction);
            solid.material.check()
        })
    }

    /// `index` is 0 for restitution and 1 for friction.
    pub(super) fn combine(self, index: usize, rule: Combine) -> Self {
        self.change(|solid| {
            solid.material.combine[index] = Some(rule);
            Ok(())
        })
    }

    pub(super) fn dynamic(self, dynamic: bool) -> Self {
        self.change(|solid| {
            solid.material.dynamic = dynamic;
            Ok(())
        })
    }

    pub(super) fn layer(self, layer: u32) -> Self {
        self.change(|solid| {
            solid.layer = check::within("layer", layer, 0.0, Layers::HIGHEST.into())?;
            Ok(())
        })
    }

    pub(super) fn velocity(self, velocity: DVec3) -> Self {
        self.change(|solid| {
            solid.motion.velocity = check::vector("velocity", velocity)?;
            Ok(())
        })
    }

    pub(super) fn spin(self, radians_per_second: f64) -> Self {
        self.change(|solid| {
            solid.motion.spin = DVec3::Z * check::finite("spin", radians_per_second)?;
            Ok(())
        })
    }

    pub(super) fn angular_velocity(self, spin: DVec3, dimensions: usize) -> Self {
        self.change(|solid| {
            solid.motion.spin = check::rotation_axis("angular_velocity", spin, dimensions)?;
            Ok(())
        })
    }

    pub(super) fn pivot(self, pivot: DVec3) -> Self {
        self.change(|solid| {
            solid.motion.arm = solid.motion.pose.origin - check::vector("pivot", pivot)?;
            Ok(())
        })
    }

    pub(super) fn track(self, keys: &mut dyn Iterator<Item = (f64, DVec3)>) -> Self {
        self.change(|solid| {
            let mut checked: Vec<(f64, DVec3)> = Vec::new();
            for (time, position) in keys {
                let time = check::finite("track", time)?;
                if let Some((last, _)) = checked.last().filter(|(last, _)| time - last < 1e-12) {
                    let problem = format_args!("needs times that rise, but {time} follows {last}");
                    return Err(Error::invalid("track", problem));
                }
                checked.push((time, check::vector("track", position)?));
                check::count("track", checked.len(), MOST_POINTS)?;
            }
            if checked.is_empty() {
                return Err(Error::invalid("track", "needs at least one key"));
            }
            solid.motion.track = Some(Track::new(checked));
            Ok(())
        })
    }

    pub(super) fn frustum(center: DVec3, half_height: f64, radii: [f64; 2]) -> Self {
        Self::build(|| {
            let [bottom, top] = radii.map(|radius| check::non_negative("radius", radius));
            let half_height = check::non_negative("half_height", half_height)?;
            let core = Core::Frustum(Frustum { half_height, radii: [bottom?, top?] });
            Ok((Shape::Convex(core), check::vector("center", center)?, 0.0))
        })
    }
}
