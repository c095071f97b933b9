//! Contacts and constraints never add energy, and take little from a free swing.

use super::dice::Dice;
use super::*;
use bolas::{Body, BodyId, Cloth, Obstacle, Particle, Rope, Stick};

/// A ball above a level sheet of 2 m that is pinned round its rim.
fn ball_and_sheet(
    world: &mut World<3>,
    side: usize,
    ball: &Body<3>,
    at: [f32; 3],
    radius: f32,
) -> BodyId {
    let is_rim = |at: &usize| [at % side, at / side].iter().any(|line| line % (side - 1) == 0);
    let rim = (0..side * side).filter(is_rim).map(|at| at as i32);
    let sheet = Cloth::grid([-1.0, 0.0, -1.0], [2.0, 0.0, 0.0], [0.0, 0.0, 2.0], [side; 2]);
    world.add_cloth(&sheet.pins(rim)).unwrap();
    add_ball(world, ball, at, radius)
}

fn add_ball(world: &mut World<3>, ball: &Body<3>, at: [f32; 3], radius: f32) -> BodyId {
    let body = world.add_body(ball).unwrap();
    let shape = world.obstacles_mut().add(&Obstacle::ball(at, radius)).unwrap();
    world.tie_obstacle(shape, body).unwrap();
    body
}

#[test]
fn a_ball_never_rises_past_its_drop_nor_falls_through() {
    for (side, mass, height) in
        [(9, 0.43, 1.0), (13, 0.43, 2.0), (16, 2.0, 1.0), (25, 0.1, 3.0), (20, 30.0, 0.5)]
    {
        let (mut world, at) = (solid(), [0.05, height, 0.03]);
        let ball = ball_and_sheet(&mut world, side, &Body::new(at, mass), at, 0.11);
        for _ in 0..200 {
            run(&mut world, 1);
            let [x, y, z] = world.body(ball).unwrap().placement().position();
            assert!(y <= height + 0.01 && (y > -0.7 || x.abs().max(z.abs()) > 0.8), "{side}: {y}");
        }
    }
}

#[test]
fn a_net_stops_a_ball_and_adds_no_speed() {
    for (side, mass, speed, radius) in [
        (17, 0.43, 10.0, 0.11),
        (17, 0.43, 26.0, 0.11),
        (12, 0.43, 35.0, 0.11),
        (25, 0.06, 35.0, 0.11),
        (25, 0.06, 50.0, 0.033),
        (17, 0.003, 30.0, 0.02),
        (17, 7.0, 12.0, 0.11),
    ] {
        let (mut world, at) = (World::new([0.0; 3]).unwrap(), [0.05, 1.0, 0.03]);
        let ball = Body::new(at, mass).velocity([0.0, -speed, 0.0]);
        let ball = ball_and_sheet(&mut world, side, &ball, at, radius);
        for _ in 0..30 {
            run(&mut world, 1);
            let ball = world.body(ball).unwrap();
            assert!(
                size(ball.velocity()) <= 1.001 * speed && ball.placement().position()[1] > -1.0,
                "{side} {mass} {speed}"
            );
        }
    }
}

#[test]
fn a_particle_that_clips_an_edge_gains_no_speed() {
    for (overlap, speed) in
        [0.2, 0.45, 0.7].into_iter().flat_map(|own| [3.0, 6.0, 12.0].map(|speed| (own, speed)))
    {
        for gap in (0..20_u8).map(|part| 0.05 + speed * DT as f32 * f32::from(part) / 20.0) {
            let (mut world, radius) = (World::new([0.0; 2]).unwrap(), 0.02);
            world
                .obstacles_mut()
                .add(&Obstacle::cuboid([1.0, -1.0], [1.0; 2]).friction(0.0))
                .unwrap();
            let ball = Particle::new([radius * (overlap - 1.0), gap]).radius(radius);
            let ball = world.add_particle(&ball.velocity([0.0, -speed])).unwrap();
            run(&mut world, 10);
            assert!(size(velocity(&world, ball)) <= 1.005 * speed, "{overlap} {speed} {gap}");
        }
    }
}

#[test]
fn a_whirled_weight_keeps_its_energy() {
    for (length, speed, segments) in
        [(0.5, 15.0, 20), (0.5, 15.0, 4), (1.0, 20.0, 10), (2.0, 12.0, 30)]
    {
        let mut world = World::new([0.0; 2]).unwrap();
        let rope = Rope::new([0.0; 2], [length, 0.0]).segments(segments).mass(0.05).weight(-1, 1.0);
        let rope = world.add_rope(&rope.damping(0.0).internal_damping(0.0)).unwrap();
        for at in 1..=segments {
            let id = particle(&world, rope, at as i32);
            world.set_velocity(id, [0.0, speed * at as f32 / segments as f32]).unwrap();
        }
        run(&mut world, 600);
        let kept = (size(velocity(&world, particle(&world, rope, -1))) / speed).powi(2);
        assert!((0.9..=1.0).contains(&kept), "{kept} at {length} m and {speed} m/s");
    }
}

/// Things that start clear of each other and of the obstacles, with nothing that drives them.
struct Scene {
    world: World<3>,
    particles: Vec<ParticleId>,
    bodies: Vec<(BodyId, f32)>,
}

