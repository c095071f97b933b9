//! Frees a posed rope or a bone chain that a violent turn has left on the wrong side of an obstacle.
//!
//! It is snagged if its pull toward its pose presses it into an obstacle that lies in its way, while
//! the pose itself is clear of that obstacle. It then passes through until the way is free.

use crate::common::obstacles::{ObstacleId, Solid};
use crate::common::shape::{Core, Pose, Shape};
use crate::soft::model::{Mount, Part, Particles, Scope, State};
use crate::soft::solver::Islands;
use glam::DVec3;

/// Each part is looked at this many times a second.
const CHECK_RATE: f64 = 5.0;
/// A snag that is seen this many times running is no passing blow.
const CHECKS_TO_RELEASE: u8 = 2;
/// After this many, obstacles count again even if they are still in the way.
const MOST_CHECKS: u8 = 12;
/// The cosine between a part's pull and its load on an obstacle, below which it is pulling away. A
/// part that is wedged between two obstacles presses them at right angles to its pull.
const PULLING_AWAY: f64 = -0.3;

/// An obstacle as a part's anchor sees it.
struct Blocker<'a> {
    core: &'a Core,
    rounding: f64,
    pose: Pose,
}

impl<'a> Blocker<'a> {
    /// Nothing can be on the far side of a plane, a hollow or a level's mesh.
    fn new(solid: &'a Solid, time: f64) -> Option<Self> {
        let Shape::Convex(core) = &solid.shape else { return None };
        let pose = solid.motion.pose_at(time);
        (!matches!(core, Core::Plane { .. } | Core::Cavity(_))).then_some(Self {
            core,
            rounding: solid.rounding,
            pose,
        })
    }

    fn gap(&self, point: DVec3) -> f64 {
        self.core.closest(self.pose.local(point)).distance - self.rounding
    }

    /// Whether the line between two points comes within a distance of it, by conservative
    /// advancement.
    fn blocks(&self, from: DVec3, to: DVec3, clearance: f64) -> bool {
        let ((direction, length), mut gone) = ((to - from).normalize_and_length(), 0.0);
        while gone < length {
            let gap = self.gap(from + direction * gone) - clearance;
            if gap < 0.0 {
                return true;
            }
            gone += gap.max(length / 32.0);
        }
        false
    }

    fn snags(&self, nodes: Particles<'_>, mount: &Mount) -> bool {
        let posed = |at: usize| mount.poses[1].world(mount.rest_pose[at].as_dvec3());
        let (mut is_in_way, mut has_left) = (false, false);
        for (at, node) in nodes.iter().enumerate() {
            // Roots are often inside a collider on purpose.
            let (place, gap) = (posed(at), self.gap(posed(at)));
            has_left = has_left && !node.is_pinned() || gap > 0.0;
            let clearance = 0.9 * gap.min(node.radius.into());
            is_in_way = is_in_way
                || has_left
                    && node.exact().distance(place) > gap - clearance
                    && self.blocks(node.exact(), place, clearance);
        }
        is_in_way && !self.blocks_pose(nodes, posed)
    }

    fn blocks_pose(&self, nodes: Particles<'_>, posed: impl Fn(usize) -> DVec3) -> bool {
        let mut has_left = false;
        nodes.iter().enumerate().any(|(at, node)| {
            has_left &= !node.is_pinned();
            let blocks = has_left && self.blocks(posed(at - 1), posed(at), 0.0);
            has_left |= self.gap(posed(at)) > 0.0;
            blocks
        })
    }
}

/// The direction in which a part's pose lies from it, on the whole.
fn way_back(nodes: Particles<'_>, mount: &Mount) -> DVec3 {
    let places = mount.rest_pose.iter().map(|place| mount.poses[1].world(place.as_dvec3()));
    places
        .zip(nodes.iter())
        .map(|(place, node)| place - node.exact())
        .sum::<DVec3>()
        .normalize_or_zero()
}

impl State {
    /// Call this before the obstacles' clock is moved on.
    pub(super) fn free_the_snagged(&mut self, islands: &Islands, dt: f64) {
        let time = self.colliders.obstacles.time();
        for (index, (parts, _)) in islands.iter().enumerate() {
            let pace = islands.pace(index);
            let span = if pace.is_distant { pace.dt } else { dt };
            if (time * CHECK_RATE) as i64 != ((time + span) * CHECK_RATE) as i64 {
                parts.iter().for_each(|&part| self.check_snag(part, time + pace.dt));
            }
        }
    }

    fn check_snag(&mut self, part: Part, time: f64) {
        let Self { store, colliders, .. } = self;
        let is_posed = part.as_rope().is_some_and(|key| store.rope(key).is_posed());
        let before = store.material(part).scope;
        let mut scope = Scope { owner: before.owner, ..Scope::WORLD };
        let Some(mount) = store.mount(part).filter(|own| is_posed || !own.springs().is_empty())
        else {
            return store.material_mut(part).scope = scope;
        };
        let (nodes, solids) = (store.particles(part), colliders.obstacles.solids());
        let loads = store.contact_cache(part).map_or(&[][..], |cache| &cache.loads);
        let pull = if loads.is_empty() { DVec3::ZERO } else { way_back(nodes, mount) };
        let pressed = loads
            .iter()
            .filter(|load| load.impulse.dot(pull) > PULLING_AWAY * load.impulse.length());
        let ignored = before
            .ignored
            .into_iter()
            .rev()
            .filter_map(|own| solids.key_at(own.checked_sub(1)? as usize));
        let ignored = ignored.map(|key| ObstacleId::from_bits(key.to_bits()));
        for obstacle in ignored.chain(pressed.map(|load| load.obstacle)) {
            let blocker =
                colliders.obstacles.solid(obstacle).ok().and_then(|own| Blocker::new(own, time));
            if blocker.is_some_and(|blocker| blocker.snags(nodes, mount)) {
                scope.ignore(obstacle);
            }
        }

        let is_snagged = scope.ignored != [0; 4];
        let checks =
            if is_snagged && mount.snagged_for < MOST_CHECKS { mount.snagged_for + 1 } else { 0 };
        if is_snagged {
            store.stepping_mut(part).wake();
        }
        store.material_mut(part).scope.ignored =
            if checks < CHECKS_TO_RELEASE { [0; 4] } else { scope.ignored };
        if let Some((_, Some(mount))) = store.mountable(part) {
            mount.snagged_for = checks;
        }
    }
}
