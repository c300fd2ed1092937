---@class Score : epok.UIActor
local Score = epok.UIActor:extend()

Score.gems = 0
Score.icon = epok.ActorRef(epok.UIActor)
Score.crown = epok.AssetRef("Texture", "assets/textures/crown.tim")
Score.theme = epok.AssetRef("AudioClip", "assets/sounds/theme.ogg")
Score.fanfare = epok.AssetRef("AudioClip", "assets/sounds/fanfare.mp3")

function Score:add()
    self.gems = self.gems + 1
    local label = epok.component(self.ref, "epok.TextComponent")
    label.number = self.gems
    if self.gems == 6 then
        self:celebrate()
    end
end

---@async
function Score:celebrate()
    epok.set_texture(self.icon, self.crown)
    self:change_tune(self.fanfare, false)
    epok.wait(2.0)
    self:change_tune(self.theme, true)
end

---@param clip AssetRef<AudioClip>
---@param looping Bool
function Score:change_tune(clip, looping)
    local audio = epok.component(self.ref, "epok.AudioComponent")
    epok.stop_audio(audio)
    epok.set_audio_clip(audio, clip)
    audio.looping = looping
    epok.play_audio(audio)
end

return Score
