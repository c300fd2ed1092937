//! Reflection of a game's headers, through the installed libclang.

mod accepted;
mod rejected;

use std::fs;

use epok_reflect::Reflection;

/// Reflects the `.hpp` files among `files`, which are named from `assets/scripts`.
fn reflect(files: &[(&str, &str)]) -> Reflection {
    let root = tempfile::Builder::new().prefix("a game (é) #").tempdir().unwrap();
    let mut headers = Vec::new();
    for (name, text) in files {
        let path = format!("assets/scripts/{name}");
        let file = root.path().join(&path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
        headers.extend(name.ends_with(".hpp").then_some(path));
    }
    let engine = psxtask_runtime::files();
    let mut engine: Vec<_> = engine.iter().map(|(name, bytes)| (name.as_str(), *bytes)).collect();
    engine.push(("epok-config.hh", b"#define EPOK_DEVELOPMENT 1\n"));
    epok_reflect::reflect(root.path(), &headers, &engine).unwrap()
}

fn messages(reflection: &Reflection) -> Vec<String> {
    reflection.diagnostics.iter().map(ToString::to_string).collect()
}
