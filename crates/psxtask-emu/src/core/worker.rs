//! The worker process's side: it serves requests until its parent goes away.

use std::ffi::c_int;
use std::fs::File;
use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result, ensure};

use super::libretro::Libretro;
use super::protocol::{self, Request};
use crate::Pad;

/// Set in the environment of a process that is to be a worker.
pub(super) const VARIABLE: &str = "PSXTASK_EMULATOR_WORKER";

#[used]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(windows, unsafe(link_section = ".CRT$XCU"))]
#[cfg_attr(not(any(windows, target_vendor = "apple")), unsafe(link_section = ".init_array"))]
static BEFORE_MAIN: extern "C" fn() = serve_if_asked;

extern "C" fn serve_if_asked() {
    if std::env::var_os(VARIABLE).is_some() {
        // The only way out is a closed pipe: the parent has gone, and nobody is left to tell.
        let _ = serve();
        std::process::exit(0);
    }
}

fn serve() -> Result<()> {
    let mut replies = BufWriter::new(take_stdout()?);
    let mut requests = io::stdin().lock();
    let mut core = None;
    loop {
        let (kind, argument, data) = protocol::receive(&mut requests)?;
        let request = Request::from_kind(kind);
        let (kind, data) = match answer(&mut core, request, argument, &data) {
            Ok(data) => (protocol::DONE, data),
            Err(error) => (protocol::FAILED, format!("{error:#}").into_bytes()),
        };
        if request.has_reply() {
            protocol::send(&mut replies, kind, 0, &data)?;
            replies.flush()?;
        }
    }
}

fn answer(
    slot: &mut Option<Libretro>,
    request: Request,
    argument: u32,
    data: &[u8],
) -> Result<Vec<u8>> {
    let Some(core) = slot else {
        let paths: Vec<&str> = str::from_utf8(data)?.split('\0').collect();
        *slot = Some(Libretro::load(paths[0], paths[1], paths[2])?);
        return Ok(Vec::new());
    };
    let index = argument as usize;
    let number = || data.try_into().map(u32::from_le_bytes).context("expected a number");
    match request {
        Request::Load => unreachable!("a worker loads once"),
        Request::Run => (0..argument).for_each(|_| core.run_frame()),
        Request::Read => return Ok(core.ram()[index..][..number()? as usize].to_vec()),
        Request::Write => core.ram()[index..][..data.len()].copy_from_slice(data),
        Request::SetPad => core.set_pad(index, Pad::from_bytes(data.try_into()?)),
        Request::Plug => core.plug(argument, number()?),
        Request::Picture => return Ok(core.picture()),
        Request::Audio => return Ok(core.take_audio()),
        Request::FrameRate => return Ok(core.frame_rate().to_le_bytes().to_vec()),
        Request::Rumble => return Ok(core.rumble()),
        Request::Lid => core.set_lid_open(argument != 0)?,
        Request::State if data.is_empty() => return core.save_state(),
        Request::State => core.load_state(data)?,
        Request::Card => {
            let card = core.card()?;
            if !data.is_empty() {
                ensure!(data.len() == card.len(), "a memory card image has {} bytes", card.len());
                card.copy_from_slice(data);
            }
            return Ok(card.to_vec());
        }
    }
    Ok(Vec::new())
}

/// Takes standard output for the replies, and sends what the core prints there to standard error.
fn take_stdout() -> io::Result<File> {
    unsafe extern "C" {
        #[cfg_attr(windows, link_name = "_dup2")]
        fn dup2(from: c_int, to: c_int) -> c_int;
    }
    #[cfg(unix)]
    let replies = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
    #[cfg(windows)]
    let replies = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
    // SAFETY: both descriptors are open, and stay so.
    if unsafe { dup2(2, 1) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(replies.into())
}
