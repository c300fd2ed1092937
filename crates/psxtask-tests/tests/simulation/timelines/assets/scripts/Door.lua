---@class Door : epok.Actor3D
local Door = epok.Actor3D:extend()

Door.lamp = epok.ActorRef(epok.Actor3D)
Door.creak = 0
Door.open = false
Door.trail = 0
Door.starts_at = 0
Door.ticks = 0

function Door:tick(delta_seconds)
    self.ticks = self.ticks + 1
    if self.ticks == self.starts_at then
        epok.play_sequence(self.ref)
    end
end

function Door:began()
    self.trail = self.trail * 10 + 1
end

function Door:halfway()
    self.trail = self.trail * 10 + 2
end

function Door:ended()
    self.trail = self.trail * 10 + 3
end

return Door
