#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(scene) = bolas_scene::Scene::read("fuzz.toml", bytes) {
        bolas_fuzz::run(&scene);
    }
});
