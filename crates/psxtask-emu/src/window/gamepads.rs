//! Gamepads, which take the console's ports in the order in which they were connected.

use std::ffi::c_int;

use super::sdl::{Handle, Sdl};
use crate::console::Rumble;
use crate::{Button, Pad};

/// By `SDL_GameControllerButton`, which names buttons by their place on the pad.
const BUTTONS: [(c_int, Button); 14] = [
    (0, Button::Cross),
    (1, Button::Circle),
    (2, Button::Square),
    (3, Button::Triangle),
    (4, Button::Select),
    (6, Button::Start),
    (7, Button::L3),
    (8, Button::R3),
    (9, Button::L1),
    (10, Button::R1),
    (11, Button::Up),
    (12, Button::Down),
    (13, Button::Left),
    (14, Button::Right),
];

/// By `SDL_GameControllerAxis`, whose first four are those of [`Pad::sticks`].
const TRIGGERS: [(c_int, Button); 2] = [(4, Button::L2), (5, Button::R2)];

#[derive(Default)]
pub(super) struct Gamepads(Vec<Handle>);

impl Gamepads {
    pub fn add(&mut self, sdl: &Sdl, index: c_int) {
        // SAFETY: a wrong index gives null.
        let gamepad = unsafe { (sdl.SDL_GameControllerOpen)(index) };
        if !gamepad.is_null() && !self.0.contains(&gamepad) {
            self.0.push(gamepad);
        }
    }

    pub fn read(&mut self, sdl: &Sdl) -> [Pad; 2] {
        // SAFETY: a gamepad stays open until SDL quits, also once it is unplugged.
        self.0.retain(|&gamepad| unsafe { (sdl.SDL_GameControllerGetAttached)(gamepad) } != 0);
        [0, 1].map(|port| self.0.get(port).map_or(Pad::default(), |&gamepad| read(sdl, gamepad)))
    }

    /// Runs the gamepads' motors for a moment, so that they stop when the game does.
    pub fn rumble(&self, sdl: &Sdl, ports: [Rumble; 2]) {
        const MILLISECONDS: u32 = 100;
        for (&gamepad, Rumble { large, small }) in self.0.iter().zip(ports) {
            // SAFETY: the gamepad is open. One without motors gives an error, which changes nothing.
            unsafe { (sdl.SDL_GameControllerRumble)(gamepad, large, small, MILLISECONDS) };
        }
    }
}

fn read(sdl: &Sdl, gamepad: Handle) -> Pad {
    // SAFETY: the gamepad is open.
    let axis = |index| unsafe { (sdl.SDL_GameControllerGetAxis)(gamepad, index) };
    let mut pad = Pad { buttons: 0, sticks: [0, 1, 2, 3].map(|index| (axis(index) / 256) as i8) };
    for (index, button) in BUTTONS {
        // SAFETY: as above.
        pad.set(button, unsafe { (sdl.SDL_GameControllerGetButton)(gamepad, index) } != 0);
    }
    for (index, button) in TRIGGERS {
        pad.set(button, axis(index) > i16::MAX / 2);
    }
    pad
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::sync::Mutex;

    use super::super::sdl::{Event, INIT_GAME_CONTROLLER};
    use super::*;

    /// `SDL_VirtualJoystickDesc`.
    #[repr(C)]
    #[derive(Default)]
    struct Description {
        /// The version, the kind, and the numbers of axes and buttons, then four that may be zero.
        counts: [u16; 8],
        masks: [u32; 2],
        before_rumble: [usize; 4],
        rumble: Option<extern "C" fn(Handle, u16, u16) -> c_int>,
        after_rumble: [usize; 3],
    }

    static MOTORS: Mutex<[u16; 2]> = Mutex::new([0; 2]);

    extern "C" fn note_rumble(_: Handle, low: u16, high: u16) -> c_int {
        *MOTORS.lock().unwrap() = [low, high];
        0
    }

    crate::dynamic::functions! {
        struct Virtual {
            fn SDL_JoystickAttachVirtualEx(description: *const Description) -> c_int;
            fn SDL_JoystickDetachVirtual(index: c_int) -> c_int;
            fn SDL_JoystickOpen(index: c_int) -> Handle;
            fn SDL_JoystickSetVirtualButton(joystick: Handle, button: c_int, value: u8) -> c_int;
            fn SDL_JoystickSetVirtualAxis(joystick: Handle, axis: c_int, value: i16) -> c_int;
        }
    }

    #[test]
    fn a_gamepad_drives_a_port_and_rumbles_until_it_is_unplugged() {
        let sdl = Sdl::find().expect("libsdl2-2.0-0 is installed");
        sdl.start(INIT_GAME_CONTROLLER).unwrap();
        let mut gamepads = Gamepads::default();
        let poll = |gamepads: &mut Gamepads| {
            while let Some(event) = sdl.next_event() {
                if let Event::GamepadAdded(index) = event {
                    gamepads.add(&sdl, index);
                }
            }
            gamepads.read(&sdl)
        };
        // SAFETY: the declarations are SDL's, and the joystick is used only while it is attached.
        unsafe {
            let api = Virtual::load("libSDL2-2.0.so.0").unwrap();
            let index = (api.SDL_JoystickAttachVirtualEx)(&Description {
                counts: [1, 1, 6, 15, 0, 0, 0, 0],
                rumble: Some(note_rumble),
                ..Description::default()
            });
            let joystick = (api.SDL_JoystickOpen)(index);
            poll(&mut gamepads);
            (api.SDL_JoystickSetVirtualButton)(joystick, 0, 1);
            (api.SDL_JoystickSetVirtualButton)(joystick, 14, 1);
            for (axis, value) in [(0, i16::MIN), (3, i16::MAX), (4, i16::MIN), (5, i16::MAX)] {
                (api.SDL_JoystickSetVirtualAxis)(joystick, axis, value);
            }
            let buttons = Pad::holding(&[Button::Cross, Button::Right, Button::R2]).buttons;
            let held = Pad { buttons, sticks: [-128, 0, 0, 127] };
            assert!(poll(&mut gamepads).contains(&held));
            gamepads.rumble(&sdl, [Rumble { large: 0x8000, small: 0xffff }; 2]);
            assert_eq!(*MOTORS.lock().unwrap(), [0x8000, 0xffff]);
            (api.SDL_JoystickDetachVirtual)(index);
            assert!(!poll(&mut gamepads).contains(&held));
        }
    }
}
