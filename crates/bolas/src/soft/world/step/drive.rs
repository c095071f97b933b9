//! Moves anchors and pins through a step.

use crate::common::arena::Arena;
use crate::common::shape::Pose;
use crate::soft::model::{
    AnchorState, CharacterId, Hold, Pace, ParticleId, Pin, State, Store, between, shifted,
    turn_between,
};
use glam::DVec3;

impl AnchorState {
    fn step_to(&mut self, to: Pose, dt: f64) {
        let (before, from) = (self.stepped[0], self.stepped[1]);
        self.carried_before = (self.carried != before).then_some(([before, self.carried], self.dt));
        let carried = |change: DVec3, most: f64| {
            change - (change * self.motion_share).clamp_length_max(most * dt)
        };
        let turn = turn_between(from.rotation, to.rotation);
        self.carried = shifted(
            &from,
            carried(to.origin - from.origin, self.max_speed),
            carried(turn, self.max_spin),
        );
        (self.stepped, self.dt) = ([from, to], dt);
    }
}

/// The character at whose pace a pin moves.
#[inline]
fn owner_of(
    store: &Store,
    anchors: &Arena<AnchorState>,
    particle: ParticleId,
    pin: &Pin,
) -> Option<CharacterId> {
    match pin.anchor() {
        Some(anchor) => anchors[anchor.0].owner,
        None => store.material(store.address(particle).part).scope.owner,
    }
}

impl State {
    pub(super) fn drive_anchors(&mut self, dt: f64, frame_fraction: f64) {
        let Self { targets, characters, colliders, .. } = self;
        for frame in targets.anchors.values_mut() {
            if let Some(pace) = characters.pace(frame.owner, dt) {
                frame.step_to(between(&frame.last_frame, &frame.latest, frame_fraction), pace.dt);
            }
        }
        colliders.follow_anchors(|anchor| {
            let own = &targets.anchors[anchor.0];
            characters
                .pace(own.owner, dt)
                .map_or(([own.stepped[1]; 2], dt), |pace| (own.stepped, pace.dt))
        });
    }

    /// Gives each pin the velocity that takes it to its place; the solvers do the moving.
    pub(super) fn drive_pins(&mut self, dt: f64, frame_fraction: f64) {
        for (particle, pin) in self.targets.pins.iter_mut() {
            let owner = owner_of(&self.store, &self.targets.anchors, particle, pin);
            let Some(Pace { dt, .. }) = self.characters.pace(owner, dt) else { continue };
            let (to, has_turned) = match pin.hold {
                Hold::Point { last_frame, latest } if last_frame == latest => (latest, false),
                Hold::Point { last_frame, latest } => {
                    (last_frame.lerp(latest, frame_fraction), false)
                }
                Hold::Anchor { anchor, offset } => {
                    let [from, to] = self.targets.anchors[anchor.0].stepped;
                    let place = if from == to && !pin.moved { pin.at } else { to.world(offset) };
                    // On a still anchor, a pin moves only if its offset has been changed.
                    let is_rounding = from == to
                        && place.distance(pin.at) <= 1e-12 * (place.length() + offset.length());
                    (if is_rounding { pin.at } else { place }, from.rotation != to.rotation)
                }
            };
            let moves = to != pin.at || has_turned;
            if moves || pin.moved {
                let (address, velocity) = (self.store.address(particle), (to - pin.at) / dt);
                self.store.update(address, |node| node.set_velocity(velocity.as_vec3()));
                self.store.stepping_mut(address.part).wake();
            }
            (pin.at, pin.moved) = (to, moves);
        }
    }

    /// Puts the moving pins exactly on their targets, which the solvers miss by rounding.
    pub(super) fn settle_pins(&mut self, dt: f64) {
        for (particle, pin) in self.targets.pins.iter().filter(|(_, pin)| pin.moved) {
            let owner = owner_of(&self.store, &self.targets.anchors, particle, pin);
            if self.characters.pace(owner, dt).is_some() {
                self.store.update(self.store.address(particle), |node| node.place(pin.at));
            }
        }
    }
}
