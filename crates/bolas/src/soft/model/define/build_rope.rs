//! Checks a rope's definition and turns it into particles.

use super::hang::{Hanging, hang};
use super::rope::{RopeDef, RopeOutline};
use crate::common::error::{Error, Result, check};
use crate::soft::model::indices::particle_index;
use crate::soft::model::limits;
use crate::soft::model::material::ParticleMaterial;
use crate::soft::model::node::Node;
use crate::soft::model::rod::Rod;
use crate::soft::model::rope::{RIGID_RATE, RopeProperties, RopeState, Segment};
use crate::soft::model::store::Store;
use glam::{DVec3, Vec3};
use std::f32::consts::{PI, TAU};

const USUAL_SEGMENTS: usize = 20;
/// A beam held at one end first rings at `CANTILEVER * sqrt(EI / (density * length⁴))` rad/s.
const CANTILEVER: f32 = 3.516;
/// That of steel and of most plastics. In a round wire, `GJ = EI / (1 + ν)`.
const POISSON_RATIO: f32 = 0.3;

impl RopeDef {
    /// The rope's state, with no ids yet.
    pub(crate) fn build(&self, store: &Store, gravity: Vec3) -> Result<RopeState> {
        let rests = self.rest_lengths(store)?;
        let length = rests.iter().map(|&rest| f64::from(rest)).sum::<f64>() as f32;
        let (material, properties) =
            self.material([length, limits::mass("mass", self.mass)?], rests.len())?;
        let radius = properties.radius;
        let nodes = vec![Node::new(DVec3::ZERO, 1.0, radius); rests.len() + 1];
        let segments = rests.iter().map(|&rest| Segment { rest, ..Segment::default() }).collect();
        let mut rope = RopeState::new(nodes, segments, material, properties);
        let count = rope.nodes.len();
        (0..count).for_each(|index| rope.reweigh(index, 0.0));
        for &(at, mass) in &self.weights {
            let node = &mut rope.nodes[particle_index("weights", at, count)?];
            node.set_mass(node.mass + check::within("weights", mass, 0.0, 1e12)?);
        }
        for &at in &self.pins {
            rope.nodes[particle_index("pins", at, count)?].pin();
        }
        self.lay_out(&mut rope, gravity.as_dvec3());
        rope.nodes.iter_mut().for_each(|node| node.previous = node.position);
        rope.max_passes = limits::max_passes(self.max_passes)?;
        self.add_rod(&mut rope, length)?;
        Ok(rope)
    }

    fn material(
        &self,
        [length, mass]: [f32; 2],
        segments: usize,
    ) -> Result<(ParticleMaterial, RopeProperties)> {
        let radius = limits::amount("radius", self.radius.unwrap_or(length / 250.0))?;
        let bend_rate = TAU * check::within("bend", self.bend, 0.0, 1e4)? / CANTILEVER * length;
        let wave = limits::amount("internal_damping", self.internal_damping)? * length / (PI * PI);
        let material =
            ParticleMaterial { layers: self.layers.clone()?, ..self.material }.checked()?;
        let properties = RopeProperties {
            mean_length: length / segments as f32,
            density: mass / length,
            radius,
            compliance: limits::amount("compliance", self.compliance)? / length,
            viscosity: mass * wave,
            rigidity: (mass * length * bend_rate * bend_rate).min(f32::MAX),
            pose_rate: TAU * check::within("pose", self.pose, 0.0, 1e4)?,
            break_force: limits::strength("break_force", self.break_force)?,
            hits_ropes: self.hits_ropes,
        };
        Ok((material, properties))
    }

    /// A copy of a rope that is made of this definition's material. A rod keeps its first shape, and
    /// a rope that becomes one takes its present shape as that.
    pub(crate) fn remade(&self, before: &RopeState) -> Result<RopeState> {
        let RopeProperties { mean_length, density, radius, .. } = before.properties;
        let (mut rope, length) = (before.clone(), before.rest_length() as f32);
        let (material, properties) =
            self.material([length, density * length], rope.segments.len())?;
        rope.material = ParticleMaterial { scope: before.material.scope, ..material };
        rope.properties = RopeProperties { mean_length, density, ..properties };
        rope.nodes
            .iter_mut()
            .filter(|node| node.radius == radius)
            .for_each(|node| node.radius = properties.radius);
        (rope.max_passes, rope.rod, rope.contact_cache) =
            (limits::max_passes(self.max_passes)?, None, None);
        self.add_rod(&mut rope, length)?;
        match (&mut rope.rod, &before.rod, &rope.mount) {
            (Some(rod), Some(old), _) => {
                (rod.segments, rod.clamps) = (old.segments.clone(), old.clamps)
            }
            (Some(rod), None, Some(mount)) => {
                rod.clamp_to(mount.poses[1].rotation.as_quat(), &rope.nodes)
            }
            _ => {}
        }
        rope.stepping.restart();
        Ok(rope)
    }

    /// Whether any slack hangs between its ends, and is not laid out by points.
    pub(crate) fn is_hung(&self) -> bool {
        matches!(self.outline, RopeOutline::Between(..)) && self.length.is_some()
    }

