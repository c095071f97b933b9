//! The cloth scenes beside the Verlet baseline and Rapier's soft bodies.
//!
//! The peers get the threads alone, with no diagonals, and so have less to solve than we do.

use crate::peers::{DT, GRAVITY, Net, Rapier, Score, Solver, Verlet, best_time};
use crate::ropes::{STEPS, measure};
use crate::scale::{cost, print_growth, print_second_thread};
use crate::timing::per_call;
use bolas::{BoundMesh, Cloth, ClothId, Obstacle, Particle, Stick, World};
use std::collections::BTreeMap;

#[derive(Clone)]
struct Bolas {
    world: World<3>,
    cloth: ClothId,
}

impl Bolas {
    fn new(cloth: Cloth<3>) -> Self {
        let mut world = World::new([0.0, -GRAVITY, 0.0]).expect("gravity is valid");
        let cloth = world.add_cloth(&undamped(cloth)).expect("the cloth is valid");
        Self { world, cloth }
    }

    /// No vertices are welded here, so each is a particle.
    fn net(&self) -> Net {
        let cloth = self.world.cloth(self.cloth).expect("its own cloth");
        let ids = cloth.particles().iter();
        let particles = ids.clone().map(|&id| self.world.particle(id).expect("its own particle"));
        let indices: BTreeMap<_, u32> = ids.zip(0..).collect();
        Net {
            positions: cloth.positions().collect(),
            masses: particles.clone().map(|particle| particle.mass()).collect(),
            pinned: particles.map(|particle| particle.is_pinned()).collect(),
            edges: cloth.edges().map(|(ends, _)| ends.map(|end| indices[&end])).collect(),
            lowest: cloth.positions().map(|[_, _, z]| -z).collect(),
        }
    }
}

impl Solver for Bolas {
    fn step(&mut self) {
        self.world.step(DT).expect("the step is valid");
    }

    fn state(&self) -> Vec<([f32; 3], [f32; 3])> {
        let cloth = self.world.cloth(self.cloth).expect("its own cloth");
        cloth.positions().zip(cloth.velocities()).collect()
    }
}

fn undamped(cloth: Cloth<3>) -> Cloth<3> {
    cloth.damping(0.0).drag(0.0).internal_damping(0.0).bend(0.0)
}

fn square(side: usize) -> Cloth<3> {
    Cloth::grid([0.0; 3], [2.0, 0.0, 0.0], [0.0, 0.0, 2.0], [side; 2])
}

