//! `cargo xtask release-check`: psxtask as users get it, far from this checkout.

use std::collections::BTreeSet;

use anyhow::{Context as _, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use psxtask_testkit::repository;
use serde_json::Value;
use xshell::{Shell, cmd};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The largest crate that the public registry takes.
const MAX_CRATE_BYTES: u64 = 10 << 20;

pub fn run() -> Result<()> {
    let shell = Shell::new()?;
    let crates = package(&shell)?;
    cmd!(shell, "cargo check --package build-script").run()?;
    let temporary = shell.create_temp_dir()?;
    let place = Utf8PathBuf::try_from(temporary.path().canonicalize()?)?;
    shell.change_dir(&place);
    // One target folder and one profile, so that other people's crates are compiled once.
    shell.set_var("CARGO_TARGET_DIR", repository().join("target/release-check"));
    shell.set_var("CARGO_PROFILE_DEV_DEBUG", "false");

    let mut patches = Vec::new();
    for (name, archive) in &crates {
        cmd!(shell, "tar -xzf {archive}").quiet().run()?;
        let folder = Value::from(place.join(format!("{name}-{VERSION}")).as_str());
        patches.push(format!("--config=patch.crates-io.{name}.path={folder}"));
    }
    cmd!(shell, "cargo install --debug --root packaged --path psxtask-{VERSION} {patches...}")
        .quiet()
        .run()?;
    let packaged = place.join("packaged/bin/psxtask");
    make_a_game(&shell, &packaged, "Packaged (é) #1", &format!("psxtask-{VERSION}\" }}"))?;

    // The templates outlive the sources, which Cargo clears away in time.
    let url = format!("file://{}", repository());
    shell.remove_path(format!("psxtask-{VERSION}"))?;
    for template in ["shooter", "platformer", "blueprints", "adventure"] {
        cmd!(shell, "{packaged} new {template} --template {template} --git {url}").run()?;
        cmd!(shell, "{packaged} psx --manifest-path {template}/Cargo.toml").run()?;
    }

    cmd!(shell, "cargo install --debug --root cloned --git {url} psxtask").run()?;
    make_a_game(&shell, &place.join("cloned/bin/psxtask"), "Cloned (é) #2", &url)
}

/// Starts a game with an installed tool, and then uses only the game's own xtask.
fn make_a_game(shell: &Shell, tool: &Utf8Path, folder: &str, dependency: &str) -> Result<()> {
    cmd!(shell, "{tool} new {folder}").run()?;
    let _inside = shell.push_dir(folder);
    ensure!(shell.read_file("Cargo.toml")?.contains(dependency), "it does not use {dependency}");

    cmd!(shell, "cargo xtask psx").run()?;
    cmd!(shell, "cargo build").run()?;
    let again = cmd!(shell, "cargo xtask psx --explain").read_stderr()?;
    ensure!(again.contains(" Fresh "), "`cargo build` made work for the xtask:\n{again}");
    let again = cmd!(shell, "cargo build --workspace").read_stderr()?;
    ensure!(!again.contains("Compiling"), "the xtask made work for `cargo build`:\n{again}");

    cmd!(shell, "cargo xtask play --headless --frames 60 --dump-state state.json").run()?;
    let state: Value = serde_json::from_str(&shell.read_file("state.json")?)?;
    ensure!(state["actors"][1]["rotation"][1] == 60, "the cube did not turn: {state}");
    // MCP's server is built from what the package holds, as the editor's is.
    let ping = r#"{"jsonrpc":"2.0","id":1,"method":"ping"}"#;
    let answer = cmd!(shell, "cargo xtask mcp").stdin(ping).read()?;
    ensure!(answer.contains(r#""result""#), "`mcp` answered {answer}");
    Ok(cmd!(shell, "cargo test").run()?)
}

/// Packages the published crates without compiling them, and checks that each holds its files.
/// Returns their names and archives.
pub fn package(shell: &Shell) -> Result<Vec<(String, Utf8PathBuf)>> {
    let _inside = shell.push_dir(repository());
    let metadata = cmd!(shell, "cargo metadata --no-deps --format-version=1").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let text = |value: &Value| value.as_str().map(str::to_owned).context("Cargo's metadata is odd");
    let archives = Utf8PathBuf::from(text(&metadata["target_directory"])?).join("package");
    let packages = metadata["packages"].as_array().into_iter().flatten();
    let published: Vec<&Value> = packages.filter(|package| package["publish"].is_null()).collect();
    let names =
        published.iter().map(|package| text(&package["name"])).collect::<Result<Vec<_>>>()?;

    let chosen = names.iter().map(|name| format!("--package={name}"));
    cmd!(shell, "cargo package --quiet --no-verify --exclude-lockfile --allow-dirty {chosen...}")
        .quiet()
        .run()?;
    let mut crates = Vec::new();
    for (name, package) in names.into_iter().zip(published) {
        let archive = archives.join(format!("{name}-{VERSION}.crate"));
        ensure!(archive.metadata()?.len() <= MAX_CRATE_BYTES, "{archive} is too large to publish");
        let _inside =
            shell.push_dir(Utf8Path::new(&text(&package["manifest_path"])?).with_file_name(""));
        check_contents(shell, &archive)?;
        crates.push((name, archive));
    }
    Ok(crates)
}

/// Cargo silently leaves out some files, such as a folder that has a `Cargo.toml`.
fn check_contents(shell: &Shell, archive: &Utf8Path) -> Result<()> {
    let listing = cmd!(shell, "tar -tzf {archive}").read()?;
    let packed: BTreeSet<&Utf8Path> = listing
        .lines()
        .flat_map(|line| {
            Utf8Path::new(line.split_once('/').map_or("", |parts| parts.1)).ancestors()
        })
        .collect();
    for file in cmd!(shell, "git ls-files -z :!tests").read()?.split_terminator('\0') {
        ensure!(packed.contains(Utf8Path::new(file)), "{archive} lacks {file}");
    }
    Ok(())
}
