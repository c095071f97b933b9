//! Twist, a curved rest shape and angle limits, against the mechanics of rods.

use crate::*;
use bolas::{Anchor, AnchorId, Cloth, Placement, Rope, Teleport};
use glam::{Quat, Vec3};
use std::f32::consts::{PI, TAU};

/// What a rod is joined to, which decides its solver.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Company {
    Alone,
    Ropes,
    Cloth,
}

/// A rod on an anchor at the origin.
fn mounted(gravity: [f32; 3], rope: Rope<3>, company: Company) -> (World<3>, AnchorId, RopeId) {
    let mut world = World::new(gravity).unwrap();
    let anchor = world.add_anchor(&Anchor::new([0.0; 3])).unwrap();
    let rope = world.add_rope(&rope.anchor(anchor)).unwrap();
    let tip = tip(&world, rope);
    let light = match company {
        Company::Alone => return (world, anchor, rope),
        Company::Ropes => {
            let thread = Rope::new(tip, Vec3::from(tip) - Vec3::Y * 0.1).segments(2).mass(1e-4);
            let thread = world.add_rope(&thread.pins([])).unwrap();
            end(&world, thread, 0)
        }
        Company::Cloth => {
            let scrap = Cloth::grid(tip, [0.1, 0.0, 0.0], [0.0, -0.1, 0.0], [2, 2]).mass(1e-4);
            let scrap = world.add_cloth(&scrap).unwrap();
            world.cloth(scrap).unwrap().particle(0).unwrap()
        }
    };
    world.join(end(&world, rope, -1), light).unwrap();
    (world, anchor, rope)
}

/// A right-handed helix that winds down the y axis from the origin.
fn helix(radius: f32, pitch: f32, turns: usize, per_turn: usize) -> Rope<3> {
    Rope::through((0..=turns * per_turn).map(|at| {
        let turned = at as f32 / per_turn as f32;
        [radius * ((TAU * turned).cos() - 1.0), -pitch * turned, radius * (TAU * turned).sin()]
    }))
}

/// `EI` of a rope of 1 kg, from its length and its `bend`.
fn rigidity(length: f32, hertz: f32) -> f32 {
    length.powi(3) * (TAU * hertz / 3.516).powi(2)
}

fn joint_angles(points: &[[f32; 3]]) -> Vec<f32> {
    let spans: Vec<_> =
        points.windows(2).map(|ends| Vec3::from(ends[1]) - Vec3::from(ends[0])).collect();
    spans.windows(2).map(|pair| pair[0].angle_between(pair[1]).to_degrees()).collect()
}

#[test]
fn a_curl_straightens_unless_it_keeps_its_shape() {
    for company in [Company::Alone, Company::Ropes, Company::Cloth] {
        let [kept, lost] = [true, false].map(|keeps| {
            let curl = helix(0.025, 0.03, 3, 8).bend(2.0).damping(6.0).keeps_shape(keeps);
            let (mut world, _, rope) = mounted([0.0; 3], curl, company);
            let first = positions(&world, rope);
            world.push(end(&world, rope, -1), [0.02, 0.01, 0.0]).unwrap();
            run(&mut world, 240);
            apart(&first, &positions(&world, rope))
        });
        // Beside a cloth a rod is softer, so it may still be 2% of its 0.48 m off.
        let allowed = if company == Company::Cloth { 0.01 } else { 1e-3 };
        assert!(kept < allowed && lost > 0.2, "{company:?}: {kept} and {lost}");
    }
}

#[test]
fn a_rod_that_keeps_a_straight_shape_sags_as_a_beam() {
    for (segments, company) in [(10, Company::Alone), (100, Company::Alone), (20, Company::Ropes)] {
        let beam = Rope::new([0.0; 3], [0.6, 0.0, 0.8]).segments(segments).bend(1.5).damping(10.0);
        let (mut world, _, rope) = mounted([0.0, -1.0, 0.0], beam.keeps_shape(true), company);
        run(&mut world, 180);
        assert_close(tip(&world, rope)[1], -1.0 / (8.0 * rigidity(1.0, 1.5)), 0.02);
    }
}

