//! The colliders that levels are made of: meshes, heightfields and convex hulls.

use super::resources::Resources;
use crate::error::Result;
use crate::input::{Field, Table};
use crate::limits;
use bolas::Obstacle;

pub(super) fn mesh<const D: usize>(
    table: Table<'_>,
    resources: &mut Resources<'_>,
) -> Result<Obstacle<D>> {
    table.one_of(&["mesh", "indices"])?;
    Ok(match table.one_of(&["mesh", "vertices"])? {
        None => return Err(table.fault("needs `mesh`, or `vertices` and `indices`")),
        Some(("mesh", file)) => {
            let obj = resources.open(file)?;
            Obstacle::mesh(placed::<D, 3>(table, &obj.positions)?, obj.triangles())
        }
        Some((_, vertices)) => Obstacle::mesh(
            placed::<D, D>(table, &vertices.vectors()?)?,
            table.need("indices")?.list(triangle)?,
        ),
    })
}

pub(super) fn heightfield<const D: usize>(table: Table<'_>) -> Result<Obstacle<D>> {
    Ok(Obstacle::heightfield(
        table.need("center")?.vector::<D>()?,
        table.need("scale")?.vector::<D>()?,
        table.need("columns")?.count(2, limits::VALUES)?,
        table.need("heights")?.list(Field::number)?,
    ))
}

pub(super) fn hull<const D: usize>(
    table: Table<'_>,
    resources: &mut Resources<'_>,
) -> Result<Obstacle<D>> {
    Ok(Obstacle::hull(match table.one_of(&["mesh", "points"])? {
        None => return Err(table.fault("needs `mesh` or `points`")),
        Some(("mesh", file)) => placed::<D, 3>(table, &resources.open(file)?.positions)?,
        Some((_, points)) => placed::<D, D>(table, &points.vectors()?)?,
    }))
}

/// Points after a table's `scale` and `origin`. In 2D, a file's z is dropped.
pub(super) fn placed<const D: usize, const N: usize>(
    table: Table<'_>,
    points: &[[f64; N]],
) -> Result<Vec<[f64; D]>> {
    let origin = table.get("origin", Field::vector)?.unwrap_or([0.0; D]);
    let scale = table.get("scale", Field::number)?.unwrap_or(1.0);
    Ok(points
        .iter()
        .map(|at| std::array::from_fn(|axis| origin[axis] + at[axis] * scale))
        .collect())
}

fn triangle(field: Field<'_>) -> Result<[u32; 3]> {
    let corners = field.list(|corner| Ok(corner.count(0, limits::VALUES)? as u32))?;
    corners.try_into().map_err(|_| field.fault("must list three vertices for each triangle"))
}
