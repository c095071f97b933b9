//! Reads records in postcard's format, with no error path in the code that serde derives.
//!
//! A reader that can fail at every field needs code there to free what it has built so far, which
//! is a large part of a web game's download. This one notes its first failure, and from then on
//! gives zeros, empty lists and first variants. The caller then discards the result.
//!
//! So a record may hold only numbers, `bool`, options, lists, arrays, tuples, structs and enums,
//! and its `Deserialize` must accept every value of those. Rebuilding checks the values.

use postcard::Error;
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};
use std::fmt;

/// Reads one value, and returns it with the bytes that are left.
pub(super) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), Error> {
    let mut reader = Reader { bytes, failure: None };
    let Ok(value) = T::deserialize(&mut reader);
    reader.failure.map_or(Ok((value, reader.bytes)), Err)
}

struct Reader<'a> {
    bytes: &'a [u8],
    failure: Option<Error>,
}

impl Reader<'_> {
    #[cold]
    fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error);
        self.bytes = &[];
    }

    #[inline(never)]
    fn take<T: DeserializeOwned + Default>(&mut self) -> T {
        match postcard::take_from_bytes(self.bytes) {
            Ok((value, rest)) => {
                self.bytes = rest;
                value
            }
            Err(error) => {
                self.fail(error);
                T::default()
            }
        }
    }

    #[inline(never)]
    fn is_some(&mut self) -> bool {
        let tag = self.take::<u8>();
        if tag > 1 {
            self.fail(Error::DeserializeBadOption);
        }
        tag == 1
    }

    /// The index of one of `count` variants.
    #[inline(never)]
    fn variant(&mut self, count: usize) -> u32 {
        let index = self.take::<u32>();
        if index as usize >= count {
            self.fail(Error::SerdeDeCustom);
            return 0;
        }
        index
    }
}

/// An error that has no values, so the compiler removes every test for it.
#[derive(Debug)]
enum Never {}

impl fmt::Display for Never {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

impl std::error::Error for Never {}

impl de::Error for Never {
    #[inline(always)]
    fn custom<T: fmt::Display>(_: T) -> Self {
        unreachable!("records accept all that the reader gives")
    }
}

macro_rules! primitives {
    ($($deserialize:ident $visit:ident,)*) => {$(
        #[inline(always)]
        fn $deserialize<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Never> {
            visitor.$visit(self.take())
        }
    )*};
}

impl<'de> de::Deserializer<'de> for &mut Reader<'_> {
    type Error = Never;

    primitives! {
        deserialize_bool visit_bool,
        deserialize_u8 visit_u8,
        deserialize_u16 visit_u16,
        deserialize_u32 visit_u32,
        deserialize_u64 visit_u64,
        deserialize_i8 visit_i8,
        deserialize_i16 visit_i16,
        deserialize_i32 visit_i32,
        deserialize_i64 visit_i64,
        deserialize_f32 visit_f32,
        deserialize_f64 visit_f64,
    }

    serde::forward_to_deserialize_any! {
        char str string bytes byte_buf unit_struct map identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Never> {
        const { panic!("a record holds a type that the reader lacks") }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Never> {
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Never> {
        if self.is_some() { visitor.visit_some(self) } else { visitor.visit_none() }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Never> {
        visitor.visit_seq(List { left: self.take(), reader: self })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Never> {
        visitor.visit_seq(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Never> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Never> {
        visitor.visit_seq(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Never> {
        visitor.visit_seq(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Never> {
        visitor.visit_enum(Variant { index: self.variant(variants.len()), reader: self })
    }
}

/// The fields of a struct, a tuple or an array. The visitor knows how many there are.
impl<'de> de::SeqAccess<'de> for Reader<'_> {
    type Error = Never;

    #[inline(always)]
    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Never> {
        seed.deserialize(self).map(Some)
    }
}

struct List<'r, 'a> {
    reader: &'r mut Reader<'a>,
    left: usize,
}

impl<'de> de::SeqAccess<'de> for List<'_, '_> {
    type Error = Never;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Never> {
        if self.left == 0 || self.reader.failure.is_some() {
            return Ok(None);
        }
        self.left -= 1;
        seed.deserialize(&mut *self.reader).map(Some)
    }

    /// A damaged length must not reserve more items than there are bytes.
    fn size_hint(&self) -> Option<usize> {
        (self.left <= self.reader.bytes.len()).then_some(self.left)
    }
}

struct Variant<'r, 'a> {
    reader: &'r mut Reader<'a>,
    index: u32,
}

impl<'de, 'r, 'a> de::EnumAccess<'de> for Variant<'r, 'a> {
    type Error = Never;
    type Variant = &'r mut Reader<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), Never> {
        Ok((seed.deserialize(self.index.into_deserializer())?, self.reader))
    }
}

impl<'de> de::VariantAccess<'de> for &mut Reader<'_> {
    type Error = Never;

    fn unit_variant(self) -> Result<(), Never> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Never> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Never> {
        visitor.visit_seq(self)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Never> {
        visitor.visit_seq(self)
    }
}
