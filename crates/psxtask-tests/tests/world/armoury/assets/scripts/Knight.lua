local Knight = epok.Actor3D:extend()
Knight.weapon = epok.ActorRef(Sword)
Knight.drops = false

function Knight:end_play(end_play_reason)
    if self.drops then
        epok.break_off(self.weapon)
    end
end

return Knight
