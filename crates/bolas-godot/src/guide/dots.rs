//! Draws a path as dots, which fade where trust ends.

use super::forecast::Path;
use crate::convert::{Lift, inverse};
use godot::classes::base_material_3d::{Flags, ShadingMode, Transparency};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{MultiMesh, SphereMesh, StandardMaterial3D, Texture2D};
use godot::prelude::*;

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// The steps from one dot to the next.
    pub(super) interval: usize,
    pub(super) color: Color,
    pub(super) untrusted_opacity: f32,
}

pub(super) type Dot = (Vector3, Color);

/// The dots, in the axes of a node that is at `transform`. There is none on the body itself.
pub(super) fn dots(path: &Path, style: Style, transform: Transform3D) -> Vec<Dot> {
    let Some(to_local) = inverse(transform) else { return Vec::new() };
    let faded = style.color.with_alpha(style.color.a * style.untrusted_opacity);
    let steps = path.points.iter().enumerate().step_by(style.interval).skip(1);
    let dots = steps.map(|(step, &at)| {
        (to_local * at, if step > path.trusted_steps { faded } else { style.color })
    });
    dots.filter(|(_, color)| color.a > 0.0).collect()
}

pub(super) fn draw_flat(
    canvas: &mut Node2D,
    dots: &[Dot],
    radius: f32,
    texture: Option<&Gd<Texture2D>>,
) {
    for &(at, color) in dots {
        let (at, half) = (Vector2::lower(at), Vector2::splat(radius));
        match texture {
            Some(texture) => canvas
                .draw_texture_rect_ex(texture, Rect2::new(at - half, half * 2.0), false)
                .modulate(color)
                .done(),
            None => canvas.draw_circle_ex(at, radius, color).antialiased(true).done(),
        }
    }
}

/// Small unlit balls, drawn in one call.
pub(super) fn new_balls() -> Gd<MultiMesh> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_transparency(Transparency::ALPHA);
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
    let mut ball = SphereMesh::new_gd();
    ball.set_radius(1.0);
    ball.set_height(2.0);
    ball.set_radial_segments(12);
    ball.set_rings(6);
    ball.set_material(&material);
    let mut balls = MultiMesh::new_gd();
    balls.set_transform_format(TransformFormat::TRANSFORM_3D);
    balls.set_use_colors(true);
    balls.set_mesh(&ball);
    balls
}

pub(super) fn draw_solid(balls: &mut Gd<MultiMesh>, dots: &[Dot], radius: f32) {
    if balls.get_instance_count() != dots.len() as i32 {
        balls.set_instance_count(dots.len() as i32);
    }
    // Each is the three rows of its transform, and then its colour.
    let rows = dots.iter().flat_map(|&(at, color)| {
        [
            [radius, 0.0, 0.0, at.x],
            [0.0, radius, 0.0, at.y],
            [0.0, 0.0, radius, at.z],
            [color.r, color.g, color.b, color.a],
        ]
    });
    if !dots.is_empty() {
        balls.set_buffer(&rows.flatten().collect());
    }
}
