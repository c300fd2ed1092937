//! Answers the requests that are about the open game.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Context, Result, anyhow, ensure};
use camino::Utf8Path;
use epok_model::{Location, Type};
use psxtask_build::Reader;
use psxtask_pipeline::Pipeline;
use psxtask_project::graphs::BlueprintView;
use psxtask_project::values::schema;
use psxtask_project::{ASSETS, Bytes, MANIFEST, Project, content_hash};
use serde::Serialize;

use crate::assets;
use crate::clients::{Clients, Reply};
use crate::jobs::{self, Jobs};
use crate::language::LanguageServers;
use crate::protocol::{Failure, Notice, Overview, Request, Source};
use crate::screen::Question;
use crate::screens::Screens;

pub struct OpenGame {
    name: String,
    pub project: Project,
    clients: Clients,
    pub jobs: Jobs,
    pub screens: Screens,
    pub languages: LanguageServers,
    /// The revision that the pages know of.
    announced: u64,
}

#[derive(Serialize)]
pub struct Contents {
    text: Option<String>,
    hash: String,
}

#[derive(Serialize)]
struct Canvas {
    #[serde(flatten)]
    view: BlueprintView,
    /// Each pin's type, with the schema of its literals.
    schemas: Vec<(Type, serde_json::Value)>,
}

impl OpenGame {
    pub fn open(pipeline: &Pipeline, clients: Clients) -> Result<OpenGame> {
        let game = pipeline.game_without_settings()?;
        let manifest_path = Some(game.root.join(MANIFEST));
        let host = jobs::reporting_to(&clients, &pipeline.host);
        let pipeline =
            Pipeline { host, manifest_path, package: Some(game.name.clone()), ..pipeline.clone() };
        // A header may include what the game's own tasks write. The first check reports a failure.
        let game =
            pipeline.game().and_then(|it| pipeline.run_tasks(&it).map(|()| it)).unwrap_or(game);
        let options = pipeline.analysis_options(&game)?;
        let project = pipeline.host.with_libclang(|| Project::open(&game.root, options.clone()))?;
        let jobs = Jobs::start(&pipeline, &clients);
        Ok(OpenGame {
            name: game.name,
            project,
            languages: LanguageServers::new(&game.root, options),
            screens: Screens::new(pipeline, clients.clone()),
            clients,
            jobs,
            announced: 0,
        })
    }

    pub fn root(&self) -> &Utf8Path {
        self.project.root()
    }

    /// Tells a page that has just connected all that it would have missed.
    pub fn greet(&mut self) {
        self.sync();
        self.announce(BTreeSet::new());
        self.screens.announce_breakpoints();
        self.jobs.check();
    }

    /// Follows what has changed on the disk.
    pub fn sync(&mut self) {
        if let Err(error) = self.project.sync() {
            let text = &Failure::of(&error).message;
            self.clients.notify(&Notice::Log { source: Source::Build, severity: "error", text });
        }
        self.follow_changes();
    }

    pub fn answer(&mut self, request: Request, reply: Reply) {
        let snapshot = self.project.snapshot();
        match request {
            Request::Classes => reply.send(Ok(snapshot.classes())),
            Request::Files => reply.send(Ok(snapshot.file_entries())),
            Request::Outline { file } => reply.send(snapshot.outline(&file).map_err(Into::into)),
            Request::Copy { file, actors } => {
                reply.send(snapshot.copy_actors(&file, &actors).map_err(Into::into));
            }
            Request::Uses { path } => {
                let places: Vec<&Location> =
                    snapshot.uses_of(&path).map(|it| &it.location).collect();
                reply.send(Ok(places));
            }
            Request::Read { path } => reply.send(self.read(&path)),
            Request::Download { path } => {
                reply.send_with_bytes(self.bytes(&path).map(|it| ((), it.to_vec())))
            }
            Request::Form { path } => {
                reply.send(self.check_readable(&path).and_then(|()| Ok(snapshot.form(&path)?)));
            }
            Request::Lsp { message } => {
                let sent = self.languages.send(&self.clients, reply.client, message);
                reply.send(sent);
            }
            Request::Asset { key } => {
                let root = self.root().to_owned();
                rayon::spawn(move || reply.send_with_bytes(assets::preview(&root, &key)));
            }
            Request::Blueprint { path } => reply.send(self.blueprint(&path)),
            Request::NodePalette { path } => {
                reply.send(snapshot.node_palette(&path).map_err(Into::into))
            }
            Request::NodesAccepting { path, place } => {
                reply.send(snapshot.nodes_accepting(&path, &place).map_err(Into::into));
            }
            Request::Converted { path } => {
                reply.send(snapshot.converted(&path).map_err(Into::into))
            }
            Request::Apply { label, commands } => {
                reply.send(self.edit(|it| it.apply(&label, &commands, None)))
            }
            Request::Undo => reply.send(self.edit(Project::undo)),
            Request::Redo => reply.send(self.edit(Project::redo)),
            Request::Screen { screen, control } => {
                reply.send(self.screens.control(snapshot, screen, control))
            }
            Request::Debug { query } => self.screens.ask(Question::Debug(query), reply),
            Request::Breakpoints { file, all } => {
                self.screens.set_breakpoints(file, all);
                reply.send(Ok(()));
            }
            Request::Build { release } => self.jobs.build(release, reply),
            Request::Export { kind } => self.jobs.export(kind, reply),
            _ => {
                reply.send(Err::<(), _>(anyhow!("close this game first")));
            }
        }
    }

