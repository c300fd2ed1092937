--- Shows the hero's hearts, and what Cross would do.
---@class Hud : epok.UIActor
local Hud = epok.UIActor:extend()

Hud.hero = epok.ActorRef(Hero)
Hud.prompt = epok.ComponentRef(epok.TextComponent)

function Hud:begin_play()
    self:set_ticks_when_paused(true)
end

function Hud:tick(delta_seconds)
    self.rect_size.x = epok.to_fixed(16 * self.hero.health)
    epok.component(self, "epok.ImageComponent").visible = self.hero.health > 0
    self.prompt.visible = epok.is_valid(self.hero.nearby)
    if self.prompt.visible then
        self.prompt:set_text("X  ", self.hero.nearby.prompt)
    end
end

return Hud
