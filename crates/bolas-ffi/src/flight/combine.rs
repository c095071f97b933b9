//! The rules that combine two materials.

use crate::abi::*;
use bolas::Combine;
use std::mem::MaybeUninit;

/// How a ball's and a surface's values give that of their contact. If both name a rule, the one with
/// the higher number wins.
#[repr(C)]
pub enum BolasCombine {
    /// Not given: the engine's own rule.
    None = 0,
    /// The mean of the two.
    Average = 1,
    /// The smaller.
    Min = 2,
    /// Their product.
    Multiply = 3,
    /// The larger.
    Max = 4,
}

pub(super) unsafe fn read_combine(
    field: &str,
    rule: &MaybeUninit<BolasCombine>,
) -> Result<Option<Combine>> {
    use Combine::*;
    rule.pick(field, [None, Some(Average), Some(Min), Some(Multiply), Some(Max)])
}
