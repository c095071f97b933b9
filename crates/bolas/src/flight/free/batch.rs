//! The storage of a volley, and its loop over the steps.

use super::dynamics::Dynamics;
use super::lanes::{Block, Crash, Forces, Job, LANES, Lanes};
use super::shot::ShotDef;
use crate::common::error::{Error, Result, check};
use crate::common::fields::FieldSet;
use crate::common::simd::dispatch;
use crate::flight::engine::EngineDef;
use glam::DVec3;

/// The most positions that a volley records: 400 MB in 3D.
const MOST_DOTS: usize = 1 << 24;

/// The most sub-steps that a volley flies, over all its shots.
const MOST_WORK: usize = 1 << 31;

/// The arguments of [`Volley::fly`](crate::Volley::fly), unchecked and with no type parameters.
pub(super) struct Request<'a> {
    pub(super) engine: &'a EngineDef,
    pub(super) fields: &'a FieldSet,
    pub(super) shot: &'a ShotDef,
    pub(super) velocities: &'a mut dyn Iterator<Item = DVec3>,
}

#[derive(Clone, Debug)]
pub(super) struct Batch<const D: usize> {
    pub(super) steps: usize,
    pub(super) every: usize,
    pub(super) shots: usize,
    /// The value of `every` when the stored results were recorded.
    pub(super) recorded_every: usize,
    pub(super) blocks: Vec<Block<D>>,
    forces: Vec<Forces<D>>,
    /// Every block's positions at the first recorded step, then at the second, and so on.
    pub(super) dots: Vec<[Lanes; D]>,
    pub(super) crashes: Vec<Option<Crash>>,
}

impl<const D: usize> Batch<D> {
    pub(super) fn new(steps: usize) -> Self {
        let (blocks, forces, dots, crashes) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        Self { steps, every: 1, shots: 0, recorded_every: 1, blocks, forces, dots, crashes }
    }

    /// Never inlined, so that `f32` and `f64` callers use one copy.
    #[inline(never)]
    pub(super) fn fly(&mut self, request: Request<'_>) -> Result<()> {
        let Request { engine, fields, shot, velocities } = request;
        self.shots = 0;
        if self.every == 0 {
            return Err(Error::invalid("every", "must be at least 1, not 0"));
        }
        let (stepper, start) = shot.resolve(engine, D)?;
        fields.check()?;
        let steps = check::count("steps", self.steps, MOST_DOTS / LANES - 1)?;
        let frames = steps.div_ceil(self.every) + 1;
        let most = (MOST_DOTS / frames).min(MOST_WORK / stepper.substeps / steps.max(1));
        self.blocks.clear();
        let mut shots = 0;
        for velocity in velocities {
            let velocity = stepper.launch(check::vector("velocities", velocity)?);
            if shots % LANES == 0 {
                self.blocks.push(Block::at_rest(start.position));
            }
            self.blocks[shots / LANES].launch(shots % LANES, velocity);
            shots = check::count("velocities", shots + 1, most)?;
        }
        self.crashes.clear();
        self.crashes.resize(shots, None);
        self.forces.resize(self.blocks.len(), Forces::NOTHING);
        self.dots.clear();
        self.dots.reserve(frames * self.blocks.len());

        let dynamics = Dynamics::new(&stepper, shot.drag, fields, None).with_spin(shot, None, D);
        let level = crate::common::simd::level();
        let Self { blocks, forces, crashes, dots, every, .. } = self;
        dots.extend(blocks.iter().map(|block| block.position));
        for step in 1..=steps {
            let job = Job { dynamics: &dynamics, radius: shot.radius, step };
            let dots = (step % *every == 0 || step == steps).then_some(&mut *dots);
            dispatch!(level, simd => job.run(simd, blocks, forces, crashes, dots));
        }
        (self.shots, self.recorded_every) = (shots, self.every);
        Ok(())
    }
}
