//! Finds where a rope runs round an edge that is sharp beside its segments, and puts a particle there.
//!
//! A straight segment would lever over such an edge. The network solver lets the rope slide through
//! the particle instead.

use super::piece::Piece;
use super::probe::Probe;
use super::shortcut::encloses_edge;
use super::tolerances::{MIN_RADIUS, MOST_WINDING, WINDING_REACH, WRAP_CLEARANCE};
use crate::common::arena::Key;
use crate::common::obstacles::Solid;
use crate::common::shape::{Bounds, Core, Shape};
use crate::soft::model::{BodyCollider, Environment, Part, Store, Wrap, kinked};
use glam::DVec3;
use std::f64::consts::PI;

/// A rope is wrapped once it turns by this many radians at an edge.
const LEAST_TURN: f64 = 0.15;
/// Segments lie smoothly enough round a circle whose radius is more than this many segment lengths.
const LARGEST_RADIUS: f64 = 0.75;
/// A rope may wind round an edge if its end could rise by this fraction of the way up to it.
const WINDING_RISE: f64 = 0.3;
/// With less friction than this, a rope's own weight is likely to pull it over an edge.
const SLIPPERY: f32 = 0.25;

/// Whether anything may pull a limp rope over an edge. One that merely drapes is quicker in lanes.
#[inline]
fn may_run(store: &mut Store, key: Key, is_linked: bool, gravity: f32) -> bool {
    let (rope, nodes) = (store.rope(key), store.particles(Part::Rope(key)));
    let own = &rope.properties;
    let is_near = || rope.contact_cache.as_ref().is_none_or(|own| own.neighbourhood.pieces > 0);
    if rope.rod.is_some() || own.rigidity > 0.0 || rope.is_posed() || !is_near() {
        return false;
    }
    if is_linked || rope.reel.is_some() || !rope.wraps().is_empty() {
        return true;
    }
    let is_loose = rope.mount.is_none();
    let is_slippery = is_loose && rope.material.friction < SLIPPERY;
    if is_slippery || rope.stepping.is_bare {
        return is_slippery;
    }
    let (mut mass, mut has_pin, mut is_dragged) = (0.0, false, false);
    for node in nodes.iter() {
        (mass, has_pin) = (mass + node.mass, has_pin | node.is_pinned());
        is_dragged |= node.is_pinned() && node.velocity != glam::Vec3::ZERO;
    }
    let is_pinned = |at: usize| nodes.get(at).is_pinned();
    let is_strung = is_pinned(0) && is_pinned(rope.segment_count());
    let is_pulled =
        is_strung && store.segments(key).any(|own| own.load > 3.0 * mass * gravity.max(9.81));
    let is_weighted = mass > 1.5 * own.density * own.mean_length * rope.segment_count() as f32;
    store.rope_mut(key).stepping.is_bare = !has_pin && !is_weighted;
    is_pulled || is_weighted || is_loose && is_dragged
}

/// Adds the wraps that a rope needs for this step. Returns whether it has any.
pub(crate) fn find_wraps(
    store: &mut Store,
    key: Key,
    is_linked: bool,
    carried: &[BodyCollider],
    environment: &Environment<'_>,
) -> bool {
    let Some(colliders) = environment
        .colliders
        .filter(|_| may_run(store, key, is_linked, environment.gravity.length()))
    else {
        return false;
    };
    for index in 0..store.rope(key).segment_count() {
        let rope = store.rope(key);
        let nodes = store.particles(Part::Rope(key));
        let direction =
            |at: usize| (nodes.get(at + 1).position - nodes.get(at).position).normalize_or_zero();
        let [before, after] = [index.max(1) - 1, (index + 1).min(nodes.len() - 2)].map(direction);
        if f64::from(before.distance(after)) < LEAST_TURN {
            continue;
        }
        let size = rope.properties.mean_length;
        let radius = f64::from(rope.properties.radius.max(MIN_RADIUS * size));
        let region = Bounds::between(nodes.get(index).exact(), nodes.get(index + 1).exact());
        let mut found = None;
        let (scope, region) = (rope.material.scope, region.grown(2.0 * radius));
        colliders.visit(scope, &region, environment.span, &mut |id, solid: &Solid| {
            if found.is_some()
                || !rope.material.layers.has(solid.layer)
                || matches!(solid.shape, Shape::Convex(Core::Taper { .. }))
                || radius + solid.rounding > LARGEST_RADIUS * f64::from(size)
                || carried.iter().any(|collider| collider.obstacle == id.obstacle)
            {
                return;
            }
            let piece = Piece::at(id, solid, environment.span[0]);
            let search = Search { store, key, index, piece: &piece, radius, environment };
            piece.edges(environment.flat, |edge| found = found.or_else(|| search.at_edge(edge)));
        });
        if let Some((wrap, place)) = found {
            store.rope_mut(key).add_wrap(wrap, place);
        }
    }
    !store.rope(key).wraps().is_empty()
}

