---@class Dancer : epok.Actor3D
local Dancer = epok.Actor3D:extend()

Dancer.ticks = 0

-- Each fade ends as the next begins, so two clips are always blended.
function Dancer:tick(delta_seconds)
    local animator = epok.component(self.ref, "epok.AnimatorComponent")
    if self.ticks % 60 == 0 then animator:play("Walk", 0.5) end
    if self.ticks % 60 == 30 then animator:play("Run", 0.5) end
    self.ticks = self.ticks + 1
end

return Dancer
