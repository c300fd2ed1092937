//! The order in which runs, timers, timelines and tweens take their turns.

use psxtask_testkit::Game;

use crate::BINARY;

const TURNS: &str = r#"local Turns = epok.Actor3D:extend()
Turns.peer = epok.ActorRef(Turns)
Turns.height = 0.0

---@async
---@param ticks Int32
function Turns:first(ticks)
    epok.wait_ticks(ticks)
    epok.log("> ", self, " first ", epok.time.ticks())
end

---@async
---@param ticks Int32
function Turns:second(ticks)
    epok.wait_ticks(ticks)
    epok.log("> ", self, " second ", epok.time.ticks())
end

---@async
function Turns:again()
    epok.wait_ticks(2)
    self:second(128)
end

function Turns:ring() epok.log("> ", self, " timer ", epok.time.ticks()) end

function Turns:start_and_hide()
    epok.start(self.peer:first(2))
    self.peer:set_active(false)
end

---@async
function Turns:begin_play()
    if not epok.is_valid(self.peer) then return end
    self:set_ticks_when_paused(true)

    -- A timer comes first, though waits were used before timers.
    epok.start(self:first(1))
    epok.timer.after(0.0, "ring")
    epok.wait_ticks(1)

    -- A pause of two ticks keeps the order.
    epok.start(self.peer:first(1))
    epok.start(self.peer:second(1))
    epok.time.set_paused(true)
    epok.wait_ticks(2)
    epok.time.set_paused(false)
    epok.wait_ticks(2)

    -- A wait that a timer begins on tick 6 counts ticks 8 and 9.
    epok.timer.after(0.0, "start_and_hide")
    epok.wait_ticks(2)
    self.peer:set_active(true)
    epok.wait_ticks(3)

    -- Both are due on tick 140, and the longer began first.
    epok.start(self:again())
    epok.start(self:first(130))

    -- A tween moves after a timeline, though it was used first.
    epok.tween(self, "height", 8.0, 0.0)
    epok.spawn("Lift").peer = self
end
return Turns"#;

const LIFT: &str = "local Lift = epok.Actor3D:extend()\nLift.peer = epok.ActorRef(Turns)
---@async
function Lift:begin_play()
    epok.wait_end(epok.tween(self.peer, 'height', 5.0, 0.0))
    epok.log('> height ', self.peer.height)
end
return Lift";

#[test]
fn turns_follow_the_manual_whatever_was_used_first() {
    let game = Game::new(BINARY)
        .settings("lua_profile = 2")
        .script("Turns", TURNS)
        .script("Lift", LIFT)
        .file(
            "assets/lift.toml",
            "class = 'Lift'\ntrack = [{ target = 'peer', property = 'height', keys = [[0, 1], [1, 1]] }]",
        )
        .file(
            "assets/prefabs/Lift.toml",
            "[[component]]\nclass = 'TimelineComponent'\n\
             properties = { timeline = 'assets/lift.toml', play_on_start = true }",
        )
        .scene(
            "main",
            "actor = [{ name = 'a', class = 'Turns', properties = { peer = 'b' } }, { name = 'b', class = 'Turns' }]",
        );
    let log = game.play(140, "").log;
    let said: Vec<_> = log.lines().filter_map(|line| Some(line.split_once(": > ")?.1)).collect();
    let expected = [
        "a timer 1",
        "a first 1",
        "b first 4",
        "b second 4",
        "b first 9",
        "height 5.0",
        "a first 140",
        "a second 140",
    ];
    assert_eq!(said, expected, "{log}");
}
