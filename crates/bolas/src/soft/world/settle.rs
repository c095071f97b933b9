//! Starts a slack rope lying on whatever is under it.

use crate::common::arena::Key;
use crate::common::obstacles::Solid;
use crate::common::shape::Bounds;
use crate::soft::model::{Environment, Part, State, Stepping, Store};
use crate::soft::solver::Schedule;
use glam::DVec3;

/// A rope is dropped for at most this many steps, and this many steps of one particle in all.
const MOST_STEPS: usize = 400;
const MOST_WORK: usize = 200_000;

/// Whether a point that starts outside a solid meets it on the way to another, by conservative
/// advancement.
fn meets(solid: &Solid, piece: u32, time: f64, path: [DVec3; 2], least_step: f64) -> bool {
    let (core, pose) = (solid.shape.piece(piece), solid.motion.pose_at(time));
    let [from, to] = path.map(|point| pose.local(point));
    let ((direction, length), mut gone) = ((to - from).normalize_and_length(), 0.0);
    while gone <= length {
        let gap = core.closest(from + direction * gone).distance - solid.rounding;
        if gap < least_step {
            return gap > -least_step
                && (gone > 0.0 || core.closest(from).normal.dot(direction) < -0.1);
        }
        gone += gap;
    }
    false
}

impl State {
    /// If a rope that was hung between its ends hangs through an obstacle, this folds it along the
    /// line between them instead, and lets it fall.
    pub(super) fn settle_rope(&mut self, schedule: &mut Schedule, key: Key) {
        let Self { store, colliders, forces, .. } = self;
        let (rope, nodes) = (store.rope(key), store.particles(Part::Rope(key)));
        let (size, last, material) =
            (rope.properties.mean_length, rope.segment_count(), rope.material);
        // In one step a particle falls from rest by a hundredth of a segment.
        let dt = (size / forces.gravity.length().max(1e-6) / 50.0).sqrt().clamp(1e-5, 1.0);
        let environment = Environment::new(forces, colliders, None, dt.into());
        let (Some(obstacles), [from, to]) =
            (environment.colliders, [0, last].map(|end| nodes.get(end).exact()))
        else {
            return;
        };
        let on_line = |index: usize| from.lerp(to, index as f64 / last as f64);
        let (time, mut is_blocked) = (environment.span[0], false);
        for index in (1..last).step_by(last.div_ceil(64)) {
            let path = [on_line(index), nodes.get(index).exact()];
            let region = Bounds::between(path[0], path[1]).grown((0.01 * size).into());
            obstacles.visit(material.scope, &region, [time; 2], &mut |id, solid| {
                is_blocked = is_blocked
                    || material.layers.has(solid.layer)
                        && path[0].distance(path[1]) > (0.1 * size).into()
                        && meets(solid, id.piece, time, path, (0.01 * size).into());
            });
        }
        if !is_blocked || nodes.iter().take(last).skip(1).any(|node| node.is_pinned()) {
            return;
        }
        let (up, reach) = (-forces.gravity.as_dvec3(), rope.rest_length() as f32 / size);
        store.rope_mut(key).fold_between_ends(up, environment.flat);
        let pinned = [0, last].map(|end| store.particles(Part::Rope(key)).get(end).is_pinned());
        let hold_ends = |store: &mut Store, hold: [bool; 2]| {
            for (end, hold) in [0, last].into_iter().zip(hold) {
                store
                    .particles_mut(Part::Rope(key))
                    .update(end, |node| if hold { node.pin() } else { node.unpin() });
            }
        };
        hold_ends(store, [true; 2]);
        // This much damping lets it fall half its length in about 20 √segments steps.
        store.rope_mut(key).material.damping += 0.3 / (dt * reach.sqrt());
        let mut calm_steps = 0;
        for _ in 0..MOST_STEPS.min(MOST_WORK / last) {
            schedule.step_alone(store, key, &environment);
            let stepping = store.stepping(Part::Rope(key));
            calm_steps = if stepping.speed * dt < 2e-3 * size { calm_steps + 1 } else { 0 };
            if stepping.faulted || calm_steps > 5 {
                break;
            }
        }
        hold_ends(store, pinned);
        store.particles_mut(Part::Rope(key)).update_all(|_, node| node.stop());
        let rope = store.rope_mut(key);
        (rope.material, rope.stepping, rope.contact_cache) = (material, Stepping::default(), None);
    }
}
