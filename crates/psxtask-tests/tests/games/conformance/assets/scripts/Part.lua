---@class Part : CheckPart
local Part = CheckPart:extend()

function Part:tick(delta_seconds)
    self.position.z = self.position.z + 1
    if epok.is_a(epok.owner(), "Child") then self:note(6) end
end

return Part
