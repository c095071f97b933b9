//! Adds, moves and removes characters, with the anchors on their bones.

use super::teleport::Teleport;
use crate::common::error::{Error, Result};
use crate::soft::model::character::CharacterState;
use crate::soft::model::ids::{AnchorId, ChainId, CharacterId};
use crate::soft::model::part::Part;
use crate::soft::model::state::State;
use crate::soft::model::targets::AnchorState;

impl State {
    pub(crate) fn add_character(&mut self, mut character: CharacterState) -> CharacterId {
        // Distant characters then take turns, which evens out the steps.
        character.playback.ticks = self.characters.all.next_key().slot;
        CharacterId(self.characters.all.insert(character))
    }

    /// The anchor on a bone of a live character, which is made when it is first asked for.
    pub(crate) fn bone_anchor(&mut self, id: CharacterId, bone: u32) -> AnchorId {
        let character = &mut self.characters.all[id.0];
        if let Some((_, anchor)) = character.anchors.iter().find(|own| own.0 == bone) {
            return *anchor;
        }
        let state = AnchorState::new(character.pose[bone as usize], character.motion);
        let anchor =
            AnchorId(self.targets.anchors.insert(AnchorState { owner: Some(id), ..state }));
        character.anchors.push((bone, anchor));
        anchor
    }

    /// Mounts a new part on the parent of a chain's root, or on the root if that has none.
    pub(crate) fn hang_on_parent(&mut self, part: Part, id: CharacterId, root: u32) {
        let parent = self.characters.all[id.0].parents[root as usize];
        let anchor = self.bone_anchor(id, parent.unwrap_or(root));
        self.targets.mount(&mut self.store, part, anchor);
    }

    /// Call this once a live character's `pose` has been written.
    pub(crate) fn take_pose(&mut self, id: CharacterId, teleport: Option<Teleport>) {
        let character = &mut self.characters.all[id.0];
        character.has_new_pose = true;
        if let Some(mode) = teleport {
            return self.teleport_character(id, mode);
        }
        for &(bone, anchor) in &character.anchors {
            self.targets.anchors[anchor.0].latest = character.pose[bone as usize];
        }
    }

    fn teleport_character(&mut self, id: CharacterId, mode: Teleport) {
        // A reset puts each chain in its rest pose, which must be the new one.
        if mode == Teleport::Reset {
            self.take_pose(id, None);
            for slot in 0..self.characters.chains.slots() {
                let key = self.characters.chains.key_at(slot);
                if let Some(key) = key.filter(|&key| self.characters.chains[key].character == id) {
                    self.follow_pose(key, true);
                }
            }
        }
        for index in 0..self.characters.all[id.0].anchors.len() {
            let character = &self.characters.all[id.0];
            let (bone, anchor) = character.anchors[index];
            _ = self.teleport(anchor, character.pose[bone as usize], mode);
        }
    }

    pub(crate) fn remove_chain(&mut self, id: ChainId) -> Result<()> {
        let chain = self.characters.chains.remove(id.0).ok_or_else(|| Error::stale("chain"))?;
        for strand in &chain.strands {
            if self.store.holds(strand.part) {
                self.remove(strand.part);
            }
        }
        Ok(())
    }

    pub(crate) fn remove_character(&mut self, id: CharacterId) -> Result<()> {
        let anchors = std::mem::take(&mut self.characters.find_mut(id)?.anchors);
        let chains = self.characters.chains.iter().filter(|(_, chain)| chain.character == id);
        for key in Vec::from_iter(chains.map(|(key, _)| key)) {
            self.remove_chain(ChainId(key))?;
        }
        for part in Vec::from_iter(self.store.parts_of(id)) {
            self.remove(part);
        }
        self.colliders.remove_owned(id);
        for (_, anchor) in anchors {
            self.targets.anchors[anchor.0].owner = None;
            self.remove_anchor(anchor)?;
        }
        // A rope that hung on two characters may have passed to this one while its pins let go.
        for part in Vec::from_iter(self.store.parts_of(id)) {
            self.store.material_mut(part).scope.owner = None;
        }
        self.characters.all.remove(id.0);
        Ok(())
    }
}
