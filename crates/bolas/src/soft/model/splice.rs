//! Limp ropes that are joined end to end, as the one rope that they make.
//!
//! A splice is a copy that lasts for one step. The two particles at a knot are one particle in it.

use super::contact_cache::{Contact, ContactCache, ContactKey};
use super::link::LinkKind;
use super::material::ParticleMaterial;
use super::node::Node;
use super::rope::{RopeProperties, RopeState};
use super::store::Store;
use crate::common::arena::Key;
use glam::Vec3;

/// All of a splice's segments meet obstacles at one radius. Its ropes' own may differ by this many
/// segment lengths.
const RADIUS_SPREAD: f32 = 0.05;

/// One rope's place in a splice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SplicedRope {
    pub(crate) rope: Key,
    /// Whether it runs from its last particle to its first.
    pub(crate) is_reversed: bool,
    /// The joint that holds it to the rope before.
    pub(crate) joint: Option<Key>,
}

impl RopeState {
    /// A rope for [`Store::splice`] to overwrite.
    pub(crate) fn blank(&self) -> Self {
        Self::new(self.nodes.clone(), self.segments.clone(), self.material, self.properties)
    }

    /// Whether it can be stepped as a part of a splice that starts with another rope.
    #[inline]
    pub(crate) fn can_splice(&self, first: &Self) -> bool {
        let (own, other) = (&self.properties, &first.properties);
        let is_near = self.contact_cache.as_ref().is_some_and(|own| own.neighbourhood.pieces > 0);
        own.rigidity == 0.0
            && !own.hits_ropes
            && self.rod.is_none()
            && self.mount.as_ref().is_none_or(|mount| !self.is_posed() && !mount.is_carried())
            && own.compliance == other.compliance
            && ((own.radius - other.radius).abs() < RADIUS_SPREAD * own.mean_length || !is_near)
            && ParticleMaterial { sleeps: first.material.sleeps, ..self.material } == first.material
    }
}

/// The one particle that moves as two would if they were held together.
fn knot(a: &Node, b: &Node) -> Node {
    let (mass, radius) = (a.mass + b.mass, a.radius.max(b.radius));
    if let Some(pin) = [a, b].into_iter().find(|node| node.is_pinned()) {
        return Node { mass, radius, ..*pin };
    }
    let mean = |a: Vec3, other: Vec3| a.lerp(other, b.mass / mass);
    Node {
        mass,
        radius,
        inverse_mass: Node::inverse_of(mass),
        velocity: mean(a.velocity, b.velocity),
        mean_velocity: mean(a.mean_velocity, b.mean_velocity),
        acceleration: mean(a.acceleration, b.acceleration),
        ..*a
    }
}

/// Gives a particle at a knot the knot's motion.
fn at_knot(own: &Node, knot: &Node) -> Node {
    let pin_force = if own.is_pinned() { knot.pin_force } else { Vec3::ZERO };
    Node { mass: own.mass, inverse_mass: own.inverse_mass, radius: own.radius, pin_force, ..*knot }
}

fn append<T: Copy>(whole: &mut Vec<T>, own: &[T], is_reversed: bool) {
    if is_reversed { whole.extend(own.iter().rev()) } else { whole.extend_from_slice(own) }
}

fn copy_back<T: Copy>(own: &mut [T], whole: &[T], is_reversed: bool) {
    own.copy_from_slice(&whole[..own.len()]);
    if is_reversed {
        own.reverse();
    }
}

