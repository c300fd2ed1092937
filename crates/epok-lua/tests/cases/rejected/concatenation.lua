--# Cube.lua
local Cube = epok.Actor3D:extend()

function Cube:begin_play()
    local a = "a" .. "b"
end

return Cube
--# expected
-- Cube.lua:4:19: The .. operator is not supported by the epok-lua profile; there is no string type
--   profile 2 accepts this: set `lua_profile = 2` in [package.metadata.psx]
