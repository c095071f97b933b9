//! The broad phase between a cloth and ropes or other cloths.
//!
//! Particles are paired with faces. That keeps two surfaces apart everywhere but at their rims, so
//! two edges are paired only if one is open: a rope's segment, or part of a cloth's rim. In 2D,
//! only open edges are paired.

use super::members::Member;
use super::points::Points;
use super::substep::Substep;
use super::topology::Topology;
use crate::common::lanes::{LANES, vector};
use crate::soft::collision::{MIN_RADIUS, Overlaps, pierce};
use glam::Vec3;

/// Pairs are listed from this many edge lengths off. The list serves until one particle has moved
/// that far past another.
const MARGIN: f32 = 0.5;
/// Two cloths keep this many edge lengths apart, so that their inner edges need no tests.
const CLOTH_CLEARANCE: f32 = 0.25;

/// A face and then a particle, or two edges.
#[derive(Clone, Copy, Debug)]
pub(super) struct SoftPair {
    pub(super) corners: [u32; 4],
    pub(super) has_face: bool,
    pub(super) members: [u32; 2],
    pub(super) clearance: f32,
    pub(super) friction: f32,
    /// The shorter of the members' usual edges.
    pub(super) size: f32,
    /// A lower bound on the distance that the pair must close before it touches.
    pub(super) gap: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Particle,
    OpenEdge,
    InnerEdge,
    Face,
}

