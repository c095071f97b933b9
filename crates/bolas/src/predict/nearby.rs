//! The few parts that the ball could reach in the next steps.
//!
//! The geometry is asked about a stretch of path at a time. Each part that it gives is then kept
//! behind a fence: a plane that touches it. Parts are convex, so a step that stays outside the
//! fence misses the part, which costs two dot products to see.

use super::Struck;
use super::part::{Key, Origin, Part};
use super::rules::Mixer;
use super::tangents::Tangents;
use crate::engine::State;
use crate::error::Error;
use crate::fields::Attractor;
use crate::obstacles::{Geometry, Layers, Material, Vicinity};
use crate::shape::{Bounds, Core, Motion, Shape};
use glam::DVec3;

/// How many steps ahead the geometry is first asked about.
const LOOK_AHEAD: f64 = 12.0;

/// The gap at a centre `p` is at least `normal · p - offset`.
#[derive(Clone, Copy, Debug)]
struct Fence {
    normal: DVec3,
    offset: f64,
}

impl Fence {
    const NONE: Self = Self { normal: DVec3::ZERO, offset: f64::INFINITY };

    #[inline]
    fn clears(&self, from: DVec3, to: DVec3, margin: f64) -> bool {
        let limit = self.offset + margin;
        (self.normal.dot(from) > limit) & (self.normal.dot(to) > limit)
    }
}

/// Memory that lasts from one prediction to the next.
#[derive(Clone, Debug)]
pub(super) struct Cache {
    parts: Vec<Part>,
    fences: Vec<Fence>,
    tangents: [Tangents; 2],
}

impl Cache {
    pub(super) const fn new() -> Self {
        Self { parts: Vec::new(), fences: Vec::new(), tangents: [Tangents::new(), Tangents::new()] }
    }
}

/// What a particular ball can hit.
pub(super) struct Scenery<'a, const D: usize> {
    pub(super) geometry: &'a dyn Geometry<D>,
    pub(super) planets: &'a [Attractor],
    pub(super) layers: Layers,
    pub(super) mixer: Mixer,
    pub(super) radius: f64,
    /// A sheet needs some thickness, or a point that touches it is on neither side.
    pub(super) least_reach: f64,
    /// The gap at which the engine starts to solve a contact.
    pub(super) touching: f64,
    /// The widest gap that anything asks about.
    pub(super) margin: f64,
    pub(super) dt: f64,
    /// The engine turns a body by `atan(spin * this) / this` each second. Zero if it is exact.
    pub(super) turning_step: f64,
}

impl<const D: usize> Scenery<'_, D> {
    /// A motion as the engine will carry it on from `now`.
    #[inline]
    fn as_stepped(&self, motion: &Motion, now: f64) -> Motion {
        if motion.spin == DVec3::ZERO {
            return motion.clone();
        }
        let angle = motion.spin.length() * self.turning_step;
        let share = if angle > 1e-8 { libm::atan(angle) / angle } else { 1.0 };
        Motion { spin: motion.spin * share, ..motion.restarted(now) }
    }

    /// A still part with no rounding, for the caller to adjust.
    #[inline]
    pub(super) fn part(&self, key: Key, core: Core, at: DVec3, material: Material) -> Part {
        Part {
            key,
            origin: Origin::Whole,
            core,
            motion: Motion::still(at),
            epoch: 0.0,
            still: true,
            spin: DVec3::ZERO,
            rounding: 0.0,
            reach: self.radius,
            corner: DVec3::ZERO,
            pair: self.mixer.mix(material),
        }
    }
}

pub(super) struct Nearby<'a, const D: usize> {
    scenery: Scenery<'a, D>,
    cache: &'a mut Cache,
    /// The parts are complete for a centre within these bounds, over this span.
    covered: Bounds,
    span: [f64; 2],
    look_ahead: f64,
    /// How many of the parts were gathered. The rest are the tangents of one ball's step.
    gathered: usize,
    has_sweeps: bool,
    /// Which ball's tangents are in use.
    ball: usize,
    pub(super) error: Option<Error>,
}

impl<'a, const D: usize> Nearby<'a, D> {
    pub(super) fn new(scenery: Scenery<'a, D>, cache: &'a mut Cache) -> Self {
        cache.tangents.iter_mut().for_each(Tangents::clear);
        let has_sweeps = scenery.geometry.has_sweeps();
        let (covered, span, look_ahead) = (Bounds::EMPTY, [0.0; 2], LOOK_AHEAD);
        let (gathered, ball, error) = (0, 0, None);
        Self { scenery, cache, covered, span, look_ahead, gathered, has_sweeps, ball, error }
    }

    /// Whether the game answers sweeps, in which case every step has to ask it.
    #[inline]
    pub(super) fn has_sweeps(&self) -> bool {
        self.has_sweeps
    }

    /// Whether a free step keeps more than `margin` from every part.
    #[inline]
    pub(super) fn is_clear(&mut self, from: State, to: State, span: [f64; 2], margin: f64) -> bool {
        let (start, end) = (from.position, to.position);
        if span[1] > self.span[1] || !self.covered.contains(&Bounds::between(start, end)) {
            let bend = (to.velocity - from.velocity) * self.scenery.dt;
            self.gather(Bounds::between(start, end), start, end - start, bend, span);
        }
        let fenced = |all, fence: &Fence| all & fence.clears(start, end, margin);
        self.cache.fences.iter().fold(true, fenced) || self.mend_fences(start, end, span, margin)
    }

