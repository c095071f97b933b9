//! The stages of a step of the chain solver.

use super::bending::Clamps;
use super::contact_rows::Contacts;
use super::convergence::Convergence;
use super::detect::BoxDetector;
use super::forces::{Forces, mounted_lanes};
use super::nearby::Nearby;
use super::other_shapes::OtherDetector;
use super::rods::Rods;
use super::rows::{Batch, Form};
use super::substep::Substep;
use super::sweep::Residual;
use super::taken_rope::{Prefetcher, TakenRope, outgrow_cache};
use super::transfer::Loaded;
use crate::common::lanes::{LANES, LaneSet, lanes_in, mask_of};
use crate::common::simd::{Trickle, dispatch, stage};
use crate::soft::collision::RELEASE_PASSES;
use crate::soft::model::{Environment, RawRope, RopeState, finish_rope};
use crate::soft::solver::laws::{
    CALM_TURN, DAMPED_CALM_TURN, SubstepControl, buckling, calm_turn, is_taut, whirling_rate,
};
use fearless_simd::{Level, prelude::*};

/// The chain solver's working memory. Nothing in it outlasts a step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chains {
    pub(super) batch: Batch,
    forces: Forces,
    clamps: Clamps,
    rods: Rods,
    nearby: Nearby,
    contacts: Contacts,
    boxes: BoxDetector,
    other_shapes: OtherDetector,
    /// The lanes that have an obstacle near them.
    near: LaneSet,
    /// How many passes each lane has taken part in, in this step.
    passes: [u16; LANES],
    pub(super) convergence: Convergence,
    /// The lanes that met a shock in the last sub-step.
    pub(super) shocked: LaneSet,
}

impl Chains {
    /// Steps ropes, [`LANES`] at a time. Each is `prepare`d and finished while it is in the cache.
    pub(crate) fn step(
        &mut self,
        level: Level,
        mut ropes: &mut [TakenRope],
        environment: &Environment<'_>,
        prepare: &dyn Fn(&mut [TakenRope]),
    ) {
        self.forget_poses();
        let is_cold = outgrow_cache(ropes);
        while !ropes.is_empty() {
            let (batch, later) = ropes.split_at_mut(LANES.min(ropes.len()));
            let ahead = if is_cold { &*later } else { &[] };
            let mut prefetcher = Prefetcher::new(ahead);
            self.batch.next_nodes = Trickle::new(ahead.iter().map(|(_, rope)| rope.nodes()));
            prepare(batch);
            let mut waiting = LaneSet::MAX >> (LANES - batch.len());
            while waiting != 0 {
                waiting &= !dispatch!(level, simd => {
                    self.step_batch(simd, batch, waiting, environment, &mut prefetcher)
                });
            }
            batch.iter_mut().for_each(|(_, rope)| finish_rope(rope, environment.flat));
            prefetcher.fetch(LANES);
            ropes = later;
        }
    }

    /// Call this before a step's first batch.
    pub(super) fn forget_poses(&mut self) {
        self.nearby.forget_poses();
        self.forces.shared_anchor = None;
    }

    /// Steps those of the `waiting` lanes that have the same form as the first, and returns them.
    fn step_batch<S: Simd>(
        &mut self,
        simd: S,
        ropes: &mut [TakenRope],
        waiting: LaneSet,
        environment: &Environment<'_>,
        prefetcher: &mut Prefetcher<'_>,
    ) -> LaneSet {
        debug_assert!((1..=LANES).contains(&ropes.len()), "a batch has one rope in each lane");
        let (lanes, mut controls) = self.load(simd, ropes, waiting, environment);
        let (mut running, mut substep) = (lanes, 0);
        while running != 0 {
            let now = Substep { environment, controls: &controls, index: substep, lanes: running };
            self.begin_substep(simd, &now);
            for passes in 1.. {
                prefetcher.fetch(2);
                self.pass(simd, ropes, &now, passes);
                if self.convergence.open == 0 {
                    break;
                }
            }
            self.end_substep(simd, ropes, &now);
            prefetcher.fetch(2);
            substep += 1;
            let mut done: LaneSet = 0;
            for lane in lanes_in(running) {
                controls[lane].finish_substep(self.shocked >> lane & 1 == 1);
                done |= LaneSet::from(controls[lane].substeps == substep) << lane;
            }
            if done != 0 {
                self.store(simd, ropes, done, &controls, environment.dt);
            }
            running &= !done;
        }
        lanes
    }