#[test]
fn frames_turn_to_and_fro_at_the_frequency_of_its_twist() {
    for (segments, company) in [(8, Company::Alone), (50, Company::Alone), (20, Company::Ropes)] {
        let wire = Rope::new([0.0; 3], [0.0, -1.0, 0.0]).segments(segments).radius(0.01).twist(1.0);
        let (mut world, anchor, rope) = mounted([0.0, -G, 0.0], wire.sleeps(false), company);
        let normal = |world: &World<3>| {
            Vec3::from(world.rope(rope).unwrap().frames(2).last().unwrap().normal)
        };
        let settled = Quat::from_rotation_y(0.5) * normal(&world);
        let angles: Vec<f32> = (1..=360)
            .map(|step| {
                let turn = Quat::from_rotation_y(0.5 * (step as f32 / 24.0).min(1.0));
                world
                    .move_anchor(anchor, Placement::at([0.0; 3]).rotation(turn.to_array()))
                    .unwrap();
                run(&mut world, 1);
                settled.cross(normal(&world)).y
            })
            .collect();
        assert_close(period(&angles[60..], DT), 1.0, 0.03);
    }
}

#[test]
fn an_arm_on_a_wire_swings_as_a_torsion_pendulum() {
    for segments in [10, 30] {
        // A wire of 1 m, held at both ends, has a weight on a short arm from its lower end.
        let (arm, mass, radius, hertz) = (0.1, 100.0, 0.01, 200.0);
        let wire = (0..=segments).map(|at| [0.0, -(at as f32) / segments as f32, 0.0]);
        let rod = Rope::through(wire.chain([[arm, -1.0, 0.0]])).pins([0, -2]).weight(-1, mass);
        let rod = rod.radius(radius).keeps_shape(true).bend(100.0).twist(hertz).damping(0.0);
        let (mut world, _, rope) = mounted([0.0; 3], rod.internal_damping(0.0), Company::Alone);
        world.set_velocity(end(&world, rope, -1), [0.0, 0.0, 0.05]).unwrap();
        let sways: Vec<f32> = (0..600)
            .map(|_| {
                run(&mut world, 1);
                tip(&world, rope)[2]
            })
            .collect();
        let length = 1.0 + arm;
        let torsion = radius * radius / 2.0 / length * (4.0 * hertz * length).powi(2);
        assert_close(period(&sways, DT), TAU * (mass * arm * arm / torsion).sqrt(), 0.05);
    }
}

#[test]
fn a_coil_is_as_stiff_as_a_helical_spring() {
    for (per_turn, twist) in [(24, None), (40, None), (32, Some(1500.0))] {
        let (radius, pitch, turns, wire) = (0.05, 0.01, 6, 0.002);
        let length = turns as f32 * (TAU * radius).hypot(pitch);
        let coil = helix(radius, pitch, turns, per_turn).radius(wire).keeps_shape(true).bend(2.0);
        let coil = twist.into_iter().fold(coil, Rope::twist).pins([0]).damping(20.0);
        let (mut world, _, rope) = mounted([0.0; 3], coil, Company::Alone);
        // A second anchor holds the far end, and draws it out.
        let far = world.add_anchor(&Anchor::new([0.0; 3])).unwrap();
        world.attach(end(&world, rope, -1), far).unwrap();
        for step in 1..=120 {
            world.move_anchor(far, [0.0, -0.01 * (step as f32 / 60.0).min(1.0), 0.0]).unwrap();
            run(&mut world, 1);
        }
        let torsion = twist.map_or(rigidity(length, 2.0) / 1.3, |hertz: f32| {
            wire * wire / 2.0 / length * (4.0 * hertz * length).powi(2)
        });
        let force = world.particle(end(&world, rope, -1)).unwrap().pin_force()[1];
        assert_close(force / 0.01, torsion / (2.0 * PI * turns as f32 * radius.powi(3)), 0.05);
    }
}

