//! The contacts that a part keeps between steps, for warm starting and to skip detection.

use super::wrap::Wrap;
use crate::common::obstacles::{ObstacleId, PieceId};
use crate::common::reuse::reusing_clone;
use crate::common::shape::Bounds;
use glam::{DVec3, Vec3};

/// Names a contact from one detection to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ContactKey {
    /// The particle, or the first particle of the segment.
    pub(crate) at: u32,
    /// What it touches. For another rope, `obstacle` holds that segment's first `ParticleId`.
    pub(crate) piece: PieceId,
    /// 0 for the particle itself; otherwise which of the piece's edges the segment crosses.
    pub(crate) edge: u32,
}

/// A plane that one point of a rope must stay in front of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub(crate) key: ContactKey,
    /// The point's fraction of the way along the segment. It is 0 for a particle.
    pub(crate) along: f32,
    /// In a contact with another rope, the fraction of the way along the other segment.
    pub(crate) other_along: f32,
    pub(crate) normal: Vec3,
    /// `gap = normal · point - offset`.
    pub(crate) offset: f64,
    /// For a segment, the radius of what it rocks on. Rocking by θ lifts it by `radius θ² / 2`, so
    /// the contact resists turning as would a further tension of `force * radius / length`.
    pub(crate) radius: f32,
    /// How far the surface moves in this sub-step.
    pub(crate) surface_shift: Vec3,
    pub(crate) friction: f32,
    pub(crate) gap: f32,
    /// The friction spring's present stretch: `friction_stretch` plus the sliding so far in this sub-step.
    pub(crate) slip: Vec3,
    /// The stretch, when the sub-step began, of the short spring that stands for static friction.
    pub(crate) friction_stretch: Vec3,
    pub(crate) slide_speed: f32,
    /// The friction spring's stiffness. The friction force is `-stiffness * slip`.
    pub(crate) stiffness: f32,
    /// The normal stiffness. The force along the normal is `-hardness * gap`.
    pub(crate) normal_stiffness: f32,
    pub(crate) force: f32,
    /// Whether the next solve holds the point on the plane.
    pub(crate) active: bool,
    /// Whether it pushed in the last sub-step.
    pub(crate) pressed: bool,
}

impl Contact {
    pub(crate) fn new(key: ContactKey, normal: Vec3, friction: f32) -> Self {
        Self {
            key,
            along: 0.0,
            other_along: 0.0,
            normal,
            offset: 0.0,
            radius: 0.0,
            surface_shift: Vec3::ZERO,
            friction,
            gap: 0.0,
            slip: Vec3::ZERO,
            friction_stretch: Vec3::ZERO,
            slide_speed: 0.0,
            stiffness: 0.0,
            normal_stiffness: 0.0,
            force: 0.0,
            active: false,
            pressed: false,
        }
    }

    /// The contact's point among its rope's particles.
    #[inline]
    pub(crate) fn point_in(&self, points: &[DVec3]) -> DVec3 {
        let at = self.key.at as usize;
        if self.along > 0.0 {
            points[at].lerp(points[at + 1], self.along.into())
        } else {
            points[at]
        }
    }

    /// The whole force on the rope, with friction.
    #[inline]
    pub(crate) fn push(&self) -> Vec3 {
        self.normal * self.force - self.slip * self.stiffness
    }
}

/// Where a particle was when its contacts were last detected, and how far it may move from there
/// before they must be detected again.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CachedPosition {
    pub(crate) position: Vec3,
    pub(crate) margin: f32,
}

/// A summary of the obstacles near a part. When it changes, an obstacle has been edited or has
/// moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Neighbourhood {
    pub(crate) pieces: u32,
    pub(crate) checksum: u64,
    pub(crate) moving: bool,
}

impl Neighbourhood {
    #[inline]
    pub(crate) fn add(&mut self, other: Self) {
        self.pieces += other.pieces;
        self.checksum = self.checksum.wrapping_add(other.checksum);
        self.moving |= other.moving;
    }
}

/// What the chain solver remembers of the contacts of a particle, and of the segment that starts at
/// it. Each field has an item for either.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Grip {
    /// The stretch of the short spring that stands for static friction, and the greatest normal
    /// force.
    pub(crate) springs: [(Vec3, f32); 2],
    pub(crate) stiffness: [f32; 2],
    /// A bit for each piece that pushed, chosen by the piece's id.
    pub(crate) pressed: [u32; 2],
}

/// The impulse that one part gave to one obstacle in the last step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ObstacleLoad {
    pub(crate) obstacle: ObstacleId,
    pub(crate) impulse: DVec3,
    /// The angular impulse about the world's origin.
    pub(crate) moment: DVec3,
}

impl ObstacleLoad {
    #[inline]
    pub(crate) fn add_to(self, loads: &mut Vec<Self>) {
        match loads.iter_mut().find(|load| load.obstacle == self.obstacle) {
            Some(load) => {
                (load.impulse, load.moment) =
                    (load.impulse + self.impulse, load.moment + self.moment)
            }
            None => loads.push(self),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct ContactCache {
    /// Contacts with obstacles. Detection leaves them in order of key.
    pub(crate) contacts: Vec<Contact>,
    /// Contacts with ropes. Detection leaves them in order of key.
    pub(crate) crossings: Vec<Contact>,
    pub(crate) wraps: Vec<Wrap>,
    /// One for each particle, or none if nothing pushed.
    pub(crate) grips: Vec<Grip>,
    /// One for each particle, or none if contacts must be detected again.
    pub(crate) cached_positions: Vec<CachedPosition>,
    /// The box that `neighbourhood` sums up.
    pub(crate) region: Option<Bounds>,
    pub(crate) neighbourhood: Neighbourhood,
    pub(crate) loads: Vec<ObstacleLoad>,
}

reusing_clone!(ContactCache: contacts, crossings, wraps, grips, cached_positions, region, neighbourhood, loads);

impl ContactCache {
    /// A cache for a part, at a given place, whose own has been lost. No real neighbourhood matches
    /// this one, so if the part is asleep, any change to the obstacles wakes it.
    pub(crate) fn cold(place: Vec3, loads: Vec<ObstacleLoad>) -> Self {
        let neighbourhood = Neighbourhood { pieces: u32::MAX, ..Neighbourhood::default() };
        Self {
            region: Some(Bounds::point(place.as_dvec3())),
            neighbourhood,
            loads,
            ..Self::default()
        }
    }

    /// Drops everything that refers to particles by their place in the rope or in space.
    pub(crate) fn forget(&mut self) {
        self.wraps.clear();
        self.forget_contacts();
    }

    pub(crate) fn forget_contacts(&mut self) {
        self.contacts.clear();
        self.crossings.clear();
        self.grips.clear();
        self.cached_positions.clear();
    }

    /// Follows the insertion (+1) or removal (-1) of the particle at an index.
    pub(crate) fn shift(&mut self, index: usize, by: i32) {
        for list in [&mut self.contacts, &mut self.crossings] {
            list.retain(|contact| by > 0 || contact.key.at as usize != index);
            for contact in list.iter_mut().filter(|contact| contact.key.at as usize >= index) {
                contact.key.at = contact.key.at.saturating_add_signed(by);
            }
        }
        for wrap in self.wraps.iter_mut().filter(|wrap| wrap.at as usize >= index) {
            wrap.at = wrap.at.saturating_add_signed(by);
        }
        if index < self.grips.len() && by > 0 {
            self.grips.insert(index, Default::default());
        } else if index < self.grips.len() {
            self.grips.remove(index);
        }
        self.cached_positions.clear();
    }
}
