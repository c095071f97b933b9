//! How the cost of ropes grows with their number, length, variety, obstacles and threads.

use crate::peers::{DT, GRAVITY, Solver, Verlet, best_time};
use crate::ropes::{Bolas, ROPES, STEPS, measure};
use crate::timing;
use bolas::{Obstacle, Rope, World};

/// Ropes of 16 segments a metre, released level, as in the `ropes` scene.
fn released(segments: impl IntoIterator<Item = usize>) -> Bolas {
    let mut world = World::new([0.0, -GRAVITY, 0.0]).expect("gravity is valid");
    let ropes = (0..).zip(segments).map(|(index, segments)| {
        let z = index as f32 / 8.0;
        let rope = Rope::new([0.0, 0.0, z], [segments as f32 / 16.0, 0.0, z]).segments(segments);
        world.add_rope(&rope.damping(0.0).internal_damping(0.0)).expect("the rope is valid")
    });
    let ropes = ropes.collect();
    Bolas { world, ropes }
}

/// The same 100 ropes on a field of pegs that is wider for more of them.
fn among_pegs(count: usize) -> Bolas {
    let mut ropes = released([32; 100]);
    for index in 0..count {
        let center = [(index / 100) as f32 * 0.75 + 0.5, -1.0, (index % 100) as f32 / 8.0];
        ropes.world.obstacles_mut().add(&Obstacle::ball(center, 0.05)).expect("the peg is valid");
    }
    ropes
}

/// Seconds a step, and the bytes held.
pub(crate) fn cost<S: Solver + Clone>(build: impl Fn() -> S, steps: usize) -> [f64; 2] {
    /// The same for a small case and a large one, since more runs find a quicker time.
    const RUNS: usize = 5;
    let memory = allocation_counter::measure(|| {
        let mut solver = build();
        (0..5).for_each(|_| solver.step());
        std::mem::forget(solver);
    });
    let start = build();
    [best_time(RUNS, steps, || start.clone()), memory.bytes_current as f64]
}

pub(crate) fn print_growth(what: &str, small: [f64; 2], large: [f64; 2]) {
    let [time, memory] = [0, 1].map(|kind| large[kind] / small[kind]);
    println!(
        "| {what} | {:.3} to {:.3} | {time:.1} | {memory:.1} |",
        small[0] * 1e3,
        large[0] * 1e3
    );
}

/// By the wall clock, since several threads work. Returns the seconds a step on one.
pub(crate) fn print_second_thread(what: &str, start: &World<3>) -> f64 {
    let mut best = [STEPS; 2].map(timing::Quickest::new);
    for threads in [1, 2].repeat(15) {
        let mut world = start.clone();
        world.set_threads(threads).expect("there is a thread");
        best[threads - 1].run(|count| {
            timing::by_wall(|| (0..count).for_each(|_| world.step(DT).expect("the step is valid")))
        });
    }
    let [one, two] = best.map(|best| best.per_step());
    println!(
        "\nTwo threads step {what} in {:.3} ms, {:.2} times as fast as one.",
        two * 1e3,
        one / two
    );
    one
}

pub(crate) fn run() {
    println!("| Ten times the | ms a step | Time | Memory |\n|---|---|---|---|");
    let equal = cost(|| released([32; 1000]), STEPS);
    print_growth("ropes (1,000)", equal, cost(|| released([32; 10_000]), STEPS));
    print_growth("segments (32, in 1,000 ropes)", equal, cost(|| released([320; 1000]), STEPS));
    print_growth(
        "obstacles (1,000)",
        cost(|| among_pegs(1000), STEPS),
        cost(|| among_pegs(10_000), STEPS),
    );

    let [seconds, bytes] = cost(|| released(vec![32; 30_304]), STEPS);
    println!("\nA million particles: {:.1} ms a step, {:.0} MB.", seconds * 1e3, bytes / 1e6);

    let lengths = (0..1000).map(|index| 4 + index * 37 % 57);
    let mixed =
        cost(|| released(lengths.clone()), STEPS)[0] / lengths.clone().sum::<usize>() as f64;
    println!(
        "Ropes of 4 to 60 segments: {:.2} times the cost a segment of equal ones.",
        mixed / (equal[0] / 32_000.0)
    );

    let single = released([10]);
    let net = single.net(&single.ropes);
    let ours = measure(&net, || single.clone());
    for bound in [1e-3, ours.total_stretch] {
        let Some([substeps, iterations]) = Verlet::cheapest(&net, STEPS, bound) else { continue };
        let peer = measure(&net, || Verlet::new(&net, substeps, iterations));
        println!(
            "One rope of 10 segments: {:.2} µs at {:.4}% stretch; Verlet {substeps}x{iterations}, {:.2} µs at {:.4}%.",
            ours.seconds_per_step * 1e6,
            ours.total_stretch * 100.0,
            peer.seconds_per_step * 1e6,
            peer.total_stretch * 100.0,
        );
    }

    let scene = Bolas::read(ROPES);
    let one = print_second_thread("`ropes`", &scene.world);

    let (mut world, mut kept) = (scene.world.clone(), scene.world.clone());
    world.step(DT).expect("the step is valid");
    let rollback = timing::per_call(|| kept.clone_from(&world));
    let (bytes, save) = (world.save(), timing::per_call(|| world.save()));
    let restore = timing::per_call(|| kept.restore(&bytes));
    println!(
        "`ropes` rolls back in {:.3} ms, {:.2} of a step. Its {:.1} MB save in {:.1} ms and restore in {:.1} ms.",
        rollback * 1e3,
        rollback / one,
        bytes.len() as f64 / 1e6,
        save * 1e3,
        restore * 1e3,
    );
}
