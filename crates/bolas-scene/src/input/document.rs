//! A tree of values with their places. Files and flags both become one, and share every check.

use super::numbers::parse_number;
use crate::error::{Fault, Place, Result};
use crate::hints::excerpt;
use crate::limits;
use std::cmp::Ordering;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

#[derive(Debug)]
pub(crate) struct Node {
    pub(super) value: Value,
    pub(super) place: Place,
}

#[derive(Debug)]
pub(super) enum Value {
    Number(f64),
    Switch(bool),
    Text(String),
    List(Vec<Node>),
    Table(Vec<Entry>),
    Date,
}

#[derive(Debug)]
pub(super) struct Entry {
    /// The key, converted to lower case.
    pub(super) key: String,
    pub(super) key_place: Place,
    pub(super) node: Node,
}

/// The keys that hold a vector or a list of vectors, and so tell 2D from 3D.
const VECTOR_KEYS: [&str; 13] = [
    "within",
    "gravity",
    "wind",
    "position",
    "center",
    "from",
    "to",
    "point",
    "points",
    "velocity",
    "origin",
    "normal",
    "acceleration",
];

impl Node {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        check_table_count(text)?;
        check_value_count(text)?;
        let table = DeTable::parse(text).map_err(|error| syntax_fault(text, &error))?;
        Ok(Self { value: Value::Table(entries(table.into_inner())?), place: Place::Nowhere })
    }

    /// The length of the first vector in the file, which all others must share.
    pub(crate) fn dimension(&self) -> Option<usize> {
        match &self.value {
            Value::List(items) => items.iter().find_map(Self::dimension),
            Value::Table(entries) => entries.iter().find_map(|Entry { key, node, .. }| {
                match key.as_str() {
                    // A glTF model is always 3D.
                    "file" => Some(3),
                    key if VECTOR_KEYS.contains(&key) => node.width(),
                    _ => node.dimension(),
                }
            }),
            _ => None,
        }
    }

    fn width(&self) -> Option<usize> {
        let Value::List(items) = &self.value else { return None };
        items.first()?.width().or(Some(items.len()).filter(|width| (2..=3).contains(width)))
    }

    fn convert(value: Spanned<DeValue<'_>>) -> Result<Self> {
        let place = Place::File(value.span());
        let too_large = || place.fault("this number is too large");
        let value = match value.into_inner() {
            DeValue::Integer(whole) => {
                let whole = i128::from_str_radix(whole.as_str(), whole.radix());
                Value::Number(whole.map_err(|_| too_large())? as f64)
            }
            DeValue::Float(real) => Value::Number(real.as_str().parse().map_err(|_| too_large())?),
            DeValue::Boolean(switch) => Value::Switch(switch),
            DeValue::String(text) => Value::Text(text.into_owned()),
            DeValue::Datetime(_) => Value::Date,
            DeValue::Array(items) => {
                Value::List(items.into_iter().map(Self::convert).collect::<Result<_>>()?)
            }
            DeValue::Table(table) => Value::Table(entries(table)?),
        };
        Ok(Self { value, place })
    }

    fn is_list_of_tables(&self) -> bool {
        let is_table = |item: &Self| matches!(item.value, Value::Table(_));
        matches!(&self.value, Value::List(items) if items.iter().all(is_table))
    }
}

/// Enforces the limit on tables before parsing, by counting everything that can open one: a brace,
/// a heading, or a dot in a key.
fn check_table_count(text: &str) -> Result<()> {
    let opens = |pair: &[u8]| {
        pair[0] == b'{' || (b"[.".contains(&pair[0]) && pair[1].is_ascii_alphabetic())
    };
    let mut openings = text.as_bytes().windows(2).enumerate().filter(|(_, pair)| opens(pair));
    openings.nth(limits::TABLES).map_or(Ok(()), |(at, _)| {
        Err(Place::File(at..at + 1)
            .fault(format_args!("the scene is past the limit of {} tables", limits::TABLES)))
    })
}

/// Enforces the limit on values before parsing, by counting the characters that can precede one.
fn check_value_count(text: &str) -> Result<()> {
    text.match_indices([',', '[', '=']).nth(limits::VALUES).map_or(Ok(()), |(at, _)| {
        let message = format!("the scene is past the limit of {} values", limits::VALUES);
        Err(Place::File(at..at + 1).fault(message))
    })
}

/// The entries in file order, with keys in lower case: `[[Shot]]` continues `[[shot]]`.
fn entries(table: DeTable<'_>) -> Result<Vec<Entry>> {
    let mut all = Vec::with_capacity(table.len());
    for (key, value) in table {
        let (key_place, node) = (Place::File(key.span()), Node::convert(value)?);
        all.push(Entry { key: key.get_ref().to_lowercase(), key_place, node });
    }
    sort(&mut all, |a, b| a.key.cmp(&b.key).then(in_file_order(a, b)));
    let mut merged: Vec<Entry> = Vec::with_capacity(all.len());
    for entry in all {
        let Some(twin) = merged.last_mut().filter(|last| last.key == entry.key) else {
            merged.push(entry);
            continue;
        };
        let both_tables = twin.node.is_list_of_tables() && entry.node.is_list_of_tables();
        match (&mut twin.node.value, entry.node.value) {
            (Value::List(items), Value::List(more)) if both_tables => {
                items.extend(more);
                items.sort_by_key(|item| item.place.offset());
            }
            _ => {
                let message = format!("`{}` is given twice", excerpt(&entry.key));
                return Err(entry.key_place.fault(message).help("letter case does not matter"));
            }
        }
    }
    sort(&mut merged, in_file_order);
    Ok(merged)
}

fn in_file_order(a: &Entry, b: &Entry) -> Ordering {
    a.key_place.offset().cmp(&b.key_place.offset())
}

/// Takes a function pointer, so that both orders share one compiled sort.
fn sort(entries: &mut [Entry], order: fn(&Entry, &Entry) -> Ordering) {
    entries.sort_by(order);
}

/// The parser's message, with the line's key and help for the commonest slips.
fn syntax_fault(text: &str, error: &toml::de::Error) -> Fault {
    let Some(span) = error.span() else { return Place::Nowhere.fault(error.message()) };
    let line_start = text.get(..span.start).and_then(|t| t.rfind('\n')).map_or(0, |at| at + 1);
    let line = text[line_start..].lines().next().unwrap_or("");
    let place = Place::File(span);
    let Some((key, value)) = line.split_once('=').filter(|(_, value)| !value.contains('=')) else {
        return place.fault(format_args!("not valid TOML: {}", error.message()));
    };
    let (key, value) = (excerpt(key.trim()), value.split('#').next().unwrap_or("").trim());
    let fault = place.fault(format_args!("`{key}` is not valid TOML: {}", error.message()));
    if value.contains(['“', '”', '‘', '’']) {
        fault.help("use plain quotes: \"like this\"")
    } else if line.contains('\u{a0}') {
        fault.help("this line has a no-break space; type a plain one")
    } else if value.contains('/') && parse_number(value).is_some() {
        fault.help(format_args!("a fraction needs quotes: \"{}\"", excerpt(value)))
    } else if value.contains(',') && !value.contains(['[', '{', '"']) {
        fault.help("a vector is written [1, 2], and a decimal 1.5")
    } else {
        fault
    }
}
