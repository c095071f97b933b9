//! Copies an island out of the store.

use super::angular::AngularState;
use super::buckling::find_buckled;
use super::joints::{Attachment, Joint};
use super::rods::rods_ringing;
use super::soft_forces::soft_rate;
use super::substep_control::{Forecast, SubstepCount};
use super::topology::EdgeKind;
use super::workspace::LineSolver;
use crate::common::arena::Key;
use crate::common::lanes::{LANES, quad};
use crate::common::simd::prefetch_beyond;
use crate::soft::collision;
use crate::soft::model::{Environment, LinkKind, Part, RawAccess, RawRope, RopeState, Store};
use crate::soft::solver::island::Island;
use crate::soft::solver::laws::{BoneTerm, narrowed};
use glam::{DMat3, DVec3, Vec3};

/// A heavy load is taken to hang on this many lines.
const BEARING_LINES: f32 = 4.0;

impl LineSolver {
    pub(crate) fn load(
        &mut self,
        store: &mut Store,
        island: Island<'_>,
        environment: &Environment<'_>,
    ) {
        self.members.read(store, island.parts, environment);
        let is_replanned = self.plan.update(store, &self.members, island.links);
        if is_replanned {
            self.hinges.find(&self.plan);
            self.box_contacts.surroundings.is_current = false;
            self.soft_contacts.forget_plan();
        }
        self.make_room(store);

        // Loose particles are measured by their sticks.
        let last = &self.members[self.members.len() - 1];
        let sticks = &self.plan.topology.edges[last.edges.end..];
        let stick_size = sticks.iter().map(|stick| stick.rest).sum::<f32>() / sticks.len() as f32;
        let (fall, net_size) =
            (environment.gravity.length() * environment.dt * environment.dt, sticks.len() as f32);
        let has_diagonals =
            self.plan.batches.first().is_some_and(|batch| batch.kind == EdgeKind::Diagonal);
        let mut forecast = Forecast::default();
        if !sticks.is_empty() {
            forecast.hanging = fall / stick_size * (net_size / 2.0).sqrt();
        }
        let (mut velocity_jump, mut slowest, mut fastest) = (0.0_f32, Vec3::MAX, Vec3::MIN);
        for index in 0..self.members.len() {
            let (change, [low, high]) = self.load_nodes(store, index, environment);
            (velocity_jump, slowest, fastest) =
                (velocity_jump.max(change), slowest.min(low), fastest.max(high));
            let passing = self.load_part(store, index, environment);
            let member = &self.members[index];
            let (size, line_length) = match member.part {
                // A cloth's lines are measured below, once every pin is known.
                Part::Cloth(_) => (member.size, 0.0),
                Part::Rope(_) => (member.size, member.count as f32),
                _ => (member.size.max(stick_size), 0.0),
            };
            let own_passing =
                if member.hits_itself { (high - low).max_element() / size } else { 0.0 };
            let is_tube = member.part.as_cloth().is_some_and(|key| store.cloth(key).is_worn_tube());
            forecast = Forecast {
                planned: forecast.planned.max(store.part(member.part).stepping.line_substeps),
                hanging: forecast.hanging.max(fall / size * line_length),
                bending: 0.0,
                has_triangles: false,
                soft: forecast
                    .soft
                    .max(soft_rate(store, member, environment, has_diagonals) * environment.dt),
                velocity_jump: forecast.velocity_jump.max(change * environment.dt / size),
                passing: forecast.passing.max(passing.max(own_passing) * environment.dt),
                jostling: forecast.jostling.max(if is_tube {
                    passing * environment.dt
                } else {
                    0.0
                }),
            };
        }
        // A cloth hangs no deeper than a square with as many particles, and a wide cloth hangs less
        // deep.
        if self.depth.update(&self.plan, is_replanned, &self.contacts.pins) {
            self.edges.plan.pack(&self.plan, &self.depth.queue);
        }
        let depth = self.depth.particles;
        for cloth in self.members.cloths() {
            let line_length = (cloth.count as f32).sqrt().min(depth);
            forecast.hanging = forecast.hanging.max(fall / cloth.size * line_length);
            forecast.has_triangles = self.edges.plan.count > 0;
        }
        let size = self.members.cloths().first().map_or(stick_size, |cloth| cloth.size);
        let heavy_load =
            self.work_limit.find_load(&self.points, !self.joints.angular_states.is_empty())
                / BEARING_LINES;
        forecast.hanging = forecast.hanging.max(fall / size * heavy_load);
        let inverse_mass =
            self.points.total_inverse_mass / (self.points.count as f32 * self.points.unit);
        forecast.bending =
            self.hinges.side_stiffness * inverse_mass * environment.dt * environment.dt;
        forecast.bending = forecast
            .bending
            .max(rods_ringing(store, &self.members) * environment.dt * environment.dt);
        let winches =
            self.stretch.winches.iter().map(|winch| winch.2.rates[1].abs() / environment.dt);
        self.drive_speed =
            if self.plan.is_elastic { f32::INFINITY } else { winches.fold(0.0, f32::max) };
        self.control =
            SubstepCount::new(&forecast, island.max_passes(store, environment.max_line_passes));
        self.points.total_mass = self.points.total_mass.max(1e-3);
        let speed_margin =
            2.0 * (velocity_jump + fall / environment.dt) + 0.5 * (fastest - slowest).max_element();
        self.members.list.iter_mut().for_each(|member| member.speed_margin = speed_margin);

        island.links.iter().for_each(|&link| self.load_link(store, link, environment));
        for collider in
            island.body_colliders.iter().filter(|_| !self.joints.angular_states.is_empty())
        {
            let angular =
                self.members.of(store, Part::Body(collider.body)).and_then(|body| body.angular);
            self.contacts
                .body_colliders
                .extend(angular.map(|angular| (collider.obstacle, angular, collider.pose)));
        }
        self.load_external_forces(store, environment);
    }

