//! One rope node's part of a shared world: its pieces, and what holds its ends.

use super::ends::{Holder, NODE_NAMES};
use super::settings::Settings;
use crate::convert::{array, bounds_of, metre, vector};
use crate::level::Mirror;
use crate::problem::{Problem, Result, in_editor};
use bolas::{BodyId, ParticleId, Rope, RopeId, StickId, World};
use godot::classes::Geometry3D;
use godot::prelude::*;

/// What all ropes of a space share.
pub(super) struct Stage<const D: usize> {
    pub(super) world: World<D>,
    pub(super) mirror: Mirror<D>,
    pub(super) dt: f32,
}

/// One end, while something holds it.
#[derive(Debug)]
pub(super) struct End {
    pub(super) holder: Holder,
    particle: ParticleId,
    tie: Option<StickId>,
}

/// A rope before it is in the world.
pub(super) struct Plan {
    holders: [Option<Holder>; 2],
    points: [Vector3; 2],
}

impl Plan {
    pub(super) fn new<const D: usize>(
        node: &Gd<Node>,
        paths: &[NodePath; 2],
        settings: &Settings,
        gravity: Vector3,
    ) -> Result<Self> {
        let [start_offset, end_offset] = settings.build.offsets;
        let start = Holder::find::<D>(node, &paths[0], 0, start_offset)?;
        let end = (!paths[1].is_empty())
            .then(|| Holder::find::<D>(node, &paths[1], 1, end_offset))
            .transpose()?;
        // A rope with a free end starts hanging straight down.
        let length = if settings.length > 0.0 && settings.length < 1e9 {
            settings.length
        } else {
            metre::<D>()
        };
        let below = start.point() + gravity.try_normalized().unwrap_or(Vector3::RIGHT) * length;
        let mut points = [start.point(), end.as_ref().map_or(below, Holder::point)];
        if points[0] == points[1] && settings.length > 0.0 {
            // A loop of rope needs some direction to hang in.
            points[1].x += 1e-3 * length;
        }
        Ok(Self { holders: [Some(start), end], points })
    }

    /// The box that the rope may start in.
    pub(super) fn bounds(&self, length: f32) -> Aabb {
        let [from, to] = self.points;
        let sag = (length * length - from.distance_squared_to(to)).max(0.0).sqrt() / 2.0;
        Aabb::new(from, Vector3::ZERO).expand(to).grow(sag)
    }

    pub(super) fn hold_bodies<const D: usize>(
        &self,
        stage: &mut Stage<D>,
    ) -> Result<[Option<BodyId>; 2]> {
        let [start, end] =
            self.holders.each_ref().map(|holder| hold(holder.as_ref()?, stage).transpose());
        Ok([start.transpose()?, end.transpose()?])
    }
}

fn hold<const D: usize>(holder: &Holder, stage: &mut Stage<D>) -> Result<Option<BodyId>> {
    let Some(load) = holder.load else { return Ok(None) };
    stage.mirror.hold(&mut stage.world, load.rid, load.node, stage.dt)
}

#[derive(Debug)]
pub(super) struct Member {
    pub(super) settings: Settings,
    /// From the start to the end. There is one until the rope is cut.
    pub(super) pieces: Vec<RopeId>,
    pub(super) ends: [Option<End>; 2],
    bounds: Aabb,
    /// The free particles and their velocities, while it is paused by pinning them.
    frozen: Option<Vec<(ParticleId, Vector3)>>,
    /// The length that a winch is making for.
    pub(super) goal: Option<f32>,
}

impl Member {
    pub(super) fn new<const D: usize>(
        plan: Plan,
        settings: Settings,
        stage: &mut Stage<D>,
    ) -> Result<Self> {
        let bodies = plan.hold_bodies(stage)?;
        let rope = settings.rope::<D>(plan.points, plan.holders.each_ref().map(Option::is_some))?;
        // It starts lying on the level, but under any crate that is put within its sag.
        let rope =
            settings.material.on(rope, stage.mirror.layers_in(settings.material.mask, false));
        let (world, bounds) = (&mut stage.world, plan.bounds(settings.length));
        let id = world.add_rope(&rope)?;
        let mut new = Self {
            settings,
            pieces: vec![id],
            ends: [None, None],
            bounds,
            frozen: None,
            goal: None,
        };
        let tied = plan.holders.into_iter().zip(bodies).enumerate().try_for_each(
            |(side, (holder, body))| {
                let Some(holder) = holder else { return Ok(()) };
                let particle = world.rope(id)?.particle(-(side as i32))?;
                // It was pinned so that the rope would start hanging between its ends.
                let tie = body
                    .map(|body| world.unpin(particle).and_then(|()| world.tie(particle, body)))
                    .transpose()?;
                new.ends[side] = Some(End { holder, particle, tie });
                Ok::<(), Problem>(())
            },
        );
        tied.and_then(|()| new.apply_material(stage))
            .inspect_err(|_| new.remove(&mut stage.world))
            .map(|()| new)
    }

