//! `bolas run`: its summary, its files, and what a failure leaves behind.

use crate::Folder;

const SCENE: &str = r#"
steps = 4
shot = [{ name = "=cmd(), \"x\"\nv 9 9 9", from = [0, 1], velocity = [8, 12] }]
rope = [{ from = [0, 0], to = [2, 0], segments = 2 }]
"#;

fn folder() -> Folder {
    Folder::new().with("scene.toml", SCENE)
}

#[test]
fn equal_runs_give_equal_bytes_from_a_file_from_standard_input_and_into_a_file() {
    let folder = folder();
    let printed = folder.run("run scene.toml --json --threads 1 -o out.JSON").text();
    assert_eq!(printed, folder.run_with_input("run - --json --threads 8", SCENE).text());
    assert_eq!(printed, folder.read("out.JSON"));
}

#[test]
fn the_summary_names_each_thing_on_one_line() {
    let summary = folder().run("run scene.toml --steps 60").text();
    let lines: Vec<_> = summary.lines().collect();
    assert_eq!(lines[0], "60 steps of 1/60 s (1 s) in 2D, gravity (0, -9.81)");
    assert!(lines[1].starts_with("shot 0") && lines[1].ends_with("ends at (8, 8.095) under ideal"));
    assert!(lines[2].starts_with("rope 0: 2 segments") && lines.len() == 3, "{summary}");
}

#[test]
fn csv_has_the_reports_numbers_and_keeps_a_name_as_text() {
    let folder = folder();
    let report = folder.run("run scene.toml --every 3 --json -o out.csv").json();
    let text = folder.read("out.csv");
    assert!(text.starts_with("kind,index,name,part,step,time,x,y,vx,vy,tension\n"));
    let rows: Vec<_> =
        csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 5 + 3 * 3);
    assert_eq!(&rows[0][2], "'=cmd(), \"x\"\nv 9 9 9");
    assert_eq!(rows[4][7].parse().ok(), report["shots"][0]["positions"][4][1].as_f64());
    let last = &rows[13];
    assert_eq!([&last[0], &last[3], &last[4], &last[10]], ["rope", "2", "4", ""]);
    assert_eq!(last[7].parse().ok(), report["ropes"][0]["frames"][2][2][1].as_f64());
}

#[test]
fn obj_joins_only_the_vertices_of_one_object() {
    let folder = folder();
    folder.run("run scene.toml -o out.obj").text();
    let text = folder.read("out.obj");
    let after =
        |start| text.lines().filter_map(|line| line.strip_prefix(start)).collect::<Vec<_>>();
    assert_eq!(after("v ").len(), 5 + 3);
    assert_eq!(after("v ")[0], "0 1 0");
    assert_eq!(after("l "), ["1 2", "2 3", "3 4", "4 5", "6 7", "7 8"]);
}

#[test]
fn a_failed_run_leaves_the_old_file_and_nothing_else() {
    let folder = folder().with("out.svg", "old").with("bad.toml", "stepz = 1");
    folder.run("run bad.toml -o out.svg").assert_refused(&["bad.toml:1", "`stepz`", "`steps`"]);
    folder.run("run scene.toml -o out.svg --steps 2000000").assert_refused(&["--steps", "limit"]);
    folder
        .run("run scene.toml -o out.svg -o missing/out.csv")
        .assert_refused(&["no folder missing"]);
    folder.run("run scene.toml -o out.svg -o out.png").assert_refused(&[".svg, .json"]);
    folder.run("run absent.toml -o out.svg").assert_refused(&["cannot read absent.toml"]);
    assert_eq!(folder.read("out.svg"), "old");
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 3);
}

#[test]
fn the_scene_is_never_overwritten() {
    let folder = Folder::new().with("scene.json", SCENE);
    folder.run("run scene.json -o ./scene.json").assert_refused(&["it is the scene file"]);
    assert_eq!(folder.read("scene.json"), SCENE);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = folder().with("real.svg", "old");
    let [real, link] = ["real.svg", "link.svg"].map(|name| folder.0.path().join(name));
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    folder.run("run scene.toml -o link.svg").text();
    assert!(link.is_symlink() && folder.read("real.svg").starts_with("<svg"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let commands = [
        "run scene.toml --json",
        "predict --from 0,0 --velocity 1,1",
        "engines",
        "completions zsh",
    ];
    for words in commands {
        let (folder, (reader, writer)) = (folder(), std::io::pipe().unwrap());
        drop(reader);
        let output = folder.command(words).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{words}");
    }
}

#[test]
fn a_written_obj_reads_back_as_the_same_cloth() {
    let folder = Folder::new()
        .with("cape.obj", include_str!("../../../../scenes/cape.obj"))
        .with("a.toml", "gravity = [0, -9, 0]\ncloth = [{ mesh = 'cape.obj', pins = [0] }]")
        .with("b.toml", "gravity = [0, -9, 0]\ncloth = [{ mesh = 'out.obj' }]");
    let written = &folder.run("run a.toml --steps 5 -o out.obj --json").json()["cloths"][0];
    let read = &folder.run("run b.toml --steps 0 --json").json()["cloths"][0];
    assert!(read["frames"][0] == written["frames"][5]);
    // A triangle is the same from whichever corner it starts.
    let triangles = |cloth: &serde_json::Value| {
        let all: Vec<[u32; 3]> = serde_json::from_value(cloth["triangles"].clone()).unwrap();
        Vec::from_iter(all.into_iter().map(|[a, b, c]| [a, b, c].min([b, c, a]).min([c, a, b])))
    };
    assert!(read["uvs"] == written["uvs"] && triangles(read) == triangles(written));
}

#[test]
fn a_csv_name_is_quoted_only_if_it_holds_a_comma_a_quote_or_a_line_break() {
    for (name, cell) in [
        ("a b", "a b"),
        ("a,b", "\"a,b\""),
        ("a\"b", "\"a\"\"b\""),
        ("a\nb", "\"a\nb\""),
        ("a\rb", "\"a\rb\""),
    ] {
        let scene = format!("shot = [{{ name = {name:?}, from = [0, 1], velocity = [8, 12] }}]");
        let folder = Folder::new().with("s.toml", &scene);
        folder.run("run s.toml --steps 0 -o s.csv").text();
        let headings = "kind,index,name,part,step,time,x,y,vx,vy,tension";
        assert_eq!(folder.read("s.csv"), format!("{headings}\nshot,0,{cell},0,0,0,0,1,8,12,\n"));
    }
}

#[test]
fn the_summary_names_a_piece_of_a_mesh_that_has_no_pin() {
    // The second triangle is welded to the first at a corner, and the third is apart.
    let obj = "v 0 0 0\nv 1 0 0\nv 0 -1 0\nv 0 -1 0\nv 1 -2 0\nv 0 -2 0\nv 5 0 0\nv 6 0 0\nv 5 1 0\n\
               f 1 2 3\nf 4 5 6\nf 7 8 9\n";
    let summary = |pins: &str| {
        let scene = format!(
            "steps = 1\ngravity = [0, -9, 0]\ncloth = [{{ mesh = 'a.obj', pins = {pins} }}]"
        );
        Folder::new().with("a.obj", obj).with("s.toml", &scene).run("run s.toml").out
    };
    let loose = summary("[0]");
    assert!(
        loose.contains("no pin holds 1 separate piece of the mesh, starting at vertex 6"),
        "{loose}"
    );
    for pins in ["[0, 7]", "[]"] {
        assert!(summary(pins).contains("9 vertices") && !summary(pins).contains("no pin"));
    }
}
