//! The game's window, between the client's requests.

use std::time::{Duration, Instant};

use anyhow::Result;
use psxtask_emu::Pad;
use psxtask_emu::window::{Action, Window};

use crate::Debugger;

/// How far the game may fall behind the clock and still catch up.
const MAX_LAG: Duration = Duration::from_millis(100);
/// How often the window of a stopped game is looked after.
const IDLE_PERIOD: Duration = Duration::from_millis(30);

pub struct Screen {
    window: Window,
    pads: [Pad; 2],
    /// When the next video frame should begin.
    due: Instant,
}

impl Screen {
    pub fn new(window: Window) -> Screen {
        Screen { window, pads: Default::default(), due: Instant::now() }
    }

    /// How long there is nothing to do.
    pub fn patience(&self) -> Duration {
        self.due.saturating_duration_since(Instant::now())
    }

    /// Gives the pads to a game that is running, and says what else the user asks for.
    pub fn poll(&mut self, debugger: &mut Debugger) -> Result<Vec<Action>> {
        let input = self.window.poll();
        // A key that is pressed while the game is stopped must not cost the user what came next.
        if debugger.is_running() && input.pads != self.pads {
            self.pads = input.pads;
            debugger.hold(input.pads)?;
        }
        if input.actions.contains(&Action::FullScreen) {
            self.window.toggle_full_screen();
        }
        Ok(input.actions)
    }

    /// Shows and plays a video frame that has been run at the real pace.
    pub fn play(&mut self, debugger: &mut Debugger) -> Result<()> {
        let console = debugger.console();
        let period = Duration::from_secs_f64(1.0 / console.frame_rate()?);
        self.due = (self.due + period).max(Instant::now() - MAX_LAG);
        self.window.play(&console.take_audio()?);
        self.window.show(console)
    }

    /// Shows the latest frame of a game that has stopped.
    pub fn hold_still(&mut self, debugger: &mut Debugger) -> Result<()> {
        self.due = Instant::now() + IDLE_PERIOD;
        self.skip(debugger)?;
        self.window.show(debugger.console())
    }

    /// Drops the sound of what was run unseen.
    pub fn skip(&mut self, debugger: &mut Debugger) -> Result<()> {
        debugger.console().take_audio().map(drop)
    }
}
