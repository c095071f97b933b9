//! Tears and cuts. Both sever the sides between faces. Where that parts the fan of faces around a
//! particle, each part gets a particle of its own, so no face and no mass is lost.

use crate::common::arena::Key;
use crate::common::buckets::Buckets;
use crate::common::pairs::Pair;
use crate::soft::model::cloth::{ClothState, Vertex, ends_of};
use crate::soft::model::event::Event;
use crate::soft::model::ids::ClothId;
use crate::soft::model::node::Node;
use crate::soft::model::part::Part;
use crate::soft::model::state::State;
use glam::Vec3;

/// A particle that has become two.
#[derive(Clone, Copy, Debug)]
struct Split {
    node: u32,
    /// The index of the new one.
    piece: u32,
    force: f32,
}

impl State {
    /// Lets `tear` split a cloth's particles, gives the new ones ids and reports them as events.
    /// Returns whether there were any.
    pub(crate) fn tear(&mut self, key: Key, tear: impl FnOnce(&mut Tearing<'_>)) -> bool {
        let room = self.store.room();
        let mut tearing = Tearing::new(self.store.cloth_mut(key), room);
        tear(&mut tearing);
        let splits = tearing.finish();
        for &Split { node, piece, force } in &splits {
            let piece = self.store.new_id(Part::Cloth(key), piece as usize);
            let cloth = self.store.cloth_mut(key);
            cloth.ids.push(piece);
            let (particle, position) =
                (cloth.ids[node as usize], cloth.nodes[node as usize].position.into());
            self.events.push(Event::ClothTore {
                cloth: ClothId(key),
                particle,
                piece,
                position,
                force,
            });
        }
        debug_assert_eq!(self.store.cloth(key).ids.len(), self.store.cloth(key).nodes.len());
        !splits.is_empty()
    }
}

/// A cloth being torn. Its edges and ids are out of date until the tearing ends.
pub(crate) struct Tearing<'a> {
    cloth: &'a mut ClothState,
    /// The faces that each particle is in, or was in before it split.
    faces: Buckets<u32>,
    /// How many particles it may add.
    room: usize,
    splits: Vec<Split>,
}

/// The most tears in one step. Each unloads its surroundings, which must then be measured again.
const MOST_TEARS: usize = 24;

impl<'a> Tearing<'a> {
    fn new(cloth: &'a mut ClothState, room: usize) -> Self {
        let (corners, mut faces) = ((0..).zip(cloth.faces.as_flattened()), Buckets::default());
        faces.fill(cloth.nodes.len(), corners.map(|(corner, &node)| (node, corner / 3)));
        Self { cloth, faces, room, splits: Vec::new() }
    }

    /// Returns the splits, in the order of their new particles.
    fn finish(self) -> Vec<Split> {
        if !self.splits.is_empty() {
            let mut has_split = vec![false; self.cloth.nodes.len()];
            for node in self.splits.iter().flat_map(|split| [split.node, split.piece]) {
                has_split[node as usize] = true;
            }
            self.cloth.rebuild_edges(&has_split);
            self.cloth.revision = self.cloth.revision.wrapping_add(1);
            self.cloth.stepping.wake();
        }
        self.splits
    }

    /// The faces that a particle is in, each with its corner there.
    fn fan(&self, node: u32) -> Vec<(usize, usize)> {
        let faces = self.faces.of(node as usize).iter().map(|&face| face as usize);
        faces
            .filter_map(|face| {
                Some((face, self.cloth.faces[face].iter().position(|&at| at == node)?))
            })
            .collect()
    }

    /// The sides of a fan that leave its particle and are not severed. Each is given as its far
    /// particle, its face's place in the fan, and its side of that face, in sorted order.
    fn spokes(&self, fan: &[(usize, usize)]) -> Vec<(u32, usize, usize)> {
        let mut spokes = Vec::new();
        for (place, &(face, corner)) in fan.iter().enumerate() {
            for (side, far) in [(corner, (corner + 1) % 3), ((corner + 2) % 3, (corner + 2) % 3)] {
                if self.cloth.sides[face].severed >> side & 1 == 0 {
                    spokes.push((self.cloth.faces[face][far], place, side));
                }
            }
        }
        spokes.sort_unstable();
        spokes
    }

