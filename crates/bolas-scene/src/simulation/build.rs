//! Puts a scene's tables into a world.

use super::state::{Simulation, Task};
use super::tracks::TrackRef;
use crate::error::Result;
use crate::record::{Carrier, ClothRecord};
use crate::recorder::Recorder;
use crate::tables::parts::{FarEnd, StickPlan};
use crate::tables::top::Plan;
use bolas::{Stick, World};
use std::collections::BTreeMap;

impl<'a, const D: usize> Simulation<'a, D> {
    /// The world at step 0, before any edit.
    pub(crate) fn new(plan: &'a Plan<D>) -> Result<Self> {
        let (environment, top, objects) =
            (&plan.environment, &plan.environment.origin, &plan.objects);
        let mut world =
            top.locate(World::new(environment.engine.current_gravity().map(|part| part as f32)))?;
        top.locate(world.set_dt(environment.engine.current_dt()))?;
        top.locate(world.set_fields(&environment.fields))?;
        if let Some(([strength, rate], origin)) = &objects.gusts {
            origin.locate(world.set_gusts(*strength, *rate))?;
        }
        world.obstacles_mut().clone_from(&plan.all_obstacles);
        let mut simulation = Self {
            plan,
            world,
            recorder: Recorder::default(),
            anchors: Vec::new(),
            bodies: Vec::new(),
            characters: Vec::new(),
            cloths: Vec::new(),
            particles: Vec::new(),
            pins: BTreeMap::new(),
            hands: BTreeMap::new(),
            schedule: Vec::new(),
            step: 0,
        };
        simulation.add_movers()?;
        simulation.add_characters()?;
        simulation.add_colliders()?;
        simulation.add_cloths()?;
        let mut first = 0;
        for (table, rope) in objects.ropes.iter().enumerate() {
            simulation.recorder.ropes.expect(rope.name.as_ref(), rope.copies);
            match simulation.step_at(rope.time) {
                0 => simulation.add_ropes(table, first)?,
                step => simulation.schedule.push((step, Task::Rope { table, first })),
            }
            first += rope.copies;
        }
        simulation.add_chains(first)?;
        objects.sticks.iter().try_for_each(|stick| simulation.add_stick(stick))?;
        for (index, edit) in objects.edits.iter().enumerate() {
            simulation.schedule.push((simulation.step_at(edit.time), Task::Edit(index)));
        }
        simulation.schedule.sort_unstable_by(|a, b| b.cmp(a));
        Ok(simulation)
    }

    fn add_movers(&mut self) -> Result<()> {
        let Self { plan: Plan { objects, .. }, world, recorder, .. } = self;
        for anchor in &objects.anchors {
            self.anchors.push(anchor.origin.locate(world.add_anchor(&anchor.definition))?);
            recorder.watch_anchor::<D>(
                anchor.name.clone(),
                anchor.pose(&objects.anchors, 0.0, 0.0).placement(),
            );
        }
        for body in &objects.bodies {
            let id = body.origin.locate(world.add_body(&body.definition))?;
            self.bodies.push(id);
            recorder.watch_body(id, body.name.clone(), body.mass, body.radius);
        }
        for particle in &objects.particles {
            let id = particle.origin.locate(world.add_particle(&particle.definition))?;
            if let Some(anchor) = particle.anchor {
                particle.origin.locate(world.attach(id, self.anchors[anchor]))?;
            }
            self.particles.push(id);
            let view = particle.origin.locate(world.particle(id))?;
            recorder.watch_particle(id, particle.name.clone(), view.mass(), view.radius());
        }
        Ok(())
    }

    fn add_colliders(&mut self) -> Result<()> {
        for (index, &id) in self.plan.collider_ids.iter().enumerate() {
            self.plan.environment.origin.locate(
                match self.plan.scenery.colliders[index].carrier {
                    Some(Carrier::Anchor(anchor)) => {
                        self.world.attach_obstacle(id, self.anchors[anchor])
                    }
                    Some(Carrier::Body(body)) => self.world.tie_obstacle(id, self.bodies[body]),
                    None => Ok(()),
                },
            )?;
            self.recorder.watch_collider(id);
        }
        Ok(())
    }

