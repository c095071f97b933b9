//! Gives each island to its kernel, and shares the work among threads.

use super::carry::Carries;
use super::choice::{batch_order, choose_kernel, may_splice};
use super::heap_jobs::HeapJobs;
use super::islands::Islands;
use super::line_solvers::LineSolvers;
#[cfg(feature = "threads")]
use super::network_jobs::NetworkJobs;
use super::splices::Splices;
use super::workers::{Workers, finish_ropes};
use crate::common::arena::Key;
use crate::common::lanes::LANES;
use crate::common::pairs::Pair;
use crate::common::simd::level;
use crate::soft::collision::find_wraps;
use crate::soft::model::{
    BodyCollider, Environment, External, Kernel, Pace, Part, RawAccess, State, Store,
};
use crate::soft::solver::chain::TakenRope;
use crate::soft::solver::free::step_free;
use crate::soft::solver::island::Island;

/// The caps on a distant character's passes: for its ropes, and for its cloth.
const DISTANT_PASSES: [u16; 2] = [1, 8];

/// Working memory. A step's result never depends on what it holds, so a copy starts empty.
#[derive(Debug, Default)]
pub(crate) struct Schedule {
    /// The most threads that a step may use. 0 counts as 1.
    pub(crate) threads: usize,
    carries: Carries,
    pub(crate) islands: Islands,
    line_solvers: LineSolvers,
    workers: Workers,
    /// The ropes that are islands by themselves, each as its [`batch_order`] and its slot.
    lone_ropes: Vec<Pair>,
    splices: Splices,
    /// The islands of ropes that hit ropes.
    heaps: Vec<usize>,
    heap_sizes: Vec<u32>,
    taken: Vec<TakenRope>,
    /// The islands for the network solver.
    networks: Vec<usize>,
    #[cfg(feature = "threads")]
    network_jobs: NetworkJobs,
    /// The paces that have been stepped so far.
    paces: Vec<Pace>,
}

impl Clone for Schedule {
    fn clone(&self) -> Self {
        Self { threads: self.threads, ..Self::default() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.threads = source.threads;
    }
}

impl Schedule {
    /// Steps the islands that were last found. Those of one pace are stepped together.
    pub(crate) fn solve(&mut self, state: &mut State, external: External<'_>) {
        let mut max_passes = u16::MAX;
        if state.budget < u64::MAX {
            let awake: usize =
                self.islands.parts().iter().map(|&part| state.store.ids(part).len()).sum();
            max_passes = (state.budget / awake.max(1) as u64).clamp(1, u16::MAX.into()) as u16;
        }
        self.carries.find(&state.targets.anchors);
        self.paces.clear();
        for index in 0..self.islands.count() {
            let pace = self.islands.pace(index);
            if !self.paces.contains(&pace) {
                self.paces.push(pace);
                self.solve_at(pace, max_passes, state, external);
            }
        }
        self.line_solvers.drop_unused(&state.store);
    }

    fn solve_at(&mut self, pace: Pace, max_passes: u16, state: &mut State, external: External<'_>) {
        let State { store, colliders, forces, .. } = state;
        let mut environment = Environment::new(forces, colliders, external, pace.dt);
        let caps = if pace.is_distant { DISTANT_PASSES } else { [u16::MAX; 2] };
        [environment.max_passes, environment.max_line_passes] = caps.map(|cap| cap.min(max_passes));
        environment.is_distant = pace.is_distant;
        let environment = &environment;
        let Self { threads, islands, line_solvers, workers, lone_ropes, heaps, networks, .. } =
            self;
        let island = |(parts, links)| Island { parts, links, body_colliders: &colliders.on_bodies };
        lone_ropes.clear();
        self.splices.clear();
        heaps.clear();
        networks.clear();
        line_solvers.begin_step();
        let mut lone_particles = 0;
        for (index, island) in islands.iter().map(island).enumerate() {
            if islands.pace(index) != pace {
                continue;
            }
            let mut kernel = choose_kernel(store, island);
            if environment.colliders.is_some() && kernel != Kernel::Lines {
                for key in island.parts.iter().filter_map(|part| part.as_rope()) {
                    let is_linked = !island.links.is_empty();
                    if find_wraps(store, key, is_linked, island.body_colliders, environment) {
                        kernel = Kernel::Network;
                    }
                }
            }
            // A rope that reads nothing else in the store can leave it for another thread.
            if let (Kernel::Chain, &[Part::Rope(key)]) = (kernel, island.parts)
                && let rope = store.rope_mut(key)
                && !rope.properties.hits_ropes
            {
                rope.stepping.counts.kernel = Some(kernel);
                lone_ropes.push(Pair::new(batch_order(rope), key.slot));
                lone_particles += rope.ids.len();
                continue;
            }
            for &part in island.parts {
                store.mountable(part).into_iter().for_each(|own| self.carries.apply(own));
            }
            let is_spliced = kernel == Kernel::Network
                && may_splice(store, island)
                && self.splices.add(store, island);
            for &part in island.parts {
                store.stepping_mut(part).counts.kernel =
                    Some(if is_spliced { Kernel::Chain } else { kernel });
            }
            match (kernel, island.parts, island.links) {
                _ if is_spliced => {}
                (Kernel::Lines, ..) => line_solvers.load(store, index, island, environment),
                (Kernel::Chain, ..) => heaps.push(index),
                (Kernel::Free, &[Part::Loose(key)], _)
                    if step_free(store.loose_mut(key), environment) => {}
                _ => networks.push(index),
            }
        }
        line_solvers.run(workers, *threads, environment);
        for (index, solver) in line_solvers.loaded() {
            let (parts, links) = islands.get(index);
            solver.store(store, links, environment);
            for key in parts.iter().filter_map(|part| part.as_rope()) {
                let rope = store.rope_mut(key);
                rope.contact_cache.iter_mut().for_each(|cache| cache.wraps.clear());
                if !rope.stepping.faulted {
                    rope.wind_as_planned(environment.dt);
                }
            }
            finish_ropes(store, parts, environment);
        }
        self.step_networks(store, &colliders.on_bodies, environment);
        self.step_lone_ropes(store, lone_particles, environment);
        self.step_splices(store, environment);
        self.step_heaps(store, environment);
    }

