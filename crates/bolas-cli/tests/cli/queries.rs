//! `bolas predict`, `aim`, `engines` and `completions`.

use crate::{Folder, assert_near};

const WALL: &str = r#"
gravity = [0, 0]
steps = 60
engine = "physx"
collider = [{ name = "wall", shape = "plane", point = [5.5, 0], normal = [-1, 0] }]
rope = [{ from = [0, 0], to = [1, 0] }]
"#;

#[test]
fn predict_follows_the_engines_formula_and_takes_negative_numbers() {
    let words =
        "predict --engine BOX2D-2.4 --gravity 0,-10 --from -1,0 --velocity -10,10 --steps 120";
    let report = Folder::new().run(&format!("{words} --json")).json();
    assert_near(&report["shots"][0]["positions"][120], &[-21.0, -1.0 / 6.0], 1e-9);

    let table = Folder::new().run(&format!("{words} --every 50")).text();
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows[0], ["step", "time", "x", "y", "vx", "vy"]);
    assert_eq!(
        rows.iter().map(|row| row[0]).collect::<Vec<_>>(),
        ["step", "0", "50", "100", "120"]
    );
    assert_eq!(rows[4][2..4], ["-21.000000", "-0.166667"]);
}

#[test]
fn predict_takes_a_scenes_world_and_flags_override_it() {
    let folder = Folder::new().with("wall.toml", WALL);
    let words = "predict --scene wall.toml --from 0,0 --velocity 10,5 --radius 0.5 --restitution 0.8 --friction 0";
    let report = folder.run(&format!("{words} --engine ideal --json")).json();
    assert_near(&report["shots"][0]["positions"][60], &[1.0, 5.0], 1e-9);
    assert_eq!(report["ropes"], serde_json::json!([]));

    let table = folder.run(words).text();
    assert!(table.contains("hits wall") && table.contains("no contact rule for physx"), "{table}");
    let report = folder.run(&format!("{words} --max-speed 1 --json")).json();
    assert!(report["engine"].as_str().unwrap().starts_with("physx"));
    assert_eq!(report["shots"][0]["hits"], serde_json::json!([]));
}

#[test]
fn a_wrong_flag_is_named() {
    let cases = [
        ("--engine rapeir", ["--engine", "`rapier`"]),
        ("--radius -1", ["--radius", "at least 0"]),
        ("--dt 1/0", ["--dt", "`1/0`"]),
        ("--wind 1,2,3", ["--", "2D or 3D"]),
        ("--gravity-scale nan", ["--gravity-scale", "`nan`"]),
        ("--substeps 5000 --engine rapier", ["--substeps", "limit"]),
        ("--dampng 1", ["--dampng", "--damping"]),
    ];
    for (flags, words) in cases {
        Folder::new()
            .run(&format!("predict --from 0,0 --velocity 1,1 {flags}"))
            .assert_refused(&words);
    }
}

#[test]
fn engines_and_completions_list_every_engine() {
    let [table, script] =
        ["engines", "completions bash"].map(|words| Folder::new().run(words).text());
    for info in bolas::engines() {
        assert!(
            table
                .lines()
                .any(|line| line.starts_with(info.name()) && line.ends_with(info.checked()))
        );
        assert!(script.contains(info.short_name()));
    }
    assert!(script.contains("--gravity-scale"));
}

#[test]
fn aim_prints_a_row_for_each_arc_quickest_first() {
    let table = Folder::new().run("aim --gravity 0,-10 --from 0,0 --to 0,10 --speed 20").text();
    let rows: Vec<_> = table.lines().collect();
    assert!(rows.len() == 3 && rows[0].starts_with("velocity"), "{table}");
    assert!(
        rows[1].starts_with("(0, 20)")
            && rows[1].contains("0.585786")
            && rows[2].contains("3.414214")
    );
}

#[test]
fn an_aim_out_of_range_exits_with_one_and_still_reports() {
    let (folder, words) = (Folder::new(), "aim --gravity 0,-10 --from 0,0 --to 11,0 --speed 10");
    let outcome = folder.run(&format!("{words} --longest-range -o out.json -o out.svg"));
    assert_eq!(outcome.status, 1);
    for said in ["no solution", "closest", "lands at (10, 0)"] {
        assert!(outcome.out.contains(said), "{}", outcome.out);
    }
    let report: serde_json::Value = serde_json::from_str(&folder.read("out.json")).unwrap();
    assert_eq!(report["aims"][0]["reason"], "out_of_range");
    assert!(folder.read("out.svg").contains("closest"));
}

#[test]
fn aim_needs_exactly_one_thing_to_aim_by() {
    let (folder, words) = (Folder::new(), "aim --from 0,0 --to 5,0");
    folder.run(words).assert_refused(&["`speed`", "`least_speed`"]);
    folder.run(&format!("{words} --speed 9 --apex 2")).assert_refused(&["--apex", "`speed`"]);
    folder.run(&format!("{words} --angle 120")).assert_refused(&["--angle", "90 degrees"]);
    let report = folder.run(&format!("{words} --gravity 0,-10 --least-speed --json")).json();
    assert_near(&report["aims"][0]["solutions"][0]["velocity"], &[5.0, 5.0], 1e-4);
}
