//! Copies an island out of the store.

use super::state::{AngularState, Attachment, Bar, Joint, Kinematics, Member, Point};
use super::workspace::Network;
use crate::common::arena::Key;
use crate::soft::collision;
use crate::soft::model::{Environment, LinkKind, Part, RawAccess, RawRope, Store};
use crate::soft::solver::island::Island;
use crate::soft::solver::laws::{
    CALM_TURN, SubstepControl, crossing_rate, is_taut, narrowed, whirling_rate,
};
use glam::{DMat3, DVec3};

impl Network {
    pub(super) fn load(
        &mut self,
        store: &mut Store,
        island: Island<'_>,
        environment: &Environment<'_>,
    ) -> SubstepControl {
        self.member_at.resize(store.places(), 0);
        self.members.clear();
        self.points.clear();
        self.end.clear();
        self.bars.clear();
        self.rods.clear();
        self.joints.clear();
        self.angular_states.clear();
        let (mut rate, mut stepping) = (0.0_f32, *store.part(island.parts[0]).stepping);
        for &part in island.parts {
            rate = rate.max(self.load_part(store, part, environment));
            let own = store.part(part).stepping;
            stepping.substeps = stepping.substeps.max(own.substeps);
            stepping.substep = if own.substep == stepping.substep { own.substep } else { 0.0 };
        }
        self.start.resize(self.end.len(), DVec3::ZERO);
        for (place, angular) in self.angular_states.iter_mut().enumerate() {
            angular.unknown = self.points.len() + place;
            rate = rate.max(2.0 * angular.kinematics.velocity.length() as f32);
        }
        island.links.iter().for_each(|&link| self.load_link(store, link, environment));
        self.body_colliders.clear();
        for collider in island.body_colliders.iter().filter(|_| !self.angular_states.is_empty()) {
            if let Some(member) = self.member_of(store, Part::Body(collider.body)) {
                self.body_colliders.push((
                    collider.obstacle,
                    member.first_bar_or_body,
                    collider.pose,
                ));
            }
        }

        let free = self.points.iter().filter(|point| !point.pinned).map(|point| point.mass);
        let (total, least) =
            free.fold((0.0, f64::MAX), |(sum, least), mass| (sum + mass, mass.min(least)));
        self.masses = if total > 0.0 { [total, least] } else { [1.0; 2] };
        self.load_flows(store, island.links, environment);
        rate = self.bars.iter().map(|bar| self.turning_rate(bar) as f32).fold(rate, f32::max);
        if island.is_lone() {
            return SubstepControl::whole(environment.dt);
        }
        let mut control = SubstepControl::new(
            &stepping,
            rate,
            CALM_TURN,
            environment.dt,
            island.max_passes(store, environment.max_passes),
        );
        control.is_first_order =
            self.members.iter().filter_map(|member| member.rope(store)).any(is_taut);
        control
    }

    /// How fast a bar turns. Beside a slider, a particle must not arrive within one sub-step either.
    fn turning_rate(&self, bar: &Bar) -> f64 {
        let [a, b] = bar.ends.map(|end| &self.points[end]);
        let velocity = b.kinematics.velocity - a.kinematics.velocity;
        let Some(flow) = a.flow.or(b.flow).filter(|_| bar.link.is_none()) else {
            return velocity.length() / bar.rest;
        };
        let size = f64::from(self.members[self.flows[flow as usize].member].size);
        if a.is_slider || b.is_slider {
            return velocity.length() / (0.45 * size);
        }
        let along = (self.end[bar.ends[1]] - self.end[bar.ends[0]]).normalize_or_zero();
        velocity.cross(along).length() / bar.rest
    }

