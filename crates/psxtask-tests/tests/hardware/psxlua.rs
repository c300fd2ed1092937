//! A game's own build of the interpreter, which needs what psxlua's needs.

use std::fs;
use std::process::Command;

use psxtask_testkit::Outcome;

use crate::{game, start};

const COUNTER: &str = "---@class Counter : epok.Actor3D
local Counter = epok.Actor3D:extend()
Counter.total = 0
function Counter:tick(delta_seconds) self.total = self.total + 1 end
return Counter
";

#[test]
fn an_archive_that_calls_the_bios_and_wants_sprintf_runs() {
    let mut game = game()
        .settings("lua_execution = 'vm_bytecode'")
        .script("Counter", COUNTER)
        .scene("main", "[[actor]]\nname = 'counter'\nclass = 'Counter'\n")
        .file("stand_in.c", include_str!("stand_in.c"));
    let stage = game.build().parent().unwrap().to_owned();
    let ours = stage.join("obj/Release/psxlua-vm_bytecode/liblua.a");
    game.write("lua/liblua.a", fs::read(ours).unwrap());
    for file in psxtask_psxlua::FILES.files() {
        game.write(&format!("lua/{}", file.path().display()), file.contents());
    }
    let run = |tool: &str, arguments: &[&str]| {
        let mut command = Command::new(format!("mipsel-linux-gnu-{tool}"));
        Outcome::of(command.args(arguments).current_dir(game.root())).succeeded();
    };
    let (flags, libc) = (format!("@{stage}/nugget/mips1.flags"), format!("-I{stage}/psxlua/libc"));
    run("gcc", &[&flags, &libc, "-Ilua", "-Os", "-c", "stand_in.c", "-o", "ldo.o"]);
    run("ar", &["rs", "lua/liblua.a", "ldo.o"]);

    game.set("lua_archive = 'lua/liblua.a'\nlua_include = 'lua'");
    let (mut session, _) = start(&game.build());
    session.step(3).unwrap();
    assert_eq!(session.state().unwrap().get("counter", "total").unwrap(), 3);
    let report = session.console().bytes("stand_in_report").unwrap();
    let report = String::from_utf8(report).unwrap();
    assert_eq!(report.trim_end_matches('\0'), "-42 -2147483648 0x8001abcd ok 100%");

    // The disc's ROM has a program of its own in low memory.
    game.play_with(1, "", &["--disc"]);
    let rom = stage.join("game.rom");
    let played = game.play_with(3, "", &["--disc", "--bios", rom.as_str()]);
    assert_eq!(played.number("counter", "total"), 3.0);
}
