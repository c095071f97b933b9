//! From bytes and flags to checked values that remember where they came from.

mod document;
mod field;
mod flags;
mod table;
mod text;

pub(crate) use document::Node;
pub(crate) use field::Field;
pub use flags::{Key, Kind, parse_number, parse_numbers};
pub(crate) use table::{Origin, Table};
