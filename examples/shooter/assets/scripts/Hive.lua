--- Breeds enemies until it is destroyed.
---@class Hive : Enemy
local Hive = Enemy:extend()

--- All hives rest while this many enemies, themselves included, are alive.
Hive.CROWD = epok.Const(7)

Hive.brood = epok.ClassRef(Enemy)
Hive.breed_seconds = 3.0

---@async
function Hive:begin_play()
    Hive.super.begin_play(self)
    epok.wait(epok.math.random(0.5, 1.5))
    while true do
        if epok.count("Enemy") < Hive.CROWD then
            epok.spawn_class(self.brood, self.position)
        end
        epok.wait(self.breed_seconds)
    end
end

function Hive:tick(delta_seconds)
    self.rotation.y = self.rotation.y + 45.0 * delta_seconds
end

---@override
function Hive:die()
    Hive.super.die(self)
    epok.spawn("Repair", self.position)
    epok.events.send("hive_died")
end

return Hive
