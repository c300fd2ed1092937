//! A run with a link cable, and its replay.

use anyhow::Result;

use super::Session;
use crate::game::link::Line;
use crate::layout::LinkEventKind;
use crate::{Cable, LinkStatus, Recording, Role};

/// The most video frames for which a game that has ended goes on sending.
const LONGEST_FAREWELL: u32 = 600;

impl Session {
    /// Plugs a cable in, straight after [`Session::power_on`]. With a role, the game links before
    /// its first scene; with none, its scripts may. While it is linked, port 0 of the input is this
    /// console's own pad, and [`Session::hold`] acts only after the input delay.
    pub fn plug(&mut self, cable: Cable, role: Option<Role>) -> Result<()> {
        self.line = Some(Line::with_cable(&mut self.console, cable, role)?);
        Ok(())
    }

    /// Closes the cable, if there is one, once the other console has all of this one's pads.
    pub fn unplug(&mut self) -> Result<()> {
        for _ in 0..LONGEST_FAREWELL {
            self.keep_link_alive()?;
            match &self.line {
                Some(line) if line.is_unflushed(&mut self.console)? => {}
                _ => break,
            }
        }
        self.line.iter_mut().for_each(Line::disconnect);
        Ok(())
    }

    /// Runs a video frame of the resting game, if another console listens for signs of its life.
    pub fn keep_link_alive(&mut self) -> Result<()> {
        if self.line.as_ref().is_some_and(Line::is_connected) { self.run_frame() } else { Ok(()) }
    }

    /// The status that the link's latest beginning or end gave the game.
    pub fn link_outcome(&self) -> Option<LinkStatus> {
        self.recorded.link_events.iter().rev().find_map(|event| match event.kind {
            LinkEventKind::Begin => Some(LinkStatus::Linked),
            _ => event.status(),
        })
    }

    pub(super) fn replay_link(&mut self) -> Result<()> {
        let events = &self.input.link_events;
        if !events.is_empty() {
            self.line = Some(Line::replaying(&mut self.console, &self.description, events)?);
        }
        Ok(())
    }

    pub(super) fn record_link(&mut self) -> Result<()> {
        let Some(line) = &self.line else { return Ok(()) };
        let Some(event) = line.take_event(&mut self.console)? else { return Ok(()) };
        if event.kind == LinkEventKind::Begin {
            // The game has started afresh, perhaps at the other console's later tick.
            self.recorded = Recording::default();
            self.ticks = event.tick - 1;
            self.fed = self.fed.map(|fed| fed.max(self.ticks));
        }
        if self.recorded.card_results.is_empty() {
            // A replay does not repeat what was saved while linked.
            self.starting_card = self.console.card()?;
        }
        // A run that has been rewound comes to the same event again.
        if !self.recorded.link_events.contains(&event) {
            self.recorded.link_events.push(event);
        }
        Ok(())
    }

    pub(super) fn serve_link(&mut self, is_stalled: bool) -> Result<()> {
        self.line.iter_mut().try_for_each(|line| line.serve(&mut self.console, is_stalled))
    }
}