    pub(super) fn remove<const D: usize>(&self, world: &mut World<D>) {
        self.pieces.iter().for_each(|&piece| _ = world.remove_rope(piece));
    }

    /// Whether the rope can take these settings and go on moving.
    pub(super) fn can_become(&self, settings: &Settings) -> bool {
        let is_wound = settings.length != 0.0 && !in_editor();
        settings.build == self.settings.build
            && (settings.length == self.settings.length || is_wound)
    }

    pub(super) fn adjust<const D: usize>(
        &mut self,
        settings: Settings,
        stage: &mut Stage<D>,
    ) -> Result {
        let old = std::mem::replace(&mut self.settings, settings);
        if settings.length != old.length {
            let winch = self.winch(&stage.world)?;
            stage.world.set_length(winch, settings.length)?;
            self.goal = None;
        }
        if settings.material == old.material { Ok(()) } else { self.apply_material(stage) }
    }

    pub(super) fn apply_material<const D: usize>(&self, stage: &mut Stage<D>) -> Result {
        let material = self.settings.material;
        let rope =
            material.on(Rope::new([0.0; D], [1.0; D]), stage.mirror.layers_in(material.mask, true));
        Ok(self.pieces.iter().try_for_each(|&piece| stage.world.set_rope_material(piece, &rope))?)
    }

    /// Reads the nodes at its ends for the coming step. An end whose node has gone is let go.
    #[inline]
    pub(super) fn follow<const D: usize>(&mut self, stage: &mut Stage<D>) -> Result {
        for (side, name) in NODE_NAMES.into_iter().enumerate() {
            let Some(end) = &mut self.ends[side] else { continue };
            match (end.holder.tracked.tick(), end.holder.load) {
                (Some(true), None) if self.frozen.is_none() => {
                    let moved = stage.world.move_pin(end.particle, array(end.holder.point()));
                    moved.map_err(|_| {
                        Problem::new(name, "is too far away, or not at a finite position")
                    })?;
                }
                (Some(_), None) => {}
                (Some(_), Some(load)) if load.node.lookup_validity() => {
                    _ = hold(&end.holder, stage)?
                }
                _ => self.release(side, &mut stage.world),
            }
        }
        Ok(())
    }

    pub(super) fn release<const D: usize>(&mut self, side: usize, world: &mut World<D>) {
        match self.ends[side].take() {
            Some(End { tie: Some(tie), .. }) => _ = world.remove_stick(tie),
            Some(End { particle, .. }) => match &mut self.frozen {
                Some(frozen) => frozen.push((particle, Vector3::ZERO)),
                None => _ = world.unpin(particle),
            },
            None => {}
        }
    }

    /// The box in which the level matters to it in the coming step.
    #[inline]
    pub(super) fn vicinity<const D: usize>(&mut self, world: &World<D>) -> Aabb {
        let pieces = self
            .pieces
            .iter()
            .filter_map(|&piece| bounds_of(world.rope(piece).ok()?.positions().map(vector)));
        let mut bounds = pieces.reduce(Aabb::merge).unwrap_or(self.bounds);
        for end in self.ends.iter().flatten() {
            bounds = bounds.expand(end.holder.point());
        }
        Mirror::<D>::vicinity(bounds, std::mem::replace(&mut self.bounds, bounds))
    }

    /// Pauses it among ropes that go on, or lets it go on too.
    #[inline]
    pub(super) fn set_frozen<const D: usize>(
        &mut self,
        is_frozen: bool,
        world: &mut World<D>,
    ) -> Result {
        if is_frozen == self.frozen.is_some() {
            return Ok(());
        }
        if let Some(frozen) = self.frozen.take() {
            for (particle, velocity) in frozen {
                // A cut or a winch may have removed it since.
                _ = world
                    .unpin(particle)
                    .and_then(|()| world.set_velocity(particle, array(velocity)));
            }
            let mut pins = self.ends.iter().flatten().filter(|end| end.tie.is_none());
            return Ok(
                pins.try_for_each(|end| world.move_pin(end.particle, array(end.holder.point())))?
            );
        }
        let mut frozen = Vec::new();
        for &piece in &self.pieces {
            let rope = world.rope(piece)?;
            frozen.extend(rope.particles().iter().copied().zip(rope.velocities().map(vector)));
        }
        frozen.retain(|&(particle, _)| world.particle(particle).is_ok_and(|own| !own.is_pinned()));
        frozen.iter().try_for_each(|&(particle, _)| world.pin(particle))?;
        self.frozen = Some(frozen);
        Ok(())
    }

