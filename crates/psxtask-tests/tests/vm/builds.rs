//! What the VM modes compile and link, and when.

use std::collections::BTreeMap;
use std::fs;
use std::time::SystemTime;

use camino::{Utf8Path, Utf8PathBuf};
use psxtask_testkit::{Game, MODES};

use crate::{ARENA, VM_MODES, size_of_symbol};

fn counter(body: &str) -> String {
    format!(
        "local Counter = epok.Actor3D:extend()
        Counter.total = 0
        Counter.speed = 1.5
        function Counter:tick(delta_seconds)
            {body}
            if epok.input.held(14, 0) then epok.spawn(\"Counter\") end
        end
        return Counter"
    )
}

fn counting_game() -> Game {
    crate::game()
        .script("Counter", &counter("self.total = self.total + 1"))
        .scene("main", "[[actor]]\nname = \"counter\"\nclass = \"Counter\"")
}

/// When each object of a C or C++ file was written.
fn compiled(executable: &Utf8Path) -> BTreeMap<String, SystemTime> {
    let files = walkdir::WalkDir::new(executable.with_file_name("obj")).into_iter().flatten();
    let stamps = files.map(|file| {
        (file.path().display().to_string(), file.metadata().unwrap().modified().unwrap())
    });
    stamps.filter(|(path, _)| path.ends_with(".o") && !path.ends_with(".S.o")).collect()
}

fn links(executable: &Utf8Path, symbol: &str) -> bool {
    size_of_symbol(executable, symbol).is_some()
}

#[test]
fn editing_a_body_compiles_no_cpp() {
    let mut game = counting_game();
    for (mode, step) in VM_MODES.into_iter().zip([7, 9]) {
        game.set_mode(mode);
        let executable = game.build();
        let before = compiled(&executable);
        assert!(before.keys().any(|path| path.ends_with("Counter.cpp.o")), "{before:?}");

        // New lines, locals, properties and arithmetic, and a call that moves to another line.
        let body = format!(
            "{}local before = self.total\nself.total = before + {step}\n\
             self.position.x = self.speed * 2 / self.speed",
            "-- a comment\n".repeat(step)
        );
        game.write("assets/scripts/Counter.lua", counter(&body));
        let played = game.play(3, "");
        assert_eq!(played.number("counter", "total"), 3.0 * step as f64);
        assert_eq!(played.vector("counter", "position"), [2.0, 0.0, 0.0]);
        assert_eq!(compiled(&executable), before, "in {mode}");
    }
}

#[test]
fn each_mode_links_only_its_own_parts_and_switching_back_gives_the_same_bytes() {
    let mut game = counting_game();
    let mut first: BTreeMap<_, (Utf8PathBuf, Vec<u8>)> = BTreeMap::new();
    let arenas = [None, Some(96 << 10), Some(128 << 10)];
    for (number, (mode, arena)) in MODES.into_iter().zip(arenas).enumerate() {
        game.set_mode(mode);
        let executable = game.build();
        assert_eq!(size_of_symbol(&executable, ARENA), arena, "in {mode}");
        assert_eq!(links(&executable, "luaV_execute"), mode != "native_cpp", "in {mode}");
        assert_eq!(links(&executable, "luaX_next"), mode == "vm_source", "in {mode}");
        assert!(links(&executable, "_ZN7Counter4tickEN4epok5FixedE"), "in {mode}");
        assert!(!links(&executable, "_ZN7Counter10begin_playEv"), "in {mode}");
        let config = fs::read_to_string(executable.with_file_name("generated/lua-config.hh"));
        assert!(config.unwrap().contains(&format!("#define EPOK_LUA_MODE {number}\n")));
        let chunk = fs::read(executable.with_file_name("lua/Counter.luac")).unwrap_or_default();
        assert_eq!(chunk.starts_with(&psxtask_psxlua::HEADER), mode == "vm_bytecode");
        first.insert(mode, (executable.clone(), fs::read(executable).unwrap()));
    }
    for (mode, (path, bytes)) in &first {
        game.set_mode(mode);
        fs::remove_dir_all(path.with_file_name("obj/Release/generated")).unwrap();
        fs::remove_file(path).unwrap();
        assert_eq!(game.build(), *path);
        assert!(fs::read(path).unwrap() == *bytes, "{mode} changed");
    }
}

#[test]
fn links_an_interpreter_that_the_game_brings() {
    let mut game = counting_game();
    game.set_mode("vm_source");
    let built = game.build();
    let archive = built.with_file_name("obj/Release/psxlua-vm_source/liblua.a");
    game.write("third party/my lua.a", fs::read(archive).unwrap());
    for file in psxtask_psxlua::FILES.files() {
        game.write(&format!("third party/include/{}", file.path().display()), file.contents());
    }

    game.set("lua_execution = 'vm_bytecode'\nlua_archive = 'third party/my lua.a'");
    game.run(&["psx"]).failed_with("set both or neither");
    game.set("lua_include = 'third party'");
    game.run(&["psx"]).failed_with("has no lstate.h");
    game.set("lua_include = 'third party/include'");
    let executable = game.build();
    // Ours would have no parser in this mode.
    assert!(links(&executable, "luaX_next"));
    assert!(!compiled(&executable).keys().any(|path| path.ends_with("lvm.o")));
    assert_eq!(game.play(3, "").number("counter", "total"), 3.0);
}
