--- The stick or the D-pad runs, Square strikes, Cross uses, and L1 and R1 turn the camera.
---@class Hero : Fighter
local Hero = Fighter:extend()

---@enum Hero.State
Hero.State = { Free = 0, Striking = 1, Reeling = 2, Occupied = 3 }
Hero.FULL_HEALTH = epok.Const(5)
--- The collision layer of what can be used.
Hero.USABLE = epok.Const(epok.UInt32(8))

--- Metres a second.
Hero.speed = 4.5
Hero.camera = epok.ComponentRef(epok.FollowCamera)
Hero.state = epok.Hidden(Hero.State.Free)
Hero.nearby = epok.Hidden(epok.ActorRef(Usable))

function Hero:begin_play()
    self.health = epok.store.get("health", Hero.FULL_HEALTH)
    self.position = epok.store.get("position", self.position)
end

function Hero:tick(delta_seconds)
    local turn = epok.input.axis(epok.Axis.RightX, epok.Button.L1, epok.Button.R1)
    self.camera.yaw = self.camera.yaw - 120.0 * turn * delta_seconds
    self.nearby = nil
    if self.state ~= Hero.State.Free then
        self:run(epok.Vector2(0, 0))
        return
    end

    local stick = epok.Vector2(
        epok.input.axis(epok.Axis.LeftX, epok.Button.Left, epok.Button.Right),
        epok.input.axis(epok.Axis.LeftY, epok.Button.Up, epok.Button.Down)
    )
    local tilt = epok.math.length(stick)
    local way = epok.math.rotate(stick / epok.math.max(tilt, 1.0), -self.camera.yaw)
    self:run(way)
    if tilt > 0.0 then
        local heading = epok.math.atan2(-way.x, -way.y)
        self.rotation.y = epok.math.turn_toward(self.rotation.y, heading, 900.0 * delta_seconds)
        self:animator():play("Run", 0.1)
    else
        self:animator():play("Idle", 0.2)
    end

    self.nearby = epok.cast(epok.physics.nearest(self.position, 1.2, Hero.USABLE), "Usable")
    if epok.input.pressed(epok.Button.Square) then
        self:strike()
    elseif epok.input.pressed(epok.Button.Cross) and epok.is_valid(self.nearby) then
        self:use(self.nearby)
    end
end

---@param way Vector2
function Hero:run(way)
    local body = epok.component(self, "epok.Body3D")
    body.velocity = epok.Vector3(way.x * self.speed, body.velocity.y, way.y * self.speed)
end

---@async
function Hero:strike()
    self.state = Hero.State.Striking
    epok.audio.play(self.swing_sound)
    local swing = self:animator():play_once("Attack", 0.05)
    epok.wait_marker(swing, "blow")
    for enemy in epok.actors("Enemy") do
        if self:can_strike(enemy) then
            epok.start(enemy:hurt())
        end
    end
    epok.wait_end(swing)
    self.state = Hero.State.Free
end

---@async
---@param thing Usable
function Hero:use(thing)
    self.state = Hero.State.Occupied
    self:face(thing)
    self:animator():play("Idle", 0.2)
    thing:use(self)
    epok.wait_ticks(1) -- past the press of Cross that ended it
    self.state = Hero.State.Free
end

---@async
function Hero:cheer()
    self.rotation.y = self.camera.yaw + 180.0
    epok.wait_end(self:animator():play_once("Cheer", 0.1))
end

---@async
function Hero:hurt()
    if self.state == Hero.State.Reeling or self.state == Hero.State.Occupied then
        return
    end
    epok.cancel("strike")
    self.state = Hero.State.Reeling
    self:wound()
    epok.input.rumble(0.7, 0.2)
    if self.health > 0 then
        epok.wait_end(self:animator():play_once("Hurt", 0.05))
        self.state = Hero.State.Free
    else
        epok.wait_end(self:animator():play_once("Fall", 0.05))
        epok.wait_end(epok.screen.fade(1.0, 1.0))
        epok.request_scene("title")
    end
end

return Hero
