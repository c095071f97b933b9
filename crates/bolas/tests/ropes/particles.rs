use crate::*;
use bolas::{Engine, Event, Fields, Obstacle, Particle, Planet, Rope, Shot, Stick};

#[test]
fn a_lone_particle_follows_the_verlet_engine_even_beside_an_obstacle() {
    for (damping, has_wall) in [(0.0, false), (0.7, false), (0.7, true)] {
        let mut world = world();
        if has_wall {
            world.obstacles_mut().add(&Obstacle::plane([-0.05, 0.0], [1.0, 0.0])).unwrap();
        }
        let particle = world
            .add_particle(&Particle::new([0.0, 1.0]).velocity([0.1, 12.0]).damping(damping))
            .unwrap();
        let engine = Engine::named("verlet").unwrap().gravity([0.0, -G]);
        let flight = Shot::new([0.0, 1.0], [0.1, 12.0]).damping(damping).flight(&engine).unwrap();
        for step in 1..=240 {
            run(&mut world, 1);
            assert!(
                distance(world.particle(particle).unwrap().position(), flight.position(step))
                    < 1e-4
            );
        }
    }
}

#[test]
fn mass_weighs_a_correction_and_never_gravity() {
    let mut world = world();
    let [light, heavy] = [(0.0, 1.0), (1.11, 10.0)]
        .map(|(x, mass)| world.add_particle(&Particle::new([x, 0.0]).mass(mass)).unwrap());
    let at = |world: &World<2>| [light, heavy].map(|id| world.particle(id).unwrap().position());
    run(&mut world, 30);
    assert_eq!(at(&world)[0][1], at(&world)[1][1]);
    world.add_stick(&Stick::new(light, heavy).length(1.0)).unwrap();
    run(&mut world, 1);
    let [a, b] = at(&world);
    assert!(
        (a[0] - 0.10).abs() < 1e-4 && (b[0] - 1.10).abs() < 1e-4 && (a[1] - b[1]).abs() < 1e-5,
        "{a:?} {b:?}"
    );
}

#[test]
fn any_particle_of_a_rope_can_be_pinned_and_let_go() {
    let mut world = world();
    let rope = world.add_rope(&Rope::new([0.0, 0.0], [2.0, 0.0]).pins([]).damping(3.0)).unwrap();
    let middle = end(&world, rope, 10);
    world.pin(middle).unwrap();
    run(&mut world, 400);
    assert_eq!(world.particle(middle).unwrap().position(), [1.0, 0.0]);
    assert_close(world.particle(middle).unwrap().pin_force()[1], -G, 0.01);
    world.unpin(middle).unwrap();
    run(&mut world, 30);
    assert!(world.particle(middle).unwrap().position()[1] < -0.5);
    assert_eq!(world.particle(middle).unwrap().pin_force(), [0.0; 2]);
}

#[test]
fn a_planet_pulls_a_rope_and_its_surface_holds_it() {
    let mut world = World::new([0.0, 0.0]).unwrap();
    world
        .set_fields(&Fields::new().planet(Planet::inverse_square([0.0, 0.0], 40.0).radius(2.0)))
        .unwrap();
    let rope = world.add_rope(&Rope::new([3.0, -1.0], [3.0, 1.0]).pins([]).radius(0.02)).unwrap();
    run(&mut world, 240);
    let heights = positions(&world, rope).into_iter().map(|at| distance(at, [0.0; 2]) - 2.02);
    assert!(heights.clone().all(|height| (-1e-3..0.1).contains(&height)));
    assert!(heights.filter(|height| *height < 2e-3).count() > 17);
}

#[test]
fn a_runaway_is_set_aside_and_the_rest_go_on() {
    let mut world = world();
    world
        .set_fields(&Fields::new().planet(Planet::inverse_square([50.0, 0.0], 1e30).range(1.0)))
        .unwrap();
    let doomed = world.add_rope(&Rope::new([50.1, 0.0], [50.5, 0.0])).unwrap();
    let healthy = world.add_rope(&Rope::new([0.0, 0.0], [1.0, 0.0])).unwrap();
    let start = positions(&world, doomed);
    run(&mut world, 1);
    assert_eq!(world.events(), [Event::RopeSetAside(doomed)]);
    run(&mut world, 20);
    assert_eq!(positions(&world, doomed), start);
    assert!(tip(&world, healthy)[1] < -0.4);
}
