//! A language server for each page's code editors.

use std::collections::HashMap;
use std::thread;

use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use psxtask_build::Options;
use psxtask_lsp::{Connection, Message};

use crate::clients::Clients;
use crate::protocol::Notice;

/// A server ends when its connection is dropped.
pub struct LanguageServers {
    root: Utf8PathBuf,
    options: Options,
    running: HashMap<u32, Connection>,
}

impl LanguageServers {
    pub fn new(root: &Utf8Path, options: Options) -> LanguageServers {
        LanguageServers { root: root.to_owned(), options, running: HashMap::new() }
    }

    /// Passes a page's message on. Its first starts the server.
    pub fn send(&mut self, clients: &Clients, page: u32, message: Message) -> Result<()> {
        let connection = self.running.entry(page).or_insert_with(|| {
            let ((ours, theirs), root, options) =
                (Connection::memory(), self.root.clone(), self.options.clone());
            thread::spawn(move || psxtask_lsp::serve(&root, options, theirs));
            let (answers, clients) = (ours.receiver.clone(), clients.clone());
            thread::spawn(move || {
                answers.iter().for_each(|message| clients.send(page, &Notice::Lsp { message }, &[]))
            });
            ours
        });
        Ok(connection.sender.send(message)?)
    }

    pub fn forget(&mut self, page: u32) {
        self.running.remove(&page);
    }
}
