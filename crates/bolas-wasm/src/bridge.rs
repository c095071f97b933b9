//! The functions of `js/bridge.ts`, and the error that crosses to JavaScript.

use bolas::ErrorKind;
use wasm_bindgen::prelude::*;

// Whatever may run the caller's code is `catch`: an exception must not skip Rust's destructors.
#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    pub(crate) type List;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn length(this: &List) -> usize;
    #[wasm_bindgen(method, indexing_getter)]
    pub(crate) fn get(this: &List, index: usize) -> JsValue;
    #[wasm_bindgen(method)]
    pub(crate) fn push(this: &List, item: &JsValue);

    #[wasm_bindgen(js_name = emptyList)]
    pub(crate) fn empty_list() -> List;
    #[wasm_bindgen(js_name = emptyRecord)]
    pub(crate) fn empty_record() -> JsValue;
    #[wasm_bindgen(js_name = setProperty)]
    pub(crate) fn set_property(record: &JsValue, key: &JsValue, value: &JsValue);

    #[wasm_bindgen(catch, js_name = keysAndValues)]
    pub(crate) fn keys_and_values(value: &JsValue) -> Result<Option<List>, JsValue>;
    #[wasm_bindgen(catch, js_name = listOf)]
    pub(crate) fn list_of(value: &JsValue) -> Result<Option<List>, JsValue>;
    #[wasm_bindgen(catch, js_name = numbersOf)]
    pub(crate) fn numbers_of(value: &JsValue) -> Result<Option<Vec<f64>>, JsValue>;
    #[wasm_bindgen(js_name = isFlat)]
    pub(crate) fn is_flat(value: &JsValue) -> bool;
    #[wasm_bindgen(catch, js_name = readVector)]
    pub(crate) fn read_vector(value: &JsValue, into: &mut [f64]) -> Result<usize, JsValue>;
    #[wasm_bindgen(catch)]
    pub(crate) fn call(
        function: &JsValue,
        first: &JsValue,
        second: &JsValue,
        third: &JsValue,
        fourth: &JsValue,
    ) -> Result<JsValue, JsValue>;

    pub(crate) fn vector2(x: f64, y: f64) -> JsValue;
    pub(crate) fn vector3(x: f64, y: f64, z: f64) -> JsValue;
    pub(crate) fn quaternion(x: f32, y: f32, z: f32, w: f32) -> JsValue;
    #[wasm_bindgen(catch, js_name = copyOut)]
    pub(crate) fn copy_f32(values: &[f32], into: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = copyOut)]
    pub(crate) fn copy_f64(values: &[f64]) -> JsValue;
    #[wasm_bindgen(js_name = copyOut)]
    pub(crate) fn copy_u32(values: &[u32]) -> JsValue;

    fn refusal(kind: &str, field: &str, message: &str) -> JsValue;
    #[wasm_bindgen(js_name = libraryRefusal)]
    fn library_refusal(kind: &str, field: &str, message: &str) -> JsValue;
}

/// What JavaScript will throw: a `BolasError`, or the exception of the caller's own code.
pub struct Thrown(JsValue);

pub(crate) type Result<T, E = Thrown> = std::result::Result<T, E>;

impl Thrown {
    /// `problem` continues a sentence that starts with the field's name.
    #[cold]
    #[inline(never)]
    pub(crate) fn invalid(field: &str, problem: &str) -> Self {
        Self(refusal("invalid", field, &format!("`{field}` {problem}")))
    }
}

impl From<bolas::Error> for Thrown {
    #[cold]
    #[inline(never)]
    fn from(error: bolas::Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::StaleId => "stale",
            ErrorKind::TooLarge => "too-large",
            ErrorKind::Undecided => "undecided",
            _ => "invalid",
        };
        Self(library_refusal(kind, error.field(), &error.to_string()))
    }
}

impl From<JsValue> for Thrown {
    fn from(exception: JsValue) -> Self {
        Self(exception)
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}
