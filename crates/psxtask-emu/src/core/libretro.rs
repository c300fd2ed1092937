//! The libretro API, as libretro.h defines it. Only a worker process uses this, on one thread.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::{fs, ptr, slice};

use anyhow::{Context, Result, ensure};
use object::pod::bytes_of_slice as as_bytes;

use super::ram::{self, RAM_SIZE};
use crate::{Button, Pad};

const MEMORY_SAVE_RAM: c_uint = 0;
const MEMORY_SYSTEM_RAM: c_uint = 2;

/// The console's buttons, in the order of libretro's joypad ids.
const JOYPAD: [Button; 16] = {
    use Button::*;
    [Cross, Square, Select, Start, Up, Down, Left, Right, Circle, Triangle, L1, R1, L2, R2, L3, R3]
};

/// The core's options that must not be left to its defaults.
const OPTIONS: [(&CStr, &CStr); 2] = [
    (c"beetle_psx_use_mednafen_memcard0_method", c"libretro"),
    (c"beetle_psx_analog_toggle", c"enabled"),
];

/// What the callbacks, which take no context, share with [`Libretro`].
#[derive(Default)]
struct Shared {
    folder: CString,
    pads: [Pad; 2],
    size: (u32, u32),
    pixels: Vec<u32>,
    audio: Option<Vec<u16>>,
    /// For each port, the strong motor and the weak one.
    rumble: [[u16; 2]; 2],
    set_eject_state: Option<SetEjectState>,
}

thread_local! {
    static SHARED: RefCell<Shared> = RefCell::default();
}

#[repr(C)]
struct GameInfo {
    path: *const c_char,
    data: *const c_void,
    size: usize,
    meta: *const c_char,
}

#[repr(C)]
#[derive(Default)]
struct AvInfo {
    sizes: [c_uint; 4],
    aspect_ratio: f32,
    frame_rate: f64,
    sample_rate: f64,
}

#[repr(C)]
struct Variable {
    key: *const c_char,
    value: *const c_char,
}

type Environment = unsafe extern "C" fn(c_uint, *mut c_void) -> bool;
type Video = unsafe extern "C" fn(*const u32, c_uint, c_uint, usize);
type Audio = unsafe extern "C" fn(*const u16, usize) -> usize;
type Sample = extern "C" fn(u16, u16);
type SetRumble = extern "C" fn(c_uint, c_uint, u16) -> bool;
type SetEjectState = unsafe extern "C" fn(bool) -> bool;
type Input = extern "C" fn(c_uint, c_uint, c_uint, c_uint) -> i16;

crate::dynamic::functions! {
    struct Api {
        fn retro_set_environment(callback: Environment);
        fn retro_set_video_refresh(callback: Video);
        fn retro_set_audio_sample(callback: Sample);
        fn retro_set_audio_sample_batch(callback: Audio);
        fn retro_set_input_poll(callback: extern "C" fn());
        fn retro_set_input_state(callback: Input);
        fn retro_set_controller_port_device(port: c_uint, device: c_uint);
        fn retro_init();
        fn retro_load_game(game: *const GameInfo) -> bool;
        fn retro_get_system_av_info(info: *mut AvInfo);
        fn retro_run();
        fn retro_get_memory_data(kind: c_uint) -> *mut u8;
        fn retro_get_memory_size(kind: c_uint) -> usize;
        fn retro_serialize_size() -> usize;
        fn retro_serialize(state: *mut u8, size: usize) -> bool;
        fn retro_unserialize(state: *const u8, size: usize) -> bool;
    }
}

/// A loaded core with content.
pub(super) struct Libretro {
    api: Api,
    ram: *mut u8,
}

impl Libretro {
    pub fn load(library: &str, folder: &str, content: &str) -> Result<Libretro> {
        // SAFETY: the declarations are libretro.h's.
        let api = unsafe { Api::load(library) }
            .with_context(|| format!("cannot load the libretro core {library}"))?;
        let (folder, path) = (CString::new(folder)?, CString::new(content)?);
        SHARED.with_borrow_mut(|shared| shared.folder = folder);
        let game = GameInfo { path: path.as_ptr(), data: ptr::null(), size: 0, meta: ptr::null() };
        // SAFETY: this is the order of calls that libretro asks for.
        let loaded = unsafe {
            (api.retro_set_environment)(environment);
            (api.retro_set_video_refresh)(video);
            (api.retro_set_audio_sample)(sample);
            (api.retro_set_audio_sample_batch)(audio);
            (api.retro_set_input_poll)(poll);
            (api.retro_set_input_state)(input);
            (api.retro_init)();
            (api.retro_load_game)(&game)
        };
        ensure!(loaded, "the emulator cannot load {content}");
        let ram = find_ram(&api, library)
            .with_context(|| format!("cannot reach the console's memory in {library}"))?;
        Ok(Libretro { api, ram })
    }

