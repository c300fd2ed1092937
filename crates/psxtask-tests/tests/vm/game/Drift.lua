local Drift = epok.ActorComponent:extend()

function Drift:tick(delta_seconds)
    self.position.y = self.position.y + 1
    self.rotation.z = self.position.y * 10
    self.scale.x = self.scale.x * 2
end

return Drift