    /// Tears the cloth across its most overloaded edges.
    pub(crate) fn tear_overloaded(&mut self) {
        let strength = self.cloth.properties.break_force;
        // The bits of positive floats are in their order, so this puts the highest load first.
        let edges = (0..).zip(&self.cloth.edges).filter(|(_, edge)| edge.load > strength);
        let mut overloaded: Vec<_> =
            edges.map(|(index, edge)| Pair::new(!edge.load.to_bits(), index)).collect();
        overloaded.sort_unstable();
        let (mut relieved, mut torn) = (Vec::<u32>::new(), Vec::<(Vec3, Vec3)>::new());
        for index in overloaded {
            let edge = self.cloth.edges[index.second() as usize];
            // One tear unloads the whole line of edges that it is in.
            let is_in_line = |&(place, direction): &(Vec3, Vec3)| {
                let off =
                    |&end: &u32| (self.cloth.rest[end as usize] - place).cross(direction).length();
                edge.ends.iter().all(|end| off(end) < 0.7 * self.cloth.properties.mean_length)
            };
            if edge.ends.iter().any(|end| relieved.contains(end)) || torn.iter().any(is_in_line) {
                continue;
            }
            // A free end is tried before a pinned one.
            let [a, b] = edge.ends;
            let ends = if self.cloth.nodes[a as usize].is_pinned() { [b, a] } else { [a, b] };
            let along = self.cloth.span_at_rest(edge.ends);
            let around = ends
                .iter()
                .flat_map(|&end| self.fan(end))
                .flat_map(|(face, _)| self.cloth.faces[face]);
            let around: Vec<u32> = around.collect();
            let holds_edge =
                |_: &ClothState, face: [u32; 3]| ends.iter().all(|end| face.contains(end));
            let across = |cloth: &ClothState, face, node| {
                leaning(face, node, |at| cloth.rest[at]).dot(along) > 0.0
            };
            if ends
                .iter()
                .any(|&end| self.part(end, edge.load, |cloth, face| across(cloth, face, end)))
                || ends.iter().any(|&end| self.part(end, edge.load, holds_edge))
            {
                relieved.extend(around);
                torn.push((self.cloth.rest[a as usize], along.normalize_or_zero()));
            }
            if torn.len() == MOST_TEARS {
                break;
            }
        }
    }

    /// Splits a particle along the plane through it with this normal, as the cloth lies now.
    pub(crate) fn tear_at(&mut self, node: u32, normal: Vec3) {
        self.part(node, 0.0, |cloth, face| {
            leaning(face, node, |at| cloth.nodes[at].position).dot(normal) > 0.0
        });
    }

    /// Parts a particle's faces into those that pass a test and those that do not. Returns whether
    /// there were both.
    fn part(
        &mut self,
        node: u32,
        force: f32,
        test: impl Fn(&ClothState, [u32; 3]) -> bool,
    ) -> bool {
        let (fan, before) = (self.fan(node), self.splits.len());
        let passes: Vec<bool> =
            fan.iter().map(|&(face, _)| test(self.cloth, self.cloth.faces[face])).collect();
        let mut ends = vec![node];
        for shared in self.spokes(&fan).chunk_by(|a, b| a.0 == b.0) {
            if shared.iter().any(|spoke| passes[spoke.1] != passes[shared[0].1]) {
                shared.iter().for_each(|&(_, place, side)| {
                    self.cloth.sides[fan[place].0].severed |= 1 << side
                });
                ends.push(shared[0].0);
            }
        }
        ends.into_iter().for_each(|end| self.separate(end, force));
        self.splits.len() > before
    }

    /// Cuts along the sides nearest to a blade. `crossings` has each edge that it crosses, in
    /// order, with the end that it passes nearer.
    pub(crate) fn cut(&mut self, crossings: &[([u32; 2], u32)]) {
        let nearer =
            |ends| Some(crossings[crossings.binary_search_by_key(&ends, |at| at.0).ok()?].1);
        let (mut cut, packed) = (Vec::new(), |[a, b]: [u32; 2]| Pair::new(a, b));
        for (&face, sides) in self.cloth.faces.iter().zip(&mut self.cloth.sides) {
            let corner = |end| face.iter().position(|&at| at == end);
            let passed = (0..3).filter_map(|side| corner(nearer(ends_of(face, side))?));
            let (count, mut corners) =
                passed.fold((0, 0), |(n, set), at| (n + 1, set | 1_u8 << at));
            // A stroke that is made a little at a time enters a face in one call and leaves in another.
            if count > 0 {
                let (entry, kept) = (sides.severed >> 3, sides.severed & 7);
                sides.severed = if count == 1 { kept | corners << 3 } else { kept };
                corners |= if count == 1 { entry } else { 0 };
            }
            let slit = (0..3).filter(|side| corners >> side & corners >> ((side + 1) % 3) & 1 == 1);
            cut.extend(slit.map(|side| packed(ends_of(face, side))));
        }
        cut.sort_unstable();
        for (&face, sides) in self.cloth.faces.iter().zip(&mut self.cloth.sides) {
            for side in
                (0..3).filter(|&side| cut.binary_search(&packed(ends_of(face, side))).is_ok())
            {
                sides.severed |= 1 << side;
            }
        }
        cut.into_iter()
            .flat_map(|ends| [ends.first(), ends.second()])
            .for_each(|end| self.separate(end, 0.0));
    }