    pub fn run_frame(&mut self) {
        // SAFETY: content is loaded.
        unsafe { (self.api.retro_run)() }
    }

    pub fn ram(&mut self) -> &mut [u8] {
        // SAFETY: RAM stays in place, and the core cannot run while it is borrowed.
        unsafe { slice::from_raw_parts_mut(self.ram, RAM_SIZE) }
    }

    pub fn card(&mut self) -> Result<&mut [u8]> {
        // SAFETY: as for RAM, with the size that the core gives.
        unsafe {
            let card = (self.api.retro_get_memory_data)(MEMORY_SAVE_RAM);
            ensure!(!card.is_null(), "the emulator does not expose its memory card");
            Ok(slice::from_raw_parts_mut(card, (self.api.retro_get_memory_size)(MEMORY_SAVE_RAM)))
        }
    }

    pub fn save_state(&mut self) -> Result<Vec<u8>> {
        save_state(&self.api)
    }

    pub fn load_state(&mut self, state: &[u8]) -> Result<()> {
        load_state(&self.api, state)
    }

    pub fn plug(&mut self, port: u32, device: u32) {
        // SAFETY: content is loaded.
        unsafe { (self.api.retro_set_controller_port_device)(port, device) }
    }

    pub fn set_pad(&mut self, port: usize, pad: Pad) {
        SHARED.with_borrow_mut(|shared| shared.pads[port] = pad);
    }

    pub fn rumble(&self) -> Vec<u8> {
        SHARED.with_borrow(|shared| as_bytes(shared.rumble.as_flattened()).to_vec())
    }

    pub fn set_lid_open(&mut self, is_open: bool) -> Result<()> {
        let set = SHARED.with_borrow(|shared| shared.set_eject_state);
        let set = set.context("the emulator has no control of the lid")?;
        // SAFETY: the core gave this function, and content is loaded. It gives false when the lid
        // is already as asked.
        unsafe { set(is_open) };
        Ok(())
    }

    pub fn frame_rate(&self) -> f64 {
        let mut info = AvInfo::default();
        // SAFETY: content is loaded, and `info` has the C layout.
        unsafe { (self.api.retro_get_system_av_info)(&mut info) };
        info.frame_rate
    }

    /// The width and the height, then the pixels as the core gave them.
    pub fn picture(&self) -> Vec<u8> {
        SHARED.with_borrow(|shared| {
            [as_bytes(&[shared.size.0, shared.size.1]), as_bytes(&shared.pixels)].concat()
        })
    }

    pub fn take_audio(&mut self) -> Vec<u8> {
        let samples = SHARED.with_borrow_mut(|shared| shared.audio.replace(Vec::new()));
        as_bytes(&samples.unwrap_or_default()).to_vec()
    }
}

fn save_state(api: &Api) -> Result<Vec<u8>> {
    // SAFETY: content is loaded, and the buffer has the size that the core asks for.
    unsafe {
        let mut state = vec![0; (api.retro_serialize_size)()];
        ensure!((api.retro_serialize)(state.as_mut_ptr(), state.len()), "it saves no state");
        Ok(state)
    }
}

fn load_state(api: &Api, state: &[u8]) -> Result<()> {
    // SAFETY: content is loaded, and the core is told the buffer's size.
    ensure!(unsafe { (api.retro_unserialize)(state.as_ptr(), state.len()) }, "it loads no state");
    Ok(())
}

fn find_ram(api: &Api, library: &str) -> Result<*mut u8> {
    // SAFETY: content is loaded, and the core is not running.
    unsafe {
        let exposed = (api.retro_get_memory_data)(MEMORY_SYSTEM_RAM);
        if !exposed.is_null() && (api.retro_get_memory_size)(MEMORY_SYSTEM_RAM) >= RAM_SIZE {
            return Ok(exposed);
        }
        let mut state = save_state(api)?;
        ram::mark(&mut state)?;
        load_state(api, &state)?;
        ram::find_marked(&fs::read(library)?, api.retro_run as *const u8)
    }
}

