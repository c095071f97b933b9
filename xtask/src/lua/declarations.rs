//! The header's types as Lua: tables for the module, and annotations for an editor.

use crate::header::{Header, Item, Member};

/// The structs that are a few numbers, which a list can give too.
const VECTORS: [&str; 6] =
    ["BolasVec", "BolasDVec", "BolasUv", "BolasQuat", "BolasDQuat", "BolasCoefficients"];

/// Whether a value goes to the library or comes from it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    In,
    Out,
}

/// The name of a member's type in `types.lua`.
pub(super) fn type_name(member: &Member) -> &str {
    match member.base.as_str() {
        "uint64_t" if member.name == "layers" => "layers",
        "char" => "string",
        base if base == "uint64_t" || base.ends_with("Id") => "id",
        base => base,
    }
}

/// The annotation for one value of a member's type.
pub(super) fn annotation(member: &Member, way: Way) -> String {
    let class = member.base.replacen("Bolas", "bolas.", 1);
    match (type_name(member), way) {
        ("float" | "double", _) => "number".into(),
        ("int32_t" | "uint32_t" | "size_t", _) => "integer".into(),
        ("bool", _) => "boolean".into(),
        ("string" | "void", _) => "string".into(),
        ("double[2]", _) => "number[]".into(),
        ("layers", _) => "integer[]".into(),
        ("id", _) => "bolas.Id".into(),
        ("BolasVec" | "BolasDVec", Way::In) => "bolas.Vector".into(),
        ("BolasPlacement", Way::In) => "bolas.Place".into(),
        (name, Way::In) if VECTORS.contains(&name) => format!("{class}|number[]"),
        _ => class,
    }
}

/// The same for a list of them.
pub(super) fn list_annotation(member: &Member, way: Way) -> String {
    match (VECTORS.contains(&type_name(member)), way) {
        (true, Way::Out) => "number[]".into(),
        (true, Way::In) => format!("({})[]|number[]", annotation(member, way)),
        _ => format!("{}[]", annotation(member, way)),
    }
}

/// A comment of the header, in Lua's terms.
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

fn is_definition(item: &Item) -> bool {
    item.members.first().is_some_and(|first| first.name == "size")
}

/// The fields that Lua sees. Each that is an array comes with the name of its count.
fn fields<'a>(header: &Header, item: &'a Item) -> Vec<(&'a Member, Option<&'a str>)> {
    let is_count = |member: &&Member| member.base == "size_t";
    // A Lua callback would be slow, and its errors could not pass through the library.
    let is_hidden = |member: &Member| {
        is_count(&member)
            || member.name == "size"
            || member.base == "void"
            || member.base.ends_with("Fn")
    };
    let field = |(index, member): (usize, &'a Member)| {
        let is_array =
            member.stars == 1 && member.base != "char" && !header.is_handle(&member.base);
        // An array's count follows it, unless several arrays share one.
        let count =
            item.members.get(index + 1).filter(is_count).or(item.members.iter().find(is_count));
        (member, count.filter(|_| is_array).map(|count| count.name.as_str()))
    };
    item.members.iter().enumerate().filter(|(_, member)| !is_hidden(member)).map(field).collect()
}

/// An enum's values by their Lua names. One that means "none" is left out, to be nil.
fn values(item: &Item) -> Vec<(String, &str)> {
    let prefix = format!("bolas_{}_", snake_case(item.name.trim_end_matches("Kind")));
    // These are spelled as in scene files.
    let dash = if ["BolasStepOrder", "BolasDampingLaw"].contains(&&*item.name) { "-" } else { "_" };
    let name =
        |value: &Member| value.name.to_lowercase().trim_start_matches(&prefix).replace('_', dash);
    let values = item.members.iter().map(|value| (name(value), value.base.as_str()));
    values.filter(|(name, _)| name != "none").collect()
}

fn enums(header: &Header) -> impl Iterator<Item = &Item> {
    header.enums.iter().filter(|item| item.name != "BolasStatus")
}

/// The source of the module `bolas.declarations`.
pub(super) fn tables(header: &Header) -> String {
    let handles: String = header.handles.iter().map(|item| format!(" {:?},", item.name)).collect();
    let mut code = format!(
        "return {{\ntext = [[\n{}]],\nhandles = {{{handles} }},\nenums = {{\n",
        // LuaJIT would put each status in a box, for the collector to free.
        header.text.replace("BolasStatus bolas_", "int bolas_")
    );
    for item in enums(header) {
        let values: String =
            values(item).iter().map(|(name, value)| format!(" [{name:?}] = {value},")).collect();
        code += &format!("    {} = {{{values} }},\n", item.name);
    }
    code += "},\nstructs = {\n";
    for item in &header.structs {
        let kind = match item.name.as_str() {
            name if is_definition(item) => {
                format!("\"definition\", init = \"bolas_{}_init\"", snake_case(name))
            }
            name if VECTORS.contains(&name) => "\"vector\"".into(),
            "BolasPlacement" => "\"placement\"".into(),
            _ => "\"record\"".into(),
        };
        code += &format!("    {{ name = {:?}, kind = {kind},\n", item.name);
        for (field, count) in fields(header, item) {
            let count = count.map_or(String::new(), |count| format!(", {count:?}"));
            code += &format!("        {{ {:?}, {:?}{count} }},\n", field.name, type_name(field));
        }
        code += "    },\n";
    }
    code + "},\n}\n"
}

/// A LuaLS alias for each enum, and a class for each struct.
pub(super) fn annotations(header: &Header) -> String {
    let mut code = String::from(
        "---@alias bolas.Id number|ffi.cdata*\n\
         ---@alias bolas.Vector number[]|{ x: number, y: number, z: number? }|ffi.cdata*|userdata\n\
         ---@alias bolas.Place bolas.Vector|{ position: bolas.Vector?, angle: number?, rotation: table? }\n",
    );
    let heading = |item: &Item, what| {
        format!(
            "\n---{}\n---@{what} {}",
            reworded(&item.comment),
            item.name.replacen("Bolas", "bolas.", 1)
        )
    };
    for item in enums(header) {
        let names: Vec<_> = values(item).iter().map(|(name, _)| format!("{name:?}")).collect();
        code += &format!("{} {}\n", heading(item, "alias"), names.join("|"));
    }
    for item in &header.structs {
        code += &(heading(item, "class") + "\n");
        let way =
            if is_definition(item) || item.name == "BolasTrackKey" { Way::In } else { Way::Out };
        for (field, count) in fields(header, item) {
            let kind =
                if count.is_some() { list_annotation(field, way) } else { annotation(field, way) };
            let (is_id, comment) = (type_name(field) == "id", reworded(&field.comment));
            let comment = if is_id {
                comment.replace("or 0", "or nil").replace("0 for", "nil for")
            } else {
                comment
            };
            let may_be_none = enums(header)
                .any(|it| it.name == field.base && values(it).len() < it.members.len());
            let mark = if is_definition(item) || is_id || may_be_none { "?" } else { "" };
            code += format!("---@field {}{mark} {kind} # {comment}", field.name)
                .trim_end_matches([' ', '#']);
            code += "\n";
        }
    }
    code
}

/// `BolasFlightLogDef` as `flight_log_def`.
pub(super) fn snake_case(name: &str) -> String {
    let words =
        name.trim_start_matches("Bolas").chars().map(|letter| match letter.is_uppercase() {
            true => format!("_{}", letter.to_lowercase()),
            false => letter.into(),
        });
    words.collect::<String>().trim_start_matches('_').into()
}
