//! The scene's world of ropes: building it, and stepping it while a recorder watches.

use crate::error::Result;
use crate::record::{Event, RopeRecord};
use crate::recorder::Recorder;
use crate::tables::top::Plan;
use bolas::{ParticleId, RopeId, World};

/// A world at step 0.
pub(crate) struct Simulation<'a, const D: usize> {
    plan: &'a Plan<D>,
    pub(crate) world: World<D>,
    /// In the scene's order, each table's repeats in turn.
    pub(crate) ropes: Vec<RopeId>,
    moving_pins: Vec<MovingPin>,
    recorder: Recorder,
}

/// A pin on a track, by the indices of its rope's table, its repeat and its entry in `pins`.
struct MovingPin {
    particle: ParticleId,
    table: usize,
    copy: usize,
    pin: usize,
}

impl<'a, const D: usize> Simulation<'a, D> {
    pub(crate) fn new(plan: &'a Plan<D>) -> Result<Self> {
        let (stage, top) = (&plan.stage, &plan.stage.origin);
        let mut world =
            top.blame(World::new(stage.engine.current_gravity().map(|part| part as f32)))?;
        top.blame(world.set_dt(stage.engine.current_dt()))?;
        top.blame(world.set_fields(&stage.fields))?;
        world.obstacles_mut().clone_from(&stage.obstacles);

        let (mut ropes, mut moving_pins, mut recorder) =
            (Vec::new(), Vec::new(), Recorder::default());
        for (table, rope) in plan.ropes.iter().enumerate() {
            for copy in 0..rope.copies {
                let id = rope.origin.blame(world.add_rope(&rope.definition(copy)))?;
                let view = rope.origin.blame(world.rope(id))?;
                ropes.push(id);
                recorder.watch_rope(id, rope.name.clone(), copy, view.radius());
                for &(at, mass) in &rope.weights {
                    recorder.watch_weight(rope.origin.blame(view.particle(at))?, mass);
                }
                for (pin, held) in rope.pins.iter().enumerate() {
                    let particle = rope.origin.blame(view.particle(held.at))?;
                    recorder.watch_pin(particle);
                    moving_pins.extend(held.track.as_ref().map(|_| MovingPin {
                        particle,
                        table,
                        copy,
                        pin,
                    }));
                }
            }
        }
        Ok(Self { plan, world, ropes, moving_pins, recorder })
    }

    /// Steps up to the last of `frame_steps`, recording at each. `points_left` pays for the pieces
    /// of broken ropes, which nothing could count beforehand.
    pub(crate) fn run(
        mut self,
        frame_steps: &[usize],
        mut points_left: u64,
        tick: &mut dyn FnMut(),
    ) -> Result<(Vec<RopeRecord>, Vec<Event>)> {
        let (top, dt) = (&self.plan.stage.origin, self.plan.stage.engine.current_dt());
        let mut step = 0;
        for &frame_step in frame_steps {
            while step < frame_step {
                step += 1;
                self.move_pins(step as f64 * dt)?;
                top.blame(self.world.step(dt))?;
                self.recorder.note_step(&self.world, step);
                tick();
            }
            let extra = self.recorder.record_frame(&self.world);
            points_left = points_left.checked_sub(extra).ok_or_else(|| {
                let message = "the pieces of broken ropes take these `steps` past the limit on recorded points";
                top.place_of("steps").fault(message).help("record fewer frames, with --every")
            })?;
        }
        Ok(self.recorder.finish())
    }

    fn move_pins(&mut self, time: f64) -> Result<()> {
        for &MovingPin { particle, table, copy, pin } in &self.moving_pins {
            let rope = &self.plan.ropes[table];
            if let Some(track) = &rope.pins[pin].track {
                let moved = self.world.move_pin(particle, rope.shifted(&track.at(time), copy));
                moved.map_err(|error| rope.origin.place_of("pins").fault(error))?;
            }
        }
        Ok(())
    }
}
