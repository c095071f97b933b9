//! A sparse, symmetric, positive definite system of 3x3 blocks, `stiffness * correction = force`,
//! solved by sparse block LDLᵀ factorisation.

use super::ordering::Ordering;
use glam::{DMat3, DVec3};

/// `scale v vᵀ`.
#[inline]
pub(super) fn outer(v: DVec3, scale: f64) -> DMat3 {
    let scaled = v * scale;
    DMat3::from_cols(scaled * v.x, scaled * v.y, scaled * v.z)
}

/// A spring whose extension is `Σ weight * point + turn × arm`.
pub(super) struct Spring<'a> {
    pub(super) points: &'a [(usize, f64)],
    pub(super) arm: Option<(usize, DVec3)>,
}

/// A block as `L D Lᵀ`. An explicit inverse would lose the soft directions beside a rigid one.
#[derive(Clone, Copy, Debug, Default)]
struct Pivot {
    /// yx, zx and zy of `L`.
    lower: DVec3,
    inverse_diagonal: DVec3,
}

impl Pivot {
    #[inline]
    fn new(block: &DMat3) -> Self {
        let least = 1e-15 * (block.x_axis.x + block.y_axis.y + block.z_axis.z);
        let x = block.x_axis.x.max(least).recip();
        let (yx, zx) = (block.x_axis.y * x, block.x_axis.z * x);
        let y = (block.y_axis.y - yx * block.x_axis.y).max(least).recip();
        let reduced = block.y_axis.z - zx * block.x_axis.y;
        let z = (block.z_axis.z - zx * block.x_axis.z - reduced * y * reduced).max(least).recip();
        Self { lower: DVec3::new(yx, zx, reduced * y), inverse_diagonal: DVec3::new(x, y, z) }
    }

    /// `L⁻¹ v`.
    #[inline]
    fn forward(&self, v: DVec3) -> DVec3 {
        let y = v.y - self.lower.x * v.x;
        DVec3::new(v.x, y, v.z - self.lower.y * v.x - self.lower.z * y)
    }

