//! Saving and rolling back.

use crate::*;

#[test]
fn restored_bytes_replay_the_same_bits_and_mend_a_cut() {
    let mut game = Game::<2>::new();
    let rope = game.spawn(level());
    game.steps(10);
    let bytes = game.bolas().save();
    game.steps(20);
    let first_time = game.points(rope);
    game.cut(rope, 4);
    game.steps(5);
    game.bolas_mut().restore(&bytes).unwrap();
    game.steps(20);
    assert_eq!((game.points(rope), game.bolas().pieces_of(rope).count()), (first_time, 1));
}

#[test]
fn a_snapshot_that_holds_a_cut_gives_the_piece_to_its_entity() {
    let [mut saved, mut loaded] = [(); 2].map(|()| Game::<2>::new());
    let [rope, same_rope] = [&mut saved, &mut loaded].map(|game| game.spawn(level()));
    let piece = saved.cut(rope, 4);
    saved.steps(10);
    loaded.bolas_mut().restore(&saved.bolas().save()).unwrap();
    loaded.frame(0.0);
    assert_eq!(loaded.bolas().entity_of_rope(piece), Some(same_rope));
}

#[test]
fn entities_that_are_newer_than_a_snapshot_are_built_again() {
    let mut game = Game::<2>::new();
    let bytes = game.bolas().save();
    let ropes = [0.0, 5.0].map(|x| game.spawn((hanging(), at(x, 0.0))));
    let peg = game.spawn((BolasObstacle(Obstacle::ball(Vec2::ZERO, 1.0)), at(20.0, 0.0)));
    game.steps(5);
    game.bolas_mut().restore(&bytes).unwrap();
    game.steps(5);
    assert_near(game.tip(ropes[0]), [0.0, -1.0, 0.0], 1e-3);
    assert_near(game.tip(ropes[1]), [5.0, -1.0, 0.0], 1e-3);
    assert!(game.bolas().obstacles().ids().eq(game.bolas().obstacle_of(peg)));
    assert_eq!(game.bolas().ropes().count(), 2);
}

#[test]
fn an_older_clone_rolls_back_across_spawns_and_despawns() {
    let mut game = Game::<2>::new();
    let [kept, despawned] = [(); 2].map(|()| game.spawn(level()));
    game.steps(10);
    let past = game.bolas().clone();
    game.steps(20);
    let first_time = game.points(kept);
    game.entity(despawned).despawn();
    let spawned = game.spawn((hanging(), at(9.0, 0.0)));
    game.insert_resource(past);
    game.steps(20);
    assert_eq!((game.points(kept), game.bolas().ropes().count()), (first_time, 2));
    assert_near(game.tip(spawned), [9.0, -1.0, 0.0], 1e-3);
}

#[test]
fn an_obstacle_follows_its_entity_after_a_snapshot_from_before_or_after_its_first_move() {
    let spawn =
        |game: &mut Game<2>| game.spawn((hanging(), BolasObstacle(Obstacle::ball(Vec2::Y, 0.1))));
    let mut moved = Game::<2>::new();
    let entity = spawn(&mut moved);
    moved.steps(2);
    let early = moved.bolas().save();
    moved.entity(entity).insert(at(0.2, 0.0));
    moved.steps(5);
    let late = moved.bolas().save();
    let mut fresh = Game::<2>::new();
    assert_eq!(spawn(&mut fresh), entity);

    for (mut game, bytes) in [(moved, early), (fresh, late)] {
        game.bolas_mut().restore(&bytes).unwrap();
        game.entity(entity).insert(at(0.3, 0.0));
        game.steps(5);
        assert_near(game.obstacle_center(entity), [0.3, 1.0, 0.0], 1e-6);
    }
}
