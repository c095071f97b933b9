#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut world = bolas::World::new([0.0; 3]).expect("gravity is valid");
    _ = world.restore(bytes);
    // With a true checksum, so that the reader behind it is reached.
    let mut forged = bytes[..bytes.len().saturating_sub(4)].to_vec();
    forged.extend(crc32fast::hash(&forged).to_le_bytes());
    if world.restore(&forged).is_err() {
        return;
    }
    for _ in 0..2 {
        world.step(1.0 / 60.0).expect("the step is valid");
    }
    for rope in world.ropes().map(|id| world.rope(id).expect("a listed rope exists")) {
        assert!(rope.positions().flatten().all(f32::is_finite));
    }
    if let Some(rope) = world.ropes().last() {
        _ = world.cut(rope, 0);
    }
    world.restore(&world.save()).expect("what was saved opens");
});
