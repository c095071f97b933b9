//! What stepping, drawing and tearing take for granted of a cloth.

use super::refusal::require;
use crate::common::error::Result;
use crate::soft::model::{
    ClothEdge, ClothProperties, ClothState, KinematicTargets, Vertex, limits,
};
use glam::Vec3;

pub(super) fn check_cloth(cloth: &ClothState, targets: &KinematicTargets) -> Result<()> {
    let ClothState { ids, rest, faces, vertices, edges, pose, .. } = cloth;
    let count = ids.len();
    let is_each = |places: &[Vec3]| places.len() == count && places.iter().all(|at| at.is_finite());
    require("particles", is_each(rest))?;
    let is_vertex = |vertex: &Vertex| {
        vertex.source < cloth.source_count && vertex.uv.iter().all(|uv| uv.is_finite())
    };
    require(
        "vertices",
        cloth.source_count as usize <= vertices.len() && vertices.iter().all(is_vertex),
    )?;
    // Each face is checked, and not each edge's sum of areas, since a tear can part any two faces.
    let is_size = |size: f32| size > 0.0 && size < limits::RUNAWAY * limits::RUNAWAY;
    require("faces", faces.iter().all(|&face| is_size(cloth.area_of(face))))?;
    let is_edge =
        |edge: &ClothEdge| is_size(cloth.span_at_rest(edge.ends).length()) && edge.load.is_finite();
    require("edges", edges.iter().all(is_edge))?;

    let ClothProperties {
        size,
        mean_length,
        density,
        radius,
        compliance,
        shear,
        viscosity,
        rigidity,
        lift,
        break_force,
        ..
    } = cloth.properties;
    let settings =
        [size, mean_length, density, radius, compliance, shear, viscosity, rigidity, lift];
    let is_set = settings.iter().all(|value| *value >= 0.0 && value.is_finite());
    require("cloth", is_set && size > 0.0 && mean_length > 0.0 && break_force > 0.0)?;
    let is_posed = pose.iter().all(|target| {
        target.max_distance >= 0.0
            && target.framed.iter().chain(&target.stepped).all(|at| at.is_finite())
    });
    let needs_pose = cloth.is_animated || cloth.is_pose_new || cloth.feels_pose();
    require("pose", is_posed && (pose.len() == count || pose.is_empty() && !needs_pose))?;
    require("pose", (0.0..1e5).contains(&cloth.pose_rate))?;
    let is_stopped = cloth.backstops.iter().all(|distance| *distance >= 0.0);
    require("backstops", is_stopped && [0, count].contains(&cloth.backstops.len()))?;
    let Some(mount) = &cloth.mount else { return Ok(()) };
    targets.anchor(mount.anchor)?;
    require("pose", is_each(&mount.rest_pose))
}
