---@class Altar : Usable
local Altar = Usable:extend()

Altar.ember = epok.ActorRef(epok.Actor3D)

function Altar:tick(delta_seconds)
    self.ember.rotation.y = self.ember.rotation.y + 90.0 * delta_seconds
end

---@async
---@override
function Altar:use(hero)
    local guards = epok.count("Enemy")
    if guards > 0 then
        self:say("The Ember will not stir while its guards stand. Still standing: " .. guards .. ".")
        return
    end
    epok.audio.play(self.fanfare)
    epok.tween(self.ember, "position.y", 3.0, 1.2)
    hero:cheer()
    epok.wait_end(epok.screen.fade(1.0, 0.7, epok.Vector3(1, 0.9, 0.7)))
    epok.request_scene("victory")
end

return Altar
