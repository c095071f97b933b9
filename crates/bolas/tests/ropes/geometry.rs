//! Ropes and cloth among geometry that the game keeps.

use crate::*;
use bolas::{Body, Cloth, Geometry, Obstacle, ObstacleId, Obstacles, Rope, Vicinity};

/// Hands over every shape, whatever is asked for.
struct Shapes<const D: usize>(Vec<Obstacle<D>>);

impl<const D: usize> Geometry<D> for Shapes<D> {
    fn shapes(&self, vicinity: &mut Vicinity<'_, D>) {
        for (id, shape) in (1 << 32..).zip(&self.0) {
            vicinity.add(ObstacleId::from_bits(id), 0, shape);
        }
    }
}

fn floor(height: f32) -> Shapes<2> {
    Shapes(vec![Obstacle::cuboid([0.0, height - 1.0], [9.0, 1.0])])
}

fn loose_rope() -> Rope<2> {
    Rope::new([-1.0, 0.3], [1.0, 0.3]).pins([]).radius(0.02)
}

fn run_among<const D: usize>(world: &mut World<D>, shapes: &Shapes<D>, steps: usize) {
    (0..steps).for_each(|_| world.step_among(DT, shapes).unwrap());
}

#[test]
fn a_rope_meets_lent_shapes_as_it_meets_the_same_obstacles() {
    let shapes = [
        Obstacle::chain([[-3.0, 0.0], [-0.5, -0.6], [0.2, -0.3], [3.0, -0.8]]).friction(0.9),
        Obstacle::ball([-0.5, -1.0], 0.4).velocity([0.0, 0.8]),
        Obstacle::ball([0.6, -1.0], 0.3).track([(0.5, [0.6, -1.0]), (1.0, [0.6, -0.2])]),
    ];
    let (mut own, mut guest, mut lent) = (world(), world(), Obstacles::new());
    for shape in &shapes {
        own.obstacles_mut().add(shape).unwrap();
        lent.add(shape).unwrap();
    }
    let ropes = [&mut own, &mut guest].map(|world| world.add_rope(&loose_rope()).unwrap());
    for _ in 0..40 {
        own.advance(2.0 * DT).unwrap();
        lent.set_time(guest.time()).unwrap();
        guest.advance_among(2.0 * DT, &lent).unwrap();
        assert!(apart(&positions(&own, ropes[0]), &positions(&guest, ropes[1])) < 1e-3);
    }
    assert!(positions(&guest, ropes[1]).iter().any(|[_, y]| *y > 0.3), "the ball lifts it");
}

#[test]
fn a_rope_sleeps_on_a_lent_shape_until_that_moves_or_goes() {
    let mut world = world();
    let rope = world.add_rope(&loose_rope()).unwrap();
    for height in [0.0, -0.05, -0.5] {
        run_among(&mut world, &floor(height), 120);
        assert!(world.rope(rope).unwrap().is_asleep());
        assert!((tip(&world, rope)[1] - height - 0.02).abs() < 1e-3);
    }
    run(&mut world, 30);
    assert!(tip(&world, rope)[1] < -1.5);
}

#[test]
fn cloth_lies_on_lent_triangles() {
    let [a, b, c, d] = [[-2.0, 0.0, -2.0], [2.0, 0.0, -2.0], [2.0, 0.0, 2.0], [-2.0, 0.0, 2.0]];
    let ground = Shapes(vec![Obstacle::triangle([a, b, c]), Obstacle::triangle([a, c, d])]);
    let mut world = World::new([0.0, -G, 0.0]).unwrap();
    let sheet = Cloth::grid([-0.5, 1.0, -0.5], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [8, 8]);
    let cloth = world.add_cloth(&sheet.pins([]).radius(0.01)).unwrap();
    run_among(&mut world, &ground, 150);
    assert!(world.cloth(cloth).unwrap().positions().all(|[_, y, _]| (y - 0.01).abs() < 2e-3));
}

#[test]
fn a_lent_shape_is_not_taken_for_the_obstacle_with_its_id() {
    let mut world = world();
    let rope = world.add_rope(&loose_rope()).unwrap();
    let shape = world.obstacles_mut().add(&Obstacle::ball([5.0, 0.0], 0.1)).unwrap();
    assert_eq!(shape.to_bits(), 1 << 32);
    let body = world.add_body(&Body::new([5.0, 0.0], 1.0)).unwrap();
    world.tie_obstacle(shape, body).unwrap();
    run_among(&mut world, &floor(0.0), 30);
    assert!((tip(&world, rope)[1] - 0.02).abs() < 1e-3);
    assert_eq!(world.impulse_on(shape).unwrap().linear, [0.0; 2]);
}

#[test]
fn a_bad_lent_shape_is_refused_and_the_others_still_hold() {
    let (mut world, mut shapes) = (world(), floor(0.0));
    let rope = world.add_rope(&loose_rope()).unwrap();
    shapes.0.insert(0, Obstacle::ball([0.0, 0.0], f32::NAN));
    for _ in 0..30 {
        assert_eq!(world.step_among(DT, &shapes).unwrap_err().field(), "radius");
    }
    assert!((tip(&world, rope)[1] - 0.02).abs() < 1e-3);
    assert_eq!(world.step_among(0.0, &()).unwrap_err().field(), "dt");
}

/// Triangles that share an id.
struct Mesh(Vec<[[f32; 3]; 3]>);

impl Geometry<3> for Mesh {
    fn shapes(&self, vicinity: &mut Vicinity<'_, 3>) {
        for (part, &corners) in (0..).zip(&self.0) {
            vicinity.add(ObstacleId::from_bits(0), part, &Obstacle::triangle(corners));
        }
    }
}

#[test]
fn no_tip_or_ridge_of_a_mesh_slips_between_the_particles_of_a_coarse_cloth() {
    let foot = |side: u8| f32::from(side % 24) * std::f32::consts::TAU / 24.0;
    let foot = |side| [0.05 * foot(side).cos(), -2.0, 0.05 * foot(side).sin()];
    let needle = (0..24).map(|side| [[0.0; 3], foot(side), foot(side + 1)]).collect();
    let ridge = [-0.3, 0.3].map(|x| [[0.0, 0.0, -2.0], [0.0, 0.0, 2.0], [x, -2.0, 0.0]]).to_vec();
    for mesh in [Mesh(needle), Mesh(ridge)] {
        let mut world = World::new([0.0, -G, 0.0]).unwrap();
        let sheet = Cloth::grid([-0.5, 0.1, -0.5], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [6, 6]);
        let cloth = world.add_cloth(&sheet.pins([]).friction(1.0).drag(0.0)).unwrap();
        (0..40).for_each(|_| world.step_among(DT, &mesh).unwrap());
        let top =
            world.cloth(cloth).unwrap().positions().fold(f32::MIN, |top, [_, y, _]| top.max(y));
        assert!(top > -0.2, "it fell to {top}");
    }
}
