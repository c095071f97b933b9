//! Writes the calls of `tests/c/every_function.c`, so that no function can be left out.

use crate::header::{Header, Item};

/// `fixture` is that file's text, whose macros give the arguments.
pub(super) fn every_call(header: &Header, fixture: &str) -> String {
    let mut lines = Vec::new();
    for function in &header.functions {
        let name = &function.name;
        if name.ends_with("_destroy") {
            lines.push(format!("{name}(NULL);"));
        }
        if function.returns != "BolasStatus" {
            continue;
        }
        let good: Vec<_> =
            (0..function.members.len()).map(|at| argument(function, at, fixture)).collect();
        let call_with = |at: usize, argument: &str| {
            let mut arguments = good.clone();
            arguments[at] = argument.into();
            format!("{name}({})", arguments.join(", "))
        };
        let made = function.members.iter().find(|parameter| parameter.stars == 2);
        let clean_up = made.map_or(String::new(), |made| {
            format!("bolas_{}_destroy(out.handle)", made.base["Bolas".len()..].to_lowercase())
        });
        lines.push(format!("WORKS({name}({}), {clean_up})", good.join(", ")));
        for (at, parameter) in function.members.iter().enumerate() {
            let field = &parameter.name;
            if parameter.stars > 0 {
                lines
                    .push(format!("WITH_NULL(\"{name}\", \"{field}\", {})", call_with(at, "NULL")));
            } else if parameter.base.ends_with("Id") {
                let call = call_with(at, &format!("STALE({})", good[at]));
                lines.push(format!("WITH_STALE(\"{field}\", {call})"));
            }
        }
    }
    lines.join("\n") + "\n"
}

fn argument(function: &Item, at: usize, fixture: &str) -> String {
    let parameter = &function.members[at];
    let (name, base) = (parameter.name.as_str(), parameter.base.as_str());
    let defined = |key: &str| {
        Some(format!("ARG_{key}")).filter(|name| fixture.contains(&format!("#define {name} ")))
    };
    let is_pointer = parameter.stars > 0;
    let special = defined(&format!("{}_{name}", function.name)).or_else(|| defined(name));
    special.unwrap_or_else(|| match name {
        "size" => format!("sizeof({})", function.members[at - 1].base),
        "count" | "found" if is_pointer => "(void *)&second_out".into(),
        "out" | "id" | "piece" | "torn" if is_pointer => "(void *)&out".into(),
        _ if base.ends_with("Def") => format!("&def_{base}"),
        _ => format!("ARG_{base}"),
    })
}
