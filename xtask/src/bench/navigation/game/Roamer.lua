--- Walks to and fro, or chases its prey.
local Roamer = epok.NavigationAgent:extend()

Roamer.home = epok.Vector3(0.0, 0.0, 0.0)
Roamer.away = epok.Vector3(0.0, 0.0, 0.0)
Roamer.prey = epok.ActorRef()
Roamer.is_away = false

function Roamer:tick(delta_seconds)
    if self.moving then
        return
    end
    self.is_away = not self.is_away
    if epok.is_valid(self.prey) then
        self.speed = 2.0
        self:chase(self.prey)
    elseif self.is_away then
        self:move_to(self.away)
    else
        self:move_to(self.home)
    end
end

return Roamer
