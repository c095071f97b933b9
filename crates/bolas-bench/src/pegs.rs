//! A shot among pegs, beside a second Rapier world that is kept between predictions.

use crate::timing::once;
use bolas::{Engine, Obstacle, Obstacles, Prediction, Predictor, Shot};
use rapier2d::prelude::*;

const STEPS: usize = 180;
/// Each round predicts this many different shots, so that no branch is learnt by heart.
const SHOTS: usize = 256;
/// The shots that are timed together, and count at their quickest round.
const GROUP: usize = 16;
const ROUNDS: usize = 40;
const SPACING: f32 = 2.0;
const PEG_RADIUS: f32 = 0.3;
const BALL_RADIUS: f32 = 0.25;
const RESTITUTION: f32 = 0.6;
const FRICTION: f32 = 0.5;

/// Staggered rows of pegs, `side` by `side`, centred on x = 0 and hanging from y = 0.
fn pegs(side: usize) -> impl Iterator<Item = [f32; 2]> {
    (0..side * side).map(move |index| {
        let (column, row) = (index % side, index / side);
        let across = column as f32 - (side / 2) as f32 + 0.5 * (row % 2) as f32;
        [across * SPACING, -(row as f32) * SPACING]
    })
}

/// Starts and velocities, fanned out above the middle of the board.
fn launches() -> Vec<[[f32; 2]; 2]> {
    let spread = |index: usize, stride: f32| (index as f32 * stride).fract() - 0.5;
    let launch = |i| [[4.0 * spread(i, 0.618_034), 1.5], [8.0 * spread(i, 0.754_878), -3.0]];
    (0..SHOTS).map(launch).collect()
}

/// Predicts one launch, and returns its hits and its trusted steps.
type Predict = Box<dyn FnMut([[f32; 2]; 2]) -> [usize; 2]>;

/// `tolerance` is `None` for the default.
fn ours(side: usize, tolerance: Option<f32>) -> Predict {
    let engine = Engine::named("rapier").expect("a known engine");
    let (mut obstacles, mut path) = (Obstacles::new(), Prediction::new());
    for center in pegs(side) {
        obstacles.add(&Obstacle::ball(center, PEG_RADIUS)).expect("a valid peg");
    }
    Box::new(move |[from, velocity]| {
        let predictor = Predictor::new(&engine).obstacles(&obstacles).steps(STEPS);
        let predictor = tolerance.map_or(predictor, |tolerance| predictor.tolerance(tolerance));
        let shot = Shot::new(from, velocity).radius(BALL_RADIUS);
        let shot = shot.restitution(RESTITUTION).friction(FRICTION);
        predictor.predict_into(&shot, &mut path).expect("a valid shot");
        [path.hits().len(), path.trusted_steps()]
    })
}

/// The one ball is put back at the start each time.
fn rapier(side: usize) -> Predict {
    let mut world = PhysicsWorld::new();
    let material =
        |radius| ColliderBuilder::ball(radius).restitution(RESTITUTION).friction(FRICTION);
    for center in pegs(side) {
        world.insert_collider(material(PEG_RADIUS).translation(center.into()), None);
    }
    let (ball, _) = world.insert(RigidBodyBuilder::dynamic(), material(BALL_RADIUS));
    let mut path = Vec::new();
    Box::new(move |[from, velocity]| {
        let body = &mut world.bodies[ball];
        body.set_position(Pose::from_translation(from.into()), true);
        body.set_linvel(velocity.into(), true);
        body.set_angvel(0.0, true);
        path.clear();
        for _ in 0..STEPS {
            world.step();
            path.push(world.bodies[ball].translation());
        }
        [0; 2]
    })
}

/// Seconds per prediction. They take turns, so that the machine's load reaches all of them alike.
fn in_turn<const N: usize>(mut predictors: [&mut Predict; N]) -> [f64; N] {
    let (launches, mut quickest) = (launches(), [[f64::INFINITY; SHOTS / GROUP]; N]);
    for _ in 0..ROUNDS {
        for (predict, quickest) in predictors.iter_mut().zip(&mut quickest) {
            for (group, seconds) in launches.chunks(GROUP).zip(quickest) {
                *seconds = seconds.min(once(|| group.iter().for_each(|&shot| _ = predict(shot))));
            }
        }
    }
    quickest.map(|groups| groups.iter().sum::<f64>() / SHOTS as f64)
}

pub(crate) fn run() {
    let mut rows = [
        ("bolas", 100, ours(10, None)),
        ("bolas, no trust estimate", 100, ours(10, Some(f32::INFINITY))),
        ("bolas", 10_000, ours(100, None)),
    ];
    let [small, bare, large] = rows.each_mut().map(|row| &mut row.2);
    let [peer, times @ ..] = in_turn([&mut rapier(10), small, bare, large]);
    println!("{STEPS} steps of Rapier's rule, the mean of {SHOTS} shots\n");
    println!("| Predictor | Pegs | µs | Times Rapier's speed | Hits | Trusted steps |");
    println!("|---|---|---|---|---|---|");
    println!("| Rapier 2D, world kept | 100 | {:.1} | 1 | | |", peer * 1e6);
    for ((name, pegs, predict), seconds) in rows.into_iter().zip(times) {
        let counts: Vec<_> = launches().into_iter().map(predict).collect();
        let [hits, trusted] = [0, 1]
            .map(|which| counts.iter().map(|pair| pair[which] as f64).sum::<f64>() / SHOTS as f64);
        let (micros, ratio) = (seconds * 1e6, peer / seconds);
        println!("| {name} | {pegs} | {micros:.2} | {ratio:.1} | {hits:.1} | {trusted:.0} |");
    }
    println!("\n10,000 pegs cost {:.2} times as much as 100", times[2] / times[0]);
}
