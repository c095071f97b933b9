//! Previews a throw across hills, then knocks a crate that hangs from a rope.

use bolas::{Rope, World};
use bolas_rapier::dim3::{Coupling, Preview};
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::*;

fn main() -> bolas::Result<()> {
    let mut physics = PhysicsWorld::new();
    let height = |row: usize, column: usize| (0.4 * row as f32).sin() * (0.3 * column as f32).cos();
    let hills =
        ColliderBuilder::heightfield(Array2::from_fn(41, 41, height), Vector::new(40.0, 0.5, 40.0));
    physics.insert_collider(hills.restitution(0.6), None);

    // A 100 kg crate, tied by its lid to 3 m of rope.
    let center = Vector::new(6.0, 2.5, 0.0);
    let shape = ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(100.0);
    let (cargo, _) = physics.insert(RigidBodyBuilder::dynamic().translation(center), shape);
    let (mut world, mut coupling) = (World::new(physics.gravity)?, Coupling::new());
    let rope = world.add_rope(&Rope::new([6.0, 6.0, 0.0], [6.0, 3.0, 0.0]))?;
    let end = world.rope(rope)?.particle(-1)?;
    coupling.tie(&mut world, &physics, end, cargo)?;

    let body = RigidBodyBuilder::dynamic().translation(Vector::new(-8.0, 2.0, 0.0));
    let body = body.linvel(Vector::new(4.0, 5.0, 2.0)).linear_damping(0.1);
    let shape = ColliderBuilder::ball(0.3).mass(20.0).restitution(0.6);
    let (ball, _) = physics.insert(body, shape);

    let preview = Preview::new(&physics, ball)?;
    let path = preview.predictor().steps(150).predict(&preview.shot())?;
    let mut miss = 0.0_f32;
    for &dot in &path.positions()[1..] {
        coupling.step(&mut world, &mut physics)?;
        physics.step();
        miss = miss.max(physics.bodies[ball].translation().distance(dot.into()));
    }
    println!(
        "Over {} bounces the ball stayed {:.3} mm from its preview.",
        path.hits().len(),
        1e3 * miss
    );

    // From wherever it has got to, throw it at the crate.
    let preview = Preview::new(&physics, ball)?.filter(&|_, collider| collider.parent().is_none());
    let answer = preview.aim_at(center).speed(14.0).solve(preview.engine())?;
    let Some(launch) = answer.solutions().first() else {
        println!("The crate is out of reach: {:?}", answer.reason());
        return Ok(());
    };
    physics.bodies[ball].set_linvel(launch.velocity.into(), true);
    let (mut swing, mut longest) = (0.0_f32, 0.0_f32);
    for _ in 0..240 {
        coupling.step(&mut world, &mut physics)?;
        physics.step();
        swing = swing.max(physics.bodies[cargo].translation().distance(center));
        longest = longest.max(world.rope(rope)?.length());
    }
    println!("The crate swung {swing:.2} m, and its 3 m rope was at most {longest:.4} m long.");
    Ok(())
}
