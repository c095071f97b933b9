//! One step, as its stages.

use crate::soft::model::{External, Part, State};
use crate::soft::solver::{Islands, Schedule};

impl State {
    /// `frame_fraction` is how far through the caller's frame the step ends.
    pub(super) fn take_step(
        &mut self,
        schedule: &mut Schedule,
        dt: f64,
        frame_fraction: f64,
        external: External<'_>,
    ) {
        self.pace_characters(dt);
        self.drive_anchors(dt, frame_fraction);
        self.drive_pins(dt, frame_fraction);
        self.drive_poses(dt, frame_fraction);
        schedule.islands.find(self, dt, external);
        if schedule.islands.has_winches {
            self.start_winches(&schedule.islands, frame_fraction as f32);
        }
        schedule.solve(self, external);
        self.settle_pins(dt);
        self.free_the_snagged(&schedule.islands, dt);
        self.put_to_sleep(&schedule.islands, dt);
        self.break_the_overloaded(&schedule.islands);
        self.colliders.advance(dt, &self.store);
    }

    fn start_winches(&mut self, islands: &Islands, frame_fraction: f32) {
        for (index, (parts, _)) in islands.iter().enumerate() {
            let dt = islands.pace(index).dt as f32;
            for &part in parts {
                if let Part::Rope(key) = part
                    && self.store.rope(key).reel.is_some()
                {
                    self.start_reeling(key, parts, dt, frame_fraction);
                }
            }
        }
    }
}
