//! One kind of contact at a time, whatever the trust: is the rule itself right?

use crate::levels::{Dice, cut, slab};
use crate::trial::{Trial, quantile};
use bolas::{Fields, Planet, Predictor};
use bolas_live::{Ball, Collider, ENGINES_2D, ENGINES_3D, Level, LiveEngine, Shape};
use std::f32::consts::PI;

const SHOTS: u64 = 200;
/// Each shot is followed for this long after its first hit.
const STEPS_AFTER: usize = 60;

const SITUATIONS: [&str; 16] = [
    "floor",
    "plane",
    "peg",
    "slope",
    "corner",
    "capsule",
    "polygon",
    "chain",
    "wedge",
    "rolling",
    "damping",
    "spin",
    "other steps",
    "fast",
    "lift",
    "paddle",
];

fn situation<const D: usize>(name: &str, dice: &mut Dice) -> Level<D> {
    let mut level = dice.throw();
    let (tilt, turn) = (dice.within(0.7), dice.within(PI));
    let mut add = |shape, center, angle| level.colliders.push(dice.collider(shape, center, angle));
    match name {
        "plane" => add(Shape::Plane, [0.0; 3], tilt / 2.0),
        "peg" => add(Shape::Ball(0.6), [0.0, -0.6, 0.0], 0.0),
        "slope" | "rolling" => add(slab(20.0, 0.5), [0.0, -0.5, 0.0], tilt / 2.0),
        "corner" => add(Shape::Cuboid([0.5; D]), [0.0, -0.7, 0.0], PI / 4.0 + tilt / 2.0),
        "capsule" => add(Shape::Capsule(0.5, 0.3), [0.0, -0.4, 0.0], turn),
        "polygon" => {
            let corners = [[-0.9, -0.4, -1.0], [1.0, -0.2, -0.8], [0.1, 0.5, 1.5]];
            add(Shape::Polygon(corners.map(cut).to_vec()), [0.0, -0.4, 0.0], tilt);
        }
        "chain" => {
            let hill = |x: f32| cut([x, 0.4 * (x + turn).sin(), 0.0]);
            add(
                Shape::Chain((-30..=30).rev().map(|x| hill(0.6 * x as f32)).collect()),
                [0.0; 3],
                0.0,
            );
        }
        "wedge" => {
            add(slab(5.0, 0.2), [0.0, -0.3, 0.0], 0.5 + tilt / 4.0);
            add(slab(5.0, 0.2), [0.0, -0.3, 0.0], -0.5);
        }
        "paddle" => add(slab(1.5, 0.2), [0.0, -0.3, 0.0], tilt),
        _ => add(slab(40.0, 1.0), [0.0, -1.0, 0.0], 0.0),
    }
    let Level { ball, colliders, .. } = &mut level;
    match name {
        "rolling" => (ball.restitution, colliders[0].restitution) = (0.0, 0.0),
        "damping" => {
            (ball.damping, ball.angular_damping) = (dice.between(0.0, 1.0), dice.between(0.0, 2.0))
        }
        "spin" => ball.spin = dice.within(60.0),
        "fast" => ball.velocity[1] = dice.between(-100.0, -20.0),
        "lift" => colliders[0].velocity = cut([dice.within(2.0), dice.within(1.5), 0.0]),
        "paddle" => colliders[0].spin = dice.within(3.0),
        "other steps" => {
            (level.dt, level.substeps) =
                (1.0 / dice.between(30.0, 120.0), dice.between(1.0, 9.0) as usize);
        }
        _ => {}
    }
    level
}

/// Prints the misses, and returns a complaint if too many are large.
fn judge<const D: usize>(
    live: &LiveEngine<D>,
    name: &str,
    trial: impl Fn(&mut Dice) -> Trial<D>,
) -> Option<String> {
    let trials: Vec<_> = (0..SHOTS).map(|seed| trial(&mut Dice::new(seed))).collect();
    let miss =
        |trial: &Trial<D>| Some(trial.worst_until(trial.path.hits().first()?.step + STEPS_AFTER));
    let misses: Vec<f64> = trials.iter().filter_map(miss).collect();
    let share_within =
        |limit| misses.iter().filter(|&&miss| miss <= limit).count() * 100 / misses.len();
    let (median, close, near) =
        (quantile(misses.iter().copied(), 0.5), share_within(1e-3), share_within(1e-2));
    let broken = trials.iter().filter(|trial| !trial.trust_held()).count();
    let row = format!(
        "{} {D}D, {name}: median {:.3} mm, {close}% within 1 mm, {near}% within 1 cm, trust broke for {broken}",
        live.name,
        median * 1e3,
    );
    println!("{row}");
    // Which of two new contacts an engine solves first depends on its history. Then only the trust
    // can be right. And Box2D 2.4 has a tie in every impact on a face, worth half a millimetre.
    let has_two_contacts = ["chain", "wedge"].contains(&name);
    let (least_near, most_broken) = if has_two_contacts { (80, 8) } else { (98, 4) };
    let least_close = if has_two_contacts || live.name == "box2d-2.4" { 80 } else { 98 };
    let is_good =
        misses.len() >= 150 && median < 2e-4 && close >= least_close && near >= least_near;
    (!is_good || broken > most_broken).then_some(row)
}

