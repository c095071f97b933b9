//! Copies between live values and their records, in both directions, where that cannot fail.

use super::{records, v2};
use crate::common::arena::Key;
use crate::common::fields::{Attractor, Extent, FieldSet, Pull, Zone};
use crate::common::obstacles::{Layers, ObstacleId, PieceId};
use crate::common::shape::{Bounds, Cavity, MeshKind, Motion, Pose, Taper, Track};
use crate::soft::model::{
    AnchorCollider, AnchorId, AnchorState, Axes, BodyCollider, BodyId, BoneSpring, CachedPosition,
    ChainState, CharacterId, Clock, ClothProperties, Contact, ContactKey, Counts, Detail, Drive,
    Drum, Grip, Gusts, Hold, Kernel, Knuckle, LinkKind, Marks, MotionLimits, Mount, Neighbourhood,
    ObstacleLoad, Part, ParticleId, ParticleMaterial, Pin, Playback, PoseTarget, Reel, Rod,
    RodSegment, RopeProperties, Sides, Strand, StrokeEnd, Vertex, Wrap,
};
use glam::{DQuat, DVec3, Quat, Vec3};

pub(super) trait Convert<T> {
    fn to(&self) -> T;
}

/// Each line names a record and its live type, and how to get each from the other.
macro_rules! both_ways {
    ($($record:ty, $live:ty: $to_live:expr, $to_record:expr;)*) => {$(
        impl Convert<$live> for $record {
            fn to(&self) -> $live {
                ($to_live as fn(&Self) -> $live)(self)
            }
        }

        impl Convert<$record> for $live {
            fn to(&self) -> $record {
                ($to_record as fn(&Self) -> $record)(self)
            }
        }
    )*};
}

/// For structs with the same fields. A field that is added to only one of them fails to compile.
/// Those after `but` are stored apart, and start at their defaults.
macro_rules! same_fields {
    ($($record:path, $live:path: $($field:ident),+ $(=> but $($apart:ident),+)?;)*) => {$(
        both_ways! {
            $record, $live:
            |own| { use $live as Live; Live { $($field: own.$field.to(),)+ $($($apart: Default::default()),+)? } },
            |own| { use $record as Record; Record { $($field: own.$field.to()),+ } };
        }
    )*};
}

/// For enums with the same variants, whose fields have the same names.
macro_rules! same_variants {
    ($($record:path, $live:path: $($variant:ident { $($field:ident),* }),+;)*) => {$(
        both_ways! {
            $record, $live:
            |own| {
                use $live as Live;
                match own { $(Self::$variant { $($field),* } => Live::$variant { $($field: $field.to()),* }),+ }
            },
            |own| {
                use $record as Record;
                match own { $(Self::$variant { $($field),* } => Record::$variant { $($field: $field.to()),* }),+ }
            };
        }
    )*};
}

macro_rules! unchanged {
    ($($number:ty),*) => {$(
        impl Convert<Self> for $number {
            #[inline]
            fn to(&self) -> Self {
                *self
            }
        }
    )*};
}

unchanged!(bool, u8, u16, u32, u64, f32, f64);

impl<T, U: Convert<T>> Convert<Vec<T>> for [U] {
    #[inline(never)]
    fn to(&self) -> Vec<T> {
        self.iter().map(U::to).collect()
    }
}

impl<T, U: Convert<T>> Convert<[T; 2]> for [U; 2] {
    fn to(&self) -> [T; 2] {
        [self[0].to(), self[1].to()]
    }
}

impl<T, U: Convert<T>> Convert<Option<T>> for Option<U> {
    fn to(&self) -> Option<T> {
        self.as_ref().map(U::to)
    }
}

impl<A, B, C: Convert<A>, D: Convert<B>> Convert<(A, B)> for (C, D) {
    fn to(&self) -> (A, B) {
        (self.0.to(), self.1.to())
    }
}

both_ways! {
    records::V3, Vec3: |own| Vec3::from_array(own.0), |own| records::V3(own.to_array());
    records::D3, DVec3: |own| DVec3::from_array(own.0), |own| records::D3(own.to_array());
    records::Rotation, DQuat: |own| DQuat::from_array(own.0), |own| records::Rotation(own.to_array());
    u64, usize: |own| usize::try_from(*own).unwrap_or(usize::MAX), |own| *own as u64;
    u64, Layers: |own| Layers(*own), |own| own.0;
    u64, ObstacleId: |own| ObstacleId::from_bits(*own), |own| own.to_bits();
    records::Id, ParticleId: |own| ParticleId(own.to()), |own| own.0.to();
    records::Id, AnchorId: |own| AnchorId(own.to()), |own| own.0.to();
    records::Id, BodyId: |own| BodyId(own.to()), |own| own.0.to();
    records::Id, CharacterId: |own| CharacterId(own.to()), |own| own.0.to();
    v2::MountedPart, Part:
        |own| if own.is_cloth { Part::Cloth(own.id.to()) } else { Part::Rope(own.id.to()) },
        |own| {
            let (Self::Rope(key) | Self::Loose(key) | Self::Body(key) | Self::Cloth(key)) = own;
            v2::MountedPart { is_cloth: own.as_cloth().is_some(), id: key.to() }
        };
    [f32; 4], Quat: |own| Quat::from_array(*own), |own| own.to_array();
    v2::Rod, Box<Rod>: |own| Box::new(own.to()), |own| Rod::to(own);
    records::Mount, Box<Mount>: |own| Box::new(own.to()), |own| Mount::to(own);
    Vec<(f64, records::D3)>, Track: |own| Track::new(own[..].to()), |own| own.keys().to();
    records::Extent, Extent:
        |own| match own {
            Self::Cuboid(half) => Extent::Cuboid(half.to()),
            Self::Ball(radius) => Extent::Ball(*radius),
        },
        |own| match own {
            Self::Cuboid(half) => records::Extent::Cuboid(half.to()),
            Self::Ball(radius) => records::Extent::Ball(*radius),
        };
}

