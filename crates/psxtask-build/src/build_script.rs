//! The generator as a build script uses it.

use std::collections::BTreeSet;
use std::{env, fs, process};

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use epok_model::{Mode, Settings};
use walkdir::WalkDir;

use crate::{
    Analysis, BuildVariant, CppCache, Diagnostics, Disk, Files, Generated, Options, Overlay,
    Reader, Sources, identity, manifest, read_identities, write_if_changed,
};

/// Generates a game's C++ from its `build.rs`, so that `cargo check` reports mistakes in scripts.
///
/// ```no_run
/// psxtask_build::Build::new().generate();
/// ```
///
/// The files go to `$OUT_DIR/generated`, and nothing is written outside `$OUT_DIR`.
#[derive(Clone, Debug, Default)]
pub struct Build {
    root: Option<Utf8PathBuf>,
    out_dir: Option<Utf8PathBuf>,
    mode: Option<Mode>,
    include_dirs: Vec<Utf8PathBuf>,
}

impl Build {
    /// A build of the package whose build script is running.
    pub fn new() -> Build {
        Build::default()
    }

    /// Reads the game in this folder, in place of `$CARGO_MANIFEST_DIR`.
    pub fn root(&mut self, root: impl Into<Utf8PathBuf>) -> &mut Build {
        self.root = Some(root.into());
        self
    }

    /// Writes under this folder, in place of `$OUT_DIR`.
    pub fn out_dir(&mut self, out_dir: impl Into<Utf8PathBuf>) -> &mut Build {
        self.out_dir = Some(out_dir.into());
        self
    }

    /// Generates for this mode, in place of the manifest's.
    pub fn mode(&mut self, mode: Mode) -> &mut Build {
        self.mode = Some(mode);
        self
    }

    /// Adds a folder of headers that the game's own may include.
    pub fn include(&mut self, folder: impl Into<Utf8PathBuf>) -> &mut Build {
        self.include_dirs.push(folder.into());
        self
    }

    /// Generates the game. On a mistake it prints the diagnostics and fails the build script.
    pub fn generate(&self) -> Generated {
        self.try_generate().unwrap_or_else(|error| {
            eprintln!("{error:#}");
            process::exit(1)
        })
    }

    /// Like [`Build::generate`], but gives the error, which may be a [`Diagnostics`].
    pub fn try_generate(&self) -> Result<Generated> {
        let root = folder(&self.root, "CARGO_MANIFEST_DIR")?;
        let root = root.canonicalize_utf8().with_context(|| format!("cannot open {root}"))?;
        let out_dir = folder(&self.out_dir, "OUT_DIR")?;
        let disk = Disk::new(&root);
        let reader = Reader::new(&disk);
        let settings = manifest::settings(&reader);
        rerun_if_changed(&root, &reader.inputs());
        let settings = settings.map_err(|error| Diagnostics::new(&root, vec![error]))?;
        let variant = BuildVariant {
            mode: self.mode.or(settings.lua_execution).unwrap_or_default(),
            development: env::var("PROFILE").as_deref() != Ok("release"),
            ..BuildVariant::default()
        };

        let (cache_file, program) = (out_dir.join("libclang.cache"), program_stamp()?);
        let options = Options {
            include_dirs: self.include_dirs.clone(),
            variant: Some(variant),
            cache: CppCache::load(&fs::read(&cache_file).unwrap_or_default(), &program),
            ..Options::default()
        };
        let analysis = Analysis::new(&with_moves_followed(&disk, &settings), &options)?;
        write_if_changed(&cache_file, &options.cache.save(&program))?;
        rerun_if_changed(&root, &analysis.inputs);
        for warning in analysis.diagnostics.list.iter().filter(|found| !found.is_error()) {
            println!("cargo::warning={warning}");
        }
        let generated = analysis.into_game()?.generate(&variant);
        write_exactly(&out_dir.join("generated"), &generated.files)?;
        Ok(generated)
    }
}

/// Changes whenever the build script is compiled again, and with it the code that fills the cache.
fn program_stamp() -> Result<String> {
    let modified = env::current_exe().and_then(fs::metadata).and_then(|file| file.modified());
    Ok(format!("{:?}", modified.context("cannot find the running program")?))
}

/// The game with the identity map as a build would leave it after `git mv`.
fn with_moves_followed<'a>(disk: &'a Disk, settings: &Settings) -> Overlay<&'a Disk> {
    let (mut files, reader) = (Overlay::new(disk), Reader::new(disk));
    if let Ok(mut map) = read_identities(&reader) {
        map.follow_moves(disk.root(), &Sources::find(&reader, settings, &[]).scripts);
        files.write(identity::FILE, map.to_string());
    }
    files
}

fn folder(chosen: &Option<Utf8PathBuf>, variable: &str) -> Result<Utf8PathBuf> {
    let from_cargo = || env::var(variable).map(Into::into);
    chosen.clone().map_or_else(from_cargo, Ok).with_context(|| format!("${variable} is not set"))
}

/// Cargo reruns every time for a path that is missing, and looks through a whole folder. So a
/// missing input is watched through its nearest folder, unless that is the root, with `target/`.
fn rerun_if_changed(root: &Utf8Path, inputs: &[String]) {
    let existing =
        |input| root.join(input).ancestors().find(|path| path.exists()).map(Utf8Path::to_owned);
    let watched: BTreeSet<_> =
        inputs.iter().filter_map(existing).filter(|path| path != root).collect();
    for path in watched {
        println!("cargo::rerun-if-changed={path}");
    }
}

/// Leaves `folder` with these files and no others.
fn write_exactly(folder: &Utf8Path, files: &[(String, String)]) -> Result<()> {
    let mut written = BTreeSet::new();
    for (name, text) in files {
        write_if_changed(&folder.join(name), text.as_bytes())?;
        written.insert(folder.join(name).into_std_path_buf());
    }
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() && !written.contains(entry.path()) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
