use crate::*;
use bolas::{
    Anchor, Body, ErrorKind, Event, Obstacle, Particle, ParticleId, Placement, Rope, Stick,
    Teleport,
};

fn mass_of(world: &World<2>, rope: RopeId) -> f32 {
    world.rope(rope).unwrap().particles().iter().map(|&id| world.particle(id).unwrap().mass()).sum()
}

#[test]
fn a_rope_holds_below_its_rating_and_breaks_once_above_it() {
    for load in [40.0, 60.0] {
        let mut world = world();
        let rope = Rope::new([0.0, 0.0], [0.0, -2.0]).mass(0.001).break_force(500.0).damping(0.0);
        let rope = world.add_rope(&rope).unwrap();
        let (weight, mut breaks) = (end(&world, rope, -1), Vec::new());
        for step in 1..=180 {
            world.set_mass(weight, load * (step as f32 / 60.0).min(1.0)).unwrap();
            run(&mut world, 1);
            breaks.extend_from_slice(world.events());
        }
        if load == 40.0 {
            assert_eq!(breaks, []);
            assert_close(world.rope(rope).unwrap().tensions().last().unwrap(), 392.4, 1e-3);
            continue;
        }
        let [Event::RopeBroke { piece, force, .. }] = breaks[..] else { panic!("{breaks:?}") };
        assert!((500.0..515.0).contains(&force));
        assert_eq!(world.particle(weight).unwrap().rope().unwrap().0, piece);
        let before = world.particle(weight).unwrap().velocity()[1];
        run(&mut world, 60);
        assert_close(world.particle(weight).unwrap().velocity()[1] - before, -G, 1e-3);
    }
}

#[test]
fn a_stick_breaks_and_its_id_goes_stale() {
    let mut world = world();
    let hook = world.add_particle(&Particle::new([0.0, 0.0]).pinned(true)).unwrap();
    let bob = world.add_particle(&Particle::new([1.0, 0.0])).unwrap();
    // A pendulum let go level pulls with three times its weight at the bottom.
    let stick = world.add_stick(&Stick::new(hook, bob).break_force(2.9 * G)).unwrap();
    while world.events().is_empty() && world.time() < 1.0 {
        run(&mut world, 1);
    }
    assert!(
        matches!(world.events(), [Event::StickBroke { stick: broken, .. }] if *broken == stick)
    );
    assert!(world.particle(bob).unwrap().position()[1] < -0.95);
    assert_eq!(world.stick(stick).unwrap_err().kind(), ErrorKind::StaleId);
}

#[test]
fn a_cut_keeps_every_id_and_the_length_and_mass() {
    let mut world = world();
    let rope = world.add_rope(&Rope::new([0.0, 0.0], [2.0, 0.0]).weight(7, 3.0)).unwrap();
    run(&mut world, 20);
    let (ids, points) = (world.rope(rope).unwrap().particles().to_vec(), positions(&world, rope));
    let piece = world.cut(rope, 7).unwrap();
    assert!(ids.iter().zip(points).all(|(&id, at)| world.particle(id).unwrap().position() == at));
    assert_eq!(world.particle(ids[8]).unwrap().rope(), Some((piece, 1)));
    assert_close(mass_of(&world, rope) + mass_of(&world, piece), 4.0, 1e-5);
    assert_close(world.rope(rope).unwrap().rest_length(), 0.75, 1e-5);
    assert_close(world.rope(piece).unwrap().rest_length(), 1.25, 1e-5);
    assert_eq!(world.cut(rope, 8).unwrap_err().field(), "segment");
    world.remove_rope(piece).unwrap();
    assert_eq!(world.particle(ids[8]).unwrap_err().kind(), ErrorKind::StaleId);
    assert_eq!(world.rope(piece).unwrap_err().field(), "rope");
}

