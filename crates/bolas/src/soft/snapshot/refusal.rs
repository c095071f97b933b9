//! The errors for bytes that cannot be opened.

use super::reader::read;
use crate::common::error::{Error, Result};
use serde::de::DeserializeOwned;

pub(super) fn refused(problem: impl std::fmt::Display) -> Error {
    Error::invalid("snapshot", problem)
}

/// Refuses a value that no world could have had.
pub(super) fn require(field: &'static str, holds: bool) -> Result<()> {
    if holds { Ok(()) } else { Err(impossible(field)) }
}

pub(super) fn impossible(field: &'static str) -> Error {
    Error::invalid(field, "cannot be as it was saved")
}

/// Reads one value in postcard, which must take up all the bytes.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    match read(bytes) {
        Ok((value, [])) => Ok(value),
        Ok(_) => Err(refused("has bytes past its end")),
        Err(error) => Err(refused(format_args!("cannot be read: {error}"))),
    }
}
