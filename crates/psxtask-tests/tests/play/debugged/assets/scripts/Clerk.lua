---@class Clerk : epok.Actor3D
local Clerk = epok.Actor3D:extend()

Clerk.Item = epok.Record({ name = "", count = 0 })
Clerk.item = Clerk.Item()
Clerk.ticks = 0
Clerk.total = 0
Clerk.laps = 0

---@async
function Clerk:begin_play()
    local lap = 10 -- first
    epok.wait_ticks(5) -- wait
    self.laps = lap + 1 -- resumed
    epok.wait_ticks(100000)
    self.laps = lap
end

function Clerk:tick(delta_seconds)
    self.ticks = self.ticks + 1 -- count
    -- nothing
    if epok.input.pressed(epok.Button.Cross) then -- test
        local offset = epok.Vector3(0.5, 0, 0)
        local sum = self:add(self.ticks) -- call
        self.position = self.position + offset -- move
        self.total = sum -- store
    elseif epok.input.pressed(epok.Button.Triangle) then -- otherwise
        local coin = epok.spawn("Coin")
        coin.worth = 5 -- queued
    end
end

---@param amount Int32
---@return Int32
function Clerk:add(amount)
    local parts = epok.Array(3, 0) -- callee
    for index = 1, 3 do -- loop
        parts[index] = amount * index -- body
    end
    return self.total + parts[1] + parts[2] + parts[3] -- result
end

return Clerk
