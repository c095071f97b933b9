//! Characters, and the bone chains on them.

use super::front::World;
use crate::common::error::{Error, Result, check};
use crate::soft::model::{
    AnchorId, BoneChain, ChainId, Character, CharacterId, Detail, Placement, Teleport,
};
use crate::soft::view::CharacterView;

impl<const D: usize> World<D> {
    /// Checks a character and adds it.
    pub fn add_character(&mut self, character: &Character<D>) -> Result<CharacterId> {
        Ok(self.state.add_character(character.build()?))
    }

    /// Reads a character.
    pub fn character(&self, character: CharacterId) -> Result<CharacterView<'_, D>> {
        CharacterView::new(&self.state, character)
    }

    /// Removes a character, with its chains and the ropes, cloth and obstacles on its bones.
    pub fn remove_character(&mut self, character: CharacterId) -> Result<()> {
        self.state.remove_character(character)
    }

    /// Says where the animation has each bone, in the world, at the end of the coming step or
    /// frame. Call it once a frame, with the pose from before any chain has turned it.
    pub fn pose_character(&mut self, character: CharacterId, pose: &[Placement<D>]) -> Result<()> {
        self.give_pose(character, pose, None)
    }

    /// Moves a character to a pose at once, with all that is on it.
    pub fn teleport_character(
        &mut self,
        character: CharacterId,
        pose: &[Placement<D>],
        mode: Teleport,
    ) -> Result<()> {
        self.give_pose(character, pose, Some(mode))
    }

    fn give_pose(
        &mut self,
        id: CharacterId,
        pose: &[Placement<D>],
        teleport: Option<Teleport>,
    ) -> Result<()> {
        let own = &mut self.state.characters.find_mut(id)?.pose;
        if pose.len() != own.len() {
            let problem =
                format_args!("has {} bones, but the character has {}", pose.len(), own.len());
            return Err(Error::invalid("pose", problem));
        }
        pose.iter().try_for_each(Placement::check)?;
        own.iter_mut().zip(pose).for_each(|(own, placement)| *own = placement.checked_pose());
        self.state.take_pose(id, teleport);
        Ok(())
    }

    /// Makes a character larger or smaller by a factor, about its bone 0, with all that is on it.
    /// Masses and frequencies stay as they are. Give its poses at the new size from then on.
    pub fn scale_character(&mut self, character: CharacterId, factor: f32) -> Result<()> {
        self.state.scale_character(character, check::positive_within("factor", factor, 1e-3, 1e3)?)
    }

    /// How quickly a character's time passes, from 0 to 10. Default 1. At 0 it is paused: its things
    /// keep their shape on its bones, and go on from there later.
    #[doc(alias("time_scale", "pause"))]
    pub fn set_character_speed(&mut self, character: CharacterId, speed: f32) -> Result<()> {
        let speed = check::within("speed", speed, 0.0, 10.0)?;
        self.state.characters.find_mut(character)?.playback.speed = speed;
        Ok(())
    }

    /// Spends less work, or none, on a character that is far away or out of sight.
    #[doc(alias("lod", "cull"))]
    pub fn set_character_detail(&mut self, character: CharacterId, detail: Detail) -> Result<()> {
        self.state.characters.find_mut(character)?.playback.detail = detail;
        Ok(())
    }

    /// The anchor that moves with one of a character's bones.
    ///
    /// A rope or a cloth that hangs on it belongs to the character. So does an obstacle that is
    /// [attached](Self::attach_obstacle) to it, which then touches only that character's things.
    pub fn bone_anchor(&mut self, character: CharacterId, bone: usize) -> Result<AnchorId> {
        let count = self.state.characters.find(character)?.pose.len();
        if bone >= count {
            return Err(Error::invalid(
                "bone",
                format_args!("is {bone}, but the character has {count}"),
            ));
        }
        Ok(self.state.bone_anchor(character, bone as u32))
    }

    /// Checks a bone chain and adds it, at rest in its character's latest pose.
    pub fn add_chain(&mut self, character: CharacterId, chain: &BoneChain) -> Result<ChainId> {
        self.state.add_chain(character, chain)
    }

    /// Gives a chain new settings, and keeps its motion. The definition's roots, linking, tip and
    /// mass are not read.
    pub fn set_chain_material(&mut self, chain: ChainId, material: &BoneChain) -> Result<()> {
        self.state.set_chain_material(chain, material)
    }

    /// Removes a chain. Its bones then follow their animation exactly.
    pub fn remove_chain(&mut self, chain: ChainId) -> Result<()> {
        self.state.remove_chain(chain)
    }
}
