//! Checks the lists of points that shapes are given by.

use crate::common::error::{Result, check};
use crate::common::shape::Bounds;
use glam::DVec3;

pub(super) const MOST_POINTS: usize = 1 << 22;

/// Checks the points. Returns them relative to the centre of their bounding box, and that centre.
pub(super) fn centred(
    field: &'static str,
    points: &mut dyn Iterator<Item = DVec3>,
    most: usize,
) -> Result<(Vec<DVec3>, DVec3)> {
    let points = points.take(most + 1).map(|point| check::vector(field, point));
    let mut points = points.collect::<Result<Vec<_>>>()?;
    check::count(field, points.len(), most)?;
    let center = Bounds::around(points.iter().copied()).center();
    points.iter_mut().for_each(|point| *point -= center);
    Ok((points, center))
}
