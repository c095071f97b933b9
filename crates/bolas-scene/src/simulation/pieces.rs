//! Finds the pieces of a cloth that nothing holds, which a mesh can have by mistake.

use bolas::{ClothView, World};
use std::collections::{BTreeMap, BTreeSet};

/// The lowest vertex of each connected piece that has no pin, if some other piece has one.
pub(super) fn unpinned<const D: usize>(world: &World<D>, cloth: &ClothView<'_, D>) -> Vec<usize> {
    let particle = |vertex: usize| cloth.particle(vertex as i32).ok();
    // A union-find, in which each vertex starts under the first that is welded to it.
    let mut firsts = BTreeMap::new();
    let mut parents: Vec<usize> =
        (0..cloth.vertex_count()).map(|at| *firsts.entry(particle(at)).or_insert(at)).collect();
    let corners = || cloth.triangles().iter().map(|corners| corners.map(|at| at as usize));
    for corners in corners() {
        let roots = corners.map(|at| root(&mut parents, at));
        roots.iter().for_each(|&at| parents[at] = roots[0].min(roots[1]).min(roots[2]));
    }
    let (mut pieces, mut held) = (BTreeSet::new(), BTreeSet::new());
    for vertex in corners().flatten() {
        let piece = root(&mut parents, vertex);
        pieces.insert(piece);
        if particle(vertex).is_some_and(|id| world.particle(id).is_ok_and(|it| it.is_pinned())) {
            held.insert(piece);
        }
    }
    pieces.difference(&held).copied().filter(|_| !held.is_empty()).collect()
}

fn root(parents: &mut [usize], mut at: usize) -> usize {
    while parents[at] != at {
        parents[at] = parents[parents[at]];
        at = parents[at];
    }
    at
}
