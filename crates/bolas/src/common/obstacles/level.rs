//! Builds and checks the shapes that levels are made of: meshes, heightfields and convex hulls.

use super::points::{MOST_POINTS, centred};
use crate::common::error::{Error, ErrorKind, Result, check};
use crate::common::shape::{
    Core, Hull, HullFault, MOST_CORNERS, Mesh, MeshKind, Polygon, Shape, convex_outline,
};
use glam::DVec3;

const MOST_TRIANGLES: usize = 2 * MOST_POINTS;

/// A shape and its centre.
type Centred = Result<(Shape, DVec3)>;

pub(super) fn mesh(
    vertices: &mut dyn Iterator<Item = DVec3>,
    indices: &mut dyn Iterator<Item = [u32; 3]>,
    dimensions: usize,
) -> Centred {
    let (vertices, center) = centred("vertices", vertices, MOST_POINTS)?;
    let triangles: Vec<[u32; 3]> = indices.take(MOST_TRIANGLES + 1).collect();
    check::count("indices", triangles.len(), MOST_TRIANGLES)?;
    let (corners, count) = (triangles.as_flattened(), vertices.len());
    if let Some(at) = corners.iter().position(|&index| index as usize >= count) {
        let (index, triangle) = (corners[at], at / 3);
        let problem =
            format_args!("names vertex {index} in triangle {triangle}, but there are only {count}");
        return Err(Error::invalid("indices", problem));
    }
    let kind = if dimensions == 2 { MeshKind::Flat } else { MeshKind::Surface };
    let mesh = Mesh::new(vertices, &triangles, kind)
        .ok_or_else(|| Error::invalid("indices", "must make at least one triangle with an area"))?;
    Ok((Shape::Mesh(mesh), center))
}

pub(super) fn heightfield(
    (center, scale): (DVec3, DVec3),
    columns: usize,
    heights: &mut dyn Iterator<Item = f64>,
    dimensions: usize,
) -> Centred {
    if dimensions == 2 {
        return Err(Error::invalid("heights", "make a heightfield only in 3D; in 2D, use a chain"));
    }
    for factor in scale.to_array() {
        check::positive("scale", factor)?;
    }
    let heights: Vec<f64> = heights.take(MOST_POINTS + 1).collect();
    let count = check::count("heights", heights.len(), MOST_POINTS)?;
    if columns < 2 {
        return Err(Error::invalid("columns", format_args!("must be at least 2, not {columns}")));
    }
    let rows = count / columns;
    if rows < 2 || rows * columns != count {
        let problem =
            format_args!("must fill two or more rows of {columns}, but there are {count}");
        return Err(Error::invalid("heights", problem));
    }
    let (mut vertices, mut triangles) = (Vec::with_capacity(count), Vec::with_capacity(2 * count));
    let across = |place: usize, count: usize| place as f64 / (count - 1) as f64 - 0.5;
    for (index, height) in heights.into_iter().enumerate() {
        let (row, column) = (index / columns, index % columns);
        let vertex = DVec3::new(across(column, columns), height, across(row, rows)) * scale;
        vertices.push(check::vector("heights", vertex)?);
        if row + 1 < rows && column + 1 < columns {
            let (here, next_row) = (index as u32, (index + columns) as u32);
            triangles.extend([[here, next_row, here + 1], [next_row, next_row + 1, here + 1]]);
        }
    }
    let mesh = Mesh::new(vertices, &triangles, MeshKind::Heightfield)
        .ok_or_else(|| Error::invalid("scale", "is too thin to give the cells an area"))?;
    Ok((Shape::Mesh(mesh), check::vector("center", center)?))
}

pub(super) fn hull(points: &mut dyn Iterator<Item = DVec3>, dimensions: usize) -> Centred {
    let (points, center) = centred("points", points, MOST_POINTS)?;
    let refuse = |fault: HullFault| match fault {
        HullFault::NoInterior if dimensions == 2 => {
            Error::invalid("points", "must enclose an area")
        }
        HullFault::NoInterior => {
            Error::invalid("points", "must enclose a volume; use a polygon for a flat shape")
        }
        HullFault::TooManyCorners => {
            let problem = format_args!("make a hull past the limit of {MOST_CORNERS} corners");
            Error::new(ErrorKind::TooLarge, "points", problem)
        }
    };
    let core = if dimensions == 2 {
        let outline = Polygon::new(convex_outline(&points).map_err(refuse)?, true);
        Core::Polygon(outline.map_err(|_| refuse(HullFault::NoInterior))?)
    } else {
        Core::Hull(Hull::around(&points).map_err(refuse)?)
    };
    Ok((Shape::Convex(core), center))
}
