//! How far a cloth's surface has turned at each particle, since it lay as its definition has it.

use crate::soft::view::DrawnCloth;
use glam::{Mat3A, Vec3, Vec3A};

/// What a particle's axes were in the definition's shape.
#[derive(Clone, Copy, Debug)]
struct RestFrame {
    /// The particle toward which its first axis points.
    neighbor: u32,
    /// The inverse of its axes.
    inverse: Mat3A,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ParticleFrames {
    /// The cloth's fingerprint when `rest` and `signs` were found. A tear changes it.
    fingerprint: Option<u64>,
    rest: Vec<RestFrame>,
    /// For each corner of each triangle, -1 if the triangle faces away from the particle's first.
    signs: Vec<[f32; 3]>,
    normals: Vec<Vec3A>,
    /// Where each particle is drawn, and how its surface has turned.
    pub(super) places: Vec<Vec3A>,
    pub(super) turns: Vec<Mat3A>,
}

/// Axes along a direction in a surface, across it and out of it.
fn axes(along: Vec3A, normal: Vec3A) -> Mat3A {
    let normal = Vec3::from(normal).normalize_or(Vec3::Z);
    let across = normal.cross(along.into()).try_normalize();
    let across = across.unwrap_or_else(|| normal.any_orthonormal_vector());
    Mat3A::from_cols(across.cross(normal).into(), across.into(), normal.into())
}

impl ParticleFrames {
    /// `triangles` has the definition's, each as its two sides from its first corner. `size` is the
    /// definition's too.
    pub(super) fn update(&mut self, drawn: &DrawnCloth<'_>, triangles: &[[Vec3A; 2]], size: f32) {
        let cloth = drawn.cloth;
        if self.fingerprint.replace(cloth.fingerprint) != Some(cloth.fingerprint) {
            self.find_rest(&cloth.faces, cloth.ids.len(), triangles, size);
        }
        let Self { rest, signs, normals, places, turns, .. } = self;
        places.clear();
        places.extend((0..rest.len()).map(|at| Vec3A::from(drawn.at(at))));
        normals.fill(Vec3A::ZERO);
        let scale = cloth.properties.size.recip();
        for (face, signs) in cloth.faces.iter().zip(&*signs) {
            let [a, b, c] = face.map(|at| places[at as usize]);
            let area = ((b - a) * scale).cross((c - a) * scale);
            face.iter().zip(signs).for_each(|(&at, &sign)| normals[at as usize] += area * sign);
        }
        turns.clear();
        turns.extend(rest.iter().zip(&*normals).zip(&*places).map(|((rest, &normal), place)| {
            axes(places[rest.neighbor as usize] - place, normal) * rest.inverse
        }));
    }

    fn find_rest(&mut self, faces: &[[u32; 3]], count: usize, triangles: &[[Vec3A; 2]], size: f32) {
        let Self { rest, signs, normals, places: alongs, .. } = self;
        rest.clear();
        rest.resize(count, RestFrame { neighbor: 0, inverse: Mat3A::IDENTITY });
        for list in [&mut *normals, &mut *alongs] {
            list.clear();
            list.resize(count, Vec3A::ZERO);
        }
        signs.clear();
        for (face, &[u, v]) in faces.iter().zip(triangles) {
            let (area, sides) = ((u * size.recip()).cross(v * size.recip()), [u, v - u, -v]);
            signs.push([0, 1, 2].map(|corner| {
                let (at, side) = (face[corner] as usize, sides[corner]);
                if Vec3::from(side).length_squared() > Vec3::from(alongs[at]).length_squared() {
                    (alongs[at], rest[at].neighbor) = (side, face[(corner + 1) % 3]);
                }
                let sign = if Vec3::from(area).dot(normals[at].into()) < 0.0 { -1.0 } else { 1.0 };
                normals[at] += area * sign;
                sign
            }));
        }
        for ((rest, &along), &normal) in rest.iter_mut().zip(&*alongs).zip(&*normals) {
            rest.inverse = axes(along, normal).transpose();
        }
    }
}
