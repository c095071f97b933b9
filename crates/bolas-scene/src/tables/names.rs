//! How one table refers to another, by `name` or by number, and to a particle.

use crate::error::Result;
use crate::hints::{excerpt, suggest};
use crate::input::{Field, Origin, Table};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// The things of each kind that have been read so far.
#[derive(Default)]
pub(crate) struct Names {
    kinds: BTreeMap<&'static str, NamesOfKind>,
    /// For each character, its bones' names and where they start.
    skeletons: Vec<(Vec<String>, Vec<[f64; 3]>)>,
    /// Each character and bone that a table has named as its anchor, with its place among those.
    bone_anchors: RefCell<BTreeMap<[usize; 2], usize>>,
}

#[derive(Default)]
struct NamesOfKind {
    count: usize,
    /// The index that each name stands for, or `None` if several tables share the name.
    places: BTreeMap<String, Option<usize>>,
}

/// Where to find a particle once the world exists.
#[derive(Clone, Debug)]
pub(crate) struct ParticleRef<const D: usize> {
    pub(crate) selector: Selector<D>,
    pub(crate) origin: Origin,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Selector<const D: usize> {
    Loose(usize),
    /// A rope, and the index that the particle had when the rope was added.
    Rope(usize, i32),
    /// A rope, and the index that the particle has when it is looked up.
    RopeNow(usize, i32),
    Cloth(usize, i32),
    Near([f32; D]),
}

/// The place of a bone or an animation among those of a file, by its name or its number.
pub(crate) fn place_of(kind: &str, field: Field<'_>, names: &[String]) -> Result<usize> {
    let Ok(name) = field.text() else {
        return Some(field.count(0, usize::MAX)?).filter(|&index| index < names.len()).ok_or_else(
            || {
                field.fault(format_args!(
                    "is past the last {kind}: the file has {}, counted from 0",
                    names.len()
                ))
            },
        );
    };
    let exact = names.iter().position(|own| own == name);
    exact.or_else(|| names.iter().position(|own| own.eq_ignore_ascii_case(name))).ok_or_else(|| {
        let fault = field.fault(format_args!("names no {kind}: \"{}\"", excerpt(name)));
        let known =
            Vec::from_iter(names.iter().filter(|own| !own.is_empty()).map(|own| excerpt(own)));
        if known.is_empty() {
            return fault
                .help(format_args!("the file has {} of them, and none has a name", names.len()));
        }
        fault.help(suggest(name, &Vec::from_iter(known.iter().map(String::as_str))))
    })
}

impl Names {
    pub(crate) fn add_character(
        &mut self,
        name: Option<&String>,
        bones: Vec<String>,
        places: Vec<[f64; 3]>,
    ) {
        self.add("character", name, 1);
        self.skeletons.push((bones, places));
    }

    /// A table's `character`, which may be left out if the scene has only one.
    pub(crate) fn character(&self, table: Table<'_>) -> Result<usize> {
        match (table.field("character"), self.skeletons.len()) {
            (_, 0) => Err(table.fault("needs a [[character]] in the scene")),
            (None, 1) => Ok(0),
            _ => self.find("character", table.need("character")?),
        }
    }

    pub(crate) fn bone(&self, character: usize, field: Field<'_>) -> Result<usize> {
        place_of("bone", field, &self.skeletons[character].0)
    }

    /// A vector, or in a table that has a `bone` the name of any bone, which stands for its start.
    pub(crate) fn point<const D: usize>(
        &self,
        table: Table<'_>,
        field: Field<'_>,
    ) -> Result<[f64; D]> {
        if field.text().is_err() || table.field("bone").is_none() {
            return field.vector();
        }
        let character = self.character(table)?;
        let place = self.skeletons[character].1[self.bone(character, field)?];
        Ok(std::array::from_fn(|axis| place[axis]))
    }

