---@class Runaway : epok.Actor3D
local Runaway = epok.Actor3D:extend()

-- Stopped in one of three ways, after which it neither returns nor ticks again.
Runaway.way = 1
Runaway.target = epok.ActorRef(Target)
Runaway.ticks = 0
Runaway.iterations = 0
Runaway.returned = false

function Runaway:tick(delta_seconds)
    self.ticks = self.ticks + 1
    self:run()
    self.returned = true
end

function Runaway:run()
    if self.way == 1 then
        while true do self.iterations = self.iterations + 1 end -- runaway
    elseif self.way == 2 then
        for _ = self.way, 65538 do self.iterations = self.iterations + 1 end -- runaway
    else
        self.target:descend(33)
    end
end

return Runaway
