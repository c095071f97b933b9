//! The definition of a character.

use super::anchor::Anchor;
use super::placement::Placement;
use crate::common::error::{Error, Result, check};
use crate::soft::model::character::{CharacterState, Detail, MOST_BONES, Playback, parents_first};

/// A skeleton that holds bone chains, ropes, cloth and colliders of its own. Add it with
/// [`World::add_character`](crate::World::add_character), which checks it.
///
/// ```
/// use bolas::{BoneChain, Character, Placement, World};
/// let mut world = World::new([0.0, -9.81, 0.0])?;
/// // The hips, and a tail of three bones.
/// let mut pose = [0.0, -0.2, -0.4, -0.6].map(|z| Placement::at([0.0, 1.0, z]));
/// let parents = [None, Some(0), Some(1), Some(2)];
/// let fox = world.add_character(&Character::new(parents.into_iter().zip(pose)))?;
/// world.add_chain(fox, &BoneChain::new([1]))?;
///
/// // Each frame:
/// let mut rotations = Vec::new();
/// world.pose_character(fox, &pose)?;
/// world.advance(1.0 / 60.0)?;
/// world.character(fox)?.rotations_into(1.0, &mut rotations)?;
/// # Ok::<(), bolas::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Character<const D: usize> {
    bones: Vec<(Option<usize>, Placement<D>)>,
    anchor: Anchor<D>,
}

impl<const D: usize> Character<D> {
    /// A skeleton from each bone's parent and its place in the world, in any order. A bone is named
    /// by its index in this list. It may leave out bones that nothing hangs on.
    pub fn new(bones: impl IntoIterator<Item = (Option<usize>, impl Into<Placement<D>>)>) -> Self {
        let bones = bones.into_iter().take(MOST_BONES + 1);
        let bones = bones.map(|(parent, placement)| (parent, placement.into())).collect();
        Self { bones, anchor: Anchor::new([0.0; D]) }
    }

    /// The fraction of its motion that its things feel, as for an [anchor](Anchor::motion_share).
    /// Default 1.
    pub fn motion_share(self, share: f32) -> Self {
        Self { anchor: self.anchor.motion_share(share), ..self }
    }

    /// The highest speed that its things feel, however fast it goes. Default: no limit.
    pub fn max_speed(self, speed: f32) -> Self {
        Self { anchor: self.anchor.max_speed(speed), ..self }
    }

    /// The fastest turn that its things feel, in radians a second. Default: no limit.
    pub fn max_spin(self, radians_per_second: f32) -> Self {
        Self { anchor: self.anchor.max_spin(radians_per_second), ..self }
    }

    pub(crate) fn build(&self) -> Result<CharacterState> {
        if check::count("bones", self.bones.len(), MOST_BONES)? == 0 {
            return Err(Error::invalid("bones", "must not be empty"));
        }
        let index = |parent: usize| parent.try_into().unwrap_or(u32::MAX);
        let parents = Vec::from_iter(self.bones.iter().map(|bone| bone.0.map(index)));
        Ok(CharacterState {
            order: parents_first(&parents)?,
            parents,
            pose: self.bones.iter().map(|bone| bone.1.pose()).collect::<Result<_>>()?,
            has_new_pose: false,
            anchors: Vec::new(),
            motion: self.anchor.motion_limits()?,
            playback: Playback {
                speed: 1.0,
                detail: Detail::Full,
                ticks: 0,
                interval: 1,
                waited: 0,
                is_behind: false,
            },
            pace: None,
        })
    }
}
