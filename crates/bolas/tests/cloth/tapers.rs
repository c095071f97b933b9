//! Tapered capsules, against each kernel and against shots.

use super::*;
use bolas::{Body, Doubt, Engine, Obstacle, Obstacles, Predictor, Rope, Shot, Sweep};
use glam::Vec3;

const RADII: [f32; 2] = [0.3, 0.05];
const ENDS: [Vec3; 2] = [Vec3::new(-0.6, 0.0, 0.0), Vec3::new(0.6, 0.0, 0.0)];

fn limb() -> Obstacle<3> {
    Obstacle::capsule(ENDS[0].to_array(), ENDS[1].to_array(), RADII[0]).end_radius(RADII[1])
}

/// The distance from the union of the balls along the limb.
fn gap(point: [f32; 3]) -> f32 {
    let gaps = (0..=400).map(|at| at as f32 / 400.0).map(|along| {
        ENDS[0].lerp(ENDS[1], along).distance(point.into())
            - RADII[0]
            - (RADII[1] - RADII[0]) * along
    });
    gaps.fold(f32::MAX, f32::min)
}

/// The least gap along the lines between pairs of points.
fn least_gap(lines: impl Iterator<Item = [[f32; 3]; 2]>) -> f32 {
    let points = lines
        .flat_map(|[a, b]| (0..=16).map(move |at| Vec3::from(a).lerp(b.into(), at as f32 / 16.0)));
    points.map(|point| gap(point.to_array())).fold(f32::MAX, f32::min)
}

#[test]
fn a_rope_hangs_on_the_true_surface_in_each_kernel() {
    for x in [-0.4, 0.0, 0.45] {
        for kernel in ["chain", "network", "lines"] {
            let mut world = world();
            world.obstacles_mut().add(&limb().friction(1.0)).unwrap();
            let rope = Rope::new([x, 0.4, -0.9], [x, 0.4, 0.9]).segments(9).pins([]).radius(0.02);
            let rope = world.add_rope(&rope.friction(1.0).damping(3.0).sleeps(false)).unwrap();
            let ends = [0, -1].map(|at| world.rope(rope).unwrap().particle(at).unwrap());
            for end in ends.into_iter().filter(|_| kernel != "chain") {
                let at = world.particle(end).unwrap().position();
                let tag = if kernel == "lines" {
                    let tag = Cloth::grid(at, [0.05, 0.0, 0.0], [0.0, -0.05, 0.0], [2, 2]);
                    let tag = world.add_cloth(&tag.mass(0.1).layers([])).unwrap();
                    particle(&world, tag, 0)
                } else {
                    world.add_particle(&bolas::Particle::new(at).mass(0.1)).unwrap()
                };
                world.join(end, tag).unwrap();
            }
            run(&mut world, 180);
            let rope = world.rope(rope).unwrap();
            let places = Vec::from_iter(rope.positions());
            assert_eq!(rope.cost().kernel, kernel);
            let least = least_gap(places.windows(2).map(|ends| [ends[0], ends[1]]));
            assert!((least - 0.02).abs() < 0.002, "{kernel} at {x}: {least}");
        }
    }
}

#[test]
fn a_coarse_cloth_drapes_on_it_whether_it_stands_or_a_body_carries_it() {
    for (side, is_carried) in [(6, false), (13, false), (7, true)] {
        let mut world = world();
        let limb = world.obstacles_mut().add(&limb().friction(1.0)).unwrap();
        if is_carried {
            let body = world.add_body(&Body::new([0.0; 3], 1e9)).unwrap();
            world.tie_obstacle(limb, body).unwrap();
            world.set_gravity([0.0; 3]).unwrap();
            world.set_wind([0.0, -3.0, 0.0]).unwrap();
        }
        let cloth = level(0.4, side).radius(0.02).friction(1.0).damping(3.0).drag(0.0);
        let cloth = world.add_cloth(&cloth).unwrap();
        run(&mut world, 150);
        let place = |id| world.particle(id).unwrap().position();
        let edges = || world.cloth(cloth).unwrap().edges().map(|(ends, _)| ends.map(place));
        assert!(least_gap(edges()) > 0.017, "{side}: {}", least_gap(edges()));
        // It lies on the thin half too, where a plain capsule would hold it off.
        assert_under(least_gap(edges().filter(|ends| ends[0][0] > 0.1)), 0.06);
    }
}

