---@class Hero : epok.Actor3D
local Hero = epok.Actor3D:extend()

---@enum Hero.Mood
Hero.Mood = { Calm = 0, Bold = 1 }

Hero.score = 0
Hero.lives = 3
Hero.speed = 2.0
Hero.mood = Hero.Mood.Calm
Hero.coin = epok.ActorRef()
Hero.lamp = epok.ActorRef()
Hero.last_shot = epok.ActorRef()
Hero.leaning = 0.0

function Hero:begin_play()
    self.lives = 5
    epok.spawn("Shot")
end

function Hero:tick(delta_seconds)
    self.leaning = self.leaning + epok.input.axis(epok.Axis.LeftX)
    if epok.input.held(epok.Button.Right) then
        self.position.x = epok.math.min(self.position.x + self.speed * delta_seconds, 1.5)
    end
    if epok.input.released(epok.Button.Right) then
        epok.log("let go at ", self.position.x)
    end
    if epok.input.pressed(epok.Button.Cross) then
        self.score = self.score + 1
        epok.log("scored ", self.score)
    end
    if epok.input.pressed(epok.Button.Circle) then
        self:rampage()
    end
    if epok.input.pressed(epok.Button.Start) then
        epok.store.set_int("keys", 7)
        epok.request_scene("cave")
    end
end

function Hero:rampage()
    self.lives = 3
    self.mood = Hero.Mood.Bold
    self.coin:destroy()
    self.lamp:set_active(false)
    local shot = epok.spawn("Shot", epok.Vector3(4, 5, 6))
    shot.power = 9
    self.last_shot = shot
end

return Hero
