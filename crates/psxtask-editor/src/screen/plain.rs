//! A console with no debugger: a preview, or the game under the profiler.

use anyhow::Result;
use psxtask_emu::{Pace, Profiler};
use psxtask_pipeline::Host;
use psxtask_player::{BuildSnapshot, Player, PlayerOptions};

use super::output::Output;
use super::run::Machine;
use super::{Control, Status, pads_of};
use crate::previews::Subject;

pub struct Plain {
    player: Player,
    host: Host,
    scene: Option<String>,
    /// Whether it keeps its state through an edit. A preview plays again to the same tick.
    is_game: bool,
    /// Whether running it has failed, as at a crash.
    is_stuck: bool,
}

impl Plain {
    /// It starts paused.
    pub fn start(
        host: &Host,
        build: BuildSnapshot,
        options: PlayerOptions,
        subject: &Subject,
        output: &Output,
    ) -> Result<Plain> {
        let (is_game, scene) = (matches!(subject, Subject::Game { .. }), options.scene.clone());
        let options = PlayerOptions { profiler: is_game.then(|| Profiler::new(false)), ..options };
        let mut player = Player::start(host, build, options, output.observer())?;
        player.run_first_tick()?;
        player.set_paused(true)?;
        Ok(Plain { player, host: host.clone(), scene, is_game, is_stuck: false })
    }

    /// Going back plays the scene again from its start. Tick 0 always does, and ends on tick 1.
    fn seek(&mut self, tick: u32) -> Result<()> {
        if tick < self.player.ticks() || std::mem::take(&mut self.is_stuck) {
            self.player.restart()?;
        }
        self.player.session().rest()?;
        self.player.step(tick.max(1).saturating_sub(self.player.ticks()), Pace::Hurried)
    }

    fn show(&mut self, output: &mut Output) -> Result<()> {
        let player = &mut self.player;
        player.session().present()?;
        let tick = player.ticks();
        output.show_still(player.session().console(), tick)?;
        output.send_live(player.session().state()?, player);
        output.report(if player.is_paused() { &Status::Paused } else { &Status::Running });
        Ok(())
    }

    fn play_frame(&mut self, output: &mut Output) -> Result<()> {
        let player = &mut self.player;
        let (played, tick) = (player.play_frame(), player.ticks());
        // After a crash, this shows its screen.
        if output.play(player.session().console(), tick)? && played.is_ok() {
            player.save_card()?;
            player.session().rest()?;
            output.send_live(player.session().state()?, player);
        }
        played.map(drop)
    }
}

impl Machine for Plain {
    fn is_running(&self) -> bool {
        !self.player.is_paused() && !self.is_stuck
    }

    fn advance(&mut self, output: &mut Output) -> Result<()> {
        self.play_frame(output).inspect_err(|_| self.is_stuck = true)
    }

    fn adopt(&mut self, build: BuildSnapshot, output: &mut Output) -> Result<()> {
        if self.player.is_playing(&build) {
            return self.show(output);
        }
        self.is_stuck = false;
        if self.is_game {
            self.player.reload(build)?;
            self.player.run_first_tick()?;
        } else {
            let (is_paused, tick) = (self.player.is_paused(), self.player.ticks());
            let options = PlayerOptions { scene: self.scene.clone(), ..PlayerOptions::default() };
            self.player = Player::start(&self.host, build, options, output.observer())?;
            self.seek(if is_paused { tick } else { 1 })?;
            self.player.set_paused(is_paused)?;
        }
        self.show(output)
    }

    fn control(&mut self, control: Control, output: &mut Output) -> Result<()> {
        let player = &mut self.player;
        match control {
            Control::Pads { pads } => return player.set_pads(pads_of(pads)),
            Control::Seek { tick } => self.seek(tick.max(1))?,
            Control::Restart => self.seek(0)?,
            Control::Pause { paused } => player.set_paused(paused)?,
            Control::Step => {
                player.step(player.is_paused().into(), Pace::Real)?;
                player.set_paused(true)?;
            }
            Control::Set { object, property, value } => {
                player.session().rest()?;
                player.session().set_property(&object, &property, &value)?;
            }
            _ => player.session().rest()?,
        }
        self.show(output)
    }

    fn save_card(&mut self) -> Result<()> {
        self.player.save_card()
    }
}
