--# profile 2
--# Cube.lua
local Cube = epok.Actor3D:extend()
Cube.on = true

---@async
---@return Int32
function Cube:ask() return epok.wait_event("answer") end

function Cube:plain()
    epok.wait(1.0)
    local answer = self:ask()
end

---@async
function Cube:tick(dt) end

---@async
function Cube.alone() end

---@async
---@param values Int32[]
function Cube:keeps(values) end

---@async
function Cube:begin_play()
    epok.start(self:plain())
    epok.start(epok.wait(1.0))
    epok.cancel("plain")
    epok.tween(self, "on", 1, 1.0)
    epok.tween(self, "position.w", 1, 1.0)
    epok.tween(self, "position", 1, 1.0)
end

return Cube
--# Heir.lua
local Heir = Cube:extend()

---@override
function Heir:ask() return 1 end

return Heir
--# expected
-- Cube.lua:9:5: plain is not async, so it cannot wait
--   write `---@async` above it
-- Cube.lua:10:20: plain is not async, so it cannot wait for ask's result
--   write `---@async` above it
-- Cube.lua:14:15: tick cannot be async: its caller cannot wait
--   wait in another method, which this one starts
-- Cube.lua:17:15: alone cannot be async: it has no object to keep its run
--   make it a method, with a colon
-- Cube.lua:21:15: keeps may outlive its caller's array
--   state the array's length, as in Int32[8], to take a copy
-- Cube.lua:25:16: epok.start takes a call of an async method
--   this one never waits, so call it by itself
-- Cube.lua:26:16: epok.start takes a call of an async method
--   this one only waits; do so in an async method, and start that
-- Cube.lua:27:17: plain is not async, so it has no run
--   a timer is stopped with epok.timer.cancel
-- Cube.lua:28:22: on cannot be tweened
--   a tween changes a property that is a Fixed, an Int32 or a vector
-- Cube.lua:29:22: Vector3 has no component w
--   a Vector2 has x and y, and a Vector3 also z
-- Cube.lua:30:34: Expected Vector3, found a number
--   no value changes its type by itself
-- Heir.lua:4:15: ask is async in Cube
--   an override agrees with its parent: mark both `---@async`, or neither
