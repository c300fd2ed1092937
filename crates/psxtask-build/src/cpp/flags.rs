//! The compiler flags that libclang must get too.

use camino::Utf8Path;

/// Flags that take an operand, joined to them or as the next word.
const MACROS: [&str; 2] = ["-D", "-U"];
const FOLDERS: [&str; 4] = ["-I", "-iquote", "-isystem", "-idirafter"];
const FILES: [&str; 2] = ["-include", "-imacros"];
/// The starts of flags that change predefined macros, or the size or the sign of a type.
const DIALECT: [&str; 9] = [
    "-std=",
    "-O",
    "-fshort-enums",
    "-fno-short-enums",
    "-fsigned-char",
    "-funsigned-char",
    "-fpack-struct",
    "-fchar8_t",
    "-fno-char8_t",
];

/// The part of GCC's flags that changes what code means. The rest may be unknown to libclang.
#[derive(Default)]
pub struct Flags {
    pub arguments: Vec<String>,
    /// The include folders that are given from the game's root.
    pub folders: Vec<String>,
    /// What is included ahead of every file.
    pub forced_includes: Vec<String>,
}

impl Flags {
    pub fn new(cxxflags: &[String]) -> Flags {
        let mut flags = Flags::default();
        let mut words = cxxflags.iter().flat_map(|flag| match flag.strip_prefix("-Wp,") {
            Some(for_preprocessor) => for_preprocessor.split(',').collect(),
            None => vec![flag.as_str()],
        });
        while let Some(word) = words.next() {
            let mut known = MACROS.iter().chain(&FOLDERS).chain(&FILES);
            if let Some(flag) = known.find(|flag| word.starts_with(**flag)) {
                let joined = Some(&word[flag.len()..]).filter(|operand| !operand.is_empty());
                flags.add(flag, joined.or_else(|| words.next()).unwrap_or_default());
            } else if DIALECT.iter().any(|start| word.starts_with(start)) {
                // libclang 14 knows C++23 only by its draft's name.
                flags.arguments.push(word.replace("++23", "++2b"));
            }
        }
        flags
    }

    fn add(&mut self, flag: &str, operand: &str) {
        let mut operand = operand.to_owned();
        if FILES.contains(&flag) {
            self.forced_includes.push(operand.clone());
        } else if FOLDERS.contains(&flag) && Utf8Path::new(&operand).is_relative() {
            let Some(folder) = super::includes::resolve("", &operand) else { return };
            operand = format!("{}/{folder}", epok_reflect::GAME_ROOT);
            self.folders.push(folder);
        }
        self.arguments.extend([flag.to_owned(), operand]);
    }
}
