use crate::*;
use bolas::{Body, Obstacle, Particle, ParticleId, Rope, Stick};

#[test]
fn two_ropes_that_hold_a_heavy_load_on_a_third_share_it_as_statics_says() {
    let mut world = world();
    let ropes = [
        Rope::new([-3.0, 4.0], [0.0, 0.0]),
        Rope::new([3.0, 4.0], [0.0, 0.0]),
        Rope::new([0.0, 0.0], [0.5, -2.0]).pins([]).weight(-1, 1000.0),
    ];
    let [left, right, drop] =
        ropes.map(|rope| world.add_rope(&rope.mass(0.1).damping(2.0)).unwrap());
    let knots =
        [left, right].map(|side| world.join(end(&world, side, -1), end(&world, drop, 0)).unwrap());
    for _ in 0..500 {
        run(&mut world, 1);
        assert!([left, right, drop].iter().all(|&rope| stretch(&world, rope) < 2e-4));
    }
    for (side, knot) in [left, right].into_iter().zip(knots) {
        assert_close(world.stick(knot).unwrap().tension(), 1000.0 * G / 1.6, 0.005);
        assert_close(
            world.particle(end(&world, side, 0)).unwrap().pin_force()[1],
            -500.0 * G,
            0.005,
        );
    }
}

#[test]
fn a_chain_of_sticks_moves_as_the_rope_that_it_copies() {
    let mut world = world();
    let rope = Rope::new([0.0, 0.0], [2.0, 0.0]).segments(10).weight(-1, 3.0);
    let rope = world.add_rope(&rope.internal_damping(0.0)).unwrap();
    let mut copy: Vec<ParticleId> = Vec::new();
    for index in 0..=10 {
        let own = world.particle(end(&world, rope, index)).unwrap();
        let particle =
            Particle::new(own.position()).mass(own.mass()).damping(0.1).pinned(index == 0);
        copy.push(world.add_particle(&particle).unwrap());
    }
    copy.windows(2).for_each(|pair| _ = world.add_stick(&Stick::new(pair[0], pair[1])).unwrap());
    run(&mut world, 60);
    let copied: Vec<_> = copy.iter().map(|&id| world.particle(id).unwrap().position()).collect();
    assert!(apart(&copied, &positions(&world, rope)) < 2e-3);
}

#[test]
fn any_tangle_of_sticks_keeps_its_lengths_and_its_momentum() {
    let mut dice = Dice(5);
    for case in 0..30 {
        let mut world = World::new([0.0; 3]).unwrap();
        let particles: Vec<ParticleId> = (0..4 + case)
            .map(|_| {
                let [position, velocity] = [0; 2].map(|_| [0; 3].map(|_| dice.between(-1.0, 1.0)));
                let mass = 100_f32.powf(dice.between(-1.0, 1.0));
                world.add_particle(&Particle::new(position).velocity(velocity).mass(mass)).unwrap()
            })
            .collect();
        let at =
            |world: &World<3>, index: usize| world.particle(particles[index]).unwrap().position();
        let mut sticks = Vec::new();
        for _ in 0..particles.len() * (1 + case % 4) {
            let (a, b) = (dice.below(particles.len()), dice.below(particles.len()));
            if world.add_stick(&Stick::new(particles[a], particles[b])).is_ok() {
                sticks.push((a, b, distance(at(&world, a), at(&world, b))));
            }
        }
        let momentum = |world: &World<3>| {
            let each = particles.iter().map(|&id| world.particle(id).unwrap());
            each.fold([0.0; 3], |sum, own| {
                [0, 1, 2].map(|axis| sum[axis] + own.mass() * own.velocity()[axis])
            })
        };
        let before = momentum(&world);
        for _ in 0..60 {
            run(&mut world, 1);
            sticks.iter().for_each(|&(a, b, rest)| {
                assert_close(distance(at(&world, a), at(&world, b)), rest, 2e-3)
            });
        }
        assert!(distance(before, momentum(&world)) < 0.05, "case {case}");
    }
}

#[test]
fn a_rope_joined_to_itself_closes_into_a_loop_and_stays_closed() {
    let mut world = world();
    let rope = world
        .add_rope(&Rope::new([0.0, 0.0], [0.5, 0.0]).length(3.0).segments(31).pins([4]))
        .unwrap();
    world.join(end(&world, rope, 0), end(&world, rope, -1)).unwrap();
    run(&mut world, 120);
    assert!(
        distance(positions(&world, rope)[0], tip(&world, rope)) < 1e-4
            && stretch(&world, rope) < 1e-3
    );
}

