//! Finds Jolt's cheapest setting for a given stretch, and times it in turn with bolas.

use crate::peer::{Jolt, Setup};
use crate::timing;
use crate::turns::{Contender, Entry, in_turn};

const DEFAULT_ITERATIONS: u32 = 5;
const MOST_ITERATIONS: u32 = 256;

/// The highest stretch in a run, and the run's seconds. It stops once the stretch passes `bound`.
fn trial(contender: &mut dyn Contender, steps: usize, bound: f64) -> (f64, f64) {
    let (mut stretch, mut seconds) = (0.0_f64, 0.0);
    for frame in 1..=steps {
        contender.prepare(frame);
        seconds += timing::once(|| contender.step(frame));
        stretch = stretch.max(contender.stretch());
        if stretch > bound {
            break;
        }
    }
    (stretch, seconds)
}

/// The fewest iterations that keep the stretch within a bound, and that run's seconds. Stretch does
/// not fall steadily where there are contacts, so this counts up, by steps of at most a tenth.
fn fewest_iterations(setup: &Setup, steps: usize, bound: f64) -> Option<(u32, f64)> {
    let counts = std::iter::successors(Some(1), |count| Some(count + (count / 10).max(1)));
    counts.take_while(|&count| count <= MOST_ITERATIONS).find_map(|count| {
        let (stretch, seconds) = trial(&mut Jolt::new(setup, count), steps, bound);
        (stretch <= bound).then_some((count, seconds))
    })
}

/// The quickest setting within a bound. If there is none, the one that stretches least at the most
/// iterations.
fn cheapest<'a>(setups: &'a [Setup<'a>], steps: usize, bound: f64) -> (&'a Setup<'a>, u32) {
    let passing =
        setups.iter().filter_map(|setup| Some((setup, fewest_iterations(setup, steps, bound)?)));
    match passing.min_by(|(_, (_, a)), (_, (_, b))| a.total_cmp(b)) {
        Some((setup, (iterations, _))) => (setup, iterations),
        None => (tightest(setups, steps, MOST_ITERATIONS), MOST_ITERATIONS),
    }
}

/// The setup that stretches least with this many iterations.
fn tightest<'a>(setups: &'a [Setup<'a>], steps: usize, iterations: u32) -> &'a Setup<'a> {
    let mut best = (&setups[0], f64::INFINITY);
    for setup in setups {
        let (stretch, _) = trial(&mut Jolt::new(setup, iterations), steps, best.1);
        if stretch < best.1 {
            best = (setup, stretch);
        }
    }
    best.0
}

pub(crate) fn print_header() {
    println!(
        "| Scene | Solver | Mean, ms | Worst, ms | Stretch | Times ours |\n|---|---|---|---|---|---|"
    );
}

/// Prints bolas, then Jolt at its default, at a stretch that is `enough` for a game if ours is less,
/// and at our stretch. Returns the last of these settings.
pub(crate) fn print<'a>(
    scene: &str,
    steps: usize,
    enough: f64,
    ours: Entry<'_, 'a>,
    setups: &'a [Setup<'a>],
) -> (&'a Setup<'a>, u32) {
    let (stretch, _) = trial(&mut *ours(), steps, f64::INFINITY);
    let mut settings = vec![(tightest(setups, steps, DEFAULT_ITERATIONS), DEFAULT_ITERATIONS)];
    if stretch < enough {
        settings.push(cheapest(setups, steps, enough));
    }
    let equal = cheapest(setups, steps, stretch);
    settings.push(equal);

    let builders = settings.iter().map(|&(setup, iterations)| {
        move || -> Box<dyn Contender> { Box::new(Jolt::new(setup, iterations)) }
    });
    let builders: Vec<_> = builders.collect();
    let mut entries = vec![ours];
    entries.extend(builders.iter().map(|build| build as Entry));
    let records = in_turn(steps, &entries);

    println!("| {scene} | bolas | {} | 1 |", records[0].cells());
    for ((setup, iterations), record) in settings.iter().zip(&records[1..]) {
        let (name, times) = (&setup.name, record.times(&records[0]));
        println!("| | Jolt, {iterations} iterations{name} | {} | {times} |", record.cells());
    }
    equal
}
