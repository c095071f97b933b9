//! Measures how far an island hangs from its pins, by breadth-first search.

use super::plan::Plan;
use super::topology::EdgeKind;
use super::tracing::tail_of;

/// The search is made again only when the plan or the pins differ.
#[derive(Clone, Debug, Default)]
pub(super) struct HangingDepth {
    pins: Vec<usize>,
    /// How many particles lie on the way from a pin to the furthest. It is infinite if some particle
    /// hangs from none.
    pub(super) particles: f32,
    is_reached: Vec<bool>,
    /// Every particle, from the pins outward.
    pub(super) queue: Vec<usize>,
}

impl HangingDepth {
    /// Searches again if the plan or the pins have changed, and returns whether it did.
    pub(super) fn update(&mut self, plan: &Plan, is_replanned: bool, pins: &[usize]) -> bool {
        let has_changed = is_replanned || pins != self.pins;
        if has_changed {
            pins.clone_into(&mut self.pins);
            self.particles = self.search(plan);
        }
        has_changed
    }

    fn search(&mut self, plan: &Plan) -> f32 {
        let Self { pins, is_reached, queue, .. } = self;
        let (edges, count) = (&plan.topology.edges, plan.topology.rest.len());
        is_reached.clear();
        is_reached.resize(count, false);
        pins.iter().for_each(|&pin| is_reached[pin] = true);
        queue.clone_from(pins);
        let (mut visited, mut layers) = (0, 0.0);
        while visited < queue.len() {
            let layer = visited..queue.len();
            (visited, layers) = (layer.end, layers + 1.0);
            for place in layer {
                for &half in plan.lines.leaving(queue[place]) {
                    let next = tail_of(edges, half ^ 1) as usize;
                    if edges[half as usize / 2].kind != EdgeKind::Diagonal
                        && !std::mem::replace(&mut is_reached[next], true)
                    {
                        queue.push(next);
                    }
                }
            }
        }
        queue.extend((0..count).filter(|&at| !is_reached[at]));
        if visited == count { layers } else { f32::INFINITY }
    }
}
