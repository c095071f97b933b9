//! The shape of a collider or a region, placed in the world at one time.

use super::geometry::{Bounds, point, rotation};
use bolas_scene::internal::{Collider, Outline, Recording, Vector};
use glam::{DQuat, DVec3};

/// An outline, turned about the origin and then shifted.
#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    pub(super) outline: &'a Outline,
    pub(super) turn: DQuat,
    shift: DVec3,
}

impl<'a> Shape<'a> {
    pub(super) fn unmoved(outline: &'a Outline) -> Self {
        Self { outline, turn: DQuat::IDENTITY, shift: DVec3::ZERO }
    }

    /// A collider as it stands at `time`.
    pub(super) fn of(recording: &Recording, collider: &'a Collider, time: f64) -> Self {
        let [center, pivot] = [collider.center, collider.pivot].map(point);
        let spun = DQuat::from_scaled_axis(DVec3::from(collider.spin) * time);
        let turn = spun * DQuat::from_scaled_axis(collider.turn.into());
        let moved_center = DVec3::from(collider.route.at(time)) + spun * (center - pivot);
        let (outline, shift) = (&collider.outline, moved_center - turn * center);
        let Some(carrier) = recording.carrier(collider) else {
            return Self { outline, turn, shift };
        };
        let frame = recording.frame_at((time / recording.dt).round() as usize);
        let carried = rotation(carrier, frame) * rotation(carrier, 0).inverse();
        let shift = point(carrier.frames[frame]) + carried * (shift - point(carrier.frames[0]));
        Self { outline, turn: carried * turn, shift }
    }

    pub(super) fn place(self, vector: Vector) -> DVec3 {
        self.turn * point(vector) + self.shift
    }

    /// The vectors from a box's centre to the middles of three faces.
    pub(super) fn arms(self, half_extents: Vector) -> [DVec3; 3] {
        [0, 1, 2].map(|axis| self.turn * DVec3::AXES[axis] * half_extents.xyz[axis])
    }

    /// The box around the shape; empty for a plane.
    pub(super) fn bounds(self) -> Bounds {
        match *self.outline {
            Outline::Capsule { from, to, radii } => {
                Bounds::around([self.place(from), self.place(to)]).grown(radii[0].max(radii[1]))
            }
            Outline::Box { center, half_extents } => {
                let reach: DVec3 = self.arms(half_extents).iter().map(|arm| arm.abs()).sum();
                Bounds::around([self.place(center) - reach, self.place(center) + reach])
            }
            Outline::Polygon { ref points } | Outline::Chain { ref points } => {
                Bounds::around(points.iter().map(|&corner| self.place(corner)))
            }
            Outline::Faces { ref faces } => {
                Bounds::around(faces.iter().flatten().map(|&corner| self.place(corner.into())))
            }
            Outline::Plane { .. } => Bounds::EMPTY,
        }
    }

    /// The shape's point nearest to `place`; for the rounder shapes, that of the box around it.
    pub(super) fn nearest(self, place: DVec3) -> DVec3 {
        match *self.outline {
            Outline::Plane { point: on, normal } => {
                place - (place - self.place(on)).project_onto(self.turn * point(normal))
            }
            Outline::Box { center, half_extents } => {
                let (center, half) = (self.place(center), point(half_extents));
                center + self.turn * (self.turn.inverse() * (place - center)).clamp(-half, half)
            }
            _ => self.bounds().nearest(place),
        }
    }
}
