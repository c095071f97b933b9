//! The plugin, and what it does at each point of a frame.

use crate::definitions::build_changed;
use crate::draw::update_meshes;
use crate::frames::{Frame, Look, follow_entities};
use crate::guide::predict;
use crate::links::{move_followers, update_follows, update_holds};
use crate::messages::{Faults, Reporter, forget_the_despawned};
use crate::pose::to_array;
use crate::skeletons::{follow_characters, turn_bones};
use crate::{BolasCloth, BolasError, BolasEvent, BolasObstacle, BolasRope, BolasWorld};
use bevy::app::AnimationSystems;
use bevy::asset::AssetEventSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::ecs::{schedule::ScheduleConfigs, system::ScheduleSystem};
use bevy::prelude::*;

/// Runs a [`BolasWorld`] of `D` dimensions, 2 or 3. An app may have one of each.
///
/// It needs Bevy's `TimePlugin`, and no window or renderer.
#[derive(Clone, Copy, Debug)]
pub struct BolasPlugin<const D: usize> {
    gravity: [f32; D],
}

impl<const D: usize> BolasPlugin<D> {
    /// A world with this gravity, in units per second squared. A `Vec2` makes it 2D.
    pub fn new(gravity: impl Into<[f32; D]>) -> Self {
        Self { gravity: gravity.into() }
    }
}

/// Earth's gravity in metres, toward -y.
impl<const D: usize> Default for BolasPlugin<D> {
    fn default() -> Self {
        Self::new(to_array(Vec3::NEG_Y * 9.81))
    }
}

/// The plugin's systems, to order your own against.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BolasSystems {
    /// Brings the world up to date with the entities. It runs in `FixedPreUpdate`, in `FixedLast`,
    /// and in `PostUpdate` between animation and the propagation of transforms. There it also
    /// moves each [`FollowsParticle`](crate::FollowsParticle).
    Sync,
    /// Syncs once more and takes one step of `Time<Fixed>`, in `FixedUpdate`. Move entities before
    /// it. A run condition on it pauses the simulation.
    Step,
    /// Predicts guides and updates meshes, in `PostUpdate` once transforms are propagated.
    Draw,
}

impl<const D: usize> Plugin for BolasPlugin<D> {
    fn build(&self, app: &mut App) {
        if !app.world().contains_resource::<Faults>() {
            add_what_dimensions_share(app);
        }
        let mut world = bolas::World::new([0.0; D]).expect("no gravity is valid");
        if let Err(error) = world.set_gravity(self.gravity) {
            let message = BolasError { entity: None, component: "BolasPlugin", error };
            error!("{message}");
            app.world_mut().write_message(message);
        }

        use BolasSystems::{Draw, Step, Sync};
        let has_followers = any_with_component::<crate::FollowsParticle>;
        // A follower may carry a rope of its own.
        let look_again = follow_entities::<D>.with_input(Look::AfterFollowers);
        let follow = (move_followers::<D>, look_again).chain().run_if(has_followers);
        let meshes = update_meshes::<D>.run_if(resource_exists::<Assets<Mesh>>);
        app.insert_resource(BolasWorld::new(world))
            .add_message::<BolasEvent<D>>()
            .add_systems(
                FixedPreUpdate,
                (sync::<D>(Look::BeforeTick), begin_tick::<D>).chain().in_set(Sync),
            )
            .add_systems(FixedUpdate, (sync::<D>(Look::BeforeStep), step::<D>).chain().in_set(Step))
            .add_systems(
                FixedLast,
                (sync::<D>(Look::AfterTick), end_tick::<D>).chain().in_set(Sync),
            )
            .add_systems(
                RunFixedMainLoop,
                interpolate::<D>.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            )
            .add_systems(
                PostUpdate,
                (sync::<D>(Look::BeforeDrawing), turn_bones::<D>, follow).chain().in_set(Sync),
            )
            .add_systems(PostUpdate, (predict::<D>, meshes).in_set(Draw));
    }
}

fn add_what_dimensions_share(app: &mut App) {
    use BolasSystems::{Draw, Sync};
    let sync = Sync.after(AnimationSystems).before(TransformSystems::Propagate);
    // Bounds and the renderer learn of a changed mesh from its asset event.
    let draw = Draw.after(Sync).after(TransformSystems::Propagate).before(AssetEventSystems);
    app.init_resource::<Faults>()
        .add_message::<BolasError>()
        .configure_sets(PostUpdate, (sync, draw.before(VisibilitySystems::VisibilityPropagate)))
        .add_systems(Last, forget_the_despawned);
}

fn sync<const D: usize>(look: Look) -> ScheduleConfigs<ScheduleSystem> {
    (
        notice_edits::<D>,
        follow_entities::<D>.with_input(look),
        follow_characters::<D>.with_input(look),
        build_changed::<D, BolasObstacle<D>>,
        build_changed::<D, BolasRope<D>>,
        build_changed::<D, BolasCloth<D>>,
        update_holds::<D>,
        update_follows::<D>,
    )
        .chain()
}

fn notice_edits<const D: usize>(
    mut bolas: ResMut<BolasWorld<D>>,
    mut messages: MessageWriter<BolasEvent<D>>,
) {
    bolas.adopt_pieces();
    bolas.send_events(&mut messages);
}

fn begin_tick<const D: usize>(
    mut bolas: ResMut<BolasWorld<D>>,
    frame_time: Res<Time<Virtual>>,
    fixed_time: Res<Time<Fixed>>,
) {
    // Swipes and rays meet what is drawn, and in a fixed step that must not depend on the frame.
    bolas.draw_at(1.0);
    let BolasWorld { frames, playback, has_stepped, .. } = &mut *bolas;
    *has_stepped = false;
    playback.begin_step(&frame_time, &fixed_time);
    frames.values_mut().for_each(|frame| frame.begin_tick(playback));
}

fn step<const D: usize>(
    mut bolas: ResMut<BolasWorld<D>>,
    (time, frame_time): (Res<Time<Fixed>>, Res<Time<Virtual>>),
    mut messages: MessageWriter<BolasEvent<D>>,
    mut reporter: Reporter,
) {
    // The step clears the events, and the game may have cut something since the sync.
    bolas.adopt_pieces();
    bolas.send_events(&mut messages);
    let BolasWorld { world, frames, skeletons, .. } = &mut *bolas;
    let times = [time.elapsed_secs_f64(), frame_time.elapsed_secs_f64()];
    for (&entity, frame) in frames {
        let skeleton = skeletons.get_mut(&entity);
        let driven = frame
            .drive(world)
            .and_then(|()| skeleton.map_or(Ok(()), |own| own.drive(world, frame, times)));
        if let Err(error) = driven {
            reporter.check::<()>(entity, "Transform", Err(error));
        }
    }
    bolas.fetch_held();
    let stepped = bolas.world.step(time.timestep().as_secs_f64());
    if reporter.check(None, "Time<Fixed>", stepped).is_some() {
        (bolas.has_stepped, bolas.events_sent, bolas.drawn_share) = (true, 0, 1.0);
        bolas.attach_held();
        bolas.adopt_pieces();
        bolas.send_events(&mut messages);
    }
}

fn end_tick<const D: usize>(mut bolas: ResMut<BolasWorld<D>>) {
    bolas.frames.values_mut().for_each(Frame::end_tick);
}

fn interpolate<const D: usize>(mut bolas: ResMut<BolasWorld<D>>, time: Res<Time<Fixed>>) {
    let share = if bolas.has_stepped { time.overstep_fraction().min(1.0) } else { 1.0 };
    bolas.draw_at(share);
}
