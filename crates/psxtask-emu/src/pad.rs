//! What a player holds.

use crate::Button;

/// One pad at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pad {
    /// A bit for each held [`Button`].
    pub buttons: u16,
    /// Left x, left y, right x and right y, from -128 (left, up) to 127.
    pub sticks: [i8; 4],
}

impl Pad {
    /// A pad with exactly these buttons held.
    pub fn holding(buttons: &[Button]) -> Pad {
        let mut pad = Pad::default();
        buttons.iter().for_each(|&button| pad.set(button, true));
        pad
    }

    /// Whether `button` is down.
    pub fn holds(self, button: Button) -> bool {
        self.buttons >> button as u16 & 1 != 0
    }

    /// Presses or releases `button`.
    pub fn set(&mut self, button: Button, held: bool) {
        self.buttons = self.buttons & !(1 << button as u16) | u16::from(held) << button as u16;
    }

    pub(crate) fn to_bytes(self) -> [u8; 6] {
        let ([low, high], [a, b, c, d]) =
            (self.buttons.to_le_bytes(), self.sticks.map(|v| v as u8));
        [low, high, a, b, c, d]
    }

    pub(crate) fn from_bytes([low, high, sticks @ ..]: [u8; 6]) -> Pad {
        Pad { buttons: u16::from_le_bytes([low, high]), sticks: sticks.map(|axis| axis as i8) }
    }
}
