//! Meshes, heightfields and hulls, against the plain shapes that they are made of.

use crate::dice::Dice;
use crate::{assert_near, distance, engine, fly, set_of, worst_gap};
use bolas::{ErrorKind, Obstacle, Obstacles, Shot, Sweep};

const SQUARE: [[f64; 3]; 4] =
    [[-1.0, 0.0, -1.0], [1.0, 0.0, -1.0], [1.0, 0.0, 1.0], [-1.0, 0.0, 1.0]];

fn point<const D: usize>(dice: &mut Dice, reach: f32) -> [f64; D] {
    std::array::from_fn(|_| dice.between(-reach, reach).into())
}

/// Sweeps balls through two sets, which must stop them alike. Returns how many were stopped.
#[track_caller]
fn assert_alike<const D: usize>(
    one: &Obstacles<D>,
    other: &Obstacles<D>,
    dice: &mut Dice,
) -> usize {
    let mut touches = 0;
    for _ in 0..100 {
        let (from, to) = (point::<D>(dice, 6.0), point::<D>(dice, 2.0));
        let sweep = Sweep::new(from, to, dice.between(0.01, 0.4).into());
        let [found, wanted] = [one, other].map(|set| sweep.cast(set).unwrap());
        assert_eq!(found.is_some(), wanted.is_some(), "{sweep:?}");
        if let Some((found, wanted)) = found.zip(wanted) {
            assert_near([found.fraction()], [wanted.fraction()], 1e-8);
            assert!(found.fraction() == 0.0 || distance(found.normal(), wanted.normal()) < 1e-5);
            touches += 1;
        }
    }
    touches
}

fn a_mesh_is_its_triangles<const D: usize>() {
    let dice = &mut Dice(1);
    // The counts lie on both sides of a full leaf, and of a full tree.
    for count in [1, 2, 8, 9, 17, 64, 65, 300] {
        let mut triangle = |_| {
            let middle = point::<D>(dice, 2.0);
            [0; 3]
                .map(|_| point::<D>(dice, 1.5))
                .map(|at| std::array::from_fn(|k| at[k] + middle[k]))
        };
        let faces: Vec<[[f64; D]; 3]> = (0..count).map(&mut triangle).collect();
        let indices = (0..count).map(|face| [0, 1, 2].map(|corner| 3 * face + corner));
        let mesh = set_of(&[Obstacle::mesh(faces.concat(), indices)]);
        let apart: Vec<_> = faces.into_iter().map(Obstacle::triangle).collect();
        assert!(assert_alike(&mesh, &set_of(&apart), dice) > 0 || count < 8);
    }
}

#[test]
fn a_mesh_stops_a_ball_where_its_triangles_would() {
    a_mesh_is_its_triangles::<2>();
    a_mesh_is_its_triangles::<3>();
}

#[test]
fn a_heightfield_has_its_rows_along_z_and_its_cells_cut_as_documented() {
    let heights = [0.0, 1.0, 2.0, 3.0, 4.0, 9.0];
    let field = set_of(&[Obstacle::heightfield([10.0, 1.0, 20.0], [4.0, 0.5, 2.0], 3, heights)]);
    let ground = |x: f64, z: f64| {
        let touch = Sweep::new([x, 50.0, z], [x, -50.0, z], 0.0).cast(&field).unwrap();
        touch.map(|touch| (touch.point()[1] - 1.0) / 0.5)
    };
    // The middle of a cell is on the cut, so it is the mean of the heights 2 and 4.
    for (x, z, height) in [(9.0, 19.0, 0.5), (8.0, 20.0, 1.5), (11.0, 21.0, 6.5), (11.0, 20.0, 3.0)]
    {
        assert_near([ground(x, z).unwrap()], [height], 1e-9);
    }
    assert_eq!(ground(12.1, 20.0), None);
}

fn a_hull_of_a_lattice_is_a_box<const D: usize>() {
    let (dice, half) = (&mut Dice(2), std::array::from_fn(|axis| 0.7 + 0.3 * axis as f64));
    for _ in 0..6 {
        // Nearly all of these are repeated, in line or in one plane with others.
        let lattice = (0..1500).map(|_| half.map(|own| own * (dice.below(4) as f64 / 1.5 - 1.0)));
        let hull = Obstacle::<D>::hull(lattice.collect::<Vec<[f64; D]>>());
        let angle = dice.between(0.0, 3.0);
        let [hull, cuboid] = [hull, Obstacle::cuboid([0.0; D], half)]
            .map(|shape| set_of(&[shape.angle(angle).radius(0.1)]));
        assert!(assert_alike(&hull, &cuboid, dice) > 20);
    }
}

