//! An options object. Keys are taken one by one, and any that is left over is refused.

use crate::bridge::{self, Result, Thrown};
use crate::input::Input;
use wasm_bindgen::JsValue;

pub(crate) struct Options {
    name: &'static str,
    left: Vec<(String, JsValue)>,
    asked: Vec<&'static str>,
}

impl Options {
    #[inline(never)]
    pub(crate) fn new(name: &'static str, value: &JsValue) -> Result<Self> {
        let Some(list) = bridge::keys_and_values(value)? else {
            return Err(Thrown::invalid(name, "must be an object"));
        };
        let entry = |at: usize| (list.get(at).as_string().unwrap_or_default(), list.get(at + 1));
        let left = (0..list.length()).step_by(2).map(entry).collect();
        Ok(Self { name, left, asked: Vec::with_capacity(32) })
    }

    #[inline(never)]
    pub(crate) fn take(&mut self, key: &'static str) -> Option<Input> {
        self.asked.push(key);
        let at = self.left.iter().position(|(given, _)| given == key)?;
        Some(Input::new(key, self.left.swap_remove(at).1))
    }

    #[inline(never)]
    pub(crate) fn optional<T>(
        &mut self,
        key: &'static str,
        read: fn(&Input) -> Result<T>,
    ) -> Result<Option<T>> {
        self.take(key).as_ref().map(read).transpose()
    }

    #[inline(never)]
    pub(crate) fn required<T>(
        &mut self,
        key: &'static str,
        read: fn(&Input) -> Result<T>,
    ) -> Result<T> {
        self.optional(key, read)?.ok_or_else(|| self.missing(key))
    }

    pub(crate) fn missing(&self, key: &str) -> Thrown {
        Thrown::invalid(key, &format!("is missing from the {}", self.name))
    }

    /// The key and value of the only one of `keys` that is there.
    #[inline(never)]
    pub(crate) fn one_of(&mut self, keys: &[&'static str]) -> Result<(&'static str, Input)> {
        let name = self.name;
        let mut given = keys.iter().filter_map(|&key| Some((key, self.take(key)?)));
        match (given.next(), given.next()) {
            (Some(only), None) => Ok(only),
            _ => Err(Thrown::invalid(name, &format!("needs exactly one of: {}", keys.join(", ")))),
        }
    }

    /// Refuses a key that nothing took, which is most often a misspelt one.
    #[inline(never)]
    pub(crate) fn finish(&self) -> Result<()> {
        let Some((key, _)) = self.left.first() else { return Ok(()) };
        let known = self.asked.join(", ");
        Err(Thrown::invalid(key, &format!("is not an option here; the options are: {known}")))
    }
}

/// Calls a builder's setter for each option that is there. `"key" => setter(reader)` reads the
/// option with that method of [`Input`].
macro_rules! set {
    ($builder:ident, $options:ident, {
        $($key:literal => $setter:ident($read:ident $(::<$size:tt>)?),)*
    }) => {$(
        if let Some(value) = $options.optional($key, $crate::input::Input::$read$(::<$size>)?)? {
            $builder = $builder.$setter(value);
        }
    )*};
}

pub(crate) use set;
