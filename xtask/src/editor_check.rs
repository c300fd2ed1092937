//! `cargo xtask editor-check`: the editor definitions, judged by the real Lua language server.

use std::collections::BTreeMap;

use anyhow::{Context as _, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use psxtask::tools::find_program;
use psxtask_testkit::{Game, repository};
use serde_json::Value;
use xshell::{Shell, cmd};

/// Each line that the server must flag ends in the diagnostic's code.
const MISTAKES: &str = include_str!("editor_check.lua");

#[derive(clap::Args)]
pub struct Args {
    /// The lua-language-server to run, if it is not on PATH
    #[arg(long, value_name = "PROGRAM")]
    server: Option<Utf8PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let server = args.server.or_else(|| find_program("lua-language-server")).context(
        "lua-language-server is not on PATH; install it (conda-forge has it), or give --server",
    )?;
    let tool: Utf8PathBuf = std::env::current_exe()?.try_into()?;

    let mut complaints = 0;
    // An example is checked where it is, since it may need this xtask's tasks for it.
    for example in folders_in("examples")? {
        let (shell, root) = (Shell::new()?, repository().join(&example));
        cmd!(shell, "{tool} check -q --manifest-path {root}/Cargo.toml").quiet().run()?;
        complaints += list(&example, diagnose(&server, &root)?);
    }
    // The conformance games use the corners of the language.
    for folder in folders_in("crates/psxtask-tests/tests/games")? {
        let game = Game::copy_of(&tool, &folder);
        game.run(&["check"]).succeeded();
        complaints += list(&folder, diagnose(&server, game.root())?);
    }
    ensure!(complaints == 0, "the server finds fault with valid scripts");

    // The script is added after `check`, which would refuse it.
    let game = Game::copy_of(&tool, "examples/lua-scripting");
    game.run(&["check"]).succeeded();
    game.write("assets/scripts/Mistakes.lua", MISTAKES);
    let found = diagnose(&server, game.root())?;
    let found: Vec<_> = found.iter().map(|each| (each.line, each.code.as_str())).collect();
    let marked = |(line, text): (u64, &'static str)| Some((line, text.split_once(" -- ")?.1));
    let expected: Vec<_> = (1..).zip(MISTAKES.lines()).filter_map(marked).collect();
    ensure!(found == expected, "the server flags {found:?}, but the mistakes are {expected:?}");
    println!("deliberate mistakes: all {} flagged", expected.len());
    Ok(())
}

/// By their paths from the repository's root.
fn folders_in(parent: &str) -> Result<Vec<String>> {
    let folders = Shell::new()?.read_dir(repository().join(parent))?;
    let names = folders.iter().filter_map(|folder| folder.file_name());
    Ok(names.map(|name| format!("{parent}/{}", name.display())).collect())
}

/// Prints a game's findings, and gives their number.
fn list(game: &str, findings: Vec<Finding>) -> usize {
    println!("{game}: {} findings", findings.len());
    for Finding { file, line, code, message } in &findings {
        println!("  {file}:{line}: {code}: {message}");
    }
    findings.len()
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Finding {
    file: String,
    line: u64,
    code: String,
    message: String,
}

/// All that the server reports in a game's folder, short of hints such as an unused parameter.
fn diagnose(server: &Utf8Path, root: &Utf8Path) -> Result<Vec<Finding>> {
    let shell = Shell::new()?;
    let scratch = shell.create_temp_dir()?;
    let [log, meta, report] = ["log", "meta", "report.json"].map(|name| scratch.path().join(name));
    let check = cmd!(shell, "{server} --check={root} --checklevel=Information --check_format=json")
        .args([format!("--check_out_path={}", report.display())])
        .args([format!("--logpath={}", log.display()), format!("--metapath={}", meta.display())]);
    // The status is a failure whenever there are findings.
    let output = check.quiet().ignore_status().output()?;
    let report = shell.read_file(report).with_context(|| {
        format!("{server} wrote no report:\n{}", String::from_utf8_lossy(&output.stderr))
    })?;
    // An empty Lua table is written as a list.
    let files: BTreeMap<String, Vec<Value>> =
        if report.trim() == "[]" { BTreeMap::new() } else { serde_json::from_str(&report)? };

    let mut findings = Vec::new();
    for (uri, diagnostics) in files {
        let file = uri.split_once(root.as_str()).map_or(&*uri, |(_, file)| file);
        let text = |value: &Value| value.as_str().unwrap_or_default().replace('\n', " ");
        findings.extend(diagnostics.iter().map(|diagnostic| Finding {
            file: file.trim_start_matches('/').to_owned(),
            line: diagnostic["range"]["start"]["line"].as_u64().unwrap_or_default() + 1,
            code: text(&diagnostic["code"]),
            message: text(&diagnostic["message"]),
        }));
    }
    findings.sort();
    Ok(findings)
}
