//! `[picture]`: choices that change the SVG and nothing else.

use crate::error::Result;
use crate::input::Field;
use crate::record::Picture;

const KEYS: &[&str] = &["title", "unit", "up", "view", "yaw", "pitch", "forces"];
const UPS: [(&str, [f64; 3]); 6] = [
    ("y", [0.0, 1.0, 0.0]),
    ("-y", [0.0, -1.0, 0.0]),
    ("z", [0.0, 0.0, 1.0]),
    ("-z", [0.0, 0.0, -1.0]),
    ("x", [1.0, 0.0, 0.0]),
    ("-x", [-1.0, 0.0, 0.0]),
];

pub(crate) fn read<const D: usize>(field: Field<'_>) -> Result<Picture> {
    let table = field.table(KEYS)?;
    let text = |key| Ok(table.get(key, Field::text)?.map(String::from));
    let camera =
        |field: Field<'_>| if D == 3 { field.angle() } else { Err(field.fault("is only for 3D")) };
    let view = |field: Field<'_>| match field.vectors::<D>()?[..] {
        [first, second] if first[0] != second[0] && first[1] != second[1] => {
            Ok([first.into(), second.into()])
        }
        _ => Err(field.fault("must be two opposite corners")),
    };
    Ok(Picture {
        title: text("title")?,
        unit: text("unit")?,
        up: table.get("up", |up| up.choice(if D == 2 { &UPS[..2] } else { &UPS }))?,
        view: table.get("view", view)?,
        yaw: table.get("yaw", camera)?,
        pitch: table.get("pitch", camera)?,
        forces: table.get("forces", Field::switch)?.unwrap_or(false),
    })
}
