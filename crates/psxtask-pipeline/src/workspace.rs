//! Finding games and the target folder.
//!
//! This reads the manifests as Cargo does. Asking `cargo metadata` would take longer than a whole
//! build that has nothing to do, and a CMake build need not have Cargo at all.

use std::collections::BTreeMap;
use std::{env, fs};

use anyhow::{Context as _, Result, bail};
use camino::{Utf8Path, Utf8PathBuf};
use epok_model::{Diagnostic, Location, Settings};
use psxtask_graph::{Digest, write_if_changed};
use toml::{Table, Value};

/// A package with a `[package.metadata.psx]` table.
#[derive(Clone, Debug)]
pub struct Game {
    /// The package's name.
    pub name: String,
    /// The canonical folder of its manifest.
    pub root: Utf8PathBuf,
    /// The canonical folder of its workspace's manifest.
    pub workspace: Utf8PathBuf,
    /// Cargo's target folder.
    pub target_dir: Utf8PathBuf,
    /// Where its outputs go: `psx/<name>` in the target folder.
    pub folder: Utf8PathBuf,
    /// What its manifest sets.
    pub settings: Settings,
    /// Files to read in place of scenes' own, by the scenes' names. A new name adds a scene.
    pub(crate) stand_ins: BTreeMap<String, Utf8PathBuf>,
}

impl Game {
    /// Where a game's own tasks write C++. Headers there can be included by name, and `.cpp` files
    /// are compiled.
    pub fn custom_dir(&self) -> Utf8PathBuf {
        self.folder.join("custom")
    }

    /// The game with other text for some scenes, as a preview needs it. It is built in a folder of
    /// its own, so that it leaves the game's builds fresh.
    pub fn with_scenes(&self, texts: &BTreeMap<String, String>) -> Result<Game> {
        let mut game = Game { folder: self.folder.join("preview"), ..self.clone() };
        for (name, text) in texts {
            let file = self
                .folder
                .join(format!("preview-scenes/{:.16}.toml", Digest::of(name.as_bytes())));
            write_if_changed(&file, text.as_bytes())?;
            game.stand_ins.insert(name.clone(), file);
        }
        Ok(game)
    }
}

/// The workspace around the folder that a command starts in.
pub struct Workspace {
    root: Manifest,
    start: Utf8PathBuf,
}

impl Workspace {
    pub fn find(manifest_path: Option<&Utf8Path>) -> Result<Self> {
        let start = match manifest_path {
            Some(path) if path.file_name() != Some(MANIFEST) => {
                bail!("--manifest-path must name a {MANIFEST}, not {path}")
            }
            Some(path) if !path.is_file() => bail!("{path} does not exist"),
            Some(path) => path.with_file_name(".").canonicalize_utf8()?,
            None => current_dir()?,
        };
        let mut manifests = start.ancestors().filter(|folder| folder.join(MANIFEST).is_file());
        let missing = || {
            format!(
                "there is no {MANIFEST} in {start} or above it; `psxtask new DIR` starts a game"
            )
        };
        let nearest = Manifest::read(manifests.next().with_context(missing)?)?;
        if let Some(path) = nearest.text(&["package", "workspace"]) {
            return Ok(Self { root: Manifest::read(&nearest.folder.join(path))?, start });
        }
        if nearest.get(&["workspace"]).is_none() {
            for folder in manifests {
                let root = Manifest::read(folder)?;
                if root.get(&["workspace"]).is_some() && !root.excludes(&nearest.folder) {
                    return Ok(Self { root, start });
                }
            }
        }
        Ok(Self { root: nearest, start })
    }

    pub fn root(&self) -> &Utf8Path {
        &self.root.folder
    }

    /// The selected game, with default settings.
    pub fn game(&self, package: Option<&str>) -> Result<Game> {
        let (name, root) = self.select(package)?;
        let target_dir = self.target_dir()?;
        let folder = target_dir.join("psx").join(&name);
        Ok(Game {
            name,
            root,
            workspace: self.root().to_owned(),
            target_dir,
            folder,
            settings: Settings::default(),
            stand_ins: BTreeMap::new(),
        })
    }

    fn select(&self, package: Option<&str>) -> Result<(String, Utf8PathBuf)> {
        if package.is_none() {
            for folder in
                self.start.ancestors().take_while(|folder| folder.starts_with(self.root()))
            {
                let game = match folder == self.root() {
                    true => self.root.game()?,
                    false if folder.join(MANIFEST).is_file() => Manifest::read(folder)?.game()?,
                    false => None,
                };
                if let Some(name) = game {
                    return Ok((name, folder.to_owned()));
                }
            }
        }
        let mut games = self.games()?;
        let names = games.keys().cloned().collect::<Vec<_>>().join(", ");
        let wanted = package.or(self.root.text(&["workspace", "metadata", "psx", "default_game"]));
        match (wanted, games.len()) {
            (_, 0) => bail!("no package in {} has a [package.metadata.psx] table", self.root()),
            (Some(name), _) => games
                .remove_entry(name)
                .with_context(|| format!("there is no game `{name}`; the games are: {names}")),
            (None, 1) => Ok(games.pop_first().expect("there is one")),
            (None, _) => bail!(
                "choose a game with -p, or set `default_game` under [workspace.metadata.psx]: {names}"
            ),
        }
    }

