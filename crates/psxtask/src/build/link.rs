//! Linking, and publishing the executable once it has passed its checks.

use std::fs;

use anyhow::{Result, anyhow, bail};
use camino::{Utf8Path, Utf8PathBuf};
use psxtask_graph::{Digest, Processes, Task};
use serde_json::json;

use super::compile::{RULES, object_of};
use super::generate::DESCRIPTION;
use super::make::{self, Make, Tools};
use super::{Session, Staged, executable, published};
use crate::Ui;
use crate::toolchain::Versions;

/// The linker's output in the stage. It gets a name that looks runnable only when it is published.
pub const LINKED: &str = "obj/linked";

/// A Make that is ready to link the stage.
pub fn prepare(ui: &Ui, tools: Tools, processes: &Processes, stage: &Utf8Path) -> Result<Make> {
    Ok(Make::start(ui, tools.toolchain, processes, stage)?.load(&[("ELF", LINKED)]))
}

pub fn link(
    session: &mut Session,
    tools: Tools,
    staged: &Staged,
    mut prepared: Option<Make>,
) -> Result<()> {
    let Staged { parts, assets, .. } = staged;
    let Tools { toolchain, identity } = tools;
    let (ui, stage) = (&session.cx.ui, session.stage.as_path());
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
        let processes = jobs[0].processes();
        let mut make = prepared.take().map_or_else(|| prepare(ui, tools, processes, stage), Ok)?;
        let outcome = make.begin(LINKED).finish(|_| {})?;
        if outcome.code != Some(0) {
            // The linker script refuses a program that overflows RAM, but cannot say why it does.
            Make::start(ui, toolchain, processes, stage)?
                .load(&[("ELF", LINKED), ("MORE_LDFLAGS", "-Wl,--noinhibit-exec")])
                .begin(LINKED)
                .finish(|_| {})?;
            let elf = fs::read(&linked).unwrap_or_default();
            let fits =
                executable::Program::parse(&elf).map_or(Ok(()), |program| program.check_memory());
            let (bytes, largest) = (assets.main_ram.total(), assets.main_ram.largest());
            fits.map_err(|error| {
                anyhow!("{error}\nscenes and assets take {bytes} bytes; {largest}")
            })?;
            make::show(ui, &outcome.messages);
            bail!("the program does not link");
        }
        make::show(ui, &outcome.messages);
        Ok(())
    })
}

/// Returns the executable's path.
pub fn publish(session: &mut Session, versions: &Versions) -> Result<Utf8PathBuf> {
    let (game, stage) = (session.game, session.stage.as_path());
    let file = |extension| published(game, stage, extension);
    let (linked, description) = (stage.join(LINKED), stage.join(DESCRIPTION));
    let task = Task::new("check and publish")
        .inputs([&linked, &description])
        .value("the tools", json!(versions));
    let step = task.action(|job| {
        let elf = fs::read(&linked)?;
        let (image, copied) = rayon::join(
            || executable::Program::parse(&elf)?.image(),
            || job.write(file("elf"), &elf),
        );
        let image = copied.and(image)?;
        let receipt = json!({"blake3": Digest::of(&image).to_string(), "settings": game.settings, "tools": versions});
        job.write(file("receipt.json"), format!("{receipt:#}\n"))?;
        job.write(file("json"), fs::read(&description)?)?;
        job.write(file("ps-exe"), image)
    });
    session.graph.run(vec![step])?;
    Ok(file("ps-exe"))
}
