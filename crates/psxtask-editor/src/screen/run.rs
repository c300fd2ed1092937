//! The thread that runs a screen's console in real time.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use psxtask_emu::{Pace, Pad, Profiler, Severity};
use psxtask_pipeline::Host;
use psxtask_player::{BuildSnapshot, Card, Event, Observer, Player, PlayerOptions};

use super::{Control, Live, Message, ScreenName, Status, trial};
use crate::clients::{Clients, Reply};
use crate::mcp::Play;
use crate::previews::Subject;
use crate::protocol::{Failure, Notice, Source};
use crate::wire::EVERYONE;

/// How far the game may fall behind the clock and still catch up.
const MAX_LAG: Duration = Duration::from_millis(100);
/// A page that is slow to draw misses frames, and does not fall behind.
const MAX_UNSHOWN_FRAMES: u32 = 2;
const MAX_UNREAD_LINES: usize = 200;
const FRAMES_BETWEEN_REPORTS: u32 = 20;

pub struct Run {
    name: ScreenName,
    subject: Subject,
    host: Host,
    clients: Clients,
    player: Option<Player>,
    paused: bool,
    /// Where a paused preview is, or is to be once it is built.
    tick: u32,
    watched: Vec<String>,
    frames: u32,
    unshown: u32,
    /// When the next video frame should begin.
    due: Instant,
    /// Why the latest build cannot be played.
    failure: Option<Failure>,
    /// What the game has logged since an MCP client last played it.
    unread: Arc<Mutex<VecDeque<String>>>,
}

impl Run {
    pub fn new(name: ScreenName, subject: Subject, host: Host, clients: Clients) -> Run {
        let paused = matches!(
            subject,
            Subject::Stage { .. } | Subject::Timeline { .. } | Subject::Trial { .. }
        );
        let (player, watched, due) = (None, Vec::new(), Instant::now());
        Run {
            name,
            subject,
            host,
            clients,
            player,
            paused,
            tick: 1,
            watched,
            frames: 0,
            unshown: 0,
            due,
            failure: None,
            unread: Arc::default(),
        }
    }

    pub fn run(mut self, inbox: &Receiver<Message>) {
        self.report(&Status::Building);
        loop {
            let is_running = self
                .player
                .as_ref()
                .is_some_and(|it| !self.paused && it.session_ref().crash().is_none());
            let patience = if is_running {
                self.due.saturating_duration_since(Instant::now())
            } else {
                Duration::MAX
            };
            let outcome = match inbox.recv_timeout(patience) {
                Ok(Message::Control(Control::Stop)) | Err(RecvTimeoutError::Disconnected) => break,
                Ok(Message::Control(control)) => self.control(control),
                Ok(Message::Built(build, scene)) => {
                    let outcome = build.and_then(|build| self.adopt(build, scene));
                    self.failure = outcome.as_ref().err().map(Failure::of);
                    outcome
                }
                Ok(Message::Play(play, reply)) => self.try_out(&play, reply),
                Err(RecvTimeoutError::Timeout) => self.play_frame(),
            };
            outcome.unwrap_or_else(|error| self.fail(&error));
        }
        self.player.as_mut().map_or(Ok(()), Player::save_card).unwrap_or_else(|it| self.fail(&it));
        self.report(&Status::Stopped);
    }

    fn is_game(&self) -> bool {
        matches!(self.subject, Subject::Game { .. } | Subject::Trial { .. })
    }

    fn try_out(&mut self, play: &Play, reply: Reply) -> Result<()> {
        let (Some(player), None) = (&mut self.player, &self.failure) else {
            let why = self.failure.as_ref().map_or("the console has stopped", |it| &it.message);
            reply.send(Err::<(), _>(anyhow!("{why}")));
            return Ok(());
        };
        self.paused = true;
        let outcome = trial::play(player, play).map(|(mut report, image)| {
            report.log = self.unread.lock().expect("logging does not panic").drain(..).collect();
            (report, image)
        });
        reply.send_with_bytes(outcome);
        self.show_present_state()
    }

    fn adopt(&mut self, build: BuildSnapshot, scene: Option<String>) -> Result<()> {
        let is_game = self.is_game();
        if let Some(player) = self.player.as_mut().filter(|_| is_game) {
            if !player.is_playing(&build) {
                player.reload(build)?;
                player.run_first_tick()?;
            }
            return self.show_present_state();
        }
        let options = PlayerOptions {
            scene,
            card: matches!(self.subject, Subject::Game { .. })
                .then(|| Card::of_game(&build.game))
                .transpose()?,
            profiler: matches!(self.subject, Subject::Game { profile: true, .. })
                .then(|| Profiler::new(false)),
            ..PlayerOptions::default()
        };
        self.player = Some(Player::start(&self.host, build, options, self.observer())?);
        self.seek(if self.paused { self.tick } else { 1 })
    }

