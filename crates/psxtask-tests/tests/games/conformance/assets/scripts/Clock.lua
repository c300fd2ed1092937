---@class Clock : Check
local Clock = Check:extend()

Clock.ticks = 0
Clock.elapsed = 0.0

function Clock:tick(delta_seconds)
    self.ticks = self.ticks + 1
    self.elapsed = self.elapsed + delta_seconds
    self:same_raw(self.elapsed, 4096 * self.ticks / 60)
    if self.ticks == 60 then
        self:finish()
        self:set_wants_tick(false)
    end
    self:holds(self.ticks <= 60)
end

return Clock
