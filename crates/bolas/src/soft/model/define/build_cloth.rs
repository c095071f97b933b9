//! Checks a cloth's definition and turns it into particles.

use super::cloth::{ClothDef, ClothOutline, Distances, Drag, MOST_CORNERS, MOST_VERTICES, Pins};
use super::polygons::{MOST_CORNERS_IN_A_FACE, Triangulation};
use super::weld::weld;
use crate::common::error::{Error, Result, check};
use crate::soft::model::cloth::{ClothProperties, ClothState, RestMesh, Sides, Vertex};
use crate::soft::model::indices::{one_for_each_vertex, vertex_index};
use crate::soft::model::limits;
use crate::soft::model::material::ParticleMaterial;
use crate::soft::model::node::Node;
use crate::soft::model::store::Store;
use glam::{DVec3, Vec3};
use std::f64::consts::{PI, TAU};

/// A strip held at one end first rings at `CANTILEVER * sqrt(rigidity / (density * length⁴))` rad/s.
const CANTILEVER: f64 = 3.516;
/// A cloth that is exactly flat could never buckle. So its particles start with a random velocity
/// out of its surface, of up to this many edge lengths a second.
const UNEVENNESS: f32 = 1e-4;

/// An outline as triangles.
struct Triangles {
    /// The particles' places count from here.
    origin: DVec3,
    places: Vec<Vec3>,
    areas: Vec<f64>,
    /// Each vertex's particle.
    particles: Vec<u32>,
    triangles: Vec<[u32; 3]>,
    sides: Vec<Sides>,
    skipped: Vec<u32>,
}

fn grid(origin: Vec3, [across, down]: [Vec3; 2], [columns, rows]: [usize; 2]) -> Result<Triangles> {
    let origin = limits::bounded("origin", origin)?.as_dvec3();
    limits::length("across", limits::bounded("across", across)?.length())?;
    limits::length("down", limits::bounded("down", down)?.length())?;
    if columns < 2 || rows < 2 {
        return Err(Error::invalid("resolution", "must be at least 2 each way"));
    }
    let count = check::count("resolution", columns.saturating_mul(rows), MOST_VERTICES)?;
    let place = |index| {
        let [u, v] = grid_fractions(index, [columns, rows]);
        (across.as_dvec3() * u + down.as_dvec3() * v).as_vec3()
    };
    let (places, particles): (Vec<_>, Vec<_>) = (0..count).map(|at| (place(at), at as u32)).unzip();
    let mut mesh = Triangulation::new(&particles, &places, false);
    for at in (0..count - columns).filter(|at| (at + 1) % columns > 0) {
        mesh.add(&[at, at + columns, at + columns + 1, at + 1].map(|at| at as u32));
    }
    let Triangulation { triangles, sides, areas, .. } = mesh;
    if triangles.len() < 2 * (columns - 1) * (rows - 1) {
        return Err(Error::invalid("down", "makes cells of no area with `across`"));
    }
    Ok(Triangles { origin, places, areas, particles, triangles, sides, skipped: Vec::new() })
}

fn grid_fractions(index: usize, [columns, rows]: [usize; 2]) -> [f64; 2] {
    [(index % columns) as f64 / (columns - 1) as f64, (index / columns) as f64 / (rows - 1) as f64]
}

fn mesh(
    vertices: &[Vec3],
    corners: &[u32],
    ends: &[u32],
    distance: Option<f32>,
) -> Result<Triangles> {
    let count = check::count("vertices", vertices.len(), MOST_VERTICES)?;
    check::count("faces", corners.len().max(ends.len()), MOST_CORNERS)?;
    vertices.iter().try_for_each(|vertex| limits::bounded("vertices", *vertex).map(drop))?;
    let (particles, places) = weld(vertices, distance);
    let (mut mesh, mut skipped) = (Triangulation::new(&particles, &places, true), Vec::new());
    for (index, (start, end)) in (0..).zip([&0].into_iter().chain(ends).zip(ends)) {
        let face = &corners[*start as usize..*end as usize];
        if let Some(vertex) = face.iter().find(|&&vertex| vertex as usize >= count) {
            let problem = format_args!(
                "name vertex {vertex} in face {index}, but there are {count} vertices"
            );
            return Err(Error::invalid("faces", problem));
        }
        if face.len() > MOST_CORNERS_IN_A_FACE {
            let problem = format_args!(
                "have {} corners in face {index}, past the limit of {MOST_CORNERS_IN_A_FACE}",
                face.len()
            );
            return Err(Error::new(crate::ErrorKind::TooLarge, "faces", problem));
        }
        if !mesh.add(face) {
            skipped.push(index);
        }
    }
    let Triangulation { triangles, sides, areas, .. } = mesh;
    if triangles.is_empty() {
        return Err(Error::invalid("faces", "must have one with an area"));
    }
    Ok(Triangles { origin: DVec3::ZERO, places, areas, particles, triangles, sides, skipped })
}