    /// Moves each fence that the step crosses to where it faces the ball.
    fn mend_fences(&mut self, from: DVec3, to: DVec3, span: [f64; 2], margin: f64) -> bool {
        let mut clear = true;
        for (fence, part) in self.cache.fences.iter_mut().zip(&self.cache.parts) {
            if fence.clears(from, to, margin) {
                continue;
            }
            let gap = part.gap(to, span[1]);
            let faced = Fence { normal: gap.normal, offset: gap.normal.dot(to) - gap.distance };
            if part.still {
                *fence = faced;
                clear &= faced.clears(from, to, margin);
            } else {
                let travel = part.most_travel(to, from.distance(to) + margin, span);
                clear &= faced.clears(from, to, margin + travel);
            }
        }
        clear
    }

    /// Starts a step of one of the two balls, which may touch something.
    #[inline]
    pub(super) fn begin(&mut self, twin: bool, center: DVec3, time: f64) {
        if self.has_sweeps {
            self.ball = twin.into();
            let renewed = self.cache.tangents[self.ball].renew(&self.scenery, center, time);
            self.error = self.error.take().or(renewed.err());
            self.list_tangents();
        }
    }

    /// Makes sure that [`Self::parts`] holds whatever is near a path. `bulge` is how far the path
    /// strays from its chord.
    #[inline]
    pub(super) fn cover(&mut self, from: DVec3, to: DVec3, bulge: f64, span: [f64; 2]) {
        let wanted = Bounds::between(from, to).grown(bulge);
        if span[0] < self.span[0] || span[1] > self.span[1] || !self.covered.contains(&wanted) {
            self.gather(wanted, from, to - from, DVec3::ZERO, span);
        }
        if self.has_sweeps {
            let found = self.cache.tangents[self.ball].find(&self.scenery, from, to, span);
            self.error = self.error.take().or(found.err());
            self.list_tangents();
        }
    }

    /// The parts that may come within `margin` of a chord that has been covered.
    #[inline]
    pub(super) fn near(&self, from: DVec3, to: DVec3, margin: f64) -> impl Iterator<Item = &Part> {
        let fenced = self.cache.parts.iter().zip(&self.cache.fences);
        fenced.filter(move |(_, fence)| !fence.clears(from, to, margin)).map(|(part, _)| part)
    }

    #[inline]
    pub(super) fn part(&self, key: Key) -> Option<&Part> {
        self.cache.parts.iter().find(|part| part.key == key)
    }

    fn list_tangents(&mut self) {
        let Cache { parts, fences, tangents } = self.cache;
        parts.truncate(self.gathered);
        parts.extend(tangents[self.ball].parts().cloned());
        fences.resize(parts.len(), Fence::NONE);
    }

    /// Collects the parts around `wanted` and around where the ball goes if it keeps on: by
    /// `stride` in a step, and by `bend` more in each one after.
    #[inline(never)]
    fn gather(&mut self, wanted: Bounds, from: DVec3, stride: DVec3, bend: DVec3, span: [f64; 2]) {
        let Self { scenery, cache, look_ahead: steps, .. } = self;
        let ahead = |steps: f64| from + (stride + bend * (steps / 2.0)) * steps;
        let path = Bounds::between(ahead(*steps / 2.0), ahead(*steps)).union(&wanted);
        // The slack lets a ball turn back at a bounce before it needs new parts.
        self.covered = path.grown(stride.abs().max_element() + scenery.margin);
        self.span = [span[0] - scenery.dt, span[1] + *steps * scenery.dt];
        let bounds = self.covered.grown(scenery.radius + scenery.margin);

        cache.parts.clear();
        let (span, layers) = (self.span, scenery.layers);
        let found = Vicinity::collect(
            scenery.geometry,
            bounds,
            span,
            layers,
            &mut |id, solid, index, now| {
                let is_chain = matches!(solid.shape, Shape::Chain(_));
                let core = solid.shape.piece(index);
                let least = if core.is_sheet::<D>() { scenery.least_reach } else { 0.0 };
                let corner = solid.shape.bounds().map_or(DVec3::splat(1e30), |local| local.max);
                cache.parts.push(Part {
                    key: Key { struck: Struck::Obstacle(id.obstacle), piece: id.piece },
                    origin: if is_chain { Origin::Link } else { Origin::Whole },
                    core,
                    motion: scenery.as_stepped(&solid.motion, now),
                    spin: solid.motion.spin,
                    epoch: now,
                    still: solid.motion.is_still(),
                    rounding: solid.rounding,
                    reach: (scenery.radius + solid.rounding).max(least),
                    corner,
                    pair: scenery.mixer.mix(solid.material),
                });
            },
        );
        for (index, planet) in scenery.planets.iter().enumerate() {
            let rounding = planet.radius;
            if rounding > 0.0 && Bounds::point(planet.position).grown(rounding).overlaps(&bounds) {
                let key = Key { struck: Struck::Planet(index), piece: 0 };
                let part = scenery.part(key, Core::Point, planet.position, Material::default());
                cache.parts.push(Part { rounding, reach: scenery.radius + rounding, ..part });
            }
        }
        self.gathered = cache.parts.len();
        cache.fences.clear();
        cache.fences.resize(self.gathered, Fence::NONE);
        *steps = match self.gathered {
            0..=1 => (*steps * 1.5).min(64.0),
            2..=10 => *steps,
            _ => (*steps / 2.0).max(1.0),
        };
        if let Err(error) = found {
            self.error.get_or_insert(error);
        }
    }
}
