//! Reads the bones of a `Skeleton3D`.

use crate::problem::{Problem, Result};
use godot::classes::{Engine, Skeleton3D};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

/// A node's global transform as the renderer has it in this frame.
pub(super) fn drawn_transform(node: &Gd<impl Inherits<Node3D>>) -> Transform3D {
    let mut node = node.clone().upcast::<Node3D>();
    if Engine::singleton().is_in_physics_frame() {
        node.get_global_transform()
    } else {
        node.get_global_transform_interpolated()
    }
}

/// The index of the bone that a property names. If there is none, the error suggests the nearest name.
pub(super) fn find_bone(skeleton: &Gd<Skeleton3D>, property: &str, name: &GString) -> Result<i32> {
    let index = skeleton.find_bone(name);
    if index >= 0 { Ok(index) } else { Err(unknown_bone(skeleton, property, name)) }
}

pub(super) fn unknown_bone(skeleton: &Gd<Skeleton3D>, property: &str, name: &GString) -> Problem {
    let names = (0..skeleton.get_bone_count()).map(|bone| skeleton.get_bone_name(bone));
    let likeness = |other: &GString| other.to_lower().similarity(&name.to_lower());
    let nearest = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = nearest
        .filter(|_| !name.is_empty())
        .map_or(String::new(), |nearest| format!(". The nearest is \"{nearest}\""));
    Problem::new(
        property,
        format_args!("names \"{name}\", but the skeleton has no such bone{hint}"),
    )
}

/// Makes the inspector offer the skeleton's bones for a property.
pub(super) fn suggest_bones(property: &mut PropertyInfo, skeleton: Option<Gd<Skeleton3D>>) {
    let Some(names) = skeleton.map(|skeleton| skeleton.get_concatenated_bone_names()) else {
        return;
    };
    let hint = &mut property.hint_info;
    if property.variant_type == VariantType::STRING {
        (hint.hint, hint.hint_string) = (PropertyHint::ENUM_SUGGESTION, (&names).into());
    } else {
        let element = format!(
            "{}/{}:{names}",
            VariantType::STRING.ord(),
            PropertyHint::ENUM_SUGGESTION.ord()
        );
        (hint.hint, hint.hint_string) = (PropertyHint::TYPE_STRING, (&element).into());
    }
}

/// Some of a skeleton's bones, with all their ancestors. A parent comes before its children.
#[derive(Debug, Default)]
pub(super) struct Selection {
    /// Their indices in the skeleton.
    pub(super) bones: Vec<i32>,
    pub(super) parents: Vec<Option<usize>>,
    places: std::collections::BTreeMap<i32, usize>,
}

impl Selection {
    /// Adds a bone, and returns its index here.
    pub(super) fn add(&mut self, skeleton: &Gd<Skeleton3D>, bone: i32) -> usize {
        let lineage = std::iter::successors(Some(bone), |&bone| {
            Some(skeleton.get_bone_parent(bone)).filter(|&parent| parent >= 0)
        });
        let missing: Vec<i32> =
            lineage.take_while(|bone| !self.places.contains_key(bone)).collect();
        for &new in missing.iter().rev() {
            self.parents.push(self.places.get(&skeleton.get_bone_parent(new)).copied());
            self.places.insert(new, self.bones.len());
            self.bones.push(new);
        }
        self.places[&bone]
    }
}