#[test]
fn a_knot_draws_its_ends_together_with_little_more_than_the_weight_of_the_rope() {
    for (span, segments) in [(1.0, 10), (3.0, 7), (6.0, 10), (6.0, 40), (20.0, 20)] {
        let (mut world, mass) = (World::new([0.0, -G]).unwrap(), 2.0);
        let [left, right] = [0.0, span].map(|x| {
            let rope = Rope::new([x, 0.0], [x, -span * 0.7]).segments(segments).mass(mass);
            world.add_rope(&rope.break_force(10.0 * 2.0 * mass * G)).unwrap()
        });
        let ends = [left, right].map(|rope| world.rope(rope).unwrap().particle(-1).unwrap());
        world.join(ends[0], ends[1]).unwrap();
        for _ in 0..240 {
            world.step(1.0 / 60.0).unwrap();
            assert!(world.events().is_empty(), "it breaks across {span} m");
        }
        let [a, b] = ends.map(|end| world.particle(end).unwrap().position());
        assert!((a[0] - b[0]).hypot(a[1] - b[1]) < 1e-3 * span);
    }
}

#[test]
fn sharing_a_pin_changes_nothing() {
    for (segments, has_cloth) in [(10, false), (20, true), (33, false), (33, true)] {
        let mut alone = World::new([0.0, -G, 0.0]).unwrap();
        let swing = Rope::new([1.0; 3], [3.0, 1.0, 1.0]).segments(segments).weight(-1, 100.0);
        let swing = alone.add_rope(&swing).unwrap();
        let mut together = alone.clone();
        let other = if has_cloth {
            let sheet = bolas::Cloth::grid([1.0; 3], [0.0, 0.0, 1.0], [0.0, -1.0, 0.0], [6; 2]);
            let sheet = together.add_cloth(&sheet.pin_top_edge()).unwrap();
            together.cloth(sheet).unwrap().particles()[0]
        } else {
            let taut = together.add_rope(&Rope::new([1.0; 3], [1.0, 1.0, 4.0]).pins([0, -1]));
            together.rope(taut.unwrap()).unwrap().particle(0).unwrap()
        };
        together.join(together.rope(swing).unwrap().particle(0).unwrap(), other).unwrap();
        let [alone, together] = [alone, together].map(|mut world| {
            (0..120).for_each(|_| world.step(1.0 / 60.0).unwrap());
            world.rope(swing).unwrap().positions().collect::<Vec<_>>()
        });
        assert_eq!(alone, together);
    }
}

#[test]
fn linked_islands_give_the_same_bits_on_any_number_of_threads() {
    let play = |threads: usize| {
        let (mut world, mut dice) = (world(), Dice(3));
        world.set_threads(threads).unwrap();
        world.obstacles_mut().add(&Obstacle::plane([0.0, -2.5], [0.0, 1.0])).unwrap();
        let mut ropes = Vec::new();
        for index in 0..90 {
            let (x, reach) = (8.0 * index as f32, dice.between(1.0, 3.0));
            let rope = Rope::new([x, 0.0], [x + reach, 0.0]).hits_ropes(index % 3 == 0);
            let rope = world.add_rope(&rope).unwrap();
            let (root, tip, place) =
                (end(&world, rope, 0), end(&world, rope, -1), [x + reach, 0.0]);
            match index % 4 {
                0 => {
                    let tail = Rope::new(place, [x + reach, 1.0]).pins([]).hits_ropes(true);
                    let tail = world.add_rope(&tail).unwrap();
                    world.join(tip, end(&world, tail, 0)).unwrap();
                }
                1 => {
                    let load = world.add_body(&Body::new(place, 30.0).inertia(2.0)).unwrap();
                    world.tie(tip, load).unwrap();
                }
                2 => {
                    let load = world.add_particle(&Particle::new([x + reach, 0.5])).unwrap();
                    world.add_stick(&Stick::new(tip, load).break_force(40.0)).unwrap();
                }
                _ => world.reel(root, 0.5, 1.0).unwrap(),
            }
            ropes.push(rope);
        }
        // Edits between steps must find everything back in its place.
        for rope in ropes.into_iter().step_by(11) {
            run(&mut world, 10);
            world.cut(rope, 1).unwrap();
        }
        world.save()
    };
    let alone = play(1);
    assert!([2, 5].into_iter().all(|threads| play(threads) == alone));
}
