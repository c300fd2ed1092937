---@class Patrol : epok.Actor3D
local Patrol = epok.Actor3D:extend()

Patrol.visited = epok.UInt32(0)

---@async
function Patrol:begin_play()
    while true do
        local stop = route.stop(self.visited)
        self.position = epok.Vector3(stop.x, stop.y, 0)
        self.visited = self.visited + 1
        epok.wait_ticks(stop.ticks)
    end
end

return Patrol
