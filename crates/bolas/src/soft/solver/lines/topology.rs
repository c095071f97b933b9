//! Lists an island's edges and faces, whatever parts they come from.

use super::members::Members;
use crate::common::arena::Key;
use crate::soft::model::{ClothState, LinkKind, Part, RawRope, RopeProperties, RopeState, Store};
use glam::Vec3;

/// A squeezed edge of a triangle has this fraction of the cloth's compliance in shear. With less, a
/// sleeve stands out. With more, a hanging mesh narrows and grows longer.
const SQUEEZING: f32 = 0.1;

/// Edges of one kind may continue each other. Softer kinds are solved first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum EdgeKind {
    Diagonal,
    /// An edge with only triangles beside it, in 3D. Its length is solved by itself, not in a line.
    Triangle,
    Structural,
    Stick,
    Segment,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) ends: [u32; 2],
    pub(super) kind: EdgeKind,
    /// The vector from the first end to the second, at rest. Its length is `rest`.
    pub(super) span: Vec3,
    pub(super) rest: f32,
    /// Extension per newton. It is infinite where a cloth has no shear stiffness.
    pub(super) compliance: f32,
    /// The same when it is squeezed, for the edge of a triangle.
    pub(super) squeezing: f32,
    /// Newtons per relative speed.
    pub(super) viscosity: f32,
    /// Young's modulus times the second moment of area.
    pub(super) rigidity: f32,
}

/// Each member's edges in its own order, member after member, and then the sticks.
#[derive(Clone, Debug, Default)]
pub(super) struct Topology {
    pub(super) edges: Vec<Edge>,
    pub(super) faces: Vec<[u32; 3]>,
    /// Each cloth particle's place at rest.
    pub(super) rest: Vec<Vec3>,
    /// The area of the faces around each particle.
    pub(super) areas: Vec<f32>,
}

/// Encodes everything that a topology is made from, so that a change can be detected.
pub(super) fn describe(store: &Store, members: &Members, links: &[Key], words: &mut Vec<u64>) {
    let pair = |a: f32, b: f32| u64::from(a.to_bits()) << 32 | u64::from(b.to_bits());
    words.clear();
    for member in members.iter() {
        words.push((member.count as u64) << 32 | member.edges.len() as u64);
        match member.part {
            Part::Cloth(key) => {
                words.extend([store.cloth(key).fingerprint, member.faces.len() as u64])
            }
            Part::Rope(key) => {
                let RopeProperties { compliance, viscosity, rigidity, .. } =
                    &store.rope(key).properties;
                let segments = store.rope(key).segments();
                words.extend([pair(*compliance, *viscosity), pair(*rigidity, 0.0)]);
                words.extend(segments.iter().map(|segment| pair(segment.rest, 0.0)));
            }
            Part::Loose(_) | Part::Body(_) => {}
        }
    }
    for Edge { ends, span, rest, compliance, .. } in sticks(store, members, links) {
        let ends = u64::from(ends[0]) << 32 | u64::from(ends[1]);
        words.extend([ends, pair(span.x, span.y), pair(span.z, rest), pair(compliance, 0.0)]);
    }
}

fn sticks(store: &Store, members: &Members, links: &[Key]) -> impl Iterator<Item = Edge> {
    links.iter().map(|&key| store.link(key)).filter_map(|link| {
        let LinkKind::Stick { other, length } = link.kind else { return None };
        Some(Edge {
            ends: [link.particle, other].map(|end| members.point_of(store, end) as u32),
            kind: EdgeKind::Stick,
            span: link.heading * length,
            rest: length,
            compliance: link.compliance,
            squeezing: 0.0,
            viscosity: 0.0,
            rigidity: 0.0,
        })
    })
}

impl Topology {
    pub(super) fn read(&mut self, store: &Store, members: &Members, links: &[Key]) {
        self.edges.clear();
        self.faces.clear();
        self.rest.clear();
        self.areas.clear();
        self.areas.resize(members[members.len() - 1].range().end, 0.0);
        for member in members.iter() {
            match member.part {
                Part::Cloth(key) => {
                    self.add_cloth(store.cloth(key), member.first as u32, members.flat)
                }
                Part::Rope(key) => self.add_rope(store.rope(key), member.first as u32),
                Part::Loose(_) | Part::Body(_) => {}
            }
            self.rest.resize(member.first + member.count, Vec3::ZERO);
        }
        self.edges.extend(sticks(store, members, links));
    }

    /// An edge stands for a strip of cloth `area / rest` wide. A diagonal alone resists the shear
    /// of its two faces.
    fn add_cloth(&mut self, cloth: &ClothState, first: u32, flat: bool) {
        let properties = &cloth.properties;
        self.rest.extend_from_slice(&cloth.rest);
        self.faces.extend(cloth.faces.iter().map(|face| face.map(|node| first + node)));
        self.edges.extend(cloth.edges.iter().map(|edge| {
            let span = cloth.span_at_rest(edge.ends);
            let rest = span.length();
            let (aspect, ends) = (edge.area / (rest * rest), edge.ends.map(|node| first + node));
            // Each face around a particle has two edges there.
            ends.into_iter().for_each(|end| self.areas[end as usize] += 0.5 * edge.area);
            let (kind, compliance, fraction) = if edge.is_diagonal {
                (EdgeKind::Diagonal, aspect / properties.shear, 0.0)
            } else {
                let kind =
                    if edge.wrinkles && !flat { EdgeKind::Triangle } else { EdgeKind::Structural };
                (kind, properties.compliance / aspect, aspect)
            };
            let (viscosity, rigidity) =
                (properties.viscosity * fraction, properties.rigidity * fraction * rest);
            let squeezing = match kind {
                EdgeKind::Triangle => {
                    (SQUEEZING / (aspect * properties.shear)).max(compliance).min(1e20)
                }
                _ => 0.0,
            };
            Edge { ends, kind, span, rest, compliance, squeezing, viscosity, rigidity }
        }));
    }

    fn add_rope(&mut self, rope: &RopeState, first: u32) {
        self.edges.extend((first..).zip(rope.segments()).map(|(at, segment)| Edge {
            ends: [at, at + 1],
            kind: EdgeKind::Segment,
            span: Vec3::X * segment.rest,
            rest: segment.rest,
            compliance: rope.properties.compliance * segment.rest,
            squeezing: 0.0,
            viscosity: rope.properties.viscosity / segment.rest,
            rigidity: rope.properties.rigidity,
        }));
    }
}
