//! Cloth, against closed forms and against what goes wrong in games.

mod air;
mod bound_meshes;
mod clothes;
mod collisions;
mod cost;
#[path = "../support/dice.rs"]
mod dice;
mod garments;
mod hanging;
mod hollows;
mod islands;
mod meeting;
mod meshes;
mod runner;
mod skinning;
mod stiffness;
mod tapers;
mod tearing;

use bolas::{Cloth, ClothId, ParticleId, World};
use dice::Dice;

const G: f32 = 9.81;
const DT: f64 = 1.0 / 60.0;

fn world() -> World<3> {
    World::new([0.0, -G, 0.0]).unwrap()
}

fn run<const D: usize>(world: &mut World<D>, steps: usize) {
    (0..steps).for_each(|_| world.step(DT).unwrap());
}

/// A square of 2 m, level at a height, centred over the origin.
fn level(height: f32, side: usize) -> Cloth<3> {
    Cloth::grid([-1.0, height, -1.0], [2.0, 0.0, 0.0], [0.0, 0.0, 2.0], [side; 2])
}

/// A square of 2 m that hangs down from y = 0, in the xy plane.
fn upright(side: usize) -> Cloth<3> {
    Cloth::grid([-1.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, -2.0, 0.0], [side; 2])
}

fn undamped<const D: usize>(cloth: Cloth<D>) -> Cloth<D> {
    cloth.damping(0.0).drag(0.0).internal_damping(0.0).bend(0.0)
}

/// `level(0.0, side)` as triangles, with its inner vertices strewn about. Each cell is cut along
/// its shorter diagonal.
fn irregular(side: usize) -> Cloth<3> {
    let (mut dice, cell) = (Dice(7), 2.0 / (side - 1) as f32);
    let mut along = |at: usize| {
        let strewn = if at == 0 || at == side - 1 { 0.0 } else { dice.between(-0.35, 0.35) };
        (at as f32 + strewn) * cell - 1.0
    };
    let vertices: Vec<_> =
        (0..side * side).map(|at| [along(at % side), 0.0, along(at / side)]).collect();
    let cells = (0..side * (side - 1)).filter(|at| (at + 1) % side > 0);
    let faces = cells.flat_map(|a| {
        let (b, c, d) = (a + side, a + side + 1, a + 1);
        let is_shorter = distance(vertices[a], vertices[c]) < distance(vertices[b], vertices[d]);
        if is_shorter { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
    });
    Cloth::mesh(vertices.clone(), faces.map(|face| face.map(|at| at as u32)))
}

fn distance<const D: usize>(a: [f32; D], b: [f32; D]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}

fn positions<const D: usize>(world: &World<D>, cloth: ClothId) -> Vec<[f32; D]> {
    world.cloth(cloth).unwrap().positions().collect()
}

fn particle<const D: usize>(world: &World<D>, cloth: ClothId, vertex: i32) -> ParticleId {
    world.cloth(cloth).unwrap().particle(vertex).unwrap()
}

fn top_speed<const D: usize>(world: &World<D>, cloth: ClothId) -> f32 {
    world.cloth(cloth).unwrap().velocities().map(|v| distance(v, [0.0; D])).fold(0.0, f32::max)
}

/// The sum of something over a cloth's particles.
fn total<const D: usize>(
    world: &World<D>,
    cloth: ClothId,
    of: impl Fn(bolas::ParticleView<'_, D>) -> f32,
) -> f32 {
    let particles = world.cloth(cloth).unwrap().particles().iter();
    particles.map(|&id| f64::from(of(world.particle(id).unwrap()))).sum::<f64>() as f32
}

/// The highest mean strain and the highest worst strain over some steps.
fn strains<const D: usize>(world: &mut World<D>, cloth: ClothId, steps: usize) -> (f32, f32) {
    (0..steps).fold((0.0, 0.0), |(mean, worst), _| {
        run(world, 1);
        let cloth = world.cloth(cloth).unwrap();
        (cloth.mean_strain().max(mean), cloth.worst_strain().max(worst))
    })
}

/// The largest distance between matching points.
fn apart<const D: usize>(a: &[[f32; D]], b: &[[f32; D]]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| distance(*a, *b)).fold(0.0, f32::max)
}

#[track_caller]
fn assert_close(got: f32, wanted: f32, share: f32) {
    assert!(
        (got - wanted).abs() <= share * wanted.abs(),
        "{got} is not within {share} of {wanted}"
    );
}

#[track_caller]
fn assert_under(got: f32, limit: f32) {
    assert!(got < limit, "{got} is not under {limit}");
}

/// A copy that has been through a snapshot.
fn restored(saved: &World<3>) -> World<3> {
    let mut copy = world();
    copy.restore(&saved.save()).unwrap();
    copy
}
