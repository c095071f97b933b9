//! Rope that slides through eyelets: zip lines, tackle and lassos.

use super::*;
use bolas::{Body, Obstacle, Particle, Rope};
use std::f32::consts::{PI, TAU};

/// Threads a rope's particle through a new one, and returns that.
fn thread(world: &mut World<2>, at: ParticleId, mass: Option<f32>, friction: f32) -> ParticleId {
    let ring = Particle::new(position(world, at)).mass(mass.unwrap_or(1.0)).pinned(mass.is_none());
    let ring = world.add_particle(&ring).unwrap();
    let knot = world.join(ring, at).unwrap();
    world.make_eyelet(knot, friction).unwrap();
    ring
}

#[test]
fn a_rider_on_a_zip_line_keeps_his_energy_and_stays_on_the_ellipse() {
    for (segments, mass) in [(12, 80.0), (20, 80.0), (20, 900.0), (70, 30.0)] {
        let (mut world, ends) = (flat(), [[0.0, 0.0], [30.0, -4.0]]);
        let start = [2.0, -1.2];
        let spans = ends.map(|end| distance(end, start));
        let first = (segments as f32 * spans[0] / 30.0).ceil() as usize;
        let leg = |[a, b]: [[f32; 2]; 2], count: usize| {
            (0..count).map(move |at| {
                [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * at as f32 / count as f32)
            })
        };
        let points = leg([ends[0], start], first).chain(leg([start, ends[1]], segments - first));
        let cable = Rope::through(points.chain([ends[1]])).pins([0, -1]).mass(0.2).damping(0.0);
        let cable = world.add_rope(&cable).unwrap();
        let at = particle(&world, cable, first as i32);
        let rider = world.add_body(&Body::new(start, mass)).unwrap();
        let tie = world.tie(at, rider).unwrap();
        world.make_eyelet(tie, 0.0).unwrap();
        let mut furthest = 0.0_f32;
        for _ in 0..420 {
            run(&mut world, 1);
            let body = world.body(rider).unwrap();
            let (place, speed) = (body.placement().position(), size(body.velocity()));
            let head = place[1] + speed * speed / (2.0 * G) - start[1];
            assert!(furthest > 27.0 || (-0.2..0.02).contains(&head), "{head} at {place:?}");
            assert!(
                head < 0.02
                    && ends.iter().map(|end| distance(*end, place)).sum::<f32>()
                        < 1.001 * (spans[0] + spans[1])
            );
            furthest = furthest.max(place[0]);
        }
        assert!(furthest > 28.0, "{furthest}");
        assert_eq!(world.rope(cable).unwrap().particles().len(), segments + 1);
    }
}

#[test]
fn a_block_and_tackle_divides_the_force_and_the_speed_by_its_parts() {
    for (parts, friction) in [(2, 0.0), (4, 0.0), (2, 0.1), (4, 0.05)] {
        let (mut world, each) = (flat(), 20 / parts);
        let depth =
            |at: usize| (at % (2 * each)).min(2 * each - at % (2 * each)) as f32 / each as f32;
        let points = (0..=parts * each)
            .map(|at| [0.2 * at as f32 / (parts * each) as f32, -6.0 * depth(at)]);
        let rope =
            world.add_rope(&Rope::through(points).pins([0, -1]).mass(0.2).damping(0.0)).unwrap();
        let block = world.add_body(&Body::new([0.1, -6.5], 200.0).inertia(20.0)).unwrap();
        for turn in 1..parts {
            let at = particle(&world, rope, (turn * each) as i32);
            if turn % 2 == 0 {
                thread(&mut world, at, None, friction);
            } else {
                let tie = world.tie(at, block).unwrap();
                world.make_eyelet(tie, friction).unwrap();
            }
        }
        let drum = particle(&world, rope, 0);
        world.reel(drum, 1.0, 1.5).unwrap();
        run(&mut world, 60);
        let shares: f32 = (0..parts).map(|part| (-friction * PI * part as f32).exp()).sum();
        for _ in 0..240 {
            run(&mut world, 1);
            assert_close(pin_force(&world, drum), 200.0 * G / shares, 0.1);
            assert_close(world.body(block).unwrap().velocity()[1], 1.5 / parts as f32, 0.03);
        }
    }
}

#[test]
fn a_rope_runs_through_a_fixed_eyelet_until_its_end_jams() {
    for segments in [6, 20, 60] {
        let mut world = flat();
        let half = segments / 2;
        let points = (-half..=half)
            .map(|at: i32| [0.1 * at as f32 / half as f32, -2.0 * at.abs() as f32 / half as f32]);
        let rope =
            world.add_rope(&Rope::through(points).pins([]).weight(-1, 3.0).damping(1.0)).unwrap();
        let [end, middle, weight] = [0, half, -1].map(|at| particle(&world, rope, at));
        let ring = thread(&mut world, middle, None, 0.1);
        run(&mut world, 600);
        assert!(distance(position(&world, end), [0.0; 2]) < 2.0 / segments as f32);
        assert!(position(&world, weight)[1] < -3.6 && stretch(&world, rope) < 0.005);
        assert_close(pin_force(&world, ring), 5.0 * G, 0.05);
    }
}

#[test]
fn a_lasso_closes_round_a_post_and_holds() {
    for segments in [30, 60] {
        let mut world = flat();
        world.obstacles_mut().add(&Obstacle::ball([0.0, 0.6], 0.3)).unwrap();
        let (round, rest) = (segments * 2 / 3, segments / 3);
        let circle = (0..=round)
            .map(|at| at as f32 * TAU / round as f32)
            .map(|turn| [turn.sin(), -turn.cos()]);
        let tail = (1..=rest).map(|at| [0.0, -1.0 - PI * at as f32 / rest as f32]);
        let rope =
            Rope::through(circle.chain(tail)).pins([]).radius(0.02).weight(-1, 20.0).damping(2.0);
        let rope = world.add_rope(&rope).unwrap();
        let [honda, spoke, weight] = [0, round, -1].map(|at| particle(&world, rope, at));
        let knot = world.join(spoke, honda).unwrap();
        world.make_eyelet(knot, 0.1).unwrap();
        run(&mut world, 480);
        assert!(
            distance(position(&world, honda), [0.0, 0.6]) < 0.8,
            "{:?}",
            position(&world, honda)
        );
        assert!(
            (-8.0..-6.0).contains(&position(&world, weight)[1]) && stretch(&world, rope) < 0.005
        );
    }
}

#[test]
fn only_an_inner_particle_of_a_plain_rope_can_slide() {
    let mut world = flat();
    let plain = world.add_rope(&Rope::new([0.0, 0.0], [1.0, 0.0])).unwrap();
    let rod = world.add_rope(&Rope::new([0.0, 0.0], [1.0, 0.0]).twist(1.0)).unwrap();
    let knot = world.join(particle(&world, plain, -1), particle(&world, rod, 5)).unwrap();
    assert_eq!(world.make_eyelet(knot, 0.1).unwrap_err().field(), "stick");
    let knot = world.join(particle(&world, plain, 5), particle(&world, rod, 5)).unwrap();
    assert_eq!(world.make_eyelet(knot, -0.1).unwrap_err().field(), "friction");
}
