//! `export`.

use anyhow::Result;
use camino::Utf8PathBuf;
use psxtask_pipeline::export::{Exported, Kind, export};

use crate::Context;
use crate::ui::Message;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write [default: in target/psx/GAME]
    #[arg(long, value_name = "DIR")]
    out: Option<Utf8PathBuf>,
    /// Write a BIN/CUE disc image
    #[arg(long, group = "kind")]
    disc: bool,
    /// Write the classes and the simulation, for a game with its own SDK and main loop
    #[arg(long, group = "kind")]
    library: bool,
    /// Write a folder that plays the game in a browser, and a zip of it
    #[arg(long, group = "kind")]
    web: bool,
}

pub fn run(cx: &Context, args: Args) -> Result<()> {
    let kind = match args {
        Args { disc: true, .. } => Kind::Disc,
        Args { library: true, .. } => Kind::Library,
        Args { web: true, .. } => Kind::Web,
        _ => Kind::Project,
    };
    let Exported { folder, lacks_disc } = export(cx, &cx.game()?, kind, args.out.as_deref())?;
    if lacks_disc {
        cx.ui.warn(
            "this game streams from a disc: the project rebuilds its executable, \
             and `export --disc` gives the image",
        );
    }
    cx.ui.result_or_json(&folder, &Message::Export { kind, folder: &folder });
    Ok(())
}
