//! Where entities are, and the conversions between Bevy's vectors and arrays.

use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::prelude::*;
use bolas::{Obstacle, Placement};

pub(crate) fn to_array<const D: usize>(vector: impl Into<Vec3>) -> [f32; D] {
    let vector = vector.into();
    std::array::from_fn(|axis| vector[axis])
}

/// `z` is used in 2D only.
pub(crate) fn to_vec<const D: usize>(point: [f32; D], z: f32) -> Vec3 {
    Vec3::new(point[0], point[1], point.get(2).copied().unwrap_or(z))
}

pub(crate) fn placement<const D: usize>(pose: Isometry3d) -> Placement<D> {
    Placement::at(to_array(pose.translation)).rotation(pose.rotation)
}

/// Refuses a pose that the world would refuse, by placing a point there.
pub(crate) fn checked<const D: usize>(pose: Isometry3d) -> bolas::Result<Isometry3d> {
    Obstacle::<D>::ball([0.0_f32; D], 0.0).placed(placement(pose)).map(|_| pose)
}

pub(crate) fn between(from: Isometry3d, to: Isometry3d, share: f32) -> Isometry3d {
    Isometry3d::new(
        from.translation.lerp(to.translation, share),
        from.rotation.slerp(to.rotation, share),
    )
}

/// A transform without its scale, and in 2D without its depth and tilt.
///
/// The y axis decides the turn, so a character that is mirrored in x stays upright.
pub(crate) fn rigid<const D: usize>(transform: Affine3A) -> Isometry3d {
    let Affine3A { matrix3: axes, translation } = transform;
    let rotation = if !axes.is_finite() {
        Quat::NAN
    } else if D == 2 {
        let up = axes.y_axis.truncate().normalize_or(Vec2::Y);
        Quat::from_rotation_z(ops::atan2(-up.x, up.y))
    } else {
        let y = axes.y_axis.normalize_or(Vec3A::Y);
        let x = y.cross(axes.z_axis).normalize_or(y.any_orthonormal_vector());
        Quat::from_mat3a(&Mat3A::from_cols(x, y, x.cross(y))).normalize()
    };
    Isometry3d::new(if D == 2 { translation.with_z(0.0) } else { translation }, rotation)
}

/// Reads places from `Transform`, because `GlobalTransform` is a frame old until `PostUpdate`.
#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    transforms: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>,
}

impl Hierarchy<'_, '_> {
    /// An entity and its ancestors, as far as they have transforms.
    fn lineage(&self, entity: Entity) -> impl Iterator<Item = (Entity, &Transform)> {
        let mut next = Some(entity);
        std::iter::from_fn(move || {
            let entity = next?;
            let (transform, child_of) = self.transforms.get(entity).ok()?;
            next = child_of.map(ChildOf::parent);
            Some((entity, transform))
        })
    }

    pub(crate) fn is_under(&self, entity: Entity, root: Entity) -> bool {
        self.lineage(entity).any(|(ancestor, _)| ancestor == root)
    }

    pub(crate) fn global(&self, entity: Entity) -> Affine3A {
        let locals = self.lineage(entity).map(|(_, transform)| transform.compute_affine());
        locals.reduce(|child, parent| parent * child).unwrap_or_default()
    }

    pub(crate) fn pose<const D: usize>(&self, entity: Entity) -> Isometry3d {
        rigid::<D>(self.global(entity))
    }
}
