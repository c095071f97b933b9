//! Frames along a rope that twist neither from point to point nor from moment to moment.

use super::curve::Sample;
use crate::common::math::from_vec;
use crate::soft::model::Axes;
use crate::soft::view::RopeView;
use glam::{DMat3, DQuat, Vec3};

/// A point of a drawn rope with its axes, from [`RopeView::frames`] or [`RopeView::bones`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RopeFrame<const D: usize> {
    /// Where it is.
    pub position: [f32; D],
    /// The unit vector along the rope, toward its end.
    pub tangent: [f32; D],
    /// A unit vector across the rope. In 2D it is a quarter turn from the tangent, as y is from x.
    pub normal: [f32; D],
    /// The rest length from where the rope first started. It stays with the material through
    /// stretching, cuts and reeling, so it suits textures and the links of a chain.
    pub distance: f32,
}

impl<const D: usize> RopeFrame<D> {
    /// The tangent's angle in radians, from x toward y.
    pub fn angle(&self) -> f32 {
        libm::atan2f(self.tangent[1], self.tangent[0])
    }

    /// The quaternion, `[x, y, z, w]`, that turns x to the tangent and y to the normal.
    pub fn rotation(&self) -> [f32; 4] {
        let [x, y] = [self.tangent, self.normal].map(crate::common::math::to_dvec);
        let rotation = DQuat::from_mat3(&DMat3::from_cols(x, y, x.cross(y))).normalize();
        rotation.to_array().map(|part| part as f32)
    }
}

impl<'a, const D: usize> RopeView<'a, D> {
    /// A frame at each of the [smooth points](Self::smooth_points).
    ///
    /// Frames do not spin or flip however it swings. On an [anchor](crate::Rope::anchor) they roll
    /// with the anchor. They twist along the rope only as one that resists
    /// [twisting](crate::Rope::twist) does.
    pub fn frames(
        self,
        per_segment: usize,
    ) -> impl ExactSizeIterator<Item = RopeFrame<D>> + Clone + use<'a, D> {
        self.smooth_axes(per_segment).map(move |(sample, axes)| self.frame(sample, axes))
    }

    /// A frame for each segment, at its first particle and pointing at its second. They are as
    /// steady as [`frames`](Self::frames), and the same whenever a rope is in its rest pose.
    ///
    /// ```
    /// # let mut world = bolas::World::new([0.0, -9.81, 0.0])?;
    /// let tail = world.add_rope(&bolas::Rope::new([0.0; 3], [1.0, 0.0, 0.0]).segments(5))?;
    /// for bone in world.rope(tail)?.bones() {
    ///     let (translation, quaternion) = (bone.position, bone.rotation());
    /// }
    /// # Ok::<(), bolas::Error>(())
    /// ```
    pub fn bones(self) -> impl ExactSizeIterator<Item = RopeFrame<D>> + Clone + use<'a, D> {
        let (mut points, mut along) = (self.drawn(), 0.0_f64);
        let mut to = points.next().unwrap_or_default();
        let chords = self.segments().map(move |segment| {
            let (position, start) = (to, along as f32);
            (to, along) = (points.next().unwrap_or(to), along + f64::from(segment.rest));
            Sample { position, slope: to - position, along: start }
        });
        self.with_axes(chords, 1, 0.0).map(move |(sample, axes)| self.frame(sample, axes))
    }

    pub(super) fn smooth_axes(
        self,
        per_segment: usize,
    ) -> impl ExactSizeIterator<Item = (Sample, Axes)> + Clone + use<'a, D> {
        self.with_axes(self.samples(per_segment), per_segment.clamp(1, super::curve::FINEST), 0.5)
    }

    fn frame(self, sample: Sample, axes: Axes) -> RopeFrame<D> {
        RopeFrame {
            position: from_vec(sample.position),
            tangent: from_vec(axes.tangent),
            normal: from_vec(axes.normal),
            distance: self.distance(sample),
        }
    }

    pub(super) fn distance(self, sample: Sample) -> f32 {
        (self.rope.marks.start + f64::from(sample.along)) as f32
    }

    /// Sample `i` has the twist of the middle of segment `i / per_segment - lag`.
    fn with_axes<I: ExactSizeIterator<Item = Sample> + Clone>(
        self,
        samples: I,
        per_segment: usize,
        lag: f32,
    ) -> impl ExactSizeIterator<Item = (Sample, Axes)> + Clone + use<'a, I, D> {
        let rod = self.rope.rod.as_deref().filter(|rod| rod.torsion > 0.0);
        let mut axes =
            if D == 2 { Axes::UNTURNED } else { self.first_axes(samples.clone(), per_segment) };
        samples.enumerate().map(move |(index, sample)| {
            axes = if D == 2 {
                let tangent = sample.slope.normalize_or(axes.tangent);
                Axes { tangent, normal: Vec3::new(-tangent.y, tangent.x, 0.0) }
            } else if let Some(rod) = rod {
                let place = (index as f32 / per_segment as f32 - lag).max(0.0);
                let [before, after] = [0, 1].map(|later| {
                    let segment = (place as usize + later).min(rod.segments.len() - 1);
                    rod.segments[segment].axes(sample.slope)
                });
                let normal = before.normal.lerp(after.normal, place.fract());
                Axes {
                    normal: normal
                        .reject_from_normalized(before.tangent)
                        .normalize_or(before.normal),
                    ..before
                }
            } else {
                axes.toward(sample.slope)
            };
            (sample, axes)
        })
    }

    /// The axes to start with, so as to pass the root with the ones that belong there.
    fn first_axes(self, samples: impl Iterator<Item = Sample>, per_segment: usize) -> Axes {
        let (rope, root) = (self.rope, self.rope.root_segment(self.nodes));
        let span =
            self.drawing.of(self.nodes.get(root + 1)) - self.drawing.of(self.nodes.get(root));
        let anchor = rope.mount.as_ref().map(|mount| &self.world.targets.anchors[mount.anchor.0]);
        let anchor = anchor.map(|anchor| self.drawing.rotation(anchor, self.meets_pins));
        let wanted = rope.root_axes(root, span, anchor);
        // A twist at the start arrives unchanged, so carry any axes there and see how they differ.
        let carry = |axes: Axes, sample: Sample| axes.toward(sample.slope);
        let arrived = samples.take(root * per_segment + 1).fold(wanted, carry);
        let normal = wanted.toward(arrived.tangent).normal;
        let (cosine, sine) = (normal.dot(arrived.normal), normal.dot(arrived.binormal()));
        Axes { normal: wanted.normal * cosine + wanted.binormal() * sine, ..wanted }
    }
}
