//! The scripts that wrote the snapshot fixtures. Between them they hold every stored type.
//!
//! The fixtures were saved from these very settings, so add a new script and leave these alone.

use bolas::*;

/// A 2D world before its first step.
pub(crate) fn flat() -> Result<World<2>> {
    let mut world = World::new([0.0, -9.5])?;
    world.set_dt(1.0 / 50.0)?;
    world.set_catch_up(5)?;
    let fields = Fields::new()
        .wind([0.5, 0.0])
        .planet(Planet::inverse_square([60.0, 4.0], 3.0).radius(1.0).range(5.0))
        .planet(Planet::constant([70.0, 4.0], 0.5).range(3.0))
        .region(Region::cuboid([8.0, 3.0], [1.0, 1.5], [0.5, 0.0]))
        .region(Region::ball([12.0, 3.0], 1.0, [0.0, 1.0]));
    world.set_fields(&fields)?;
    world.set_gusts(0.3, 0.7)?;

    let obstacles = world.obstacles_mut();
    let removed = obstacles.add(&Obstacle::ball([0.0, 0.0], 1.0))?;
    obstacles.add(&Obstacle::plane([0.0, 0.0], [0.0, 1.0]).friction(0.7).restitution(0.2))?;
    obstacles.add(&Obstacle::ball([5.0, 3.0], 0.4).layer(3))?;
    obstacles.add(&Obstacle::capsule([40.0, 1.0], [41.0, 1.5], 0.2).velocity([0.1, 0.0]))?;
    obstacles.add(&Obstacle::cuboid([44.0, 3.0], [1.0, 0.1]).pivot([43.0, 3.0]).spin(0.5))?;
    obstacles.add(&Obstacle::polygon([[47.0, 1.0], [48.0, 1.0], [48.5, 2.0], [47.0, 2.0]]))?;
    obstacles.add(&Obstacle::triangle([[50.0, 1.0], [51.0, 1.0], [50.0, 2.0]]).radius(0.05))?;
    obstacles.add(&Obstacle::chain([[52.0, 1.0], [53.0, 1.5], [54.0, 1.0]]).angle(0.1))?;
    let lift = [(0.0, [56.0, 1.0]), (9.0, [56.0, 2.0])];
    obstacles.add(&Obstacle::cuboid([0.0, 0.0], [0.3, 0.3]).track(lift))?;
    obstacles.remove(removed)?;

    // The ropes, in order: a winch, one over the peg, a sleeper on the floor, two to knot, one to
    // drag by its pin and to cut, a bungee and a hoist.
    let gone = world.add_rope(&Rope::new([0.0, 9.0], [1.0, 9.0]).segments(2))?;
    let winch = world.add_rope(&Rope::new([0.0, 5.0], [0.0, 2.0]).segments(8).weight(-1, 4.0))?;
    world.remove_rope(gone)?;
    world.reel(world.rope(winch)?.particle(0)?, 1.0, 0.6)?;
    let over_peg = Rope::new([4.0, 3.5], [6.5, 3.5]).segments(10).radius(0.03).layers([0, 3]);
    world.add_rope(&over_peg.friction(0.6).damping(1.5).drag(0.05).sleeps(false))?;
    world.add_rope(&Rope::new([20.0, 0.008], [22.0, 0.008]).segments(5).pins([]).damping(0.0))?;
    world.add_rope(&Rope::new([8.0, 4.0], [8.0, 3.0]).segments(4).mass(0.4))?;
    world.add_rope(&Rope::new([8.1, 4.0], [8.1, 3.0]).segments(4).internal_damping(0.9))?;
    world.add_rope(&Rope::new([12.0, 4.0], [12.0, 2.0]).segments(6).break_force(5000.0))?;
    world.add_rope(&Rope::new([15.0, 4.0], [15.0, 3.0]).segments(4).compliance(0.02))?;
    let hoist = world.add_rope(&Rope::new([17.0, 4.0], [17.3, 3.0]).segments(4))?;
    let load = Body::new([17.3, 2.8], 20.0).radius(0.2).friction(0.3).spin(0.4).substeps(4);
    let load = world.add_body(&load)?;
    world.tie(world.rope(hoist)?.particle(-1)?, load)?;

    let hook = world.add_particle(&Particle::new([25.0, 3.0]).pinned(true))?;
    let bob = Particle::new([25.4, 2.0]).mass(2.0).radius(0.1).damping(0.2).drag(0.01);
    let bob = world.add_particle(&bob.friction(0.1).layers([0]))?;
    world.add_stick(&Stick::new(hook, bob).compliance(1e-4).break_force(900.0))?;
    world.add_particle(&Particle::new([28.0, 0.5]).radius(0.1).velocity([1.0, 0.0]))?;
    let banner = Cloth::grid([31.0, 3.0], [1.0, 0.0], [0.0, -1.0], [4, 4]);
    world.add_cloth(&banner.pin_top_corners().drag(0.1).shear(1.1))?;
    Ok(world)
}

