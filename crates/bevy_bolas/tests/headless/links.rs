//! Entities that hold particles and that follow them.

use crate::*;

fn is_end_pinned(game: &Game<2>, rope: Entity) -> bool {
    game.bolas().particle(game.rope(rope).particle(-1).unwrap()).unwrap().is_pinned()
}

#[test]
fn a_holder_carries_its_particle_until_it_lets_go() {
    let endings: [fn(EntityWorldMut); 2] =
        [|hand| hand.despawn(), |mut hand| _ = hand.remove::<HoldsParticle>()];
    for end in endings {
        let mut game = Game::<2>::new();
        let rope = game.spawn(level());
        let hand = game.spawn((HoldsParticle::new(rope, -1), BolasAnchor::new(), at(0.9, 0.0)));
        game.steps(1);
        assert_near(game.tip(rope), [0.9, 0.0, 0.0], 1e-6);
        game.entity(hand).insert(at(0.8, 0.1));
        game.steps(30);
        assert_near(game.tip(rope), [0.8, 0.1, 0.0], 1e-6);
        end(game.entity(hand));
        game.steps(30);
        assert!(game.tip(rope).y < -0.5 && !is_end_pinned(&game, rope));
    }
}

#[test]
fn a_holder_waits_for_its_rope_and_holds_each_new_one() {
    let mut game = Game::<2>::new();
    let rope = game.spawn(at(0.0, 0.0));
    game.spawn((HoldsParticle::new(rope, -1), at(0.9, 0.0)));
    for _ in 0..2 {
        game.steps(2);
        game.entity(rope).insert(level());
        game.steps(10);
        assert_near(game.tip(rope), [0.9, 0.0, 0.0], 1e-6);
    }
    game.entity(rope).despawn();
    game.steps(2);
    assert_eq!(game.messages::<BolasError>(), []);
}

#[test]
fn a_particle_passes_from_hand_to_hand() {
    for first_lets_go in [true, false] {
        let mut game = Game::<2>::new();
        let rope = game.spawn(level());
        let [first, second] = [0.9, 0.8].map(|x| {
            let hand = game.spawn((HoldsParticle::new(rope, -1), at(x, 0.0)));
            game.steps(2);
            hand
        });
        game.entity(if first_lets_go { first } else { second }).despawn();
        game.steps(20);
        assert_near(game.tip(rope), [if first_lets_go { 0.8 } else { 0.9 }, 0.0, 0.0], 1e-6);
    }
}

#[test]
fn a_cloth_hangs_from_two_holders() {
    let mut game = Game::<3>::new();
    let cloth = game.spawn(BolasCloth(curtain().0.pins([])));
    game.spawn((HoldsParticle::new(cloth, 0), at(0.05, 0.0)));
    game.spawn((HoldsParticle::new(cloth, 5), at(0.95, 0.0)));
    let tassel = game.spawn(FollowsParticle::new(cloth, 5));
    game.steps(64);
    assert_near(game.get::<Transform>(tassel).translation, [0.95, 0.0, 0.0], 1e-6);
}

#[test]
fn a_follower_is_where_its_particle_is_drawn_in_the_same_frame_and_after_a_cut() {
    let mut game = Game::<2>::new();
    let rope = game.spawn((level(), at(2.0, 3.0).with_scale(Vec3::splat(2.0))));
    let follows = FollowsParticle::new(rope, -1).turns(true);
    let lamp = game.spawn((follows, Transform::from_xyz(0.0, 0.0, 3.0), ChildOf(rope)));
    let tassel = game.spawn((hanging(), ChildOf(lamp)));
    let mut piece = game.bolas().rope_of(rope).unwrap();
    for frame in 0..100 {
        if frame == 50 {
            piece = game.cut(rope, 10);
        }
        game.frame(1.0 / 144.0);
        let drawn: Vec<_> = game.bolas().rope(piece).unwrap().drawn_positions().map(vec).collect();
        let (&[.., before, end], lamp) = (&drawn[..], game.get::<GlobalTransform>(lamp)) else {
            panic!("a rope has two ends");
        };
        assert_near(lamp.translation(), end.with_z(6.0), 1e-5);
        assert_near(*lamp.up(), (before - end).normalize(), 1e-3);
        assert_near(
            vec(game.rope(tassel).meeting_pins().drawn_positions().next().unwrap()),
            end,
            1e-5,
        );
    }
}

#[test]
fn a_turning_follower_in_3d_points_along_its_rope() {
    let mut game = Game::<3>::new();
    let rope = game.spawn(BolasRope(Rope::new(Vec3::ZERO, Vec3::new(1.0, 0.0, 1.0)).segments(1)));
    let lamp = game.spawn(FollowsParticle::new(rope, -1).turns(true));
    game.steps(20);
    let lamp = game.get::<Transform>(lamp);
    assert_near(*lamp.up(), -lamp.translation.normalize(), 1e-4);
}
