---@class Playback : epok.SceneScriptActor
local Playback = epok.SceneScriptActor:extend()

Playback.paused = epok.ActorRef()
Playback.sustained = epok.ActorRef()
Playback.humming = epok.ActorRef()
Playback.quiet = epok.AssetRef("AudioClip")
Playback.ticks = 0
Playback.ticks_playing = 0
Playback.dropped = epok.UInt32(0)

function Playback:tick(delta_seconds)
    self.ticks = self.ticks + 1
    local paused = epok.component(self.paused, "epok.AudioComponent")
    if paused:is_playing() then
        self.ticks_playing = self.ticks_playing + 1
    end

    if self.ticks == 11 then
        paused:pause()
        self.humming:set_active(false)
    elseif self.ticks == 21 then
        paused:resume()
        self.humming:set_active(true)
    elseif self.ticks == 41 then
        epok.audio.pause_all()
    elseif self.ticks == 51 then
        epok.audio.resume_all()
    elseif self.ticks == 53 then
        local sustained = epok.component(self.sustained, "epok.AudioComponent")
        sustained.looping = false
    elseif self.ticks == 61 then
        self.humming:destroy()
    elseif self.ticks == 81 then
        for i = 1, 30 do
            epok.audio.play(self.quiet, 0.04, 1.0)
        end
        self.dropped = epok.audio.dropped_sounds()
    elseif self.ticks == 91 then
        epok.audio.stop_all()
    end
end

return Playback
