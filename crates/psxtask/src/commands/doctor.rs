//! `doctor`: the tools that are found and missing.

use anyhow::Result;
use psxtask_pipeline::doctor;

use crate::tools::{Probe, Tool, instructions};
use crate::ui::Message;
use crate::{Context, Game, play};

const OTHER_SYSTEMS: &str = "\
On macOS: `xcode-select --install` gives libclang, and `brew install make` gives Make. Put a
  mipsel-none-elf GCC on PATH or set `toolchain_prefix`, and set `emulator_core` to the Beetle PSX core
  that RetroArch downloads.
On Windows: run `wsl --install -d Debian`, install Rust in it, keep the game in its own file system
  (not under /mnt/c), and use --install there. WSLg shows the window.";

/// Fails if a tool that building or playing needs is missing.
pub fn run(cx: &Context) -> Result<()> {
    let game = cx.game_if_any()?;
    let mut probes = probe(game.as_ref())?;
    if cx.host.install {
        cx.host.provide(&missing(&probes, |_| true))?;
        probes = probe(game.as_ref())?;
    }
    for Probe { tool, found, required } in &probes {
        let line = match found {
            Some(found) => format!("found    {}: {found}", tool.name),
            None => format!(
                "missing  {}{}\n         {}",
                tool.name,
                if *required { "" } else { " (optional)" },
                instructions(&[tool])
            ),
        };
        let (name, found, required) = (tool.name, found.as_deref(), *required);
        cx.ui.result_or_json(line, &Message::Tool { name, found, required });
    }
    cx.ui.result(format_args!("\n{OTHER_SYSTEMS}"));
    cx.host.provide(&missing(&probes, |probe| probe.required))
}

fn missing(probes: &[Probe], matters: impl Fn(&Probe) -> bool) -> Vec<&'static Tool> {
    probes
        .iter()
        .filter(|probe| probe.found.is_none() && matters(probe))
        .map(|probe| probe.tool)
        .collect()
}

fn probe(game: Option<&Game>) -> Result<Vec<Probe>> {
    let mut probes = doctor::probe(game)?;
    probes.extend(play::probe(game));
    Ok(probes)
}
