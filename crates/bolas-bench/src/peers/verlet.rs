//! The baseline: scalar Verlet with pairwise sticks, in graph-colour order.

use super::{DT, GRAVITY, Net, Solver};
use rapier3d::math::Vector;

pub(crate) struct Verlet {
    positions: Vec<Vector>,
    previous: Vec<Vector>,
    inverse_masses: Vec<f32>,
    /// The ends and the rest length. Neighbours in this list share no particle, so the CPU
    /// overlaps their work.
    sticks: Vec<([u32; 2], f32)>,
    substeps: usize,
    iterations: usize,
}

impl Verlet {
    /// The sub-steps and iterations of least work that keep a net's total stretch within a bound.
    pub(crate) fn cheapest(net: &Net, steps: usize, stretch: f64) -> Option<[usize; 2]> {
        let substeps = [4, 8, 12, 24].into_iter().chain((16..=256).step_by(16));
        let mut settings: Vec<[usize; 2]> =
            substeps.flat_map(|count| [1, 2, 4].map(|iterations| [count, iterations])).collect();
        // Moving the particles costs about a third of an iteration.
        settings.sort_by_key(|[substeps, iterations]| substeps * (3 * iterations + 1));
        settings.into_iter().find(|&[substeps, iterations]| {
            net.score(&mut Self::new(net, substeps, iterations), steps).total_stretch <= stretch
        })
    }

    pub(crate) fn new(net: &Net, substeps: usize, iterations: usize) -> Self {
        let positions: Vec<Vector> = net.positions.iter().map(|&at| at.into()).collect();
        let mut used = vec![0_u64; positions.len()];
        let mut coloured: Vec<(u32, [u32; 2])> = Vec::new();
        for &[a, b] in &net.edges {
            let colour = (used[a as usize] | used[b as usize]).trailing_ones();
            [a, b].iter().for_each(|&end| used[end as usize] |= 1 << colour);
            coloured.push((colour, [a, b]));
        }
        coloured.sort_by_key(|(colour, _)| *colour);
        let rest = |[a, b]: [u32; 2]| positions[a as usize].distance(positions[b as usize]);
        let sticks = coloured.iter().map(|&(_, ends)| (ends, rest(ends))).collect();
        let masses = net.masses.iter().zip(&net.pinned);
        let inverse_masses =
            masses.map(|(mass, &pinned)| if pinned { 0.0 } else { mass.recip() }).collect();
        Self {
            previous: positions.clone(),
            positions,
            inverse_masses,
            sticks,
            substeps,
            iterations,
        }
    }
}

impl Solver for Verlet {
    fn step(&mut self) {
        let fall = Vector::NEG_Y * GRAVITY * (DT / self.substeps as f32).powi(2);
        for _ in 0..self.substeps {
            let particles =
                self.positions.iter_mut().zip(&mut self.previous).zip(&self.inverse_masses);
            for ((now, before), _) in particles.filter(|(_, inverse)| **inverse > 0.0) {
                (*now, *before) = (*now + (*now - *before + fall), *now);
            }
            for _ in 0..self.iterations {
                for &([a, b], rest) in &self.sticks {
                    let (a, b) = (a as usize, b as usize);
                    let (wa, wb) = (self.inverse_masses[a], self.inverse_masses[b]);
                    let span = self.positions[b] - self.positions[a];
                    let length = span.length();
                    if length * (wa + wb) > 0.0 {
                        let correction = span * ((length - rest) / (length * (wa + wb)));
                        self.positions[a] += correction * wa;
                        self.positions[b] -= correction * wb;
                    }
                }
            }
        }
    }

    fn state(&self) -> Vec<([f32; 3], [f32; 3])> {
        let per_second = self.substeps as f32 / DT;
        let pairs = self.positions.iter().zip(&self.previous);
        pairs.map(|(now, before)| ((*now).into(), ((now - before) * per_second).into())).collect()
    }
}
