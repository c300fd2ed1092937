//! Scripts that run away or crash.

use psxtask_testkit::{Game, MODES};

use crate::BINARY;

const SLOW: &str = r#"#include "epok/core/actor.hpp"
class EPOK_CLASS(Blueprintable) Slow : public epok::Actor3D {
public:
    EPOK_FUNCTION(BlueprintCallable) void work() {
        for (int left = 1000; left != 0; --left) asm volatile("nop");
    }
    EPOK_FUNCTION(BlueprintCallable) __attribute__((noinline)) void crash() { asm volatile("break"); }
};
"#;

/// Each loop takes over five seconds of the console's time: the first in C++, and the second in
/// the interpreter alone.
const SEEK: &str = "local Seek = Slow:extend()
Seek.calls = false
Seek.count = 0
Seek.x = 1.5
function Seek:tick(delta_seconds)
    while self.calls do self:work() self.count = self.count + 1 end
    while true do
        local x = self.x
        self.x = x * x / x * x / x * x / x * x / x * x / x * x / x
        self.count = self.count + 1
    end
end
function Seek:on_disable()
    self:crash()
end
return Seek
";

fn game(actors: &str) -> Game {
    let game = Game::new(BINARY).settings("lua_profile = 2").scene("main", actors);
    game.write("assets/scripts/Slow.hpp", SLOW);
    game.write("assets/scripts/Seek.lua", SEEK);
    game
}

#[test]
fn a_slow_runaway_loop_stops_only_its_object() {
    let mut game = game(
        "actor = [{ name = 'calls', class = 'Seek', properties = { calls = true } },
                  { name = 'computes', class = 'Seek' }]",
    );
    // The two VM modes differ only in how they load.
    for mode in &MODES[..2] {
        game.set_mode(mode);
        let played = game.play(2, "");
        for (actor, line) in [("calls", 6), ("computes", 7)] {
            assert_eq!(played.property(actor, "count"), 65536, "{}", played.log);
            assert!(played.log.contains(&format!("Seek.lua:{line}: ")), "{}", played.log);
        }
    }
}

#[test]
fn a_crash_in_a_tail_call_shows_the_line_of_the_call() {
    let game = game("actor = [{ class = 'Quit' }]");
    game.write(
        "assets/scripts/Quit.lua",
        "local Quit = Seek:extend()\nfunction Quit:begin_play()\nself:on_disable()\nend\nreturn Quit",
    );
    game.run(&["play", "--headless", "--frames", "1"])
        .failed_with("at assets/scripts/Seek.lua:14")
        .failed_with("at assets/scripts/Quit.lua:3");
}
