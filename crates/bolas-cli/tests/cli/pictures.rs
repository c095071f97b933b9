//! The SVG, read back with an XML parser.

use crate::{Folder, SCENES, shipped};
use roxmltree::{Document, Node};

fn picture(scene: &str) -> String {
    let folder = Folder::new()
        .with("scene.toml", scene)
        .with("cape.obj", include_str!("../../../../scenes/cape.obj"))
        .with("runner.glb", include_bytes!("../../../../scenes/runner.glb"));
    folder.run("run scene.toml -o out.svg").text();
    let svg = folder.read("out.svg");
    assert!(!svg.contains("NaN") && !svg.contains("inf\""), "{scene}");
    svg
}

fn of_class<'a>(document: &'a Document<'a>, class: &str) -> Vec<Node<'a, 'a>> {
    document.descendants().filter(|node| node.attribute("class") == Some(class)).collect()
}

fn number(node: Node<'_, '_>, name: &str) -> f64 {
    node.attribute(name).unwrap().parse().unwrap()
}

/// Where the first ball is on the page, at each tick.
fn ball_route(scene: &str) -> Vec<[f64; 2]> {
    let svg = picture(scene);
    let document = Document::parse(&svg).unwrap();
    let motion = of_class(&document, "ball")[0]
        .prev_siblings()
        .find(|node| node.has_tag_name("animateTransform"));
    let place =
        |pair: &str| pair.split_once(' ').map(|(x, y)| [x, y].map(|n| n.parse().unwrap())).unwrap();
    motion.unwrap().attribute("values").unwrap().split(';').map(place).collect()
}

#[test]
fn every_shipped_scene_gives_a_small_animated_picture_whose_labels_do_not_collide() {
    for entry in std::fs::read_dir(SCENES).unwrap() {
        let file = entry.unwrap().file_name();
        let Some(name) = file.to_str().unwrap().strip_suffix(".toml") else { continue };
        // As many ropes are drawn of 101 as of 1,000, and an unoptimised build records them sooner.
        let svg = picture(
            &shipped(name).replace("count = 1000", "count = 101").replace("[64, 64]", "[24, 24]"),
        );
        assert!(svg.len() < 1_000_000, "{name}: {} bytes", svg.len());
        let document = Document::parse(&svg).unwrap();
        let periods: Vec<_> =
            document.descendants().filter_map(|node| node.attribute("dur")).collect();
        assert!(periods.len() > 1 && periods.iter().all(|period| *period == periods[0]), "{name}");

        let labels = of_class(&document, "label");
        for (index, &label) in labels.iter().enumerate() {
            for &other in &labels[..index] {
                let letters =
                    label.text().unwrap().chars().count() + other.text().unwrap().chars().count();
                let gap = |axis| (number(label, axis) - number(other, axis)).abs();
                assert!(
                    gap("y") >= 15.0 || gap("x") >= 3.0 * letters as f64,
                    "{name}: {:?}",
                    label.text()
                );
            }
        }
    }
}

#[test]
fn a_thrown_ball_rises_up_the_page_whichever_axis_is_up() {
    let throws = [
        "gravity = [0, -10]\nshot = [{ from = [0, 0], velocity = [5, 20] }]",
        "engine = 'matter'\nsteps = 60\nshot = [{ from = [0, 0], velocity = [100, -500] }]",
        "gravity = [0, 0, -10]\nshot = [{ from = [0, 0, 0], velocity = [5, 0, 20] }]",
        "gravity = [0, 0, -10]\nshot = [{ from = [0, 0, 0], velocity = [5, 2, 20] }]",
        "gravity = [0, -10, 0]\nshot = [{ from = [0, 0, 0], velocity = [0, 20, 5] }]",
    ];
    for scene in throws {
        let route = ball_route(scene);
        let (start, end) = (route[0], route[route.len() - 1]);
        let top = route.iter().map(|place| place[1]).fold(f64::MAX, f64::min);
        assert!(top < start[1].min(end[1]) - 100.0 && end[0] > start[0] + 100.0, "{scene}");
    }
}

