--# Cube.lua
local Cube = epok.Actor3D:extend()
Cube.speed = 1.0

function Cube:tick(dt)
    self.speed = dt
end

return Cube
--# expected
-- Cube.lua:4:20: Parameter dt is declared as delta_seconds
--   an override keeps its parent's parameter names
--   profile 2 accepts this: set `lua_profile = 2` in [package.metadata.psx]
