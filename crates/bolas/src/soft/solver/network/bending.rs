//! A rope's resistance to bending.
//!
//! Where segments `a` and `b` meet, the energy is `EI |b/Lb - a/La|² / (La + Lb)`. For a rope
//! that does not stretch that is `½ EI κ²` along its length. It is quadratic in the positions,
//! so it is solved implicitly, and exactly, at any stiffness.

use super::substep::Substep;
use super::system::Spring;
use super::workspace::Network;
use crate::soft::model::{RawRope, Store};
use glam::{DMat3, DVec3};

impl Network {
    pub(super) fn add_bending(&mut self, store: &Store, now: &Substep<'_>) {
        for member in &self.members {
            let Some(rope) = member.rope(store).filter(|rope| rope.properties.rigidity > 0.0)
            else {
                continue;
            };
            let bars = &self.bars[member.first_bar_or_body..][..rope.segments().len()];
            let rest = |index: usize| bars[index].rest;
            // Adds a spring that draws `weights · positions` toward `wanted`, for a hinge that
            // stands for `length` of rope.
            let mut bend = |weights: &[(usize, f64)], wanted: DVec3, length: f64| {
                let stiffness = f64::from(rope.properties.rigidity) / length;
                let origin = self.end[weights[0].0];
                let turn: DVec3 =
                    weights.iter().map(|&(at, weight)| (self.end[at] - origin) * weight).sum();
                let matrix = DMat3::from_diagonal(DVec3::splat(stiffness));
                self.system.add(
                    &Spring { points: weights, arm: None },
                    matrix,
                    (wanted - turn) * stiffness,
                );
            };
            for index in 1..bars.len() {
                let (at, a, b) = (member.first + index, rest(index - 1), rest(index));
                let weights = [(at - 1, 1.0 / a), (at, -1.0 / a - 1.0 / b), (at + 1, 1.0 / b)];
                bend(&weights, DVec3::ZERO, (a + b) / 2.0);
            }

            for (end, index) in [(0, 0), (bars.len(), bars.len() - 1)] {
                if let Some([from, to]) = rope.clamp(end) {
                    let (at, length) = (member.first + index, rest(index));
                    let wanted =
                        from.as_dvec3().lerp(to.as_dvec3(), now.fractions[1]).normalize_or_zero();
                    bend(&[(at, -1.0 / length), (at + 1, 1.0 / length)], wanted, length / 2.0);
                }
            }
        }
    }
}
