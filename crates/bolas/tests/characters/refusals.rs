use crate::rig::*;
use bolas::{BoneChain, Character, Linking, Placement};
use glam::Vec3;

#[test]
fn a_bad_skeleton_is_refused_and_one_in_any_order_is_taken() {
    let world = &mut Stage::new(Rig::new()).world;
    let mut add = |parents: &[Option<usize>], x: f32| {
        let bones =
            parents.iter().zip(0..).map(|(parent, at)| (*parent, [x * at as f32, 0.0, 0.0]));
        world.add_character(&Character::new(bones)).map_err(|error| error.field())
    };
    let bad: [&[Option<usize>]; 4] =
        [&[], &[Some(0)], &[None, Some(2), Some(1)], &[None, Some(usize::MAX)]];
    bad.into_iter().for_each(|parents| assert_eq!(add(parents, 1.0), Err("bones")));
    assert_eq!(add(&[None, Some(0)], f32::NAN), Err("position"));
    let id = add(&[Some(1), Some(2), None], 1.0).unwrap();
    world.add_chain(id, &BoneChain::new([1])).unwrap();
    let mut placements = Vec::new();
    world.character(id).unwrap().placements_into(1.0, &mut placements).unwrap();
    assert_eq!(placements[0].position(), [0.0; 3]);
}

#[test]
fn a_bad_chain_or_call_names_its_field_and_changes_nothing() {
    let mut rig = Rig::new();
    let [taken, a, b] = [Vec3::Z, Vec3::X, Vec3::X].map(|way| rig.line(1, way * 0.1, way, 3));
    let mut stage = Stage::new(rig);
    let id = stage.id;
    stage.chain(&[taken], |chain| chain);
    let (before, chain) = (stage.world.save(), || BoneChain::new([a]));
    for (field, chain) in [
        ("roots", BoneChain::new([])),
        ("roots", BoneChain::new([99])),
        ("roots", BoneChain::new([a, a + 1])),
        ("roots", BoneChain::new([taken + 1])),
        ("roots", BoneChain::new([1])),
        ("roots", BoneChain::new([a + 2]).tip(0.0)),
        ("roots", chain().linking(Linking::Row)),
        ("roots", BoneChain::new([a, b]).linking(Linking::Row)),
        ("stiffness", chain().stiffness([])),
        ("stiffness", chain().stiffness(std::iter::repeat(1.0))),
        ("damping_ratio", chain().damping_ratio([0.1, -1.0])),
        ("angle_limit", chain().angle_limit([181.0])),
        ("radius", chain().radius([f32::NAN])),
        ("gravity_share", chain().gravity_share(-1.0)),
        ("damping", chain().damping(f32::INFINITY)),
        ("friction", chain().friction(-1.0)),
        ("layers", chain().layers([64])),
        ("tip", chain().tip(f32::NAN)),
        ("mass", chain().mass(0.0)),
    ] {
        assert_eq!(stage.world.add_chain(id, &chain).unwrap_err().field(), field);
    }
    let (world, mut pose) = (&mut stage.world, stage.rig.pose());
    assert_eq!(world.pose_character(id, &pose[1..]).unwrap_err().field(), "pose");
    (pose[0], pose[3]) = (Placement::at([1.0; 3]), pose[3].rotation([0.0; 4]));
    assert_eq!(world.pose_character(id, &pose).unwrap_err().field(), "rotation");
    assert_eq!(world.bone_anchor(id, 99).unwrap_err().field(), "bone");
    assert_eq!(world.scale_character(id, 0.0).unwrap_err().field(), "factor");
    assert_eq!(world.set_character_speed(id, -1.0).unwrap_err().field(), "speed");
    assert_eq!(
        world.character(id).unwrap().rotations_into(2.0, &mut Vec::new()).unwrap_err().field(),
        "weight"
    );
    assert!(world.save() == before);
    for factor in [1e3, 1e-3] {
        while world.scale_character(id, factor).is_ok() {}
        world.restore(&world.save()).unwrap();
    }
}
