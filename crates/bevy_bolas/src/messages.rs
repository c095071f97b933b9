//! What the plugin tells the game.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use std::fmt;

/// A message that a rope broke, a cloth tore, or another [event](bolas::Event) happened.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BolasEvent<const D: usize> {
    /// The entity whose rope or cloth it happened to, if that has one.
    pub entity: Option<Entity>,
    /// What happened.
    pub event: bolas::Event<D>,
}

/// A message that some input was refused, and so changed nothing. It is logged too.
///
/// A fault that lasts is reported once.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BolasError {
    /// The entity that has the component. A fault of the plugin or of the timestep has none.
    pub entity: Option<Entity>,
    /// The name of the component or resource, such as `"BolasRope"`.
    pub component: &'static str,
    /// What is wrong, with the [name of the field](bolas::Error::field).
    pub error: bolas::Error,
}

impl fmt::Display for BolasError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.entity {
            Some(entity) => write!(out, "{} of {entity}: {}", self.component, self.error),
            None => write!(out, "{}: {}", self.component, self.error),
        }
    }
}

impl std::error::Error for BolasError {}

/// The faults that have been reported and not yet mended.
#[derive(Resource, Default)]
pub(crate) struct Faults(HashMap<(Option<Entity>, &'static str), bolas::Error>);

#[derive(SystemParam)]
pub(crate) struct Reporter<'w> {
    faults: ResMut<'w, Faults>,
    messages: MessageWriter<'w, BolasError>,
}

impl Reporter<'_> {
    /// The value, or else `None` and a report.
    pub(crate) fn check<T>(
        &mut self,
        entity: impl Into<Option<Entity>>,
        component: &'static str,
        result: bolas::Result<T>,
    ) -> Option<T> {
        let (entity, Faults(faults)) = (entity.into(), &mut *self.faults);
        match &result {
            Ok(_) if faults.is_empty() => {}
            Ok(_) => _ = faults.remove(&(entity, component)),
            Err(error) => {
                // The text quotes the value, which may be another bad one at every step.
                let last = faults.insert((entity, component), error.clone());
                if last.is_none_or(|last| last.field() != error.field()) {
                    let message = BolasError { entity, component, error: error.clone() };
                    error!("{message}");
                    self.messages.write(message);
                }
            }
        }
        result.ok()
    }
}

pub(crate) fn forget_the_despawned(mut faults: ResMut<Faults>, entities: Query<()>) {
    faults.0.retain(|(entity, _), _| entity.is_none_or(|entity| entities.contains(entity)));
}
