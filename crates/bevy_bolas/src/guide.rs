//! Aim guides.

use crate::BolasWorld;
use crate::components::expect_plugin;
use crate::messages::Reporter;
use crate::pose::{Hierarchy, checked, to_array, to_vec};
use bevy::prelude::*;
use bolas::{Engine, Fields, Obstacles, Prediction, Predictor, Shot};
use std::{fmt, sync::Arc};

type Settings<const D: usize> =
    dyn for<'a> Fn(Predictor<'a, f32, D>) -> Predictor<'a, f32, D> + Send + Sync;

/// The path that a shot from this entity would take among the world's obstacles, predicted every frame.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_bolas::prelude::*;
/// let engine = Engine::named("avian")?.gravity(Vec3::NEG_Y * 9.81);
/// let shot = Shot::new(Vec3::ZERO, Vec3::new(4.0, 6.0, 0.0)).radius(0.1);
/// let guide = AimGuide::new(engine, shot).predictor(|it| it.steps(128).max_bounces(1));
/// # Ok::<(), BevyError>(())
/// ```
#[derive(Component, Clone)]
#[component(on_add = expect_plugin::<D>)]
#[require(Transform)]
pub struct AimGuide<const D: usize> {
    /// The physics engine that will fly the real body, with its own gravity and step.
    pub engine: Engine<D>,
    /// Its launch point is in the entity's frame, as a muzzle is. Its velocity is in the world's
    /// axes, as the body's will be.
    pub shot: Shot<f32, D>,
    /// The planets, regions and wind that it feels. Default: none.
    pub fields: Fields<D>,
    settings: Arc<Settings<D>>,
    prediction: Prediction<f32, D>,
}

impl<const D: usize> fmt::Debug for AimGuide<D> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = out.debug_struct("AimGuide");
        out.field("engine", &self.engine).field("shot", &self.shot).finish_non_exhaustive()
    }
}

impl<const D: usize> AimGuide<D> {
    /// A guide with the [`Predictor`]'s defaults.
    pub fn new(engine: Engine<D>, shot: Shot<f32, D>) -> Self {
        let (fields, prediction) = (Fields::new(), Prediction::new());
        Self { engine, shot, fields, settings: Arc::new(|predictor| predictor), prediction }
    }

    /// Sets [`fields`](#structfield.fields).
    #[must_use]
    pub fn fields(self, fields: Fields<D>) -> Self {
        Self { fields, ..self }
    }

    /// Changes the [`Predictor`] before each prediction, such as to limit its steps or bounces.
    #[must_use]
    pub fn predictor(
        self,
        settings: impl for<'a> Fn(Predictor<'a, f32, D>) -> Predictor<'a, f32, D>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self { settings: Arc::new(settings), ..self }
    }

    /// The path, in the world, as of the last [`Draw`](crate::BolasSystems::Draw). It is empty
    /// before the first, and while the guide is refused.
    pub fn prediction(&self) -> &Prediction<f32, D> {
        &self.prediction
    }

    fn predict(&mut self, pose: Isometry3d, obstacles: &Obstacles<D>) -> bolas::Result<()> {
        let muzzle = to_vec(self.shot.flight(&self.engine)?.position(0), 0.0);
        let shot = self.shot.from(to_array::<D>(checked::<D>(pose)? * muzzle));
        let predictor = Predictor::new(&self.engine).fields(&self.fields).obstacles(obstacles);
        (self.settings)(predictor).predict_into(&shot, &mut self.prediction)
    }
}

pub(crate) fn predict<const D: usize>(
    bolas: Res<BolasWorld<D>>,
    mut guides: Query<(Entity, &mut AimGuide<D>)>,
    hierarchy: Hierarchy,
    mut reporter: Reporter,
) {
    for (entity, mut guide) in &mut guides {
        let predicted = guide.predict(hierarchy.pose::<D>(entity), bolas.obstacles());
        if reporter.check(entity, "AimGuide", predicted).is_none() {
            guide.prediction = Prediction::new();
        }
    }
}