#[test]
fn no_joint_passes_its_angle_limit_however_its_anchor_is_shaken() {
    let mut dice = Dice(11);
    for company in [Company::Alone, Company::Ropes].repeat(6) {
        let (segments, limit) = (4 + dice.below(20), dice.between(3.0, 40.0));
        let tail = Rope::new([0.0; 3], [0.8, 0.0, 0.0]).segments(segments).angle_limit(limit);
        let (mut world, anchor, rope) = mounted([0.0, -G, 0.0], tail, company);
        let (rate, mut widest) = (dice.between(0.1, 0.3), 0.0_f32);
        for step in 1..=180 {
            let phase = step as f32 * rate;
            let turn = Quat::from_rotation_y(1.0 - phase.cos());
            let place =
                Placement::at([0.0, 0.2 * (1.0 - phase.cos()), 0.0]).rotation(turn.to_array());
            world.move_anchor(anchor, place).unwrap();
            run(&mut world, 1);
            widest = joint_angles(&positions(&world, rope)).into_iter().fold(widest, f32::max);
            assert!(stretch(&world, rope) < 1e-3);
        }
        assert!(
            (0.9 * limit..1.05 * limit + 0.5).contains(&widest),
            "{company:?}, {segments}: {widest} for {limit}"
        );
    }
}

#[test]
fn a_rod_survives_edits_teleports_and_snapshots() {
    let cord = helix(0.04, 0.03, 4, 10).keeps_shape(true).bend(3.0).angle_limit(60.0);
    let (mut world, anchor, rope) = mounted([0.0, -G, 0.0], cord, Company::Alone);
    let first = positions(&world, rope);
    run(&mut world, 20);
    let (mut moved, mut restored) = (world.clone(), World::new([0.0; 3]).unwrap());
    restored.restore(&world.save()).unwrap();
    let there = Placement::at([5.0, 0.0, 0.0]).rotation([0.0, 1.0, 0.0, 0.0]);
    moved.teleport(anchor, there, Teleport::Keep).unwrap();
    [&mut world, &mut moved, &mut restored].into_iter().for_each(|world| run(world, 20));
    let back: Vec<_> = positions(&moved, rope).iter().map(|[x, y, z]| [5.0 - x, *y, -z]).collect();
    assert!(apart(&back, &positions(&world, rope)) < 1e-3);
    assert_eq!(positions(&restored, rope), positions(&world, rope));

    // Each piece of a cut cord is still a coil.
    world.set_gravity([0.0; 3]).unwrap();
    world.teleport(anchor, [0.0; 3], Teleport::Reset).unwrap();
    let piece = world.cut(rope, 20).unwrap();
    run(&mut world, 60);
    assert!(apart(&positions(&world, rope)[..21], &first[..21]) < 1e-3);
    assert!(apart(&positions(&world, piece)[1..], &first[21..]) < 1e-3);
    for length in [0.2, 0.7] {
        world.reel(end(&world, rope, 0), length, 0.5).unwrap();
        run(&mut world, 180);
        assert_close(world.rope(rope).unwrap().length(), length, 0.01);
    }
}

#[test]
fn a_flat_rod_stays_in_its_shape_and_bad_settings_are_named() {
    let mut world = world();
    let anchor = world.add_anchor(&Anchor::new([0.0, 0.0])).unwrap();
    let hook = Rope::through(
        (0..=12)
            .map(|at| (at as f32 * 0.3).sin_cos())
            .map(|(sin, cos)| [0.2 * sin, 0.2 * cos - 0.2]),
    );
    let rope = world.add_rope(&hook.clone().anchor(anchor).keeps_shape(true).bend(20.0)).unwrap();
    let first = positions(&world, rope);
    run(&mut world, 120);
    assert!(apart(&first, &positions(&world, rope)) < 2e-3);
    for (field, bad) in [
        ("twist", hook.clone().twist(-1.0)),
        ("angle_limit", hook.clone().angle_limit(f32::NAN)),
        ("angle_limit", hook.clone().angle_limit(181.0)),
        ("max_passes", hook.max_passes(0)),
    ] {
        assert_eq!(world.add_rope(&bad).unwrap_err().field(), field);
    }
}
