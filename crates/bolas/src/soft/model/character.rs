//! A character's state: its skeleton, the anchors on its bones, and the pace at which it is stepped.

use super::chain::ChainState;
use super::ids::{AnchorId, CharacterId};
use super::targets::MotionLimits;
use crate::common::arena::Arena;
use crate::common::error::{Error, Result};
use crate::common::reuse::reusing_clone;
use crate::common::shape::Pose;

pub(crate) const MOST_BONES: usize = 1 << 16;

/// How much work a character is worth. See [`World::set_character_detail`](crate::World::set_character_detail).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// It is stepped with the world.
    #[default]
    Full,
    /// It is stepped about ten times a second, and less exactly. It is still drawn smoothly.
    Distant,
    /// It is not stepped, and keeps its state for when it is seen again.
    Culled,
}

/// How long a step is for some of the world's parts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace {
    pub(crate) dt: f64,
    /// Whether its passes are capped, since nobody looks closely.
    pub(crate) is_distant: bool,
}

impl Pace {
    pub(crate) fn full(dt: f64) -> Self {
        Self { dt, is_distant: false }
    }
}

/// What decides when a character is stepped, and for how long.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Playback {
    pub(crate) speed: f32,
    pub(crate) detail: Detail,
    /// It is stepped whenever the count of the world's steps is a multiple of the interval.
    pub(crate) ticks: u32,
    pub(crate) interval: u16,
    /// How many of the world's steps it has let pass since its own last one.
    pub(crate) waited: u16,
    /// Whether it has been paused, so that its anchors have fallen behind its pose.
    pub(crate) is_behind: bool,
}

impl Playback {
    /// How far through its own last step it is drawn, if the world is drawn at a fraction of its own.
    pub(crate) fn drawn_fraction(&self, fraction: f32) -> f32 {
        let own = (f32::from(self.waited) + fraction) / f32::from(self.interval);
        if self.is_behind { 1.0 } else { own.min(1.0) }
    }
}

#[derive(Debug)]
pub(crate) struct CharacterState {
    pub(crate) parents: Vec<Option<u32>>,
    /// Every bone, with each after its parent.
    pub(crate) order: Vec<u32>,
    /// Each bone in the world, as the caller last gave it.
    pub(crate) pose: Vec<Pose>,
    /// Whether its chains have yet to be told of that pose.
    pub(crate) has_new_pose: bool,
    /// The bones that have an anchor.
    pub(crate) anchors: Vec<(u32, AnchorId)>,
    pub(crate) motion: MotionLimits,
    pub(crate) playback: Playback,
    /// Its pace in the step that is being taken, or `None` if it takes no part.
    pub(crate) pace: Option<Pace>,
}

reusing_clone!(CharacterState: parents, order, pose, has_new_pose, anchors, motion, playback, pace);

/// The bones in an order that has each after its parent.
pub(crate) fn parents_first(parents: &[Option<u32>]) -> Result<Vec<u32>> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; parents.len()]);
    for bone in 0..parents.len() as u32 {
        let (start, mut next) = (order.len(), Some(bone));
        while let Some(at) = next {
            let Some(is_seen) = is_seen.get_mut(at as usize) else {
                let problem =
                    format_args!("name {at} as a parent, but there are {}", parents.len());
                return Err(Error::invalid("bones", problem));
            };
            if std::mem::replace(is_seen, true) {
                break;
            }
            order.push(at);
            next = parents[at as usize];
        }
        if let Some(bone) = next.filter(|at| order[start..].contains(at)) {
            return Err(Error::invalid("bones", format_args!("make {bone} its own ancestor")));
        }
        order[start..].reverse();
    }
    Ok(order)
}

#[derive(Debug, Default)]
pub(crate) struct Characters {
    pub(crate) all: Arena<CharacterState>,
    pub(crate) chains: Arena<ChainState>,
}

reusing_clone!(Characters: all, chains);

impl Characters {
    pub(crate) fn find(&self, id: CharacterId) -> Result<&CharacterState> {
        self.all.get(id.0).ok_or_else(|| Error::stale("character"))
    }

    pub(crate) fn find_mut(&mut self, id: CharacterId) -> Result<&mut CharacterState> {
        self.all.get_mut(id.0).ok_or_else(|| Error::stale("character"))
    }

    /// The pace of a character's things, or of the world's own, in a step of `dt`.
    #[inline]
    pub(crate) fn pace(&self, owner: Option<CharacterId>, dt: f64) -> Option<Pace> {
        owner.map_or(Some(Pace::full(dt)), |owner| self.all[owner.0].pace)
    }
}
