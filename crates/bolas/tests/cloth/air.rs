//! Lift and drag.

use super::*;

#[test]
fn a_level_sheet_reaches_the_terminal_speed_of_its_drag_at_any_resolution() {
    for cloth in [level(0.0, 4), level(0.0, 25), irregular(12)] {
        let mut world = world();
        let cloth = world.add_cloth(&cloth.damping(0.0).drag(4.0)).unwrap();
        run(&mut world, 60);
        assert_close(
            total(&world, cloth, |own| own.mass() * own.velocity()[1]),
            -(G / 4.0).sqrt(),
            0.03,
        );
    }
}

#[test]
fn a_slanting_sheet_glides_and_without_lift_it_drops() {
    let [glided, dropped] = [1.0, 0.0].map(|lift| {
        let mut world = world();
        let sheet = Cloth::grid([-0.5, 0.15, 0.0], [1.0, -0.3, 0.0], [0.0, 0.0, 1.0], [8, 8]);
        let sheet = world.add_cloth(&sheet.damping(0.0).drag(5.0).lift(lift)).unwrap();
        run(&mut world, 120);
        total(&world, sheet, |own| own.mass() * own.position()[0])
    });
    assert!(glided > 2.0 && dropped.abs() < 0.01, "{glided} {dropped}");
}

#[test]
fn a_flag_flies_and_flaps_in_steady_wind() {
    for (columns, wind) in [(16, 8.0), (40, 8.0), (24, 30.0)] {
        let mut world = world();
        world.set_wind([wind, 0.0, 0.0]).unwrap();
        // Its first row is at the pole.
        let flag =
            Cloth::grid([0.0; 3], [0.0, -1.0, 0.0], [1.5, 0.0, 0.0], [columns * 2 / 3, columns]);
        let flag = world.add_cloth(&flag.pin_top_edge()).unwrap();
        assert_under(strains(&mut world, flag, 180).0, 0.002);
        let tips = (0..240).map(|_| {
            run(&mut world, 1);
            *positions(&world, flag).last().unwrap()
        });
        let tips: Vec<_> = tips.collect();
        let mean = |of: &dyn Fn(&[f32; 3]) -> f32| tips.iter().map(of).sum::<f32>() / 240.0;
        let (reach, middle) = (mean(&|tip| tip[0]), mean(&|tip| tip[2]));
        let swing = mean(&|tip| (tip[2] - middle).powi(2)).sqrt();
        let crossings =
            tips.windows(2).filter(|pair| (pair[0][2] < middle) != (pair[1][2] < middle)).count();
        println!("{columns} at {wind}: reach {reach}, swing {swing}, {crossings} crossings");
        assert!(reach > 0.8 && swing > 0.04 && crossings > 8);
    }
}
