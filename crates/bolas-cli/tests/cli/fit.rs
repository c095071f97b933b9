//! `bolas fit`, from a log to a scene that uses its table.

use crate::{Folder, assert_near};

/// A flight under the textbook's semi-implicit Euler step at 50 Hz, with damping 0.3.
fn flight([mut vx, mut vy]: [f64; 2]) -> Vec<[f64; 4]> {
    let (mut x, mut y) = (0.0, 1.0);
    let step = |_| {
        let row = [x, y, vx, vy];
        (vx, vy) = (vx * (1.0 - 0.3 * 0.02), (vy - 9.81 * 0.02) * (1.0 - 0.3 * 0.02));
        (x, y) = (x + 0.02 * vx, y + 0.02 * vy);
        row
    };
    (0..=100).map(step).collect()
}

fn log(header: &str, row: impl Fn(usize, [f64; 4]) -> String) -> String {
    let rows =
        flight([8.0, 12.0]).into_iter().enumerate().map(|(step, state)| row(step, state) + "\n");
    format!("{header}\n{}", rows.collect::<String>())
}

fn by_time() -> String {
    let row = |step, [x, y, vx, vy]: [f64; 4]| {
        format!("{:.2};{x:.6};{y:.6};{vx:.6};{vy:.6}", step as f64 / 50.0)
    };
    log("Time;X;Y;VX;VY", row).replace('.', ",")
}

#[track_caller]
fn assert_predicts_another_throw(table: &str) {
    let scene =
        format!("gravity = [0, -9.81]\n{table}[[shot]]\nfrom = [0, 1]\nvelocity = [-3, 20]");
    let report = Folder::new().run_with_input("run - --json", &scene).json();
    assert_eq!(report["dt"], 0.02);
    assert_near(&report["shots"][0]["positions"][100], &flight([-3.0, 20.0])[100][..2], 1e-4);
}

#[test]
fn the_printed_table_pasted_into_a_scene_predicts_another_throw() {
    let outcome = Folder::new().with("log.csv", &by_time()).run("fit log.csv --gravity 0,-9.81");
    assert!(outcome.err.starts_with("residual "), "{}", outcome.err);
    assert_predicts_another_throw(&outcome.text());
}

#[test]
fn lines_copied_from_godots_or_robloxs_console_are_fitted() {
    let godot = log("", |step, [x, y, vx, vy]| {
        format!("{:.2}({x:.6}, {y:.6}, 0.0)({vx:.6}, {vy:.6}, 0.0)", step as f64 / 50.0)
    });
    let roblox = log("time,x,y,z,vx,vy,vz", |step, [x, y, vx, vy]| {
        let time = step as f64 / 50.0;
        format!("  {time:.6},{x:.6},{y:.6},0,{vx:.6},{vy:.6},0  -  Server - Script:6")
    });
    for text in [godot, roblox] {
        let outcome = Folder::new().run_with_input("fit - --gravity 0,-9.81,0", &text);
        assert_predicts_another_throw(&outcome.text());
    }
}

#[test]
fn positions_alone_need_the_launch_velocity() {
    let folder = Folder::new()
        .with("log.csv", &log("step,x,y", |step, [x, y, ..]| format!("{step},{x},{y}")));
    let command = "fit log.csv --gravity 0,-9.81 --dt 1/50";
    folder.run(command).assert_refused(&["log.csv", "Box2D from Chipmunk", "--velocity"]);
    assert_predicts_another_throw(&folder.run(&format!("{command} --velocity 8,12")).text());
}

#[test]
fn a_fitted_engine_refuses_another_step_and_a_shots_own_damping() {
    let folder = Folder::new();
    let table = folder.run_with_input("fit - --gravity 0,-9.81", &by_time()).text();
    let folder =
        folder.with("engine.toml", &table).with("other.toml", &format!("dt = 0.01\n{table}"));
    folder.run("run other.toml").assert_refused(&["other.toml:1", "`dt`"]);
    folder
        .run("predict --scene engine.toml --from 0,0 --velocity 1,1 --damping 0.1")
        .assert_refused(&["--damping"]);
}

#[test]
fn the_commands_own_csv_is_a_log_that_it_can_fit() {
    let folder = Folder::new();
    let throw = "--engine physx --dt 1/50 --damping 0.3 --from 0,1 --velocity 8,12";
    folder.run(&format!("predict {throw} -o throw.csv")).text();
    assert_predicts_another_throw(&folder.run("fit throw.csv --gravity 0,-9.81").text());
}

#[test]
fn the_log_at_fault_is_named_among_several() {
    let folder = Folder::new()
        .with("good.csv", &by_time())
        .with("short.csv", "x,y,vx,vy\n0,0,1,1\n1,1,1,0.9");
    let outcome = folder.run("fit good.csv short.csv --gravity 0,-9.81");
    outcome.assert_refused(&["number 2 is too short", "log number 2: short.csv"]);
}
