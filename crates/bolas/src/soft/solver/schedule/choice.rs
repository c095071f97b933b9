//! Which kernel steps an island.

use crate::soft::model::{Kernel, Part, RawRope, Store};
use crate::soft::solver::island::Island;

/// The cost of the network's direct solve grows faster than an island's loops. With more loops
/// than this, the line solver is quicker.
const MAX_DIRECT_LOOPS: usize = 150;

/// Forces between ropes in lanes converge slowly if a rope has more than this many times the mass of
/// the lightest segment.
const MAX_HEAP_MASS_RATIO: f32 = 130.0;

/// A longer rope would fill one lane of eight, and so need several times the network's memory.
const MAX_LANE_PARTICLES: usize = 50_000;

pub(super) fn choose_kernel(store: &Store, island: Island<'_>) -> Kernel {
    match (island.parts, island.links) {
        ([.., Part::Cloth(_)], _) => Kernel::Lines,
        (parts, links) if links.len() > parts.len() + MAX_DIRECT_LOOPS => Kernel::Lines,
        ([Part::Loose(_)], []) => Kernel::Free,
        (parts, _) if parts.iter().any(|&part| has_flow(store, part)) => Kernel::Network,
        (&[part], []) if store.ids(part).len() > MAX_LANE_PARTICLES => Kernel::Network,
        (&[Part::Rope(key)], []) if !store.rope(key).properties.hits_ropes => Kernel::Chain,
        (parts @ [.., Part::Rope(_)], []) if are_light(store, parts) => Kernel::Chain,
        _ => Kernel::Network,
    }
}

/// Whether rope flows through one of a part's particles, at a winch or an edge.
fn has_flow(store: &Store, part: Part) -> bool {
    let rope = part.as_rope().map(|key| store.rope(key));
    rope.is_some_and(|rope| rope.reel.is_some() || !rope.wraps().is_empty())
}

fn are_light(store: &Store, ropes: &[Part]) -> bool {
    let (mut lightest, mut heaviest) = (f32::MAX, 0.0_f32);
    for rope in ropes.iter().filter_map(|part| Some(store.rope(part.as_rope()?))) {
        lightest = lightest.min(rope.properties.density * rope.properties.mean_length);
        heaviest = heaviest.max(rope.nodes().iter().map(|node| node.mass).sum());
    }
    heaviest <= MAX_HEAP_MASS_RATIO * lightest
}
