//! Reading and writing `epok::debugger::Link` (runtime/epok/drivers/debug/debugger.hpp).

use std::mem::offset_of;

use anyhow::{Context, Result, ensure};

use crate::console::words;
pub use crate::layout::Cause;
use crate::layout::{self, DebugLink, field, to_bytes};
use crate::{Console, Session};

/// The bytes of an `epok::debugger::Site`.
pub const SITE_SIZE: u32 = size_of::<layout::Site>() as u32;
/// The bytes that a call's operands, a watched value or the lists of a digest can take.
pub const SCRATCH_SIZE: usize = size_of::<DebugLink>() - offset_of!(DebugLink, scratch);

/// The console's stack holds fewer frames, so a longer chain is a loop.
const MAX_FRAMES: usize = 2048;
/// In video frames. A script's loops have a limit, but loops in loops may as well never end.
const LONGEST_CALL: u32 = 3600;

/// A set of [`Cause`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Causes(u32);

impl Causes {
    /// The set of these.
    pub fn of(causes: &[Cause]) -> Causes {
        Causes(causes.iter().fold(0, |bits, &cause| bits | 1 << cause as u32))
    }

    /// This set and one more.
    #[must_use]
    pub fn with(self, cause: Cause) -> Causes {
        Causes(self.0 | 1 << cause as u32)
    }

    /// Whether `cause` is among them.
    pub fn has(self, cause: Cause) -> bool {
        self.with(cause) == self
    }
}

/// What the game is to do at its steps. By default it passes them all.
#[derive(Clone, Copy, Default)]
pub struct Orders {
    /// What to halt for.
    pub halts: Causes,
    /// What to note in [`Report::found`].
    pub notes: Causes,
    /// The lines of frames down to this depth are [`Cause::Step`]s.
    pub depth: u32,
    /// If given, only those of the same method and object are.
    pub within: Option<Frame>,
    /// A property whose changes are noted.
    pub watch: Option<Watch>,
    /// Whether sites count their cycles.
    pub is_timing: bool,
    /// Whether each tick adds to [`Report::digest`].
    pub is_digesting: bool,
}

/// A property of one object.
#[derive(Clone, Copy, Default)]
pub struct Watch {
    /// The object's address.
    pub object: u32,
    /// Its handle, as other objects may have that address at other times.
    pub handle: u32,
    /// The property's address.
    pub address: u32,
    /// Its bytes, at most [`SCRATCH_SIZE`].
    pub size: u32,
}

/// What the game says of its steps.
pub struct Report {
    /// How many the latest tick has taken.
    pub step: u32,
    /// Why it has halted, if it has.
    pub halt: Option<Causes>,
    /// The tick and the step that it last noted. The step is `u32::MAX` outside every script.
    pub found: Option<(u32, u32)>,
    /// A hash of some properties on each tick since the last orders.
    pub digest: u32,
    /// The first actor whose spawn is queued.
    pub first_queued: u32,
    top: u32,
    fault: u32,
    slots: u32,
}

/// A running method. Every field but the last is an address.
#[derive(Clone, Copy)]
pub struct Frame {
    /// Its `self`, or 0.
    pub object: u32,
    /// Its class's table of sites.
    pub sites: u32,
    /// The site of its declaration.
    pub method: u32,
    /// The site of the line that it is at.
    pub site: u32,
    /// Its first variable's word.
    pub variables: u32,
    /// From 1, for the outermost.
    pub depth: u32,
}

/// What a site did on the last tick on which it ran.
pub struct SiteCounts {
    /// That tick.
    pub tick: u32,
    /// 0 if it has never run.
    pub runs: u32,
    /// Without those of the scripts' methods that it called.
    pub cycles: u32,
}

/// The link of a game that was built for the debugger.
#[derive(Clone, Copy)]
pub struct Link(u32);

impl Link {
    /// Fails for any other build.
    pub fn find(console: &Console) -> Result<Link> {
        let symbol = console.program().symbol("epok_debugger");
        Ok(Link(symbol.context("the game was not built for the debugger")?.start))
    }

    /// Replaces the orders, and lets a halted game go on. It halts again at the tick and the step of
    /// `arrival`. What it has noted is forgotten, unless it `goes_on` with the same search.
    pub fn order(
        self,
        console: &mut Console,
        orders: &Orders,
        arrival: Option<(u32, u32)>,
        goes_on: bool,
    ) -> Result<()> {
        let (tick, step) = arrival.unwrap_or_default();
        let (method, object) = orders.within.map_or((0, 0), |frame| (frame.method, frame.object));
        let mut bytes = [0; size_of::<layout::Orders>()];
        for (offset, word) in [
            (offset_of!(layout::Orders, halts), orders.halts.with(Cause::Arrival).0),
            (offset_of!(layout::Orders, notes), orders.notes.0),
            (offset_of!(layout::Orders, arrival), tick),
            (offset_of!(layout::Orders, arrival) + 4, step),
            (offset_of!(layout::Orders, depth), orders.depth),
            (offset_of!(layout::Orders, method), method),
            (offset_of!(layout::Orders, object), object),
            (offset_of!(layout::Orders, is_timing), orders.is_timing.into()),
            (offset_of!(layout::Orders, is_digesting), orders.is_digesting.into()),
        ] {
            bytes[offset..][..4].copy_from_slice(&word.to_le_bytes());
        }
        console.write(field!(self.0, DebugLink, orders), &bytes)?;
        if !goes_on {
            let Watch { object, handle, address, size } = orders.watch.unwrap_or_default();
            let watch = to_bytes!(Watch {
                object: object,
                handle: handle,
                address: address,
                size: size,
                has_copy: 0,
                had_object: 0,
            });
            console.write(field!(self.0, DebugLink, watch), &watch)?;
            console.write(field!(self.0, DebugLink, found), &[0; 8])?;
            console.write(field!(self.0, DebugLink, digest), &[0; 4])?;
        }
        console.write(field!(self.0, DebugLink, halt), &[0; 4])
    }

