//! The engine's own extraction. It is checked in, so that a game with no C++ needs no libclang.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;

use epok_model::Provider;
use serde_json::Value;

use crate::sources::Sources;
use crate::{Inputs, reflect_each};

/// Stand-ins for the headers that a build generates. No declaration depends on their values.
const CONFIGURATION: [(&str, &[u8]); 2] = [
    (
        "epok-config.hh",
        b"#define EPOK_DEVELOPMENT 1\n#define EPOK_FRAME_RATE 60\n#define EPOK_PAL 0\n",
    ),
    ("lua-config.hh", b"#define EPOK_LUA_MODE 0\n"),
];

/// A file could not be read, libclang is missing, or a header has errors.
pub type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// The JSON of each header that has marks, by the name of its file in the extraction.
///
/// `runtime` is the engine's source folder.
pub fn extract(runtime: &Path) -> Result<BTreeMap<String, String>> {
    let mut headers = Vec::new();
    find_marked_headers(runtime, "epok", &mut headers)?;
    let headers: Vec<_> = headers.iter().map(String::as_str).collect();
    let inputs =
        Inputs { engine: CONFIGURATION.into(), headers: headers.clone(), ..Inputs::default() };
    let sources = Sources::new(Provider::Engine, runtime, &inputs);
    let (mut files, mut errors) = (BTreeMap::new(), Vec::new());
    for (header, reflection) in headers.iter().zip(reflect_each(&sources, &headers)?) {
        for diagnostic in reflection.diagnostics {
            errors.push(format!("runtime/{diagnostic}"));
            errors.extend(diagnostic.hints.iter().map(|hint| format!("  {hint}")));
        }
        if reflection.declarations != Default::default() {
            let mut json = serde_json::to_value(reflection.declarations)?;
            forget_lines(&mut json);
            let name = Path::new(&header.replace('/', "-")).with_extension("json");
            files.insert(name.display().to_string(), format!("{json:#}\n"));
        }
    }
    if errors.is_empty() { Ok(files) } else { Err(errors.join("\n").into()) }
}

fn find_marked_headers(runtime: &Path, path: &str, headers: &mut Vec<String>) -> Result<()> {
    let full = runtime.join(path);
    if full.is_dir() {
        for entry in fs::read_dir(full)? {
            let path = format!("{path}/{}", entry?.file_name().display());
            find_marked_headers(runtime, &path, headers)?;
        }
    } else if path.ends_with(".hpp") {
        let text = fs::read_to_string(full)?;
        if ["EPOK_CLASS(", "EPOK_FUNCTION(", "EPOK_ENUM("].iter().any(|mark| text.contains(mark)) {
            headers.push(path.to_owned());
        }
    }
    Ok(())
}

/// Keeps an edit that only moves declarations from changing the extraction.
fn forget_lines(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(forget_lines),
        Value::Object(fields) => {
            for (key, value) in fields {
                match key.as_str() {
                    "line" | "column" => *value = 1.into(),
                    _ => forget_lines(value),
                }
            }
        }
        _ => {}
    }
}
