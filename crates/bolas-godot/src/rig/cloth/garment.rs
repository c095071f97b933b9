//! A `Cloth3D` while it is simulated.

use super::Material;
use crate::convert::inverse;
use crate::link::Connection;
use crate::problem::{Problem, Result, within};
use crate::rig::fabric::Fabric;
use crate::rig::skeleton::{Selection, drawn_transform, find_bone};
use crate::rig::wearer::Wearer;
use crate::surface::{Patch, Surface};
use bolas::{Cloth, ClothId, ClothView, Event, Teleport};
use godot::classes::base_material_3d::CullMode;
use godot::classes::{self, Mesh, Skeleton3D, Skin, StandardMaterial3D};
use godot::prelude::*;
use std::cell::RefCell;
use std::rc::Rc;

/// A change to any of these makes a new cloth.
#[derive(PartialEq)]
pub(super) struct Build {
    pub(super) mesh: Gd<Mesh>,
    pub(super) skin: Option<Gd<Skin>>,
    /// Its version, itself, and the cloth's transform on it.
    pub(super) skeleton: Option<(u64, Gd<Skeleton3D>, Transform3D)>,
    pub(super) bone: GString,
    pub(super) pinned_vertices: PackedInt32Array,
    pub(super) pinned_depth: f32,
    pub(super) mass: f32,
    pub(super) max_distance: f32,
    pub(super) motion_share: f32,
}

/// The selected bones' poses with every modifier applied. A skeleton has those only while it emits
/// `skeleton_updated`.
struct FinalPose {
    bones: Rc<RefCell<Vec<Transform3D>>>,
    _connection: Connection,
}

impl FinalPose {
    fn new(skeleton: &Gd<Skeleton3D>, selected: Vec<i32>) -> Self {
        let (bones, own) = (Rc::new(RefCell::new(Vec::new())), skeleton.clone());
        let (kept, version) = (bones.clone(), skeleton.get_version());
        let read = move |_: &[&Variant]| {
            if own.get_version() == version {
                *kept.borrow_mut() =
                    selected.iter().map(|&bone| own.get_bone_global_pose(bone)).collect();
            }
        };
        read(&[]);
        Self {
            bones,
            _connection: Connection::immediate(skeleton.clone(), "skeleton_updated", read),
        }
    }
}

pub(super) struct Garment {
    pub(super) wearer: Wearer,
    pub(super) build: Build,
    id: ClothId,
    material: Material,
    wind: Vector3,
    fabric: Fabric,
    pose: Option<FinalPose>,
    /// Each of the skin's binds: its bone's index in the selection, and its transform.
    binds: Vec<(usize, Transform3D)>,
    mesh: bolas::Mesh<3>,
    /// The revision of the triangles that were uploaded.
    revision: Option<u32>,
    /// The node's transform, if the cloth was asleep when it was last drawn.
    still_at: Option<Transform3D>,
}

impl Garment {
    pub(super) fn new(node: &Gd<Node3D>, build: Build, material: Material) -> Result<Self> {
        let (fabric, mut selection, mut binds) =
            (Fabric::read(&build.mesh)?, Selection::default(), Vec::new());
        let skeleton = build.skeleton.as_ref().map(|(_, skeleton, _)| skeleton);
        let root = skeleton.map_or_else(|| drawn_transform(node), drawn_transform);
        let place =
            |bone| skeleton.map_or(root, |skeleton| root * skeleton.get_bone_global_pose(bone));
        let (carrier, to_world) = match &build.skeleton {
            Some((_, skeleton, transform)) => {
                let bone = find_bone(skeleton, "bone", &build.bone)?;
                let mut to_bone =
                    inverse(skeleton.get_bone_global_rest(bone)).unwrap_or_default() * *transform;
                for (own, bind) in build
                    .skin
                    .as_ref()
                    .map(|skin| fabric.binds(skin, skeleton))
                    .transpose()?
                    .unwrap_or_default()
                {
                    binds.push((selection.add(skeleton, own), bind));
                    to_bone = if own == bone { bind } else { to_bone };
                }
                (selection.add(skeleton, bone), place(bone) * to_bone)
            }
            None if build.bone.is_empty() && build.skin.is_none() => (0, root),
            None => {
                return Err(Problem::new(
                    if build.bone.is_empty() { "skin" } else { "bone" },
                    "needs a Skeleton3D as the cloth's parent",
                ));
            }
        };
        let mut wearer = Wearer::new(node, skeleton, selection, build.motion_share, place)?;

        let anchor = wearer.world.bone_anchor(wearer.character, carrier)?;
        let vertices = fabric.vertices.iter().map(|&vertex| (to_world * vertex).to_array());
        let cloth = Cloth::mesh(vertices, fabric.faces.iter().cloned())
            .uvs(fabric.uvs.iter().copied())
            .mass(build.mass)
            .pins(pins(
                &build,
                &fabric,
                build.skeleton.as_ref().map_or(root, |(_, _, own)| root * *own),
            )?)
            .anchor(anchor);
        let cloth =
            if build.max_distance == 0.0 { cloth } else { cloth.max_distance(build.max_distance) };
        let id =
            wearer.world.add_cloth(&material.on(cloth)).map_err(|error| match error.field() {
                "vertices" | "faces" | "uvs" => {
                    Problem(format!("`mesh` cannot be a cloth: {error}"))
                }
                _ => error.into(),
            })?;
        // A skinned cloth is made in its modelled shape, and starts in its first pose.
        wearer.teleport = (!binds.is_empty()).then_some(Teleport::Reset);
        let pose =
            skeleton.map(|skeleton| FinalPose::new(skeleton, wearer.selection.bones.clone()));
        let (wind, mesh) = (Vector3::ZERO, bolas::Mesh::new());
        Ok(Self {
            wearer,
            build,
            id,
            material,
            wind,
            fabric,
            pose,
            binds,
            mesh,
            revision: None,
            still_at: None,
        })
    }

