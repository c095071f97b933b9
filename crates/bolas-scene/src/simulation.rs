use crate::error::Result;
use crate::record::*;
pub(crate) fn run<const D: usize>(
    _: &crate::tables::top::Plan<D>,
    _: &[usize],
    _: &mut dyn FnMut(),
) -> Result<(Vec<RopeRecord>, Vec<Event>)> {
    Ok((vec![], vec![]))
}
