---@class Heir : Ancestor
local Heir = Ancestor:extend()

---@async
function Heir:begin_play()
    Heir.super.begin_play(self)
    self:noted(3)
    self:holds(epok.time.ticks() == 3)
    self.finished = true
end

---@async
---@override
function Heir:step()
    epok.wait_ticks(1)
    return Heir.super.step(self) + 2
end

return Heir
