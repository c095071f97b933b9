//! Closest-point queries, and continuous collision detection that is built on them.

use super::tolerances::{IMPACT_DEPTH, SLIDING_DEPTH};
use glam::DVec3;

/// The fractions along two segments at which they are nearest. Either may be a single point.
#[inline]
pub(crate) fn closest_between([a, a_end]: [DVec3; 2], [b, b_end]: [DVec3; 2]) -> (f64, f64) {
    let (u, v, between) = (a_end - a, b_end - b, b - a);
    let (uu, uv, vv) = (u.dot(u), u.dot(v), v.dot(v));
    let (ub, vb) = (u.dot(between), v.dot(between));
    let fraction =
        |part: f64, whole: f64| if whole > 0.0 { (part / whole).clamp(0.0, 1.0) } else { 0.0 };
    // Find the point of the first segment that is nearest to the second's line, then the point of
    // the second that is nearest to that, and then the point of the first again.
    let skew = uu * vv - uv * uv;
    let first = if skew > 1e-12 * uu * vv { fraction(ub * vv - vb * uv, skew) } else { 0.5 };
    let second = fraction(first * uv - vb, vv);
    (fraction(second * uv + ub, uu), second)
}

/// Where the line `from + t path` passes through a triangle: `t`, which may be any number, and the corners' weights.
/// The edges count, with a little to spare, so that nothing slips between two triangles.
pub(crate) fn pierce([a, b, c]: [DVec3; 3], from: DVec3, path: DVec3) -> Option<(f64, [f64; 3])> {
    let (normal, offset) = ((b - a).cross(c - a), from - a);
    let closing = -normal.dot(path);
    if closing * closing <= 1e-24 * normal.length_squared() * path.length_squared() {
        return None;
    }
    let swept = offset.cross(path);
    let (u, v) = ((c - a).dot(swept) / closing, -(b - a).dot(swept) / closing);
    let weights = [1.0 - u - v, u, v];
    weights.iter().all(|&weight| weight >= -1e-9).then(|| (normal.dot(offset) / closing, weights))
}

/// The result of a closest-point query between a convex core and a point, a segment or a face.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    pub(crate) distance: f64,
    /// The normal points out of the core. It is zero if the direction cannot be determined.
    pub(crate) normal: DVec3,
    /// The nearest point of the core.
    pub(crate) point: DVec3,
    /// The fractions of the way along the segment and along the core.
    pub(crate) along: [f64; 2],
    /// Whether the normal turns as the rope slides.
    pub(crate) curved: bool,
}

impl Probe {
    #[inline]
    pub(crate) fn between(segment: [DVec3; 2], core: [DVec3; 2]) -> Self {
        let (first, second) = closest_between(segment, core);
        let point = core[0].lerp(core[1], second);
        let apart = segment[0].lerp(segment[1], first) - point;
        let distance = apart.length();
        // Where segments cross in a plane, what is left of `apart` is rounding.
        let has_normal = distance * distance > 1e-18 * segment[0].distance_squared(segment[1]);
        let normal = if has_normal { apart / distance } else { DVec3::ZERO };
        Self { distance, normal, point, along: [first, second], curved: true }
    }
}

/// Conservative advancement, with a least step of 1/32 of the motion. Returns the probe whose plane
/// the motion must respect: `end` if the way there is clear, or else the last probe before it would
/// pass through. `probe` takes a fraction of a motion of length `travel`.
#[inline]
pub(crate) fn conservative_advancement(
    probe: impl Fn(f64) -> Probe,
    end: Probe,
    travel: f64,
    clearance: f64,
    is_particle: bool,
) -> Probe {
    if end.distance > travel {
        return end;
    }
    let mut last = probe(0.0);
    if last.distance <= 0.0 || last.normal.dot(end.normal) > 0.7 {
        return end;
    }
    let is_impact = is_particle && last.distance > clearance && end.distance < clearance;
    let share = if is_impact { IMPACT_DEPTH } else { SLIDING_DEPTH };
    let (depth, mut fraction) = (f64::from(share) * clearance.min(last.distance), 0.0);
    while fraction < 1.0 {
        fraction += ((last.distance - 0.5 * depth) / travel).max(1.0 / 32.0);
        let next = if fraction < 1.0 { probe(fraction) } else { end };
        if next.distance < depth || next.normal.dot(last.normal) <= 0.0 {
            break;
        }
        last = next;
    }
    last
}

/// Conservative advancement for two elements that both move. Returns the probe whose plane they
/// must respect, and the distance to keep along its normal: the `clearance`, or as much of that as
/// the `depenetration` allows.
///
/// Elements that start through each other are joined, or newly cut, or cross by design. They get no
/// contact.
#[inline]
pub(crate) fn probe_apart(
    probe: impl Fn(f64) -> Probe,
    end: Probe,
    travel: f64,
    [clearance, depenetration]: [f64; 2],
) -> Option<(Probe, f64)> {
    let is_apart = end.distance - travel > clearance - depenetration.min(0.9 * clearance);
    let first = if is_apart { clearance } else { probe(0.0).distance };
    let found = conservative_advancement(probe, end, travel, clearance, false);
    let has_contact = first >= 0.1 * clearance && found.normal != DVec3::ZERO;
    has_contact.then_some((found, clearance.min(first + depenetration)))
}

/// Probes an edge against an edge, or a face against a corner. In the result, `along` holds the
/// barycentric weights of the second and third corners.
#[inline]
pub(crate) fn probe_feature(corners: &[DVec3], feature: [DVec3; 2]) -> Probe {
    let &[a, b, c] = corners else {
        let probe = Probe::between([corners[0], corners[1]], feature);
        return Probe { along: [probe.along[0], 0.0], ..probe };
    };
    let (u, v, to_point) = (b - a, c - a, feature[0] - a);
    let (uu, uv, vv, up, vp) = (u.dot(u), u.dot(v), v.dot(v), u.dot(to_point), v.dot(to_point));
    let per_area = (uu * vv - uv * uv).recip();
    let (s, t) = ((vv * up - uv * vp) * per_area, (uu * vp - uv * up) * per_area);
    let fraction =
        |part: f64, whole: f64| if whole > 0.0 { (part / whole).clamp(0.0, 1.0) } else { 0.0 };
    let apart = |[s, t]: [f64; 2]| u * s + v * t - to_point;
    let along = if s >= 0.0 && t >= 0.0 && s + t <= 1.0 {
        [s, t]
    } else {
        let across = fraction(uu - uv + vp - up, uu - 2.0 * uv + vv);
        let nearer =
            |a, b| if apart(a).length_squared() <= apart(b).length_squared() { a } else { b };
        nearer(nearer([fraction(up, uu), 0.0], [0.0, fraction(vp, vv)]), [1.0 - across, across])
    };
    let (normal, distance) = (apart(along).normalize_or_zero(), apart(along).length());
    Probe { distance, normal, point: feature[0], along, curved: true }
}
