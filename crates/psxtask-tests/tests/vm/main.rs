//! The Q12 kernel and the two VM modes, on the emulated console.

mod arena;
mod builds;
mod cooker;
mod modes;
mod programs;
mod q12;

use camino::Utf8Path;
use object::{Object, ObjectSymbol};
use psxtask_emu::Bare;
use psxtask_testkit::Game;

const PSXTASK: &str = env!("CARGO_BIN_EXE_test-xtask");
const VM_MODES: [&str; 2] = ["vm_bytecode", "vm_source"];
const ARENA: &str = "epok_vm_memory";

fn game() -> Game {
    Game::new(PSXTASK)
}

/// A program with no game around it, which may include the engine's headers.
fn bare() -> anyhow::Result<Bare> {
    let add = |bare: Bare, (path, bytes): (String, &[u8])| bare.file(&path, bytes);
    psxtask_runtime::files().into_iter().try_fold(Bare::new()?, add)
}

/// The size of a function or variable, if the executable links it.
fn size_of_symbol(executable: &Utf8Path, name: &str) -> Option<u64> {
    let bytes = std::fs::read(executable.with_extension("elf")).unwrap();
    let file = object::File::parse(&*bytes).unwrap();
    file.symbols().find(|symbol| symbol.name() == Ok(name)).map(|symbol| symbol.size())
}
