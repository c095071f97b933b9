//! What one step leaves for the next about how a part was stepped, and what that cost.

/// The solvers. `choose_kernel` gives each island to one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kernel {
    Free,
    Chain,
    Network,
    Lines,
}

/// The work that the last step did on a rope or a cloth, from its view's `cost`.
///
/// These are counts and not times, so they are the same on every machine. The time grows roughly
/// with the passes, multiplied by the particles and contacts. Things that are joined or that touch
/// are solved together, and report the same sub-steps and passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepCost {
    /// The name of the solver that stepped it, or `"none"` if it slept or has yet to be stepped.
    /// The names are for people to read, and a later version may have other solvers.
    pub kernel: &'static str,
    /// How many sub-steps the step was divided into.
    pub substeps: usize,
    /// How many times its constraints were solved, summed over the sub-steps.
    pub passes: usize,
    /// How many contacts were tested in the last sub-step: places where it touches, or is about
    /// to touch, an obstacle, a rope or itself.
    pub contacts: usize,
}

/// A [`StepCost`] in little memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub(crate) kernel: Option<Kernel>,
    pub(crate) substeps: u8,
    pub(crate) passes: u16,
    pub(crate) contacts: u32,
}

impl Counts {
    pub(crate) fn cost(self) -> StepCost {
        let kernel = match self.kernel {
            None => "none",
            Some(Kernel::Free) => "free",
            Some(Kernel::Chain) => "chain",
            Some(Kernel::Network) => "network",
            Some(Kernel::Lines) => "lines",
        };
        let (substeps, passes) = (self.substeps.into(), self.passes.into());
        StepCost { kernel, substeps, passes, contacts: self.contacts as usize }
    }

    /// A kernel reports its work here.
    #[inline]
    pub(crate) fn record(&mut self, substeps: u8, passes: u16, contacts: usize) {
        debug_assert!(self.kernel.is_some() && passes >= substeps.into());
        (self.substeps, self.passes, self.contacts) = (substeps, passes, contacts as u32);
    }
}

/// Lanes share the work of contacts that are in the same row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Likeness {
    /// Whether it had a pin beyond its first particle.
    pub(crate) has_far_pin: bool,
    /// One more than the first segment that was near an obstacle's edge, or 0 if none was.
    pub(crate) first_edge: u8,
    pub(crate) has_contacts: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stepping {
    /// The last sub-step's length. At 0 the particles' history is not to be trusted, and the next
    /// sub-step is first-order.
    pub(crate) substep: f32,
    /// How many sub-steps the chain or the network solver last took.
    pub(crate) substeps: u8,
    /// How many sub-steps the line solver has planned for the next step, or 0 for no plan.
    pub(crate) line_substeps: u8,
    /// What a rope's last step in the lanes was like. It only helps to sort ropes into batches.
    pub(crate) likeness: Likeness,
    /// Whether a rope has been seen to have no pin and no weight, since it was last woken or edited.
    pub(crate) is_bare: bool,
    pub(crate) asleep: bool,
    /// This step's result was not finite, and was thrown away. It is cleared before the step ends.
    pub(crate) faulted: bool,
    /// The highest speed of any particle at the end of the last step.
    pub(crate) speed: f32,
    /// The sleep timer: for how many seconds it has been still.
    pub(crate) still_for: f32,
    /// No solver reads these.
    pub(crate) counts: Counts,
}

impl Stepping {
    pub(crate) fn wake(&mut self) {
        (self.asleep, self.still_for, self.is_bare) = (false, 0.0, false);
    }

    /// Wakes it and discards the history, after an edit that changes the forces abruptly.
    pub(crate) fn restart(&mut self) {
        self.wake();
        self.substep = 0.0;
    }
}
