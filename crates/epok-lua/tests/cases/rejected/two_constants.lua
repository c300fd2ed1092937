--# profile 2
--# Cube.lua
local Cube = epok.Actor3D:extend()
Cube.count = 0

Cube.LIMIT = epok.Const(3)
Cube.STEPS = epok.Const({1, 2})
Cube.NOBODY = epok.Const(epok.ActorRef())
function Cube:begin_play()
    Cube.LIMIT = 4
    Cube.STEPS[1] = 4
    self.count = Cube.LIMITS
    self.count = Cube.count
    local mood = Mood.Alrt
end

return Cube
--# expected
-- Cube.lua:6:26: A constant cannot be a reference to an object or a class, or a C++ record
--   make this a property
-- Cube.lua:8:5: Cube.LIMIT cannot be assigned to
--   assign to a local, a property or a part of one
-- Cube.lua:9:5: Cube.STEPS[1] cannot be assigned to
--   assign to a local, a property or a part of one
-- Cube.lua:10:18: Cube.LIMITS is not a value
--   did you mean `LIMIT`?
-- Cube.lua:11:18: Cube.count is not a value
--   each object has its own, as in `self.count`
-- Cube.lua:12:23: Mood has no variant Alrt
--   did you mean `Alert`?
