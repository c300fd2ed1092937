//! A window with the console's screen and sound, and the keyboard and gamepads as its pads.

mod gamepads;
mod keyboard;
mod sdl;

use std::ffi::{CStr, CString, c_int};
use std::ptr::{null, null_mut};
use std::{env, mem};

use anyhow::{Result, bail};

use self::gamepads::Gamepads;
use self::keyboard::Keyboard;
pub use self::keyboard::{Action, KEYS};
pub use self::sdl::Sdl;
use self::sdl::{AudioSpec, Event, Handle};
use crate::{Console, Pad};

/// Bytes of sound that wait to be played: 50 ms ride out a late frame, and more would lag.
const SOUND_CUSHION: u32 = 44_100 / 20 * 4;

/// An open window. A process has at most one, on its main thread.
pub struct Window {
    sdl: Sdl,
    window: Handle,
    renderer: Handle,
    texture: Handle,
    texture_size: (u32, u32),
    /// The number of the video frame that was last shown.
    shown_frame: u32,
    speaker: Option<u32>,
    keyboard: Keyboard,
    gamepads: Gamepads,
    has_focus: bool,
    fills_screen: bool,
}

/// What the user is doing during one frame.
#[derive(Default)]
pub struct Input {
    /// The two ports.
    pub pads: [Pad; 2],
    /// What was asked for since the last frame.
    pub actions: Vec<Action>,
    /// Whether the game should run as fast as it can.
    pub fast_forward: bool,
}

impl Window {
    /// False where it is plain, without loading SDL, that there is no display.
    pub fn may_open() -> bool {
        let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
        cfg!(any(windows, target_vendor = "apple"))
            || ["DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"].into_iter().any(is_set)
    }

    /// Opens a window three times the console's size, with no sound yet.
    pub fn open(sdl: Sdl, title: &str) -> Result<Window> {
        const CENTRED: c_int = 0x2fff_0000;
        const RESIZABLE_AND_SHARP: u32 = 0x20 | 0x2000;
        // SAFETY: the strings outlive the calls.
        unsafe { (sdl.SDL_SetHint)(c"SDL_NO_SIGNAL_HANDLERS".as_ptr(), c"1".as_ptr()) };
        sdl.start(sdl::INIT_VIDEO)?;
        // The keyboard is enough to play with.
        let _ = sdl.start(sdl::INIT_GAME_CONTROLLER);
        let mut this = Window {
            sdl,
            window: null_mut(),
            renderer: null_mut(),
            texture: null_mut(),
            texture_size: (0, 0),
            shown_frame: 0,
            speaker: None,
            keyboard: Keyboard::default(),
            gamepads: Gamepads::default(),
            has_focus: true,
            fills_screen: false,
        };
        let (sdl, title) = (&this.sdl, CString::new(title)?);
        // SAFETY: video has started, and SDL refuses a null handle.
        unsafe {
            // SDL settles for one of these when it reaches no display.
            let driver = CStr::from_ptr((sdl.SDL_GetCurrentVideoDriver)());
            if [c"offscreen", c"dummy"].contains(&driver)
                && env::var_os("SDL_VIDEODRIVER").is_none()
            {
                bail!("the display does not answer");
            }
            this.window = (sdl.SDL_CreateWindow)(
                title.as_ptr(),
                CENTRED,
                CENTRED,
                960,
                720,
                RESIZABLE_AND_SHARP,
            );
            if !this.window.is_null() {
                this.renderer = (sdl.SDL_CreateRenderer)(this.window, -1, 0);
            }
            if this.renderer.is_null() {
                return Err(sdl.error());
            }
            // An input method would swallow held letters.
            (sdl.SDL_StopTextInput)();
        }
        Ok(this)
    }

    /// Opens the default sound device. Without one, the window is silent.
    pub fn open_speaker(&mut self) -> Result<()> {
        const SIGNED_16_BITS: u16 = if cfg!(target_endian = "little") { 0x8010 } else { 0x9010 };
        hush_alsa();
        self.sdl.start(sdl::INIT_AUDIO)?;
        let wanted = AudioSpec {
            frequency: 44_100,
            format: SIGNED_16_BITS,
            channels: 2,
            samples: 512,
            ..AudioSpec::default()
        };
        // SAFETY: `wanted` has the C layout, and SDL converts to whatever the device takes.
        let device = unsafe { (self.sdl.SDL_OpenAudioDevice)(null(), 0, &wanted, null_mut(), 0) };
        if device == 0 {
            return Err(self.sdl.error());
        }
        // SAFETY: the device is open.
        unsafe { (self.sdl.SDL_PauseAudioDevice)(device, 0) };
        self.speaker = Some(device);
        Ok(())
    }

