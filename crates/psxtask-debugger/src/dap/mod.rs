//! The Debug Adapter Protocol, over any pair of channels. The game is its one thread.

mod outbox;
mod protocol;
mod requests;
mod screen;
mod sources;

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result};
use psxtask_emu::window::{Action, Window};
use psxtask_pipeline::{Game, Pipeline};
use serde_json::{Value as Json, json};

use self::outbox::Outbox;
use self::protocol::Request;
use self::screen::Screen;
use self::sources::Sources;
use crate::{Debugger, Motion, Progress, Reason, Stop};

const THREAD: u32 = 1;

/// Opens the window of a game that is not headless, if there is a display.
pub type OpenWindow<'a> = &'a dyn Fn(&Game) -> Result<Option<Window>>;

/// Serves one client, until it disconnects or `requests` ends. Each of those is a message's body.
pub fn serve(
    pipeline: &Pipeline,
    requests: &Receiver<Vec<u8>>,
    send: impl FnMut(Json) + Send + 'static,
    open_window: OpenWindow,
) {
    let mut adapter = Adapter {
        pipeline,
        open_window,
        outbox: Outbox::new(send),
        sources: Sources::default(),
        debugger: None,
        screen: None,
        opening: None,
        is_configured: false,
        is_entering: false,
        stop: None,
        events: Vec::new(),
    };
    loop {
        match requests.recv_timeout(adapter.patience()) {
            Ok(body) if adapter.answer(&body) => {}
            Ok(_) | Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => adapter.work().unwrap_or_else(|it| adapter.fail(&it)),
        }
        for (name, body) in std::mem::take(&mut adapter.events) {
            adapter.outbox.event(name, body);
        }
    }
}

struct Adapter<'a> {
    pipeline: &'a Pipeline,
    open_window: OpenWindow<'a>,
    outbox: Outbox,
    sources: Sources,
    debugger: Option<Debugger>,
    screen: Option<Screen>,
    /// How a launched game starts, once the client has set its breakpoints.
    opening: Option<Motion>,
    is_configured: bool,
    /// Whether the next stop is the one that `stopOnEntry` asks for.
    is_entering: bool,
    stop: Option<Stop>,
    /// Those that must follow the response that is being made.
    events: Vec<(&'static str, Json)>,
}

impl Adapter<'_> {
    /// It is false once the client has disconnected.
    fn answer(&mut self, body: &[u8]) -> bool {
        let (number, command, request) = protocol::parse(body);
        let goes_on = !matches!(request, Ok(Request::Disconnect {}));
        let result = request.and_then(|request| self.carry_out(request));
        self.outbox.respond(number, &command, result);
        goes_on
    }

    fn debugger(&mut self) -> Result<&mut Debugger> {
        self.debugger.as_mut().context("no game is running")
    }

    /// How long to wait for a request.
    fn patience(&self) -> Duration {
        match (&self.screen, &self.debugger) {
            (Some(screen), _) => screen.patience(),
            (None, Some(debugger)) if debugger.is_running() => Duration::ZERO,
            _ => Duration::MAX,
        }
    }

    /// Goes on with the game for a moment.
    fn work(&mut self) -> Result<()> {
        let Some(debugger) = &mut self.debugger else { return Ok(()) };
        let actions = self.screen.as_mut().map(|screen| screen.poll(debugger)).transpose()?;
        let progress = match actions.unwrap_or_default()[..] {
            ref actions if actions.contains(&Action::Quit) => {
                self.end();
                return Ok(());
            }
            [Action::Pause, ..] if debugger.is_running() => Progress::Stopped(debugger.pause()?),
            [Action::Pause, ..] => return self.resume_unasked(Motion::Continue),
            [Action::Step, ..] => return self.resume_unasked(Motion::Ticks { count: 1 }),
            _ if debugger.is_running() => debugger.advance()?,
            _ => return self.screen.iter_mut().try_for_each(|screen| screen.hold_still(debugger)),
        };
        match (progress, &mut self.screen) {
            (Progress::Stopped(stop), _) => self.announce(stop),
            (Progress::Played, Some(screen)) => screen.play(debugger),
            (Progress::Busy, Some(screen)) => screen.skip(debugger),
            (_, None) => Ok(()),
        }
    }

    fn resume_unasked(&mut self, motion: Motion) -> Result<()> {
        self.debugger()?.resume(motion)?;
        self.announce_motion();
        Ok(())
    }

    /// For a motion that no request to continue or to step has started.
    fn announce_motion(&mut self) {
        self.events.push(("continued", json!({"threadId": THREAD, "allThreadsContinued": true})));
    }

    fn announce(&mut self, stop: Stop) -> Result<()> {
        self.refresh_screen()?;
        let is_entering = std::mem::take(&mut self.is_entering);
        let reason = match stop.reason {
            Reason::Start => "entry",
            Reason::Step if is_entering => "entry",
            Reason::Step => "step",
            Reason::Pause => "pause",
            Reason::Breakpoint => "breakpoint",
            Reason::Fault | Reason::Crash => "exception",
            Reason::Change | Reason::Replayed => "goto",
        };
        // A client shows the text only of an exception.
        if stop.is_news {
            self.outbox.print(if reason == "exception" { "stderr" } else { "console" }, &stop.text);
        }
        let body = json!({"reason": reason, "threadId": THREAD, "allThreadsStopped": true, "text": stop.text});
        self.events.push(("stopped", body));
        self.stop = Some(stop);
        Ok(())
    }

    fn refresh_screen(&mut self) -> Result<()> {
        if self.screen.is_some() { self.debugger()?.present() } else { Ok(()) }
    }

    /// The game cannot go on as it was asked to.
    fn fail(&mut self, error: &anyhow::Error) {
        self.outbox.print("stderr", &format!("error: {error:#}"));
        let paused = self.debugger().and_then(Debugger::pause);
        if paused.and_then(|stop| self.announce(stop)).is_err() {
            self.end();
        }
    }

    fn end(&mut self) {
        (self.debugger, self.screen, self.opening) = (None, None, None);
        self.events.push(("terminated", json!({})));
    }
}
