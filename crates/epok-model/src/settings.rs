//! The `[package.metadata.psx]` table of a game's manifest.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A game's settings. Every key is optional, and an unknown key is an error.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// How methods run. Absent, a `<Name>.epokproject` chooses, or else it is `native_cpp`.
    pub lua_execution: Option<Mode>,
    /// The version of the language that scripts are written in.
    pub lua_profile: Profile,
    /// The scenes that `request_scene` numbers; the first starts the game.
    pub scenes: Option<Vec<String>>,
    /// The television standard.
    pub video: Video,
    /// Frames a second. The simulation always ticks at 60 Hz.
    pub frame_rate: FrameRate,
    /// The language that the game starts in, and that stands in for another's missing entries.
    pub language: Option<String>,
    /// For each class, the instances beyond those that a scene places.
    pub pools: BTreeMap<String, u32>,
    /// Whether two consoles can play the game over the link cable.
    pub link: bool,

    /// The bytes of the Lua arena in the VM modes.
    pub lua_arena: Option<u32>,
    /// A prebuilt interpreter archive to link in place of ours, from the game's root.
    pub lua_archive: Option<String>,
    /// The folder of that archive's headers, from the game's root.
    pub lua_include: Option<String>,

    /// What the cross-compiler's name starts with, such as `mipsel-none-elf`.
    pub toolchain_prefix: Option<String>,
    /// The compiler version that the game expects; another one draws a warning.
    pub compiler_version: Option<String>,
    /// A program that every compile runs through, such as `ccache`.
    pub launcher: Option<String>,
    /// Further flags for every C++ compile.
    pub cxxflags: Vec<String>,
    /// The libretro core that `play` loads.
    pub emulator_core: Option<String>,

    /// The name on the disc and on the memory card.
    pub title: Option<String>,
    /// The disc's serial, such as `SLUS-00000`.
    pub product_code: Option<String>,
    /// The market that the disc is made for.
    pub region: Option<Region>,
    /// A file with the licence sectors, from the game's root.
    pub license_data: Option<String>,
    /// Tells this game's save from others on a memory card.
    pub save_id: Option<String>,
    /// The save's 16 by 16 image, from the game's root.
    pub save_icon: Option<String>,
    /// How many of a memory card's 15 blocks a save takes.
    pub save_blocks: SaveBlocks,
    /// Whether scenes load from a disc. Absent, they do when they do not fit in memory together.
    pub stream_scenes: Option<bool>,
}

/// The market that a disc is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Region {
    America,
    Europe,
    Japan,
}

/// How method bodies run on the console.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    NativeCpp,
    VmBytecode,
    VmSource,
}

impl Mode {
    /// Every mode, in the order of its `EPOK_LUA_MODE` number.
    pub const ALL: [Mode; 3] = [Mode::NativeCpp, Mode::VmBytecode, Mode::VmSource];

    /// The name that manifests use.
    pub fn name(self) -> &'static str {
        match self {
            Mode::NativeCpp => "native_cpp",
            Mode::VmBytecode => "vm_bytecode",
            Mode::VmSource => "vm_source",
        }
    }

    /// Whether the game links an interpreter.
    pub fn is_vm(self) -> bool {
        self != Mode::NativeCpp
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl std::str::FromStr for Mode {
    type Err = String;
    fn from_str(name: &str) -> Result<Mode, String> {
        let unknown = || format!("`{name}` is not native_cpp, vm_bytecode or vm_source");
        Mode::ALL.into_iter().find(|mode| mode.name() == name).ok_or_else(unknown)
    }
}

/// The version of the language that scripts are written in.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "u8", into = "u8")]
#[schemars(extend("enum" = [1, 2]))]
pub enum Profile {
    #[default]
    One = 1,
    Two = 2,
}

impl TryFrom<u8> for Profile {
    type Error = String;
    fn try_from(number: u8) -> Result<Profile, String> {
        match number {
            1 => Ok(Profile::One),
            2 => Ok(Profile::Two),
            _ => Err(format!("lua_profile is 1 or 2, not {number}")),
        }
    }
}

impl From<Profile> for u8 {
    fn from(profile: Profile) -> u8 {
        profile as u8
    }
}

/// The television standard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Video {
    #[default]
    Ntsc,
    Pal,
}

/// How often a frame is drawn. The simulation always ticks at 60 Hz.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "u32", into = "u32")]
#[schemars(extend("enum" = [60, 30]))]
pub enum FrameRate {
    #[default]
    Full = 60,
    Half = 30,
}

impl TryFrom<u32> for FrameRate {
    type Error = String;
    fn try_from(rate: u32) -> Result<FrameRate, String> {
        match rate {
            60 => Ok(FrameRate::Full),
            30 => Ok(FrameRate::Half),
            _ => Err(format!("frame_rate is 60 or 30, not {rate}")),
        }
    }
}

impl From<FrameRate> for u32 {
    fn from(rate: FrameRate) -> u32 {
        rate as u32
    }
}

/// How many of a memory card's 15 blocks a save takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "u32")]
pub struct SaveBlocks(pub u32);

impl Default for SaveBlocks {
    fn default() -> SaveBlocks {
        SaveBlocks(1)
    }
}

impl TryFrom<u32> for SaveBlocks {
    type Error = String;
    fn try_from(count: u32) -> Result<SaveBlocks, String> {
        match count {
            1..=15 => Ok(SaveBlocks(count)),
            _ => Err(format!("save_blocks is 1 to 15, not {count}")),
        }
    }
}
