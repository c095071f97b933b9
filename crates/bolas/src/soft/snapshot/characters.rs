//! Stores characters and their chains, and what those add to anchors, obstacles and mounts.

use super::convert::Convert;
use super::refusal::{impossible, require};
use super::slots::{rebuild_slots, record_slots};
use super::v2;
use crate::common::error::{Result, check};
use crate::soft::model::{
    BoneSpring, ChainState, CharacterId, CharacterState, MOST_BONES, State, Strand, limits,
    parents_first,
};

/// `None` if the world has never had a character, and nothing is snagged.
pub(super) fn record_characters(state: &State) -> Option<v2::Characters> {
    let State { store, characters, .. } = state;
    let mut mounts = Vec::new();
    for part in store.parts() {
        if let Some(own) =
            store.mount(part).filter(|own| own.snagged_for > 0 || !own.springs.is_empty())
        {
            mounts.push(v2::PosedMount {
                part: part.to(),
                springs: own.springs.to(),
                gravity_share: own.gravity_share,
                snagged_for: own.snagged_for,
                ignored: store.material(part).scope.ignored,
            });
        }
    }
    (characters.all.slots() > 0 || !mounts.is_empty()).then(|| v2::Characters {
        characters: record_slots(&characters.all, |_, own| v2::Character {
            parents: own.parents.clone(),
            pose: own.pose.to(),
            has_new_pose: own.has_new_pose,
            anchors: own.anchors.to(),
            motion: own.motion.to(),
            playback: own.playback.to(),
        }),
        chains: record_slots(&characters.chains, |_, own| own.to()),
        mounts,
    })
}

/// The rest of the world must be in place.
pub(super) fn restore_characters(state: &mut State, stored: v2::Characters) -> Result<()> {
    let State { store, targets, colliders, characters, .. } = state;
    characters.all = rebuild_slots(stored.characters, rebuild_character)?;
    characters.chains = rebuild_slots(stored.chains, |own| Ok(own.to()))?;
    for (key, character) in characters.all.iter() {
        for &(_, anchor) in &character.anchors {
            require(
                "anchors",
                targets.anchor_mut(anchor)?.owner.replace(CharacterId(key)).is_none(),
            )?;
        }
    }
    for index in 0..colliders.on_anchors.len() {
        let attached = colliders.on_anchors[index];
        colliders.set_owner(attached.obstacle, targets.anchor(attached.anchor)?.owner);
    }
    for part in Vec::from_iter(store.parts()) {
        if let Some(mount) = store.mount(part) {
            store.material_mut(part).scope.owner = targets.anchor(mount.anchor)?.owner;
        }
    }
    for own in &stored.mounts {
        let part = own.part.to();
        let Some((_, Some(mount))) = store.holds(part).then(|| store.mountable(part)).flatten()
        else {
            return Err(impossible("chains"));
        };
        (mount.springs, mount.snagged_for) = (own.springs.to(), own.snagged_for);
        mount.gravity_share = check::within("gravity_share", own.gravity_share, 0.0, 10.0)?;
        require("chains", mount.springs.iter().all(is_spring))?;
        store.material_mut(part).scope.ignored = own.ignored;
    }
    characters.chains.iter().try_for_each(|(_, chain)| {
        require("chains", is_chain(chain, characters.find(chain.character)?.pose.len()))
    })
}

fn rebuild_character(stored: v2::Character) -> Result<CharacterState> {
    let count = stored.parents.len();
    require("bones", (1..=MOST_BONES).contains(&count) && stored.pose.len() == count)?;
    require("anchors", stored.anchors.iter().all(|own| (own.0 as usize) < count))?;
    check::within("speed", stored.playback.speed, 0.0, 10.0)?;
    check::within("motion_share", stored.motion.share, 0.0, 1.0)?;
    require("anchors", stored.motion.max_speed >= 0.0 && stored.motion.max_spin >= 0.0)?;
    require("detail", stored.playback.interval > 0)?;
    Ok(CharacterState {
        order: parents_first(&stored.parents)?,
        parents: stored.parents,
        pose: stored.pose.to(),
        has_new_pose: stored.has_new_pose,
        anchors: stored.anchors.to(),
        motion: stored.motion.to(),
        playback: stored.playback.to(),
        pace: None,
    })
}

fn is_spring(own: &BoneSpring) -> bool {
    [own.moment, own.stiffness, own.damping]
        .iter()
        .all(|value| (0.0..limits::RUNAWAY * 1e3).contains(value))
        && (BoneSpring::NO_LIMIT..=1.0).contains(&own.limit)
}

fn is_chain(chain: &ChainState, bones: usize) -> bool {
    let is_strand = |(index, strand): (usize, &Strand)| {
        let mut runs = strand.knuckles.chunk_by(|_, next| next.aimed.is_some());
        let has_trunk = strand.trunk.is_none_or(|[trunk, at]| {
            chain.strands[..index]
                .get(trunk as usize)
                .is_some_and(|own| (1..own.knuckles.len()).contains(&(at as usize)))
        });
        has_trunk
            && !strand.knuckles.is_empty()
            && runs.all(|run| run.len() > 1 && run.is_sorted_by(|a, b| a.distance < b.distance))
            && strand.knuckles.iter().all(|own| {
                (own.bone.max(own.aimed.unwrap_or(0)) as usize) < bones
                    && (0.0..limits::RUNAWAY).contains(&own.distance)
                    && own.offset.length() < limits::RUNAWAY
            })
    };
    chain.strands.iter().enumerate().all(is_strand)
}
