//! The tests of both dimensions, and their levels.

mod bearing;
mod bodies;
mod draping;
mod mistakes;
mod previews;
mod settings;

use super::adapter::*;
use super::rapier::prelude::*;
use super::{
    D, about_z, at, depth_of, heightfield, mesh, post, rapier, sheet, smooth_mesh, special_shapes,
    twin_shapes,
};
use bolas::{Prediction, RopeId, World};

const G: f32 = 9.81;

/// Sets something in a world or on one of its bodies.
type Change = fn(&mut PhysicsWorld, RigidBodyHandle);

/// The hills reach this far each way, in cells of half a metre.
pub(super) const HALF_WIDTH: f32 = 12.0;
pub(super) const CELLS: usize = 48;

pub(super) fn grid() -> impl DoubleEndedIterator<Item = f32> {
    (0..=CELLS).map(|line| HALF_WIDTH * (2.0 * line as f32 / CELLS as f32 - 1.0))
}

/// Slopes of up to about 25 degrees.
pub(super) fn height(x: f32, z: f32) -> f32 {
    0.4 * (0.7 * x).sin() * (0.6 * z).cos() + 0.1 * (1.9 * x + 1.3 * z).sin()
}

fn cuboid(half: Vector) -> ColliderBuilder {
    ColliderBuilder::new(SharedShape::new(Cuboid::new(half)))
}

fn floor() -> ColliderBuilder {
    cuboid(at(30.0, 1.0, 30.0)).translation(at(0.0, -1.0, 0.0))
}

/// One of each shape, about 2 m wide.
fn shapes() -> Vec<(&'static str, ColliderBuilder)> {
    let round = |index: usize| {
        let (angle, side) = (index as f32 * 0.9, [-1.0, 1.0][index % 2]);
        at(1.4 * angle.cos(), 0.6 * angle.sin(), side * (1.0 + 0.03 * index as f32))
    };
    let (rock, slab): (Vec<_>, _) = ((0..14).map(round).collect(), Cuboid::new(at(1.2, 0.4, 1.2)));
    let corners = [at(-2.0, 0.0, -1.5), at(2.0, 0.3, -1.5), at(0.0, -0.4, 2.0)];
    let parts = vec![
        (Pose::new(at(-0.6, 0.0, 0.0), about_z(0.3)), SharedShape::new(slab)),
        (Pose::from_translation(at(0.7, 0.0, 0.0)), SharedShape::ball(0.8)),
        (Pose::from_translation(at(1.5, -0.3, 0.0)), SharedShape::convex_hull(&rock).unwrap()),
    ];
    let steps = (0..64).map(|cell| (cell % 8 - 4, cell / 8 - 4));
    let steps: Vec<_> = steps
        .map(|(x, z)| at(x as f32 + 0.5, (x / 3) as f32 + 0.5, z as f32 + 0.5) / 2.0)
        .collect();
    let rounded = RoundCuboid { inner_shape: slab, border_radius: 0.2 };
    let mut all = vec![
        ("ball", ColliderBuilder::ball(1.2)),
        ("cuboid", cuboid(slab.half_extents).rotation(about_z(0.2))),
        ("round cuboid", ColliderBuilder::new(SharedShape::new(rounded))),
        ("skin", cuboid(slab.half_extents).contact_skin(0.05)),
        ("capsule", ColliderBuilder::capsule_x(0.8, 0.8).rotation(about_z(3.0))),
        (
            "half-space",
            ColliderBuilder::new(SharedShape::halfspace(Vector::Y)).rotation(about_z(0.2)),
        ),
        ("triangle", ColliderBuilder::triangle(corners[0], corners[1], corners[2])),
        (
            "round triangle",
            ColliderBuilder::round_triangle(corners[0], corners[1], corners[2], 0.2),
        ),
        ("hull", ColliderBuilder::convex_hull(&rock).unwrap()),
        ("round hull", ColliderBuilder::round_convex_hull(&rock, 0.2).unwrap()),
        ("compound", ColliderBuilder::compound(parts).rotation(about_z(-0.1))),
        ("voxels", ColliderBuilder::voxels_from_points(Vector::splat(0.5), &steps)),
    ];
    all.extend(special_shapes());
    all
}

fn level(collider: ColliderBuilder) -> PhysicsWorld {
    let mut physics = PhysicsWorld::new();
    physics.insert_collider(collider, None);
    physics
}

fn between(dice: &mut fastrand::Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * dice.f32()
}

fn preview(physics: &PhysicsWorld, ball: RigidBodyHandle, steps: usize) -> Prediction<f32, D> {
    let preview = Preview::new(physics, ball).unwrap();
    preview.predictor().steps(steps).predict(&preview.shot()).unwrap()
}

/// Steps Rapier along a prediction, and lists how far the body is from it after 0, 1, 2... steps.
fn misses(
    physics: &mut PhysicsWorld,
    body: RigidBodyHandle,
    path: &Prediction<f32, D>,
) -> Vec<f32> {
    let later = path.positions()[1..].iter().map(|&predicted| {
        physics.step();
        physics.bodies[body].center_of_mass().distance(predicted.into())
    });
    std::iter::once(0.0).chain(later).collect()
}

fn worst(values: &[f32]) -> f32 {
    assert!(!values.is_empty() && values.iter().all(|value| value.is_finite()));
    values.iter().copied().fold(f32::MIN, f32::max)
}

/// Rapier with ropes, stepped as a game steps them.
struct Game {
    physics: PhysicsWorld,
    world: World<D>,
    coupling: Coupling,
}

impl Game {
    fn new(physics: PhysicsWorld) -> Self {
        Self { world: World::new(physics.gravity).unwrap(), physics, coupling: Coupling::new() }
    }

    fn run(&mut self, steps: usize) {
        for _ in 0..steps {
            self.coupling.step(&mut self.world, &mut self.physics).unwrap();
            self.physics.step();
        }
    }

    fn tie(&mut self, rope: RopeId, index: i32, body: RigidBodyHandle) -> bolas::StickId {
        let particle = self.world.rope(rope).unwrap().particle(index).unwrap();
        self.coupling.tie(&mut self.world, &self.physics, particle, body).unwrap()
    }

    fn points(&self, rope: RopeId) -> Vec<Vector> {
        self.world.rope(rope).unwrap().positions().map(Vector::from).collect()
    }

    /// By parry, from a point to the nearest collider. Negative inside.
    fn clearance(&self, point: Vector) -> f32 {
        let gaps = self.physics.all_colliders().map(|(_, collider)| {
            let nearest = collider.shape().project_point(collider.position(), point, false);
            let side = if nearest.is_inside { -1.0 } else { 1.0 };
            side * nearest.point.distance(point) - collider.contact_skin()
        });
        gaps.fold(f32::MAX, f32::min)
    }
}