impl Scene {
    fn random(dice: &mut Dice) -> Self {
        let mut scene = Self { world: solid(), particles: Vec::new(), bodies: Vec::new() };
        scene.world.obstacles_mut().add(&Obstacle::plane([0.0; 3], [0.0, 1.0, 0.0])).unwrap();
        for _ in 0..dice.below(4) {
            let (at, half) =
                ([dice.between(-1.0, 1.0), 1.0, dice.between(-0.3, 0.3)], dice.between(0.03, 0.5));
            let shapes = [
                Obstacle::ball(at, half),
                Obstacle::cuboid(at, [half, half, 2.0]),
                Obstacle::capsule([at[0], 1.2, -2.0], [at[0], 1.2, 2.0], half / 2.0),
            ];
            scene
                .world
                .obstacles_mut()
                .add(&shapes[dice.below(3)].clone().friction(dice.between(0.0, 0.6)))
                .unwrap();
        }
        match dice.below(4) {
            0 => scene.add_sheet(dice),
            1 => scene.add_net(dice),
            _ => {
                (0..=dice.below(3)).for_each(|layer| scene.add_rope(dice, 2.0 + 0.3 * layer as f32))
            }
        }
        if dice.below(3) > 0 {
            let (at, mass) = ([dice.between(-0.3, 0.3), 3.5, 0.02], dice.between(-3.0, 2.0).exp());
            let ball =
                Body::new(at, mass).radius(0.2).velocity([0.0, -dice.between(0.0, 15.0), 0.0]);
            scene.bodies.push((add_ball(&mut scene.world, &ball, at, 0.2), mass));
        }
        scene
    }

    fn add_rope(&mut self, dice: &mut Dice, height: f32) {
        let (half, skew) = (dice.between(0.8, 1.6), dice.between(-0.5, 0.5));
        let rope =
            Rope::new([-half, height, -skew], [half, height, skew]).segments(6 + dice.below(30));
        let rope = rope.pins([0].into_iter().take(dice.below(2))).hits_ropes(dice.below(2) == 0);
        let rope =
            rope.weight(-1, [0.0, 1.0, 40.0][dice.below(3)]).bend([0.0, 0.0, 0.5][dice.below(3)]);
        let rope = self.world.add_rope(&rope.damping(0.0)).unwrap();
        self.particles.extend(self.world.rope(rope).unwrap().particles());
    }

    fn add_sheet(&mut self, dice: &mut Dice) {
        let side = 6 + dice.below(12);
        let sheet = Cloth::grid([-1.0, 2.0, -1.0], [2.0, 0.0, 0.0], [0.0, 0.0, 2.0], [side; 2]);
        let corners = [0, -1, side as i32 - 1, -(side as i32)].into_iter().take(dice.below(5));
        let sheet = sheet.pins(corners).weight((side * side / 2) as i32, [0.0, 3.0][dice.below(2)]);
        let sheet = self.world.add_cloth(&sheet.damping(0.0).drag(0.0)).unwrap();
        self.particles.extend(self.world.cloth(sheet).unwrap().particles());
    }

    fn add_net(&mut self, dice: &mut Dice) {
        let (side, load, pins) =
            (4 + dice.below(12), [0.01, 20.0][dice.below(2)], 1 + dice.below(2));
        for at in 0..side * side {
            let [x, z] =
                [at % side, at / side].map(|line| 2.0 * line as f32 / (side - 1) as f32 - 1.0);
            let knot =
                Particle::new([x, 2.0, z]).mass(if at + 1 == side * side { load } else { 0.01 });
            let knot = knot.radius(0.02).pinned([0, side - 1][..pins].contains(&at));
            self.particles.push(self.world.add_particle(&knot).unwrap());
            for before in
                [(at % side > 0).then(|| at - 1), at.checked_sub(side)].into_iter().flatten()
            {
                self.world
                    .add_stick(&Stick::new(self.particles[before], self.particles[at]))
                    .unwrap();
            }
        }
    }

    /// The energy of motion and of height. That of bending and of a body's spin starts at 0, and can
    /// only have come out of these.
    fn energy(&self) -> f32 {
        let each = |mass: f32, place: [f32; 3], velocity| {
            mass * (G * place[1] + size(velocity).powi(2) / 2.0)
        };
        let particles = self.particles.iter().map(|&id| self.world.particle(id).unwrap());
        let bodies = self.bodies.iter().map(|&(id, mass)| (self.world.body(id).unwrap(), mass));
        let particles = particles.map(|own| each(own.mass(), own.position(), own.velocity()));
        let bodies =
            bodies.map(|(own, mass)| each(mass, own.placement().position(), own.velocity()));
        particles.chain(bodies).sum()
    }
}

#[test]
fn no_random_scene_gains_energy() {
    // The last two strike a box's edge with a loaded net, and a taut rope with a fast ball.
    for seed in (0..100).chain([170, 1105]) {
        let mut scene = Scene::random(&mut Dice(seed));
        let start = scene.energy();
        for step in 0..150 {
            run(&mut scene.world, 1);
            assert!(scene.energy() <= 1.01 * start, "seed {seed}, step {step}");
        }
    }
}