    /// Reads what the game has written.
    pub fn report(self, console: &mut Console) -> Result<Report> {
        let words: Vec<u32> =
            words(&console.read(self.0, offset_of!(DebugLink, orders))?).collect();
        macro_rules! word {
            ($field:ident) => {
                words[offset_of!(DebugLink, $field) / 4]
            };
        }
        let found = (word!(found), words[offset_of!(DebugLink, found) / 4 + 1]);
        Ok(Report {
            step: word!(step),
            halt: (word!(halt) != 0).then_some(Causes(word!(halt))),
            found: (found.1 != 0).then_some(found),
            digest: word!(digest),
            first_queued: word!(first_queued),
            top: word!(top),
            fault: word!(fault),
            slots: word!(slots),
        })
    }

    /// The reason, if the game has halted at a script's fault.
    pub fn fault(self, console: &mut Console) -> Result<Option<String>> {
        let address = self.report(console)?.fault;
        (address != 0).then(|| console.string(address)).transpose()
    }

    /// The running methods, innermost first, as far as a crash has left them readable.
    pub fn frames(self, console: &mut Console) -> Result<Vec<Frame>> {
        const SIZE: usize = size_of::<layout::Frame>();
        let (mut frames, mut address) = (Vec::new(), self.report(console)?.top);
        while address != 0
            && frames.len() < MAX_FRAMES
            && let Ok(bytes) = console.read(address, SIZE)
        {
            let words: Vec<u32> = words(&bytes).collect();
            frames.push(Frame {
                object: words[offset_of!(layout::Frame, object) / 4],
                sites: words[offset_of!(layout::Frame, sites) / 4],
                method: words[offset_of!(layout::Frame, method) / 4],
                site: words[offset_of!(layout::Frame, site) / 4],
                depth: words[offset_of!(layout::Frame, depth) / 4],
                variables: address + SIZE as u32,
            });
            address = words[offset_of!(layout::Frame, caller) / 4];
        }
        Ok(frames)
    }

    /// The address of the object that a reference leads to, also if its spawn is still queued.
    pub fn object(self, console: &mut Console, handle: u32) -> Result<Option<u32>> {
        const SIZE: usize = size_of::<layout::ObjectSlot>();
        let index = handle & 0xfff;
        let slot = self.report(console)?.slots + index * SIZE as u32;
        let live_handle = console.word_at(field!(slot, layout::ObjectSlot, live_handle))?;
        let object = console.word_at(field!(slot, layout::ObjectSlot, object))?;
        Ok((live_handle | index == handle && object != 0).then_some(object))
    }

    /// Where [`Link::write_scratch`] writes.
    pub fn scratch(self) -> u32 {
        field!(self.0, DebugLink, scratch)
    }

    /// Writes the operands of a call, or the lists of a digest.
    pub fn write_scratch(self, console: &mut Console, bytes: &[u8]) -> Result<()> {
        ensure!(
            bytes.len() <= SCRATCH_SIZE,
            "a call passes and gives at most {SCRATCH_SIZE} bytes"
        );
        console.write(self.scratch(), bytes)
    }

    /// Has a game that rests or has halted make a call. It is `None` if the call does not end, and
    /// false if a fault ended it.
    pub fn call(self, session: &mut Session, callable: usize) -> Result<Option<bool>> {
        let pending = field!(self.0, DebugLink, callable);
        session.console().write(pending, &(callable as u32 + 1).to_le_bytes())?;
        for _ in 0..LONGEST_CALL {
            session.run_toward(session.ticks())?;
            if session.console().word_at(pending)? == 0 {
                let has_returned = field!(self.0, DebugLink, has_returned);
                return Ok(Some(session.console().word_at(has_returned)? != 0));
            }
        }
        Ok(None)
    }
}

/// Makes the site at this address a [`Cause::Breakpoint`], a [`Cause::Condition`] or neither.
pub fn mark_site(console: &mut Console, site: u32, cause: Option<Cause>) -> Result<()> {
    console.write(field!(site, layout::Site, causes), &Causes::of(cause.as_slice()).0.to_le_bytes())
}

/// Reads a class's table of sites.
pub fn read_sites(console: &mut Console, table: u32, count: usize) -> Result<Vec<SiteCounts>> {
    let words: Vec<u32> = words(&console.read(table, count * SITE_SIZE as usize)?).collect();
    let counts = |site: &[u32]| SiteCounts {
        tick: site[offset_of!(layout::Site, tick) / 4],
        runs: site[offset_of!(layout::Site, runs) / 4],
        cycles: site[offset_of!(layout::Site, cycles) / 4],
    };
    Ok(words.chunks(SITE_SIZE as usize / 4).map(counts).collect())
}
