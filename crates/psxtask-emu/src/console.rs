//! The emulated machine.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use psxtask_nugget::rom;
use tempfile::TempDir;

use crate::core::{Core, RAM_SIZE, Request};
use crate::{Pad, Picture, Program};

const SECTOR: usize = 2048;
/// Words of a PS-X EXE's header.
const ENTRY: usize = 4;
const LOAD_ADDRESS: usize = 6;
const ROM_SIZE: usize = 512 * 1024;
const ROM_NAMES: [&str; 3] = ["scph5500.bin", "scph5501.bin", "scph5502.bin"];

/// What to power a console on with.
#[derive(Clone)]
pub struct Boot {
    /// A PS-X EXE, or a disc's `.cue` file.
    pub content: Utf8PathBuf,
    /// The ELF file of the program that will run.
    pub elf: Utf8PathBuf,
    /// The ROM that loads the content. With none, the executable is put straight into RAM: for a
    /// disc, that is the `.ps-exe` beside the ELF file.
    pub rom: Option<Vec<u8>>,
    /// The image of the memory card in the first slot; otherwise it is freshly formatted.
    pub card: Option<Vec<u8>>,
    /// The libretro core, in place of the one that [`crate::find_core`] finds.
    pub core: Option<Utf8PathBuf>,
}

impl Boot {
    /// A lone executable, with its `.elf` beside it.
    pub fn executable(path: impl Into<Utf8PathBuf>) -> Boot {
        let content: Utf8PathBuf = path.into();
        Boot { elf: content.with_extension("elf"), content, rom: None, card: None, core: None }
    }

    /// Whether the content is a disc.
    pub fn is_disc(&self) -> bool {
        self.content.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cue"))
    }
}

/// A PlayStation with two analogue pads and a memory card. It runs only when told to, and the same
/// calls always give the same results.
pub struct Console {
    core: Core,
    program: Program,
    frames: u32,
    _folder: TempDir,
}

impl Console {
    /// Powers a console on. Nothing has run yet.
    pub fn boot(boot: &Boot) -> Result<Console> {
        let program = Program::load(&boot.elf)?;
        let temporary = tempfile::Builder::new().prefix("psxtask-console").tempdir()?;
        let folder: &Utf8Path = temporary.path().try_into()?;
        let mut content = boot.content.canonicalize_utf8().context(boot.content.clone())?;
        if !boot.is_disc() {
            // The core goes by the extension.
            content = folder.join("game.exe");
            fs::write(&content, read_executable(&boot.content)?)?;
        }
        // An emulator's own loader copies byte by byte, and a disc is slower still.
        let executable =
            if boot.is_disc() { boot.elf.with_extension("ps-exe") } else { content.clone() };
        let preloaded = boot.rom.is_none().then(|| read_executable(&executable)).transpose()?;
        let header: Vec<u32> = preloaded.iter().flat_map(|file| words(&file[..0x20])).collect();
        let rom = boot.rom.clone().unwrap_or_else(|| rom::for_preloaded(header[ENTRY]));
        ensure!(rom.len() == ROM_SIZE, "a BIOS has {ROM_SIZE} bytes, not {}", rom.len());
        for name in ROM_NAMES {
            fs::write(folder.join(name), &rom)?;
        }

        let core =
            Core::start(&boot.core.clone().map_or_else(crate::find_core, Ok)?, folder, &content)?;
        let mut console = Console { core, program, frames: 0, _folder: temporary };
        if let Some(file) = preloaded {
            console.write(header[LOAD_ADDRESS], &file[SECTOR..])?;
        }
        if let Some(card) = &boot.card {
            console.core.call(Request::Card, 0, card)?;
        }
        (0..2).try_for_each(|port| console.plug(port, Device::DualShock))?;
        Ok(console)
    }

    /// Runs `count` video frames.
    pub fn run(&mut self, count: u32) -> Result<()> {
        self.frames += count;
        self.core.call(Request::Run, count, &[]).map(drop)
    }

    /// Runs until `main` returns, and gives its result. A CPU exception is an error that says where,
    /// and so is still running after `limit` more video frames.
    pub fn run_to_exit(&mut self, limit: u32) -> Result<i32> {
        for _ in 0..limit {
            self.run(1)?;
            match self.word("nugget_status")? {
                1 => return Ok(self.word("nugget_exit_code")? as i32),
                2 => {
                    let registers = self.words("nugget_registers")?;
                    let stack = self.call_stack_at(&registers)?;
                    let place = self.program.locations(&stack)?;
                    let place: Vec<String> =
                        place.iter().map(|at| format!("\n  at {at}")).collect();
                    bail!("{}{}", describe_exception(&registers), place.concat());
                }
                _ => {}
            }
        }
        bail!("the program is still running after {limit} video frames")
    }