same_fields! {
    records::Id, Key: slot, generation;
    records::Pose, Pose: origin, rotation;
    records::Bounds, Bounds: min, max;
    v2::Taper, Taper: tip, base, bulge;
    records::Clock, Clock: dt, catch_up, owed, drawn_fraction;
    records::Gusts, Gusts: strength, rate;
    records::Fields, FieldSet: wind, planets, regions;
    records::Planet, Attractor: position, pull, strength, range, radius;
    records::Region, Zone: center, extent, acceleration;
    records::SolidMotion, Motion: pose, since, arm, velocity, spin, track;
    records::AnchorCollider, AnchorCollider: obstacle, anchor, pose;
    records::BodyCollider, BodyCollider: obstacle, body, pose;
    records::Anchor, AnchorState:
        last_frame, latest, stepped, dt, carried, carried_before, motion_share, max_speed, max_spin
        => but owner;
    records::Pin, Pin: hold, at, moved;
    records::Material, ParticleMaterial: damping, drag, friction, layers, sleeps => but scope;
    records::Mount, Mount: anchor, rest_pose, poses, carried => but former_pose, springs, gravity_share, snagged_for;
    records::ObstacleLoad, ObstacleLoad: obstacle, impulse, moment;
    records::RopeProperties, RopeProperties:
        mean_length, density, radius, compliance, viscosity, rigidity, pose_rate, break_force,
        hits_ropes;
    records::Marks, Marks: axes, start;
    records::Axes, Axes: tangent, normal;
    records::ClothProperties, ClothProperties:
        size, mean_length, density, radius, compliance, shear, viscosity, rigidity, lift,
        break_force, hits_itself;
    records::Sides, Sides: diagonal, severed;
    records::Vertex, Vertex: node, source, uv;
    records::PoseTarget, PoseTarget: max_distance, framed, stepped;
    records::Contact, Contact:
        key, along, other_along, normal, offset, radius, surface_shift, friction, gap, slip, friction_stretch,
        slide_speed, stiffness, normal_stiffness, force, active, pressed;
    records::ContactKey, ContactKey: at, piece, edge;
    records::PieceId, PieceId: obstacle, piece;
    records::CachedPosition, CachedPosition: position, margin;
    records::Neighbourhood, Neighbourhood: pieces, checksum, moving;
    v2::Winch, Reel: at_start, length, drive, rates, force, growth, held_for;
    v2::Drum, Drum: max_force, segment_length, most_segments;
    v2::Wrap, Wrap: at, piece, center, axis, reach, vertex, gap, slide_speed;
    v2::StrokeEnd, StrokeEnd: face, weights, position;
    v2::Rod, Rod: bending, torsion, angle_limit, segments, clamps;
    v2::RodSegment, RodSegment: rest, rotation, spin, mean_spin, spin_rate;
    v2::Grip, Grip: springs, stiffness, pressed;
    v2::MotionLimits, MotionLimits: share, max_speed, max_spin;
    v2::Playback, Playback: speed, detail, ticks, interval, waited, is_behind;
    v2::BoneChain, ChainState: character, strands;
    v2::Strand, Strand: part, knuckles, trunk => but inherited;
    v2::Knuckle, Knuckle: bone, offset, aimed, distance;
    v2::BoneSpring, BoneSpring: moment, stiffness, damping, limit;
    v2::Counts, Counts: kernel, substeps, passes, contacts;
}

same_variants! {
    records::Pull, Pull: InverseSquare {}, Constant {};
    records::Hold, Hold: Anchor { anchor, offset }, Point { last_frame, latest };
    records::LinkKind, LinkKind:
        Stick { other, length }, Joint { other, gap }, Tie { body, offset }, Grab { target };
    v2::Cavity, Cavity: Round { core, radius }, Wall { outward, distance };
    v2::MeshKind, MeshKind: Flat {}, Surface {}, Heightfield {};
    v2::Drive, Drive: Motor { speed }, Spool { drag }, Follow { from };
    v2::Detail, Detail: Full {}, Distant {}, Culled {};
    v2::Kernel, Kernel: Free {}, Chain {}, Network {}, Lines {};
}
