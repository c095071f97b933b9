//! Makes the timeline's edits.

use super::state::Simulation;
use super::tracks::TrackRef;
use crate::error::Result;
use crate::record::{EventKind, PredictionRecord, Vector};
use crate::tables::edit::{Action, ParticleAction};
use crate::tables::shot;
use bolas::{Cut, Engine, ParticleId, Predictor, Shot, Swipe};

impl<const D: usize> Simulation<'_, D> {
    /// Edits count as part of the step that follows them.
    pub(super) fn edit(&mut self, index: usize) -> Result<()> {
        let (edit, step) = (&self.plan.objects.edits[index], self.step + 1);
        let origin = &edit.origin;
        let points = match &edit.action {
            Action::Swipe([from, to]) if D == 2 => vec![from[0], to[0]],
            Action::Swipe([from, to]) => vec![from[0], from[1], to[1], to[0]],
            Action::On(reference, _) => {
                vec![origin.locate(self.world.particle(self.find(reference)?))?.position()]
            }
            _ => Vec::new(),
        };
        let (label, points) = (edit.label.clone(), points.into_iter().map(Vector::from).collect());
        self.recorder.note(step, EventKind::Edit { edit: index, r#do: edit.verb, label, points });

        match &edit.action {
            &Action::Cut { rope, segment } => {
                let rope = self.rope(rope, origin)?;
                let piece = origin.locate(self.world.cut(rope, segment))?;
                let point =
                    origin.locate(self.world.rope(piece))?.positions().next().unwrap_or([0.0; D]);
                self.recorder.note_cut(&self.world, step, [rope, piece], segment, point);
            }
            &Action::Swipe([from, to]) => {
                let swipe =
                    if D == 2 { Swipe::line(from[0], to[0]) } else { Swipe::blade(from, to) };
                for cut in origin.locate(self.world.swipe(&swipe))? {
                    match cut {
                        Cut::Rope { rope, piece, segment, position, .. } => {
                            self.recorder.note_cut(
                                &self.world,
                                step,
                                [rope, piece],
                                segment,
                                position,
                            );
                        }
                        Cut::Stick { stick, position, .. } => {
                            self.recorder.note_stick_cut(step, stick, position)
                        }
                        Cut::Cloth { cloth, .. } => {
                            if let Some(cloth) = self.recorder.cloths.place(cloth) {
                                self.recorder.note(step, EventKind::ClothCut { cloth });
                            }
                        }
                        _ => {}
                    }
                }
            }
            Action::Join(stick) => self.add_stick(stick)?,
            Action::Remove(rope) => {
                origin.locate(self.world.remove_rope(self.rope(*rope, origin)?))?
            }
            Action::Wind(velocity) => origin.locate(self.world.set_wind(*velocity))?,
            Action::Gusts([strength, rate]) => {
                origin.locate(self.world.set_gusts(*strength, *rate))?
            }
            Action::Gravity(gravity) => origin.locate(self.world.set_gravity(*gravity))?,
            Action::On(reference, particle_action) => {
                origin.locate(self.act(self.find(reference)?, particle_action, index))?
            }
        }
        Ok(())
    }

    fn act(
        &mut self,
        particle: ParticleId,
        particle_action: &ParticleAction<D>,
        edit: usize,
    ) -> bolas::Result<()> {
        if matches!(
            particle_action,
            ParticleAction::Attach(_) | ParticleAction::Pin(_) | ParticleAction::Unpin
        ) {
            self.pins.remove(&particle);
            self.recorder.ropes.watch_pin(particle);
        }
        let world = &mut self.world;
        match particle_action {
            ParticleAction::Untie => {
                let holds = |(from, to)| from == particle || to == Some(particle);
                let held =
                    |&stick: &_| world.stick(stick).is_ok_and(|stick| holds(stick.particles()));
                let sticks: Vec<_> = world.sticks().filter(held).collect();
                sticks.into_iter().try_for_each(|stick| world.remove_stick(stick))
            }
            ParticleAction::Attach(anchor) => world.attach(particle, self.anchors[*anchor]),
            ParticleAction::Pin(track) => {
                self.pins.extend(track.as_ref().map(|_| (particle, TrackRef::Edit(edit))));
                world.pin(particle)
            }
            ParticleAction::Tear(normal) => world.tear(particle, *normal).map(drop),
            ParticleAction::Unpin => world.unpin(particle),
            ParticleAction::Reel { length, speed, max_force } => {
                if let (Some(force), Some((rope, _))) =
                    (max_force, world.particle(particle)?.rope())
                {
                    world.set_winch_force(rope, *force)?;
                }
                world.reel(particle, *length, *speed)
            }
            ParticleAction::Spool { length, drag } => world.spool(particle, *length, *drag),
            ParticleAction::Grab { .. } => {
                self.hands.insert(particle, TrackRef::Edit(edit));
                Ok(())
            }
            ParticleAction::Release => {
                self.hands.remove(&particle);
                self.recorder.place_hand(particle, None);
                world.release(particle)
            }
            ParticleAction::Push(impulse) => world.push(particle, *impulse),
            ParticleAction::Set { mass, radius, velocity } => {
                if let Some(mass) = *mass {
                    world.set_mass(particle, mass)?;
                    self.recorder.ropes.watch_weight(particle, mass);
                }
                radius.map_or(Ok(()), |radius| world.set_radius(particle, radius))?;
                velocity.map_or(Ok(()), |velocity| world.set_velocity(particle, velocity))
            }
            ParticleAction::Predict { steps, name } => self.predict(particle, *steps, name.clone()),
        }
    }

    /// Where a particle would fly, up to its first hit, if nothing held it and there were no air.
    fn predict(
        &mut self,
        particle: ParticleId,
        steps: usize,
        name: Option<String>,
    ) -> bolas::Result<()> {
        let (environment, view) = (&self.plan.environment, self.world.particle(particle)?);
        // A lone particle takes Verlet's first-order step. One on a rope is stepped to second
        // order.
        let holds = |(from, to)| from == particle || to == Some(particle);
        let mut sticks = self.world.sticks().filter_map(|stick| self.world.stick(stick).ok());
        let is_alone = view.rope().is_none() && !sticks.any(|stick| holds(stick.particles()));
        let engine = if is_alone { Engine::named("verlet")? } else { Engine::ideal() };
        let engine =
            engine.gravity(self.world.gravity().map(f64::from)).dt(environment.engine.current_dt());
        let radius = f64::from(view.radius());
        let shot = Shot::new(view.position().map(f64::from), view.velocity().map(f64::from))
            .radius(radius);

        let predictor =
            Predictor::new(&engine).fields(&environment.fields).obstacles(self.world.obstacles());
        let path = predictor.steps(steps).max_bounces(0).predict(&shot)?;
        let path = shot::record(&path, radius, environment);
        self.recorder.watch_prediction(
            particle,
            PredictionRecord { name, step: self.step, worst_miss: 0.0, path },
        );
        Ok(())
    }
}
