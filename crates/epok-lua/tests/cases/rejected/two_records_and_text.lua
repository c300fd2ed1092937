--# profile 2
--# Cube.lua
local Cube = epok.Actor3D:extend()
local Kind = { Herb = 0 }
local LOOP = LOOP + 1
Cube.Item = epok.Record({ name = "", owner = epok.ActorRef() })
Cube.Empty = epok.Record({})
Cube.exit = epok.SceneRef("cavern")
Cube.speed = 1.0

function Cube.alone() epok.timer.after(1.0, "destroy") self:destroy() end

---@param values Int32[]
function Cube:misuse(values)
    local copy = values
    local item = Cube.Item({ nmae = "Herb" })
    local loose = { name = "Herb" }
    local joined = "by " .. self
    local grown = epok.Array(#values, 0)
    epok.store.set("item", Cube.Item())
    epok.log(epok.Button(99))
    self:alone()
    self:misuse({ 1.5 })
end

function Cube:hoard()
    local a = epok.Array(3000, 0)
    local b = a
end

return Cube
--# Heir.lua
local Heir = Cube:extend()
Heir.speed = true
return Heir
--# expected
-- Cube.lua:2:1: An enum or a record belongs to its class
--   declare it as `Cube.Kind = ...`
-- Cube.lua:3:14: A property is a literal default or an epok value constructor such as epok.UInt32(0) or epok.Vector3(0.0, 0.0, 0.0)
--   compute anything else in `begin_play`
-- Cube.lua:5:6: A record has from 1 to 1024 fields
--   as in epok.Record({ name = "", count = 0 })
-- Cube.lua:6:27: Unknown scene cavern
--   did you mean `cave`?
-- Cube.lua:9:23: epok.timer.after needs the object that calls it
--   call it from a method, which is declared with a colon
-- Cube.lua:9:56: alone has no `self`
--   write `function Cube:alone`, with a colon
-- Cube.lua:13:18: An array of any length is only a parameter
--   index it or pass it on; one with a length, such as Int32[8], is a value
-- Cube.lua:14:30: Cube.Item has no field nmae
--   did you mean `name`?
-- Cube.lua:15:19: A table with keys needs a record's type
--   declare `Cube.Item = epok.Record({ ... })`, and write `Cube.Item({ ... })`
-- Cube.lua:16:29: A reference cannot be joined to a text
--   epok.name(actor) gives an actor's name
-- Cube.lua:17:30: An array's length is a constant
--   give it the most that it needs, and count the elements in use
-- Cube.lua:18:28: Cube.Item is or holds a reference
--   this function takes any other value; pass a name or a number in its place
-- Cube.lua:19:26: epok.Button has no variant numbered 99
--   write the number that a variant is declared with
-- Cube.lua:20:10: alone has no `self`
--   call it as `Cube.alone(...)`
-- Cube.lua:21:19: Expected Int32, found a decimal literal
--   a decimal literal is Fixed; write an integer
-- Cube.lua:24:15: A method declares or computes at most 16384 bytes of arrays
--   keep some in properties, and pass them as `Type[]`
-- Heir.lua:2:14: Expected Fixed, found Bool
--   speed is inherited, and only its default can change
