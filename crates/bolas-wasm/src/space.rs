//! A world of either dimension.

use crate::bridge::{Result, Thrown};
use bolas::World;
use wasm_bindgen::prelude::*;

pub(crate) enum AnyWorld {
    Two(World<2>),
    Three(World<3>),
}

/// What stands behind a `World`, and behind `Obstacles` that are used without one.
#[wasm_bindgen]
pub struct Space(pub(crate) AnyWorld);

/// Evaluates an expression on a space's world, with its dimension as `D`.
macro_rules! dispatch {
    ($any:expr, $world:ident, $body:expr) => {
        match $any {
            $crate::space::AnyWorld::Two($world) => {
                #[allow(dead_code)]
                const D: usize = 2;
                $body
            }
            $crate::space::AnyWorld::Three($world) => {
                #[allow(dead_code)]
                const D: usize = 3;
                $body
            }
        }
    };
}

macro_rules! each {
    ($space:expr, |$world:ident| $body:expr) => {
        $crate::space::dispatch!(&$space.0, $world, $body)
    };
}

macro_rules! each_mut {
    ($space:expr, |$world:ident| $body:expr) => {
        $crate::space::dispatch!(&mut $space.0, $world, $body)
    };
}

pub(crate) use {dispatch, each, each_mut};

#[wasm_bindgen]
impl Space {
    #[wasm_bindgen(constructor)]
    pub fn new(dimension: JsValue) -> Result<Space> {
        match dimension.as_f64() {
            Some(2.0) => Ok(Self(AnyWorld::Two(World::new([0.0; 2])?))),
            Some(3.0) => Ok(Self(AnyWorld::Three(World::new([0.0; 3])?))),
            _ => Err(Thrown::invalid("dimension", "must be 2 or 3")),
        }
    }
}
