//! Previews against what the body then does. `SHOTS=200` with `--nocapture` prints the manual's table.

use super::*;

/// Steps that are compared after the first hit.
const AFTER: usize = 60;

const SOLVED: [f32; 3] = [0.99, 0.8, 0.95];
/// Rapier finds these contacts by iteration, to about a millimetre.
const ITERATED: [f32; 3] = [0.75, 0.25, 0.75];

#[derive(Default)]
struct Score {
    /// For each shot that hit: the miss up to the first hit, and up to [`AFTER`] steps later.
    landings: Vec<f32>,
    bounces: Vec<f32>,
    /// Shots that stayed within the tolerance for as long as they were trusted.
    honest: usize,
}

impl Score {
    fn share_within(misses: &[f32], limit: f32) -> f32 {
        misses.iter().filter(|&&miss| miss <= limit).count() as f32 / misses.len() as f32
    }

    /// `least` has the shares that must land within 1 mm, stay so, and be honest.
    #[track_caller]
    fn expect(mut self, name: &str, least: [f32; 3]) {
        let count = self.landings.len();
        let [landed, stayed] =
            [&self.landings, &self.bounces].map(|all| Self::share_within(all, 1e-3));
        let honest = self.honest as f32 / count as f32;
        self.bounces.sort_by(f32::total_cmp);
        println!(
            "{D}D {name}: {count} hits, land {landed:.3} (worst {:.2} mm), stay {stayed:.3} \
             (median {:.3} mm), honest {honest:.3}",
            1e3 * worst(&self.landings),
            1e3 * self.bounces[count / 2]
        );
        assert!(landed >= least[0] && stayed >= least[1] && honest >= least[2], "{name}");
    }
}

/// Throws balls of many sizes, materials and speeds at the middle of a level, give or take `spread`.
fn throw(spread: f32, build: impl Fn() -> PhysicsWorld) -> Score {
    throw_with(spread, build, preview)
}

fn throw_with(
    spread: f32,
    build: impl Fn() -> PhysicsWorld,
    preview: impl Fn(&PhysicsWorld, RigidBodyHandle, usize) -> bolas::Prediction<f32, D>,
) -> Score {
    let shots = std::env::var("SHOTS").map_or(12, |shots| shots.parse().unwrap());
    let (mut score, dice) = (Score::default(), &mut fastrand::Rng::with_seed(7));
    for _ in 0..shots {
        let mut physics = build();
        physics.step();
        let mut within = |most: f32| between(dice, -most, most);
        let target = at(within(spread), 0.5, within(spread));
        let from = target + at(within(2.0), 3.5 + within(1.0), within(2.0));
        let seconds = 0.6 + within(0.35);
        let velocity = (target - from) / seconds - physics.gravity * seconds / 2.0;
        let body = RigidBodyBuilder::dynamic().translation(from).linvel(velocity);
        let shape = ColliderBuilder::ball(0.25 + within(0.15)).friction(0.5 + within(0.5));
        let shape = shape.restitution(0.7 + within(0.3));
        let (ball, _) = physics.insert(body.angvel(about_z(within(5.0))), shape);

        let Some(hit) = preview(&physics, ball, 90).hits().first().copied() else { continue };
        let path = preview(&physics, ball, hit.step + AFTER);
        let misses = misses(&mut physics, ball, &path);
        score.landings.push(worst(&misses[..=hit.step]));
        score.bounces.push(worst(&misses));
        score.honest += usize::from(worst(&misses[..=path.trusted_steps()]) <= path.tolerance());
    }
    assert!(2 * score.landings.len() > shots, "most shots should hit");
    score
}

fn throw_at_terrain(terrain: ColliderBuilder) -> Score {
    let terrain = terrain.translation(at(0.3, -0.2, 0.1)).rotation(about_z(0.05)).restitution(0.5);
    throw(4.0, || level(terrain.clone()))
}

#[test]
fn a_preview_lands_where_the_body_then_lands_on_a_mesh() {
    throw_at_terrain(mesh()).expect("mesh", SOLVED);
}

#[test]
fn a_preview_lands_where_the_body_then_lands_on_a_heightfield() {
    throw_at_terrain(heightfield()).expect("heightfield", SOLVED);
}

#[test]
fn a_preview_lands_where_the_body_then_lands_on_a_mesh_with_smooth_seams() {
    throw_at_terrain(smooth_mesh()).expect("smooth mesh", SOLVED);
}

#[test]
fn the_librarys_own_level_shapes_bounce_a_ball_as_rapiers_do() {
    for (name, spread, collider, obstacle) in twin_shapes() {
        let mut own = bolas::Obstacles::new();
        own.add(&obstacle.restitution(0.5).friction(0.5)).unwrap();
        let among_own = |physics: &PhysicsWorld, ball, steps| {
            let (preview, mut path) =
                (Preview::new(physics, ball).unwrap(), bolas::Prediction::new());
            let predictor = preview.predictor().obstacles(&own).steps(steps);
            predictor.predict_into(&preview.shot(), &mut path).unwrap();
            path
        };
        let build = || level(collider.clone().restitution(0.5));
        // On a seam Rapier's bounce follows the order of its own tree, so there the path need only
        // stop being trusted.
        let least = if name == "own hull" || D == 2 {
            SOLVED
        } else {
            [ITERATED[0], ITERATED[1], SOLVED[2]]
        };
        throw_with(spread, build, among_own).expect(name, least);
    }
}

