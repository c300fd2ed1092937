---@class Target : epok.Actor3D
local Target = epok.Actor3D:extend()

Target.health = 10
Target.began_with = 0
Target.friend = epok.ActorRef(Target)
Target.marks = epok.Array(2, 0)

function Target:begin_play() self.began_with = self.health end

---@param amount Int32
---@return Int32
function Target:hit(amount)
    self.health = self.health - amount
    return self.health
end

--- Calls itself through a reference, `levels` deep.
---@param levels Int32
---@return Int32
function Target:descend(levels) -- deep
    if levels == 1 then return 1 end
    return self.ref:descend(levels - 1) + 1
end

return Target
