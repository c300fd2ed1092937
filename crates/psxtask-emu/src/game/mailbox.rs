//! Reading and writing `epok::Mailbox` (runtime/epok/drivers/debug/mailbox.hpp).

use std::fmt;
use std::mem::offset_of;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use crate::console::words;
use crate::layout::{self, EditKind, Fault, LOG_SIZE, MessageKind, field, to_bytes};
use crate::{Console, Pad};

/// How many ticks the ring holds.
pub(super) const TICK_RING: u32 = layout::TICK_RING as u32;

/// The words that the game writes.
#[derive(Clone, Copy, Default)]
pub(super) struct Status {
    pub greets: bool,
    pub heartbeat: u32,
    pub served: u32,
    pub frames: u32,
    pub dropped_frames: u32,
    pub dropped_primitives: u32,
    log_written: u32,
    /// `None` while the game runs.
    pub fault: Option<Fault>,
    pub halt_reason: u32,
    pub script_position: u32,
    pub world: u32,
    pub view: u32,
}

/// The words that the host writes, by their offset.
#[derive(Clone, Copy)]
#[repr(usize)]
pub(super) enum Control {
    Attached = offset_of!(layout::Mailbox, attached),
    FirstScene = offset_of!(layout::Mailbox, first_scene),
    TickLimit = offset_of!(layout::Mailbox, tick_limit),
    Hurry = offset_of!(layout::Mailbox, hurry),
    Scripted = offset_of!(layout::Mailbox, scripted),
    WantsFrame = offset_of!(layout::Mailbox, wants_frame),
    EditCount = offset_of!(layout::Mailbox, edit_count),
    Request = offset_of!(layout::Mailbox, request),
    LogRead = offset_of!(layout::Mailbox, log_read),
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
    Spawn {
        class_id: u32,
    },
    Destroy(u32),
    SetActive(u32, bool),
    SetParent(u32, u32),
    Attach(u32, u32),
    /// Says where the `epok::reload::Pair`s are.
    Pair {
        first: u32,
        count: u32,
    },
    /// Carries out some `epok::reload::Record`s.
    Restore {
        first: u32,
        count: u32,
    },
}

impl Edit {
    fn to_bytes(self) -> [u8; size_of::<layout::Edit>()] {
        let (kind, subject, operand) = match self {
            Edit::Spawn { class_id } => (EditKind::Spawn, class_id, 0),
            Edit::Destroy(actor) => (EditKind::Destroy, actor, 0),
            Edit::SetActive(actor, active) => (EditKind::SetActive, actor, active.into()),
            Edit::SetParent(actor, parent) => (EditKind::SetParent, actor, parent),
            Edit::Attach(actor, base) => (EditKind::Attach, actor, base),
            Edit::Pair { first, count } => (EditKind::Pair, first, count),
            Edit::Restore { first, count } => (EditKind::Restore, first, count),
        };
        to_bytes!(Edit { kind: kind as u32, subject: subject, operand: operand })
    }
}

/// What the game sends.
pub(super) enum Message {
    Log(LogLine),
    CardResult { tick: u32, status: u8 },
}

/// How much a line of the log matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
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

#[derive(Clone)]
pub(super) struct Mailbox {
    address: u32,
    log_read: u32,
}

impl Mailbox {
    pub fn find(console: &Console) -> Result<Mailbox> {
        let range = console.program().symbol("epok_mailbox")?;
        ensure!(
            range.len() == size_of::<layout::Mailbox>(),
            "the game was built by another version of psxtask"
        );
        Ok(Mailbox { address: range.start, log_read: 0 })
    }

    pub fn status(&self, console: &mut Console) -> Result<Status> {
        let words: Vec<u32> = words(&console.read(self.address, layout::STATUS_SIZE)?).collect();
        macro_rules! word {
            ($field:ident) => {
                words[offset_of!(layout::Mailbox, $field) / 4]
            };
        }
        // Only corrupt memory holds another number.
        let fault = Fault::ALL.get(word!(fault) as usize).copied().unwrap_or(Fault::Halt);
        Ok(Status {
            greets: word!(magic) == layout::GREETING,
            heartbeat: word!(heartbeat),
            served: word!(served),
            frames: word!(frames),
            dropped_frames: word!(dropped_frames),
            dropped_primitives: word!(dropped_primitives),
            log_written: word!(log_written),
            fault: (fault != Fault::None).then_some(fault),
            halt_reason: word!(halt_reason),
            script_position: word!(script_position),
            world: word!(world),
            view: word!(view),
        })
    }

    pub fn set(&self, console: &mut Console, control: Control, value: u32) -> Result<()> {
        console.write(self.address + control as u32, &value.to_le_bytes())
    }

    /// Takes the messages sent since the last call.
    pub fn receive(&mut self, console: &mut Console, status: &Status) -> Result<Vec<Message>> {
        let unread = LOG_SIZE.min(status.log_written.wrapping_sub(self.log_read) as usize);
        if unread == 0 {
            return Ok(Vec::new());
        }
        let mut ring = console.read(field!(self.address, layout::Mailbox, log), LOG_SIZE)?;
        ring.rotate_left(self.log_read as usize % LOG_SIZE);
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
            let entry = &mut ring[offset_of_tick(tick)..];
            entry[offset_of!(layout::Tick, pads)..][..size_of::<[layout::Pad; 2]>()]
                .copy_from_slice(pads.map(Pad::to_bytes).as_flattened());
            entry[offset_of!(layout::Tick, card_result)] = card_result;
        }
        console.write(field!(self.address, layout::Mailbox, ticks), &ring)
    }

    /// The pads that some recent ticks saw.
    pub fn read_pads(
        &self,
        console: &mut Console,
        ticks: RangeInclusive<u32>,
    ) -> Result<Vec<(u32, [Pad; 2])>> {
        let ring = self.tick_ring(console)?;
        let pads = |tick| {
            let ports = ring[offset_of_tick(tick) + offset_of!(layout::Tick, pads)..].as_chunks().0;
            (tick, [Pad::from_bytes(ports[0]), Pad::from_bytes(ports[1])])
        };
        Ok(ticks.map(pads).collect())
    }

    pub fn write_edits(&self, console: &mut Console, edits: &[Edit]) -> Result<()> {
        let bytes: Vec<u8> = edits.iter().flat_map(|edit| edit.to_bytes()).collect();
        console.write(field!(self.address, layout::Mailbox, edits), &bytes)?;
        self.set(console, Control::EditCount, edits.len() as u32)
    }

    fn tick_ring(&self, console: &mut Console) -> Result<Vec<u8>> {
        let size = size_of::<[layout::Tick; layout::TICK_RING]>();
        console.read(field!(self.address, layout::Mailbox, ticks), size)
    }
}

fn offset_of_tick(tick: u32) -> usize {
    (tick % TICK_RING) as usize * size_of::<layout::Tick>()
}

fn decode(kind: u8, bytes: &[u8]) -> Message {
    let severity = match (MessageKind::ALL.get(usize::from(kind)), bytes) {
        (Some(MessageKind::CardResult), &[a, b, c, d, status, ..]) => {
            return Message::CardResult { tick: u32::from_le_bytes([a, b, c, d]), status };
        }
        (Some(MessageKind::Log), _) => Severity::Log,
        (Some(MessageKind::Warning), _) => Severity::Warning,
        _ => Severity::Error,
    };
    Message::Log(LogLine { severity, text: String::from_utf8_lossy(bytes).into_owned() })
}
