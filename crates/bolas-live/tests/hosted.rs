//! Predictions beside the engines that run in Node and in Godot, on a thousand random boards of each
//! kind. `.ci/full` installs those engines and runs these.

#[expect(dead_code, reason = "the other live tests use the rest")]
#[path = "bounces/levels.rs"]
mod levels;
#[expect(dead_code, reason = "the other live tests use the rest")]
#[path = "bounces/trial.rs"]
mod trial;

use bolas::Predictor;
use bolas_live::{Collider, Level, Shape, fly_hosted};
use levels::{Dice, KINDS, board, cut};
use std::path::Path;
use trial::{Trial, seeds, summarise};

const STEPS: usize = 240;
/// To a metre, for the engines that count in pixels.
const PIXELS: f32 = 50.0;

/// A board of the kind "shapes" has a plane for its floor, and capsules or polygons for some pegs.
fn add_shapes<const D: usize>(name: &str, level: &mut Level<D>, dice: &mut Dice) {
    if name.starts_with("godot") || name == "phaser-arcade" {
        level.colliders[0] =
            Collider { shape: Shape::Plane, center: [0.0; D], ..level.colliders[0] };
    }
    let has_polygons = D == 2 && name != "phaser-arcade";
    let has_capsules = name.starts_with("godot") || name == "jolt";
    for (index, collider) in level.colliders.iter_mut().enumerate().skip(3) {
        if has_polygons && index % 3 == 0 {
            let corners = [[-0.6, -0.3, 0.0], [0.5, -0.2, 0.0], [dice.within(0.4), 0.5, 0.0]];
            collider.shape = Shape::Polygon(corners.map(cut).to_vec());
        } else if has_capsules && index % 3 == 1 {
            collider.shape = Shape::Capsule(dice.between(0.2, 0.5), dice.between(0.15, 0.3));
        }
    }
    if name == "planck" {
        let hill = |x: f32| cut([x, 0.4 * (x + level.ball.from[0]).sin(), 0.0]);
        let chain = Shape::Chain((-15..=15).rev().map(|x| hill(0.6 * x as f32)).collect());
        level.colliders.truncate(3);
        level.colliders[0] =
            Collider { shape: chain, center: cut([0.0, 8.0, 0.0]), ..level.colliders[0] };
    } else if ["matter", "phaser-arcade"].contains(&name) {
        level.ball.half_extents = Some([0; D].map(|_| dice.between(0.1, 0.3)));
    }
}

/// A board with only what the engine has, in its units.
fn level<const D: usize>(name: &str, kind: &str, seed: u64) -> Level<D> {
    let dice = &mut Dice::new(seed);
    let mut level = board(if kind == "shapes" { "pegs" } else { kind }, dice);
    if kind == "shapes" {
        add_shapes(name, &mut level, dice);
    }
    level.rebound_threshold =
        level.rebound_threshold.filter(|_| ["planck", "jolt"].contains(&name));
    if kind == "settings" && !name.starts_with("godot") {
        level.dt = 1.0 / dice.between(60.0, 120.0);
    }
    match name {
        "matter" => level.ball.damping /= 60.0,
        "phaser-arcade" => {
            level.ball.damping = (-level.ball.damping).exp();
            level.colliders.iter_mut().for_each(|collider| collider.angle = 0.0);
        }
        "godot-move-and-collide" => level.ball.damping = 0.0,
        _ => {}
    }
    if name.starts_with("godot") {
        // Godot adds the two.
        level.ball.restitution /= if name == "godot-move-and-collide" { 1.0 } else { 2.0 };
        level.colliders.iter_mut().for_each(|collider| collider.restitution /= 2.0);
    }
    match (kind, D == 2 && name != "planck") {
        (_, false) => level,
        // Radii from 4 to 60 pixels.
        ("sizes", _) => {
            let factor = 4.0 * 15_f32.powf(dice.between(0.0, 1.0)) / level.ball.radius;
            level.scaled(factor)
        }
        ("slow", _) => level.scaled(6.0 * PIXELS),
        _ => level.scaled(PIXELS),
    }
}

fn trials<const D: usize>(name: &str, levels: &[Level<D>]) -> Vec<Trial<D>> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{D}"));
    let trial = |(level, real): (&Level<D>, Vec<_>)| {
        let (engine, obstacles) = (level.engine(name), level.obstacles());
        let predictor = Predictor::new(&engine).obstacles(&obstacles).steps(STEPS);
        Trial::of(predictor.predict(&level.ball.shot()).unwrap(), &real)
    };
    levels.iter().zip(fly_hosted(name, levels, STEPS, &folder)).map(trial).collect()
}

fn judge<const D: usize>(name: &str) {
    let judge_kind = |kind: &&str| {
        let levels: Vec<_> = seeds().map(|seed| level::<D>(name, kind, seed)).collect();
        let (held, bounces) = summarise(name, kind, &trials(name, &levels));
        held < 0.995 || bounces < 2
    };
    let failed: Vec<_> = KINDS.into_iter().chain(["shapes"]).filter(judge_kind).collect();
    assert!(failed.is_empty(), "{failed:?}");
}

macro_rules! boards {
    ($($test:ident: $name:literal in $dimensions:literal,)*) => {$(
        #[test]
        #[ignore = "needs the hosted engines"]
        fn $test() {
            judge::<$dimensions>($name);
        }
    )*};
}

boards! {
    matter: "matter" in 2,
    arcade: "phaser-arcade" in 2,
    planck: "planck" in 2,
    jolt_js: "jolt" in 3,
    godot_2d: "godot-physics" in 2,
    godot_3d: "godot-physics" in 3,
    godot_jolt: "godot-jolt" in 3,
    godot_script: "godot-move-and-collide" in 2,
}

#[test]
#[ignore = "needs the hosted engines"]
fn older_rapier_is_right_until_it_touches_and_has_no_speed_cap() {
    let name = "rapier-js-0.19";
    let mut levels: Vec<_> = seeds().map(|seed| board::<2>("pegs", &mut Dice::new(seed))).collect();
    levels[0].colliders.clear();
    (levels[0].ball.velocity, levels[0].ball.radius) = ([600.0, 0.0], 10.0);
    let trials = trials(name, &levels);
    assert!(trials[0].path.trusted_steps() >= 60 && trials[0].trust_held());
    let (held, bounces) = summarise(name, "pegs", &trials);
    assert!(held >= 0.995 && bounces == 0);
}
