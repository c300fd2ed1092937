//! `new`.

use anyhow::Result;
use camino::Utf8PathBuf;
use clap::builder::PossibleValuesParser;
use psxtask_pipeline::new::{NewGame, Origin, create, template_names};

use crate::Context;

#[derive(clap::Args)]
pub struct Args {
    /// A folder that is empty or does not exist
    dir: Utf8PathBuf,
    /// The game to start from
    #[arg(long, default_value = "cube", value_parser = PossibleValuesParser::new(template_names()))]
    template: String,
    /// Depend on psxtask from this repository
    #[arg(long, value_name = "URL")]
    git: Option<String>,
}

pub fn run(cx: &Context, args: Args) -> Result<()> {
    let origin = match args.git {
        Some(url) => Origin::Git { url, revision: None },
        None => Origin::of_sources(env!("CARGO_MANIFEST_DIR").into())?,
    };
    let NewGame { name, root } = create(&args.dir, &args.template, &origin)?;
    cx.ui.status(
        "Created",
        format_args!("the game `{name}`; in its folder, run `cargo xtask play --install`"),
    );
    if let Origin::Path(path) = &origin {
        cx.ui.status(
            "Note",
            format_args!(
                "it uses psxtask from {path}; --git URL gives a game that others can build"
            ),
        );
    }
    cx.ui.result(root);
    Ok(())
}
