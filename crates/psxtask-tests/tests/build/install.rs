//! `--install` for the emulator's core, from a package manager that is a script.

use psxtask_testkit::{Game, Outcome};

use crate::support::*;

const CORE: &str = "cache/psxtask/cores/mednafen_psx_libretro.so";

/// It knows no package until its index is updated, which it refuses for the system's index.
const APT_GET: &str = r#"echo "$*" >> "$ARCHIVES/calls"
for package; do :; done
case "$*" in
    -oDir::State::Lists=*update) touch "${1#*=}/index" ;;
    -oDir::State::Lists=*download*) [ -e "${1#*=}/index" ] && cp "$ARCHIVES/$package"_*.deb . ;;
    *) exit 100 ;;
esac"#;

fn package(game: &Game, name: &str, depends: &str, file: &str) {
    let control = format!(
        "Package: {name}\nVersion: 1\nArchitecture: all\nMaintainer: tests\nDepends: {depends}\nDescription: a test\n"
    );
    game.write(&format!("archives/{name}/DEBIAN/control"), control);
    game.write(&format!("archives/{name}/usr/lib/machine/{file}"), name);
    let archive = format!("{name}_1_all.deb");
    run(&game.root().join("archives"), "dpkg-deb", &["--nocheck", "--build", name, &archive]);
}

#[test]
fn the_core_is_unpacked_into_the_cache_with_the_libraries_that_are_missing() {
    let game = game().settings(&format!("emulator_core = {CORE:?}"));
    let depends = "retroarch | libretro-frontend, libc6 (>= 2.17), libabsent2 (>= 1.16)";
    package(&game, "libretro-beetle-psx", depends, "libretro/mednafen_psx_libretro.so");
    package(&game, "libabsent2", "libc6", "libabsent.so.2");
    let bin = script(&game, "bin/apt-get", APT_GET).with_file_name("");

    let mut doctor = game.command();
    doctor.env("PATH", format!("{bin}:{}", std::env::var("PATH").unwrap()));
    doctor
        .env("XDG_CACHE_HOME", game.root().join("cache"))
        .env("ARCHIVES", game.root().join("archives"));
    Outcome::of(doctor.args(["doctor", "--install"])).succeeded();
    let cores = game.root().join("cache/psxtask/cores");
    assert_eq!(files(&cores), ["libabsent.so.2", "mednafen_psx_libretro.so"]);
    assert_eq!(game.read(CORE), "libretro-beetle-psx");
    assert!(!game.read("archives/calls").contains("install"));
}
