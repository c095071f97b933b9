//! A shirt with sleeves, of irregular triangles, in the frame of the sprinter's chest.

use super::clip::noise;
use glam::{Vec2, Vec3, vec2, vec3};
use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::ops::Range;

const COLUMNS: usize = 40;
/// The first rows widen from the collar to the shoulders, and the rest hang straight.
const YOKE_ROWS: usize = 4;
const ROWS: usize = 26;
/// An armhole's cells: these rows, and this many columns on either side of the side seam.
const ARMHOLE_ROWS: Range<usize> = YOKE_ROWS..YOKE_ROWS + 5;
const ARMHOLE_COLUMNS: usize = 3;
const SLEEVE_RINGS: usize = 8;
/// The height and depth of the arm's axis.
const ARM: Vec2 = vec2(0.13, 0.0);
/// How far vertices are strewn, in cells.
const JITTER: f32 = 0.7;

pub(crate) struct Shirt {
    pub(crate) vertices: Vec<Vec3>,
    pub(crate) triangles: Vec<[u32; 3]>,
    /// The vertices of the collar.
    pub(crate) pins: Vec<u32>,
}

/// A point of the trunk. Column 0 is the seam under the arm at +x.
fn trunk(row: f32, column: f32) -> Vec3 {
    let widened = (row / YOKE_ROWS as f32).min(1.0);
    let radii = Vec2::splat(0.08).lerp(vec2(0.21, 0.16), widened);
    let height = 0.24 - 0.035 * widened * widened - 0.03 * (row - YOKE_ROWS as f32).max(0.0);
    let (sin, cos) = (column / COLUMNS as f32 * TAU).sin_cos();
    vec3(radii.x * cos, height, radii.y * sin)
}

fn is_armhole(row: usize, column: usize) -> bool {
    ARMHOLE_ROWS.contains(&row) && (column + ARMHOLE_COLUMNS) % (COLUMNS / 2) < 2 * ARMHOLE_COLUMNS
}

/// The rows and columns round an armhole, in order.
fn armhole_rim(seam: usize) -> Vec<(usize, usize)> {
    let (left, right) = (seam + COLUMNS - ARMHOLE_COLUMNS, seam + COLUMNS + ARMHOLE_COLUMNS);
    let Range { start: top, end: bottom } = ARMHOLE_ROWS;
    let rim = (left..right).map(|column| (top, column));
    let rim = rim.chain((top..bottom).map(|row| (row, right)));
    let rim = rim.chain((left + 1..=right).rev().map(|column| (bottom, column)));
    let rim = rim.chain((top + 1..=bottom).rev().map(|row| (row, left)));
    rim.map(|(row, column)| (row, column % COLUMNS)).collect()
}

impl Shirt {
    pub(crate) fn new() -> Self {
        let mut shirt = Self { vertices: Vec::new(), triangles: Vec::new(), pins: Vec::new() };
        // Cells add their vertices as they need them, so none is left inside an armhole.
        let mut grid = BTreeMap::new();
        for (row, column) in (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)))
        {
            if is_armhole(row, column) {
                continue;
            }
            let next = (column + 1) % COLUMNS;
            let corners = [(row, column), (row, next), (row + 1, next), (row + 1, column)];
            let quad = corners.map(|at| *grid.entry(at).or_insert_with(|| shirt.add_to_trunk(at)));
            shirt.add_quad(quad);
        }
        shirt.pins = (0..COLUMNS).map(|column| grid[&(0, column)]).collect();
        for (seam, side) in [(0, 1.0), (COLUMNS / 2, -1.0)] {
            shirt.add_sleeve(armhole_rim(seam).iter().map(|at| grid[at]).collect(), side);
        }
        shirt
    }

    fn jitter(&self) -> [f32; 2] {
        [0, 1].map(|axis| JITTER * noise(2 * self.vertices.len() + axis))
    }

    fn add_vertex(&mut self, position: Vec3) -> u32 {
        self.vertices.push(position);
        self.vertices.len() as u32 - 1
    }

    fn add_to_trunk(&mut self, (row, column): (usize, usize)) -> u32 {
        let [down, round] = self.jitter();
        let down = if row == 0 || row == ROWS { 0.0 } else { down };
        self.add_vertex(trunk(row as f32 + down, column as f32 + round))
    }

    /// Splits it along its shorter diagonal.
    fn add_quad(&mut self, [a, b, c, d]: [u32; 4]) {
        let length =
            |from: u32, to: u32| self.vertices[from as usize].distance(self.vertices[to as usize]);
        let halves = if length(a, c) < length(b, d) {
            [[a, b, c], [a, c, d]]
        } else {
            [[a, b, d], [b, c, d]]
        };
        self.triangles.extend(halves);
    }

    /// Draws the armhole's rim out along the arm, and rounds it into a tube.
    fn add_sleeve(&mut self, mut ring: Vec<u32>, side: f32) {
        let rim: Vec<Vec3> = ring.iter().map(|&vertex| self.vertices[vertex as usize]).collect();
        for index in 1..=SLEEVE_RINGS {
            let next = rim.iter().map(|start| {
                let along = index as f32 + self.jitter()[0];
                let offset = vec2(start.y, start.z) - ARM;
                let section = ARM + offset.lerp(offset.normalize() * 0.07, (along / 3.0).min(1.0));
                self.add_vertex(vec3(start.x + side * 0.03 * along, section.x, section.y))
            });
            let next: Vec<u32> = next.collect();
            for at in 0..ring.len() {
                let after = (at + 1) % ring.len();
                self.add_quad([ring[at], ring[after], next[after], next[at]]);
            }
            ring = next;
        }
    }
}