    pub(super) fn view(&self) -> Result<ClothView<'_, 3>> {
        Ok(self.wearer.world.cloth(self.id)?.meeting_pins())
    }

    /// Advances it by the node's frame, and returns where it tore.
    pub(super) fn advance(
        &mut self,
        node: &Gd<Node3D>,
        material: Material,
        wind: Vector3,
    ) -> Result<Vec<Vector3>> {
        let world = &mut self.wearer.world;
        if material != self.material {
            let any = Cloth::grid([0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [2, 2]);
            world.set_cloth_material(self.id, &material.on(any))?;
            self.material = material;
        }
        if wind != self.wind {
            world.set_wind(wind.to_array())?;
            self.wind = wind;
        }
        let root = self
            .build
            .skeleton
            .as_ref()
            .map_or_else(|| drawn_transform(node), |(_, skeleton, _)| drawn_transform(skeleton));
        let place = |index: usize| {
            self.pose.as_ref().map_or(root, |pose| root * pose.bones.borrow()[index])
        };
        if !self.binds.is_empty() {
            let binds: Vec<_> = self.binds.iter().map(|&(bone, bind)| place(bone) * bind).collect();
            let skinned: Vec<_> = self.fabric.skinned(&binds).collect();
            // A tear copies vertices, and each copy follows the vertex that it came from.
            let pose: Vec<_> =
                world.cloth(self.id)?.sources().map(|source| skinned[source as usize]).collect();
            world.move_pose(self.id, &pose)?;
        }
        self.wearer.pose(root, |index, _| place(index))?;
        self.wearer.world.advance(node.get_process_delta_time())?;
        let tears = self.wearer.world.events().iter().filter_map(|event| match *event {
            Event::ClothTore { position, force, .. } if force > 0.0 => {
                Some(Vector3::from_array(position))
            }
            _ => None,
        });
        Ok(tears.collect())
    }

    /// Uploads it. Returns its box in the node's axes, if that has changed.
    pub(super) fn draw(
        &mut self,
        node: &Gd<Node3D>,
        surface: &mut Surface,
    ) -> Result<Option<Aabb>> {
        let (cloth, transform) =
            (self.wearer.world.cloth(self.id)?.meeting_pins(), drawn_transform(node));
        let still_at =
            (cloth.is_asleep() && self.revision == Some(cloth.revision())).then_some(transform);
        let is_still =
            std::mem::replace(&mut self.still_at, still_at) == still_at && still_at.is_some();
        let Some(to_local) = inverse(transform).filter(|_| !is_still) else { return Ok(None) };
        self.mesh.clear();
        cloth.surface(&mut self.mesh)?;
        if self.revision.replace(cloth.revision()) != Some(cloth.revision()) {
            let sources: Vec<u32> = cloth.sources().collect();
            let own_faces = |vertices: &std::ops::Range<usize>| -> Vec<u32> {
                let faces = self.mesh.indices.chunks_exact(3);
                faces
                    .filter(|face| vertices.contains(&(sources[face[0] as usize] as usize)))
                    .flatten()
                    .copied()
                    .collect()
            };
            let (faces, plain): (Vec<_>, _) = (
                self.fabric.surfaces.iter().map(|(vertices, _)| own_faces(vertices)).collect(),
                two_sided(),
            );
            let patches =
                faces.iter().zip(&self.fabric.surfaces).map(|(indices, (_, material))| Patch {
                    indices,
                    material: material.as_ref().or(Some(&plain)),
                });
            surface.set_patches(
                &self.mesh.uvs.iter().copied().map(Vector2::from_array).collect(),
                true,
                &patches.collect::<Vec<_>>(),
            );
        }
        Ok(Some(surface.set_vertices(&self.mesh.positions, &self.mesh.normals, to_local)))
    }
}

/// `to_world` places the mesh as it was modelled, which says where its top is.
fn pins(build: &Build, fabric: &Fabric, to_world: Transform3D) -> Result<Vec<i32>> {
    let (count, mut pins) = (fabric.vertices.len() as i32, build.pinned_vertices.to_vec());
    if let Some(pin) = pins.iter().find(|pin| !(0..count).contains(pin)) {
        return Err(Problem::new(
            "pinned_vertices",
            format_args!("holds {pin}, but the mesh has {count} vertices"),
        ));
    }
    let depth = within("pinned_depth", build.pinned_depth, 0.0, 1e6)?;
    let heights = fabric.vertices.iter().map(|&vertex| (to_world * vertex).y);
    let top = heights.clone().fold(f32::MIN, f32::max);
    pins.extend(
        (0..).zip(heights).filter(|&(_, height)| top - height < depth).map(|(vertex, _)| vertex),
    );
    if pins.len() >= count as usize && build.pinned_vertices.is_empty() {
        return Err(Problem::new(
            "pinned_depth",
            "pins every vertex. Stand the mesh upright, or set this to 0",
        ));
    }
    Ok(pins)
}

/// The material of a surface that has none.
fn two_sided() -> Gd<classes::Material> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_cull_mode(CullMode::DISABLED);
    material.upcast()
}
