//! The protocol, compiled for the host with its sanitizers, and fed seeded bytes.

use std::fs;
use std::process::Command;

use psxtask_testkit::{Outcome, repository};

#[test]
fn the_protocol_delivers_and_survives_any_bytes() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("epok-config.hh"), "#define EPOK_SAVE_BLOCKS 1\n").unwrap();
    let program = folder.path().join("fuzz");
    let mut compiler = Command::new("c++");
    compiler
        .args(["-std=c++20", "-Wall", "-Wextra", "-Werror"])
        .args(["-fsanitize=undefined,bounds-strict", "-fno-sanitize-recover=all"])
        .arg(format!("-I{}", repository().join("runtime")))
        .arg("-I")
        .arg(folder.path())
        .arg(repository().join("crates/psxtask-tests/tests/play/link/fuzz.cpp"))
        .arg("-o")
        .arg(&program);
    Outcome::of(&mut compiler).succeeded();
    assert_eq!(Outcome::of(&mut Command::new(program)).succeeded().last_line(), "done");
}
