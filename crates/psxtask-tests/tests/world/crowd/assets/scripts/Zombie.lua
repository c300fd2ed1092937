---@class Zombie : Enemy
local Zombie = Enemy:extend()

function Zombie:tick(delta_seconds)
    if epok.time.ticks() == 10 then
        self:wind_up()
        epok.timer.cancel("attack")
    elseif epok.time.ticks() == 20 then
        self:wind_up()
        epok.timer.after(0.2, "attack")
    end
end

---@override
function Zombie:attack()
    self.attacks = self.attacks * 100 + epok.time.ticks()
end

return Zombie
