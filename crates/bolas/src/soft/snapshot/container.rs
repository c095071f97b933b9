//! The header and the checksum that every format has.
//!
//! ```text
//! "BOLASNAP"  format: u16  dimensions: u16  the body  CRC-32 of all before: u32
//! ```

use super::checksum::checksum;
use super::rebuild::rebuild_state;
use super::record::record_state;
use super::refusal::{decode, refused};
use super::sections::{read_sections, write_sections};
use super::upgrade::upgrade;
use super::validate::validate;
use crate::common::error::{Error, ErrorKind, Result};
use crate::soft::model::State;

const MAGIC: &[u8; 8] = b"BOLASNAP";
const FORMAT: u16 = 2;

fn dimensions(flat: bool) -> u16 {
    if flat { 2 } else { 3 }
}

pub(crate) fn save(state: &State) -> Vec<u8> {
    let dimensions = dimensions(state.colliders.is_flat());
    let mut bytes = [&MAGIC[..], &FORMAT.to_le_bytes(), &dimensions.to_le_bytes()].concat();
    write_sections(&record_state(state), &mut bytes);
    bytes.extend(checksum(&bytes).to_le_bytes());
    bytes
}

/// Reads a snapshot of any format, for a world that is 2D if it is `flat`.
pub(crate) fn restore(snapshot: &[u8], flat: bool) -> Result<State> {
    let after_magic =
        snapshot.strip_prefix(MAGIC).ok_or_else(|| refused("is not a bolas snapshot"))?;
    let damaged = || refused("is damaged or cut short: its checksum does not match");
    let (&[f0, f1, d0, d1], rest) = after_magic.split_first_chunk().ok_or_else(damaged)?;
    let (body, sum) = rest.split_last_chunk().ok_or_else(damaged)?;
    if checksum(&snapshot[..snapshot.len() - 4]) != u32::from_le_bytes(*sum) {
        return Err(damaged());
    }
    let (format, saved) = (u16::from_le_bytes([f0, f1]), u16::from_le_bytes([d0, d1]));
    if !(1..=FORMAT).contains(&format) {
        let problem =
            format_args!("has format {format}, and this version of bolas reads up to {FORMAT}");
        return Err(Error::new(ErrorKind::Unsupported, "snapshot", problem));
    }
    let own = dimensions(flat);
    if saved != own {
        return Err(refused(format_args!("is of a {saved}D world, and this one is {own}D")));
    }
    let inconsistent = |error| refused(format_args!("is not a consistent world: {error}"));
    let stored = match format {
        1 => upgrade(decode(body)?).map_err(inconsistent)?,
        _ => read_sections(body)?,
    };
    let state = rebuild_state(stored, flat).map_err(inconsistent)?;
    validate(&state).map_err(inconsistent)?;
    Ok(state)
}
