//! Aims flown in the real engines. `--nocapture` prints the tables of `docs/aiming.md`.

use bolas::{Engine, Fields, Shot, Solution};
use bolas_live::{Ball, Collider, ENGINES_2D, ENGINES_3D, Level, LiveEngine, Shape};
use fastrand::Rng;

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

fn minus<const D: usize>(a: [f64; D], b: [f64; D]) -> [f64; D] {
    std::array::from_fn(|axis| a[axis] - b[axis])
}

fn dot<const D: usize>(a: [f64; D], b: [f64; D]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// How near the real ball passes to `to`, taking it to move straight between steps.
fn nearest<const D: usize>(path: &[[f64; D]], to: [f64; D]) -> f64 {
    let gaps = path.windows(2).map(|chord| {
        let (along, toward) = (minus(chord[1], chord[0]), minus(to, chord[0]));
        let share = (dot(toward, along) / dot(along, along).max(1e-30)).clamp(0.0, 1.0);
        let gap = minus(toward, along.map(|part| part * share));
        dot(gap, gap).sqrt()
    });
    gaps.fold(f64::INFINITY, f64::min)
}

/// A point 2 to 50 m away, from 30° below the level to 30° above.
fn random_target<const D: usize>(rng: &mut Rng) -> [f64; D] {
    let (distance, rise) = (between(rng, 2.0, 50.0), between(rng, -0.5, 0.5));
    let heading = if D == 2 { f64::from(rng.u8(0..2)) } else { between(rng, 0.0, 2.0) };
    let (sine, cosine) = (heading * std::f64::consts::PI).sin_cos();
    let level = (1.0 - rise * rise).sqrt();
    std::array::from_fn(|axis| distance * [level * cosine, rise, level * sine][axis])
}

fn launched<const D: usize>(level: &Level<D>, solution: &Solution<f64, D>) -> (Level<D>, usize) {
    let velocity = solution.velocity.map(|part| part as f32);
    let steps = (solution.time / f64::from(level.dt)) as usize + 3;
    (Level { ball: Ball { velocity, ..level.ball }, ..level.clone() }, steps)
}

fn median_and_worst(mut misses: Vec<f64>) -> [f64; 2] {
    misses.sort_by(f64::total_cmp);
    [misses[misses.len() / 2], misses[misses.len() - 1]]
}

fn check_damped_aims<const D: usize>(live: &LiveEngine<D>) {
    let mut rng = Rng::with_seed(1);
    let (mut misses, mut textbook_misses) = (Vec::new(), Vec::new());
    for round in 0..1000 {
        let damping = between(&mut rng, 0.02, 0.5) as f32;
        let level = Level::new(Ball { damping, ..Ball::new([0.0; D], [0.0; D]) });
        let (engine, to) = (live.engine(&level), random_target::<D>(&mut rng));
        let aim = live.shot(&level.ball).aim_at(to);
        let gentlest = aim.least_speed().solve(&engine).unwrap().solutions()[0];
        let (more, kind) = (between(&mut rng, 1.01, 1.4), round % 5);
        let asked = |aim: bolas::Aim<'static, f64, D>| match kind {
            0 => aim.speed(gentlest.speed() * more),
            1 => aim.angle(gentlest.elevation() * more.min(1.2)),
            2 => aim.time(gentlest.time * more),
            3 => aim.apex(to[1].max(0.0) + 25.0 * (more - 1.0)),
            _ => aim.least_speed(),
        };
        let answer = asked(aim).solve(&engine).unwrap();
        assert!(answer.is_reachable(), "{} {to:?}", live.name);
        let parabola = Engine::ideal().gravity(level.gravity);
        let textbook = asked(Shot::at([0.0; D]).aim_at(to)).solve(&parabola).unwrap();
        for (answer, misses, extra) in
            [(answer, &mut misses, 0), (textbook, &mut textbook_misses, 240)]
        {
            misses.extend(answer.solutions().iter().map(|solution| {
                let (level, steps) = launched(&level, solution);
                nearest(&live.fly(&level, steps + extra), to)
            }));
        }
    }
    let [median, worst] = median_and_worst(misses).map(|metres| metres * 1e3);
    let [usual, most] = median_and_worst(textbook_misses);
    println!(
        "| {} {D}D | {median:.3} mm | {worst:.3} mm | {usual:.2} m | {most:.1} m |",
        live.name
    );
    assert!(worst <= 2.0, "{} misses by {worst} mm", live.name);
}

#[test]
fn damped_aims_pass_within_two_millimetres() {
    ENGINES_2D.iter().for_each(check_damped_aims);
    ENGINES_3D.iter().for_each(check_damped_aims);
}

fn check_windy_aims<const D: usize>(live: &LiveEngine<D>) {
    let (mut rng, mut misses) = (Rng::with_seed(2), Vec::new());
    let level = Level::new(Ball::new([0.0; D], [0.0; D]));
    for _ in 0..100 {
        let (drag, to) = (between(&mut rng, 0.001, 0.02), random_target::<D>(&mut rng));
        let wind: [f64; D] = std::array::from_fn(|_| between(&mut rng, -4.0, 4.0));
        let fields = Fields::new().wind(wind);
        let aim = live.shot(&level.ball).drag(drag).aim_at(to).speed(35.0).fields(&fields);
        for solution in aim.solve(&live.engine(&level)).unwrap().solutions() {
            let (level, steps) = launched(&level, solution);
            let path = live.fly_with(&level, steps, |_, velocity| {
                let air = minus(velocity, wind);
                air.map(|part| -drag * dot(air, air).sqrt() * part)
            });
            misses.push(nearest(&path, to));
        }
    }
    assert!(misses.len() > 150);
    let worst = 1e3 * median_and_worst(misses)[1];
    println!("drag and wind, {} {D}D: worst {worst:.3} mm", live.name);
    assert!(worst <= 2.0, "{} misses by {worst} mm", live.name);
}

#[test]
fn aims_through_drag_and_wind_pass_within_two_millimetres() {
    ENGINES_2D.iter().for_each(check_windy_aims);
    ENGINES_3D.iter().for_each(check_windy_aims);
}

#[test]
fn bank_shots_land_in_the_real_engine() {
    for live in ENGINES_2D {
        let (mut rng, mut misses) = (Rng::with_seed(3), Vec::new());
        let mut level = Level::new(Ball::new([0.0, 2.0], [0.0; 2]));
        level.colliders = vec![
            Collider::new(Shape::Plane, [0.0, 0.0]),
            Collider::new(Shape::Cuboid([1.0, 20.0]), [16.0, 10.0]),
        ];
        let (engine, obstacles) = (live.engine(&level), level.obstacles());
        for _ in 0..25 {
            let to = [between(&mut rng, 8.0, 14.0), between(&mut rng, 1.0, 4.0)];
            let aim = live.shot(&level.ball).aim_at(to).speed(19.0).max_time(4.0);
            let answer = aim.obstacles(&obstacles).bounces(1).solve(&engine).unwrap();
            for solution in answer.solutions().iter().filter(|solution| solution.bounces == 1) {
                let (level, steps) = launched(&level, solution);
                misses.push(nearest(&live.fly(&level, steps), to));
            }
        }
        let (count, good) = (misses.len(), misses.iter().filter(|miss| **miss <= 0.002).count());
        println!("bank shots, {}: {good} of {count} within 2 mm", live.name);
        assert!(count >= 40 && good * 100 >= count * 95, "{}: {misses:?}", live.name);
    }
}
