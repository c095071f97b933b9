//! Writes a delegate for each callback, and the static methods through which C reaches the game's.

use super::syntax::*;
use crate::api::{Api, Declaration, Function, Member, Role, Struct, Type};
use crate::case::pascal_case;

/// The name under which `Callbacks` keeps the delegate of one definition's field.
pub(super) fn slot(item: &Struct, member: &Member) -> String {
    class(&item.name).trim_end_matches("Def").to_owned() + &pascal_case(&member.name)
}

pub(super) fn write(api: &Api) -> String {
    let (mut delegates, mut methods, mut clear) = (String::new(), String::new(), String::new());
    for declaration in &api.types {
        let Declaration::Callback(callback) = declaration else { continue };
        let (name, shape) = (class(&callback.name), Shape::of(api, callback));
        let (doc, parameters) = (summary(api, &callback.doc), shape.parameters.join(", "));
        delegates += &format!("\n{doc}public delegate {} {name}({parameters});\n", shape.returns);
        methods += &format!(
            "\n[UnmanagedFunctionPointer(CallingConvention.Cdecl)]\ndelegate {};\n",
            super::native::prototype(api, callback, &format!("Raw{name}"))
        );
        for item in api.structs() {
            let uses = item.fields().filter(|(member, role)| {
                matches!(role, Role::Callback) && member.ty.name() == Some(&callback.name)
            });
            for slot in uses.map(|(member, _)| slot(item, member)) {
                methods += &shape.trampoline(api, callback, &slot);
                clear += &format!("{slot} = null;\n");
            }
        }
    }
    format!(
        "{delegates}
        internal sealed unsafe partial class Callbacks
        {{
        public void Clear()
        {{
        {clear}}}
        {methods}}}
        "
    )
}

/// A callback as the game writes it.
struct Shape {
    parameters: Vec<String>,
    arguments: Vec<String>,
    returns: String,
    /// The statement that takes the game's result, with `{}` for the call.
    finish: String,
}

impl Shape {
    fn of(api: &Api, callback: &Function) -> Self {
        let mut members = callback.parameters.get(1..).unwrap_or_default();
        let (returns, finish) = match (&callback.returns, members) {
            // A struct that the callback is only to fill becomes its result.
            (Type::Void, [inputs @ .., last]) if is_filled(last) => {
                members = inputs;
                (public_type(&last.ty), format!("*{} = {{}};", local(&last.name)))
            }
            (Type::Void, _) => ("void".into(), "{};".into()),
            (Type::Bool, _) => ("bool".into(), "return (byte)({} ? 1 : 0);".into()),
            (ty, _) => (public_type(ty), "return {};".into()),
        };
        let convert = |member: &Member| {
            let (ty, name) = (public_type(&member.ty), local(&member.name));
            let argument = match member.ty.pointee() {
                _ if is_filled(member) => {
                    return (format!("ref {ty} {name}"), format!("ref *{name}"));
                }
                Some(Type::Handle(_)) => format!("new {ty}({name})"),
                Some(to) if definition(api, to).is_some() => format!("new {ty}(*{name})"),
                Some(_) => format!("*{name}"),
                None => from_native(&member.ty, &name),
            };
            (format!("{ty} {name}"), argument)
        };
        let (parameters, arguments) = members.iter().map(convert).unzip();
        Self { parameters, arguments, returns, finish }
    }

    /// The delegate of the static method is kept in a field, or its pointer would be collected.
    fn trampoline(&self, api: &Api, callback: &Function, slot: &str) -> String {
        let name = class(&callback.name);
        let prototype = super::native::prototype(api, callback, &format!("Run{slot}"));
        let run = self
            .finish
            .replace("{}", &format!("Of(context).{slot}!({})", self.arguments.join(", ")));
        let otherwise = if callback.returns == Type::Void { "" } else { "return default;\n" };
        format!(
            "
            public {name}? {slot};
            static readonly Raw{name} Kept{slot} = Run{slot};
            public static readonly IntPtr {slot}Pointer = Marshal.GetFunctionPointerForDelegate(Kept{slot});

            [MonoPInvokeCallback(typeof(Raw{name}))]
            static {prototype}
            {{
            try
            {{
            if (Call.Running.Failure == null) {run}
            }}
            catch (Exception error)
            {{
            Call.Running.Failure = error;
            }}
            {otherwise}}}
            "
        )
    }
}

fn is_filled(member: &Member) -> bool {
    matches!(&member.ty, Type::Pointer { to, mutable: true } if matches!(**to, Type::Struct(_)))
}
