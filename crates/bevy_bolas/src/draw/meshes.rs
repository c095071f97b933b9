//! Keeps a mesh in the shape of an entity's rope or cloth.

use crate::BolasWorld;
use crate::components::expect_plugin;
use crate::messages::Reporter;
use crate::pose::{to_array, to_vec};
use bevy::asset::RenderAssetUsages;
use bevy::camera::primitives::Aabb;
use bevy::math::Affine3A;
use bevy::mesh::{Indices, MeshVertexAttribute, PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;
use bolas::{ClothId, RopeId, RopeView, Skin};

/// Gives an entity with a [`BolasRope`](crate::BolasRope) a `Mesh2d` or `Mesh3d` of the rope and
/// its pieces, in place of any that it had. Add a material to see it.
#[derive(Component, Clone, Copy, Debug)]
#[component(on_add = expect_plugin::<D>)]
#[require(Transform)]
pub struct RopeMesh<const D: usize> {
    /// Its thickness, smoothness and texture scale. A change leaves the rope's motion alone.
    pub skin: Skin<D>,
    shape: fn(RopeView<'_, D>, &Skin<D>, &mut bolas::Mesh<D>) -> bolas::Result<()>,
}

impl<const D: usize> RopeMesh<D> {
    /// A flat [strip](RopeView::ribbon).
    pub fn ribbon(skin: Skin<D>) -> Self {
        Self { skin, shape: |rope, skin, mesh| rope.ribbon(skin, mesh) }
    }
}

impl RopeMesh<3> {
    /// A round [tube](RopeView::tube).
    pub fn tube(skin: Skin<3>) -> Self {
        Self { skin, shape: |rope, skin, mesh| rope.tube(skin, mesh) }
    }
}

/// Gives an entity with a [`BolasCloth`](crate::BolasCloth) a `Mesh2d` or `Mesh3d` of the cloth,
/// in place of any that it had. Add a material to see it: in 3D, one that is `double_sided` and
/// has no `cull_mode`.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
#[non_exhaustive]
pub struct ClothMesh {}

/// The mesh that an entity was given, and what it shows. One that would not change is not sent
/// to the renderer again.
#[derive(Component)]
pub(crate) struct Shown<const D: usize> {
    handle: Handle<Mesh>,
    subject: Subject,
    points: Vec<[f32; D]>,
}

#[derive(Clone, Copy, PartialEq)]
struct Subject {
    rope: Option<RopeId>,
    /// With its revision.
    cloth: Option<(ClothId, u32)>,
    lead: Isometry3d,
    transform: Affine3A,
}

type Meshed<const D: usize> = Or<(With<RopeMesh<D>>, With<ClothMesh>, With<Shown<D>>)>;
type MeshParts<'a, const D: usize> = (
    Entity,
    &'a GlobalTransform,
    Option<Ref<'a, RopeMesh<D>>>,
    Has<ClothMesh>,
    Option<&'a mut Shown<D>>,
);

pub(crate) fn update_meshes<const D: usize>(
    bolas: Res<BolasWorld<D>>,
    mut entities: Query<MeshParts<D>, Meshed<D>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
    mut reporter: Reporter,
    mut scratch: Local<(bolas::Mesh<D>, Vec<[f32; D]>)>,
) {
    let (triangles, points) = &mut *scratch;
    for (entity, transform, rope_mesh, has_cloth_mesh, shown) in &mut entities {
        let pieces = bolas.ropes.get(entity).filter(|_| rope_mesh.is_some());
        let ropes = || pieces.iter().flat_map(|it| it.views(&bolas)).map(RopeView::meeting_pins);
        let cloth = bolas.cloth_of(entity).filter(|_| has_cloth_mesh);
        let cloth = cloth.and_then(|id| Some((id, bolas.cloth(id).ok()?)));
        let subject = Subject {
            rope: pieces.map(|pieces| pieces.first),
            cloth: cloth.map(|(id, cloth)| (id, cloth.revision())),
            lead: bolas.cloth_lead(entity),
            transform: transform.affine(),
        };
        points.clear();
        points.extend(ropes().flat_map(RopeView::drawn_positions));
        points.extend(cloth.iter().flat_map(|(_, cloth)| cloth.drawn_positions()));
        let is_current = |shown: &Shown<D>| shown.subject == subject && shown.points == *points;
        let has_new_skin = rope_mesh.as_ref().is_some_and(Ref::is_changed);
        // With a scale of 0 nothing is seen, and no mesh could be put in the entity's frame.
        if !has_new_skin && shown.as_deref().is_some_and(is_current)
            || !subject.transform.inverse().is_finite()
        {
            continue;
        }

        triangles.clear();
        if let Some((_, cloth)) = cloth {
            reporter.check(entity, "ClothMesh", cloth.surface(triangles));
            carry(triangles, subject.lead);
        }
        if let Some(RopeMesh { skin, shape }) = rope_mesh.as_deref() {
            let added = ropes().try_for_each(|rope| shape(rope, skin, triangles));
            reporter.check(entity, "RopeMesh", added);
        }
        match shown {
            None if triangles.indices.is_empty() => {}
            Some(_) if triangles.indices.is_empty() => {
                _ = commands.entity(entity).queue_silenced(hide::<D>)
            }
            Some(mut shown) if meshes.contains(&shown.handle) => {
                if let Some(mut mesh) = meshes.get_mut(&shown.handle) {
                    fill(&mut mesh, triangles, subject.transform);
                }
                shown.subject = subject;
                shown.points.clone_from(points);
            }
            _ => {
                let mut mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::all());
                fill(&mut mesh, triangles, subject.transform);
                let (handle, mut entity) = (meshes.add(mesh), commands.entity(entity));
                if D == 2 {
                    entity.try_insert(Mesh2d(handle.clone()));
                } else {
                    entity.try_insert(Mesh3d(handle.clone()));
                }
                entity.try_insert(Shown { handle, subject, points: points.clone() });
            }
        }
    }
}

