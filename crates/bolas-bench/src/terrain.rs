//! What the Rapier adapter costs on a large mesh, without Rapier's own step.

use crate::ropes::STEPS;
use crate::timing;
use bolas::{Cloth, Prediction, Rope, World};
use bolas_rapier::dim3::{Coupling, Preview};
use rapier3d::parry::shape::HeightField;
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::*;

/// Along each side. A cell is 0.5 m wide, and two triangles.
const CELLS: usize = 200;

fn hills() -> ColliderBuilder {
    let heights = Array2::from_fn(CELLS + 1, CELLS + 1, |row, column| {
        let [x, z] = [column, row].map(|index| (index as f32 - CELLS as f32 / 2.0) / 2.0);
        0.4 * (0.7 * x).sin() * (0.6 * z).cos() + 0.1 * (1.9 * x + 1.3 * z).sin()
    });
    let width = CELLS as f32 / 2.0;
    let (points, corners) = HeightField::new(heights, Vector::new(width, 1.0, width)).to_trimesh();
    ColliderBuilder::trimesh(points, corners).expect("the mesh is valid")
}

struct Game {
    physics: PhysicsWorld,
    world: World<3>,
    coupling: Coupling,
}

impl Game {
    fn on(ground: ColliderBuilder) -> Self {
        let mut physics = PhysicsWorld::new();
        physics.insert_collider(ground, None);
        physics.step();
        let world = World::new(physics.gravity).expect("gravity is valid");
        Self { physics, world, coupling: Coupling::new() }
    }

    /// Seconds that our share of a step takes.
    fn step(&mut self) -> f64 {
        let seconds = timing::once(|| {
            self.coupling.step(&mut self.world, &mut self.physics).expect("the step is valid");
        });
        self.physics.step();
        seconds
    }

    /// Seconds a step, once things have landed: the best of three spans.
    fn cost(mut self) -> f64 {
        let mut span = || (0..STEPS).map(|_| self.step()).sum::<f64>() / STEPS as f64;
        span();
        (0..3).map(|_| span()).fold(f64::INFINITY, f64::min)
    }
}

fn swinging_crate() -> Game {
    let mut game = Game::on(hills());
    let body = RigidBodyBuilder::dynamic().translation(Vector::new(0.0, 2.5, 0.0));
    let shape = ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(100.0);
    let (cargo, _) = game.physics.insert(body.linvel(Vector::new(2.0, 0.0, 0.0)), shape);
    let rope = Rope::new([0.0, 6.0, 0.0], [0.0, 3.0, 0.0]);
    let rope = game.world.add_rope(&rope).expect("the rope is valid");
    let end = game.world.rope(rope).and_then(|rope| rope.particle(-1)).expect("it has an end");
    game.coupling.tie(&mut game.world, &game.physics, end, cargo).expect("both exist");
    game
}

fn lying_rope(sleeps: bool) -> Game {
    let mut game = Game::on(hills());
    let rope = Rope::new([-1.5, 0.6, 0.2], [1.5, 0.6, 0.2]).segments(30).pins([]).sleeps(sleeps);
    game.world.add_rope(&rope).expect("the rope is valid");
    game
}

fn lying_cloth(ground: ColliderBuilder) -> Game {
    let mut game = Game::on(ground);
    let cloth = Cloth::grid([-1.0, 0.6, -1.0], [2.0, 0.0, 0.0], [0.0, 0.0, 2.0], [32; 2]);
    game.world.add_cloth(&cloth.pins([]).sleeps(false)).expect("the cloth is valid");
    game
}

fn print_preview() {
    let mut physics = Game::on(hills().restitution(0.6)).physics;
    let body = RigidBodyBuilder::dynamic().translation(Vector::new(-8.0, 2.0, 0.0));
    let shape = ColliderBuilder::ball(0.25).restitution(0.6);
    let (ball, _) = physics.insert(body.linvel(Vector::new(6.0, 5.0, 2.0)), shape);
    let mut path = Prediction::new();
    let seconds = timing::per_call(|| {
        let preview = Preview::new(&physics, ball).expect("the ball exists");
        preview.predictor().steps(240).predict_into(&preview.shot(), &mut path).expect("it flies")
    });
    let (steps, hits) = (path.positions().len() - 1, path.hits().len());
    println!("| A preview of {steps} steps and {hits} hits | {:.0} |", seconds * 1e6);
}

pub(crate) fn run() {
    println!("| On a mesh of {} triangles | µs |\n|---|---|", 2 * CELLS * CELLS);
    print_preview();
    let plane = ColliderBuilder::new(SharedShape::halfspace(Vector::Y));
    for (what, game) in [
        ("a crate that swings on 20 segments", swinging_crate()),
        ("a lying rope of 30 segments, kept awake", lying_rope(false)),
        ("the same, left to sleep", lying_rope(true)),
        ("a lying cloth of 32x32, kept awake", lying_cloth(hills())),
        ("the same on a plane", lying_cloth(plane)),
    ] {
        println!("| A step of {what} | {:.0} |", game.cost() * 1e6);
    }
}
