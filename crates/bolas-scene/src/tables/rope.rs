use crate::error::Result;
use crate::input::*;
#[derive(Debug)]
pub(crate) struct RopePlan<const D: usize>;
impl<const D: usize> RopePlan<D> {
    pub(crate) fn read(f: Field<'_>, _: &mut usize) -> Result<Self> {
        Err(f.fault("is not supported yet"))
    }
    pub(crate) fn copies(&self) -> usize {
        1
    }
    pub(crate) fn particles(&self) -> usize {
        1
    }
}
