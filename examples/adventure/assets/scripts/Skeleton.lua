---@class Skeleton : Enemy
local Skeleton = Enemy:extend()

Skeleton.sword = epok.ActorRef(epok.Actor3D)

--- Its sword flies from its hand, and stays where it lands.
---@override
function Skeleton:collapse()
    Skeleton.super.collapse(self)
    epok.break_off(self.sword)
    self.sword.rotation = epok.Vector3(0, self.rotation.y, 90)
    epok.component(self.sword, "epok.Body3D").velocity = epok.Vector3(0, 6, 0)
end

return Skeleton
