//! Reading cases, and compiling them against the engine and `native.hpp`.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use epok_compiler::{Compilation, Options};
use epok_lua::Script;
use epok_model::{Profile, Registry};

pub const EXPECTED: &str = "--# expected\n";

pub fn cases_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")
}

static NATIVE: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = Registry::default();
    for header in psxtask_runtime::reflected() {
        registry.extend(serde_json::from_slice(header).unwrap());
    }
    let files = psxtask_runtime::files();
    let engine: Vec<_> = files.iter().map(|(path, bytes)| (path.as_str(), *bytes)).collect();
    let reflection = epok_reflect::reflect(&cases_folder(), &["native.hpp"], &engine).unwrap();
    assert_eq!(reflection.diagnostics, []);
    registry.extend(reflection.declarations);
    registry
});

/// Some scripts, by their file names.
#[derive(Clone, Debug, Default)]
pub struct Case {
    pub path: PathBuf,
    pub profile: Profile,
    pub scripts: Vec<(String, String)>,
    pub expected: String,
}

impl Case {
    /// Every case of `accepted` or `rejected`.
    pub fn all(kind: &str) -> Vec<Case> {
        let entries = fs::read_dir(cases_folder().join(kind)).unwrap();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        assert!(!paths.is_empty());
        paths.into_iter().map(Case::read).collect()
    }

    fn read(path: PathBuf) -> Case {
        let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let (sources, expected) = text.split_once(EXPECTED).unwrap_or((&text, ""));
        let mut case = Case { path, expected: expected.to_owned(), ..Case::default() };
        for section in sources.split("--# ").skip(1) {
            match section.split_once('\n').unwrap() {
                ("profile 2", _) => case.profile = Profile::Two,
                (name, text) => case.scripts.push((name.to_owned(), text.to_owned())),
            }
        }
        case
    }

    /// A class `Cube` with these declarations.
    pub fn cube(profile: Profile, members: &str) -> Case {
        let text = format!("local Cube = epok.Actor3D:extend()\n{members}\nreturn Cube\n");
        Case { profile, scripts: vec![("Cube.lua".to_owned(), text)], ..Case::default() }
    }

    /// The same case with a number after each class's name, so that many fit in one program.
    pub fn renamed(mut self, number: usize) -> Case {
        let stem = |(file, _): &(String, String)| file.trim_end_matches(".lua").to_owned();
        for class in self.scripts.iter().map(stem).collect::<Vec<_>>() {
            for (file, text) in &mut self.scripts {
                let rename = |word: &str| {
                    if word == class { format!("{word}{number}") } else { word.to_owned() }
                };
                *file = words(file).into_iter().map(rename).collect();
                *text = words(text).into_iter().map(rename).collect();
            }
        }
        self
    }

    pub fn compile(&self) -> (Registry, Compilation) {
        let scripts = self.scripts.iter().map(|(path, text)| Script { path, text, id: None });
        let scenes = ["main", "cave"].map(String::from);
        let mut registry = NATIVE.clone();
        let options = Options { profile: self.profile, scenes: &scenes, lacks_declarations: false };
        let compilation = epok_compiler::compile(
            scripts.map(|script| script.unit()).collect(),
            &mut registry,
            options,
        );
        (registry, compilation)
    }

    /// The diagnostics as a case file holds them.
    pub fn diagnostics(&self) -> String {
        let mut text = String::new();
        for diagnostic in self.compile().1.diagnostics {
            writeln!(text, "-- {diagnostic}").unwrap();
            diagnostic.hints.iter().for_each(|hint| writeln!(text, "--   {hint}").unwrap());
        }
        text
    }
}

/// Splits text into names and numbers, and single characters between them.
pub fn words(text: &str) -> Vec<&str> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let length = rest.find(|c| !in_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
        words.push(&rest[..length]);
        rest = &rest[length..];
    }
    words
}
