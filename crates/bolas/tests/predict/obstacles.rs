//! The set of obstacles, its index and its sweeps.

use crate::{assert_near, seeded, set_of};
use bolas::{ErrorKind, Obstacle, ObstacleId, Obstacles, Sweep};
use proptest::prelude::*;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

fn fraction<const D: usize>(obstacles: &Obstacles<D>, sweep: Sweep<D>) -> Option<f64> {
    sweep.cast(obstacles).unwrap().map(|touch| touch.fraction())
}

pub(crate) fn any_obstacle<const D: usize>(spread: f64) -> impl Strategy<Value = Obstacle<D>> {
    let vector = |most: f64| prop::array::uniform(-most..most);
    let parts = (0..6, 0..8, vector(spread), vector(2.0), vector(2.0), 0.0..1.0, -4.0..4.0);
    parts.prop_map(
        |(shape, motion, center, a, b, radius, angle): (_, _, [f64; D], _, _, _, f64)| {
            let at = |offset: [f64; D]| -> [f64; D] {
                std::array::from_fn(|axis| center[axis] + offset[axis])
            };
            let obstacle = match shape {
                0 | 1 => Obstacle::ball(center, radius),
                2 => Obstacle::cuboid(center, a.map(f64::abs)).angle(angle),
                3 => Obstacle::capsule(at(a), at(b), radius),
                4 => Obstacle::triangle([center, at(a), at(b)]),
                _ => Obstacle::chain([at(a), center, at(b), at(a.map(|part| -2.0 * part))])
                    .angle(angle),
            };
            match motion {
                0 => obstacle.velocity(b),
                1 => obstacle.spin(angle).pivot(at(a)),
                2 => obstacle.track([(0.0, center), (0.5, at(a)), (3.0, at(b))]),
                3 => obstacle.spin(angle).velocity(a),
                _ => obstacle,
            }
        },
    )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_index_finds_what_asking_each_obstacle_finds_through_any_edits(
        edits in prop::collection::vec((0..8, any::<prop::sample::Index>(), any_obstacle::<3>(8.0)), 300),
        sweeps in prop::collection::vec(prop::array::uniform7(-10.0..10.0), 40),
        time in 0.0..2.0,
    ) {
        let mut all = Obstacles::new();
        let mut each: Vec<(ObstacleId, Obstacles<3>)> = Vec::new();
        for (kind, pick, obstacle) in edits {
            if kind < 5 || each.is_empty() {
                each.push((all.add(&obstacle).unwrap(), set_of(&[obstacle])));
                continue;
            }
            let index = pick.index(each.len());
            if kind == 5 {
                all.remove(each.swap_remove(index).0).unwrap();
            } else {
                all.replace(each[index].0, &obstacle).unwrap();
                each[index].1 = set_of(&[obstacle]);
            }
        }
        all.set_time(time).unwrap();
        each.iter_mut().for_each(|(_, alone)| alone.set_time(time).unwrap());
        prop_assert_eq!(all.len(), each.len());
        for [a, b, c, x, y, z, size] in sweeps {
            let sweep = Sweep::new([a, b, c], [x, y, z], f64::abs(size) / 20.0).during(0.5, 1.5);
            let first = each.iter().filter_map(|(_, alone)| fraction(alone, sweep.clone())).reduce(f64::min);
            prop_assert_eq!(fraction(&all, sweep), first);
        }
    }

    #[test]
    fn a_sweep_against_a_mover_stops_no_later_than_any_moment_of_overlap(
        obstacles in prop::collection::vec(any_obstacle::<2>(2.0), 12),
        x in -3.0..3.0,
    ) {
        for obstacle in obstacles {
            let set = set_of(&[obstacle]);
            let found = fraction(&set, Sweep::new([x, 12.0], [-x, -4.0], 0.3).during(0.0, 2.0));
            // A still ball that is touching meets something as soon as it stirs, one way or another.
            let overlaps = |share: f64, radius: f64| {
                let at = [x - 2.0 * x * share, 12.0 - 16.0 * share];
                [[1e-9, 0.0], [-1e-9, 0.0], [0.0, 1e-9], [0.0, -1e-9]].iter().any(|[dx, dy]| {
                    let nudge = Sweep::new(at, [at[0] + dx, at[1] + dy], radius);
                    fraction(&set, nudge.during(2.0 * share, 2.0 * share)).is_some()
                })
            };
            let before = (0..400).map(|i| f64::from(i) / 400.0).take_while(|&share| share < found.unwrap_or(1.0));
            prop_assert!(!before.into_iter().any(|share| overlaps(share, 0.3 - 1e-6)));
            prop_assert!(found.is_none_or(|share| overlaps(share, 0.3 + 1e-6)));
        }
    }
}

#[test]
fn no_speed_takes_a_point_through_a_wall_with_no_thickness() {
    let walls =
        [Obstacle::chain([[1.0, -1.0], [1.0, 1.0]]), Obstacle::cuboid([1.0, 0.0], [0.0, 1.0])];
    for wall in walls {
        for (from, normal) in [(-1e6, -1.0), (1e6, 1.0)] {
            let sweep = Sweep::new([from, 0.3], [-from, 0.3], 0.0);
            let touch = sweep.cast(&set_of(std::slice::from_ref(&wall))).unwrap().unwrap();
            assert_near(touch.point(), [1.0, 0.3], 1e-6);
            assert_near(touch.normal(), [normal, 0.0], 1e-9);
        }
    }
}

