//! `[[region]]`: a part of space with its own acceleration.

use crate::error::Result;
use crate::input::Field;
use crate::record::{self, Outline};
use bolas::{Fields, Region};

const KEYS: &[&str] = &["name", "shape", "center", "half_extents", "radius", "acceleration"];
const SHAPES: [(&str, &str); 3] =
    [("box", "half_extents"), ("circle", "radius"), ("sphere", "radius")];

pub(crate) fn read<const D: usize>(field: Field<'_>) -> Result<(Region<D>, record::Region)> {
    let table = field.table(KEYS)?;
    let center = table.need("center")?.vector::<D>()?;
    let acceleration = table.need("acceleration")?.vector::<D>()?;
    // The size says what the shape is, so `shape` only has to agree.
    if let Some(size_key) = table.get("shape", |shape| shape.choice(&SHAPES))? {
        table.need(size_key)?;
    }
    let (region, outline) = match table.one_of(&["half_extents", "radius"])? {
        Some(("radius", radius)) => {
            let (radius, at) = (radius.number()?, center.into());
            (
                Region::ball(center, radius, acceleration),
                Outline::Capsule { from: at, to: at, radii: [radius; 2] },
            )
        }
        Some((_, half)) => {
            let half = half.vector::<D>()?;
            let outline = Outline::Box { center: center.into(), half_extents: half.into() };
            (Region::cuboid(center, half, acceleration), outline)
        }
        None => return Err(table.fault("needs `half_extents` or `radius`")),
    };
    // The region is checked on its own, so that an error points at this table.
    table.origin().locate(Fields::new().region(region).acceleration(center))?;
    Ok((region, record::Region { name: table.name()?, outline, acceleration: acceleration.into() }))
}
