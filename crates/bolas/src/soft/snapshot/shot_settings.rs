//! Stores the settings of obstacles that only shots read.

use super::refusal::impossible;
use super::v2::ShotSettings;
use crate::common::arena::Arena;
use crate::common::error::Result;
use crate::common::obstacles::{Combine, Solid};

pub(super) fn record_shot_settings(solids: &Arena<Solid>) -> Vec<ShotSettings> {
    let mut all = Vec::new();
    for slot in 0..solids.to_parts().1.len() {
        let Some(material) = solids.key_at(slot).map(|key| solids[key].material) else { continue };
        let combine = material.combine.map(|rule| rule.map_or(0, |rule| rule as u8 + 1));
        if material.dynamic || combine != [0; 2] {
            all.push(ShotSettings { slot: slot as u32, combine, dynamic: material.dynamic });
        }
    }
    all
}

pub(super) fn restore_shot_settings(solids: &mut Arena<Solid>, all: &[ShotSettings]) -> Result<()> {
    let refusal = || impossible("obstacles");
    for settings in all {
        let key = solids.key_at(settings.slot as usize).ok_or_else(refusal)?;
        let material = &mut solids[key].material;
        material.dynamic = settings.dynamic;
        for (rule, code) in material.combine.iter_mut().zip(settings.combine) {
            if let Some(index) = usize::from(code).checked_sub(1) {
                *rule = Some(*Combine::ALL.get(index).ok_or_else(refusal)?);
            }
        }
    }
    Ok(())
}
