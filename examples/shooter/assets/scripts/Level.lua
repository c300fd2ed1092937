--- Directs a level: the player clears it by destroying every hive.
---@class Level : epok.SceneScriptActor
local Level = epok.SceneScriptActor:extend()

--- The collision layer of the level's mesh. The player is in layer 2, and enemies in 4.
Level.GROUND = epok.Const(epok.UInt32(1))
--- What falls below this height has left the level.
Level.BOTTOM = epok.Const(-2.0)

Level.fanfare = epok.AssetRef("AudioClip", "assets/sounds/fanfare.ogg")
--- The points for clearing the level. They run down.
Level.bonus = 3000
Level.hives = epok.Hidden(0)
Level.cleared = epok.Hidden(false)

function Level:begin_play()
    self.hives = epok.count("Hive")
    epok.events.listen("scored", "add_score")
    epok.events.listen("hive_died", "count_hive")
    epok.events.listen("player_died", "lose")
    epok.timer.every(1.0, "lower_bonus")
    self:set_ticks_when_paused(true)
end

function Level:tick(delta_seconds)
    if not epok.input.pressed(epok.Button.Start) then
        return
    end
    if self.cleared then
        self:leave()
    else
        epok.time.set_paused(not epok.time.is_paused())
    end
end

function Level:add_score()
    epok.store.set("score", epok.store.get("score", 0) + epok.events.value())
end

function Level:lower_bonus()
    self.bonus = epok.math.max(self.bonus - 40, 0)
end

function Level:count_hive()
    self.hives = self.hives - 1
    if self.hives == 0 then
        self:hives_gone()
    end
end

function Level:hives_gone()
    self:finish()
end

function Level:finish()
    self.cleared = true
    for enemy in epok.actors("Enemy") do
        enemy:destroy()
    end
    for sting in epok.actors("Sting") do
        sting:destroy()
    end
    epok.audio.play(self.fanfare)
    epok.timer.cancel("lower_bonus")
    epok.events.send("scored", self.bonus)
    epok.events.send("level_cleared", self.bonus)
end

function Level:leave()
    epok.request_scene("foundry")
end

---@async
function Level:lose()
    epok.wait(1.5)
    epok.request_scene("defeat")
end

return Level
