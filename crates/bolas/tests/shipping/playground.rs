//! A world with some of everything in it, and a seeded player who meddles with it.

use crate::dice::Dice;
use bolas::*;

#[derive(Clone)]
pub(crate) struct Player {
    dice: Dice,
    pub(crate) anchor: AnchorId,
    pub(crate) body: BodyId,
    frame: usize,
}

pub(crate) fn playground() -> (World<3>, Player) {
    let build = || -> Result<_> {
        let mut world = World::new([0.0, -9.81, 0.0])?;
        let fields = Fields::new()
            .wind([1.0, 0.0, 0.5])
            .planet(Planet::inverse_square([9.0, 0.0, 0.0], 5.0).radius(1.0));
        world.set_fields(&fields.region(Region::ball([0.0, 0.0, 2.0], 1.0, [0.0, 3.0, 0.0])))?;
        let obstacles = world.obstacles_mut();
        let gone = obstacles.add(&Obstacle::ball([0.0; 3], 1.0))?;
        obstacles.add(&Obstacle::plane([0.0, -2.0, 0.0], [0.0, 1.0, 0.0]))?;
        obstacles.add(
            &Obstacle::chain([[1.0, -1.0, -1.0], [1.0, -1.0, 1.0], [2.0, -1.0, 3.0]]).radius(0.1),
        )?;
        obstacles.add(&Obstacle::polygon([
            [3.0, -1.0, 0.0],
            [4.0, -1.0, 0.0],
            [4.0, -1.0, 2.0],
            [3.0, -1.0, 2.0],
        ]))?;
        let lift = [(0.0, [-2.0, -2.0, 0.0]), (9.0, [-2.0, -1.0, 0.0])];
        obstacles.add(&Obstacle::cuboid([0.0; 3], [0.3; 3]).track(lift))?;
        let arm = obstacles.add(&Obstacle::capsule([0.0, -0.3, -0.2], [0.0, -0.3, 0.2], 0.1))?;
        let shape = obstacles.add(&Obstacle::ball([6.0, -0.3, 5.0], 0.2))?;
        obstacles.remove(gone)?;

        let anchor = world.add_anchor(&Anchor::new([0.0; 3]).motion_share(0.8))?;
        world.attach_obstacle(arm, anchor)?;
        world.add_rope(
            &Rope::new([0.0; 3], [-0.8, 0.0, 0.0]).segments(6).anchor(anchor).bend(1.0).pose(0.5),
        )?;
        world
            .add_rope(&Rope::new([-30.0, 0.0, 0.0], [-30.0, -1.0, 0.0]).segments(4).damping(0.0))?;
        world.add_rope(
            &Rope::new([0.0, 0.0, 0.5], [2.0, 0.0, 0.5]).segments(8).pins([]).hits_ropes(true),
        )?;
        let hoist = world.add_rope(&Rope::new([5.0, 1.0, 5.0], [6.0, 0.0, 5.0]).segments(5))?;
        let body = world.add_body(&Body::new([6.0, -0.3, 5.0], 50.0).inertia(1.0))?;
        world.tie(world.rope(hoist)?.particle(-1)?, body)?;
        world.tie_obstacle(shape, body)?;
        let hook = world.add_particle(&Particle::new([0.0, 0.0, -4.0]).pinned(true))?;
        let bob = world.add_particle(&Particle::new([1.0, 0.0, -4.0]))?;
        world.add_stick(&Stick::new(hook, bob))?;
        let cape = Cloth::grid([0.0, 0.0, -0.3], [0.0, 0.0, 0.6], [0.3, -0.5, 0.0], [3, 4]);
        let cape = world.add_cloth(&cape.pin_top_edge().anchor(anchor).max_distance(0.5))?;
        world.tear(world.cloth(cape)?.particle(10)?, [0.0, 0.0, 1.0])?;
        Ok((world, Player { dice: Dice(1), anchor, body, frame: 0 }))
    };
    build().unwrap()
}

impl Player {
    /// Moves the anchor and lets a frame of random length pass.
    pub(crate) fn wander(&mut self, world: &mut World<3>) {
        self.frame += 1;
        let time = self.frame as f32 / 60.0;
        // A triangle wave: a platform's own sine would differ in its last bit.
        let x = (time % 2.0 - 1.0).abs() - 1.0;
        world.move_anchor(self.anchor, Placement::at([x, 0.0, 0.0]).angle(x)).unwrap();
        let elapsed =
            if self.frame.is_multiple_of(997) { 1.0 } else { self.dice.between(0.004, 0.03) };
        world.advance(elapsed).unwrap();
    }

    /// The same, and now and then adds, cuts, reels or removes a rope, or teleports.
    pub(crate) fn play(&mut self, world: &mut World<3>) {
        let count = world.ropes().count();
        let rope = world.ropes().nth(self.dice.between(0.0, count as f32 - 0.01) as usize);
        let from = [self.dice.between(-1.0, 3.0), 0.5, self.dice.between(-1.0, 1.0)];
        let amount = self.dice.between(0.5, 2.0);
        match (self.dice.between(0.0, 120.0) as usize, rope) {
            (0 | 1, Some(rope)) if count > 5 => world.remove_rope(rope).unwrap(),
            (0 | 1, _) => {
                let rope = Rope::new(from, [from[0] + amount, 0.5, from[2]])
                    .segments(8)
                    .weight(-1, amount);
                world
                    .add_rope(&if amount > 1.5 { rope.anchor(self.anchor) } else { rope })
                    .unwrap();
            }
            (2, Some(rope)) if count < 7 => _ = world.cut(rope, 1),
            (3, Some(rope)) => {
                world.reel(world.rope(rope).unwrap().particle(0).unwrap(), amount, 1.0).unwrap()
            }
            (4, _) => world
                .teleport(
                    self.anchor,
                    [(self.frame as f32 / 60.0 % 2.0 - 1.0).abs() - 1.0, 0.0, 0.0],
                    Teleport::Keep,
                )
                .unwrap(),
            _ => {}
        }
        self.wander(world);
    }
}

/// Every number that a game can read from the ropes and cloths, as bits, with their ids.
pub(crate) fn readings<const D: usize>(world: &World<D>) -> Vec<u64> {
    let mut all = Vec::new();
    for id in world.ropes() {
        let rope = world.rope(id).unwrap();
        all.extend(rope.particles().iter().map(|particle| particle.to_bits()));
        all.extend([id.to_bits(), rope.is_asleep().into()]);
        let vectors = rope.positions().chain(rope.drawn_positions()).chain(rope.velocities());
        let forces =
            rope.particles().iter().map(|&particle| world.particle(particle).unwrap().pin_force());
        for number in vectors.chain(forces).flatten().chain(rope.tensions()) {
            assert!(number.is_finite());
            all.push(number.to_bits().into());
        }
    }
    for id in world.cloths() {
        let cloth = world.cloth(id).unwrap();
        all.extend(cloth.particles().iter().map(|particle| particle.to_bits()));
        for number in cloth.drawn_positions().chain(cloth.velocities()).flatten() {
            assert!(number.is_finite());
            all.push(number.to_bits().into());
        }
    }
    all
}
