//! Disc images: a game's executable, scenes and music, as one Mode 2 track.
//!
//! | File | Holds |
//! | --- | --- |
//! | `SYSTEM.CNF` | The executable's name |
//! | `SLUS_000.00`, after the product code | The executable |
//! | `SCENES.DAT` | Each scene's bundle, from a sector of its own |
//! | `MUSIC.XA` | The tracks, eight side by side at a time |

mod iso;
mod label;
mod music;
mod writer;

use std::io::{self, Read, Write};

use psxtask_codec::sector::FORM_1_BYTES;

use self::iso::File;
pub use self::label::{Label, License};
pub use self::music::{Track, track_table};
use self::writer::Writer;

/// The sectors of an 80-minute disc.
const CAPACITY: u64 = 360_000;
/// A drive reads a little past what it is asked for, so two seconds of blank sectors end the disc.
const RUN_OUT: u64 = 150;
/// A track lasts at least four seconds, and burning programs refuse a shorter one.
const SHORTEST_TRACK: u64 = 300;

/// Data that is read only while the image is being written, so that memory use stays small.
pub trait Content {
    /// Its length in bytes.
    fn size(&self) -> u64;
    /// Reads it from the start.
    fn open(&self) -> io::Result<Box<dyn Read + '_>>;
}

impl Content for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.as_slice()))
    }
}

/// Everything that goes on a disc.
pub struct Disc<'a> {
    /// The title and the product code.
    pub label: &'a Label,
    /// Without it, the system area is blank.
    pub license: Option<&'a License>,
    /// The PS-X EXE.
    pub executable: &'a dyn Content,
    /// The bundle of each scene, if the game reads them from the disc.
    pub scenes: Vec<&'a dyn Content>,
    /// The music, in any order.
    pub tracks: Vec<Track<'a>>,
}

impl Disc<'_> {
    /// Writes the BIN file. The same disc always gives the same bytes.
    pub fn write(&self, output: impl Write) -> io::Result<()> {
        let configuration = self.label.system_cnf().into_bytes();
        let scene_sectors = self.scenes.iter().map(|scene| sectors(scene.size())).sum::<u64>();
        let music_sectors = music::sectors(&self.tracks);
        let files = [
            File::data("SYSTEM.CNF", configuration.size()),
            File::data(&self.label.boot_file(), self.executable.size()),
            File::data("SCENES.DAT", scene_sectors * FORM_1_BYTES as u64),
            File::interleaved("MUSIC.XA", music_sectors),
        ];
        let used = iso::end_of(&files);
        let total = (used + RUN_OUT).max(SHORTEST_TRACK);
        if total > CAPACITY {
            return Err(io::Error::other(format!(
                "the disc needs {total} sectors and holds {CAPACITY}: the music takes \
                 {music_sectors} and the scenes {scene_sectors}"
            )));
        }

        let mut writer = Writer::new(output);
        writer.system_area(self.license)?;
        iso::write_volume(&mut writer, &self.label.volume_name(), &files, total as u32)?;
        writer.file(&[&configuration])?;
        writer.file(&[self.executable])?;
        writer.file(&self.scenes)?;
        music::write(&mut writer, &self.tracks)?;
        writer.blank((total - used) as u32)?;
        writer.finish()
    }
}

/// The CUE file that goes with the BIN file of this name.
pub fn cue_sheet(bin_name: &str) -> String {
    format!("FILE \"{bin_name}\" BINARY\r\n  TRACK 01 MODE2/2352\r\n    INDEX 01 00:00:00\r\n")
}

/// Where a bundle lies in `SCENES.DAT`. It is `epok::disc::Extent`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    /// Counted from the start of the file.
    pub block: u32,
    /// Its length.
    pub sectors: u32,
    /// With which the console checks what it has read.
    pub checksum: u32,
}

impl Extent {
    /// The extent of the bundle that follows this one. The first follows the default.
    pub fn followed_by(self, bundle: &[u8]) -> Self {
        let sectors = sectors(bundle.len() as u64) as usize;
        let mut padded = bundle.to_vec();
        padded.resize(sectors * FORM_1_BYTES, 0);
        let mut checksum = 0_u32;
        for word in padded.as_chunks().0 {
            checksum = checksum.rotate_left(1).wrapping_add(u32::from_le_bytes(*word));
        }
        Self { block: self.block + self.sectors, sectors: sectors as u32, checksum }
    }
}

fn sectors(bytes: u64) -> u64 {
    bytes.div_ceil(FORM_1_BYTES as u64)
}
