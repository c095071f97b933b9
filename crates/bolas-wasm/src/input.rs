//! One JavaScript value, read as the type that a setting needs. Ranges are the library's to check.

use crate::bridge::{self, List, Result, Thrown};
use crate::options::Options;
use std::cell::RefCell;
use wasm_bindgen::JsValue;

/// A value, and the name to refuse it by.
pub(crate) struct Input {
    field: &'static str,
    value: JsValue,
}

impl Input {
    pub(crate) fn new(field: &'static str, value: JsValue) -> Self {
        Self { field, value }
    }

    pub(crate) fn refuse(&self, problem: &str) -> Thrown {
        Thrown::invalid(self.field, problem)
    }

    pub(crate) fn number(&self) -> Result<f64> {
        self.value.as_f64().ok_or_else(|| self.refuse("must be a number"))
    }

    pub(crate) fn float(&self) -> Result<f32> {
        Ok(self.number()? as f32)
    }

    /// A whole number that may count from the end.
    pub(crate) fn index(&self) -> Result<i32> {
        let number = self.number()?;
        let index = number as i32;
        if f64::from(index) != number {
            return Err(self.refuse("must be a whole number within ±2147483647"));
        }
        Ok(index)
    }

    pub(crate) fn unsigned(&self) -> Result<u32> {
        self.index()?.try_into().map_err(|_| self.refuse("must not be negative"))
    }

    pub(crate) fn count(&self) -> Result<usize> {
        Ok(self.unsigned()? as usize)
    }