    /// The call stack at the moment of `nugget::Registers`, given as words.
    pub(crate) fn call_stack_at(&mut self, registers: &[u32]) -> Result<Vec<u32>> {
        let [pc, sp, ra, cause] = registers[..4].try_into()?;
        let in_delay_slot = cause >> 31;
        let ram = self.read(0, RAM_SIZE)?;
        Ok(self.program.unwind(&ram, pc.wrapping_add(4 * in_delay_slot), sp, ra))
    }

    /// Video frames since power-on.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// Video frames a second: about 60, or 50 for a PAL disc.
    pub fn frame_rate(&mut self) -> Result<f64> {
        Ok(f64::from_le_bytes(self.core.call(Request::FrameRate, 0, &[])?[..].try_into()?))
    }

    /// The running program's symbols and lines.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Reads main memory.
    pub fn read(&mut self, address: u32, size: usize) -> Result<Vec<u8>> {
        self.core.call(Request::Read, ram_offset(address, size)?, &(size as u32).to_le_bytes())
    }

    /// Writes main memory. A program clears its zero-initialised variables as it starts, so give
    /// an initial value to those that are written before the first frame.
    pub fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        self.core.post(Request::Write, ram_offset(address, bytes.len())?, bytes)
    }

    pub(crate) fn word_at(&mut self, address: u32) -> Result<u32> {
        Ok(u32::from_le_bytes(self.read(address, 4)?[..].try_into()?))
    }

    /// The C string at `address`, of at most 255 bytes.
    pub(crate) fn string(&mut self, address: u32) -> Result<String> {
        let room = RAM_SIZE - ram_offset(address, 1)? as usize;
        let bytes = self.read(address, room.min(255))?;
        let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
        Ok(String::from_utf8_lossy(text).into_owned())
    }

    /// All of a global variable.
    pub fn bytes(&mut self, symbol: &str) -> Result<Vec<u8>> {
        let range = self.program.symbol(symbol)?;
        self.read(range.start, range.len())
    }

    /// All of a global variable, as 32-bit words.
    pub fn words(&mut self, symbol: &str) -> Result<Vec<u32>> {
        Ok(words(&self.bytes(symbol)?).collect())
    }

    /// A 32-bit global variable.
    pub fn word(&mut self, symbol: &str) -> Result<u32> {
        self.words(symbol)?.first().copied().with_context(|| format!("`{symbol}` is not a word"))
    }

    /// Overwrites the start of a global variable.
    pub fn set(&mut self, symbol: &str, bytes: &[u8]) -> Result<()> {
        let range = self.program.symbol(symbol)?;
        ensure!(bytes.len() <= range.len(), "`{symbol}` has only {} bytes", range.len());
        self.write(range.start, bytes)
    }

    /// Sets what the pad in port 0 or 1 reports from now on.
    pub fn set_pad(&mut self, port: usize, pad: Pad) -> Result<()> {
        ensure!(port < 2, "the ports are 0 and 1");
        self.core.post(Request::SetPad, port as u32, &pad.to_bytes())
    }

    /// Changes the controller in port 0 or 1.
    pub fn plug(&mut self, port: usize, device: Device) -> Result<()> {
        ensure!(port < 2, "the ports are 0 and 1");
        self.core.post(Request::Plug, port as u32, &(device as u32).to_le_bytes())
    }

    /// The motors of the pads in the two ports.
    pub fn rumble(&mut self) -> Result<[Rumble; 2]> {
        let reply = self.core.call(Request::Rumble, 0, &[])?;
        let motor = |index: usize| u16::from_ne_bytes(reply.as_chunks().0[index]);
        Ok([0, 2].map(|first| Rumble { large: motor(first), small: motor(first + 1) }))
    }

    /// Opens or closes the CD drive's lid.
    pub fn set_lid_open(&mut self, is_open: bool) -> Result<()> {
        self.core.call(Request::Lid, is_open.into(), &[]).map(drop)
    }

    /// The latest video frame.
    pub fn picture(&mut self) -> Result<Picture> {
        let (width, height, pixels) = self.raw_picture()?;
        let pixels = pixels.as_chunks().0.iter().map(|&[blue, green, red, _]| [red, green, blue]);
        Ok(Picture { width, height, pixels: pixels.collect() })
    }

    /// The latest video frame's width, height and XRGB pixels, without the screen's borders.
    pub(crate) fn raw_picture(&mut self) -> Result<(u32, u32, Vec<u8>)> {
        let reply = self.core.call(Request::Picture, 0, &[])?;
        let (size, pixels) = reply.split_at(8);
        let size: Vec<usize> = words(size).map(|length| length as usize).collect();
        let (left, top, width, height) = match (size[0], size[1]) {
            // Where Debian's core puts a centred frame of 320x240. Its own cropping misses PAL's.
            (350, 240) => (14, 0, 320, 240),
            (350, 288) => (17, 23, 320, 240),
            (width, height) => (0, height % 240 / 2, width, height / 240 * 240),
        };
        let rows = (top..top + height).map(|y| &pixels[4 * (y * size[0] + left)..][..4 * width]);
        Ok((width as u32, height as u32, rows.collect::<Vec<_>>().concat()))
    }

    /// The sound since the previous call, in stereo at 44.1 kHz. The first call starts keeping it.
    pub fn take_audio(&mut self) -> Result<Vec<i16>> {
        let bytes = self.core.call(Request::Audio, 0, &[])?;
        Ok(bytes.as_chunks().0.iter().copied().map(i16::from_ne_bytes).collect())
    }

    /// The whole machine as the emulator saves it, and the card, which it may leave out.
    pub(crate) fn save(&mut self) -> Result<[Vec<u8>; 2]> {
        Ok([self.core.call(Request::State, 0, &[])?, self.card()?])
    }

    /// Goes back to what [`Console::save`] gave.
    pub(crate) fn load(&mut self, [machine, card]: &[Vec<u8>; 2]) -> Result<()> {
        self.core.call(Request::State, 0, machine)?;
        self.core.call(Request::Card, 0, card).map(drop)
    }

    /// The image of the memory card in the first slot.
    pub fn card(&mut self) -> Result<Vec<u8>> {
        self.core.call(Request::Card, 0, &[])
    }
}

