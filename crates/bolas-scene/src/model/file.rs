//! Opens a `.gltf` or a `.glb` with its buffers, and reads its accessors as numbers.

use crate::hints::excerpt;
use base64::prelude::{BASE64_STANDARD, Engine};
use gltf::json::accessor::{Accessor, ComponentType};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Root, buffer};
use std::cell::Cell;

/// Bytes in all of a scene's models, with their buffers.
pub(crate) const MOST_BYTES: usize = 128 << 20;
/// The parser takes up to 300 bytes for each object or value in the JSON.
const MOST_VALUES: usize = 2_000_000;
/// The numbers that may be read from a file. Any number of accessors can share the same bytes.
const MOST_NUMBERS: usize = 20_000_000;

/// What is wrong with a file, as the end of a sentence that starts with "it".
pub(crate) type Problem = String;

pub(super) fn damaged(what: impl std::fmt::Display) -> Problem {
    format!("is damaged: {what}")
}

pub(crate) struct File {
    pub(super) root: Root,
    buffers: Vec<Vec<u8>>,
    numbers_left: Cell<usize>,
}

impl File {
    /// `open` reads a file that lies beside this one.
    pub(crate) fn read(
        bytes: &[u8],
        open: &mut dyn FnMut(&str) -> Result<Vec<u8>, Problem>,
    ) -> Result<Self, Problem> {
        let container = bytes.starts_with(b"glTF").then(|| container(bytes)).transpose()?;
        let json = container.as_ref().map_or(bytes, |own| &own.json);
        if json.iter().filter(|byte| b",{".contains(byte)).count() > MOST_VALUES {
            return Err(format!("has more than the limit of {MOST_VALUES} values"));
        }
        let text = encoding_rs::UTF_8.decode(json).0;
        // Some exporters pad the JSON with zeros.
        let root = Root::from_str(text.trim_end_matches('\0'))
            .map_err(|error| format!("is not glTF 2, or is damaged: {}", short(&error)))?;
        if let Some(name) = root.extensions_required.iter().find(|name| name.contains("meshopt")) {
            return Err(format!("needs {}; export it without compression", excerpt(name)));
        }
        let mut embedded = container.and_then(|own| own.bin);
        let buffers = root.buffers.iter().map(|buffer| match buffer.uri.as_deref() {
            None => Ok(embedded.take().unwrap_or_default().into_owned()),
            Some(uri) if uri.starts_with("data:") => {
                let data = uri.split_once(',').map_or("", |parts| parts.1);
                BASE64_STANDARD.decode(data).map_err(|_| damaged("a buffer is not in base64"))
            }
            Some(uri) => open(&percent_encoding::percent_decode_str(uri).decode_utf8_lossy()),
        });
        let buffers = buffers.collect::<Result<_, _>>()?;
        Ok(Self { root, buffers, numbers_left: MOST_NUMBERS.into() })
    }

    /// Whether an accessor's values are in a buffer. Those of a compressed mesh are not.
    pub(super) fn is_stored(&self, accessor: Index<Accessor>) -> bool {
        self.root.get(accessor).is_none_or(|own| own.buffer_view.is_some())
    }