    fn make_room(&mut self, store: &Store) {
        let (points, last) = (&mut self.points, &self.members[self.members.len() - 1]);
        points.count = last.range().end;
        (points.unit, points.total_mass) = (store.part(last.part).nodes[0].mass, 0.0);
        (points.total_inverse_mass, points.heaviest) = (0.0, 0.0);
        let padded = (points.count + 1).next_multiple_of(LANES);
        for list in [
            &mut points.positions,
            &mut points.residues,
            &mut points.velocities,
            &mut points.mean_velocities,
        ] {
            list.truncate(points.count);
            list.resize(padded, [0.0; 4]);
        }
        points.pin_impulses.resize(padded, Vec3::ZERO);
        self.contacts.radii.resize(points.count, 0.0);
        self.contacts.pins.clear();
        self.contacts.body_colliders.clear();
        self.stretch.winches.clear();
        self.stretch.buckled.clear();
        self.rods.clear();
        self.bones.clear();
        self.joints.list.clear();
        self.pose_limits.clear();
        self.joints.angular_states.clear();
    }

    /// Copies a member's particles. Returns the greatest change of velocity since the last step,
    /// and the range of velocities.
    fn load_nodes(
        &mut self,
        store: &Store,
        index: usize,
        environment: &Environment<'_>,
    ) -> (f32, [Vec3; 2]) {
        let Self { members, points, contacts, .. } = self;
        let member = &mut members.list[index];
        let (first_pin, mut velocity_jump) = (contacts.pins.len(), 0.0);
        let (mut mass, mut inverse_mass, mut heaviest) = (0.0, 0.0, 0.0);
        let (mut low, mut high) = (Vec3::MAX, Vec3::MIN);
        let places =
            points.positions[member.range()].iter_mut().zip(&mut points.residues[member.range()]);
        let motions = points.velocities[member.range()]
            .iter_mut()
            .zip(&mut points.mean_velocities[member.range()]);
        let nodes = store.part(member.part).nodes.iter().zip(member.range());
        for ((node, at), ((position, residue), (velocity, mean_velocity))) in
            nodes.zip(places.zip(motions))
        {
            prefetch_beyond(node);
            *position = quad(node.position, node.inverse_mass * points.unit);
            *residue = quad(node.residue, node.scaled_mass);
            *velocity = quad(node.velocity, node.radius);
            *mean_velocity = quad(node.mean_velocity, node.acceleration.x);
            let mut before = node.mean_velocity;
            if node.is_pinned() {
                before = (node.position - node.previous) / environment.dt;
                points.pin_impulses[at] = Vec3::ZERO;
                contacts.pins.push(at);
            } else {
                (mass, inverse_mass) = (mass + node.mass, inverse_mass + node.inverse_mass);
                heaviest = if node.mass > heaviest { node.mass } else { heaviest };
            }
            let change = node.velocity.distance_squared(before);
            velocity_jump = if change > velocity_jump { change } else { velocity_jump };
            (low, high) = (low.min(node.velocity), high.max(node.velocity));
        }
        points.total_mass += mass / points.unit;
        points.total_inverse_mass += inverse_mass * points.unit;
        points.heaviest = points.heaviest.max(heaviest / points.unit);
        member.pins = first_pin..contacts.pins.len();
        let mut wind = environment.fields.wind.as_vec3();
        if let Some(mount) = store.mount(member.part).filter(|mount| mount.is_carried()) {
            wind += (mount.carried.origin - mount.poses[0].origin).as_vec3() / environment.dt;
        }
        member.airspeed = (low - wind).abs().max((high - wind).abs()).length();
        (velocity_jump.sqrt(), [low, high])
    }