    /// Returns the lanes to step, and how each divides the step.
    pub(super) fn load<S: Simd>(
        &mut self,
        simd: S,
        ropes: &mut [TakenRope],
        waiting: LaneSet,
        environment: &Environment<'_>,
    ) -> (LaneSet, [SubstepControl; LANES]) {
        let Self { batch, forces, clamps, nearby, contacts, .. } = self;
        let mounted = mounted_lanes(ropes);
        let with_places =
            mounted != 0 || environment.colliders.is_some() || !environment.is_uniform();
        let loaded = stage!(simd, batch.load(simd, ropes, with_places));
        let has_first = |set: LaneSet| set >> waiting.trailing_zeros() & 1 == 1;
        let alike = |set: LaneSet| if has_first(set) { set } else { !set };
        let twisting = (0..)
            .zip(&*ropes)
            .fold(0, |set, (lane, (_, rope))| set | LaneSet::from(rope.rod.is_some()) << lane);
        let (extending, bending) = (loaded.extending, loaded.bending | twisting);
        let lanes = waiting & alike(extending) & alike(bending) & alike(twisting);
        batch.form = Form {
            extends: has_first(extending),
            bends: has_first(bending),
            twists: has_first(twisting),
        };
        if batch.form.extends {
            stage!(simd, batch.warm_start_pins(simd, environment.gravity));
        }
        if batch.form.twists {
            self.rods.load(batch, ropes, lanes);
        }
        if batch.form.bends {
            clamps.load(ropes, lanes);
            stage!(simd, batch.load_joints(simd, clamps));
        }
        stage!(simd, forces.load(simd, batch, ropes, mounted, environment.dt));
        self.near = stage!(simd, nearby.find(simd, batch, ropes, lanes, environment));
        contacts.list.clear();
        contacts.gripping = 0;
        if self.near != 0 {
            stage!(simd, contacts.load(simd, batch.count, ropes));
        }

        self.passes = [0; LANES];
        (lanes, self.divide_step(ropes, lanes, &loaded, environment))
    }

    #[inline]
    fn divide_step(
        &self,
        ropes: &mut [TakenRope],
        lanes: LaneSet,
        loaded: &Loaded,
        environment: &Environment<'_>,
    ) -> [SubstepControl; LANES] {
        let dt = environment.dt;
        let (constants, mut controls) = (&self.batch.constants, [SubstepControl::whole(dt); LANES]);
        for lane in lanes_in(lanes) {
            let (rope, control) = (&mut *ropes[lane].1, &mut controls[lane]);
            // No obstacle passes by more than about two segments in a sub-step.
            let passing = self.nearby.passing.0[lane];
            let rate =
                loaded.turning[lane].max(if passing > 2.0 { passing / (4.0 * dt) } else { 0.0 });
            let rate = rate.max(whirling_rate(rope));
            let is_light = constants.total_mass.0[lane] < 2.0 * constants.segment_count.0[lane];
            let rubs = self.contacts.gripping >> lane & 1 == 1 && rope.material.friction > 0.05;
            let is_posed = self.forces.pose_stiffness.0[lane] > 0.0
                || self.forces.bones.lanes >> lane & 1 == 1;
            let calm = match (is_light, rubs || is_posed) {
                (false, _) => CALM_TURN,
                (true, false) => calm_turn(rope.material.damping, dt),
                (true, true) => DAMPED_CALM_TURN,
            };
            *control = SubstepControl::new(
                &rope.stepping,
                rate,
                calm,
                dt,
                rope.max_passes.min(environment.max_passes),
            );
            control.is_first_order = constants.pin_count.0[lane] > 1.0 && is_taut(rope);
            rope.stepping.likeness.has_far_pin = loaded.extending >> lane & 1 == 1;
        }
        controls
    }

    pub(super) fn begin_substep<S: Simd>(&mut self, simd: S, now: &Substep<'_>) {
        let Self { batch, forces, convergence, near, .. } = self;
        stage!(simd, {
            batch.configure(simd, now);
            forces.sample(batch, now.environment, now.lanes);
            batch.predict(simd, forces, now.environment);
            convergence.begin(simd, batch, now.lanes, *near);
        });
        if batch.form.twists {
            stage!(simd, self.rods.predict(simd, batch));
        }
        self.contacts.list.clear();
    }

    /// Takes one pass in the open lanes, and closes those that need no more.
    pub(super) fn pass<S: Simd>(
        &mut self,
        simd: S,
        ropes: &mut [TakenRope],
        now: &Substep<'_>,
        passes: u32,
    ) {
        let open = self.convergence.open;
        self.linearise(simd, open, passes);
        let has_bones = self.forces.bones.lanes & open != 0;
        if has_bones {
            stage!(simd, self.forces.bones.add_terms(simd, &mut self.batch, now.environment.dt));
        }
        self.detect(simd, ropes, now, passes);
        let residual = self.solve(simd, open);
        let Self { batch, contacts, convergence, .. } = self;
        stage!(simd, convergence.judge(simd, (batch, contacts), &residual, passes));
        if has_bones && passes < RELEASE_PASSES {
            convergence.open |= open & stage!(simd, self.forces.bones.overshot(simd, batch));
        }
        if batch.form.twists {
            let may_release = passes < RELEASE_PASSES;
            convergence.open |= stage!(simd, self.rods.update(simd, batch, open, may_release));
        }
        for lane in lanes_in(open) {
            let control = &now.controls[lane];
            self.passes[lane] += 1;
            convergence.open |= LaneSet::from(passes < control.least_passes()) << lane;
            if passes >= control.max_passes(self.passes[lane] - passes as u16, now.index) {
                convergence.cut_short(lane);
            }
        }
    }

