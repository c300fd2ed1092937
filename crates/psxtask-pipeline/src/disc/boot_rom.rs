//! The ROM with which an emulator boots a disc, in place of Sony's BIOS.

use std::fs;

use anyhow::{Context as _, Result, ensure};
use camino::Utf8Path;
use psxtask_graph::{Job, Step, Task};
use psxtask_nugget::rom;

use crate::build::executable::Program;
use crate::toolchain::{Identity, Toolchain};

const LOADER: &str = "nugget/nugget/disc_loader.cpp";
/// What the loader includes.
const HEADERS: [&str; 2] = ["nugget/iso.hpp", "nugget/start.hpp"];
const FLAGS: &str = "@nugget/mips1.flags @make/cxx.flags -Inugget -Os -nostdlib -static \
                     -Wl,--gc-sections,--build-id=none -Tnugget/psx.ld";

/// The task that compiles the disc loader in the stage, and writes the ROM that holds it.
pub fn step<'a>(
    toolchain: &'a Toolchain,
    identity: &Identity,
    stage: &'a Utf8Path,
    output: &'a Utf8Path,
) -> Step<'a> {
    let task = Task::new("build the disc's boot ROM")
        .inputs(identity.compilers.iter().chain(&identity.linkers))
        .input_folder(stage.join("nugget"))
        .output(output);
    task.action(move |job| {
        let loader = compile_loader(job, toolchain, stage)?;
        job.write(output, rom::with_resident(&loader))
    })
}

fn compile_loader(job: &Job, toolchain: &Toolchain, stage: &Utf8Path) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let elf = folder.path().join("loader.elf");
    let compiler = toolchain.program("g++");
    let mut command = job.processes().command(&compiler);
    // The linker script sees only the symbols that are defined before it is named.
    command.arg(format!("-Wl,--defsym=nugget_origin={:#x}", rom::RESIDENT_ORIGIN));
    command.args(FLAGS.split_whitespace()).arg(LOADER);
    command.args(psxtask_build::engine_sources(&HEADERS.map(String::from)));
    command.arg("-o").arg(&elf).current_dir(stage);
    let run = command.output().with_context(|| format!("cannot run {compiler}"))?;
    let messages = String::from_utf8_lossy(&run.stderr);
    ensure!(run.status.success(), "the disc loader does not compile:\n{messages}");
    Program::parse(&fs::read(elf)?)?.image()
}
