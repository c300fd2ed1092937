-- On an empty card: changes scene 50 times, and saves. On the next boot: loads, and saves again.
---@class Tour : epok.SceneScriptActor
local Tour = epok.SceneScriptActor:extend()

Tour.next_scene = epok.UInt32(0)
Tour.ticks = 0

function Tour:tick(delta_seconds)
    local status = epok.store.status()
    local changes = epok.store.get_int("changes", 0)
    self.ticks = self.ticks + 1

    if status == epok.StoreStatus.Idle then
        epok.store.load()
    elseif status == epok.StoreStatus.NoSave and self.ticks >= 40 then
        if changes < 50 then
            epok.store.set_int("changes", changes + 1)
            epok.request_scene(self.next_scene)
        else
            epok.store.set_int("boots", 1)
            epok.store.save()
        end
    elseif status == epok.StoreStatus.Done and self.ticks == 61 then
        epok.store.set_int("boots", epok.store.get_int("boots", 0) + 1)
        epok.store.save()
    end
end

return Tour