fn complaints<const D: usize>(live: &LiveEngine<D>) -> Vec<String> {
    let held = |name: &&&str| (live.name, **name) != ("box2d-2.4", "capsule");
    let trial = |name, dice: &mut Dice| Trial::new(live, &situation(name, dice), 180);
    SITUATIONS
        .iter()
        .filter(held)
        .filter_map(|name| judge(live, name, |dice| trial(name, dice)))
        .collect()
}

#[test]
fn every_kind_of_contact_follows_the_engine() {
    let mut all: Vec<_> = ENGINES_2D.iter().flat_map(complaints).collect();
    all.extend(ENGINES_3D.iter().flat_map(complaints));
    assert!(all.is_empty(), "{all:#?}");
}

/// A slow ball's contact is found late or early, by where the engine last measured it.
#[test]
fn a_slow_head_on_shot_bounces_in_the_right_step_from_any_gap() {
    for live in ENGINES_2D {
        for index in 0..40 {
            let gap = 0.1 + 0.055 * index as f32 / 39.0;
            let ball = Ball { restitution: 0.8, ..Ball::new([0.0, 0.25 + gap], [0.0, -1.0]) };
            let colliders = vec![Collider::new(slab(5.0, 1.0), [0.0, -1.0])];
            let level = Level { gravity: [0.0; 2], colliders, ..Level::new(ball) };
            assert!(Trial::new(live, &level, 60).trust_held(), "{} from {gap}", live.name);
        }
    }
}

/// Both segments have a contact with the joint between them, and each corrects the position.
#[test]
fn a_ball_bounces_off_the_joint_of_a_chain_as_in_box2d() {
    for live in ENGINES_2D.iter().filter(|live| live.name.starts_with("box2d")) {
        for index in 0..40 {
            let ball = Ball::new([0.003 * index as f32 - 0.06, 1.0], [0.0, -0.2 * index as f32]);
            let peak = Shape::Chain(vec![[1.0, -1.0], [0.0, 0.0], [-1.0, -1.0]]);
            let level =
                Level { colliders: vec![Collider::new(peak, [0.0; 2])], ..Level::new(ball) };
            let trial = Trial::new(live, &level, 60);
            let until = trial.path.hits()[0].step + 10;
            assert_eq!(trial.bounces_before(until), 1, "{}, {index}", live.name);
            assert!(trial.worst_until(until) < 1e-4, "{}, {index}", live.name);
        }
    }
}

fn land_on_planet<const D: usize>(live: &LiveEngine<D>) -> Option<String> {
    judge(live, "planet", |dice| {
        let (mut level, center) = (dice.throw::<D>(), cut([0.0, -2.0, 0.0]));
        let Level { ball, gravity, colliders, .. } = &mut level;
        // A planet takes the ball's materials as the pair's, which Chipmunk multiplies.
        let own = |value| if live.name == "chipmunk" { 1.0 } else { value };
        let (restitution, friction) = (own(ball.restitution), own(ball.friction));
        colliders.push(Collider {
            restitution,
            friction,
            ..Collider::new(Shape::Ball(2.0), center)
        });
        *gravity = [0.0; D];
        let fields = Fields::new().planet(Planet::inverse_square(center, 150.0).radius(2.0));
        let (engine, shot) = (live.engine(&level), live.shot(&level.ball));
        let path = Predictor::new(&engine).fields(&fields).steps(180).predict(&shot).unwrap();
        Trial::of(path, &live.fly_with(&level, 180, |at, _| fields.acceleration(at).unwrap()))
    })
}

#[test]
fn a_solid_planet_bounces_the_ball_that_it_pulls() {
    let flat = ENGINES_2D.iter().filter_map(land_on_planet);
    let all: Vec<_> = flat.chain(ENGINES_3D.iter().filter_map(land_on_planet)).collect();
    assert!(all.is_empty(), "{all:#?}");
}
