//! `dap`: the debugger's adapter, on stdin and stdout.

use std::sync::mpsc;
use std::thread;

use psxtask_debugger::dap;

use crate::{Context, framing};

pub fn run(cx: &Context) {
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || framing::bodies().try_for_each(|body| sender.send(body)));
    dap::serve(cx, &requests, |message| framing::write(&message), &|game| {
        super::open_window(cx, game)
    });
}
