---@class Run : epok.Body2D
local Run = epok.Body2D:extend()

Run.pace = 0.0
Run.bumped = false

function Run:tick(delta_seconds)
    self.velocity.x = self.pace
    self.bumped = self.bumped or self.on_ceiling
end

return Run
