---@class Greeter : epok.Actor3D
local Greeter = epok.Actor3D:extend()

Greeter.ticks = 0
Greeter.marked_on = 0
Greeter.ended_on = 0
Greeter.finished = false
Greeter.loop_finished = true

---@async
function Greeter:begin_play()
    local animator = epok.component(self.ref, "epok.AnimatorComponent")
    local walk = animator:play("Walk")
    local wave = animator:play_once("Wave")
    self.loop_finished = epok.wait_end(walk)
    if epok.wait_marker(wave, "raised") then self.marked_on = self.ticks end
    self.finished = epok.wait_end(wave)
    self.ended_on = self.ticks
end

function Greeter:tick(delta_seconds)
    self.ticks = self.ticks + 1
end

return Greeter