    pub(super) fn winch<const D: usize>(&self, world: &World<D>) -> Result<ParticleId> {
        Ok(world.rope(self.pieces[0])?.particle(0)?)
    }

    /// Notes that `rope` has parted, if it is one of this node's.
    pub(super) fn part(&mut self, rope: RopeId, piece: RopeId) -> bool {
        let index = self.pieces.iter().position(|&own| own == rope);
        index.inspect(|index| self.pieces.insert(index + 1, piece)).is_some()
    }

    /// Each segment's piece, its index there, and its two ends.
    fn segments<const D: usize>(&self, world: &World<D>) -> Vec<(RopeId, usize, [Vector3; 2])> {
        let ropes = self
            .pieces
            .iter()
            .filter_map(|&piece| Some((piece, world.rope(piece).ok()?.positions().map(vector))));
        let pairs = ropes.flat_map(|(piece, points)| {
            points
                .clone()
                .zip(points.skip(1))
                .enumerate()
                .map(move |(index, (from, to))| (piece, index, [from, to]))
        });
        pairs.collect()
    }

    /// Cuts it at a fraction of its length, and returns where.
    pub(super) fn cut<const D: usize>(
        &mut self,
        fraction: f32,
        world: &mut World<D>,
    ) -> Result<Option<Vector3>> {
        let segments = self.segments(world);
        let length = |&(_, _, [from, to]): &(RopeId, usize, [Vector3; 2])| from.distance_to(to);
        let mut left = fraction * segments.iter().map(length).sum::<f32>();
        let found = segments.iter().find(|&segment| {
            left -= length(segment);
            left <= 0.0
        });
        found.or(segments.last()).map(|&segment| self.cut_segment(segment, world)).transpose()
    }

    /// Cuts it where a line passes nearest, if the line touches it.
    pub(super) fn cut_across<const D: usize>(
        &mut self,
        line: [Vector3; 2],
        world: &mut World<D>,
    ) -> Result<Option<Vector3>> {
        // A stroke that is made a little in each frame would shave the stubs of its own cut.
        let segments = self.segments(world);
        let is_stub = |index: usize| {
            let beside = [index.wrapping_sub(1), index + 1].map(|other| segments.get(other));
            beside.into_iter().flatten().any(|other| other.0 != segments[index].0)
        };
        let gaps = (0..segments.len()).filter(|&index| !is_stub(index)).map(|index| {
            let segment = segments[index];
            let [from, to] = segment.2;
            let nearest = Geometry3D::singleton()
                .get_closest_points_between_segments(from, to, line[0], line[1]);
            (nearest[0].distance_to(nearest[1]), segment)
        });
        let touching = gaps.filter(|&(gap, _)| gap <= self.settings.material.radius);
        let nearest = touching.min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map(|(_, segment)| self.cut_segment(segment, world)).transpose()
    }

    fn cut_segment<const D: usize>(
        &mut self,
        (rope, index, [from, to]): (RopeId, usize, [Vector3; 2]),
        world: &mut World<D>,
    ) -> Result<Vector3> {
        let piece = world.cut(rope, index)?;
        self.part(rope, piece);
        Ok(from.lerp(to, 0.5))
    }

    /// The force with which the rope pulls on what holds one end.
    pub(super) fn pull<const D: usize>(&self, side: usize, world: &World<D>) -> Result<Vector3> {
        let Some(end) = &self.ends[side] else { return Ok(Vector3::ZERO) };
        let Some(tie) = end.tie else {
            return Ok(vector(world.particle(end.particle)?.pin_force()));
        };
        let rope = world.rope(self.pieces[side * (self.pieces.len() - 1)])?;
        let [at, next] = [[0, 1], [-1, -2]][side].map(|index| {
            Ok::<_, Problem>(vector(world.particle(rope.particle(index)?)?.position()))
        });
        Ok((next? - at?).normalized_or_zero() * world.stick(tie)?.tension())
    }
}
