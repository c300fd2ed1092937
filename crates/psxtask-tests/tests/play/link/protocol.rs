//! The protocol and the cable's driver, compiled for the host with a sanitizer.

use std::fs;
use std::process::Command;

use psxtask_testkit::{Outcome, repository};

/// Runs a program of this folder, with one header that comes before the engine's own.
fn run(source: &str, header: &str, contents: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("nugget")).unwrap();
    fs::write(folder.path().join(header), contents).unwrap();
    let program = folder.path().join("program");
    let mut compiler = Command::new("c++");
    compiler
        .current_dir(repository())
        .args(["-std=c++20", "-Wall", "-Wextra", "-Werror"])
        .args(["-fsanitize=undefined,bounds-strict", "-fno-sanitize-recover=all"])
        .arg("-I")
        .arg(folder.path())
        .args(["-Iruntime", "-Inugget"])
        .arg(format!("crates/psxtask-tests/tests/play/link/{source}"))
        .arg("-o")
        .arg(&program);
    Outcome::of(&mut compiler).succeeded();
    assert_eq!(Outcome::of(&mut Command::new(program)).succeeded().last_line(), "done");
}

#[test]
fn the_protocol_delivers_and_survives_any_bytes() {
    run("fuzz.cpp", "epok-config.hh", "#define EPOK_SAVE_BLOCKS 1\n");
}

#[test]
fn the_driver_keeps_a_model_of_the_serial_port_busy() {
    run("serial_port.cpp", "nugget/interrupts.hpp", include_str!("serial_port.hpp"));
}
