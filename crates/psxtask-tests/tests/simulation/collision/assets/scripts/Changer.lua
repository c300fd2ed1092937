-- Stands still, and after a second either grows or becomes stationary.
---@class Changer : Probe
local Changer = Probe:extend()

Changer.grows = false

function Changer:tick(delta_seconds)
    if epok.time.ticks() == 60 then
        local box = epok.component(self.ref, "epok.BoxCollider")
        if self.grows then
            box.size.z = 4.0
        else
            box.stationary = true
            epok.physics.teleport(self.ref)
        end
    end
end

return Changer
