--# profile 2
--# Intro.lua
local Intro = epok.Actor3D:extend()
Intro.count = 0

---@async
---@param times Int32
---@return Bool
function Intro:blink(times)
    for step = 1, times do
        self.count = step
        epok.wait(0.5)
    end
    return times > 0
end

---@async
function Intro:begin_play()
    local before = self.count
    if self:blink(2) then self.count = before + epok.wait_event("go") end
    epok.start(self:blink(3))
    epok.wait_until(not epok.is_running("blink"))
end

return Intro
