local Beacon = Blinker:extend()

Beacon.laps = 100

---@override
function Beacon:worth()
    return Beacon.super.worth(self) + 10
end

---@async
---@return Int32
function Beacon:later()
    epok.wait_ticks(3)
    return self:worth()
end

return Beacon
