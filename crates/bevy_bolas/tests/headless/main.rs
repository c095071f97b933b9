//! The plugin in an app with no window, against closed forms and a world that is stepped by hand.

mod bad_input;
mod characters;
mod drawing;
mod guides;
mod lifetimes;
mod links;
mod motion;
mod snapshots;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_bolas::prelude::*;
use std::time::Duration;

/// Bevy's own fixed step.
const DT: f32 = 1.0 / 64.0;
const G: f32 = 9.81;

/// An app of `D` dimensions whose clock the test turns.
#[derive(Deref, DerefMut)]
struct Game<const D: usize>(App);

impl<const D: usize> Game<D> {
    fn new() -> Self {
        Self::with(BolasPlugin::<D>::default())
    }

    fn with<M>(plugins: impl bevy::app::Plugins<M>) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default()))
            .add_plugins((bevy::mesh::MeshPlugin, plugins));
        let mut game = Self(app);
        game.frame(0.0);
        game
    }

    /// Spawns, and runs a frame that takes no time.
    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let entity = self.world_mut().spawn(bundle).id();
        self.frame(0.0);
        entity
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }

    fn frame(&mut self, seconds: f32) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds)));
        self.update();
    }

    /// Frames of one step each.
    fn steps(&mut self, count: usize) {
        (0..count).for_each(|_| self.frame(DT));
    }

    fn bolas(&self) -> &BolasWorld<D> {
        self.world().resource()
    }

    fn bolas_mut(&mut self) -> &mut BolasWorld<D> {
        self.world_mut().resource_mut::<BolasWorld<D>>().into_inner()
    }

    fn rope(&self, entity: Entity) -> bolas::RopeView<'_, D> {
        self.bolas().rope(self.bolas().rope_of(entity).unwrap()).unwrap()
    }

    fn points(&self, entity: Entity) -> Vec<Vec3> {
        self.rope(entity).positions().map(vec).collect()
    }

    fn tip(&self, entity: Entity) -> Vec3 {
        *self.points(entity).last().unwrap()
    }

    fn obstacle_center(&self, entity: Entity) -> Vec3 {
        vec(self.bolas().obstacles().center(self.bolas().obstacle_of(entity).unwrap()).unwrap())
    }

    fn cut(&mut self, entity: Entity, segment: usize) -> bolas::RopeId {
        let rope = self.bolas().rope_of(entity).unwrap();
        self.bolas_mut().cut(rope, segment).unwrap()
    }

    fn messages<M: Message>(&mut self) -> Vec<M> {
        self.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }
}

fn vec<const D: usize>(point: [f32; D]) -> Vec3 {
    Vec3::from_array(std::array::from_fn(|axis| point.get(axis).copied().unwrap_or(0.0)))
}

fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

/// One metre, straight down.
fn hanging() -> BolasRope<2> {
    BolasRope(Rope::new(Vec2::ZERO, Vec2::NEG_Y))
}

/// One metre, about to swing.
fn level() -> BolasRope<2> {
    BolasRope(Rope::new(Vec2::ZERO, Vec2::X))
}

fn curtain() -> BolasCloth<3> {
    BolasCloth(Cloth::grid(Vec3::ZERO, Vec3::X, Vec3::NEG_Y, [6, 6]).pin_top_edge())
}

#[track_caller]
fn assert_near(got: Vec3, wanted: impl Into<Vec3>, distance: f32) {
    let wanted = wanted.into();
    assert!(got.distance(wanted) <= distance, "{got} is not within {distance} of {wanted}");
}
