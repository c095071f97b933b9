//! Points and rays against segments. A ray is `from + t path`, with `t` from 0 to 1.

use glam::DVec3;

/// The fraction of the way along a segment that is nearest to a point.
pub(super) fn nearest_fraction([a, b]: [DVec3; 2], point: DVec3) -> f64 {
    let size = (b - a).length_squared();
    if size > 0.0 { ((point - a).dot(b - a) / size).clamp(0.0, 1.0) } else { 0.0 }
}

/// The first `t` at which `|offset + t path|` is within `radius`.
fn enter_ball(offset: DVec3, path: DVec3, radius: f64) -> Option<f64> {
    let (size, closing) = (path.length_squared(), -offset.dot(path));
    if offset.length_squared() <= radius * radius {
        return Some(0.0);
    }
    if closing <= 0.0 {
        return None;
    }
    // Measuring from the nearest approach keeps precision when the radius is tiny beside the ray.
    let nearest = closing / size;
    let room = radius * radius - (offset + path * nearest).length_squared();
    (room >= 0.0).then(|| (nearest - (room / size).sqrt()).max(0.0)).filter(|&t| t <= 1.0)
}

/// The first `t` at which a ray is within `radius` of a segment.
pub(super) fn enter_capsule(
    [a, b]: [DVec3; 2],
    radius: f64,
    from: DVec3,
    path: DVec3,
) -> Option<f64> {
    let axis = (b - a).normalize_or_zero();
    let across = |vector: DVec3| vector - axis * axis.dot(vector);
    let t = enter_ball(across(from - a), across(path), radius)?;
    // It enters the endless cylinder at `t`. Beyond an end, it can only come in by that end's ball.
    let point = from + path * t;
    if axis.dot(point - a) < 0.0 {
        enter_ball(from - a, path, radius)
    } else if axis.dot(point - b) > 0.0 {
        enter_ball(from - b, path, radius)
    } else {
        Some(t)
    }
}
