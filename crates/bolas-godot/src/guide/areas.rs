//! The gravity and damping that a body meets, as areas override them.

use super::projectile::Projectile;
use crate::convert::{Lift, array, number_in};
use crate::level::{Climate, Form, outlines_of, with_server};
use crate::link::Connection;
use bolas::{Obstacles, Sweep};
use godot::classes::area_3d::SpaceOverride;
use godot::classes::{Area2D, Area3D};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

/// Every area that has entered the tree. A query of the space would miss those on no layer.
pub(super) struct AreaIndex {
    /// Each one's physics object, and its dimension.
    areas: Rc<RefCell<BTreeMap<InstanceId, (Rid, usize)>>>,
    _connection: Connection,
}

thread_local! {
    static INDEX: RefCell<Weak<AreaIndex>> = const { RefCell::new(Weak::new()) };
}

impl AreaIndex {
    /// The one index, which lasts while any guide holds it.
    pub(super) fn shared(tree: &Gd<SceneTree>) -> Rc<Self> {
        INDEX.with_borrow_mut(|index| {
            index.upgrade().unwrap_or_else(|| {
                let new = Rc::new(Self::new(tree));
                *index = Rc::downgrade(&new);
                new
            })
        })
    }

    fn new(tree: &Gd<SceneTree>) -> Self {
        let areas = Rc::new(RefCell::new(BTreeMap::new()));
        let own = areas.clone();
        let note = move |node: &Variant| {
            let flat =
                node.try_to::<Gd<Area2D>>().map(|area| (area.instance_id(), (area.get_rid(), 2)));
            let solid = || {
                node.try_to::<Gd<Area3D>>().map(|area| (area.instance_id(), (area.get_rid(), 3)))
            };
            own.borrow_mut().extend(flat.or_else(|_| solid()).ok());
        };
        let root = tree.get_root().into_iter();
        for class in ["Area2D", "Area3D"] {
            for root in root.clone() {
                let found = root.find_children_ex("*").type_(class).owned(false).done();
                found.iter_shared().for_each(|area| note(&area.to_variant()));
            }
        }
        Self {
            areas,
            _connection: Connection::immediate(tree.clone(), "node_added", move |added| {
                note(added[0])
            }),
        }
    }
}

struct Zone<const D: usize> {
    shapes: Obstacles<D>,
    climate: Climate,
    /// How it overrides gravity, linear damping and angular damping.
    modes: [SpaceOverride; 3],
    priority: f32,
}

impl<const D: usize> Zone<D> {
    /// `None` if the area does nothing to this body.
    fn read(id: InstanceId, rid: Rid, body: &Projectile<D>) -> Option<Self> {
        let (modes, priority, transform): (_, _, Transform3D) = with_server!(D, |server| {
            use api::AreaParameter as Parameter;
            let modes = [
                Parameter::GRAVITY_OVERRIDE_MODE,
                Parameter::LINEAR_DAMP_OVERRIDE_MODE,
                Parameter::ANGULAR_DAMP_OVERRIDE_MODE,
            ];
            let modes = modes.map(|mode| {
                SpaceOverride::from_ord(number_in(&server.area_get_param(rid, mode)) as i32)
            });
            if modes == [SpaceOverride::DISABLED; 3]
                || server.area_get_space(rid) != body.space
                || server.area_get_collision_mask(rid) & body.body.layer == 0
            {
                return None;
            }
            (
                modes,
                number_in(&server.area_get_param(rid, Parameter::PRIORITY)),
                server.area_get_transform(rid).lift(),
            )
        });
        let mut shapes = Obstacles::new();
        for (outline, offset) in outlines_of::<D>(&Gd::try_from_instance_id(id).ok()?) {
            let at = transform * offset;
            let form = Form::new(&outline, Form::<D>::stretch_of(at.basis));
            form.placed(at).for_each(|shape| _ = shapes.add(&shape));
        }
        Some(Self { shapes, climate: Climate::read::<D>(rid, transform), modes, priority })
    }

    fn touches(&self, center: Vector3, radius: f32) -> bool {
        // A cast finds an overlap only if it leads deeper, so it is tried both ways, along no face.
        let (from, slant) = (array::<D>(center).map(f64::from), [8e-7, 5e-7, 3e-7]);
        [radius, -radius].into_iter().any(|way| {
            let to: [f64; D] =
                std::array::from_fn(|axis| from[axis] + slant[axis] * f64::from(way));
            Sweep::new(from, to, radius.into())
                .cast(&self.shapes)
                .is_ok_and(|touch| touch.is_some())
        })
    }
}

/// What acts on a body in one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Conditions {
    pub(super) acceleration: Vector3,
    /// Linear, and then angular.
    pub(super) damping: [f32; 2],
}

pub(super) struct Areas<'a, const D: usize> {
    body: &'a Projectile<D>,
    /// From the highest priority down.
    zones: Vec<Zone<D>>,
    default: Climate,
}

impl<'a, const D: usize> Areas<'a, D> {
    pub(super) fn read(index: &AreaIndex, body: &'a Projectile<D>) -> Self {
        let mut areas = index.areas.borrow_mut();
        areas.retain(|id, _| id.lookup_validity());
        let own = areas.iter().filter(|(_, (_, dimension))| *dimension == D);
        let mut zones: Vec<_> =
            own.filter_map(|(&id, &(rid, _))| Zone::read(id, rid, body)).collect();
        zones.sort_by(|a, b| b.priority.total_cmp(&a.priority));
        Self { body, zones, default: Climate::of_space::<D>(body.space) }
    }

    pub(super) fn is_uniform(&self) -> bool {
        self.zones.is_empty() && !self.default.is_point
    }

    /// Whether a body that is not a ball could be in an area here, which is then only a guess.
    pub(super) fn is_near_any(&self, position: Vector3) -> bool {
        self.zones.iter().any(|zone| zone.touches(position, self.body.reach))
    }

    /// The conditions in a step that starts at `position`. The engine learns of an overlap during a
    /// step, so the areas that count are those that the body touched a step `earlier`.
    pub(super) fn at(&self, position: Vector3, earlier: Vector3) -> Conditions {
        let values = |climate: &Climate| {
            let [linear, angular] =
                [climate.linear_damping, climate.angular_damping].map(Vector3::splat);
            [climate.gravity_at(position), linear, angular]
        };
        let (mut totals, mut is_done) = ([Vector3::ZERO; 3], [false; 3]);
        let zones = self.zones.iter().filter(|zone| zone.touches(earlier, self.body.reach));
        let last = (&self.default, [SpaceOverride::COMBINE; 3]);
        for (climate, modes) in zones.map(|zone| (&zone.climate, zone.modes)).chain([last]) {
            for (kind, (value, mode)) in values(climate).into_iter().zip(modes).enumerate() {
                if is_done[kind] || mode == SpaceOverride::DISABLED {
                    continue;
                }
                let adds = mode == SpaceOverride::COMBINE || mode == SpaceOverride::COMBINE_REPLACE;
                totals[kind] = if adds { totals[kind] + value } else { value };
                is_done[kind] =
                    mode == SpaceOverride::COMBINE_REPLACE || mode == SpaceOverride::REPLACE;
            }
        }
        let (body, [gravity, linear, angular]) = (self.body, totals);
        Conditions {
            acceleration: (gravity * body.gravity_scale + body.thrust) * body.freedom,
            damping: [body.linear_damping.within(linear.x), body.angular_damping.within(angular.x)],
        }
    }
}
