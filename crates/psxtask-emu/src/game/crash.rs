//! Turns a game's fault record into a report that names the source line.

use std::fmt;

use anyhow::Result;
use epok_model::Description;

use super::mailbox::Status;
use crate::console::describe_exception;
use crate::layout::Fault;
use crate::{Console, Location};

/// The error of a game that has stopped for good.
#[derive(Clone, Debug)]
pub struct Crash {
    /// The tick that was running, or 0 before the first.
    pub tick: u32,
    /// What happened.
    pub reason: String,
    /// The innermost `file:line` of the game's own code, with a Blueprint's node, or else of the
    /// engine.
    pub place: Option<String>,
    /// The call stack's places, innermost first, down to where the engine called the game.
    pub stack: Vec<String>,
}

impl Crash {
    /// Reads the fault that `status` announces.
    pub(super) fn read(
        console: &mut Console,
        status: &Status,
        tick: u32,
        game: &Description,
    ) -> Result<Crash> {
        let registers = console.words("nugget_registers")?;
        let reason = match status.fault {
            Some(Fault::Exception) => describe_exception(&registers),
            Some(Fault::StackOverflow) => "stack overflow".into(),
            Some(Fault::Hang) => "it hangs: no tick ended in five seconds".into(),
            _ => console.string(status.halt_reason).unwrap_or_else(|_| "memory is corrupt".into()),
        };
        let addresses = console.call_stack_at(&registers)?;
        let mut stack = console.program().locations(&addresses)?;
        stack.iter_mut().for_each(|location| location.file = shorten(&location.file).into());
        stack.dedup();

        let in_script = Some(status.script_position).filter(|&address| address != 0);
        let in_script = in_script.and_then(|address| console.string(address).ok());
        // The interpreter's own calls say nothing to an author; the line that it was running does.
        let in_interpreter =
            |at: &Location| at.file.starts_with("psxlua/") || at.file.contains("/vm/");
        if let Some((file, line)) = in_script.as_deref().and_then(|place| place.rsplit_once(':')) {
            stack.truncate(stack.iter().position(in_interpreter).unwrap_or(stack.len()));
            stack.push(Location { file: file.into(), line: line.parse().unwrap_or(0) });
        }
        let is_own =
            |location: &Location| GAME_FOLDERS.iter().any(|own| location.file.starts_with(own));
        stack.truncate(
            stack.iter().rposition(is_own).map_or(stack.len(), |outermost| outermost + 1),
        );
        let own = stack.iter().find(|location| is_own(location));
        let named = |location: &Location| game.name_node(&location.to_string());
        let place = own.or(stack.first()).map(named);
        Ok(Crash { tick, reason, place, stack: stack.iter().map(named).collect() })
    }

    pub(super) fn unresponsive(tick: u32) -> Crash {
        let reason = "it hangs with interrupts off".into();
        Crash { tick, reason, place: None, stack: Vec::new() }
    }
}

const GAME_FOLDERS: [&str; 2] = ["assets/scripts/", "assets/blueprints/"];

/// Drops the build folder from a path.
fn shorten(path: &str) -> &str {
    let roots = ["runtime/epok/", "nugget/nugget/", "generated/", "psxlua/"];
    GAME_FOLDERS
        .iter()
        .chain(&roots)
        .find_map(|root| path.find(root))
        .map_or(path, |start| &path[start..])
}

impl fmt::Display for Crash {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN_CALLS: usize = 8;
        if let Some(place) = &self.place {
            write!(formatter, "{place}: ")?;
        }
        match self.tick {
            0 => write!(formatter, "the game crashed while starting: {}", self.reason)?,
            tick => write!(formatter, "the game crashed on tick {tick}: {}", self.reason)?,
        }
        self.stack.iter().take(SHOWN_CALLS).try_for_each(|call| write!(formatter, "\n  at {call}"))
    }
}

impl std::error::Error for Crash {}
