//! Going back in a run, and driving it a video frame at a time, as a debugger does.

use std::rc::Rc;

use anyhow::Result;

use super::{Control, Mailbox, Recording, Session, State, Status};
use crate::Pad;

/// From one second to the next, most pages of a machine stay as they are.
const PAGE_SIZE: usize = 4096;

/// A run at the end of one video frame.
pub struct Checkpoint {
    /// Those of the machine, and those of its memory card.
    pages: [Vec<Rc<[u8]>>; 2],
    mailbox: Mailbox,
    status: Status,
    ticks: u32,
}

impl Checkpoint {
    /// The bytes of the host's memory that it does not share with `other`.
    pub fn size_beside(&self, other: Option<&Checkpoint>) -> usize {
        let own = |part: usize| {
            let theirs = other.map_or(&[][..], |other| &other.pages[part]);
            let shared = self.pages[part].iter().zip(theirs).filter(|(a, b)| Rc::ptr_eq(a, b));
            let count = self.pages[part].len();
            (count - shared.count()) * PAGE_SIZE + count * size_of::<Rc<[u8]>>()
        };
        own(0) + own(1)
    }
}

impl Session {
    /// Saves the run as it is. The pages that `like` has too are shared with it.
    pub fn checkpoint(&mut self, like: Option<&Checkpoint>) -> Result<Checkpoint> {
        let saved = self.console.save()?;
        let pages = [0, 1].map(|part| {
            let mut earlier = like.map_or(&[][..], |like| &like.pages[part]).iter();
            let page = |bytes: &[u8]| {
                let same = earlier.next().filter(|page| ***page == *bytes);
                same.cloned().unwrap_or_else(|| bytes.into())
            };
            saved[part].chunks(PAGE_SIZE).map(page).collect()
        });
        let (mailbox, status, ticks) = (self.mailbox.clone(), self.status, self.ticks);
        Ok(Checkpoint { pages, mailbox, status, ticks })
    }

    /// Goes to a checkpoint of this run, also after a crash. The input stays as it is.
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<()> {
        self.console.load(&checkpoint.pages.each_ref().map(|pages| pages.concat()))?;
        (self.mailbox, self.status) = (checkpoint.mailbox.clone(), checkpoint.status);
        (self.ticks, self.fed) = (checkpoint.ticks, Some(checkpoint.ticks));
        (self.silence, self.crash) = (0, None);
        Ok(())
    }

    /// Runs one video frame on the input, and says whether the game then rests after `tick`.
    pub fn run_toward(&mut self, tick: u32) -> Result<bool> {
        let limit = self.allow(tick)?;
        self.request += 1;
        self.set(Control::EditCount, 0)?;
        self.set(Control::WantsFrame, 0)?;
        self.set(Control::Request, self.request)?;
        self.run_frame()?;
        Ok(limit == tick && self.status.served == self.request)
    }

    /// The pads on every tick, past and to come.
    pub fn input(&self) -> &Recording {
        &self.input
    }

    /// Replaces that. It must agree with the ticks that have begun.
    pub fn set_input(&mut self, input: Recording) {
        (self.input, self.fed) = (input, Some(self.ticks));
    }

    /// Has the pads report this on every tick after `tick`, which must be the last that has begun
    /// or a later one.
    pub fn hold_after(&mut self, tick: u32, pads: [Pad; 2]) {
        self.input.truncate(tick);
        self.recorded.truncate(tick);
        (0..).zip(pads).for_each(|(port, pad)| self.input.set(tick + 1, port, pad));
        self.fed = Some(self.ticks);
    }

    /// The memory card that the run began with.
    pub fn starting_card(&self) -> &[u8] {
        &self.starting_card
    }

    /// Like [`Session::state`], with the actors whose spawns are queued from this address on.
    pub fn state_with_queued(&mut self, first_queued: u32) -> Result<State> {
        let mut memory = self.memory()?;
        memory.first_queued = first_queued;
        State::read(&memory, self.console.program(), &self.description)
    }
}