    /// Changes the files, and tells the pages and the screens.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Project) -> Result<T>) -> Result<T> {
        let result = change(&mut self.project);
        if result.is_err() {
            // A step that could not be undone has left the history.
            self.announce(BTreeSet::new());
        }
        self.follow_changes();
        result
    }

    fn follow_changes(&mut self) {
        if self.announced == self.project.revision() {
            return;
        }
        let changed = self.project.take_changed();
        self.announce(changed);
        self.announced = self.project.revision();
        self.jobs.check();
        self.screens.rebuild(self.project.snapshot());
    }

    fn announce(&self, changed: BTreeSet<String>) {
        let (analysis, [undo, redo]) = (self.project.snapshot().analysis(), self.project.history());
        let sources = &analysis.sources;
        let unlisted = sources.scenes.keys().filter(|name| !sources.scene_order.contains(name));
        let scenes = sources.scene_order.iter().chain(unlisted);
        let game = Overview {
            name: &self.name,
            root: self.root().as_str(),
            revision: self.project.revision(),
            changed,
            undo,
            redo,
            scenes: scenes
                .filter_map(|name| sources.scenes.get(name))
                .map(String::as_str)
                .collect(),
            diagnostics: &analysis.diagnostics.list,
        };
        self.clients.notify(&Notice::Game { game: Some(game) });
    }

    /// The game's other files, such as its `.git` or a key beside it, are none of the page's business.
    fn check_readable(&self, path: &str) -> Result<()> {
        let inputs = &self.project.snapshot().analysis().inputs;
        let is_source =
            path.starts_with(&format!("{ASSETS}/")) || inputs.iter().any(|it| it == path);
        ensure!(is_source || path == MANIFEST, "{path} is not one of the game's sources");
        psxtask_project::check_inside(self.root(), path)
    }

    fn bytes(&self, path: &str) -> Result<Bytes> {
        self.check_readable(path)?;
        self.project
            .snapshot()
            .files()
            .saved_bytes(path)?
            .with_context(|| format!("there is no {path}"))
    }

    pub fn read(&self, path: &str) -> Result<Contents> {
        let bytes = self.bytes(path)?;
        let is_text = Reader::new(self.project.snapshot().files()).text(path).is_ok();
        let text = is_text.then(|| String::from_utf8_lossy(&bytes).into_owned());
        Ok(Contents { text, hash: content_hash(&bytes) })
    }

    fn blueprint(&self, path: &str) -> Result<Canvas> {
        self.check_readable(path)?;
        let snapshot = self.project.snapshot();
        let view = snapshot.blueprint(path)?;
        let pins = view.nodes.iter().flatten().flat_map(|node| &node.pins.inputs);
        let types: HashSet<_> = pins.filter_map(|pin| pin.ty.clone()).collect();
        let schemas =
            types.into_iter().map(|ty| (ty.clone(), schema(&ty, &snapshot.analysis().registry)));
        Ok(Canvas { schemas: schemas.collect(), view })
    }
}
