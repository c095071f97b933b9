//! A cloth's normals and triangles.

use super::mesh::Mesh;
use crate::common::error::Result;
use crate::soft::model::ClothState;
use crate::soft::view::ClothView;
use glam::Vec3;

impl<const D: usize> ClothView<'_, D> {
    /// Replaces a buffer's contents with each vertex's unit normal as it is drawn. They are smooth
    /// across seams.
    pub fn normals_into(self, normals: &mut Vec<[f32; 3]>) {
        normals.clear();
        self.append_normals(normals);
    }

    fn append_normals(self, normals: &mut Vec<[f32; 3]>) {
        let (ClothState { faces, vertices, properties, .. }, nodes) = (self.cloth, self.nodes);
        let first = normals.len();
        // Each particle's sum and its place are kept after the vertices' normals for the moment.
        normals.resize(first + vertices.len() + nodes.len(), [0.0; 3]);
        let drawn = self.drawn();
        normals.extend((0..nodes.len()).map(|at| drawn.at(at).to_array()));
        let (own, rest) = normals[first..].split_at_mut(vertices.len());
        let (sums, places) = rest.split_at_mut(nodes.len());
        let scale = properties.mean_length.recip();
        for face in faces {
            let [a, b, c] = face.map(|at| Vec3::from_array(places[at as usize]));
            let area = ((b - a) * scale).cross((c - a) * scale);
            for at in face.map(|at| at as usize) {
                sums[at] = (Vec3::from_array(sums[at]) + area).to_array();
            }
        }
        for (normal, vertex) in own.iter_mut().zip(vertices) {
            let sum = if D == 2 { Vec3::Z } else { Vec3::from_array(sums[vertex.node as usize]) };
            *normal = sum.normalize_or(Vec3::Z).to_array();
        }
        normals.truncate(first + vertices.len());
    }

    /// Adds its drawn positions, normals, texture coordinates and triangles to a mesh.
    ///
    /// ```
    /// use bolas::{Cloth, Mesh, World};
    /// let mut world = World::new([0.0, -9.81, 0.0])?;
    /// let rug = Cloth::grid([0.0; 3], [2.0, 0.0, 0.0], [0.0, 0.0, 1.0], [20, 10]);
    /// let rug = world.add_cloth(&rug)?;
    /// let mut mesh = Mesh::new();
    /// // Each frame:
    /// mesh.clear();
    /// world.cloth(rug)?.surface(&mut mesh)?;
    /// assert_eq!(mesh.normals[0], [0.0, 1.0, 0.0]);
    /// # Ok::<(), bolas::Error>(())
    /// ```
    pub fn surface(self, mesh: &mut Mesh<D>) -> Result<()> {
        let first = mesh.make_room(self.vertex_count())?;
        mesh.positions.extend(self.drawn_positions());
        mesh.uvs.extend(self.uvs());
        mesh.indices.extend(self.triangles().as_flattened().iter().map(|vertex| first + vertex));
        self.append_normals(&mut mesh.normals);
        Ok(())
    }
}