#[derive(Clone, Copy, Debug)]
struct Element {
    /// The last corner is repeated to make three.
    corners: [u32; 3],
    kind: Kind,
    member: u32,
    radius: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct SoftPairs {
    pub(super) pairs: Vec<SoftPair>,
    pub(super) margin: f32,
    /// The members that collide with another in this step.
    involved: Vec<usize>,
    /// How many faces each edge of the plan has, up to 2. It is empty until it is needed.
    face_counts: Vec<u8>,
    /// Each particle's displacement when the pairs were listed, and the box around its sub-step.
    listed_at: Vec<Vec3>,
    boxes: Vec<[Vec3; 2]>,
    /// The box around each member that is involved.
    regions: Vec<[Vec3; 2]>,
    elements: Vec<Element>,
    overlaps: Overlaps,
    /// The particles of ropes that are on the wrong side of a cloth.
    is_through: Vec<bool>,
}

/// Ropes meet each other as crossings, and not here.
fn meet(members: &[Member], a: usize, b: usize) -> bool {
    let [first, second] = [a, b].map(|at| members[at].filter);
    a != b && (first.is_cloth || second.is_cloth) && first.meets(second)
}

const EMPTY: [Vec3; 2] = [Vec3::MAX, Vec3::MIN];

fn union(a: [Vec3; 2], b: [Vec3; 2]) -> [Vec3; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

fn radius_of(points: &Points, member: &Member, at: usize) -> f32 {
    points.blocks[at / LANES].radius.0[at % LANES].max(MIN_RADIUS * member.size)
}

impl SoftPairs {
    pub(super) fn forget_plan(&mut self) {
        self.face_counts.clear();
    }

    /// Lists the pairs again if they may be out of date, and returns whether it did.
    pub(super) fn update(
        &mut self,
        topology: &Topology,
        (members, pins): (&[Member], &[usize]),
        points: &Points,
        now: &Substep<'_>,
    ) -> bool {
        let is_first = now.fractions[0] == 0.0;
        if is_first {
            self.pairs.clear();
            self.involve(members);
        }
        if self.involved.is_empty() || !is_first && !self.has_left_margin(members, points) {
            return false;
        }
        self.count_faces(topology, members);
        self.measure(members, points);
        self.pairs.clear();
        let flat = now.environment.flat;
        for has_face in [false, true].into_iter().filter(|&has_face| !(has_face && flat)) {
            self.list_elements(topology, members, points, (has_face, flat));
            self.pair_elements(members, has_face);
        }
        self.free_threaded_ropes((members, pins), points);
        true
    }

    fn involve(&mut self, members: &[Member]) {
        // Cloths come last, and are few.
        let cloths = members.partition_point(|member| !member.filter.is_cloth)..members.len();
        let has_company = |&own: &usize| {
            let mut others = if cloths.contains(&own) { 0..members.len() } else { cloths.clone() };
            members[own].filter.hits_any() && others.any(|other| meet(members, own, other))
        };
        self.involved.clear();
        self.involved.extend((0..members.len()).filter(has_company));
        let sizes =
            self.involved.iter().filter(|own| cloths.contains(own)).map(|&own| members[own].size);
        self.margin = MARGIN * sizes.fold(f32::MAX, f32::min);
    }

    /// Motion that all particles share does not count.
    fn has_left_margin(&self, members: &[Member], points: &Points) -> bool {
        let particles = self.involved.iter().flat_map(|&own| members[own].range());
        let moves = particles.map(|at| [points.shift(at) - self.listed_at[at]; 2]);
        let [low, high] = moves.fold(EMPTY, union);
        low.distance(high) > self.margin
    }

    fn count_faces(&mut self, topology: &Topology, members: &[Member]) {
        if !self.face_counts.is_empty() {
            return;
        }
        self.face_counts.resize(topology.edges.len(), 0);
        for member in members {
            let edges = &topology.edges[member.edges.clone()];
            for &[a, b, c] in &topology.faces[member.faces.clone()] {
                for ends in [[a, b], [b, c], [c, a]].map(|[a, b]| [a.min(b), a.max(b)]) {
                    if let Ok(edge) = edges.binary_search_by_key(&ends, |edge| edge.ends) {
                        let count = &mut self.face_counts[member.edges.start + edge];
                        *count = 2.min(*count + 1);
                    }
                }
            }
        }
    }

    /// Finds the boxes around the particles and the members.
    fn measure(&mut self, members: &[Member], points: &Points) {
        self.listed_at.clear();
        self.listed_at.extend((0..points.count).map(|at| points.shift(at)));
        self.boxes.resize(points.count, EMPTY);
        self.regions.clear();
        // Motion that they share would only widen the boxes.
        let first = members[self.involved[0]].first;
        let shared = points.shift(first) - points.start(first);
        for member in self.involved.iter().map(|&own| &members[own]) {
            let least =
                if member.filter.is_cloth { 0.5 * CLOTH_CLEARANCE * member.size } else { 0.0 };
            for at in member.range() {
                let [from, to] = [points.start(at) + shared, points.shift(at)];
                let reach = radius_of(points, member, at).max(least) + 0.5 * self.margin;
                let place = vector(points.places[at]);
                self.boxes[at] = [place + from.min(to) - reach, place + from.max(to) + reach];
            }
            self.regions.push(self.boxes[member.range()].iter().copied().fold(EMPTY, union));
        }
    }

    /// Lists the particles and faces, or else the edges, that are near another member.
    fn list_elements(
        &mut self,
        topology: &Topology,
        members: &[Member],
        points: &Points,
        (has_face, flat): (bool, bool),
    ) {
        self.elements.clear();
        self.overlaps.boxes.clear();
        for &own in &self.involved {
            let others = self.involved.iter().zip(&self.regions);
            let others = others.filter(|(other, _)| meet(members, own, **other));
            let (member, near) = (&members[own], others.map(|other| *other.1).fold(EMPTY, union));
            let mut add = |corners: [u32; 3], kind| {
                let [a, b, c] = corners.map(|at| self.boxes[at as usize]);
                let around = union(union(a, b), c);
                if around[0].cmple(near[1]).all() && near[0].cmple(around[1]).all() {
                    let radii = corners.map(|at| radius_of(points, member, at as usize));
                    let radius = radii.into_iter().fold(f32::MAX, f32::min);
                    self.elements.push(Element { corners, kind, member: own as u32, radius });
                    self.overlaps.boxes.push(around);
                }
            };
            if has_face {
                topology.faces[member.faces.clone()].iter().for_each(|face| add(*face, Kind::Face));
                member.range().for_each(|at| add([at as u32; 3], Kind::Particle));
                continue;
            }
            for edge in member.edges.clone() {
                let ([a, b], is_open) = (topology.edges[edge].ends, self.face_counts[edge] < 2);
                if is_open || !flat {
                    add([a, b, b], if is_open { Kind::OpenEdge } else { Kind::InnerEdge });
                }
            }
        }
    }

    fn pair_elements(&mut self, members: &[Member], has_face: bool) {
        let elements = &self.elements;
        self.overlaps.find(Some(&|a, b| {
            let [a, b] = [a, b].map(|at| &elements[at as usize]);
            (a.kind != b.kind || a.kind == Kind::OpenEdge)
                && meet(members, a.member as usize, b.member as usize)
        }));
        self.overlaps.pairs.sort_unstable();
        self.pairs.extend(self.overlaps.pairs.iter().map(|pair| {
            let [a, b] = [pair.first(), pair.second()].map(|at| &elements[at as usize]);
            let [a, b] = if b.kind == Kind::Face { [b, a] } else { [a, b] };
            let ([p, q, r], [s, t, _]) = (a.corners, b.corners);
            let [first, second] = [a, b].map(|element| &members[element.member as usize]);
            let size = first.size.min(second.size);
            let are_cloths = first.filter.is_cloth && second.filter.is_cloth;
            SoftPair {
                corners: if has_face { [p, q, r, s] } else { [p, q, s, t] },
                has_face,
                members: [a.member, b.member],
                clearance: (a.radius + b.radius).max(if are_cloths {
                    CLOTH_CLEARANCE * size
                } else {
                    0.0
                }),
                friction: (first.material.friction * second.material.friction).sqrt(),
                size,
                gap: 0.0,
            }
        }));
    }

    /// A rope that has come to pass through a cloth would stay hooked there. So the particle beyond
    /// the cloth, as seen from the rope's first pin, may come back through.
    fn free_threaded_ropes(&mut self, (members, pins): (&[Member], &[usize]), points: &Points) {
        self.is_through.clear();
        self.is_through.resize(points.count, false);
        for pair in self.pairs.iter().filter(|pair| pair.has_face) {
            let (rope, at) = (&members[pair.members[1] as usize], pair.corners[3] as usize);
            let root = pins[rope.pins.clone()].first().copied().unwrap_or(rope.first);
            if rope.filter.is_cloth || at == root {
                continue;
            }
            let place = |at: usize| (vector(points.places[at]) + points.start(at)).as_dvec3();
            let [a, b, c, from] = pair.corners.map(|corner| place(corner as usize));
            let path = place(if at > root { at - 1 } else { at + 1 }) - from;
            let found = pierce([a, b, c], from, path);
            self.is_through[at] |= found.is_some_and(|(along, _)| along > 0.0 && along < 1.0);
        }
        self.pairs.retain(|pair| !pair.corners.iter().any(|&at| self.is_through[at as usize]));
    }
}
