//! `bolas formula`. `cargo xtask test-c` runs what it prints, in each language.

use crate::Folder;

const LANGUAGES: [(&str, &str); 3] = [("lua", "-- "), ("gdscript", "# "), ("csharp", "// ")];

#[test]
fn the_code_holds_the_librarys_coefficients_to_the_last_digit() {
    let engine = bolas::Engine::<2>::named("rapier").unwrap().dt(0.02).substeps(2);
    for (language, _) in LANGUAGES {
        let flags = "--engine rapier --dt 0.02 --substeps 2 --damping 0.3";
        let code = Folder::new().run(&format!("formula {language} {flags}")).text();
        for number in engine.coefficients(Some(0.3)).unwrap() {
            assert!(code.contains(&format!(" {number:?}")), "no {number} in {code}");
        }
    }
}

#[test]
fn gravity_is_scaled_and_sets_the_dimension() {
    let code =
        |flags| Folder::new().run(&format!("formula gdscript --engine godot {flags}")).text();
    assert!(code("").contains("Vector2(0.0, 980.0)"));
    assert!(code("--gravity 0,-10,1 --gravity-scale -2").contains("Vector3(0.0, 20.0, -2.0)"));
}

#[test]
fn a_speed_cap_is_noted_in_the_code_and_beside_it() {
    // Box2D 2 moves a body at most 2 m a step.
    let capped = Folder::new().run("formula lua --engine box2d-2.4 --dt 1/50 --length-unit 30");
    assert!(capped.err.contains("caps speed at 3000 units/s"), "{}", capped.err);
    assert!(capped.text().contains("-- Note: the engine caps speed at 3000 units/s"));
    let free = Folder::new().run("formula lua --engine godot");
    assert_eq!(free.err, "");
    assert!(!free.text().contains("Note"));
}

#[test]
fn what_is_not_linear_is_refused_by_name() {
    let folder = Folder::new()
        .with("planet.toml", "steps = 5\n[[planet]]\nposition = [0, 0]\ngm = 1")
        .with("region.toml", "[[region]]\nshape = 'circle'");
    for (flags, words) in [
        ("--drag 0.1", &["--drag", "not linear"][..]),
        ("--engine phaser-arcade --deceleration 5", &["--deceleration", "not linear"]),
        ("--scene planet.toml", &["planet.toml:2", "`planet` is not linear"]),
        ("--scene region.toml", &["region.toml:1", "`region` is not linear"]),
        ("--engine godot --damping 60", &["damping stops a body"]),
        ("--damping -1", &["--damping"]),
        ("--gravity 0,1e30 --gravity-scale 1e30", &["--gravity-scale"]),
    ] {
        folder.run(&format!("formula lua {flags}")).assert_refused(words);
    }
    folder.run("formula lua --drag 0 --wind 3,0").text();
    folder.run("formula python").assert_refused(&["gdscript"]);
}

#[test]
fn a_scenes_colliders_are_noted() {
    let outcome = Folder::new().run_with_input("formula C# --scene -", &crate::shipped("pegs"));
    assert!(outcome.err.contains("colliders"), "{}", outcome.err);
    assert!(outcome.text().contains("public static class Flight"));
}

#[test]
fn a_name_must_be_one_that_the_code_can_have() {
    let folder = Folder::new();
    assert!(folder.run("formula luau --name Grenade_2").text().ends_with("return Grenade_2\n"));
    for name in ["end", "2nd", "A;B", "Ball()", "Größe", "Position", "System", "Vector3", "A"] {
        folder.run(&format!("formula csharp --name {name}")).assert_refused(&["--name"]);
    }
}

#[cfg(unix)]
#[test]
fn a_path_stays_inside_its_comment() {
    let path = "a\nb\rc\u{85}d\u{2028}e\u{2029}{Name}<3d>é.toml";
    let folder = Folder::new().with(path, "engine = 'godot'");
    for (language, comment) in LANGUAGES {
        let output = folder.command(&format!("formula {language} --scene")).arg(path).output();
        let code = String::from_utf8(output.unwrap().stdout).unwrap();
        let escaped = r"'a\nb\rc\u{85}d\u{2028}e\u{2029}{Name}<3d>é.toml'";
        let line = format!("{comment}Written by: bolas formula {language} --scene {escaped}");
        assert_eq!(code.lines().nth(1), Some(&*line));
    }
}

#[test]
fn a_file_is_replaced_only_by_finished_code_of_its_own_language() {
    let folder = Folder::new().with("Flight.cs", "mine");
    folder.run("formula lua -o Flight.cs").assert_refused(&[".lua or .luau"]);
    folder.run("formula csharp --drag 1 -o Flight.cs").assert_refused(&["--drag"]);
    assert_eq!(folder.read("Flight.cs"), "mine");
    assert_eq!(folder.run("formula csharp -o Flight.cs").text(), "wrote Flight.cs\n");
    assert!(folder.read("Flight.cs").contains("public static class Flight"));
}
