--# Cube.lua
local Cube = epok.Actor3D:extend()
Cube.speed = 1.0

local limit = 2.0
function Cube:begin_play()
    self.speed = limit
end

return Cube
--# expected
-- Cube.lua:4:1: A Lua script declares exactly one class
--   make a value a property, and give another class a file of its own
--   profile 2 accepts this: set `lua_profile = 2` in [package.metadata.psx]
