//! `dap`: the debugger's adapter, on stdin and stdout.

use std::sync::mpsc;
use std::{io, thread};

use psxtask_debugger::dap;

use crate::Context;

pub fn run(cx: &Context) {
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Ok(Some(body)) = dap::read_message(&mut stdin)
            && sender.send(body).is_ok()
        {}
    });
    // A client that has gone closes stdin too, which ends the adapter.
    let send = |message| _ = dap::write_message(&mut io::stdout().lock(), &message);
    dap::serve(cx, &requests, send, &|game| super::open_window(cx, game));
}
