--- What the hero and the enemies share.
---@class Fighter : epok.Actor3D
local Fighter = epok.Actor3D:extend()

Fighter.health = 1
--- How far its blows reach, in metres.
Fighter.reach = 1.9
Fighter.hurt_sound = epok.AssetRef("AudioClip", "assets/sounds/hit.ogg")
Fighter.swing_sound = epok.AssetRef("AudioClip", "assets/sounds/swing.ogg")
Fighter.sparks = epok.AssetRef("ParticleEffect", "assets/effects/sparks.toml")

---@return epok.AnimatorComponent
function Fighter:animator()
    return epok.component(self, "epok.AnimatorComponent")
end

---@param other ActorRef
function Fighter:face(other)
    epok.look_at(self, epok.Vector3(other.position.x, self.position.y, other.position.z))
end

---@param other Fighter
---@return Bool
function Fighter:can_strike(other)
    local way = other.position - self.position
    return other.health > 0
        and epok.math.length(way) < self.reach
        and epok.math.dot(way, epok.forward(self)) > 0.0
end

function Fighter:wound()
    self.health = self.health - 1
    epok.audio.play_at(self.hurt_sound, self.position)
    epok.play_effect(self.sparks, self.position + epok.Vector3(0, 0.9, 0))
end

return Fighter
