//! Ropes and cloth that fall on a level's furniture.

use super::clip::noise;
use super::stage::Stage;
use bolas::{Cloth, Obstacle, Rope};
use glam::{Quat, vec3};

/// Long enough for everything to land.
pub(crate) const STEPS: usize = 180;

fn room() -> Stage<'static> {
    let mut stage = Stage::still();
    stage.add_obstacle(Obstacle::plane([0.0; 3], [0.0, 1.0, 0.0]));
    stage
}

/// 26 by 20 particles, dropped on a table.
pub(crate) fn tablecloth() -> Stage<'static> {
    let mut stage = room();
    stage.add_obstacle(Obstacle::cuboid([0.0, 0.72, 0.0], [0.7, 0.03, 0.45]));
    stage.add_cloth(Cloth::grid([-1.0, 0.95, -0.75], [2.0, 0.0, 0.0], [0.0, 0.0, 1.5], [26, 20]));
    stage
}

/// 200 ropes of 30 segments, each dropped across a crate.
pub(crate) fn crates() -> Stage<'static> {
    let mut stage = room();
    for index in 0..200 {
        let [shift, height, skew] = [0, 1, 2].map(|kind| noise(3 * index + kind));
        let center = vec3((index % 10) as f32 * 4.0, 0.3, (index / 10) as f32 * 1.5);
        stage.add_obstacle(Obstacle::cuboid(center.to_array(), [0.3; 3]));
        let (middle, half) = (center + vec3(shift, 1.0 + height, 0.0), vec3(1.4, 0.15, 0.3 * skew));
        stage.add_rope(Rope::new(middle - half, middle + half).segments(30).pins([]));
    }
    stage
}

/// Ropes of 20 segments that hit each other, dropped on one spot in crossing layers of five.
pub(crate) fn heap(ropes: usize) -> Stage<'static> {
    let mut stage = room();
    for index in 0..ropes {
        let (layer, lane) = ((index / 5) as f32, (index % 5) as f32 - 2.0 + 0.5 * noise(index));
        let turn = Quat::from_rotation_y(1.1 * layer);
        let [from, to] = [-1.0, 1.0].map(|end| turn * vec3(end, 0.3 + 0.1 * layer, 0.15 * lane));
        stage.add_rope(Rope::new(from, to).pins([]).radius(0.015).hits_ropes(true));
    }
    stage
}
