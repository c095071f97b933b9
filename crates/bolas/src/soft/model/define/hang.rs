//! The shape in which a weighted chain rests between two points: a discrete catenary.
//!
//! Every segment carries the same level force `H`, and an upward force `V` plus the weight of
//! the particles before it. It lies along that force. The chain ends at the right point where
//! `Σ (L T + α T² / 2) - H across - V up` is least, and that is convex in `H` and `V`.

use crate::soft::model::node::Node;
use crate::soft::model::rope::RopeState;
use glam::{DMat2, DVec2, DVec3};

pub(super) struct Hanging {
    /// The rest length of each segment.
    pub(super) rest: f64,
    pub(super) compliance: f64,
    /// It must not be zero.
    pub(super) gravity: DVec3,
}

/// The problem in units of the chain's length and weight.
struct Chain {
    /// For each segment, the weight of the free particles before it.
    carried: Vec<f64>,
    rest: f64,
    compliance: f64,
    span: DVec2,
}

impl Chain {
    /// Each segment's force, and its size. The size is kept above 0, where the cost is not smooth.
    fn forces(
        &self,
        first: DVec2,
    ) -> impl DoubleEndedIterator<Item = (DVec2, f64)> + ExactSizeIterator {
        self.carried.iter().map(move |carried| {
            let force = first + DVec2::Y * *carried;
            (force, (force.length_squared() + 1e-24).sqrt())
        })
    }

    fn segment(&self, (force, size): (DVec2, f64)) -> DVec2 {
        force * (self.rest / size + self.compliance)
    }

    /// How far the chain's end is from its point: the cost's gradient.
    fn miss(&self, first: DVec2) -> DVec2 {
        self.forces(first).map(|force| self.segment(force)).sum::<DVec2>() - self.span
    }

    fn solve(&self) -> DVec2 {
        let mut first = DVec2::new(0.3 * self.span.x, -0.5);
        for _ in 0..200 {
            let miss = self.miss(first);
            if miss.length() < 1e-12 {
                break;
            }
            let curvatures = self.forces(first).map(|(force, size)| {
                let (unit, across) = (force / size, self.rest / size);
                DMat2::from_diagonal(DVec2::splat(across * (1.0 + 1e-12) + self.compliance))
                    - DMat2::from_cols(unit * unit.x, unit * unit.y) * across
            });
            let step = -(curvatures.sum::<DMat2>().inverse() * miss);
            // Newton's method with backtracking: the step is halved until it no longer overshoots
            // the lowest point on its line.
            let fractions =
                std::iter::successors(Some(1.0), |fraction| Some(fraction / 2.0)).take(70);
            let mut tried = fractions.map(|fraction| first + step * fraction);
            match tried.find(|&next| self.miss(next).dot(step) <= -0.1 * miss.dot(step)) {
                Some(next) if next != first => first = next,
                _ => break,
            }
        }
        first
    }
}

/// Places at least one particle between the first and the last. Returns each segment's tension.
pub(super) fn hang(nodes: &mut [Node], hanging: &Hanging) -> Vec<f64> {
    let last = nodes.len() - 1;
    let (from, to) = (nodes[0].exact(), nodes[last].exact());
    let (down, gravity) = hanging.gravity.normalize_and_length();
    let level = (to - from).reject_from_normalized(down);
    let any_level = DVec3::new(-down.y, down.x, 0.0).normalize_or(DVec3::X);
    let across = if level.length() > 1e-9 * hanging.rest { level.normalize() } else { any_level };

    let length = hanging.rest * last as f64;
    let mass: f64 = nodes[1..last].iter().map(|node| f64::from(node.mass)).sum();
    let fractions = nodes[1..last].iter().scan(0.0, |sum, node| {
        *sum += f64::from(node.mass) / mass;
        Some(*sum)
    });
    let chain = Chain {
        carried: [0.0].into_iter().chain(fractions).collect(),
        rest: hanging.rest / length,
        compliance: hanging.compliance * mass * gravity / length,
        span: DVec2::new(level.length(), -(to - from).dot(down)) / length,
    };
    let first = chain.solve();
    let in_world = |force| {
        let segment = chain.segment(force) * length;
        across * segment.x - down * segment.y
    };

    // Walk in from both ends, so that any miss falls on the slackest segment.
    let tensions: Vec<f64> = chain.forces(first).map(|(_, size)| size * mass * gravity).collect();
    let slackest = (0..last).min_by(|&a, &b| tensions[a].total_cmp(&tensions[b])).unwrap_or(0);
    for (index, force) in chain.forces(first).enumerate().take(slackest) {
        nodes[index + 1].place(nodes[index].exact() + in_world(force));
    }
    for (index, force) in chain.forces(first).enumerate().skip(slackest + 1).rev() {
        nodes[index].place(nodes[index + 1].exact() - in_world(force));
    }
    if nodes[slackest].exact().distance(nodes[slackest + 1].exact()) < hanging.rest * (1.0 - 1e-5) {
        fold(nodes, slackest.clamp(1, last - 1), hanging.rest, [down, across]);
    }
    tensions
}

impl RopeState {
    /// Lays a rope of equal segments in a zigzag along the line between its ends. In 3D the zigzag is
    /// level, and in 2D it stands on the line.
    pub(crate) fn fold_between_ends(&mut self, up: DVec3, flat: bool) {
        let (last, rest) = (self.segments.len(), f64::from(self.segments[0].rest));
        let (from, to) = (self.nodes[0].exact(), self.nodes[last].exact());
        let along = (to - from).normalize_or(DVec3::X);
        let beside = if flat {
            DVec3::Z.cross(along)
        } else {
            up.cross(along).normalize_or(along.any_orthonormal_vector())
        };
        let beside = if flat && beside.dot(up) < 0.0 { -beside } else { beside };
        // A segment that is left over lies along the line.
        let (pairs, spare) = (last / 2 * 2, (last % 2) as f64 * rest);
        let pitch = (from.distance(to) - spare) / pairs as f64;
        let height = (rest * rest - pitch * pitch).max(0.0).sqrt();
        for (index, node) in self.nodes[..last].iter_mut().enumerate() {
            node.place(
                from + along * (pitch * index as f64) + beside * (height * (index % 2) as f64),
            );
        }
        self.segments.iter_mut().for_each(|segment| (segment.tension, segment.load) = (0.0, 0.0));
    }
}

/// Where the two sides hang closer together than a segment is long, this moves one particle outward
/// so that both of its segments keep their length.
fn fold(nodes: &mut [Node], index: usize, rest: f64, [down, across]: [DVec3; 2]) {
    let (before, after) = (nodes[index - 1].exact(), nodes[index + 1].exact());
    let (along, distance) = (after - before).normalize_and_length();
    let side = if distance > 0.0 {
        (down + across * 1e-3).reject_from_normalized(along).normalize_or(across)
    } else {
        down
    };
    let height = (rest * rest - distance * distance / 4.0).max(0.0).sqrt();
    nodes[index].place(before.midpoint(after) + side * height);
}
