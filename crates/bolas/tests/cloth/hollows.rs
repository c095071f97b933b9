//! Obstacles that keep things inside.

use super::*;
use bolas::{Anchor, Doubt, Engine, Obstacle, Obstacles, Particle, Predictor, Rope, Shot, Sweep};
use glam::{Vec3, vec3};

/// How far a point is inside a hollow.
type Depth = fn(Vec3) -> f32;

/// Each is around the origin.
fn hollows() -> [(Obstacle<3>, Depth); 4] {
    let capsule = Obstacle::capsule([-0.5, 0.0, 0.0], [0.5, 0.0, 0.0], 0.8);
    let cone = |at: Vec3| {
        let depths = (0..=100).map(|step| step as f32 / 100.0);
        depths.map(|t| 0.8 - 0.2 * t - at.distance(Vec3::X * (t - 0.5))).fold(f32::MIN, f32::max)
    };
    [
        (Obstacle::ball([0.0; 3], 1.0).inside(true), |at| 1.0 - at.length()),
        (capsule.clone().inside(true), |at| 0.8 - at.distance(Vec3::X * at.x.clamp(-0.5, 0.5))),
        (capsule.inside(true).end_radius(0.6), cone),
        (Obstacle::cuboid([0.0; 3], [0.9, 0.7, 0.6]).inside(true), |at| {
            (vec3(0.9, 0.7, 0.6) - at.abs()).min_element()
        }),
    ]
}

#[test]
fn ropes_particles_and_cloth_stay_in_a_hollow_that_is_shaken_and_then_rest_on_it() {
    for (index, (hollow, depth)) in hollows().into_iter().enumerate() {
        // Gravity leans, so that things end in the box's corner.
        let mut world = World::new([5.0, -G, 5.0]).unwrap();
        let anchor = world.add_anchor(&Anchor::new([0.0; 3])).unwrap();
        let hollow = world.obstacles_mut().add(&hollow).unwrap();
        world.attach_obstacle(hollow, anchor).unwrap();
        let rope = Rope::new([-0.4, 0.1, 0.0], [0.4, 0.1, 0.0])
            .segments(10)
            .pins([])
            .radius(0.02)
            .damping(1.0);
        let ropes = [&rope, &rope].map(|rope| world.add_rope(rope).unwrap());
        let bead = Particle::new([0.4, 0.1, 0.0]).radius(0.02).damping(1.0).mass(0.1);
        let beads = [&bead, &bead].map(|bead| world.add_particle(bead).unwrap());
        world.join(world.rope(ropes[1]).unwrap().particle(-1).unwrap(), beads[1]).unwrap();
        let cloth = Cloth::grid([-0.3, 0.0, -0.3], [0.6, 0.0, 0.0], [0.0, 0.0, 0.6], [7, 7]);
        let cloth = world.add_cloth(&cloth.radius(0.02)).unwrap();
        let depths = |world: &World<3>, center: Vec3| {
            let rope = |id| Vec::from_iter(world.rope(id).unwrap().positions());
            let bead = vec![world.particle(beads[0]).unwrap().position()];
            [rope(ropes[0]), rope(ropes[1]), bead, positions(world, cloth)].map(|places| {
                places.into_iter().map(|at| depth(Vec3::from(at) - center)).fold(f32::MAX, f32::min)
            })
        };
        for step in 1..=120 {
            let center = Vec3::X * 0.4 * (1.0 - (step as f32 * std::f32::consts::TAU / 30.0).cos());
            world.move_anchor(anchor, center.to_array()).unwrap();
            run(&mut world, 1);
            let depths = depths(&world, center);
            assert!(depths.iter().all(|depth| *depth > 0.0), "{index} at {step}: {depths:?}");
        }
        let mut copy = restored(&world);
        [&mut world, &mut copy].into_iter().for_each(|world| run(world, 240));
        assert!(world.save() == copy.save());
        let depths = depths(&world, Vec3::ZERO);
        assert!(depths.iter().all(|depth| (depth - 0.02).abs() < 0.002), "{index}: {depths:?}");
    }
}

#[test]
fn a_sweep_from_inside_meets_the_wall() {
    let mut dice = Dice(3);
    for (hollow, depth) in hollows() {
        let mut obstacles = Obstacles::new();
        obstacles.add(&hollow).unwrap();
        for index in 0..50 {
            let mut point = |reach: f32| [(); 3].map(|()| dice.between(-reach, reach));
            let (from, way) = (
                if index == 0 { [0.0; 3] } else { point(0.25) },
                Vec3::from(point(1.0)).normalize(),
            );
            let touch =
                Sweep::new(from, (way * 9.0).to_array(), 0.1).cast(&obstacles).unwrap().unwrap();
            assert_close(
                depth(Vec3::from(from).lerp(way * 9.0, touch.fraction() as f32)),
                0.1,
                1e-3,
            );
        }
    }
}

#[test]
fn a_shot_is_trusted_only_until_it_touches_the_wall() {
    for (hollow, depth) in hollows() {
        let mut obstacles = Obstacles::new();
        obstacles.add(&hollow).unwrap();
        for name in ["ideal", "rapier", "jolt", "godot-physics"] {
            let engine = Engine::named(name).unwrap().gravity([0.0, -10.0, 0.0]);
            let shot = Shot::new([0.0; 3], [1.5, 2.0, 0.5]).radius(0.1).restitution(0.5);
            let path =
                Predictor::new(&engine).obstacles(&obstacles).steps(200).predict(&shot).unwrap();
            let depths = Vec::from_iter(
                path.positions().iter().map(|at| depth(at.map(|own| own as f32).into())),
            );
            assert_eq!(path.doubt(), Some(Doubt::IdealBounce), "{name}");
            assert!(
                depths[..=path.trusted_steps()].iter().all(|depth| *depth > 0.099)
                    && path.trusted_steps() > 10,
                "{name}"
            );
            assert!(depths.iter().all(|depth| *depth > 0.0), "{name}");
        }
    }
}

#[test]
fn only_some_shapes_have_an_inside() {
    let rounded = Obstacle::cuboid([0.0; 2], [1.0; 2]).radius(0.1);
    for bad in [rounded, Obstacle::plane([0.0; 2], [0.0, 1.0])] {
        assert_eq!(Obstacles::new().add(&bad.inside(true)).unwrap_err().field(), "inside");
    }
}
