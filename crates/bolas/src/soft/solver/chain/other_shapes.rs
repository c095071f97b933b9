//! The narrow phase for pieces that are no rounded boxes. They are tested one lane at a time, and
//! their planes then join the others in the lanes.

use super::contact_rows::{Contacts, Source, WideContact};
use super::nearby::Owners;
use super::rows::Batch;
use super::taken_rope::TakenRope;
use crate::common::lanes::{LaneSet, Lanes, lanes_in};
use crate::soft::collision::{Detector, SweptParticles};
use crate::soft::model::{Contact, Environment, PartMut, RawRope, RopeProperties};
use glam::DVec3;

#[derive(Clone, Debug, Default)]
pub(super) struct OtherDetector {
    detector: Detector,
    start: Vec<DVec3>,
    end: Vec<DVec3>,
    pins: Vec<usize>,
    /// For each row, the new wide contacts of its particle and of its segment.
    listed: Vec<[Vec<usize>; 2]>,
}

impl OtherDetector {
    /// Adds the contacts of some lanes, for their current displacements.
    pub(super) fn detect(
        &mut self,
        (batch, environment): (&Batch, &Environment<'_>),
        ropes: &mut [TakenRope],
        contacts: &mut Contacts,
        (lanes, tolerance): (LaneSet, &Lanes),
    ) {
        self.listed.resize_with(self.listed.len().max(batch.count), Default::default);
        self.listed[..batch.count].as_flattened_mut().iter_mut().for_each(Vec::clear);
        for lane in lanes_in(lanes) {
            let rope = &mut *ropes[lane].1;
            let RopeProperties { radius, mean_length: size, .. } = rope.properties;
            let PartMut { nodes, material, contact_cache: Some(cache), .. } = rope.raw_mut() else {
                continue;
            };
            self.start.clear();
            self.end.clear();
            self.pins.clear();
            for (index, node) in nodes.iter().enumerate() {
                let start = node.exact() + batch.states[index].moved.lane(lane).as_dvec3();
                self.start.push(start);
                self.end.push(start + batch.rows[index].shift.lane(lane).as_dvec3());
                self.pins.extend(node.is_pinned().then_some(index));
            }
            let particles = SweptParticles {
                start: &self.start,
                end: &self.end,
                nodes,
                attached: &self.pins,
                material,
                radius,
                size,
                tolerance: tolerance.0[lane],
                span: batch.settings.fractions.map(|at| environment.time_at(at.0[lane].into())),
                skips_boxes: true,
            };
            self.detector.refresh(environment, &particles, &|_| None, cache);
            for contact in &cache.contacts {
                self.add(contact, lane, contacts);
            }
        }
    }

    /// Puts a contact in the first of its row's wide contacts that has its lane free.
    fn add(&mut self, contact: &Contact, lane: usize, contacts: &mut Contacts) {
        let (row, on_segment) = (contact.key.at as usize, contact.key.edge > 0);
        let listed = &mut self.listed[row][usize::from(on_segment)];
        let free = listed.iter().find(|&&index| contacts.list[index].lanes >> lane & 1 == 0);
        let index = free.copied().unwrap_or_else(|| {
            let source = Source::Other(contacts.others.len());
            contacts.others.push(Owners::default());
            contacts.list.push(WideContact { row, on_segment, source, ..WideContact::default() });
            listed.push(contacts.list.len() - 1);
            contacts.list.len() - 1
        });
        let wide = &mut contacts.list[index];
        if let Source::Other(owners) = wide.source {
            contacts.others[owners].set(lane, contact.key.piece);
        }
        wide.lanes |= 1 << lane;
        wide.normal.set_lane(lane, contact.normal);
        wide.slip.set_lane(lane, -contact.surface_shift);
        let height = contact.normal.as_dvec3().dot(contact.point_in(&self.start));
        (wide.gap.0[lane], wide.along.0[lane]) = ((height - contact.offset) as f32, contact.along);
        (wide.friction.0[lane], wide.radius.0[lane]) = (contact.friction, contact.radius);
    }
}