impl Store {
    /// Makes `whole` the splice of some ropes, whatever it was before.
    pub(crate) fn splice(&self, ropes: &[SplicedRope], whole: &mut RopeState) {
        let first = self.rope(ropes[0].rope);
        (whole.stepping, whole.material) = (first.stepping, first.material);
        (whole.properties, whole.max_passes) = (first.properties, first.max_passes);
        let cache = whole.contact_cache.get_or_insert_default();
        cache.forget();
        whole.nodes.clear();
        whole.segments.clear();
        let (mut length, mut mass, mut viscosity, mut radius) = (0.0, 0.0, 0.0, 0.0_f32);
        for &SplicedRope { rope, is_reversed, .. } in ropes {
            let (rope, last) = (self.rope(rope), whole.nodes.pop());
            let start = whole.nodes.len();
            append(&mut whole.nodes, &rope.nodes, is_reversed);
            append(&mut whole.segments, &rope.segments, is_reversed);
            if let Some(last) = last {
                whole.nodes[start] = knot(&last, &whole.nodes[start]);
            }
            if !rope.grips().is_empty() {
                cache.grips.resize(start, Default::default());
                cache.grips.extend_from_slice(rope.grips());
            }
            let own = rope.properties.mean_length * rope.segments.len() as f32;
            (length, mass) = (length + own, mass + own * rope.properties.density);
            viscosity += own * rope.properties.viscosity;
            radius = radius.max(rope.properties.radius);

            let (stepping, own) = (&mut whole.stepping, &rope.stepping);
            stepping.substep = if own.substep == stepping.substep { own.substep } else { 0.0 };
            stepping.substeps = stepping.substeps.max(own.substeps);
            stepping.speed = stepping.speed.max(own.speed);
            whole.max_passes = whole.max_passes.min(rope.max_passes);
        }
        if !cache.grips.is_empty() {
            cache.grips.resize(whole.nodes.len(), Default::default());
        }
        whole.ids.resize(whole.nodes.len(), first.ids[0]);
        whole.properties = RopeProperties {
            mean_length: length / whole.segments.len() as f32,
            density: mass / length,
            viscosity: viscosity / length,
            radius,
            ..whole.properties
        };
    }

    /// Gives a splice's result to its ropes and their joints.
    pub(crate) fn unsplice(&mut self, ropes: &[SplicedRope], whole: &RopeState, gravity: Vec3) {
        let mut start = 0;
        for &SplicedRope { rope, is_reversed, joint } in ropes {
            let rope = &mut *self.ropes[rope];
            let (last, still_for) = (rope.segments.len(), rope.stepping.still_for);
            (rope.stepping, rope.stepping.still_for) = (whole.stepping, still_for);
            if whole.stepping.faulted {
                continue;
            }
            let ends = [rope.nodes[0], rope.nodes[last]];
            copy_back(&mut rope.nodes, &whole.nodes[start..], is_reversed);
            copy_back(&mut rope.segments, &whole.segments[start..], is_reversed);
            for (at, before) in [0, last].into_iter().zip(ends) {
                rope.nodes[at] = at_knot(&before, &rope.nodes[at]);
            }
            if let Some(cache) = whole.contact_cache.as_ref().filter(|own| own.region.is_some()) {
                rope.contact_cache.get_or_insert_default().take_share(cache, start, last + 1);
            } else {
                rope.contact_cache = None;
            }
            if let Some(joint) = joint {
                // The joint bears what the rope pulls on a free side of it, and that side's weight.
                let own = &rope.nodes[if is_reversed { last } else { 0 }];
                let (knot, is_pinned) = (&whole.nodes[start], own.is_pinned());
                let (far, segment, mass) = match is_pinned {
                    true => (start - 1, &whole.segments[start - 1], knot.mass - own.mass),
                    false => (start + 1, &whole.segments[start], own.mass),
                };
                let along = (whole.nodes[far].position - knot.position) / segment.rest;
                let weight = (gravity - knot.acceleration) * mass;
                let link = &mut self.links[joint];
                [link.tension, link.load] =
                    [segment.tension, segment.load].map(|pull| (along * pull + weight).length());
                if let LinkKind::Joint { gap, .. } = &mut link.kind {
                    *gap = Vec3::ZERO;
                }
            }
            start += last;
        }
    }
}

impl ContactCache {
    /// Keeps what a splice knows of `count` of its particles. The first rope reports all the loads.
    fn take_share(&mut self, whole: &Self, start: usize, count: usize) {
        self.forget();
        (self.region, self.neighbourhood) = (whole.region, whole.neighbourhood);
        self.grips.extend(whole.grips.iter().skip(start).take(count));
        self.loads.clear();
        self.loads.extend(whole.loads.iter().filter(|_| start == 0));
        self.contacts.extend(whole.contacts.iter().filter_map(|contact| {
            let at =
                contact.key.at.checked_sub(start as u32).filter(|&at| at + 1 < count as u32)?;
            Some(Contact { key: ContactKey { at, ..contact.key }, ..*contact })
        }));
    }
}
