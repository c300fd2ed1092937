--- Reddens the screen when the player is hurt.
---@class HurtFlash : epok.UIActor
local HurtFlash = epok.UIActor:extend()

function HurtFlash:begin_play()
    epok.events.listen("player_hurt", "show")
end

---@async
function HurtFlash:show()
    self:set_active(true)
    epok.wait(0.1)
    self:set_active(false)
end

return HurtFlash
