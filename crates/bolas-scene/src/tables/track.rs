//! `track`: positions by time, for a pin, a collider or a target.

use crate::error::Result;
use crate::input::Field;
use crate::record::{Track, Vector};

pub(crate) fn read<const D: usize>(field: Field<'_>) -> Result<Track> {
    let mut last = f64::NEG_INFINITY;
    let keys = field.list(|key| {
        let key = key.table(&["time", "position"])?;
        let time = key.need("time")?;
        let seconds = time.seconds()?;
        if seconds <= std::mem::replace(&mut last, seconds) {
            return Err(time.fault("must be later than the key before it"));
        }
        Ok((seconds, Vector::from(key.need("position")?.vector::<D>()?).xyz))
    })?;
    if keys.is_empty() {
        return Err(field.fault("needs at least one key"));
    }
    Ok(Track { keys })
}

/// The coordinates that a scene of `D` dimensions has.
pub(crate) fn narrow<const D: usize>(position: [f64; 3]) -> [f64; D] {
    std::array::from_fn(|axis| position[axis])
}