#[test]
fn a_preview_follows_a_ball_that_rolls_over_seams() {
    for (name, terrain) in [("rolling, mesh", mesh()), ("rolling, smooth mesh", smooth_mesh())] {
        let dead = terrain.restitution(0.0).restitution_combine_rule(CoefficientCombineRule::Min);
        throw(4.0, || level(dead.clone())).expect(name, [0.99, 0.75, 0.95]);
    }
}

#[test]
fn a_preview_follows_the_body_off_every_shape() {
    // A debug build of Rapier fails an assertion of its own when a ball bounces on voxels.
    for (name, shape) in shapes().into_iter().filter(|(name, _)| *name != "voxels") {
        let is_iterated = name.starts_with("round") || ["log", "cone"].contains(&name);
        let least = if is_iterated { ITERATED } else { SOLVED };
        throw(0.7, || level(shape.clone().restitution(0.5))).expect(name, least);
    }
}

#[test]
fn a_preview_follows_the_body_off_kinematic_bodies() {
    let parts = [-1.0, 1.0]
        .map(|x| (Pose::from_translation(at(x, 0.0, 0.0)), SharedShape::capsule_x(0.5, 0.9)));
    for (name, from, velocity, spin, shape) in [
        ("still lift", 0.0, Vector::ZERO, 0.0, cuboid(at(3.0, 0.3, 3.0))),
        ("passing lift", -6.0, at(6.0, 0.3, 0.0), 0.0, cuboid(at(4.5, 0.3, 3.0))),
        ("paddle", 0.0, Vector::ZERO, 0.6, ColliderBuilder::compound(parts.to_vec())),
    ] {
        let build = || {
            let (mut physics, body) =
                (PhysicsWorld::new(), RigidBodyBuilder::kinematic_velocity_based());
            let body = body.translation(at(from, 0.0, 0.0)).linvel(velocity).angvel(about_z(spin));
            physics.insert(body, shape.clone().translation(at(0.2, -0.1, 0.0)));
            physics
        };
        throw(0.5, build).expect(name, SOLVED);
    }
}

#[test]
fn a_ball_passes_through_a_one_sided_mesh_from_below_and_lands_on_it() {
    let mut physics = level(smooth_mesh());
    let body =
        RigidBodyBuilder::dynamic().translation(at(0.2, -2.0, 0.1)).linvel(at(0.0, 9.0, 0.0));
    let (ball, _) = physics.insert(body, ColliderBuilder::ball(0.05));
    let path = preview(&physics, ball, 100);
    let landing = path.hits().iter().find(|hit| hit.incoming[1] < 0.0).unwrap();
    assert!(landing.step > 60 && worst(&misses(&mut physics, ball, &path)[..=landing.step]) < 1e-3);
}

#[test]
fn an_aimed_body_clears_a_wall_and_passes_through_its_target() {
    let mut physics = level(heightfield());
    let wall = physics.insert_collider(cuboid(at(0.2, 3.5, 3.0)), None);
    let body = RigidBodyBuilder::dynamic().translation(at(-5.0, 1.0, 0.0)).linear_damping(0.1);
    let (ball, _) = physics.insert(body, ColliderBuilder::ball(0.2));
    let (preview, target) = (Preview::new(&physics, ball).unwrap(), at(5.0, 1.5, 1.0));
    let answer = preview.aim_at(target).speed(13.0).solve(preview.engine()).unwrap();
    assert_eq!(collider_handle(answer.blocked()[0].struck), Some(wall));
    let [solution] = answer.solutions() else { panic!("only the high arc is clear") };

    physics.bodies[ball].set_linvel(solution.velocity.into(), true);
    let nearest = (0..200).map(|_| {
        let from = physics.bodies[ball].translation();
        physics.step();
        let chord = Segment::new(from, physics.bodies[ball].translation());
        rapier::parry::query::PointQuery::distance_to_local_point(&chord, target, true)
    });
    assert!(nearest.fold(f32::MAX, f32::min) < 1e-3);
}

#[test]
fn a_sweep_stops_where_parry_finds_that_it_first_touches() {
    let dice = &mut fastrand::Rng::with_seed(3);
    for (name, shape) in shapes().into_iter().chain([("mesh", mesh()), ("field", heightfield())]) {
        let game = Game::new(level(shape.translation(at(0.1, 0.2, 0.3))));
        let (colliders, mut touches) = (Colliders::new(&game.physics), 0);
        // parry finds the nearest point of a rounded shape by iteration.
        let slack = if name.starts_with("round") { 5e-3 } else { 1e-3 };
        for side in [1.0, 1.0, -1.0].repeat(5) {
            let mut around = || Vector::from([0; D].map(|_| between(dice, -1.0, 1.0)));
            let from = at(0.0, 6.0 * side, 0.0) + around() * 2.0;
            let to = around() - at(0.0, side, 0.0);
            if game.clearance(from) < 0.1 {
                continue;
            }
            let touch = bolas::Sweep::new::<f32>(from, to, 0.1).cast(&colliders).unwrap();
            let end = touch.map_or(to, |touch| from.lerp(to, touch.fraction() as f32));
            let gap = |tenth: u8| game.clearance(from.lerp(end, f32::from(tenth) / 10.0)) - 0.1;
            assert!((0..=10).all(|tenth| gap(tenth) > -slack), "{name}: {}", gap(10));
            assert!(touch.is_none() || gap(10) < slack, "{name}: {}", gap(10));
            touches += usize::from(touch.is_some());
        }
        assert!(touches >= 5, "{name}");
    }
}
