local Sword = epok.Actor3D:extend()
Sword.wielder = epok.ActorRef(Knight)
Sword.damage = 1
Sword.meetings = 0

---@override
function Sword:trigger_event(other, phase)
    if epok.is_a(other, "Knight") then
        self.meetings = self.meetings + 1
    end
end

return Sword
