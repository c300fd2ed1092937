---@class Link : epok.Actor3D
local Link = epok.Actor3D:extend()

return Link
