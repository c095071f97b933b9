use crate::*;
use bolas::Rope;

/// Kinetic and potential energy, the latter above hanging straight down from the origin.
fn energy<const D: usize>(world: &World<D>, rope: RopeId) -> f32 {
    let view = world.rope(rope).unwrap();
    let segment = view.rest_length() / (view.particles().len() - 1) as f32;
    let particles = view.particles().iter().map(|&id| world.particle(id).unwrap()).enumerate();
    particles
        .map(|(index, particle)| {
            let height = particle.position()[1] + segment * index as f32;
            particle.mass() * (G * height + distance(particle.velocity(), [0.0; D]).powi(2) / 2.0)
        })
        .sum()
}

/// Over 5 s with no damping: the worst stretch, and the highest and last share of the energy.
fn release(rope: Rope<3>) -> [f32; 3] {
    let mut world = World::new([0.0, -G, 0.0]).unwrap();
    let rope = world.add_rope(&rope.damping(0.0).internal_damping(0.0)).unwrap();
    let (start, mut worst, mut highest) = (energy(&world, rope), 0.0_f32, 0.0_f32);
    for _ in 0..300 {
        run(&mut world, 1);
        (worst, highest) =
            (worst.max(stretch(&world, rope)), highest.max(energy(&world, rope) / start));
    }
    [worst, highest, energy(&world, rope) / start]
}

#[test]
fn a_released_rope_keeps_its_length_and_most_of_its_energy() {
    let [stretch, highest, left] = release(Rope::new([0.0; 3], [2.0, 0.0, 0.0]).segments(32));
    assert!(stretch < 1e-4 && highest < 1.02 && left > 0.55, "{stretch} {highest} {left}");
}

#[test]
fn a_wrecking_ball_keeps_its_energy_at_any_mass_and_length() {
    let mut dice = Dice(2);
    for _ in 0..25 {
        let rope = Rope::new([0.0; 3], [dice.between(3.0, 12.0), 0.0, dice.between(-3.0, 3.0)]);
        let rope = rope.segments(10 + dice.below(120)).weight(-1, dice.between(30.0, 1000.0));
        let [stretch, highest, left] = release(rope);
        assert!(stretch < 1e-4 && highest < 1.02 && left > 0.95, "{stretch} {highest} {left}");
    }
}

#[test]
fn a_load_that_snaps_a_slack_rope_taut_gains_no_energy() {
    let mut dice = Dice(3);
    for _ in 0..60 {
        let rope = Rope::new(
            [0.0; 3],
            [dice.between(0.2, 2.0), dice.between(0.0, 4.0), dice.between(0.0, 1.0)],
        );
        let rope =
            rope.segments(10 + dice.below(120)).weight(-1, 1000_f32.powf(dice.between(0.0, 1.0)));
        let [stretch, highest, _] = release(rope);
        assert!(stretch < 1e-3 && highest < 1.02, "{stretch} {highest}");
    }
}

#[test]
fn pixels_with_y_down_and_far_from_the_origin_behave_as_metres() {
    let swing = |scale: f32, origin: f32| {
        let mut world = World::new([0.0, -G * scale]).unwrap();
        let rope = Rope::new([origin, origin], [origin + 2.0 * scale.abs(), origin]);
        let rope =
            world.add_rope(&rope.mass(scale * scale).weight(-1, 5.0 * scale * scale)).unwrap();
        run(&mut world, 60);
        let [x, y] = tip(&world, rope);
        [(x - origin) / scale.abs(), (y - origin) / scale]
    };
    let metres = swing(1.0, 0.0);
    for other in [swing(-100.0, 300.0), swing(1e-3, 0.0), swing(1.0, 4096.0)] {
        assert!(distance(metres, other) < 2e-3, "{metres:?} and {other:?}");
    }
}

#[test]
fn a_rope_gives_the_same_bits_whichever_ropes_share_its_batch() {
    let path = |others: usize| {
        let (mut world, mut dice) = (world(), Dice(4));
        world.obstacles_mut().add(&bolas::Obstacle::ball([0.5, -1.0], 0.3)).unwrap();
        let own = [1.0, 2.0].map(|length| {
            Rope::new([length * 9.0 - 9.0, 0.0], [length * 10.0 - 8.0, 0.0]).internal_damping(0.0)
        });
        let own = own.map(|rope| world.add_rope(&rope).unwrap());
        for _ in 0..others {
            let rope =
                Rope::new([0.0, 0.0], [dice.between(1.0, 3.0), 1.0]).segments(5 + dice.below(40));
            world
                .add_rope(&rope.drag(dice.between(0.0, 1.0)).weight(-1, dice.between(0.0, 9.0)))
                .unwrap();
        }
        run(&mut world, 200);
        own.map(|rope| positions(&world, rope))
    };
    assert_eq!(path(0), path(5));
    assert_eq!(path(0), path(30));
}

#[test]
fn a_scarf_on_a_darting_character_does_not_stretch() {
    let mut world = world();
    let scarf = Rope::new([0.0, 0.0], [0.0, -1.0]).damping(0.0).internal_damping(0.0);
    let scarf = world.add_rope(&scarf).unwrap();
    let mut x = 0.0;
    for step in 0..600 {
        x += if step / 30 % 2 == 0 { 8.0 } else { -8.0 } / 60.0;
        world.move_pin(end(&world, scarf, 0), [x, 0.0]).unwrap();
        run(&mut world, 1);
        assert!(world.rope(scarf).unwrap().length() < 1.01);
    }
}

#[test]
fn setting_gravity_and_wind_to_their_values_changes_no_bit() {
    let path = |meddles: bool| {
        let mut world = world();
        world.set_wind([2.0, 0.0]).unwrap();
        let rope = world.add_rope(&Rope::new([0.0, 0.0], [1.0, 0.0]).damping(4.0)).unwrap();
        for _ in 0..600 {
            if meddles {
                world.set_gravity([0.0, -G]).unwrap();
                world.set_wind([2.0, 0.0]).unwrap();
                world.set_fields(&bolas::Fields::new().wind([2.0, 0.0])).unwrap();
            }
            run(&mut world, 1);
        }
        (positions(&world, rope), world.rope(rope).unwrap().is_asleep())
    };
    assert_eq!(path(true), path(false));
    assert!(path(true).1);
}
