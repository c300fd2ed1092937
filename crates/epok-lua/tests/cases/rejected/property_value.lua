--# Cube.lua
local Cube = epok.Actor3D:extend()

Cube.a = 1 + 1
Cube.b = "text"
Cube.c = nil
Cube.d = {}
Cube.e = other()
function Cube:begin_play()
    self.a = self.b
end

return Cube
--# expected
-- Cube.lua:3:10: A property is a literal default or an epok value constructor such as epok.UInt32(0) or epok.Vector3(0.0, 0.0, 0.0)
--   profile 2 accepts this: set `lua_profile = 2` in [package.metadata.psx]
-- Cube.lua:4:10: A property is a literal default or an epok value constructor such as epok.UInt32(0) or epok.Vector3(0.0, 0.0, 0.0)
--   profile 2 accepts this: set `lua_profile = 2` in [package.metadata.psx]
-- Cube.lua:5:10: A property is a literal default or an epok value constructor such as epok.UInt32(0) or epok.Vector3(0.0, 0.0, 0.0)
--   compute anything else in `begin_play`
-- Cube.lua:6:10: A property is a literal default or an epok value constructor such as epok.UInt32(0) or epok.Vector3(0.0, 0.0, 0.0)
--   compute anything else in `begin_play`
-- Cube.lua:7:10: A property is a literal default or an epok value constructor such as epok.UInt32(0) or epok.Vector3(0.0, 0.0, 0.0)
--   compute anything else in `begin_play`