    fn add_cloths(&mut self) -> Result<()> {
        for (table, cloth) in self.plan.objects.cloths.iter().enumerate() {
            let anchor = cloth.anchor.map(|anchor| self.anchors[anchor]);
            let definition =
                anchor.into_iter().fold(cloth.definition.clone(), bolas::Cloth::anchor);
            let id = cloth.origin.locate(self.world.add_cloth(&definition))?;
            let view = cloth.origin.locate(self.world.cloth(id))?;
            for (pin, held) in cloth.pins.iter().enumerate().filter(|(_, pin)| pin.track.is_some())
            {
                self.pins.insert(
                    cloth.origin.locate(view.particle(held.at))?,
                    TrackRef::ClothPin { table, pin },
                );
            }
            let (name, resolution, skipped_faces) =
                (cloth.name.clone(), cloth.resolution, view.skipped_faces().len());
            let unpinned_pieces = super::pieces::unpinned(&self.world, &view);
            self.recorder.cloths.watch(
                id,
                ClothRecord {
                    name,
                    resolution,
                    skipped_faces,
                    unpinned_pieces,
                    ..ClothRecord::default()
                },
            );
            self.cloths.push(id);
        }
        Ok(())
    }

    /// Adds a rope's table with its repeats, which start at the place `first` in the report.
    pub(super) fn add_ropes(&mut self, table: usize, first: usize) -> Result<()> {
        let rope = &self.plan.objects.ropes[table];
        let origin = &rope.origin;
        let (mut knots, mut ends) = ([None; 2], [None; 2]);
        for (end, reference) in rope.knots.iter().enumerate() {
            let Some(reference) = reference else { continue };
            let particle = self.find(reference)?;
            knots[end] = Some(particle);
            ends[end] = Some(origin.locate(self.world.particle(particle))?.position());
        }
        for copy in 0..rope.copies {
            let mut definition = rope.definition(copy, ends);
            if let Some(anchor) = rope.anchor {
                definition = definition.anchor(self.anchors[anchor]);
            }
            let id = origin.locate(self.world.add_rope(&definition))?;
            let particle = |world: &World<D>, at| {
                origin.locate(world.rope(id).and_then(|rope| rope.particle(at)))
            };
            self.recorder.ropes.watch(&self.world, first + copy, id);
            for weight in &rope.weights {
                let particle = particle(&self.world, weight.at)?;
                if let Some(radius) = weight.radius {
                    let sized = self.world.set_radius(particle, radius);
                    sized.map_err(|error| origin.place_of("weights").fault(error))?;
                }
                self.recorder.ropes.watch_weight(particle, weight.mass);
            }
            for (pin, held) in rope.pins.iter().enumerate() {
                let particle = particle(&self.world, held.at)?;
                self.recorder.ropes.watch_pin(particle);
                if held.track.is_some() {
                    self.pins.insert(particle, TrackRef::RopePin { table, copy, pin });
                }
            }
            for (knot, at) in
                knots.into_iter().zip([0, -1]).filter_map(|(knot, at)| Some((knot?, at)))
            {
                let stick = origin.locate(self.world.join(particle(&self.world, at)?, knot))?;
                self.recorder.watch_stick(stick, None);
            }
        }
        Ok(())
    }

    pub(super) fn add_stick(&mut self, plan: &StickPlan<D>) -> Result<()> {
        let from = self.find(&plan.from)?;
        let added = match &plan.to {
            FarEnd::Body(body) => self.world.tie(from, self.bodies[*body]),
            FarEnd::Particle(to) => {
                let stick =
                    plan.length.into_iter().fold(Stick::new(from, self.find(to)?), Stick::length);
                let stick = plan.compliance.into_iter().fold(stick, Stick::compliance);
                self.world.add_stick(&plan.break_force.into_iter().fold(stick, Stick::break_force))
            }
        };
        let stick = plan.origin.locate(added)?;
        if let Some(friction) = plan.eyelet {
            plan.origin.locate(self.world.make_eyelet(stick, friction))?;
        }
        self.recorder.watch_stick(stick, plan.name.clone());
        Ok(())
    }
}
