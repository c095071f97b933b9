//! Writes a class for each handle, and `Library` for what belongs to none.

use super::methods;
use super::syntax::{class, constant, is_lent, method, summary};
use crate::api::{Api, Function, Handle, stem};
use crate::shell::Result;

pub(super) fn write(api: &Api) -> Result<String> {
    let classes = api.handles().map(|handle| write_one(api, handle));
    Ok(library(api)? + &classes.collect::<Result<String>>()?)
}

fn methods_of(api: &Api, owner: &str) -> Result<String> {
    let is_method = |it: &&Function| it.can_fail() && !it.name.ends_with("_def_init");
    let mut code = String::new();
    for function in api.functions.iter().filter(is_method) {
        if method(function)?.0 == owner {
            code += &methods::write(api, function)?;
        }
    }
    Ok(code)
}

fn library(api: &Api) -> Result<String> {
    let constants = api.constants.iter().map(|it| {
        let (doc, name, value) = (summary(api, &it.doc), constant(it), &it.value);
        match value.parse::<u32>() {
            Ok(_) => format!("\n{doc}public const int {name} = unchecked((int){value});\n"),
            Err(_) => format!("\n{doc}public const double {name} = {value};\n"),
        }
    });
    Ok(format!(
        "
        /// <summary>The library as a whole.</summary>
        public static unsafe class Library
        {{
        /// <summary>The native library's version, such as \"0.1.0\".</summary>
        public static string Version => Native.Read(Native.bolas_version());
        {}{}}}
        ",
        constants.collect::<String>(),
        methods_of(api, "Library")?
    ))
}

fn write_one(api: &Api, handle: &Handle) -> Result<String> {
    let (doc, name) = (summary(api, &handle.doc), class(&handle.name));
    let methods = methods_of(api, name)?;
    // C# keeps a `ref struct` on the stack, so a game cannot use one after its callback has returned.
    if is_lent(api, &handle.name) {
        return Ok(format!(
            "
            {doc}public readonly unsafe ref struct {name}
            {{
            readonly IntPtr handle;

            internal {name}(IntPtr handle) => this.handle = handle;
            {methods}}}
            "
        ));
    }
    Ok(format!(
        "
        {doc}public sealed unsafe class {name} : Handle
        {{
        internal {name}() {{ }}

        private protected override void Destroy() => Native.bolas_{}_destroy(handle);
        {methods}}}
        ",
        stem(&handle.name)
    ))
}
