local Alarm = epok.Actor3D:extend()

Alarm.number = 0

function Alarm:begin_play()
    epok.timer.every(0.1, "ring")
    epok.timer.after(0.05, "never")
    epok.timer.cancel("never")
    epok.events.listen("stop", "on_stop")
    epok.events.listen("stop", "on_stop")
    self:set_ticks_when_paused(self.number == 2)
end

function Alarm:ring()
    epok.log("ring ", self.number, " at ", epok.time.ticks())
end

function Alarm:never()
    epok.log("never")
end

function Alarm:on_stop()
    epok.log("stop ", epok.events.value(), " from ", epok.events.sender(), " to ", self.number)
    if self.number == 1 then
        self:destroy()
    else
        epok.events.ignore("stop")
    end
end

return Alarm
