--# profile 2
--# Cube.lua
local Cube = epok.Actor3D:extend()
Cube.items = epok.Array(4, 0)

function Cube:begin_play()
    for actor in epok.actors(Sentry) do end
    for part in epok.actors("Engine") do end
    for key in pairs(self.items) do end
    local all = epok.actors("Sentry")
    repeat until true
end

return Cube
--# expected
-- Cube.lua:5:30: Expected a class's name, in quotes
--   as in epok.actors("Enemy")
-- Cube.lua:6:29: Engine does not derive from epok.Actor
--   name epok.Actor or one of its subclasses
-- Cube.lua:7:5: Generic for loops are not supported by the epok-lua profile; write `for i, item in ipairs(array)`, `for actor in epok.actors("Class")` or `for variant in epok.variants(Enum)`
-- Cube.lua:8:17: Unknown global function epok.actors
--   it is only written as `for actor in epok.actors("Class") do`
-- Cube.lua:9:5: repeat loops are not supported by the epok-lua profile; use while
