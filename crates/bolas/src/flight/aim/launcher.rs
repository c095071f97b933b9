//! The geometry of the launcher: its axes, its muzzle and its limits.

use super::launch::Launch;
use super::problem::Problem;
use super::settings::Mode;
use crate::flight::engine::State;
use glam::DVec3;

/// Limits are met to within this fraction, so that a launch exactly on one passes.
const SLACK: f64 = 1e-6;

impl Problem<'_> {
    /// The horizontal unit vector along `direction`. For a vertical direction it points toward the
    /// target, or along an axis if the target is straight up or down too.
    #[inline]
    pub(super) fn heading(&self, direction: DVec3) -> DVec3 {
        self.lean(direction).unwrap_or_else(|| self.default_heading())
    }

    #[cold]
    fn default_heading(&self) -> DVec3 {
        let others = [self.target(0.0) - self.from, DVec3::X, DVec3::Y];
        others.into_iter().find_map(|vector| self.lean(vector)).unwrap_or(DVec3::X)
    }

    #[inline(always)]
    fn lean(&self, vector: DVec3) -> Option<DVec3> {
        let level = vector.reject_from_normalized(self.up);
        let square = level.length_squared();
        (square > 1e-24 * vector.length_squared() + 1e-290).then(|| level * (1.0 / square.sqrt()))
    }

    /// Along the barrel, above it, and to its side. In 2D the last is along z, and is never used.
    #[inline]
    pub(super) fn axes(&self, direction: DVec3) -> [DVec3; 3] {
        let side = self.heading(direction).cross(self.up);
        [direction, side.cross(direction), side]
    }

    /// Where the shot starts when the barrel points along `direction`.
    #[inline]
    pub(super) fn muzzle(&self, direction: DVec3) -> DVec3 {
        let offset = self.muzzle_offset;
        if offset.y == 0.0 && offset.z == 0.0 {
            return self.from + direction * offset.x;
        }
        let [along, above, side] = self.axes(direction);
        self.from + along * offset.x + above * offset.y + side * offset.z
    }

    /// The direction whose line of fire passes through `point`, given from the pivot, and how far
    /// beyond the muzzle the point lies.
    #[inline(always)]
    pub(super) fn line_through(&self, point: DVec3) -> (DVec3, f64) {
        let DVec3 { x: barrel, y: above, z: side } = self.muzzle_offset;
        if above == 0.0 && side == 0.0 {
            let length = point.length();
            return (if length > 1e-150 { point / length } else { self.up }, length - barrel);
        }
        self.offset_line_through(point)
    }

    #[inline(never)]
    fn offset_line_through(&self, point: DVec3) -> (DVec3, f64) {
        let DVec3 { x: barrel, y: above, z: side } = self.muzzle_offset;
        // Each offset is one leg of a right triangle whose other leg is the line of fire.
        let (ahead, height) = self.ahead_and_height(point);
        let toward = self.heading(point);
        let heading = (toward * ahead - toward.cross(self.up) * side).normalize_or(toward);
        let along = (ahead * ahead + height * height - above * above).max(0.0).sqrt();
        let (level, rise) = (ahead * along + height * above, height * along - ahead * above);
        ((heading * level + self.up * rise).normalize_or(self.up), along - barrel)
    }

    /// A point's horizontal distance and height, in the vertical plane of a line of fire that is
    /// turned toward it.
    #[inline]
    pub(super) fn ahead_and_height(&self, point: DVec3) -> (f64, f64) {
        let (height, side) = (point.dot(self.up), self.muzzle_offset.z);
        (((point - self.up * height).length_squared() - side * side).max(0.0).sqrt(), height)
    }

    pub(super) fn elevated(&self, heading: DVec3, elevation: f64) -> DVec3 {
        let (sine, cosine) = libm::sincos(elevation);
        heading * cosine + self.up * sine
    }

    pub(super) fn elevation(&self, direction: DVec3) -> f64 {
        let rise = direction.dot(self.up);
        libm::atan2(rise, (direction - self.up * rise).length())
    }

    /// The nearest launch that has the speed, angle or time that `mode` asks for.
    #[inline]
    pub(super) fn constrained(&self, mode: Mode, launch: Launch) -> Launch {
        match mode {
            Mode::Speed(speed) => Launch { speed, ..launch },
            Mode::Time(time) => Launch { time, ..launch },
            Mode::Angle(angle) => {
                Launch { direction: self.elevated(self.heading(launch.direction), angle), ..launch }
            }
            Mode::Apex(_) | Mode::LeastSpeed => launch,
        }
    }

    #[inline]
    pub(super) fn is_within_limits(&self, launch: &Launch) -> bool {
        let [least, greatest] = self.speed_limits;
        (least * (1.0 - SLACK)..=greatest * (1.0 + SLACK)).contains(&launch.speed)
            && self.elevation_limits.is_none_or(|[lowest, highest]| {
                (lowest - SLACK..=highest + SLACK).contains(&self.elevation(launch.direction))
            })
    }

    /// The state in which a launch leaves the muzzle.
    #[inline]
    pub(super) fn start(&self, launch: &Launch) -> State {
        let velocity = self.dynamics.stepper.launch(launch.velocity() + self.shooter_velocity);
        State { position: self.muzzle(launch.direction), velocity }
    }

    /// The nearest launch within the limits.
    pub(super) fn limited(&self, launch: Launch) -> Launch {
        let direction = self.elevation_limits.map_or(launch.direction, |[lowest, highest]| {
            let elevation = self.elevation(launch.direction).clamp(lowest, highest);
            self.elevated(self.heading(launch.direction), elevation)
        });
        let [least, greatest] = self.speed_limits;
        Launch { direction, speed: launch.speed.clamp(least, greatest), ..launch }
    }
}
