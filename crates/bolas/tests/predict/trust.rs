//! Where trust ends. The tests against live engines check that it is deserved.

use crate::{ball, engine, floor, fly, pegs, run, set_of};
use bolas::{Doubt, Obstacle, Predictor, Shot};

const DOWN: [f64; 2] = [0.0, -10.0];

#[test]
fn a_plain_throw_is_trusted_to_its_end() {
    for name in ["box2d-2.4", "box2d-3.1", "rapier", "chipmunk", "ideal"] {
        for shot in [ball([0.0, 1.0], [8.0, 12.0]), Shot::new([0.0, 1.0], [8.0, 12.0])] {
            let path = fly(&engine(name, DOWN), &[], shot, 240);
            assert_eq!((path.trusted_steps(), path.doubt()), (240, None), "{name}");
        }
    }
}

#[test]
fn pegs_end_trust_sooner_for_a_tighter_tolerance_and_for_f32() {
    let (single, obstacles) = (engine("rapier", DOWN), set_of(&pegs()));
    let (double, shot) = (single.single_precision(false), ball([0.8, 14.0], [0.3, 0.0]));
    let predictor = |engine| Predictor::new(engine).obstacles(&obstacles).steps(400);
    let usual = run(predictor(&single), shot);
    assert_eq!((usual.tolerance(), usual.doubt()), (0.01, Some(Doubt::Rounding)));
    assert!(usual.trusted_steps() > usual.hits()[0].step);
    assert!(run(predictor(&single).tolerance(1e-4), shot).trusted_steps() < usual.trusted_steps());
    assert!(run(predictor(&double), shot).trusted_steps() > usual.trusted_steps());
}

#[test]
fn a_world_far_from_the_origin_is_trusted_less() {
    let trusted =
        |x| fly(&engine("rapier", DOWN), &[], ball([x, 1.0], [8.0, 12.0]), 240).trusted_steps();
    assert!(trusted(1e5) < 3 && (3..240).contains(&trusted(1e3)));
}

#[test]
fn trust_ends_where_the_engine_would_freeze_a_slow_ball() {
    // Speeds that froze in the real engines, the step at which they did, and speeds that did not.
    let seen = [
        ("box2d-2.4", 0.005, 31, 0.02),
        ("box2d-3.1", 0.04, 31, 0.12),
        ("rapier", 0.04, 30, 0.12),
        ("bullet", 0.7, 122, 0.9),
    ];
    for (name, slow, frozen, awake) in seen {
        let coast = |speed| fly(&engine(name, [0.0; 2]), &[], ball([0.0; 2], [speed, 0.0]), 200);
        assert_eq!(coast(slow).doubt(), Some(Doubt::Sleep), "{name}");
        assert!((frozen - 3..frozen).contains(&coast(slow).trusted_steps()), "{name}");
        assert_eq!(coast(awake).doubt(), None, "{name}");
    }
    assert_eq!(
        fly(&engine("chipmunk", [0.0; 2]), &[], ball([0.0; 2], [0.0; 2]), 200).doubt(),
        None
    );
}

#[test]
fn trust_ends_before_a_bounce_that_is_only_ideal() {
    let (engine, obstacles) = (engine("physx", DOWN), set_of(&[floor()]));
    let (predictor, shot) =
        (Predictor::new(&engine).obstacles(&obstacles), ball([0.0, 5.0], [3.0, 2.0]));
    let path = run(predictor, shot);
    assert_eq!((path.doubt(), path.hits()[0].exact), (Some(Doubt::IdealBounce), false));
    assert_eq!(path.trusted_steps(), path.hits()[0].step - 1);
    assert_eq!(run(predictor.max_bounces(0), shot).doubt(), None);
    // A ball that starts out rolling hits nothing, but the engine's rule for its contact is unknown
    // too.
    let rolling = run(predictor, ball([0.0, 0.25], [3.0, 0.0]));
    assert_eq!((rolling.doubt(), rolling.trusted_steps()), (Some(Doubt::IdealBounce), 0));
}

#[test]
fn older_rapier_is_trusted_until_it_bounces() {
    let shot = ball([0.0, 5.0], [3.0, 2.0]).restitution(0.8);
    let path = fly(&engine("rapier-js-0.19", DOWN), &[floor()], shot, 120);
    assert_eq!(path.doubt(), Some(Doubt::IdealBounce));
    assert_eq!(path.trusted_steps(), path.hits()[0].step - 1);
}

#[test]
fn godot_and_jolt_are_trusted_up_to_a_mesh_and_no_further() {
    let corners = [[-9.0, 0.0, -9.0], [9.0, 0.0, -9.0], [0.0, 0.0, 9.0]];
    let levels = [
        Obstacle::mesh(corners, [[0, 1, 2]]),
        Obstacle::heightfield([0.0; 3], [20.0, 1.0, 20.0], 2, [0.0; 4]),
        Obstacle::hull(corners.into_iter().chain([[0.0, -1.0, 0.0]])),
        Obstacle::triangle(corners),
    ];
    let shot = Shot::new([0.3, 2.0, 0.1], [1.0, 0.0, 0.0]).radius(0.25).restitution(0.6);
    for name in ["godot-physics", "godot-jolt", "jolt"] {
        for level in levels.chunks(1) {
            let path = fly(&engine(name, [0.0, -10.0, 0.0]), level, shot, 120);
            let (hit, trusted) = (path.hits()[0], path.trusted_steps());
            assert_eq!((path.doubt(), hit.exact), (Some(Doubt::IdealBounce), false), "{name}");
            assert!((hit.step - 2..hit.step).contains(&trusted), "{name}");
        }
    }
}
