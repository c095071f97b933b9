//! Whether a small change to a scene makes a large change to its cost.

use crate::characters::clip::{DT, Limb, Transform, noise};
use crate::characters::props;
use crate::characters::stage::Stage;
use crate::turns::{Contender, in_turn};
use bolas::{Cloth, ClothId, Rope, World};
use glam::{Vec3, vec3};

const STEPS: usize = 180;
const ROPES: usize = 400;
const SEGMENTS: usize = 24;
/// The curtain's vertices along each side.
const SIDE: i32 = 40;
/// The step in which the curtain is first disturbed.
const EVENT: usize = 60;

/// A rope's ends. It starts 45 degrees from hanging, and swings a metre from its neighbours.
fn ends(index: usize) -> [Vec3; 2] {
    let top = Vec3::Z * index as f32;
    [top, top + vec3(1.0, -1.0, 0.0) * (1.4 + 0.5 * noise(index))]
}

fn swinging(change: fn(Rope<3>) -> Rope<3>) -> Stage<'static> {
    let mut stage = Stage::still();
    for [top, bottom] in (0..ROPES).map(ends) {
        stage.add_rope(change(Rope::new(top, bottom).segments(SEGMENTS)));
    }
    stage
}

/// The same ropes, each made of two halves.
fn joined() -> Stage<'static> {
    let mut stage = Stage::still();
    for [top, bottom] in (0..ROPES).map(ends) {
        let half = |from, to| Rope::new(from, to).segments(SEGMENTS / 2).mass(0.5);
        let upper = stage.add_rope(half(top, top.midpoint(bottom)));
        let lower = stage.add_rope(half(top.midpoint(bottom), bottom).pins([]));
        let [from, to] = [(upper, -1), (lower, 0)].map(|(rope, at)| {
            stage.world.rope(rope).and_then(|rope| rope.particle(at)).expect("its own rope")
        });
        stage.world.join(from, to).expect("the join is valid");
    }
    stage
}

fn print_ropes() {
    let records = in_turn(
        STEPS,
        &[
            &|| Box::new(swinging(|rope| rope)),
            &|| Box::new(swinging(|rope| rope.bend(0.0001))),
            &|| Box::new(joined()),
            &|| Box::new(swinging(|rope| rope.hits_ropes(true))),
        ],
    );
    println!(
        "| {ROPES} ropes | Mean, ms | Worst, ms | Stretch | Times plain |\n|---|---|---|---|---|"
    );
    let names = ["Plain", "`bend(0.0001)`", "A `join` in each", "`hits_ropes`, with nothing near"];
    for (name, record) in names.iter().zip(&records) {
        println!("| {name} | {} | {} |", record.cells(), record.times(&records[0]));
    }
}

fn print_heaps() {
    let records =
        in_turn(props::STEPS, &[&|| Box::new(props::heap(30)), &|| Box::new(props::heap(300))]);
    println!("\n| Heap | Mean, ms | Worst, ms | Stretch | Times 30 ropes |\n|---|---|---|---|---|");
    for (ropes, record) in [30, 300].iter().zip(&records) {
        println!("| {ropes} ropes | {} | {} |", record.cells(), record.times(&records[0]));
    }
}

/// Acts on a cloth just before the step with this number.
type Disturbance = fn(&mut World<3>, ClothId, usize);

/// A hanging cloth. What is done to it is timed with the step.
struct Curtain<'a> {
    stage: Stage<'a>,
    cloth: ClothId,
    disturb: Disturbance,
}

impl<'a> Curtain<'a> {
    fn new(mut stage: Stage<'a>, disturb: Disturbance) -> Self {
        let sheet =
            Cloth::grid([-1.0, 1.0, 0.0], [2.0, 0.0, 0.0], [0.0, -2.0, 0.0], [SIDE as usize; 2]);
        let cloth = stage.add_cloth(sheet.pin_top_edge());
        Self { stage, cloth, disturb }
    }
}