    /// Returns the rate at which the part passes obstacles or, if it hits ropes, itself.
    fn load_part(&mut self, store: &mut Store, part: Part, environment: &Environment<'_>) -> f32 {
        let (first, nodes) = (self.points.len(), store.part(part).nodes);
        self.end.extend(nodes.iter().map(|node| node.exact()));
        self.points.extend(nodes.iter().map(|node| Point {
            kinematics: Kinematics {
                velocity: node.velocity.as_dvec3(),
                mean_velocity: node.mean_velocity.as_dvec3(),
                acceleration: node.acceleration.as_dvec3(),
            },
            mass: node.mass.into(),
            pinned: node.is_pinned(),
            ..Point::default()
        }));
        let (size, mass, radius) =
            (collision::length_scale(&nodes[0], environment), nodes[0].mass, nodes[0].radius);
        let mut member = Member {
            part,
            first,
            count: nodes.len(),
            first_bar_or_body: 0,
            size,
            mass,
            radius,
            speed: store.part(part).stepping.speed,
            near_obstacles: false,
            has_flows: false,
        };
        let (mut is_solid, mut rate) = (true, 0.0);
        match part {
            Part::Rope(key) => {
                let rope = store.rope(key);
                self.rods.add(store, key, first);
                (member.first_bar_or_body, member.size) =
                    (self.bars.len(), rope.properties.mean_length);
                (member.mass, member.radius) =
                    (rope.properties.density * rope.properties.mean_length, rope.properties.radius);
                self.bars.extend((first..).zip(rope.segments()).map(|(at, segment)| Bar {
                    ends: [at, at + 1],
                    rest: segment.rest.into(),
                    compliance: (rope.properties.compliance * segment.rest).into(),
                    viscosity: (rope.properties.viscosity / segment.rest).into(),
                    tension: segment.tension.into(),
                    ..Bar::default()
                }));
                rate = whirling_rate(rope);
                if rope.properties.hits_ropes {
                    rate = rate.max(crossing_rate(rope));
                }
            }
            Part::Body(key) => {
                let body = store.body(key);
                (member.first_bar_or_body, is_solid) =
                    (self.angular_states.len(), body.center.node.radius > 0.0);
                self.angular_states.push(AngularState {
                    body: key,
                    point: first,
                    unknown: 0,
                    kinematics: Kinematics {
                        velocity: body.spin,
                        mean_velocity: body.mean_spin,
                        acceleration: body.spin_rate,
                    },
                    start: body.rotation,
                    turn: DVec3::ZERO,
                    free: DVec3::ZERO,
                    stiffness: DMat3::ZERO,
                    turned: DVec3::ZERO,
                });
            }
            Part::Loose(_) | Part::Cloth(_) => {}
        }
        let own = store.part_mut(part);
        own.contact_cache.iter_mut().for_each(|cache| cache.grips.clear());
        if is_solid
            && let Some(passing) = collision::broad_phase(
                environment,
                own.nodes,
                own.material,
                member.size,
                own.contact_cache,
            )
        {
            (member.near_obstacles, rate) = (true, passing.max(rate));
        }
        self.member_at[store.place_of(part)] = self.members.len() as u32;
        self.members.push(member);
        rate
    }

    fn load_link(&mut self, store: &Store, key: Key, environment: &Environment<'_>) {
        let link = store.link(key);
        let point_of =
            |particle| self.point_of(store, particle).expect("links stay within their island");
        let (point, compliance, tension) =
            (point_of(link.particle), link.compliance.into(), link.tension.into());
        let attachment = match link.kind {
            LinkKind::Stick { other, length } => {
                let (ends, rest) = ([point, point_of(other)], length.into());
                return self.bars.push(Bar {
                    ends,
                    rest,
                    compliance,
                    tension,
                    link: Some(key),
                    ..Bar::default()
                });
            }
            LinkKind::Joint { other, gap } => {
                let left =
                    narrowed(gap, [link.particle, other].map(|id| store.node(id)), environment);
                Attachment::Point(point_of(other), [gap.as_dvec3(), left.as_dvec3()])
            }
            LinkKind::Tie { body, offset } => {
                let member = self
                    .member_of(store, Part::Body(body.0))
                    .expect("links stay within their island");
                Attachment::Body(member.first_bar_or_body, offset.as_dvec3())
            }
            LinkKind::Grab { target } => Attachment::Mouse(target.as_dvec3(), link.strength.into()),
        };
        let size = self.members[self.members.partition_point(|member| member.first <= point) - 1]
            .size
            .into();
        let (stiffness, arm, apart) = Default::default();
        self.joints.push(Joint {
            link: key,
            point,
            attachment,
            compliance,
            size,
            tension,
            load: 0.0,
            stiffness,
            arm,
            apart,
        });
    }
}
