//! Kinematic targets: anchors, and the pins that move. A pin that stays put has no entry.

use super::ids::{AnchorId, CharacterId, ParticleId};
use super::material::Scope;
use super::mount::Mount;
use super::part::Part;
use super::rope::RopeState;
use super::store::Store;
use crate::common::arena::Arena;
use crate::common::error::{Error, Result};
use crate::common::reuse::reusing_clone;
use crate::common::shape::Pose;
use glam::{DVec3, Vec3};

/// How much of an anchor's motion its ropes feel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MotionLimits {
    pub(crate) share: f64,
    pub(crate) max_speed: f64,
    pub(crate) max_spin: f64,
}

/// An anchor's state.
#[derive(Clone, Debug)]
pub(crate) struct AnchorState {
    /// The poses that the caller gave for the end of the last frame, and of this one.
    pub(crate) last_frame: Pose,
    pub(crate) latest: Pose,
    /// Its poses at the start and at the end of the last step, which took `dt`.
    pub(crate) stepped: [Pose; 2],
    pub(crate) dt: f64,
    /// Where that step would have left it with only its carried motion: the part that its ropes do
    /// not feel, because of `motion_share` and the limits.
    pub(crate) carried: Pose,
    /// For the step before, if it had carried motion: its start, its `carried` pose and its length.
    pub(crate) carried_before: Option<([Pose; 2], f64)>,
    pub(crate) motion_share: f64,
    pub(crate) max_speed: f64,
    pub(crate) max_spin: f64,
    /// The character whose bone it is.
    pub(crate) owner: Option<CharacterId>,
}

