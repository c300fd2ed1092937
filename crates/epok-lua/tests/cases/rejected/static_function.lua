--# Cube.lua
local Cube = epok.Actor3D:extend()

function Cube.hit() end
function Cube:begin_play()
    self:hit()
end

return Cube
--# expected
-- Cube.lua:3:1: Static functions are not supported by the epok-lua profile; write `function Cube:hit`, with a colon
--   profile 2 accepts this: set `lua_profile = 2` in [package.metadata.psx]
