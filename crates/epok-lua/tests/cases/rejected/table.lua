--# Cube.lua
local Cube = epok.Actor3D:extend()
Cube.count = 0

function Cube:begin_play()
    local list = {1, 2}
    self.count = list[1]
end

return Cube
--# expected
-- Cube.lua:5:18: Table constructors are not supported by the epok-lua profile; use properties
--   profile 2 accepts this: set `lua_profile = 2` in [package.metadata.psx]
