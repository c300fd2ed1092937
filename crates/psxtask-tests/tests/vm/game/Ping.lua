local Ping = epok.Actor3D:extend()

Ping.depth = 0
Ping.spins = 0
Ping.nobody = epok.ActorRef(Ping)

function Ping:pong()
end

function Ping:ping()
    self.depth = self.depth + 1
    self:pong()
end

function Ping:tick(delta_seconds)
    self.nobody.depth = 1
    self:ping()
    while true do
        self.spins = self.spins + 1
    end
end

return Ping
