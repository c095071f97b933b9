//! Reading what the caller gives: definitions, optional settings, enums and arrays.

use super::{BolasStatus, Failure, Result, guard};
use std::ffi::c_int;
use std::mem::MaybeUninit;

/// What _init leaves in a number that has a default, to mean "not given". It suits float and double.
/// A vector is not given if all its parts are this; otherwise such parts count as 0.
pub const BOLAS_DEFAULT: f64 = -1.7014118346046923e38;

/// The same for a count.
pub const BOLAS_DEFAULT_COUNT: u32 = 2147483648;

/// Marks a number as not given. It is -2¹²⁷, which `f32` and `f64` hold exactly and no setting
/// allows. NaN is not used, since a caller's accidental NaN would then pass for a default.
pub(crate) const UNSET: f32 = BOLAS_DEFAULT as f32;

/// No valid array is this long, so the limit catches a negative count that was cast to `size_t`.
const MOST_ITEMS: usize = 1 << 27;

/// Checks the `sizeof` that the caller's header gave for `T`.
pub(super) fn checked_size<T>(size: usize) -> Result<usize> {
    let known = size_of::<T>();
    let name = || std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
    if size == 0 || !size.is_multiple_of(align_of::<T>()) {
        let problem = format_args!(
            "must be sizeof({}), not {size}. A definition gets it from its _init",
            name()
        );
        return Err(Failure::invalid("size", problem));
    }
    if size > known {
        let problem = format_args!(
            "is {size}, but this library's {} has {known} bytes: the header is newer, or a \
             definition missed its _init",
            name()
        );
        return Err(Failure::new(BolasStatus::BolasErrorUnsupported, "size", problem));
    }
    Ok(size)
}

/// A `repr(C)` struct that starts with its size as a `u32`, and may be an older, shorter one.
pub(crate) trait Definition: Sized {
    fn defaults() -> Self;

    unsafe fn init(def: *mut Self, size: usize) -> BolasStatus {
        guard(|| {
            if def.is_null() {
                return Err(Failure::null("def"));
            }
            let defaults = Self::defaults();
            def.cast::<u8>().copy_from((&raw const defaults).cast(), checked_size::<Self>(size)?);
            def.cast::<u32>().write(size as u32);
            Ok(())
        })
    }

    /// Copies the caller's struct. Fields that its older header lacks get their defaults.
    unsafe fn read(field: &str, def: *const Self) -> Result<Self> {
        if def.is_null() {
            return Err(Failure::null(field));
        }
        let size = checked_size::<Self>(def.cast::<u32>().read() as usize)?;
        let mut whole = Self::defaults();
        (&raw mut whole).cast::<u8>().copy_from(def.cast(), size);
        Ok(whole)
    }

    unsafe fn read_or_default(field: &str, def: *const Self) -> Result<Self> {
        if def.is_null() { Ok(Self::defaults()) } else { Self::read(field, def) }
    }
}

/// A field that may have been left at its default.
pub(crate) trait Setting {
    type Value;

    fn given(self) -> Option<Self::Value>;
}

impl Setting for f64 {
    type Value = f64;

    fn given(self) -> Option<f64> {
        (self != BOLAS_DEFAULT).then_some(self)
    }
}

impl Setting for f32 {
    type Value = f32;

    fn given(self) -> Option<f32> {
        (self != UNSET).then_some(self)
    }
}

impl Setting for u32 {
    type Value = usize;

    fn given(self) -> Option<usize> {
        (self != BOLAS_DEFAULT_COUNT).then_some(self as usize)
    }
}

impl Setting for bool {
    type Value = bool;

    fn given(self) -> Option<bool> {
        Some(self)
    }
}

/// Passes each given field of a definition to the builder's setter of the same name.
macro_rules! set {
    ($builder:ident, $def:ident: $($field:ident),* $(; $($vector:ident),*)?) => {
        $(if let Some(value) = $crate::abi::Setting::given($def.$field) {
            $builder = $builder.$field(value);
        })*
        $($(if let Some(vector) = $def.$vector.given::<D>(stringify!($vector))? {
            $builder = $builder.$vector(vector);
        })*)?
    };
}

pub(crate) use set;

/// Refuses more than one of some fields that exclude each other.
pub(crate) fn one_of<const N: usize>(fields: [(&str, bool); N]) -> Result {
    let mut given = fields.iter().filter(|(_, given)| *given);
    match (given.next(), given.next()) {
        (Some((first, _)), Some((second, _))) => {
            Err(Failure::invalid(second, format_args!("cannot be given along with `{first}`")))
        }
        _ => Ok(()),
    }
}

/// A C enum, which can hold any `int`. The header shows `MaybeUninit<T>` as a plain `T`.
pub(crate) trait Choice: Sized {
    /// The entry of `table` at the enum's value.
    unsafe fn pick<T, const N: usize>(&self, field: &str, table: [T; N]) -> Result<T> {
        const { assert!(size_of::<Self>() == size_of::<c_int>()) };
        let value: c_int = std::mem::transmute_copy(self);
        let entry = usize::try_from(value).ok().and_then(|index| table.into_iter().nth(index));
        entry.ok_or_else(|| {
            Failure::invalid(field, format_args!("must be one of its enum's values, not {value}"))
        })
    }
}

impl<T> Choice for MaybeUninit<T> {}

/// The caller's array, which may be null only if it is empty.
pub(crate) unsafe fn slice<'a, T>(field: &str, items: *const T, count: usize) -> Result<&'a [T]> {
    // The limit does not apply to bytes, since a valid snapshot can be larger than it.
    let most = if size_of::<T>() == 1 { usize::MAX } else { MOST_ITEMS };
    if count > most.min(isize::MAX as usize / size_of::<T>()) {
        let problem = format_args!("has a count of {count}, which is past every limit");
        return Err(Failure::new(BolasStatus::BolasErrorTooLarge, field, problem));
    }
    match count {
        0 => Ok(&[]),
        _ if items.is_null() => Err(Failure::null(field)),
        _ => Ok(std::slice::from_raw_parts(items, count)),
    }
}

/// The layers whose bits are set.
pub(crate) fn layers(mask: u64) -> impl Iterator<Item = u32> {
    (0..u64::BITS).filter(move |layer| mask >> layer & 1 == 1)
}

/// The reverse of [`layers`].
pub(crate) fn layer_mask(has: impl Fn(u32) -> bool) -> u64 {
    (0..u64::BITS).fold(0, |mask, layer| mask | u64::from(has(layer)) << layer)
}
