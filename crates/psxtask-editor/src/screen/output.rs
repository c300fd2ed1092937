//! What a screen's console sends to the pages, and when.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use psxtask_emu::{Console, Severity, State};
use psxtask_player::{Event, Observer, Player};

use super::{Live, ScreenName, Status};
use crate::clients::Clients;
use crate::protocol::{Notice, Source};
use crate::wire::EVERYONE;

/// How far the game may fall behind the clock and still catch up.
const MAX_LAG: Duration = Duration::from_millis(100);
/// A page that is slow to draw misses frames, and does not fall behind.
const MAX_UNSHOWN_FRAMES: u32 = 2;
const FRAMES_BETWEEN_REPORTS: u32 = 20;
const MAX_UNREAD_LINES: usize = 200;

pub struct Output {
    pub clients: Clients,
    name: ScreenName,
    /// The actors whose values the pages show. With no list, that is all.
    pub watched: Option<Vec<String>>,
    /// The frames that were sent and that no page has drawn yet.
    pub unshown: u32,
    /// When the next video frame should begin.
    pub due: Instant,
    frames: u32,
    unread: Arc<Mutex<VecDeque<String>>>,
}

impl Output {
    pub fn new(name: ScreenName, clients: Clients) -> Output {
        let (watched, unread) = ((name != ScreenName::Interface).then(Vec::new), Arc::default());
        Output { clients, name, watched, unshown: 0, due: Instant::now(), frames: 0, unread }
    }

    /// Shows a video frame that has been run at the real pace. It is true when the state is due too.
    pub fn play(&mut self, console: &mut Console, tick: u32) -> Result<bool> {
        let period = Duration::from_secs_f64(1.0 / console.frame_rate()?);
        self.due = (self.due + period).max(Instant::now() - MAX_LAG);
        let samples = console.take_audio()?;
        if self.name == ScreenName::Game {
            let bytes: Vec<_> = samples.into_iter().flat_map(i16::to_le_bytes).collect();
            self.clients.send(EVERYONE, &Notice::Sound, &bytes);
        }
        if self.unshown < MAX_UNSHOWN_FRAMES {
            self.send_frame(console, tick)?;
        }
        self.frames += 1;
        Ok(self.name == ScreenName::Game && self.frames.is_multiple_of(FRAMES_BETWEEN_REPORTS))
    }

    /// Shows the console's latest frame, and drops the sound of what was run unseen.
    pub fn show_still(&mut self, console: &mut Console, tick: u32) -> Result<()> {
        console.take_audio()?;
        // The page that owed an answer may have closed.
        self.unshown = 0;
        self.send_frame(console, tick)
    }

    pub fn send_live(&self, state: State, player: &Player) {
        let live = &Live::new(state, player, self.watched.as_deref());
        self.clients.notify(&Notice::Live { screen: self.name, live });
    }

    pub fn report(&self, status: &Status) {
        self.clients.notify(&Notice::Screen { screen: self.name, status });
    }

    pub fn log(&self, severity: &str, text: &str) {
        self.clients.notify(&Notice::Log { source: Source::Game, severity, text });
    }

    /// What the game has logged since the last call.
    pub fn take_log(&self) -> Vec<String> {
        self.unread.lock().expect("logging does not panic").drain(..).collect()
    }

    /// Passes on the game's log, but not that of a preview.
    pub fn observer(&self) -> Observer {
        let (clients, unread) =
            ((self.name == ScreenName::Game).then(|| self.clients.clone()), self.unread.clone());
        Arc::new(move |event| {
            let (Some(clients), Event::Log(line)) = (&clients, event) else { return };
            let severity = match line.severity {
                Severity::Log => "log",
                Severity::Warning => "warning",
                Severity::Error => "error",
            };
            clients.notify(&Notice::Log { source: Source::Game, severity, text: &line.text });
            let mut unread = unread.lock().expect("logging does not panic");
            if unread.len() == MAX_UNREAD_LINES {
                unread.pop_front();
            }
            unread.push_back(line.text);
        })
    }

    fn send_frame(&mut self, console: &mut Console, tick: u32) -> Result<()> {
        let picture = console.picture()?;
        let frame =
            Notice::Frame { screen: self.name, width: picture.width, height: picture.height, tick };
        self.clients.send(EVERYONE, &frame, picture.pixels.as_flattened());
        self.unshown += 1;
        Ok(())
    }
}
