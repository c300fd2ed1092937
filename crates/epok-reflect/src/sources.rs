//! The files that a parse sees, and whose each of them is.

use std::path::{Component, Path, PathBuf};

use epok_model::Provider;

use crate::Inputs;
use crate::clang::Unit;

/// The folder in which libclang sees a game's files. Like the next ones, it is only in memory.
pub const GAME_ROOT: &str = "/epok-reflect/game";
const ENGINE: &str = "/epok-reflect/engine";
const SYSTEM: &str = "/epok-reflect/system";
const MAIN: &str = "/epok-reflect/main.cpp";

const FREESTANDING_HEADERS: [(&str, &str); 4] = [
    ("stdarg.h", include_str!("../include/stdarg.h")),
    ("stdbool.h", include_str!("../include/stdbool.h")),
    ("stddef.h", include_str!("../include/stddef.h")),
    ("stdint.h", include_str!("../include/stdint.h")),
];

/// C++'s names for the freestanding headers, with their texts. A build must supply them too.
pub const CXX_HEADERS: [(&str, &str); 2] = [
    ("cstddef", include_str!("../include/cstddef")),
    ("cstdint", include_str!("../include/cstdint")),
];

/// What `make/psx.mk` tells the compiler, as far as it changes the language or its macros.
const FLAGS: [&str; 16] = [
    "--target=mipsel-unknown-elf",
    "-march=mips1",
    "-U__mips",
    "-D__mips=1",
    "-msoft-float",
    "-fno-threadsafe-statics",
    "-O2",
    "-std=c++20",
    "-ffreestanding",
    "-fno-exceptions",
    "-fno-rtti",
    "-fno-spell-checking",
    "-ferror-limit=0",
    "-nostdinc",
    "-w",
    "-DEPOK_REFLECTING",
];

/// The folders of a game that `#include` searches, in order. Its own tasks write in the first.
const GAME_FOLDERS: [&str; 3] = ["custom", "assets/scripts", ""];

/// The headers to reflect and everything that they may include.
pub struct Sources<'a> {
    pub provider: Provider,
    root: PathBuf,
    inputs: &'a Inputs<'a>,
    in_memory: Vec<(String, &'a [u8])>,
}

/// A file by the name that diagnostics and `#include` lines give it.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub path: String,
    pub author: Author,
}

/// Who wrote a file, as the parse sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Author {
    /// Whoever's headers are being reflected.
    Own,
    /// One of the game's own tasks.
    Task,
    /// The engine or the build.
    Tool,
}

impl<'a> Sources<'a> {
    /// `inputs.game` is seen under `root`, beside any files that are really there.
    pub fn new(provider: Provider, root: &Path, inputs: &'a Inputs<'a>) -> Self {
        let root = normalize(root);
        let under = |folder: &str, name: &str| format!("{folder}/{name}");
        let engine = inputs.engine.iter().map(|(name, bytes)| (under(ENGINE, name), *bytes));
        let game = inputs.game.iter().map(|(path, bytes)| (under(GAME_ROOT, path), *bytes));
        let system = FREESTANDING_HEADERS.into_iter().chain(CXX_HEADERS);
        let system = system.map(|(name, text)| (under(SYSTEM, name), text.as_bytes()));
        Sources { provider, root, inputs, in_memory: engine.chain(game).chain(system).collect() }
    }

    /// Parses one file. Each of `edited`, named as libclang names it, replaces that file.
    pub fn parse(&self, file: &str, edited: &[(&str, &[u8])]) -> Result<Unit, String> {
        let root = self.root.display();
        let mut arguments = FLAGS.map(String::from).to_vec();
        arguments.push(format!("-I{ENGINE}"));
        let folders = GAME_FOLDERS.map(|folder| format!("-I{root}/{folder}"));
        arguments.extend(folders.map(|flag| flag.trim_end_matches('/').to_owned()));
        arguments.extend_from_slice(self.inputs.flags);
        arguments.extend(["-isystem", SYSTEM].map(String::from));

        let main = format!("#include \"{root}/{file}\"\n");
        let mut files = vec![(MAIN, main.as_bytes())];
        let unedited = self.in_memory.iter().filter(|file| edited.iter().all(|e| e.0 != file.0));
        files.extend(unedited.map(|(name, bytes)| (name.as_str(), *bytes)));
        files.extend(edited);
        Unit::parse(MAIN, &arguments, &files)
    }

    /// Identifies a file that libclang names.
    pub fn origin(&self, file: &str) -> Origin {
        let file = normalize(Path::new(file));
        let of_tool =
            [ENGINE, SYSTEM, MAIN].iter().find_map(|folder| file.strip_prefix(folder).ok());
        let path = of_tool.or(file.strip_prefix(&self.root).ok()).unwrap_or(&file);
        let author = match of_tool {
            Some(_) => Author::Tool,
            None if path.starts_with(GAME_FOLDERS[0]) => Author::Task,
            None => Author::Own,
        };
        Origin { path: path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"), author }
    }

    /// Whether the parse of `header` reports what `file` declares.
    ///
    /// A game's included file that gets no parse of its own is reported by those that include it.
    pub fn is_reported_by(&self, header: &str, file: &Origin) -> bool {
        let is_unlisted =
            || self.provider == Provider::Cpp && !self.inputs.headers.contains(&&*file.path);
        file.author == Author::Own && (file.path == header || is_unlisted())
    }
}

/// Resolves the `..` that `#include "../x.hpp"` leaves in a path.
fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        if component != Component::ParentDir || !normal.pop() {
            normal.push(component);
        }
    }
    normal
}