    /// The anchor that a table's `anchor` or `bone` names.
    pub(crate) fn anchor(&self, table: Table<'_>) -> Result<Option<usize>> {
        let bone = match table.one_of(&["anchor", "bone"])? {
            Some(("bone", bone)) => bone,
            _ if table.field("character").is_some() => return Err(table.fault("needs `bone`")),
            anchor => return anchor.map(|(kind, anchor)| self.find(kind, anchor)).transpose(),
        };
        let (character, mut all) = (self.character(table)?, self.bone_anchors.borrow_mut());
        let (next, plain) = (all.len(), self.kinds.get("anchor").map_or(0, |own| own.count));
        Ok(Some(plain + *all.entry([character, self.bone(character, bone)?]).or_insert(next)))
    }

    /// The characters and bones that [`Self::anchor`] has numbered, in that order.
    pub(crate) fn into_bone_anchors(self) -> Vec<[usize; 2]> {
        let all = self.bone_anchors.into_inner();
        let mut bones = vec![[0; 2]; all.len()];
        all.into_iter().for_each(|(bone, place)| bones[place] = bone);
        bones
    }

    /// Registers a table that makes `copies` objects. Its name refers to the first of them.
    pub(crate) fn add(&mut self, kind: &'static str, name: Option<&String>, copies: usize) {
        let NamesOfKind { count, places } = self.kinds.entry(kind).or_default();
        if let Some(name) = name {
            places
                .entry(name.to_lowercase())
                .and_modify(|place| *place = None)
                .or_insert(Some(*count));
        }
        *count += copies;
    }

    pub(crate) fn find(&self, kind: &str, field: Field<'_>) -> Result<usize> {
        let none = NamesOfKind::default();
        let NamesOfKind { count, places } = self.kinds.get(kind).unwrap_or(&none);
        let Ok(name) = field.text() else {
            let index = field.count(0, usize::MAX)?;
            // Cuts add ropes, so only the run can tell how many there are.
            return Some(index).filter(|index| index < count || kind == "rope").ok_or_else(|| {
                field.fault(format_args!(
                    "is {kind} {index}, but there are only {count}, counted from 0"
                ))
            });
        };
        match places.get(&name.to_lowercase()) {
            Some(Some(index)) => Ok(*index),
            Some(None) => Err(field
                .fault(format_args!("could be any of several: more than one {kind} has this name"))
                .help("give each its own name")),
            None => {
                let known: Vec<_> = places.keys().take(40).map(String::as_str).collect();
                let fault = field.fault(format_args!("names no {kind}: \"{}\"", excerpt(name)));
                Err(match known[..] {
                    [] => fault.help(format_args!("give a [[{kind}]] this `name`")),
                    _ => fault.help(suggest(name, &known)),
                })
            }
        }
    }

    /// A `[[particle]]`'s name, or a table that picks one out of a rope or by its place.
    pub(crate) fn particle<const D: usize>(&self, field: Field<'_>) -> Result<ParticleRef<D>> {
        if !field.is_table() {
            return Ok(ParticleRef {
                selector: Selector::Loose(self.find("particle", field)?),
                origin: field.origin(),
            });
        }
        let table = field.table(&["rope", "cloth", "at", "now", "near"])?;
        let index = table.one_of(&["at", "now", "near"])?;
        let selector = match (table.one_of(&["rope", "cloth", "near"])?, index) {
            (Some(("near", point)), _) => Selector::Near(point.vector32()?),
            (Some(("cloth", cloth)), Some((_, at))) => {
                Selector::Cloth(self.find("cloth", cloth)?, at.index()?)
            }
            (Some((_, rope)), Some(("at", at))) => {
                Selector::Rope(self.find("rope", rope)?, at.index()?)
            }
            (Some((_, rope)), Some((_, now))) => {
                Selector::RopeNow(self.find("rope", rope)?, now.index()?)
            }
            _ => return Err(field.fault("needs a `rope` or a `cloth` and `at`, or `near`")),
        };
        Ok(ParticleRef { selector, origin: field.origin() })
    }
}
