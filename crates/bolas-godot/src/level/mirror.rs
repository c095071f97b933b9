//! Keeps a world's obstacles and bodies the same as the part of the level that is near its ropes.

use super::body::{BodyState, Mode};
use super::scan::{Collider, Scanner};
use super::stand_in::StandIn;
use crate::convert::metre;
use crate::problem::Result;
use bolas::{BodyId, ObstacleId, World};
use godot::prelude::*;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A bit that is added to the layers of a rigid body.
const RIGID: u64 = 1 << 32;

/// How many layers the library has.
const LAYERS: usize = 64;

struct Replica<const D: usize> {
    original: Collider<D>,
    obstacles: Vec<ObstacleId>,
    /// The stand-in that carries it.
    carrier: Option<BodyId>,
}

impl<const D: usize> Replica<D> {
    fn shows(&self, now: &Collider<D>, carrier: Option<BodyId>) -> bool {
        let (old, body) = (&self.original, &now.body);
        let is_in_place = carrier.is_some() || old.body == *body && !body.is_moving();
        is_in_place
            && (self.carrier, old.offset, old.body.layer, old.body.friction)
                == (carrier, now.offset, body.layer, body.friction)
            && Rc::ptr_eq(&old.form, &now.form)
    }

    fn remove(&self, world: &mut World<D>) {
        for &obstacle in &self.obstacles {
            _ = world.detach_obstacle(obstacle);
            _ = world.obstacles_mut().remove(obstacle);
        }
    }
}

struct Coupled {
    stand_in: StandIn,
    rid: Rid,
    owner: Option<InstanceId>,
    is_wanted: bool,
}

impl Coupled {
    fn rid_if_alive(&self) -> Option<Rid> {
        self.owner.is_some_and(InstanceId::lookup_validity).then_some(self.rid)
    }
}

pub(crate) struct Mirror<const D: usize> {
    scanner: Scanner<D>,
    found: Vec<Collider<D>>,
    /// Whether `found` is from the last update.
    follows_last: bool,
    copies: BTreeMap<(u64, i32), Replica<D>>,
    /// Rigid bodies that ropes can pull and bear, or `None` if they only push.
    bodies: Option<BTreeMap<u64, Coupled>>,
    /// An obstacle is on one layer, and a body on several. So each layer of the library's stands for
    /// one combination of Godot's, and the last for all that do not fit.
    layers: Vec<u64>,
    /// Bodies that nothing collides with.
    pub(crate) ignored: Vec<Rid>,
}

impl<const D: usize> Mirror<D> {
    pub(crate) fn new(pulls_bodies: bool) -> Self {
        let (bodies, copies) = (pulls_bodies.then(BTreeMap::new), BTreeMap::new());
        Self {
            scanner: Scanner::new(),
            found: Vec::new(),
            follows_last: false,
            copies,
            bodies,
            layers: Vec::new(),
            ignored: Vec::new(),
        }
    }

    /// The box in which to look for what may meet something in the next step. It was in `before` a
    /// step ago, and the margin allows for bodies that come at it.
    #[inline]
    pub(crate) fn vicinity(bounds: Aabb, before: Aabb) -> Aabb {
        let travel = (bounds.position - before.position)
            .abs()
            .coord_max((bounds.end() - before.end()).abs());
        let margin = (travel * 2.0).coord_min(Vector3::splat(10.0 * metre::<D>()))
            + Vector3::splat(metre::<D>());
        Aabb::new(bounds.position - margin, bounds.size + margin * 2.0)
    }

    /// Changes whenever [`layers_in`](Self::layers_in) may give another answer.
    pub(crate) fn layer_revision(&self) -> (usize, u64) {
        (self.layers.len(), self.layers.last().copied().unwrap_or(0))
    }

    /// The library's layers that something with this collision mask hits.
    pub(crate) fn layers_in(
        &self,
        mask: u32,
        hits_rigid_bodies: bool,
    ) -> impl Iterator<Item = u32> {
        let is_hit =
            move |own: u64| own & u64::from(mask) != 0 && (hits_rigid_bodies || own & RIGID == 0);
        (0..).zip(&self.layers).filter(move |(_, own)| is_hit(**own)).map(|(layer, _)| layer)
    }

    /// The stand-in of a rigid body that a rope is tied to. It is kept through the next update.
    pub(crate) fn hold(
        &mut self,
        world: &mut World<D>,
        rid: Rid,
        owner: InstanceId,
        dt: f32,
    ) -> Result<Option<BodyId>> {
        match self.bodies.as_ref().and_then(|bodies| bodies.get(&rid.to_u64())) {
            Some(known) if known.is_wanted => Ok(Some(known.stand_in.id)),
            _ => self.couple(world, &BodyState::read::<D>(rid), Some(owner), dt),
        }
    }

    fn couple(
        &mut self,
        world: &mut World<D>,
        body: &BodyState,
        owner: Option<InstanceId>,
        dt: f32,
    ) -> Result<Option<BodyId>> {
        let Some(bodies) = &mut self.bodies else { return Ok(None) };
        if let Some(known) = bodies.get_mut(&body.rid.to_u64()) {
            if !std::mem::replace(&mut known.is_wanted, true) {
                known.stand_in.follow(world, body, dt)?;
            }
            return Ok(Some(known.stand_in.id));
        }
        let stand_in = StandIn::new(world, body, dt)?;
        let id = stand_in.id;
        bodies
            .insert(body.rid.to_u64(), Coupled { stand_in, rid: body.rid, owner, is_wanted: true });
        Ok(Some(id))
    }

