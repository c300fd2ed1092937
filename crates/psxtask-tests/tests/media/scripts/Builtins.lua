---@class Builtins : epok.Actor3D
local Builtins = epok.Actor3D:extend()

Builtins.speaker = epok.ActorRef()
Builtins.other_clip = epok.AssetRef("AudioClip")
Builtins.ticks = 0

function Builtins:tick(delta_seconds)
    self.ticks = self.ticks + 1
    if self.ticks == 31 then
        epok.play_audio(self.speaker)
    elseif self.ticks == 46 then
        epok.stop_audio(self.speaker)
    elseif self.ticks == 51 then
        epok.set_audio_clip(self.speaker, self.other_clip)
        epok.play_audio(self.speaker)
    elseif self.ticks == 61 then
        epok.stop_audio(self.speaker)
        -- This actor's own one-shot must outlive it.
        epok.play_audio(self.ref)
        self:destroy()
    end
end

return Builtins
