//! The description's types as Lua: tables for the module, and annotations for an editor.

use crate::api::{Api, Constant, Enum, Member, Role, STATUS, Struct, Type, stem};
use crate::c::syntax;

/// The structs that hold only a few numbers. Lua may pass a plain list for any of them.
const VECTORS: [&str; 6] =
    ["BolasVec", "BolasDVec", "BolasUv", "BolasQuat", "BolasDQuat", "BolasCoefficients"];

/// The types that serve only the game's callbacks, which Lua does not have.
const FOR_CALLBACKS: [&str; 5] =
    ["BolasGeometry", "BolasGeometryDef", "BolasSurface", "BolasVicinity", "BolasVicinityState"];

pub(super) fn is_offered(type_name: &str) -> bool {
    !FOR_CALLBACKS.contains(&type_name)
}

fn structs(api: &Api) -> impl Iterator<Item = &Struct> {
    api.structs().filter(|item| is_offered(&item.name))
}

/// Whether a value goes to the library or comes from it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    In,
    Out,
}

/// The name of a member's type in `types.lua`.
pub(super) fn type_name(member: &Member) -> String {
    match member.ty.base() {
        Type::U64 if member.name == "layers" => "layers".into(),
        Type::U64 | Type::Id(_) => "id".into(),
        Type::Char => "string".into(),
        base => syntax::type_name(base),
    }
}

/// The annotation for one value of a member's type.
pub(super) fn annotation(member: &Member, way: Way) -> String {
    let name = type_name(member);
    match (member.ty.base(), name.as_str(), way) {
        (Type::F32 | Type::F64, ..) => "number".into(),
        (Type::I32 | Type::U32 | Type::Size, ..) => "integer".into(),
        (Type::Bool, ..) => "boolean".into(),
        (Type::Char | Type::Void, ..) => "string".into(),
        (Type::Array(..), ..) => "number[]".into(),
        (_, "layers", _) => "integer[]".into(),
        (_, "id", _) => "bolas.Id".into(),
        (_, "BolasVec" | "BolasDVec", Way::In) => "bolas.Vector".into(),
        (_, "BolasPlacement", Way::In) => "bolas.Place".into(),
        (_, name, Way::In) if VECTORS.contains(&name) => format!("{}|number[]", class(name)),
        (_, name, _) => class(name),
    }
}

fn class(type_name: &str) -> String {
    type_name.replacen("Bolas", "bolas.", 1)
}

/// The annotation for a list of values of a member's type.
pub(super) fn list_annotation(member: &Member, way: Way) -> String {
    match (VECTORS.contains(&type_name(member).as_str()), way) {
        (true, Way::Out) => "number[]".into(),
        (true, Way::In) => format!("({})[]|number[]", annotation(member, way)),
        _ => format!("{}[]", annotation(member, way)),
    }
}

/// Rewrites a doc comment of the C library in Lua's terms.
pub(super) fn reworded(comment: &str) -> String {
    let swaps = [
        ("NULL", "nil"),
        ("BOLAS_DEFAULT", "nil"),
        ("BOLAS_ERROR_UNDECIDED", "an error"),
        ("INFINITY", "math.huge"),
        ("A bit for each", "The number of each"),
        (" *count is how many were written.", ""),
        (" *torn says", " It returns"),
        ("the buffer is full", "there are `count`"),
        ("bolas_world_", "World:"),
        ("bolas_rope_", "World:rope_"),
        ("bolas_engines", "bolas.engines"),
        ("bolas_", "Engine:"),
    ];
    swaps.iter().fold(comment.into(), |text: String, (old, new)| text.replace(old, new))
}

/// The fields that Lua sees. A list comes with the name of the member that counts it.
fn fields(item: &Struct) -> impl Iterator<Item = (&Member, Option<&str>)> {
    item.fields().filter_map(|(member, role)| match role {
        // A Lua callback would be slow, and its errors could not pass through the library.
        Role::Callback | Role::Context => None,
        Role::Handle if !is_offered(&type_name(member)) => None,
        Role::List { count } => Some((member, Some(count.name.as_str()))),
        Role::Value | Role::Text | Role::Handle => Some((member, None)),
    })
}

