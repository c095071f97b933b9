//! The broad phase, which lists once a step the candidate pairs of an element and a piece of an
//! obstacle.
//!
//! Particles alone keep a blunt piece out. Against a small or sharp one, edges also meet its edges
//! and faces its corners, so that nothing slips between particles.

use super::candidates::{Candidate, Contacts, NearbyPiece};
use super::joints::{Attachment, Joints};
use super::members::Member;
use super::nearby_boxes::NearbyBox;
use super::plan::Plan;
use super::points::Points;
use super::topology::EdgeKind;
use crate::common::lanes::vector;
use crate::common::obstacles::{PieceId, Solid};
use crate::common::shape::{Bounds, Core};
use crate::common::sort::sort_by;
use crate::soft::collision::{
    MIN_RADIUS, Piece, RoundedBox, SHIELD_DEPTHS, mixed_friction, probe_feature,
};
use crate::soft::model::{Environment, Part};
use glam::{DVec3, Vec3};

/// Particles, edges and faces are looked up this many at a time.
const PATCH: usize = 32;

/// One member's search.
struct Search<'a> {
    contacts: &'a mut Contacts,
    boxes: &'a mut Vec<NearbyBox>,
    environment: &'a Environment<'a>,
    points: &'a Points,
    joints: &'a Joints,
    member: &'a Member,
    index: usize,
    /// The index of the member's first piece in `contacts.pieces`.
    first_piece: usize,
    /// The length of the member's longest edge.
    mesh_size: f32,
}

impl Contacts {
    pub(super) fn gather(
        &mut self,
        plan: &Plan,
        members: &[Member],
        points: &Points,
        joints: &Joints,
        environment: &Environment<'_>,
        boxes: &mut Vec<NearbyBox>,
    ) {
        boxes.clear();
        self.pieces.clear();
        self.candidates.clear();
        self.features.clear();
        self.embedded_pins.clear();
        for (index, member) in members.iter().enumerate() {
            let Some(region) = member.region else { continue };
            let edges = &plan.topology.edges[member.edges.clone()];
            let mesh_size = edges
                .iter()
                .fold(0.0, |most, edge| if edge.rest > most { edge.rest } else { most });
            let first_piece = self.pieces.len();
            let mut search = Search {
                contacts: self,
                boxes,
                environment,
                points,
                joints,
                member,
                index,
                first_piece,
                mesh_size,
            };
            search.list_pieces(&region);
            let pieces = &search.contacts.pieces[first_piece..];
            if pieces.is_empty() {
                continue;
            }
            if pieces.iter().any(|near| near.is_sharp) {
                // In 2D a diagonal would only be in the way of what the edges keep out.
                let solid = edges
                    .iter()
                    .filter(|edge| !environment.flat || edge.kind != EdgeKind::Diagonal);
                search.look_up(solid.map(|edge| edge.ends));
                if !environment.flat {
                    search.look_up(plan.topology.faces[member.faces.clone()].iter().copied());
                }
            }
            search.look_up(member.range().map(|at| [at as u32]));
        }
    }
}