/// A kind of controller, numbered as the core knows it.
#[derive(Clone, Copy)]
pub enum Device {
    /// The original pad, with no sticks.
    Digital = 1,
    /// A pad whose sticks the program must turn on.
    DualShock = 0x205,
}

/// How fast a pad's two motors turn, from 0 to 65,535.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rumble {
    /// The heavy one.
    pub large: u16,
    /// The light one.
    pub small: u16,
}

/// Sound from [`Console::take_audio`] as the bytes of a WAV file.
pub fn encode_wav(samples: &[i16]) -> Result<Vec<u8>> {
    let sample_format = hound::SampleFormat::Int;
    let format =
        hound::WavSpec { channels: 2, sample_rate: 44_100, bits_per_sample: 16, sample_format };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, format)?;
    samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
    writer.finalize()?;
    Ok(bytes.into_inner())
}

/// Writes sound from [`Console::take_audio`] as a WAV file.
pub fn write_wav(path: impl AsRef<Path>, samples: &[i16]) -> Result<()> {
    let path = path.as_ref();
    let write = || -> Result<()> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        Ok(fs::write(path, encode_wav(samples)?)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Says what the exception in `nugget::Registers`, given as words, was.
pub(crate) fn describe_exception(registers: &[u32]) -> String {
    let (pc, cause, address) = (registers[0], registers[3], registers[4]);
    // Debian's core does not record the address.
    let address = if address == 0 { String::new() } else { format!(" at {address:#010x}") };
    let what = match cause >> 2 & 31 {
        4 => format!("a misaligned read{address}"),
        5 => format!("a misaligned write{address}"),
        6 => "a jump to unmapped memory".into(),
        7 => "an access to unmapped memory".into(),
        8 => "a system call".into(),
        9 => "a trap".into(),
        10 => "an illegal instruction".into(),
        11 => "an instruction for a missing coprocessor".into(),
        12 => "an arithmetic overflow".into(),
        code => format!("code {code}"),
    };
    format!("CPU exception at {pc:#010x}: {what}")
}

pub(crate) fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes)
}

fn ram_offset(address: u32, size: usize) -> Result<u32> {
    let offset = address & 0x1fff_ffff;
    ensure!(offset as usize + size <= RAM_SIZE, "{size} bytes at {address:#010x} are not in RAM");
    Ok(offset)
}

fn read_executable(path: &Utf8Path) -> Result<Vec<u8>> {
    let file = fs::read(path).with_context(|| format!("cannot read {path}"))?;
    ensure!(file.starts_with(b"PS-X EXE") && file.len() > SECTOR, "{path} is not a PS-X EXE");
    Ok(file)
}
