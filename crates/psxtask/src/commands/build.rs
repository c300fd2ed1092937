//! `psx`, `check`, `ide` and `clean`.

use anyhow::{Result, ensure};
use epok_model::Severity;
use psxtask_pipeline::{Build, ide};

use crate::ui::Message;
use crate::{Context, play};

#[derive(clap::Args)]
pub struct Args {
    /// Leave out logging and checks
    #[arg(long)]
    release: bool,
    /// Say which input made each task run
    #[arg(long)]
    explain: bool,
    /// Show how long each task took
    #[arg(long)]
    timings: bool,
}

pub fn psx(cx: &Context, args: Args) -> Result<()> {
    let game = cx.game_to_build()?;
    if args.explain {
        cx.ui.explain();
    }
    let run = || Build::new(cx, &game).release(args.release).run();
    let built = if args.timings { cx.ui.with_timings(run) } else { run() }?;
    let artifact = Message::Artifact {
        game: &game.name,
        executable: &built.exe,
        elf: &built.elf,
        description: &built.description,
        disc: built.cue.as_deref(),
        fresh: built.fresh,
        tools: &built.versions,
    };
    cx.ui.result_or_json(&built.exe, &artifact);
    Ok(())
}

#[derive(clap::Args)]
pub struct CheckArgs {
    /// Fail if there is a warning
    #[arg(long)]
    deny_warnings: bool,
}

pub fn check(cx: &Context, args: CheckArgs) -> Result<()> {
    let game = cx.game()?;
    let found = cx.check(&game)?;
    cx.ui.diagnostics(&found);
    let warnings = found.list.iter().filter(|it| it.severity == Severity::Warning).count();
    ensure!(!args.deny_warnings || warnings == 0, "--deny-warnings forbids the {warnings} above");
    cx.ui.status("Checked", &game.name);
    Ok(())
}

pub fn ide(cx: &Context) -> Result<()> {
    let game = cx.game()?;
    ide::write(cx, &game, &play::debug_elf(&game))?.iter().for_each(|path| cx.ui.result(path));
    // The rest is of use without it, and in other editors.
    match ide::package_extension(&cx.host) {
        Ok(vsix) => {
            cx.ui.result(&vsix);
            cx.ui.status("Packaged", "the extension; give that path to `code --install-extension`");
        }
        Err(error) => cx.ui.warn(format_args!("the VS Code extension is not packaged: {error:#}")),
    }
    Ok(())
}

pub fn clean(cx: &Context) -> Result<()> {
    cx.ui.status("Cleaned", cx.clean()?);
    Ok(())
}
