//! Reading and writing `epok::link::Line` (runtime/epok/drivers/link/line.hpp).

mod cable;
mod event;

use std::mem::offset_of;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use epok_model::Description;

pub use cable::Cable;
pub(super) use event::Event;

use crate::Console;
use crate::layout::{
    self, LinkEvent, LinkEventKind, LinkRole, LinkSource, StoreEntry, StoreValues, WIRE_SIZE, Wire,
    field, to_bytes,
};

/// More than `epok::link::Lockstep::longest_delay`.
const LEAD: u32 = 32;
/// A little less than a video frame.
const FRAME: Duration = Duration::from_millis(16);

/// A console's part in a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Its pad is port 0, and its scene, seed, store and memory card are used.
    Host,
    /// Its pad is port 1.
    Guest,
}

/// The host's side of a game's link.
pub(super) struct Line {
    address: u32,
    source: Source,
}

enum Source {
    Cable { cable: Cable, served: Instant },
    Recording(Vec<Event>),
}

/// The bytes of the console's `Line` between two video frames.
struct Snapshot(Vec<u8>);

impl Snapshot {
    fn word(&self, offset: usize) -> u32 {
        u32::from_le_bytes(self.0[offset..].as_chunks().0[0])
    }
}

macro_rules! word {
    ($snapshot:expr, $($field:ident).+) => {
        $snapshot.word(offset_of!(layout::Line, $($field).+))
    };
}

impl Line {
    /// With a role, the game links before its first scene.
    pub fn with_cable(console: &mut Console, cable: Cable, role: Option<Role>) -> Result<Line> {
        let line = Line::find(console, Source::Cable { cable, served: Instant::now() })?;
        let role = match role {
            None => LinkRole::None,
            Some(Role::Host) => LinkRole::Host,
            Some(Role::Guest) => LinkRole::Guest,
        };
        line.set(console, offset_of!(layout::Line, first_role), role as u32)?;
        line.set(console, offset_of!(layout::Line, source), LinkSource::Host as u32)?;
        Ok(line)
    }

    pub fn replaying(console: &mut Console, game: &Description, events: &[Event]) -> Result<Line> {
        let capacity = 128 * (4 * game.settings.save_blocks.0 as usize - 1) - 2;
        for (index, event) in events.iter().enumerate() {
            let (place, is_begin) = (event.tick, event.kind == LinkEventKind::Begin);
            ensure!(
                event.entries.len() <= capacity * size_of::<StoreEntry>(),
                "the recording's store on tick {place} is larger than this game's"
            );
            ensure!(!is_begin || index == 0, "a recording's link can only begin first");
            ensure!(
                !is_begin || (event.value as usize) < game.scenes.len(),
                "the recording's link begins in a scene that this game lacks"
            );
        }
        let line = Line::find(console, Source::Recording(events.to_vec()))?;
        line.set(console, offset_of!(layout::Line, source), LinkSource::Recording as u32)?;
        Ok(line)
    }

    fn find(console: &Console, source: Source) -> Result<Line> {
        let symbol = console.program().symbol("epok_link_line").ok();
        let symbol = symbol.context("linking needs `link = true` in Cargo.toml")?;
        Ok(Line { address: symbol.start, source })
    }

    /// How many ticks ahead the game may read its input.
    pub fn lead(&self) -> u32 {
        if matches!(self.source, Source::Cable { .. }) { LEAD } else { 0 }
    }

    pub fn is_connected(&self) -> bool {
        matches!(&self.source, Source::Cable { cable, .. } if cable.is_connected())
    }

    pub fn disconnect(&mut self) {
        if let Source::Cable { cable, .. } = &mut self.source {
            cable.disconnect();
        }
    }

    /// Leaves out a recording's events up to this tick.
    pub fn skip_to(&mut self, tick: u32) {
        if let Source::Recording(events) = &mut self.source {
            events.retain(|event| event.tick > tick);
        }
    }

    /// Whether the other console may still get bytes that it lacks.
    pub fn is_unflushed(&self, console: &mut Console) -> Result<bool> {
        Ok(self.is_connected() && word!(self.snapshot(console)?, is_unflushed) != 0)
    }

