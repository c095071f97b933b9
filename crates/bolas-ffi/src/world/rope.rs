//! The definition of a rope.

use crate::abi::*;
use bolas::{AnchorId, Rope};
use std::ptr::null;

/// Mass added at a rope's particle or a cloth's vertex.
#[repr(C)]
pub struct BolasWeight {
    /// It counts from 0 at the start, or from -1 at the end.
    pub(super) at: i32,
    pub(super) mass: f32,
}

/// A row of particles joined by segments that do not stretch. Give from and to, or points.
#[repr(C)]
pub struct BolasRopeDef {
    size: u32,
    /// More bend more smoothly and cost more. Default 20, or as the points give.
    segments: u32,
    from: BolasVec,
    to: BolasVec,
    /// A particle at each.
    points: *const BolasVec,
    point_count: usize,
    /// The particles that are held, counting from 0 or from -1 at the end. Default: the first.
    pins: *const i32,
    pin_count: usize,
    weights: *const BolasWeight,
    weight_count: usize,
    /// Fixes its pins to an anchor, so that they move and turn with it.
    anchor: BolasAnchorId,
    /// A bit for each obstacle layer that it hits. Default: all.
    layers: u64,
    /// At rest. A longer rope starts as it would hang. Default: from point to point.
    length: f32,
    /// The whole rope's, without weights. Default 1.
    mass: f32,
    /// Half its thickness. Default: 1/250 of its length.
    radius: f32,
    /// How quickly its velocity approaches the wind's, per second. Default 0.1.
    damping: f32,
    /// Air resistance: an acceleration of -drag |v - wind| (v - wind).
    drag: f32,
    /// How quickly a wave as long as the rope dies away, per second. Default 0.2.
    internal_damping: f32,
    /// How far the whole rope stretches for each newton. A bungee cord has about 0.01.
    compliance: f32,
    /// Stiffness: how many times a second it would wag if held by one end. A tail is about 1.
    bend: f32,
    /// A pull toward its first shape on its anchor, in hertz. Hair is about 2.
    pose: f32,
    /// Default 0.4.
    friction: f32,
    /// The tension above which it breaks. Default: never.
    break_force: f32,
    /// Whether it collides with itself and with other ropes that do. That is several times slower.
    hits_ropes: bool,
    /// Whether it stops being stepped while it is at rest. Default true.
    sleeps: bool,
    /// How many times a second it would turn to and fro about its own axis if held by one end.
    /// Default 0, or that of a solid wire if it keeps its shape.
    twist: f32,
    /// The degrees by which any joint may leave its first shape. Default 180: no limit.
    angle_limit: f32,
    /// The most passes that a step may spend on it. Default: as many as it needs.
    max_passes: u32,
    /// Whether bend returns it to its first shape, and not to a straight line.
    keeps_shape: bool,
}

static FIRST_PARTICLE: i32 = 0;

impl Definition for BolasRopeDef {
    fn defaults() -> Self {
        Self {
            size: 0,
            segments: BOLAS_DEFAULT_COUNT,
            from: BolasVec::ZERO,
            to: BolasVec::ZERO,
            points: null(),
            point_count: 0,
            pins: &FIRST_PARTICLE,
            pin_count: 1,
            weights: null(),
            weight_count: 0,
            anchor: 0,
            layers: u64::MAX,
            length: UNSET,
            mass: UNSET,
            radius: UNSET,
            damping: UNSET,
            drag: 0.0,
            internal_damping: UNSET,
            compliance: 0.0,
            bend: 0.0,
            pose: 0.0,
            friction: UNSET,
            break_force: UNSET,
            hits_ropes: false,
            sleeps: true,
            twist: UNSET,
            angle_limit: UNSET,
            max_passes: BOLAS_DEFAULT_COUNT,
            keeps_shape: false,
        }
    }
}

impl BolasRopeDef {
    pub(super) unsafe fn build<const D: usize>(self) -> Result<Rope<D>> {
        let through = !self.points.is_null() || self.point_count > 0;
        let ends = [self.from, self.to].map(|end| end != BolasVec::ZERO);
        one_of([(if ends[0] { "from" } else { "to" }, ends[0] || ends[1]), ("points", through)])?;
        if std::ptr::eq(self.pins, &FIRST_PARTICLE) && self.pin_count > 1 {
            return Err(Failure::invalid("pins", "must be given along with `pin_count`"));
        }
        let mut rope = if through {
            Rope::through(BolasVec::read_all::<D>("points", self.points, self.point_count)?)
        } else {
            Rope::new(self.from.read::<D>("from")?, self.to.read::<D>("to")?)
        };
        set!(rope, self: segments, length, mass, radius, damping, drag, internal_damping);
        set!(rope, self: compliance, bend, pose, friction, break_force, hits_ropes, sleeps);
        set!(rope, self: twist, angle_limit, max_passes, keeps_shape);
        rope = rope.pins(slice("pins", self.pins, self.pin_count)?.iter().copied());
        for weight in slice("weights", self.weights, self.weight_count)? {
            rope = rope.weight(weight.at, weight.mass);
        }
        if self.anchor != 0 {
            rope = rope.anchor(AnchorId::from_bits(self.anchor));
        }
        Ok(rope.layers(layers(self.layers)))
    }
}

/// Fills a definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_rope_def_init(def: *mut BolasRopeDef, size: usize) -> BolasStatus {
    Definition::init(def, size)
}
