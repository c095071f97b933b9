//! Reading a character's bones, as its chains have turned them.

use crate::common::error::{Result, check};
use crate::common::shape::Pose;
use crate::soft::model::{
    CharacterId, CharacterState, ClothId, Detail, Placement, RopeId, State, swing, swung,
};
use glam::{DMat3, DQuat, Mat3A, Vec3A, Vec4, Vec4Swizzles};

/// A character as it is now, from [`World::character`](crate::World::character).
#[derive(Clone, Copy)]
pub struct CharacterView<'a, const D: usize>(Skeleton<'a>);

#[derive(Clone, Copy)]
struct Skeleton<'a> {
    world: &'a State,
    id: CharacterId,
    own: &'a CharacterState,
}

impl<const D: usize> std::fmt::Debug for CharacterView<'_, D> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("CharacterView").field(&self.0.id).finish()
    }
}

impl<'a, const D: usize> CharacterView<'a, D> {
    pub(crate) fn new(world: &'a State, id: CharacterId) -> Result<Self> {
        Ok(Self(Skeleton { world, id, own: world.characters.find(id)? }))
    }

    /// Replaces `rotations` with each bone's rotation in its parent's axes, as `[x, y, z, w]`. That
    /// is what an engine calls a bone's local rotation. A bone with no parent has its rotation in
    /// the world, and one in no chain has what the animation gave it.
    ///
    /// `weight` blends from the animation, at 0, to the simulation, at 1.
    pub fn rotations_into(self, weight: f32, rotations: &mut Vec<[f32; 4]>) -> Result<()> {
        self.0.local_rotations(weight, rotations)
    }

    /// Replaces `placements` with each bone's place in the world. `weight` is as for
    /// [`rotations_into`](Self::rotations_into).
    pub fn placements_into(self, weight: f32, placements: &mut Vec<Placement<D>>) -> Result<()> {
        let CharacterState { parents, order, pose, .. } = self.0.own;
        self.0.swings(weight, placements)?;
        for bone in order.iter().map(|&bone| bone as usize) {
            let (mut origin, rotation) = (pose[bone].origin, placements[bone].get());
            if let Some(parent) = parents[bone].map(|parent| parent as usize) {
                origin = placements[parent].checked_pose().world(pose[parent].local(origin));
            }
            placements[bone] =
                Placement::of(&Pose { origin, rotation: rotation * pose[bone].rotation });
        }
        Ok(())
    }

    /// How many bones it has.
    pub fn bone_count(self) -> usize {
        self.0.own.pose.len()
    }

    /// How quickly its time passes.
    pub fn speed(self) -> f32 {
        self.0.own.playback.speed
    }

    /// How much work it is worth.
    pub fn detail(self) -> Detail {
        self.0.own.playback.detail
    }

    /// The ropes that hang on it, among which are those that stand for its chains.
    pub fn ropes(self) -> impl Iterator<Item = RopeId> + use<'a, D> {
        let ropes = self.0.world.store.ropes().iter();
        ropes
            .filter(move |own| own.1.material.scope.owner == Some(self.0.id))
            .map(|own| RopeId(own.0))
    }

    /// The cloths that hang on it, among which are those that stand for its linked chains.
    pub fn cloths(self) -> impl Iterator<Item = ClothId> + use<'a, D> {
        let cloths = self.0.world.store.cloths().iter();
        cloths
            .filter(move |own| own.1.material.scope.owner == Some(self.0.id))
            .map(|own| ClothId(own.0))
    }
}

/// An item of the caller's list, which holds a bone's swing until it holds the result.
trait HoldsRotation: Copy {
    fn holding(rotation: DQuat) -> Self;
    fn get(&self) -> DQuat;
}

impl HoldsRotation for [f32; 4] {
    #[inline]
    fn holding(rotation: DQuat) -> Self {
        rotation.to_array().map(|part| part as f32)
    }

    #[inline]
    fn get(&self) -> DQuat {
        DQuat::from_array(self.map(f64::from))
    }
}

impl<const D: usize> HoldsRotation for Placement<D> {
    fn holding(rotation: DQuat) -> Self {
        Self::of(&Pose { origin: Default::default(), rotation })
    }

    fn get(&self) -> DQuat {
        DQuat::from_array(self.to_rotation().map(f64::from))
    }
}

