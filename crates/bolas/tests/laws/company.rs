//! What else is in a scene does not change how a rope or a net behaves.

use super::*;
use bolas::{Cloth, Particle, Rope, Stick};

#[test]
fn a_net_holds_a_person_whatever_its_size() {
    for (side, slack, load) in [
        (13_usize, 0.0, 80.0),
        (15, 0.0, 80.0),
        (19, 0.05, 80.0),
        (15, 0.0, 5.0),
        (15, 0.0, 3.0),
        (21, 0.02, 3.0),
    ] {
        let (mut world, gap, mut knots) = (solid(), 3.0 / (side - 1) as f32, Vec::new());
        for at in 0..side * side {
            let [row, column] = [at / side, at % side];
            let knot = Particle::new([row as f32 * gap, 0.0, column as f32 * gap]).damping(1.0);
            let knot =
                knot.mass(if at == side * side / 2 { load } else { 2.0 / (side * side) as f32 });
            knots.push(
                world
                    .add_particle(&knot.pinned(row % (side - 1) + column % (side - 1) == 0))
                    .unwrap(),
            );
            for before in [(column > 0).then(|| at - 1), at.checked_sub(side)].into_iter().flatten()
            {
                world
                    .add_stick(&Stick::new(knots[before], knots[at]).length(gap * (1.0 + slack)))
                    .unwrap();
            }
        }
        run(&mut world, 180);
        for stick in world.sticks() {
            let (from, to) = world.stick(stick).unwrap().particles();
            let length = distance(position(&world, from), position(&world, to.unwrap()));
            assert!(length < 1.01 * gap * (1.0 + slack), "{side} {load}: {}", length / gap);
        }
    }
}

/// The energy that a weight keeps in five seconds of swinging, and the greatest force on its pin.
fn swing(company: impl Fn(&mut World<3>, bolas::RopeId)) -> [f32; 2] {
    let mut world = solid();
    let rope =
        Rope::new([0.0; 3], [2.0, 0.0, 0.0]).weight(-1, 100.0).damping(0.0).internal_damping(0.0);
    let rope = world.add_rope(&rope).unwrap();
    company(&mut world, rope);
    let ([pin, weight], mut peak) = ([0, -1].map(|end| particle(&world, rope, end)), 0.0_f32);
    for _ in 0..300 {
        run(&mut world, 1);
        peak = peak.max(pin_force(&world, pin));
    }
    let head = position(&world, weight)[1] + size(velocity(&world, weight)).powi(2) / (2.0 * G);
    [1.0 + head / 2.0, peak]
}

#[test]
fn a_light_pennant_on_a_rope_hardly_changes_its_swing() {
    let alone = swing(|_, _| {});
    for (side, at) in [(4, 1), (8, 10), (12, 19)] {
        let with_cloth = swing(|world, rope| {
            let knot = particle(world, rope, at);
            let pennant =
                Cloth::grid(position(world, knot), [0.0, 0.0, 0.4], [0.0, -0.4, 0.0], [side; 2]);
            let pennant = world.add_cloth(&pennant.mass(0.02).drag(0.0).damping(0.0)).unwrap();
            world.join(knot, world.cloth(pennant).unwrap().particle(0).unwrap()).unwrap();
        });
        assert_close(with_cloth[0], alone[0], 0.1);
        assert_close(with_cloth[1], alone[1], 0.1);
    }
}

#[test]
fn a_rope_that_is_tied_to_a_cloth_still_hits_ropes() {
    for drop in [0.3, 1.5] {
        let mut world = solid();
        let line = Rope::new([-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]).pins([0, -1]).hits_ropes(true);
        let line = world.add_rope(&line).unwrap();
        let knot = particle(&world, line, 2);
        let flag = Cloth::grid(position(&world, knot), [0.2, 0.0, 0.0], [0.0, -0.3, 0.0], [5; 2]);
        let flag = world.add_cloth(&flag).unwrap();
        world.join(knot, world.cloth(flag).unwrap().particle(0).unwrap()).unwrap();
        let falling = Rope::new([0.02, drop, -1.0], [0.02, drop, 1.0]).pins([]).hits_ropes(true);
        let falling = world.add_rope(&falling).unwrap();
        run(&mut world, 90);
        assert!(world.rope(falling).unwrap().positions().any(|place| place[1] > -0.3));
    }
}