/// Takes an entity's mesh away, unless the game has put its own there since.
fn hide<const D: usize>(mut entity: EntityWorldMut) {
    let Some(Shown::<D> { handle, .. }) = entity.take() else { return };
    if entity.get::<Mesh2d>().is_some_and(|mesh| mesh.0 == handle) {
        entity.remove::<(Mesh2d, Aabb)>();
    }
    if entity.get::<Mesh3d>().is_some_and(|mesh| mesh.0 == handle) {
        entity.remove::<(Mesh3d, Aabb)>();
    }
}

fn carry<const D: usize>(triangles: &mut bolas::Mesh<D>, by: Isometry3d) {
    if by != Isometry3d::IDENTITY {
        triangles.positions.iter_mut().for_each(|at| *at = to_array(by * to_vec(*at, 0.0)));
        triangles.normals.iter_mut().for_each(|it| *it = (by.rotation * Vec3::from(*it)).into());
    }
}

/// Copies triangles that are in the world into a mesh in an entity's frame, reusing its memory.
fn fill<const D: usize>(mesh: &mut Mesh, triangles: &bolas::Mesh<D>, transform: Affine3A) {
    let (to_local, depth) = (transform.inverse(), transform.translation.z);
    let local = |position: &[f32; D]| to_local.transform_point3(to_vec(*position, depth));
    refill(mesh, Mesh::ATTRIBUTE_POSITION, triangles.positions.iter().map(local));
    // Normals go by the inverse's transpose, and `to_local` is an inverse already.
    let turn = transform.matrix3.transpose();
    let local = |normal: &[f32; 3]| (turn * Vec3::from(*normal)).normalize_or(Vec3::Z);
    refill(mesh, Mesh::ATTRIBUTE_NORMAL, triangles.normals.iter().map(local));
    match mesh.try_attribute_mut(Mesh::ATTRIBUTE_UV_0) {
        Ok(VertexAttributeValues::Float32x2(uvs)) => uvs.clone_from(&triangles.uvs),
        _ => _ = mesh.try_insert_attribute(Mesh::ATTRIBUTE_UV_0, triangles.uvs.clone()),
    }
    match mesh.try_indices_mut() {
        Ok(Indices::U32(indices)) => indices.clone_from(&triangles.indices),
        _ => _ = mesh.try_insert_indices(Indices::U32(triangles.indices.clone())),
    }
}

fn refill(mesh: &mut Mesh, attribute: MeshVertexAttribute, vectors: impl Iterator<Item = Vec3>) {
    match mesh.try_attribute_mut(attribute) {
        Ok(VertexAttributeValues::Float32x3(values)) => {
            values.clear();
            values.extend(vectors.map(<[f32; 3]>::from));
        }
        _ => _ = mesh.try_insert_attribute(attribute, vectors.collect::<Vec<_>>()),
    }
}