    /// Gives a new particle to each group of a particle's faces but the first.
    fn separate(&mut self, node: u32, force: f32) {
        let fan = self.fan(node);
        let mut groups: Vec<usize> = (0..fan.len()).collect();
        let root = |groups: &[usize], at| {
            std::iter::successors(Some(at), |&at| Some(groups[at]).filter(|&up| up != at))
                .last()
                .unwrap_or(at)
        };
        for pair in self.spokes(&fan).windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let (a, b) = (root(&groups, pair[0].1), root(&groups, pair[1].1));
            groups[a.max(b)] = a.min(b);
        }
        (0..fan.len()).for_each(|at| groups[at] = groups[groups[at]]);
        for group in (1..fan.len()).filter(|&at| groups[at] == at) {
            if self.splits.len() < self.room {
                let own = fan.iter().zip(&groups).filter(|(_, its)| **its == group);
                self.split_off(node, &own.map(|(corner, _)| *corner).collect::<Vec<_>>(), force);
            }
        }
    }

    /// Moves some of a particle's corners to a new particle, which is free even if the old one is
    /// pinned.
    fn split_off(&mut self, node: u32, moving: &[(usize, usize)], force: f32) {
        let staying: Vec<_> =
            self.fan(node).into_iter().filter(|corner| !moving.contains(corner)).collect();
        let (cloth, at) = (&mut *self.cloth, node as usize);
        let area = |corners: &[(usize, usize)]| {
            corners.iter().map(|corner| cloth.area_of(cloth.faces[corner.0])).sum::<f32>()
        };
        let fraction =
            (area(moving) / (area(moving) + area(&staying) + f32::MIN_POSITIVE)).clamp(0.01, 0.99);
        let (old, piece) = (cloth.nodes[at], cloth.nodes.len() as u32);
        let mut new =
            Node { mass: old.mass * fraction, scaled_mass: old.scaled_mass * fraction, ..old };
        new.unpin();
        cloth.nodes[at].set_mass(old.mass - new.mass);
        cloth.nodes[at].scaled_mass -= new.scaled_mass;
        cloth.nodes.push(new);
        cloth.rest.push(cloth.rest[at]);
        cloth.pose.extend(cloth.pose.get(at).copied());
        cloth.backstops.extend(cloth.backstops.get(at).copied());
        if let Some(mount) = &mut cloth.mount {
            mount.rest_pose.push(mount.rest_pose[at]);
        }

        let first_copy = cloth.vertices.len();
        let mut copied = Vec::new();
        for &(face, corner) in moving {
            let mut vertex = cloth.triangles[face][corner] as usize;
            if staying
                .iter()
                .any(|&(face, corner)| cloth.triangles[face][corner] as usize == vertex)
            {
                let copy =
                    copied.iter().position(|&source| source == vertex).unwrap_or_else(|| {
                        cloth.vertices.push(Vertex { node: piece, ..cloth.vertices[vertex] });
                        copied.push(vertex);
                        copied.len() - 1
                    });
                vertex = first_copy + copy;
            }
            cloth.vertices[vertex].node = piece;
            (cloth.faces[face][corner], cloth.triangles[face][corner]) = (piece, vertex as u32);
        }
        self.faces.push(moving.iter().map(|corner| corner.0 as u32));
        self.splits.push(Split { node, piece, force });
    }
}

/// Which way a face lies from one of its corners.
fn leaning(face: [u32; 3], node: u32, place: impl Fn(usize) -> Vec3) -> Vec3 {
    face.map(|at| place(at as usize) - place(node as usize)).into_iter().sum()
}
