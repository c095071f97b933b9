//! The broad phase: a cache of the few parts that the ball could reach in the next steps.
//!
//! The geometry is asked about a stretch of path at a time, not about every step.

use super::environment::Environment;
use super::hit::Struck;
use super::outcome::Doubt;
use super::part::{Key, Part};
use super::planar::holds;
use super::separation::{BATCH, Barrier, StepBatch};
use super::tangents::Tangents;
use crate::common::error::Error;
use crate::common::obstacles::Material;
use crate::common::shape::{Bounds, Core, Shape};
use crate::flight::engine::State;
use glam::DVec3;

/// How many steps ahead the geometry is first asked about.
const LOOK_AHEAD: f64 = 16.0;

/// Memory that lasts from one prediction to the next.
#[derive(Clone, Debug)]
pub(super) struct Cache {
    /// Only the first `barriers.len()` parts are valid. The rest are kept to be overwritten.
    parts: Vec<Part>,
    barriers: Vec<Barrier>,
    tangents: [Tangents; 2],
}

impl Cache {
    pub(super) const fn new() -> Self {
        Self {
            parts: Vec::new(),
            barriers: Vec::new(),
            tangents: [Tangents::new(), Tangents::new()],
        }
    }

    #[inline(never)]
    fn add(&mut self, part: Part) {
        match self.parts.get_mut(self.barriers.len()) {
            Some(stale) => *stale = part,
            None => self.parts.push(part),
        }
        self.barriers.push(Barrier::NONE);
    }

    /// Adds a still circle or sphere (a peg). A `Part` is large and pegs are common, so a stale peg
    /// in the slot is updated in place.
    #[inline(always)]
    fn add_peg<const D: usize>(
        &mut self,
        environment: &Environment<D>,
        key: Key,
        (center, radius): (DVec3, f64),
        material: Material,
    ) {
        let index = self.barriers.len();
        if !self.parts.get(index).is_some_and(|stale| {
            stale.still && stale.whole.is_none() && matches!(stale.core, Core::Point)
        }) {
            self.add(environment.part(key, Core::Point, center, material));
            self.barriers.pop();
        }
        let peg = &mut self.parts[index];
        (peg.key, peg.motion.pose.origin, peg.pair) =
            (key, center, environment.combiner.combine(material));
        (peg.rounding, peg.reach) = (radius, environment.radius + radius);
        self.barriers.push(Barrier::Sphere { center, reach: environment.radius + radius });
    }
}

pub(super) struct Nearby<'a, const D: usize> {
    environment: Environment<'a, D>,
    cache: &'a mut Cache,
    /// The cache has every part that the ball can touch while its centre is within these bounds,
    /// during `span`.
    covered: Bounds,
    span: [f64; 2],
    look_ahead: f64,
    /// How many of the parts came from the region query. The rest are the tangent planes of one
    /// ball's step.
    gathered: usize,
    has_sweeps: bool,
    /// Whether any part so far has been a piece of a collider.
    pub(super) has_pieces: bool,
    /// Whose tangent planes are in use: 0 for the ball, 1 for the twin.
    ball: usize,
    pub(super) error: Option<Error>,
}

impl<'a, const D: usize> Nearby<'a, D> {
    pub(super) fn new(environment: Environment<'a, D>, cache: &'a mut Cache) -> Self {
        cache.barriers.clear();
        cache.tangents.iter_mut().for_each(Tangents::clear);
        let has_sweeps = environment.geometry.answers_sweeps();
        let (covered, span, look_ahead) = (Bounds::EMPTY, [0.0; 2], LOOK_AHEAD);
        let (gathered, has_pieces, ball, error) = (0, false, 0, None);
        Self {
            environment,
            cache,
            covered,
            span,
            look_ahead,
            gathered,
            has_sweeps,
            has_pieces,
            ball,
            error,
        }
    }

    /// Leaves an obstacle out from the next query on.
    pub(super) fn skip(&mut self, struck: Struck) {
        (self.environment.skipped, self.covered) = (Some(struck), Bounds::EMPTY);
    }

    /// Whether the game answers sweeps, in which case every step has to ask it.
    #[inline]
    pub(super) fn has_sweeps(&self) -> bool {
        self.has_sweeps
    }

