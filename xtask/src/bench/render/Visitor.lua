---@class Visitor : epok.Actor3D
local Visitor = epok.Actor3D:extend()

function Visitor:tick(delta_seconds)
    self.position.z = self.position.z - 1.4 * delta_seconds
    self.rotation.y = self.rotation.y + 24.0 * delta_seconds
end

return Visitor
