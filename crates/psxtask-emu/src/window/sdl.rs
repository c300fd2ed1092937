//! The part of SDL 2's interface that the window uses, as its headers define it.

use std::ffi::{CStr, c_char, c_int, c_void};

pub type Handle = *mut c_void;

pub const INIT_AUDIO: u32 = 0x10;
pub const INIT_VIDEO: u32 = 0x20;
pub const INIT_GAME_CONTROLLER: u32 = 0x2000;

const NAMES: &[&str] = if cfg!(windows) {
    &["SDL2.dll"]
} else if cfg!(target_vendor = "apple") {
    &["libSDL2-2.0.0.dylib", "/opt/homebrew/lib/libSDL2-2.0.0.dylib"]
} else {
    &["libSDL2-2.0.so.0"]
};

#[repr(C)]
#[derive(Default)]
pub struct AudioSpec {
    pub frequency: c_int,
    pub format: u16,
    pub channels: u8,
    pub silence: u8,
    pub samples: u16,
    pub padding: u16,
    pub size: u32,
    pub callback: usize,
    pub user_data: usize,
}

/// The union `SDL_Event`.
#[repr(C, align(8))]
pub struct RawEvent([u8; 56]);

/// The events that matter here.
pub enum Event {
    Quit,
    Focus(bool),
    Key { scancode: u32, down: bool, repeat: bool },
    GamepadAdded(c_int),
    Other,
}

crate::dynamic::functions! {
    pub struct Sdl {
        fn SDL_SetHint(name: *const c_char, value: *const c_char) -> c_int;
        fn SDL_InitSubSystem(flags: u32) -> c_int;
        fn SDL_Quit();
        fn SDL_GetError() -> *const c_char;
        fn SDL_GetCurrentVideoDriver() -> *const c_char;
        fn SDL_PollEvent(event: *mut RawEvent) -> c_int;
        fn SDL_StopTextInput();

        fn SDL_CreateWindow(title: *const c_char, x: c_int, y: c_int, w: c_int, h: c_int, flags: u32) -> Handle;
        fn SDL_SetWindowTitle(window: Handle, title: *const c_char);
        fn SDL_SetWindowFullscreen(window: Handle, flags: u32) -> c_int;
        fn SDL_CreateRenderer(window: Handle, index: c_int, flags: u32) -> Handle;
        fn SDL_DestroyRenderer(renderer: Handle);
        fn SDL_RenderSetLogicalSize(renderer: Handle, w: c_int, h: c_int) -> c_int;
        fn SDL_RenderClear(renderer: Handle) -> c_int;
        fn SDL_RenderCopy(renderer: Handle, texture: Handle, from: *const c_void, to: *const c_void) -> c_int;
        fn SDL_RenderPresent(renderer: Handle);
        fn SDL_CreateTexture(renderer: Handle, format: u32, access: c_int, w: c_int, h: c_int) -> Handle;
        fn SDL_UpdateTexture(texture: Handle, rect: *const c_void, pixels: *const u8, pitch: c_int) -> c_int;
        fn SDL_DestroyTexture(texture: Handle);

        fn SDL_OpenAudioDevice(name: *const c_char, capture: c_int, wanted: *const AudioSpec, got: *mut AudioSpec, changes: c_int) -> u32;
        fn SDL_PauseAudioDevice(device: u32, pause: c_int);
        fn SDL_QueueAudio(device: u32, samples: *const i16, bytes: u32) -> c_int;
        fn SDL_GetQueuedAudioSize(device: u32) -> u32;

        fn SDL_GameControllerOpen(index: c_int) -> Handle;
        fn SDL_GameControllerGetAttached(gamepad: Handle) -> c_int;
        fn SDL_GameControllerGetButton(gamepad: Handle, button: c_int) -> u8;
        fn SDL_GameControllerGetAxis(gamepad: Handle, axis: c_int) -> i16;
        fn SDL_GameControllerRumble(gamepad: Handle, low: u16, high: u16, milliseconds: u32) -> c_int;
    }
}

impl Sdl {
    /// Loads the system's SDL 2, if it has one.
    pub fn find() -> Option<Sdl> {
        // SAFETY: the declarations are those of SDL's headers.
        NAMES.iter().find_map(|name| unsafe { Sdl::load(name) }.ok())
    }

    /// Why the last call failed.
    pub(super) fn error(&self) -> anyhow::Error {
        // SAFETY: SDL always returns a string.
        anyhow::anyhow!("{}", unsafe { CStr::from_ptr((self.SDL_GetError)()) }.to_string_lossy())
    }

    pub(super) fn start(&self, subsystem: u32) -> anyhow::Result<()> {
        // SAFETY: subsystems may be started at any time.
        if unsafe { (self.SDL_InitSubSystem)(subsystem) } == 0 { Ok(()) } else { Err(self.error()) }
    }

    pub(super) fn next_event(&self) -> Option<Event> {
        const FOCUS_GAINED: u8 = 12;
        const FOCUS_LOST: u8 = 13;
        let mut event = RawEvent([0; 56]);
        // SAFETY: the event has the union's size and alignment.
        if unsafe { (self.SDL_PollEvent)(&mut event) } == 0 {
            return None;
        }
        let RawEvent(bytes) = event;
        let word = |offset: usize| u32::from_ne_bytes(bytes.as_chunks().0[offset / 4]);
        Some(match (word(0), bytes[12]) {
            (0x100, _) => Event::Quit,
            (0x200, change @ (FOCUS_GAINED | FOCUS_LOST)) => Event::Focus(change == FOCUS_GAINED),
            (kind @ (0x300 | 0x301), _) => {
                Event::Key { scancode: word(16), down: kind == 0x300, repeat: bytes[13] != 0 }
            }
            (0x653, _) => Event::GamepadAdded(word(8) as c_int),
            _ => Event::Other,
        })
    }
}