unsafe extern "C" fn environment(command: c_uint, data: *mut c_void) -> bool {
    const GET_OVERSCAN: c_uint = 2;
    const GET_SYSTEM_DIRECTORY: c_uint = 9;
    const SET_PIXEL_FORMAT: c_uint = 10;
    const SET_DISK_CONTROL_INTERFACE: c_uint = 13;
    const GET_VARIABLE: c_uint = 15;
    const GET_RUMBLE_INTERFACE: c_uint = 23;
    const GET_LOG_INTERFACE: c_uint = 27;
    const GET_SAVE_DIRECTORY: c_uint = 31;
    const XRGB8888: c_int = 1;
    // SAFETY: `data` points to what libretro.h says for each command.
    unsafe {
        match command {
            GET_OVERSCAN => *data.cast() = true,
            GET_SYSTEM_DIRECTORY | GET_SAVE_DIRECTORY => {
                *data.cast() = SHARED.with_borrow(|shared| shared.folder.as_ptr());
            }
            SET_PIXEL_FORMAT => return *data.cast::<c_int>() == XRGB8888,
            GET_LOG_INTERFACE => *data.cast::<extern "C" fn(c_int, *const c_char)>() = log,
            GET_RUMBLE_INTERFACE => *data.cast::<SetRumble>() = set_rumble,
            // The function is the first member of `retro_disk_control_callback`.
            SET_DISK_CONTROL_INTERFACE => {
                SHARED.with_borrow_mut(|shared| shared.set_eject_state = *data.cast());
            }
            GET_VARIABLE => {
                let variable = &mut *data.cast::<Variable>();
                let option = OPTIONS.iter().find(|(key, _)| *key == CStr::from_ptr(variable.key));
                variable.value = option.map_or(ptr::null(), |(_, value)| value.as_ptr());
                return option.is_some();
            }
            _ => return false,
        }
    }
    true
}

/// The core needs a logger, but Rust cannot take its variable arguments.
extern "C" fn log(_level: c_int, _format: *const c_char) {}

unsafe extern "C" fn video(pixels: *const u32, width: c_uint, height: c_uint, pitch: usize) {
    if pixels.is_null() {
        return; // the same frame again
    }
    SHARED.with_borrow_mut(|shared| {
        shared.size = (width, height);
        shared.pixels.clear();
        for y in 0..height as usize {
            // SAFETY: the core passes `height` rows of `width` pixels, `pitch` bytes apart.
            let row = unsafe { slice::from_raw_parts(pixels.byte_add(y * pitch), width as usize) };
            shared.pixels.extend_from_slice(row);
        }
    });
}

unsafe extern "C" fn audio(samples: *const u16, frames: usize) -> usize {
    SHARED.with_borrow_mut(|shared| {
        if let Some(kept) = &mut shared.audio {
            // SAFETY: the core passes `frames` stereo pairs.
            kept.extend_from_slice(unsafe { slice::from_raw_parts(samples, frames * 2) });
        }
    });
    frames
}

extern "C" fn sample(left: u16, right: u16) {
    // SAFETY: this is one stereo pair.
    unsafe { audio([left, right].as_ptr(), 1) };
}

extern "C" fn set_rumble(port: c_uint, motor: c_uint, strength: u16) -> bool {
    SHARED.with_borrow_mut(|shared| {
        let slot = shared.rumble.get_mut(port as usize).and_then(|pad| pad.get_mut(motor as usize));
        slot.map(|slot| *slot = strength).is_some()
    })
}

extern "C" fn poll() {}

extern "C" fn input(port: c_uint, device: c_uint, index: c_uint, id: c_uint) -> i16 {
    const DEVICE_JOYPAD: c_uint = 1;
    const DEVICE_ANALOG: c_uint = 5;
    let pad = SHARED.with_borrow(|shared| shared.pads.get(port as usize).copied());
    let pad = pad.unwrap_or_default();
    match device {
        DEVICE_JOYPAD => JOYPAD.get(id as usize).is_some_and(|&button| pad.holds(button)).into(),
        // The core takes an axis as two magnitudes, and rounds their difference to eight bits.
        DEVICE_ANALOG => pad
            .sticks
            .get((index * 2 + id) as usize)
            .map_or(0, |&axis| (i32::from(axis) * 257 + 128).clamp(-0x7fff, 0x7fff) as i16),
        _ => 0,
    }
}
