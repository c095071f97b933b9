//! The definition of a rope.

use crate::common::error::Result;
use crate::common::math::to_vec;
use crate::common::obstacles::Layers;
use crate::common::shape::Pose;
use crate::soft::model::ids::AnchorId;
use crate::soft::model::limits;
use crate::soft::model::material::ParticleMaterial;
use glam::Vec3;

/// A row of particles joined by segments that do not stretch. Add it with
/// [`World::add_rope`](crate::World::add_rope), which checks it.
///
/// A particle's index counts from 0 at the start, or from -1 at the end. Every setting means the
/// same at any number of segments and any step.
///
/// ```
/// use bolas::Rope;
/// let bridge = Rope::new([0.0, 5.0], [10.0, 5.0]).length(11.0).pins([0, -1]).weight(10, 80.0);
/// let wrecking_ball = Rope::new([0.0, 9.0, 0.0], [5.0, 9.0, 0.0]).weight(-1, 500.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Rope<const D: usize>(pub(crate) RopeDef);

/// The settings of a [`Rope`], with no dimension.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RopeDef {
    pub(super) outline: RopeOutline,
    pub(super) length: Option<f32>,
    pub(super) segments: Option<usize>,
    pub(super) mass: f32,
    pub(super) pins: Vec<i32>,
    pub(super) weights: Vec<(i32, f32)>,
    pub(super) radius: Option<f32>,
    pub(super) material: ParticleMaterial,
    pub(super) layers: Result<Layers>,
    pub(super) compliance: f32,
    pub(super) internal_damping: f32,
    pub(super) bend: f32,
    pub(super) keeps_shape: bool,
    pub(super) twist: Option<f32>,
    pub(super) angle_limit: f32,
    pub(super) max_passes: usize,
    pub(super) pose: f32,
    pub(super) break_force: f32,
    pub(super) hits_ropes: bool,
    pub(crate) anchor: Option<AnchorId>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum RopeOutline {
    Between(Vec3, Vec3),
    Through(Vec<Vec3>),
}

impl<const D: usize> Rope<D> {
    /// A rope between two points, pinned at the first.
    pub fn new(from: impl Into<[f32; D]>, to: impl Into<[f32; D]>) -> Self {
        Self::with(RopeOutline::Between(to_vec(from), to_vec(to)))
    }

    /// A rope with a particle at each of at least two points, pinned at the first.
    pub fn through(points: impl IntoIterator<Item = impl Into<[f32; D]>>) -> Self {
        let points = points.into_iter().take(limits::MOST_SEGMENTS + 2).map(to_vec);
        Self::with(RopeOutline::Through(points.collect()))
    }

    fn with(outline: RopeOutline) -> Self {
        Self(RopeDef {
            outline,
            length: None,
            segments: None,
            mass: 1.0,
            pins: vec![0],
            weights: Vec::new(),
            radius: None,
            material: ParticleMaterial { damping: 0.1, ..ParticleMaterial::DEFAULT },
            layers: Ok(Layers::ALL),
            compliance: 0.0,
            internal_damping: 0.2,
            bend: 0.0,
            keeps_shape: false,
            twist: None,
            angle_limit: 180.0,
            max_passes: usize::MAX,
            pose: 0.0,
            break_force: f32::INFINITY,
            hits_ropes: false,
            anchor: None,
        })
    }

    /// The same rope in the world, if it was defined in this frame.
    pub(crate) fn out_of(mut self, frame: &Pose) -> Self {
        let place = |point: &mut Vec3| *point = frame.world(point.as_dvec3()).as_vec3();
        match &mut self.0.outline {
            RopeOutline::Between(from, to) => [from, to].into_iter().for_each(place),
            RopeOutline::Through(points) => points.iter_mut().for_each(place),
        }
        self
    }

    /// The length at rest. Default: the distance from point to point.
    ///
    /// A longer rope from [`new`](Self::new) starts as it would hang between its ends, so it is at
    /// rest if both are pinned. A shorter one starts stretched if it is elastic or pinned at both
    /// ends, and otherwise stops short of its free end.
    pub fn length(mut self, length: f32) -> Self {
        self.0.length = Some(length);
        self
    }

    /// How many segments, up to about a million. Default 20. More bend more smoothly and cost
    /// more. To run over a pulley, keep them shorter than its radius.
    pub fn segments(mut self, count: usize) -> Self {
        self.0.segments = Some(count);
        self
    }

    /// The whole rope's mass, without weights. Default 1. Each segment gives half its fraction to
    /// either end.
    pub fn mass(mut self, mass: f32) -> Self {
        self.0.mass = mass;
        self
    }

