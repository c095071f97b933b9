//! An obstacle that has passed its checks, as the rest of the library reads it.

use super::combine::Combine;
use super::whole::{Seams, Swept, Unit, Whole};
use crate::common::error::{Result, check};
use crate::common::shape::{Bounds, Cavity, Core, MeshKind, Motion, Shape, Taper, Track};
use glam::DVec3;

/// A set of layers, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layers(pub(crate) u64);

impl Layers {
    pub(crate) const ALL: Self = Self(u64::MAX);
    pub(crate) const HIGHEST: u32 = 63;

    pub(crate) fn of(layers: impl IntoIterator<Item = u32>) -> Result<Self> {
        layers.into_iter().try_fold(Self(0), |set, layer| {
            check::within("layers", layer, 0.0, Self::HIGHEST.into())?;
            Ok(Self(set.0 | 1 << layer))
        })
    }

    #[inline]
    pub(crate) fn has(self, layer: u32) -> bool {
        self.0.checked_shr(layer).is_some_and(|bits| bits & 1 == 1)
    }
}

/// A surface's restitution and friction. Where one is `None`, the contact uses the value of the
/// ball or rope.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Material {
    pub(crate) restitution: Option<f64>,
    pub(crate) friction: Option<f64>,
    /// The rules for restitution and for friction, where they are not the engine's own.
    pub(crate) combine: [Option<Combine>; 2],
    /// Whether a shot can push the obstacle.
    pub(crate) dynamic: bool,
}

impl Material {
    pub(crate) fn check(&self) -> Result<()> {
        self.restitution.map(|value| check::within("restitution", value, 0.0, 10.0)).transpose()?;
        self.friction.map(|value| check::non_negative("friction", value)).transpose()?;
        Ok(())
    }
}

/// A checked obstacle. Cloning it never allocates.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Solid {
    pub(crate) shape: Shape,
    /// Every piece is grown by this radius.
    pub(crate) rounding: f64,
    pub(crate) motion: Motion,
    pub(crate) material: Material,
    pub(crate) layer: u32,
    /// The revision of its set when it was added or last changed.
    pub(crate) stamp: u64,
    /// The Rapier collider that this is a piece of. Only shots read it, and only a game's geometry
    /// sets it.
    pub(crate) whole: Option<Whole>,
}

impl Solid {
    /// Repeats, for one that was read from a snapshot, the checks that its definition passed.
    pub(super) fn check_stored(&self) -> Result<()> {
        let points = match &self.shape {
            Shape::Chain(chain) => chain.points(),
            Shape::Mesh(mesh) => mesh.vertices(),
            Shape::Convex(Core::Hull(hull)) => {
                for facet in hull.facets() {
                    check::within("normal", facet.normal.length(), 0.99, 1.01)?;
                }
                hull.corners()
            }
            Shape::Convex(Core::Point) => &[],
            Shape::Convex(Core::Plane { normal }) => &[*normal],
            Shape::Convex(Core::Segment { from, to }) => &[*from, *to],
            Shape::Convex(Core::Cuboid { half, .. }) | Shape::Room { half, .. } => {
                check::non_negative("half_extents", half.min_element())?;
                &[*half]
            }
            Shape::Convex(Core::Frustum(frustum)) => {
                check::non_negative("radius", frustum.sizes().min_element())?;
                &[frustum.sizes()]
            }
            Shape::Convex(Core::Taper { taper, .. }) => {
                check::positive("end_radius", taper.bulge)?;
                &check_taper(taper)?
            }
            Shape::Convex(Core::Cavity(Cavity::Round { core, radius })) => {
                check::non_negative("radius", *radius)?;
                &check_taper(core)?
            }
            Shape::Convex(Core::Cavity(Cavity::Wall { outward, distance })) => {
                check::within("normal", outward.length(), 0.99, 1.01)?;
                &[outward * distance]
            }
            Shape::Convex(Core::Polygon(polygon)) => {
                check::within("points", polygon.corners().len() as f64, 3.0, 1024.0)?;
                polygon.corners()
            }
        };
        let Motion { pose, since, arm, velocity, spin, track } = &self.motion;
        for vector in points.iter().chain([&pose.origin, arm, velocity, spin]) {
            check::vector("obstacles", *vector / 4.0)?;
        }
        let mut last = f64::MIN;
        for &(time, position) in track.iter().flat_map(Track::keys) {
            last = check::within("track", time, last.next_up(), check::LARGEST)?;
            check::vector("track", position)?;
        }
        check::positive("track", track.as_ref().map_or(1, |track| track.keys().len()) as f64)?;
        check::within("rotation", pose.rotation.length(), 0.99, 1.01)?;
        check::finite("time", *since)?;
        check::non_negative("radius", self.rounding)?;
        self.material.check()
    }

    /// The collider that Rapier would see: the one that the adapter named, or a mesh as a whole.
    #[inline]
    pub(crate) fn collider(&self, now: f64) -> Option<Whole> {
        let Shape::Mesh(mesh) = &self.shape else { return self.whole };
        let is_terrain = mesh.kind() == MeshKind::Heightfield;
        Some(Whole {
            extent: mesh.bounds().reach() as f32,
            rotation: Unit::along(
                &self.motion.pose_at(now).rotation.to_array().map(|it| it as f32),
            ),
            skin: 0.0,
            child: 0,
            ordered: false,
            seams: Seams::Rough,
            swept: if is_terrain { Swept::OneSidedMesh } else { Swept::Mesh },
            fixed: true,
            exact: true,
        })
    }

    /// A box that contains the whole obstacle throughout a span of time. `None` if it has no end.
    #[inline]
    pub(crate) fn bounds(&self, span: [f64; 2]) -> Option<Bounds> {
        let local = self.shape.bounds()?;
        Some(self.motion.world_bounds(&local, span).grown(self.rounding))
    }

    /// Whether the obstacle may reach into a region during a span of time.
    #[inline]
    pub(crate) fn may_reach(&self, region: &Bounds, span: [f64; 2]) -> bool {
        let Shape::Convex(Core::Plane { normal }) = self.shape else {
            return self.bounds(span).is_none_or(|bounds| bounds.overlaps(region));
        };
        let (center, half, normal) = if self.motion.is_still() {
            let pose = self.motion.pose;
            (region.center() - pose.origin, region.half(), pose.turn(normal))
        } else {
            let local = self.motion.local_bounds(region, span);
            (local.center(), local.half(), normal)
        };
        center.dot(normal) - half.dot(normal.abs()) <= self.rounding
    }

    /// Visits, in rising order, the pieces that may reach into a region during a span of time.
    #[inline]
    pub(crate) fn pieces_in(&self, region: &Bounds, span: [f64; 2], visit: impl FnMut(u32)) {
        if self.may_reach(region, span) {
            let local = || self.motion.local_bounds(region, span).grown(self.rounding);
            self.shape.pieces_in(local, visit);
        }
    }
}

/// Returns its ends.
fn check_taper(taper: &Taper) -> Result<[DVec3; 2]> {
    check::non_negative("end_radius", taper.bulge)?;
    check::within("end_radius", taper.slope(), 0.0, Taper::STEEPEST)?;
    Ok([taper.tip, taper.base])
}
