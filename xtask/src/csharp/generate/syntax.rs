//! The description's names, types and comments as C# writes them.

use crate::api::{Api, Constant, Enum, Function, Member, Receiver, Role, Struct, Type, stem};
use crate::case::{camel_case, pascal_case};
use crate::shell::Result;

/// The reserved words that a parameter or a member could plausibly be called.
const KEYWORDS: &str = "base case checked class default event fixed in internal is lock new object \
    operator out override params ref string this virtual";

pub(super) fn class(c_name: &str) -> &str {
    c_name.trim_start_matches("Bolas")
}

/// The name of a parameter, or of a member that the game does not see.
pub(super) fn local(name: &str) -> String {
    let escape = if KEYWORDS.split(' ').any(|word| word == name) { "@" } else { "" };
    format!("{escape}{}", camel_case(name))
}

/// The name of a field that the game sees. C# does not let it be that of its struct.
pub(super) fn property(item: &Struct, member: &Member) -> String {
    let name = pascal_case(&member.name);
    if name == class(&item.name) { name + "Value" } else { name }
}

/// The class that a function belongs to, and its name there. A constructor is named `Create`.
pub(super) fn method(function: &Function) -> Result<(&str, String)> {
    let signature = function.signature()?;
    let owner = match (signature.receiver, signature.output) {
        (Receiver::Handle(handle), _) => Some(handle),
        (_, Some((made, _))) if let Type::Handle(handle) = made.ty.base() => Some(&**handle),
        _ => None,
    };
    let short = function.name.trim_start_matches("bolas_");
    let own = owner.and_then(|owner| short.strip_prefix(&(stem(owner) + "_")));
    let own = own.or(short.strip_prefix("flight_")).unwrap_or(short);
    Ok((owner.map_or("Library", class), pascal_case(own)))
}

pub(super) fn enum_value(item: &Enum, value: &Constant) -> String {
    let name = value.name.to_lowercase();
    let prefixes = [stem(&item.name), stem(item.name.trim_end_matches("Kind")), "error".into()];
    let name = name.trim_start_matches("bolas_");
    let own = prefixes.iter().find_map(|prefix| name.strip_prefix(&format!("{prefix}_")));
    pascal_case(own.unwrap_or(name))
}

pub(super) fn constant(constant: &Constant) -> String {
    pascal_case(constant.name.to_lowercase().trim_start_matches("bolas_"))
}

/// The type that the game sees. Counts are `int`, as they are throughout .NET.
pub(super) fn public_type(ty: &Type) -> String {
    match ty {
        Type::Void => "byte".into(),
        Type::Bool => "bool".into(),
        Type::Char => "string".into(),
        Type::I32 | Type::U32 | Type::Size => "int".into(),
        Type::U64 => "ulong".into(),
        Type::F32 => "float".into(),
        Type::F64 => "double".into(),
        Type::Array(item, length) => format!("({})", vec![public_type(item); *length].join(", ")),
        Type::Pointer { to, .. } => public_type(to),
        named => class(named.name().unwrap_or_default()).into(),
    }
}

/// The type that crosses to C. All are blittable, so no runtime has anything to marshal.
pub(super) fn native_type(api: &Api, ty: &Type) -> String {
    match ty {
        Type::Bool => "byte".into(),
        Type::Size => "nuint".into(),
        Type::Callback(_) => "IntPtr".into(),
        Type::Pointer { to, .. } if matches!(**to, Type::Void | Type::Char | Type::Handle(_)) => {
            "IntPtr".into()
        }
        Type::Pointer { to, .. } => native_type(api, to) + "*",
        _ if definition(api, ty).is_some() => format!("Native.Raw{}", public_type(ty)),
        _ => public_type(ty),
    }
}

pub(super) fn struct_of<'a>(api: &'a Api, ty: &Type) -> Option<&'a Struct> {
    api.structs().find(|item| ty.base().name() == Some(&item.name))
}

pub(super) fn definition<'a>(api: &'a Api, ty: &Type) -> Option<&'a Struct> {
    struct_of(api, ty).filter(|item| item.is_definition())
}

