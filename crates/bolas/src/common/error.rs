//! The one error type, and the checks that produce it.

use glam::DVec3;
use std::fmt;

/// The result of a call that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value is not finite, is out of range, or contradicts another.
    Invalid,
    /// An id names something that has been removed.
    StaleId,
    /// A size is past a documented limit.
    TooLarge,
    /// The data is valid but does not decide the answer.
    Undecided,
    /// The data is from a newer version of this library.
    Unsupported,
}

/// Refused input. The call that returned it changed nothing.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// Boxed, so that each `?` passes on one word. That makes a web game's download smaller.
#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    field: &'static str,
    problem: Box<str>,
}

impl Error {
    /// `problem` continues a sentence that starts with the field's name.
    #[cold]
    pub(crate) fn new(kind: ErrorKind, field: &'static str, problem: impl fmt::Display) -> Self {
        Self::formatted(kind, field, &problem)
    }

    /// Not generic, so that the formatting is compiled once.
    #[cold]
    #[inline(never)]
    fn formatted(kind: ErrorKind, field: &'static str, problem: &dyn fmt::Display) -> Self {
        Self(Box::new(Details { kind, field, problem: problem.to_string().into() }))
    }

    #[cold]
    pub(crate) fn invalid(field: &'static str, problem: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Invalid, field, problem)
    }

    #[cold]
    pub(crate) fn stale(field: &'static str) -> Self {
        Self::new(ErrorKind::StaleId, field, "names something that no longer exists")
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The setter or argument at fault, such as `"mass"`.
    pub fn field(&self) -> &'static str {
        self.0.field
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "`{}` {}", self.0.field, self.0.problem)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Error")
            .field("kind", &self.0.kind)
            .field("field", &self.0.field)
            .field("problem", &self.0.problem)
            .finish()
    }
}

impl std::error::Error for Error {}

/// Checks on input. Each returns the value that passed.
pub(crate) mod check {
    use super::{DVec3, Error, ErrorKind, Result};

    /// The largest size of any input, so that products of a few of them stay finite in `f64`.
    pub(crate) const LARGEST: f64 = 1e30;

    #[inline]
    pub(crate) fn within<T>(field: &'static str, value: T, least: f64, most: f64) -> Result<T>
    where
        T: Copy + Into<f64> + std::fmt::Debug,
    {
        if (least..=most).contains(&value.into()) {
            return Ok(value);
        }
        Err(out_of_range(field, &{ value }, value.into(), [least, most]))
    }

    /// `value` is shown as the caller's own type prints it, and `number` is the same value.
    #[cold]
    #[inline(never)]
    fn out_of_range(
        field: &'static str,
        value: &dyn std::fmt::Debug,
        number: f64,
        [least, most]: [f64; 2],
    ) -> Error {
        let problem = if !number.is_finite() {
            format!("must be a finite number, not {value:?}")
        } else if number < least {
            format!("must be at least {least:?}, not {value:?}")
        } else {
            format!("must be at most {most:?}, not {value:?}")
        };
        Error::invalid(field, problem)
    }

    #[inline]
    pub(crate) fn finite(field: &'static str, value: f64) -> Result<f64> {
        within(field, value, -LARGEST, LARGEST)
    }

    #[inline]
    pub(crate) fn non_negative(field: &'static str, value: f64) -> Result<f64> {
        within(field, value, 0.0, LARGEST)
    }

    #[inline]
    pub(crate) fn positive(field: &'static str, value: f64) -> Result<f64> {
        positive_within(field, value, 1.0 / LARGEST, LARGEST)
    }

    /// As `within`, with a plainer message for 0 and below.
    #[inline]
    pub(crate) fn positive_within<T>(
        field: &'static str,
        value: T,
        least: f64,
        most: f64,
    ) -> Result<T>
    where
        T: Copy + Into<f64> + std::fmt::Debug,
    {
        if value.into() <= 0.0 {
            return Err(Error::invalid(field, format_args!("must be more than 0, not {value:?}")));
        }
        within(field, value, least, most)
    }

    #[inline]
    pub(crate) fn vector(field: &'static str, vector: DVec3) -> Result<DVec3> {
        for value in vector.to_array() {
            finite(field, value)?;
        }
        Ok(vector)
    }

    /// The unit vector along a caller's direction.
    pub(crate) fn direction(field: &'static str, along: DVec3) -> Result<DVec3> {
        let unit = vector(field, along)?.try_normalize();
        unit.ok_or_else(|| Error::invalid(field, "must not be all zeros"))
    }

    /// An axis of rotation, which in 2D must not lean out of z.
    #[inline]
    pub(crate) fn about_z<const D: usize>(field: &'static str, axis: DVec3) -> Result<DVec3> {
        rotation_axis(field, axis, D)
    }

    /// As [`about_z`], for code that is not generic over the dimension.
    #[inline]
    pub(crate) fn rotation_axis(
        field: &'static str,
        axis: DVec3,
        dimensions: usize,
    ) -> Result<DVec3> {
        vector(field, axis)?;
        if dimensions == 2 && (axis.x != 0.0 || axis.y != 0.0) {
            return Err(Error::invalid(field, "must be about z in 2D, with x and y 0"));
        }
        Ok(axis)
    }

    #[inline]
    pub(crate) fn count(field: &'static str, count: usize, most: usize) -> Result<usize> {
        if count > most {
            let problem = format_args!("is {count}, past the limit of {most}");
            return Err(Error::new(ErrorKind::TooLarge, field, problem));
        }
        Ok(count)
    }
}
