//! Snapshots from every release open whole, and step on calmly.

use crate::readings::{describe, particles};
use crate::sections::with_foreign_caches;
use crate::stored_worlds::{dressed, flat, play_dressed, play_flat, play_solid, solid};
use bolas::{Event, ObstacleId, ParticleId, RopeId, World};

fn open<const D: usize>(snapshot: &[u8]) -> World<D> {
    let mut world = World::new([0.0; D]).unwrap();
    world.restore(snapshot).unwrap();
    world
}

fn length<const D: usize>(vector: [f32; D]) -> f32 {
    vector.iter().map(|part| part * part).sum::<f32>().sqrt()
}

fn top_speed<const D: usize>(world: &World<D>) -> f32 {
    let speed = |id| length(world.particle(id).unwrap().velocity());
    particles(world).into_iter().map(speed).fold(0.0, f32::max)
}

/// Nothing in the fixtures is thrown or whipped, so nothing may outrun a free fall from the top
/// speed that it was saved with. What was asleep stays put, and rigid ropes keep their length.
fn assert_steps_calmly<const D: usize>(mut world: World<D>) {
    let (dt, saved) = (1.0 / 60.0, world.clone());
    let (at_first, gravity) = (top_speed(&world), length(world.gravity()));
    for step in 1..=60 {
        world.step(dt).unwrap();
        let speed = top_speed(&world);
        assert!(speed <= at_first + 1.1 * gravity * dt * step as f32, "{speed} at step {step}");
        assert!(world.events().iter().all(|event| matches!(event, Event::ClothTore { .. })));
    }
    for id in saved.ropes() {
        let (before, now) = (saved.rope(id).unwrap(), world.rope(id).unwrap());
        let is_rigid = before.length() < 1.001 * before.rest_length();
        assert!(!is_rigid || now.length() < 1.001 * now.rest_length(), "{id:?} has stretched");
        for (from, to) in before.positions().zip(now.positions()).filter(|_| before.is_asleep()) {
            assert!(length::<D>(std::array::from_fn(|axis| to[axis] - from[axis])) < 1e-3);
        }
    }
}

/// A game cannot read most settings back, so they are picked out of the world's `Debug` text.
fn settings<const D: usize>(world: &World<D>) -> Vec<String> {
    let names = "material properties forces shape rounding layer catch_up motion_share max_speed \
        max_spin max_distance compliance strength inertia engine_lead max_passes budget backstops \
        pose_rate gravity_share eyelet max_force torsion parents knuckles";
    let (text, mut found) = (format!("{world:?}"), Vec::new());
    for name in names.split(' ') {
        for (start, _) in text.match_indices(&format!(" {name}: ")) {
            let mut depth = 0;
            let ends_value = |letter: char| {
                depth += i32::from("{([".contains(letter)) - i32::from("})]".contains(letter));
                depth < 0 || depth == 0 && letter == ','
            };
            found.push(text[start..].split(ends_value).next().unwrap().trim().to_owned());
        }
    }
    found
}

/// `built` is the world as its script makes it, and `readings` what the release read from it.
fn assert_opens_whole<const D: usize>((snapshot, readings): (&[u8], &str), built: &World<D>) {
    let world = open::<D>(snapshot);
    // It must also come through today's format, with its caches and without them.
    let saved = world.save();
    for world in [world, open(&saved), open(&with_foreign_caches(&saved))] {
        assert_eq!(describe(&world), readings);
        let (mut restored, wanted) = (settings(&world), settings(built));
        assert!(wanted.iter().any(|setting| setting.contains("viscosity")));
        for setting in wanted {
            let place = restored.iter().position(|own| *own == setting);
            restored.swap_remove(place.unwrap_or_else(|| panic!("it has lost {setting}")));
        }
        assert_steps_calmly(world);
    }
}

/// A fixture's snapshot, and what was read from it when it was saved.
macro_rules! fixture {
    ($name:literal) => {
        (
            include_bytes!(concat!("fixtures/", $name, ".snapshot")),
            include_str!(concat!("fixtures/", $name, ".txt")),
        )
    };
}

#[test]
fn a_2d_world_of_each_format_opens_whole_and_steps_on_calmly() {
    assert_opens_whole(fixture!("flat-1"), &flat().unwrap());
    assert_opens_whole(fixture!("flat-2"), &flat().unwrap());
}

#[test]
fn a_3d_world_of_each_format_opens_whole_and_steps_on_calmly() {
    assert_opens_whole(fixture!("solid-1"), &solid().unwrap());
    assert_opens_whole(fixture!("solid-2"), &solid().unwrap());
}

#[test]
fn characters_rods_and_eyelets_of_format_2_open_whole_and_step_on_calmly() {
    assert_opens_whole(fixture!("dressed-2"), &dressed().unwrap());
}

#[test]
fn every_stored_type_goes_on_to_the_same_bits_after_a_restore() {
    fn check<const D: usize>(mut world: World<D>, play: fn(&mut World<D>) -> bolas::Result<()>) {
        play(&mut world).unwrap();
        let mut restored = open::<D>(&world.save());
        for _ in 0..40 {
            assert_eq!(restored.advance(0.013), world.advance(0.013));
            assert!(restored.save() == world.save());
        }
        assert_eq!(describe(&restored), describe(&world));
    }
    check(flat().unwrap(), play_flat);
    check(solid().unwrap(), play_solid);
    check(dressed().unwrap(), play_dressed);
}

#[test]
fn a_rope_that_slept_on_a_floor_falls_when_that_is_removed_though_its_caches_were_dropped() {
    let saved = open::<2>(include_bytes!("fixtures/flat-1.snapshot")).save();
    let mut world = open::<2>(&with_foreign_caches(&saved));
    let start = |world: &World<2>, id| world.rope(id).unwrap().positions().next().unwrap();
    let sleeper = world.ropes().find(|&id| (start(&world, id)[0] - 20.0).abs() < 0.1).unwrap();
    assert!(world.rope(sleeper).unwrap().is_asleep());
    for id in Vec::from_iter(world.obstacles().ids()) {
        world.obstacles_mut().remove(id).unwrap();
    }
    (0..30).for_each(|_| world.step(1.0 / 60.0).unwrap());
    assert!(start(&world, sleeper)[1] < -1.0);
}

#[test]
fn ids_keep_the_form_in_which_games_have_stored_them() {
    let ids =
        (RopeId::from_bits(3 << 32 | 7), ParticleId::from_bits(1 << 32), ObstacleId::from_bits(9));
    let text = r#"[{"slot":7,"generation":3},{"slot":0,"generation":1},9]"#;
    assert_eq!(serde_json::to_string(&ids).unwrap(), text);
    assert_eq!(serde_json::from_str::<(_, _, _)>(text).unwrap(), ids);
}
