//! Sets of parts that are joined, as a union-find over the store's places.

use super::link::Link;
use super::store::Store;

#[derive(Clone, Debug, Default)]
pub(crate) struct Groups {
    /// Each root is its group's lowest place, so the order of joining changes no result.
    parents: Vec<u32>,
}

impl Groups {
    /// Starts again, with only those of the store's links that pass a test joining parts.
    pub(crate) fn link(&mut self, store: &Store, joins: impl Fn(&Link) -> bool) {
        self.parents.clear();
        self.parents.extend(0..store.places() as u32);
        for (_, link) in store.links().iter().filter(|(_, link)| joins(link)) {
            let [a, b] = store.parts_joined_by(link).map(|part| store.place_of(part));
            self.join(a, b);
        }
    }

    #[inline]
    pub(crate) fn root(&mut self, place: usize) -> u32 {
        let mut at = place;
        while self.parents[at] as usize != at {
            self.parents[at] = self.parents[self.parents[at] as usize];
            at = self.parents[at] as usize;
        }
        at as u32
    }

    #[inline]
    pub(crate) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
    }
}
