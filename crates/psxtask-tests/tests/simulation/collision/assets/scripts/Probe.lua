-- Moves by script, and counts its events.
---@class Probe : epok.Actor3D
local Probe = epok.Actor3D:extend()

Probe.stride = 0.0
Probe.climb = 0.0
Probe.lifetime = 0
Probe.teleports = false
Probe.dies = false
Probe.hangs = false
Probe.enters = 0
Probe.stays = 0
Probe.exits = 0
Probe.first = epok.ActorRef()

function Probe:tick(delta_seconds)
    self.position.x = self.position.x + self.stride
    self.position.y = self.position.y + self.climb
    if epok.time.ticks() == self.lifetime then
        self:destroy()
    end
    if self.teleports then
        epok.physics.teleport(self.ref)
    end
end

---@override
function Probe:trigger_event(other, phase)
    if phase == epok.TriggerPhase.Enter then
        self.enters = self.enters + 1
        if self.enters == 1 then
            self.first = other
        end
        while self.hangs do
        end
        if self.dies then
            self:destroy()
        end
    elseif phase == epok.TriggerPhase.Stay then
        self.stays = self.stays + 1
    else
        self.exits = self.exits + 1
    end
end

return Probe
