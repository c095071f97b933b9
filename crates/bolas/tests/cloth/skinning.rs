//! Cloth that follows a skinned pose: its pins, teleports, its backstop and the pull toward it.

use super::*;
use bolas::{Anchor, AnchorId, Placement, Teleport};
use glam::{Affine3A, Quat, Vec3};
use std::f32::consts::TAU;

/// A cape on an anchor that walks along z, with a skin that shrugs as it goes.
#[derive(Clone)]
struct Wearer {
    world: World<3>,
    anchor: AnchorId,
    cape: ClothId,
    first: Vec<[f32; 3]>,
    /// Where the whole walk has been teleported to.
    frame: Affine3A,
}

impl Wearer {
    fn new(cape: Cloth<3>) -> Self {
        let mut world = world();
        let anchor = world.add_anchor(&Anchor::new([0.0; 3])).unwrap();
        let cape = world.add_cloth(&cape.pin_top_edge().anchor(anchor)).unwrap();
        Self { first: positions(&world, cape), world, anchor, cape, frame: Affine3A::IDENTITY }
    }

    fn placement(&self, time: f32) -> Placement<3> {
        let position = self.frame.transform_point3(Vec3::Z * (6.0 * time));
        Placement::at(position.to_array()).rotation(Quat::from_affine3a(&self.frame).to_array())
    }

    fn skin(&self, time: f32) -> Vec<[f32; 3]> {
        let shrug = Quat::from_rotation_z(0.2 * (5.0 * time).sin());
        let place = |at: &[f32; 3]| shrug * Vec3::from(*at) + Vec3::Z * (6.0 * time);
        self.first.iter().map(|at| self.frame.transform_point3(place(at)).to_array()).collect()
    }

    fn pose(&mut self, time: f32) {
        self.world.move_anchor(self.anchor, self.placement(time)).unwrap();
        self.world.move_pose(self.cape, &self.skin(time)).unwrap();
    }

    fn walk(&mut self, steps: std::ops::RangeInclusive<u8>) {
        for step in steps {
            self.pose(f32::from(step) / 60.0);
            run(&mut self.world, 1);
        }
    }

    fn untransported(&self) -> Vec<[f32; 3]> {
        let (back, placed) = (self.frame.inverse(), positions(&self.world, self.cape));
        placed.into_iter().map(|at| back.transform_point3(at.into()).to_array()).collect()
    }
}

fn far_away() -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_y(2.0), Vec3::X * 50.0)
}

#[test]
fn pins_follow_the_skin_and_a_teleported_cloth_matches_its_twin() {
    for (side, cape) in
        [(8, upright(8)), (11, upright(11).max_distance(0.3)), (9, upright(9).pose(1.0))]
    {
        let mut twin = Wearer::new(cape.damping(2.0));
        twin.walk(1..=30);
        assert_under(apart(&twin.untransported()[..side], &twin.skin(0.5)[..side]), 1e-5);
        // A game may skin the cloth before the teleport, for the new place, or only after it.
        let mut moved = [twin.clone(), twin.clone()];
        for (order, moved) in moved.iter_mut().enumerate() {
            moved.frame = far_away();
            if order == 0 {
                moved.world.move_pose(moved.cape, &moved.skin(31.0 / 60.0)).unwrap();
            }
            moved.world.teleport(moved.anchor, moved.placement(0.5), Teleport::Keep).unwrap();
            moved.world.move_anchor(moved.anchor, moved.placement(31.0 / 60.0)).unwrap();
            if order == 1 {
                moved.pose(31.0 / 60.0);
            }
            run(&mut moved.world, 1);
            moved.walk(32..=50);
        }
        twin.walk(31..=50);
        for moved in moved {
            assert_under(apart(&moved.untransported(), &twin.untransported()), 2e-3);
        }
    }
}

#[test]
fn a_pose_that_was_given_for_the_old_place_goes_along() {
    let mut wearer = Wearer::new(upright(6).max_distance(0.1));
    wearer.walk(1..=10);
    wearer.pose(11.0 / 60.0);
    wearer.frame = far_away();
    wearer.world.teleport(wearer.anchor, wearer.placement(11.0 / 60.0), Teleport::Keep).unwrap();
    run(&mut wearer.world, 1);
    assert_under(apart(&positions(&wearer.world, wearer.cape), &wearer.skin(11.0 / 60.0)), 0.101);
}

#[test]
fn a_reset_leaves_it_still_in_the_latest_pose_which_then_rides_on_the_anchor() {
    let mut wearer = Wearer::new(upright(6).max_distance(0.1));
    wearer.walk(1..=10);
    wearer.frame = far_away();
    wearer.pose(1.0);
    wearer.world.teleport(wearer.anchor, wearer.placement(1.0), Teleport::Reset).unwrap();
    let skin = wearer.skin(1.0);
    assert_under(apart(&positions(&wearer.world, wearer.cape), &skin), 1e-4);
    assert_eq!(top_speed(&wearer.world, wearer.cape), 0.0);
    wearer.world.move_anchor(wearer.anchor, wearer.placement(1.01)).unwrap();
    run(&mut wearer.world, 1);
    assert_close(apart(&positions(&wearer.world, wearer.cape)[..6], &skin[..6]), 0.06, 0.01);
}

