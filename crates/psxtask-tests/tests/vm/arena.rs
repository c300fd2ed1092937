//! The arena: its size, its exhaustion, and that ticks leave it alone.

use psxtask_testkit::Game;

use crate::{ARENA, VM_MODES, size_of_symbol};

const CLASSES: usize = 64;

/// Each class lives for three ticks and then spawns the next. The last changes the scene.
fn relay() -> Game {
    let mut game =
        crate::game().file("assets/scripts/Gauge.hpp", include_str!("console/Gauge.hpp"));
    for index in 0..CLASSES {
        let next = match index + 1 {
            CLASSES => "epok.request_scene(0)".to_owned(),
            next => format!("epok.spawn(\"Runner{next}\")"),
        };
        let class = format!("Runner{index}");
        let script = format!(
            "local {class} = Gauge:extend()
            {class}.age = 0
            function {class}:begin_play() self:measure() end
            function {class}:end_play(end_play_reason) self:count_life() end
            function {class}:tick(delta_seconds)
                self.age = self.age + 1
                self.position.x = self.position.x + {index}.5 * delta_seconds
                if self.age == 3 then self:hand_over() end
            end
            function {class}:hand_over() {next} self:destroy() end
            return {class}"
        );
        game = game.script(&class, &script);
    }
    game.scene("main", "[[actor]]\nname = \"first\"\nclass = \"Runner0\"")
}

/// The number that follows `words` in a message.
fn number_after(words: &str, message: &str) -> u32 {
    let (_, rest) = message.split_once(words).unwrap_or_else(|| panic!("{message}"));
    rest.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap()
}

#[test]
fn is_sized_by_the_build_and_stays_flat() {
    let mut game = relay();
    for (mode, ticks) in VM_MODES.into_iter().zip([100_000, 1_000]) {
        game.set_mode(mode);
        game.set("lua_arena = 4096");
        let refusal = game.run(&["psx"]).failed_with("lua_arena is 4096 bytes").stderr;
        let least = number_after("need more than ", &refusal);
        let enough = number_after("raise it to ", &refusal);

        game.set(&format!("lua_arena = {enough}"));
        let played = game.play(ticks, "");
        let [runner] = played.actors() else { panic!("{}", played.state) };
        let property = |name: &str| runner["properties"][name].as_u64().unwrap() as u32;
        assert_eq!(property("growth"), 0, "in {mode}");
        assert!((ticks / 3 - 1..=ticks / 3).contains(&property("lives")), "{runner}");
        assert!((least..=enough).contains(&property("peak")), "{least} to {enough}: {runner}");

        game.set(&format!("lua_arena = {least}"));
        game.run(&["play", "--headless", "--frames", "1"])
            .failed_with(&format!("the Lua arena of {least} bytes is full"))
            .failed_with("raise lua_arena");
    }
}

#[test]
fn grows_with_the_chunks_as_far_as_the_console_allows() {
    let sum = |step| format!("self.total = self.total + {step}\n");
    let script = |steps| {
        let body: String = (1..=steps).map(sum).collect();
        format!(
            "local Long = epok.Actor3D:extend()\nLong.total = 0\n\
             function Long:begin_play()\n{body}end\nreturn Long"
        )
    };
    let mut game = crate::game()
        .script("Long", &script(2500))
        .scene("main", "[[actor]]\nname = \"long\"\nclass = \"Long\"");
    for mode in VM_MODES {
        game.set_mode(mode);
        assert!(size_of_symbol(&game.build(), ARENA).unwrap() > 128 << 10, "in {mode}");
        assert_eq!(game.play(1, "").number("long", "total"), 2500.0 * 2501.0 / 2.0);
    }
    game.set("lua_arena = 2000000");
    game.run(&["psx"]).failed_with("overflows the console").failed_with(ARENA);
    game.set("lua_arena = 3000000");
    game.run(&["psx"]).failed_with("does not fit in the console's 2 MiB");
}
