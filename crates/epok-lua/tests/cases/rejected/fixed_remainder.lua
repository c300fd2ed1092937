--# Cube.lua
local Cube = epok.Actor3D:extend()
Cube.speed = 1.0

function Cube:begin_play()
    self.speed = self.speed % 2.0
    self.speed = 5 % 2
end

return Cube
--# expected
-- Cube.lua:5:29: % on Fixed is not supported by the epok-lua profile; use it on integers
--   profile 2 accepts this: set `lua_profile = 2` in [package.metadata.psx]
-- Cube.lua:6:20: % on Fixed is not supported by the epok-lua profile; use it on integers
--   profile 2 accepts this: set `lua_profile = 2` in [package.metadata.psx]
