//! A slingshot's guide, a lamp, a bridge and a creature with a tail, in pixels.
//!
//! Point to aim, and drag with the left button to cut ropes. R mends them.

use bevy::color::palettes::tailwind;
use bevy::prelude::*;
use bevy_bolas::prelude::*;

const GRAVITY: Vec2 = Vec2::new(0.0, -900.0);
const SLING: Vec2 = Vec2::new(-540.0, -200.0);

#[derive(Component)]
struct Creature;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, BolasPlugin::new(GRAVITY), BolasGizmoPlugin))
        .insert_resource(ClearColor(tailwind::SLATE_900.into()))
        .add_systems(Startup, (spawn_guide, spawn_ropes, spawn_creature))
        .add_systems(Update, (aim, cut, mend, prowl))
        .run();
}

fn spawn_guide(mut commands: Commands) -> Result {
    commands.spawn(Camera2d);
    // Name the engine that will fly the real ball, with its gravity and its step.
    let engine = Engine::named("rapier")?.gravity(GRAVITY).dt(1.0 / 64.0).length_unit(100.0);
    let shot = Shot::new(Vec2::ZERO, Vec2::new(480.0, 850.0)).radius(8.0).restitution(0.7);
    let guide = AimGuide::new(engine, shot).predictor(|it| it.steps(200).max_bounces(3));
    commands.spawn((guide, Transform::from_translation(SLING.extend(0.0))));

    let ground = Obstacle::plane(Vec2::ZERO, Vec2::Y);
    commands.spawn((BolasObstacle(ground), Transform::from_xyz(0.0, -320.0, 0.0)));
    let ramp = Obstacle::cuboid(Vec2::ZERO, Vec2::new(90.0, 10.0)).angle(-0.2);
    commands.spawn((BolasObstacle(ramp), Transform::from_xyz(230.0, -60.0, 0.0)));
    Ok(())
}

fn spawn_ropes(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let cord = Rope::new(Vec2::ZERO, Vec2::new(170.0, -110.0)).radius(2.0).weight(-1, 10.0);
    let cord = commands.spawn((
        BolasRope(cord),
        RopeMesh::<2>::ribbon(Skin::new()),
        MeshMaterial2d(materials.add(Color::from(tailwind::STONE_300))),
        Transform::from_xyz(380.0, 320.0, 0.0),
    ));
    let lamp = FollowsParticle::new(cord.id(), -1).turns(true);
    commands.spawn((
        lamp,
        Mesh2d(meshes.add(RegularPolygon::new(26.0, 3))),
        MeshMaterial2d(materials.add(Color::from(tailwind::YELLOW_300))),
        Transform::from_xyz(0.0, 0.0, 1.0),
    ));

    // With no mesh, these two are drawn by gizmos.
    let bridge = Rope::new(Vec2::ZERO, Vec2::X * 380.0).length(420.0).pins([0, -1]).weight(7, 2.0);
    commands.spawn((BolasRope(bridge), Transform::from_xyz(-260.0, 320.0, 0.0)));
    let net = Cloth::grid(Vec2::ZERO, Vec2::X * 200.0, Vec2::NEG_Y * 120.0, [11, 7]);
    commands.spawn((BolasCloth(net.pins([0, 5, 10])), Transform::from_xyz(-580.0, 320.0, 0.0)));
}

fn spawn_creature(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let fur = MeshMaterial2d(materials.add(Color::from(tailwind::ORANGE_500)));
    let tail = Rope::new(Vec2::new(-28.0, 5.0), Vec2::new(-150.0, 70.0)).segments(12).bend(1.0);
    commands.spawn((
        Creature,
        Mesh2d(meshes.add(Circle::new(32.0))),
        fur.clone(),
        Transform::from_xyz(-150.0, -270.0, 0.0),
        children![(
            BolasRope(tail),
            BolasAnchor::new().motion_share(0.7),
            RopeMesh::<2>::ribbon(Skin::new().radius(10.0).taper(0.1)),
            fur,
        )],
    ));
}

fn prowl(time: Res<Time>, mut creature: Single<&mut Transform, With<Creature>>) {
    let seconds = time.elapsed_secs();
    creature.translation.x = -150.0 + 130.0 * ops::sin(seconds);
    creature.translation.y = -270.0 + 40.0 * ops::sin(2.5 * seconds).powi(2);
}

type View<'a> = (&'a Camera, &'a GlobalTransform);

fn pointer(window: &Window, (camera, transform): View) -> Option<Vec2> {
    camera.viewport_to_world_2d(transform, window.cursor_position()?).ok()
}

fn aim(window: Single<&Window>, view: Single<View>, mut guide: Single<&mut AimGuide<2>>) {
    if let Some(pointer) = pointer(&window, *view) {
        guide.shot = guide.shot.velocity(2.5 * (pointer - SLING));
    }
}

fn cut(
    window: Single<&Window>,
    view: Single<View>,
    buttons: Res<ButtonInput<MouseButton>>,
    time: Res<Time>,
    mut bolas: ResMut<BolasWorld<2>>,
    mut last: Local<Option<Vec2>>,
) -> Result {
    let now = pointer(&window, *view).filter(|_| buttons.pressed(MouseButton::Left));
    if let (Some(from), Some(to)) = (std::mem::replace(&mut *last, now), now) {
        bolas.swipe(&Swipe::line(from, to).duration(time.delta_secs()))?;
    }
    Ok(())
}

/// A changed component is built afresh.
fn mend(
    keys: Res<ButtonInput<KeyCode>>,
    mut ropes: Query<&mut BolasRope<2>>,
    mut cloths: Query<&mut BolasCloth<2>>,
) {
    if keys.just_pressed(KeyCode::KeyR) {
        ropes.iter_mut().for_each(|mut rope| rope.set_changed());
        cloths.iter_mut().for_each(|mut cloth| cloth.set_changed());
    }
}
