//! The state of a winch at one end of a rope.

/// What decides how fast a winch turns.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Drive {
    /// It ramps up to a speed, and down again.
    Motor { speed: f32 },
    /// It turns only when the rope pulls harder than its drag.
    Spool { drag: f32 },
    /// It goes evenly through the caller's frame, from the length that it had at the start.
    Follow { from: f32 },
}

/// A winch that is at work.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reel {
    pub(crate) at_start: bool,
    /// The whole rope's length when it is done.
    pub(crate) length: f32,
    pub(crate) drive: Drive,
    /// How fast the rope is planned to grow at the start and the end of this step, in length per
    /// step.
    pub(crate) rates: [f32; 2],
    /// In this step it winds in only while the tension is lower than this, and pays out only while
    /// it is higher.
    pub(crate) force: f32,
    /// How much the rope really grew in the last step.
    pub(crate) growth: f32,
    /// For how many seconds the tension has kept it from turning.
    pub(crate) held_for: f32,
}

impl Reel {
    pub(crate) fn new(at_start: bool, length: f32, drive: Drive) -> Self {
        Self { at_start, length, drive, rates: [0.0; 2], force: 0.0, growth: 0.0, held_for: 0.0 }
    }

    /// How much the rope is planned to have grown, a fraction of the way through this step.
    #[inline]
    pub(crate) fn planned(&self, fraction: f32) -> f32 {
        fraction * (self.rates[0] + (self.rates[1] - self.rates[0]) * fraction / 2.0)
    }

    /// Whether it could pay out, but nothing pulls.
    pub(crate) fn is_idle(&self) -> bool {
        self.held_for > 0.0 && self.planned(1.0) >= 0.0
    }
}

/// What a rope keeps from one use of a winch to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Drum {
    /// Without one, the limit follows from the mass that the rope holds.
    pub(crate) max_force: Option<f32>,
    /// The mean length of a segment before the rope was first wound.
    pub(crate) segment_length: f32,
    /// Segments grow longer so that there are never more than this.
    pub(crate) most_segments: u32,
}
