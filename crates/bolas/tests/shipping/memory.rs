use crate::playground::{playground, readings};
use allocation_counter::measure;
use bolas::{Answer, Engine, Event, Obstacle, Obstacles, Prediction, Predictor, Shot};

#[test]
fn a_warm_step_and_a_rollback_allocate_nothing() {
    let (mut world, mut player) = playground();
    (0..30).for_each(|_| player.wander(&mut world));
    let saved = world.clone();
    let mut replay = || {
        world.clone_from(&saved);
        let mut player = player.clone();
        (0..200).for_each(|_| player.wander(&mut world));
    };
    replay();
    assert_eq!(measure(replay).count_total, 0);
}

#[test]
fn a_warm_prediction_and_a_closed_form_aim_allocate_nothing() {
    let engine = Engine::named("rapier").unwrap();
    let mut obstacles = Obstacles::new();
    obstacles.add(&Obstacle::cuboid([0.0, -1.0], [50.0, 1.0])).unwrap();
    let (shot, mut path) =
        (Shot::new([0.0, 1.0], [3.0, 4.0]).radius(0.2).restitution(0.6), Prediction::new());
    let mut answer = Answer::default();
    let mut frame = || {
        Predictor::new(&engine)
            .obstacles(&obstacles)
            .steps(200)
            .predict_into(&shot, &mut path)
            .unwrap();
        Shot::at([0.0, 1.0])
            .damping(0.2)
            .aim_at([9.0, 0.0])
            .speed(15.0)
            .solve_into(&engine, &mut answer)
            .unwrap();
        assert!(path.hits().len() > 1 && answer.solutions().len() == 2);
    };
    frame();
    assert_eq!(measure(frame).count_total, 0);
}

#[test]
fn an_hour_of_meddling_stays_finite_and_holds_no_more_memory() {
    let (mut world, mut player) = playground();
    // No rope of the player's gets as long as this, so its length sets no record by luck later on.
    let longest = bolas::Rope::new([0.0, -1.9, 0.0], [2.0, -1.9, 0.0]).segments(40).pins([0, -1]);
    let longest = world.add_rope(&longest).unwrap();
    (0..3).for_each(|_| player.wander(&mut world));
    world.remove_rope(longest).unwrap();
    let mut grown_by = |until: f64| {
        let counts = measure(|| {
            while world.time() < until {
                player.play(&mut world);
                assert!(!world.events().iter().any(|event| matches!(
                    event,
                    Event::RopeSetAside(_) | Event::ClothSetAside(_)
                )));
            }
        });
        assert!(!readings(&world).is_empty());
        counts.bytes_current
    };
    let (first, second) = (grown_by(1800.0), grown_by(3600.0));
    // Buffers reach the size of the busiest moment so far, and what is alive differs a little.
    assert!(first < 1 << 20 && second < 1 << 16, "{first} bytes, then {second} more");
}

#[test]
fn a_mesh_takes_under_100_bytes_a_triangle_even_if_no_vertex_is_shared() {
    // Just past a power of two, the tree is at its emptiest.
    let (count, mut set) = (8193, Obstacles::<3>::new());
    let memory = measure(|| {
        let vertices = (0..3 * count).map(|at| [at / 3, at % 3, at % 3 % 2].map(f64::from));
        let indices = (0..count).map(|face| [0, 1, 2].map(|corner| 3 * face + corner));
        set.add(&Obstacle::mesh(vertices, indices)).unwrap();
    });
    assert!(memory.bytes_current < 100 * i64::from(count), "{memory:?}");
}
