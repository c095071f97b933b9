//! The shapes of colliders and regions, on the page.

use super::geometry::{Bounds, clip, point};
use super::shape::Shape;
use super::svg::{self, Px, Xy};
use super::view::View;
use bolas_scene::internal::Outline;
use glam::{DVec2, DVec3};

/// One filled or stroked piece of a shape.
pub(super) struct Face {
    /// SVG path data.
    pub(super) data: String,
    /// Points around its edge, for labels to keep off.
    pub(super) edge: Vec<DVec2>,
    /// From 0 in shadow to 1 in full light, if it is a flat face seen in 3D.
    pub(super) light: Option<f64>,
}

/// The faces that the camera sees. Large shapes are cut off near the edge of the view, which is
/// pushed out by `travel`, the farthest that the shape will move.
pub(super) fn faces(shape: Shape<'_>, view: &View, travel: f64) -> Vec<Face> {
    let limits = match view.flat {
        true => {
            let window = Bounds::around(view.window()).grown(travel + 8.0 / view.scale);
            let depth = view.toward.abs() * 1e31;
            Bounds { min: window.min - depth, max: window.max + depth }
        }
        false => view.room.grown(travel + 0.5 / view.scale),
    };
    let polygon = |corners: Vec<DVec3>, normal: DVec3| {
        let mut edge: Vec<_> = limits.clip(corners).into_iter().map(|p| view.project(p)).collect();
        let data = svg::line(edge.iter().copied()) + "z";
        edge.push(*edge.first()?);
        let light_direction = (view.vertical * 2.0 + view.toward - view.right * 0.6).normalize();
        Some(Face { data, edge, light: (!view.flat).then(|| normal.dot(light_direction).abs()) })
    };
    match shape.outline {
        &Outline::Capsule { from, to, radii } => {
            let [from, to] = [from, to].map(|end| view.project(shape.place(end)));
            vec![capsule(from, to, radii.map(|radius| (radius * view.scale).max(1.0)))]
        }
        &Outline::Box { center, half_extents } => {
            let (center, arms) = (shape.place(center), shape.arms(half_extents));
            let face = |axis: usize| {
                let normal = shape.turn * DVec3::AXES[axis];
                let facing = Some(normal.dot(view.toward)).filter(|dot| dot.abs() > 1e-9)?;
                let middle = center + arms[axis] * facing.signum();
                polygon(quad(middle, arms[(axis + 1) % 3], arms[(axis + 2) % 3]), normal)
            };
            (0..3).filter_map(face).collect()
        }
        Outline::Plane { point: on, normal } => {
            let (on, normal) = (shape.place(*on), shape.turn * point(*normal).normalize());
            let reach = view.window()[0].distance(view.window()[2]) + 2.0 * travel;
            let corners = if view.flat {
                let sheet = quad(view.room.center(), view.right * reach, view.up * reach);
                clip(&sheet, |corner| (corner - on).dot(normal))
            } else {
                let (u, v) = normal.any_orthonormal_pair();
                quad(shape.nearest(view.room.center()), u * reach, v * reach)
            };
            polygon(corners, normal).into_iter().collect()
        }
        Outline::Polygon { points } => {
            let corners = points.iter().map(|&corner| shape.place(corner));
            polygon(corners.collect(), view.toward).into_iter().collect()
        }
        Outline::Faces { faces } => {
            let place =
                |face: &Vec<[f64; 3]>| face.iter().map(|&at| shape.place(at.into())).collect();
            let mut placed: Vec<Vec<DVec3>> = faces.iter().map(place).collect();
            // The far faces are drawn first.
            let depth = |face: &[DVec3]| face.iter().sum::<DVec3>().dot(view.toward);
            placed.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
            let lit = |face: Vec<DVec3>| {
                let normal = (face[1] - face[0]).cross(face[2] - face[0]).normalize_or(view.toward);
                polygon(face, normal)
            };
            placed.into_iter().filter_map(lit).collect()
        }
        Outline::Chain { points } => {
            let edge: Vec<_> = points.iter().map(|&p| view.project(shape.place(p))).collect();
            vec![Face { data: svg::line(edge.iter().copied()), edge, light: None }]
        }
    }
}

fn quad(center: DVec3, u: DVec3, v: DVec3) -> Vec<DVec3> {
    vec![center - u - v, center + u - v, center + u + v, center - u + v]
}

/// Two circles and their common tangents.
fn capsule(from: DVec2, to: DVec2, radii: [f64; 2]) -> Face {
    let (axis, growth) = ((to - from).normalize_or(DVec2::X), radii[1] - radii[0]);
    if growth.abs() > from.distance(to) {
        let center = if growth > 0.0 { to } else { from };
        return capsule(center, center, [radii[0].max(radii[1]); 2]);
    }
    // The sides' normals lean toward the thin end.
    let lean = if growth == 0.0 { 0.0 } else { -growth / from.distance(to) };
    let [left, right] =
        [1.0, -1.0].map(|sign| axis * lean + axis.perp() * sign * (1.0 - lean * lean).sqrt());
    // Each cap is two arcs: the centre of a half circle is too sensitive to rounding.
    let cap = |center: DVec2, radius: f64, [middle, end]: [DVec2; 2]| {
        let (r, [middle, end]) = (Px(radius), [middle, end].map(|out| Xy(center + out * radius)));
        format!("A{r} {r} 0 0 0 {middle}A{r} {r} 0 0 0 {end}")
    };
    let data = format!(
        "M{}L{}{}L{}{}z",
        Xy(from + left * radii[0]),
        Xy(to + left * radii[1]),
        cap(to, radii[1], [axis, right]),
        Xy(from + right * radii[0]),
        cap(from, radii[0], [-axis, left])
    );
    let rim = |eighth: i32| {
        let turn = DVec2::from_angle(f64::from(eighth) * std::f64::consts::FRAC_PI_4);
        let [near, far] = radii.map(|radius| turn.rotate(axis * radius));
        if far.dot(axis * radii[1]) > 0.0 { far + to } else { near + from }
    };
    Face { data, edge: (0..=8).map(rim).collect(), light: None }
}

/// Points of the faces' edges that a label may point at, the highest on the page first.
pub(super) fn anchors(faces: &[Face], view: &View) -> Vec<DVec2> {
    let sides = faces.iter().flat_map(|face| face.edge.windows(2));
    let mut anchors: Vec<_> = sides.map(|ends| ends[0].midpoint(ends[1])).collect();
    anchors.retain(|&anchor| view.shows(anchor));
    anchors.sort_by(|a, b| a.y.total_cmp(&b.y));
    anchors.truncate(8);
    anchors
}
