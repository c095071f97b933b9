//! A tail on a character that runs, turns and teleports, drawn as bones and as a tube.

use bolas::{Anchor, Mesh, Placement, Rope, Skin, Teleport, World};

fn main() -> bolas::Result<()> {
    let mut world = World::new([0.0, -9.81, 0.0])?;
    let hips = world.add_anchor(&Anchor::new([0.0, 1.0, 0.0]).motion_share(0.7))?;
    let tail = Rope::new([0.0, 1.0, 0.0], [-0.9, 1.2, 0.0]).segments(8).radius(0.05);
    let tail = world.add_rope(&tail.anchor(hips).bend(1.5).internal_damping(4.0))?;

    let (frame_seconds, mut mesh) = (1.0 / 144.0, Mesh::new());
    for frame in 1..=576 {
        // The character bobs and sways as it runs, and steps through a portal after two seconds.
        let time = frame as f32 * frame_seconds;
        let x = 4.0 * time + if frame >= 288 { 100.0 } else { 0.0 };
        let (sine, cosine) = (0.15 * (6.0 * time).sin()).sin_cos();
        let pose = Placement::at([x, 1.0 + 0.05 * (12.0 * time).sin(), 0.0]);
        let pose = pose.rotation([0.0, sine, 0.0, cosine]);
        if frame == 288 {
            world.teleport(hips, pose, Teleport::Keep)?;
        }
        world.move_anchor(hips, pose)?;
        world.advance(frame_seconds)?;

        let drawn = world.rope(tail)?.meeting_pins();
        mesh.clear();
        drawn.tube(&Skin::new().taper(0.2), &mut mesh)?;
        if let (0, Some(bone)) = (frame % 72, drawn.bones().last()) {
            let (behind, rotation) = (x - bone.position[0], bone.rotation());
            println!("hips at x = {x:5.1}: last bone {behind:.2} m behind, turned {rotation:5.2?}");
        }
    }
    println!("the tube has {} triangles", mesh.indices.len() / 3);
    Ok(())
}
