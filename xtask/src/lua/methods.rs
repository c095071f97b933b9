//! Writes a Lua function for each function of the description.

use super::declarations::{Way, annotation, is_offered, list_annotation, reworded, type_name};
use crate::api::{Api, Function, Handle, Input, Length, Member, Output, Presence, Receiver};
use crate::api::{Type, stem};
use crate::shell::Result;

/// A Lua function as it is put together.
#[derive(Default)]
struct Method {
    /// The name and the annotation of each Lua parameter.
    parameters: Vec<(String, String)>,
    /// Statements that fill in the arguments that the caller left out.
    defaults: Vec<String>,
    /// Statements between the start of the call and the C function.
    before: Vec<String>,
    /// The expressions that are passed to the C function.
    arguments: Vec<String>,
    /// The size of an item, if the result is a list that may outgrow its buffer.
    growing: Option<String>,
    /// The expression that is returned, and its annotation.
    result: Option<(String, String)>,
}

/// Writes every class with its methods, and the module's own functions.
pub(super) fn write(api: &Api) -> Result<String> {
    let mut code = String::new();
    for Handle { name, doc } in api.handles().filter(|handle| is_offered(&handle.name)) {
        let (class, stem) = (name.trim_start_matches("Bolas"), stem(name));
        code += &format!(
            "\n---{}\n---@class bolas.{class}: bolas.Handle\n\
             local {class} = handles.class({name:?}, \"bolas_{stem}_destroy\")\n",
            reworded(doc)
        );
    }
    let default = api.constants.iter().find(|constant| constant.name == "BOLAS_DEFAULT");
    let default = &default.ok_or("the C library has no BOLAS_DEFAULT")?.value;
    let is_method = |it: &&Function| {
        let has_types = it.parameters.iter().all(|parameter| is_offered(&type_name(parameter)));
        it.can_fail() && has_types && !it.name.ends_with("_def_init")
    };
    for function in api.functions.iter().filter(is_method) {
        code += &method(function, default)?;
    }
    Ok(code)
}

/// `default` is the number that means "not given".
fn method(function: &Function, default: &str) -> Result<String> {
    let signature = function.signature()?;
    let mut method = Method::default();
    let (name, begin) = method.receiver(signature.receiver, &function.name);
    for (member, input) in signature.inputs {
        method.input(member, input, default);
    }
    if let Some((member, output)) = signature.output {
        method.arguments.push("memory.result.pointer".into());
        match output {
            Output::Handle => method.handle(member, signature.receiver),
            Output::Value { sized, presence } => method.value(member, sized, presence),
            Output::List { sized, length } => method.list(function, member, sized, length),
        }
    }
    Ok(method.source(function, &name, &begin))
}

impl Method {
    /// Returns the function's name in Lua, and the statement that begins the call.
    fn receiver(&mut self, receiver: Receiver<'_>, c_name: &str) -> (String, String) {
        let short = c_name.trim_start_matches("bolas_");
        match receiver {
            Receiver::Handle(handle) => {
                self.arguments.push("pointer".into());
                let own = short.strip_prefix(&(stem(handle) + "_"));
                let own = own.or(short.strip_prefix("flight_")).unwrap_or(short);
                let name = format!("{}:{own}", handle.trim_start_matches("Bolas"));
                (name, format!("local pointer, dimension = call.begin({handle:?}, self)"))
            }
            Receiver::Dimension => {
                self.parameters.push(("dimension".into(), "integer".into()));
                self.arguments.push("dimension".into());
                let made = short.strip_suffix("_create");
                let name = made.map_or(short.into(), |made| format!("new_{made}"));
                (format!("bolas.{name}"), "call.begin_in(dimension)".into())
            }
            Receiver::None => (format!("bolas.{short}"), "local dimension = 3".into()),
        }
    }

