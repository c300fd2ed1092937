---@class Child : Check
local Child = Check:extend()

-- Notes 1 for begin_play, 2 for on_enable, its digit for tick, 3 for on_disable and 4 for end_play.
Child.digit = 9
Child.life = 2

function Child:begin_play() self:note(1) end
function Child:on_enable() self:note(2) end
function Child:on_disable() self:note(3) end

function Child:tick(delta_seconds)
    self:note(self.digit)
    self.life = self.life - 1
    if self.life == 0 then
        self:destroy()
        self:holds(epok.is_valid(self.ref))
    end
end

function Child:end_play(end_play_reason)
    self:note(4)
    self:holds(end_play_reason == 0)
end

return Child
