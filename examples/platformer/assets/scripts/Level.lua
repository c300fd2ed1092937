--- Starts a level, and ends it when it is won or lost.
---@class Level : epok.SceneScriptActor
local Level = epok.SceneScriptActor:extend()

Level.POINTS_PER_HEART = epok.Const(100)

Level.title = ""
Level.is_last = false
Level.win_sound = epok.AssetRef("AudioClip", "assets/sounds/win.ogg")
Level.lose_sound = epok.AssetRef("AudioClip", "assets/sounds/lose.ogg")
Level.map = epok.ComponentRef(epok.TileMapComponent)

Level.fox = epok.Hidden(epok.ActorRef(Fox))
Level.hud = epok.Hidden(epok.ActorRef(Hud))

function Level:begin_play()
    self.fox = epok.find("Fox")
    self.fox.score = epok.store.get("score", 0)
    self.fox.camera.limit_max = self.map:size()
    self.hud = epok.find("Hud")
    self.hud:announce(self.title)
    epok.events.listen("won", "win")
    epok.events.listen("lost", "lose")
end

function Level:win()
    self.fox.score = self.fox.score + Level.POINTS_PER_HEART * self.fox.hearts
    self:finish("Lantern lit!", self.win_sound)
end

function Level:lose()
    self:finish("Ouch!", self.lose_sound)
end

---@async
---@param banner Text
---@param sound AssetRef<AudioClip>
function Level:finish(banner, sound)
    self.fox.playing = false
    epok.start(self.hud:announce(banner))
    epok.audio.play(sound)
    epok.wait(1)
    epok.wait_end(epok.screen.fade(1, 0.5))
    epok.store.set("score", self.fox.score)
    if self.fox.hearts == 0 then
        epok.request_scene("defeat")
    elseif self.is_last then
        epok.request_scene("victory")
    else
        epok.request_scene("cave")
    end
end

return Level
