//! Writes a safe C# method for a function of the description.

use super::syntax::*;
use super::values::is_plain;
use crate::api::{Api, Function, Input, Length, Member, Output, Presence, Receiver, Type, stem};
use crate::shell::Result;

/// A method as it is put together.
struct Method<'a> {
    api: &'a Api,
    function: &'a Function,
    /// Its modifiers besides `public`, such as `static `.
    modifiers: &'static str,
    /// The type and the name of each C# parameter.
    parameters: Vec<(String, String)>,
    /// The statements before the C function, which may open `fixed` blocks for it.
    before: String,
    fixed: String,
    /// The expressions that are passed to the C function.
    arguments: Vec<String>,
}

pub(super) fn write(api: &Api, function: &Function) -> Result<String> {
    let (signature, (owner, name)) = (function.signature()?, method(function)?);
    let (parameters, arguments, before, fixed) = Default::default();
    let mut method = Method { api, function, modifiers: "", parameters, before, fixed, arguments };
    method.receiver(signature.receiver)?;
    for (member, input) in &signature.inputs {
        method.input(member, *input)?;
    }
    Ok(match signature.output {
        None => method.public(&format!("void {name}"), &method.body("call.Check({});", "")),
        Some((made, Output::Handle)) => method.handle(owner, &name, made),
        Some((member, Output::Value { sized, presence })) => {
            method.value(&name, member, sized, presence)
        }
        Some((member, Output::List { sized, length })) => method.list(&name, member, sized, length),
    })
}

fn lend_handle(member: &Member, value: &str) -> String {
    let changes = matches!(member.ty, Type::Pointer { mutable: true, .. });
    format!("call.Lend({value}, {:?}, changes: {changes})", member.name)
}

