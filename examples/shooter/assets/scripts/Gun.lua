--- The player's gun. It aims by itself at the nearest enemy ahead.
---@class Gun : epok.ActorComponent
local Gun = epok.ActorComponent:extend()

Gun.range = 12.0
--- The cosine of the widest angle at which it aims.
Gun.cone = 0.88
Gun.target = epok.Hidden(epok.ActorRef(Enemy))

---@async
function Gun:begin_play()
    epok.timer.every(0.1, "aim")
    while true do
        epok.wait_until(epok.input.held(epok.Button.Square) or epok.input.held(epok.Button.R2))
        self:fire()
        epok.wait(0.15)
    end
end

function Gun:aim()
    local forward = epok.forward(epok.owner())
    local nearest = self.range
    self.target = nil
    for enemy in epok.actors("Enemy") do
        local offset = enemy.position - self.position
        local distance = epok.math.length(offset)
        if distance < nearest and epok.math.dot(offset, forward) > distance * self.cone then
            self.target = enemy
            nearest = distance
        end
    end
end

function Gun:fire()
    local player = epok.owner()
    local muzzle = self.position + epok.right(player) * 0.55 + epok.Vector3(0, 0.4, 0)
    local bullet = epok.spawn("Bullet", muzzle)
    if epok.is_valid(self.target) then
        epok.look_at(bullet, self.target.position)
    else
        bullet.rotation = self.rotation
    end
end

return Gun