    /// Loads what only some kinds of part have. Returns how many edge lengths obstacles pass in a
    /// second.
    fn load_part(&mut self, store: &mut Store, index: usize, environment: &Environment<'_>) -> f32 {
        let (part, first) = (self.members[index].part, self.members[index].first);
        self.bones.extend(store.mount(part).into_iter().flat_map(|own| BoneTerm::all(own, first)));
        match part {
            Part::Rope(key) => {
                self.rods.add(store, key, first);
                self.load_rope(store.rope(key), index);
            }
            Part::Cloth(key) => {
                let (own, member) =
                    ((store.cloth(key), store.part(part).nodes), &self.members[index]);
                self.pose_limits.add(own.0, own.1, member);
                if !environment.flat {
                    find_buckled(own, (&self.plan, member), &mut self.stretch.buckled);
                }
            }
            Part::Body(key) => {
                let body = store.body(key);
                self.members.list[index].angular = Some(self.joints.angular_states.len());
                self.joints.angular_states.push(AngularState {
                    body: key,
                    point: first,
                    inertia: body.inertia / f64::from(self.points.unit),
                    spin: body.spin,
                    start: body.rotation,
                    turn: DVec3::ZERO,
                    turned: DVec3::ZERO,
                    inverse_inertia: DMat3::ZERO,
                    leverage: 0.0,
                });
                if body.center.node.radius == 0.0 {
                    return 0.0;
                }
            }
            Part::Loose(_) => {}
        }
        let (member, own) = (&mut self.members.list[index], store.part_mut(part));
        let passing = collision::broad_phase(
            environment,
            own.nodes,
            own.material,
            member.size,
            own.contact_cache,
        );
        let (Some(passing), Some(contact_cache)) = (passing, own.contact_cache) else { return 0.0 };
        member.region = contact_cache.region;
        for (radius, node) in self.contacts.radii[member.range()].iter_mut().zip(own.nodes) {
            (*radius, member.widest) = (node.radius, member.widest.max(node.radius));
        }
        2.0 * passing
    }

    fn load_rope(&mut self, rope: &RopeState, index: usize) {
        let member = &self.members[index];
        if let (Some(segment), Some(reel)) = (rope.reeled_segment(), rope.reel) {
            let slot = self.plan.slots[member.edges.start + segment] as usize;
            self.stretch.winches.push((slot, rope.segments()[segment].rest, reel));
        }
        let last = rope.segments().len();
        for (end, next, sign) in [(0, 1, 1.0), (last, last - 1, -1.0)] {
            if let Some(directions) = rope.clamp(end).filter(|_| rope.properties.rigidity > 0.0) {
                let length = rope.segments()[end.min(next)].rest;
                let offsets = directions.map(|direction| direction * (sign * length));
                self.joints.list.push(Joint {
                    link: None,
                    point: member.first + next,
                    attachment: Attachment::Point(member.first + end, offsets),
                    compliance: length * length * length / (2.0 * rope.properties.rigidity),
                    size: member.size,
                    load: 0.0,
                });
            }
        }
    }

    fn load_link(&mut self, store: &Store, key: Key, environment: &Environment<'_>) {
        let (link, members) = (store.link(key), &self.members);
        let attachment = match link.kind {
            LinkKind::Stick { .. } => return,
            LinkKind::Joint { other, gap } => {
                let left =
                    narrowed(gap, [link.particle, other].map(|id| store.node(id)), environment);
                Attachment::Point(members.point_of(store, other), [gap, left])
            }
            LinkKind::Tie { body, offset } => {
                let angular = members.of(store, Part::Body(body.0)).and_then(|body| body.angular);
                Attachment::Body(
                    angular.expect("links stay within their island"),
                    offset.as_dvec3(),
                )
            }
            LinkKind::Grab { target } => Attachment::Mouse(target.as_dvec3(), link.strength),
        };
        let point = members.point_of(store, link.particle);
        let other = if let Attachment::Point(other, _) = attachment { other } else { point };
        let size = members.owner_of(point).size.min(members.owner_of(other).size);
        let compliance = link.compliance;
        self.joints.list.push(Joint {
            link: Some(key),
            point,
            attachment,
            compliance,
            size,
            load: 0.0,
        });
    }
}
