//! `play --link-host` and `--link-join`: the link cable, over TCP.

use std::io::ErrorKind;
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, bail, ensure};
use psxtask_emu::{Cable, LinkStatus, Recording, Role, Session};

use super::message::Message;
use crate::{Game, Ui};

/// How long a guest waits for a host that may still be building.
const PATIENCE: Duration = Duration::from_secs(60);
const BETWEEN_ATTEMPTS: Duration = Duration::from_millis(100);

#[derive(Clone, clap::Args)]
#[group(skip)]
#[command(group(clap::ArgGroup::new("cable").conflicts_with_all(["watch", "emulator"])))]
pub struct Args {
    /// Wait for a second player at this address and no other, such as 127.0.0.1:7000
    #[arg(long, value_name = "ADDRESS", group = "cable")]
    link_host: Option<String>,
    /// Join the player who hosts at this address
    #[arg(long, value_name = "ADDRESS", group = "cable")]
    link_join: Option<String>,
    /// Only connect the cable, and leave hosting and joining to the game's scripts
    #[arg(long, requires = "cable")]
    cable_only: bool,
}

/// Waits for the other player, if the flags ask for one.
pub fn connect(ui: &Ui, args: &Args, game: &Game, input: &Recording) -> Result<Option<Cable>> {
    let Some(address) = args.link_host.as_ref().or(args.link_join.as_ref()) else {
        return Ok(None);
    };
    ensure!(game.settings.link, "linking needs `link = true` in Cargo.toml");
    ensure!(!input.has_link(), "the recording of a link replays on one console, with no cable");
    let stream = match args.link_host {
        Some(_) => accept(ui, address).with_context(|| format!("cannot host at `{address}`"))?,
        None => join(ui, address).with_context(|| format!("cannot join `{address}`"))?,
    };
    ui.status("Connected", format_args!("to {}", stream.peer_addr()?));
    Ok(Some(Cable::new(stream)?))
}

fn accept(ui: &Ui, address: &str) -> Result<TcpStream> {
    let listener = TcpListener::bind(address)?;
    let address = listener.local_addr()?;
    ui.status("Waiting", format_args!("for a player to join {address}"));
    ui.json(&Message::Listening { address });
    Ok(listener.accept()?.0)
}

fn join(ui: &Ui, address: &str) -> Result<TcpStream> {
    ui.status("Joining", address);
    let start = Instant::now();
    loop {
        match TcpStream::connect(address) {
            Err(error)
                if error.kind() == ErrorKind::ConnectionRefused && start.elapsed() < PATIENCE =>
            {
                thread::sleep(BETWEEN_ATTEMPTS);
            }
            result => return Ok(result?),
        }
    }
}

/// Plugs the cable into a console that has just been powered on, and links it.
pub fn start(args: &Args, cable: Cable, session: &mut Session) -> Result<()> {
    if args.cable_only {
        return session.plug(cable, None);
    }
    session.plug(cable, Some(if args.link_host.is_some() { Role::Host } else { Role::Guest }))?;
    session.rest()?;
    match session.link_outcome() {
        Some(LinkStatus::Linked) => Ok(()),
        Some(LinkStatus::Mismatch) => bail!("cannot link: both players need the same game"),
        _ => bail!("cannot link: the other console does not answer"),
    }
}

/// A divergence is a fault in the game, so it fails the run.
pub fn check_outcome(args: &Args, session: &Session) -> Result<()> {
    let has_cable = args.link_host.is_some() || args.link_join.is_some();
    let has_diverged = session.link_outcome() == Some(LinkStatus::Diverged);
    ensure!(!(has_cable && has_diverged), "the two consoles diverged");
    Ok(())
}