#[test]
fn a_huge_floor_does_not_shrink_the_flight() {
    let floor = "collider = [{ shape = 'box', center = [0, -1], half_extents = [1e4, 1] }]";
    let route = ball_route(&format!(
        "steps = 120\nshot = [{{ from = [0, 1], velocity = [10, 10] }}]\n{floor}"
    ));
    assert!(route[route.len() - 1][0] - route[0][0] > 700.0);
}

#[test]
fn names_stay_text() {
    let name = r#"</text><a href="x">&"#;
    let scene = format!(
        "picture.title = '{name}'\npicture.unit = \"<\\u0007\"\nshot = [{{ name = '{name}', from = [0, 0], velocity = [9, 9] }}]"
    );
    let svg = picture(&scene);
    let document = Document::parse(&svg).unwrap();
    assert_eq!(of_class(&document, "label")[0].text(), Some(name));
    assert!(!document.descendants().any(|node| node.has_tag_name("a")));
}

#[test]
fn dots_fade_only_past_the_trusted_steps() {
    let opacities = |engine: &str| {
        let shot = "shot = [{ from = [0, 5], velocity = [3, 0], radius = 0.2, restitution = 0.8 }]";
        let floor = "collider = [{ shape = 'plane', point = [0, 0], normal = [0, 1] }]";
        let svg = picture(&format!("engine = '{engine}'\nsteps = 150\n{shot}\n{floor}"));
        of_class(&Document::parse(&svg).unwrap(), "dots")
            .iter()
            .map(|&dots| number(dots, "opacity"))
            .collect::<Vec<_>>()
    };
    assert_eq!(opacities("ideal"), [1.0]);
    let fading = opacities("physx");
    assert!(
        fading.len() > 2 && fading[0] == 1.0 && fading.is_sorted_by(|a, b| a > b),
        "{fading:?}"
    );
}

#[test]
fn a_hanging_rope_is_brightest_where_it_carries_most_and_has_a_still_frame() {
    let svg = picture("rope = [{ from = [0, 0], to = [0, -2], weights = [{ at = 5, mass = 1 }] }]");
    let document = Document::parse(&svg).unwrap();
    let pieces: Vec<_> =
        of_class(&document, "rope")[0].children().filter(Node::is_element).collect();
    assert!(pieces.iter().all(|piece| piece.attribute("d").is_some()));
    let red = |piece: &Node<'_, '_>| {
        u8::from_str_radix(&piece.attribute("stroke").unwrap()[1..3], 16).unwrap()
    };
    assert!(red(&pieces[0]) > 240 && red(&pieces[pieces.len() - 1]) < 90);
    assert_eq!([of_class(&document, "pin").len(), of_class(&document, "weight").len()], [1, 1]);
    assert!(svg.contains(">tension<"));
}

#[test]
fn scenes_with_little_or_nothing_to_frame_still_give_a_picture() {
    let scenes = [
        "steps = 0",
        "steps = 0\nrope = [{ from = [0, 0, 0], to = [0, 0, 1] }]",
        "gravity = [0, 0]\nshot = [{ from = [1e12, 0], velocity = [0, 0] }]",
        "shot = [{ from = [0, 0, 0], velocity = [1e25, 1, 1e24] }]",
        "dt = 1e-9\nshot = [{ from = [0, 0], velocity = [1e-9, 0] }]",
        "collider = [{ shape = 'plane', point = [0, 0, 0], normal = [0, 1, 0], spin = 10 }]",
    ];
    for scene in scenes {
        let svg = picture(scene);
        let height = number(Document::parse(&svg).unwrap().root_element(), "height");
        assert!((300.0..=800.0).contains(&height), "{scene}");
    }
}
