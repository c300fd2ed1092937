---@class Top : epok.Actor3D
local Top = epok.Actor3D:extend()

function Top:tick(delta_seconds)
    self.rotation.y = self.rotation.y + 701.0
    self.rotation.z = self.rotation.z - 701.0
    if epok.time.ticks() < 4 then
        epok.play_sequence(self)
        epok.play_audio(self)
        epok.play_effect(self)
        epok.set_text(self, "lost")
    end
end

return Top
