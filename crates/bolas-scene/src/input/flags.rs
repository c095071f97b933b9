//! Command-line flags, as keys of a scene.

use super::document::{Entry, Node, Value};
use crate::error::{Place, Result, excerpt};

/// A key that is also a flag.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// As written in a scene. The flag has `-` for `_`.
    pub name: &'static str,
    /// How the flag's text is read.
    pub kind: Kind,
    /// One line for `--help`.
    pub help: &'static str,
}

/// How a flag's text is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// `0.5` or `1/60`.
    Number,
    /// `1,2` or `1,2,3`.
    Vector,
    /// Any count of numbers with commas between.
    List,
    /// Taken as it is.
    Text,
    /// Present or absent.
    Switch,
}

impl Key {
    pub(crate) const fn new(name: &'static str, kind: Kind, help: &'static str) -> Self {
        Self { name, kind, help }
    }

    pub(crate) fn names(lists: &[&[Self]]) -> Vec<&'static str> {
        lists.iter().copied().flatten().map(|key| key.name).collect()
    }

    fn read(self, text: &str) -> Result<Node> {
        let place = Place::Flag(self.name);
        let node = |value| Node { value, place: place.clone() };
        let expected = |what| place.fault(format_args!("expected {what}, not `{}`", excerpt(text)));
        Ok(node(match self.kind {
            Kind::Number => Value::Number(parse_number(text).ok_or_else(|| expected("a number"))?),
            Kind::Vector | Kind::List => {
                let numbers =
                    parse_numbers(text).ok_or_else(|| expected("numbers such as 8,12"))?;
                Value::List(numbers.into_iter().map(Value::Number).map(node).collect())
            }
            Kind::Text => Value::Text(text.into()),
            Kind::Switch => Value::Switch(true),
        }))
    }
}

/// A finite number such as `0.02`, or a fraction such as `1 / 60`.
pub fn parse_number(text: &str) -> Option<f64> {
    let part = |text: &str| text.trim().replace('−', "-").parse::<f64>().ok();
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    Some(part(top)? / part(bottom)?).filter(|number| number.is_finite())
}

/// Numbers with commas or spaces between them, in brackets or not.
pub fn parse_numbers(text: &str) -> Option<Vec<f64>> {
    let text = text.trim().trim_start_matches(['[', '(']).trim_end_matches([']', ')']);
    match text.contains(',') {
        true => text.split(',').map(parse_number).collect(),
        false => text.split_whitespace().map(parse_number).collect(),
    }
}

impl Node {
    /// Sets a key of this table from a flag, over any value from the file.
    pub(crate) fn set_flag(&mut self, key: Key, text: &str) -> Result<()> {
        self.insert(key.name, key.read(text)?);
        Ok(())
    }

    /// Sets a key of the table under `table`. A bare name there becomes that table's `name`.
    pub(crate) fn set_inner_flag(&mut self, table: &str, key: Key, text: &str) -> Result<()> {
        let mut inner = Self::empty_table();
        match self.remove(table) {
            Some(node) if matches!(node.value, Value::Table(_)) => inner = node,
            Some(name) => inner.insert("name", name),
            None => {}
        }
        inner.set_flag(key, text)?;
        self.insert(table, inner);
        Ok(())
    }

    /// Makes `item` the only table in the list under `key`.
    pub(crate) fn set_only(&mut self, key: &str, item: Self) {
        self.insert(key, Self { value: Value::List(vec![item]), place: Place::Nowhere });
    }

    pub(crate) fn empty_table() -> Self {
        Self { value: Value::Table(Vec::new()), place: Place::Nowhere }
    }

    pub(crate) fn remove(&mut self, key: &str) -> Option<Self> {
        let Value::Table(entries) = &mut self.value else { return None };
        let index = entries.iter().position(|entry| entry.key == key)?;
        Some(entries.remove(index).node)
    }

    fn insert(&mut self, key: &str, node: Self) {
        self.remove(key);
        if let Value::Table(entries) = &mut self.value {
            entries.push(Entry { key: key.into(), key_place: node.place.clone(), node });
        }
    }
}
