//! The level as a shot meets it. It is read from the engine a box at a time, as the shot flies.

use super::project::Project;
use super::projectile::Projectile;
use crate::convert::{metre, vector};
use crate::level::{Collider, Mode, Outline, Scanner};
use crate::link::class_in;
use bolas::{Geometry, ObstacleId, Obstacles, Vicinity};
use godot::classes::{CollisionObject2D, PhysicsServer3D, TileMapLayer};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

/// How far past what the shot needs now each query reaches, in metres.
const LOOK_AHEAD: f32 = 2.0;
/// The default of `Shape3D.margin`, by which Jolt rounds a box.
const USUAL_MARGIN: f32 = 0.04;

/// The layers of the obstacles.
pub(super) const SOLID: u32 = 0;
const ONE_WAY: u32 = 1;

/// What an obstacle stands for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Source {
    pub(super) owner: Option<InstanceId>,
    /// Why a bounce off it cannot be trusted, if it cannot.
    pub(super) doubt: Option<&'static str>,
    /// The side from which a one-way shape is solid.
    pub(super) solid_side: Option<Vector3>,
}

struct Known<'a, const D: usize> {
    scanner: &'a mut Scanner<D>,
    covered: Vec<Aabb>,
    added: BTreeSet<(u64, i32)>,
    obstacles: Obstacles<D>,
    sources: BTreeMap<u64, Source>,
}

pub(super) struct Terrain<'a, const D: usize> {
    body: &'a Projectile<D>,
    project: &'a Project<D>,
    known: RefCell<Known<'a, D>>,
}

impl<'a, const D: usize> Terrain<'a, D> {
    pub(super) fn new(
        scanner: &'a mut Scanner<D>,
        body: &'a Projectile<D>,
        project: &'a Project<D>,
    ) -> Self {
        scanner.begin_pass();
        let (added, sources) = (BTreeSet::new(), BTreeMap::new());
        let known =
            Known { scanner, covered: Vec::new(), added, obstacles: Obstacles::new(), sources };
        Self { body, project, known: RefCell::new(known) }
    }

    pub(super) fn source(&self, obstacle: ObstacleId) -> Option<Source> {
        self.known.borrow().sources.get(&obstacle.to_bits()).copied()
    }

    fn cover(&self, known: &mut Known<D>, bounds: Aabb) {
        let mut found = Vec::new();
        known.scanner.scan(self.body.space, &[bounds], self.body.mask, false, &mut found);
        known.covered.push(bounds);
        let own = &self.body.body;
        for collider in &found {
            if self.body.ignored.contains(&collider.body.rid) || !known.added.insert(collider.key())
            {
                continue;
            }
            let solid_side = solid_side(collider);
            let doubt =
                if solid_side.is_some() { Some("one_way") } else { self.doubt_of(collider) };
            // Godot gives an absorbent bounce and a rough friction negative signs, and then mixes so.
            let restitution = (own.bounce + collider.body.bounce).clamp(0.0, 1.0);
            let friction = own.friction.min(collider.body.friction).abs();
            for shape in collider.obstacles() {
                let shape =
                    shape.restitution(restitution).friction(friction).dynamic(doubt.is_some());
                let shape = shape.layer(if solid_side.is_some() { ONE_WAY } else { SOLID });
                // Godot allows shapes of no size, which the library refuses.
                if let Ok(id) = known.obstacles.add(&shape) {
                    known
                        .sources
                        .insert(id.to_bits(), Source { owner: collider.owner, doubt, solid_side });
                }
            }
        }
    }

    fn doubt_of(&self, collider: &Collider<D>) -> Option<&'static str> {
        let margin = || PhysicsServer3D::singleton().shape_get_margin(collider.shape);
        let is_character = || {
            let owner = collider.owner.and_then(|id| Gd::<Object>::try_from_instance_id(id).ok());
            owner.is_some_and(|owner| owner.is_class(&class_in::<D>("CharacterBody")))
        };
        let body = &collider.body;
        if body.mode == Mode::Rigid
            || body.has_motion()
            || body.mode == Mode::Kinematic && is_character()
        {
            Some("moving_body")
        } else if !self.project.has_usual_contacts || !self.body.has_known_spin {
            Some("settings")
        } else if !collider.form.is_exact
            || self.project.is_jolt && ![0.0, USUAL_MARGIN].contains(&margin())
        {
            Some("level_shape")
        } else {
            None
        }
    }
}

impl<const D: usize> Geometry<D> for Terrain<'_, D> {
    fn shapes(&self, vicinity: &mut Vicinity<'_, D>) {
        let [low, high] =
            [vicinity.min(), vicinity.max()].map(|corner| vector(corner.map(|part| part as f32)));
        let (wanted, mut known) = (Aabb::new(low, high - low), self.known.borrow_mut());
        if !known.covered.iter().rev().any(|covered| covered.encloses(wanted)) {
            self.cover(&mut known, wanted.grow(LOOK_AHEAD * metre::<D>()));
        }
        known.obstacles.shapes(vicinity);
    }

    fn has_sweeps(&self) -> bool {
        false
    }
}

/// The direction that a one-way shape faces. The server does not tell, so its node is asked.
fn solid_side<const D: usize>(collider: &Collider<D>) -> Option<Vector3> {
    let owner = collider.owner.filter(|_| D == 2)?;
    let is_one_way = if let Ok(node) = Gd::<CollisionObject2D>::try_from_instance_id(owner) {
        node.is_shape_owner_one_way_collision_enabled(node.shape_find_owner(collider.index))
    } else {
        is_one_way_tile(&Gd::try_from_instance_id(owner).ok()?, collider)?
    };
    is_one_way.then(|| -collider.transform().basis.col_b())
}

/// A layer merges tiles that are alike into convex polygons, so any tile under one speaks for it.
fn is_one_way_tile<const D: usize>(
    layer: &Gd<TileMapLayer>,
    collider: &Collider<D>,
) -> Option<bool> {
    let Outline::Convex(corners) = Outline::read::<D>(collider.shape) else {
        return None;
    };
    let middle = collider.transform() * (corners.iter().sum::<Vector3>() / corners.len() as f32);
    let cell = layer.local_to_map(layer.to_local(Vector2::new(middle.x, middle.y)));
    let tile = layer.get_cell_tile_data(cell)?;
    Some((0..layer.get_tile_set()?.get_physics_layers_count()).any(|physics| {
        (0..tile.get_collision_polygons_count(physics))
            .any(|polygon| tile.is_collision_polygon_one_way(physics, polygon))
    }))
}
