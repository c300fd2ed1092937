//! Cooks each asset in a graph task of its own, and reads the results back.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::Sender;
use std::{fs, io};

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use epok_model::{AssetKey, AssetKind, Diagnostic, Registry, Severity};
use psxtask_assets::texture::Forms;
use psxtask_assets::usage::{SceneUsage, Usage};
use psxtask_assets::{Cooked, Files, MAX_FILE_SIZE, font};
use psxtask_graph::{Digest, Job, Step, Task};

use crate::build::{CLASSES, read_registry};

/// Cooked assets, with everything that they use.
pub struct Library {
    folder: Utf8PathBuf,
    assets: BTreeMap<AssetKey, Cooked>,
}

impl Library {
    /// Reads `roots` and what they use from `folder`. What an asset uses is known only once it is
    /// cooked, so `cook` is called on one wave of tasks after another to bring them up to date.
    pub fn load(
        folder: &Utf8Path,
        roots: impl IntoIterator<Item = AssetKey>,
        mut cook: impl FnMut(&Self, &[&AssetKey]) -> Result<()>,
    ) -> Result<Self> {
        let mut library = Self { folder: folder.to_owned(), assets: BTreeMap::new() };
        let mut wave: BTreeSet<_> = roots.into_iter().collect();
        while !wave.is_empty() {
            cook(&library, &wave.iter().filter(|key| !key.is_built_in()).collect::<Vec<_>>())?;
            let mut next = BTreeSet::new();
            for key in wave {
                let cooked = library.read(&key)?;
                next.extend(cooked.uses.iter().cloned());
                library.assets.insert(key, cooked);
            }
            next.retain(|key| !library.assets.contains_key(key));
            wave = next;
        }
        Ok(library)
    }

    /// Gives a scene's translated texts what they say, in place of their names.
    pub fn translate(&mut self, scene: &SceneUsage) {
        let cook = |(key, text): &(AssetKey, String)| (key.clone(), font::text(text));
        self.assets.extend(scene.translations.iter().map(cook));
    }

    /// The task that cooks an asset. Cooked assets are the same in every mode, so they are shared.
    ///
    /// Warnings are kept with the result, for every build to show. Notes go to `notes`, once.
    pub fn task<'a>(
        &self,
        root: &'a Utf8Path,
        stage: &Utf8Path,
        key: &'a AssetKey,
        usage: Usage,
        notes: Sender<Diagnostic>,
    ) -> Step<'a> {
        let (outline, data) = (self.file(key, "json"), self.data_file(key));
        let task = Task::new(format!("cook {} {}", key.kind, key.path))
            .value("use in scenes", Digest::of(format!("{usage:?}").as_bytes()))
            .shared();
        let classes = (key.kind == AssetKind::Timeline).then(|| stage.join(CLASSES));
        task.inputs(classes.clone()).output(&outline).output(&data).action(move |job| {
            let registry =
                classes.map(|file| read_registry(&file)).transpose()?.unwrap_or_default();
            let files = TrackedFiles { root, job: RefCell::new(job) };
            let mut cooked = psxtask_assets::cook_used(key, &files, &registry, usage)?;
            for note in cooked.warnings.extract_if(.., |it| it.severity == Severity::Note) {
                notes.send(note)?;
            }
            let contents = cooked.to_files();
            let job = files.job.into_inner();
            job.write(outline, contents.0)?;
            job.write(data, contents.1)
        })
    }

    /// What a scene with these `roots` loads: they, their parts and everything that they use.
    pub fn closure<'a>(
        &'a self,
        roots: &'a [AssetKey],
        scene: &SceneUsage,
    ) -> BTreeMap<&'a AssetKey, &'a Cooked> {
        let reached = self.reached(roots);
        let used: BTreeSet<_> = reached.values().flat_map(|asset| &asset.uses).collect();
        let named: BTreeSet<_> = roots.iter().collect();
        let mut found = BTreeMap::new();
        for (key, asset) in reached {
            let (mut has_asset, mut has_parts) = (true, true);
            if key.kind == AssetKind::Texture && !asset.parts.is_empty() {
                let forms = named.contains(key).then(|| Forms::needed(key, scene));
                // Another asset that uses a texture, such as an effect, takes the scaled form.
                has_asset = used.contains(key) || forms.is_some_and(|forms| forms.scaled);
                has_parts = forms.is_some_and(|forms| forms.flat);
            }
            found.extend(has_asset.then_some((key, asset)));
            found.extend(
                asset.parts.iter().filter(|_| has_parts).map(|part| (&part.key, &part.cooked)),
            );
        }
        found
    }

    /// `roots` and everything that they use.
    pub fn reached<'a>(&'a self, roots: &'a [AssetKey]) -> BTreeMap<&'a AssetKey, &'a Cooked> {
        let mut found = BTreeMap::new();
        let mut pending: Vec<_> = roots.iter().collect();
        while let Some(key) = pending.pop() {
            let cooked = &self.assets[key];
            if found.insert(key, cooked).is_none() {
                pending.extend(&cooked.uses);
            }
        }
        found
    }

    /// Every asset but the parts.
    pub fn assets(&self) -> &BTreeMap<AssetKey, Cooked> {
        &self.assets
    }

    /// The files that hold the results for `roots` and what they use.
    pub fn files(&self, roots: &[AssetKey]) -> Vec<Utf8PathBuf> {
        let cooked = self.reached(roots).into_keys().filter(|key| !key.is_built_in());
        cooked.flat_map(|key| [self.file(key, "json"), self.data_file(key)]).collect()
    }

    /// The file that holds an asset's data, followed by its parts'.
    pub fn data_file(&self, key: &AssetKey) -> Utf8PathBuf {
        self.file(key, "bin")
    }

    fn file(&self, key: &AssetKey, extension: &str) -> Utf8PathBuf {
        self.folder.join(format!("{}-{:08x}.{extension}", key.kind, key.id().0))
    }

    fn read(&self, key: &AssetKey) -> Result<Cooked> {
        if key.is_built_in() {
            return Ok(psxtask_assets::cook(key, &BTreeMap::new(), &Registry::default())?);
        }
        let outline = self.file(key, "json");
        fs::read(&outline)
            .and_then(|json| Cooked::from_files(&json, || fs::read(self.data_file(key))))
            .with_context(|| format!("cannot read {outline}"))
    }
}

/// The game's files. Each one that is looked for becomes an input of the task.
struct TrackedFiles<'a> {
    root: &'a Utf8Path,
    job: RefCell<&'a mut Job>,
}

impl Files for TrackedFiles<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let size = fs::metadata(self.root.join(path)).map_or(0, |file| file.len());
        if size > MAX_FILE_SIZE {
            let limit = MAX_FILE_SIZE >> 20;
            return Err(io::Error::other(format!(
                "it has {size} bytes, and the limit is {limit} MiB"
            )));
        }
        let bytes = self.job.borrow_mut().read(path);
        bytes.map_err(|cause| cause.downcast().unwrap_or_else(io::Error::other))
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        names_in(self.root, folder, &mut self.job.borrow_mut()).collect()
    }
}

/// The names in one of the game's folders, which becomes an input of the task.
pub fn names_in(
    root: &Utf8Path,
    folder: &str,
    job: &mut Job,
) -> impl Iterator<Item = String> + use<> {
    job.used(folder);
    let entries = root.join(folder).read_dir_utf8().into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_owned())
}
