//! Asks the physics server which shapes are in a box.

use crate::convert::Lift;
use godot::classes::physics_server_3d::ShapeType;
use godot::classes::{
    PhysicsServer2D, PhysicsServer3D, PhysicsShapeQueryParameters2D, PhysicsShapeQueryParameters3D,
    SoftBody3D,
};
use godot::prelude::*;

/// A query first asks for this many shapes, since the engine makes room for as many as are asked.
const FEW: i32 = 32;
/// Godot's own physics looks at no more than twice this many. A fuller box is halved.
const MANY: i32 = 1024;
const MOST_HALVINGS: u32 = 12;

/// One shape of one body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Overlap {
    pub(super) body: Rid,
    pub(super) index: i32,
    pub(super) owner: Option<InstanceId>,
}

impl Overlap {
    fn key(&self) -> (u64, i32) {
        (self.body.to_u64(), self.index)
    }

    /// The server lists soft bodies too, and has none of a body's data for them.
    fn is_on_body(&self) -> bool {
        self.owner.is_none_or(|owner| Gd::<SoftBody3D>::try_from_instance_id(owner).is_err())
    }

    fn is_mesh(&self) -> bool {
        let server = PhysicsServer3D::singleton();
        [ShapeType::CONCAVE_POLYGON, ShapeType::HEIGHTMAP]
            .contains(&server.shape_get_type(server.body_get_shape(self.body, self.index)))
    }
}

enum Query {
    Flat(Gd<PhysicsShapeQueryParameters2D>),
    Solid(Gd<PhysicsShapeQueryParameters3D>),
}

pub(super) struct Probe<const D: usize> {
    query: Query,
    shape: Rid,
    /// The names of a result's body, shape and owner.
    keys: [Variant; 3],
    /// The corners from which meshes were found that the middle missed, as bits.
    useful_corners: u8,
    /// The meshes that the last search found.
    meshes: Vec<Overlap>,
    searches: u32,
}

impl<const D: usize> Probe<D> {
    pub(super) fn new() -> Self {
        let (query, shape) = if D == 2 {
            let shape = PhysicsServer2D::singleton().rectangle_shape_create();
            (Query::Flat(PhysicsShapeQueryParameters2D::new_gd()), shape)
        } else {
            let shape = PhysicsServer3D::singleton().box_shape_create();
            (Query::Solid(PhysicsShapeQueryParameters3D::new_gd()), shape)
        };
        let keys = ["rid", "shape", "collider_id"].map(|key| key.to_variant());
        Self { query, shape, keys, useful_corners: 0, meshes: Vec::new(), searches: 0 }
    }

    /// Replaces `found` with the shapes on the layers of `mask` that reach into any of the boxes, in
    /// order. `follows_last` says that the boxes are those of the last call, a step later.
    pub(super) fn find(
        &mut self,
        space: Rid,
        boxes: &[Aabb],
        mask: u32,
        follows_last: bool,
        found: &mut Vec<Overlap>,
    ) {
        found.clear();
        let boxes = boxes.iter().filter(|bounds| mask != 0 && bounds.is_finite());
        boxes.clone().for_each(|&bounds| self.search(space, bounds, mask, found, MOST_HALVINGS));
        found.retain(Overlap::is_on_body);
        found.sort_unstable_by_key(Overlap::key);
        found.dedup();
        if D == 2 {
            return;
        }
        // A triangle is found only if the middle of the box is in front of it. Some corner is in
        // front of any surface that crosses the box, so boxes around the corners are searched too.
        // All eight are tried when a mesh goes missing, and otherwise those that were useful, with
        // now and then another.
        self.searches = self.searches.wrapping_add(1);
        let spare = if self.searches.is_multiple_of(4) { 1 << (self.searches / 4 % 8) } else { 0 };
        let likely = if follows_last { self.useful_corners | spare } else { u8::MAX };
        let (before, mut extra) = (std::mem::take(&mut self.meshes), Vec::new());
        self.useful_corners = 0;
        for corners in [likely, !likely] {
            for corner in (0..8).filter(|corner| corners >> corner & 1 == 1) {
                for bounds in boxes.clone() {
                    let side = Vector3::from_array(
                        [1, 2, 4].map(|bit| if corner & bit == 0 { -0.5 } else { 0.5 }),
                    );
                    let around = Aabb::new(bounds.position + bounds.size * side, bounds.size);
                    self.search(space, around, mask, &mut extra, MOST_HALVINGS);
                }
                for overlap in extra.drain(..).filter(Overlap::is_on_body) {
                    if let (Err(place), true) = (
                        found.binary_search_by_key(&overlap.key(), Overlap::key),
                        overlap.is_mesh(),
                    ) {
                        found.insert(place, overlap);
                        self.useful_corners |= 1 << corner;
                    }
                }
            }
            if before
                .iter()
                .all(|mesh| found.binary_search_by_key(&mesh.key(), Overlap::key).is_ok())
            {
                break;
            }
        }
        self.meshes = found.iter().copied().filter(Overlap::is_mesh).collect();
    }

