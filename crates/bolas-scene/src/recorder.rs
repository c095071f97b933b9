//! Watches a world, and keeps its ropes' frames and events.

use crate::limits;
use crate::record::{Event, Happening, Mark, RopeFrame, RopeRecord};
use bolas::{ParticleId, RopeId, World};
use std::collections::BTreeMap;

#[derive(Default)]
pub(crate) struct Recorder {
    ropes: Vec<Watched>,
    /// Each rope's place in `ropes`, and so in the report.
    places: BTreeMap<RopeId, usize>,
    /// Particles that have a weight, or with no mass a pin. A cut may move them to another rope.
    marks: Vec<(ParticleId, Option<f32>)>,
    events: Vec<Event>,
    frames: usize,
}

struct Watched {
    id: RopeId,
    record: RopeRecord,
    overpulled: bool,
}

impl Recorder {
    /// Its frames start with the next one recorded.
    pub(crate) fn watch_rope(
        &mut self,
        id: RopeId,
        name: Option<String>,
        copy: usize,
        radius: f32,
    ) {
        let (first_frame, radius) = (self.frames, radius.into());
        let record = RopeRecord {
            name,
            copy,
            piece_of: None,
            radius,
            first_frame,
            frames: Vec::new(),
            worst_stretch: 0.0,
        };
        self.places.insert(id, self.ropes.len());
        self.ropes.push(Watched { id, record, overpulled: false });
    }

    pub(crate) fn watch_weight(&mut self, particle: ParticleId, mass: f32) {
        self.marks.push((particle, Some(mass)));
    }

    pub(crate) fn watch_pin(&mut self, particle: ParticleId) {
        self.marks.push((particle, None));
    }

    /// Notes what the step just taken did.
    pub(crate) fn note_step<const D: usize>(&mut self, world: &World<D>, step: usize) {
        for &event in world.events() {
            let what = match event {
                bolas::Event::RopeBroke { rope, piece, segment, position, force, .. } => {
                    let (rope, point) = (self.places[&rope], position.map(f64::from).into());
                    Happening::Break {
                        rope,
                        piece: self.watch_piece(piece, rope),
                        segment,
                        point,
                        force,
                    }
                }
                bolas::Event::RopeSetAside(rope) => {
                    Happening::SetAside { rope: self.places[&rope] }
                }
                _ => continue,
            };
            self.events.push(Event { step, what });
        }
        for (rope, watched) in self.ropes.iter_mut().enumerate() {
            let Ok(view) = world.rope(watched.id) else { continue };
            let stretch = view.length() / view.rest_length() - 1.0;
            watched.record.worst_stretch = watched.record.worst_stretch.max(stretch);
            // Once for each rope, since one that is just taut would otherwise flood the list.
            if !watched.overpulled && stretch > 1e-4 && view.over_pull() > 0.0 {
                watched.overpulled = true;
                self.events.push(Event {
                    step,
                    what: Happening::OverPull { rope, length: view.over_pull() },
                });
            }
        }
    }

    /// Returns the piece's place in the report.
    fn watch_piece(&mut self, piece: RopeId, whole: usize) -> usize {
        let (place, RopeRecord { copy, radius, .. }) =
            (self.ropes.len(), &self.ropes[whole].record);
        self.watch_rope(piece, None, *copy, *radius as f32);
        self.ropes[place].record.piece_of = Some(whole);
        place
    }

    /// Returns how many points the frame took for pieces, beyond what whole ropes would have.
    pub(crate) fn record_frame<const D: usize>(&mut self, world: &World<D>) -> u64 {
        for Watched { id, record, .. } in &mut self.ropes {
            if let Ok(view) = world.rope(*id) {
                let (positions, velocities) =
                    (view.positions().collect(), view.velocities().collect());
                record.frames.push(RopeFrame {
                    positions,
                    velocities,
                    tension: view.tensions().collect(),
                    marks: Vec::new(),
                });
            }
        }
        for (id, &(particle, mass)) in self.marks.iter().enumerate() {
            if let Ok(view) = world.particle(particle)
                && (mass.is_some() || view.is_pinned())
                && let Some((rope, particle)) = view.rope()
                && let Some(frame) = self.ropes[self.places[&rope]].record.frames.last_mut()
            {
                frame.marks.push(Mark { id: id as u32, particle: particle as u32, mass });
            }
        }
        self.frames += 1;
        let pieces =
            self.ropes.iter().rev().take_while(|rope| rope.record.piece_of.is_some()).count();
        // A break adds a particle to either side of it.
        pieces as u64 * (limits::POINTS_PER_FRAME + 2)
    }

    pub(crate) fn finish(self) -> (Vec<RopeRecord>, Vec<Event>) {
        (self.ropes.into_iter().map(|rope| rope.record).collect(), self.events)
    }
}
