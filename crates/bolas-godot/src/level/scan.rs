//! Lists the level's colliders in a box, and keeps their shapes from one step to the next.

use super::body::BodyState;
use super::outline::{Form, Outline};
use super::probe::{Overlap, Probe};
use crate::convert::{Lift, array};
use crate::link::Connection;
use bolas::Obstacle;
use godot::classes::{CollisionObject2D, CollisionObject3D, CsgShape3D, Resource};
use godot::prelude::*;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A shape is forgotten after this many passes without it.
const MEMORY: u64 = 600;
/// The most scales at which one shape is kept.
const MOST_SCALES: usize = 64;

/// One shape of one body, as it is now.
#[derive(Clone, Debug)]
pub(crate) struct Collider<const D: usize> {
    pub(crate) body: BodyState,
    /// Which of the body's shapes it is.
    pub(crate) index: i32,
    pub(crate) owner: Option<InstanceId>,
    pub(crate) shape: Rid,
    pub(crate) form: Rc<Form<D>>,
    /// Its transform on the body.
    pub(crate) offset: Transform3D,
}

impl<const D: usize> Collider<D> {
    pub(crate) fn key(&self) -> (u64, i32) {
        (self.body.rid.to_u64(), self.index)
    }

    pub(crate) fn transform(&self) -> Transform3D {
        self.body.transform * self.offset
    }

    /// Its obstacles, which go on as the body is moving now.
    pub(crate) fn obstacles(&self) -> impl Iterator<Item = Obstacle<D>> {
        let body = self.body;
        self.form.placed(self.transform()).map(move |obstacle| {
            if !body.is_moving() {
                return obstacle;
            }
            let obstacle = obstacle.pivot(array::<D>(body.transform.origin));
            obstacle.velocity(array::<D>(body.velocity)).angular_velocity(body.spin.to_array())
        })
    }
}

struct KnownShape<const D: usize> {
    outline: Outline,
    forms: Vec<(Basis, Rc<Form<D>>)>,
    /// Only for a large shape. Any other is read in every pass.
    watch: Option<Watch>,
    seen: u64,
}

/// Notices that a large shape has changed.
struct Watch {
    has_changed: Rc<Cell<bool>>,
    _connection: Option<Connection>,
    csg_mesh: Option<InstanceId>,
}

impl Watch {
    fn new(overlap: Overlap) -> Self {
        let has_changed = Rc::new(Cell::new(false));
        let flag = has_changed.clone();
        let connection = resource_of(overlap)
            .map(|resource| Connection::immediate(resource, "changed", move |_| flag.set(true)));
        Self { has_changed, _connection: connection, csg_mesh: csg_mesh_of(overlap) }
    }

    fn is_stale(&self, overlap: Overlap) -> bool {
        self.has_changed.get() || self.csg_mesh.is_some() && self.csg_mesh != csg_mesh_of(overlap)
    }
}

fn owner_as<T: GodotClass>(overlap: Overlap) -> Option<Gd<T>> {
    Gd::try_from_instance_id(overlap.owner?).ok()
}

/// The `Shape2D` or `Shape3D` behind one of a node's shapes.
fn resource_of(overlap: Overlap) -> Option<Gd<Resource>> {
    macro_rules! resource {
        ($node:ident) => {{
            let owner = $node.shape_find_owner(overlap.index);
            let mut own = 0..$node.shape_owner_get_shape_count(owner);
            let own =
                own.find(|&own| $node.shape_owner_get_shape_index(owner, own) == overlap.index)?;
            Some($node.shape_owner_get_shape(owner, own)?.upcast())
        }};
    }
    if let Some(node) = owner_as::<CollisionObject2D>(overlap) {
        return resource!(node);
    }
    let node = owner_as::<CollisionObject3D>(overlap)?;
    resource!(node)
}

/// A CSG node hides its shape, but makes a new mesh whenever it changes that.
fn csg_mesh_of(overlap: Overlap) -> Option<InstanceId> {
    owner_as::<CsgShape3D>(overlap)?.get_meshes().get(1)?.object_id()
}

pub(crate) struct Scanner<const D: usize> {
    probe: Probe<D>,
    overlaps: Vec<Overlap>,
    shapes: BTreeMap<u64, KnownShape<D>>,
    pass: u64,
}

impl<const D: usize> Scanner<D> {
    pub(crate) fn new() -> Self {
        Self { probe: Probe::new(), overlaps: Vec::new(), shapes: BTreeMap::new(), pass: 0 }
    }

    /// Says that the level may have changed since the last scan.
    pub(crate) fn begin_pass(&mut self) {
        self.pass += 1;
        if self.pass.is_multiple_of(MEMORY) {
            self.shapes.retain(|_, known| known.seen + MEMORY >= self.pass);
        }
    }

    /// Replaces `found` with the colliders that reach into any of the boxes, in the order of their keys.
    /// `follows_last` says that the boxes are those of the last scan, a step later.
    pub(crate) fn scan(
        &mut self,
        space: Rid,
        boxes: &[Aabb],
        mask: u32,
        follows_last: bool,
        found: &mut Vec<Collider<D>>,
    ) {
        found.clear();
        let mut overlaps = std::mem::take(&mut self.overlaps);
        self.probe.find(space, boxes, mask, follows_last, &mut overlaps);
        for on_body in overlaps.chunk_by(|a, b| a.body == b.body) {
            let body = BodyState::read::<D>(on_body[0].body);
            found.extend(on_body.iter().map(|&overlap| self.collider(body, overlap)));
        }
        self.overlaps = overlaps;
    }

    fn collider(&mut self, body: BodyState, overlap: Overlap) -> Collider<D> {
        let Overlap { index, owner, .. } = overlap;
        let (shape, offset): (Rid, Transform3D) = with_server!(D, |server| (
            server.body_get_shape(body.rid, index),
            server.body_get_shape_transform(body.rid, index).lift()
        ));
        let unknown =
            || KnownShape { outline: Outline::Nothing, forms: Vec::new(), watch: None, seen: 0 };
        let known = self.shapes.entry(shape.to_u64()).or_insert_with(unknown);
        if known.seen != self.pass
            && known.watch.as_ref().is_none_or(|watch| watch.is_stale(overlap))
        {
            let outline = Outline::read::<D>(shape);
            if outline != known.outline {
                (known.outline, known.forms) = (outline, Vec::new());
            }
            known.watch = Outline::is_large::<D>(shape).then(|| Watch::new(overlap));
        }
        known.seen = self.pass;

        let stretch = Form::<D>::stretch_of(body.transform.basis * offset.basis);
        let form = match known.forms.iter().find(|(own, _)| Form::<D>::is_same(*own, stretch)) {
            Some((_, form)) => form.clone(),
            None => {
                let form = Rc::new(Form::new(&known.outline, stretch));
                known.forms.truncate(MOST_SCALES);
                known.forms.insert(0, (stretch, form.clone()));
                form
            }
        };
        Collider { body, index, owner, shape, form, offset }
    }
}
