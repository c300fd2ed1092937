//! What an MCP client does with the game.

use anyhow::{Result, ensure};
use psxtask_emu::{Crash, Pace, Pad};
use psxtask_player::Player;
use serde::Serialize;
use serde_json::Value as Json;

use crate::mcp::Play;

#[derive(Serialize)]
pub struct Report {
    tick: u32,
    pub log: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    crash: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<Json>,
}

/// Gives the screenshot too, as a PNG, if it is asked for.
pub fn play(player: &mut Player, play: &Play) -> Result<(Report, Vec<u8>)> {
    ensure!(play.ticks <= Play::MAX_TICKS, "one call runs at most {} ticks", Play::MAX_TICKS);
    ensure!(play.hold.len() <= 2, "the console has two ports");
    let pads: Vec<Pad> = play.hold.iter().map(|words| words.parse()).collect::<Result<_>>()?;
    for port in 0..2 {
        player.session().hold(port, pads.get(port).copied().unwrap_or_default());
    }
    match player.step(play.ticks, Pace::Hurried) {
        Err(error) if !error.is::<Crash>() => return Err(error),
        _ => {}
    }
    let session = player.session();
    let image = if play.screenshot { session.picture()?.encode_png()? } else { Vec::new() };
    let state =
        if play.state { Some(serde_json::from_str(&session.state()?.dump())?) } else { None };
    let crash = session.crash().map(ToString::to_string);
    Ok((Report { tick: session.ticks(), log: Vec::new(), crash, state }, image))
}
