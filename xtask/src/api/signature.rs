//! What the parameters of a function mean, by the conventions stated at the top of `bolas.h`.

use super::{Function, Member, Type};
use crate::shell::Result;

/// A function as a method: what it is called on, what it takes and what it gives.
#[derive(Debug)]
pub(crate) struct Signature<'a> {
    pub(crate) receiver: Receiver<'a>,
    pub(crate) inputs: Vec<(&'a Member, Input)>,
    pub(crate) output: Option<(&'a Member, Output)>,
}

/// What the first parameter makes of a function.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Receiver<'a> {
    /// It is a method of the handle with this name.
    Handle(&'a str),
    /// It takes a dimension, 2 or 3, and makes a handle.
    Dimension,
    /// It is a free function.
    None,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Input {
    /// A value, or a pointer to one struct or handle that the call only reads.
    Value,
    /// A pointer that may be NULL.
    Nullable,
    /// A number that may be `BOLAS_DEFAULT`.
    Defaulted,
    /// A pointer to items. The next parameter counts them.
    List,
    /// A handle that the call fills with its result, so that its memory can be used again.
    Refilled,
}

/// Where `sized` is true, the next parameter is the size of the struct, which may therefore grow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Output {
    Handle,
    Value { sized: bool, presence: Presence },
    List { sized: bool, length: Length },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Presence {
    Always,
    /// The caller may pass NULL to do without the value.
    OnRequest,
    /// The last parameter reports whether there is a value.
    IfFound,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Length {
    /// The caller gives a `count`, and gets that many items.
    Exact,
    /// The caller's `capacity` is the most that it wants, and `count` reports how many it got.
    AtMost,
    /// The list has a length of its own, which `count` reports even if it exceeds `capacity`.
    Own,
}

impl Function {
    /// Fails if the parameters follow none of the conventions.
    pub(crate) fn signature(&self) -> Result<Signature<'_>> {
        let unknown = |member: &Member| {
            format!("{}: `{}` follows none of the conventions of bolas.h", self.name, member.name)
        };
        let (receiver, mut rest) = match &self.parameters[..] {
            [first, rest @ ..] if let Some(Type::Handle(name)) = first.ty.pointee() => {
                (Receiver::Handle(name), rest)
            }
            [first, rest @ ..] if first.name == "dimension" => (Receiver::Dimension, rest),
            all => (Receiver::None, all),
        };
        let mut signature = Signature { receiver, inputs: Vec::new(), output: None };
        while let [next, after @ ..] = rest {
            if is_output(&next.ty) {
                signature.output = Some((next, self.output(next, after).ok_or(unknown(next))?));
                break;
            }
            let input = self.input(next, after).ok_or(unknown(next))?;
            signature.inputs.push((next, input));
            rest = &after[usize::from(input == Input::List)..];
        }
        Ok(signature)
    }

    fn input(&self, member: &Member, after: &[Member]) -> Option<Input> {
        let is_counted = after.first().is_some_and(|next| next.ty == Type::Size);
        Some(match &member.ty {
            // A call with another result cannot also return the handle, so its caller must keep one.
            Type::Pointer { mutable: true, .. } if !after.iter().any(|it| is_output(&it.ty)) => {
                Input::Refilled
            }
            Type::Pointer { .. } if is_counted => Input::List,
            Type::Pointer { to, .. } if !matches!(**to, Type::Struct(_) | Type::Handle(_)) => {
                return None;
            }
            Type::Pointer { .. } if self.allows_null(member) => Input::Nullable,
            Type::F64 if self.doc.contains("may be BOLAS_DEFAULT") => Input::Defaulted,
            _ => Input::Value,
        })
    }

    /// An output takes all the parameters `after` it.
    fn output(&self, member: &Member, after: &[Member]) -> Option<Output> {
        if let Some(inner) = member.ty.pointee().and_then(Type::pointee) {
            return (matches!(inner, Type::Handle(_)) && after.is_empty())
                .then_some(Output::Handle);
        }
        let sized = after.first().is_some_and(|next| next.name == "size");
        let after = &after[usize::from(sized)..];
        let value = |presence| Some(Output::Value { sized, presence });
        let list = |length| Some(Output::List { sized, length });
        match after.iter().map(|it| it.name.as_str()).collect::<Vec<_>>()[..] {
            [] if self.allows_null(member) => value(Presence::OnRequest),
            [] => value(Presence::Always),
            ["found"] => value(Presence::IfFound),
            ["count"] if after[0].ty == Type::Size => list(Length::Exact),
            // A flight has no end, so its dots have no length of their own.
            ["capacity", "count"] if self.name.contains("_dots_") => list(Length::AtMost),
            ["capacity", "count"] => list(Length::Own),
            _ => None,
        }
    }

    fn allows_null(&self, member: &Member) -> bool {
        self.doc.contains(&format!("`{}` may be NULL", member.name))
    }
}

fn is_output(ty: &Type) -> bool {
    matches!(ty, Type::Pointer { to, mutable: true } if !matches!(**to, Type::Handle(_)))
}
