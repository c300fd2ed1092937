---@class Player : epok.Actor3D
local Player = epok.Actor3D:extend()

Player.jingle = epok.AssetRef("Music")
Player.effect = epok.AssetRef("AudioClip")
Player.ticks = 0

function Player:tick(delta_seconds)
    self.ticks = self.ticks + 1
    self.position.x = self.position.x + delta_seconds
    if self.ticks == 30 then
        for i = 1, 24 do
            epok.audio.play(self.effect, 0.04, 1.0)
        end
    elseif self.ticks == 120 then
        epok.music.pause()
    elseif self.ticks == 150 then
        epok.music.resume()
        epok.music.set_volume(0.5)
    elseif self.ticks == 200 then
        epok.music.play_once(self.jingle)
    end
end

return Player
