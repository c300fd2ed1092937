---@class Badge : epok.ActorComponent
local Badge = epok.ActorComponent:extend()

Badge.rank = 4

return Badge
