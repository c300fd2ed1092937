//! What `play` prints of the player's events, and adds to `--message-format json`.

use std::sync::Arc;

use camino::Utf8Path;
use psxtask_emu::{Cost, FrameFigures, LogLine, Severity};
use psxtask_player::{Event, Observer};
use serde::Serialize;

use crate::Context;

/// One line of stdout. `docs/play.md` lists them for users.
#[derive(Serialize)]
#[serde(tag = "reason", rename_all = "lowercase")]
pub enum Message<'a> {
    Log {
        severity: Severity,
        text: &'a str,
    },
    Listening {
        address: std::net::SocketAddr,
    },
    Started {
        tick: u32,
    },
    Reloaded {
        tick: u32,
    },
    Restarted {
        tick: u32,
    },
    Paused {
        tick: u32,
    },
    Played {
        video_frames: u32,
        seconds: f64,
        idle_seconds: f64,
    },
    Profile {
        budget: f64,
        #[serde(flatten)]
        frames: FrameFigures,
        stages: &'a [Cost],
        classes: &'a [Cost],
        trace: &'a Utf8Path,
    },
}

pub fn observer(cx: &Context) -> Observer {
    let ui = Arc::clone(&cx.ui);
    Arc::new(move |event| match event {
        Event::Log(LogLine { severity, text }) => {
            ui.json(&Message::Log { severity, text: &text });
            ui.log(text);
        }
        Event::BuildFailed(error) => {
            ui.end_progress();
            ui.report(error);
            ui.status("Waiting", "for the next save");
        }
        Event::CannotWatch(error) => ui.warn(format_args!("{error:#}")),
    })
}
