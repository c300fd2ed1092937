--- Shows the fox's hearts and score, and a banner across the screen.
---@class Hud : epok.UIActor
local Hud = epok.UIActor:extend()

Hud.HEART_WIDTH = epok.Const(12)

Hud.fox = epok.ActorRef(Fox)
Hud.hearts = epok.ActorRef(epok.UIActor)
Hud.score = epok.ComponentRef(epok.TextComponent)
Hud.banner = epok.ComponentRef(epok.TextComponent)

function Hud:tick(delta_seconds)
    -- The picture of one heart repeats across its rect.
    self.hearts.rect_size.x = epok.to_fixed(Hud.HEART_WIDTH * self.fox.hearts)
    self.score.number = self.fox.score
end

--- Shows the banner for a moment.
---@async
---@param text Text
function Hud:announce(text)
    self.banner.text = text
    epok.wait(2)
    self.banner.text = ""
end

return Hud