#[test]
fn the_hull_of_points_that_fill_a_box_is_that_box() {
    a_hull_of_a_lattice_is_a_box::<2>();
    a_hull_of_a_lattice_is_a_box::<3>();
}

#[test]
fn a_hull_reaches_as_far_as_its_points_in_every_direction() {
    let dice = &mut Dice(3);
    for count in [4, 5, 12, 100, 2000] {
        let points: Vec<[f64; 3]> = (0..count).map(|_| point(dice, 1.0)).collect();
        let hull = set_of(&[Obstacle::hull(points.clone())]);
        for _ in 0..40 {
            let (from, inside) = (point::<3>(dice, 9.0), points[dice.below(count)]);
            let touch = Sweep::new(from, inside, 0.05).cast(&hull).unwrap().unwrap();
            let along = |at: &[f64; 3]| (0..3).map(|k| at[k] * touch.normal()[k]).sum::<f64>();
            // The plane at a touch supports the points: some lie on it, and none beyond.
            let farthest = points.iter().map(along).fold(f64::MIN, f64::max);
            assert_near([along(&touch.point())], [farthest], 1e-6);
        }
    }
}

#[test]
fn a_ball_bounces_and_rolls_over_a_flat_mesh_as_over_a_plane() {
    let ideal = engine("ideal", [0.0, -10.0, 0.0]);
    let field = Obstacle::heightfield([0.0; 3], [40.0, 1.0, 40.0], 81, [0.0; 81 * 81]);
    let shot =
        Shot::new([-5.0, 1.0, 0.3], [3.0, 0.0, 1.1]).radius(0.2).restitution(0.5).friction(0.4);
    let [found, wanted] = [field, Obstacle::plane([0.0; 3], [0.0, 1.0, 0.0])]
        .map(|ground| fly(&ideal, &[ground], shot, 300));
    let gap = worst_gap(found.positions(), wanted.positions());
    assert!(gap < 1e-3, "{gap}");
}

#[test]
fn triangles_with_no_area_are_skipped() {
    let vertices = SQUARE.into_iter().chain([[0.0, 1.0, 0.0], [0.1, 1.1, 0.0], [0.3, 1.3, 0.0]]);
    let mesh = set_of(&[Obstacle::mesh(vertices, [[4, 4, 4], [0, 1, 2], [4, 5, 4], [4, 5, 6]])]);
    let touch = Sweep::new([0.2, 5.0, -0.1], [0.2, -5.0, -0.1], 0.5).cast(&mesh).unwrap();
    assert_near(touch.unwrap().point(), [0.2, 0.0, -0.1], 1e-9);
}

#[test]
fn bad_levels_are_refused_by_name() {
    let field = |scale, columns, heights: &[f64]| {
        Obstacle::heightfield([0.0; 3], scale, columns, heights.iter().copied())
    };
    for (name, obstacle) in [
        ("indices", Obstacle::mesh(SQUARE, [[0, 1, 4]])),
        ("indices", Obstacle::mesh(SQUARE, [[0, 1, 1]])),
        ("indices", Obstacle::mesh(SQUARE, [])),
        ("indices", Obstacle::mesh(SQUARE, std::iter::repeat([0, 1, 2]))),
        ("vertices", Obstacle::mesh([[f64::NAN; 3]; 3], [[0, 1, 2]])),
        ("columns", field([1.0; 3], 0, &[0.0; 4])),
        ("heights", field([1.0; 3], 2, &[0.0; 5])),
        ("heights", field([1.0; 3], 4, &[0.0; 4])),
        ("heights", field([1.0; 3], 2, &[f64::NAN; 4])),
        ("scale", field([1.0, 1.0, 0.0], 2, &[0.0; 4])),
        ("points", Obstacle::hull(SQUARE)),
        ("points", Obstacle::hull([[1.0; 3]; 9])),
        ("points", Obstacle::hull(Vec::<[f64; 3]>::new())),
    ] {
        assert_eq!(Obstacles::new().add(&obstacle).unwrap_err().field(), name);
    }
    let flat = |obstacle| Obstacles::<2>::new().add(&obstacle).unwrap_err();
    assert_eq!(flat(Obstacle::heightfield([0.0; 2], [1.0; 2], 2, [0.0; 4])).field(), "heights");
    assert_eq!(flat(Obstacle::hull([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]])).field(), "points");
    let circle = (0..1025).map(|corner| <[f64; 2]>::from((f64::from(corner) * 0.006).sin_cos()));
    assert_eq!(flat(Obstacle::hull(circle)).kind(), ErrorKind::TooLarge);
}
