//! Runs a game in real time, for a person at a window.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use psxtask_emu::window::{Action, Input, KEYS, Window};
use psxtask_emu::{Crash, Pace, Pad, View};
use psxtask_player::{BuildSnapshot, Player, Watcher};

use super::message::Message;
use super::{Args, Interrupt};
use crate::Ui;

/// How far the game may fall behind the clock and still catch up.
const MAX_LAG: Duration = Duration::from_millis(100);
const FRAMES_BETWEEN_CARD_CHECKS: u32 = 30;
const FREE_CAMERA_KEYS: &str = "arrows move   T F G H turn   Q down   W up   Z faster   F4 back";

/// Plays until the user quits. With no window, each reload writes the screenshot instead.
pub fn play(
    ui: &Ui,
    args: &Args,
    player: &mut Player,
    window: Option<Window>,
    watcher: Option<Watcher>,
) -> Result<()> {
    if window.is_some() {
        KEYS.lines().for_each(|line| ui.status("Keys", line));
    }
    let (interrupt, start) = (Interrupt::catch()?, Instant::now());
    let mut run = Run { ui, args, player, window, frames: 0, due: start, idle: Duration::ZERO };
    let begun = run.begin(|tick| Message::Started { tick });
    run.survive(begun)?;
    while !interrupt.is_raised() && !run.player.is_over() {
        let input = run.window.as_mut().map(Window::poll).unwrap_or_default();
        if input.actions.contains(&Action::Quit) {
            break;
        }
        let played = run.frame(&input, watcher.as_ref().and_then(Watcher::take_build));
        run.survive(played)?;
    }
    ui.json(&Message::Played {
        video_frames: run.frames,
        seconds: start.elapsed().as_secs_f64(),
        idle_seconds: run.idle.as_secs_f64(),
    });
    ensure!(player.session().crash().is_none(), "the game had crashed");
    player.session().rest()
}

struct Run<'a> {
    ui: &'a Ui,
    args: &'a Args,
    player: &'a mut Player,
    window: Option<Window>,
    frames: u32,
    /// When the next video frame should begin.
    due: Instant,
    idle: Duration,
}

impl Run<'_> {
    /// Shows the first frame of a session that has just started.
    fn begin(&mut self, message: fn(u32) -> Message<'static>) -> Result<()> {
        self.player.run_first_tick()?;
        self.show_present_state()?;
        if self.window.is_none() {
            super::write_screenshot(self.ui, self.args, self.player)?;
        }
        self.ui.json(&message(self.player.ticks()));
        Ok(())
    }

    fn frame(&mut self, input: &Input, build: Option<BuildSnapshot>) -> Result<()> {
        if let Some(build) = build {
            self.reload(build)?;
        }
        input.actions.iter().try_for_each(|&action| self.act(action))?;

        let period = Duration::from_secs_f64(1.0 / self.player.session().console().frame_rate()?);
        self.steer(input.pads, period)?;
        let has_run = self.player.play_frame()?;
        let hurries = has_run && input.fast_forward;
        while hurries && Instant::now() < self.due + period && !self.player.is_over() {
            self.player.play_frame()?;
        }
        if let Some(window) = &mut self.window {
            let console = self.player.session().console();
            let sound = console.take_audio()?;
            if has_run && !hurries {
                window.play(&sound);
            }
            window.show(console)?;
        }
        self.frames += 1;
        if self.frames.is_multiple_of(FRAMES_BETWEEN_CARD_CHECKS) {
            self.player.save_card()?;
        }
        self.wait(period);
        Ok(())
    }

    /// A free camera takes the pads from the game.
    fn steer(&mut self, pads: [Pad; 2], period: Duration) -> Result<()> {
        let mut view = self.player.view();
        let Some(camera) = &mut view.camera else { return self.player.set_pads(pads) };
        camera.fly(pads[0], period.as_secs_f64());
        self.player.set_pads(Default::default())?;
        if view != self.player.view() {
            self.player.set_view(view)?;
            self.show_if_paused()?;
        }
        Ok(())
    }

    fn reload(&mut self, build: BuildSnapshot) -> Result<()> {
        if let Err(error) = self.player.reload(build) {
            self.ui.report(&error);
            self.ui.status("Kept", "the previous build running");
            return Ok(());
        }
        self.begin(|tick| Message::Reloaded { tick })?;
        self.ui.status("Reloaded", format_args!("on tick {}", self.player.ticks()));
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Pause | Action::Step if self.player.session().crash().is_some() => {}
            Action::Pause if self.player.is_paused() => self.set_paused(false)?,
            Action::Pause | Action::Step => {
                if self.player.is_paused() {
                    self.player.step(1, Pace::Real)?;
                }
                self.set_paused(true)?;
                let tick = self.player.ticks();
                self.ui.status("Paused", format_args!("after tick {tick}"));
                self.ui.json(&Message::Paused { tick });
                self.show_present_state()?;
            }
            Action::Restart => {
                self.player.restart()?;
                self.begin(|tick| Message::Restarted { tick })?;
                self.ui.status("Restarted", &self.player.game().name);
            }
            Action::Screenshot => {
                let folder = self.player.game().folder.join("screenshots");
                let mut names = (1..).map(|number| folder.join(format!("{number:03}.png")));
                let path = names.find(|path| !path.exists()).unwrap_or_default();
                self.player.session().console().picture()?.save(&path)?;
                self.ui.result(path);
            }
            Action::Overlay => {
                if !self.player.toggle_overlay()? {
                    self.ui.warn("the overlay needs `play --profile`");
                }
            }
            Action::Colliders | Action::FreeCamera if self.args.release => {
                self.ui.warn("a release build has neither overlay nor free camera");
            }
            Action::Colliders => {
                let view = self.player.view();
                self.player.set_view(View { colliders: !view.colliders, ..view })?;
                self.show_if_paused()?;
            }
            Action::FreeCamera => {
                self.player.toggle_free_camera()?;
                let is_free = self.player.view().camera.is_some();
                self.ui.status("Camera", if is_free { FREE_CAMERA_KEYS } else { "the game's" });
                self.show_if_paused()?;
            }
            Action::FullScreen => self.window.iter_mut().for_each(Window::toggle_full_screen),
            Action::Quit => {}
        }
        Ok(())
    }

    fn set_paused(&mut self, paused: bool) -> Result<()> {
        let title = format!("{}{}", self.player.game().name, if paused { " (paused)" } else { "" });
        self.window.iter_mut().for_each(|window| window.set_title(&title));
        self.player.set_paused(paused)
    }

    fn show_if_paused(&mut self) -> Result<()> {
        if self.player.is_paused() { self.show_present_state() } else { Ok(()) }
    }

    fn show_present_state(&mut self) -> Result<()> {
        let Some(window) = &mut self.window else { return Ok(()) };
        self.player.session().present()?;
        window.show(self.player.session().console())
    }

    fn wait(&mut self, period: Duration) {
        let now = Instant::now();
        self.due = if now > self.due + MAX_LAG { now } else { self.due + period };
        let rest = self.due.saturating_duration_since(now);
        self.idle += rest;
        thread::sleep(rest);
    }

    /// After a crash its screen stays up, until the user restarts, reloads or quits.
    fn survive(&mut self, result: Result<()>) -> Result<()> {
        match result {
            Err(error) if error.is::<Crash>() && self.args.frames.is_none() => {
                self.ui.report(&error);
                Ok(())
            }
            other => other,
        }
    }
}