#[test]
fn a_ball_that_starts_in_touch_is_stopped_only_if_it_closes() {
    let peg = set_of(&[Obstacle::ball([0.0, 0.0], 1.0)]);
    assert_eq!(fraction(&peg, Sweep::new([0.0, 1.4], [0.0, 0.0], 0.5)), Some(0.0));
    assert_eq!(fraction(&peg, Sweep::new([0.0, 1.4], [0.0, 3.0], 0.5)), None);
}

#[test]
fn a_flipper_turns_about_its_pivot_and_meets_a_still_ball() {
    let flipper = Obstacle::capsule([0.0, 0.0], [3.0, 0.0], 0.0).pivot([0.0, 0.0]).spin(FRAC_PI_2);
    let sweep = Sweep::new([0.0, 2.0], [0.0, 2.0], 1.0).during(0.0, 1.0);
    // It touches 30° short of the ball's centre.
    assert_near([fraction(&set_of(&[flipper]), sweep).unwrap()], [2.0 / 3.0], 1e-9);
}

#[test]
fn a_box_turned_in_3d_is_met_on_its_edge() {
    let (sin, cos) = (FRAC_PI_4 / 2.0).sin_cos();
    let turned = set_of(&[Obstacle::cuboid([0.0; 3], [1.0; 3]).rotation([sin, 0.0, 0.0, cos])]);
    let touch = Sweep::new([0.2, 5.0, 0.0], [0.2, 0.0, 0.0], 0.5).cast(&turned).unwrap().unwrap();
    assert_near(touch.point(), [0.2, 2f64.sqrt(), 0.0], 1e-9);
}

#[test]
fn the_clock_carries_obstacles_along_their_tracks_and_velocities() {
    let mut set = Obstacles::new();
    let peg = Obstacle::ball([0.0, 0.0], 1.0);
    let tracked = set.add(&peg.clone().track([(1.0, [0.0, 5.0]), (3.0, [4.0, 5.0])])).unwrap();
    for (time, x) in [(0.0, 0.0), (2.0, 2.0), (9.0, 4.0)] {
        set.set_time(time).unwrap();
        assert_eq!(set.center(tracked), Ok([x, 5.0]));
    }
    let drifting = set.add(&peg.velocity([1.0, 0.0])).unwrap();
    set.set_time(11.0).unwrap();
    assert_eq!(set.center(drifting), Ok([2.0, 0.0]));
    set.move_to(drifting, [0.0, -7.0]).unwrap();
    set.set_time(12.0).unwrap();
    assert_eq!(set.center(drifting), Ok([1.0, -7.0]));
}

#[test]
fn an_id_stays_stale_when_its_place_is_reused() {
    let (mut set, peg) = (Obstacles::new(), Obstacle::ball([0.0, 0.0], 1.0));
    let old = set.add(&peg).unwrap();
    set.remove(old).unwrap();
    let new = set.add(&peg).unwrap();
    for id in [old, ObstacleId::from_bits(new.to_bits() - (1 << 32)), ObstacleId::from_bits(0)] {
        assert!(!set.contains(id));
        assert_eq!(set.remove(id).unwrap_err().kind(), ErrorKind::StaleId);
        assert_eq!(set.move_to(id, [1.0, 1.0]).unwrap_err().kind(), ErrorKind::StaleId);
    }
    assert!(set.contains(ObstacleId::from_bits(new.to_bits())));
}

#[test]
fn a_bad_obstacle_is_refused_by_name_and_changes_nothing() {
    let peg = || Obstacle::ball([0.0, 0.0], 1.0);
    let star = (0..5).map(|i| (f64::from(i) * 0.8 * std::f64::consts::PI).sin_cos());
    let bad = [
        ("center", Obstacle::ball([f64::NAN, 0.0], 1.0)),
        ("radius", Obstacle::capsule([0.0, 0.0], [1.0, 0.0], -1.0)),
        ("normal", Obstacle::plane([0.0, 0.0], [0.0, 0.0])),
        ("half_extents", Obstacle::cuboid([0.0, 0.0], [1.0, -1.0])),
        ("points", Obstacle::polygon([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]])),
        ("points", Obstacle::polygon([[0.0, 0.0], [2.0, 0.0], [1.0, 0.5], [1.0, 2.0]])),
        ("points", Obstacle::polygon(star.map(|(x, y)| [x, y]))),
        ("points", Obstacle::polygon(std::iter::repeat([0.0, 0.0]))),
        ("points", Obstacle::chain([[1.0, 1.0], [1.0, 1.0]])),
        ("points", Obstacle::chain([[0.0; 2]; 0])),
        ("restitution", peg().restitution(-0.1)),
        ("friction", peg().friction(f64::INFINITY)),
        ("layer", peg().layer(64)),
        ("rotation", peg().rotation([1.0, 0.0, 0.0, 1.0])),
        ("angular_velocity", peg().angular_velocity([0.0, 1.0, 0.0])),
        ("track", peg().track([(1.0, [0.0, 0.0]), (1.0, [1.0, 0.0])])),
        ("velocity", peg().velocity([1.0, 0.0]).track([(0.0, [0.0, 0.0])])),
    ];
    let mut set = Obstacles::new();
    let id = set.add(&Obstacle::ball([3.0, 4.0], 1.0)).unwrap();
    for (field, obstacle) in bad {
        assert_eq!(set.add(&obstacle).unwrap_err().field(), field);
        assert_eq!(set.replace(id, &obstacle).unwrap_err().field(), field);
    }
    assert_eq!((set.len(), set.center(id)), (1, Ok([3.0, 4.0])));
    let warped = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.5], [0.0, 1.0, 0.0]];
    assert!(
        Obstacles::new().add(&Obstacle::polygon(warped)).unwrap_err().to_string().contains("plane")
    );
}