/// One segment beside one piece.
struct Search<'a> {
    store: &'a Store,
    key: Key,
    index: usize,
    piece: &'a Piece,
    /// The rope's.
    radius: f64,
    environment: &'a Environment<'a>,
}

impl Search<'_> {
    fn local(&self, at: usize) -> DVec3 {
        self.piece.poses[0].local(self.store.particles(Part::Rope(self.key)).get(at).exact())
    }

    /// The angle between the polygon's vertices. They stand off the circle by under half of the
    /// rope's radius, or a twelfth of the circle's.
    fn spacing(&self) -> f64 {
        let circle = self.radius + self.piece.rounding;
        let stands_near =
            |angle: &f64| circle / libm::cos(angle / 2.0) < circle + 0.5 * self.radius;
        [PI / 2.0, PI / 3.0].into_iter().find(stands_near).unwrap_or(PI / 4.0)
    }

    /// A new wrap at an edge, and where its particle goes in the world.
    fn at_edge(&self, edge: [DVec3; 2]) -> Option<(Wrap, DVec3)> {
        let (rope, ends) = (self.store.rope(self.key), [self.index, self.index + 1]);
        let (circle, points) = (self.radius + self.piece.rounding, ends.map(|at| self.local(at)));
        let probe = Probe::between(points, edge);
        // A rope that was laid round an edge by its points may have a segment that cuts it off.
        let is_inside = |point| self.piece.probe(point).distance < 0.0;
        let cuts = rope.stepping.substeps == 0
            && probe.distance < 0.6 * points[0].distance(points[1])
            && is_inside(points[0].lerp(points[1], probe.along[0]))
            && !points.into_iter().any(is_inside);
        if probe.distance > 1.5 * circle && !cuts {
            return None;
        }
        let probe = Probe { normal: if cuts { -probe.normal } else { probe.normal }, ..probe };
        let is_at_edge = |wrap: &&Wrap| {
            wrap.piece.obstacle == self.piece.id.obstacle
                && wrap.across(probe.point - wrap.center).length() < 0.1 * circle
        };
        let wrapped =
            |at| rope.wraps().iter().filter(is_at_edge).find(|wrap| wrap.at as usize == at);
        match ends.map(wrapped) {
            [Some(_), Some(_)] => None,
            [Some(last), None] => self.next_vertex(last, ends[1]),
            [None, Some(last)] => self.next_vertex(last, ends[0]),
            [None, None] if probe.distance > 1.05 * circle && !cuts => None,
            [None, None] if self.may_wind(probe.point) => None,
            [None, None] => {
                let nearer = usize::from(probe.along[0] > 0.5);
                let first = |at| self.first_vertex(edge, &probe, at);
                first(ends[nearer]).or_else(|| first(ends[1 - nearer]))
            }
        }
    }

    /// Whether an end swings so fast that it may wind the rope round an edge. Whole segments do that best.
    fn may_wind(&self, center: DVec3) -> bool {
        let (nodes, center) =
            (self.store.particles(Part::Rope(self.key)), self.piece.poses[0].world(center));
        let gravity = self.environment.gravity.as_dvec3();
        [nodes.get(0), nodes.get(nodes.len() - 1)].into_iter().filter(|end| !end.is_pinned()).any(
            |end| {
                let (along, distance) = (end.exact() - center).normalize_and_length();
                let swing =
                    end.velocity.as_dvec3().cross(along).length_squared() / (2.0 * distance);
                swing
                    > (gravity.dot(along) * WINDING_RISE).max(0.0)
                        + 0.05 * gravity.length().max(9.81)
            },
        )
    }

    fn first_vertex(&self, edge: [DVec3; 2], probe: &Probe, at: usize) -> Option<(Wrap, DVec3)> {
        let circle = self.radius + self.piece.rounding;
        let (axis, reach) = if self.environment.flat {
            (DVec3::Z, [circle; 2])
        } else if probe.along[1] > 0.0 && probe.along[1] < 1.0 {
            ((edge[1] - edge[0]).try_normalize()?, edge.map(|end| end.distance(probe.point)))
        } else {
            return None;
        };
        let (center, [vertex, gap]) = (probe.point, [DVec3::ZERO; 2]);
        let (piece, slide_speed) = (self.piece.id, 0.0);
        let wrap = Wrap { at: 0, piece, center, axis, reach, vertex, gap, slide_speed };
        let neighbours = self.neighbours(at)?;
        let [a, b] = neighbours.map(|point| wrap.across(center - point).normalize_or_zero());
        // The rope must be on the outer side of the edge, or else go all the way round it.
        let [first, second] =
            neighbours.map(|end| (end - center).cross(self.local(at) - center).dot(axis));
        let outward = (a + b).try_normalize()?;
        let goes_round = first * second < 0.0 && outward.dot(self.local(at) - center) > 0.0;
        if outward.dot(probe.normal) <= 0.3 && !goes_round {
            return None;
        }
        self.seat(Wrap { vertex: outward * (circle / libm::cos(self.spacing() / 2.0)), ..wrap }, at)
    }

    /// The vertex after the one at `last`, once the segment from there to `at` has passed it.
    fn next_vertex(&self, last: &Wrap, at: usize) -> Option<(Wrap, DVec3)> {
        let (spacing, span) = (self.spacing(), self.local(at) - last.center - last.vertex);
        let side = last.axis.cross(last.vertex);
        let side = if side.dot(span) < 0.0 { -side } else { side };
        if libm::atan2(-span.dot(last.vertex), span.dot(side)) < spacing / 2.0 + LEAST_TURN {
            return None;
        }
        // A rope that crosses the edge aslant goes round it as a helix.
        let vertex = last.vertex * libm::cos(spacing) + side * libm::sin(spacing);
        let shift =
            span.dot(last.axis) * (vertex.distance(last.vertex) / last.across(span).length());
        let reach = [last.reach[0] + shift, last.reach[1] - shift];
        let center = last.center + last.axis * shift;
        let wrap = Wrap { center, reach, vertex, ..*last };
        self.seat(wrap, at).filter(|_| reach[0] > 0.0 && reach[1] > 0.0)
    }

    /// Where the particles beside one are, if it is free to be moved along the rope.
    fn neighbours(&self, at: usize) -> Option<[DVec3; 2]> {
        self.store.is_plain(self.key, at).then(|| [self.local(at - 1), self.local(at + 1)])
    }

    /// Gives a wrap its particle, if the rope would pull that onto the edge and has room to slide.
    fn seat(&self, wrap: Wrap, at: usize) -> Option<(Wrap, DVec3)> {
        let (rope, neighbours) = (self.store.rope(self.key), self.neighbours(at)?);
        let (vertex, circle) = (wrap.center + wrap.vertex, self.radius + self.piece.rounding);
        let [a, b] = neighbours.map(|end| Probe::between([vertex; 2], [end, self.local(at)]));
        let place = if a.distance < b.distance { a.point } else { b.point };
        let length = neighbours.iter().map(|end| end.distance(self.local(at))).sum();
        let place = kinked(place, wrap.vertex, neighbours, length);
        let has_room = |(next, point): (usize, DVec3)| {
            let is_wrap = rope.has_wrap_at(next);
            let least = if self.store.is_plain(self.key, next) {
                WRAP_CLEARANCE
            } else {
                1.5 * WRAP_CLEARANCE
            };
            let least =
                if is_wrap { 0.1 * circle } else { least * f64::from(rope.properties.mean_length) };
            point.distance(place) > least
        };
        let points = (0..=rope.segment_count()).map(|at| self.local(at));
        let reach = WINDING_REACH * f64::from(rope.properties.mean_length);
        if wrap.winding(points, reach) > MOST_WINDING - 0.4 {
            return None;
        }
        // The particle jumps to its place and then glides to the vertex. The rope must not pass
        // through an obstacle in either move, unless it was laid through one.
        let jumps_edge = |neighbour| {
            let corners =
                [neighbour, self.local(at), place].map(|at| self.piece.poses[0].world(at));
            encloses_edge(corners, &rope.material, self.environment, self.environment.span[0])
        };
        let is_outside = self.piece.probe(vertex).distance > 0.9 * circle
            && (rope.stepping.substeps == 0
                || wrap.vertex.dot(place - wrap.center) > 0.0
                    && !neighbours.into_iter().any(jumps_edge));
        (is_outside
            && wrap.turn(neighbours) > LEAST_TURN
            && [at - 1, at + 1].into_iter().zip(neighbours).all(has_room))
        .then(|| {
            (Wrap { at: at as u32, gap: place - vertex, ..wrap }, self.piece.poses[0].world(place))
        })
    }
}
