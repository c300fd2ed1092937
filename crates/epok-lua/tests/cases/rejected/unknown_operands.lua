--# Cube.lua
local Cube = epok.Actor3D:extend()

Cube.a = epok.ActorRef(Sentri)
Cube.b = epok.Enum(Mod, "Idle")
Cube.c = epok.Enum(Mood, "Idel")
Cube.d = epok.AssetRef("texture")

return Cube
--# expected
-- Cube.lua:3:24: Unknown class Sentri
--   did you mean `Sentry`?
-- Cube.lua:4:20: Unknown enum Mod
--   did you mean `Mood`?
-- Cube.lua:5:26: Mood has no variant Idel
--   did you mean `Idle`?
-- Cube.lua:6:24: Unknown asset kind texture
--   did you mean `Texture`?
--   the kinds are Texture, Mesh, AudioClip, Music, Font, TileMap, Timeline, ParticleEffect, CollisionMesh, Text, NavigationMesh
