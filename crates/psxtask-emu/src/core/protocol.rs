//! Messages between a console and its worker: a kind, an argument and some bytes.

use std::io::{self, Read, Write};

/// What the worker can do, with the argument and data that each takes.
#[derive(Clone, Copy)]
pub(crate) enum Request {
    /// Data: the core's path, the folder and the content's path, separated by NULs.
    Load,
    /// Argument: how many video frames.
    Run,
    /// Argument: the offset in RAM. Data: the size.
    Read,
    /// Argument: the offset in RAM.
    Write,
    /// Argument: the port. Data: the pad.
    SetPad,
    /// Argument: the port. Data: the libretro device.
    Plug,
    /// Replies with the width, the height and XRGB pixels.
    Picture,
    /// Replies with the samples since the last such request, and keeps them from now on.
    Audio,
    /// Data: an image to put in the first slot, or none. Replies with the slot's image.
    Card,
    /// Replies with the video frames a second.
    FrameRate,
    /// Replies with the strength of each pad's two motors.
    Rumble,
    /// Argument: 1 to open the lid, and 0 to close it.
    Lid,
    /// Data: a saved state to go back to, or none. With none, it replies with the present one.
    State,
}

impl Request {
    pub(super) fn from_kind(kind: u32) -> Request {
        use Request::*;
        [Load, Run, Read, Write, SetPad, Plug, Picture, Audio, Card, FrameRate, Rumble, Lid, State]
            [kind as usize]
    }

    /// Those that have none cannot fail.
    pub(super) fn has_reply(self) -> bool {
        !matches!(self, Request::Write | Request::SetPad | Request::Plug)
    }
}

/// The kinds of reply. A failure's data is its message.
pub(super) const DONE: u32 = 0;
pub(super) const FAILED: u32 = 1;

pub(super) fn send(to: &mut impl Write, kind: u32, argument: u32, data: &[u8]) -> io::Result<()> {
    to.write_all([kind, argument, data.len() as u32].map(u32::to_le_bytes).as_flattened())?;
    to.write_all(data)
}

pub(super) fn receive(from: &mut impl Read) -> io::Result<(u32, u32, Vec<u8>)> {
    let mut header = [[0; 4]; 3];
    from.read_exact(header.as_flattened_mut())?;
    let [kind, argument, size] = header.map(u32::from_le_bytes);
    let mut data = vec![0; size as usize];
    from.read_exact(&mut data)?;
    Ok((kind, argument, data))
}