    pub(crate) fn flag(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.refuse("must be true or false"))
    }

    pub(crate) fn is_text(&self) -> bool {
        self.value.is_string()
    }

    pub(crate) fn text(&self) -> Result<String> {
        self.value.as_string().ok_or_else(|| self.refuse("must be a string"))
    }

    /// The value that goes with one of some words.
    pub(crate) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.text()?;
        let chosen = choices.iter().find(|(name, _)| *name == word);
        chosen.map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
            self.refuse(&format!("must be one of: {}", names.join(", ")))
        })
    }

    /// One of `all`, by its name.
    pub(crate) fn named<T: Copy>(&self, all: &[T], name: fn(T) -> &'static str) -> Result<T> {
        self.choice(&all.iter().map(|&one| (name(one), one)).collect::<Vec<_>>())
    }

    pub(crate) fn combine(&self) -> Result<bolas::Combine> {
        self.named(bolas::Combine::ALL, bolas::Combine::name)
    }

    pub(crate) fn id(&self) -> Result<u64> {
        u64::try_from(self.value.clone()).map_err(|_| self.refuse("must be an id"))
    }

    /// How many coordinates a vector has, and their values.
    #[inline(never)]
    fn coordinates(&self) -> Result<(usize, [f64; 4])> {
        let mut values = [f64::NAN; 4];
        Ok((bridge::read_vector(&self.value, &mut values)?, values))
    }

    pub(crate) fn dimension(&self) -> Result<usize> {
        match self.coordinates()?.0 {
            dimension @ (2 | 3) => Ok(dimension),
            _ => Err(self.refuse("must be {x, y}, {x, y, z} or an array of 2 or 3 numbers")),
        }
    }

    #[inline(never)]
    pub(crate) fn vector<const N: usize>(&self) -> Result<[f64; N]> {
        let (count, values) = self.coordinates()?;
        if count != N {
            let axes = ["x", "y", "z", "w"][..N].join(", ");
            return Err(self.refuse(&format!("must be {{{axes}}} or an array of {N} numbers")));
        }
        Ok(std::array::from_fn(|axis| values[axis]))
    }

    /// A vector in the precision of ropes and cloth.
    #[inline(never)]
    pub(crate) fn point<const N: usize>(&self) -> Result<[f32; N]> {
        Ok(self.vector()?.map(|value| value as f32))
    }

    fn list(&self) -> Result<List> {
        bridge::list_of(&self.value)?.ok_or_else(|| self.refuse("must be an array"))
    }

    pub(crate) fn items(&self) -> Result<impl Iterator<Item = Input> + use<>> {
        let (field, list) = (self.field, self.list()?);
        Ok((0..list.length()).map(move |index| Input::new(field, list.get(index))))
    }

    /// Reads each item of an array.
    #[inline(never)]
    pub(crate) fn each<T>(&self, read: fn(&Input) -> Result<T>) -> Result<Vec<T>> {
        let mut values = Vec::new();
        for item in self.items()? {
            values.push(read(&item)?);
        }
        Ok(values)
    }

    pub(crate) fn indices(&self) -> Result<Vec<i32>> {
        self.each(Self::index)
    }

    pub(crate) fn layers(&self) -> Result<Vec<u32>> {
        self.each(Self::unsigned)
    }

    pub(crate) fn floats(&self) -> Result<Vec<f32>> {
        self.each(Self::float)
    }

    /// A number, or an array of them.
    pub(crate) fn one_or_more(&self) -> Result<Vec<f32>> {
        self.value.as_f64().map_or_else(|| self.floats(), |one| Ok(vec![one as f32]))
    }

    /// An array of numbers, copied in one call, since a mesh has hundreds of thousands.
    #[inline(never)]
    pub(crate) fn numbers(&self) -> Result<Vec<f64>> {
        bridge::numbers_of(&self.value)?.ok_or_else(|| self.refuse("must be an array of numbers"))
    }

    /// An array of triples of indices, or all the indices in a row.
    pub(crate) fn triangles(&self) -> Result<Vec<[u32; 3]>> {
        let numbers = if self.is_flat() {
            self.numbers()?
        } else {
            self.each(Self::vector::<3>)?.into_flattened()
        };
        if numbers.iter().any(|&number| f64::from(number as u32) != number) {
            return Err(self.refuse("must be whole numbers, counting from 0"));
        }
        match numbers.as_chunks::<3>() {
            (triangles, []) => {
                Ok(triangles.iter().map(|&[a, b, c]| [a as u32, b as u32, c as u32]).collect())
            }
            _ => Err(self.refuse("must have three numbers for each triangle")),
        }
    }

    /// Whether this is an array of numbers, not one of vectors or of arrays.
    pub(crate) fn is_flat(&self) -> bool {
        bridge::is_flat(&self.value)
    }

    /// An array of vectors, or all their coordinates in a row.
    pub(crate) fn vectors<const N: usize>(&self) -> Result<Vec<[f64; N]>> {
        if !self.is_flat() {
            return self.each(Self::vector);
        }
        match self.numbers()?.as_chunks() {
            (vectors, []) => Ok(vectors.to_vec()),
            _ => Err(self.refuse(&format!("must have {N} numbers for each point"))),
        }
    }

    pub(crate) fn points<const N: usize>(&self) -> Result<Vec<[f32; N]>> {
        Ok(self.vectors()?.iter().map(|vector| vector.map(|value| value as f32)).collect())
    }

    pub(crate) fn options(&self) -> Result<Options> {
        Options::new(self.field, &self.value)
    }

    pub(crate) fn callback(&self) -> Result<Callback> {
        if !self.value.is_function() {
            return Err(self.refuse("must be a function"));
        }
        Ok(Callback { function: Self::new(self.field, self.value.clone()), thrown: None.into() })
    }
}

/// The caller's function that returns a vector.
pub(crate) struct Callback {
    function: Input,
    thrown: RefCell<Option<Thrown>>,
}

impl Callback {
    /// Once the function has failed this is NaN, which makes the library stop.
    pub(crate) fn call<const D: usize>(&self, arguments: &[JsValue]) -> [f64; D] {
        let Input { field, value } = &self.function;
        if self.thrown.borrow().is_none() {
            let undefined = JsValue::UNDEFINED;
            let [a, b, c, d] = [0, 1, 2, 3].map(|at| arguments.get(at).unwrap_or(&undefined));
            let returned = bridge::call(value, a, b, c, d).map_err(Thrown::from);
            match returned.and_then(|value| Input::new(field, value).vector()) {
                Ok(vector) => return vector,
                Err(thrown) => self.thrown.replace(Some(thrown)),
            };
        }
        [f64::NAN; D]
    }

    /// The function's own failure, which says more than the library's complaint about a NaN.
    pub(crate) fn rethrow(&self) -> Result<()> {
        self.thrown.take().map_or(Ok(()), Err)
    }
}