#[test]
fn a_fast_rope_does_not_pass_through_the_thin_end() {
    let mut world = World::new([0.0; 3]).unwrap();
    world.obstacles_mut().add(&limb()).unwrap();
    let rope = Rope::new([0.45, 1.0, -2.0], [0.45, 1.0, 2.0]).segments(7).pins([]).friction(1.0);
    let rope = world.add_rope(&rope).unwrap();
    for id in world.rope(rope).unwrap().particles().to_vec() {
        world.set_velocity(id, [0.0, -40.0, 0.0]).unwrap();
    }
    run(&mut world, 2);
    let middle = world.rope(rope).unwrap().positions().skip(3).take(2);
    assert!(middle.map(|at| at[1]).sum::<f32>() > 0.0);
}

#[test]
fn in_2d_a_rope_lies_along_its_slope() {
    let mut world = World::new([0.0, -G]).unwrap();
    world
        .obstacles_mut()
        .add(&Obstacle::capsule([-0.6, 0.0], [0.6, 0.0], 0.3).end_radius(0.05))
        .unwrap();
    let rope = Rope::new([-0.4, 0.4], [0.4, 0.4]).segments(6).pins([]).radius(0.02).friction(1.0);
    let rope = world.add_rope(&rope).unwrap();
    run(&mut world, 120);
    world
        .rope(rope)
        .unwrap()
        .positions()
        .for_each(|[x, y]| assert_close(gap([x, y, 0.0]), 0.02, 0.05));
}

#[test]
fn sweeps_and_shots_meet_its_surface_and_trust_ends_there() {
    let mut obstacles = Obstacles::new();
    obstacles.add(&limb()).unwrap();
    for x in [-0.8_f32, -0.2, 0.5] {
        let touch =
            Sweep::new([x, 2.0, 0.0], [x, -2.0, 0.0], 0.1).cast(&obstacles).unwrap().unwrap();
        assert_under(gap(touch.point().map(|own| own as f32)).abs(), 1e-4);
    }
    for name in ["ideal", "rapier", "jolt", "godot-physics"] {
        let engine = Engine::named(name).unwrap().gravity([0.0, -10.0, 0.0]);
        let shot = Shot::new([0.2, 2.0, 0.0], [0.0; 3]).radius(0.1);
        let path = Predictor::new(&engine).obstacles(&obstacles).steps(60).predict(&shot).unwrap();
        assert_eq!(path.doubt(), Some(Doubt::IdealBounce), "{name}");
        assert!((30..=path.hits()[0].step).contains(&path.trusted_steps()), "{name}");
    }
}

#[test]
fn one_end_may_swallow_the_other_and_bad_radii_are_refused() {
    let mut obstacles = Obstacles::new();
    obstacles.add(&Obstacle::capsule([0.0, 0.0], [0.1, 0.0], 0.2).end_radius(1.0)).unwrap();
    let touch = Sweep::new([0.1, 3.0], [0.1, 0.0], 0.0).cast(&obstacles).unwrap().unwrap();
    assert_close(touch.point()[1] as f32, 1.0, 1e-6);
    let capsule = || Obstacle::capsule([0.0, 0.0], [1.0, 0.0], 0.2);
    for bad in [
        capsule().end_radius(-1.0),
        capsule().end_radius(f64::NAN),
        Obstacle::ball([0.0; 2], 1.0).end_radius(0.5),
    ] {
        assert_eq!(obstacles.add(&bad).unwrap_err().field(), "end_radius");
    }
}
