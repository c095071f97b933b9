//! The settings that change an obstacle's shape. They are applied last, so their order is free.

use super::solid::Solid;
use crate::common::error::{Error, Result, check};
use crate::common::shape::{Cavity, Core, Shape, Taper};
use glam::DVec3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Variant {
    /// A capsule's radius at its second end, and whether it is in 2D.
    pub(super) end_radius: Option<(f64, bool)>,
    pub(super) inside: bool,
}

impl Variant {
    #[inline]
    pub(super) fn apply(&self, solid: &mut Solid) -> Result<()> {
        if let Some((radius, flat)) = self.end_radius {
            taper(solid, radius, flat)?;
        }
        if self.inside { hollow(solid) } else { Ok(()) }
    }
}

fn taper(solid: &mut Solid, end_radius: f64, flat: bool) -> Result<()> {
    let Shape::Convex(Core::Segment { from, to }) = solid.shape else {
        return Err(Error::invalid("end_radius", "is only for a capsule"));
    };
    let growth = check::non_negative("end_radius", end_radius)? - solid.rounding;
    let (tip, base) = if growth > 0.0 { (from, to) } else { (to, from) };
    let taper = Taper { tip, base, bulge: growth.abs() };
    if taper.slope() > Taper::STEEPEST {
        solid.shape = Shape::Convex(Core::Segment { from: base, to: base });
        solid.rounding = solid.rounding.max(end_radius);
    } else if growth != 0.0 {
        solid.shape = Shape::Convex(Core::Taper { taper, flat });
        solid.rounding = solid.rounding.min(end_radius);
    }
    Ok(())
}

fn hollow(solid: &mut Solid) -> Result<()> {
    let radius = std::mem::take(&mut solid.rounding);
    let round = |core| Shape::Convex(Core::Cavity(Cavity::Round { core, radius }));
    solid.shape = match solid.shape {
        Shape::Convex(Core::Point) => {
            round(Taper { tip: DVec3::ZERO, base: DVec3::ZERO, bulge: 0.0 })
        }
        Shape::Convex(Core::Segment { from, to }) => {
            round(Taper { tip: from, base: to, bulge: 0.0 })
        }
        Shape::Convex(Core::Taper { taper, .. }) => round(taper),
        Shape::Convex(Core::Cuboid { half, flat }) if radius == 0.0 => Shape::Room { half, flat },
        _ => {
            return Err(Error::invalid(
                "inside",
                "is only for a ball, a capsule or a box with no radius",
            ));
        }
    };
    Ok(())
}
