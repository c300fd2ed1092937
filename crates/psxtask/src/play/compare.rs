//! `compare`: runs one recording in two modes.

use anyhow::{Result, bail};
use camino::Utf8PathBuf;
use epok_model::Mode;
use psxtask_emu::Difference;
use psxtask_player::{Divergence, compare, read_recording};

use crate::Context;

#[derive(clap::Args)]
pub struct Args {
    /// The recording, as `play --record` writes it
    #[arg(long, value_name = "FILE", required_unless_present = "frames")]
    input: Option<Utf8PathBuf>,
    /// How many ticks to compare [default: as many as the recording has]
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// The first mode
    #[arg(default_value = "native_cpp", requires = "second")]
    first: Mode,
    /// The second mode
    #[arg(default_value = "vm_bytecode")]
    second: Mode,
}

pub fn run(cx: &Context, args: &Args) -> Result<()> {
    let input = args.input.as_deref().map(read_recording).transpose()?.unwrap_or_default();
    let ticks = args.frames.unwrap_or(input.last_tick());
    let &Args { first, second, .. } = args;
    if let Some(Divergence { tick, difference }) = compare(cx, [first, second], &input, ticks)? {
        let Difference { subject, values: [a, b] } = difference;
        bail!("the modes differ on tick {tick}: {subject} is {a} in {first} and {b} in {second}");
    }
    cx.ui.result(format_args!("{first} and {second} agree on all {ticks} ticks"));
    Ok(())
}
