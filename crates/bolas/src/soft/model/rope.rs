//! A rope's state: particles in a row.

use super::contact_cache::{ContactCache, Grip};
use super::ids::ParticleId;
use super::marks::Marks;
use super::material::ParticleMaterial;
use super::mount::{BoneSpring, Mount};
use super::node::Node;
use super::particles::ParticlesMut;
use super::rod::{Rod, product};
use super::stepping::Stepping;
use super::winch::{Drum, Reel};
use super::wrap::Wrap;
use crate::common::reuse::reusing_clone;
use glam::{DVec3, Quat, Vec3};

/// A rigid rope is really a stiff spring, on which its whole mass would ring at this many radians a
/// second. It gives by under a micrometre under gravity, and its tension stays finite when it is
/// pulled past its length.
pub(crate) const RIGID_RATE: f32 = 8000.0;

/// The distance constraint between a particle and the next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Segment {
    pub(crate) rest: f32,
    /// The force at the end of the last step, which warm starts the next solve.
    pub(crate) tension: f32,
    /// The mean force over the last step, which is what callers see.
    pub(crate) load: f32,
}

/// What a rope is made of. Each piece of a cut rope keeps them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RopeProperties {
    /// The mean rest length of a segment when the rope was made, or more if it has been paid out
    /// far. It scales the tolerances, and a winch pays out segments of this length.
    pub(crate) mean_length: f32,
    /// Mass per length, without weights.
    pub(crate) density: f32,
    pub(crate) radius: f32,
    /// Strain per newton.
    pub(crate) compliance: f32,
    /// Force per rate of strain, between neighbours.
    pub(crate) viscosity: f32,
    /// The stiffness toward a straight line: Young's modulus times the second moment of area.
    pub(crate) rigidity: f32,
    /// The angular frequency of the pull toward the rest pose.
    pub(crate) pose_rate: f32,
    pub(crate) break_force: f32,
    pub(crate) hits_ropes: bool,
}

#[derive(Debug)]
pub(crate) struct RopeState {
    pub(crate) stepping: Stepping,
    /// There are at least two. Outside the model, [`Store::particles`](super::Store::particles)
    /// reads them.
    pub(super) nodes: Vec<Node>,
    pub(crate) ids: Vec<ParticleId>,
    /// There is one fewer than there are nodes.
    pub(super) segments: Vec<Segment>,
    pub(crate) material: ParticleMaterial,
    pub(crate) properties: RopeProperties,
    /// It has one segment for each of the rope's.
    pub(crate) rod: Option<Box<Rod>>,
    /// The most passes that a step may take.
    pub(crate) max_passes: u16,
    pub(crate) mount: Option<Box<Mount>>,
    pub(crate) reel: Option<Reel>,
    pub(crate) drum: Option<Drum>,
    pub(crate) marks: Marks,
    pub(crate) contact_cache: Option<Box<ContactCache>>,
}

reusing_clone!(RopeState: stepping, nodes, ids, segments, material, properties, rod, max_passes, mount, reel, drum, marks, contact_cache);

impl RopeState {
    /// A rope with no ids yet.
    pub(crate) fn new(
        nodes: Vec<Node>,
        segments: Vec<Segment>,
        material: ParticleMaterial,
        properties: RopeProperties,
    ) -> Self {
        debug_assert!(!segments.is_empty() && nodes.len() == segments.len() + 1);
        let (stepping, ids, mount, reel, drum, marks, contact_cache) = Default::default();
        Self {
            stepping,
            nodes,
            ids,
            segments,
            material,
            properties,
            rod: None,
            max_passes: u16::MAX,
            mount,
            reel,
            drum,
            marks,
            contact_cache,
        }
    }

    #[inline]
    pub(crate) fn segment_count(&self) -> usize {
        self.segments.len()
    }

    #[inline]
    pub(crate) fn mountable(&mut self) -> (ParticlesMut<'_>, &mut Option<Box<Mount>>) {
        (ParticlesMut(&mut self.nodes), &mut self.mount)
    }

    pub(crate) fn rest_length(&self) -> f64 {
        self.segments.iter().map(|segment| f64::from(segment.rest)).sum()
    }

    /// Its particles' places on its anchor, if it has one.
    #[inline]
    pub(crate) fn rest_pose(&self) -> &[Vec3] {
        self.mount.as_ref().map_or(&[], |mount| &mount.rest_pose)
    }

    /// Its bones' springs, if it stands for a bone chain.
    #[inline]
    pub(crate) fn springs(&self) -> &[BoneSpring] {
        self.mount.as_ref().map_or(&[], |mount| mount.springs())
    }

    /// Whether anything draws it toward its rest pose.
    #[inline]
    pub(crate) fn is_posed(&self) -> bool {
        self.properties.pose_rate > 0.0 || !self.springs().is_empty()
    }

