//! A flag in the wind, a caped figure on a leash, and a guide that bounces, in metres.

use bevy::color::palettes::tailwind;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_bolas::prelude::*;

#[derive(Component)]
struct Walker;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, BolasPlugin::<3>::default(), BolasGizmoPlugin))
        .insert_resource(ClearColor(tailwind::SLATE_900.into()))
        .add_systems(Startup, (set_the_stage, spawn_flag, spawn_walker, spawn_guide))
        .add_systems(FixedUpdate, walk.before(BolasSystems::Step))
        .run();
}

#[derive(SystemParam)]
struct Workshop<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
}

impl Workshop<'_> {
    /// It shows from both sides, as cloth needs.
    fn paint(&mut self, color: Srgba) -> MeshMaterial3d<StandardMaterial> {
        MeshMaterial3d(self.materials.add(StandardMaterial {
            base_color: color.into(),
            perceptual_roughness: 0.9,
            double_sided: true,
            cull_mode: None,
            ..default()
        }))
    }

    fn solid(
        &mut self,
        shape: impl Into<Mesh>,
        color: Srgba,
    ) -> (Mesh3d, MeshMaterial3d<StandardMaterial>) {
        (Mesh3d(self.meshes.add(shape)), self.paint(color))
    }
}

fn set_the_stage(mut commands: Commands, mut shop: Workshop, mut store: ResMut<GizmoConfigStore>) {
    let eye = Transform::from_xyz(0.5, 3.0, 7.0).looking_at(Vec3::Y * 1.2, Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::None, eye));
    let sun = DirectionalLight { illuminance: 3500.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(2.0, 4.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y)));
    let ground = shop.solid(Plane3d::new(Vec3::Y, Vec2::splat(6.0)), tailwind::SLATE_600);
    commands.spawn((ground, BolasObstacle(Obstacle::plane(Vec3::ZERO, Vec3::Y))));

    let (_, gizmos) = store.config_mut::<BolasGizmos>();
    (gizmos.obstacles, gizmos.anchors) = (None, None);
}

fn spawn_flag(
    mut commands: Commands,
    mut shop: Workshop,
    mut bolas: ResMut<BolasWorld<3>>,
) -> Result {
    bolas.set_wind(Vec3::new(5.0, 0.0, -1.0))?;
    // Its first row runs down the pole.
    let flag = Cloth::grid(Vec3::Y * 1.7, Vec3::NEG_Y, Vec3::X * 1.5, [14, 20]).pin_top_edge();
    commands.spawn((
        shop.solid(Cylinder::new(0.03, 3.5), tailwind::STONE_300),
        Transform::from_xyz(-3.2, 1.75, -1.0),
        children![(BolasCloth(flag), ClothMesh::default(), shop.paint(tailwind::SKY_500))],
    ));
    Ok(())
}

fn spawn_walker(mut commands: Commands, mut shop: Workshop) {
    let start = walker_at(0.0);
    let post = Transform::from_xyz(0.0, 1.4, 0.0);
    commands.spawn((
        shop.solid(Cylinder::new(0.05, 1.4), tailwind::STONE_400),
        Transform::from_xyz(0.0, 0.7, 0.0),
    ));
    let leash = Rope::new(Vec3::ZERO, start.translation - post.translation).length(2.4);
    let leash = BolasRope(leash.pins([0, -1]).radius(0.025));
    let leash = (leash, RopeMesh::tube(Skin::new()), shop.paint(tailwind::AMBER_400), post);
    let leash = commands.spawn(leash).id();

    let cape = Cloth::grid(Vec3::new(-0.3, 0.45, 0.28), Vec3::X * 0.6, Vec3::NEG_Y, [10, 14]);
    commands.spawn((
        Walker,
        start,
        shop.solid(Capsule3d::new(0.25, 1.0), tailwind::STONE_200),
        BolasObstacle(Obstacle::capsule(Vec3::NEG_Y * 0.5, Vec3::Y * 0.5, 0.26)),
        HoldsParticle::new(leash, -1),
        children![(
            BolasCloth(cape.pin_top_edge().canvas()),
            ClothMesh::default(),
            shop.paint(tailwind::RED_600),
        )],
    ));
}

/// On a circle round the post, facing the way that it goes.
fn walker_at(seconds: f32) -> Transform {
    let turn = Quat::from_rotation_y(0.8 * seconds);
    Transform::from_translation(turn * Vec3::new(1.9, 0.78, 0.0)).with_rotation(turn)
}

fn walk(time: Res<Time>, mut walker: Single<&mut Transform, With<Walker>>) {
    **walker = walker_at(time.elapsed_secs());
}

fn spawn_guide(mut commands: Commands, mut shop: Workshop) -> Result {
    let half = Vec3::new(0.5, 0.3, 0.5);
    commands.spawn((
        shop.solid(Cuboid::from_size(2.0 * half), tailwind::EMERALD_600),
        BolasObstacle(Obstacle::cuboid(Vec3::ZERO, half)),
        Transform::from_xyz(2.8, 0.3, -2.0),
    ));
    let engine = Engine::named("rapier")?.dt(1.0 / 64.0);
    let shot = Shot::new(Vec3::ZERO, Vec3::new(3.9, 7.4, -2.75)).radius(0.1).restitution(0.6);
    commands.spawn((
        AimGuide::new(engine, shot).predictor(|it| it.max_bounces(1)),
        shop.solid(Sphere::new(0.1), tailwind::YELLOW_300),
        Transform::from_xyz(-2.8, 0.3, 2.0),
    ));
    Ok(())
}
