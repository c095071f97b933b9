//! Which kernel steps an island.

use crate::soft::model::{Kernel, Part, RawRope, RopeState, Stepping, Store};
use crate::soft::solver::island::Island;

/// The cost of the network's direct solve grows faster than an island's loops. With more loops
/// than this, the line solver is quicker.
const MAX_DIRECT_LOOPS: usize = 150;

/// The line solver stretches a net that bears more than this many times its own mass. Such a net is
/// solved directly, if it has no more than this many particles.
const MAX_LINE_LOAD: f32 = 0.5;
const MAX_DIRECT_PARTICLES: usize = 4096;
/// A particle counts as a load if it has this many times the mass of a usual one.
const LOAD_RATIO: f32 = 20.0;

/// Forces between ropes in lanes converge slowly if a rope has more than this many times the mass of
/// the lightest segment.
const MAX_HEAP_MASS_RATIO: f32 = 130.0;

/// A longer rope would fill one lane of eight, and so need several times the network's memory.
const MAX_LANE_PARTICLES: usize = 50_000;

pub(super) fn choose_kernel(store: &Store, island: Island<'_>) -> Kernel {
    match (island.parts, island.links) {
        ([.., Part::Cloth(_)], _) => Kernel::Lines,
        (parts, links)
            if links.len() > parts.len() + MAX_DIRECT_LOOPS && !is_loaded_net(store, parts) =>
        {
            Kernel::Lines
        }
        ([Part::Loose(_)], []) => Kernel::Free,
        (parts, _) if parts.iter().any(|&part| has_flow(store, part)) => Kernel::Network,
        (&[part], []) if store.ids(part).len() > MAX_LANE_PARTICLES => Kernel::Network,
        (&[part], []) if lies_on_pieces(store, part) => Kernel::Network,
        (&[Part::Rope(key)], []) if !store.rope(key).properties.hits_ropes => Kernel::Chain,
        (parts @ [.., Part::Rope(_)], []) if are_light(store, parts) => Kernel::Chain,
        _ => Kernel::Network,
    }
}

/// Whether an island for the network solver could take a lane, if its ropes are joined end to end.
pub(super) fn may_splice(store: &Store, Island { parts, links, .. }: Island<'_>) -> bool {
    let is_plain = |&part: &Part| {
        part.as_rope().is_some() && !has_flow(store, part) && !lies_on_pieces(store, part)
    };
    let particles = || parts.iter().map(|&part| store.ids(part).len()).sum::<usize>();
    (1..MAX_DIRECT_LOOPS).contains(&links.len())
        && links.len() + 1 == parts.len()
        && parts.iter().all(is_plain)
        && particles() <= MAX_LANE_PARTICLES
}

fn is_loaded_net(store: &Store, parts: &[Part]) -> bool {
    let nodes = parts.iter().flat_map(|&part| store.particles(part).iter());
    let masses = || nodes.clone().filter(|node| !node.is_pinned()).map(|node| node.mass);
    let (count, inverse) =
        masses().fold((0, 0.0), |(count, sum), mass| (count + 1, sum + mass.recip()));
    let least = LOAD_RATIO * count as f32 / inverse;
    let excess = masses().map(|mass| if mass > least { mass } else { -MAX_LINE_LOAD * mass });
    count <= MAX_DIRECT_PARTICLES && excess.sum::<f32>() > 0.0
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

/// Whether a rope touches an obstacle of several pieces, such as a mesh. In the lanes, a rope that
/// lies over their seams keeps trembling and never sleeps.
fn lies_on_pieces(store: &Store, part: Part) -> bool {
    let contacts = store.contact_cache(part).map_or(&[][..], |cache| &cache.contacts);
    contacts.iter().any(|contact| contact.key.piece.piece > 0)
}

/// Sorts ropes by form, then by how long they will take, since a batch waits for its slowest lane,
/// and then by where their contacts are.
#[inline]
pub(super) fn batch_order(rope: &RopeState) -> u32 {
    let Stepping { substeps, likeness, .. } = rope.stepping;
    let owner = rope.material.scope.owner.map_or(0, |owner| owner.0.slot + 1);
    // The exponent and the first bits of a float tell lengths apart to about a tenth.
    let length = ((rope.ids.len() as f32).to_bits() >> 20) - (127 << 3);
    let fields = [
        (likeness.has_far_pin.into(), 1),
        (rope.rod.is_some().into(), 1),
        ((rope.properties.rigidity > 0.0).into(), 1),
        (owner, 9),
        (substeps.min(15).into(), 4),
        (length, 7),
        (likeness.has_contacts.into(), 1),
        (likeness.first_edge.into(), 8),
    ];
    fields
        .into_iter()
        .fold(0, |key, (value, bits): (u32, u32)| (key << bits) | (value % (1 << bits)))
}
