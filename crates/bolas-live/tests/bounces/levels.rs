//! Seeded random levels. In 3D they are the 2D ones given some depth.

use bolas_live::{Ball, Collider, Level, Shape};
use std::f32::consts::PI;

pub(crate) struct Dice(fastrand::Rng);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub(crate) fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.0.f32()
    }

    pub(crate) fn within(&mut self, most: f32) -> f32 {
        self.between(-most, most)
    }

    /// A collider with its own materials.
    pub(crate) fn collider<const D: usize>(
        &mut self,
        shape: Shape<D>,
        center: [f32; 3],
        angle: f32,
    ) -> Collider<D> {
        let (restitution, friction) = (self.between(0.2, 0.9), self.between(0.0, 0.8));
        Collider { angle, restitution, friction, ..Collider::new(shape, cut(center)) }
    }

    /// An empty level, with a ball of any size and material.
    pub(crate) fn level<const D: usize>(&mut self, from: [f32; 3], velocity: [f32; 3]) -> Level<D> {
        Level::new(Ball {
            radius: self.between(0.1, 0.4),
            restitution: self.between(0.2, 0.9),
            friction: self.between(0.0, 0.8),
            ..Ball::new(cut(from), cut(velocity))
        })
    }

    /// A ball that is thrown down at the origin from about three metres up.
    pub(crate) fn throw<const D: usize>(&mut self) -> Level<D> {
        let (from, time) =
            ([self.within(2.0), self.between(2.5, 4.0), self.within(1.0)], self.between(0.3, 1.0));
        let [x, y, z] = from.map(|part| (self.within(0.3) - part) / time);
        self.level(from, [x, y + 5.0 * time, z])
    }
}

pub(crate) fn cut<const D: usize>(vector: [f32; 3]) -> [f32; D] {
    std::array::from_fn(|axis| vector[axis])
}

pub(crate) fn slab<const D: usize>(x: f32, y: f32) -> Shape<D> {
    Shape::Cuboid(cut([x, y, 20.0]))
}

/// A room of 16 by 14 metres with 36 pegs and boxes, and a shot from near its top.
fn pegs<const D: usize>(dice: &mut Dice) -> Level<D> {
    let from = [dice.within(6.0), dice.between(12.0, 13.0), dice.within(0.3)];
    let velocity = [dice.within(10.0), dice.between(-8.0, 3.0), dice.within(0.3)];
    let mut level = dice.level(from, velocity);
    level.colliders.push(dice.collider(slab(9.0, 0.5), [0.0, -0.5, 0.0], 0.0));
    for side in [-8.5, 8.5] {
        level.colliders.push(dice.collider(slab(0.5, 8.0), [side, 7.0, 0.0], 0.0));
    }
    for cell in 0..36 {
        let (column, row) = ((cell % 6) as f32, (cell / 6) as f32);
        let x = -6.25 + 2.5 * column + dice.within(0.8);
        let center = [x, 1.2 + 1.8 * row + dice.within(0.4), dice.within(0.2)];
        let shape = if dice.between(0.0, 3.0) < 2.0 {
            Shape::Ball(dice.between(0.15, 0.6))
        } else {
            Shape::Cuboid(cut([dice.between(0.2, 0.8), dice.between(0.1, 0.4), 1.5]))
        };
        let angle = if matches!(shape, Shape::Ball(_)) { 0.0 } else { dice.within(PI) };
        level.colliders.push(dice.collider(shape, center, angle));
    }
    level
}

/// A table with four cushions and four posts, with no gravity, and a ball at 0.3 to 2 m/s.
fn table<const D: usize>(dice: &mut Dice) -> Level<D> {
    let (speed, heading) = (dice.between(0.3, 2.0), dice.within(PI));
    let from = [dice.within(0.3), dice.within(0.1), 0.0];
    let mut level = dice.level(from, [speed * heading.cos(), speed * heading.sin(), 0.0]);
    level.gravity = [0.0; D];
    let ball = &mut level.ball;
    (ball.radius, ball.restitution) = (dice.between(0.025, 0.06), dice.between(0.7, 0.95));
    (ball.damping, ball.angular_damping) = (dice.between(0.0, 0.3), dice.between(0.0, 1.0));
    level.rebound_threshold = Some(0.1);
    for side in [-1.0, 1.0] {
        level.colliders.push(dice.collider(slab(1.0, 0.1), [0.0, 0.5 * side, 0.0], 0.0));
        level.colliders.push(dice.collider(slab(0.1, 0.4), [0.9 * side, 0.0, 0.0], 0.0));
        for y in [-0.2, 0.2] {
            let center = [0.55 * side + dice.within(0.05), y + dice.within(0.05), 0.0];
            level.colliders.push(dice.collider(Shape::Ball(0.05), center, 0.0));
        }
    }
    level
}

/// The kinds of [`board`].
pub(crate) const KINDS: [&str; 4] = ["pegs", "sizes", "slow", "settings"];

pub(crate) fn board<const D: usize>(kind: &str, dice: &mut Dice) -> Level<D> {
    match kind {
        "pegs" => pegs(dice),
        // Balls from the size of a pool ball to that of a boulder.
        "sizes" => {
            let (level, radius) = (pegs(dice), 0.028 * 70_f32.powf(dice.between(0.0, 1.0)));
            let factor = radius / level.ball.radius;
            level.scaled(factor)
        }
        "slow" => table(dice),
        _ => {
            let mut level = pegs(dice);
            let ball = &mut level.ball;
            ball.fixed_rotation = dice.within(1.0) < 0.0;
            ball.spin = if ball.fixed_rotation { 0.0 } else { dice.within(20.0) };
            (ball.damping, ball.angular_damping) = (dice.between(0.0, 0.3), dice.between(0.0, 1.0));
            level.continuous = dice.within(1.0) < 0.0;
            level.rebound_threshold = Some(dice.between(-1.0, 3.0).max(0.0));
            level
        }
    }
}
