//! Splits the bones under a chain's roots into runs that do not branch.

use crate::common::error::{Error, Result};
use crate::soft::model::chain::Knuckle;
use crate::soft::model::character::CharacterState;
use crate::soft::model::limits;
use glam::Vec3;

/// A bone that is shorter than this fraction of all that hangs from it has no direction. It turns
/// with its parent.
const SHORTEST_BONE: f64 = 1e-3;

pub(super) struct Run {
    pub(super) knuckles: Vec<Knuckle>,
    /// The chain's root that it descends from.
    pub(super) root: u32,
    /// For a branch: an earlier run, and the knuckle there that its parent bone points at.
    pub(super) trunk: Option<[u32; 2]>,
}

struct Tree<'a> {
    character: &'a CharacterState,
    children: Vec<Vec<u32>>,
    /// The length of the longest line of bones from each.
    reaches: Vec<f64>,
}

impl<'a> Tree<'a> {
    fn new(character: &'a CharacterState) -> Self {
        let count = character.parents.len();
        let mut tree =
            Self { character, children: vec![Vec::new(); count], reaches: vec![0.0; count] };
        for &bone in character.order.iter().rev() {
            if let Some(parent) = character.parents[bone as usize] {
                let reach = tree.reach_through(parent, bone);
                tree.children[parent as usize].push(bone);
                tree.reaches[parent as usize] = tree.reaches[parent as usize].max(reach);
            }
        }
        tree
    }

    fn distance(&self, a: u32, b: u32) -> f64 {
        self.character.pose[a as usize].origin.distance(self.character.pose[b as usize].origin)
    }

    fn reach_through(&self, bone: u32, child: u32) -> f64 {
        self.distance(bone, child) + self.reaches[child as usize]
    }

    /// The nearest descendants that are further away than `least`.
    fn ends_of(&self, bone: u32, least: f64) -> Vec<u32> {
        let (mut ends, mut waiting) = (Vec::new(), self.children[bone as usize].clone());
        while let Some(child) = waiting.pop() {
            if self.distance(bone, child) > least {
                ends.push(child);
            } else {
                waiting.extend(&self.children[child as usize]);
            }
        }
        ends
    }

    /// The vector, in a last bone's own frame, that continues the bone before it.
    fn continuation(&self, bone: u32, least: f64) -> Option<Vec3> {
        let CharacterState { parents, pose, .. } = self.character;
        let mut ancestors = std::iter::successors(Some(bone), |&at| parents[at as usize]);
        let before = ancestors.find(|&at| self.distance(bone, at) > least)?;
        let (last, before) = (&pose[bone as usize], &pose[before as usize]);
        let (straight, by_axis) = (-last.local(before.origin), before.local(last.origin));
        // Most rigs point every bone along the same axis of its own, however it is bent now.
        let shares_axis = straight.dot(by_axis) > 0.5 * straight.length_squared();
        Some(if shares_axis { by_axis } else { straight }.as_vec3())
    }

    /// Follows the longest line of bones from a run's first knuckle, and starts the branches.
    fn extend(&self, runs: &mut Vec<Run>, index: usize, tip: f32) {
        let (root, mut last) = (runs[index].root, runs[index].knuckles[0]);
        let rounding = 1e-6 * self.character.pose[root as usize].origin.length();
        let least = (SHORTEST_BONE * self.reaches[root as usize]).max(rounding)
            + 2.0 * f64::from(limits::SHORTEST);
        loop {
            let (bone, ends) = (last.bone, self.ends_of(last.bone, least));
            let at = |end: u32, aimed| {
                let distance = last.distance + self.distance(bone, end) as f32;
                Knuckle { bone: end, offset: Vec3::ZERO, aimed, distance }
            };
            let by_reach = |a: &u32, b: &u32| {
                self.reach_through(bone, *a).total_cmp(&self.reach_through(bone, *b))
            };
            let Some(main) = ends.iter().copied().max_by(by_reach) else {
                let offset = self.continuation(bone, least).unwrap_or_default() * tip;
                let distance = last.distance + offset.length();
                let knuckle = Knuckle { bone, offset, aimed: Some(bone), distance };
                return runs[index]
                    .knuckles
                    .extend((f64::from(offset.length()) > least).then_some(knuckle));
            };
            let trunk = Some([index as u32, runs[index].knuckles.len() as u32]);
            let branches = ends.iter().filter(|&&end| end != main);
            runs.extend(branches.map(|&end| Run { knuckles: vec![at(end, None)], root, trunk }));
            last = at(main, Some(bone));
            runs[index].knuckles.push(last);
        }
    }
}

/// A run from each root, in their order, and then the branches. A branch may have only its pin.
/// `is_taken` marks the bones that already swing.
pub(super) fn bone_runs(
    character: &CharacterState,
    roots: &[usize],
    tip: f32,
    mut is_taken: Vec<bool>,
) -> Result<Vec<Run>> {
    let refuse = |problem: std::fmt::Arguments<'_>| Err(Error::invalid("roots", problem));
    let (tree, count, mut runs) = (Tree::new(character), character.parents.len(), Vec::new());
    if roots.is_empty() {
        return refuse(format_args!("must not be empty"));
    }
    for &root in roots {
        if root >= count {
            return refuse(format_args!("name bone {root}, but the character has {count}"));
        }
        let mut waiting = vec![root as u32];
        while let Some(bone) = waiting.pop() {
            if std::mem::replace(&mut is_taken[bone as usize], true) {
                return refuse(format_args!("reach bone {bone}, which is already in a chain"));
            }
            waiting.extend(&tree.children[bone as usize]);
        }
        let pin = Knuckle { bone: root as u32, offset: Vec3::ZERO, aimed: None, distance: 0.0 };
        runs.push(Run { knuckles: vec![pin], root: pin.bone, trunk: None });
    }
    let mut index = 0;
    while index < runs.len() {
        tree.extend(&mut runs, index, tip);
        index += 1;
    }
    match runs[..roots.len()].iter().find(|run| run.knuckles.len() < 2) {
        Some(run) => refuse(format_args!("name bone {}, which has no length", run.root)),
        None => Ok(runs),
    }
}
