//! Writes the imports of the C functions, and the definitions as C lays them out.

use super::syntax::{class, local, native_type, storage};
use crate::api::{Api, Function, Member, Type};

pub(super) fn write(api: &Api) -> String {
    let mut body = String::new();
    for item in api.structs().filter(|item| item.is_definition()) {
        let fields = item.members.iter().flat_map(|member| storage(api, member));
        body += &format!(
            "\n[StructLayout(LayoutKind.Sequential)]\npublic struct Raw{}\n{{\n{}}}\n",
            class(&item.name),
            fields.map(|(ty, name)| format!("public {ty} {name};\n")).collect::<String>()
        );
    }
    for function in &api.functions {
        body += &format!(
            "\n[DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
            public static extern {};\n",
            prototype(api, function, &function.name)
        );
    }
    format!("\ninternal static unsafe partial class Native\n{{{body}}}\n")
}

pub(super) fn prototype(api: &Api, function: &Function, name: &str) -> String {
    // How a struct is passed by value depends on the platform, so an id crosses as C's own number.
    let ty = |ty: &Type| match ty {
        Type::Void => "void".into(),
        Type::Id(_) => "ulong".into(),
        _ => native_type(api, ty),
    };
    let parameter = |member: &Member| format!("{} {}", ty(&member.ty), local(&member.name));
    let parameters: Vec<_> = function.parameters.iter().map(parameter).collect();
    format!("{} {name}({})", ty(&function.returns), parameters.join(", "))
}