impl ClothDef {
    fn triangulate(&self) -> Result<Triangles> {
        let distance = self.weld.map(|distance| limits::amount("weld", distance)).transpose()?;
        match &self.outline {
            &ClothOutline::Grid { origin, across, down, resolution } => {
                grid(origin, [across, down], resolution)
            }
            ClothOutline::Mesh { vertices, corners, ends } => {
                mesh(vertices, corners, ends, distance)
            }
        }
    }

    /// The corners of each triangle that the cloth would have, in order.
    pub(crate) fn triangle_corners(&self) -> Result<Vec<[DVec3; 3]>> {
        let Triangles { origin, places, particles, triangles, .. } = self.triangulate()?;
        let place = |vertex: u32| origin + places[particles[vertex as usize] as usize].as_dvec3();
        Ok(triangles.iter().map(|corners| corners.map(place)).collect())
    }

    /// The cloth's state, with no ids yet.
    pub(crate) fn build(&self, store: &Store, flat: bool) -> Result<ClothState> {
        let shape = self.triangulate()?;
        store.check_room(shape.places.len())?;
        let area: f64 = shape.areas.iter().sum();
        let mass = f64::from(limits::mass("mass", self.mass)?);
        let (properties, material) = self.material(mass, area, flat)?;
        let nodes = shape.places.iter().zip(&shape.areas).map(|(place, &own)| {
            let mass = (mass * own / area).max(1e-9 * mass);
            let mut node =
                Node::new(shape.origin + place.as_dvec3(), mass as f32, properties.radius);
            if own == 0.0 {
                node.pin();
            }
            node
        });
        let (nodes, vertices) = (nodes.collect(), self.vertices(&shape.particles)?);
        let mesh = RestMesh {
            rest: shape.places,
            vertices,
            triangles: shape.triangles,
            sides: shape.sides,
        };
        let mut cloth = ClothState::new(nodes, mesh, material, properties);
        cloth.skipped = shape.skipped;
        self.apply_options(&mut cloth)?;
        let structural = cloth.edges.iter().filter(|edge| !edge.is_diagonal);
        let whole: f64 =
            structural.clone().map(|edge| f64::from(cloth.span_at_rest(edge.ends).length())).sum();
        cloth.properties.mean_length =
            ((whole / structural.count().max(1) as f64) as f32).max(limits::SHORTEST);
        self.hold(&mut cloth)?;
        self.limit(&mut cloth, flat)?;
        if !flat {
            roughen(&mut cloth);
        }
        Ok(cloth)
    }

    /// Gives a cloth this definition's material. After an error the cloth is as it was.
    pub(crate) fn apply_material(&self, cloth: &mut ClothState, flat: bool) -> Result<()> {
        let ClothProperties { size, mean_length, density, .. } = cloth.properties;
        let area = f64::from(size) * f64::from(size);
        let (properties, material) = self.material(f64::from(density) * area, area, flat)?;
        self.apply_options(cloth)?;
        cloth.properties = ClothProperties { size, mean_length, density, ..properties };
        cloth.nodes.iter_mut().for_each(|node| node.radius = properties.radius);
        cloth.material = ParticleMaterial { scope: cloth.material.scope, ..material };
        cloth.fingerprint = cloth.hash_rest_shape();
        Ok(())
    }

    fn apply_options(&self, cloth: &mut ClothState) -> Result<()> {
        let pose = check::within("pose", self.pose, 0.0, 1e4)?;
        cloth.max_passes = limits::max_passes(self.max_passes)?;
        (cloth.hits_ropes, cloth.hits_cloth) = (self.hits_ropes, self.hits_cloth);
        cloth.pose_rate = TAU as f32 * pose;
        if pose > 0.0 {
            cloth.require_pose();
        }
        Ok(())
    }

    fn material(
        &self,
        mass: f64,
        area: f64,
        flat: bool,
    ) -> Result<(ClothProperties, ParticleMaterial)> {
        let size = area.sqrt();
        let hertz = |field, value: f32| check::within(field, value, 0.0, 1e4).map(f64::from);
        // A shear wave crosses the cloth four times in a period.
        let (shear, bend) =
            (4.0 * hertz("shear", self.shear)?, TAU * hertz("bend", self.bend)? / CANTILEVER);
        let internal_damping =
            f64::from(limits::amount("internal_damping", self.internal_damping)?);
        let properties = ClothProperties {
            size: size as f32,
            mean_length: 0.0,
            density: (mass / area) as f32,
            radius: limits::amount("radius", self.radius.unwrap_or(size as f32 / 250.0))?,
            compliance: limits::amount("compliance", self.compliance)?,
            shear: (mass * shear * shear) as f32,
            viscosity: (mass * internal_damping / (PI * PI)) as f32,
            rigidity: ((mass * area * bend * bend) as f32).min(1e30),
            lift: check::within("lift", self.lift, 0.0, 2.0)?,
            break_force: limits::strength("break_force", self.break_force)?,
            hits_itself: self.hits_itself,
        };
        let drag = match self.drag {
            Drag::PerLength(drag) => drag,
            Drag::PerSize(_) if flat => 0.0,
            Drag::PerSize(drag) => (drag / properties.size).min(limits::LARGEST as f32),
        };
        Ok((
            properties,
            ParticleMaterial { drag, layers: self.layers.clone()?, ..self.material }.checked()?,
        ))
    }

