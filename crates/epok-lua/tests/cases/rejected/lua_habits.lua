--# profile 2
--# Bag.lua
local Bag = epok.Actor3D:extend()
Bag.Kind = { Herb = 0, Key = 1 }
Bag.kind = Bag.Kind.Herb
Bag.stats = { health = 10, magic = 5 }
Bag.item = { name = "Herb", count = 2 }
Bag.counts = { 1, 2 }
Bag.count = 0
function Bag:begin_play()
    print("hello")
    self.position.x = math.sin(1.0)
    self.position.y = math.pi
    table.insert(self.counts, 3)
    wait(2)
    coroutine.yield()
    epok.log(tostring(1))
    self.count = self.stats.health
    self.count = self.kind
    self.kind = self.kind + 1
    self.count = self.count + self.kind
    epok.foo()
end
function Bag:update(dt)
    self.count = dt
    self.cuont = 1
    return missing
end
return Bag
--# expected
-- Bag.lua:5:21: Expected Int32, found Text
--   a table of whole numbers is an enum; for a record, write `epok.Record({ ... })`
-- Bag.lua:9:5: Unknown global function print
--   use epok.log
-- Bag.lua:10:23: Unknown global function math.sin
--   use epok.math.sin, whose angles are in degrees
-- Bag.lua:11:23: Unknown variable math.pi
--   angles are in degrees, so half a turn is 180.0
-- Bag.lua:12:5: Unknown global function table.insert
--   an array has a fixed length: declare `epok.Array(8, value)`, and count the elements in use
-- Bag.lua:13:5: Unknown global function wait
--   write `epok.wait(seconds)`, in a method marked `---@async`
-- Bag.lua:14:5: Unknown global function coroutine.yield
--   mark a method `---@async`, wait in it with epok.wait, and start it with epok.start
-- Bag.lua:15:14: Unknown global function tostring
--   join values to a text with `..`, as in `"Lap " .. self.lap`
-- Bag.lua:16:23: Bag has no property stats
--   Bag.stats is an enum, as any table of whole numbers is
--   for a record, declare `Bag.Fields = epok.Record({ ... })` and `Bag.stats = Bag.Fields()`
-- Bag.lua:17:18: Expected Int32, found Bag.Kind
--   an enum is not a number; `epok.Int32(value)` gives its variant's
-- Bag.lua:18:27: The + operator does not apply to Bag.Kind
--   arithmetic and order are for numbers; `==` and `~=` compare most other values
--   compute with its number, as in `Bag.Kind(epok.Int32(value) + 1)`
-- Bag.lua:19:29: Binary inputs must have exactly the same type
--   these are Int32 and Bag.Kind
--   an enum is not a number; `epok.Int32(value)` gives its variant's
-- Bag.lua:20:5: Unknown global function epok.foo
--   `cargo xtask inspect` lists the classes, and the reference page the functions
-- Bag.lua:22:14: update takes 1 parameter(s) but declares 0 with ---@param
--   write one `---@param name Type` line for each parameter, in order
--   did you mean `tick`?
-- Bag.lua:24:10: Bag has no property cuont
--   did you mean `count`?
-- Bag.lua:25:12: Unknown variable missing
--   there are no global variables; declare a local or a property
