//! Exports: a standalone project, the classes as a library, a disc image or a web page.

mod cmake;
mod folder;

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context as _, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use self::folder::remove_all;
use crate::build::stage::{Staged, files_below};
use crate::build::{LockedBuild, Session, embedded};
use crate::templates::{fill, template};
use crate::workspace::{current_dir, resolved};
use crate::{Build, Game, Pipeline};

/// Where exports go by default, in the game's output folder.
pub(crate) const DEFAULT_FOLDER: &str = "export";

/// What to export.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Sources that build with Make or CMake.
    Project,
    /// The classes and the simulation, for a game with its own main loop.
    Library,
    /// A BIN/CUE image.
    Disc,
    /// A page that plays the game in a browser.
    Web,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// A finished export.
#[derive(Clone, Debug)]
pub struct Exported {
    /// Its absolute folder.
    pub folder: Utf8PathBuf,
    /// Whether it is a project whose executable runs only with the game's disc.
    pub lacks_disc: bool,
}

/// Where an exported file's bytes come from.
pub(crate) enum Content {
    Copy(Utf8PathBuf),
    Bytes(Vec<u8>),
}

/// An export's files by their paths in it.
pub(crate) type Files = BTreeMap<String, Content>;

/// Exports the release build, to `out` or else below the game's output folder.
pub fn export(
    pipeline: &Pipeline,
    game: &Game,
    kind: Kind,
    out: Option<&Utf8Path>,
) -> Result<Exported> {
    let out = match out {
        Some(out) => resolved(current_dir()?.join(out)),
        None => game.folder.join(DEFAULT_FOLDER).join(kind.to_string()),
    };
    folder::check_destination(game, &out)?;

    let is_disc = matches!(kind, Kind::Disc | Kind::Web);
    let build = Build::new(pipeline, game).release(true).disc(is_disc);
    let mut lacks_disc = false;
    let (mut session, files, tools) = if kind == Kind::Library {
        let (session, files) = library(&build)?;
        (session, files, None)
    } else {
        let mut locked = build.run_locked()?;
        lacks_disc = kind == Kind::Project && locked.built.cue.is_some();
        let files = match kind {
            Kind::Disc => disc(&locked)?,
            Kind::Web => web(&mut locked)?,
            _ => project(&locked)?,
        };
        (locked.session, files, Some(locked.built.versions))
    };
    folder::write(&mut session, &out, kind, &files, tools)?;
    Ok(Exported { folder: out, lacks_disc })
}

fn project(locked: &LockedBuild) -> Result<Files> {
    let LockedBuild { session, staged, toolchain, .. } = locked;
    let mut files = sources(session, staged, "project.md");
    files.insert(
        "CMakePresets.json".into(),
        Content::Bytes(template("export/CMakePresets.json").into()),
    );
    let lists = cmake::lists(&session.game.name, "EXECUTABLE", &staged.parts, &toolchain.cxxflags)?;
    files.insert("CMakeLists.txt".into(), Content::Bytes(lists.into()));
    Ok(files)
}

fn library<'a>(build: &Build<'a>) -> Result<(Session<'a>, Files)> {
    let (session, staged) = build.stage_only(true)?;
    let game = session.game;
    ensure!(
        !staged.assets.needs_disc,
        "a library has no CD driver, and this game streams scenes or music"
    );
    let mut files = sources(&session, &staged, "library.md");
    let is_compiled = |path: &str| staged.parts.sources.iter().any(|source| source.path == path);
    files.retain(|path, _| match path.starts_with("runtime/epok/drivers/") {
        true => path.ends_with(".hpp") || is_compiled(path),
        false => !path.starts_with("nugget/") || path.ends_with(".flags"),
    });

    let cxxflags = [&["-DEPOK_NO_DRIVERS".to_owned()], &session.cxxflags[..]].concat();
    let tasks = session.graph.tasks();
    let inputs = tasks.iter().flat_map(|task| &task.inputs).map(|input| game.root.join(input));
    let inputs = inputs.filter(|input| !input.starts_with(&game.target_dir));
    let inputs = inputs.filter_map(|input| Some(input.strip_prefix(&game.root).ok()?.to_string()));
    files.extend([
        ("Makefile".into(), Content::Bytes(staged.parts.makefile(&game.name, &cxxflags)?.into())),
        (
            "CMakeLists.txt".into(),
            Content::Bytes(cmake::lists(&game.name, "LIBRARY", &staged.parts, &cxxflags)?.into()),
        ),
        ("cmake/inputs.cmake".into(), Content::Bytes(cmake::inputs(inputs.collect()).into())),
    ]);
    Ok((session, files))
}

fn disc(locked: &LockedBuild) -> Result<Files> {
    let cue = locked.built.cue.as_ref().context("the build wrote no disc image")?;
    let named =
        |path: Utf8PathBuf| (path.file_name().unwrap_or_default().to_owned(), Content::Copy(path));
    let mut files: Files = [cue.clone(), cue.with_extension("bin")].map(named).into();
    files.insert("NOTICES.md".into(), Content::Bytes(notices(&locked.session).into()));
    Ok(files)
}

fn web(locked: &mut LockedBuild) -> Result<Files> {
    let cue = locked.built.cue.as_ref().context("the build wrote no disc image")?;
    let notices = notices(&locked.session);
    crate::web::files(&mut locked.session, &cue.with_extension("bin"), &notices)
}

/// The stage without what was built in it, and what every source export adds.
fn sources(session: &Session, staged: &Staged, readme: &str) -> Files {
    // Beside the Makefile lies what is published.
    let is_source = |path: &Utf8PathBuf| {
        path == "Makefile"
            || staged.game_files.iter().any(|file| file == path)
            || (path.iter().count() > 1 && !path.starts_with("obj"))
    };
    let paths = files_below(&session.stage).into_iter().filter(is_source);
    let mut files: Files = paths
        .map(|path| (path.as_str().replace('\\', "/"), Content::Copy(session.stage.join(path))))
        .collect();
    let cmake = embedded(&psxtask_cmake::FILES).into_iter();
    files
        .extend(cmake.map(|(path, bytes)| (format!("cmake/{path}"), Content::Bytes(bytes.into()))));
    let readme =
        fill(template(&format!("export/{readme}")), &[("name", session.game.name.clone())]);
    files.insert("README.md".into(), Content::Bytes(readme.into()));
    files.insert("NOTICES.md".into(), Content::Bytes(notices(session).into()));
    files
}

fn notices(session: &Session) -> String {
    let lua = if session.mode.is_vm() { template("export/notice-lua.md") } else { "" };
    [template("export/notice-engine.md"), lua, template("export/notice-terms.md")].concat()
}
