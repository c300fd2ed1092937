--- The keep's locked door. Its timeline is the cut-scene in which it opens.
---@class Gate : Usable
local Gate = Usable:extend()

Gate.left = epok.ActorRef(epok.Actor3D)
Gate.right = epok.ActorRef(epok.Actor3D)
Gate.camera = epok.ActorRef(epok.Actor3D)

function Gate:begin_play()
    if epok.store.get("gate open", false) then
        self.left.rotation.y = 85.0
        self.right.rotation.y = 95.0
        self:unblock()
    end
end

---@async
---@override
function Gate:use(hero)
    if not epok.find("Bag"):take(Bag.Item.Key) then
        self:say("The gate is locked.")
        return
    end
    self:unblock()
    self.camera:set_active(true)
    epok.camera.use(self.camera)
    epok.wait_end(epok.play_sequence(self))
    self.camera:set_active(false)
end

--- A marker of the timeline calls it.
function Gate:creak()
    epok.play_audio(self)
    epok.input.rumble(0.4, 1.5)
end

function Gate:unblock()
    epok.store.set("gate open", true)
    epok.component(self, "epok.BoxCollider").layers = 0
end

return Gate
