//! The layout of `epok::Mailbox` (runtime/epok/drivers/debug/mailbox.hpp), and reading and writing it.

use std::fmt;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use crate::console::words;
use crate::{Console, Pad};

const GREETING: u32 = u32::from_le_bytes(*b"EPOK");
const CARD_MESSAGE: u8 = 3;

/// How many ticks the ring holds.
pub(super) const TICK_RING: u32 = 256;
const TICK_SIZE: u32 = 16;
const LOG_SIZE: u32 = 4096;
/// How many edits one request can carry.
pub(super) const EDIT_CAPACITY: usize = 64;

const TICKS: u32 = 21 * 4;
const LOG: u32 = TICKS + TICK_RING * TICK_SIZE;
const EDITS: u32 = LOG + LOG_SIZE;
const SIZE: u32 = EDITS + EDIT_CAPACITY as u32 * 12;

/// The words that the game writes.
#[derive(Clone, Copy, Default)]
pub(super) struct Status {
    pub greets: bool,
    pub heartbeat: u32,
    pub served: u32,
    pub pictures: u32,
    pub dropped_frames: u32,
    pub dropped_primitives: u32,
    log_written: u32,
    pub fault: u32,
    pub halt_reason: u32,
    pub script_position: u32,
    pub world: u32,
    pub view: u32,
}

/// The words that the host writes, by their index.
#[derive(Clone, Copy)]
pub(super) enum Control {
    Attached = 12,
    FirstScene,
    TickLimit,
    Hurry,
    Scripted,
    WantsPicture,
    EditCount,
    Request,
    LogRead,
}

/// One tick's share of the outside world.
#[derive(Clone, Copy, Default)]
pub(super) struct TickInput {
    pub pads: [Pad; 2],
    pub card_result: u8,
}

/// An `epok::Mailbox::Edit`. Actors are given by their address, and 0 is none.
#[derive(Clone, Copy)]
pub(super) enum Edit {
    Spawn { class_id: u32 },
    Destroy(u32),
    SetActive(u32, bool),
    SetParent(u32, u32),
    Attach(u32, u32),
}

impl Edit {
    fn words(&self) -> [u32; 3] {
        match *self {
            Edit::Spawn { class_id } => [0, class_id, 0],
            Edit::Destroy(actor) => [1, actor, 0],
            Edit::SetActive(actor, active) => [2, actor, active.into()],
            Edit::SetParent(actor, parent) => [3, actor, parent],
            Edit::Attach(actor, base) => [4, actor, base],
        }
    }
}

/// What the game sends.
pub(super) enum Message {
    Log(LogLine),
    CardResult { tick: u32, status: u8 },
}

/// How much a line of the log matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The game's own `epok.log`.
    Log,
    /// The engine turned a request down.
    Warning,
    /// A script was stopped.
    Error,
}

/// A line that the game printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    /// How much it matters.
    pub severity: Severity,
    /// It starts with `file:line: ` where that is known.
    pub text: String,
}

impl fmt::Display for LogLine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

pub(super) struct Mailbox {
    address: u32,
    log_read: u32,
}

impl Mailbox {
    pub fn find(console: &Console) -> Result<Mailbox> {
        let range = console.program().symbol("epok_mailbox")?;
        ensure!(range.len() == SIZE as usize, "the game was built by another version of psxtask");
        Ok(Mailbox { address: range.start, log_read: 0 })
    }

    pub fn status(&self, console: &mut Console) -> Result<Status> {
        let bytes = console.read(self.address, 4 * Control::Attached as usize)?;
        let mut words = words(&bytes);
        let mut next = || words.next().expect("as many words as fields");
        Ok(Status {
            greets: next() == GREETING,
            heartbeat: next(),
            served: next(),
            pictures: next(),
            dropped_frames: next(),
            dropped_primitives: next(),
            log_written: next(),
            fault: next(),
            halt_reason: next(),
            script_position: next(),
            world: next(),
            view: next(),
        })
    }

    pub fn set(&self, console: &mut Console, control: Control, value: u32) -> Result<()> {
        console.write(self.address + 4 * control as u32, &value.to_le_bytes())
    }

    /// Takes the messages sent since the last call.
    pub fn receive(&mut self, console: &mut Console, status: &Status) -> Result<Vec<Message>> {
        let unread = status.log_written.wrapping_sub(self.log_read).min(LOG_SIZE) as usize;
        if unread == 0 {
            return Ok(Vec::new());
        }
        let mut ring = console.read(self.address + LOG, LOG_SIZE as usize)?;
        ring.rotate_left((self.log_read % LOG_SIZE) as usize);
        self.log_read = status.log_written;
        self.set(console, Control::LogRead, self.log_read)?;

        let (mut messages, mut rest) = (Vec::new(), &ring[..unread]);
        while let [kind, length, tail @ ..] = rest
            && let Some((bytes, tail)) = tail.split_at_checked((*length).into())
        {
            messages.push(decode(*kind, bytes));
            rest = tail;
        }
        Ok(messages)
    }

    /// Fills in the input of some ticks, which must fit in the ring.
    pub fn write_ticks(
        &self,
        console: &mut Console,
        ticks: RangeInclusive<u32>,
        input: impl Fn(u32) -> TickInput,
    ) -> Result<()> {
        let mut ring = self.tick_ring(console)?;
        for tick in ticks {
            let TickInput { pads, card_result } = input(tick);
            let entry = &mut ring[(tick % TICK_RING * TICK_SIZE) as usize..];
            entry[..12].copy_from_slice(pads.map(Pad::to_bytes).as_flattened());
            entry[12] = card_result;
        }
        console.write(self.address + TICKS, &ring)
    }

    /// The pads that some recent ticks saw.
    pub fn read_pads(
        &self,
        console: &mut Console,
        ticks: RangeInclusive<u32>,
    ) -> Result<Vec<(u32, [Pad; 2])>> {
        let ring = self.tick_ring(console)?;
        let pads = |tick| {
            let ports = ring[(tick % TICK_RING * TICK_SIZE) as usize..].as_chunks().0;
            (tick, [Pad::from_bytes(ports[0]), Pad::from_bytes(ports[1])])
        };
        Ok(ticks.map(pads).collect())
    }

    pub fn write_edits(&self, console: &mut Console, edits: &[Edit]) -> Result<()> {
        let bytes: Vec<u8> =
            edits.iter().flat_map(Edit::words).flat_map(u32::to_le_bytes).collect();
        console.write(self.address + EDITS, &bytes)?;
        self.set(console, Control::EditCount, edits.len() as u32)
    }

    fn tick_ring(&self, console: &mut Console) -> Result<Vec<u8>> {
        console.read(self.address + TICKS, (TICK_RING * TICK_SIZE) as usize)
    }
}

fn decode(kind: u8, bytes: &[u8]) -> Message {
    let severity = match (kind, bytes) {
        (CARD_MESSAGE, &[a, b, c, d, status, ..]) => {
            return Message::CardResult { tick: u32::from_le_bytes([a, b, c, d]), status };
        }
        (0, _) => Severity::Log,
        (1, _) => Severity::Warning,
        _ => Severity::Error,
    };
    Message::Log(LogLine { severity, text: String::from_utf8_lossy(bytes).into_owned() })
}
