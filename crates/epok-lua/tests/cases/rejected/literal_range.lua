--# Cube.lua
local Cube = epok.Actor3D:extend()
Cube.speed = 1.0
Cube.count = 0
Cube.flags = epok.UInt32(0)

function Cube:begin_play()
    self.count = 2147483648
    self.flags = -1
    self.speed = 524288
    self.count = -(2147483648)
end

return Cube
--# expected
-- Cube.lua:7:18: This literal is outside the range of Int32
--   Int32 holds -2147483648 to 2147483647
-- Cube.lua:8:18: This literal is outside the range of UInt32
--   UInt32 holds 0 to 4294967295
-- Cube.lua:9:18: This literal is outside the range of Fixed
--   Fixed holds -524288.0 to 524287.9998
-- Cube.lua:10:20: This literal is outside the range of Int32
--   Int32 holds -2147483648 to 2147483647
