//! The host's cooker against the same compiler running on the console.

use std::fs;

use anyhow::Result;
use psxtask_testkit::repository;

const FOLDING: &str =
    "return -7 / 2, -7 % 2, 2147483647 + 2, (-2147483647 - 1) / -1, 0x7fff * 99999";

#[test]
fn equals_a_dump_made_on_the_console() -> Result<()> {
    let mut texts = vec![("folding.lua".to_owned(), FOLDING.to_owned())];
    for name in ["branches", "constants", "methods", "numbers"].map(|name| format!("{name}.lua")) {
        let text = fs::read_to_string(repository().join("psxlua/tests/abi").join(&name))?;
        texts.push((name, text));
    }
    let mut game = crate::game().settings("lua_profile = 2");
    epok_programs::Batch::new(0, 2).files().iter().for_each(|(path, text)| game.write(path, text));
    game.set_mode("vm_source");
    let chunk = fs::read_to_string(game.build().with_file_name("lua/Seed0.lua"))?;
    texts.push(("Seed0.lua".to_owned(), chunk));

    let sources: String = texts.iter().map(|(name, text)| format!("@{name}\0{text}\0")).collect();
    let bytes: String = sources.bytes().map(|byte| format!("{byte}, ")).collect();
    let mut bare = crate::bare()?
        .tree(&psxtask_psxlua::FILES)?
        .source("main.cpp", include_str!("console/dump.cpp"))?
        .source("sources.S", format!(".data\n.globl sources\nsources: .byte {bytes}0\n"))?
        .flag("-Ilibc")
        .flag("-Wno-implicit-fallthrough");
    let names = psxtask_psxlua::FILES.files().filter_map(|file| file.path().to_str());
    for name in names.filter(|name| name.ends_with(".c") && *name != "no_parser.c") {
        bare = bare.compile(name);
    }
    let mut console = bare.boot()?;
    assert_eq!(console.run_to_exit(300)?, 0);

    let mut expected = Vec::new();
    for (name, text) in &texts {
        expected.extend(psxtask_psxlua::cook(name, text)?.bytes);
    }
    let size = console.word("dumps_size")? as usize;
    assert!(console.bytes("dumps")?[..size] == expected, "the dumps differ");
    Ok(())
}