    /// Changes the title.
    pub fn set_title(&mut self, title: &str) {
        let title = CString::new(title).unwrap_or_default();
        // SAFETY: the window is open.
        unsafe { (self.sdl.SDL_SetWindowTitle)(self.window, title.as_ptr()) }
    }

    /// Fills the screen, or stops doing so.
    pub fn toggle_full_screen(&mut self) {
        const AT_DESKTOP_RESOLUTION: u32 = 0x1001;
        self.fills_screen = !self.fills_screen;
        let flags = if self.fills_screen { AT_DESKTOP_RESOLUTION } else { 0 };
        // SAFETY: the window is open.
        unsafe { (self.sdl.SDL_SetWindowFullscreen)(self.window, flags) };
    }

    /// Takes in the user's events. Call it once a frame. Without the focus, nothing is held.
    pub fn poll(&mut self) -> Input {
        let mut input = Input::default();
        while let Some(event) = self.sdl.next_event() {
            match event {
                Event::Quit => input.actions.push(Action::Quit),
                Event::Focus(has_focus) => {
                    self.has_focus = has_focus;
                    self.keyboard = Keyboard::default();
                }
                Event::Key { scancode, down: true, repeat } => {
                    input.actions.extend(self.keyboard.press(scancode, repeat));
                }
                Event::Key { scancode, .. } => self.keyboard.release(scancode),
                Event::GamepadAdded(index) => self.gamepads.add(&self.sdl, index),
                Event::Other => {}
            }
        }
        if self.has_focus {
            input.pads = self.gamepads.read(&self.sdl);
        }
        self.keyboard.settle();
        self.keyboard.add_to(&mut input.pads[0]);
        input.fast_forward = self.keyboard.fast_forwards();
        input
    }

    /// Shows the console's latest video frame, and passes its pads' rumble on to the gamepads.
    pub fn show(&mut self, console: &mut Console) -> Result<()> {
        const XRGB: u32 = 0x1616_1804;
        const STREAMING: c_int = 1;
        let (width, height, pixels) = console.raw_picture()?;
        let sdl = &self.sdl;
        let is_running = mem::replace(&mut self.shown_frame, console.frames()) != console.frames();
        self.gamepads.rumble(sdl, if is_running { console.rumble()? } else { Default::default() });
        // A television shows every resolution at 4:3, of which PAL's 240 lines fill five sixths.
        let shown_height = if console.frame_rate()? < 55.0 { 200 } else { 240 };
        // SAFETY: the texture has the frame's size, and SDL refuses a null one.
        unsafe {
            (sdl.SDL_RenderSetLogicalSize)(self.renderer, 320, shown_height);
            if self.texture_size != (width, height) {
                (sdl.SDL_DestroyTexture)(self.texture);
                self.texture = (sdl.SDL_CreateTexture)(
                    self.renderer,
                    XRGB,
                    STREAMING,
                    width as c_int,
                    height as c_int,
                );
                self.texture_size = (width, height);
            }
            (sdl.SDL_UpdateTexture)(self.texture, null(), pixels.as_ptr(), 4 * width as c_int);
            (sdl.SDL_RenderClear)(self.renderer);
            (sdl.SDL_RenderCopy)(self.renderer, self.texture, null(), null());
            (sdl.SDL_RenderPresent)(self.renderer);
        }
        Ok(())
    }

    /// Plays sound from [`Console::take_audio`], unless it would come late.
    pub fn play(&mut self, samples: &[i16]) {
        let Some(device) = self.speaker else { return };
        // SAFETY: the device is open, and SDL copies the samples.
        unsafe {
            let queue = |samples: &[i16]| {
                (self.sdl.SDL_QueueAudio)(device, samples.as_ptr(), size_of_val(samples) as u32)
            };
            let waiting = (self.sdl.SDL_GetQueuedAudioSize)(device);
            if waiting == 0 {
                queue(&[0; SOUND_CUSHION as usize / 2]);
            }
            if waiting < 3 * SOUND_CUSHION {
                queue(samples);
            }
        }
    }
}

/// With no sound card, ALSA prints a page of errors beside the one that SDL passes on.
fn hush_alsa() {
    crate::dynamic::functions! {
        struct Alsa {
            fn snd_lib_error_set_handler(handler: extern "C" fn()) -> c_int;
        }
    }
    extern "C" fn ignore() {}
    // SAFETY: the declaration is ALSA's, and a C function may ignore its arguments.
    unsafe {
        if let Ok(alsa) = Alsa::load("libasound.so.2") {
            (alsa.snd_lib_error_set_handler)(ignore);
            // Unloading the library would drop the handler.
            mem::forget(alsa);
        }
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        // SAFETY: nothing is used afterwards. Quitting closes the window and the devices.
        unsafe {
            (self.sdl.SDL_DestroyRenderer)(self.renderer);
            (self.sdl.SDL_Quit)();
        }
    }
}
