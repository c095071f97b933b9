//! Ropes that are joined end to end move as the one rope that they make, and cost about as little.

use super::*;
use allocation_counter::measure;
use bolas::{Obstacle, Rope, StickId};

/// Two metres of level rope in some equal pieces, pinned at the origin. Every other piece is made
/// backward if `alternates`.
fn pieces(
    world: &mut World<2>,
    count: usize,
    alternates: bool,
    weight: f32,
) -> (Vec<RopeId>, Vec<StickId>) {
    let is_backward = |piece: usize| alternates && piece.is_multiple_of(2);
    let ends = |piece: usize| if is_backward(piece) { [-1, 0] } else { [0, -1] };
    let ropes = Vec::from_iter((0..count).map(|piece| {
        let mut places = [piece, piece + 1].map(|at| [2.0 * at as f32 / count as f32, 0.0]);
        places.rotate_left(usize::from(is_backward(piece)));
        let rope = Rope::new(places[0], places[1]).segments(24 / count).mass(1.0 / count as f32);
        let rope = rope.pins(ends(piece).into_iter().take(usize::from(piece == 0)));
        let rope = rope.weight(ends(piece)[1], if piece + 1 == count { weight } else { 0.0 });
        world.add_rope(&rope.radius(0.01).internal_damping(0.0).damping(1.0)).unwrap()
    }));
    let joints = (1..count).map(|piece| {
        let [a, b] =
            [(piece - 1, 1), (piece, 0)].map(|(own, side)| end(world, ropes[own], ends(own)[side]));
        world.join(a, b).unwrap()
    });
    let joints = joints.collect();
    (ropes, joints)
}

#[test]
fn joined_pieces_swing_and_land_as_the_whole_rope_does() {
    for (count, alternates, weight) in
        [(2, false, 0.0), (2, true, 0.3), (3, true, 0.0), (6, false, 0.3)]
    {
        let [(mut whole, one), (mut joined, several)] =
            [(1, false), (count, alternates)].map(|(count, alternates)| {
                let mut world = world();
                world.obstacles_mut().add(&Obstacle::plane([0.0, -1.5], [0.0, 1.0])).unwrap();
                let ropes = pieces(&mut world, count, alternates, weight).0;
                (world, ropes)
            });
        for _ in 0..50 {
            run(&mut whole, 1);
            run(&mut joined, 1);
            let wanted = positions(&whole, one[0]);
            for place in several.iter().flat_map(|&rope| positions(&joined, rope)) {
                assert!(
                    wanted.iter().any(|&own| distance(own, place) < 0.01),
                    "{count}: {place:?}"
                );
            }
            assert!(
                several.iter().all(|&rope| joined.rope(rope).unwrap().cost().kernel == "chain")
            );
        }
    }
}

#[test]
fn each_joint_bears_what_hangs_below_it_and_the_pin_bears_all() {
    for (count, alternates, weight) in [(2, false, 0.0), (3, true, 5.0), (4, true, 500.0)] {
        let mut world = World::new([G, 0.0]).unwrap();
        let (ropes, joints) = pieces(&mut world, count, alternates, weight);
        run(&mut world, 25);
        for (above, &joint) in (1..).zip(&joints) {
            let below = G * (weight + (count - above) as f32 / count as f32);
            assert!(
                (world.stick(joint).unwrap().tension() / below - 1.0).abs() < 0.01,
                "{count} {above}"
            );
        }
        let pin = world.particle(end(&world, ropes[0], -i32::from(alternates))).unwrap();
        assert!((pin.pin_force()[0] / (G * (weight + 1.0)) - 1.0).abs() < 0.01);
    }
}

#[test]
fn joined_pieces_in_contact_roll_back_to_the_same_bits_and_allocate_nothing() {
    let mut world = world();
    let floor = world.obstacles_mut().add(&Obstacle::plane([0.0, -0.5], [0.0, 1.0])).unwrap();
    let ropes = pieces(&mut world, 3, true, 0.0).0;
    run(&mut world, 40);
    assert!(world.impulse_on(floor).unwrap().linear[1] < 0.0);
    let (saved, mut restored) = (world.clone(), self::world());
    restored.restore(&world.save()).unwrap();
    let mut replay = || {
        world.clone_from(&saved);
        run(&mut world, 20);
    };
    replay();
    assert_eq!(measure(replay).count_total, 0);
    run(&mut restored, 20);
    assert!(restored.save() == world.save());
    // Damping takes 18 s to slow it from 5 m/s to the speed at which it may sleep.
    run(&mut world, 1200);
    assert!(ropes.iter().all(|&rope| world.rope(rope).unwrap().is_asleep()));
}
