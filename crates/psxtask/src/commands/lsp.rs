//! `lsp`.

use anyhow::{Result, ensure};

use crate::{Context, framing};

pub fn run(cx: &Context) -> Result<()> {
    ensure!(!cx.locked, "the server writes the engine's headers in .epok, which --locked forbids");
    let game = cx.game()?;
    // A header may include a file that one of the game's own tasks writes.
    if let Err(error) = cx.run_tasks(&game) {
        cx.ui.report(&error);
    }
    psxtask_lsp::serve_bodies(
        &game.root,
        cx.analysis_options(&game)?,
        framing::bodies(),
        framing::write,
    )
}