impl Search<'_> {
    fn list_pieces(&mut self, region: &Bounds) {
        let (member, span) = (self.member, self.environment.span);
        let Some(colliders) = self.environment.colliders else { return };
        let first_box = self.boxes.len();
        colliders.visit(member.material.scope, region, span, &mut |id: PieceId, solid: &Solid| {
            let carrier =
                self.contacts.body_colliders.iter().find(|collider| collider.0 == id.obstacle);
            let carrier = carrier.map(|collider| (collider.1, collider.2));
            let is_body = matches!(member.part, Part::Body(_));
            if !member.material.layers.has(solid.layer) || is_body && carrier.is_some() {
                return;
            }
            let (core, friction) = (
                solid.shape.piece(id.piece),
                mixed_friction(solid.material.friction, member.material.friction),
            );
            // A chord between two particles dips by `length² / 8 radius`.
            let thickness = member.radius.max(MIN_RADIUS * member.size);
            let (radius, chord) = (solid.rounding as f32 + thickness, self.mesh_size);
            let is_blunt = radius > chord && chord * chord < 8.0 * radius * thickness;
            let is_sharp = !is_blunt && !matches!(core, Core::Plane { .. } | Core::Cavity(_));
            if matches!(member.part, Part::Cloth(_))
                && carrier.is_none()
                && let Some(shape) = RoundedBox::new(solid, id.piece, self.environment)
            {
                let (member, (blocks, shields, load)) = (self.index, Default::default());
                return self.boxes.push(NearbyBox {
                    id,
                    member,
                    shape,
                    friction,
                    is_sharp,
                    blocks,
                    shields,
                    load,
                });
            }
            let poses = span.map(|time| solid.motion.pose_at(time));
            let piece = Piece {
                id,
                core,
                rounding: solid.rounding,
                poses,
                friction,
                skipped: Default::default(),
            };
            let first = self.contacts.embedded_pins.len();
            self.find_embedded_pins(&piece);
            let embedded_pins = first..self.contacts.embedded_pins.len();
            let near = NearbyPiece::new(piece, solid.motion.clone(), carrier, self.index, region);
            self.contacts.pieces.push(NearbyPiece { is_sharp, embedded_pins, ..near });
        });
        sort_by(&mut self.contacts.pieces[self.first_piece..], |a, b| a.piece.id.cmp(&b.piece.id));
        sort_by(&mut self.boxes[first_box..], |a, b| a.id.cmp(&b.id));
        if !self.environment.flat {
            let Contacts { pieces, shared_features, .. } = self.contacts;
            let (chord, radius) = (self.mesh_size.into(), member.radius.into());
            shared_features.find(
                &mut pieces[self.first_piece..],
                |near| &mut near.piece,
                chord,
                radius,
            );
        }
    }

    /// Lists the pins and ties that are inside a piece. They are taken to be there on purpose.
    fn find_embedded_pins(&mut self, piece: &Piece) {
        let Self { points, member, .. } = *self;
        let tied = self.joints.list.iter().filter(|joint| match joint.attachment {
            Attachment::Point(other, _) => {
                points.inverse_mass(other) == 0.0 && joint.link.is_some()
            }
            Attachment::Body(..) => true,
            Attachment::Mouse(..) => false,
        });
        let tied = tied.map(|joint| joint.point).filter(|at| member.range().contains(at));
        for at in self.contacts.pins[member.pins.clone()].iter().copied().chain(tied) {
            let place = points.origin(at);
            let distance = piece.core.closest(piece.poses[0].local(place)).distance;
            let depth = piece.rounding + f64::from(member.radius) - distance;
            self.contacts
                .embedded_pins
                .extend((depth > 0.0).then_some((place, f64::from(SHIELD_DEPTHS) * depth)));
        }
    }

    fn look_up<const N: usize>(&mut self, mut elements: impl Iterator<Item = [u32; N]>) {
        loop {
            let mut patch = [[0; N]; PATCH];
            let count = patch.iter_mut().zip(&mut elements).map(|(slot, new)| *slot = new).count();
            if count == 0 {
                return;
            }
            self.look_up_patch(&patch[..count]);
        }
    }

    fn look_up_patch<const N: usize>(&mut self, patch: &[[u32; N]]) {
        let Self { points, member, environment, first_piece, .. } = *self;
        let (mut low, mut high) = ([Vec3::MAX; 2], [Vec3::MIN; 2]);
        for at in patch.as_flattened().iter().map(|&at| at as usize) {
            for (which, value) in
                [points.positions[at], points.velocities[at]].map(vector).into_iter().enumerate()
            {
                (low[which], high[which]) = (low[which].min(value), high[which].max(value));
            }
        }
        let dt = environment.dt;
        let bounds = Bounds { min: low[0].as_dvec3(), max: high[0].as_dvec3() };
        // Whatever the rest of the island is doing may reach this patch within the step.
        let margin = member.size + member.speed_margin * dt;
        let widest = member.widest + MIN_RADIUS * member.size;
        let try_piece = |contacts: &mut Contacts, piece: usize| {
            let near = &contacts.pieces[piece];
            let own = near.motion.velocity_at(bounds.center(), environment.span[0]).as_vec3();
            let speed = (low[1] - own).abs().max((high[1] - own).abs()).length();
            let spin_reach = near.motion.spin.length() * bounds.half().length();
            let reach = margin + 1.5 * (speed + spin_reach as f32) * dt;
            if N == 1 || near.is_sharp {
                contacts.add_candidates(
                    points,
                    member,
                    piece,
                    patch,
                    &bounds,
                    reach + widest,
                    environment.flat,
                );
            }
        };
        let count = self.contacts.pieces.len() - first_piece;
        let Some(colliders) = environment.colliders.filter(|_| count > 4) else {
            return (first_piece..first_piece + count)
                .for_each(|piece| try_piece(self.contacts, piece));
        };
        let speed = low[1].abs().max(high[1].abs()).length();
        let region = bounds.grown((margin + widest + 1.5 * speed * dt).into());
        let start = self.contacts.candidates.len();
        colliders.visit(self.member.material.scope, &region, environment.span, &mut |id, _| {
            let pieces = &self.contacts.pieces[first_piece..];
            if let Ok(piece) = pieces.binary_search_by_key(&id, |near| near.piece.id) {
                try_piece(self.contacts, first_piece + piece);
            }
        });
        // The order of a visit depends on how the obstacles' index happens to be built.
        let key = |one: &Candidate| (one.piece, one.feature_rank, one.corners);
        sort_by(&mut self.contacts.candidates[start..], |a, b| key(a).cmp(&key(b)));
    }
}