/// Leaves [`flat`] between two steps, while it reels, closes a knot and is dragged about.
pub(crate) fn play_flat(world: &mut World<2>) -> Result<()> {
    let start_at = |x: f32| {
        let starts = |id: &RopeId| world.rope(*id).unwrap().positions().next().unwrap()[0] == x;
        world.ropes().find(starts).unwrap()
    };
    let [left, right, dragged, bungee] = [8.0, 8.1, 12.0, 15.0].map(start_at);
    let tip = |world: &World<2>, rope| world.rope(rope)?.particle(-1);
    let pin = world.rope(dragged)?.particle(0)?;
    for frame in 0..90 {
        world.move_pin(pin, [12.0 + frame as f32 / 200.0, 4.0])?;
        world.grab(tip(world, bungee)?, [15.5, 2.8], 8.0)?;
        match frame {
            80 => _ = world.cut(dragged, 4)?,
            86 => _ = world.join(tip(world, left)?, tip(world, right)?)?,
            _ => {}
        }
        world.advance(0.0171)?;
    }
    Ok(())
}

/// A 3D world before its first step.
pub(crate) fn solid() -> Result<World<3>> {
    let mut world = World::new([0.0, -9.81, 0.0])?;
    let obstacles = world.obstacles_mut();
    obstacles.add(&Obstacle::plane([0.0; 3], [0.0, 1.0, 0.0]))?;
    obstacles.add(&adapter::frustum([4.0, 0.3, 0.0], 0.3, [0.5, 0.3]))?;
    obstacles.add(&Obstacle::ball([12.5, 0.3, 0.5], 0.3).friction(0.9))?;
    let turned = Obstacle::cuboid([30.0, 2.0, 0.0], [0.5, 0.2, 0.1]).rotation([0.1, 0.2, 0.3, 0.9]);
    obstacles.add(&turned.angular_velocity([0.1, 0.2, 0.3]))?;
    obstacles.add(&Obstacle::triangle([[33.0, 1.0, 0.0], [34.0, 1.0, 0.0], [33.0, 1.0, 1.0]]))?;
    let back = obstacles.add(&Obstacle::capsule([0.2, 1.2, 0.0], [0.2, 1.9, 0.0], 0.15))?;
    let shape = obstacles.add(&Obstacle::ball([9.0, 1.7, 0.0], 0.2))?;

    let removed = world.add_anchor(&Anchor::new([9.0; 3]))?;
    let hips = Anchor::new([0.0, 2.0, 0.0]).motion_share(0.7).max_speed(4.0).max_spin(6.0);
    let hips = world.add_anchor(&hips)?;
    world.remove_anchor(removed)?;
    world.attach_obstacle(back, hips)?;
    let tail = Rope::new([0.0, 2.0, 0.6], [-0.6, 2.0, 0.6]).segments(5);
    world.add_rope(&tail.anchor(hips).bend(1.5).pose(1.0))?;
    let cape = Cloth::grid([0.0, 2.0, -0.3], [0.0, 0.0, 0.6], [0.0, -0.8, 0.0], [4, 5]);
    world.add_cloth(&cape.pin_top_edge().anchor(hips).max_distance(0.4).canvas())?;

    world.add_rope(&Rope::new([3.2, 0.7, 0.0], [4.8, 0.7, 0.0]).segments(10).pins([]))?;
    let line = Rope::new([6.0, 1.0, 0.0], [7.0, 1.0, 0.0]).length(1.05).pins([0, -1]);
    world.add_rope(&line.segments(5).radius(0.02).hits_ropes(true))?;
    let across = Rope::new([6.5, 1.0, -0.5], [6.5, 1.0, 0.5]).segments(7).mass(0.2);
    world.add_rope(&across.radius(0.02).damping(2.0).hits_ropes(true))?;
    let hoist = world.add_rope(&Rope::new([9.2, 3.0, 0.0], [9.0, 2.0, 0.0]).segments(4))?;
    let load = Body::new([9.0, 1.7, 0.0], 30.0).principal_inertia([0.4, 0.5, 0.6]);
    let load = world.add_body(&load.angular_velocity([0.1, 0.3, 0.0]))?;
    world.tie(world.rope(hoist)?.particle(-1)?, load)?;
    world.tie_obstacle(shape, load)?;

    let drape = Cloth::grid([12.0, 0.65, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [6, 6]);
    world.add_cloth(&drape.hits_itself(true).friction(0.8).radius(0.01).lift(0.5).sleeps(false))?;
    let sheet = Cloth::grid([15.0, 3.0, 0.0], [1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [5, 5]);
    world.add_cloth(&sheet.pin_top_edge().weight(22, 3.0).break_force(400.0).mass(0.3))?;
    // Vertex 4 is vertex 1 again, as at a seam, and the last face has no area.
    let corners = [[0, 0], [1, 0], [1, 1], [0, 1], [1, 0], [2, 0], [2, 1]];
    let vertices = corners.map(|[x, y]| [18.0 + x as f32 / 2.0, 3.0 - y as f32 / 2.0, 0.0]);
    let faces: [&[u32]; 4] = [&[0, 1, 2, 3], &[4, 5, 6], &[4, 6, 2], &[0, 1, 4]];
    let skinned = Cloth::mesh(vertices, faces.map(|face| face.iter().copied()))
        .uvs(corners.map(|[x, y]| [x as f32 / 2.0, y as f32]))
        .max_distances([0.0, 0.0, 0.2, f32::INFINITY, 0.0, 0.0, 0.1]);
    world.add_cloth(&skinned.compliance(1e-4).bend(0.1).internal_damping(0.4).layers([0, 1]))?;
    let sling = Cloth::grid([21.0, 3.0, 0.0], [1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [5, 5]);
    world.add_cloth(&sling.pin_top_edge().weight(22, 200.0).mass(0.002).sleeps(false))?;
    Ok(world)
}

/// Leaves [`solid`] in contact, with its anchor and its pose on the move and a tear half made.
pub(crate) fn play_solid(world: &mut World<3>) -> Result<()> {
    let hips = AnchorId::from_bits(1 << 32 | 1);
    let [torn, skinned] = [2, 3].map(|place| world.cloths().nth(place).unwrap());
    let rest: Vec<[f32; 3]> = world.cloth(skinned)?.positions().collect();
    for frame in 0..60 {
        let moved = frame as f32 / 150.0;
        world.move_anchor(hips, Placement::at([moved, 2.0, 0.0]).angle(moved / 4.0))?;
        let pose: Vec<_> = rest.iter().map(|&[x, y, z]| [x, y, z + moved / 2.0]).collect();
        world.move_pose(skinned, &pose)?;
        if frame == 55 {
            world.tear(world.cloth(torn)?.particle(11)?, [0.0, 1.0, 0.0])?;
        }
        world.step(1.0 / 60.0)?;
    }
    Ok(())
}

/// A skeleton of a root, a hub, a forked tail and a skirt of four chains, moved along x.
fn skeleton(x: f32) -> Vec<(Option<usize>, Placement<3>)> {
    let mut bones = vec![(None, [0.0, 0.0, 0.0]), (Some(0), [0.0, 1.0, 0.0])];
    bones.extend([(Some(1), [0.0, 1.3, 0.3]), (Some(2), [0.0, 1.3, 0.5])]);
    bones.extend([(Some(3), [0.1, 1.3, 0.7]), (Some(3), [-0.1, 1.3, 0.7])]);
    for [x, z] in [[0.2, 0.0], [0.0, 0.2], [-0.2, 0.0], [0.0, -0.2]] {
        let root = bones.len();
        bones.extend([(Some(1), [x, 1.0, z]), (Some(root), [1.3 * x, 0.8, 1.3 * z])]);
    }
    bones
        .into_iter()
        .map(|(parent, at)| (parent, Placement::at([at[0] + x, at[1], at[2]])))
        .collect()
}

/// A 3D world of the types that format 1 could not hold, before its first step.
pub(crate) fn dressed() -> Result<World<3>> {
    let mut world = World::new([0.0, -9.81, 0.0])?;
    world.set_budget(1 << 20)?;
    let obstacles = world.obstacles_mut();
    let corners = [[30.0, 0.0, 0.0], [31.0, 0.0, 0.0], [30.0, 0.0, 1.0], [30.0, 1.0, 0.0]];
    obstacles.add(&Obstacle::hull(corners).restitution_combine(Combine::Max).dynamic(true))?;
    obstacles
        .add(&Obstacle::mesh(corners, [[0, 1, 2], [0, 3, 1]]).friction_combine(Combine::Min))?;
    obstacles.add(&Obstacle::ball([40.0, 0.0, 0.0], 2.0).inside(true).layer(9))?;
    obstacles.add(&Obstacle::cuboid([9.0, 1.0, 0.0], [1.0, 1.0, 1.0]))?;
    let leg = Obstacle::capsule([0.0, 0.9, 0.0], [0.0, 0.5, 0.0], 0.1).end_radius(0.06);
    let leg = obstacles.add(&leg)?;

    let near = Character::new(skeleton(0.0)).motion_share(0.4).max_speed(3.0).max_spin(5.0);
    let near = world.add_character(&near)?;
    let tail = BoneChain::new([2]).preset(ChainPreset::Tail).stiffness([4.0, 2.0]).layers([0]);
    world.add_chain(near, &tail.angle_limit([50.0]).gravity_share(0.2))?;
    world
        .add_chain(near, &BoneChain::new([6, 8, 10, 12]).preset(ChainPreset::Skirt).layers([0]))?;
    let hub = world.bone_anchor(near, 1)?;
    world.attach_obstacle(leg, hub)?;
    let cape =
        Cloth::grid([-0.2, 1.6, -0.4], [0.4, 0.0, 0.0], [0.0, -0.4, 0.0], [3, 3]).layers([0]);
    let cape = cape.pin_top_edge().anchor(hub).pose(1.5).backstop(0.05).max_passes(20);
    world.add_cloth(&cape.hits_ropes(true).hits_cloth(true))?;
    let far = world.add_character(&Character::new(skeleton(3.0)))?;
    world.add_chain(far, &BoneChain::new([2]).preset(ChainPreset::Hair).layers([0]))?;
    world.set_character_speed(far, 0.5)?;
    world.set_character_detail(far, Detail::Distant)?;

    // The ropes, in order: a curled rod, one that is winched over the box's edge, a line that runs
    // through an eyelet, and a spool.
    let curl =
        (0..7_u8).map(f32::from).map(|at| [5.0 + 0.1 * at.sin(), 2.0 - 0.1 * at, 0.1 * at.cos()]);
    let curl = Rope::through(curl).keeps_shape(true).bend(6.0).twist(5.0).angle_limit(80.0);
    world.add_rope(&curl.damping(2.0).max_passes(30).layers([0]))?;
    let path = [
        [9.0, 2.02],
        [9.3, 2.02],
        [9.65, 2.02],
        [10.02, 2.02],
        [10.02, 1.6],
        [10.02, 1.2],
        [10.02, 0.8],
    ];
    let hauled = Rope::through(path.map(|[x, y]| [x, y, 0.0])).weight(-1, 10.0).layers([0]);
    let hauled = world.add_rope(&hauled)?;
    world.set_winch_force(hauled, 900.0)?;
    world.reel(world.rope(hauled)?.particle(0)?, 1.0, 0.1)?;
    let line = Rope::through([
        [13.0, 2.0, 0.0],
        [13.4, 2.0, 0.0],
        [13.8, 2.0, 0.0],
        [13.8, 1.6, 0.0],
        [13.8, 1.2, 0.0],
    ]);
    let line = world.add_rope(&line.weight(-1, 2.0).layers([0]))?;
    let ring = world.add_particle(&Particle::new([13.8, 2.0, 0.0]).pinned(true).layers([0]))?;
    let eyelet = world.join(world.rope(line)?.particle(2)?, ring)?;
    world.make_eyelet(eyelet, 0.2)?;
    let spool = Rope::new([16.0, 2.0, 0.0], [16.0, 1.0, 0.0]).segments(4).layers([0]);
    let spool = world.add_rope(&spool)?;
    world.spool(world.rope(spool)?.particle(0)?, 3.0, 50.0)?;
    Ok(world)
}

/// Leaves [`dressed`] with a character on the move, and a rope wrapped at an edge.
pub(crate) fn play_dressed(world: &mut World<3>) -> Result<()> {
    let near = CharacterId::from_bits(1 << 32);
    for frame in 0..50 {
        let pose = Vec::from_iter(skeleton(frame as f32 / 400.0).into_iter().map(|bone| bone.1));
        world.pose_character(near, &pose)?;
        world.step(1.0 / 60.0)?;
    }
    Ok(())
}