#[test]
fn a_winch_lifts_and_lowers_a_load_smoothly_from_either_end() {
    for (ends, winch, load) in
        [([[0.0, 0.0], [0.0, -5.0]], 0, -1), ([[0.0, -5.0], [0.0, 0.0]], -1, 0)]
    {
        let mut world = world();
        let rope = world
            .add_rope(&Rope::new(ends[0], ends[1]).pins([winch]).weight(load, 100.0).damping(0.0))
            .unwrap();
        let (winch, load) = (end(&world, rope, winch), end(&world, rope, load));
        for (length, velocity) in [(1.0, 2.0), (7.0, -2.0)] {
            world.reel(winch, length, 2.0).unwrap();
            for step in 0..240 {
                run(&mut world, 1);
                assert!(stretch(&world, rope) < 1e-3);
                // Starting and stopping take 0.4 s, which adds or takes off half the weight.
                let pull = -world.particle(winch).unwrap().pin_force()[1] / (101.0 * G);
                assert!(step < 4 || (0.35..1.65).contains(&pull), "step {step}: {pull}");
                if (35..110).contains(&step) {
                    assert_close(world.particle(load).unwrap().velocity()[1], velocity, 0.005);
                    assert_close(world.particle(winch).unwrap().pin_force()[1], -101.0 * G, 0.02);
                }
            }
            assert_close(world.particle(load).unwrap().position()[1], -length, 2e-3);
            assert_close(mass_of(&world, rope), 100.0 + length / 5.0, 1e-4);
        }
    }
}

#[test]
fn a_winch_stalls_at_a_weight() {
    let mut world = world();
    let rope = world.add_rope(&Rope::new([0.0, 0.0], [0.0, -2.0]).weight(10, 1.0)).unwrap();
    let weight = end(&world, rope, 10);
    world.reel(end(&world, rope, 0), 0.0, 1.0).unwrap();
    run(&mut world, 200);
    assert_eq!(world.particle(weight).unwrap().rope(), Some((rope, 1)));
    assert_eq!(world.reel(weight, 1.0, 1.0).unwrap_err().field(), "end");
}

#[test]
fn a_hand_drags_a_rope_but_cannot_over_pull_it() {
    let mut world = world();
    let rope = world.add_rope(&Rope::new([0.0, 0.0], [0.0, -2.0]).damping(2.0)).unwrap();
    let held = end(&world, rope, -1);
    world.grab(held, [1.0, 0.0], 200.0).unwrap();
    run(&mut world, 180);
    assert!(distance(tip(&world, rope), [1.0, 0.0]) < 1e-3);
    world.grab(held, [9.0, 0.0], 200.0).unwrap();
    run(&mut world, 180);
    assert!(stretch(&world, rope) < 1e-4);
    assert_close(world.particle(end(&world, rope, 0)).unwrap().pin_force()[0], 200.0, 0.01);
    world.release(held).unwrap();
    run(&mut world, 120);
    assert!(tip(&world, rope)[1] < -1.5);
}

#[test]
fn a_weak_hand_brings_a_load_to_rest_without_swinging_past() {
    for max_force in [20.0, 1000.0, f32::INFINITY] {
        let mut world = World::new([0.0, 0.0]).unwrap();
        let load = world.add_particle(&Particle::new([0.0, 0.0]).mass(2.0)).unwrap();
        world.push(load, [0.0, 2.0]).unwrap();
        world.grab(load, [3.0, 0.0], max_force).unwrap();
        for _ in 0..120 {
            run(&mut world, 1);
            let [x, _] = world.particle(load).unwrap().position();
            assert!(x < 3.15 || max_force.is_infinite(), "{x} under {max_force} N");
        }
        let left = distance(world.particle(load).unwrap().position(), [3.0, 0.0]);
        assert!(left < 1e-3, "{left} under {max_force} N");
    }
}

/// Every id leads where it should, and every number is finite and of a sane size.
fn assert_consistent(world: &World<2>) {
    for rope in world.ropes() {
        let view = world.rope(rope).unwrap();
        assert!(
            view.tensions().len() + 1 == view.particles().len()
                && view.tensions().all(f32::is_finite)
        );
        for (index, &id) in view.particles().iter().enumerate() {
            let particle = world.particle(id).unwrap();
            assert_eq!(particle.rope(), Some((rope, index)));
            let numbers = [particle.position(), particle.drawn_position(), particle.velocity()];
            assert!(numbers.as_flattened().iter().all(|number| number.abs() < 1e5), "{numbers:?}");
            assert!(
                particle.mass() > 0.0 && particle.pin_force().iter().all(|force| force.is_finite())
            );
        }
    }
    for stick in world.sticks() {
        let (from, to) = world.stick(stick).unwrap().particles();
        assert!(world.particle(from).is_ok() && to.is_none_or(|to| world.particle(to).is_ok()));
    }
    assert!(
        world.events().iter().all(|event| matches!(
            event,
            Event::RopeBroke { .. } | Event::StickBroke { .. } | Event::WinchStalled { .. }
        )),
        "{:?} at {}",
        world.events(),
        world.time()
    );
}

