//! Blocked arcs and bank shots.

use crate::{assert_near, engine, origin};
use bolas::{Obstacle, ObstacleId, Obstacles, Shot, Struck, Unreachable};

fn scene<const N: usize>(shapes: [Obstacle<2>; N]) -> (Obstacles<2>, [ObstacleId; N]) {
    let mut obstacles = Obstacles::new();
    let ids = shapes.map(|shape| obstacles.add(&shape).unwrap());
    (obstacles, ids)
}

#[test]
fn a_bank_shot_takes_the_mirror_angle_round_what_blocks_the_direct_line() {
    let (obstacles, [post, _]) =
        scene([Obstacle::cuboid([5.0, 0.0], [0.5, 1.0]), Obstacle::plane([0.0, 5.0], [0.0, -1.0])]);
    let weightless = engine("ideal").gravity([0.0, 0.0]);
    let ball = origin().restitution(1.0).friction(0.0);
    let aim = ball.aim_at([10.0, 0.0]).speed(10.0).obstacles(&obstacles);
    let direct = aim.solve(&weightless).unwrap();
    assert_eq!(direct.reason(), Some(Unreachable::Blocked));
    assert_eq!(direct.blocked()[0].struck, Struck::Obstacle(post));
    assert_near(direct.blocked()[0].position, [4.5, 0.0], 1e-6);
    assert_near([direct.closest().unwrap().miss], [5.5], 1e-6);

    let banked = aim.bounces(1).solve(&weightless).unwrap();
    let [bank] = banked.solutions() else { panic!("{banked:?}") };
    assert_near([bank.elevation().to_degrees(), bank.time], [45.0, 2.0_f64.sqrt()], 1e-4);
    assert_eq!(bank.bounces, 1);
}

#[test]
fn a_wall_leaves_the_high_arc_and_other_layers_do_not_block() {
    let (obstacles, _) = scene([Obstacle::cuboid([10.0, 0.0], [0.2, 6.0]).layer(2)]);
    let solve = |shot: Shot<f64, 2>| {
        shot.aim_at([20.0, 0.0]).speed(20.0).obstacles(&obstacles).solve(&engine("rapier")).unwrap()
    };
    let answer = solve(origin().radius(0.2));
    assert_eq!((answer.solutions().len(), answer.blocked().len(), answer.reason()), (1, 1, None));
    assert!(answer.solutions()[0].elevation() > 1.0 && answer.is_complete());
    assert_eq!(solve(origin().layers([1])).solutions().len(), 2);
}

#[test]
fn the_ground_blocks_neither_the_take_off_nor_the_landing() {
    let (ground, _) = scene([Obstacle::cuboid([0.0, -1.0], [100.0, 1.0])]);
    for name in ["ideal", "box2d-2.4", "box2d-3.1", "box2d-3.2", "rapier", "chipmunk", "jolt"] {
        for (from, radius) in [(0.0, 0.0), (1.0, 0.0), (0.25, 0.25), (1.0, 0.25)] {
            for speed in [16.0, 18.0, 23.0, 31.0] {
                let ball = Shot::at([0.0, from]).radius(radius);
                let aim = ball.aim_at([20.0, radius]).speed(speed).obstacles(&ground);
                let answer = aim.solve(&engine(name)).unwrap();
                assert_eq!(answer.solutions().len(), 2, "{name} {from} {radius}: {answer:?}");
            }
        }
    }
}

#[test]
fn a_ball_reaches_a_point_on_the_ground_only_if_the_target_has_a_size() {
    let (ground, _) = scene([Obstacle::plane([0.0, 0.0], [0.0, 1.0])]);
    let aim = Shot::at([0.0, 1.0]).radius(0.25).aim_at([20.0, 0.0]).speed(18.0).obstacles(&ground);
    assert_eq!(aim.solve(&engine("rapier")).unwrap().reason(), Some(Unreachable::Blocked));
    assert_eq!(aim.target_radius(0.6).solve(&engine("rapier")).unwrap().solutions().len(), 2);
}

#[test]
fn an_arc_that_skims_a_wall_forgives_less() {
    let aim = origin().aim_at([20.0, 0.0]).speed(20.0).target_radius(1.0);
    let low = aim.solve(&engine("ideal")).unwrap().solutions()[0];
    let top = 5.0 * 15_f64.to_radians().tan();
    let (wall, _) = scene([Obstacle::ball([10.0, top - 1.05], 1.0)]);
    let skimming = aim.obstacles(&wall).solve(&engine("ideal")).unwrap().solutions()[0];
    assert!(low.angle_margin > 0.04 && (0.002..0.0055).contains(&skimming.angle_margin));
}

#[test]
fn the_least_speed_clears_a_wall_that_blocks_the_slowest_arc() {
    let (wall, _) = scene([Obstacle::capsule([10.0, -1.0], [10.0, 10.0], 0.0)]);
    let aim = origin().aim_at([20.0, 0.0]).least_speed().obstacles(&wall);
    let answer = aim.solve(&engine("ideal")).unwrap();
    // Rising 10 takes √200 upward, and the 2√2 seconds of flight leave √50 across.
    assert_near([answer.solutions()[0].speed()], [250_f64.sqrt()], 0.01);
    assert_eq!(answer.blocked().len(), 1);
}