/// An enum's values by their Lua names. A value that means "none" is left out, since Lua uses nil.
fn values(item: &Enum) -> Vec<(String, &str)> {
    let prefix = format!("bolas_{}_", stem(item.name.trim_end_matches("Kind")));
    // These two enums are spelled with dashes, as in scene files.
    let dash = if ["BolasStepOrder", "BolasDampingLaw"].contains(&&*item.name) { "-" } else { "_" };
    let name =
        |value: &Constant| value.name.to_lowercase().trim_start_matches(&prefix).replace('_', dash);
    let values = item.values.iter().map(|value| (name(value), value.value.as_str()));
    values.filter(|(name, _)| name != "none").collect()
}

/// The enums that Lua sees. A status is not one, since a failed call raises an error.
fn enums(api: &Api) -> impl Iterator<Item = &Enum> {
    api.enums().filter(|item| item.name != STATUS)
}

/// The source of the module `bolas.declarations`.
pub(super) fn tables(api: &Api) -> String {
    let handles: String = api.handles().map(|item| format!(" {:?},", item.name)).collect();
    let mut code = format!(
        "return {{\ntext = [[\n{}]],\nhandles = {{{handles} }},\nenums = {{\n",
        // A status is declared as an integer, since LuaJIT would allocate a box for each enum.
        syntax::declarations(api, "int")
    );
    for item in enums(api) {
        let values: String =
            values(item).iter().map(|(name, value)| format!(" [{name:?}] = {value},")).collect();
        code += &format!("    {} = {{{values} }},\n", item.name);
    }
    code += "},\nstructs = {\n";
    for item in structs(api) {
        let kind = match item.name.as_str() {
            _ if let Some(init) = item.init_function() => {
                format!("\"definition\", init = {init:?}")
            }
            name if VECTORS.contains(&name) => "\"vector\"".into(),
            "BolasPlacement" => "\"placement\"".into(),
            _ => "\"record\"".into(),
        };
        code += &format!("    {{ name = {:?}, kind = {kind},\n", item.name);
        for (field, count) in fields(item) {
            let count = count.map_or(String::new(), |count| format!(", {count:?}"));
            code += &format!("        {{ {:?}, {:?}{count} }},\n", field.name, type_name(field));
        }
        code += "    },\n";
    }
    code + "},\n}\n"
}

/// A LuaLS alias for each enum, and a class for each struct.
pub(super) fn annotations(api: &Api) -> String {
    let mut code = String::from(
        "---@alias bolas.Id number|ffi.cdata*\n\
         ---@alias bolas.Vector number[]|{ x: number, y: number, z: number? }|ffi.cdata*|userdata\n\
         ---@alias bolas.Place bolas.Vector|{ position: bolas.Vector?, angle: number?, rotation: table? }\n",
    );
    let heading = |name: &str, doc: &str, what: &str| {
        format!("\n---{}\n---@{what} {}", reworded(doc), class(name))
    };
    for item in enums(api) {
        let names: Vec<_> = values(item).iter().map(|(name, _)| format!("{name:?}")).collect();
        code += &format!("{} {}\n", heading(&item.name, &item.doc, "alias"), names.join("|"));
    }
    for item in structs(api) {
        code += &(heading(&item.name, &item.doc, "class") + "\n");
        let way =
            if item.is_definition() || item.name == "BolasTrackKey" { Way::In } else { Way::Out };
        for (field, count) in fields(item) {
            let kind =
                if count.is_some() { list_annotation(field, way) } else { annotation(field, way) };
            let (is_id, comment) = (type_name(field) == "id", reworded(&field.doc));
            let comment = if is_id {
                comment.replace("or 0", "or nil").replace("0 for", "nil for")
            } else {
                comment
            };
            let may_be_none = enums(api)
                .any(|it| field.ty.name() == Some(&it.name) && values(it).len() < it.values.len());
            let mark = if item.is_definition() || is_id || may_be_none { "?" } else { "" };
            code += format!("---@field {}{mark} {kind} # {comment}", field.name)
                .trim_end_matches([' ', '#']);
            code += "\n";
        }
    }
    code
}
