//! Decides which characters take part in a step, and for how long.

use crate::soft::model::{Detail, Pace, Playback, State, limits};

/// A distant character is stepped about once in this many seconds.
const DISTANT_PERIOD: f64 = 0.1;

impl Playback {
    /// Counts one of the world's steps.
    fn tick(&mut self, dt: f64) -> Option<Pace> {
        let own = dt * f64::from(self.speed);
        if self.detail == Detail::Culled || own < limits::SHORTEST_STEP {
            self.is_behind = true;
            return None;
        }
        let is_distant = self.detail == Detail::Distant;
        self.interval = if is_distant { ((DISTANT_PERIOD / dt).round() as u16).max(1) } else { 1 };
        self.ticks = self.ticks.wrapping_add(1);
        if !self.ticks.is_multiple_of(self.interval.into()) && !self.is_behind {
            self.waited = self.waited.saturating_add(1);
            return None;
        }
        let steps = f64::from(std::mem::take(&mut self.waited)) + 1.0;
        Some(Pace { dt: (own * steps).min(limits::LONGEST_STEP), is_distant })
    }
}

impl State {
    /// Sets each character's pace, and gives those that take part their latest pose.
    pub(super) fn pace_characters(&mut self, dt: f64) {
        for slot in 0..self.characters.all.slots() {
            let Some(key) = self.characters.all.key_at(slot) else { continue };
            let character = &mut self.characters.all[key];
            character.pace = character.playback.tick(dt);
            if character.pace.is_some() && std::mem::take(&mut character.playback.is_behind) {
                for index in 0..character.anchors.len() {
                    self.catch_up(self.characters.all[key].anchors[index].1);
                }
            }
        }
        for slot in 0..self.characters.chains.slots() {
            if let Some(key) = self.characters.chains.key_at(slot)
                && self.characters.pace(Some(self.characters.chains[key].character), dt).is_some()
            {
                self.follow_pose(key, false);
            }
        }
        for character in self.characters.all.values_mut() {
            character.has_new_pose &= character.pace.is_none();
        }
    }
}
