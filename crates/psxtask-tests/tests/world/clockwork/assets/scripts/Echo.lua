--- Answers an event by sending it again.
local Echo = epok.Actor3D:extend()

Echo.heard = 0

function Echo:begin_play()
    epok.events.listen("call", "answer")
end

function Echo:answer()
    self.heard = self.heard + 1
    epok.events.send("call")
end

return Echo
