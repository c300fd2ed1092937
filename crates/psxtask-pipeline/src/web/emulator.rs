//! The web page's emulator: PCSX ReARMed and RetroArch, compiled together to WebAssembly.

use std::io::Cursor;

use anyhow::Result;
use camino::Utf8Path;
use psxtask_graph::{Step, Task};
use sevenz_rust2::{ArchiveReader, Password};

use super::npm::{self, Package};
use crate::Host;

pub const CORE: Package = Package {
    name: "@emulatorjs/core-pcsx_rearmed",
    version: "4.2.3",
    hash: "0225850b2cf0957308210a2369a44faedb510cb4c0fe256c94af4a94f4ddc7ca",
};
/// Only for the text of RetroArch's licence, which the core's package lacks.
const FRONT_END: Package = Package {
    name: "@emulatorjs/emulatorjs",
    version: "4.2.3",
    hash: "cae8b166d3111034ac85ccd98c9f39be8c27567d4626240f13c6f0d6e1de8f52",
};
/// A 7z archive of the build without threads, which need HTTP headers that few hosts send.
const BUILD: &str = "pcsx_rearmed-wasm.data";

/// The emulator's files, by their paths in the export.
pub const FILES: [&str; 4] = [WASM, "core/pcsx_rearmed_libretro.js", "core/license.txt", GPL_3];
pub const WASM: &str = "core/pcsx_rearmed_libretro.wasm";
const GPL_3: &str = "core/gpl-3.0.txt";

/// Fetches the packages, and gives the task that writes [`FILES`] below `folder`.
pub fn unpack<'a>(host: &Host, folder: &'a Utf8Path) -> Result<Step<'a>> {
    let (core, front_end) = (CORE.fetch(host)?, FRONT_END.fetch(host)?);
    let task = Task::new("unpack the web page's emulator").shared().input(&core).input(&front_end);
    let task = FILES.iter().fold(task, |task, path| task.output(folder.join(path)));
    Ok(task.action(move |job| {
        let build = Cursor::new(npm::read_file(&core, BUILD)?);
        let mut files = vec![(GPL_3.to_owned(), npm::read_file(&front_end, "LICENSE")?)];
        ArchiveReader::new(build, Password::empty())?.for_each_entries(|entry, contents| {
            let mut bytes = Vec::new();
            contents.read_to_end(&mut bytes)?;
            files.push((format!("core/{}", entry.name()), bytes));
            Ok(true)
        })?;
        files.retain(|(path, _)| FILES.contains(&path.as_str()));
        files.into_iter().try_for_each(|(path, bytes)| job.write(folder.join(path), bytes))
    }))
}