    /// Every game's name and folder. Members are those listed, and their path dependencies.
    pub fn games(&self) -> Result<BTreeMap<String, Utf8PathBuf>> {
        let mut folders = vec![self.root().to_owned()];
        for pattern in self.root.texts(&["workspace", "members"]) {
            let pattern = format!("{}/{pattern}", glob::Pattern::escape(self.root().as_str()));
            for folder in
                glob::glob(&pattern).context("a workspace member is not a valid pattern")?
            {
                folders.push(Utf8PathBuf::try_from(folder?)?.canonicalize_utf8()?);
            }
        }
        let mut games = BTreeMap::new();
        let mut visited = Vec::new();
        while let Some(folder) = folders.pop() {
            if visited.contains(&folder)
                || self.root.excludes(&folder)
                || !folder.join(MANIFEST).is_file()
            {
                continue;
            }
            let manifest = Manifest::read(&folder)?;
            folders
                .extend(manifest.path_dependencies().filter(|path| path.starts_with(self.root())));
            games.extend(manifest.game()?.map(|name| (name, folder.clone())));
            visited.push(folder);
        }
        Ok(games)
    }

    pub fn target_dir(&self) -> Result<Utf8PathBuf> {
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        if let Some(folder) =
            variable("CARGO_TARGET_DIR").or_else(|| variable("CARGO_BUILD_TARGET_DIR"))
        {
            return Ok(resolved(current_dir()?.join(folder)));
        }
        let home = variable("CARGO_HOME").map(Utf8PathBuf::from);
        let home = home.or_else(|| Utf8PathBuf::try_from(env::home_dir()?.join(".cargo")).ok());
        for folder in self.start.ancestors().map(|folder| folder.join(".cargo")).chain(home) {
            let mut files = ["config", "config.toml"].into_iter().map(|name| folder.join(name));
            if let Some(file) = files.find(|file| file.is_file())
                && let Some(Value::String(path)) =
                    lookup(&read_toml(&file)?, &["build", "target-dir"])
            {
                return Ok(resolved(folder.with_file_name(path)));
            }
        }
        Ok(resolved(self.root().join("target")))
    }
}

const MANIFEST: &str = "Cargo.toml";

struct Manifest {
    folder: Utf8PathBuf,
    table: Table,
}

impl Manifest {
    fn read(folder: &Utf8Path) -> Result<Self> {
        let table = read_toml(&folder.join(MANIFEST))?;
        Ok(Self { folder: folder.canonicalize_utf8()?, table })
    }

    fn get(&self, keys: &[&str]) -> Option<&Value> {
        lookup(&self.table, keys)
    }

    fn text(&self, keys: &[&str]) -> Option<&str> {
        self.get(keys)?.as_str()
    }

    fn texts(&self, keys: &[&str]) -> impl Iterator<Item = &str> {
        self.get(keys).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
    }

    /// The package's name, if it is a game.
    fn game(&self) -> Result<Option<String>> {
        if self.get(&["package", "metadata", "psx"]).is_none() {
            return Ok(None);
        }
        match self.text(&["package", "name"]) {
            Some(name) if is_package_name(name) => Ok(Some(name.to_owned())),
            _ => bail!(
                "{}: the package needs a name of letters, digits, `-` and `_`",
                self.folder.join(MANIFEST)
            ),
        }
    }

    fn excludes(&self, folder: &Utf8Path) -> bool {
        let covers = |list| {
            self.texts(&["workspace", list]).any(|path| folder.starts_with(self.folder.join(path)))
        };
        covers("exclude") && !covers("members")
    }

    fn path_dependencies(&self) -> impl Iterator<Item = Utf8PathBuf> {
        const TABLES: [&[&str]; 4] = [
            &["dependencies"],
            &["dev-dependencies"],
            &["build-dependencies"],
            &["workspace", "dependencies"],
        ];
        let dependencies =
            TABLES.iter().filter_map(|keys| self.get(keys)?.as_table()).flat_map(Table::values);
        dependencies.filter_map(|dependency| {
            self.folder.join(dependency.get("path")?.as_str()?).canonicalize_utf8().ok()
        })
    }
}

fn is_package_name(name: &str) -> bool {
    !name.is_empty()
        && !name.starts_with('-')
        && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
}

fn lookup<'a>(table: &'a Table, keys: &[&str]) -> Option<&'a Value> {
    let (first, rest) = keys.split_first()?;
    rest.iter().try_fold(table.get(*first)?, |value, key| value.get(key))
}

fn read_toml(path: &Utf8Path) -> Result<Table> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {path}"))?;
    text.parse().map_err(|error: toml::de::Error| {
        let shown =
            current_dir().ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path);
        let location =
            Location::of_offset(shown.as_str(), &text, error.span().map_or(0, |span| span.start));
        Diagnostic::error(location, error.message()).into()
    })
}

/// The canonical current folder.
pub fn current_dir() -> Result<Utf8PathBuf> {
    Utf8Path::new(".")
        .canonicalize_utf8()
        .context("the current folder is gone, or its name is not UTF-8")
}

/// The canonical form of an absolute path whose last parts may not exist yet.
pub fn resolved(path: Utf8PathBuf) -> Utf8PathBuf {
    match (path.canonicalize_utf8(), path.parent(), path.file_name()) {
        (Ok(canonical), ..) => canonical,
        (_, Some(parent), Some(name)) => resolved(parent.to_owned()).join(name),
        _ => path,
    }
}
