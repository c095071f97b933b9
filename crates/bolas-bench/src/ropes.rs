//! The rope scenes beside the Verlet baseline and Rapier's soft bodies.

use crate::peers::{DT, Net, Rapier, Score, Solver, Verlet, best_time};
use bolas::{RopeId, World};
use bolas_scene::Scene;

pub(crate) const STEPS: usize = 300;
/// Rapier is timed on this many ropes at most, and its time is scaled.
const RAPIER_ROPES: usize = 100;

/// Rapier's sub-steps and iterations are the cheapest found that keep total stretch within 0.1%.
struct Case {
    name: &'static str,
    scene: &'static str,
    rapier: [usize; 2],
    /// With its edges' frequency in hertz.
    #[cfg_attr(not(feature = "fem"), expect(dead_code))]
    fem: ([usize; 2], f32),
}

pub(crate) const ROPES: &str = include_str!("../../../scenes/ropes.toml");

const CASES: [Case; 3] = [
    Case { name: "ropes", scene: ROPES, rapier: [64, 4], fem: ([48, 1], 3e3) },
    Case {
        name: "wrecking-ball",
        scene: include_str!("../../../scenes/wrecking-ball.toml"),
        rapier: [256, 24],
        fem: ([32, 1], 1.5e4),
    },
    Case {
        name: "bridge",
        scene: include_str!("../../../scenes/bridge.toml"),
        rapier: [128, 2],
        fem: ([8, 1], 3e3),
    },
];

#[derive(Clone)]
pub(crate) struct Bolas {
    pub(crate) world: World<3>,
    pub(crate) ropes: Vec<RopeId>,
}

impl Bolas {
    pub(crate) fn read(text: &str) -> Self {
        let scene = Scene::read("benchmark", text.as_bytes()).expect("a shipped scene reads");
        let world = scene.world().expect("a shipped scene builds");
        let ropes = world.ropes().collect();
        Self { world, ropes }
    }

    /// Some of its ropes as one net.
    pub(crate) fn net(&self, ropes: &[RopeId]) -> Net {
        let mut net = Net::default();
        for rope in ropes.iter().map(|&id| self.world.rope(id).expect("its own rope")) {
            let particles = rope
                .particles()
                .iter()
                .map(|&id| self.world.particle(id).expect("its own particle"));
            let (first, last) = (net.positions.len() as u32, rope.particles().len() - 1);
            net.positions.extend(rope.positions());
            net.masses.extend(particles.clone().map(|particle| particle.mass()));
            net.pinned.extend(particles.map(|particle| particle.is_pinned()));
            net.edges.extend((first..first + last as u32).map(|index| [index, index + 1]));
            let (spans, segment) =
                (net.pinned[first as usize + last], rope.rest_length() / last as f32);
            net.lowest.extend(
                (0..=last).map(|at| -segment * if spans { at.min(last - at) } else { at } as f32),
            );
        }
        net
    }
}

impl Solver for Bolas {
    fn step(&mut self) {
        self.world.step(DT).expect("the step is valid");
    }

    fn state(&self) -> Vec<([f32; 3], [f32; 3])> {
        let views = self.ropes.iter().map(|&id| self.world.rope(id).expect("its own rope"));
        views.flat_map(|rope| rope.positions().zip(rope.velocities())).collect()
    }
}

pub(crate) fn print_header() {
    println!(
        "| Scene | Solver | ms a step | Times ours | Total stretch | Worst segment | Energy: highest, left |"
    );
    println!("|---|---|---|---|---|---|---|");
}

pub(crate) fn print_row(scene: &str, solver: &str, score: &Score, ours: f64) {
    println!(
        "| `{scene}` | {solver} | {:.4} | {:.1} | {:.4}% | {:.3}% | {:.0}%, {:.1}% |",
        score.seconds_per_step * 1e3,
        score.seconds_per_step / ours,
        score.total_stretch * 100.0,
        score.worst_edge * 100.0,
        score.highest_energy * 100.0,
        score.energy_left * 100.0,
    );
}

/// Judges a solver, and times it over as many runs as fit in about two seconds, or else three.
pub(crate) fn measure<S: Solver>(net: &Net, fresh: impl Fn() -> S) -> Score {
    let score = net.score(&mut fresh(), STEPS);
    let runs = (2.0 / (score.seconds_per_step * STEPS as f64)) as usize;
    Score { seconds_per_step: best_time(runs.clamp(3, 50), STEPS, fresh), ..score }
}

pub(crate) fn run() {
    print_header();
    for case in &CASES {
        let start = Bolas::read(case.scene);
        let whole = start.net(&start.ropes);
        let ours = measure(&whole, || start.clone());
        let print = |solver: &str, score: Score| {
            print_row(case.name, solver, &score, ours.seconds_per_step)
        };
        print("bolas", ours);

        // Where no setting is good enough, a generous one is shown.
        let first = start.net(&start.ropes[..1]);
        let [substeps, iterations] = Verlet::cheapest(&first, STEPS, 1e-3).unwrap_or([256, 4]);
        print(
            &format!("Verlet {substeps}x{iterations}"),
            measure(&whole, || Verlet::new(&whole, substeps, iterations)),
        );

        let some = &start.ropes[..start.ropes.len().min(RAPIER_ROPES)];
        let nets: Vec<Net> = some.chunks(1).map(|rope| start.net(rope)).collect();
        let rapier = |name: &str,
                      [substeps, iterations]: [usize; 2],
                      new: &dyn Fn(&[Net], usize, usize) -> Rapier| {
            let mut score = measure(&start.net(some), || new(&nets, substeps, iterations));
            score.seconds_per_step *= (start.ropes.len() / some.len()) as f64;
            print(&format!("{name} {substeps}x{iterations}"), score);
        };
        rapier("Rapier", case.rapier, &Rapier::new);
        #[cfg(feature = "fem")]
        rapier("Rapier `fem`", case.fem.0, &|nets, substeps, iterations| {
            Rapier::fem(nets, substeps, iterations, case.fem.1)
        });
    }

    let mut particles = 0;
    let memory = allocation_counter::measure(|| {
        let mut ropes = Bolas::read(ROPES);
        (0..STEPS).for_each(|_| ropes.step());
        particles = ropes.state().len();
        std::mem::forget(ropes);
    });
    println!(
        "\n`ropes` holds {:.0} bytes a particle.",
        memory.bytes_current as f64 / particles as f64
    );
}
