//! What a snapshot reads: the disk, with unsaved text and planned changes laid over it.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard};

use camino::{Utf8Path, Utf8PathBuf};
use psxtask_build::{Disk, Entry as Listed, Files};

use crate::{Bytes, ChangeSet, Edit, Entry, Refusal, paths};

/// A game's files. Each file and folder is read from the disk once, so that all who ask see the
/// same game; make a new `GameFiles` to see later changes.
#[derive(Clone)]
pub struct GameFiles {
    disk: Arc<CachedDisk>,
    /// Each lies over those before it.
    layers: Vec<Arc<Layer>>,
}

struct CachedDisk {
    disk: Disk,
    files: Mutex<HashMap<String, Bytes>>,
    folders: Mutex<HashMap<String, Vec<Listed>>>,
}

/// A change set as seen from after it.
struct Layer {
    /// What it leaves at each path that it edits.
    entries: BTreeMap<String, Option<Entry>>,
    /// Its moves, reversed.
    back: ChangeSet,
    /// A listing asks the layer below more than once, so without this it would cost 2^layers.
    folders: Mutex<HashMap<String, Vec<Listed>>>,
}

/// Where the contents of a path come from.
enum Origin<'a> {
    Disk(String),
    Layer(&'a Entry),
    Nowhere,
}

impl GameFiles {
    /// The files as they are saved in the folder of a game's manifest.
    pub fn open(root: impl Into<Utf8PathBuf>) -> GameFiles {
        let (files, folders) = Default::default();
        let disk = CachedDisk { disk: Disk::new(root.into()), files, folders };
        GameFiles { disk: Arc::new(disk), layers: Vec::new() }
    }

    /// The same with an editor's text in place of one file, which need not exist.
    ///
    /// A change set that edits this file starts from that text, so it applies only once it is saved.
    #[must_use]
    pub fn with_unsaved(&self, path: &str, text: &str) -> GameFiles {
        let edits = vec![Edit::write(path, None, text.as_bytes())];
        self.with_changes(&ChangeSet { edits, ..ChangeSet::default() })
    }

    /// The files as they would be after the changes.
    #[must_use]
    pub fn with_changes(&self, changes: &ChangeSet) -> GameFiles {
        let mut back = changes.inverse();
        let entries = back.edits.drain(..).map(|edit| (edit.path, edit.before)).collect();
        let mut files = self.clone();
        files.layers.push(Arc::new(Layer { entries, back, folders: Mutex::default() }));
        files
    }

    /// The same files once their changes are on the disk. What has been read is not read again.
    pub(crate) fn settled(&self) -> GameFiles {
        let read: Vec<_> = lock(&self.disk.files).keys().cloned().collect();
        let written = self.layers.iter().flat_map(|layer| layer.entries.keys().cloned());
        let known = read.into_iter().chain(written);
        let known: Vec<_> = known.filter_map(|it| Some((self.bytes(&it).ok()?, it))).collect();
        let settled = GameFiles::open(self.root());
        lock(&settled.disk.files).extend(known.into_iter().map(|(bytes, path)| (path, bytes)));
        settled
    }

    /// Whether this file has been read, and the disk still has the same bytes.
    pub(crate) fn is_current(&self, path: &str) -> bool {
        let known = lock(&self.disk.files).get(path).cloned();
        known.is_some_and(|known| {
            self.disk.disk.read(path, known.len() as u64).is_ok_and(|now| *now == *known)
        })
    }

    /// A file's contents, or `None` if there is no such file.
    pub fn saved_bytes(&self, path: &str) -> Result<Option<Bytes>, Refusal> {
        match self.bytes(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read
                .map(Some)
                .map_err(|why| Refusal::new(format_args!("cannot read {path}: {why}"))),
        }
    }

    pub(crate) fn bytes(&self, path: &str) -> io::Result<Bytes> {
        self.bytes_within(path, psxtask_assets::MAX_FILE_SIZE)
    }

    /// How the path's folder lists it. Letter case counts on every system.
    pub(crate) fn find(&self, path: &str) -> Option<Listed> {
        find_in(&self.disk, &self.layers, path)
    }

    pub(crate) fn is_file(&self, path: &str) -> bool {
        self.find(path).is_some_and(|found| !found.is_folder)
    }

    /// What the symbolic link at `path` holds, if there is one.
    pub(crate) fn link_target(&self, path: &str) -> Option<String> {
        match self.origin(path) {
            Origin::Layer(Entry::Link { target }) => Some(target.clone()),
            // An edit of a file goes through a link to it.
            Origin::Layer(Entry::File { .. }) => {
                self.below().link_target(&self.top()?.source(path)?)
            }
            Origin::Disk(path) => self.root().join(path).read_link_utf8().ok().map(String::from),
            Origin::Nowhere => None,
        }
    }

    /// What is at `path`, with all that it would take to put it back.
    pub(crate) fn entry(&self, path: &str) -> io::Result<Option<Entry>> {
        match self.origin(path) {
            Origin::Disk(path) => Entry::read(&self.root().join(path)),
            Origin::Layer(entry) => Ok(Some(entry.clone())),
            Origin::Nowhere => Ok(None),
        }
    }

