//! Finds the edges and corners of a mesh that cloth can ignore: those that another triangle
//! repeats, and edges too flat to poke through it.

use super::piece::Piece;
use crate::common::shape::Core;
use crate::common::sort::sort_by;
use glam::DVec3;

/// Two corners count as the same if they round to the same point on a grid of this fraction of the
/// cloth's longest edge.
const GRID: f64 = 1e-4;

/// An edge or a corner of one triangle.
#[derive(Clone, Copy, Debug)]
struct Feature {
    /// A hash that is the same for each triangle that shares the feature.
    id: u64,
    piece: usize,
    index: usize,
    /// For an edge, the perpendicular from its line to the third corner, in world space.
    across: DVec3,
}

/// The working memory for finding the edges and corners that triangles share.
#[derive(Clone, Debug, Default)]
pub(crate) struct SharedFeatures {
    edges: Vec<Feature>,
    corners: Vec<Feature>,
}

impl SharedFeatures {
    /// Marks the features to skip in each item's piece, in 3D. `chord` is the cloth's longest edge,
    /// and `radius` is half its thickness.
    pub(crate) fn find<T>(
        &mut self,
        items: &mut [T],
        piece_of: fn(&mut T) -> &mut Piece,
        chord: f64,
        radius: f64,
    ) {
        self.edges.clear();
        self.corners.clear();
        for (place, item) in items.iter_mut().enumerate() {
            self.list(piece_of(item), place, chord * GRID);
        }
        for list in [&mut self.edges, &mut self.corners] {
            sort_by(list, |a, b| (a.id, a.piece).cmp(&(b.id, b.piece)));
        }
        for shared in self.edges.chunk_by(|a, b| a.id == b.id) {
            let is_gentle =
                matches!(shared, [a, b] if is_gentle(a.across, b.across, chord, radius));
            for edge in &shared[usize::from(!is_gentle)..] {
                piece_of(&mut items[edge.piece]).skipped.edges[edge.index] = true;
            }
        }
        for corner in self.corners.chunk_by(|a, b| a.id == b.id).flat_map(|all| &all[1..]) {
            piece_of(&mut items[corner.piece]).skipped.corners[corner.index] = true;
        }
    }

    fn list(&mut self, piece: &Piece, place: usize, grid: f64) {
        let Core::Polygon(polygon) = &piece.core else { return };
        let &[a, b, c] = polygon.corners() else { return };
        let (corners, seed) =
            ([a, b, c], mix(piece.id.obstacle.to_bits(), piece.rounding.to_bits()));
        let names = corners.map(|corner| {
            let cells = piece.poses.map(|pose| (pose.world(corner) / grid).round().to_array());
            cells.as_flattened().iter().fold(seed, |id, &cell| mix(id, cell as i64 as u64))
        });
        for index in 0..3 {
            let [from, to, third] = [0, 1, 2].map(|later| corners[(index + later) % 3]);
            let across = piece.poses[0].turn((third - from).reject_from(to - from));
            let corner = Feature { id: names[index], piece: place, index, across };
            self.corners.push(corner);
            self.edges
                .push(Feature { id: corner.id.wrapping_add(names[(index + 1) % 3]), ..corner });
        }
    }
}

fn mix(hash: u64, value: u64) -> u64 {
    let stirred = (hash.rotate_left(29) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (stirred ^ stirred >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

/// Whether the edge between two faces stays below a chord that lies on both. `a` and `b` are the
/// perpendiculars from that edge to each face's third corner.
///
/// It rises above the chord's ends by at most `chord / 2 * tan(bend / 2)`.
fn is_gentle(a: DVec3, b: DVec3, chord: f64, radius: f64) -> bool {
    let ((a, first), (b, second)) = (a.normalize_and_length(), b.normalize_and_length());
    first.min(second) >= chord && chord / 2.0 * (a + b).length() < radius * (a - b).length()
}
