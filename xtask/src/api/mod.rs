//! The one description of the C interface, from which every binding is generated or checked.
//!
//! It is parsed from the source of `bolas-ffi` and favours no target language. Names are the
//! exported ones, such as `BolasRopeDef` and `bolas_world_step`. [`Function::signature`] and
//! [`Struct::fields`] apply the conventions stated at the top of `bolas.h`, so that a generator
//! sees lists and results in place of pointers and counts.

mod fields;
mod order;
mod read;
mod signature;
#[cfg(test)]
mod tests;

pub(crate) use fields::Role;
pub(crate) use signature::{Input, Length, Output, Presence, Receiver};

use crate::case::snake_case;
use crate::shell::{Result, root};
use crate::sources::Sources;

/// The enum that every call that can fail returns.
pub(crate) const STATUS: &str = "BolasStatus";

/// Everything that the library exports.
#[derive(Debug, Default)]
pub(crate) struct Api {
    pub(crate) constants: Vec<Constant>,
    /// Each type comes after the types that it uses.
    pub(crate) types: Vec<Declaration>,
    pub(crate) functions: Vec<Function>,
}

/// The type of a field, a parameter or a result. A named type holds the name of its declaration.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    Void,
    Bool,
    /// A byte of a UTF-8 string that ends in 0.
    Char,
    I32,
    U32,
    U64,
    /// An unsigned integer as wide as a pointer.
    Size,
    F32,
    F64,
    Id(String),
    Enum(String),
    Struct(String),
    Handle(String),
    Callback(String),
    Array(Box<Type>, usize),
    Pointer {
        to: Box<Type>,
        mutable: bool,
    },
}

/// A named type.
#[derive(Debug)]
pub(crate) enum Declaration {
    Handle(Handle),
    Enum(Enum),
    Struct(Struct),
    Id(Id),
    /// A pointer to one of the game's functions. It may be null.
    Callback(Function),
}

#[derive(Debug)]
pub(crate) struct Constant {
    pub(crate) name: String,
    #[cfg_attr(not(test), expect(dead_code, reason = "only C#'s generator, a test, prints it"))]
    pub(crate) doc: String,
    /// A decimal number, as it is written in the source.
    pub(crate) value: String,
}

/// An opaque type, which is only ever used through a pointer.
#[derive(Debug)]
pub(crate) struct Handle {
    pub(crate) name: String,
    pub(crate) doc: String,
}

/// A 64-bit number that names something in a world, and is never 0.
#[derive(Debug)]
pub(crate) struct Id {
    pub(crate) name: String,
    #[cfg_attr(not(test), expect(dead_code, reason = "only C#'s generator, a test, prints it"))]
    pub(crate) doc: String,
}

#[derive(Debug)]
pub(crate) struct Enum {
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) values: Vec<Constant>,
}

#[derive(Debug)]
pub(crate) struct Struct {
    pub(crate) name: String,
    pub(crate) doc: String,
    /// The members in the order of their layout.
    pub(crate) members: Vec<Member>,
}

#[derive(Debug)]
pub(crate) struct Function {
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) parameters: Vec<Member>,
    pub(crate) returns: Type,
}

/// A member of a struct, or a parameter of a function.
#[derive(Debug)]
pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) ty: Type,
}

impl Api {
    /// Parses the source of `bolas-ffi`.
    pub(crate) fn load() -> Result<Self> {
        read::describe(&Sources::read(&root().join("crates/bolas-ffi/src"))?)
    }

    pub(crate) fn handles(&self) -> impl Iterator<Item = &Handle> {
        self.types.iter().filter_map(|declaration| match declaration {
            Declaration::Handle(handle) => Some(handle),
            _ => None,
        })
    }

    pub(crate) fn enums(&self) -> impl Iterator<Item = &Enum> {
        self.types.iter().filter_map(|declaration| match declaration {
            Declaration::Enum(item) => Some(item),
            _ => None,
        })
    }

    pub(crate) fn structs(&self) -> impl Iterator<Item = &Struct> {
        self.types.iter().filter_map(|declaration| match declaration {
            Declaration::Struct(item) => Some(item),
            _ => None,
        })
    }

    /// Whether calls pass a struct's size along with it, which lets it gain members.
    pub(crate) fn may_grow(&self, name: &str) -> bool {
        let mut pairs = self.functions.iter().flat_map(|function| function.parameters.windows(2));
        pairs.any(|pair| pair[0].ty.base().name() == Some(name) && pair[1].name == "size")
    }
}

impl Declaration {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Handle(Handle { name, .. })
            | Self::Enum(Enum { name, .. })
            | Self::Struct(Struct { name, .. })
            | Self::Id(Id { name, .. })
            | Self::Callback(Function { name, .. }) => name,
        }
    }
}

impl Type {
    /// The type that is left after following every pointer.
    pub(crate) fn base(&self) -> &Self {
        self.pointee().map_or(self, Self::base)
    }

    /// What it points to, if it is a pointer.
    pub(crate) fn pointee(&self) -> Option<&Self> {
        match self {
            Self::Pointer { to, .. } => Some(to),
            _ => None,
        }
    }

    /// The name of its declaration, if it has one.
    pub(crate) fn name(&self) -> Option<&str> {
        match self {
            Self::Id(name)
            | Self::Enum(name)
            | Self::Struct(name)
            | Self::Handle(name)
            | Self::Callback(name) => Some(name),
            _ => None,
        }
    }
}

impl Function {
    /// Whether it reports success or failure with a status.
    pub(crate) fn can_fail(&self) -> bool {
        self.returns.name() == Some(STATUS)
    }
}

/// The word for a type in the names of functions. For `BolasFlightLogDef` it is `flight_log_def`.
pub(crate) fn stem(type_name: &str) -> String {
    snake_case(type_name.trim_start_matches("Bolas"))
}