    /// How many of a batch's first `most` steps keep their margins from every part. `widest` is the
    /// largest of those margins.
    #[inline(always)]
    pub(super) fn clear_steps(
        &mut self,
        batch: &StepBatch<D>,
        mut most: usize,
        widest: f64,
    ) -> usize {
        let dt = self.environment.dt;
        let span = [batch.step as f64 * dt, (batch.step + BATCH) as f64 * dt];
        let wanted = batch.bounds.grown(widest);
        if !self.covers(&wanted, span) {
            let from = batch.point(0);
            let (stride, last) =
                (batch.point(1) - from, batch.point(BATCH) - batch.point(BATCH - 1));
            self.gather(wanted, from, stride, (last - stride) * (1.0 / (BATCH - 1) as f64), span);
        }
        for (barrier, part) in self.cache.barriers.iter_mut().zip(&self.cache.parts) {
            if !barrier.clears_batch(batch, widest) {
                most = barrier.clear_steps(part, batch, most, dt);
            }
        }
        most
    }

    #[inline(always)]
    fn covers(&self, wanted: &Bounds, span: [f64; 2]) -> bool {
        let in_time = self.span[0] <= span[0] && span[1] <= self.span[1];
        in_time && holds::<D>(&self.covered, wanted)
    }

    /// Whether a free step keeps more than `margin` from every part.
    #[inline(never)]
    pub(super) fn is_clear(&mut self, from: State, to: State, span: [f64; 2], margin: f64) -> bool {
        let (start, end) = (from.position, to.position);
        if !self.covers(&Bounds::between(start, end), span) {
            let bend = (to.velocity - from.velocity) * self.environment.dt;
            self.gather(Bounds::between(start, end), start, end - start, bend, span);
        }
        let mut pairs = self.cache.barriers.iter_mut().zip(&self.cache.parts);
        pairs.all(|(barrier, part)| barrier.clears_step::<D>(part, [start, end], || span, margin))
    }

    /// Begins a step in which the ball or its twin may touch something.
    #[inline(always)]
    pub(super) fn begin(&mut self, twin: bool, center: DVec3, time: f64) {
        if self.has_sweeps {
            self.renew_tangents(twin, center, time);
        }
    }

    #[inline(never)]
    fn renew_tangents(&mut self, twin: bool, center: DVec3, time: f64) {
        self.ball = twin.into();
        let renewed = self.cache.tangents[self.ball].renew(&self.environment, center, time);
        self.error = self.error.take().or(renewed.err());
        self.list_tangents();
    }

    /// Makes sure that the parts include whatever is near a path. `bulge` is how far the path
    /// strays from its chord.
    #[inline(always)]
    pub(super) fn cover(&mut self, from: DVec3, to: DVec3, bulge: f64, span: [f64; 2]) {
        let chord = Bounds::between(from, to);
        let wanted = if bulge > 0.0 { chord.grown(bulge) } else { chord };
        if !self.covers(&wanted, span) {
            self.gather(wanted, from, to - from, DVec3::ZERO, span);
        }
        if self.has_sweeps {
            self.ask_for_tangents(from, to, span);
        }
    }

    #[inline(never)]
    fn ask_for_tangents(&mut self, from: DVec3, to: DVec3, span: [f64; 2]) {
        let found = self.cache.tangents[self.ball].find(&self.environment, from, to, span);
        self.error = self.error.take().or(found.err());
        self.list_tangents();
    }

    /// The parts that may come within `margin` of a chord that has been covered.
    #[inline]
    pub(super) fn near(&self, from: DVec3, to: DVec3, margin: f64) -> impl Iterator<Item = &Part> {
        self.parts_unless(move |barrier| barrier.clears::<D>(from, to, margin))
    }

    /// The same for one place of the ball.
    #[inline]
    pub(super) fn around(&self, center: DVec3, margin: f64) -> impl Iterator<Item = &Part> {
        self.parts_unless(move |barrier| barrier.clears_point::<D>(center, margin))
    }