impl Contacts {
    /// Adds a candidate pair for each element of a patch that is within `reach` of a piece.
    #[allow(clippy::too_many_arguments)]
    fn add_candidates<const N: usize>(
        &mut self,
        points: &Points,
        member: &Member,
        index: usize,
        patch: &[[u32; N]],
        bounds: &Bounds,
        reach: f32,
        flat: bool,
    ) {
        let Self { pieces, candidates, features, embedded_pins, radii, .. } = self;
        let NearbyPiece { piece, .. } = &pieces[index];
        let (pose, reach) = (&piece.poses[0], f64::from(reach) + piece.rounding);
        if piece.core.closest(pose.local(bounds.center())).distance > reach + bounds.half().length()
        {
            return;
        }
        let embedded_pins = &embedded_pins[pieces[index].embedded_pins.clone()];
        let mut add = |corners: &[u32; N], feature: usize, feature_rank: u32, distance: f64| {
            let places = corners.map(|at| points.origin(at as usize));
            let is_shielded =
                |&(pin, range): &(DVec3, f64)| places.iter().any(|at| at.distance(pin) < range);
            if distance > reach
                || corners.iter().all(|&at| points.inverse_mass(at as usize) == 0.0)
                || embedded_pins.iter().any(is_shielded)
            {
                return;
            }
            let radius = if N == 1 { radii[corners[0] as usize] } else { member.radius };
            let clearance = piece.rounding as f32 + radius.max(MIN_RADIUS * member.size);
            candidates.push(Candidate {
                corners: std::array::from_fn(|at| corners[at.min(N - 1)]),
                count: N as u32,
                piece: index as u32,
                feature: feature as u32,
                feature_rank,
                clearance,
                gap: distance as f32 - clearance,
            });
        };
        let local = |corners: &[u32; N]| corners.map(|at| pose.local(points.origin(at as usize)));
        if N == 1 {
            // A mesh has many faces, each near few particles.
            let is_face = matches!(piece.core, Core::Polygon(_));
            let around = is_face.then(|| piece.core.bounds()).flatten().map(|own| own.grown(reach));
            for corners in patch {
                let place = local(corners)[0];
                if around.is_none_or(|around| around.overlaps(&Bounds::point(place))) {
                    add(corners, 0, 0, piece.core.closest(place).distance);
                }
            }
            return;
        }
        let (around, mut rank) = (bounds.grown(reach + piece.bulge()), 0);
        let mut try_feature = |feature: [DVec3; 2]| {
            rank += 1;
            let placed = Bounds::between(pose.world(feature[0]), pose.world(feature[1]));
            if !around.overlaps(&placed) {
                return;
            }
            features.push(feature);
            let placed = placed.grown(reach + piece.bulge());
            for corners in patch {
                let own = Bounds::around(
                    corners.map(|at| vector(points.positions[at as usize]).as_dvec3()),
                );
                if own.overlaps(&placed) {
                    let places = local(corners);
                    let distance =
                        piece.onto_surface(&places, probe_feature(&places, feature)).distance;
                    add(corners, features.len() - 1, rank, distance);
                }
            }
        };
        if N == 2 {
            // Where there are faces, they keep a ball out by themselves.
            if flat || member.faces.is_empty() || !matches!(piece.core, Core::Point) {
                piece.edges(flat, try_feature);
            }
            return;
        }
        piece.corners(|corner| try_feature([corner; 2]));
    }
}
