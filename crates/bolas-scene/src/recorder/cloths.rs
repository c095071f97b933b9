//! Keeps cloths' frames.

use super::Recorder;
use crate::limits::POINTS_PER_FRAME;
use crate::record::{ClothFrame, ClothPin, ClothRecord};
use bolas::{ClothId, World};
use std::collections::BTreeSet;

impl Recorder {
    pub(crate) fn watch_cloth(&mut self, id: ClothId, record: ClothRecord) {
        self.cloths.push(id);
        self.motion.cloths.push(record);
    }

    pub(crate) fn cloth_place(&self, id: ClothId) -> Option<usize> {
        self.cloths.iter().position(|&own| own == id)
    }

    pub(super) fn measure_cloths<const D: usize>(&mut self, world: &World<D>) {
        for (record, &id) in self.motion.cloths.iter_mut().zip(&self.cloths) {
            let Ok(view) = world.cloth(id) else { continue };
            record.mean_strain = record.mean_strain.max(view.mean_strain());
            record.worst_strain = record.worst_strain.max(view.worst_strain());
        }
    }

    pub(super) fn record_cloths<const D: usize>(&mut self, world: &World<D>) {
        for (record, &id) in self.motion.cloths.iter_mut().zip(&self.cloths) {
            let Ok(view) = world.cloth(id) else { continue };
            let kept = record.frames.last().map(|frame| frame.triangles.clone());
            let triangles =
                kept.filter(|kept| kept[..] == *view.triangles()).unwrap_or_else(|| {
                    self.points += view.triangles().len() as u64 / 2;
                    record.uvs = view.uvs().collect();
                    view.triangles().into()
                });
            let mut seen = BTreeSet::new();
            let pin = |at: usize| {
                let id = view.particle(at as i32).ok()?;
                let particle = world.particle(id).ok()?;
                (particle.is_pinned() && seen.insert(id))
                    .then(|| ClothPin { at, force: particle.pin_force().into() })
            };
            let pins: Vec<_> = (0..view.vertex_count()).filter_map(pin).collect();
            self.points += (view.vertex_count() + 2 * pins.len()) as u64 + POINTS_PER_FRAME;
            let (positions, velocities) = (view.positions().collect(), view.velocities().collect());
            record.frames.push(ClothFrame { positions, velocities, triangles, pins });
        }
    }
}