impl Method<'_> {
    fn receiver(&mut self, receiver: Receiver<'_>) -> Result {
        let first = self.function.parameters.first();
        match (receiver, first) {
            (Receiver::Handle(handle), _) if is_lent(self.api, handle) => {
                self.arguments.push("handle".into());
            }
            (Receiver::Handle(_), Some(first)) => self.arguments.push(lend_handle(first, "this")),
            (Receiver::Dimension, Some(first)) => {
                self.modifiers = "static ";
                self.input(first, Input::Value)?;
            }
            _ => self.modifiers = "static ",
        }
        Ok(())
    }

    fn input(&mut self, member: &Member, input: Input) -> Result {
        let (ty, name) = (public_type(&member.ty), local(&member.name));
        let (raw, native) = (format!("{name}Raw"), native_type(self.api, &member.ty));
        let is_definition = definition(self.api, &member.ty).is_some();
        let (ty, argument) = match (input, member.ty.pointee()) {
            (Input::Nullable, Some(Type::Handle(_))) => (ty + "?", lend_handle(member, &name)),
            (Input::Value | Input::Refilled, Some(Type::Handle(_))) => {
                (ty, lend_handle(member, &name))
            }
            (Input::List, _) if is_definition => {
                let all = format!("{ty}.LendAll(call, {name}), (nuint){name}.Length");
                (format!("ReadOnlySpan<{ty}>"), all)
            }
            // A definition in which nothing is set means the same as NULL.
            (_, Some(_)) if is_definition => {
                self.before += &format!("var {raw} = {name}.Lend(call);\n");
                (format!("in {ty}"), format!("&{raw}"))
            }
            _ if !is_plain(self.api, member.ty.base()) && member.ty != Type::Size => {
                let place = format!("{}: `{}`", self.function.name, member.name);
                return Err(format!("{place} cannot be passed from C#").into());
            }
            (Input::List, _) => {
                self.fixed += &format!("fixed ({ty}* {raw} = Native.Items({name}))\n");
                (format!("ReadOnlySpan<{ty}>"), format!("({native}){raw}, (nuint){name}.Length"))
            }
            (Input::Nullable, _) => {
                self.before += &format!("var {raw} = {name}.GetValueOrDefault();\n");
                (ty + "?", format!("{name}.HasValue ? &{raw} : null"))
            }
            (Input::Defaulted, _) => (ty + "?", format!("{name} ?? Library.Default")),
            (_, Some(_)) => (ty, format!("&{name}")),
            _ if matches!(member.ty, Type::Id(_)) => (ty, format!("{name}.Bits")),
            _ => (ty, to_native(member, &name)),
        };
        self.parameters.push((ty, name));
        self.arguments.push(argument);
        Ok(())
    }

    /// A constructor, a static method that makes a handle, or a method that gives one.
    fn handle(mut self, owner: &str, name: &str, made: &Member) -> String {
        let ty = public_type(&made.ty);
        self.before += "IntPtr made;\n";
        self.arguments.push("&made".into());
        let is_static = !self.modifiers.is_empty();
        if is_static && name == "Create" {
            self.modifiers = "";
            return self
                .public(owner, &self.body("call.Check({});", "call.Give(this, made, null);\n"));
        }
        if is_static || !self.parameters.is_empty() {
            let give = format!("var result = new {ty}();\ncall.Give(result, made, null);\n");
            let body = self.body("call.Check({});", &(give + "return result;\n"));
            return self.public(&format!("{ty} {name}"), &body);
        }
        // It is a part of its owner, which keeps the wrapper so that asking each frame makes no garbage.
        let kept = local(&format!("kept_{}", stem(name)));
        let give = format!(
            "if ({kept}?.IsClosed != false) call.Give({kept} = new {ty}(), made, this);
            return {kept};\n"
        );
        let body = self.body("call.Check({});", &give);
        format!("\n{ty}? {kept};\n") + &self.public(&format!("{ty} {name}"), &body)
    }

    fn value(mut self, name: &str, member: &Member, sized: bool, presence: Presence) -> String {
        let (mut ty, item) = (public_type(&member.ty), member.ty.base());
        self.before += &format!("{} result = default;\n", native_type(self.api, item));
        self.arguments.push("&result".into());
        self.arguments.extend(sized.then(|| format!("(nuint)sizeof({ty})")));
        let mut result = from_native(item, "result");
        if presence == Presence::IfFound {
            self.before += "byte found;\n";
            self.arguments.push("&found".into());
            (ty, result) = (format!("{ty}?"), format!("found != 0 ? {result} : ({ty}?)null"));
        }
        let keep = if has_text(self.api, item) { "result.KeepTexts();\n" } else { "" };
        let body = self.body("call.Check({});", &format!("{keep}return {result};\n"));
        self.public(&format!("{ty} {name}"), &body)
    }

    /// The list is written into the game's span. One with a length of its own may grow an array instead.
    fn list(mut self, name: &str, member: &Member, sized: bool, length: Length) -> String {
        let (ty, native) = (public_type(&member.ty), native_type(self.api, &member.ty));
        let head = format!("Span<{ty}> {name}");
        let forward = |(ty, name): &(String, String)| {
            format!("{}{name}, ", if ty.starts_with("in ") { "in " } else { "" })
        };
        let forwarded: String = self.parameters.iter().map(forward).collect();
        self.parameters.push((format!("Span<{ty}>"), "into".into()));
        self.fixed += &format!("fixed ({ty}* items = into)\n");
        self.arguments.push(format!("({native})items"));
        self.arguments.extend(sized.then(|| format!("(nuint)sizeof({ty})")));
        self.arguments.push("(nuint)into.Length".into());
        if length == Length::Exact {
            return self.public(&head, &self.body("call.Check({});", "return into;\n"));
        }
        self.before += "nuint listed;\n";
        self.arguments.push("&listed".into());
        let keep = match has_text(self.api, &member.ty) {
            true => {
                "for (int i = 0; i < Math.Min((int)listed, into.Length); i++) into[i].KeepTexts();\n"
            }
            false => "",
        };
        if length == Length::AtMost {
            let result = format!("{keep}return into.Slice(0, (int)listed);\n");
            return self.public(&head, &self.body("call.Check({});", &result));
        }

        let fill = |rest: &str| format!("Fill{name}({forwarded}{rest})");
        let checked = "call.Check({}, listed, into.Length, mayBeShort);";
        let body = self.body(checked, &format!("{keep}return checked((int)listed);\n"));
        let private = format!(
            "\n{}int Fill{name}({}, bool mayBeShort)\n{{\n{body}}}\n",
            self.modifiers,
            self.declared()
        );
        let into_span = format!("return into.Slice(0, {});\n", fill("into, false"));
        let into_span = self.public(&head, &into_span);
        self.parameters.pop();
        self.parameters.push((format!("ref {ty}[]"), "buffer".into()));
        let into_array = format!(
            "int listed;
            do listed = {};
            while (Native.Grew(ref buffer, listed));
            return buffer.AsSpan(0, listed);\n",
            fill("buffer, true")
        );
        into_span + &self.public(&head, &into_array) + &private
    }

    /// `check` is the statement around the C function, for which `{}` stands.
    fn body(&self, check: &str, after: &str) -> String {
        let Self { function, before, fixed, arguments, .. } = self;
        let call =
            check.replace("{}", &format!("Native.{}({})", function.name, arguments.join(", ")));
        let call = if fixed.is_empty() { call } else { format!("{fixed}{{\n{call}\n}}") };
        format!("using Call call = Call.Begin();\n{before}{call}\n{after}")
    }

    fn declared(&self) -> String {
        let parameters = self.parameters.iter().map(|(ty, name)| format!("{ty} {name}"));
        parameters.collect::<Vec<_>>().join(", ")
    }

    /// `head` is the type of its result and its name.
    fn public(&self, head: &str, body: &str) -> String {
        let definitions = self.parameters.iter().filter(|(ty, _)| ty.starts_with("in "));
        let doc = definitions.fold(self.function.doc.clone(), |doc, (_, name)| {
            doc.replace(&format!("`{name}` may be NULL"), &format!("`{name}` may be default"))
        });
        let doc = summary(self.api, &doc);
        format!("\n{doc}public {}{head}({})\n{{\n{body}}}\n", self.modifiers, self.declared())
    }
}
