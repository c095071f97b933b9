//! Looking an engine up by name, and what to suggest when there is none.

use super::catalog::engines;
use super::info::EngineInfo;
use crate::common::error::{Error, Result};

/// Products whose physics goes by another name, matched by their first letters.
const ADVICE: &[(&str, &str)] = &[
    (
        "box2d",
        "pick `box2d-2.2` (before 2.3), `box2d-2.4` (2.3 and 2.4), `box2d-3.1` or `box2d-3.2`",
    ),
    (
        "unity",
        "try `physx` for 3D, `box2d-2.4` for Rigidbody2D or `box2d-3.1` for the low-level 2D API, \
         or fit an engine to a logged flight",
    ),
    ("unreal", "try `ideal` for a projectile component, or fit an engine to a logged flight"),
    ("roblox", "fit an engine to a logged flight"),
    ("bevy", "pick `avian` or `rapier`, whichever plugin the game uses, with a fixed time step"),
    ("axmol", "pick `chipmunk`, or `box2d-3.1` with a `length_unit` of 10 if it uses Box2D 3"),
    ("cocos", "pick `chipmunk` for the built-in physics, or the version of Box2D that you link"),
    ("love", "try `box2d-2.4`"),
    ("löve", "try `box2d-2.4`"),
    ("lÖve", "try `box2d-2.4`"),
    ("phaser", "pick `phaser-arcade` or `matter`"),
];

pub(super) fn find(name: &str) -> Result<&'static EngineInfo> {
    let name = name.trim();
    let found = names().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|(_, info)| info).ok_or_else(|| {
        let shown: String = name.chars().take(40).collect();
        // Unicode's tables of case would add several kilobytes to a web game's download.
        let advice = advice(&shown.to_ascii_lowercase());
        Error::invalid("name", format_args!("is {shown:?}, which is no known engine; {advice}"))
    })
}

fn names() -> impl Iterator<Item = (&'static str, &'static EngineInfo)> {
    engines().iter().flat_map(|info| {
        info.aliases().iter().copied().chain([info.name()]).map(move |name| (name, info))
    })
}

fn advice(name: &str) -> String {
    if let Some((_, advice)) = ADVICE.iter().find(|(product, _)| name.starts_with(product)) {
        return (*advice).into();
    }
    let nearest = names().map(|(known, _)| (edit_distance(name, known), known)).min();
    let close = nearest.filter(|(distance, known)| *distance <= 1 + known.len() / 4);
    let other_version = || names().map(|(known, _)| known).find(|known| name.starts_with(known));
    match close.map(|(_, known)| known).or_else(other_version) {
        Some(known) => format!("did you mean `{known}`?"),
        None => {
            let short = engines().iter().map(EngineInfo::short_name);
            format!("the engines are {}", short.collect::<Vec<_>>().join(", "))
        }
    }
}

/// Levenshtein's distance, one row at a time.
fn edit_distance(typed: &str, known: &str) -> usize {
    let mut row: Vec<usize> = (0..=known.len()).collect();
    for typed in typed.chars() {
        let mut diagonal = row[0];
        row[0] += 1;
        for (column, known) in known.chars().enumerate() {
            let replaced = diagonal + usize::from(typed != known);
            diagonal = row[column + 1];
            row[column + 1] = replaced.min(diagonal + 1).min(row[column] + 1);
        }
    }
    row[known.len()]
}
