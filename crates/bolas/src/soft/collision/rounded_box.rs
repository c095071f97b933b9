//! Spheres, capsules, boxes and planes as one shape: a box that is grown by a radius.
//!
//! A sphere's box is a point, a capsule's is a line, and a plane's has only one face within reach.
//! So a single set of tests serves eight lanes that each have a different shape.
//!
//! A tapered capsule has the rounding of its thick end, and its probes add what the rest lacks.

use crate::common::obstacles::Solid;
use crate::common::shape::{Core, Shape};
use crate::soft::model::Environment;
use glam::{DMat3, DVec3, Mat3, Vec3};

/// The coordinate of a face that is never reached.
const FAR: f64 = 1e15;
/// Up to this many radians in a step, a parabola follows a turning box to 0.4% of its size.
const MAX_TURN: f64 = 0.8;
/// Up to this many it follows to 15%, which is enough for a distant character.
const DISTANT_TURN: f64 = 2.7;

/// A rounded box during one step.
#[derive(Clone, Debug)]
pub(crate) struct RoundedBox {
    /// The least and greatest coordinates in its own frame.
    pub(super) corners: [DVec3; 2],
    pub(super) rounding: f32,
    /// For a tapered capsule, the radius that it gains along z: in each unit of length, and in all.
    pub(super) slope: f32,
    pub(super) bulge: f32,
    /// Its frame when the step begins.
    pub(super) axes: DMat3,
    pub(super) center: DVec3,
    /// The terms in `τ` and `τ²` of its axes and its centre, a fraction `τ` through the step.
    pub(super) motion: Option<[(Mat3, Vec3); 2]>,
    /// The edges that can come between two particles, as bits and as bytes. Edge `4 a + s` runs along
    /// axis `a`, and the two bits of `s` choose its side on each of the next two axes.
    pub(super) edges: u16,
    pub(super) edge_bytes: u128,
}

impl RoundedBox {
    /// Whether a solid has such a shape, and moves smoothly enough in this step.
    #[inline]
    pub(crate) fn fits(solid: &Solid, environment: &Environment<'_>) -> bool {
        use Core::{Cuboid, Plane, Point, Segment, Taper};
        let (motion, span) = (&solid.motion, environment.span);
        let (dt, most) =
            (span[1] - span[0], if environment.is_distant { DISTANT_TURN } else { MAX_TURN });
        matches!(
            solid.shape,
            Shape::Convex(
                Plane { .. } | Point | Segment { .. } | Cuboid { .. } | Taper { flat: false, .. }
            ) | Shape::Chain(_)
        ) && motion.spin.length_squared() * dt * dt <= most * most
            && motion.next_key(span[0] + 1e-6 * dt) >= span[1] - 1e-6 * dt
    }

    /// One piece of a solid, or `None` unless the solid [fits](Self::fits).
    pub(crate) fn new(solid: &Solid, piece: u32, environment: &Environment<'_>) -> Option<Self> {
        let Environment { span, flat, .. } = *environment;
        let core = &Self::fits(solid, environment).then(|| solid.shape.piece(piece))?;
        let about = |z: DVec3| {
            let (x, y) = z.any_orthonormal_pair();
            DMat3::from_cols(x, y, z)
        };
        let (mut axes, mut center, mut half) = (DMat3::IDENTITY, DVec3::ZERO, DVec3::ZERO);
        let (mut slope, mut bulge) = (0.0, 0.0);
        match *core {
            Core::Plane { normal } => (axes, half) = (about(normal), DVec3::splat(FAR)),
            Core::Cuboid { half: own, flat } => half = if flat { own.with_z(FAR) } else { own },
            Core::Segment { from, to } => {
                let (along, length) = (to - from).normalize_and_length();
                center = from.midpoint(to);
                if flat {
                    axes = DMat3::from_cols(along, DVec3::Z.cross(along), DVec3::Z);
                    half = DVec3::new(length / 2.0, 0.0, FAR);
                } else {
                    (axes, half.z) = (about(along), length / 2.0);
                }
            }
            Core::Taper { taper, .. } => {
                let (along, length) = (taper.base - taper.tip).normalize_and_length();
                (axes, center, half.z) =
                    (about(along), taper.tip.midpoint(taper.base), length / 2.0);
                (slope, bulge) = (taper.slope() as f32, taper.bulge as f32);
            }
            _ => {}
        }
        let high = if matches!(core, Core::Plane { .. }) { half.with_z(0.0) } else { half };
        let frame_at = |time: f64| {
            let pose = solid.motion.pose_at(time);
            (DMat3::from_quat(pose.rotation) * axes, pose.world(center))
        };
        let (axes, center) = frame_at(span[0]);
        let motion = (!solid.motion.is_still()).then(|| {
            let [middle, end] = [span[0].midpoint(span[1]), span[1]].map(|time| {
                let (own_axes, own_center) = frame_at(time);
                ((own_axes - axes).as_mat3(), (own_center - center).as_vec3())
            });
            [(4.0, -1.0), (-4.0, 2.0)]
                .map(|(m, e)| (middle.0 * m + end.0 * e, middle.1 * m + end.1 * e))
        });
        let rounding = solid.rounding as f32 + bulge;
        let (corners, edges, edge_bytes) = ([-half, high], 0, 0);
        let own = Self { corners, rounding, slope, bulge, axes, center, motion, edges, edge_bytes };
        let edges = own.find_edges();
        let bytes = std::array::from_fn(|edge| u8::MAX * (edges >> edge & 1) as u8);
        Some(Self { edges, edge_bytes: u128::from_le_bytes(bytes), ..own })
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.motion.is_some()
    }

    /// About the highest speed of its surface in a frame that moves at a velocity.
    pub(crate) fn speed_past(&self, velocity: Vec3, dt: f32) -> f32 {
        let Some([(turn, shift), (late_turn, late_shift)]) = self.motion else {
            return velocity.length();
        };
        let arm = self.corners[1].abs().max(self.corners[0].abs()).as_vec3() + self.rounding;
        ((shift + late_shift) / dt - velocity).length()
            + ((turn + late_turn).abs() * arm).length() / dt
    }

    /// The corners that can come through a face, as bits. Bit `a` of a corner's number chooses its
    /// side on axis `a`.
    pub(crate) fn corners(&self) -> u8 {
        self.repeated(self.repeated(self.sides(0), 1, 2), 2, 4) as u8
    }

    /// A pattern of `width` bits for an axis's low side, and again after it for the high side.
    fn repeated(&self, pattern: u16, axis: usize, width: u32) -> u16 {
        let sides = self.sides(axis);
        (pattern * (sides & 1)) | ((pattern * (sides >> 1)) << width)
    }

    /// The distinct faces across an axis: bit 0 for the low one, and bit 1 for the high one.
    fn sides(&self, axis: usize) -> u16 {
        let [low, high] = self.corners.map(|corner| corner[axis]);
        if low <= -FAR { 0 } else { 0b10 | u16::from(low < high) }
    }

    fn find_edges(&self) -> u16 {
        let [low, high] = self.corners.map(|corner| corner.to_array());
        let mut edges = 0;
        for axis in (0..3).filter(|&axis| low[axis] < high[axis] || axis == 2 && low == high) {
            edges |= self.repeated(self.sides((axis + 1) % 3), (axis + 2) % 3, 2) << (4 * axis);
        }
        edges
    }
}
