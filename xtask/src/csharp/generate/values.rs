//! Writes the ids, the enums and the plain structs, which C# lays out as C does.

use super::syntax::*;
use crate::api::{Api, Declaration, Enum, Id, Member, Role, Struct, Type};
use crate::shell::Result;

pub(super) fn write(api: &Api) -> Result<String> {
    let code = api.types.iter().map(|declaration| match declaration {
        Declaration::Id(item) => Ok(id(api, item)),
        Declaration::Enum(item) => Ok(enumeration(api, item)),
        Declaration::Struct(item) if !item.is_definition() => plain_struct(api, item),
        _ => Ok(String::new()),
    });
    code.collect()
}

fn id(api: &Api, id: &Id) -> String {
    let (doc, name) = (summary(api, &id.doc), class(&id.name));
    format!(
        "
        {doc}public readonly struct {name} : IEquatable<{name}>
        {{
        /// <summary>The id as a number, to store or send. 0 names nothing.</summary>
        public readonly ulong Bits;

        public {name}(ulong bits) => Bits = bits;

        public bool Equals({name} other) => Bits == other.Bits;
        public override bool Equals(object? other) => other is {name} id && Equals(id);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => $\"{name}({{Bits}})\";
        public static bool operator ==({name} a, {name} b) => a.Bits == b.Bits;
        public static bool operator !=({name} a, {name} b) => a.Bits != b.Bits;
        }}
        "
    )
}

fn enumeration(api: &Api, item: &Enum) -> String {
    let values = item.values.iter().map(|value| {
        format!("{}{} = {},\n", summary(api, &value.doc), enum_value(item, value), value.value)
    });
    let (doc, values) = (summary(api, &item.doc), values.collect::<String>());
    format!("\n{doc}public enum {}\n{{\n{values}}}\n", class(&item.name))
}

fn plain_struct(api: &Api, item: &Struct) -> Result<String> {
    let (mut body, mut texts) = (String::new(), String::new());
    for member in &item.members {
        let role = item.fields().find(|(field, _)| field.name == member.name).map(|it| it.1);
        match role {
            None if member.is_padding() => body += &hidden(api, member),
            Some(Role::Value) if is_plain(api, &member.ty) => body += &field(api, item, member),
            Some(Role::Text) => {
                let (doc, own) = (summary(api, &member.doc), local(&member.name));
                let name = property(item, member);
                body += &hidden(api, member);
                body += &format!("{doc}public readonly string {name} => Texts.At({own});\n");
                texts += &format!("{own} = Texts.Keep({own});\n");
            }
            _ => {
                let problem = "only a definition may hold a list, a handle or a callback";
                return Err(format!("{}.{}: in C#, {problem}", item.name, member.name).into());
            }
        }
    }
    if !texts.is_empty() {
        body += &format!("\ninternal void KeepTexts()\n{{\n{texts}}}\n");
    } else if !api.may_grow(&item.name) {
        body += &constructor(item);
    }
    Ok(format!(
        "\n{}[StructLayout(LayoutKind.Sequential)]\npublic partial struct {}\n{{\n{body}}}\n",
        summary(api, &item.doc),
        class(&item.name)
    ))
}

/// Whether C# can hold a value, or a list of them, in C's own layout with nothing more to do.
pub(super) fn is_plain(api: &Api, ty: &Type) -> bool {
    match ty {
        Type::Array(item, _) => !matches!(**item, Type::Bool) && is_plain(api, item),
        Type::Pointer { .. } | Type::Size | Type::Handle(_) | Type::Callback(_) => false,
        _ => definition(api, ty).is_none() && !has_text(api, ty),
    }
}

fn hidden(api: &Api, member: &Member) -> String {
    storage(api, member).iter().map(|(ty, name)| format!("{ty} {name};\n")).collect()
}

/// A flag or an array is stored in another form than the game sees, so it is a property.
fn field(api: &Api, item: &Struct, member: &Member) -> String {
    let (doc, ty) = (summary(api, &member.doc), public_type(&member.ty));
    let name = property(item, member);
    if !matches!(member.ty, Type::Bool | Type::Array(..)) {
        return format!("{doc}public {ty} {name};\n");
    }
    let place = place(api, member, "this");
    let (get, set) = (from_native(&member.ty, &place), to_native(member, "value"));
    hidden(api, member)
        + &format!("{doc}public {ty} {name} {{ readonly get => {get}; set => {place} = {set}; }}\n")
}

/// A struct that may grow has none, since a new member would change it.
fn constructor(item: &Struct) -> String {
    let (mut parameters, mut body) = (Vec::new(), String::new());
    for (member, _) in item.fields() {
        parameters.push(format!("{} {}", public_type(&member.ty), local(&member.name)));
        body += &format!("{} = {};\n", property(item, member), local(&member.name));
    }
    format!("\npublic {}({}) : this()\n{{\n{body}}}\n", class(&item.name), parameters.join(", "))
}
