---@class Pickup : epok.Actor3D
local Pickup = epok.Actor3D:extend()

Pickup.item = Bag.Item.Potion
--- The name under which the store remembers that it was taken.
Pickup.memory = ""
Pickup.sound = epok.AssetRef("AudioClip", "assets/sounds/pickup.ogg")

function Pickup:begin_play()
    if epok.store.get(self.memory, false) then
        self:destroy()
    end
end

function Pickup:tick(delta_seconds)
    self.position.y = 0.4 + 0.1 * epok.math.sin(180.0 * epok.time.seconds())
end

---@override
function Pickup:trigger_event(other, phase)
    epok.find("Bag"):add(self.item)
    epok.store.set(self.memory, true)
    epok.audio.play(self.sound)
    self:destroy()
end

return Pickup
