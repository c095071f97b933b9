//! Error codes, their messages, and the guard that keeps panics from unwinding into C.

use bolas::ErrorKind;
use std::cell::RefCell;
use std::ffi::c_char;
use std::fmt::{self, Display, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went. Later versions may add errors, so compare with BOLAS_OK.
/// cbindgen:rename-all=ScreamingSnakeCase
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BolasStatus {
    /// It worked.
    BolasOk = 0,
    /// A value is not finite, is out of range, or contradicts another.
    BolasErrorInvalid = 1,
    /// An id names something that has been removed.
    BolasErrorStaleId = 2,
    /// A size is past a documented limit.
    BolasErrorTooLarge = 3,
    /// The data is valid but does not decide the answer.
    BolasErrorUndecided = 4,
    /// The data or the header is from a newer version of this library.
    BolasErrorUnsupported = 5,
    /// A pointer that is needed is NULL.
    BolasErrorNull = 6,
    /// A list is longer than its buffer.
    BolasErrorShortBuffer = 7,
    /// A bug in this library. Destroy what the call was changing.
    BolasErrorInternal = 8,
}

/// A failure whose message has been recorded.
pub(crate) struct Failure(BolasStatus);

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

/// A C string in a fixed buffer, so that errors allocate nothing and unloading leaks nothing.
struct Text<const N: usize> {
    bytes: [u8; N],
    length: usize,
}

impl<const N: usize> Text<N> {
    const EMPTY: Self = Self { bytes: [0; N], length: 0 };

    fn replace(&mut self, text: impl Display) {
        self.length = 0;
        // An error only means that the text was cut to fit.
        _ = write!(self, "{text}");
        self.bytes[self.length] = 0;
    }

    fn copy(&self) -> String {
        String::from_utf8_lossy(&self.bytes[..self.length]).into()
    }
}

impl<const N: usize> Write for Text<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for letter in text.chars() {
            let room = self.bytes[..N - 1].get_mut(self.length..self.length + letter.len_utf8());
            self.length += letter.encode_utf8(room.ok_or(fmt::Error)?).len();
        }
        Ok(())
    }
}

thread_local! {
    static FIELD: RefCell<Text<64>> = const { RefCell::new(Text::EMPTY) };
    static MESSAGE: RefCell<Text<1024>> = const { RefCell::new(Text::EMPTY) };
}

impl Failure {
    #[cold]
    fn record(status: BolasStatus, field: &str, message: impl Display) -> Self {
        FIELD.with_borrow_mut(|text| text.replace(field));
        MESSAGE.with_borrow_mut(|text| text.replace(message));
        Self(status)
    }

    /// `problem` continues a sentence that starts with the field's name.
    pub(crate) fn new(status: BolasStatus, field: &str, problem: impl Display) -> Self {
        Self::record(status, field, format_args!("`{field}` {problem}"))
    }

    pub(crate) fn invalid(field: &str, problem: impl Display) -> Self {
        Self::new(BolasStatus::BolasErrorInvalid, field, problem)
    }

    pub(crate) fn null(field: &str) -> Self {
        Self::new(BolasStatus::BolasErrorNull, field, "must not be NULL")
    }

    /// Copies the message, which a later failure would overwrite.
    #[cold]
    pub(crate) fn postponed(&self) -> Postponed {
        let (field, message) = (FIELD.with_borrow(Text::copy), MESSAGE.with_borrow(Text::copy));
        Postponed { status: self.0, field, message }
    }
}

/// A failure inside a callback, which is kept until the call that made the callback returns.
pub(crate) struct Postponed {
    status: BolasStatus,
    field: String,
    message: String,
}

impl Postponed {
    pub(crate) fn raise(self) -> Failure {
        Failure::record(self.status, &self.field, self.message)
    }
}

impl From<bolas::Error> for Failure {
    fn from(error: bolas::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::StaleId => BolasStatus::BolasErrorStaleId,
            ErrorKind::TooLarge => BolasStatus::BolasErrorTooLarge,
            ErrorKind::Undecided => BolasStatus::BolasErrorUndecided,
            ErrorKind::Unsupported => BolasStatus::BolasErrorUnsupported,
            _ => BolasStatus::BolasErrorInvalid,
        };
        Self::record(status, error.field(), &error)
    }
}

/// A pointer that must not be null.
pub(crate) fn need<T>(field: &str, pointer: Option<T>) -> Result<T> {
    pointer.ok_or_else(|| Failure::null(field))
}

/// Runs the body of an exported function.
pub(crate) fn guard(body: impl FnOnce() -> Result) -> BolasStatus {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => BolasStatus::BolasOk,
        Ok(Err(Failure(status))) => status,
        Err(panic) => {
            let owned = panic.downcast_ref::<String>().map(String::as_str);
            let cause = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown");
            let message = format_args!("a bug in bolas: {cause}");
            Failure::record(BolasStatus::BolasErrorInternal, "", message).0
        }
    }
}

/// Why this thread's last failed call failed, in UTF-8. The next failure overwrites it. Never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_error_message() -> *const c_char {
    MESSAGE.with_borrow(|text| text.bytes.as_ptr().cast())
}

/// The field or argument that bolas_error_message is about, such as "mass". Never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_error_field() -> *const c_char {
    FIELD.with_borrow(|text| text.bytes.as_ptr().cast())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::ffi::CStr;

    fn message() -> String {
        unsafe { CStr::from_ptr(bolas_error_message()) }.to_str().unwrap().to_owned()
    }

    #[test]
    fn a_panic_becomes_an_error() {
        assert_eq!(guard(|| panic!("slot {}", line!() / line!())), BolasStatus::BolasErrorInternal);
        assert_eq!(message(), "a bug in bolas: slot 1");
        assert_eq!(guard(|| Ok(())), BolasStatus::BolasOk);
    }

    #[test]
    fn a_long_message_is_cut_between_letters() {
        guard(|| Err(Failure::invalid("name", "€".repeat(1000))));
        assert_eq!(message(), format!("`name` {}", "€".repeat(338)));
    }

    #[test]
    fn each_thread_has_its_own_message() {
        guard(|| Err(Failure::null("world")));
        std::thread::spawn(|| guard(|| Err(Failure::null("def")))).join().unwrap();
        assert_eq!(message(), "`world` must not be NULL");
    }
}