#[test]
fn the_drawn_collar_meets_the_shoulders_at_any_frame_rate() {
    for (rate, is_skinned) in [(60.0, false), (144.0, false), (45.0, true), (144.0, true)] {
        let mut wearer = Wearer::new(upright(8));
        for frame in 1..=100 {
            let time = frame as f32 / rate;
            wearer.world.move_anchor(wearer.anchor, wearer.placement(time)).unwrap();
            let mut shoulders: Vec<_> =
                wearer.first.iter().map(|&[x, y, _]| [x, y, 6.0 * time]).collect();
            if is_skinned {
                wearer.pose(time);
                shoulders = wearer.skin(time);
            }
            wearer.world.advance(f64::from(rate).recip()).unwrap();
            let cape = wearer.world.cloth(wearer.cape).unwrap();
            let [trailing, meeting] =
                [cape, cape.meeting_pins()].map(|own| Vec::from_iter(own.drawn_positions()));
            assert_under(apart(&meeting[..8], &shoulders[..8]), 1e-5);
            if frame > 10 {
                assert_close(shoulders[0][2] - trailing[0][2], 6.0 / 60.0, 0.01);
                // The rest of the cape comes along, and is not stretched to reach.
                assert_close(distance(meeting[3], meeting[11]), 2.0 / 7.0, 0.02);
            }
        }
    }
}

#[test]
fn the_pull_toward_the_pose_rings_at_its_frequency_and_sags_as_a_spring() {
    for hertz in [1.0, 2.0, 6.0] {
        let mut world = world();
        let cloth = world.add_cloth(&undamped(level(0.0, 5)).pose(hertz)).unwrap();
        let heights = Vec::from_iter((0..600).map(|_| {
            world.step(DT / 4.0).unwrap();
            positions(&world, cloth)[12][1]
        }));
        let lowest = (1..599).find(|&at| heights[at + 1] > heights[at]).unwrap() + 1;
        assert_close(lowest as f32 * DT as f32 / 4.0, 0.5 / hertz, 0.08);
        run(&mut world, 300);
        assert_close(-positions(&world, cloth)[12][1], G / (TAU * hertz).powi(2), 0.01);
    }
}

#[test]
fn a_pose_that_moves_steadily_is_followed_with_no_lag() {
    let mut world = World::new([0.0; 3]).unwrap();
    let anchor = world.add_anchor(&Anchor::new([0.0; 3])).unwrap();
    let cloth = undamped(upright(6)).pose(2.0).pin_top_edge().anchor(anchor);
    let cloth = world.add_cloth(&cloth).unwrap();
    for step in 1..=240 {
        world.move_anchor(anchor, [0.0, 0.0, step as f32 / 10.0]).unwrap();
        run(&mut world, 1);
    }
    assert_under(distance(positions(&world, cloth)[35], [1.0, -2.0, 24.0]), 1e-3);
}

#[test]
fn a_backstop_holds_it_from_behind_and_leaves_the_front_free() {
    for side in [6, 13] {
        // The front of this grid faces +z.
        let depths = [-8.0, 8.0].map(|wind| {
            let mut world = world();
            world.set_wind([0.0, 0.0, wind]).unwrap();
            let cloth = world.add_cloth(&upright(side).pin_top_edge().backstop(0.05)).unwrap();
            run(&mut world, 90);
            let depths = positions(&world, cloth).into_iter().map(|at| at[2]);
            depths.fold([0.0_f32; 2], |[low, high], z| [low.min(z), high.max(z)])
        });
        assert_close(depths[0][0], -0.05, 1e-3);
        assert!(depths[1][1] > 1.0, "{depths:?}");
    }
}

#[test]
fn bad_backstops_are_refused() {
    let field = |cloth: Cloth<3>| world().add_cloth(&cloth).unwrap_err().field().to_owned();
    assert_eq!(field(upright(3).backstop(-1.0)), "backstop");
    assert_eq!(field(upright(3).backstops([0.1; 8])), "backstops");
    assert_eq!(field(upright(3).backstops([f32::NAN; 9])), "backstops");
    let flat = Cloth::grid([0.0; 2], [1.0, 0.0], [0.0, 1.0], [3, 3]).backstop(0.1);
    assert_eq!(World::new([0.0; 2]).unwrap().add_cloth(&flat).unwrap_err().field(), "backstop");
}

#[test]
fn a_snapshot_in_the_middle_of_a_frame_keeps_the_pose_and_every_setting() {
    let cape =
        upright(7).pose(0.5).backstop(0.02).max_distance(0.4).hits_ropes(true).hits_cloth(true);
    let mut wearer = Wearer::new(cape);
    wearer.walk(1..=20);
    wearer.pose(21.0 / 60.0);
    let mut copy = Wearer { world: restored(&wearer.world), ..wearer.clone() };
    for each in [&mut wearer, &mut copy] {
        run(&mut each.world, 1);
        each.walk(22..=40);
    }
    assert!(wearer.world.save() == copy.world.save());
}
