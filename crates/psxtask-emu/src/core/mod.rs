//! The libretro core, in a process of its own.
//!
//! A core is global state, prints as it pleases and may abort, so each run gets a worker process.
//! The worker is this very executable started again (an xtask, a test binary or the tool): a
//! constructor sees the request in the environment and serves it in place of `main`.

mod libretro;
mod protocol;
mod ram;
mod worker;

use std::io::{BufReader, BufWriter, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Error, Result, anyhow};
use camino::{Utf8Path, Utf8PathBuf};

pub(crate) use protocol::Request;
pub(crate) use ram::RAM_SIZE;

/// The environment variable that names the libretro core.
pub const CORE_VARIABLE: &str = "PSXTASK_LIBRETRO_CORE";

/// Finds the Beetle PSX libretro core: at `PSXTASK_LIBRETRO_CORE`, or where packages and
/// `--install` put it.
pub fn find_core() -> Result<Utf8PathBuf> {
    if let Ok(path) = env::var(CORE_VARIABLE) {
        let path = Utf8PathBuf::from(path);
        return path.canonicalize_utf8().with_context(|| format!("{CORE_VARIABLE} is {path}"));
    }
    let home = env::var("HOME").unwrap_or_default();
    let cache = dirs::cache_dir().unwrap_or_default();
    let folders = [
        format!("/usr/lib/{}-linux-gnu/libretro", env::consts::ARCH),
        "/usr/lib/libretro".into(),
        "/usr/lib64/libretro".into(),
        "/usr/local/lib/libretro".into(),
        format!("{home}/.config/retroarch/cores"),
        format!("{home}/Library/Application Support/RetroArch/cores"),
        "C:/RetroArch-Win64/cores".into(),
        format!("{}/psxtask/cores", cache.display()),
    ];
    let file = format!("mednafen_psx_libretro.{}", env::consts::DLL_EXTENSION);
    folders.iter().map(|folder| Utf8Path::new(folder).join(&file)).find(|path| path.is_file()).with_context(|| {
        format!(
            "the emulator is missing: no {file} was found. Install the Beetle PSX libretro core \
             (`cargo xtask play --install`), or set {CORE_VARIABLE} to its path"
        )
    })
}

/// A worker process with content loaded. It ends with this value, or with this process.
pub(crate) struct Core {
    child: Child,
    requests: BufWriter<ChildStdin>,
    replies: BufReader<ChildStdout>,
    log: Utf8PathBuf,
}

impl Core {
    /// Powers a console on with `content`. `folder` holds its ROMs, and takes the core's files.
    pub fn start(library: &Utf8Path, folder: &Utf8Path, content: &Utf8Path) -> Result<Core> {
        let log = folder.join("core.log");
        // Linux keeps this name valid even after Cargo has replaced the file.
        let program =
            if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? };
        let mut command = Command::new(program);
        // Ctrl-C is for the parent, which may still want to read the game.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        // `--install` puts the libraries that the core needs beside it.
        if cfg!(target_os = "linux") {
            let inherited = env::var_os("LD_LIBRARY_PATH").filter(|path| !path.is_empty());
            let own = library.parent().map(Into::into);
            let folders = own.into_iter().chain(inherited.iter().flat_map(env::split_paths));
            // A folder with a colon in its name cannot be listed, and may not need to be.
            command.envs(env::join_paths(folders).map(|path| ("LD_LIBRARY_PATH", path)));
        }
        let mut child = command
            .env(worker::VARIABLE, "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(fs::File::create(&log)?)
            .spawn()
            .context("cannot start the emulator's process")?;
        let requests = BufWriter::new(child.stdin.take().expect("stdin is piped"));
        let replies = BufReader::new(child.stdout.take().expect("stdout is piped"));
        let mut core = Core { child, requests, replies, log };
        let paths = [library.as_str(), folder.as_str(), content.as_str()].join("\0");
        core.call(Request::Load, 0, paths.as_bytes())?;
        Ok(core)
    }

    /// Sends a request and waits for its reply.
    pub fn call(&mut self, request: Request, argument: u32, data: &[u8]) -> Result<Vec<u8>> {
        let sent = protocol::send(&mut self.requests, request as u32, argument, data);
        let reply = sent
            .and_then(|()| self.requests.flush())
            .and_then(|()| protocol::receive(&mut self.replies));
        match reply {
            Ok((protocol::DONE, _, data)) => Ok(data),
            Ok((_, _, text)) => Err(anyhow!("{}{}", String::from_utf8_lossy(&text), self.log())),
            Err(_) => Err(self.stopped()),
        }
    }

    /// Queues a request that has no reply, to go with the next call. Waking the other process costs
    /// far more than such a request does.
    pub fn post(&mut self, request: Request, argument: u32, data: &[u8]) -> Result<()> {
        protocol::send(&mut self.requests, request as u32, argument, data)
            .map_err(|_| self.stopped())
    }

    fn stopped(&mut self) -> Error {
        match self.child.wait() {
            Ok(status) => anyhow!("the emulator stopped ({status}){}", self.log()),
            Err(error) => error.into(),
        }
    }

    /// The end of what the core has printed.
    fn log(&self) -> String {
        let bytes = fs::read(&self.log).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<&str> = text.lines().collect();
        lines[lines.len().saturating_sub(5)..].iter().flat_map(|line| ["\n  ", line]).collect()
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        // Either fails only when the process has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
