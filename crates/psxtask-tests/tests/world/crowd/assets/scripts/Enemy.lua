---@class Enemy : epok.Actor3D
local Enemy = epok.Actor3D:extend()

Enemy.attacks = 0

function Enemy:wind_up()
    epok.timer.after(0.1, "attack")
end

function Enemy:attack() end

return Enemy
