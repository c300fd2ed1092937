--# profile 2
--# Cube.lua
local Cube = epok.Actor3D:extend()

Cube.a = epok.Array(0, 1)
Cube.b = {1, true}
Cube.c = epok.Array(8192, epok.Array(2, 0))
Cube.d = epok.Array(8000, 0)
Cube.e = epok.Array(8000, 0)

return Cube
--# expected
-- Cube.lua:3:21: An array of Int32 has from 1 to 8192 elements
--   change its length
-- Cube.lua:4:11: Expected Bool, found a number
--   no value changes its type by itself
-- Cube.lua:5:21: An array of Int32[2] has from 1 to 4096 elements
--   change its length
-- Cube.lua:7:6: The properties of a class take at most 32768 bytes
--   use smaller arrays, or move some into a component
