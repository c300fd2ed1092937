---@class Walk : epok.Body3D
local Walk = epok.Body3D:extend()

Walk.pace = epok.Vector3(0.0, 0.0, 0.0)
Walk.airborne = 0
Walk.highest = 0.0
Walk.entered = 0
Walk.stands_on = epok.ActorRef()

function Walk:tick(delta_seconds)
    self.velocity.x = self.pace.x
    self.velocity.z = self.pace.z
    self.stands_on = self:ground()
    if not self.grounded then
        self.airborne = self.airborne + 1
    end
    if self.position.y > self.highest then
        self.highest = self.position.y
    end
end

---@override
function Walk:trigger_event(other, phase)
    if phase == 0 then
        self.entered = self.entered + 1
    end
end

return Walk
