--# Cube.lua
local Cube = Sentry:extend()

Cube.health = 1.0
Cube.destroy = true
function Cube:mood() end

return Cube
--# expected
-- Cube.lua:3:6: health shadows a member inherited from Sentry
--   choose another name; a prefab or `begin_play` can set an inherited property
--   profile 2 accepts this: set `lua_profile = 2` in [package.metadata.psx]
-- Cube.lua:4:6: destroy shadows a member inherited from epok.Actor
--   choose another name; a prefab or `begin_play` can set an inherited property
-- Cube.lua:5:15: mood shadows a member inherited from Sentry
--   choose another name; a prefab or `begin_play` can set an inherited property
