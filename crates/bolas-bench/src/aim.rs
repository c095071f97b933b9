//! What an aim costs, counted in stepped flights of the same length.

use crate::timing::per_call;
use bolas::{Aim, Answer, Engine, Fields, Obstacle, Obstacles, Planet, Shot, Solution};
use std::hint::black_box;

const DAMPING: f64 = 0.2;
const DRAG: f64 = 0.01;
const WIND: [f64; 3] = [-3.0, 0.0, 2.0];
const TARGETS: usize = 32;

pub(crate) fn run() {
    println!("Means over {TARGETS} targets 10 to 40 m away, with every check and margin included.");
    println!("A flight is a bare loop over the engine's step, as long as the mean solution.\n");
    println!(
        "| Aim | Engine | Solutions | µs | Flight, µs | Flights an aim | Flights a solution |"
    );
    println!("|---|---|---|---|---|---|---|");
    for name in ["box2d-2.4", "box2d-3.1", "rapier"] {
        compare::<2>("Both arcs, damping, 2D", name, 0.0);
    }
    compare::<3>("Both arcs, damping, 3D", "rapier", 0.0);
    compare::<2>("Drag and wind, 2D", "box2d-2.4", DRAG);
    compare::<2>("Drag and wind, 2D", "rapier", DRAG);
    compare::<3>("Drag and crosswind, 3D", "rapier", DRAG);
    println!("\n| Other aims, Rapier's rule, 2D | Solutions | µs |\n|---|---|---|");
    others();
    println!("\n| By speed through drag, 2D | Solutions | µs |\n|---|---|---|");
    edges_of_range();
}

fn compare<const D: usize>(title: &str, name: &str, drag: f64) {
    let engine = Engine::<D>::named(name).unwrap();
    let wind: [f64; D] = std::array::from_fn(|axis| WIND[axis]);
    let fields = Fields::new().wind(wind);
    let shot = Shot::at([0.0; D]).damping(if drag > 0.0 { 0.0 } else { DAMPING }).drag(drag);
    let targets: [[f64; D]; TARGETS] = std::array::from_fn(|k| {
        std::array::from_fn(|axis| {
            [10.0 + 30.0 * k as f64 / TARGETS as f64, (k % 7) as f64 - 3.0, (k % 5) as f64][axis]
        })
    });
    let solve = |to: [f64; D], answer: &mut Answer<f64, D>| {
        black_box(&shot)
            .aim_at(to)
            .speed(32.0)
            .fields(&fields)
            .solve_into(black_box(&engine), answer)
            .unwrap();
    };
    let mut answer = Answer::new();
    let mut solutions: Vec<Solution<f64, D>> = Vec::new();
    for to in targets {
        solve(to, &mut answer);
        solutions.extend(answer.solutions());
    }
    let aiming = per_call(|| {
        black_box(targets).into_iter().for_each(|to| solve(to, black_box(&mut answer)))
    });

    let stepper = Stepper {
        coefficients: engine.coefficients(Some(if drag > 0.0 { 0.0 } else { DAMPING })).unwrap(),
        gravity: engine.current_gravity(),
        wind,
        drag,
    };
    let steps = |solution: &Solution<f64, D>| (solution.time / engine.current_dt()).ceil() as usize;
    let flying = per_call(|| {
        for solution in black_box(&solutions) {
            black_box(black_box(&stepper).fly(solution.velocity, steps(solution)));
        }
    });
    let (aim, flight) = (aiming / TARGETS as f64, flying / solutions.len() as f64);
    println!(
        "| {title} | {name} | {:.1} | {:.2} | {:.2} | {:.1} | {:.1} |",
        solutions.len() as f64 / TARGETS as f64,
        aim * 1e6,
        flight * 1e6,
        aim / flight,
        aiming / flying,
    );
}

/// The cheapest way to step an engine: its sub-steps folded into four numbers, with no speed cap.
struct Stepper<const D: usize> {
    coefficients: [f64; 4],
    gravity: [f64; D],
    wind: [f64; D],
    drag: f64,
}

impl<const D: usize> Stepper<D> {
    fn fly(&self, mut velocity: [f64; D], steps: usize) -> [f64; D] {
        let ([a, b, c, d], mut position) = (self.coefficients, [0.0; D]);
        for _ in 0..steps {
            let mut pull = self.gravity;
            if self.drag > 0.0 {
                let air: [f64; D] = std::array::from_fn(|k| velocity[k] - self.wind[k]);
                let scale = self.drag * air.iter().map(|part| part * part).sum::<f64>().sqrt();
                pull = std::array::from_fn(|k| pull[k] - air[k] * scale);
            }
            position = std::array::from_fn(|k| position[k] + (velocity[k] * c + pull[k] * d));
            velocity = std::array::from_fn(|k| velocity[k] * a + pull[k] * b);
        }
        position
    }
}

fn others() {
    let engine = Engine::named("rapier").unwrap();
    let shot = Shot::at([0.0, 1.0]).damping(DAMPING).radius(0.2).restitution(0.8);
    let planets = Fields::new().planet(Planet::inverse_square([12.0, 12.0], 900.0).radius(2.0));
    let mut room = Obstacles::new();
    room.add(&Obstacle::plane([0.0, 0.0], [0.0, 1.0])).unwrap();
    room.add(&Obstacle::plane([30.0, 0.0], [-1.0, 0.0])).unwrap();
    let aim = shot.aim_at([25.0, 2.0]);
    let fast = aim.speed(25.0);
    let rows: [(&str, Aim<f64, 2>); 11] = [
        ("By time", aim.time(2.0)),
        ("By angle", aim.angle(0.7)),
        ("By apex", aim.apex(8.0)),
        ("Least speed", aim.least_speed()),
        ("By speed, moving target", fast.target_velocity([-3.0, 0.0])),
        ("By speed, out of range", aim.speed(10.0)),
        ("By speed, out of range with drag", shot.drag(0.1).aim_at([25.0, 2.0]).speed(25.0)),
        ("Least speed with drag", shot.drag(DRAG).aim_at([25.0, 2.0]).least_speed()),
        ("By speed, checked against obstacles", fast.obstacles(&room)),
        ("By speed round a planet, within 5 s", fast.fields(&planets).max_time(5.0)),
        ("By speed with 2 bounces, within 5 s", fast.obstacles(&room).bounces(2).max_time(5.0)),
    ];
    let mut answer = Answer::new();
    for (title, aim) in rows {
        let seconds = per_call(|| black_box(&aim).solve_into(&engine, &mut answer).unwrap());
        println!("| {title} | {} | {:.2} |", answer.solutions().len(), seconds * 1e6);
    }
}

fn edges_of_range() {
    let mut answer = Answer::new();
    for (name, drag, speed, distance, seconds) in [
        ("box2d-3.1", 0.01, 20.0, 30.0, 30.0),
        ("box2d-3.1", 0.01, 20.0, 31.0, 30.0),
        ("ideal", 0.001, 300.0, 300.0, 30.0),
        ("ideal", 0.001, 900.0, 300.0, 30.0),
        ("ideal", 0.001, 900.0, 300.0, 60.0),
    ] {
        let (engine, shot) = (Engine::named(name).unwrap(), Shot::at([0.0, 0.0]).drag(drag));
        let aim = shot.aim_at([distance, 0.0]).speed(speed).max_time(seconds);
        let time = per_call(|| black_box(&aim).solve_into(&engine, &mut answer).unwrap());
        let title = format!("{name}, {speed} m/s at {distance} m, within {seconds} s");
        println!("| {title} | {} | {:.0} |", answer.solutions().len(), time * 1e6);
    }
}
