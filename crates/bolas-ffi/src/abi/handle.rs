//! Handles, each of which holds a 2D or a 3D value.

use super::{BolasStatus, Failure, Result, guard, need};
use std::any::Any;

pub(crate) enum Dimensional<Two, Three> {
    Two(Two),
    Three(Three),
}

impl<Two: Any, Three: Any> Dimensional<Two, Three> {
    pub(crate) fn dimension(&self) -> u32 {
        if matches!(self, Self::Two(_)) { 2 } else { 3 }
    }

    /// Refuses to be used with something of the other dimension.
    pub(crate) fn check(&self, field: &str, dimension: usize) -> Result {
        let own = self.dimension();
        if own as usize == dimension { Ok(()) } else { Err(mismatch(field, own)) }
    }

    /// The value, if it has the dimension that the caller's type asks for.
    pub(crate) fn get<T: Any>(&self, field: &str) -> Result<&T> {
        let value: &dyn Any = match self {
            Self::Two(value) => value,
            Self::Three(value) => value,
        };
        value.downcast_ref().ok_or_else(|| mismatch(field, self.dimension()))
    }

    pub(crate) fn get_mut<T: Any>(&mut self, field: &str) -> Result<&mut T> {
        let dimension = self.dimension();
        let value: &mut dyn Any = match self {
            Self::Two(value) => value,
            Self::Three(value) => value,
        };
        value.downcast_mut().ok_or_else(|| mismatch(field, dimension))
    }
}

fn mismatch(field: &str, dimension: u32) -> Failure {
    let other = if dimension == 2 { 3 } else { 2 };
    Failure::invalid(field, format_args!("is {dimension}D, but is used with something {other}D"))
}

/// Evaluates an expression on what a [`Dimensional`] holds, with its dimension as `D`.
macro_rules! each {
    ($any:expr, |$value:pat_param| $body:expr) => {
        match $any {
            $crate::abi::Dimensional::Two($value) => {
                #[allow(dead_code)]
                const D: usize = 2;
                $body
            }
            $crate::abi::Dimensional::Three($value) => {
                #[allow(dead_code)]
                const D: usize = 3;
                $body
            }
        }
    };
}

/// Makes a [`Dimensional`] from an expression in `D`, or returns if the dimension is not 2 or 3.
macro_rules! dimensional {
    ($dimension:expr, $body:expr) => {
        match $dimension {
            2 => {
                const D: usize = 2;
                $crate::abi::Dimensional::Two($body)
            }
            3 => {
                const D: usize = 3;
                $crate::abi::Dimensional::Three($body)
            }
            other => {
                let problem = format_args!("must be 2 or 3, not {other}");
                return Err($crate::abi::Failure::invalid("dimension", problem));
            }
        }
    };
}

pub(crate) use {dimensional, each};

/// The body of a `_create`. After a failure the caller has a null handle, which is safe to destroy.
/// `Send + Sync` enforces the header's promise that threads may share a handle.
pub(crate) fn create<T: Send + Sync>(
    out: Option<&mut *mut T>,
    make: impl FnOnce() -> Result<T>,
) -> BolasStatus {
    guard(|| {
        let out = need("out", out)?;
        *out = std::ptr::null_mut();
        *out = Box::into_raw(Box::new(make()?));
        Ok(())
    })
}

pub(crate) unsafe fn destroy<T>(handle: *mut T) {
    if !handle.is_null() {
        drop(Box::from_raw(handle));
    }
}