    pub(super) fn end_substep<S: Simd>(
        &mut self,
        simd: S,
        ropes: &mut [TakenRope],
        now: &Substep<'_>,
    ) {
        let Self { batch, contacts, nearby, convergence, .. } = self;
        stage!(simd, batch.advance(simd, now.environment.gravity));
        if batch.form.twists {
            stage!(simd, self.rods.advance(simd, batch));
        }
        if self.near & now.lanes != 0 {
            stage!(simd, contacts.finish(simd, (batch, nearby), now.lanes));
            contacts.others.iter().for_each(|own| own.store_loads(batch, ropes, now.lanes));
            contacts.others.clear();
        }
        self.shocked = stage!(simd, convergence.shocked(simd));
    }

    fn linearise<S: Simd>(&mut self, simd: S, open: LaneSet, passes: u32) {
        let Self { batch, clamps, rods, .. } = self;
        batch.terms.clear(batch.count);
        if batch.form.extends || batch.form.twists {
            stage!(simd, batch.linearise::<S, true>(simd, mask_of(simd, open)));
            if batch.form.bends {
                stage!(simd, batch.add_bending::<S, 3>(simd, clamps));
            }
            if batch.form.twists {
                stage!(simd, rods.add_terms(simd, batch, passes == 1));
            }
            stage!(simd, batch.add_pins(simd));
        } else {
            stage!(simd, batch.linearise::<S, false>(simd, mask_of(simd, open)));
            if batch.form.bends {
                stage!(simd, batch.add_bending::<S, 2>(simd, clamps));
            }
        }
    }

    /// Finds the contacts afresh in the lanes where they are stale.
    fn detect<S: Simd>(
        &mut self,
        simd: S,
        ropes: &mut [TakenRope],
        now: &Substep<'_>,
        passes: u32,
    ) {
        let Convergence { open, stale, tolerance, .. } = &self.convergence;
        let lanes = open & stale;
        if lanes == 0 {
            return;
        }
        let Self { batch, nearby, contacts, boxes, other_shapes, .. } = self;
        if passes > 1 {
            stage!(simd, contacts.remember(simd, (batch, nearby), lanes));
            contacts.drop_lanes(lanes);
        }
        let first = contacts.list.len();
        stage!(simd, boxes.detect(simd, (batch, nearby), contacts, lanes));
        if nearby.other_lanes & lanes != 0 {
            let lanes = (nearby.other_lanes & lanes, tolerance);
            other_shapes.detect((batch, now.environment), ropes, contacts, lanes);
        }
        stage!(simd, contacts.warm_start(simd, (batch, nearby), first, tolerance.get(simd)));
    }

    /// Takes one step of Newton's method in the `open` lanes.
    fn solve<S: Simd>(&mut self, simd: S, open: LaneSet) -> Residual<S> {
        let Self { batch, contacts, .. } = self;
        if !contacts.list.is_empty() {
            stage!(simd, contacts.add_terms(simd, batch, open));
        }
        match batch.form {
            Form { twists: true, .. } => batch.solve::<S, 4, true>(simd, open),
            Form { extends: false, bends: false, .. } => batch.solve::<S, 2, false>(simd, open),
            Form { extends: false, bends: true, .. } => batch.solve::<S, 2, true>(simd, open),
            Form { extends: true, bends: false, .. } => batch.solve::<S, 3, false>(simd, open),
            Form { extends: true, bends: true, .. } => batch.solve::<S, 3, true>(simd, open),
        }
    }

    /// Writes back the lanes that are `done`.
    pub(super) fn store<S: Simd>(
        &mut self,
        simd: S,
        ropes: &mut [TakenRope],
        done: LaneSet,
        controls: &[SubstepControl; LANES],
        dt: f32,
    ) {
        let Self { batch, contacts, nearby, .. } = self;
        if !batch.form.extends && self.convergence.inexact & done != 0 {
            stage!(simd, batch.restore_lengths(simd, self.convergence.inexact & done));
        }
        let compressed = stage!(simd, batch.store(simd, ropes, done, dt));
        if batch.form.twists {
            self.rods.store(ropes, done);
        }
        stage!(simd, contacts.store(simd, ropes, done));
        nearby.slots[..nearby.count]
            .iter()
            .for_each(|slot| slot.owners.store_loads(batch, ropes, done));
        let (counts, first_edges) = stage!(simd, (contacts.counts(), contacts.first_edges()));
        for lane in lanes_in(done) {
            let (RopeState { stepping, properties, .. }, control) =
                (&mut *ropes[lane].1, &controls[lane]);
            // A heap takes many passes to find its crossings' forces, and is none the worse for it.
            control.remember(stepping, if properties.hits_ropes { 0 } else { self.passes[lane] });
            let likeness = &mut stepping.likeness;
            (likeness.first_edge, likeness.has_contacts) = (first_edges[lane], counts[lane] > 0);
            stepping.counts.record(control.substeps, self.passes[lane], counts[lane] as usize);
        }
        lanes_in(compressed).for_each(|lane| buckling::nudge(&mut ropes[lane].1, dt));
    }
}
