//! A shot among pegs, beside a second Rapier world that is kept between predictions.

use crate::timing::per_call;
use bolas::{Engine, Obstacle, Obstacles, Prediction, Predictor, Shot};
use rapier2d::prelude::*;

const STEPS: usize = 180;
/// Each timed call predicts this many different shots, so that no branch is learnt by heart.
const SHOTS: usize = 256;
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

struct Ours {
    seconds: f64,
    hits: f64,
    trusted: f64,
}

/// `tolerance` is `None` for the default.
fn ours(side: usize, tolerance: Option<f32>) -> Ours {
    let engine = Engine::named("rapier").expect("a known engine");
    let mut obstacles = Obstacles::new();
    for center in pegs(side) {
        obstacles.add(&Obstacle::ball(center, PEG_RADIUS)).expect("a valid peg");
    }
    let predictor = Predictor::new(&engine).obstacles(&obstacles).steps(STEPS);
    let predictor = tolerance.map_or(predictor, |tolerance| predictor.tolerance(tolerance));
    let (launches, mut path) = (launches(), Prediction::new());
    let (mut hits, mut trusted) = (0, 0);
    let seconds = per_call(|| {
        (hits, trusted) = (0, 0);
        for &[from, velocity] in &launches {
            let shot = Shot::new(from, velocity).radius(BALL_RADIUS);
            let shot = shot.restitution(RESTITUTION).friction(FRICTION);
            predictor.predict_into(&shot, &mut path).expect("a valid shot");
            (hits, trusted) = (hits + path.hits().len(), trusted + path.trusted_steps());
        }
    });
    let shots = SHOTS as f64;
    Ours { seconds: seconds / shots, hits: hits as f64 / shots, trusted: trusted as f64 / shots }
}

/// Seconds per prediction, with the one ball put back at the start each time.
fn rapier(side: usize) -> f64 {
    let mut world = PhysicsWorld::new();
    let material =
        |radius| ColliderBuilder::ball(radius).restitution(RESTITUTION).friction(FRICTION);
    for center in pegs(side) {
        world.insert_collider(material(PEG_RADIUS).translation(center.into()), None);
    }
    let (ball, _) = world.insert(RigidBodyBuilder::dynamic(), material(BALL_RADIUS));
    let (launches, mut path) = (launches(), Vec::new());
    let seconds = per_call(|| {
        for &[from, velocity] in &launches {
            let body = &mut world.bodies[ball];
            body.set_position(Pose::from_translation(from.into()), true);
            body.set_linvel(velocity.into(), true);
            body.set_angvel(0.0, true);
            path.clear();
            for _ in 0..STEPS {
                world.step();
                path.push(world.bodies[ball].translation());
            }
        }
        path[STEPS - 1]
    });
    seconds / SHOTS as f64
}

pub(crate) fn run() {
    let peer = rapier(10);
    let (small, bare, large) = (ours(10, None), ours(10, Some(f32::INFINITY)), ours(100, None));
    println!("{STEPS} steps of Rapier's rule, the mean of {SHOTS} shots\n");
    println!("| Predictor | Pegs | µs | Times Rapier's speed | Hits | Trusted steps |");
    println!("|---|---|---|---|---|---|");
    println!("| Rapier 2D, world kept | 100 | {:.1} | 1 | | |", peer * 1e6);
    let rows = [
        ("bolas", 100, &small),
        ("bolas, no trust estimate", 100, &bare),
        ("bolas", 10_000, &large),
    ];
    for (name, pegs, Ours { seconds, hits, trusted }) in rows {
        let (micros, ratio) = (seconds * 1e6, peer / seconds);
        println!("| {name} | {pegs} | {micros:.2} | {ratio:.1} | {hits:.1} | {trusted:.0} |");
    }
    println!("\n10,000 pegs cost {:.2} times as much as 100", large.seconds / small.seconds);
}
