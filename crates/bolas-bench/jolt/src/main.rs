//! bolas beside Jolt's soft bodies: `cargo run --release`, in this folder.

#[expect(dead_code, reason = "only some of the scenes have a twin in Jolt")]
#[path = "../../src/characters/mod.rs"]
mod characters;
mod compare;
mod garment;
mod peer;
mod strands;
#[expect(dead_code, reason = "only the clock is needed")]
#[path = "../../src/timing.rs"]
mod timing;
#[path = "../../src/turns.rs"]
mod turns;

fn main() {
    compare::print_header();
    strands::run();
    garment::run();
}