    fn input(&mut self, member: &Member, input: Input, default: &str) {
        // `end` is a keyword in Lua.
        let name = if member.name == "end" { "end_" } else { &member.name };
        let (item, kind) = (type_name(member), annotation(member, Way::In));
        let value = format!("write.value({item:?}, {name}, {:?}, dimension)", member.name);
        let (argument, kind) = match input {
            Input::Value if member.ty == Type::Bool => (value, kind + "?"),
            Input::Value => (value, kind),
            Input::Nullable => (format!("{name} and {value} or nil"), kind + "?"),
            Input::Defaulted => {
                self.defaults.push(format!("{name} = {name} or {default}"));
                (value, kind + "?")
            }
            Input::List if *member.ty.base() == Type::Void => {
                (format!("write.bytes({name}, {name:?})"), kind)
            }
            Input::List => (
                format!("write.list({item:?}, {name}, {name:?}, dimension)"),
                list_annotation(member, Way::In),
            ),
            Input::Refilled => {
                let dimension = "type(self) == \"table\" and self.dimension or 2";
                let made = format!("bolas.new_{}({dimension})", stem(&item));
                self.defaults.push(format!("{name} = {name} or {made}"));
                self.result = Some((name.into(), kind.clone()));
                (value, kind + "?")
            }
        };
        self.arguments.push(argument);
        self.parameters.push((name.into(), kind));
    }

    /// Returns a handle. One that comes from a method keeps its owner alive.
    fn handle(&mut self, member: &Member, receiver: Receiver<'_>) {
        let owner = if matches!(receiver, Receiver::Handle(_)) { ", self" } else { "" };
        let handle = format!("handles.adopt({:?}, dimension{owner})", type_name(member));
        self.result = Some((handle, annotation(member, Way::Out)));
    }

    /// Returns one value. A struct is written into the caller's table, if it passes one.
    fn value(&mut self, member: &Member, sized: bool, presence: Presence) {
        let (item, kind) = (type_name(member), annotation(member, Way::Out));
        self.arguments.extend(sized.then(|| item_size(member)));
        let read = if let Type::Struct(_) = member.ty.base() {
            self.parameters.push(("out".into(), "table?".into()));
            self.before.push(format!("memory.result:reserve({})", item_size(member)));
            format!("read.value({item:?}, out)")
        } else {
            format!("read.value({item:?})")
        };
        self.result = Some(match (presence, member.ty.base()) {
            (Presence::IfFound, _) => {
                self.arguments.push("memory.extra.pointer".into());
                (format!("call.found() and {read} or nil"), kind + "?")
            }
            (Presence::OnRequest, Type::Struct(_)) => (format!("out and {read}"), kind + "?"),
            _ => (read, kind),
        });
    }

    /// Returns a list, or a string if the items are bytes.
    fn list(&mut self, function: &Function, member: &Member, sized: bool, length: Length) {
        let size = item_size(member);
        self.arguments.extend(sized.then(|| size.clone()));
        if length == Length::Own {
            self.arguments.push(format!("call.capacity({size})"));
            self.growing = Some(size);
        } else {
            self.parameters.push(("count".into(), "integer".into()));
            self.before.push(format!("write.room(count, {size})"));
            self.arguments.push("count".into());
        }
        let count = if length == Length::Exact {
            "count"
        } else {
            self.arguments.push("memory.extra.pointer".into());
            "call.count()"
        };
        if *member.ty.base() == Type::Void {
            let bytes = format!("ffi.string(memory.result.pointer, {count})");
            self.result = Some((bytes, annotation(member, Way::Out)));
            return;
        }
        // Normals have three parts in 2D too.
        let width = if function.name.ends_with("_normals") { "3" } else { "dimension" };
        self.parameters.push(("out".into(), "table?".into()));
        self.result = Some((
            format!("read.list({:?}, {count}, {width}, out)", type_name(member)),
            list_annotation(member, Way::Out),
        ));
    }

    fn source(self, function: &Function, name: &str, begin: &str) -> String {
        let mut code = format!("\n---{}\n", reworded(&function.doc));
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

/// The Lua expression for the size in bytes of what a parameter points to.
fn item_size(member: &Member) -> String {
    match member.ty.base() {
        Type::Void => "1".into(),
        _ => format!("types.{}.size", type_name(member)),
    }
}
