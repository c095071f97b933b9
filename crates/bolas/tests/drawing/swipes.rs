use crate::*;
use bolas::{Cut, Particle, Stick, Swipe};
use proptest::prelude::*;

#[test]
fn a_stroke_through_a_particle_is_one_cut_and_a_short_one_is_none() {
    let (mut world, rope) = afloat(&Rope::new([0.0, 0.0], [0.0, 4.0]).segments(4));
    assert_eq!(world.swipe(&Swipe::line([-1.0, 2.0], [-0.1, 2.0])), Ok(vec![]));
    assert_eq!(world.swipe(&Swipe::line([0.0, 2.5], [0.0, 2.5])), Ok(vec![]));
    let cuts = world.swipe(&Swipe::line([-1.0, 2.0], [1.0, 2.0])).unwrap();
    assert!(matches!(cuts[..], [Cut::Rope { rope: id, position: [0.0, 2.0], .. }] if id == rope));
}

#[test]
fn a_blade_cuts_only_within_the_area_that_it_sweeps() {
    let mut world = World::new([0.0; 3]).unwrap();
    // The first two are inside the fan, and the second is on the diagonal that halves it.
    let ropes = [[1.5, 0.2], [0.0, 1.0], [1.5, 1.5], [-0.5, 0.5]]
        .map(|[x, z]| world.add_rope(&Rope::new([x, -1.03, z], [x, 1.0, z])).unwrap());
    let slash = Swipe::blade([[0.0; 3], [2.0, 0.0, 0.0]], [[0.0; 3], [0.0, 0.0, 2.0]]);
    let cuts = world.swipe(&slash).unwrap();
    assert_eq!(cuts.len(), 2);
    for (cut, wanted) in cuts.into_iter().zip(ropes) {
        let Cut::Rope { rope, piece, position, .. } = cut else { panic!("{cut:?}") };
        assert_eq!(rope, wanted);
        assert_near(world.rope(piece).unwrap().positions().next().unwrap(), position, 0.021);
    }
}

#[test]
fn a_rope_that_moves_against_a_slow_stroke_cannot_slip_between_frames() {
    for start in (0..20).map(|case| 1.0 + 0.013 * case as f32) {
        let (mut world, rope) = afloat(&Rope::new([start, -1.0], [start, 1.1]).pins([]));
        for particle in world.rope(rope).unwrap().particles().to_vec() {
            world.set_velocity(particle, [-10.0, 0.0]).unwrap();
        }
        let mut cuts = (0..20).map(|frame| {
            world.step(DT).unwrap();
            let [from, to] = [frame, frame + 1].map(|frame| [0.01 * frame as f32, 0.0]);
            world.swipe(&Swipe::line(from, to).duration(DT as f32)).unwrap().len()
        });
        assert_eq!(cuts.find(|&count| count > 0), Some(1));
    }
}

#[test]
fn a_stick_is_cut_and_a_bad_swipe_is_named() {
    let mut world = World::new([0.0; 2]).unwrap();
    let [a, b] = [0.0, 2.0].map(|x| world.add_particle(&Particle::new([x, 0.0])).unwrap());
    let id = world.add_stick(&Stick::new(a, b)).unwrap();
    let line = Swipe::line([1.0, -1.0], [1.0, 1.0]);
    for (swipe, field) in [
        (line.duration(-1.0), "duration"),
        (Swipe::line([0.0; 2], [f32::NAN; 2]), "to"),
        (Swipe::blade([[0.0; 2]; 2], [[1.0; 2]; 2]), "swipe"),
    ] {
        assert_eq!(world.swipe(&swipe).unwrap_err().field(), field);
    }
    assert!(matches!(world.swipe(&line).unwrap()[..], [Cut::Stick { stick, .. }] if stick == id));
    assert!(world.stick(id).is_err());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_zigzag_parts_at_every_crossing_and_keeps_its_length(
        heights in prop::collection::vec((0.3_f32..1.0, any::<bool>()), 2..30),
    ) {
        let points = (0..).zip(&heights).map(|(x, &(y, up))| [x as f32, if up { y } else { -y }]);
        let (mut world, rope) = afloat(&Rope::through(points));
        let whole = world.rope(rope).unwrap().rest_length();
        let cuts = world.swipe(&Swipe::line([-1.0, 0.0], [40.0, 0.0])).unwrap();
        prop_assert_eq!(cuts.len(), heights.windows(2).filter(|pair| pair[0].1 != pair[1].1).count());
        let pieces = || world.ropes().map(|piece| world.rope(piece).unwrap());
        assert_near([pieces().map(|piece| piece.rest_length()).sum()], [whole], 1e-4);
        for piece in pieces() {
            let side = |sign: f32| piece.positions().all(|[_, y]| y * sign > -1e-4);
            prop_assert!(side(1.0) || side(-1.0));
        }
    }
}
