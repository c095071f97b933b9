//! Counts the changes to all ropes' properties.
//!
//! Borrowing a node to read it costs a system call, so a space reads its nodes only after a change.

use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::SimpleVar;
use std::sync::atomic::{AtomicU64, Ordering};

static EDITS: AtomicU64 = AtomicU64::new(0);

pub(super) fn count_edit() {
    EDITS.fetch_add(1, Ordering::Relaxed);
}

pub(super) fn edits() -> u64 {
    EDITS.load(Ordering::Relaxed)
}

/// A property whose changes are counted.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counted<T>(pub(super) T);

impl<T: GodotConvert> GodotConvert for Counted<T> {
    type Via = T::Via;

    fn godot_shape() -> GodotShape {
        T::godot_shape()
    }
}

impl<T: SimpleVar> Var for Counted<T> {
    type PubType = T;

    fn var_get(field: &Self) -> Self::Via {
        T::var_get(&field.0)
    }

    fn var_set(field: &mut Self, value: Self::Via) {
        Self::var_pub_set(field, T::from_godot(value));
    }

    fn var_pub_get(field: &Self) -> T {
        field.0.clone()
    }

    fn var_pub_set(field: &mut Self, value: T) {
        field.0 = value;
        count_edit();
    }
}

impl<T: SimpleVar> Export for Counted<T> {}
