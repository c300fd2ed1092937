--- Anything that bullets can hurt.
---@class Fighter : epok.Actor3D
local Fighter = epok.Actor3D:extend()

Fighter.health = 1
Fighter.hurt_sound = epok.AssetRef("AudioClip", "assets/sounds/hit.wav")
Fighter.death_sound = epok.AssetRef("AudioClip", "assets/sounds/pop.wav")
Fighter.death_effect = epok.AssetRef("ParticleEffect", "assets/effects/pop.toml")

function Fighter:hurt()
    self.health = self.health - 1
    if self.health == 0 then
        self:die()
    else
        epok.audio.play(self.hurt_sound)
        self:flash()
    end
end

function Fighter:die()
    epok.audio.play(self.death_sound)
    epok.play_effect(self.death_effect, self.position)
    self:destroy()
end

---@async
function Fighter:flash()
    local mesh = epok.component(self, "epok.MeshComponent")
    mesh.color = epok.Vector3(4, 3, 3)
    epok.wait(0.05)
    mesh.color = epok.Vector3(1, 1, 1)
end

return Fighter