    /// Says that the bodies have moved, so that each is read again when it is next wanted.
    pub(crate) fn begin_step(&mut self) {
        self.bodies
            .iter_mut()
            .flat_map(BTreeMap::values_mut)
            .for_each(|body| body.is_wanted = false);
    }

    /// Copies what is in the boxes now, and removes all else. The boxes are merged in place.
    pub(crate) fn update(
        &mut self,
        world: &mut World<D>,
        space: Rid,
        boxes: &mut Vec<Aabb>,
        mask: u32,
        dt: f32,
    ) {
        merge(boxes);
        let follows_last = std::mem::replace(&mut self.follows_last, true);
        self.copy_all(world, space, boxes, mask, follows_last, dt);
        let is_found = |key: &_| self.found.binary_search_by_key(key, Collider::key).is_ok();
        self.copies
            .extract_if(.., |key, _| !is_found(key))
            .for_each(|(_, copy)| copy.remove(world));
        if let Some(bodies) = &mut self.bodies {
            for (_, body) in bodies.extract_if(.., |_, body| !body.is_wanted) {
                body.stand_in.remove(world, body.rid_if_alive());
            }
        }
    }

    /// Copies what is in the boxes now.
    pub(crate) fn add(
        &mut self,
        world: &mut World<D>,
        space: Rid,
        boxes: &[Aabb],
        mask: u32,
        dt: f32,
    ) {
        self.follows_last = false;
        self.copy_all(world, space, boxes, mask, false, dt);
    }

    fn copy_all(
        &mut self,
        world: &mut World<D>,
        space: Rid,
        boxes: &[Aabb],
        mask: u32,
        follows_last: bool,
        dt: f32,
    ) {
        let mut found = std::mem::take(&mut self.found);
        self.scanner.begin_pass();
        self.scanner.scan(space, boxes, mask, follows_last, &mut found);
        found.retain(|collider| !self.ignored.contains(&collider.body.rid));
        for collider in &found {
            // A body with a state that the library refuses is only an obstacle.
            let is_rigid = collider.body.mode == Mode::Rigid;
            let carrier = is_rigid
                .then(|| self.couple(world, &collider.body, collider.owner, dt).ok()?)
                .flatten();
            if !self.copies.get(&collider.key()).is_some_and(|copy| copy.shows(collider, carrier)) {
                self.copy(world, collider, carrier);
            }
        }
        self.found = found;
    }

    fn copy(&mut self, world: &mut World<D>, collider: &Collider<D>, carrier: Option<BodyId>) {
        let layer = self
            .layer_of(u64::from(collider.body.layer) | if carrier.is_some() { RIGID } else { 0 });
        let mut old = self
            .copies
            .remove(&collider.key())
            .map_or(Vec::new(), |copy| copy.obstacles)
            .into_iter();
        let mut obstacles = Vec::new();
        for shape in collider.obstacles() {
            let shape = shape.layer(layer).friction(collider.body.friction.abs());
            // An obstacle keeps its id, so that contacts with it keep their warm start.
            let id = match old.next() {
                Some(id) => world
                    .detach_obstacle(id)
                    .and_then(|()| world.obstacles_mut().replace(id, &shape))
                    .map(|()| id)
                    .inspect_err(|_| _ = world.obstacles_mut().remove(id)),
                None => world.obstacles_mut().add(&shape),
            };
            // Godot allows shapes of no size, which the library refuses.
            obstacles.extend(id.ok());
        }
        old.for_each(|id| _ = world.obstacles_mut().remove(id));
        if let Some(body) = carrier {
            obstacles.iter().for_each(|&id| _ = world.tie_obstacle(id, body));
        }
        self.copies
            .insert(collider.key(), Replica { original: collider.clone(), obstacles, carrier });
    }

    fn layer_of(&mut self, combination: u64) -> u32 {
        let known = self.layers.iter().position(|&own| own == combination);
        let layer = known.unwrap_or(self.layers.len().min(LAYERS - 1));
        self.layers.resize(self.layers.len().max(layer + 1), 0);
        self.layers[layer] |= combination;
        layer as u32
    }

    /// Gives Godot's bodies the impulses of the step that the world has just taken.
    pub(crate) fn pull_bodies(&mut self, world: &World<D>) -> Result {
        let mut bodies = self.bodies.iter_mut().flat_map(BTreeMap::values_mut);
        bodies.try_for_each(|body| body.stand_in.pull(world, body.rid))
    }

    /// Wakes the bodies that ropes were holding up.
    pub(crate) fn release_bodies(&mut self, world: &mut World<D>) {
        for body in self.bodies.iter_mut().flat_map(|bodies| std::mem::take(bodies).into_values()) {
            body.stand_in.remove(world, body.rid_if_alive());
        }
    }
}

/// Joins boxes that overlap, since one query of the engine costs more than a step of a rope.
fn merge(boxes: &mut Vec<Aabb>) {
    boxes.sort_unstable_by(|a, b| a.position.x.total_cmp(&b.position.x));
    // The merged boxes are at the front. Those before `open` end before any later box starts.
    let (mut open, mut merged) = (0, 0);
    for index in 0..boxes.len() {
        let next = boxes[index];
        while open < merged && boxes[open].end().x < next.position.x {
            open += 1;
        }
        match boxes[open..merged].iter_mut().rfind(|own| own.intersects(next)) {
            Some(own) => *own = own.merge(next),
            None => (boxes[merged], merged) = (next, merged + 1),
        }
    }
    boxes.truncate(merged);
}
