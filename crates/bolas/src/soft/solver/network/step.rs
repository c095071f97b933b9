//! The stages of a step of the network solver.

use super::substep::Substep;
use super::workspace::Network;
use crate::soft::collision::RELEASE_PASSES;
use crate::soft::model::{Environment, RIGID_RATE, Store};
use crate::soft::solver::island::Island;
use crate::soft::solver::laws::{SHOCK_PASSES, SubstepControl};

impl Network {
    pub(crate) fn step(
        &mut self,
        store: &mut Store,
        island: Island<'_>,
        environment: &Environment<'_>,
    ) {
        let (mut control, mut passes) = (self.load(store, island, environment), 0);
        let finer = control.retried();
        if !self.take_substeps(
            store,
            (&mut control, &mut passes),
            finer.is_some(),
            environment,
            island.is_lone(),
        ) && let Some(finer) = finer
        {
            for &part in island.parts {
                store.contact_cache_mut(part).iter_mut().for_each(|cache| cache.forget_contacts());
            }
            self.load(store, island, environment);
            (control, passes) = (finer, 0);
            self.take_substeps(
                store,
                (&mut control, &mut passes),
                false,
                environment,
                island.is_lone(),
            );
        }
        self.store(store, (&control, passes), environment);
        self.record_counts(store, control.substeps, passes);
    }

    /// If it `may_give_up`, it returns false at the first sub-step that does not converge.
    fn take_substeps(
        &mut self,
        store: &mut Store,
        (control, all_passes): (&mut SubstepControl, &mut u16),
        may_give_up: bool,
        environment: &Environment<'_>,
        is_lone: bool,
    ) -> bool {
        for substep in 0..control.substeps {
            let now = self.substep(control, substep, environment);
            self.refit(store);
            self.predict(store, &now, is_lone);
            self.begin_wraps(&now);
            self.begin_flows(store, &now);
            self.begin_contacts(store, &now);

            let (mut strained_passes, most) = (0, control.max_passes(*all_passes, substep));
            let mut is_stuck = true;
            for passes in 1..=most {
                *all_passes += 1;
                for revisions in 0.. {
                    self.assemble(store, &now);
                    self.system.solve();
                    if !self.revise_flows(&now, revisions) {
                        break;
                    }
                }
                self.read_contacts(store);
                let strained = self.update(&now);
                strained_passes +=
                    u32::from(strained) * if passes == most { SHOCK_PASSES } else { 1 };
                let is_limited = self.read_rods(passes < RELEASE_PASSES);
                let settled = self.update_flows() & self.update_contacts(store, &now, passes);
                if settled && !is_limited && !strained && passes >= control.least_passes() {
                    is_stuck = false;
                    break;
                }
            }

            if is_stuck && may_give_up {
                return false;
            }
            let is_jolted = self.is_jolted();
            self.advance(&now, is_jolted);
            self.finish_contacts(store, &now);
            self.finish_wraps(store, &now);
            self.hand_over(store, &now);
            self.release_wraps(store, &now, is_stuck && most > RELEASE_PASSES);
            control.finish_substep(is_jolted || strained_passes + 1 >= SHOCK_PASSES);
        }
        true
    }

    fn substep<'a>(
        &self,
        control: &SubstepControl,
        index: u8,
        environment: &'a Environment<'a>,
    ) -> Substep<'a> {
        let (h, b) = (f64::from(control.h), f64::from(control.implicit_part()));
        let [total, least] = self.masses;
        let rate = f64::from(RIGID_RATE);
        // Past this stiffness the lightest particle's inertia would be lost in rounding.
        let stiffness =
            (total * self.bars.len().max(1) as f64 * rate * rate).min(1e11 * least / (b * b));
        Substep { environment, h, b, fractions: control.fractions(index), rigid: stiffness.recip() }
    }
}
