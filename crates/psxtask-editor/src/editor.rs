//! Takes requests in turn, and tells the pages when the game's files change.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use camino::{Utf8Path, Utf8PathBuf};
use psxtask_pipeline::Pipeline;
use psxtask_pipeline::new::{self, Origin};
use psxtask_project::MANIFEST;
use serde::Serialize;

use crate::clients::{Clients, Reply, Server};
use crate::game::OpenGame;
use crate::protocol::{Envelope, Notice, Request};
use crate::wire::{Kind, Packet};
use crate::{MCP_PORT, mcp, preferences};

/// How often the files' times are looked at.
const POLL_PERIOD: Duration = Duration::from_millis(150);

pub struct Editor {
    pipeline: Pipeline,
    clients: Clients,
    origin: Result<Origin>,
    /// With none, the pages show the start page.
    game: Option<OpenGame>,
    pages: usize,
    sender: Sender<Incoming>,
    mcp: Option<(Server, mcp::Access)>,
}

pub enum Incoming {
    Page(Packet),
    Tool(mcp::Call),
    /// The server that the process is there for has ended.
    End,
}

#[derive(Serialize)]
struct Start {
    templates: Vec<&'static str>,
    recent: Vec<Utf8PathBuf>,
    /// Where a new game goes, unless its folder says otherwise.
    folder: Utf8PathBuf,
}

impl Editor {
    /// Opens the game that the pipeline selects, unless it is run where there is no game at all.
    pub fn new(
        pipeline: &Pipeline,
        clients: Clients,
        origin: Result<Origin>,
        sender: Sender<Incoming>,
    ) -> Result<Editor> {
        let mut editor = Editor {
            pipeline: pipeline.clone(),
            clients,
            origin,
            game: None,
            pages: 0,
            sender,
            mcp: None,
        };
        let is_named = pipeline.manifest_path.is_some() || pipeline.package.is_some();
        match pipeline.game_without_settings() {
            Ok(_) => editor.open(pipeline)?,
            Err(error) if is_named || Utf8Path::new(MANIFEST).exists() => return Err(error),
            Err(_) => {}
        }
        Ok(editor)
    }

    pub fn require_game(&mut self) -> Result<()> {
        if self.game.is_none() { self.open(&self.pipeline.clone()) } else { Ok(()) }
    }

    pub fn enable_mcp(&mut self, port: u16) -> Result<mcp::Access> {
        let running = match self.mcp.take() {
            Some(running) => running,
            None => {
                let host = crate::jobs::reporting_to(&self.clients, &self.pipeline.host);
                mcp::serve_http(&host, port, self.sender.clone())?
            }
        };
        Ok(self.mcp.insert(running).1.clone())
    }

    pub fn run(mut self, inbox: &Receiver<Incoming>) -> Result<()> {
        let mut polled = Instant::now();
        loop {
            match inbox.recv_timeout(POLL_PERIOD) {
                Ok(Incoming::Page(packet)) => self.receive(packet),
                Ok(Incoming::Tool(call)) => match &mut self.game {
                    Some(game) => call.answer(game),
                    None => call.reply.send(Err::<(), _>(anyhow!("no game is open"))),
                },
                Ok(Incoming::End) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if self.pages > 0 && polled.elapsed() >= POLL_PERIOD {
                self.game.iter_mut().for_each(OpenGame::sync);
                polled = Instant::now();
            }
        }
    }

    fn receive(&mut self, Packet { client, kind, data }: Packet) {
        match kind {
            Kind::Opened => {
                self.pages += 1;
                self.announce();
            }
            Kind::Closed => {
                self.pages -= 1;
                self.game.iter_mut().for_each(|game| game.languages.forget(client));
                self.game
                    .iter_mut()
                    .filter(|_| self.pages == 0)
                    .for_each(|game| game.screens.stop());
            }
            _ => {
                let envelope = serde_json::from_slice::<Envelope>(&data);
                let id = envelope.as_ref().map_or(0, |envelope| envelope.id);
                let reply = Reply { clients: self.clients.clone(), client, id };
                match envelope.and_then(|envelope| serde_json::from_value(envelope.request)) {
                    Ok(request) => self.answer(request, reply),
                    Err(error) => reply.send(Err::<(), _>(anyhow!("a malformed request: {error}"))),
                }
            }
        }
    }

    fn answer(&mut self, request: Request, reply: Reply) {
        match (request, &mut self.game) {
            (Request::Start, _) => reply.send(start()),
            (Request::Layout, _) => reply.send(Ok(preferences::layout())),
            (Request::SetLayout { layout }, _) => reply.send(preferences::set_layout(&layout)),
            (Request::Mcp { enabled: true }, _) => reply.send(self.enable_mcp(MCP_PORT)),
            (Request::Mcp { enabled: false }, _) => {
                self.mcp = None;
                reply.send(Ok(()));
            }
            (Request::NewGame { folder, template }, None) => {
                reply.send(self.create(&folder, &template))
            }
            (Request::OpenGame { folder }, None) => reply.send(self.open_folder(&folder)),
            (Request::CloseGame, game) => {
                *game = None;
                self.announce();
                reply.send(Ok(()));
            }
            (request, Some(game)) => game.answer(request, reply),
            (_, None) => reply.send(Err::<(), _>(anyhow!("no game is open"))),
        }
    }

    fn create(&mut self, folder: &Utf8Path, template: &str) -> Result<()> {
        let origin = self.origin.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        self.open_folder(&new::create(folder, template, origin)?.root)
    }

    fn open_folder(&mut self, folder: &Utf8Path) -> Result<()> {
        let manifest_path = Some(folder.join(MANIFEST));
        self.open(&Pipeline { manifest_path, package: None, ..self.pipeline.clone() })
    }

    fn open(&mut self, pipeline: &Pipeline) -> Result<()> {
        let game = OpenGame::open(pipeline, self.clients.clone())?;
        // A list that cannot be kept is no reason to refuse the game.
        let _ = preferences::add_recent_game(game.root());
        self.game = Some(game);
        self.announce();
        Ok(())
    }

    fn announce(&mut self) {
        match &mut self.game {
            Some(game) => game.greet(),
            None => self.clients.notify(&Notice::Game { game: None }),
        }
    }
}

fn start() -> Result<Start> {
    let folder = std::env::current_dir()?.try_into().context("the current folder is not UTF-8")?;
    Ok(Start {
        templates: new::template_names().collect(),
        recent: preferences::recent_games(),
        folder,
    })
}