#[test]
fn ten_thousand_random_edits_leave_a_finite_and_consistent_world() {
    let (mut world, mut dice) = (world(), Dice(6));
    world.obstacles_mut().add(&Obstacle::plane([0.0, -3.0], [0.0, 1.0])).unwrap();
    world.obstacles_mut().add(&Obstacle::cuboid([1.0, -1.0], [0.4, 0.2]).spin(0.5)).unwrap();
    let mut anchor = world.add_anchor(&Anchor::new([0.0, 0.0])).unwrap();
    let mut body = world.add_body(&Body::new([0.0, 0.0], 5.0).radius(0.2)).unwrap();
    // Ids stay in this list after they go stale.
    let mut particles: Vec<ParticleId> = vec![ParticleId::from_bits(0)];
    let mut succeeded = 0;
    for _ in 0..10_000 {
        let ropes: Vec<RopeId> = world.ropes().chain([RopeId::from_bits(3)]).collect();
        let rope = ropes[dice.below(ropes.len())];
        particles.extend(
            world
                .rope(rope)
                .iter()
                .flat_map(|view| [0, -1, 1].map(|at| view.particle(at).unwrap())),
        );
        let [a, b] =
            [0; 2].map(|_| particles[particles.len() - 1 - dice.below(particles.len().min(12))]);
        let [here, there] = [0; 2].map(|_| [dice.between(-2.0, 2.0), dice.between(-2.0, 2.0)]);
        let amount = dice.between(0.1, 3.0);
        let result = match dice.below(20) {
            _ if ropes.len() > 8 => world.remove_rope(rope),
            0 | 1 => {
                let new =
                    Rope::new(here, there).segments(2 + dice.below(10)).break_force(300.0 * amount);
                world
                    .add_rope(
                        &new.bend(dice.below(2) as f32)
                            .pose(dice.below(2) as f32)
                            .hits_ropes(amount < 0.5),
                    )
                    .map(drop)
            }
            2 => world.add_particle(&Particle::new(here).mass(amount)).map(|id| particles.push(id)),
            3 => world.cut(rope, dice.below(6)).map(drop),
            4 => world.join(a, b).map(drop),
            5 => world.add_stick(&Stick::new(a, b).break_force(100.0)).map(drop),
            6 if amount < 1.5 => {
                world.sticks().last().map_or(Ok(()), |stick| world.make_eyelet(stick, amount / 3.0))
            }
            6 => world.sticks().last().map_or(Ok(()), |stick| world.remove_stick(stick)),
            7 => world.pin(a),
            8 => world.unpin(a).and(world.release(b)),
            9 => world.attach(a, anchor),
            10 if amount > 2.5 => world.spool(a, amount, 1.0),
            10 => world.reel(a, amount, 2.0),
            11 => world.grab(a, here, 50.0),
            12 => world.push(a, here.map(|part| part * 0.1)),
            13 => world.move_anchor(
                anchor,
                Placement::at(here.map(|part| part * 0.1)).angle(amount * 0.1),
            ),
            14 => world.teleport(
                anchor,
                here.map(|part| part * 0.1),
                [Teleport::Keep, Teleport::Reset][dice.below(2)],
            ),
            15 => world.remove_rope(rope).or(world.remove_particle(a)),
            16 => world.tie(a, body).map(drop),
            17 => world.set_mass(a, amount * amount),
            18 => world
                .remove_anchor(anchor)
                .and_then(|()| {
                    world.add_anchor(&Anchor::new([0.0, 0.0]).motion_share(amount / 3.0))
                })
                .map(|id| anchor = id),
            _ => world
                .remove_body(body)
                .and_then(|()| world.add_body(&Body::new(here, 5.0).radius(0.2)))
                .map(|id| body = id),
        };
        succeeded += usize::from(result.is_ok());
        world.advance(dice.between(0.0, 0.02)).unwrap();
        assert_consistent(&world);
    }
    assert!(succeeded > 6_000, "{succeeded}");
}
