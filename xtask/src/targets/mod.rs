//! `test-targets`: the library on other processors and systems, and under C#.

mod emulated;
mod mobile;

use crate::shell::{Result, ask, in_scratch, root, run};
use crate::{csharp, fetch};
use emulated::EMULATED;
use mobile::MOBILE;
use std::path::Path;
use std::process::Command;

const ACTIONLINT: &str = "actionlint=1.7.12";

/// Tests the named parts, or all of them if none is named.
pub(crate) fn test(names: &[&str]) -> Result {
    let known: Vec<_> =
        EMULATED.iter().map(|it| it.name).chain(MOBILE.map(|it| it.0)).chain(["csharp"]).collect();
    if let Some(name) = names.iter().find(|name| !known.contains(name)) {
        return Err(format!("`{name}` is not one of {}", known.join(", ")).into());
    }
    let is_wanted = |name: &str| names.is_empty() || names.contains(&name);
    if is_wanted("csharp") {
        in_scratch("csharp", csharp::test)?;
    }
    for machine in EMULATED.iter().filter(|machine| is_wanted(machine.name)) {
        in_scratch(machine.name, |scratch| machine.test(scratch))?;
    }
    for (name, target) in MOBILE.into_iter().filter(|(name, _)| is_wanted(name)) {
        in_scratch(name, |scratch| mobile::build(target, scratch))?;
    }
    Ok(())
}

/// Checks what needs no build of the library: the workflows, and the C# package's code and format.
pub(crate) fn lint() -> Result {
    let runs = |program: &Path| ask(Command::new(program).arg("-version")).is_some();
    let actionlint = fetch::program("actionlint", (ACTIONLINT, "bin/actionlint"), runs)?;
    run(Command::new(actionlint).current_dir(root()))?;
    in_scratch("csharp", csharp::lint)
}
