//! Short scripts on the public API, whose every bit is fixed. Other languages replay them.
//!
//! A hash is 64-bit FNV-1a over each number's little-endian bytes: `f64` for flight, `f32` for a world.

use bolas::{
    Anchor, Cloth, Engine, Fields, Obstacle, Obstacles, Placement, Planet, Prediction, Predictor,
    Result, Rope, Shot, World,
};

struct Hash(u64);

impl Hash {
    fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    fn doubles(&mut self, numbers: &[f64]) {
        numbers.iter().for_each(|number| self.bytes(&number.to_le_bytes()));
    }

    /// Every rope's positions and then its tensions, rope by rope.
    fn world<const D: usize>(&mut self, world: &World<D>) -> Result<()> {
        for rope in world.ropes() {
            let rope = world.rope(rope)?;
            rope.positions()
                .flatten()
                .chain(rope.tensions())
                .for_each(|number| self.bytes(&number.to_le_bytes()));
        }
        Ok(())
    }
}

const DT: f64 = 1.0 / 60.0;

fn flight(hash: &mut Hash, _: usize) -> Result<()> {
    for name in ["ideal", "box2d-2.4", "box2d-3.1", "rapier", "bullet", "chipmunk", "godot"] {
        let engine = Engine::named(name)?.gravity([0.0, -10.0, 0.0]);
        let flight = Shot::new([0.0, 1.0, 0.0], [8.0, 12.0, 3.0]).damping(0.5).flight(&engine)?;
        (0..=240).step_by(8).for_each(|step| hash.doubles(&flight.position(step)));
    }
    Ok(())
}

fn bounces(hash: &mut Hash, _: usize) -> Result<()> {
    let mut obstacles = Obstacles::new();
    obstacles.add(&Obstacle::cuboid([0.0, -1.0], [50.0, 1.0]))?;
    obstacles.add(&Obstacle::ball([3.0, 2.0], 0.5))?;
    let fields = Fields::new().planet(Planet::inverse_square([10.0, 8.0], 40.0));
    let shot = Shot::new([0.0, 5.0], [3.0, 1.0]).radius(0.25).restitution(0.75).friction(0.5);
    let mut path = Prediction::new();
    for name in ["ideal", "box2d-2.4", "box2d-3.1", "rapier", "chipmunk"] {
        let engine = Engine::named(name)?.gravity([0.0, -10.0]);
        Predictor::new(&engine)
            .fields(&fields)
            .obstacles(&obstacles)
            .steps(180)
            .predict_into(&shot, &mut path)?;
        path.positions().iter().for_each(|position| hash.doubles(position));
    }
    Ok(())
}

fn aiming(hash: &mut Hash, _: usize) -> Result<()> {
    let engine = Engine::named("box2d-3.1")?.gravity([0.0, -10.0]);
    for drag in [0.0, 0.015625] {
        let shot = Shot::at([0.0, 1.0]).damping(0.25).drag(drag);
        for solution in shot.aim_at([20.0, 0.0]).speed(24.0).solve(&engine)?.solutions() {
            hash.doubles(&solution.velocity);
            hash.doubles(&[solution.time]);
        }
    }
    Ok(())
}

/// Enough ropes to fill many batches and to wake a second thread.
fn ropes(hash: &mut Hash, threads: usize) -> Result<()> {
    let mut world = World::new([0.0, -10.0, 0.0])?;
    world.set_threads(threads)?;
    for index in 0..150 {
        let z = index as f32;
        let rope = Rope::new([0.0, 0.0, z], [2.0, 0.0, z + 0.5]).segments(8 + index % 50);
        world.add_rope(&rope.weight(-1, z / 8.0).bend(if index % 40 == 0 { 1.0 } else { 0.0 }))?;
    }
    (0..60).try_for_each(|_| world.step(DT))?;
    hash.world(&world)
}

