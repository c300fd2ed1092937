---@class Worker : epok.Actor2D
local Worker = epok.Actor2D:extend()

Worker.number = 0
Worker.ticks = 0

function Worker:begin_play()
    epok.events.listen("beat", "on_beat")
    epok.timer.every(0.1, "work")
end

function Worker:tick(delta_seconds)
    self.ticks = self.ticks + 1
    self:set_wants_tick(self.ticks < 4)
end

function Worker:work()
    epok.log("work ", self.number, " ", self.ticks)
    if self.number == 2 then
        epok.timer.cancel("work")
        epok.events.ignore("beat")
    elseif self.number == 1 then
        -- From now on it hears last.
        epok.events.ignore("beat")
        epok.events.listen("beat", "on_beat")
    end
end

function Worker:on_beat()
    epok.log("beat ", self.number, " ", epok.events.value())
end

return Worker
