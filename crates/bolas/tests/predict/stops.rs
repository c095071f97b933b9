//! Where a prediction ends, and what it lists on the way.

use crate::{RULED, assert_near, ball, distance, engine, floor, fly, run, set_of};
use bolas::{Ending, Obstacle, Predictor, Shot};

const DOWN: [f64; 2] = [0.0, -10.0];

fn all_rules() -> impl Iterator<Item = &'static str> {
    RULED.into_iter().chain(["ideal", "godot"])
}

#[test]
fn a_path_stops_on_the_surface_after_its_bounces() {
    for name in all_rules() {
        let (engine, obstacles) = (engine(name, DOWN), set_of(&[floor()]));
        let (predictor, shot) =
            (Predictor::new(&engine).obstacles(&obstacles), ball([0.0, 5.0], [3.0, 2.0]));
        let whole = run(predictor, shot);
        assert_eq!((whole.ending(), whole.positions().len()), (Ending::Steps, 241));
        for bounces in 0..3 {
            let (path, hit) = (run(predictor.max_bounces(bounces), shot), whole.hits()[bounces]);
            assert_eq!((path.ending(), path.hits()), (Ending::Hit, &whole.hits()[..=bounces]));
            assert_eq!(path.positions()[..hit.step], whole.positions()[..hit.step]);
            assert_eq!(
                (&path.positions()[hit.step..], path.duration()),
                (&[hit.position][..], hit.time)
            );
            assert_near([hit.point[1]], [0.0], 1e-6);
            assert_near([hit.position[1]], [0.25], if name == "chipmunk" { 0.2 } else { 0.03 });
            assert!(hit.incoming[1] < 0.0 && hit.outgoing[1] > 0.0, "{name}");
        }
    }
}

#[test]
fn a_path_stops_at_exactly_its_length() {
    for name in all_rules() {
        let (engine, obstacles) = (engine(name, DOWN), set_of(&[floor()]));
        for length in [0.0, 0.01, 3.0, 9.0] {
            let predictor = Predictor::new(&engine).obstacles(&obstacles).max_length(length);
            let path = run(predictor, ball([0.0, 5.0], [3.0, 2.0]));
            let drawn: f64 =
                path.positions().windows(2).map(|ends| distance(ends[0], ends[1])).sum();
            assert_near([drawn], [length], 1e-9);
            assert_eq!(
                (path.ending(), path.hits().len()),
                (Ending::Length, usize::from(length > 7.0))
            );
            assert_near(
                path.at_time(path.duration()).unwrap().position,
                *path.positions().last().unwrap(),
                1e-9,
            );
            assert!(path.at_time(path.duration() + 1e-6).is_none());
        }
    }
}

#[test]
fn a_path_stops_at_rest_but_not_at_the_top_of_a_throw() {
    for name in RULED.into_iter().chain(["ideal", "physx"]) {
        let (engine, obstacles) = (engine(name, DOWN), set_of(&[floor()]));
        let predictor =
            Predictor::new(&engine).obstacles(&obstacles).steps(10_000).stop_at_rest(true);
        let path = run(predictor, ball([0.0, 1.0], [0.0, 5.0]).restitution(0.3));
        assert_eq!(path.ending(), Ending::Rest, "{name}");
        assert!((2.0..3.5).contains(&path.duration()), "{name} {}", path.duration());
    }
}

#[test]
fn rolling_is_one_hit_even_across_joints_but_a_wall_is_another() {
    // Rapier's ball really does trip on the joints.
    for name in all_rules().filter(|&name| name != "rapier") {
        let ground =
            Obstacle::chain((0..=12).map(|x| [f64::from(x) - 1.0, 0.0]).chain([[11.0, 5.0]]));
        let shot = ball([0.0, 0.3], [6.0, 0.0]).restitution(0.0).friction(0.0);
        let path = fly(&engine(name, DOWN), &[ground], shot, 150);
        let normals: Vec<_> = path.hits().iter().map(|hit| hit.normal.map(f64::round)).collect();
        assert_eq!(normals, [[0.0, 1.0], [-1.0, 0.0]], "{name}");
    }
}

#[test]
fn many_bounces_in_one_step_are_all_listed() {
    let walls = [1.0, -1.0].map(|side| Obstacle::plane([side, 0.0], [-side, 0.0]));
    let path = fly(&engine("ideal", [0.0; 2]), &walls, Shot::new([0.0, 0.0], [600.0, 0.0]), 2);
    assert_eq!(path.hits().len(), 10);
    assert_near(path.positions()[2], [0.0, 0.0], 1e-9);
}
