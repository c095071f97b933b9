//! A turret leads a moving truck through a crosswind.

use bolas::{Engine, Fields, Shot};

fn main() -> bolas::Result<()> {
    let engine = Engine::named("rapier")?;
    let fields = Fields::new().wind([0.0, 0.0, 6.0]);
    let shell = Shot::at([0.0_f32, 2.0, 0.0]).drag(0.002);

    for distance in [180.0, 320.0] {
        let aim = (shell.aim_at([distance, 0.0, -20.0]).speed(60.0).fields(&fields))
            .target_velocity([-4.0, 0.0, 3.0])
            .target_radius(2.0)
            .muzzle_offset([3.0, 0.0, 0.0])
            .elevation_limits(0.0, 80_f32.to_radians());
        let answer = aim.solve(&engine)?;
        println!("A truck {distance} m away:");
        for arc in answer.solutions() {
            println!(
                "  {:.2}° up, ±{:.2}°: spawn at {:.2?} with {:.2?}; it hits after {:.2} s",
                arc.elevation().to_degrees(),
                arc.angle_margin.to_degrees(),
                arc.from,
                arc.velocity,
                arc.time,
            );
        }
        if let Some((reason, closest)) = answer.reason().zip(answer.closest()) {
            println!("  {reason}; the closest shot misses by {:.1} m", closest.miss);
        }
        if let Some(longest) = aim.longest_range(&engine)? {
            println!("  the longest shot that way lands at {:.1?}", longest.position);
        }
    }
    Ok(())
}
