use crate::*;
use bolas::{Found, Particle, Stick};
use proptest::prelude::*;

#[test]
fn a_ray_stops_at_the_surface_of_the_first_rope() {
    let (mut world, _) = afloat(&Rope::new([5.0, 0.0], [5.0, 4.0]).radius(0.1));
    let near = world.add_rope(&Rope::new([2.0, 0.0], [2.0, 4.0]).segments(4).radius(0.1)).unwrap();
    let spot = world.ray([0.0, 1.75], [9.0, 1.75], 0.0).unwrap().unwrap();
    assert!(
        matches!(spot.found, Found::Rope { rope, segment: 1, share: 0.75, .. } if rope == near)
    );
    assert_eq!(spot.particle, world.rope(near).unwrap().particle(2).unwrap());
    assert_near(spot.point, [1.9, 1.75], 1e-6);
    assert_near(spot.normal, [-1.0, 0.0], 1e-6);
    assert_near([spot.distance], [1.9], 1e-6);
    assert_eq!(world.ray([0.0, 1.75], [1.8, 1.75], 0.0), Ok(None));
    assert_near([world.ray([2.0, 9.0], [2.0, 0.0], 0.4).unwrap().unwrap().distance], [4.5], 1e-6);
}

#[test]
fn weights_particles_and_sticks_are_found_too() {
    let (mut world, rope) = afloat(&Rope::new([0.0, 0.0], [0.0, -2.0]));
    let weight = world.rope(rope).unwrap().particle(-1).unwrap();
    world.set_radius(weight, 0.5).unwrap();
    let ends =
        [3.0, 5.0].map(|x| world.add_particle(&Particle::new([x, 0.0]).radius(0.2)).unwrap());
    let stick = world.add_stick(&Stick::new(ends[0], ends[1])).unwrap();

    let spot = world.nearest([1.0, -2.0], f32::INFINITY).unwrap().unwrap();
    assert_eq!((spot.particle, spot.distance), (weight, 0.5));
    assert!(matches!(spot.found, Found::Rope { segment: 19, share: 1.0, .. }));
    assert_eq!(world.nearest([1.0, -2.0], 0.4), Ok(None));
    assert!(matches!(
        world.nearest([5.0, 1.0], 9.0).unwrap().unwrap().found,
        Found::Particle { .. }
    ));
    let found = world.ray([4.1, 1.0], [3.7, -1.3], 0.0).unwrap().unwrap().found;
    assert!(matches!(found, Found::Stick { stick: hit, .. } if hit == stick));
    assert_eq!(world.nearest([0.0; 2], f32::NAN).unwrap_err().field(), "reach");
    assert_eq!(world.ray([0.0; 2], [f32::NAN; 2], 0.0).unwrap_err().field(), "to");
}

#[test]
fn a_cloth_is_hit_between_its_threads_from_either_side() {
    let mut world = World::new([0.0; 3]).unwrap();
    let sheet = bolas::Cloth::grid([0.0; 3], [4.0, 0.0, 0.0], [0.0, 4.0, 0.0], [2, 2]).radius(0.1);
    let sheet = world.add_cloth(&sheet).unwrap();
    for side in [1.0, -1.0] {
        let hit = world.ray([3.0, 1.8, side], [3.0, 1.8, -side], 0.0).unwrap().unwrap();
        assert!(matches!(hit.found, Found::Cloth { cloth, .. } if cloth == sheet));
        assert_near(hit.point, [3.0, 1.8, 0.1 * side], 1e-6);
        assert_near(hit.normal, [0.0, 0.0, side], 1e-6);
        assert_near(world.nearest([3.0, 1.8, side], 1.0).unwrap().unwrap().point, hit.point, 1e-6);
    }
    assert_eq!(world.ray([4.2, 1.0, 1.0], [4.2, 1.0, -1.0], 0.0), Ok(None));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_ray_ends_where_walking_along_it_first_touches(
        from in prop::array::uniform3(-2.0_f32..2.0),
        to in prop::array::uniform3(-2.0_f32..2.0),
        radius in 0.0_f32..0.5,
    ) {
        let (world, _) = afloat(&helix(0.2, 16).radius(0.15));
        let at = |share: f32| std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * share);
        let gap = |share| world.nearest(at(share), f32::INFINITY).unwrap().unwrap().distance - radius;
        let hit = world.ray(from, to, radius).unwrap().map(|spot| spot.distance / distance(from, to));
        prop_assert!(hit.is_none_or(|share| gap(share) < 1e-4));
        if hit != Some(0.0) {
            prop_assert!((0..100).all(|step| gap(hit.unwrap_or(1.0) * step as f32 / 100.0) > -1e-4));
        }
    }
}
