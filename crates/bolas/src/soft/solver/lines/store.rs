//! Copies an island back into the store.

use super::joints::Attachment;
use super::members::Member;
use super::workspace::LineSolver;
use crate::common::arena::Key;
use crate::common::lanes::{LANES, vector};
use crate::common::simd::prefetch_beyond;
use crate::soft::model::{Environment, LinkKind, ObstacleLoad, Part, RawAccess, RawRope, Store};
use crate::soft::solver::laws::buckling;
use glam::{DVec3, Vec3};

impl LineSolver {
    /// Writes the results to the store. `links` must be those that the solver was loaded with.
    pub(crate) fn store(&self, store: &mut Store, links: &[Key], environment: &Environment<'_>) {
        let (dt, turns) = (
            environment.dt,
            self.joints.angular_states.iter().map(|angular| angular.turned.length()),
        );
        let forces = self.joints.list.iter().map(|joint| f64::from(joint.load));
        let is_finite = self.control.is_finite && turns.chain(forces).sum::<f64>() < 1e30;
        for member in self.members.iter() {
            let (stepping, substeps) = (store.stepping_mut(member.part), self.control.substeps);
            stepping.faulted = !is_finite;
            // Each sub-step solves every line once.
            stepping.counts.record(substeps, substeps.into(), member.contacts);
        }
        if !is_finite {
            return;
        }

        // This converts a sum of impulses over the step to the mean force.
        let newtons = self.points.unit * f32::from(self.control.substeps) / (dt * dt);
        let load = |edge: usize| {
            self.edges.load(edge).unwrap_or_else(|| self.stretch.load(self.plan.slots[edge]))
                * newtons
        };
        for member in self.members.iter() {
            self.store_nodes(store, member, newtons, environment.gravity);
            match member.part {
                Part::Cloth(key) => {
                    let edges = store.cloth_mut(key).edges.iter_mut().zip(member.edges.clone());
                    edges.for_each(|(edge, index)| edge.load = load(index));
                }
                Part::Rope(key) => {
                    let rope = store.rope_mut(key);
                    for (segment, edge) in
                        rope.raw_mut().segments.iter_mut().zip(member.edges.clone())
                    {
                        (segment.tension, segment.load) = (load(edge), load(edge));
                    }
                    buckling::nudge(rope, dt);
                }
                Part::Loose(_) | Part::Body(_) => {}
            }
        }
        let mut sticks = self.members[self.members.len() - 1].edges.end..;
        let mut joints = self.joints.list.iter().filter(|joint| joint.link.is_some());
        for &key in links {
            let link = store.link_mut(key);
            let force = match link.kind {
                LinkKind::Stick { .. } => sticks.next().map(load),
                _ => joints.next().map(|joint| joint.load * newtons),
            };
            (link.tension, link.load) = (force.unwrap_or(0.0), force.unwrap_or(0.0));
        }
        for joint in &self.joints.list {
            if let (Some(key), Attachment::Point(_, [_, left])) = (joint.link, joint.attachment)
                && let LinkKind::Joint { gap, .. } = &mut store.link_mut(key).kind
            {
                *gap = left;
            }
        }
        self.rods.store(store);
        self.store_bodies(store, environment);
        self.store_loads(store, f64::from(newtons * dt));
    }

    fn store_nodes(&self, store: &mut Store, member: &Member, newtons: f32, gravity: Vec3) {
        let (own, points, mut speed) = (store.part_mut(member.part), &self.points, 0.0);
        let places = points.positions[member.range()].iter().zip(&points.residues[member.range()]);
        let motions =
            points.velocities[member.range()].iter().zip(&points.mean_velocities[member.range()]);
        let nodes = own.nodes.iter_mut().zip(member.range());
        for ((node, at), ((position, residue), (velocity, mean_velocity))) in
            nodes.zip(places.zip(motions))
        {
            prefetch_beyond(node);
            node.previous = std::mem::replace(&mut node.position, vector(*position));
            (node.residue, node.scaled_mass) = (vector(*residue), residue[3]);
            if node.is_pinned() {
                node.pin_force = points.pin_impulses[at] * newtons + gravity * node.mass;
            } else {
                (node.velocity, node.mean_velocity) = (vector(*velocity), vector(*mean_velocity));
            }
            speed = if velocity[3] > speed { velocity[3] } else { speed };
        }
        // The line solver leaves no history that a second-order solver could use.
        (own.stepping.substep, own.stepping.speed) = (0.0, speed.sqrt());
        own.stepping.line_substeps = self.control.planned;
    }

    fn store_bodies(&self, store: &mut Store, environment: &Environment<'_>) {
        let dt = f64::from(environment.dt);
        for angular in &self.joints.angular_states {
            let (body, moved) =
                (store.body_mut(angular.body), self.points.shift(angular.point).as_dvec3());
            body.previous_rotation = std::mem::replace(&mut body.rotation, angular.start);
            (body.spin, body.mean_spin, body.spin_rate) = (angular.spin, angular.spin, DVec3::ZERO);
            let fall = environment.forcing_at(body.center.node.exact() - moved, 0.0).acceleration;
            // First-order sub-steps overshoot a free fall, by as much as an engine's own would.
            let overshoot =
                (fall + body.drive).as_dvec3() * (dt * dt / 2.0 / f64::from(self.control.substeps));
            body.note_motion([moved - overshoot, angular.turned], fall.as_dvec3(), dt);
        }
    }

    fn store_loads(&self, store: &mut Store, scale: f64) {
        let pieces =
            self.contacts.pieces.iter().map(|near| (near.member, near.piece.id, near.load));
        let boxes = self.box_contacts.nearby.list.iter().map(|near| {
            let [impulse, moment] =
                near.load.map(|sum| (0..LANES).map(|lane| sum.lane(lane)).sum::<Vec3>().as_dvec3());
            (near.member, near.id, [impulse, moment + self.points.origin.cross(impulse)])
        });
        for (member, id, load) in pieces.chain(boxes).filter(|own| own.2[0] != DVec3::ZERO) {
            if let Some(cache) = store.contact_cache_mut(self.members[member].part) {
                let [impulse, moment] = load.map(|sum| sum * scale);
                cache.loads.push(ObstacleLoad { obstacle: id.obstacle, impulse, moment });
            }
        }
    }
}
