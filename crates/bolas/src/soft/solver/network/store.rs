//! Copies an island back into the store.

use super::state::{AngularState, Attachment, Kinematics, Point};
use super::workspace::Network;
use crate::soft::model::{
    Environment, LinkKind, Part, RawAccess, RawRope, Stepping, Store, limits,
};
use crate::soft::solver::laws::{SubstepControl, buckling};
use glam::DVec3;

impl Network {
    fn is_finite(&self) -> bool {
        let holds = |place: DVec3, kinematics: &Kinematics| {
            limits::holds(place.as_vec3(), kinematics.velocity.as_vec3())
        };
        let forces = self
            .bars
            .iter()
            .map(|bar| bar.load + bar.rest)
            .chain(self.joints.iter().map(|joint| joint.load));
        self.points
            .iter()
            .zip(&self.end)
            .all(|(point, end)| holds(*end, &point.kinematics) && point.pin_impulse.length() < 1e30)
            && self.angular_states.iter().all(|angular| holds(angular.turned, &angular.kinematics))
            && forces.map(f64::abs).sum::<f64>() < 1e30
    }

    pub(super) fn store(
        &self,
        store: &mut Store,
        (control, passes): (&SubstepControl, u16),
        environment: &Environment<'_>,
    ) {
        let (per_second, finite) = (f64::from(environment.dt).recip(), self.is_finite());
        for member in &self.members {
            let own = store.part_mut(member.part);
            *own.stepping = Stepping { faulted: !finite, speed: 0.0, ..*own.stepping };
            if !finite {
                continue;
            }
            control.remember(own.stepping, passes);
            let start = own.nodes[0].exact();
            for (node, at) in own.nodes.iter_mut().zip(member.range()) {
                let Point { kinematics, pin_impulse, .. } = &self.points[at];
                node.previous = node.position;
                node.place(self.end[at]);
                node.velocity = kinematics.velocity.as_vec3();
                node.mean_velocity = kinematics.mean_velocity.as_vec3();
                node.acceleration = kinematics.acceleration.as_vec3();
                node.pin_force = (*pin_impulse * per_second).as_vec3();
                own.stepping.speed = own.stepping.speed.max(node.velocity.length());
            }
            match member.part {
                Part::Rope(key) => {
                    let rope = store.rope_mut(key);
                    for (segment, bar) in rope
                        .raw_mut()
                        .segments
                        .iter_mut()
                        .zip(&self.bars[member.first_bar_or_body..])
                    {
                        (segment.tension, segment.load) =
                            (bar.tension as f32, (bar.load * per_second) as f32);
                    }
                    buckling::nudge(rope, environment.dt);
                }
                Part::Body(_) => self.store_body(
                    store,
                    &self.angular_states[member.first_bar_or_body],
                    start,
                    environment,
                ),
                Part::Loose(_) | Part::Cloth(_) => {}
            }
        }
        if finite {
            self.rods.store(store);
            self.store_flows(store, environment.dt);
        }
        let sticks = self.bars.iter().filter_map(|bar| Some((bar.link?, bar.tension, bar.load)));
        let joints = self.joints.iter().map(|joint| (joint.link, joint.tension, joint.load));
        for (key, tension, load) in sticks.chain(joints).filter(|_| finite) {
            let link = store.link_mut(key);
            (link.tension, link.load) = (tension as f32, (load * per_second) as f32);
        }
        for joint in self.joints.iter().filter(|_| finite) {
            if let (LinkKind::Joint { gap, .. }, Attachment::Point(_, [_, left])) =
                (&mut store.link_mut(joint.link).kind, joint.attachment)
            {
                *gap = left.as_vec3();
            }
        }
    }

    fn store_body(
        &self,
        store: &mut Store,
        angular: &AngularState,
        start: DVec3,
        environment: &Environment<'_>,
    ) {
        let (body, dt) = (store.body_mut(angular.body), f64::from(environment.dt));
        body.previous_rotation = std::mem::replace(&mut body.rotation, angular.start);
        let Kinematics { velocity, mean_velocity, acceleration } = angular.kinematics;
        (body.spin, body.mean_spin, body.spin_rate) = (velocity, mean_velocity, acceleration);
        let gravity = environment.forcing_at(start, 0.0).acceleration.as_dvec3();
        body.note_motion([self.end[angular.point] - start, angular.turned], gravity, dt);
    }
}