    /// Gives the rope's segments rotations, if any setting needs them.
    fn add_rod(&self, rope: &mut RopeState, length: f32) -> Result<()> {
        let limit = check::within("angle_limit", self.angle_limit, 0.0, 180.0)?;
        let bending =
            if self.keeps_shape { std::mem::take(&mut rope.properties.rigidity) } else { 0.0 };
        let torsion = match self.twist {
            // A wave of torsion runs along the rope four times in a period.
            Some(hertz) => {
                let speed = 4.0 * check::within("twist", hertz, 0.0, 1e6)? * length;
                (rope.spin_inertia() * speed * speed).min(f32::MAX)
            }
            None => bending / (1.0 + POISSON_RATIO),
        };
        if bending > 0.0 || torsion > 0.0 || limit < 180.0 {
            let rod = Rod::new(&rope.nodes, [bending, torsion], limit / 180.0 * PI);
            rope.rod = Some(Box::new(rod));
        }
        Ok(())
    }

    fn rest_lengths(&self, store: &Store) -> Result<Vec<f32>> {
        let length = self.length.map(|length| limits::length("length", length)).transpose()?;
        let (field, count) = match &self.outline {
            RopeOutline::Between(..) => ("segments", self.segments.unwrap_or(USUAL_SEGMENTS)),
            RopeOutline::Through(points) => ("points", points.len().saturating_sub(1)),
        };
        if count == 0 {
            return Err(Error::invalid(field, "must make at least one segment"));
        }
        if self.segments.is_some_and(|segments| segments != count) {
            let problem = format_args!("must be {count}, one fewer than the `points`, or left out");
            return Err(Error::invalid("segments", problem));
        }
        store.check_room(check::count(field, count, limits::MOST_SEGMENTS)? + 1)?;

        let (field, rests): (_, Vec<f32>) = match &self.outline {
            RopeOutline::Between(from, to) => {
                let distance = limits::bounded("from", *from)?
                    .as_dvec3()
                    .distance(limits::bounded("to", *to)?.as_dvec3());
                if length.is_none() && distance == 0.0 {
                    return Err(Error::invalid(
                        "to",
                        "is the same as `from`; give a `length` for a loop",
                    ));
                }
                (field, vec![(length.map_or(distance, f64::from) / count as f64) as f32; count])
            }
            RopeOutline::Through(points) => {
                points.iter().try_for_each(|point| limits::bounded(field, *point).map(drop))?;
                let spans =
                    points.windows(2).map(|pair| pair[0].as_dvec3().distance(pair[1].as_dvec3()));
                let scale =
                    length.map_or(1.0, |length| f64::from(length) / spans.clone().sum::<f64>());
                (field, spans.map(|span| (span * scale) as f32).collect())
            }
        };
        match rests.iter().position(|rest| rest.is_nan() || *rest < limits::SHORTEST) {
            Some(index) => {
                let problem =
                    format_args!("would make segment {index} shorter than {:e}", limits::SHORTEST);
                Err(Error::invalid(field, problem))
            }
            None => Ok(rests),
        }
    }

    fn lay_out(&self, rope: &mut RopeState, gravity: DVec3) {
        let (mut from, mut to) = match &self.outline {
            RopeOutline::Between(from, to) => (from.as_dvec3(), to.as_dvec3()),
            RopeOutline::Through(points) => {
                return rope
                    .nodes
                    .iter_mut()
                    .zip(points)
                    .for_each(|(node, at)| node.place(at.as_dvec3()));
            }
        };
        let (last, length, distance) = (rope.segments.len(), rope.rest_length(), from.distance(to));
        let pinned = [0, last].map(|end| rope.nodes[end].is_pinned());
        let is_slack = length > distance * (1.0 + 1e-6);
        if pinned != [true; 2] && (rope.properties.compliance == 0.0 && !is_slack || last == 1) {
            let span = (to - from).normalize_or(DVec3::X) * length;
            (from, to) = if pinned[1] { (to - span, to) } else { (from, from + span) };
        }
        for (index, node) in rope.nodes.iter_mut().enumerate() {
            node.place(from.lerp(to, index as f64 / last as f64));
        }
        let pinned_between = rope.nodes[1..last].iter().any(Node::is_pinned);
        let hangs_at_rest = pinned == [true; 2] && gravity != DVec3::ZERO;
        if last == 1 || !(is_slack || hangs_at_rest && !pinned_between) {
            return;
        }

        let moving_mass: f64 = rope.nodes[1..last].iter().map(|node| f64::from(node.mass)).sum();
        let rigid = (moving_mass * last as f64 * f64::from(RIGID_RATE * RIGID_RATE)).recip();
        let rest = f64::from(rope.segments[0].rest);
        let compliance =
            if hangs_at_rest { rigid + f64::from(rope.properties.compliance) * rest } else { 0.0 };
        let beside = DVec3::new(to.y - from.y, from.x - to.x, 0.0).normalize_or(DVec3::NEG_Y);
        let gravity = if gravity.length_squared() > 1e-20 { gravity } else { beside };
        let tensions = hang(&mut rope.nodes, &Hanging { rest, compliance, gravity });
        for (segment, tension) in rope.segments.iter_mut().zip(tensions).filter(|_| hangs_at_rest) {
            (segment.tension, segment.load) = (tension as f32, tension as f32);
        }
    }
}
