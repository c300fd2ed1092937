---@class Surveyor : epok.Actor3D
local Surveyor = epok.Actor3D:extend()

Surveyor.ramp = epok.Hit3D()
Surveyor.seam = epok.Hit3D()
Surveyor.ball = epok.Hit3D()
Surveyor.masked = epok.Hit3D()
Surveyor.wide = epok.Hit3D()
Surveyor.tiles = epok.Hit2D()
Surveyor.near = epok.ActorRef()
Surveyor.none_near = epok.ActorRef()

function Surveyor:begin_play()
    local from = epok.Vector3(0.0, 50.3, 0.0)
    local to = epok.Vector3(400.0, 50.3, 0.0)
    self.ramp = epok.physics.raycast(epok.Vector3(2.0, 10.0, 2.0), epok.Vector3(2.0, -10.0, 2.0), 1)
    self.seam = epok.physics.raycast(epok.Vector3(-30.0, 1.0, -15.0), epok.Vector3(70.0, 1.0, -15.0), 1)
    self.ball = epok.physics.raycast(from, to)
    self.masked = epok.physics.raycast(from, to, 1)
    self.wide = epok.physics.sphere_cast(epok.Vector3(0.0, 50.0, 0.0), epok.Vector3(20.0, 50.0, 0.0), 2.0)
    self.tiles = epok.physics.raycast(epok.Vector2(128.0, -100.0), epok.Vector2(128.0, 300.0), 1)
    self.near = epok.physics.nearest(epok.Vector3(7.0, 50.0, 0.0), 2.6)
    self.none_near = epok.physics.nearest(epok.Vector3(7.0, 50.0, 0.0), 2.4)
end

return Surveyor