    /// An accessor's values, which must each have `width` parts, all in a row.
    pub(super) fn numbers(
        &self,
        index: Index<Accessor>,
        width: usize,
    ) -> Result<Vec<f64>, Problem> {
        let wrong = |what: &str| damaged(format_args!("accessor {} {what}", index.value()));
        let own = self.root.get(index).ok_or_else(|| wrong("does not exist"))?;
        let (Valid(kind), Valid(shape)) = (&own.component_type, &own.type_) else {
            return Err(wrong("has an unknown type"));
        };
        if shape.multiplicity() != width {
            return Err(wrong("has the wrong type"));
        }
        let layout = Layout { kind: kind.0, width, is_normalised: own.normalized };
        let count = self.spend(own.count.0, width)?;
        let read = |view, offset: u64, layout: Layout, count| {
            self.values(view, offset, layout, count)
                .ok_or_else(|| wrong("runs past the end of its buffer"))
        };
        let mut numbers = match own.buffer_view {
            Some(view) => read(view, own.byte_offset.map_or(0, |own| own.0), layout, count)?,
            None => vec![0.0; count * width],
        };
        if let Some(sparse) = &own.sparse {
            let (Valid(kind), count) =
                (&sparse.indices.component_type, self.spend(sparse.count.0, width)?)
            else {
                return Err(wrong("has an unknown type"));
            };
            let of_places = Layout { kind: kind.0, width: 1, is_normalised: false };
            let places =
                read(sparse.indices.buffer_view, sparse.indices.byte_offset.0, of_places, count)?;
            let values =
                read(sparse.values.buffer_view, sparse.values.byte_offset.0, layout, count)?;
            for (place, value) in places.into_iter().zip(values.chunks(width)) {
                let own = numbers.chunks_mut(width).nth(place as usize);
                own.ok_or_else(|| wrong("replaces a value past its end"))?.copy_from_slice(value);
            }
        }
        if numbers.iter().any(|number| !number.is_finite()) {
            return Err(wrong("holds a value that is not a number"));
        }
        Ok(numbers)
    }

    /// Counts values against the limit, and returns how many they are.
    fn spend(&self, count: u64, width: usize) -> Result<usize, Problem> {
        let numbers = usize::try_from(count).ok().and_then(|count| count.checked_mul(width));
        let left = numbers.and_then(|numbers| self.numbers_left.get().checked_sub(numbers));
        self.numbers_left
            .set(left.ok_or(format!("has more than the limit of {MOST_NUMBERS} numbers"))?);
        Ok(count as usize)
    }

    fn values(
        &self,
        view: Index<buffer::View>,
        offset: u64,
        layout: Layout,
        count: usize,
    ) -> Option<Vec<f64>> {
        let (view, size) = (self.root.get(view)?, layout.kind.size());
        let bytes = self.buffers.get(view.buffer.value())?;
        let bytes = bytes.get(view.byte_offset.map_or(0, |own| own.0).try_into().ok()?..)?;
        let bytes = bytes.get(offset.try_into().ok()?..view.byte_length.0.try_into().ok()?)?;
        let stride = view.byte_stride.map_or(0, |own| own.0).max(size * layout.width);
        let mut numbers = Vec::new();
        for index in 0..count {
            let value = bytes.get(index.checked_mul(stride)?..)?.get(..size * layout.width)?;
            numbers.extend(value.chunks(size).map(|part| layout.number(part)));
        }
        Some(numbers)
    }
}

#[derive(Clone, Copy)]
struct Layout {
    kind: ComponentType,
    width: usize,
    is_normalised: bool,
}

impl Layout {
    fn number(self, bytes: &[u8]) -> f64 {
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
        let (number, most): (f64, f64) = match self.kind {
            ComponentType::F32 => return f32::from_bits(bits).into(),
            ComponentType::I8 => ((bits as i8).into(), i8::MAX.into()),
            ComponentType::I16 => ((bits as i16).into(), i16::MAX.into()),
            ComponentType::U8 => (bits.into(), u8::MAX.into()),
            ComponentType::U16 => (bits.into(), u16::MAX.into()),
            ComponentType::U32 => (bits.into(), u32::MAX.into()),
        };
        if self.is_normalised { (number / most).max(-1.0) } else { number }
    }
}

fn container(bytes: &[u8]) -> Result<gltf::Glb<'_>, Problem> {
    let stated = bytes.get(8..12).map(|own| u32::from_le_bytes([own[0], own[1], own[2], own[3]]));
    let whole =
        stated.filter(|&length| length >= 12).and_then(|length| bytes.get(..length as usize));
    gltf::Glb::from_slice(whole.ok_or("is cut short")?).map_err(|error| damaged(short(&error)))
}

/// A parser's message may quote any amount of the file.
fn short(error: &dyn std::fmt::Display) -> String {
    error.to_string().chars().filter(|own| !own.is_control()).take(120).collect()
}
