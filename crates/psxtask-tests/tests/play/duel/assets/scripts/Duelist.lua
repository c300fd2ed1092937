---@class Duelist : epok.Actor3D
local Duelist = epok.Actor3D:extend()

--- Its padding holds whatever the stack did, which must not look like a divergence.
Duelist.Move = epok.Record({ is_held = false, tilt = 0.0 })

Duelist.port = epok.UInt32(0)
Duelist.move = Duelist.Move()
--- Depends on every tick's pad, and on their order.
Duelist.history = 0

function Duelist:tick(delta_seconds)
    self.move = Duelist.Move({
        is_held = epok.input.held(epok.Button.Cross, self.port),
        tilt = epok.input.axis(epok.Axis.LeftX, self.port),
    })
    self.history = (self.history * 31 + epok.to_int(self.move.tilt * 100) + 100) % 65521
    if self.move.is_held then
        self.history = self.history + epok.math.random(1, 1000)
    end
end

return Duelist
