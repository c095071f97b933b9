//! Tells the user about bad input: as an error in a game, and as a warning in the editor.

use godot::classes::Engine;
use godot::prelude::*;

/// A sentence that names the property or the argument at fault.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem(pub(crate) String);

pub(crate) type Result<T = ()> = std::result::Result<T, Problem>;

impl Problem {
    /// `complaint` continues a sentence that starts with the name.
    pub(crate) fn new(name: &str, complaint: impl std::fmt::Display) -> Self {
        Self(format!("`{name}` {complaint}"))
    }

    /// The library's error, for a field that has another name here.
    pub(crate) fn renamed(error: &bolas::Error, name: &str) -> Self {
        Self(error.to_string().replacen(error.field(), name, 1))
    }

    pub(crate) fn report(&self, node: &Gd<Node>) {
        let name = if node.is_inside_tree() {
            node.get_path().to_string()
        } else {
            node.get_name().to_string()
        };
        godot_error!("{} {name}: {}.", node.get_class(), self.0);
    }
}

impl From<bolas::Error> for Problem {
    fn from(error: bolas::Error) -> Self {
        Self(error.to_string())
    }
}

/// Refuses a number that is outside a range, or is not a number.
pub(crate) fn within(name: &str, value: f32, least: f32, most: f32) -> Result<f32> {
    if (least..=most).contains(&value) {
        return Ok(value);
    }
    Err(Problem::new(name, format_args!("must be from {least} to {most}, but is {value}")))
}

/// Refuses a count that is outside a range.
pub(crate) fn count(name: &str, value: i32, least: u16, most: u32) -> Result<usize> {
    within(name, value as f32, least.into(), most as f32).map(|_| value as usize)
}

pub(crate) fn in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// What is wrong with a node now. Each problem is told once, and not in every frame.
#[derive(Debug, Default)]
pub(crate) struct Status(Option<Problem>);

impl Status {
    pub(crate) fn take<T>(&mut self, outcome: Result<T>, node: &Gd<Node>) -> Option<T> {
        if outcome.as_ref().err() != self.0.as_ref() {
            self.0 = outcome.as_ref().err().cloned();
            if in_editor() {
                // The editor asks the node for its warnings, and the node may be in use now.
                node.callable("update_configuration_warnings").call_deferred(&[]);
            } else if let Some(problem) = &self.0 {
                problem.report(node);
            }
        }
        outcome.ok()
    }

    pub(crate) fn is_clear(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn warnings(&self) -> PackedStringArray {
        self.0.iter().map(|problem| GString::from(&format!("{}.", problem.0))).collect()
    }
}