/// The same square as triangles, with its inner vertices strewn about.
fn irregular(side: u32) -> Cloth<3> {
    let along = |at: u32, seed: u32| {
        let random = (seed.wrapping_mul(0x9e37_79b9) >> 16).wrapping_mul(0x85eb_ca6b) >> 8;
        let strewn =
            if at == 0 || at == side - 1 { 0.0 } else { random as f32 / 16_777_216.0 - 0.5 };
        (at as f32 + 0.7 * strewn) * 2.0 / (side - 1) as f32
    };
    let place = |at: u32| [along(at % side, 2 * at), 0.0, along(at / side, 2 * at + 1)];
    let faces = (0..side * (side - 1)).filter(|at| (at + 1) % side > 0).flat_map(|a| {
        let (b, c, d) = (a + side, a + side + 1, a + 1);
        let length = |from, to| crate::peers::distance(place(from), place(to));
        if length(a, c) < length(b, d) { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
    });
    Cloth::mesh((0..side * side).map(place), faces).pins(0..side as i32)
}

/// The fewest sub-steps, to within 8, with which Verlet on `solved` keeps `net`'s threads within
/// a mean strain. Strain falls about as the square of the sub-steps.
fn tuned_verlet(net: &Net, solved: &Net, strain: f64) -> (usize, Score) {
    let score = |substeps| net.score(&mut Verlet::new(solved, substeps, 1), STEPS);
    let (mut too_few, mut substeps, mut enough) = (0, 96, None);
    loop {
        let tried = score(substeps);
        if tried.mean_strain <= strain || substeps >= 512 {
            enough = Some(substeps);
        } else {
            too_few = substeps;
        }
        let most = match enough {
            Some(count) if count <= too_few + 8 => {
                return (count, measure(net, || Verlet::new(solved, count, 1)));
            }
            Some(count) => count - 8,
            None => 512,
        };
        let guess = substeps as f64 * (tried.mean_strain / strain).sqrt().min(2.0);
        substeps = (guess as usize).next_multiple_of(8).clamp(too_few + 8, most);
    }
}

/// A square grid with both diagonals of each cell, which is how pairwise Verlet resists shear.
fn braced(net: &Net) -> Net {
    let (mut braced, side) = (net.clone(), net.positions.len().isqrt() as u32);
    for at in (0..side * (side - 1)).filter(|at| at % side < side - 1) {
        braced.edges.extend([[at, at + side + 1], [at + 1, at + side]]);
    }
    braced
}

/// With every setting left at its default.
fn plain(cloth: &Cloth<3>, obstacle: Option<Obstacle<3>>) -> Bolas {
    let mut world = World::new([0.0, -GRAVITY, 0.0]).expect("gravity is valid");
    obstacle.map(|one| world.obstacles_mut().add(&one)).transpose().expect("the obstacle is valid");
    let cloth = world.add_cloth(&cloth.clone().sleeps(false)).expect("the cloth is valid");
    Bolas { world, cloth }
}

/// The curtain's threads as loose particles and sticks, beside a cloth too small to count.
fn net_of_sticks(side: usize) -> Bolas {
    let (net, mut bolas) =
        (Bolas::new(square(side).pin_top_edge()).net(), Bolas::new(square(2).pins(0..4)));
    let knots = (0..net.positions.len()).map(|at| {
        let knot = Particle::new(net.positions[at]).mass(net.masses[at]).pinned(net.pinned[at]);
        bolas.world.add_particle(&knot).expect("the particle is valid")
    });
    let knots: Vec<_> = knots.collect();
    for [a, b] in net.edges {
        let stick = Stick::new(knots[a as usize], knots[b as usize]);
        bolas.world.add_stick(&stick).expect("the stick is valid");
    }
    bolas
}

fn print_features() {
    let ball = || Some(Obstacle::ball([1.0, -0.6, 1.0], 0.5));
    let table = Some(Obstacle::cuboid([1.0, -0.6, 1.0], [0.5; 3]));
    let mut flag = plain(&square(32).pin_top_edge(), None);
    flag.world.set_wind([0.0, 0.0, 8.0]).expect("the wind is valid");
    println!("\n| At default settings, never asleep | ms a step |\n|---|---|");
    for (what, start) in [
        ("32x32, hanging", plain(&square(32).pin_top_edge(), None)),
        ("32x32, in wind", flag),
        ("32x32, on a sphere", plain(&square(32), ball())),
        ("32x32, on a sphere, hitting itself", plain(&square(32).hits_itself(true), ball())),
        ("32x32, on a box", plain(&square(32), table)),
        ("100x100 net of sticks", net_of_sticks(100)),
    ] {
        println!("| {what} | {:.3} |", best_time(3, STEPS, || start.clone()) * 1e3);
    }
}

fn curtains(count: usize) -> Bolas {
    let mut bolas = Bolas::new(square(64).pin_top_edge());
    for _ in 1..count {
        bolas.world.add_cloth(&undamped(square(64).pin_top_edge())).expect("the cloth is valid");
    }
    bolas
}

fn print_scaling() {
    println!("\n| Ten times the | ms a step | Time | Memory |\n|---|---|---|---|");
    let one = cost(|| curtains(1), STEPS);
    print_growth("cloths (1)", one, cost(|| curtains(10), STEPS));
    let larger = Cloth::grid([0.0; 3], [6.38, 0.0, 0.0], [0.0, 0.0, 6.38], [202; 2]);
    let wider = Cloth::grid([0.0; 3], [20.29, 0.0, 0.0], [0.0, 0.0, 2.0], [640, 64]);
    for (what, cloth) in [
        ("particles (4,096), in a wider curtain", wider),
        ("particles (4,096), in a larger curtain", larger),
        ("particles (4,096), in a finer curtain", square(202)),
    ] {
        print_growth(what, one, cost(|| Bolas::new(cloth.clone().pin_top_edge()), STEPS));
    }
    let eight = curtains(8).world;
    print_second_thread("eight curtains", &eight);
}

pub(crate) fn run() {
    print_peers();
    print_features();
    print_bound_mesh();
    print_scaling();
}

/// A banner of 200 vertices in a wind, with no obstacles, under a mesh of 10,000.
fn print_bound_mesh() {
    let banner = Cloth::grid([0.0; 3], [0.5, 0.0, 0.0], [0.0, -1.0, 0.0], [10, 20]).pin_top_edge();
    let place = |at: u16| [f32::from(at % 80) / 158.0, f32::from(at / 80) / -124.0, 0.005];
    let mut positions: Vec<_> = (0..10_000).map(place).collect();
    let mut normals = vec![[0.0, 0.0, 1.0]; positions.len()];
    let mut mesh = BoundMesh::new(&banner, &positions, &normals).expect("the mesh is valid");
    let mut world = World::new([0.0, -GRAVITY, 0.0]).expect("gravity is valid");
    world.set_wind([1.0, 0.0, 6.0]).expect("the wind is valid");
    let cloth = world.add_cloth(&banner).expect("the cloth is valid");
    let step = per_call(|| world.step(DT));
    let cloth = world.cloth(cloth).expect("its own cloth");
    let deform = per_call(|| mesh.deform(cloth, &mut positions, &mut normals));
    println!("\n| Bound mesh | ms |\n|---|---|");
    println!("| A step of 200 vertices in a wind | {:.4} |", step * 1e3);
    println!("| Deforming 10,000 vertices on them, with normals | {:.4} |", deform * 1e3);
}

fn print_peers() {
    println!(
        "| Scene | Solver | ms a step | Times ours | Mean strain | Worst edge | Energy: highest, left |"
    );
    println!("|---|---|---|---|---|---|---|");
    // The peers would take minutes on the large grid.
    let cases = [
        ("curtain", square(64).pin_top_edge(), Some(1e-3)),
        ("two-corners", square(64).pin_top_corners(), Some(2.5e-3)),
        ("irregular", irregular(64), Some(5e-3)),
        ("curtain 256x256", square(256).pin_top_edge(), None),
    ];
    for (scene, cloth, strain) in cases {
        let start = Bolas::new(cloth);
        let net = start.net();
        let ours = measure(&net, || start.clone());
        let print = |solver: &str, score: Score| {
            println!(
                "| `{scene}` | {solver} | {:.3} | {:.1} | {:.4}% | {:.2}% | {:.0}%, {:.1}% |",
                score.seconds_per_step * 1e3,
                score.seconds_per_step / ours.seconds_per_step,
                score.mean_strain * 100.0,
                score.worst_edge * 100.0,
                score.highest_energy * 100.0,
                score.energy_left * 100.0,
            );
        };
        print("bolas", ours);
        let Some(strain) = strain else { continue };
        let (substeps, score) = tuned_verlet(&net, &net, strain);
        print(&format!("Verlet {substeps}x1, no shear"), score);
        if scene == "curtain" {
            let (substeps, score) = tuned_verlet(&net, &braced(&net), strain);
            print(&format!("Verlet {substeps}x1, with diagonals"), score);
            let nets = std::slice::from_ref(&net);
            print("Rapier 96x4, no shear", measure(&net, || Rapier::new(nets, 96, 4)));
        }
    }
}
