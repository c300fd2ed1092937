---@class Captain : Sentry
local Captain = Sentry:extend()

Captain.was_alert = false
Captain.seen = Report()

function Captain:begin_play()
    Captain.super.begin_play(self)
    self.was_alert = self.mood == Mood.Alert
    self.hitbox.radius = 2.0
    self.partner:wound()
    self:wound(30.0)
    self.seen = self:report()
end

---@override
function Captain:defeated(where)
    return dice.twice(Captain.super.defeated(self, where))
end

return Captain