    fn control(&mut self, control: Control) -> Result<()> {
        match (control, &mut self.player) {
            (Control::Shown, _) => {
                self.unshown = self.unshown.saturating_sub(1);
                return Ok(());
            }
            (Control::Seek { tick }, _) => return self.seek(tick.max(1)),
            (Control::Restart, _) => return self.seek(0),
            (Control::Pause { paused }, _) => self.paused = paused,
            (Control::Watch { actors }, _) => self.watched = actors,
            (Control::Pads { pads }, Some(player)) => {
                return player.set_pads(pads.map(|(buttons, sticks)| Pad { buttons, sticks }));
            }
            (Control::Step, Some(player)) => {
                player.step(self.paused.into(), Pace::Real)?;
                self.paused = true;
            }
            (Control::Set { object, property, value }, Some(player)) => {
                player.session().rest()?;
                player.session().set_property(&object, &property, &value)?;
            }
            _ => return Ok(()),
        }
        self.show_present_state()
    }

    /// Going back plays the scene again from its start. Tick 0 always does, and ends on tick 1.
    fn seek(&mut self, tick: u32) -> Result<()> {
        self.tick = tick.max(1);
        let Some(player) = &mut self.player else { return Ok(()) };
        if tick < player.ticks() || player.session_ref().crash().is_some() {
            player.restart()?;
        }
        player.session().rest()?;
        player.step(self.tick.saturating_sub(player.ticks()), Pace::Hurried)?;
        self.show_present_state()
    }

    fn play_frame(&mut self) -> Result<()> {
        let is_game = self.is_game();
        let Some(player) = &mut self.player else { return Ok(()) };
        let period = Duration::from_secs_f64(1.0 / player.session().console().frame_rate()?);
        self.due = (self.due + period).max(Instant::now() - MAX_LAG);
        player.play_frame()?;
        if is_game {
            let samples = player.session().console().take_audio()?;
            let bytes: Vec<_> = samples.into_iter().flat_map(i16::to_le_bytes).collect();
            self.clients.send(EVERYONE, &Notice::Sound, &bytes);
        }
        self.frames += 1;
        if is_game && self.frames.is_multiple_of(FRAMES_BETWEEN_REPORTS) {
            player.save_card()?;
            self.send_live()?;
        }
        if self.unshown < MAX_UNSHOWN_FRAMES { self.send_frame() } else { Ok(()) }
    }

    fn show_present_state(&mut self) -> Result<()> {
        let Some(player) = &mut self.player else { return Ok(()) };
        player.set_paused(self.paused)?;
        player.session().present()?;
        self.tick = player.ticks();
        // The page that owed an answer may have closed.
        self.unshown = 0;
        self.send_frame()?;
        self.send_live()?;
        self.report(if self.paused { &Status::Paused } else { &Status::Running });
        Ok(())
    }

    fn send_frame(&mut self) -> Result<()> {
        let Some(player) = &mut self.player else { return Ok(()) };
        let (picture, tick) = (player.session().console().picture()?, player.ticks());
        let frame =
            Notice::Frame { screen: self.name, width: picture.width, height: picture.height, tick };
        self.clients.send(EVERYONE, &frame, picture.pixels.as_flattened());
        self.unshown += 1;
        Ok(())
    }

    fn send_live(&mut self) -> Result<()> {
        let watched = match self.subject {
            Subject::Game { .. } | Subject::Trial { .. } => Some(&self.watched[..]),
            Subject::Stage { .. } => None,
            _ => return Ok(()),
        };
        let Some(player) = &mut self.player else { return Ok(()) };
        self.clients
            .notify(&Notice::Live { screen: self.name, live: &Live::read(player, watched)? });
        Ok(())
    }

    /// After a crash its screen stays up. After a failed build, the one before it plays on.
    fn fail(&mut self, error: &anyhow::Error) {
        let message = Failure::of(error).message;
        self.clients.notify(&Notice::Log {
            source: Source::Game,
            severity: "error",
            text: &message,
        });
        if self.player.as_ref().is_none_or(|player| player.session_ref().crash().is_some())
            || !self.is_game()
        {
            // There may be no console left to ask.
            let _ = self.send_frame();
            self.report(&Status::Failed { message: message.clone() });
        }
        if self.player.as_mut().is_some_and(|it| it.session().console().frame_rate().is_err()) {
            self.player = None;
            self.report(&Status::Failed { message });
        }
    }

    fn report(&self, status: &Status) {
        self.clients.notify(&Notice::Screen { screen: self.name, status });
    }

    fn observer(&self) -> Observer {
        let clients = self.is_game().then(|| self.clients.clone());
        let unread = self.unread.clone();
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
}
