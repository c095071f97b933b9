//! The shirt of irregular triangles, hanging still and on a runner.

use crate::characters::clip::{Clip, Limb};
use crate::characters::outfits::{SHIRT_MASS, SHIRT_RADIUS, UNDER_SHIRT, put_on_shirt};
use crate::characters::shirt::Shirt;
use crate::characters::sprinter::{self, CHEST};
use crate::characters::stage::Stage;
use crate::compare;
use crate::peer::Setup;
use jolt_shim::{Parts, Vertex};
use std::collections::BTreeSet;

const ENOUGH: f64 = 0.01;
/// The default of bolas's cloth.
const DAMPING: f32 = 0.7;

/// Mass is shared out by area, as in bolas, or evenly, which suits Jolt's solver on some meshes.
fn masses(shirt: &Shirt, by_area: bool) -> Vec<f32> {
    let mut shares = vec![if by_area { 0.0 } else { 1.0 }; shirt.vertices.len()];
    for triangle in shirt.triangles.iter().filter(|_| by_area) {
        let [a, b, c] = triangle.map(|corner| shirt.vertices[corner as usize]);
        for &corner in triangle {
            shares[corner as usize] += (b - a).cross(c - a).length();
        }
    }
    let total: f32 = shares.iter().sum();
    shares.iter().map(|share| SHIRT_MASS * share / total).collect()
}

fn setup<'a>(clip: &'a Clip, limbs: &'a [Limb], tethers: bool, by_area: bool) -> Setup<'a> {
    let shirt = Shirt::new();
    let vertices = (0..).zip(&shirt.vertices).zip(masses(&shirt, by_area));
    let vertices = vertices.map(|((index, &local), mass)| Vertex {
        position: clip[0][CHEST].place(local).into(),
        inverse_mass: if shirt.pins.contains(&index) { 0.0 } else { mass.recip() },
    });
    let sides = shirt.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let edges: BTreeSet<_> = sides.map(|[a, b]| [a.min(b), a.max(b)]).collect();
    Setup {
        name: [if tethers { ", tethers" } else { "" }, if by_area { "" } else { ", even masses" }]
            .concat(),
        parts: Parts {
            vertices: vertices.collect(),
            triangles: shirt.triangles.clone(),
            ..Parts::default()
        },
        tethers_faces: tethers,
        damping: DAMPING,
        radius: SHIRT_RADIUS,
        edges: edges.into_iter().collect(),
        clip,
        carrier: CHEST,
        limbs,
    }
}

fn print(scene: &str, clip: &Clip, limbs: &[Limb]) {
    let choices = [(true, true), (true, false), (false, true), (false, false)];
    let setups = choices.map(|(tethers, by_area)| setup(clip, limbs, tethers, by_area));
    let ours = || {
        let mut stage = Stage::new(clip, 1.0);
        stage.add_limbs(limbs);
        put_on_shirt(&mut stage);
        stage
    };
    compare::print(scene, clip.len() - 1, ENOUGH, &|| Box::new(ours()), &setups);
}

pub(crate) fn run() {
    // Jolt has no air and cannot pass on a share of a motion, so the runner stays on the spot.
    let running = sprinter::clip(0.0);
    print("Shirt, hanging", &vec![running[0].clone(); 181], &[]);
    print("Shirt, worn", &running, &UNDER_SHIRT);
}
