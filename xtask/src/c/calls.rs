//! Writes the calls of `tests/c/every_function.c`, so that no function can be left out.

use super::syntax::type_name;
use crate::api::{Api, Function, Type, stem};

/// `fixture` is the text of that file, whose `ARG_` macros supply the arguments.
pub(super) fn every_call(api: &Api, fixture: &str) -> String {
    let mut lines = Vec::new();
    for function in &api.functions {
        let name = &function.name;
        if name.ends_with("_destroy") {
            lines.push(format!("{name}(NULL);"));
        }
        if !function.can_fail() {
            continue;
        }
        let good: Vec<_> =
            (0..function.parameters.len()).map(|at| argument(function, at, fixture)).collect();
        let call_with = |at: usize, argument: &str| {
            let mut arguments = good.clone();
            arguments[at] = argument.into();
            format!("{name}({})", arguments.join(", "))
        };
        let made = function.parameters.iter().find_map(|it| it.ty.pointee()?.pointee()?.name());
        let clean_up =
            made.map_or(String::new(), |made| format!("bolas_{}_destroy(out.handle)", stem(made)));
        lines.push(format!("WORKS({name}({}), {clean_up})", good.join(", ")));
        for (at, parameter) in function.parameters.iter().enumerate() {
            let field = &parameter.name;
            match parameter.ty {
                Type::Pointer { .. } => {
                    let call = call_with(at, "NULL");
                    lines.push(format!("WITH_NULL(\"{name}\", \"{field}\", {call})"));
                }
                Type::Id(_) => {
                    let call = call_with(at, &format!("STALE({})", good[at]));
                    lines.push(format!("WITH_STALE(\"{field}\", {call})"));
                }
                _ => {}
            }
        }
    }
    lines.join("\n") + "\n"
}

/// A valid argument for one parameter. The fixture's most specific macro wins.
fn argument(function: &Function, at: usize, fixture: &str) -> String {
    let parameter = &function.parameters[at];
    let (name, base) = (parameter.name.as_str(), type_name(parameter.ty.base()));
    let defined = |key: &str| {
        Some(format!("ARG_{key}")).filter(|name| fixture.contains(&format!("#define {name} ")))
    };
    let is_pointer = parameter.ty.pointee().is_some();
    let special = defined(&format!("{}_{name}", function.name)).or_else(|| defined(name));
    special.unwrap_or_else(|| match name {
        "size" => format!("sizeof({})", type_name(function.parameters[at - 1].ty.base())),
        "count" | "found" if is_pointer => "(void *)&second_out".into(),
        "out" | "id" | "piece" | "torn" | "finished" if is_pointer => "(void *)&out".into(),
        _ if base.ends_with("Def") => format!("&def_{base}"),
        _ => format!("ARG_{base}"),
    })
}
