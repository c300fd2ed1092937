//! Names in scripts, Blueprints, scenes, prefabs and timelines.

mod completion;
mod incremental;
mod names;

use psxtask_project::Buffers;

use crate::Game;

const GUARD: &str = "assets/scripts/Guard.lua";
const CAPTAIN: &str = "assets/scripts/Captain.lua";
const ALARM: &str = "assets/blueprints/Alarm.toml";
const SCENE: &str = "assets/scenes/main.toml";

/// `Dog` has members with the names of `Guard`'s. Each line that names one of them ends in `other`.
const FILES: [(&str, &str); 9] = [
    (
        GUARD,
        r#"--- Walks about.
---@class Guard : epok.Actor3D
local Guard = epok.Actor3D:extend()
local LIMIT = 3
Guard.Mode = { Idle = 0, Angry = 1 }
Guard.Loot = epok.Record({ coins = 0, mood = Guard.Mode.Idle })
Guard.REACH = epok.Const(2.0)
--- Metres a second.
---@id 11111111-2222-4333-8444-555555555555
Guard.speed = 2.5
Guard.mode = Guard.Mode.Angry
Guard.loot = Guard.Loot({ coins = LIMIT })
Guard.friend = epok.ActorRef(Guard)
Guard.skin = epok.AssetRef("Texture", "assets/skin.png")

--- Takes a blow.
---@param amount Int32
---@param mood Guard.Mode
---@return Bool
function Guard:wound(amount, mood)
    local left = self.loot.coins - amount
    self.loot.coins = left
    return left < LIMIT and mood == self.mode
end

function Guard:shout()
    epok.tween(self.ref, "speed", Guard.REACH, 1.0)
end

function Guard:begin_play()
    epok.timer.after(1.0, "shout")
    self.friend.friend.speed = self.speed
end

return Guard
"#,
    ),
    (
        CAPTAIN,
        r#"local Captain = Guard:extend()
Captain.speed = 4.0
Captain.dog = epok.ActorRef(Dog)
function Captain:shout()
    Captain.super.shout(self)
    for guard in epok.actors("Guard") do guard:wound(guard.loot.coins, Guard.Mode.Angry) end
    self.dog.speed = 1.0 -- other
    self.dog:shout() -- other
    epok.request_scene("cave")
end
return Captain
"#,
    ),
    (
        "assets/scripts/Dog.lua",
        "local Dog = epok.Actor3D:extend()\nDog.speed = 9.0 -- other\nfunction Dog:shout() end -- other\nreturn Dog\n",
    ),
    (
        ALARM,
        r#"extends = "epok.Actor3D"

[variables]
guard = { type = "ActorRef<Guard>" }
level = { type = "Guard.Mode", default = "Angry" }
prize = { type = "Guard.Loot", default = { coins = 2 } }

[graphs.begin_play]
entry = { next = "yell" }
who = { node = "get", name = "guard" }
yell = { node = "call", method = "shout", inputs = { target = { from = "who" } }, next = "slow" }
slow = { node = "set", name = "guard.friend.friend.speed", inputs = { value = { constant = "Guard.REACH" } } }

[layout.begin_play]
yell = [0, 0]
"#,
    ),
    (
        SCENE,
        r#"[[actor]]
name = "chief"
class = "Captain"
properties = { speed = 1, mode = "Angry", loot = { coins = 5 }, friend = "chief", dog = "rex" }

[[actor.child]]
name = "aide"
properties.speed = 3

[[actor]]
name = "rex"
class = "Dog"
properties = { speed = 2 } # other
"#,
    ),
    ("assets/scenes/cave.toml", ""),
    (
        "assets/prefabs/Captain.toml",
        "[properties]\nspeed = 5\n\n[[child]]\nname = \"aide\"\nclass = \"Guard\"\n",
    ),
    (
        "assets/patrol.toml",
        "class = \"Captain\"\n[[track]]\ntarget = \"friend\"\nproperty = \"speed\"\nkeys = [[0, 1]]\n\
         [[marker]]\ntime = 1\nevent = \"shout\"\n",
    ),
    ("assets/skin.png", ""),
];

fn game() -> Game {
    let game = Game::new(&FILES);
    game.assert_has_no_errors();
    game
}

fn buffers(game: &Game) -> Buffers {
    Buffers::open(&game.root, game.options.clone()).unwrap()
}

/// The offset in a file of the `|` in some of its text.
#[track_caller]
fn offset(game: &Game, path: &str, marked: &str) -> usize {
    game.read(path).find(&marked.replace('|', "")).expect(marked) + marked.find('|').unwrap()
}
