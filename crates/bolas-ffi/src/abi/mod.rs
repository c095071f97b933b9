//! The conventions that every call shares.

mod handle;
mod input;
mod output;
mod status;
mod values;

pub use input::{BOLAS_DEFAULT, BOLAS_DEFAULT_COUNT};
pub use status::*;
pub use values::*;

pub(crate) use handle::{Dimensional, create, destroy, dimensional, each};
pub(crate) use input::{
    Choice, Definition, Setting, UNSET, layer_mask, layers, one_of, set, slice,
};
pub(crate) use output::{List, narrow, record, report, search};

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn bolas_version() -> *const std::ffi::c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
