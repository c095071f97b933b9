//! Gives a chain's ropes or cloth the pose that its character's animation has.

use crate::common::arena::Key;
use crate::common::shape::Pose;
use crate::common::simd::prefetch;
use crate::soft::model::chain::{Knuckle, Strand};
use crate::soft::model::ids::ParticleId;
use crate::soft::model::limits;
use crate::soft::model::mount::Mount;
use crate::soft::model::part::Part;
use crate::soft::model::poses::swung;
use crate::soft::model::state::State;
use crate::soft::model::store::Store;
use crate::soft::model::targets::{Hold, KinematicTargets, Pin};
use glam::{DMat3, DQuat, DVec3, Vec3};
use std::slice;

/// A pose is taken as unchanged while no particle's place has moved by this fraction of a bone. A
/// game's own rounding then wakes nothing.
const UNCHANGED: f32 = 1e-3;

impl Store {
    /// A strand's mount, unless the game has since removed, cut, torn or unpinned its part.
    #[inline]
    pub(crate) fn bones_of(&self, strand: &Strand) -> Option<&Mount> {
        let mount = self.holds(strand.part).then(|| self.mount(strand.part))??;
        (mount.springs().len() == strand.knuckles.len()).then_some(mount)
    }

    /// Prefetches for a walk along strands. A record comes before what it holds the address of.
    #[inline]
    pub(crate) fn prefetch_strands(&self, later: &[Strand], with_particles: bool) {
        let rope = |ahead: usize| self.ropes.get(later.get(ahead)?.part.as_rope()?);
        rope(5).into_iter().for_each(|rope| prefetch(slice::from_ref(&**rope)));
        let mount = rope(3).and_then(|rope| rope.mount.as_deref());
        mount.into_iter().for_each(|mount| prefetch(slice::from_ref(mount)));
        if let Some(rope) = rope(1) {
            prefetch(&later[1].knuckles);
            if with_particles { prefetch(&rope.nodes) } else { prefetch(rope.rest_pose()) }
        }
    }

    /// Writes a whole strand's rest pose, and gives a rope's segments their bones' lengths. Returns
    /// whether that changed anything.
    fn repose(&mut self, strand: &Strand, pose: &[Pose], anchor: &(DVec3, DMat3)) -> bool {
        let (size, mount, segments) = match strand.part {
            Part::Rope(key) => {
                let rope = self.rope_mut(key);
                (rope.properties.mean_length, &mut rope.mount, &mut rope.segments[..])
            }
            Part::Cloth(key) => {
                let cloth = self.cloth_mut(key);
                (cloth.properties.mean_length, &mut cloth.mount, &mut [][..])
            }
            Part::Loose(_) | Part::Body(_) => return false,
        };
        let Some(Mount { rest_pose, former_pose, .. }) = mount.as_deref_mut() else { return false };
        let place = |own: &Knuckle| (anchor.1 * (own.place(pose) - anchor.0)).as_vec3();
        let (least, mut furthest) = (UNCHANGED * size, 0.0);
        for (own, old) in strand.knuckles.iter().zip(&*rest_pose) {
            let moved = place(own).distance_squared(*old);
            furthest = if moved > furthest { moved } else { furthest };
        }
        if furthest < least * least {
            return false;
        }
        former_pose.clone_from(rest_pose);
        rest_pose.iter_mut().zip(&strand.knuckles).for_each(|(old, own)| *old = place(own));
        for (segment, ends) in segments.iter_mut().zip(rest_pose.windows(2)) {
            let length = ends[0].distance(ends[1]);
            if (length - segment.rest).abs() > least {
                segment.rest = length.clamp(least.max(limits::SHORTEST), 1e3 * size);
            }
        }
        true
    }

    /// How the bone that points at a trunk's particle has swung, and where that has put a branch
    /// which starts at `posed`. Both are in the anchor's frame.
    fn fork(
        &self,
        trunk: &Strand,
        at: usize,
        posed: Vec3,
        anchor: &Pose,
    ) -> Option<(DQuat, DVec3)> {
        let rest_pose = &self.bones_of(trunk)?.rest_pose;
        let place = |at: usize| anchor.local(self.particles(trunk.part).get(at).exact());
        let pin = trunk.knuckles[..at].iter().rposition(|own| own.aimed.is_none())?;
        let turn = (pin..at).fold(trunk.inherited, |turn, at| {
            swung(turn, (rest_pose[at + 1] - rest_pose[at]).as_dvec3(), place(at + 1) - place(at))
        });
        let turn = turn.normalize();
        Some((turn, place(at - 1) + turn * (posed - rest_pose[at - 1]).as_dvec3()))
    }
}

impl KinematicTargets {
    /// Gives a pin a new offset on its anchor. It `jumps` there, or else travels in the next step.
    fn shift_pin(&mut self, store: &mut Store, particle: ParticleId, to: DVec3, jumps: bool) {
        let Some(Pin { hold: Hold::Anchor { anchor, offset }, at, moved }) =
            self.pins.get_mut(particle)
        else {
            return;
        };
        if offset.distance(to) > 1e-6 * to.length() {
            (*offset, *moved) = (to, true);
        }
        if jumps {
            *at = self.anchors[anchor.0].stepped[1].world(*offset);
            store.update(store.address(particle), |node| node.place(*at));
        }
    }
}

impl State {
    /// Moves a chain's rest pose and its pins. With `is_reset`, the pins jump to their posed places.
    pub(crate) fn follow_pose(&mut self, key: Key, is_reset: bool) {
        let Self { store, targets, characters, .. } = self;
        let chain = &mut characters.chains[key];
        let (character, mut frame) = (&characters.all[chain.character.0], None);
        for index in 0..chain.strands.len() {
            let (trunks, [strand, later @ ..]) = chain.strands.split_at_mut(index) else { return };
            store.prefetch_strands(later, false);
            let Some(mount) = store.bones_of(strand) else { continue };
            let anchor = mount.anchor;
            if mount.is_keyed()
                && let Some((_, Some(mount))) = store.mountable(strand.part)
            {
                mount.former_pose.clear();
            }
            if !character.has_new_pose && strand.trunk.is_none() {
                continue;
            }
            let own = &targets.anchors[anchor.0];
            frame.take_if(|(last, _)| *last != anchor);
            let (_, frame) = frame.get_or_insert_with(|| {
                (anchor, (own.latest.origin, DMat3::from_quat(own.latest.rotation.conjugate())))
            });
            if character.has_new_pose && store.repose(strand, &character.pose, frame) {
                store.stepping_mut(strand.part).wake();
            } else if strand.trunk.is_none() && !is_reset {
                continue;
            }
            let stepped = own.stepped[1];
            for at in 0..strand.knuckles.len() {
                let Some(mount) =
                    store.mount(strand.part).filter(|_| strand.knuckles[at].aimed.is_none())
                else {
                    continue;
                };
                let posed = mount.rest_pose[at];
                let fork = strand.trunk.filter(|_| !is_reset).and_then(|[trunk, at]| {
                    store.fork(&trunks[trunk as usize], at as usize, posed, &stepped)
                });
                let (turn, offset) = fork.unwrap_or((DQuat::IDENTITY, posed.as_dvec3()));
                strand.inherited = turn;
                targets.shift_pin(store, store.ids(strand.part)[at], offset, is_reset);
            }
        }
    }
}
