//! Ball sweeps beside parry's, which computes in `f32` and by other methods.

use bolas::{Obstacles, Sweep};
use bolas_live::{Collider, Shape};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Parry stops refining a sweep at up to this distance. Its distances to a point are exact.
const ROUGHNESS: f32 = 1e-2;

fn point<const D: usize>(most: f32) -> impl Strategy<Value = [f32; D]> {
    prop::array::uniform(-most..most)
}

fn shape<const D: usize>() -> impl Strategy<Value = Shape<D>> {
    // Anticlockwise round the origin, so convex; in 3D also tilted.
    let triangle = (prop::array::uniform3(0.0f32..0.9), 0.5f32..2.0, -1.0f32..1.0);
    let triangle = triangle.prop_map(|(shifts, size, tilt)| {
        let corner = |index: usize| {
            let (sin, cos) = (2.1 * index as f32 + shifts[index]).sin_cos();
            std::array::from_fn(|axis| size * [cos, sin, tilt * cos][axis])
        };
        Shape::Polygon((0..3).map(corner).collect())
    });
    prop_oneof![
        (0.05f32..2.0).prop_map(Shape::Ball),
        prop::array::uniform(0.02f32..2.0).prop_map(Shape::Cuboid),
        (0.1f32..2.0, 0.02f32..1.0).prop_map(|(half, radius)| Shape::Capsule(half, radius)),
        prop::collection::vec(point(2.0), 2..12).prop_map(Shape::Chain),
        Just(Shape::Plane),
        triangle,
    ]
}

/// The 2D and 3D crates share their names but no trait.
macro_rules! agrees_with_parry {
    ($test:ident, $rapier:ident, $dimensions:literal, $about_z:expr, $polygon:expr) => {
        #[test]
        fn $test() {
            use $rapier::parry::query::{self, ShapeCastOptions};
            use $rapier::prelude::{Ball, Cuboid, Pose, SharedShape, Vector};

            let config = Config {
                cases: 20_000,
                rng_seed: RngSeed::Fixed(1),
                failure_persistence: None,
                ..Config::default()
            };
            let placed = (shape::<$dimensions>(), point(1.0), -3.2f32..3.2, point(2.0));
            let hits = std::cell::Cell::new(0);
            proptest!(config, |(placed in placed, from in point(6.0), to in point(3.0), radius in 0.02f32..1.0)| {
                let (shape, center, angle, velocity) = placed;
                let vertices = |points: &[[f32; $dimensions]]| -> Vec<Vector> {
                    points.iter().map(|&point| point.into()).collect()
                };
                let theirs = match &shape {
                    Shape::Ball(radius) => SharedShape::ball(*radius),
                    Shape::Cuboid(half) => SharedShape::new(Cuboid::new((*half).into())),
                    Shape::Capsule(half, radius) => SharedShape::capsule_x(*half, *radius),
                    Shape::Polygon(points) => $polygon(vertices(points)),
                    Shape::Chain(points) => SharedShape::polyline(vertices(points), None),
                    Shape::Plane => SharedShape::halfspace(Vector::Y),
                };
                let (start, chord) = (Vector::from(from), Vector::from(to) - Vector::from(from));
                let pose = |share: f32| {
                    Pose::new(Vector::from(center) + Vector::from(velocity) * share, $about_z(angle))
                };
                let gap = |share: f32| {
                    theirs.distance_to_point(&pose(share), start + chord * share, true) - radius
                };
                let cast = |radius: f32| {
                    let (ball, at) = (Ball::new(radius), Pose::from_translation(start));
                    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
                    query::cast_shapes(&pose(0.0), velocity.into(), &*theirs, &at, chord, &ball, options)
                        .unwrap()
                        .map_or(f32::INFINITY, |hit| hit.time_of_impact)
                };
                if gap(0.0) < 2.0 * ROUGHNESS {
                    return Ok(());
                }

                let mut obstacles = Obstacles::new();
                let collider = Collider { angle, velocity, ..Collider::new(shape.clone(), center) };
                obstacles.add(&collider.obstacle()).unwrap();
                let touch = Sweep::new(from, to, radius).during(0.0, 1.0).cast(&obstacles).unwrap();
                // Ours lies between parry's for a slightly larger and a slightly smaller ball.
                let share = touch.map_or(f32::INFINITY, |touch| touch.fraction() as f32);
                let (early, late) = (cast(radius + ROUGHNESS), cast(radius - ROUGHNESS));
                prop_assert!(early <= share && share <= late, "{early} {share} {late}");
                if let Some(touch) = touch {
                    hits.set(hits.get() + 1);
                    prop_assert!(gap(share).abs() < 1e-4, "the gap is {}", gap(share));
                    let nearest = theirs.project_point(&pose(share), start + chord * share, true).point;
                    let [point, normal] = [touch.point(), touch.normal()].map(|v| Vector::from(v.map(|x| x as f32)));
                    prop_assert!(point.distance(nearest) < 1e-3);
                    prop_assert!((point + normal * radius).distance(start + chord * share) < 1e-4);
                }
            });
            assert!(hits.get() > 3000, "only {} sweeps hit", hits.get());
        }
    };
}

agrees_with_parry!(sweeps_agree_with_parry_in_2d, rapier2d, 2, |angle| angle, |corners| {
    SharedShape::convex_polyline(corners).unwrap()
});
agrees_with_parry!(
    sweeps_agree_with_parry_in_3d,
    rapier3d,
    3,
    |angle| Vector::Z * angle,
    |corners: Vec<Vector>| SharedShape::triangle(corners[0], corners[1], corners[2])
);
