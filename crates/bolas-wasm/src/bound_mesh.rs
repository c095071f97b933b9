//! Detailed meshes that follow a coarser cloth.

use crate::bridge::{self, Result, Thrown};
use crate::cloth::cloth;
use crate::input::Input;
use crate::space::{AnyWorld, Space};
use bolas::{BoundMesh, ClothId, World};
use wasm_bindgen::prelude::*;

enum AnyMesh {
    Two(BoundMesh<2>),
    Three(BoundMesh<3>),
}

/// What stands behind a `BoundMesh`: the mesh, and its vertices as they were last deformed.
#[wasm_bindgen]
pub struct Binding {
    mesh: AnyMesh,
    positions: Vec<f32>,
    normals: Vec<[f32; 3]>,
}

fn bind<const D: usize>(
    (options, positions, normals): (&JsValue, Input, Vec<[f32; 3]>),
    wrap: fn(BoundMesh<D>) -> AnyMesh,
) -> Result<Binding> {
    let positions = positions.points::<D>()?;
    let mesh = wrap(BoundMesh::new(&cloth(options)?, &positions, &normals)?);
    Ok(Binding { mesh, positions: positions.into_flattened(), normals })
}

fn deform<const D: usize>(
    (mesh, world): (&mut BoundMesh<D>, &World<D>),
    (id, meeting_pins): (u64, bool),
    (positions, normals): (&mut [f32], &mut [[f32; 3]]),
) -> Result<()> {
    let cloth = world.cloth(ClothId::from_bits(id))?;
    let cloth = if meeting_pins { cloth.meeting_pins() } else { cloth };
    Ok(mesh.deform(cloth, positions.as_chunks_mut().0, normals)?)
}

#[wasm_bindgen]
impl Binding {
    /// The space gives the dimension.
    #[wasm_bindgen(constructor)]
    pub fn new(
        space: &Space,
        options: &JsValue,
        positions: JsValue,
        normals: JsValue,
    ) -> Result<Binding> {
        let given =
            (options, Input::new("positions", positions), Input::new("normals", normals).points()?);
        match space.0 {
            AnyWorld::Two(_) => bind(given, AnyMesh::Two),
            AnyWorld::Three(_) => bind(given, AnyMesh::Three),
        }
    }

    pub fn deform(&mut self, space: &Space, id: u64, meeting_pins: JsValue) -> Result<()> {
        let cloth = (id, Input::new("meetingPins", meeting_pins).flag()?);
        let out = (&mut self.positions[..], &mut self.normals[..]);
        match (&mut self.mesh, &space.0) {
            (AnyMesh::Two(mesh), AnyWorld::Two(world)) => deform((mesh, world), cloth, out),
            (AnyMesh::Three(mesh), AnyWorld::Three(world)) => deform((mesh, world), cloth, out),
            _ => Err(Thrown::invalid("cloth", "has another dimension than the mesh")),
        }
    }

    pub fn read(&self, normals: bool, into: &JsValue) -> Result<JsValue> {
        let numbers = if normals { self.normals.as_flattened() } else { &self.positions };
        Ok(bridge::copy_f32(numbers, into)?)
    }
}
