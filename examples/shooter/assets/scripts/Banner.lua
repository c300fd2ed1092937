--- Large text with a line below it: the level's name at first, and the bonus at the end.
---@class Banner : epok.UIActor
local Banner = epok.UIActor:extend()

Banner.detail = epok.ActorRef()

---@async
function Banner:begin_play()
    epok.events.listen("level_cleared", "show_bonus")
    epok.wait(2.5)
    self:set_active(false)
end

function Banner:show_bonus()
    epok.set_text(self, "AREA CLEAR")
    epok.set_text(self.detail, "Time bonus ", epok.events.value(), "\nPress START")
    self:set_active(true)
end

return Banner
