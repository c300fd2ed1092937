---@class Ancestor : Suite
local Ancestor = Suite:extend()

---@async
function Ancestor:begin_play()
    epok.wait_ticks(2)
    self:note(self:step())
end

---@async
---@return Int32
function Ancestor:step() return 1 end

return Ancestor
