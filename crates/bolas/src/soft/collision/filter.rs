//! Which ropes and cloths collide with each other.

use crate::soft::model::{Part, Store};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SoftFilter {
    pub(crate) is_cloth: bool,
    hits_ropes: bool,
    hits_cloth: bool,
}

impl SoftFilter {
    #[inline]
    pub(crate) fn of(store: &Store, part: Part) -> Self {
        match part {
            Part::Rope(key) => {
                Self { hits_ropes: store.rope(key).properties.hits_ropes, ..Self::default() }
            }
            Part::Cloth(key) => {
                let cloth = store.cloth(key);
                Self { is_cloth: true, hits_ropes: cloth.hits_ropes, hits_cloth: cloth.hits_cloth }
            }
            Part::Loose(_) | Part::Body(_) => Self::default(),
        }
    }

    pub(crate) fn hits_any(self) -> bool {
        self.hits_ropes || self.hits_cloth
    }

    /// Whether two different parts collide. Both must ask for it.
    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        if self.is_cloth && other.is_cloth {
            self.hits_cloth && other.hits_cloth
        } else {
            self.hits_ropes && other.hits_ropes
        }
    }
}
