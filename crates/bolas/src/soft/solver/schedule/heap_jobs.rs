//! Divides the islands of ropes that hit ropes into jobs that fill the lanes.

use crate::common::lanes::LANES;
use crate::soft::solver::chain::TakenRope;

/// Ropes, island after island, and how many each island has. It yields the same for each job.
pub(super) struct HeapJobs<'a> {
    pub(super) ropes: &'a mut [TakenRope],
    pub(super) sizes: &'a [u32],
}

/// How many islands make the next job, and how many ropes those have. A large island is a job by
/// itself.
fn next_job<'a>(sizes: impl Iterator<Item = &'a u32>) -> Option<(usize, usize)> {
    let totals = sizes.scan(0, |total, &size| {
        *total += size as usize;
        Some(*total)
    });
    (1..).zip(totals).take_while(|&(islands, ropes)| islands == 1 || ropes <= LANES).last()
}

impl<'a> Iterator for HeapJobs<'a> {
    type Item = (&'a mut [TakenRope], &'a [u32]);

    fn next(&mut self) -> Option<Self::Item> {
        let (islands, ropes) = next_job(self.sizes.iter())?;
        Some((self.ropes.split_off_mut(..ropes)?, self.sizes.split_off(..islands)?))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.sizes.len()))
    }
}

impl DoubleEndedIterator for HeapJobs<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let (islands, ropes) = next_job(self.sizes.iter().rev())?;
        let (first_rope, first_island) = (self.ropes.len() - ropes, self.sizes.len() - islands);
        Some((self.ropes.split_off_mut(first_rope..)?, self.sizes.split_off(first_island..)?))
    }
}
