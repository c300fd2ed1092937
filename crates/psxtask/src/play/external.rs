//! `--emulator`: runs the game in another program.

use std::process::Child;
use std::thread;
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use psxtask_player::{BuildSnapshot, Emulator, EmulatorOptions, Watcher};

use super::{Args, Interrupt};
use crate::Context;

/// Under `--watch` each build starts the program afresh, also after it has ended, as an uploader
/// does.
pub fn run(cx: &Context, args: &Args, name: &str) -> Result<()> {
    let Args { bios, gdb, arguments, .. } = args.clone();
    let emulator = Emulator::find(cx, name, EmulatorOptions { bios, gdb, arguments })?;
    let (first, watcher) = super::build(cx, args, emulator.flags())?;
    let interrupt = Interrupt::catch()?;
    let start = |build: BuildSnapshot| {
        let mut command = emulator.command(&build)?;
        cx.ui.status("Running", format_args!("{command:?}"));
        let child =
            command.spawn().with_context(|| format!("cannot run {:?}", command.get_program()))?;
        anyhow::Ok(Running { child, _build: build })
    };
    let mut running = start(first)?;
    while !interrupt.is_raised() {
        if let Some(build) = watcher.as_ref().and_then(Watcher::take_build) {
            drop(running);
            running = start(build)?;
        }
        if let Some(status) = running.child.try_wait()?.filter(|_| !args.watch) {
            ensure!(status.success() || interrupt.is_raised(), "the emulator failed ({status})");
            break;
        }
        thread::sleep(Duration::from_millis(20));
    }
    Ok(())
}

/// The one process that we started, and the files that it reads.
struct Running {
    child: Child,
    _build: BuildSnapshot,
}

impl Drop for Running {
    fn drop(&mut self) {
        // Either fails only when the process has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
