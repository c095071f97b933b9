//! Every call on a world meets awkward numbers and stale ids. It succeeds or changes nothing.

use crate::playground::{playground, readings};
use bolas::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn number() -> impl Strategy<Value = f32> {
    let odd = [
        0.0,
        -0.0,
        1e-40,
        1e-12,
        1e-6,
        1e4,
        1e9,
        -1e9,
        1e12,
        f32::MAX,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::NAN,
    ];
    prop_oneof![3 => 0.1_f32..3.0, 1 => -3.0_f32..3.0, 1 => Just(1.0), 1 => proptest::sample::select(odd.to_vec())]
}

type Input = (usize, [f32; 8], [u8; 2]);

const CALLS: usize = 59;

fn call(
    world: &mut World<3>,
    anchor: AnchorId,
    body: BodyId,
    (which, numbers, [i, j]): Input,
) -> Result<()> {
    let [x, y, z, u, v, w, a, b] = numbers;
    let (here, there) = ([x, y, z], if i % 4 == 0 { [x, y, z] } else { [u, v, w] });
    // About one id in four is stale.
    let bits = |slots: u8, pick: u8| (1 + u64::from(pick > 200)) << 32 | u64::from(pick % slots);
    let (rope, stick) = (RopeId::from_bits(bits(6, i)), StickId::from_bits(bits(4, i)));
    let [p, q] = [i, j].map(|pick| ParticleId::from_bits(bits(48, pick)));
    let obstacle = ObstacleId::from_bits(bits(8, j));
    let anchor = if j > 220 { AnchorId::from_bits(9) } else { anchor };
    let body = if j > 220 { BodyId::from_bits(9) } else { body };
    let placement = if i % 2 == 0 {
        Placement::at(here).angle(a)
    } else {
        Placement::at(here).rotation([u, v, w, a])
    };
    let new = Rope::new(here, there).segments(usize::from(j % 9));
    let rigid = Body::new(placement, b).velocity(there);
    let cloth = ClothId::from_bits(bits(2, i));
    let grid = Cloth::grid([0.0; 3], here, there, [i % 5, j % 5].map(usize::from));
    let mut add = |rope: Rope<3>| world.add_rope(&rope).map(drop);
    match which {
        0 => add(new.length(a).mass(b).pins([0, -1])),
        1 => add(new.weight(i32::from(i % 9) - 3, a).radius(b)),
        2 => add(new.damping(a).drag(b)),
        3 => add(new.compliance(a).internal_damping(b)),
        4 => add(new.bend(a).pose(b).anchor(anchor)),
        5 => add(new.friction(a).break_force(b).hits_ropes(true).layers([i.into()])),
        6 => add(Rope::through([here, there, [a, b, 0.0]])),
        7 => world.add_particle(&Particle::new(here).velocity(there).mass(a).radius(b)).map(drop),
        8 => world.add_particle(&Particle::new(here).damping(u).drag(v).friction(w)).map(drop),
        9 => world.add_stick(&Stick::new(p, q).length(a).compliance(b).break_force(x)).map(drop),
        10 => world.join(p, q).map(drop),
        11 => world.tie(p, body).map(drop),
        12 if j % 2 == 0 => world.make_eyelet(stick, a),
        12 => world.remove_stick(stick),
        13 => world.remove_particle(p),
        14 => world.remove_rope(rope),
        15 => world.cut(rope, usize::from(j % 9)).map(drop),
        16 => match j % 4 {
            0 => world.reel(p, a, b),
            1 => world.spool(p, a, b),
            2 => world.set_length(p, a),
            _ => world.set_winch_force(rope, a),
        },
        17 => world.pin(p),
        18 => world.unpin(p),
        19 => world.move_pin(p, here),
        20 => world.grab(p, here, a),
        21 => world.release(p),
        22 => world.push(p, here),
        23 => world.set_velocity(p, here),
        24 => world.set_mass(p, a),
        25 => world.set_radius(p, a),
        26 => world
            .add_anchor(&Anchor::new(placement).motion_share(b).max_speed(u).max_spin(v))
            .map(drop),
        27 => world.move_anchor(anchor, placement),
        28 => world.teleport(
            anchor,
            placement,
            if j % 2 == 0 { Teleport::Keep } else { Teleport::Reset },
        ),
        29 => world.attach(p, anchor),
        30 => world.remove_anchor(anchor),
        31 => world.add_body(&rigid.radius(u).friction(v).spin(w).substeps(i.into())).map(drop),
        32 => world.sync_body(body, &rigid.principal_inertia(there).angular_velocity(here)),
        33 => world.remove_body(body),
        34 => world.attach_obstacle(obstacle, anchor),
        35 => world.tie_obstacle(obstacle, body),
        36 => world.detach_obstacle(obstacle),
        37 => world.set_gravity(here),
        38 => world.set_wind(here),
        39 => world.set_gusts(a, b),
        40 => world.set_fields(&Fields::new().planet(Planet::inverse_square(here, a).radius(b))),
        41 => world.set_dt(a),
        42 => world.set_catch_up(usize::from(i % 9)),
        43 => world.add_cloth(&grid.mass(a).radius(b).pin_top_corners()).map(drop),
        44 => world.add_cloth(&grid.damping(a).drag(b).lift(x).internal_damping(y)).map(drop),
        45 => world.add_cloth(&grid.shear(a).bend(b).compliance(x).hits_itself(true)).map(drop),
        46 => world
            .add_cloth(&grid.anchor(anchor).max_distance(a).break_force(b).weight(1, x).friction(y))
            .map(drop),
        47 => {
            let faces = [[0, 1, 2], [2, 1, 3], [0, 1, u32::from(i % 5)]];
            let mesh = Cloth::mesh([here, there, [a, 0.0, 1.0], [0.0, b, 0.0]], faces);
            world.add_cloth(&mesh.weld(x / 100.0).uvs([[u, v]; 4]).pins([0])).map(drop)
        }
        48 => world.remove_cloth(cloth),
        49 => world.move_pose(cloth, &[here; 12]),
        50 => world.tear(p, here).map(drop),
        51 => world.swipe(&Swipe::line(here, there).duration(a)).map(drop),
        52 => world.swipe(&Swipe::blade([here, [-1.0, a, b]], [there, [-1.0, -b, -a]])).map(drop),
        53 => world.ray(here, there, a).map(|spot| assert!(!format!("{spot:?}").contains("NaN"))),
        54 => world.nearest(here, a).map(|spot| assert!(!format!("{spot:?}").contains("NaN"))),
        55 | 56 => {
            let (skin, mut mesh) =
                (Skin::new().radius(a).taper(b).tile_length(u).facing(here), Mesh::new());
            world.rope(rope)?.tube(&skin.sides(usize::from(j % 9)), &mut mesh)?;
            world.rope(rope)?.ribbon(&skin, &mut mesh)?;
            world.cloth(cloth)?.surface(&mut mesh)?;
            assert!(!format!("{mesh:?}").contains("NaN"));
            Ok(())
        }
        57 => world.set_threads(usize::from(i % 3)),
        _ => world.step(a),
    }
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_call_panics_spoils_the_world_or_half_happens(
        inputs in prop::collection::vec((0..CALLS, prop::array::uniform8(number()), any::<[u8; 2]>()), 1..12),
    ) {
        let (mut world, player) = playground();
        for input in inputs {
            let before = world.save();
            if let Err(error) = call(&mut world, player.anchor, player.body, input) {
                prop_assert!(error.to_string().contains(error.field()) && world.save() == before, "{error}");
            }
            _ = world.advance(input.1[7] / 30.0);
            readings(&world);
            if let Ok(body) = world.body(player.body) {
                let numbers = [body.placement().position(), body.velocity(), body.impulse().linear, body.impulse().angular];
                prop_assert!(numbers.as_flattened().iter().all(|number| number.is_finite()));
            }
            // Whatever a world has come to, it can be saved and opened.
            prop_assert_eq!(world.clone().restore(&world.save()), Ok(()));
        }
    }
}
