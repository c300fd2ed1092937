---@class Busy : epok.Actor3D
local Busy = epok.Actor3D:extend()

Busy.rings = 0
Busy.heard = 0

function Busy:begin_play()
    epok.timer.after(0, "ring")
    epok.events.listen("call", "hear")
end

function Busy:ring()
    self.rings = self.rings + 1
    if self.rings < 3 then
        epok.timer.after(0, "ring")
    end
end

function Busy:hear()
    self.heard = self.heard + 1
    epok.events.ignore("call")
    epok.events.listen("call", "hear")
end

return Busy
