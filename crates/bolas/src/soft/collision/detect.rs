//! Lists the planes that a rope's particles and segments must stay in front of.

use super::piece::{Piece, Skipped, mixed_friction};
use super::probe::{Probe, conservative_advancement};
use super::response::warm_start;
use super::rounded_box::RoundedBox;
use super::tolerances::{DEPENETRATION_SPEED, MARGIN, MIN_RADIUS, SHIELD_DEPTHS};
use crate::common::obstacles::{ObstacleId, Solid};
use crate::common::shape::{Bounds, Core, Pose, Shape};
use crate::soft::model::{
    CachedPosition, Contact, ContactCache, ContactKey, Environment, Node, ParticleMaterial,
};
use glam::DVec3;
use std::ops::Range;

/// Particles are looked up this many at a time, which keeps a long rope's bounding boxes tight.
const RUN: usize = 48;

/// A contact is listed when its gap is below this many segment lengths.
const NEAR: f32 = 0.02;

/// The motion of one part's particles over one sub-step.
pub(crate) struct SweptParticles<'a> {
    pub(crate) start: &'a [DVec3],
    /// The solver's current estimate of the positions at the end of the sub-step.
    pub(crate) end: &'a [DVec3],
    /// Only the radii and inverse masses are read from these.
    pub(crate) nodes: &'a [Node],
    /// The particles that are pinned or tied, which may be inside an obstacle on purpose.
    pub(crate) attached: &'a [usize],
    pub(crate) material: &'a ParticleMaterial,
    /// The radius of the segments.
    pub(crate) radius: f32,
    /// The usual segment length.
    pub(crate) size: f32,
    /// How far a particle may slide on a curved surface before contacts are detected again.
    pub(crate) tolerance: f32,
    /// The sub-step's start and end, on the obstacles' clock.
    pub(crate) span: [f64; 2],
    /// Whether the caller finds the contacts with rounded boxes itself.
    pub(crate) skips_boxes: bool,
}

impl SweptParticles<'_> {
    /// Trims from a range of particles the segments that are too far from a still solid to matter.
    fn part_near(&self, solid: &Solid, range: Range<usize>, radius: f32) -> Range<usize> {
        let Some(bounds) = solid.bounds(self.span).filter(|_| range.len() > 1) else {
            return range;
        };
        let bounds = bounds.grown((radius + (MIN_RADIUS + MARGIN) * self.size).into());
        let is_near = |&at: &usize| {
            let [a, b] = [at, at + 1].map(|at| (self.end[at] - self.start[at]).abs().element_sum());
            Bounds::between(self.end[at], self.end[at + 1]).grown(a.max(b)).overlaps(&bounds)
        };
        let mut segments = range.start..range.end - 1;
        let Some(first) = segments.find(is_near) else { return 0..0 };
        first..segments.rfind(is_near).unwrap_or(first) + 2
    }
}

/// The poses over the sub-step of an obstacle that the solve itself moves.
pub(crate) type Carried<'a> = &'a dyn Fn(ObstacleId) -> Option<[Pose; 2]>;

/// The working memory of the narrow phase.
#[derive(Clone, Debug, Default)]
pub(crate) struct Detector {
    found: Vec<Contact>,
}

impl Detector {
    /// Brings the contacts up to date, unless nothing has moved enough to change them.
    pub(crate) fn refresh(
        &mut self,
        environment: &Environment<'_>,
        particles: &SweptParticles<'_>,
        carried: Carried<'_>,
        contact_cache: &mut ContactCache,
    ) {
        let ContactCache { contacts, cached_positions, neighbourhood, .. } = contact_cache;
        let count = particles.end.len();
        debug_assert!(particles.start.len() == count && particles.nodes.len() == count);
        let moved_range = if neighbourhood.moving || cached_positions.len() != count {
            cached_positions.resize(count, CachedPosition::default());
            0..count
        } else {
            let has_left_margin = |(seen, now): (&CachedPosition, &DVec3)| {
                seen.position.distance_squared(now.as_vec3()) >= seen.margin * seen.margin
            };
            let Some(first) = cached_positions.iter().zip(particles.end).position(has_left_margin)
            else {
                return;
            };
            first
                ..cached_positions
                    .iter()
                    .zip(particles.end)
                    .rposition(has_left_margin)
                    .unwrap_or(first)
                    + 1
        };
        for index in moved_range.clone() {
            cached_positions[index] = CachedPosition {
                position: particles.end[index].as_vec3(),
                margin: 0.5 * MARGIN * particles.size,
            };
        }

        // The segment that ends at the first of the moved particles has moved too.
        let indices = moved_range.start.saturating_sub(1)..moved_range.end;
        self.found.clear();
        for first in indices.clone().step_by(RUN) {
            let mut finder = Finder { particles, found: &mut self.found, cached_positions };
            finder.run(environment, first..indices.end.min(first + RUN), carried);
        }
        let [from, to] = [indices.start, indices.end]
            .map(|at| contacts.partition_point(|old| (old.key.at as usize) < at));
        warm_start(&mut self.found, contacts, from..to);
    }
}

