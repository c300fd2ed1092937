-- Casts rays at the inside of an octahedron about it, whose corners are 8 m away.
---@class Gazer : epok.Actor3D
local Gazer = epok.Actor3D:extend()

Gazer.hits = 0
Gazer.worst_error = 0.0

function Gazer:begin_play()
    -- From the middle, these go exactly through vertices and edges.
    for x = -4, 4 do
        for y = -4, 4 do
            for z = -4, 4 do
                local way = epok.Vector3(epok.to_fixed(x), epok.to_fixed(y), epok.to_fixed(z)) * 9.0
                self:look(self.position, way)
                self:look(self.position + epok.Vector3(0.7, -0.3, -0.9), way * 1.3)
            end
        end
    end
end

---@param from Vector3
---@param way Vector3
function Gazer:look(from, way)
    local hit = epok.physics.raycast(from, from + way, 8)
    if hit.hit then
        local at = hit.point - self.position
        local reach = epok.math.abs(at.x) + epok.math.abs(at.y) + epok.math.abs(at.z)
        self.hits = self.hits + 1
        self.worst_error = epok.math.max(self.worst_error, epok.math.abs(reach - 8.0))
    end
end

return Gazer