/// The product of two quaternions. That of `Quat` has other bits on other processors.
#[inline]
fn product(a: Vec4, b: Vec4) -> Vec4 {
    let mixed = (a.xyzx() * b.wwwx() + a.yzxy() * b.zxyy()) * Vec4::new(1.0, 1.0, 1.0, -1.0);
    a.wwww() * b - a.zxyz() * b.yzxz() + mixed
}

/// Marks a bone that no chain has turned.
const UNSET: DQuat = DQuat::from_xyzw(0.0, 0.0, 0.0, 0.0);

impl Skeleton<'_> {
    fn local_rotations(self, weight: f32, rotations: &mut Vec<[f32; 4]>) -> Result<()> {
        let CharacterState { parents, order, pose, .. } = self.own;
        self.swings(weight, rotations)?;
        for (own, bone) in rotations.iter_mut().zip(pose) {
            *own = product((*own).into(), Vec4::from_array(HoldsRotation::holding(bone.rotation)))
                .into();
        }
        for bone in order.iter().rev().map(|&bone| bone as usize) {
            if let Some(parent) = parents[bone] {
                let back =
                    Vec4::from_array(rotations[parent as usize]) * Vec4::new(-1.0, -1.0, -1.0, 1.0);
                rotations[bone] = product(back, rotations[bone].into()).into();
            }
        }
        Ok(())
    }

    /// Finds the turn, in the world's axes, that takes each bone from its animated rotation to its
    /// simulated one.
    fn swings<T: HoldsRotation>(self, weight: f32, swings: &mut Vec<T>) -> Result<()> {
        let weight = f64::from(check::within("weight", weight, 0.0, 1.0)?);
        let State { store, targets, characters, clock, .. } = self.world;
        let CharacterState { parents, order, pose, playback, .. } = self.own;
        let of_parent = |swings: &[T], bone: u32| {
            let own = parents[bone as usize].map(|parent| swings[parent as usize].get());
            own.filter(|own| *own != UNSET).unwrap_or(DQuat::IDENTITY)
        };
        swings.clear();
        swings.resize(pose.len(), T::holding(UNSET));
        let (fraction, mut frames) =
            (f64::from(playback.drawn_fraction(clock.drawn_fraction)), None);
        let chains = characters.chains.iter().filter(|(_, chain)| chain.character == self.id);
        for (strand, later) in chains.flat_map(|(_, chain)| {
            (1..).zip(&chain.strands).map(|(next, own)| (own, &chain.strands[next..]))
        }) {
            store.prefetch_strands(later, true);
            let Some(mount) = store.bones_of(strand) else { continue };
            // A bone is drawn as it lay on its anchor in the last step, but where the anchor is now.
            frames.take_if(|(last, _)| *last != mount.anchor);
            let (_, [before, after]): &mut (_, [Mat3A; 2]) = frames.get_or_insert_with(|| {
                let anchor = &targets.anchors[mount.anchor.0];
                let frames = [(0, 1.0 - fraction), (1, fraction)].map(|(end, share)| {
                    let turn = anchor.latest.rotation * anchor.stepped[end].rotation.conjugate();
                    (DMat3::from_quat(turn) * share).as_mat3().into()
                });
                (mount.anchor, frames)
            });
            let mut last = (None, DQuat::IDENTITY);
            for ([start, end], knuckles) in
                store.particles(strand.part).pairs().zip(strand.knuckles.windows(2))
            {
                let Some(bone) = knuckles[1].aimed else { continue };
                let posed = knuckles[1].place(pose) - pose[bone as usize].origin;
                let drawn = *before * Vec3A::from(end.previous - start.previous)
                    + *after * Vec3A::from(end.position - start.position);
                let mut direction = drawn.as_dvec3();
                let inherited =
                    if parents[bone as usize] == last.0 { last.1 } else { of_parent(swings, bone) };
                if weight < 1.0 {
                    direction = DQuat::IDENTITY.lerp(swing(posed, direction), weight) * posed;
                }
                last = (Some(bone), swung(inherited, posed, direction));
                swings[bone as usize] = T::holding(last.1.normalize());
            }
        }
        for &bone in order {
            if swings[bone as usize].get() == UNSET {
                swings[bone as usize] = T::holding(of_parent(swings, bone));
            }
        }
        Ok(())
    }
}
