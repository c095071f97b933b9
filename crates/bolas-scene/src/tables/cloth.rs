//! `[[cloth]]`: a grid, or a mesh from an OBJ file.

use super::level::placed;
use super::names::Names;
use super::pins::{Pin, pin, weight};
use super::resources::Resources;
use crate::error::Result;
use crate::input::{Field, Origin, Table};
use crate::limits;
use bolas::{Cloth, ClothPreset};

const GRID_KEYS: [&str; 3] = ["across", "down", "resolution"];
const OTHER_KEYS: [&str; 19] = [
    "name",
    "origin",
    "mesh",
    "scale",
    "material",
    "preset",
    "pins",
    "weights",
    "anchor",
    "character",
    "bone",
    "layers",
    "hits_itself",
    "hits_ropes",
    "hits_cloth",
    "sleeps",
    "max_passes",
    "max_distances",
    "backstops",
];
const DEFAULT_RESOLUTION: [usize; 2] = [16, 16];
const PRESETS: [(&str, ClothPreset); 2] =
    [("skirt", ClothPreset::Skirt), ("cape", ClothPreset::Cape)];

type Setter<const D: usize> = fn(Cloth<D>, f32) -> Cloth<D>;
type Material<const D: usize> = fn(Cloth<D>) -> Cloth<D>;

#[derive(Debug)]
pub(crate) struct ClothPlan<const D: usize> {
    pub(crate) name: Option<String>,
    pub(crate) definition: Cloth<D>,
    pub(crate) vertices: usize,
    /// The columns and rows of a grid. A mesh has none.
    pub(crate) resolution: Option<[usize; 2]>,
    pub(crate) pins: Vec<Pin>,
    pub(crate) anchor: Option<usize>,
    pub(crate) origin: Origin,
}

impl<const D: usize> ClothPlan<D> {
    const MATERIALS: [(&str, Material<D>); 3] =
        [("silk", Cloth::silk), ("canvas", Cloth::canvas), ("leather", Cloth::leather)];
    /// The keys that hold one number.
    const AMOUNTS: [(&str, Setter<D>); 15] = [
        ("mass", Cloth::mass),
        ("radius", Cloth::radius),
        ("damping", Cloth::damping),
        ("drag", Cloth::drag),
        ("lift", Cloth::lift),
        ("internal_damping", Cloth::internal_damping),
        ("compliance", Cloth::compliance),
        ("shear", Cloth::shear),
        ("bend", Cloth::bend),
        ("pose", Cloth::pose),
        ("friction", Cloth::friction),
        ("break_force", Cloth::break_force),
        ("max_distance", Cloth::max_distance),
        ("backstop", Cloth::backstop),
        ("weld", Cloth::weld),
    ];

    pub(crate) fn read(
        field: Field<'_>,
        names: &Names,
        resources: &mut Resources<'_>,
    ) -> Result<Self> {
        let table = field
            .table(&[&OTHER_KEYS[..], &GRID_KEYS, &Self::AMOUNTS.map(|(key, _)| key)].concat())?;
        for key in GRID_KEYS {
            table.one_of(&["mesh", key])?;
            table.one_of(&[key, "scale"])?;
        }
        let (cloth, points, resolution) = match table.field("mesh") {
            Some(mesh) => Self::mesh(table, mesh, resources)?,
            None => Self::grid(table, resources)?,
        };
        // The material and the preset are applied first, so that the other keys override them.
        let mut cloth = table.set(
            cloth,
            "material",
            |name| name.choice(&Self::MATERIALS),
            |cloth, material| material(cloth),
        )?;
        cloth = table.set(cloth, "preset", |name| name.choice(&PRESETS), Cloth::preset)?;
        for (key, setter) in Self::AMOUNTS {
            cloth = table.set(cloth, key, Field::amount, setter)?;
        }
        let cloth = table.set(cloth, "layers", |list| list.list(Field::layer), Cloth::layers)?;
        let cloth = table.set(
            cloth,
            "max_distances",
            |list| list.list(Field::amount),
            Cloth::max_distances,
        )?;
        let cloth =
            table.set(cloth, "backstops", |list| list.list(Field::amount), Cloth::backstops)?;
        let cloth = table.set(cloth, "hits_ropes", Field::switch, Cloth::hits_ropes)?;
        let cloth = table.set(cloth, "hits_cloth", Field::switch, Cloth::hits_cloth)?;
        let cloth = table.set(cloth, "hits_itself", Field::switch, Cloth::hits_itself)?;
        let cloth = table.set(cloth, "sleeps", Field::switch, Cloth::sleeps)?;
        let cloth = table.set(
            cloth,
            "max_passes",
            |field| field.count(1, u16::MAX.into()),
            Cloth::max_passes,
        )?;
        let weights = table
            .each("weights", |field| field.table(&["at", "mass"]).and_then(|_| weight(field)))?;
        let cloth =
            weights.iter().fold(cloth, |cloth, weight| cloth.weight(weight.at, weight.mass));
        let pins = table.get("pins", |field| pins(field, &points, resolution))?.unwrap_or_default();
        Ok(Self {
            name: table.name()?,
            definition: cloth.pins(pins.iter().map(|pin| pin.at)),
            vertices: points.len(),
            resolution,
            pins,
            anchor: names.anchor(table)?,
            origin: table.origin(),
        })
    }

