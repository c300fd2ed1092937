-- Leaves for another scene after 30 ticks. With nowhere to go, it saves.
---@class Visit : epok.SceneScriptActor
local Visit = epok.SceneScriptActor:extend()

Visit.next_scene = epok.UInt32(0)
Visit.ticks = 0

function Visit:tick(delta_seconds)
    self.ticks = self.ticks + 1
    if self.ticks ~= 30 then
        return
    end
    if self.next_scene ~= 0 then
        epok.request_scene(self.next_scene)
    else
        epok.log("arrived")
        epok.store.set_int("arrived", 1)
        epok.store.save()
    end
end

return Visit
