//! A short list for each of many keys, in one allocation, made by a counting sort.

/// Key k's list is `items[starts[k]..starts[k + 1]]`.
#[derive(Clone, Debug)]
pub(crate) struct Buckets<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        Self { starts: Vec::new(), items: Vec::new() }
    }
}

impl<T: Copy> Buckets<T> {
    #[inline(always)]
    pub(crate) fn of(&self, key: usize) -> &[T] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }

    /// Replaces the lists. Each keeps the order of `entries`, whose keys are below `keys`.
    #[inline]
    pub(crate) fn fill(&mut self, keys: usize, entries: impl Iterator<Item = (u32, T)> + Clone) {
        let Self { starts, items } = self;
        starts.clear();
        starts.resize(keys + 2, 0);
        entries.clone().for_each(|(key, _)| starts[key as usize + 2] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        items.clear();
        if let Some((_, first)) = entries.clone().next() {
            items.resize(starts[keys + 1] as usize, first);
        }
        entries.for_each(|(key, item)| {
            let next = &mut starts[key as usize + 1];
            (items[*next as usize], *next) = (item, *next + 1);
        });
        starts.pop();
    }

    /// Adds a list for the next key.
    pub(crate) fn push(&mut self, items: impl Iterator<Item = T>) {
        self.items.extend(items);
        self.starts.push(self.items.len() as u32);
    }
}