    /// `L⁻ᵀ D⁻¹ v`.
    #[inline]
    fn backward(&self, v: DVec3) -> DVec3 {
        let v = v * self.inverse_diagonal;
        let y = v.y - self.lower.z * v.z;
        DVec3::new(v.x - self.lower.x * y - self.lower.y * v.z, y, v.z)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct System {
    fixed: Vec<bool>,
    diagonal: Vec<DMat3>,
    /// The force on each unknown; after solving, its correction, or for a fixed one its reaction.
    values: Vec<DVec3>,
    /// Blocks off the diagonal as they were added: each has the first's rows and the second's
    /// columns.
    pairs: Vec<[u32; 2]>,
    blocks: Vec<DMat3>,
    /// The off-diagonal blocks in the rows of fixed unknowns, from which the reactions are found.
    supports: Vec<(usize, usize, DMat3)>,
    /// The pairs that `ordering` is for, and the entry of each.
    ordered_pairs: Vec<[u32; 2]>,
    destinations: Vec<(usize, bool)>,
    ordering: Ordering,
    /// The off-diagonal blocks of the factor. Each has the rows of the earlier unknown.
    entries: Vec<DMat3>,
    pivots: Vec<Pivot>,
}

impl System {
    /// Starts an empty system. A fixed unknown's correction is zero.
    pub(super) fn begin(&mut self, fixed: impl Iterator<Item = bool>) {
        self.fixed.clear();
        self.fixed.extend(fixed);
        self.diagonal.clear();
        self.diagonal.resize(self.fixed.len(), DMat3::ZERO);
        self.values.clear();
        self.values.resize(self.fixed.len(), DVec3::ZERO);
        self.pairs.clear();
        self.blocks.clear();
        self.supports.clear();
    }

    /// Adds a spring from one unknown to the world.
    #[inline]
    pub(super) fn add_diagonal(&mut self, unknown: usize, stiffness: DMat3, force: DVec3) {
        self.diagonal[unknown] += stiffness;
        self.values[unknown] += force;
    }

    #[inline]
    fn couple(&mut self, a: usize, b: usize, block: DMat3) {
        match (self.fixed[a], self.fixed[b]) {
            (true, true) => {}
            (true, false) => self.supports.push((a, b, block)),
            (false, true) => self.supports.push((b, a, block.transpose())),
            (false, false) => {
                self.pairs.push([a as u32, b as u32]);
                self.blocks.push(block);
            }
        }
    }

    /// Adds a spring that now pushes along its extension with `force`.
    #[inline]
    pub(super) fn add(&mut self, spring: &Spring<'_>, stiffness: DMat3, force: DVec3) {
        for (place, &(a, weight)) in spring.points.iter().enumerate() {
            self.add_diagonal(a, stiffness * (weight * weight), force * weight);
            for &(b, other) in &spring.points[..place] {
                self.couple(b, a, stiffness * (weight * other));
            }
        }
        let Some((angular, arm)) = spring.arm else { return };
        let lever = DMat3::from_cols(DVec3::X.cross(arm), DVec3::Y.cross(arm), DVec3::Z.cross(arm));
        let by_turn = stiffness * lever;
        self.add_diagonal(angular, lever.transpose() * by_turn, arm.cross(force));
        for &(a, weight) in spring.points {
            self.couple(a, angular, by_turn * weight);
        }
    }

    /// Adds a spring whose extension is `extension + Σ by·correction`.
    pub(super) fn add_scalar(
        &mut self,
        gradient: &[(usize, DVec3)],
        stiffness: f64,
        extension: f64,
    ) {
        for (place, &(a, by)) in gradient.iter().enumerate() {
            self.add_diagonal(a, outer(by, stiffness), by * (-stiffness * extension));
            // An unknown is listed twice only if one of the two adds nothing.
            for &(b, other) in gradient[..place].iter().filter(|earlier| earlier.0 != a) {
                let scaled = other * stiffness;
                self.couple(b, a, DMat3::from_cols(scaled * by.x, scaled * by.y, scaled * by.z));
            }
        }
    }

    pub(super) fn solve(&mut self) {
        self.arrange();
        let Self { fixed, diagonal, values, ordering, entries, pivots, .. } = self;
        let unknown_at = |position: u32| ordering.unknowns[position as usize] as usize;
        pivots.resize(fixed.len(), Pivot::default());
        for (position, unknown) in
            ordering.unknowns.iter().map(|&unknown| unknown as usize).enumerate()
        {
            if fixed[unknown] {
                continue;
            }
            let (pivot, column) = (Pivot::new(&diagonal[unknown]), ordering.column(position));
            pivots[unknown] = pivot;
            values[unknown] = pivot.forward(values[unknown]);
            for entry in &mut entries[column.clone()] {
                let [x, y, z] = [entry.x_axis, entry.y_axis, entry.z_axis];
                *entry = DMat3::from_cols(pivot.forward(x), pivot.forward(y), pivot.forward(z));
            }
            for entry in column.clone() {
                let (position, block, by) =
                    (ordering.later[entry], entries[entry], pivot.inverse_diagonal);
                let factor =
                    DMat3::from_cols(block.x_axis * by, block.y_axis * by, block.z_axis * by)
                        .transpose();
                let eliminated = factor * values[unknown];
                values[unknown_at(position)] -= eliminated;
                diagonal[unknown_at(position)] -= factor * block;
                let mut target = ordering.column(position as usize).start;
                for other in entry + 1..column.end {
                    while ordering.later[target] != ordering.later[other] {
                        target += 1;
                    }
                    let fill = factor * entries[other];
                    entries[target] -= fill;
                }
            }
        }
        for (position, unknown) in
            ordering.unknowns.iter().map(|&unknown| unknown as usize).enumerate().rev()
        {
            if !fixed[unknown] {
                let known = ordering
                    .column(position)
                    .map(|entry| entries[entry] * values[unknown_at(ordering.later[entry])]);
                values[unknown] =
                    pivots[unknown].backward(known.fold(values[unknown], |rest, part| rest - part));
            }
        }
        for &(support, other, block) in &self.supports {
            let relief = block * values[other];
            values[support] -= relief;
        }
    }

    /// Sums the blocks into their entries, ordering the unknowns again if the pattern has changed.
    fn arrange(&mut self) {
        debug_assert_eq!(self.pairs.len(), self.blocks.len());
        if self.pairs != self.ordered_pairs || self.ordering.positions.len() != self.fixed.len() {
            self.ordering.analyse(self.fixed.len(), &self.pairs);
            self.ordered_pairs.clone_from(&self.pairs);
            self.destinations.clear();
            self.destinations.extend(self.pairs.iter().map(|&pair| self.ordering.entry(pair)));
        }
        self.entries.clear();
        self.entries.resize(self.ordering.later.len(), DMat3::ZERO);
        for (&(entry, in_order), block) in self.destinations.iter().zip(&self.blocks) {
            self.entries[entry] += if in_order { *block } else { block.transpose() };
        }
    }

    #[inline]
    pub(super) fn correction(&self, unknown: usize) -> DVec3 {
        if self.fixed[unknown] { DVec3::ZERO } else { self.values[unknown] }
    }

    /// The force on a fixed unknown.
    pub(super) fn reaction(&self, unknown: usize) -> DVec3 {
        self.values[unknown]
    }

    /// How much the correction extends a spring.
    #[inline]
    pub(super) fn extension(&self, spring: &Spring<'_>) -> DVec3 {
        let turned =
            spring.arm.map_or(DVec3::ZERO, |(angular, arm)| self.values[angular].cross(arm));
        spring.points.iter().fold(turned, |sum, &(at, weight)| sum + self.correction(at) * weight)
    }
}
