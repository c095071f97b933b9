//! Writes the definitions. Each is a struct that fetches the library's defaults when it is first used,
//! so that `new RopeDef { ... }` starts from them and makes no garbage.

use super::callbacks::slot;
use super::syntax::*;
use super::values::is_plain;
use crate::api::{Api, Member, Role, Struct, Type};
use crate::shell::Result;
use std::collections::BTreeSet;

pub(super) fn write(api: &Api) -> Result<String> {
    api.structs().filter(|item| item.is_definition()).map(|item| write_one(api, item)).collect()
}

fn write_one(api: &Api, item: &Struct) -> Result<String> {
    let (mut properties, mut lending) = (String::new(), String::new());
    let mut counts = BTreeSet::new();
    for (member, role) in item.fields() {
        let (name, ty) = (property(item, member), public_type(&member.ty));
        let (raw, field) = (format!("def.{}", local(&member.name)), &member.name);
        let (ty, statement) = match role {
            Role::Value if is_plain(api, &member.ty) => {
                properties += &value(api, item, member);
                continue;
            }
            Role::Value => return Err(format!("{}.{field}: C# cannot hold it", item.name).into()),
            Role::Context => {
                lending += &format!("{raw} = call.LendCallbacks().Context;\n");
                continue;
            }
            Role::Text => (ty, format!("{raw} = call.Lend({name});")),
            Role::Handle => {
                let changes = matches!(member.ty, Type::Pointer { mutable: true, .. });
                (ty, format!("{raw} = call.Lend({name}, {field:?}, changes: {changes});"))
            }
            Role::Callback => {
                let slot = slot(item, member);
                let keep = format!("call.LendCallbacks().{slot} = {name};");
                (ty, format!("{keep}\n{raw} = Callbacks.{slot}Pointer;"))
            }
            Role::List { count } => {
                let count = local(&count.name);
                let statements = format!(
                    "{count} = Native.SameLength({count}, {name}.Value.Length, {field:?});
                    def.{count} = (nuint){count}.Value;
                    {raw} = {};",
                    lend_list(api, member, &format!("{name}.Value"))?
                );
                counts.insert(format!("int? {count} = null;\n"));
                (format!("ReadOnlyMemory<{ty}>"), statements)
            }
        };
        let doc = summary(api, &member.doc);
        properties += &format!("\n{doc}public {ty}? {name} {{ get; set; }}\n");
        // What the game has not set keeps its default, such as a rope's first pin.
        lending += &format!("if ({name} != null)\n{{\n{statement}\n}}\n");
    }
    let (doc, name) = (summary(api, &item.doc), class(&item.name));
    let (init, counts) = (item.init_function().unwrap_or_default(), String::from_iter(counts));
    Ok(format!(
        "
        {doc}public unsafe struct {name}
        {{
        // Its size is 0 until it has been given the defaults.
        Native.Raw{name} raw;

        internal {name}(Native.Raw{name} raw) : this() => this.raw = raw;
        {properties}
        readonly Native.Raw{name} Filled()
        {{
        var def = raw;
        if (def.size == 0) Native.Check(Native.{init}(&def, (nuint)sizeof(Native.Raw{name})));
        return def;
        }}

        internal readonly Native.Raw{name} Lend(Call call)
        {{
        var def = Filled();
        {counts}{lending}return def;
        }}
        {}}}
        ",
        if is_in_a_list(api, item) { lend_all(name) } else { String::new() }
    ))
}

fn value(api: &Api, item: &Struct, member: &Member) -> String {
    let (doc, ty) = (summary(api, &member.doc), public_type(&member.ty));
    let get = from_native(&member.ty, &place(api, member, "Filled()"));
    let set = format!("{} = {}", place(api, member, "raw"), to_native(member, "value"));
    format!(
        "
        {doc}public {ty} {}
        {{
        readonly get => {get};
        set {{ if (raw.size == 0) raw = Filled(); {set}; }}
        }}
        ",
        property(item, member)
    )
}

/// The pointer to the items of a `ReadOnlyMemory`.
fn lend_list(api: &Api, member: &Member, items: &str) -> Result<String> {
    match member.ty.pointee() {
        Some(item) if definition(api, item).is_some() => {
            Ok(format!("Bolas.{}.LendAll(call, {items}.Span)", public_type(item)))
        }
        Some(item) if is_plain(api, item) => {
            Ok(format!("({})call.Lend({items})", native_type(api, &member.ty)))
        }
        _ => Err(format!("`{}`: C# cannot lend a list of these", member.name).into()),
    }
}

fn is_in_a_list(api: &Api, item: &Struct) -> bool {
    let is_item = |member: &Member| member.ty.base().name() == Some(&item.name);
    let mut parameters = api.functions.iter().flat_map(|function| function.parameters.windows(2));
    api.structs().flat_map(|it| &it.members).any(is_item)
        || parameters.any(|it| is_item(&it[0]) && it[1].ty == Type::Size && it[1].name != "size")
}

fn lend_all(name: &str) -> String {
    format!(
        "
        internal static Native.Raw{name}* LendAll(Call call, ReadOnlySpan<{name}> defs)
        {{
        var all = (Native.Raw{name}*)call.Allocate(defs.Length, sizeof(Native.Raw{name}));
        for (int i = 0; i < defs.Length; i++) all[i] = Native.Items(defs)[i].Lend(call);
        return all;
        }}
        "
    )
}
