//! `Cloth3D`.

mod garment;

use super::collider::Limb;
use super::skeleton::suggest_bones;
use crate::link::Connection;
use crate::problem::{Problem, Result, Status};
use crate::surface::Surface;
use bolas::{Cloth, ClothPreset, Swipe, Teleport};
use garment::{Build, Garment};
use godot::classes::base_material_3d::CullMode;
use godot::classes::notify::Node3DNotification;
use godot::classes::{
    BaseMaterial3D, GeometryInstance3D, IGeometryInstance3D, Mesh, Skeleton3D, Skin,
};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use std::cell::Cell;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, Default, PartialEq, GodotConvert, Var, Export)]
#[godot(via = i32)]
pub(crate) enum Preset {
    #[default]
    Plain,
    Silk,
    Canvas,
    Leather,
    Cape,
    Skirt,
}

/// These can change while a cloth goes on moving.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Material {
    preset: Preset,
    /// `shear`, `bend`, `damping`, `pose` and `radius`. A negative one is left to the preset.
    overrides: [f32; 5],
    break_force: f32,
    hits_itself: bool,
}

impl Material {
    fn on(&self, cloth: Cloth<3>) -> Cloth<3> {
        let mut cloth = match self.preset {
            Preset::Plain => cloth,
            Preset::Silk => cloth.silk(),
            Preset::Canvas => cloth.canvas(),
            Preset::Leather => cloth.leather(),
            Preset::Cape => cloth.preset(ClothPreset::Cape),
            Preset::Skirt => cloth.preset(ClothPreset::Skirt),
        };
        let setters = [Cloth::shear, Cloth::bend, Cloth::damping, Cloth::pose, Cloth::radius];
        for (set, value) in setters.into_iter().zip(self.overrides) {
            if !(-1.0..0.0).contains(&value) {
                cloth = set(cloth, value);
            }
        }
        let break_force = if self.break_force == 0.0 { f32::INFINITY } else { self.break_force };
        cloth.break_force(break_force).hits_itself(self.hits_itself)
    }
}

/// Cloth that does not stretch, made from any mesh.
///
/// Its pinned vertices move with this node. For a cape or a skirt, make it a child of a `Skeleton3D` and name a `bone`. It then collides with the skeleton's `BoneCollider3D` children. A few hundred vertices are enough.
#[derive(GodotClass)]
#[class(init, tool, base = GeometryInstance3D)]
pub(crate) struct Cloth3D {
    /// The cloth's shape at rest, with its materials. Vertices that are in one place, as at a seam, move as one.
    #[export]
    mesh: Option<Gd<Mesh>>,
    /// What it is made of: `PLAIN`, `SILK`, `CANVAS` or `LEATHER`. A `CAPE` or a `SKIRT` is set up for a running character.
    #[export]
    preset: Preset,
    /// The mass of the whole cloth.
    #[export(range = (0.001, 100.0, 0.001, or_greater, exp, suffix = "kg"))]
    #[init(val = 1.0)]
    mass: f32,
    /// The velocity of the air. It has eddies, which make a flag flap.
    #[export]
    #[var(hint = NONE, hint_string = "suffix:m/s")]
    wind: Vector3,
    /// The tension in an edge at which it tears. With 0 it never tears.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "N"))]
    break_force: f32,