impl Contender for Curtain<'_> {
    fn step(&mut self, frame: usize) {
        (self.disturb)(&mut self.stage.world, self.cloth, frame);
        self.stage.step(frame);
    }

    fn stretch(&self) -> f64 {
        self.stage.stretch()
    }
}

/// Lengthens a level slit in the middle by one vertex a step, for ten steps.
fn tear(world: &mut World<3>, cloth: ClothId, frame: usize) {
    if (EVENT..EVENT + 10).contains(&frame) {
        let vertex = SIDE * SIDE / 2 + SIDE / 2 - 5 + (frame - EVENT) as i32;
        let particle = world.cloth(cloth).and_then(|cloth| cloth.particle(vertex));
        let tore = particle.and_then(|particle| world.tear(particle, [0.0, 1.0, 0.0]));
        assert!(tore.expect("its own vertex"), "the vertex has faces on both sides");
    }
}

/// Gives the middle vertex a speed of 10 m/s.
fn strike(world: &mut World<3>, cloth: ClothId, frame: usize) {
    if frame == EVENT {
        let particle = world.cloth(cloth).and_then(|cloth| cloth.particle(SIDE * (SIDE + 1) / 2));
        let particle = particle.expect("its own vertex");
        let mass = world.particle(particle).expect("its own particle").mass();
        world.push(particle, [0.0, 0.0, 10.0 * mass]).expect("the impulse is valid");
    }
}

fn print_events() {
    let ball_at = |frame: usize| vec3(0.0, -0.4, 5.0 * DT * (frame as f32 - EVENT as f32));
    let flight: Vec<_> = (0..=STEPS).map(|frame| vec![Transform::at(ball_at(frame))]).collect();
    let with_ball = || {
        let mut stage = Stage::new(&flight, 1.0);
        stage.add_limbs(&[Limb { bone: 0, ends: [Vec3::ZERO; 2], radius: 0.15 }]);
        stage
    };
    let records = in_turn(
        STEPS,
        &[
            &|| Box::new(Curtain::new(Stage::still(), |_, _, _| {})),
            &|| Box::new(Curtain::new(Stage::still(), tear)),
            &|| Box::new(Curtain::new(Stage::still(), strike)),
            &|| Box::new(Curtain::new(with_ball(), |_, _, _| {})),
        ],
    );
    println!(
        "\n| A {SIDE}x{SIDE} curtain | Mean, ms | Worst, ms | Worst, in calm steps |\n|---|---|---|---|"
    );
    let names = ["Calm", "Torn", "Struck at one vertex", "Hit by a ball"];
    for (name, record) in names.iter().zip(&records) {
        let (mean, worst) = (record.mean() * 1e3, record.worst() * 1e3);
        println!("| {name} | {mean:.3} | {worst:.3} | {:.1} |", record.worst() / records[0].mean());
    }
}

/// What the world alone holds after a second.
fn bytes_a_particle(build: impl Fn() -> Stage<'static>) -> f64 {
    let mut particles = 0;
    let memory = allocation_counter::measure(|| {
        let mut stage = build();
        (1..=60).for_each(|frame| stage.step(frame));
        let world = stage.world;
        let ropes = world.ropes().map(|id| world.rope(id).map(|rope| rope.particles().len()));
        let cloths = world.cloths().map(|id| world.cloth(id).map(|cloth| cloth.particles().len()));
        particles = ropes.chain(cloths).map(|count| count.expect("its own")).sum();
        std::mem::forget(world);
    });
    memory.bytes_current as f64 / particles as f64
}

fn print_memory() {
    let plain = bytes_a_particle(|| swinging(|rope| rope));
    let rods = bytes_a_particle(|| swinging(|rope| rope.bend(1.0)));
    let cloth = bytes_a_particle(|| Curtain::new(Stage::still(), |_, _, _| {}).stage);
    println!(
        "\nBytes a particle: {plain:.0} in plain ropes, {rods:.0} in stiff ones, {cloth:.0} in the curtain."
    );
}

pub(crate) fn run() {
    print_ropes();
    print_events();
    print_memory();
    print_heaps();
}
