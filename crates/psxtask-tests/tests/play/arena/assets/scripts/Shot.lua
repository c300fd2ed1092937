---@class Shot : epok.Actor3D
local Shot = epok.Actor3D:extend()

Shot.power = 1

return Shot