/// A particle in a piece's frame.
#[derive(Clone, Copy)]
struct Local {
    start: DVec3,
    end: DVec3,
    travel: f64,
    probe: Probe,
}

struct Finder<'a> {
    particles: &'a SweptParticles<'a>,
    found: &'a mut Vec<Contact>,
    cached_positions: &'a mut [CachedPosition],
}

impl Finder<'_> {
    /// Finds the contacts of a run of particles, and of the segments that start at them.
    fn run(&mut self, environment: &Environment<'_>, indices: Range<usize>, carried: Carried<'_>) {
        let (particles, Some(colliders)) = (self.particles, environment.colliders) else { return };
        let range = indices.start..(indices.end + 1).min(particles.end.len());
        let points = particles.start[range.clone()].iter().chain(&particles.end[range.clone()]);
        let radius = particles.nodes[range.clone()]
            .iter()
            .fold(particles.radius, |most, node| most.max(node.radius));
        let region =
            Bounds::around(points.copied()).grown((radius + MARGIN * particles.size).into());
        colliders.visit(
            particles.material.scope,
            &region,
            particles.span,
            &mut |id, solid: &Solid| {
                if !particles.material.layers.has(solid.layer)
                    || particles.skips_boxes && RoundedBox::fits(solid, environment)
                {
                    return;
                }
                let carried = carried(id.obstacle);
                let range = match (&solid.shape, &carried) {
                    // A mesh has many faces, each near few particles.
                    (Shape::Convex(Core::Polygon(_)), None) if solid.motion.is_still() => {
                        particles.part_near(solid, range.clone(), radius)
                    }
                    _ => range.clone(),
                };
                let piece = Piece {
                    id,
                    core: solid.shape.piece(id.piece),
                    rounding: solid.rounding,
                    poses: carried
                        .unwrap_or_else(|| particles.span.map(|at| solid.motion.pose_at(at))),
                    friction: mixed_friction(solid.material.friction, particles.material.friction),
                    skipped: Skipped::default(),
                };
                let mut before = None;
                for index in range {
                    let (start, end) = (particles.start[index], particles.end[index]);
                    let (start, end) = (piece.poses[0].local(start), piece.poses[1].local(end));
                    let here =
                        Local { start, end, travel: start.distance(end), probe: piece.probe(end) };
                    if index < indices.end {
                        self.particle(&piece, index, &here);
                    }
                    if let Some(before) = before.replace(here) {
                        self.segment(&piece, index - 1, [&before, &here], environment.flat);
                    }
                }
            },
        );
    }

    fn clearance(&self, piece: &Piece, radius: f32) -> f64 {
        piece.rounding + f64::from(radius.max(MIN_RADIUS * self.particles.size))
    }

    fn margin(&self) -> f64 {
        (MARGIN * self.particles.size).into()
    }

    fn particle(&mut self, piece: &Piece, index: usize, here: &Local) {
        let node = &self.particles.nodes[index];
        let clearance = self.clearance(piece, node.radius);
        if here.probe.distance < clearance + self.margin() + here.travel && !node.is_pinned() {
            let probe = |fraction| piece.probe(here.start.lerp(here.end, fraction));
            let key = ContactKey { at: index as u32, piece: piece.id, edge: 0 };
            let found = conservative_advancement(probe, here.probe, here.travel, clearance, true);
            if self.is_near(key, [&found, &here.probe], clearance) {
                self.keep(piece, key, found, clearance, || probe(0.0).distance);
            }
        }
    }

    /// Whether a contact is near enough to list. One that is not only limits its particles'
    /// margins.
    fn is_near(&mut self, key: ContactKey, [found, end]: [&Probe; 2], clearance: f64) -> bool {
        let gap = end.distance - clearance;
        let is_near = found.distance != end.distance || gap < f64::from(NEAR * self.particles.size);
        if !is_near || found.curved {
            self.limit_margin(key, if is_near { 0.0 } else { gap });
        }
        is_near
    }

    fn segment(&mut self, piece: &Piece, index: usize, [a, b]: [&Local; 2], flat: bool) {
        let (clearance, travel) =
            (self.clearance(piece, self.particles.radius), a.travel.max(b.travel));
        let reach = clearance + self.margin() + travel;
        let over_one_face = !a.probe.curved && !b.probe.curved && a.probe.normal == b.probe.normal;
        let nearest = (a.probe.distance + b.probe.distance - a.end.distance(b.end)) / 2.0;
        let is_fixed = self.particles.nodes[index..=index + 1].iter().all(Node::is_pinned);
        if over_one_face || nearest > reach || is_fixed {
            return;
        }
        let mut key = ContactKey { at: index as u32, piece: piece.id, edge: 0 };
        let around = Bounds::between(a.end, b.end).grown(reach + piece.bulge());
        piece.edges(flat, |edge| {
            key.edge += 1;
            if !around.overlaps(&Bounds::between(edge[0], edge[1])) {
                return;
            }
            let probe_at = |ends: [DVec3; 2]| piece.onto_surface(&ends, Probe::between(ends, edge));
            let end = probe_at([a.end, b.end]);
            if end.distance > reach {
                return;
            }
            let probe = |fraction| probe_at([a, b].map(|at| at.start.lerp(at.end, fraction)));
            let found = conservative_advancement(probe, end, travel, clearance, false);
            // At either end, the particle's own contact serves, unless the edge then sweeps inward.
            let between_ends = found.along[0] > 0.0 && found.along[0] < 1.0
                || found.distance != end.distance && end.along[0] > 0.0 && end.along[0] < 1.0;
            if self.is_near(key, [&found, &end], clearance)
                && between_ends
                && piece.exposes(&found, self.margin() * 1e-3)
            {
                self.keep(piece, key, found, clearance, || probe(0.0).distance);
            }
        });
    }

    /// Shrinks the margins of a contact's particles to what a gap allows.
    fn limit_margin(&mut self, key: ContactKey, gap: f64) {
        let margin = (0.5 * gap as f32).max(self.particles.tolerance);
        let at = key.at as usize;
        for cached in &mut self.cached_positions[at..=at + usize::from(key.edge > 0)] {
            cached.margin = cached.margin.min(margin);
        }
    }

    /// Whether a pinned or tied particle is so deep in a piece that this contact's point could not
    /// get out of the piece.
    fn is_shielded(&self, piece: &Piece, key: ContactKey) -> bool {
        self.particles.attached.iter().any(|&attached| {
            let distance =
                piece.core.closest(piece.poses[0].local(self.particles.start[attached])).distance;
            let depth = self.clearance(piece, self.particles.nodes[attached].radius) - distance;
            let nearest =
                attached.clamp(key.at as usize, key.at as usize + usize::from(key.edge > 0));
            depth > 0.0
                && nearest.abs_diff(attached) as f64 * f64::from(self.particles.size)
                    < f64::from(SHIELD_DEPTHS) * depth
        })
    }

    fn keep(
        &mut self,
        piece: &Piece,
        key: ContactKey,
        probe: Probe,
        mut clearance: f64,
        distance_at_start: impl Fn() -> f64,
    ) {
        let gap = probe.distance - clearance;
        if probe.normal == DVec3::ZERO || self.is_shielded(piece, key) {
            return;
        }
        let seconds = self.particles.span[1] - self.particles.span[0];
        let depenetration = f64::from(DEPENETRATION_SPEED * self.particles.size) * seconds;
        if gap < -depenetration {
            clearance = clearance.min(distance_at_start() + depenetration);
            self.cached_positions[key.at as usize].margin = 0.0;
        }
        let normal = piece.poses[1].turn(probe.normal).as_vec3();
        let surface = probe.point + probe.normal * piece.rounding;
        self.found.push(Contact {
            along: probe.along[0] as f32,
            radius: if key.edge > 0 { clearance as f32 } else { 0.0 },
            offset: normal.as_dvec3().dot(piece.poses[1].world(probe.point)) + clearance,
            surface_shift: (piece.poses[1].world(surface) - piece.poses[0].world(surface))
                .as_vec3(),
            ..Contact::new(key, normal, piece.friction)
        });
    }
}
