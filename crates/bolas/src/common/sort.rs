//! A sort that compiles to little code.
//!
//! The standard sorts add several kilobytes to a web game's download for each type that they sort.
//! The order that they give to equal items may also change with the compiler, and this one's never
//! does.

use std::cmp::Ordering;

/// Lists up to this long get one pass, which is an insertion sort.
const SHORT: usize = 20;

/// Shell's sort, which allocates nothing. Equal items keep their order only in a short list.
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut gap = 1;
    // Each gap is 2.25 times the last, after Tokuda (1992).
    while items.len() > SHORT && 3 * gap < items.len() {
        gap = gap * 9 / 4 + 1;
    }
    while gap > 0 {
        for mut at in gap..items.len() {
            while at >= gap && compare(&items[at], &items[at - gap]).is_lt() {
                items.swap(at, at - gap);
                at -= gap;
            }
        }
        gap = gap * 4 / 9;
    }
}
