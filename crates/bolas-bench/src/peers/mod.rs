//! Other solvers on the same particles and edges, and one way to judge them all.

mod rapier;
mod verlet;

pub(crate) use rapier::Rapier;
pub(crate) use verlet::Verlet;

use crate::timing;

pub(crate) const GRAVITY: f32 = 9.81;
pub(crate) const DT: f32 = 1.0 / 60.0;

/// Particles at rest, joined by edges at their rest lengths. Gravity is along -y.
#[derive(Clone, Debug, Default)]
pub(crate) struct Net {
    pub(crate) positions: Vec<[f32; 3]>,
    pub(crate) masses: Vec<f32>,
    pub(crate) pinned: Vec<bool>,
    pub(crate) edges: Vec<[u32; 2]>,
    /// The height of each particle when it hangs straight down, from which energy counts.
    pub(crate) lowest: Vec<f32>,
}

pub(crate) trait Solver {
    fn step(&mut self);
    /// Each particle's position and velocity.
    fn state(&self) -> Vec<([f32; 3], [f32; 3])>;
}

pub(crate) fn distance(a: [f32; 3], b: [f32; 3]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (f64::from(*a) - f64::from(b)).powi(2)).sum::<f64>().sqrt()
}

/// The worst of each measure over a run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Score {
    pub(crate) seconds_per_step: f64,
    /// Of all the edges together.
    pub(crate) total_stretch: f64,
    pub(crate) mean_strain: f64,
    pub(crate) worst_edge: f64,
    /// Shares of the energy at the start.
    pub(crate) highest_energy: f64,
    pub(crate) energy_left: f64,
}

impl Net {
    fn energy(&self, state: &[([f32; 3], [f32; 3])]) -> f64 {
        let each = state.iter().zip(self.masses.iter().zip(&self.lowest));
        each.map(|((position, velocity), (mass, lowest))| {
            let height = f64::from(GRAVITY * (position[1] - lowest));
            f64::from(*mass) * (height + distance(*velocity, [0.0; 3]).powi(2) / 2.0)
        })
        .sum()
    }

    fn lengths<'a>(
        &'a self,
        at: impl Fn(usize) -> [f32; 3] + 'a,
    ) -> impl Iterator<Item = f64> + 'a {
        self.edges.iter().map(move |edge| distance(at(edge[0] as usize), at(edge[1] as usize)))
    }

    /// Steps a solver that starts as this net. Only the steps are timed.
    pub(crate) fn score(&self, solver: &mut dyn Solver, steps: usize) -> Score {
        let rests: Vec<f64> = self.lengths(|index| self.positions[index]).collect();
        let (start, mut score) = (self.energy(&solver.state()), Score::default());
        // A NaN must not pass for a good result.
        let raise = |worst: &mut f64, value: f64| {
            *worst = worst.max(if value.is_nan() { f64::INFINITY } else { value })
        };
        for _ in 0..steps {
            score.seconds_per_step += timing::once(|| solver.step()) / steps as f64;
            let state = solver.state();
            let (mut whole, mut strains) = (0.0, 0.0);
            for (length, rest) in self.lengths(|index| state[index].0).zip(&rests) {
                (whole, strains) = (whole + length, strains + (length / rest - 1.0).abs());
                raise(&mut score.worst_edge, (length / rest - 1.0).abs());
            }
            raise(&mut score.total_stretch, (whole / rests.iter().sum::<f64>() - 1.0).abs());
            raise(&mut score.mean_strain, strains / rests.len() as f64);
            score.energy_left = self.energy(&state) / start;
            raise(&mut score.highest_energy, score.energy_left);
        }
        score
    }
}

/// Seconds per step of a fresh solver, with nothing done between steps.
pub(crate) fn best_time<S: Solver>(runs: usize, steps: usize, fresh: impl Fn() -> S) -> f64 {
    let mut best = timing::Quickest::new(steps);
    for _ in 0..runs {
        let mut solver = fresh();
        best.run(|count| timing::once(|| (0..count).for_each(|_| solver.step())));
    }
    best.per_step()
}
