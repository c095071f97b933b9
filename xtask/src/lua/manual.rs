//! Runs the snippets of `docs/lua.md`.

use super::formulas::Cli;
use super::runners::{Language, RUNNERS, is_installed};
use crate::shell::{Result, root, run};
use std::process::Command;

/// Stand-ins for what the Roblox snippet takes from Roblox.
const ROBLOX: &str = "\
local Vector3 = { new = function(x, y, z) return { X = x, Y = y, Z = z } end }
local script, require = { Parent = { Flight = Flight } }, function(module) return module end
";

/// The page's blocks in one language, as one program.
fn blocks(page: &str, language: &str) -> Result<String> {
    let fenced = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let code: String =
        fenced.filter(|(name, _)| name.trim() == language).map(|(_, code)| code).collect();
    if code.is_empty() {
        Err(format!("docs/lua.md has no {language} block").into())
    } else {
        Ok(code)
    }
}

/// The command's folder must hold a fitted `engine.toml`.
pub(super) fn test(cli: &Cli<'_>, luajit: &mut Command) -> Result {
    let page = std::fs::read_to_string(root().join("docs/lua.md"))?;
    std::fs::write(cli.folder.join("manual.lua"), blocks(&page, "lua")?)?;
    run(luajit.arg("manual.lua"))?;

    for line in blocks(&page, "sh")?.lines().filter(|line| line.starts_with("bolas formula")) {
        cli.run(line.trim_start_matches("bolas "))?;
    }
    for (program, language) in RUNNERS.into_iter().filter(|(program, _)| is_installed(program)) {
        let (name, statements) = match language {
            Language::Lua => ("Flight", ROBLOX.to_owned() + &blocks(&page, "luau")?),
            Language::GdScript => ("Grenade", blocks(&page, "gdscript")?),
            Language::CSharp => ("Grenade", blocks(&page, "csharp")?),
        };
        language.run(program, cli.folder, &[name], &statements)?;
        eprintln!("the manual's snippet ran in {program}");
    }
    Ok(())
}
