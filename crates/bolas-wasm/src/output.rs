//! Results as plain JavaScript objects, and as typed arrays that own their memory.

use crate::bridge::{self, Result};
use std::cell::{Cell, RefCell};
use wasm_bindgen::JsValue;

thread_local! {
    /// Decoding a key's text each time would cost more than the rest of a record.
    static WORDS: RefCell<Vec<(&'static str, JsValue)>> = const { RefCell::new(Vec::new()) };
    static FLOATS: Cell<Vec<f32>> = const { Cell::new(Vec::new()) };
}

#[inline(never)]
pub(crate) fn word(text: &'static str) -> JsValue {
    let place = |text: &str| (text.as_ptr(), text.len());
    WORDS.with_borrow_mut(|words| {
        let found = words.binary_search_by_key(&place(text), |(known, _)| place(known));
        let at = found.unwrap_or_else(|at| {
            words.insert(at, (text, text.into()));
            at
        });
        words[at].1.clone()
    })
}

/// An object under construction.
pub(crate) struct Record(JsValue);

impl Record {
    pub(crate) fn new() -> Self {
        Self(bridge::empty_record())
    }

    /// A member of a union that is told apart by `type`.
    pub(crate) fn of_type(name: &'static str) -> Self {
        Self::new().with("type", word(name))
    }

    #[inline(never)]
    pub(crate) fn with(self, key: &'static str, value: impl Into<JsValue>) -> Self {
        bridge::set_property(&self.0, &word(key), &value.into());
        self
    }

    #[inline(never)]
    pub(crate) fn vector<T: Copy + Into<f64>, const D: usize>(
        self,
        key: &'static str,
        value: [T; D],
    ) -> Self {
        self.with(key, vector(value))
    }
}

impl From<Record> for JsValue {
    fn from(record: Record) -> Self {
        record.0
    }
}

pub(crate) fn vector<T: Copy + Into<f64>, const D: usize>(value: [T; D]) -> JsValue {
    let axis = |axis: usize| value[axis].into();
    if D == 2 {
        bridge::vector2(axis(0), axis(1))
    } else {
        bridge::vector3(axis(0), axis(1), axis(2))
    }
}

pub(crate) fn list(items: impl IntoIterator<Item = impl Into<JsValue>>) -> JsValue {
    let list = bridge::empty_list();
    items.into_iter().for_each(|item| list.push(&item.into()));
    list.into()
}

/// A `Float32Array` of every coordinate: `into` if the caller gave one, or else a new one.
pub(crate) fn floats<const N: usize>(
    vectors: impl Iterator<Item = [f32; N]>,
    into: &JsValue,
) -> Result<JsValue> {
    let mut values = FLOATS.take();
    values.clear();
    vectors.for_each(|vector| values.extend(vector));
    let copied = bridge::copy_f32(&values, into);
    FLOATS.set(values);
    Ok(copied?)
}
