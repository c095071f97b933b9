//! A Lua function for each of the header's, by the conventions that the header states at its top.

use super::declarations::{Way, annotation, list_annotation, reworded, snake_case, type_name};
use crate::header::{Header, Item, Member};
use crate::shell::Result;

/// A Lua function as it is put together.
#[derive(Default)]
struct Method {
    /// Each one's name and annotation.
    parameters: Vec<(String, String)>,
    /// Statements that make the handles that the caller left out.
    defaults: Vec<String>,
    /// Statements between the start of the call and the C function.
    before: Vec<String>,
    arguments: Vec<String>,
    /// The size of an item, if the result is a list that may outgrow its buffer.
    growing: Option<String>,
    /// An expression and its annotation.
    result: Option<(String, String)>,
}

/// Every class, with its methods, and the module's own functions.
pub(super) fn write(header: &Header) -> Result<String> {
    let mut code = String::new();
    for Item { name, comment, .. } in &header.handles {
        let (class, snake) = (name.trim_start_matches("Bolas"), snake_case(name));
        code += &format!(
            "\n---{}\n---@class bolas.{class}: bolas.Handle\n\
             local {class} = handles.class({name:?}, \"bolas_{snake}_destroy\")\n",
            reworded(comment)
        );
    }
    let is_method = |it: &&Item| it.returns == "BolasStatus" && !it.name.ends_with("_def_init");
    for function in header.functions.iter().filter(is_method) {
        let unknown =
            || format!("the Lua module has no rule for the parameters of {}", function.name);
        code += &method(header, function).ok_or_else(unknown)?;
    }
    Ok(code)
}

fn method(header: &Header, function: &Item) -> Option<String> {
    let mut method = Method::default();
    let short = function.name.strip_prefix("bolas_")?;
    let (name, begin, mut rest) = match &function.members[..] {
        [first, rest @ ..] if header.is_handle(&first.base) => {
            let own = short
                .strip_prefix(&(snake_case(&first.base) + "_"))
                .or(short.strip_prefix("flight_"));
            method.arguments.push("pointer".into());
            let name =
                format!("{}:{}", first.base.trim_start_matches("Bolas"), own.unwrap_or(short));
            (name, format!("local pointer, dimension = call.begin({:?}, self)", first.base), rest)
        }
        [first, rest @ ..] if first.name == "dimension" => {
            method.parameters.push(("dimension".into(), "integer".into()));
            method.arguments.push("dimension".into());
            let name =
                short.strip_suffix("_create").map_or(short.into(), |made| format!("new_{made}"));
            (format!("bolas.{name}"), "call.begin_in(dimension)".into(), rest)
        }
        all => (format!("bolas.{short}"), "local dimension = 3".into(), all),
    };
    while let [next, after @ ..] = rest {
        let is_output =
            next.stars > 0 && !next.is_const && !(next.stars == 1 && header.is_handle(&next.base));
        if is_output {
            method.output(header, function, next, after)?;
            break;
        }
        rest = method.input(header, function, next, after)?;
    }
    Some(method.source(function, &name, &begin))
}