impl AnchorState {
    pub(crate) fn new(
        pose: Pose,
        MotionLimits { share, max_speed, max_spin }: MotionLimits,
    ) -> Self {
        Self {
            last_frame: pose,
            latest: pose,
            stepped: [pose; 2],
            carried: pose,
            carried_before: None,
            dt: 1.0,
            motion_share: share,
            max_speed,
            max_spin,
            owner: None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Hold {
    Anchor {
        anchor: AnchorId,
        offset: DVec3,
    },
    /// The positions that the caller gave for the end of the last frame, and of this one.
    Point {
        last_frame: DVec3,
        latest: DVec3,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pin {
    pub(crate) hold: Hold,
    /// Its target at the end of the last step.
    pub(crate) at: DVec3,
    /// Whether its particle may have a velocity, which must be cleared when the pin stops.
    pub(crate) moved: bool,
}

impl Pin {
    pub(crate) fn anchor(&self) -> Option<AnchorId> {
        if let Hold::Anchor { anchor, .. } = self.hold { Some(anchor) } else { None }
    }
}

/// A list in order of particle, because a tree would allocate when a world is rolled back.
#[derive(Debug, Default)]
pub(crate) struct Pins {
    sorted: Vec<(ParticleId, Pin)>,
}

reusing_clone!(Pins: sorted);

impl Pins {
    fn find(&self, particle: ParticleId) -> Result<usize, usize> {
        self.sorted.binary_search_by_key(&particle, |(id, _)| *id)
    }

    fn get(&self, particle: ParticleId) -> Option<&Pin> {
        self.find(particle).ok().map(|place| &self.sorted[place].1)
    }

    pub(crate) fn get_mut(&mut self, particle: ParticleId) -> Option<&mut Pin> {
        self.find(particle).ok().map(|place| &mut self.sorted[place].1)
    }

    fn insert(&mut self, particle: ParticleId, pin: Pin) {
        match self.find(particle) {
            Ok(place) => self.sorted[place].1 = pin,
            Err(place) => self.sorted.insert(place, (particle, pin)),
        }
    }

    pub(crate) fn remove(&mut self, particle: ParticleId) -> Option<Pin> {
        self.find(particle).ok().map(|place| self.sorted.remove(place).1)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (ParticleId, &Pin)> {
        self.sorted.iter().map(|(id, pin)| (*id, pin))
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (ParticleId, &mut Pin)> {
        self.sorted.iter_mut().map(|(id, pin)| (*id, pin))
    }

    /// `None` unless they are in order of particle, with none twice.
    pub(crate) fn from_sorted(sorted: Vec<(ParticleId, Pin)>) -> Option<Self> {
        sorted.is_sorted_by(|a, b| a.0 < b.0).then_some(Self { sorted })
    }
}

#[derive(Debug, Default)]
pub(crate) struct KinematicTargets {
    pub(crate) anchors: Arena<AnchorState>,
    pub(crate) pins: Pins,
}

reusing_clone!(KinematicTargets: anchors, pins);

impl KinematicTargets {
    pub(crate) fn anchor(&self, id: AnchorId) -> Result<&AnchorState> {
        self.anchors.get(id.0).ok_or_else(|| Error::stale("anchor"))
    }

    pub(crate) fn anchor_mut(&mut self, id: AnchorId) -> Result<&mut AnchorState> {
        self.anchors.get_mut(id.0).ok_or_else(|| Error::stale("anchor"))
    }

    pub(crate) fn anchor_of(&self, particle: ParticleId) -> Option<AnchorId> {
        self.pins.get(particle)?.anchor()
    }

    pub(crate) fn pins_on(&self, anchor: AnchorId) -> impl Iterator<Item = ParticleId> {
        self.pins.iter().filter(move |(_, pin)| pin.anchor() == Some(anchor)).map(|(id, _)| id)
    }

    pub(crate) fn hold(&mut self, particle: ParticleId, hold: Hold, at: DVec3) {
        self.pins.insert(particle, Pin { hold, at, moved: true });
    }

    /// Call this after a part's pins have changed. It mounts a rope or a cloth on an anchor that
    /// still holds it, with its present shape as the rest pose.
    pub(crate) fn remount(&self, store: &mut Store, part: Part) {
        let (Part::Rope(_) | Part::Cloth(_)) = part else { return };
        let particles = store.particles(part);
        let pinned = particles.iter().zip(store.ids(part)).filter(|(node, _)| node.is_pinned());
        let anchors = || pinned.clone().filter_map(|(_, id)| self.anchor_of(*id));
        if store.mount(part).is_some_and(|mount| anchors().any(|anchor| anchor == mount.anchor)) {
            return;
        }
        let new = anchors().next().map(|anchor| {
            let pose = self.anchors[anchor.0].stepped[1];
            let rest_pose =
                particles.iter().map(|node| pose.local(node.exact()).as_vec3()).collect();
            let (springs, gravity_share, snagged_for) = Default::default();
            Box::new(Mount {
                anchor,
                rest_pose,
                former_pose: Vec::new(),
                poses: [pose; 2],
                carried: pose,
                springs,
                gravity_share,
                snagged_for,
            })
        });
        drop(pinned);
        let owner = new.as_ref().and_then(|mount| self.anchors[mount.anchor.0].owner);
        store.material_mut(part).scope = Scope { owner, ..Scope::WORLD };
        if let Some(rope) =
            part.as_rope().map(|key| store.rope_mut(key)).filter(|rope| rope.mount.is_some())
        {
            rope.marks.axes = rope.present_axes();
        }
        if let (Part::Rope(key), Some(mount)) = (part, &new) {
            let RopeState { rod, nodes, .. } = store.rope_mut(key);
            rod.iter_mut().for_each(|rod| rod.clamp_to(mount.poses[0].rotation.as_quat(), nodes));
        }
        if let Some((_, mount)) = store.mountable(part) {
            *mount = new;
        }
    }

    /// Hangs a new rope or cloth on an anchor, moving as the anchor does.
    pub(crate) fn mount(&mut self, store: &mut Store, part: Part, anchor: AnchorId) {
        let AnchorState { latest, stepped: [before, now], dt, .. } = self.anchors[anchor.0];
        for index in 0..store.ids(part).len() {
            let id = store.ids(part)[index];
            store.particles_mut(part).update(index, |node| {
                // The caller laid it out at the anchor's latest pose, which the steps have yet to reach.
                let offset = latest.local(node.exact());
                node.place(now.world(offset));
                node.previous = before.world(offset).as_vec3();
                node.kick(((now.world(offset) - before.world(offset)) / dt).as_vec3());
                if node.is_pinned() {
                    self.hold(id, Hold::Anchor { anchor, offset }, node.exact());
                }
            });
        }
        if let Some(rod) = part.as_rope().and_then(|key| store.rope_mut(key).rod.as_mut()) {
            rod.turn((now.rotation * latest.rotation.conjugate()).as_quat());
        }
        self.remount(store, part);
    }

    pub(crate) fn end_frame(&mut self) {
        self.anchors.values_mut().for_each(|frame| frame.last_frame = frame.latest);
        for (_, pin) in self.pins.iter_mut() {
            if let Hold::Point { last_frame, latest } = &mut pin.hold {
                *last_frame = *latest;
            }
        }
    }

    /// Where the caller last told a moving pin to be.
    pub(crate) fn latest(&self, particle: ParticleId) -> Option<Vec3> {
        Some(match self.pins.get(particle)?.hold {
            Hold::Anchor { anchor, offset } => {
                self.anchors[anchor.0].latest.world(offset).as_vec3()
            }
            Hold::Point { latest, .. } => latest.as_vec3(),
        })
    }
}
