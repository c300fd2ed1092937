//! Live reload: a new build takes up where a running game is.
//!
//! The new build opens the same scene and begins play. Then its actors are made to match the old
//! ones ([`actors`]), the old properties are written over theirs ([`values`]), and the engine's own
//! state follows ([`kept`]). The old game is only read, so it may have crashed.

mod actors;
mod kept;
mod unnamed;
mod values;

use std::sync::Arc;

use anyhow::Result;

use self::actors::ActorDiff;
use self::kept::KeptState;
use super::{Launch, LogLine, Pace, Session, State};

/// A spawn or a destruction runs scripts, which may spawn or destroy in their turn.
const MAX_ROUNDS: usize = 4;

impl Session {
    /// Starts another build of the game in this one's scene and state. This run is left as it is.
    /// If its scene is gone, the new one starts from the beginning.
    pub fn resume_in(
        &mut self,
        launch: &Launch,
        on_log: impl FnMut(LogLine) + 'static,
    ) -> Result<Session> {
        if self.crash().is_none() {
            self.set_pace(Pace::Hurried)?;
            self.rest()?;
        }
        let mut launch = launch.clone();
        launch.input.card = Some(self.console().card()?);
        let renamed = unnamed::rename_after(self.description(), &launch.description);
        // A crash may have left no world to read.
        let old = self.state_as(&Arc::new(renamed)).ok();
        let Some((old, scene)) =
            old.and_then(|old| launch.scene_index(&old.scene).map(|scene| (old, scene)))
        else {
            return Session::start(&launch, on_log);
        };

        let mut new = Session::power_on(&Launch { first_scene: scene, ..launch }, on_log)?;
        let Some(kept) = KeptState::read(self, &mut new)? else {
            new.warn("a setting has resized the engine's memory, so the scene starts again".into());
            return new.rest().map(|()| new);
        };
        new.succeed(self)?;
        // `begin_play` reads the store, and may also change it.
        kept.copy_plain_data(&mut new)?;
        new.rest()?;
        let state = new.match_actors(&old)?;
        if state.scene == old.scene {
            let diff = ActorDiff::new(&old, &state);
            let changes = values::changes(&diff);
            for (property, value) in &changes {
                new.console().write(property.address, &state.encode(&property.ty, value))?;
            }
            new.add_texts(changes.iter().map(|(_, value)| value))?;
            kept.restore(&mut new, &diff)?;
        }
        kept.copy_plain_data(&mut new)?;
        Ok(new)
    }

    /// Gives this game the old one's actors and their relations, and returns its state then.
    fn match_actors(&mut self, old: &State) -> Result<State> {
        let mut new = self.state()?;
        for _ in 0..MAX_ROUNDS {
            let diff = ActorDiff::new(old, &new);
            let edits = [diff.regrouped(), diff.destroyed(), diff.spawned()].concat();
            let edits = if edits.is_empty() { diff.relations() } else { edits };
            if edits.is_empty() || new.scene != old.scene {
                break;
            }
            self.edit(&edits)?;
            new = self.state()?;
        }
        Ok(new)
    }
}

/// Whether the running value wins. It loses only to an edit of what the game has left alone.
fn carries<T: PartialEq>(running: &T, authored_before: &T, authored_now: &T) -> bool {
    running != authored_before || authored_before == authored_now
}
