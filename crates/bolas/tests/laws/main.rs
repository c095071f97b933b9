//! Laws of mechanics that ropes and cloth must obey under load, each over a range of its arguments.

mod company;
#[path = "../support/dice.rs"]
mod dice;
mod edges;
mod energy;
mod eyelets;
mod passing;
mod starting;
mod winches;

use bolas::{Event, ParticleId, RopeId, World};

const G: f32 = 9.81;
const DT: f64 = 1.0 / 60.0;

fn flat() -> World<2> {
    World::new([0.0, -G]).unwrap()
}

fn solid() -> World<3> {
    World::new([0.0, -G, 0.0]).unwrap()
}

fn run<const D: usize>(world: &mut World<D>, steps: usize) {
    (0..steps).for_each(|_| world.step(DT).unwrap());
}

fn size<const D: usize>(vector: [f32; D]) -> f32 {
    distance(vector, [0.0; D])
}

fn distance<const D: usize>(a: [f32; D], b: [f32; D]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}

fn particle<const D: usize>(world: &World<D>, rope: RopeId, index: i32) -> ParticleId {
    world.rope(rope).unwrap().particle(index).unwrap()
}

fn position<const D: usize>(world: &World<D>, particle: ParticleId) -> [f32; D] {
    world.particle(particle).unwrap().position()
}

fn velocity<const D: usize>(world: &World<D>, particle: ParticleId) -> [f32; D] {
    world.particle(particle).unwrap().velocity()
}

fn pin_force<const D: usize>(world: &World<D>, particle: ParticleId) -> f32 {
    size(world.particle(particle).unwrap().pin_force())
}

fn stretch<const D: usize>(world: &World<D>, rope: RopeId) -> f32 {
    let rope = world.rope(rope).unwrap();
    rope.length() / rope.rest_length() - 1.0
}

fn stalls<const D: usize>(world: &World<D>) -> usize {
    world.events().iter().filter(|event| matches!(event, Event::WinchStalled { .. })).count()
}

#[track_caller]
fn assert_close(got: f32, wanted: f32, share: f32) {
    assert!(
        (got - wanted).abs() <= share * wanted.abs(),
        "{got} is not within {share} of {wanted}"
    );
}