    /// The segment at a winch that is at work.
    pub(crate) fn reeled_segment(&self) -> Option<usize> {
        Some(if self.reel?.at_start { 0 } else { self.segments.len() - 1 })
    }

    #[inline]
    pub(crate) fn wraps(&self) -> &[Wrap] {
        self.contact_cache.as_ref().map_or(&[], |cache| &cache.wraps)
    }

    pub(crate) fn has_wrap_at(&self, at: usize) -> bool {
        self.wraps().iter().any(|wrap| wrap.at as usize == at)
    }

    /// Moves a wrap's particle along the rope to a place, and keeps the whole length.
    pub(crate) fn add_wrap(&mut self, wrap: Wrap, place: DVec3) {
        let at = wrap.at as usize;
        let [before, after] = [at - 1, at + 1].map(|next| self.nodes[next].exact().distance(place));
        let both = self.segments[at - 1].rest + self.segments[at].rest;
        let first = both * (before / (before + after)) as f32;
        self.set_rest(at - 1, first);
        self.set_rest(at, both - first);
        self.nodes[at].place(place);
        self.nodes[at].set_velocity(Vec3::ZERO);
        let cache = self.contact_cache.get_or_insert_default();
        cache.cached_positions.clear();
        cache.wraps.push(wrap);
    }

    /// Changes a segment's length, and with it the masses at its ends.
    pub(crate) fn set_rest(&mut self, index: usize, rest: f32) {
        let weights = [self.weight(index), self.weight(index + 1)];
        self.segments[index].rest = rest;
        self.reweigh(index, weights[0]);
        self.reweigh(index + 1, weights[1]);
    }

    /// What the chain solver remembers of its contacts, if that still fits its particles.
    #[inline]
    pub(crate) fn grips(&self) -> &[Grip] {
        let cache = self.contact_cache.as_ref().filter(|cache| cache.grips.len() == self.ids.len());
        cache.map_or(&[], |cache| &cache.grips)
    }

    /// An end that is pinned to an anchor keeps the direction that it has in the rest pose. This is
    /// the rope's direction there when the step starts and ends, for the first or the last particle.
    #[inline]
    pub(crate) fn clamp(&self, end: usize) -> Option<[Vec3; 2]> {
        let mount = self.mount.as_ref().filter(|_| self.nodes[end].is_pinned())?;
        let segment = end.saturating_sub(1);
        let at_rest = (mount.rest_pose[segment + 1] - mount.rest_pose[segment]).normalize_or_zero();
        Some(mount.poses.map(|pose| pose.turn(at_rest.as_dvec3()).as_vec3()))
    }

    /// As [`Self::clamp`], but the rotations of a rod's end.
    pub(crate) fn clamp_rotations(&self, end: usize) -> Option<[Quat; 2]> {
        let mount = self.mount.as_ref().filter(|_| self.nodes[end].is_pinned())?;
        let own = self.rod.as_ref()?.clamps[usize::from(end > 0)];
        Some(mount.poses.map(|pose| product(pose.rotation.as_quat(), own)))
    }

    /// The moment of inertia about its own axis, for each unit of length. A rope with no radius
    /// counts as very thin.
    pub(crate) fn spin_inertia(&self) -> f32 {
        let radius = self.properties.radius.max(1e-3 * self.properties.mean_length);
        self.properties.density * radius * radius / 2.0
    }

    /// Counts the surface of a rod that spins in its speed, so that it does not sleep meanwhile.
    pub(crate) fn count_spin(&mut self) {
        let segments =
            self.rod.iter().filter(|rod| rod.torsion > 0.0).flat_map(|rod| &rod.segments);
        let spin = segments.fold(0.0, |most: f32, own| most.max(own.spin.abs()));
        self.stepping.speed = self.stepping.speed.max(spin * self.properties.radius);
    }

    /// A particle's part of the rope's own mass: half of each segment beside it.
    pub(super) fn own_mass(&self, index: usize) -> f32 {
        let beside = &self.segments[index.saturating_sub(1)..(index + 1).min(self.segments.len())];
        self.properties.density * beside.iter().map(|segment| segment.rest).sum::<f32>() / 2.0
    }

    /// The mass that has been hung on a particle.
    pub(crate) fn weight(&self, index: usize) -> f32 {
        let (own, whole) = (self.own_mass(index), self.nodes[index].mass);
        if (whole - own).abs() > 1e-3 * own { whole - own } else { 0.0 }
    }

    /// Sets a particle's mass to its part of the rope's own, plus a weight.
    pub(super) fn reweigh(&mut self, index: usize, weight: f32) {
        let own = self.own_mass(index);
        self.nodes[index].set_mass((own + weight).max(0.01 * own));
    }
}
