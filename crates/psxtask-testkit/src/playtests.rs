//! Compiles a game's playtests without Cargo, which would compile psxtask again.

use std::env;
use std::process::Command;

use camino::{Utf8Path, Utf8PathBuf};

use crate::Outcome;

/// Compiles `tests/<name>.rs` of the game at `root`, and gives the test program. It uses the psxtask
/// that the running test was linked with, and this workspace's build of the game's other `crates`.
#[track_caller]
pub fn compile_playtests(root: &Utf8Path, name: &str, crates: &[&str]) -> Utf8PathBuf {
    let test = Utf8PathBuf::try_from(env::current_exe().unwrap()).unwrap();
    let built = test.parent().unwrap();
    let rustc = |arguments: &[&str]| {
        let mut rustc = Command::new(Utf8Path::new(env!("CARGO")).with_file_name("rustc"));
        rustc.args(["--edition=2024", "--out-dir=target", "-L", built.as_str(), "-L", "target"]);
        for name in crates.iter().chain(&["psxtask"]) {
            rustc.arg(format!("--extern={name}={}", newest_library(built, name)));
        }
        rustc.args(arguments).current_dir(root).env("CARGO_MANIFEST_DIR", root);
        rustc.env("CARGO_PKG_NAME", root.file_name().unwrap());
        Outcome::of(&mut rustc).succeeded();
    };
    let library = root.file_name().unwrap().replace('-', "_");
    rustc(&["--crate-type=lib", "--crate-name", &library, "src/lib.rs"]);
    rustc(&[
        "--test",
        &format!("tests/{name}.rs"),
        &format!("--extern={library}=target/lib{library}.rlib"),
    ]);
    root.join("target").join(name)
}

fn newest_library(folder: &Utf8Path, name: &str) -> Utf8PathBuf {
    let libraries = folder.read_dir_utf8().unwrap().map(Result::unwrap).filter(|entry| {
        entry.file_name().starts_with(&format!("lib{name}-"))
            && entry.file_name().ends_with(".rlib")
    });
    libraries.max_by_key(|entry| entry.metadata().unwrap().modified().unwrap()).unwrap().into_path()
}
