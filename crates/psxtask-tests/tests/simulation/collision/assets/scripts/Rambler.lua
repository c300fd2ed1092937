-- Walks in circles, and logs where it has got to.
---@class Rambler : epok.Body3D
local Rambler = epok.Body3D:extend()

Rambler.radius = 0.0

function Rambler:tick(delta_seconds)
    self.rotation.y = self.rotation.y + 1.0
    self.velocity.x = 5.0 * epok.math.sin(self.rotation.y)
    self.velocity.z = 5.0 * epok.math.cos(self.rotation.y)
    if self.grounded then
        epok.log("rambler ", self.radius, " ", self.position.x, " ", self.position.y, " ", self.position.z)
    end
end

return Rambler
