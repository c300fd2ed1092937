//! What the two servers share. They know nothing of games, and relay to the xtask that started them.
//!
//! They are programs of their own, so that a game which is only built and played never compiles an
//! HTTP stack.

pub mod guard;
pub mod wire;

use std::net::Ipv4Addr;
use std::{io, process, thread};

use anyhow::{Context, Result};
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use tokio::net::TcpListener;

use crate::guard::{Guard, Token};
use crate::wire::{EVERYONE, Kind, Packet};

/// What the xtask sends first, since other users could read it on a command line.
pub fn read_setup() -> Result<String> {
    Ok(String::from_utf8(Packet::read(&mut io::stdin())?.data)?)
}

/// Delivers what the xtask sends. When that ends, however it does, so does this process.
pub fn follow_xtask(mut deliver: impl FnMut(Packet) + Send + 'static) {
    thread::spawn(move || {
        while let Ok(packet) = Packet::read(&mut io::stdin()) {
            deliver(packet);
        }
        process::exit(0);
    });
}

/// Tells the xtask.
pub fn report(client: u32, kind: Kind, data: Vec<u8>) {
    if (Packet { client, kind, data }).write(&mut io::stdout().lock()).is_err() {
        process::exit(0);
    }
}

/// Serves on the loopback address, to those who have the token.
pub async fn listen(port: &str, token: Token, router: Router) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port.parse()?)).await;
    let listener = listener.with_context(|| format!("cannot listen on port {port}"))?;
    let address = listener.local_addr()?;
    report(EVERYONE, Kind::Ready, address.to_string().into());
    let guard = Guard { token, port: address.port() };
    let router = router.layer(middleware::from_fn_with_state(guard, guard::check));
    // A pad's press must not wait for a packet to fill.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    Ok(axum::serve(listener, router).await?)
}