    /// Vertices that are within this distance of the cloth's top are pinned. With 0, none are.
    #[export_group(name = "Pins")]
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "m"))]
    #[init(val = 0.01)]
    pinned_depth: f32,
    /// The indices of further vertices that are pinned. They count through all the mesh's surfaces.
    #[export]
    pinned_vertices: PackedInt32Array,

    /// The bone of the parent `Skeleton3D` that carries the cloth. Place the mesh as it lies on the rest pose.
    #[export_group(name = "Skeleton")]
    #[export]
    bone: GString,
    /// The skin of an imported garment. With one, the pins follow the mesh's own weights, and not only `bone`.
    #[export]
    skin: Option<Gd<Skin>>,
    /// How far any vertex may stray from its animated place. With 0 there is no limit.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    max_distance: f32,
    /// The share of its wearer's motion that the cloth feels. Lower it to calm the cloth on a very fast character.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 1.0)]
    motion_share: f32,

    /// The physics layers that the cloth collides with. It does not push back, and never collides with a body that it is under.
    #[export_group(name = "Collision")]
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    collision_mask: u32,
    /// Whether it collides with itself, which costs more.
    #[export]
    hits_itself: bool,

    /// How many times a second it would sway in its own plane, if it were held by one edge. A net is 0. With -1 it is the preset's.
    #[export_group(name = "Overrides")]
    #[export(range = (-1.0, 5.0, 0.01, or_greater, suffix = "Hz"))]
    #[init(val = -1.0)]
    shear: f32,
    /// How many times a second it would wag, if it were clamped by one edge. Leather is about 0.12. With -1 it is the preset's.
    #[export(range = (-1.0, 1.0, 0.001, or_greater, suffix = "Hz"))]
    #[init(val = -1.0)]
    bend: f32,
    /// How quickly the air slows it, per second. With -1 it is the preset's.
    #[export(range = (-1.0, 5.0, 0.01, or_greater))]
    #[init(val = -1.0)]
    damping: f32,
    /// How many times a second a vertex would swing about its animated place. With 0 nothing pulls it there. With -1 it is the preset's.
    #[export(range = (-1.0, 5.0, 0.01, or_greater, suffix = "Hz"))]
    #[init(val = -1.0)]
    pose: f32,
    /// Half its thickness, for collisions. With -1 it suits the cloth's size.
    #[export(range = (-1.0, 0.1, 0.001, or_greater, suffix = "m"))]
    #[init(val = -1.0)]
    radius: f32,

    garment: Option<Garment>,
    /// Notices a change to the mesh that the garment was made from.
    mesh_watch: Option<(Rc<Cell<bool>>, Connection)>,
    surface: Surface,
    bounds: Aabb,
    status: Status,
    base: Base<GeometryInstance3D>,
}

#[godot_api]
impl Cloth3D {
    /// An everyday fabric.
    #[constant]
    const PLAIN: i32 = Preset::Plain as i32;
    /// Fine and light. It floats and clings.
    #[constant]
    const SILK: i32 = Preset::Silk as i32;
    /// For a sail or a tent. It hangs in broad folds.
    #[constant]
    const CANVAS: i32 = Preset::Canvas as i32;
    /// It keeps much of its shape, and ignores a breeze.
    #[constant]
    const LEATHER: i32 = Preset::Leather as i32;
    /// It streams out behind a running character.
    #[constant]
    const CAPE: i32 = Preset::Cape as i32;
    /// It keeps its flare, and slides off the legs.
    #[constant]
    const SKIRT: i32 = Preset::Skirt as i32;

    /// Emitted when the cloth tears at a global position, since its tension has passed `break_force`.
    #[signal]
    fn tore(position: Vector3);

    /// Call this when the cloth's wearer jumps to a new place. The cloth then goes with it, and keeps its motion.
    ///
    /// `reset_physics_interpolation` does the same.
    #[func]
    fn teleport(&mut self) {
        self.garment.iter_mut().for_each(|garment| garment.wearer.teleport = Some(Teleport::Keep));
    }

    /// Makes the cloth anew from its mesh, whole and at rest.
    #[func]
    fn reset(&mut self) {
        (self.garment, self.mesh_watch) = (None, None);
    }

    /// Cuts the cloth where a blade crosses it as it moves. `before` and `after` are the global positions of the blade's tip, and `hilt` is its other end. Returns whether it cut.
    #[func]
    fn cut(&mut self, hilt: Vector3, before: Vector3, after: Vector3) -> bool {
        let swipe =
            Swipe::blade([hilt.to_array(), before.to_array()], [hilt.to_array(), after.to_array()]);
        let Some(garment) = &mut self.garment else { return false };
        let cuts = garment
            .wearer
            .world
            .swipe(&swipe)
            .map_err(|_| Problem::new("hilt", "and both tips must be finite"));
        cuts.inspect_err(|problem| problem.report(&self.to_gd().upcast()))
            .is_ok_and(|cuts| !cuts.is_empty())
    }

    /// Returns the global position of each vertex as it is drawn, in the mesh's order. A tear adds vertices at the end.
    #[func]
    fn get_points(&self) -> PackedVector3Array {
        let view = self.garment.as_ref().and_then(|garment| garment.view().ok());
        view.into_iter()
            .flat_map(|cloth| cloth.drawn_positions().map(Vector3::from_array))
            .collect()
    }
}