fn contacts(hash: &mut Hash, threads: usize) -> Result<()> {
    let mut world = World::new([0.0, -10.0])?;
    world.set_threads(threads)?;
    world.obstacles_mut().add(&Obstacle::plane([0.0, -2.0], [0.0, 1.0]))?;
    world.obstacles_mut().add(&Obstacle::ball([0.0, -0.5], 0.25))?;
    world
        .obstacles_mut()
        .add(&Obstacle::cuboid([1.5, -1.0], [0.25, 0.25]).velocity([-0.5, 0.0]))?;
    world.add_rope(&Rope::new([-1.5, 0.0], [2.0, 0.0]).segments(40).pins([]).weight(0, 2.0))?;
    world.add_rope(&Rope::new([-1.0, 0.5], [2.0, 0.5]).segments(30).hits_ropes(true))?;
    (0..150).try_for_each(|_| world.step(DT))?;
    hash.world(&world)
}

fn cutting(hash: &mut Hash, threads: usize) -> Result<()> {
    let mut world = World::new([0.0, -10.0])?;
    world.set_threads(threads)?;
    world.set_wind([3.0, 0.0])?;
    world.set_gusts(0.5, 2.0)?;
    let anchor = world.add_anchor(&Anchor::new([0.0, 0.0]))?;
    let tail =
        world.add_rope(&Rope::new([0.0, 0.0], [-1.0, 0.0]).anchor(anchor).bend(1.0).drag(0.25))?;
    let bridge = Rope::new([2.0, 0.0], [6.0, 0.0]).length(5.0).pins([0, -1]).weight(8, 10.0);
    let bridge = world.add_rope(&bridge)?;
    for frame in 1..=120 {
        world.move_anchor(
            anchor,
            Placement::at([frame as f32 / 64.0, 0.0]).angle(frame as f32 / 128.0),
        )?;
        match frame {
            30 => _ = world.cut(bridge, 12)?,
            50 => world.reel(world.rope(bridge)?.particle(0)?, 2.5, 1.0)?,
            90 => _ = world.cut(tail, 15)?,
            _ => {}
        }
        world.advance(0.015625)?;
    }
    hash.world(&world)
}

/// A flag in the wind, and a sheet on a rope that falls on obstacles and is torn.
fn cloth(hash: &mut Hash, threads: usize) -> Result<()> {
    let mut world = World::new([0.0, -10.0, 0.0])?;
    world.set_threads(threads)?;
    world.set_wind([4.0, 0.0, 1.0])?;
    world.obstacles_mut().add(&Obstacle::ball([0.0, -0.75, 0.0], 0.5))?;
    world.obstacles_mut().add(&Obstacle::cuboid([0.75, -0.75, 0.5], [0.25, 0.25, 0.25]))?;
    let flag = Cloth::grid([0.0, 4.0, 0.0], [0.0, -1.0, 0.0], [1.5, 0.0, 0.0], [24, 36]);
    world.add_cloth(&flag.pin_top_edge())?;
    let sheet = Cloth::grid([-1.0, 0.0, -1.0], [2.0, 0.0, 0.0], [0.0, 0.0, 2.0], [15, 15]);
    let sheet = world.add_cloth(&sheet.hits_itself(true))?;
    let rope = world.add_rope(&Rope::new([-2.0, 0.0, -1.0], [-1.0, 0.0, -1.0]).segments(5))?;
    world.join(world.rope(rope)?.particle(-1)?, world.cloth(sheet)?.particle(0)?)?;
    for step in 0..60 {
        if step == 30 {
            world.tear(world.cloth(sheet)?.particle(112)?, [1.0, 0.0, 0.25])?;
        }
        world.step(DT)?;
    }
    for cloth in world.cloths() {
        let positions = world.cloth(cloth)?.positions();
        positions.flatten().for_each(|number| hash.bytes(&number.to_le_bytes()));
    }
    hash.world(&world)
}

/// The text of `hashes.txt`.
pub(crate) fn hashes(threads: usize) -> String {
    type Scenario = fn(&mut Hash, usize) -> Result<()>;
    let scenarios: [(&str, Scenario); 7] = [
        ("flight", flight),
        ("bounces", bounces),
        ("aiming", aiming),
        ("ropes", ropes),
        ("contacts", contacts),
        ("cutting", cutting),
        ("cloth", cloth),
    ];
    let lines = scenarios.map(|(name, run)| {
        let mut hash = Hash::new();
        run(&mut hash, threads).unwrap();
        format!("{name} {:016x}\n", hash.0)
    });
    lines.concat()
}
