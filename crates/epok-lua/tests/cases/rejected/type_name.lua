--# Cube.lua
local Cube = epok.Actor3D:extend()

---@param value number
function Cube:m0(value) end
---@param value fixed
function Cube:m1(value) end
---@param value Fixed[]
function Cube:m2(value) end
---@param value AssetRef
function Cube:m3(value) end
---@param value ActorRef<Nobody>
function Cube:m4(value) end
---@param value Fixed<Sentry>
function Cube:m5(value) end
---@param value void
function Cube:m6(value) end
---@param value 
function Cube:m7(value) end
---@param value Mood
function Cube:m8(value) end
---@param value Sentry
function Cube:m9(value) end

return Cube
--# expected
-- Cube.lua:3:17: number is not an epok-lua type name
--   write Fixed
-- Cube.lua:5:17: fixed is not an epok-lua type name
--   did you mean `Fixed`?
-- Cube.lua:7:17: Fixed[] is not an epok-lua type name
--   did you mean `Fixed`?
--   profile 2 accepts this: set `lua_profile = 2` in [package.metadata.psx]
-- Cube.lua:9:17: AssetRef is not an epok-lua type name
--   write AssetRef<Kind> or ClassRef<Base>
-- Cube.lua:11:26: Unknown class Nobody
--   `cargo xtask inspect` lists the classes, and the reference page the functions
-- Cube.lua:13:17: Fixed<Sentry> is not an epok-lua type name
--   write Bool, Int32, UInt32, Fixed or a reference such as ActorRef<Class>
-- Cube.lua:15:17: A parameter cannot be void
--   give its type, or remove it
-- Cube.lua:17:16: This annotation needs a type name
--   such as Fixed
-- Cube.lua:19:17: Mood is not an epok-lua type name
--   profile 2 accepts this: set `lua_profile = 2` in [package.metadata.psx]
-- Cube.lua:21:17: Sentry is not an epok-lua type name
--   profile 2 accepts this: set `lua_profile = 2` in [package.metadata.psx]