impl Cloth3D {
    fn skeleton(&self) -> Option<Gd<Skeleton3D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    /// Steps and draws it, and returns where it tore.
    fn advance(&mut self) -> Result<Vec<Vector3>> {
        let mesh = self.mesh.clone().ok_or_else(|| {
            Problem::new("mesh", "is empty. A subdivided PlaneMesh makes a flag or a cape")
        })?;
        let (node, skeleton) = (self.to_gd().upcast::<Node3D>(), self.skeleton());
        let build = Build {
            mesh,
            skin: self.skin.clone(),
            skeleton: skeleton
                .clone()
                .map(|skeleton| (skeleton.get_version(), skeleton, node.get_transform())),
            bone: self.bone.clone(),
            pinned_vertices: self.pinned_vertices.clone(),
            pinned_depth: self.pinned_depth,
            mass: self.mass,
            max_distance: self.max_distance,
            motion_share: self.motion_share,
        };
        let Self { preset, break_force, hits_itself, .. } = *self;
        let material = Material {
            preset,
            overrides: [self.shear, self.bend, self.damping, self.pose, self.radius],
            break_force,
            hits_itself,
        };

        let is_stale = self.mesh_watch.as_ref().is_none_or(|(has_changed, _)| has_changed.get());
        let limbs = skeleton.as_ref().map_or(Vec::new(), Limb::all_on);
        let kept = self
            .garment
            .take()
            .filter(|garment| !is_stale && garment.build == build && garment.wearer.limbs == limbs);
        let garment = match kept {
            Some(garment) => self.garment.insert(garment),
            None => {
                let has_changed = Rc::new(Cell::new(false));
                let flag = has_changed.clone();
                let connection =
                    Connection::immediate(build.mesh.clone(), "changed", move |_| flag.set(true));
                self.mesh_watch = Some((has_changed, connection));
                self.garment.insert(Garment::new(&node, build, material)?)
            }
        };
        let tears = garment.advance(&node, material, self.wind)?;
        if node.is_visible_in_tree() {
            self.bounds = garment.draw(&node, &mut self.surface)?.unwrap_or(self.bounds);
        }
        Ok(tears)
    }

    fn on_frame(&mut self) {
        if !self.base().is_inside_tree() {
            return;
        }
        let outcome = self.advance();
        if self.garment.is_none() {
            self.surface.clear();
        }
        for place in self.status.take(outcome, &self.to_gd().upcast()).unwrap_or_default() {
            self.base_mut().emit_signal("tore", &[place.to_variant()]);
        }
    }
}

#[godot_api]
impl IGeometryInstance3D for Cloth3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY => {
                let mesh = self.surface.mesh().get_rid();
                self.base_mut().set_base(mesh);
                self.base_mut().set_process_internal(true);
                self.base_mut().set_physics_process_internal(true);
            }
            Node3DNotification::EXIT_TREE => self.reset(),
            Node3DNotification::RESET_PHYSICS_INTERPOLATION => self.teleport(),
            // By then the game has moved its nodes, and the skeleton has run its modifiers.
            Node3DNotification::INTERNAL_PROCESS => self.run_deferred(Self::on_frame),
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => {
                let dt = self.base().get_physics_process_delta_time() as f32;
                self.garment
                    .iter_mut()
                    .for_each(|garment| garment.wearer.read_level(self.collision_mask, dt));
            }
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "bone" {
            suggest_bones(property, self.skeleton());
        }
    }

    fn get_aabb(&self) -> Aabb {
        self.bounds
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let mut warnings = self.status.warnings();
        let material = self.base().get_material_override().or_else(|| {
            self.mesh.as_ref().filter(|mesh| mesh.get_surface_count() > 0)?.surface_get_material(0)
        });
        let material = material.and_then(|material| material.try_cast::<BaseMaterial3D>().ok());
        if material.is_some_and(|material| material.get_cull_mode() != CullMode::DISABLED) {
            warnings.push("Its material hides the back of the cloth. Set the material's `cull_mode` to Disabled.");
        }
        warnings
    }
}
