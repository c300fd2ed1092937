--- Shows the state of the level.
---@class Hud : epok.UIActor
local Hud = epok.UIActor:extend()

Hud.health = epok.ActorRef(epok.UIActor)
Hud.hives = epok.ActorRef(epok.UIActor)
Hud.queen = epok.ComponentRef(epok.BarComponent)
Hud.score = epok.ComponentRef(epok.TextComponent)
Hud.pause = epok.ActorRef()

function Hud:begin_play()
    self:set_ticks_when_paused(true)
end

function Hud:tick(delta_seconds)
    -- These two images repeat across their rects, an icon to 12 pixels.
    self.health.rect_size.x = epok.Fixed(12 * epok.find("Player").health)
    self.hives.rect_size.x = epok.Fixed(12 * epok.find("Level").hives)
    self.score.number = epok.store.get("score", 0)
    self.pause:set_active(epok.time.is_paused())

    local queen = epok.find("Queen")
    self.queen.visible = epok.is_valid(queen)
    if epok.is_valid(queen) then
        self.queen.value = epok.Fixed(queen.health)
    end
end

return Hud