    /// Steps one rope by itself, as if there were no others.
    pub(crate) fn step_alone(
        &mut self,
        store: &mut Store,
        key: Key,
        environment: &Environment<'_>,
    ) {
        store.rope_mut(key).stepping.counts.kernel = Some(Kernel::Chain);
        let hits_ropes = store.rope(key).properties.hits_ropes;
        let mut taken = [(key, store.ropes_mut().take(key))];
        if hits_ropes {
            self.workers.own.heaps.step(level(), &mut taken, &[1], environment);
        } else {
            self.workers.own.chains.step(level(), &mut taken, environment, &|_| {});
        }
        let [(_, rope)] = taken;
        store.ropes_mut().put_back(key, rope);
    }

    fn step_networks(
        &mut self,
        store: &mut Store,
        body_colliders: &[BodyCollider],
        environment: &Environment<'_>,
    ) {
        let Self { islands, workers, networks, .. } = self;
        let island = |place: usize| {
            let (parts, links) = islands.get(networks[place]);
            Island { parts, links, body_colliders }
        };
        #[cfg(feature = "threads")]
        self.network_jobs.step(
            store,
            (networks.len(), island),
            (workers, self.threads),
            environment,
        );
        #[cfg(not(feature = "threads"))]
        workers.own.step_networks(store, (0..networks.len()).map(island), environment);
    }

    fn step_heaps(&mut self, store: &mut Store, environment: &Environment<'_>) {
        let (Self { threads, islands, workers, heaps, heap_sizes, taken, .. }, ropes) =
            (self, store.ropes_mut());
        heap_sizes.clear();
        for (parts, _) in heaps.iter().map(|&index| islands.get(index)) {
            heap_sizes.push(parts.len() as u32);
            taken.extend(
                parts.iter().filter_map(|part| part.as_rope()).map(|key| (key, ropes.take(key))),
            );
        }
        // A particle in a heap costs several times one in a free rope.
        let particles = taken.iter().map(|(_, rope)| 4 * rope.ids.len()).sum();
        let (level, jobs) = (level(), HeapJobs { ropes: taken, sizes: heap_sizes });
        workers.distribute(*threads, particles, jobs, |worker, (ropes, sizes)| {
            worker.heaps.step(level, ropes, sizes, environment);
        });
        taken.drain(..).for_each(|(key, rope)| ropes.put_back(key, rope));
    }

    fn step_lone_ropes(
        &mut self,
        store: &mut Store,
        particles: usize,
        environment: &Environment<'_>,
    ) {
        let ropes = store.ropes_mut();
        self.lone_ropes.sort_unstable();
        self.taken.extend(self.lone_ropes.iter().map(|own| {
            let key = ropes.at(own.second()).0;
            (key, ropes.take(key))
        }));
        self.step_taken(particles, environment);
        self.taken.drain(..).for_each(|(key, rope)| ropes.put_back(key, rope));
    }

    fn step_splices(&mut self, store: &mut Store, environment: &Environment<'_>) {
        self.splices.take(store, &mut self.taken);
        self.step_taken(self.taken.iter().map(|(_, rope)| rope.ids.len()).sum(), environment);
        self.splices.put_back(store, &mut self.taken, environment);
    }

    fn step_taken(&mut self, particles: usize, environment: &Environment<'_>) {
        let Self { threads, carries, workers, taken, .. } = self;
        let (level, run) = (level(), run_length(taken.len(), *threads));
        workers.distribute(*threads, particles, taken.chunks_mut(run), |worker, ropes| {
            worker.chains.step(level, ropes, environment, &|batch| {
                batch.iter_mut().for_each(|(_, rope)| carries.apply(rope.mountable()));
            });
        });
    }
}

/// How many ropes a thread takes at once. A long run can be prefetched, but with short runs the
/// threads finish closer together.
fn run_length(ropes: usize, threads: usize) -> usize {
    const RUNS_PER_THREAD: usize = 16;
    let runs = if threads < 2 { 1 } else { threads.saturating_mul(RUNS_PER_THREAD) };
    (ropes / runs).max(1).next_multiple_of(LANES)
}
