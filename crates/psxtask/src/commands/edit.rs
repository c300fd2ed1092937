//! `edit` and `mcp`.

use anyhow::{Result, ensure};
use psxtask_editor::{Access, MCP_PORT, Options};
use psxtask_pipeline::new::Origin;

use crate::Context;

#[derive(clap::Args)]
pub struct Args {
    /// The port to listen on, at the loopback address [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Also serve MCP over HTTP, on this port [default: 7420]
    #[arg(long, value_name = "PORT")]
    mcp: Option<Option<u16>>,
}

pub fn run(cx: &Context, args: Args) -> Result<()> {
    ensure!(!cx.locked, "the editor changes the game's files, which --locked forbids");
    let origin = Origin::of_sources(env!("CARGO_MANIFEST_DIR").into());
    let mcp_port = args.mcp.map(|port| port.unwrap_or(MCP_PORT));
    psxtask_editor::serve(
        cx,
        Options { port: args.port.unwrap_or(0), origin, mcp_port },
        |url, mcp| {
            cx.ui.result(url);
            if let Some(Access { url, token_file, .. }) = mcp {
                cx.ui.result(url);
                cx.ui.status("Serving", format_args!("MCP, with the bearer token in {token_file}"));
            }
            cx.ui.status("Serving", "the editor, until Ctrl-C");
            if !args.no_open && open::that_detached(url).is_err() {
                cx.ui.warn("no browser could be started, so open that address yourself");
            }
        },
    )
}

pub fn mcp(cx: &Context) -> Result<()> {
    ensure!(!cx.locked, "the tools change the game's files, which --locked forbids");
    psxtask_editor::serve_mcp(cx)
}
