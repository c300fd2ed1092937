local Seeker = SeekerState:extend()

local SIDE = 12
local STEPS = { 1, -1, SIDE, -SIDE }

-- A breadth-first search from one corner of a walled grid to all of it.
function Seeker:tick(delta_seconds)
    local distances = epok.Array(SIDE * SIDE, 0)
    local queue = epok.Array(SIDE * SIDE, 0)
    local head = 1
    local tail = 1
    queue[1] = SIDE + 2
    distances[SIDE + 2] = 1
    while head <= tail do
        local cell = queue[head]
        head = head + 1
        for _, step in ipairs(STEPS) do
            local beside = cell + step
            if not self.walls[beside] and distances[beside] == 0 then
                distances[beside] = distances[cell] + 1
                tail = tail + 1
                queue[tail] = beside
            end
        end
    end
    self.total = self.total + tail + distances[SIDE * SIDE - SIDE - 1]
end

return Seeker
