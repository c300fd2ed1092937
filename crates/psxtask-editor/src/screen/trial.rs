//! What an MCP client does with the game.

use anyhow::{Result, ensure};
use psxtask_debugger::{Debugger, Motion, Reason};
use psxtask_emu::Pad;
use serde::Serialize;
use serde_json::Value as Json;

use super::output::Output;
use crate::mcp::Play;

#[derive(Serialize)]
pub struct Report {
    tick: u32,
    log: Vec<String>,
    /// A crash, a failed assertion or a breakpoint that came before the last tick.
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped_by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<Json>,
}

/// Gives the screenshot too, as a PNG, if it is asked for.
pub fn play(debugger: &mut Debugger, play: &Play, output: &Output) -> Result<(Report, Vec<u8>)> {
    ensure!(play.ticks <= Play::MAX_TICKS, "one call runs at most {} ticks", Play::MAX_TICKS);
    let mut pads = [Pad::default(); 2];
    ensure!(play.hold.len() <= pads.len(), "the console has two ports");
    for (pad, words) in pads.iter_mut().zip(&play.hold) {
        *pad = words.parse()?;
    }
    let mut stop = debugger.pause()?;
    if let Some(tick) = play.rewind_to {
        ensure!(tick <= *debugger.ticks().end(), "the game has not been at tick {tick} yet");
        stop = debugger.run(Motion::ToTick { tick })?;
    }
    if play.ticks > 0 {
        debugger.hold(pads)?;
        stop = debugger.run(Motion::Ticks { count: play.ticks })?;
    }
    let stopped_by = matches!(stop.reason, Reason::Crash | Reason::Fault | Reason::Breakpoint)
        .then_some(stop.text);
    let image = if play.screenshot { debugger.picture()?.encode_png()? } else { Vec::new() };
    let state =
        if play.state { Some(serde_json::from_str(&debugger.state()?.dump())?) } else { None };
    Ok((Report { tick: stop.moment.tick, log: output.take_log(), stopped_by, state }, image))
}
