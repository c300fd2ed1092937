//! Linking, and publishing the executable once it has passed its checks.

use std::fs;

use anyhow::{Result, anyhow, bail};
use camino::Utf8PathBuf;
use epok_model::Settings;
use psxtask_graph::{Digest, Task};
use serde::Serialize;

use super::compile::{RULES, object_of};
use super::generate::DESCRIPTION;
use super::make::{Make, Tools};
use super::{Session, Staged, executable, published};
use crate::toolchain::Versions;

/// The linker's output in the stage. It gets a name that looks runnable only when it is published.
pub const LINKED: &str = "obj/linked";

pub fn link(session: &mut Session, tools: Tools, staged: &Staged) -> Result<()> {
    let Staged { parts, assets, .. } = staged;
    let Tools { toolchain, identity } = tools;
    let (host, stage) = (session.host, session.stage.as_path());
    let linked = stage.join(LINKED);
    let archive = parts.archive.iter().map(|archive| archive.path.clone());
    let task = Task::new("link")
        .inputs(
            parts
                .sources
                .iter()
                .map(|source| object_of(&source.path))
                .chain(archive)
                .map(|path| stage.join(path)),
        )
        .inputs(RULES.iter().chain(&["nugget/psx.ld", "Makefile"]).map(|path| stage.join(path)))
        .inputs(&identity.linkers)
        .output(&linked);

    session.graph.run_batch(Task::new("link"), vec![task], &mut |jobs| {
        let (make, processes) = (Make { host, toolchain, stage }, jobs[0].processes());
        let elf = format!("ELF={LINKED}");
        let outcome = make.run(processes, &[&elf, LINKED], |_| {})?;
        if outcome.code != Some(0) {
            // The linker script refuses a program that overflows RAM, but cannot say why it does.
            make.run(processes, &[&elf, "MORE_LDFLAGS=-Wl,--noinhibit-exec", LINKED], |_| {})?;
            let elf = fs::read(&linked).unwrap_or_default();
            let fits =
                executable::Program::parse(&elf).map_or(Ok(()), |program| program.check_memory());
            let (bytes, largest) = (assets.main_ram.total(), assets.main_ram.largest());
            fits.map_err(|error| {
                anyhow!("{error}\nscenes and assets take {bytes} bytes; {largest}")
            })?;
            outcome.report(host);
            bail!("the program does not link");
        }
        outcome.report(host);
        Ok(())
    })
}

/// `<game>.receipt.json`: what an executable was made with.
#[derive(Serialize)]
struct Provenance<'a> {
    blake3: String,
    settings: &'a Settings,
    tools: &'a Versions,
}

/// Returns the executable's path.
pub fn publish(session: &mut Session, versions: &Versions) -> Result<Utf8PathBuf> {
    let (game, stage) = (session.game, session.stage.as_path());
    let file = |extension| published(game, stage, extension);
    let (linked, description) = (stage.join(LINKED), stage.join(DESCRIPTION));
    let task = Task::new("check and publish")
        .inputs([&linked, &description])
        .value("the tools", format_args!("{versions:?}"));
    let step = task.action(|job| {
        let elf = fs::read(&linked)?;
        let image = executable::Program::parse(&elf)?.image()?;
        job.write(file("elf"), &elf)?;
        let receipt = Provenance {
            blake3: Digest::of(&image).to_string(),
            settings: &game.settings,
            tools: versions,
        };
        job.write(file("receipt.json"), serde_json::to_string_pretty(&receipt)? + "\n")?;
        job.write(file("json"), fs::read(&description)?)?;
        job.write(file("ps-exe"), image)
    });
    session.graph.run(vec![step])?;
    Ok(file("ps-exe"))
}
