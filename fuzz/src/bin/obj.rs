#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = std::env::temp_dir().join(format!("bolas-fuzz-{}.obj", std::process::id()));
    std::fs::write(&path, bytes).expect("the temporary folder takes a file");
    let text = format!("gravity = [0, -10, 0]\n[[cloth]]\nmesh = {path:?}\npins = [0]\n");
    if let Ok(scene) = bolas_scene::Scene::read("fuzz.toml", text.as_bytes()) {
        bolas_fuzz::run(&scene);
    }
});
