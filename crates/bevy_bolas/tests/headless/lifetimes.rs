//! What is in the world comes and goes with its component.

use crate::*;
use bevy::ecs::entity_disabling::Disabled;
use bolas::Event;

fn counts<const D: usize>(game: &Game<D>) -> [usize; 3] {
    let bolas = game.bolas();
    [bolas.ropes().count(), bolas.cloths().count(), bolas.obstacles().len()]
}

type Everything = (BolasRope<3>, BolasCloth<3>, BolasObstacle<3>, BolasAnchor);

fn everything() -> Everything {
    let rope = BolasRope(Rope::new(Vec3::ZERO, Vec3::Z));
    (rope, curtain(), BolasObstacle(Obstacle::ball(Vec3::Y * 5.0, 0.5)), BolasAnchor::new())
}

#[test]
fn nothing_outlives_its_entity_or_its_component() {
    let endings: [fn(EntityWorldMut); 3] = [
        |entity| entity.despawn(),
        |mut entity| _ = entity.remove::<Everything>(),
        |mut entity| _ = entity.insert(Disabled),
    ];
    for end in endings {
        let mut game = Game::<3>::new();
        let entity = game.spawn(everything());
        game.entity(entity).insert(at(0.1, 0.0));
        game.steps(2);
        let anchor = game.bolas().anchor_of(entity).unwrap();
        game.cut(entity, 5);
        assert_eq!(counts(&game), [2, 1, 1]);
        end(game.entity(entity));
        game.frame(0.0);
        assert_eq!(counts(&game), [0; 3]);
        assert!(game.bolas_mut().move_anchor(anchor, [0.0; 3]).is_err());
    }
}

#[test]
fn removing_one_component_leaves_the_others() {
    let mut game = Game::<3>::new();
    let entity = game.spawn(everything());
    game.entity(entity).remove::<(BolasCloth<3>, BolasAnchor)>();
    game.steps(30);
    assert_eq!(counts(&game), [1, 0, 1]);
    assert_eq!(game.points(entity)[0], Vec3::ZERO);
}

#[test]
fn a_change_builds_once_and_afresh() {
    let mut game = Game::<2>::new();
    let rope = game.spawn(level());
    game.steps(10);
    game.cut(rope, 3);
    game.entity(rope).get_mut::<BolasRope<2>>().unwrap().0 = Rope::new(Vec2::ZERO, Vec2::X * 3.0);
    game.frame(0.0);
    assert_eq!((counts(&game), game.tip(rope)), ([1, 0, 0], Vec3::X * 3.0));
    let id = game.bolas().rope_of(rope);
    game.steps(3);
    assert_eq!(game.bolas().rope_of(rope), id);
}

#[test]
fn an_obstacle_that_changes_while_it_moves_stays_on_its_entity() {
    let mut game = Game::<2>::new();
    let ball = game.spawn(at(0.0, 0.0));
    for step in 1..20 {
        let size = step as f32 / 10.0;
        game.entity(ball).insert((at(size, 0.0), BolasObstacle(Obstacle::ball(Vec2::Y, size))));
        game.steps(1);
    }
    game.steps(2);
    assert_near(game.obstacle_center(ball), [1.9, 1.0, 0.0], 1e-5);
    assert_eq!(counts(&game), [0, 0, 1]);
}

#[test]
fn every_piece_stays_with_its_entity_through_cuts_and_winches() {
    for seed in 0..30 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut game = Game::<2>::new();
        let entities = [0.0, 1.0].map(|x| game.spawn((level(), at(x, 0.0))));
        // It starts where an entity's rope ends, and must not be taken for a piece of that.
        let by_hand = game.bolas_mut().add_rope(&Rope::new(Vec2::X * 2.0, Vec2::X * 3.0)).unwrap();
        let mut owned = entities.map(|entity| vec![game.bolas().rope_of(entity).unwrap()]);
        for _ in 0..40 {
            let pieces = &mut owned[dice.usize(..2)];
            let (rope, bolas) = (pieces[dice.usize(..pieces.len())], game.bolas_mut());
            let particles = bolas.rope(rope).unwrap().particles().to_vec();
            match dice.u8(..6) {
                0 => game.steps(dice.usize(..12)),
                1 => bolas.reel(particles[0], dice.f32() * 2.0 + 0.1, 3.0).unwrap(),
                // The same segment, again and again.
                2 => pieces.extend(bolas.cut(rope, particles.len() - 2)),
                3 => pieces.extend(bolas.cut(rope, 0)),
                _ => pieces.extend(bolas.cut(rope, dice.usize(..particles.len() - 1))),
            }
        }
        game.frame(0.0);
        for (entity, mut owned) in entities.into_iter().zip(owned) {
            let mut found: Vec<_> = game.bolas().pieces_of(entity).collect();
            found.sort();
            owned.sort();
            assert_eq!(found, owned, "seed {seed}");
            game.entity(entity).despawn();
        }
        game.frame(0.0);
        assert!(game.bolas().ropes().eq([by_hand]));
    }
}

#[test]
fn a_rope_that_is_removed_by_hand_stays_away() {
    let mut game = Game::<2>::new();
    let rope = game.spawn((level(), RopeMesh::<2>::ribbon(Skin::new())));
    let id = game.bolas().rope_of(rope).unwrap();
    game.bolas_mut().remove_rope(id).unwrap();
    game.steps(2);
    assert_eq!((game.bolas().rope_of(rope), counts(&game)), (None, [0; 3]));
    assert!(!game.entity(rope).contains::<Mesh2d>());
}

#[test]
fn a_break_is_told_once_with_its_entity_even_early_in_a_long_frame() {
    let mut game = Game::<2>::new();
    let rope = game.spawn(BolasRope(hanging().0.weight(-1, 100.0).break_force(500.0)));
    game.frame(10.0 * DT);
    let events = game.messages::<BolasEvent<2>>();
    let [BolasEvent { entity, event: Event::RopeBroke { piece, .. }, .. }] = events[..] else {
        panic!("{events:?}");
    };
    assert_eq!((entity, game.bolas().entity_of_rope(piece)), (Some(rope), Some(rope)));
}

#[test]
fn the_games_own_tears_are_told_once() {
    let mut game = Game::<3>::new();
    let cloth = game.spawn(curtain());
    let id = game.bolas().cloth_of(cloth).unwrap();
    for (vertex, wait) in [(14, 0.0), (21, DT)] {
        let particle = game.bolas().cloth(id).unwrap().particle(vertex).unwrap();
        let earlier = game.bolas().events().len();
        assert!(game.bolas_mut().tear(particle, Vec3::X).unwrap());
        let torn: Vec<_> =
            game.bolas().events()[earlier..].iter().map(|&it| (Some(cloth), it)).collect();
        game.frame(wait);
        let told = game.messages::<BolasEvent<3>>();
        assert!(!torn.is_empty() && told.iter().map(|it| (it.entity, it.event)).eq(torn));
    }
}
