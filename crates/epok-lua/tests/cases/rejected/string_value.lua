--# Cube.lua
local Cube = epok.Actor3D:extend()
Cube.count = 0

function Cube:begin_play()
    local name = "cube"
    self.count = name
end

return Cube
--# expected
-- Cube.lua:5:18: String values are not supported by the epok-lua profile; a string is only an operand of a builtin
--   profile 2 accepts this: set `lua_profile = 2` in [package.metadata.psx]
