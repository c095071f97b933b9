//! `BoneCollider3D`.

use super::skeleton::{find_bone, suggest_bones};
use crate::convert::{inverse, turn_of};
use crate::problem::{Problem, Result, Status, in_editor, within};
use bolas::{Obstacle, Obstacles};
use godot::classes::base_material_3d::{Flags, ShadingMode};
use godot::classes::mesh::PrimitiveType;
use godot::classes::notify::Node3DNotification;
use godot::classes::{
    IVisualInstance3D, ImmediateMesh, Skeleton3D, StandardMaterial3D, VisualInstance3D,
};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

/// A ball or a capsule on a bone, which keeps hair, tails and cloth out of a character's body.
///
/// Make it a child of a `Skeleton3D`. Every `BoneChainSimulator3D` and `Cloth3D` under that skeleton then collides with it. It is drawn only in the editor, and a hidden one does nothing.
#[derive(GodotClass)]
#[class(init, tool, base = VisualInstance3D)]
pub(crate) struct BoneCollider3D {
    /// The bone that it moves with.
    #[export]
    bone: GString,
    /// If this is set, the collider is a capsule that reaches to this bone, as from a hip to a knee. Otherwise it is a ball.
    #[export]
    end_bone: GString,
    /// Its radius.
    #[export(range = (0.001, 1.0, 0.001, or_greater, suffix = "m"))]
    #[init(val = 0.1)]
    radius: f32,
    /// A capsule's radius at `end_bone`, for a limb that tapers. With 0 it is the same as `radius`.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    end_radius: f32,
    /// Moves it along the bone's own axes.
    #[export]
    #[var(hint = NONE, hint_string = "suffix:m")]
    offset: Vector3,
    /// Whether it keeps things inside, and not outside.
    #[export]
    inside: bool,

    /// The lines that show it in the editor, and what they were drawn for.
    wires: Option<Gd<ImmediateMesh>>,
    drawn: Option<(Obstacle<3>, Transform3D)>,
    status: Status,
    base: Base<VisualInstance3D>,
}

/// A collider's properties, with its bones looked up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Limb {
    pub(super) bone: i32,
    end_bone: Option<i32>,
    radii: [f32; 2],
    offset: Vector3,
    inside: bool,
}

impl Limb {
    /// The enabled colliders of a skeleton. One with a bad property is left out, and says so itself.
    pub(super) fn all_on(skeleton: &Gd<Skeleton3D>) -> Vec<Self> {
        let colliders = skeleton
            .get_children()
            .iter_shared()
            .filter_map(|child| child.try_cast::<BoneCollider3D>().ok())
            .collect::<Vec<_>>();
        colliders
            .into_iter()
            .filter(|collider| collider.is_visible())
            .filter_map(|mut collider| collider.bind_mut().checked())
            .collect()
    }

    /// The obstacle in the world, given each bone's global transform.
    pub(super) fn obstacle(&self, place: impl Fn(i32) -> Transform3D) -> Obstacle<3> {
        let start = place(self.bone);
        let shift = turn_of::<3>(start.basis) * self.offset;
        let [from, to] = [start, self.end_bone.map_or(start, place)]
            .map(|bone| (bone.origin + shift).to_array());
        let shape = if from == to {
            Obstacle::ball(from, self.radii[0])
        } else {
            Obstacle::capsule(from, to, self.radii[0]).end_radius(self.radii[1])
        };
        shape.inside(self.inside)
    }
}

impl BoneCollider3D {
    fn skeleton(&self) -> Option<Gd<Skeleton3D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn limb(&self) -> Result<Limb> {
        let skeleton =
            self.skeleton().ok_or_else(|| Problem("Its parent must be a Skeleton3D".into()))?;
        let (radius, end_radius) = (
            within("radius", self.radius, 1e-6, 1e6)?,
            within("end_radius", self.end_radius, 0.0, 1e6)?,
        );
        within("offset", self.offset.length(), 0.0, 1e6)?;
        Ok(Limb {
            bone: find_bone(&skeleton, "bone", &self.bone)?,
            end_bone: (!self.end_bone.is_empty())
                .then(|| find_bone(&skeleton, "end_bone", &self.end_bone))
                .transpose()?,
            radii: [radius, if end_radius > 0.0 { end_radius } else { radius }],
            offset: self.offset,
            inside: self.inside,
        })
    }

    fn checked(&mut self) -> Option<Limb> {
        let limb = self.limb();
        if limb.is_ok() && self.status.is_clear() {
            return limb.ok();
        }
        self.status.take(limb, &self.to_gd().upcast())
    }

    fn draw_wires(&mut self) {
        let to_local = inverse(self.base().get_global_transform());
        let shape = self.checked().zip(self.skeleton()).map(|(limb, skeleton)| {
            limb.obstacle(|bone| {
                skeleton.get_global_transform() * skeleton.get_bone_global_pose(bone)
            })
        });
        let picture = shape.zip(to_local);
        if picture == self.drawn {
            return;
        }
        let mut wires = self.wires.get_or_insert_with(ImmediateMesh::new_gd).clone();
        self.base_mut().set_base(wires.get_rid());
        wires.clear_surfaces();
        let mut shapes = Obstacles::new();
        if let Some((id, to_local)) = picture
            .as_ref()
            .and_then(|(shape, to_local)| Some((shapes.add(shape).ok()?, *to_local)))
        {
            let mut ink = StandardMaterial3D::new_gd();
            ink.set_shading_mode(ShadingMode::UNSHADED);
            ink.set_flag(Flags::DISABLE_DEPTH_TEST, true);
            ink.set_albedo(Color::from_rgb(0.3, 0.9, 0.7));
            wires.surface_begin_ex(PrimitiveType::LINES).material(&ink).done();
            _ = shapes.outline(id, 1.0, |from: [f32; 3], to| {
                [from, to]
                    .into_iter()
                    .for_each(|at| wires.surface_add_vertex(to_local * Vector3::from_array(at)));
            });
            wires.surface_end();
        }
        self.drawn = picture;
    }
}

#[godot_api]
impl IVisualInstance3D for BoneCollider3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY if in_editor() => self.base_mut().set_process_internal(true),
            Node3DNotification::READY => _ = self.checked(),
            Node3DNotification::INTERNAL_PROCESS => self.draw_wires(),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "bone" || property.property_name == "end_bone" {
            suggest_bones(property, self.skeleton());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.status.warnings()
    }
}
