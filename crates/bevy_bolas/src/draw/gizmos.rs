//! Draws everything as lines.

use crate::pose::to_vec;
use crate::{AimGuide, BolasSystems, BolasWorld, ClothMesh, RopeMesh};
use bevy::camera::visibility::VisibilitySystems;
use bevy::color::palettes::tailwind;
use bevy::prelude::*;
use bolas::{ClothView, Prediction, RopeView};

/// Draws guides, obstacles, anchors, and the ropes and cloth that have no mesh, with gizmos. It
/// serves both dimensions, and leaves out hidden entities. [`BolasGizmos`] has its settings.
#[derive(Clone, Copy, Debug, Default)]
pub struct BolasGizmoPlugin;

/// The gizmos' group in Bevy's `GizmoConfigStore`. A colour of `None` leaves those things out.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_bolas::prelude::*;
/// fn restyle(mut store: ResMut<GizmoConfigStore>) {
///     let (config, gizmos) = store.config_mut::<BolasGizmos>();
///     config.line.width = 3.0;
///     gizmos.obstacles = None;
/// }
/// ```
#[derive(GizmoConfigGroup, Reflect, Clone, Debug)]
#[reflect(no_auto_register)]
#[non_exhaustive]
pub struct BolasGizmos {
    /// Ropes with no [`RopeMesh`].
    pub ropes: Option<Color>,
    /// The edges of cloth with no [`ClothMesh`].
    pub cloths: Option<Color>,
    /// Obstacles, where the last step left them.
    pub obstacles: Option<Color>,
    /// A cross at each anchor.
    pub anchors: Option<Color>,
    /// The guides' dots and hits. Dots past the [trusted steps](Prediction::trusted_steps) are faint.
    pub guides: Option<Color>,
    /// How many steps apart a guide's dots are. Default 4.
    pub steps_per_dot: usize,
    /// The size of dots and crosses. Default `None`: 3 in 2D, for pixels, and 0.04 in 3D, for metres.
    pub mark_radius: Option<f32>,
}

impl Default for BolasGizmos {
    fn default() -> Self {
        Self {
            ropes: Some(tailwind::AMBER_400.into()),
            cloths: Some(tailwind::SKY_400.into()),
            obstacles: Some(tailwind::EMERALD_500.into()),
            anchors: Some(tailwind::ROSE_500.into()),
            guides: Some(Color::WHITE),
            steps_per_dot: 4,
            mark_radius: None,
        }
    }
}

impl Plugin for BolasGizmoPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            draw::<2>.run_if(resource_exists::<BolasWorld<2>>),
            draw::<3>.run_if(resource_exists::<BolasWorld<3>>),
        );
        let systems =
            systems.after(BolasSystems::Draw).after(VisibilitySystems::VisibilityPropagate);
        app.init_gizmo_group::<BolasGizmos>().add_systems(PostUpdate, systems);
    }
}

/// A plane has no edge, so it is drawn out to this many marks' radii.
const PLANE_REACH: f32 = 500.0;
const FAINT: f32 = 0.2;
const DOT_SIDES: u32 = 8;