impl Method {
    /// Takes one parameter, with its count if it is an array. Returns those that are left.
    fn input<'a>(
        &mut self,
        header: &Header,
        function: &Item,
        member: &Member,
        after: &'a [Member],
    ) -> Option<&'a [Member]> {
        let name = if member.name == "end" { "end_" } else { &member.name };
        let (item, mut kind) = (type_name(member), annotation(member, Way::In));
        if let [count] = after
            && count.base == "size_t"
            && count.stars == 0
        {
            let (argument, kind) = match item {
                "void" => (format!("write.bytes({name}, {name:?})"), kind),
                _ => (
                    format!("write.list({item:?}, {name}, {name:?}, dimension)"),
                    list_annotation(member, Way::In),
                ),
            };
            self.arguments.push(argument);
            self.parameters.push((name.into(), kind));
            return Some(&[]);
        }
        if member.stars > 0 && !header.is_handle(item) && !header.is_struct(item) {
            return None;
        }
        let mut argument = format!("write.value({item:?}, {name}, {:?}, dimension)", member.name);
        if member.stars > 0 && !member.is_const {
            let made = format!(
                "bolas.new_{}(type(self) == \"table\" and self.dimension or 2)",
                snake_case(item)
            );
            self.defaults.push(format!("{name} = {name} or {made}"));
            self.result = Some((name.into(), kind.clone()));
            kind += "?";
        } else if function.comment.contains(&format!("`{name}` may be NULL")) {
            argument = format!("{name} and {argument} or nil");
            kind += "?";
        } else if item == "double" && function.comment.contains("may be BOLAS_DEFAULT") {
            self.defaults.push(format!("{name} = {name} or {}", header.default));
            kind += "?";
        } else if item == "bool" {
            kind += "?";
        }
        self.arguments.push(argument);
        self.parameters.push((name.into(), kind));
        Some(after)
    }

    /// Takes the parameter that a result is written to, and all those after it.
    fn output(
        &mut self,
        header: &Header,
        function: &Item,
        member: &Member,
        after: &[Member],
    ) -> Option<()> {
        let (item, kind) = (type_name(member), annotation(member, Way::Out));
        self.arguments.push("memory.result.pointer".into());
        if member.stars == 2 {
            let owner = if self.arguments[0] == "pointer" { ", self" } else { "" };
            self.result = Some((format!("handles.adopt({item:?}, dimension{owner})"), kind));
            return after.is_empty().then_some(());
        }
        let size = if item == "void" { "1".into() } else { format!("types.{item}.size") };
        let mut names: Vec<_> = after.iter().map(|member| member.name.as_str()).collect();
        if names.first() == Some(&"size") {
            names.remove(0);
            self.arguments.push(size.clone());
        }
        let extra = "memory.extra.pointer".to_owned();
        // The caller says how many dots it wants. Any other list has a length of its own.
        let count = match (&names[..], function.name.contains("_dots_")) {
            (["count"], true) => Some("count"),
            (["capacity", "count"], _) => Some("call.count()"),
            ([] | ["found"], _) => None,
            _ => return None,
        };
        let Some(count) = count else {
            self.arguments.extend(names.first().map(|_| extra));
            self.single(header, function, member, !names.is_empty());
            return Some(());
        };
        if function.name.contains("_dots_") {
            self.parameters.push(("count".into(), "integer".into()));
            self.before.push(format!("write.room(count, {size})"));
            self.arguments.push("count".into());
        } else {
            self.arguments.push(format!("call.capacity({size})"));
            self.growing = Some(size);
        }
        self.arguments.extend(names.get(1).map(|_| extra));
        if item == "void" {
            self.result = Some((format!("ffi.string(memory.result.pointer, {count})"), kind));
            return Some(());
        }
        let width = if function.name.ends_with("_normals") { "3" } else { "dimension" };
        self.parameters.push(("out".into(), "table?".into()));
        self.result = Some((
            format!("read.list({item:?}, {count}, {width}, out)"),
            list_annotation(member, Way::Out),
        ));
        Some(())
    }

    /// A result that is one value, or perhaps none if the call `searches`.
    fn single(&mut self, header: &Header, function: &Item, member: &Member, searches: bool) {
        let (item, kind) = (type_name(member), annotation(member, Way::Out));
        if !header.is_struct(item) {
            self.result = Some((format!("read.value({item:?})"), kind));
            return;
        }
        self.parameters.push(("out".into(), "table?".into()));
        self.before.push(format!("memory.result:reserve(types.{item}.size)"));
        let value = format!("read.value({item:?}, out)");
        self.result = Some(match (searches, function.comment.contains("`out` may be NULL")) {
            (true, _) => (format!("call.found() and {value} or nil"), kind + "?"),
            (_, true) => (format!("out and {value}"), kind + "?"),
            _ => (value, kind),
        });
    }

    fn source(self, function: &Item, name: &str, begin: &str) -> String {
        let mut code = format!("\n---{}\n", reworded(&function.comment));
        for (name, kind) in &self.parameters {
            code += &format!("---@param {name} {kind}\n");
        }
        if let Some((_, kind)) = &self.result {
            code += &format!("---@return {kind}\n");
        }
        let call = format!("C.{}({})", function.name, self.arguments.join(", "));
        let call = match &self.growing {
            Some(size) => format!(
                "repeat\n        local status = {call}\n    until call.fitted(status, {size})"
            ),
            None => format!("call.check({call})"),
        };
        let result = self.result.map(|(value, _)| format!("return {value}"));
        let mut body = [self.before, vec![call], Vec::from_iter(result)].concat();
        let needs_dimension = body.iter().any(|line| line.contains("dimension"));
        body.insert(
            0,
            if needs_dimension {
                begin.into()
            } else {
                begin.replace("pointer, dimension", "pointer")
            },
        );
        let names: Vec<_> = self.parameters.iter().map(|(name, _)| name.as_str()).collect();
        let body = [self.defaults, body].concat().join("\n    ");
        code + &format!("function {name}({})\n    {body}\nend\n", names.join(", "))
    }
}