/// Whether it is a record whose strings must be copied as soon as the library has filled it.
pub(super) fn has_text(api: &Api, ty: &Type) -> bool {
    struct_of(api, ty).is_some_and(|item| {
        !item.is_definition() && item.fields().any(|(_, role)| matches!(role, Role::Text))
    })
}

/// A handle that has no `_destroy` is only ever lent to a callback.
pub(super) fn is_lent(api: &Api, handle: &str) -> bool {
    let destroy = format!("bolas_{}_destroy", stem(handle));
    api.functions.iter().all(|function| function.name != destroy)
}

/// Converts the game's `value` for the member's place in C.
pub(super) fn to_native(member: &Member, value: &str) -> String {
    match member.ty {
        Type::Bool => format!("(byte)({value} ? 1 : 0)"),
        Type::U32 => format!("Native.Count({value}, {:?})", member.name),
        Type::Size => format!("(nuint)Native.Count({value}, {:?})", member.name),
        _ => value.into(),
    }
}

pub(super) fn from_native(ty: &Type, value: &str) -> String {
    match ty {
        Type::Bool => format!("{value} != 0"),
        Type::Size => format!("checked((int){value})"),
        _ => value.into(),
    }
}

/// The fields that store a member, each with its type. An array has one for each item.
pub(super) fn storage(api: &Api, member: &Member) -> Vec<(String, String)> {
    let name = local(&member.name);
    match &member.ty {
        Type::Array(item, length) => {
            (0..*length).map(|index| (native_type(api, item), format!("{name}{index}"))).collect()
        }
        ty => vec![(native_type(api, ty), name)],
    }
}

/// The expression for a member's storage inside `holder`, which is a tuple for an array.
pub(super) fn place(api: &Api, member: &Member, holder: &str) -> String {
    let parts: Vec<_> =
        storage(api, member).iter().map(|(_, name)| format!("{holder}.{name}")).collect();
    if let [only] = &parts[..] { only.clone() } else { format!("({})", parts.join(", ")) }
}

/// A comment of the C library in C#'s terms, as a line of documentation. No comment gives no line.
pub(super) fn summary(api: &Api, comment: &str) -> String {
    let swaps = [
        (" *count is how many were written.", ""),
        (" `out` may be NULL.", ""),
        ("`count` dots", "a span of dots"),
        (" *torn says", " It returns"),
        ("Sets *position to", "Returns"),
        ("sets *acceleration, which starts at 0 and is", "returns an acceleration, which is"),
        ("What _init leaves", "What a new definition holds"),
        ("&", "&amp;"),
        ("<", "&lt;"),
        ("`", ""),
    ];
    let text = swaps.iter().fold(comment.to_owned(), |text, (old, new)| text.replace(old, new));
    let is_break = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
    let reword = |piece: &str| {
        let word = piece.trim_end_matches(is_break);
        renamed(api, word) + &piece[word.len()..]
    };
    let text: String = text.split_inclusive(is_break).map(reword).collect();
    if text.is_empty() { text } else { format!("/// <summary>{text}</summary>\n") }
}

fn renamed(api: &Api, word: &str) -> String {
    let function = api.functions.iter().find(|function| function.name == word);
    let mut values = api.enums().flat_map(|item| item.values.iter().map(move |it| (item, it)));
    match word {
        "NULL" => "null".into(),
        "INFINITY" => "infinity".into(),
        "UINT64_MAX" => "ulong.MaxValue".into(),
        _ if let Some(Ok((owner, name))) = function.map(method) => format!("{owner}.{name}"),
        _ if let Some(it) = api.constants.iter().find(|it| it.name == word) => {
            format!("Library.{}", constant(it))
        }
        _ if let Some((item, value)) = values.find(|(_, value)| value.name == word) => {
            format!("{}.{}", class(&item.name), enum_value(item, value))
        }
        _ if word.contains('_') => pascal_case(word),
        _ => class(word).into(),
    }
}
