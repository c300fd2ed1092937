--- A player's cube. It reads its port, and knows nothing of the link.
---@class Runner : epok.Actor3D
local Runner = epok.Actor3D:extend()

local SPEED = 6.0
local TURN = 150.0
local EDGE = 9.5

Runner.team = ""
Runner.player = epok.ComponentRef(epok.PlayerComponent)
Runner.label = epok.ComponentRef(epok.TextComponent)
Runner.gems = epok.Hidden(0)

function Runner:tick(delta_seconds)
    local port = self.player.port
    local turn = epok.input.axis(epok.Axis.LeftX, epok.Button.Left, epok.Button.Right, port)
    local back = epok.input.axis(epok.Axis.LeftY, epok.Button.Up, epok.Button.Down, port)
    self.rotation.y = self.rotation.y - turn * TURN * delta_seconds
    local place = self.position - epok.forward(self) * (back * SPEED * delta_seconds)
    self.position.x = epok.math.clamp(place.x, -EDGE, EDGE)
    self.position.z = epok.math.clamp(place.z, -EDGE, EDGE)
end

function Runner:collect()
    self.gems = self.gems + 1
    self.label.number = self.gems
    epok.input.rumble(0.6, 0.15, self.player.port)
end

return Runner