    fn bytes_within(&self, path: &str, limit: u64) -> io::Result<Bytes> {
        match self.origin(path) {
            Origin::Disk(path) => self.disk.read(&path, limit),
            Origin::Layer(Entry::File { bytes, .. }) => Ok(bytes.clone()),
            // A link is only ever edited so that it leads where it did.
            Origin::Layer(Entry::Link { .. }) => {
                let source = self.top().and_then(|layer| layer.source(path));
                self.below().bytes_within(&source.ok_or(io::ErrorKind::NotFound)?, limit)
            }
            Origin::Nowhere => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn origin(&self, path: &str) -> Origin<'_> {
        let mut path = path.to_owned();
        for layer in self.layers.iter().rev() {
            match (layer.entries.get(&path), layer.source(&path)) {
                (Some(Some(entry)), _) => return Origin::Layer(entry),
                (None, Some(source)) => path = source,
                _ => return Origin::Nowhere,
            }
        }
        Origin::Disk(path)
    }

    fn top(&self) -> Option<&Layer> {
        self.layers.last().map(Arc::as_ref)
    }

    fn below(&self) -> GameFiles {
        let mut files = self.clone();
        files.layers.pop();
        files
    }
}

impl Files for GameFiles {
    fn root(&self) -> &Utf8Path {
        self.disk.disk.root()
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        self.bytes_within(path, limit).map(|bytes| bytes.to_vec())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<Listed>> {
        list_in(&self.disk, &self.layers, folder)
    }
}

fn find_in(disk: &CachedDisk, layers: &[Arc<Layer>], path: &str) -> Option<Listed> {
    let listed = list_in(disk, layers, paths::folder(path)).ok()?;
    listed.into_iter().find(|entry| entry.name == paths::file_name(path))
}

fn list_in(disk: &CachedDisk, layers: &[Arc<Layer>], folder: &str) -> io::Result<Vec<Listed>> {
    let Some((layer, below)) = layers.split_last() else { return disk.list(folder) };
    cached(&layer.folders, folder, || list_over(disk, layer, below, folder))
}

fn list_over(
    disk: &CachedDisk,
    layer: &Layer,
    below: &[Arc<Layer>],
    folder: &str,
) -> io::Result<Vec<Listed>> {
    let source = layer.source(folder).ok_or(io::ErrorKind::NotFound)?;
    let mut arrivals = Vec::new();
    let written = layer.entries.iter().filter(|(_, entry)| entry.is_some()).map(|(path, _)| path);
    for path in layer.back.moves.iter().map(|step| &step.from).chain(written) {
        let rest = if folder.is_empty() { Some(path.as_str()) } else { child_of(path, folder) };
        let Some(rest) = rest else { continue };
        let (name, is_folder) =
            rest.split_once('/').map_or((rest, false), |(name, _)| (name, true));
        let before = layer.source(&paths::join(folder, name));
        let before = before.and_then(|before| find_in(disk, below, &before));
        let new = Listed { name: name.to_owned(), is_folder, is_link: false };
        arrivals.push(before.map_or(new, |before| Listed { name: name.to_owned(), ..before }));
    }
    let mut entries = match list_in(disk, below, &source) {
        Err(_) if !arrivals.is_empty() => Vec::new(),
        listed => listed?,
    };
    entries.retain(|entry| {
        let path = paths::join(folder, &entry.name);
        layer.source(&path).is_some() && layer.entries.get(&path) != Some(&None)
    });
    entries.append(&mut arrivals);
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    entries.dedup_by(|a, b| a.name == b.name);
    Ok(entries)
}

fn child_of<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    paths::inside(path, folder)?.strip_prefix('/')
}

impl Layer {
    /// The path, before the moves, of what is at `path` after them. `None` if that moved away.
    fn source(&self, path: &str) -> Option<String> {
        let is_vacated = self.back.moves.iter().any(|step| paths::inside(path, &step.to).is_some());
        (!is_vacated).then(|| self.back.path_after(path))
    }
}

impl CachedDisk {
    fn read(&self, path: &str, limit: u64) -> io::Result<Bytes> {
        let bytes = cached(&self.files, path, || self.disk.read(path, limit).map(Bytes::from))?;
        // The disk has the words for a file that is over this reader's limit.
        if bytes.len() as u64 > limit {
            self.disk.read(path, limit).map(Bytes::from)
        } else {
            Ok(bytes)
        }
    }

    fn list(&self, folder: &str) -> io::Result<Vec<Listed>> {
        cached(&self.folders, folder, || self.disk.list(folder))
    }
}

fn cached<T: Clone>(
    cache: &Mutex<HashMap<String, T>>,
    key: &str,
    read: impl FnOnce() -> io::Result<T>,
) -> io::Result<T> {
    if let Some(found) = lock(cache).get(key) {
        return Ok(found.clone());
    }
    let value = read()?;
    Ok(lock(cache).entry(key.to_owned()).or_insert(value).clone())
}

fn lock<T>(map: &Mutex<T>) -> MutexGuard<'_, T> {
    map.lock().expect("using a map does not panic")
}
