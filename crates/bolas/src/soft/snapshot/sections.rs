//! The body of format 2: a list of sections.
//!
//! ```text
//! tag: 4 letters  length: u64  that many bytes of postcard
//! ```
//!
//! As in PNG, a tag that starts with a capital must be understood, and any other may be skipped.

use super::refusal::{decode, refused};
use super::v2;
use crate::common::error::{Error, ErrorKind, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

type Tag = [u8; 4];

/// Change this tag whenever [`v2::Caches`] or its meaning changes. Other versions then skip it.
const CACHES: &Tag = b"sol3";

/// Appends to a list. Postcard's own flavours are inlined at every field, which makes far more code.
struct Append<'a>(&'a mut Vec<u8>);

impl postcard::ser_flavors::Flavor for Append<'_> {
    type Output = ();

    #[inline(never)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

#[inline(never)]
fn write_section(bytes: &mut Vec<u8>, tag: &Tag, value: &impl Serialize) {
    bytes.extend_from_slice(tag);
    bytes.extend_from_slice(&[0; 8]);
    let start = bytes.len();
    postcard::serialize_with_flavor(value, Append(bytes)).expect("plain data always fits a Vec");
    let length = (bytes.len() - start) as u64;
    bytes[start - 8..start].copy_from_slice(&length.to_le_bytes());
}

pub(super) fn write_sections(stored: &v2::Snapshot, bytes: &mut Vec<u8>) {
    write_section(bytes, b"WRLD", &stored.world);
    write_section(bytes, b"OBST", &stored.obstacles);
    if !stored.shot_settings.is_empty() {
        write_section(bytes, b"SHOT", &stored.shot_settings);
    }
    write_section(bytes, b"ANCH", &stored.targets);
    write_section(bytes, b"PIDS", &stored.particle_ids);
    write_section(bytes, b"ROPE", &stored.ropes);
    write_section(bytes, b"CLTH", &stored.cloths);
    write_section(bytes, b"PART", &stored.loose_particles);
    write_section(bytes, b"BODY", &stored.bodies);
    write_section(bytes, b"LINK", &stored.links);
    stored.characters.iter().for_each(|own| write_section(bytes, b"CHAR", own));
    stored.caches.iter().for_each(|caches| write_section(bytes, CACHES, caches));
}

pub(super) fn read_sections(body: &[u8]) -> Result<v2::Snapshot> {
    let mut sections =
        Sections::split(body).ok_or_else(|| refused("has a section that is cut short"))?;
    let stored = v2::Snapshot {
        world: sections.required(b"WRLD")?,
        obstacles: sections.required(b"OBST")?,
        shot_settings: sections.take(b"SHOT").map(decode).transpose()?.unwrap_or_default(),
        targets: sections.required(b"ANCH")?,
        particle_ids: sections.required(b"PIDS")?,
        ropes: sections.required(b"ROPE")?,
        cloths: sections.required(b"CLTH")?,
        loose_particles: sections.required(b"PART")?,
        bodies: sections.required(b"BODY")?,
        links: sections.required(b"LINK")?,
        characters: sections.take(b"CHAR").map(decode).transpose()?,
        caches: sections.take(CACHES).map(decode).transpose()?,
    };
    match sections.0.iter().find(|(tag, _)| tag[0].is_ascii_uppercase()) {
        None => Ok(stored),
        Some((tag, _)) => {
            let problem = format_args!(
                "has a section, {}, that this version of bolas does not expect",
                tag.escape_ascii()
            );
            Err(Error::new(ErrorKind::Unsupported, "snapshot", problem))
        }
    }
}

/// The sections that have not been read yet.
struct Sections<'a>(Vec<(&'a Tag, &'a [u8])>);

impl<'a> Sections<'a> {
    fn split(mut body: &'a [u8]) -> Option<Self> {
        let mut sections = Vec::new();
        while !body.is_empty() {
            let (tag, rest) = body.split_first_chunk()?;
            let (length, rest) = rest.split_first_chunk()?;
            let (section, rest) =
                rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
            sections.push((tag, section));
            body = rest;
        }
        Some(Self(sections))
    }

    fn take(&mut self, tag: &Tag) -> Option<&'a [u8]> {
        let place = self.0.iter().position(|section| section.0 == tag)?;
        Some(self.0.remove(place).1)
    }

    fn required<T: DeserializeOwned>(&mut self, tag: &Tag) -> Result<T> {
        decode(
            self.take(tag)
                .ok_or_else(|| refused(format_args!("has no {} section", tag.escape_ascii())))?,
        )
    }
}
