---@class Chest : Usable
local Chest = Usable:extend()

Chest.item = Bag.Item.Key
Chest.lid = epok.ActorRef(epok.Actor3D)

function Chest:begin_play()
    if epok.store.get("chest open", false) then
        self.lid.rotation.x = 100.0
        self:empty()
    end
end

---@async
---@override
function Chest:use(hero)
    self:empty()
    epok.find("Bag"):add(self.item)
    epok.tween(self.lid, "rotation.x", 100.0, 0.5)
    epok.audio.play(self.fanfare)
    hero:cheer()
    self:say("You found the " .. self.item .. "!")
end

function Chest:empty()
    epok.store.set("chest open", true)
    epok.component(self, "epok.BoxCollider").layers = 1
end

return Chest
