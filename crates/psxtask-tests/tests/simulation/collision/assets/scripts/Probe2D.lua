---@class Probe2D : epok.Actor2D
local Probe2D = epok.Actor2D:extend()

Probe2D.stride = 0.0
Probe2D.met = epok.Array(4, epok.ActorRef())
Probe2D.enters = 0

function Probe2D:tick(delta_seconds)
    self.position.x = self.position.x + self.stride
end

---@override
function Probe2D:trigger_event(other, phase)
    if phase == epok.TriggerPhase.Enter then
        self.enters = self.enters + 1
        self.met[self.enters] = other
    end
end

return Probe2D
