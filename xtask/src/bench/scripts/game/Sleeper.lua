local Sleeper = epok.Actor3D:extend()

Sleeper.count = 0

---@async
---@param ticks Int32
function Sleeper:nap(ticks)
    while true do
        epok.wait_ticks(ticks)
        self.count = self.count + 1
    end
end

---@param seconds Fixed
function Sleeper:set_alarm(seconds) epok.timer.every(seconds, "ring") end

function Sleeper:ring() self.count = self.count + 1 end

function Sleeper:rest()
    epok.cancel("nap")
    epok.cancel("doze")
    epok.timer.cancel("ring")
    self.count = 0
end

--- A copy of `nap`, which lies in other lines of the instruction cache.
---@async
---@param ticks Int32
function Sleeper:doze(ticks)
    while true do
        epok.wait_ticks(ticks)
        self.count = self.count + 1
    end
end

return Sleeper
