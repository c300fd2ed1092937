---@class Playings : Suite
local Playings = Suite:extend()

Playings.score = 10
Playings.beep = epok.AssetRef("AudioClip", "assets/beep.wav")

---@async
---@param playing epok.SequenceHandle
function Playings:interrupt(playing)
    epok.wait_ticks(2)
    epok.stop_sequence(playing)
end

---@async
function Playings:begin_play()
    local playing = epok.play_sequence(self)
    self:holds(epok.wait_marker(playing, "halfway") and epok.time.ticks() == 15)
    self:holds(not epok.wait_marker(playing, "halfway") and epok.time.ticks() == 30)
    self:holds(epok.wait_end(playing))
    playing = epok.play_sequence(self)
    epok.start(self:interrupt(playing))
    self:holds(not epok.wait_end(playing) and not epok.wait_end(playing) and epok.time.ticks() == 32)

    epok.tween(self, "score", 50, 4 / 60)
    local rise = epok.tween(self, "position.y", 8, 8 / 60, epok.Ease.In)
    epok.wait_ticks(3)
    self:holds(self.score == 30 and self.position.y == 0.5)
    self:holds(epok.wait_end(rise) and epok.time.ticks() == 40 and self.position.y == 8)
    rise = epok.tween(self, "position.y", 0, 1.0)
    local move = epok.tween(self, "position", epok.Vector3(1, 2, 3), 0)
    self:holds(not epok.wait_end(rise) and epok.wait_end(move))
    self:holds(self.position == epok.Vector3(1, 2, 3) and self.score == 50)

    local puff = epok.play_effect(self)
    self:holds(epok.wait_end(puff) and not epok.is_effect_playing(puff) and epok.time.ticks() > 45)
    puff = epok.play_effect(self)
    epok.stop_effect(puff)
    self:holds(not epok.wait_end(puff))

    local began = epok.time.ticks()
    self:holds(epok.wait_end(epok.audio.play(self.beep)))
    self:holds(epok.time.ticks() - began >= 6 and epok.time.ticks() - began <= 9)
    local sound = epok.audio.play(self.beep)
    epok.audio.stop_all()
    self:holds(not epok.wait_end(sound))
    self.finished = true
end

return Playings
