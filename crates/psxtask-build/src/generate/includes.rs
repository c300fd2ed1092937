//! Which of the engine's files a game compiles: each header that it reaches brings the `.cpp` or
//! `.S` of the same name, whose own includes are followed in turn.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// A file of the runtime or of the console layer.
pub struct EngineFile {
    /// The include root that it is unpacked under.
    root: &'static str,
    pub bytes: &'static [u8],
}

/// The engine's files, by the names that `#include` gives them.
pub fn engine_files() -> &'static BTreeMap<String, EngineFile> {
    static FILES: LazyLock<BTreeMap<String, EngineFile>> = LazyLock::new(|| {
        let runtime = psxtask_runtime::files().into_iter();
        let runtime = runtime.map(|(name, bytes)| (name, EngineFile { root: "runtime", bytes }));
        let nugget =
            psxtask_nugget::FILES.get_dir("nugget").into_iter().flat_map(|dir| dir.files());
        let nugget = nugget.map(|file| {
            (
                file.path().display().to_string(),
                EngineFile { root: "nugget", bytes: file.contents() },
            )
        });
        runtime.chain(nugget).collect()
    });
    &FILES
}

/// One of the engine's files, by the name that `#include` and the registry give it.
pub fn engine_file(name: &str) -> Option<&'static [u8]> {
    engine_files().get(name).map(|file| file.bytes)
}

/// The sources that these engine headers need, such as `runtime/epok/core/world.cpp`.
pub fn engine_sources(headers: &[String]) -> Vec<String> {
    let mut reach = Reach::new(true);
    headers.iter().for_each(|header| reach.header(header));
    reach.sources().collect()
}

/// The engine files reached so far.
pub struct Reach {
    drivers: bool,
    reached: BTreeSet<&'static str>,
}

impl Reach {
    pub fn new(drivers: bool) -> Reach {
        Reach { drivers, reached: BTreeSet::new() }
    }

    /// Reaches a file. A name that is not the engine's leads nowhere.
    pub fn header(&mut self, name: &str) {
        let Some((name, file)) = engine_files().get_key_value(name) else { return };
        let is_hardware = name.starts_with("epok/drivers/") || file.root == "nugget";
        if (is_hardware && !self.drivers) || !self.reached.insert(name) {
            return;
        }
        self.includes_of(str::from_utf8(file.bytes).expect("the engine's sources are UTF-8"));
        if let Some(stem) = name.strip_suffix(".hpp") {
            self.header(&format!("{stem}.cpp"));
            self.header(&format!("{stem}.S"));
        }
    }

    pub fn includes_of(&mut self, text: &str) {
        for (at, _) in text.match_indices('#') {
            let before = text[..at].trim_end_matches(['\u{feff}', ' ', '\t']);
            let starts_line = before.is_empty() || before.ends_with('\n');
            let directive = starts_line.then(|| text[at + 1..].lines().next()).flatten();
            let operand = directive.and_then(|rest| rest.trim_start().strip_prefix("include"));
            if let Some(name) = operand.and_then(|rest| rest.split(['"', '<', '>']).nth(1)) {
                self.header(name);
            }
        }
    }

    pub fn has(&self, header: &str) -> bool {
        self.reached.contains(header)
    }

    pub fn sources(&self) -> impl Iterator<Item = String> {
        let units =
            self.reached.iter().filter(|name| name.ends_with(".cpp") || name.ends_with(".S"));
        units.map(|&name| format!("{}/{name}", engine_files()[name].root))
    }
}
