//! `[[chain]]`: bones of a character that swing.

use super::names::Names;
use crate::error::Result;
use crate::input::{Field, Origin};
use bolas::{BoneChain, ChainPreset, Linking};

const OTHER_KEYS: [&str; 7] =
    ["name", "character", "roots", "preset", "linking", "layers", "hits_ropes"];
const PRESETS: [(&str, ChainPreset); 5] = [
    ("hair", ChainPreset::Hair),
    ("ponytail", ChainPreset::Ponytail),
    ("tail", ChainPreset::Tail),
    ("skirt", ChainPreset::Skirt),
    ("cape", ChainPreset::Cape),
];
const LINKINGS: [(&str, Linking); 3] =
    [("apart", Linking::Apart), ("row", Linking::Row), ("ring", Linking::Ring)];

type Setter<T> = fn(BoneChain, T) -> BoneChain;

/// The keys that may vary from root to tip.
const LISTS: [(&str, Setter<Vec<f32>>); 4] = [
    ("stiffness", BoneChain::stiffness),
    ("damping_ratio", BoneChain::damping_ratio),
    ("angle_limit", BoneChain::angle_limit),
    ("radius", BoneChain::radius),
];
const AMOUNTS: [(&str, Setter<f32>); 5] = [
    ("gravity_share", BoneChain::gravity_share),
    ("damping", BoneChain::damping),
    ("tip", BoneChain::tip),
    ("mass", BoneChain::mass),
    ("friction", BoneChain::friction),
];

#[derive(Debug)]
pub(crate) struct ChainPlan {
    pub(crate) name: Option<String>,
    pub(crate) character: usize,
    pub(crate) definition: BoneChain,
    pub(crate) origin: Origin,
}

fn one_or_more<'a, T>(
    field: Field<'a>,
    mut read: impl FnMut(Field<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    if field.is_list() { field.list(read) } else { Ok(vec![read(field)?]) }
}

impl ChainPlan {
    pub(crate) fn read(field: Field<'_>, names: &Names) -> Result<Self> {
        let table = field.table(
            &[&OTHER_KEYS[..], &LISTS.map(|own| own.0), &AMOUNTS.map(|own| own.0)].concat(),
        )?;
        let character = names.character(table)?;
        let chain =
            BoneChain::new(one_or_more(table.need("roots")?, |root| names.bone(character, root))?);
        let chain = table.set(chain, "preset", |own| own.choice(&PRESETS), BoneChain::preset)?;
        let chain = table.set(chain, "linking", |own| own.choice(&LINKINGS), BoneChain::linking)?;
        let chain = table.set(chain, "layers", |own| own.list(Field::layer), BoneChain::layers)?;
        let mut chain = table.set(chain, "hits_ropes", Field::switch, BoneChain::hits_ropes)?;
        for (key, setter) in LISTS {
            chain = table.set(chain, key, |own| one_or_more(own, Field::amount), setter)?;
        }
        for (key, setter) in AMOUNTS {
            chain = table.set(chain, key, Field::amount, setter)?;
        }
        Ok(Self { name: table.name()?, character, definition: chain, origin: table.origin() })
    }
}
