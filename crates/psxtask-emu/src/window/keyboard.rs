//! What the keys do. They are named by their place on a US keyboard, whatever the layout.

use std::collections::HashMap;

use crate::{Button, Pad};

/// What the keys do, for the user.
pub const KEYS: &str = "\
arrows D-pad   Z Cross   X Circle   A Square   S Triangle   Enter Start   Backspace Select
Q L1   W R1   1 L2   2 R2   C L3   V R3   I J K L left stick   T F G H right stick
P pause   N step   Tab fast-forward   F5 restart   F11 full screen   F12 screenshot   Esc quit
F2 colliders   F3 profiler   F4 free camera";

/// A request to the player, as opposed to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Close the window.
    Quit,
    /// Stop the game's time, or start it again.
    Pause,
    /// Pause, and run one tick.
    Step,
    /// Start the game from its beginning.
    Restart,
    /// Save the picture.
    Screenshot,
    /// Show or hide the profiler's bars.
    Overlay,
    /// Show or hide colliders and rays.
    Colliders,
    /// Fly a camera with the pad, or go back to the game's.
    FreeCamera,
    /// Fill the screen, or stop doing so.
    FullScreen,
}

/// A tap, and the gap before the next, last this many frames, so that a slow game sees them too.
const SHORTEST_STATE: u8 = 3;

// SDL's scancodes are USB's usage ids.
const fn letter(letter: u8) -> u32 {
    (letter - b'A') as u32 + 4
}
const fn function_key(number: u32) -> u32 {
    0x39 + number
}
const ESCAPE: u32 = 0x29;
const TAB: u32 = 0x2b;

const BUTTONS: [(u32, Button); 16] = [
    (0x4f, Button::Right),
    (0x50, Button::Left),
    (0x51, Button::Down),
    (0x52, Button::Up),
    (0x28, Button::Start),
    (0x2a, Button::Select),
    (0x1e, Button::L2),
    (0x1f, Button::R2),
    (letter(b'Z'), Button::Cross),
    (letter(b'X'), Button::Circle),
    (letter(b'A'), Button::Square),
    (letter(b'S'), Button::Triangle),
    (letter(b'Q'), Button::L1),
    (letter(b'W'), Button::R1),
    (letter(b'C'), Button::L3),
    (letter(b'V'), Button::R3),
];

/// The letters at the two ends of each axis of [`Pad::sticks`].
const STICKS: [&[u8; 2]; 4] = [b"JL", b"IK", b"FH", b"TG"];

const ACTIONS: [(u32, Action); 9] = [
    (ESCAPE, Action::Quit),
    (letter(b'P'), Action::Pause),
    (letter(b'N'), Action::Step),
    (function_key(2), Action::Colliders),
    (function_key(3), Action::Overlay),
    (function_key(4), Action::FreeCamera),
    (function_key(5), Action::Restart),
    (function_key(11), Action::FullScreen),
    (function_key(12), Action::Screenshot),
];

/// The keys that count as held.
#[derive(Default)]
pub(super) struct Keyboard(HashMap<u32, Key>);

#[derive(Default)]
struct Key {
    is_down: bool,
    has_unseen_press: bool,
    /// What the game sees, and the frames before that may change.
    is_held: bool,
    frames_left: u8,
}

impl Keyboard {
    pub fn press(&mut self, scancode: u32, repeat: bool) -> Option<Action> {
        if !repeat {
            let key = self.0.entry(scancode).or_default();
            (key.is_down, key.has_unseen_press) = (true, true);
        }
        let (_, action) = ACTIONS.into_iter().find(|(key, _)| *key == scancode)?;
        (!repeat || action == Action::Step).then_some(action)
    }

    pub fn release(&mut self, scancode: u32) {
        self.0.entry(scancode).and_modify(|key| key.is_down = false);
    }

    /// Decides what the game sees, once a frame's events are in.
    pub fn settle(&mut self) {
        for key in self.0.values_mut() {
            key.frames_left = key.frames_left.saturating_sub(1);
            let must_change = key.has_unseen_press || (key.is_held && !key.is_down);
            if must_change && key.frames_left == 0 {
                key.has_unseen_press &= key.is_held;
                (key.is_held, key.frames_left) = (!key.is_held, SHORTEST_STATE);
            }
        }
    }

    fn holds(&self, scancode: u32) -> bool {
        self.0.get(&scancode).is_some_and(|key| key.is_held)
    }

    pub fn fast_forwards(&self) -> bool {
        self.holds(TAB)
    }

    /// Adds the held keys to what a gamepad reports.
    pub fn add_to(&self, pad: &mut Pad) {
        for (_, button) in BUTTONS.iter().filter(|(key, _)| self.holds(*key)) {
            pad.set(*button, true);
        }
        for (axis, ends) in pad.sticks.iter_mut().zip(STICKS) {
            match ends.map(|end| self.holds(letter(end))) {
                [true, false] => *axis = i8::MIN,
                [false, true] => *axis = i8::MAX,
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each frame has a key going down (`v`), up (`^`), both (`!`) or neither.
    fn seen(frames: &str) -> String {
        let (mut keyboard, key) = (Keyboard::default(), letter(b'Z'));
        let see = |event| {
            if matches!(event, 'v' | '!') {
                keyboard.press(key, false);
            }
            if matches!(event, '^' | '!') {
                keyboard.release(key);
            }
            keyboard.settle();
            if keyboard.holds(key) { '#' } else { '.' }
        };
        frames.chars().map(see).collect()
    }

    #[test]
    fn taps_are_stretched_and_kept_apart() {
        assert_eq!(seen(".v....^..."), ".#####....");
        assert_eq!(seen("!........."), "###.......");
        assert_eq!(seen("!.!......."), "###...###.");
        assert_eq!(seen("!..v......"), "###...####");
    }
}
