--- Walks between its post and the end of its beat, and hunts the hero when he is near.
---@class Enemy : Fighter
local Enemy = Fighter:extend()

---@enum Enemy.State
Enemy.State = { Idle = 0, Patrolling = 1, Hunting = 2, Reeling = 3 }

--- The other end of its patrol.
Enemy.beat = epok.Vector3(0, 0, 0)
--- How far it sees, in metres.
Enemy.sight = 5.0
Enemy.hunting_speed = 2.0
Enemy.smoke = epok.AssetRef("ParticleEffect", "assets/effects/smoke.toml")
Enemy.vanish_sound = epok.AssetRef("AudioClip", "assets/sounds/poof.ogg")
Enemy.post = epok.Hidden(epok.Vector3(0, 0, 0))
Enemy.state = epok.Hidden(Enemy.State.Idle)

function Enemy:begin_play()
    self.post = self.position
    epok.timer.every(0.25, "look")
end

---@return epok.NavigationAgent
function Enemy:agent()
    return epok.component(self, "epok.NavigationAgent")
end

function Enemy:look()
    local hero = epok.find("Hero")
    local distance = epok.math.distance(hero.position, self.position)
    local is_prey = hero.health > 0 and hero.state ~= Hero.State.Occupied
    if self.state == Enemy.State.Hunting then
        if not is_prey or distance > 1.5 * self.sight then
            self:patrol()
        end
    elseif self.state ~= Enemy.State.Reeling and is_prey and distance < self.sight then
        self:hunt(hero)
    elseif self.state == Enemy.State.Idle then
        self:patrol()
    end
end

---@async
function Enemy:patrol()
    epok.cancel("hunt")
    self.state = Enemy.State.Patrolling
    self:agent().speed = 1.2
    while true do
        self:walk_to(self.beat)
        self:walk_to(self.post)
    end
end

---@async
---@param point Vector3
function Enemy:walk_to(point)
    self:animator():play("Walk", 0.2)
    self:agent():move_to(point)
    self:animator():play("Idle", 0.2)
    epok.wait(1.0)
end

---@async
---@param hero Hero
function Enemy:hunt(hero)
    epok.cancel("patrol")
    self.state = Enemy.State.Hunting
    self:agent().speed = self.hunting_speed
    while true do
        self:animator():play("Walk", 0.1)
        if self:agent():chase(hero) then
            self:face(hero)
            local swing = self:animator():play_once("Attack", 0.1)
            epok.wait_marker(swing, "blow")
            epok.audio.play_at(self.swing_sound, self.position)
            if self:can_strike(hero) then
                epok.start(hero:hurt())
            end
            epok.wait_end(swing)
        end
    end
end

---@async
function Enemy:hurt()
    epok.cancel("patrol")
    epok.cancel("hunt")
    self:agent():stop()
    self.state = Enemy.State.Reeling
    self:wound()
    if self.health > 0 then
        epok.wait_end(self:animator():play_once("Hurt", 0.05))
        self.state = Enemy.State.Idle
    else
        self:collapse()
        epok.wait_end(self:animator():play_once("Fall", 0.05))
        epok.play_effect(self.smoke, self.position)
        epok.audio.play_at(self.vanish_sound, self.position)
        self:destroy()
    end
end

function Enemy:collapse()
    epok.component(self, "epok.BoxCollider").solid = false
end

return Enemy
