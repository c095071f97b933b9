//! Shares the network solver's islands among threads.
//!
//! That solver reads and writes a store all through its step. So each job is a run of islands that
//! have been moved into a store of their own, under the same keys.

use super::workers::Workers;
use crate::soft::model::{Environment, RawAccess, Store};
use crate::soft::solver::island::Island;
use std::ops::Range;

/// A particle in a network costs about as much as this many in the lanes.
const COST: usize = 8;
/// With a few jobs for each thread, the threads finish close together.
const JOBS_PER_THREAD: usize = 3;

#[derive(Debug, Default)]
pub(super) struct NetworkJobs {
    jobs: Vec<(Range<usize>, Store)>,
    /// Between steps, the jobs hold this store's addresses in place of the world's.
    empty: Store,
}

impl NetworkJobs {
    /// Steps `count` islands on up to `threads` threads.
    pub(super) fn step<'a>(
        &mut self,
        store: &mut Store,
        (count, island): (usize, impl Fn(usize) -> Island<'a> + Sync),
        (workers, threads): (&mut Workers, usize),
        environment: &Environment<'_>,
    ) {
        let cost = |store: &Store, index: usize| -> usize {
            island(index).parts.iter().map(|&part| COST * store.particles(part).len()).sum()
        };
        let shared = if threads.min(count) < 2 { 0 } else { count };
        let whole: usize = (0..shared).map(|index| cost(store, index)).sum();
        let threads = Workers::worthwhile(threads, whole);
        if threads < 2 {
            return workers.own.step_networks(store, (0..count).map(island), environment);
        }
        let wanted = JOBS_PER_THREAD * threads;
        self.jobs.resize_with(wanted.max(self.jobs.len()), Default::default);
        let (mut next, mut dealt) = (0, 0);
        for (place, (run, own)) in self.jobs[..wanted].iter_mut().enumerate() {
            let first = next;
            while next < count && dealt < whole.div_ceil(wanted) * (place + 1) {
                dealt += cost(store, next);
                store.hand_over(own, island(next).parts, island(next).links);
                next += 1;
            }
            *run = first..next;
            own.share_addresses(store);
        }
        workers.distribute(threads, whole, self.jobs[..wanted].iter_mut(), |worker, (run, own)| {
            worker.step_networks(own, run.clone().map(&island), environment);
        });
        for (run, own) in &mut self.jobs[..wanted] {
            run.clone().map(&island).for_each(|lent| own.hand_over(store, lent.parts, lent.links));
            own.share_addresses(&self.empty);
        }
    }
}
