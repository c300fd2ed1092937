--# profile 2
--# Cube.lua
local Cube = epok.Actor3D:extend()

Cube.A = { One = 1, 2 }
Cube.B = { One = 1, One = 2 }
Cube.C = { One = 1.5 }
Cube.state = Cube.C.One

return Cube
--# expected
-- Cube.lua:3:21: Each variant of an enum is written `Name = number`
--   as in { Idle = 0, Firing = 1 }
-- Cube.lua:4:21: One is declared twice
--   remove or rename one
-- Cube.lua:5:18: Expected Int32, found a decimal literal
--   a decimal literal is Fixed; write an integer
--   a table of whole numbers is an enum; for a record, write `epok.Record({ ... })`
