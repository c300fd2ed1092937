---@class Gate : Door
local Gate = Door:extend()

---@override
function Gate:halfway()
    self.trail = self.trail * 10 + 9
end

return Gate
