---@class Saver : epok.Actor3D
local Saver = epok.Actor3D:extend()

Saver.status = epok.Enum(epok.StoreStatus, "Idle")
Saver.busy_ticks = 0
Saver.score = 0
Saver.time = 0.0
Saver.unlocked = false

function Saver:tick(delta_seconds)
    if epok.input.pressed(epok.Button.Cross, 0) then
        epok.store.set_int("score", self.score + 100)
        epok.store.set_fixed("time", 12.5)
        epok.store.set_bool("unlocked", true)
        epok.store.save()
    elseif epok.input.pressed(epok.Button.Circle, 0) then
        epok.store.load()
    end

    self.status = epok.store.status()
    if self.status == epok.StoreStatus.Busy then
        self.busy_ticks = self.busy_ticks + 1
    end
    self.score = epok.store.get_int("score", 0)
    self.time = epok.store.get_fixed("time", -1.0)
    self.unlocked = epok.store.get_bool("unlocked", false)
end

return Saver