    /// The event that the game has just carried out, if any.
    pub fn take_event(&self, console: &mut Console) -> Result<Option<Event>> {
        let line = self.snapshot(console)?;
        if word!(line, has_outgoing) == 0 {
            return Ok(None);
        }
        let size = word!(line, outgoing.count) as usize * size_of::<StoreEntry>();
        let kind = LinkEventKind::ALL.get(word!(line, outgoing.kind) as usize);
        let event = Event {
            kind: *kind.context("the game has overwritten the link's memory")?,
            tick: word!(line, outgoing.tick),
            value: word!(line, outgoing.value),
            detail: word!(line, outgoing.detail),
            entries: console.read(field!(word!(line, values), StoreValues, entries), size)?,
        };
        self.set(console, offset_of!(layout::Line, has_outgoing), 0)?;
        Ok(Some(event))
    }

    /// Moves a video frame's bytes, or gives the game a recording's next event.
    pub fn serve(&mut self, console: &mut Console, is_stalled: bool) -> Result<()> {
        let (line, address) = (self.snapshot(console)?, self.address);
        match &mut self.source {
            Source::Cable { cable, served } => {
                send(console, address, &line, cable)?;
                // The game counts its patience in frames. So that a console that runs at full speed
                // does not give up on a slower one, the frames that it waits take their real time.
                let is_waiting = is_stalled || word!(line, is_seeking) != 0;
                let waits = is_waiting && word!(line, is_active) != 0;
                let patience = FRAME.saturating_sub(served.elapsed()) * u32::from(waits);
                receive(console, address, &line, |room| cable.receive(room, patience))?;
                *served = Instant::now();
                Ok(())
            }
            Source::Recording(_) if word!(line, has_incoming) != 0 => Ok(()),
            Source::Recording(_) if word!(line, values) == 0 => Ok(()),
            Source::Recording(events) => {
                let given = word!(line, given);
                give(console, address, word!(line, values), events.get(given as usize).cloned())?;
                self.set(console, offset_of!(layout::Line, given), given + 1)?;
                self.set(console, offset_of!(layout::Line, has_incoming), 1)
            }
        }
    }

    fn snapshot(&self, console: &mut Console) -> Result<Snapshot> {
        console.read(self.address, size_of::<layout::Line>()).map(Snapshot)
    }

    fn set(&self, console: &mut Console, offset: usize, value: u32) -> Result<()> {
        console.write(self.address + offset as u32, &value.to_le_bytes())
    }
}

fn send(console: &mut Console, address: u32, line: &Snapshot, cable: &mut Cable) -> Result<()> {
    let (written, read) = (word!(line, sent.written), word!(line, sent.read));
    let ring = &line.0[offset_of!(layout::Line, sent.bytes)..][..WIRE_SIZE];
    let count = WIRE_SIZE.min(written.wrapping_sub(read) as usize);
    let bytes = ring.iter().cycle().skip(read as usize % WIRE_SIZE).take(count);
    cable.send(&bytes.copied().collect::<Vec<u8>>());
    console.write(field!(field!(address, layout::Line, sent), Wire, read), &written.to_le_bytes())
}

fn receive(
    console: &mut Console,
    address: u32,
    line: &Snapshot,
    read_cable: impl FnOnce(usize) -> Vec<u8>,
) -> Result<()> {
    let (written, read) = (word!(line, received.written), word!(line, received.read));
    let bytes = read_cable(WIRE_SIZE.saturating_sub(written.wrapping_sub(read) as usize));
    let mut ring = line.0[offset_of!(layout::Line, received.bytes)..][..WIRE_SIZE].to_vec();
    for (index, &byte) in bytes.iter().enumerate() {
        ring[(written as usize % WIRE_SIZE + index) % WIRE_SIZE] = byte;
    }
    let wire = field!(address, layout::Line, received);
    console.write(field!(wire, Wire, bytes), &ring)?;
    console
        .write(field!(wire, Wire, written), &written.wrapping_add(bytes.len() as u32).to_le_bytes())
}

fn give(console: &mut Console, address: u32, values: u32, event: Option<Event>) -> Result<()> {
    let incoming = field!(address, layout::Line, incoming);
    let Some(Event { kind, tick, value, detail, entries }) = event else {
        return console.write(incoming, &[0; size_of::<LinkEvent>()]);
    };
    let count = (entries.len() / size_of::<StoreEntry>()) as u32;
    console.write(field!(values, StoreValues, count), &count.to_le_bytes())?;
    console.write(field!(values, StoreValues, entries), &entries)?;
    let event = to_bytes!(LinkEvent {
        kind: kind as u32,
        tick: tick,
        value: value,
        detail: detail,
        count: count,
    });
    console.write(incoming, &event)
}
