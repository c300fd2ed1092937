//! Collects the references of one file. The modules for its format say where they are.

use std::io;
use std::ops::Range;

use epok_model::{AssetKey, Class, Location, Name, Provider};
use psxtask_assets::Source;
use psxtask_build::{Analysis, Files};

use super::{Base, Reference, Spelling, Syntax};
use crate::{GameFiles, paths};

/// A file that is not what its name says, or is damaged, so that it may have further references.
pub struct Malformed;

pub struct Scanner<'a> {
    pub files: &'a GameFiles,
    pub analysis: &'a Analysis,
    pub path: &'a str,
    pub bytes: &'a [u8],
    found: Vec<Reference>,
}

impl<'a> Scanner<'a> {
    pub fn new(
        files: &'a GameFiles,
        analysis: &'a Analysis,
        path: &'a str,
        bytes: &'a [u8],
    ) -> Self {
        Scanner { files, analysis, path, bytes, found: Vec::new() }
    }

    /// The file as text, and the offset at which that starts, which is after a byte-order mark.
    pub fn text(&self) -> Result<(&'a str, usize), Malformed> {
        let text = str::from_utf8(self.bytes).map_err(|_| Malformed)?;
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Ok((text, self.bytes.len() - text.len()))
    }

    /// A path from the game's root. Text that leads to no file is taken not to be one.
    pub fn rooted(&mut self, span: Range<usize>, written: &str, syntax: Syntax) {
        self.existing(span, written, Base::Root, syntax);
    }

    /// The same from any base. It tells whether there was a file.
    pub fn existing(
        &mut self,
        span: Range<usize>,
        written: &str,
        base: Base,
        syntax: Syntax,
    ) -> bool {
        let (file, fragment) = AssetKey::split(written);
        let target = paths::follow(base.folder(self.path), file);
        let Some(target) = target.filter(|target| self.files.is_file(target)) else { return false };
        self.add(span, target, Spelling::Path { base, syntax, fragment: fragment.map(Into::into) });
        true
    }

    /// A path from this file's folder, whether or not it leads to a file.
    pub fn relative(&mut self, span: Range<usize>, written: &str, syntax: Syntax) {
        let (file, fragment) = AssetKey::split(written);
        if let Some(target) = paths::follow(paths::folder(self.path), file) {
            let fragment = fragment.map(Into::into);
            self.add(span, target, Spelling::Path { base: Base::Holder, syntax, fragment });
        }
    }

    /// A path in a model, which the cooker looks for in several places. It tells whether there was
    /// a file.
    pub fn searched(&mut self, span: Range<usize>, written: &str, syntax: Syntax) -> bool {
        let Some(target) = self.search(written) else { return false };
        self.add(span, target, Spelling::Path { base: Base::Holder, syntax, fragment: None });
        true
    }

    /// The file that the cooker would find for a path in this model.
    pub fn search(&self, written: &str) -> Option<String> {
        Source::open(&Names(self.files), self.path).ok()?.find(written)
    }

    /// A scene's name.
    pub fn scene(&mut self, span: Range<usize>, name: &str) {
        if let Some(path) = self.analysis.sources.scenes.get(name) {
            self.add(span, path.clone(), Spelling::Scene);
        }
    }

    /// The class that a scene would mean by this text: its name or its id.
    pub fn find_class(&self, written: &str) -> Option<&'a Class> {
        self.analysis.registry.find_class_or_id(written)
    }

    /// Text that may name a class.
    pub fn class(&mut self, span: Range<usize>, written: &str) {
        let Some(class) = self.find_class(written) else { return };
        self.use_class(span.clone(), class);
        if class.provider == Provider::Engine {
            return;
        }
        let spelt = self.bytes.get(span.clone()).unwrap_or_default();
        // After a dot, the same word is a member.
        for at in words(spelt, &class.name).filter(|&at| !spelt[..at].ends_with(b".")) {
            let name = span.start + at..span.start + at + class.name.len();
            self.add(name, class.location.file.to_string(), Spelling::Class(class.name.clone()));
        }
    }

    /// A use of a class that does not spell its name where it can be rewritten.
    pub fn use_class(&mut self, span: Range<usize>, class: &Class) {
        for target in files_of_class(self.analysis, &class.name, self.path) {
            self.add(span.clone(), target, Spelling::Implied);
        }
    }

    pub fn add(&mut self, span: Range<usize>, target: String, spelling: Spelling) {
        self.found.push(Reference { location: Location::default(), span, target, spelling });
    }

    /// The references in order, with their lines and columns.
    pub fn finish(mut self) -> Vec<Reference> {
        let is_implied = |found: &Reference| found.spelling == Spelling::Implied;
        let key = |found: &Reference| (found.span.start, is_implied(found), found.target.clone());
        self.found.sort_by_cached_key(key);
        self.found.dedup_by_key(|found| key(found));
        let mut location = Location::start_of(Name::new(self.path));
        let mut counted = self.text().map_or(0, |(_, start)| start);
        for found in &mut self.found {
            for byte in self.bytes.get(counted..found.span.start).unwrap_or_default() {
                match byte {
                    b'\n' => (location.line, location.column) = (location.line + 1, 1),
                    0x80..=0xbf => {}
                    _ => location.column += 1,
                }
            }
            counted = counted.max(found.span.start);
            found.location = location.clone();
        }
        self.found
    }
}

/// The files that an instance of a class is made from, as `holder` uses them: the one that declares
/// it, and its own and its ancestors' prefabs. A class's own files do not use its own prefab.
pub fn files_of_class(analysis: &Analysis, class: &str, holder: &str) -> Vec<String> {
    let registry = &analysis.registry;
    let declared = registry.class(class).filter(|class| class.provider != Provider::Engine);
    let mut files: Vec<_> = declared.iter().map(|class| class.location.file.to_string()).collect();
    for ancestor in registry.ancestry(class).filter(|class| class.location.file != holder) {
        let name = ancestor.name.as_str();
        let stems = [name.replace("::", "."), name.trim_start_matches("epok::").replace("::", ".")];
        let is_its_own = |stem: &&String| registry.find_class(stem).is_some_and(|c| c.name == name);
        let prefabs = stems.iter().filter(is_its_own);
        files.extend(prefabs.filter_map(|stem| analysis.sources.prefabs.get(stem)).cloned());
    }
    files.retain(|file| file != holder);
    files
}

/// The offsets at which `word` stands in `text` and is not part of a longer name.
pub fn words<'a>(text: &'a [u8], word: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_letter =
        |byte: Option<&u8>| byte.is_some_and(|b| b.is_ascii_alphanumeric() || *b == b'_');
    let places = text.windows(word.len().max(1)).enumerate();
    places
        .filter(move |(_, found)| *found == word.as_bytes())
        .map(|(at, _)| at)
        .filter(move |&at| !is_letter(text[..at].last()) && !is_letter(text.get(at + word.len())))
}

/// The game's files with no contents, for a search that only asks whether they exist.
struct Names<'a>(&'a GameFiles);

impl psxtask_assets::Files for Names<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.is_file(path).then(Vec::new).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        self.0.list(folder).into_iter().flatten().map(|entry| entry.name).collect()
    }
}