    /// The particles that are held in place. Default `[0]`; `[0, -1]` is both ends and `[]` none.
    pub fn pins(mut self, particles: impl IntoIterator<Item = i32>) -> Self {
        self.0.pins = particles.into_iter().take(limits::MOST_SEGMENTS + 2).collect();
        self
    }

    /// Adds mass to a particle.
    pub fn weight(mut self, at: i32, mass: f32) -> Self {
        self.0.weights.push((at, mass));
        self
    }

    /// Half its thickness, for collisions and meshes. Default: 1/250 of its length.
    pub fn radius(mut self, radius: f32) -> Self {
        self.0.radius = Some(radius);
        self
    }

    /// How quickly its velocity approaches the wind's, per second. Default 0.1.
    pub fn damping(mut self, per_second: f32) -> Self {
        self.0.material.damping = per_second;
        self
    }

    /// Air resistance that grows with speed: the acceleration is `-drag |v - wind| (v - wind)`.
    /// Default 0.
    pub fn drag(mut self, per_length: f32) -> Self {
        self.0.material.drag = per_length;
        self
    }

    /// How quickly a wave as long as the rope dies away, per second; shorter ripples die faster.
    /// Default 0.2. It acts between neighbours, so it does not slow a rope that moves as a whole.
    pub fn internal_damping(mut self, per_second: f32) -> Self {
        self.0.internal_damping = per_second;
        self
    }

    /// How far the whole rope stretches for each newton. Default 0: not at all. A bungee cord
    /// that a person stretches by 8 m has about 0.01.
    pub fn compliance(mut self, length_per_force: f32) -> Self {
        self.0.compliance = length_per_force;
        self
    }

    /// Resistance to bending: how many times a second it would wag if held by one end, with no
    /// gravity or weights. Default 0: none. A tail is about 1, and an antenna 5.
    ///
    /// An end on an [anchor](Self::anchor) keeps its direction. A plain pin is a hinge.
    pub fn bend(mut self, hertz: f32) -> Self {
        self.0.bend = hertz;
        self
    }

    /// Whether [`bend`](Self::bend) returns it to its first shape, as for a curl or a coiled cord.
    /// Default `false`: to a straight line.
    pub fn keeps_shape(mut self, keeps: bool) -> Self {
        self.0.keeps_shape = keeps;
        self
    }

    /// Resistance to twisting: how many times a second it would turn to and fro about its own axis
    /// if held by one end. Default 0, or that of a solid wire if it [keeps its shape](Self::keeps_shape).
    ///
    /// A thin rope has little inertia about its axis, so this is high beside `bend`. In a solid wire
    /// it is `bend` times half its length over its radius.
    pub fn twist(mut self, hertz: f32) -> Self {
        self.0.twist = Some(hertz);
        self
    }

    /// The degrees by which any joint may leave its first shape, from 0 to 180. Default 180: no
    /// limit. An end on an [anchor](Self::anchor) is a joint too.
    pub fn angle_limit(mut self, degrees: f32) -> Self {
        self.0.angle_limit = degrees;
        self
    }

    /// A pull toward the shape that it had on its [anchor](Self::anchor) at first: how many times
    /// a second it would spring about that shape. Default 0: none. Hair is about 2.
    pub fn pose(mut self, hertz: f32) -> Self {
        self.0.pose = hertz;
        self
    }

    /// Fixes its pins to an anchor, so that they move and turn with it.
    pub fn anchor(mut self, anchor: AnchorId) -> Self {
        self.0.anchor = Some(anchor);
        self
    }

    /// Coulomb's coefficient against obstacles and ropes. Default 0.4. Where the other has its
    /// own, the pair uses their geometric mean.
    pub fn friction(mut self, friction: f32) -> Self {
        self.0.material.friction = friction;
        self
    }

    /// The obstacle layers that it hits. Default: all.
    pub fn layers(mut self, layers: impl IntoIterator<Item = u32>) -> Self {
        self.0.layers = Layers::of(layers);
        self
    }

    /// Whether it collides with itself and with other ropes that do. Default `false`.
    pub fn hits_ropes(mut self, hits: bool) -> Self {
        self.0.hits_ropes = hits;
        self
    }

    /// The tension, averaged over a step, above which it breaks. Default: never.
    pub fn break_force(mut self, force: f32) -> Self {
        self.0.break_force = force;
        self
    }

    /// The most [passes](crate::StepCost::passes) that a step may spend on it, from 1. Default: as
    /// many as it needs. With fewer it is softer and less exact. Things that are joined share the
    /// lowest cap among them.
    pub fn max_passes(mut self, passes: usize) -> Self {
        self.0.max_passes = passes;
        self
    }

    /// Whether it stops being stepped while it is at rest. Default `true`.
    pub fn sleeps(mut self, sleeps: bool) -> Self {
        self.0.material.sleeps = sleeps;
        self
    }
}