    fn vertices(&self, particles: &[u32]) -> Result<Vec<Vertex>> {
        if let Some(uvs) = &self.uvs {
            one_for_each_vertex("uvs", uvs.len(), particles.len())?;
            uvs.as_flattened()
                .iter()
                .try_for_each(|&value| check::finite("uvs", value.into()).map(drop))?;
        }
        let uv_of = |index: usize| match (&self.uvs, &self.outline) {
            (Some(uvs), _) => uvs[index],
            (None, ClothOutline::Grid { resolution, .. }) => {
                grid_fractions(index, *resolution).map(|fraction| fraction as f32)
            }
            (None, ClothOutline::Mesh { .. }) => [0.0; 2],
        };
        Ok((0..)
            .zip(particles)
            .map(|(source, &node)| Vertex { node, source, uv: uv_of(source as usize) })
            .collect())
    }

    /// Adds the weights and the pins.
    fn hold(&self, cloth: &mut ClothState) -> Result<()> {
        let ClothState { nodes, vertices, .. } = cloth;
        let node_at =
            |field, at| Ok(vertices[vertex_index(field, at, vertices.len())?].node as usize);
        for &(at, mass) in &self.weights {
            let node = &mut nodes[node_at("weights", at)?];
            node.set_mass(node.mass + check::within("weights", mass, 0.0, 1e12)?);
        }
        match (&self.pins, &self.outline) {
            (Pins::Listed(pins), _) => {
                pins.iter().try_for_each(|&at| node_at("pins", at).map(|at| nodes[at].pin()))?
            }
            (Pins::TopEdge, ClothOutline::Grid { resolution, .. }) => {
                nodes[..resolution[0]].iter_mut().for_each(Node::pin)
            }
            (Pins::TopCorners, ClothOutline::Grid { resolution, .. }) => {
                [0, resolution[0] - 1].into_iter().for_each(|at| nodes[at].pin())
            }
            (_, ClothOutline::Mesh { .. }) => {
                return Err(Error::invalid(
                    "pins",
                    "must list vertices, since a mesh has no top row",
                ));
            }
        }
        Ok(())
    }

    /// Adds the distance limits and the backstop.
    fn limit(&self, cloth: &mut ClothState, flat: bool) -> Result<()> {
        let reaches = self.max_distances.by_particle(["max_distance", "max_distances"], cloth)?;
        cloth.backstops = self.backstops.by_particle(["backstop", "backstops"], cloth)?;
        if flat && !cloth.backstops.is_empty() {
            return Err(Error::invalid("backstop", "needs a 3D world, where faces have a back"));
        }
        if !reaches.is_empty() || !cloth.backstops.is_empty() {
            cloth.require_pose();
        }
        for ((target, node), reach) in cloth.pose.iter_mut().zip(&mut cloth.nodes).zip(reaches) {
            target.max_distance = reach;
            if reach == 0.0 {
                node.pin();
            }
        }
        Ok(())
    }
}

impl Distances {
    /// The least distance among each particle's vertices, or nothing if there is no limit. The
    /// fields are the names of the setting for all vertices and for each.
    fn by_particle(&self, [all, each]: [&'static str; 2], cloth: &ClothState) -> Result<Vec<f32>> {
        let count = cloth.nodes.len();
        match self {
            Self::All(f32::INFINITY) => Ok(Vec::new()),
            Self::All(distance) => Ok(vec![limits::amount(all, *distance)?; count]),
            Self::Each(distances) => {
                one_for_each_vertex(each, distances.len(), cloth.vertices.len())?;
                let mut least = vec![f32::INFINITY; count];
                for (vertex, &distance) in cloth.vertices.iter().zip(distances) {
                    if distance != f32::INFINITY {
                        let own = &mut least[vertex.node as usize];
                        *own = own.min(limits::amount(each, distance)?);
                    }
                }
                Ok(least)
            }
        }
    }
}

fn roughen(cloth: &mut ClothState) {
    for index in 0..cloth.faces.len() {
        let [a, b, c] = cloth.faces[index];
        let [u, v] = [b, c].map(|corner| cloth.span_at_rest([a, corner]).as_dvec3());
        let fraction = (b.wrapping_mul(0x9e37_79b9) >> 8) as f32 / (1 << 23) as f32 - 1.0;
        let velocity = u.cross(v).normalize_or_zero().as_vec3()
            * (fraction * UNEVENNESS * cloth.properties.mean_length);
        if !cloth.nodes[b as usize].is_pinned() {
            cloth.nodes[b as usize].set_velocity(velocity);
        }
    }
}