    fn search(
        &mut self,
        space: Rid,
        bounds: Aabb,
        mask: u32,
        found: &mut Vec<Overlap>,
        halvings: u32,
    ) {
        let (mut done, mut most) = (Array::<Rid>::new(), FEW);
        loop {
            let (before, known) = (found.len(), done.len());
            self.ask(space, bounds, mask, (&done, most), found);
            if found.len() - before < most as usize {
                return;
            }
            // Jolt lists a mesh once for each triangle, so bodies of one shape are left out next.
            for overlap in found[before..].iter().filter(|overlap| overlap.is_on_body()) {
                let shapes = with_server!(D, |server| server.body_get_shape_count(overlap.body));
                if shapes == 1 && !done.contains(overlap.body) {
                    done.push(overlap.body);
                }
            }
            let has_repeats = found[before..].windows(2).any(|pair| pair[0] == pair[1]);
            match (has_repeats && done.len() > known, most) {
                (true, _) => {}
                (false, FEW) => most = MANY,
                (false, _) => break,
            }
        }
        if halvings > 0 {
            let half = bounds.longest_axis().unwrap_or_default() * bounds.longest_axis_size() / 2.0;
            for start in [bounds.position, bounds.position + half] {
                self.search(space, Aabb::new(start, bounds.size - half), mask, found, halvings - 1);
            }
        }
    }

    fn ask(
        &mut self,
        space: Rid,
        bounds: Aabb,
        mask: u32,
        (left_out, most): (&Array<Rid>, i32),
        found: &mut Vec<Overlap>,
    ) {
        macro_rules! ask {
            ($server:ident, $query:ident, $vector:ident) => {{
                let (mut server, half) = ($server::singleton(), $vector::lower(bounds.size / 2.0));
                let Some(mut state) = server.space_get_direct_state(space) else { return };
                server.shape_set_data(self.shape, &half.to_variant());
                $query.set_shape_rid(self.shape);
                $query
                    .set_transform(Lift::lower(Transform3D::IDENTITY.translated(bounds.center())));
                $query.set_collision_mask(mask);
                $query.set_exclude(left_out);
                state.intersect_shape_ex(&*$query).max_results(most).done()
            }};
        }
        let results = match &mut self.query {
            Query::Flat(query) => ask!(PhysicsServer2D, query, Vector2),
            Query::Solid(query) => ask!(PhysicsServer3D, query, Vector3),
        };
        found.extend(results.iter_shared().filter_map(|result| {
            let [body, index, owner] = self.keys.each_ref().map(|key| result.get_or_nil(key));
            let owner = InstanceId::try_from_i64(owner.try_to().ok()?);
            Some(Overlap { body: body.try_to().ok()?, index: index.try_to().ok()?, owner })
        }));
    }
}

impl<const D: usize> Drop for Probe<D> {
    fn drop(&mut self) {
        with_server!(D, |server| server.free_rid(self.shape));
    }
}
