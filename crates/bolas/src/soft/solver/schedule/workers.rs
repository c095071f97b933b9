//! Shares independent work among threads. No result depends on which thread does what.

use crate::soft::model::{Environment, Part, Store, finish_rope};
use crate::soft::solver::chain::{Chains, Heaps};
use crate::soft::solver::island::Island;
use crate::soft::solver::network::Network;

/// One thread's working memory.
#[derive(Debug, Default)]
pub(super) struct Worker {
    pub(super) chains: Chains,
    pub(super) heaps: Heaps,
    network: Network,
}

impl Worker {
    pub(super) fn step_networks<'a>(
        &mut self,
        store: &mut Store,
        islands: impl Iterator<Item = Island<'a>>,
        environment: &Environment<'_>,
    ) {
        for island in islands {
            self.network.step(store, island, environment);
            finish_ropes(store, island.parts, environment);
        }
    }
}

pub(super) fn finish_ropes(store: &mut Store, parts: &[Part], environment: &Environment<'_>) {
    for key in parts.iter().filter_map(|part| part.as_rope()) {
        finish_rope(store.rope_mut(key), environment.flat);
    }
}

#[derive(Debug, Default)]
pub(super) struct Workers {
    /// The worker of the caller's thread.
    pub(super) own: Worker,
    #[cfg(feature = "threads")]
    helpers: Vec<Worker>,
}

impl Workers {
    /// How many of some threads it is worth waking for so many particles.
    #[cfg(feature = "threads")]
    pub(super) fn worthwhile(threads: usize, particles: usize) -> usize {
        /// Waking a thread costs about as much as stepping this many particles.
        const WORTH_A_THREAD: usize = 2000;
        match threads.min(particles / WORTH_A_THREAD) {
            // Asking for the size of the pool would start it.
            0 | 1 => 1,
            threads => threads.min(rayon_core::current_num_threads().max(2)),
        }
    }

    /// Does every job, on up to `threads` threads. They hold `particles` particles in all.
    #[cfg(feature = "threads")]
    pub(super) fn distribute<T>(
        &mut self,
        threads: usize,
        particles: usize,
        jobs: impl DoubleEndedIterator<Item = T> + Send,
        work: impl Fn(&mut Worker, T) + Sync,
    ) {
        let threads = threads.min(jobs.size_hint().1.unwrap_or(threads));
        let threads = Self::worthwhile(threads, particles);
        if threads < 2 {
            return jobs.for_each(|job| work(&mut self.own, job));
        }
        let helpers = threads - 1;
        self.helpers.resize_with(helpers.max(self.helpers.len()), Worker::default);
        let jobs = std::sync::Mutex::new(jobs);
        // The caller works from one end and the others from the other, so that a job mostly stays
        // with the core that has it in its cache.
        let first = || jobs.lock().ok()?.next();
        let last = || jobs.lock().ok()?.next_back();
        rayon_core::in_place_scope(|scope| {
            for helper in &mut self.helpers[..helpers] {
                scope.spawn(|_| std::iter::from_fn(last).for_each(|job| work(helper, job)));
            }
            std::iter::from_fn(first).for_each(|job| work(&mut self.own, job));
        });
    }

    #[cfg(not(feature = "threads"))]
    pub(super) fn distribute<T>(
        &mut self,
        _threads: usize,
        _particles: usize,
        jobs: impl DoubleEndedIterator<Item = T> + Send,
        work: impl Fn(&mut Worker, T) + Sync,
    ) {
        jobs.for_each(|job| work(&mut self.own, job));
    }
}
