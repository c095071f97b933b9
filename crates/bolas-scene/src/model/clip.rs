//! One of a file's animations.

use super::file::{File, Problem, damaged};
use super::skeleton::{Joint, Skeleton, unit};
use glam::{DQuat, DVec4};
use gltf::json::animation::{Interpolation, Property};
use gltf::json::validation::Checked::Valid;

#[derive(Debug)]
struct Channel {
    node: usize,
    property: Property,
    interpolation: Interpolation,
    times: Vec<f64>,
    /// For a spline, each key has three: the slope before it, its value and the slope after it.
    values: Vec<DVec4>,
}

/// The default has no channels, and so holds the rest pose.
#[derive(Debug, Default)]
pub(crate) struct Clip {
    channels: Vec<Channel>,
    seconds: f64,
}

/// The rotation a fraction of the way to another, at a steady rate.
fn slerp(from: DVec4, to: DVec4, fraction: f64) -> DVec4 {
    let to = if from.dot(to) < 0.0 { -to } else { to };
    let angle = libm::acos(from.normalize_or_zero().dot(to.normalize_or_zero()).min(1.0)).max(1e-6);
    (from * libm::sin((1.0 - fraction) * angle) + to * libm::sin(fraction * angle))
        / libm::sin(angle)
}

impl Channel {
    fn at(&self, time: f64) -> DVec4 {
        let next = self.times.partition_point(|&key| key <= time);
        let (before, after) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let span = self.times[after] - self.times[before];
        let t = if span > 0.0 { (time - self.times[before]) / span } else { 0.0 };
        match self.interpolation {
            Interpolation::Step => self.values[before],
            Interpolation::Linear if self.property == Property::Rotation => {
                slerp(self.values[before], self.values[after], t)
            }
            Interpolation::Linear => self.values[before].lerp(self.values[after], t),
            Interpolation::CubicSpline => {
                let [from, out] = [1, 2].map(|part| self.values[3 * before + part]);
                let [into, to] = [0, 1].map(|part| self.values[3 * after + part]);
                from.lerp(to, t * t * (3.0 - 2.0 * t))
                    + (out * (1.0 - t) - into * t) * (span * t * (1.0 - t))
            }
        }
    }
}

impl Clip {
    pub(crate) fn names(file: &File) -> Vec<String> {
        file.root.animations.iter().map(|own| own.name.clone().unwrap_or_default()).collect()
    }

    /// `index` is a place among the [names](Self::names).
    pub(crate) fn read(file: &File, index: usize) -> Result<Self, Problem> {
        let (animation, mut clip) = (&file.root.animations[index], Self::default());
        let wrong = |what: &str| damaged(format_args!("animation {index} {what}"));
        for channel in &animation.channels {
            let (property, width) = match channel.target.path {
                Valid(Property::Rotation) => (Property::Rotation, 4),
                Valid(property @ (Property::Translation | Property::Scale)) => (property, 3),
                Valid(Property::MorphTargetWeights) => continue,
                _ => return Err(wrong("has a channel with an unknown path")),
            };
            let sampler = animation.samplers.get(channel.sampler.value());
            let sampler = sampler.filter(|_| file.root.get(channel.target.node).is_some());
            let sampler =
                sampler.ok_or_else(|| wrong("names a node or a sampler that does not exist"))?;
            let Valid(interpolation) = sampler.interpolation else {
                return Err(wrong("has an unknown interpolation"));
            };
            let (times, values) =
                (file.numbers(sampler.input, 1)?, file.numbers(sampler.output, width)?);
            let each = width * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
            if times.is_empty() || !times.is_sorted() || values.len() != each * times.len() {
                return Err(wrong(
                    "has keys that are out of order, or that do not match their values",
                ));
            }
            let padded = |own: &[f64]| DVec4::new(own[0], own[1], own[2], own[width - 1]);
            clip.seconds = clip.seconds.max(times[times.len() - 1]);
            let (node, values) =
                (channel.target.node.value(), values.chunks(width).map(padded).collect());
            clip.channels.push(Channel { node, property, interpolation, times, values });
        }
        Ok(clip)
    }

    /// How many values it sets in each pose.
    pub(crate) fn channel_count(&self) -> usize {
        self.channels.len()
    }

    /// Each bone in the world at a time. The clip loops.
    pub(crate) fn pose(&self, skeleton: &Skeleton, time: f64, root: Joint) -> Vec<Joint> {
        let (mut locals, time) =
            (skeleton.rest.clone(), if self.seconds > 0.0 { time % self.seconds } else { 0.0 });
        for channel in &self.channels {
            let (own, value) = (&mut locals[channel.node], channel.at(time));
            match channel.property {
                Property::Translation => own.translation = value.truncate(),
                Property::Rotation => own.rotation = unit(DQuat::from_vec4(value)),
                _ => own.scale = value.truncate(),
            }
        }
        skeleton.place(&locals, root)
    }
}
