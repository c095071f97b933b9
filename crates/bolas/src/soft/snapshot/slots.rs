//! Stores an arena with its generations and its free list, so that ids come back as they were.

use super::records::Slots;
use super::refusal::impossible;
use crate::common::arena::{Arena, Key};
use crate::common::error::Result;

pub(super) fn record_slots<T, U>(arena: &Arena<T>, each: impl Fn(Key, &T) -> U) -> Slots<U> {
    let (generations, values, free) = arena.to_parts();
    let values = (0..values.len()).map(|slot| arena.key_at(slot).map(|key| each(key, &arena[key])));
    Slots { generations: generations.to_vec(), values: values.collect(), free: free.to_vec() }
}

pub(super) fn rebuild_slots<T, U>(
    slots: Slots<T>,
    each: impl FnMut(T) -> Result<U>,
) -> Result<Arena<U>> {
    let Slots { generations, values, free } = slots.try_map(each)?;
    Arena::from_parts(generations, values, free).ok_or_else(|| impossible("ids"))
}