    fn grid(table: Table<'_>, resources: &mut Resources<'_>) -> Result<Geometry<D>> {
        if table.field("across").is_none() {
            return Err(table.fault("needs `origin`, `across` and `down`, or `mesh`"));
        }
        let [origin, across, down] =
            ["origin", "across", "down"].map(|key| table.need(key)?.vector32::<D>());
        let (origin, across, down) = (origin?, across?, down?);
        let counts = |field: Field<'_>| {
            let counts = field.list(|count| count.count(2, limits::PARTICLES))?;
            counts.try_into().map_err(|_| field.fault("must be two counts: across, then down"))
        };
        let [columns, rows] = table.get("resolution", counts)?.unwrap_or(DEFAULT_RESOLUTION);
        resources.spend(columns.saturating_mul(rows), table, "resolution")?;
        let point = |index: usize| {
            let fractions = [(index % columns, columns), (index / columns, rows)];
            let [u, v] = fractions.map(|(place, count)| place as f32 / (count - 1) as f32);
            std::array::from_fn(|axis| origin[axis] + across[axis] * u + down[axis] * v)
        };
        let cloth = Cloth::grid(origin, across, down, [columns, rows]);
        Ok((cloth, (0..columns * rows).map(point).collect(), Some([columns, rows])))
    }

    fn mesh(
        table: Table<'_>,
        field: Field<'_>,
        resources: &mut Resources<'_>,
    ) -> Result<Geometry<D>> {
        let obj = resources.open(field)?;
        resources.spend(obj.positions.len(), table, "mesh")?;
        let points = placed::<D, 3>(table, &obj.positions)?;
        let points: Vec<[f32; D]> = points.iter().map(|at| at.map(|part| part as f32)).collect();
        let cloth = Cloth::mesh(points.iter().copied(), obj.faces);
        Ok((if obj.uvs.is_empty() { cloth } else { cloth.uvs(obj.uvs) }, points, None))
    }
}

/// A definition, where its vertices are, and its resolution if it is a grid.
type Geometry<const D: usize> = (Cloth<D>, Vec<[f32; D]>, Option<[usize; 2]>);

fn pins<const D: usize>(
    field: Field<'_>,
    points: &[[f32; D]],
    grid: Option<[usize; 2]>,
) -> Result<Vec<Pin>> {
    let still = |at: usize| Pin { at: at as i32, track: None };
    if field.is_list() {
        return field.list(pin::<D>);
    }
    if field.is_table() {
        let within = field.table(&["within"])?.need("within")?;
        let [a, b] = within.list(Field::vector32::<D>)?[..] else {
            return Err(within.fault("must be two opposite corners"));
        };
        let holds = |point: &[f32; D]| {
            (0..D).all(|axis| (a[axis].min(b[axis])..=a[axis].max(b[axis])).contains(&point[axis]))
        };
        let pins: Vec<_> =
            (0..points.len()).filter(|&index| holds(&points[index])).map(still).collect();
        return Some(pins)
            .filter(|pins| !pins.is_empty())
            .ok_or_else(|| within.fault("holds no vertex"));
    }
    let corners_only = field.choice(&[("top-edge", false), ("top-corners", true)])?;
    let Some([columns, _]) = grid else {
        return Err(field
            .fault("names a part of a grid")
            .help("for a mesh, list vertices or give { within = [corner, corner] }"));
    };
    Ok((0..columns).step_by(if corners_only { columns - 1 } else { 1 }).map(still).collect())
}