    #[inline]
    fn parts_unless(&self, is_clear: impl Fn(&Barrier) -> bool) -> impl Iterator<Item = &Part> {
        let Cache { parts, barriers, .. } = &*self.cache;
        debug_assert!(barriers.len() <= parts.len(), "every barrier has its part");
        parts
            .iter()
            .zip(barriers)
            .filter(move |(_, barrier)| !is_clear(barrier))
            .map(|(part, _)| part)
    }

    #[inline]
    pub(super) fn part(&self, key: Key) -> Option<&Part> {
        self.cache.parts[..self.cache.barriers.len()].iter().find(|part| part.key == key)
    }

    /// The cached parts that belong to one collider.
    pub(super) fn pieces_of(&self, struck: Struck) -> impl Iterator<Item = &Part> {
        self.cache.parts[..self.gathered].iter().filter(move |part| part.key.struck == struck)
    }

    /// A part's index in the cache. The adapter supplies a collider's pieces in the order in which
    /// the engine finds them, so this is the engine's order.
    pub(super) fn place_of(&self, key: Key) -> u32 {
        self.cache.parts[..self.gathered].iter().take_while(|part| part.key != key).count() as u32
    }

    /// Why no rule can be exact for a part, if none can.
    #[inline]
    pub(super) fn doubt(&self, key: Key) -> Option<Doubt> {
        let part = self.part(key)?;
        if part.dynamic {
            return Some(Doubt::DynamicObstacle);
        }
        // No engine's rule for a tapered capsule or a cavity is known.
        let is_unknown = matches!(part.core, Core::Taper { .. } | Core::Cavity(_));
        (is_unknown || part.whole.is_some_and(|whole| !whole.exact)).then_some(Doubt::IdealBounce)
    }

    fn list_tangents(&mut self) {
        let Cache { parts, barriers, tangents } = self.cache;
        parts.truncate(self.gathered);
        parts.extend(tangents[self.ball].parts().cloned());
        barriers.resize(parts.len(), Barrier::NONE);
    }

    /// Collects the parts around `wanted` and around the ball's extrapolated path. The ball moves
    /// by `stride` in the first step, and by `bend` more in each later one.
    #[inline(never)]
    fn gather(&mut self, wanted: Bounds, from: DVec3, stride: DVec3, bend: DVec3, span: [f64; 2]) {
        let Self { environment, cache, look_ahead: steps, has_pieces, .. } = self;
        let ahead = |steps: f64| from + (stride + bend * (steps / 2.0)) * steps;
        let path = Bounds::between(ahead(*steps / 2.0), ahead(*steps)).union(&wanted);
        // The extra margin lets a ball turn back at a bounce without another query.
        self.covered = path.grown(stride.abs().max_element() + environment.margin);
        self.span = [span[0] - environment.dt, span[1] + *steps * environment.dt];

        let bounds = self.covered.grown(environment.radius + environment.margin);

        cache.barriers.clear();
        let (span, layers) = (self.span, environment.layers);
        let found =
            environment.geometry.collect(bounds, span, layers, &mut |id, solid, index, now| {
                let key = Key { struck: Struck::Obstacle(id.obstacle), piece: id.piece };
                if solid.material.dynamic && environment.skipped == Some(key.struck) {
                    return;
                }
                if solid.whole.is_some() || matches!(solid.shape, Shape::Mesh(_)) {
                    *has_pieces = true;
                    cache.add(environment.piece(key, solid, index, now));
                } else if matches!(solid.shape, Shape::Convex(Core::Point))
                    && solid.motion.is_still()
                    && !solid.material.dynamic
                {
                    let peg = (solid.motion.pose.origin, solid.rounding);
                    cache.add_peg(environment, key, peg, solid.material);
                } else {
                    cache.add(environment.piece(key, solid, index, now));
                }
            });
        for (index, planet) in environment.planets.iter().enumerate() {
            let (center, radius) = (planet.position, planet.radius);
            if radius > 0.0 && Bounds::point(center).grown(radius).overlaps(&bounds) {
                let key = Key { struck: Struck::Planet(index), piece: 0 };
                cache.add_peg(environment, key, (center, radius), Material::default());
            }
        }
        self.gathered = cache.barriers.len();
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
