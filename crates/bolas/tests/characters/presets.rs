//! The presets, untuned, on a sprint with snap turns.

use crate::rig::*;
use bolas::ChainPreset;
use glam::{Vec3, vec3};

/// Whether a line crosses a triangle.
fn pierces([a, b]: [Vec3; 2], [p, q, r]: [Vec3; 3]) -> bool {
    let side = |w: Vec3, x: Vec3, y: Vec3, z: Vec3| (x - w).cross(y - w).dot(z - w) > 0.0;
    let turn = side(a, b, p, q);
    side(a, p, q, r) != side(b, p, q, r) && turn == side(a, b, q, r) && turn == side(a, b, r, p)
}

#[test]
fn no_leg_goes_through_a_skirt_and_it_falls_back_within_a_second() {
    for (columns, rows) in [(8, 3), (12, 5), (16, 6)] {
        let mut rig = figure();
        let roots = skirt_bones(&mut rig, columns, rows);
        let mut stage = Stage::new(rig);
        stage.chain(&roots, |chain| chain.preset(ChainPreset::Skirt));
        LEGS.into_iter().for_each(|leg| _ = stage.limb(leg));
        let cloth = stage.world.character(stage.id).unwrap().cloths().next().unwrap();
        let mut pushed = 0.0_f32;
        stage.sprint(SPRINT_SECONDS + 1.0, |stage, time| {
            let view = stage.world.cloth(cloth).unwrap();
            let places = Vec::from_iter(view.positions().map(Vec3::from));
            for face in view.triangles().iter().map(|face| face.map(|at| places[at as usize])) {
                let is_pierced = LEGS.iter().any(|leg| pierces(leg.ends(&stage.rig), face));
                assert!(!is_pierced, "{columns} by {rows} is pierced at {time} s");
            }
            pushed = pushed.max(stage.off_pose());
        });
        assert!(
            pushed > 0.05 && stage.off_pose() < 0.01,
            "{pushed}, and then {}",
            stage.off_pose()
        );
    }
}

#[test]
fn hair_stays_off_the_face_and_out_of_the_head() {
    let mut rig = figure();
    let roots = Vec::from_iter((-6..=6).map(|lock| {
        let (sin, cos) = (lock as f32 * 0.3).sin_cos();
        let outward = vec3(sin, 0.0, -cos);
        let fall = [outward * 0.035 - Vec3::Y * 0.05].into_iter().chain([Vec3::Y * -0.05; 4]);
        rig.add(HEAD, [Vec3::Y * 0.14 + outward * 0.08].into_iter().chain(fall))
    }));
    let mut stage = Stage::new(rig);
    stage.chain(&roots, |chain| chain.preset(ChainPreset::Hair));
    [SKULL].into_iter().chain(TRUNK).for_each(|limb| _ = stage.limb(limb));
    let mut swing = 0.0_f32;
    stage.sprint(SPRINT_SECONDS + 1.0, |stage, time| {
        let (origin, axes) = stage.rig.world()[HEAD];
        for bone in stage.drawn()[roots[0]..].iter().map(|bone| axes.inverse() * (*bone - origin)) {
            assert!(
                bone.z < 0.05 || bone.x.abs() > 0.05 || bone.y < 0.0,
                "over the face at {time} s"
            );
            assert!(bone.distance(SKULL.1[0]) > SKULL.2 - 0.003, "in the head at {time} s");
        }
        swing = swing.max(stage.off_pose());
    });
    assert!(swing > 0.05, "{swing}");
}

#[test]
fn a_cape_of_uneven_chains_trails_and_comes_back() {
    let mut rig = figure();
    let roots = Vec::from_iter([4, 5, 6, 5, 4].into_iter().zip(-2..).map(|(count, column)| {
        let across = column as f32 * 0.09;
        rig.line(
            CHEST,
            vec3(across, 0.18, -0.15),
            vec3(across * 0.6, -0.16 * count as f32, -0.1),
            count,
        )
    }));
    let mut stage = Stage::new(rig);
    stage.chain(&roots, |chain| chain.preset(ChainPreset::Cape));
    TRUNK.into_iter().chain(LEGS).for_each(|limb| _ = stage.limb(limb));
    let (hem, mut trails) = (roots[2] + 5, Vec::new());
    stage.sprint(SPRINT_SECONDS + 3.0, |stage, time| {
        if (1.0..2.0).contains(&time) {
            trails.push(stage.rig.places()[hem].distance(stage.drawn()[hem]));
        }
    });
    // Air at 6 m/s takes the hem about `1.5 damping v / ω²` from its pose, which is over 0.2 m.
    assert!(trails.iter().sum::<f32>() > 0.15 * trails.len() as f32, "{trails:?}");
    assert!(stage.off_pose() < 0.01, "{}", stage.off_pose());
}

#[test]
fn a_ponytail_lies_on_a_cape() {
    let mut rig = figure();
    let column = |column: i8| {
        let across = f32::from(column) * 0.08;
        rig.line(CHEST, vec3(across, 0.2, -0.14), vec3(across * 0.5, -0.8, -0.05), 8)
    };
    let cape = Vec::from_iter((-3..=3).map(column));
    let ponytail = rig.line(HEAD, vec3(0.0, 0.1, -0.2), vec3(0.0, -0.55, -0.03), 6);
    let crossings = [true, false].map(|hits| {
        let mut stage = Stage::new(rig.clone());
        stage.chain(&cape, |chain| chain.preset(ChainPreset::Cape).hits_ropes(hits));
        stage.chain(&[ponytail], |chain| chain.preset(ChainPreset::Ponytail).hits_ropes(hits));
        TRUNK.into_iter().for_each(|limb| _ = stage.limb(limb));
        let mut crossings = 0;
        stage.sprint(SPRINT_SECONDS + 1.0, |Stage { world, .. }, _| {
            let cloth = world.cloth(world.cloths().next().unwrap()).unwrap();
            let rope = world.rope(world.ropes().next().unwrap()).unwrap();
            let places = Vec::from_iter(cloth.positions().map(Vec3::from));
            let hair = Vec::from_iter(rope.positions().map(Vec3::from));
            let mut faces = cloth.triangles().iter().map(|own| own.map(|at| places[at as usize]));
            let is_crossed = |face| hair.windows(2).any(|ends| pierces([ends[0], ends[1]], face));
            crossings += usize::from(faces.any(is_crossed));
        });
        crossings
    });
    assert!(crossings[0] == 0 && crossings[1] > 0, "{crossings:?}");
}