type Looks<'a, const D: usize> =
    (Option<&'a InheritedVisibility>, Has<RopeMesh<D>>, Has<ClothMesh>);

fn draw<const D: usize>(
    bolas: Res<BolasWorld<D>>,
    guides: Query<(Entity, &AimGuide<D>)>,
    looks: Query<Looks<D>>,
    mut gizmos: Gizmos<BolasGizmos>,
    mut owned: Local<(Vec<bolas::RopeId>, Vec<bolas::ObstacleId>)>,
) {
    if !gizmos.config.enabled {
        return;
    }
    let style = gizmos.config_ext;
    let radius = style.mark_radius.unwrap_or(if D == 2 { 3.0 } else { 0.04 });
    let mut pen = Pen::<D> { gizmos: &mut gizmos, radius };
    let is_hidden =
        |entity| looks.get(entity).is_ok_and(|(seen, ..)| seen.is_some_and(|it| !it.get()));
    let (skipped_ropes, skipped_obstacles) = &mut *owned;

    if let Some(color) = style.ropes {
        let is_skipped =
            |entity| is_hidden(entity) || looks.get(entity).is_ok_and(|(_, meshed, _)| meshed);
        let skipped = bolas.ropes.iter().filter(|(entity, _)| is_skipped(*entity));
        sort_into(skipped_ropes, skipped.flat_map(|(_, pieces)| pieces.ropes.iter().copied()));
        let ids = bolas.ropes().filter(|id| skipped_ropes.binary_search(id).is_err());
        ids.filter_map(|id| bolas.rope(id).ok()).for_each(|rope| pen.rope(rope, color));
    }
    if let Some(color) = style.cloths {
        let is_skipped =
            |entity| is_hidden(entity) || looks.get(entity).is_ok_and(|(.., meshed)| meshed);
        for id in bolas.cloths() {
            let entity = bolas.entity_of_cloth(id);
            if let (Ok(cloth), false) = (bolas.cloth(id), entity.is_some_and(is_skipped)) {
                let lead = entity.map(|entity| bolas.cloth_lead(entity)).unwrap_or_default();
                pen.cloth(&bolas, cloth, lead, color);
            }
        }
    }
    if let Some(color) = style.obstacles {
        let skipped = bolas.obstacles.iter().filter(|(entity, _)| is_hidden(*entity));
        sort_into(skipped_obstacles, skipped.map(|(_, id)| *id));
        for id in bolas.obstacles().ids().filter(|id| skipped_obstacles.binary_search(id).is_err())
        {
            // It fails only for a `mark_radius` that nothing could be drawn with.
            _ = bolas.obstacles().outline(id, PLANE_REACH * radius, |from, to| {
                pen.gizmos.line(to_vec(from, 0.0), to_vec(to, 0.0), color);
            });
        }
    }
    if let Some(color) = style.anchors {
        let anchored = bolas.frames.iter().filter(|(_, frame)| frame.anchor.is_some());
        let seen = anchored.filter(|(entity, _)| !is_hidden(**entity));
        seen.for_each(|(_, frame)| pen.cross(frame.pose, color));
    }
    if let Some(color) = style.guides {
        for (_, guide) in guides.iter().filter(|(entity, _)| !is_hidden(*entity)) {
            pen.guide(guide.prediction(), style.steps_per_dot.max(1), color);
        }
    }
}

fn sort_into<T: Ord>(buffer: &mut Vec<T>, items: impl Iterator<Item = T>) {
    buffer.clear();
    buffer.extend(items);
    buffer.sort_unstable();
}

struct Pen<'a, const D: usize> {
    gizmos: &'a mut bevy::gizmos::gizmos::GizmoBuffer<BolasGizmos, ()>,
    radius: f32,
}

impl<const D: usize> Pen<'_, D> {
    fn rope(&mut self, rope: RopeView<'_, D>, color: Color) {
        let points = rope.meeting_pins().drawn_positions().map(|point| to_vec(point, 0.0));
        self.gizmos.linestrip(points, color);
    }

    fn cloth(
        &mut self,
        world: &bolas::World<D>,
        cloth: ClothView<'_, D>,
        lead: Isometry3d,
        color: Color,
    ) {
        for (ends, _) in cloth.edges() {
            if let [Ok(from), Ok(to)] = ends.map(|end| world.particle(end)) {
                let [from, to] = [from, to].map(|end| lead * to_vec(end.drawn_position(), 0.0));
                self.gizmos.line(from, to, color);
            }
        }
    }

    fn cross(&mut self, pose: Isometry3d, color: Color) {
        for arm in Vec3::AXES.into_iter().take(D).map(|axis| axis * 2.0 * self.radius) {
            self.gizmos.line(pose * -arm, pose * arm, color);
        }
    }

    fn guide(&mut self, path: &Prediction<f32, D>, steps_per_dot: usize, color: Color) {
        let faint = color.with_alpha(color.alpha() * FAINT);
        let color_at = |step| if step <= path.trusted_steps() { color } else { faint };
        for (step, &position) in path.positions().iter().enumerate().step_by(steps_per_dot) {
            let (center, color) = (to_vec(position, 0.0), color_at(step));
            if D == 2 {
                self.gizmos.circle(center, self.radius, color).resolution(DOT_SIDES);
            } else {
                self.gizmos.sphere(center, self.radius, color).resolution(DOT_SIDES);
            }
        }
        for hit in path.hits() {
            let normal = to_vec(hit.normal, 0.0) * 6.0 * self.radius;
            self.gizmos.ray(to_vec(hit.point, 0.0), normal, color_at(hit.step));
        }
    }
}
