--- Takes the hero to another room.
---@class Exit : epok.Actor3D
local Exit = epok.Actor3D:extend()

Exit.room = epok.SceneRef("garden")
Exit.arrival = epok.Vector3(0, 0, 0)

---@override
function Exit:trigger_event(other, phase)
    if phase == epok.TriggerPhase.Enter then
        self:lead(epok.cast(other, "Hero"))
    end
end

---@async
---@param hero Hero
function Exit:lead(hero)
    epok.wait_end(epok.screen.fade(1.0, 0.4))
    epok.store.set("health", hero.health)
    epok.store.set("position", self.arrival)
    epok.store.set("room", self.room)
    epok.request_scene(self.room)
end

return Exit
