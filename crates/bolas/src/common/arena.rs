//! Storage behind generational keys.
//!
//! It is not `slotmap` because the order of the free list decides later keys and the order of
//! solving. A restored world needs that order back, and a step needs to take values out for a while.

use crate::common::reuse::reusing_clone;
use crate::common::sort::sort_by;

/// A slot, and how many times that slot had been filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Key {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

impl Key {
    pub(crate) fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.slot)
    }

    pub(crate) fn from_bits(bits: u64) -> Self {
        Self { slot: bits as u32, generation: (bits >> 32) as u32 }
    }
}

#[derive(Debug)]
pub(crate) struct Arena<T> {
    generations: Vec<u32>,
    values: Vec<Option<T>>,
    free: Vec<u32>,
}

reusing_clone!([T: Clone] for Arena<T>: generations, values, free);

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { generations: Vec::new(), values: Vec::new(), free: Vec::new() }
    }
}

impl<T> Arena<T> {
    /// The key that the next [`Self::insert`] will return. Generations start at 1, so no key is 0.
    pub(crate) fn next_key(&self) -> Key {
        match self.free.last() {
            Some(&slot) => Key { slot, generation: self.generations[slot as usize] + 1 },
            None => Key { slot: self.values.len() as u32, generation: 1 },
        }
    }

    pub(crate) fn insert(&mut self, value: T) -> Key {
        let key = self.next_key();
        if self.free.pop().is_none() {
            self.generations.push(0);
            self.values.push(None);
        }
        self.generations[key.slot as usize] = key.generation;
        self.values[key.slot as usize] = Some(value);
        key
    }

    pub(crate) fn remove(&mut self, key: Key) -> Option<T> {
        self.get(key)?;
        // A slot that has run out of generations is never used again.
        if key.generation < u32::MAX {
            self.free.push(key.slot);
        }
        self.values[key.slot as usize].take()
    }

    #[inline]
    pub(crate) fn get(&self, key: Key) -> Option<&T> {
        let current = *self.generations.get(key.slot as usize)? == key.generation;
        self.values[key.slot as usize].as_ref().filter(|_| current)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        let current = *self.generations.get(key.slot as usize)? == key.generation;
        self.values[key.slot as usize].as_mut().filter(|_| current)
    }

    /// Takes a live value out, keeping its key, until [`Self::put_back`].
    pub(crate) fn take(&mut self, key: Key) -> T {
        self.values[key.slot as usize].take().expect("only live values are taken")
    }

    pub(crate) fn put_back(&mut self, key: Key, value: T) {
        self.values[key.slot as usize] = Some(value);
    }

    /// Moves a live value to the same key in an arena that is never inserted into, or back.
    #[cfg(feature = "threads")]
    pub(crate) fn hand_over(&mut self, to: &mut Self, key: Key) {
        let slots = to.values.len().max(key.slot as usize + 1);
        to.generations.resize(slots, 0);
        to.values.resize_with(slots, || None);
        to.generations[key.slot as usize] = key.generation;
        to.put_back(key, self.take(key));
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len() - self.free.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each slot's generation and value, and the free list, which is all that decides later keys.
    pub(crate) fn to_parts(&self) -> (&[u32], &[Option<T>], &[u32]) {
        (&self.generations, &self.values, &self.free)
    }

    /// The reverse of [`Self::to_parts`]. `None` if inserting and removing could not lead to them.
    pub(crate) fn from_parts(
        generations: Vec<u32>,
        values: Vec<Option<T>>,
        free: Vec<u32>,
    ) -> Option<Self> {
        Some(Self { generations, values, free }).filter(Self::is_sound)
    }

    fn is_sound(&self) -> bool {
        let mut free = self.free.clone();
        sort_by(&mut free, u32::cmp);
        let reusable = |&slot: &u32| {
            self.values.get(slot as usize).is_some_and(Option::is_none)
                && self.generations[slot as usize] < u32::MAX
        };
        self.generations.len() == self.values.len()
            && !self.generations.contains(&0)
            && free.is_sorted_by(|a, b| a < b)
            && free.iter().all(reusable)
    }

    /// One more than the highest slot.
    pub(crate) fn slots(&self) -> usize {
        self.values.len()
    }

    /// The key of what is in a slot, for loops that change the arena's owner as they go.
    #[inline]
    pub(crate) fn key_at(&self, slot: usize) -> Option<Key> {
        self.values[slot].as_ref()?;
        Some(Key { slot: slot as u32, generation: self.generations[slot] })
    }

    /// What is in a slot that is known to be filled, with its key.
    #[inline]
    pub(crate) fn at(&self, slot: u32) -> (Key, &T) {
        let key = Key { slot, generation: self.generations[slot as usize] };
        (key, self.values[slot as usize].as_ref().expect("the slot is filled"))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Key, &T)> + Clone {
        let slots = (0..).zip(&self.generations).zip(&self.values);
        slots.filter_map(|((slot, &generation), value)| {
            Some((Key { slot, generation }, value.as_ref()?))
        })
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.values.iter_mut().flatten()
    }
}

/// For keys that the library knows to be live.
impl<T> std::ops::Index<Key> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, key: Key) -> &T {
        debug_assert_eq!(self.generations[key.slot as usize], key.generation);
        self.values[key.slot as usize].as_ref().expect("a key that the world holds is live")
    }
}

impl<T> std::ops::IndexMut<Key> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, key: Key) -> &mut T {
        debug_assert_eq!(self.generations[key.slot as usize], key.generation);
        self.values[key.slot as usize].as_mut().expect("a key that the world holds is live")
    }
}
