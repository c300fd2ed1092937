--- The player: runs, jumps and gets hurt.
---@class Fox : epok.Actor2D
local Fox = epok.Actor2D:extend()

--- In pixels a second.
Fox.TOP_SPEED = epok.Const(126.0)
Fox.JUMP_SPEED = epok.Const(320.0)
Fox.ACCELERATION = epok.Const(900.0)
--- A jump counts this many ticks before landing, and after running off a ledge.
Fox.GRACE_TICKS = epok.Const(6)

Fox.hearts = 3
Fox.score = 0
Fox.jump_sound = epok.AssetRef("AudioClip", "assets/sounds/jump.wav")
Fox.hurt_sound = epok.AssetRef("AudioClip", "assets/sounds/hit.wav")
Fox.body = epok.ComponentRef(epok.Body2D)
Fox.sprite = epok.ComponentRef(epok.SpriteComponent)
Fox.camera = epok.ComponentRef(epok.Camera2DComponent)

--- False once the level is won or lost.
Fox.playing = epok.Hidden(true)
Fox.stunned = epok.Hidden(false)
Fox.invulnerable = epok.Hidden(false)
--- Where a fall puts the fox back.
Fox.last_landing = epok.Hidden(epok.Vector2(0, 0))
Fox.ticks_in_air = epok.Hidden(0)
Fox.ticks_since_press = epok.Hidden(100)

function Fox:begin_play()
    self.last_landing = self.position
end

function Fox:tick(delta_seconds)
    self:note_landing()
    if not self.playing or self.stunned then
        self:run(0, delta_seconds / 3)
    else
        self:run(self:steering(), delta_seconds)
        self:jump()
    end
    self:animate()
    self:stay_in_level()
end

function Fox:note_landing()
    if not self.body.grounded then
        self.ticks_in_air = self.ticks_in_air + 1
    elseif self.ticks_in_air > 0 then
        self.ticks_in_air = 0
        self.last_landing = self.position
        epok.play_effect(self)
    end
end

--- From -1 for left to 1 for right.
---@return Fixed
function Fox:steering()
    if epok.input.held(epok.Button.Left) then
        return -1
    elseif epok.input.held(epok.Button.Right) then
        return 1
    end
    return epok.input.axis(epok.Axis.LeftX)
end

---@param direction Fixed
---@param seconds Fixed
function Fox:run(direction, seconds)
    local speed = self.body.velocity.x
    local step = Fox.ACCELERATION * seconds
    self.body.velocity.x = epok.math.clamp(direction * Fox.TOP_SPEED, speed - step, speed + step)
    if direction ~= 0 then
        self.sprite.flip_x = direction < 0
    end
end

function Fox:jump()
    self.ticks_since_press = self.ticks_since_press + 1
    if epok.input.pressed(epok.Button.Cross) then
        self.ticks_since_press = 0
    end
    if self.ticks_since_press < Fox.GRACE_TICKS and self.ticks_in_air < Fox.GRACE_TICKS then
        self:launch(Fox.JUMP_SPEED)
        epok.audio.play(self.jump_sound)
    end
    -- Letting go cuts a jump short, but not a spring's.
    local rising = -self.body.velocity.y
    if epok.input.released(epok.Button.Cross) and rising > 0 and rising <= Fox.JUMP_SPEED then
        self.body.velocity.y = -rising / 2
    end
end

function Fox:animate()
    if self.stunned or self.hearts == 0 then
        self.sprite:show_frame(8)
    elseif self.ticks_in_air > 0 and self.body.velocity.y < 0 then
        self.sprite:show_frame(6)
    elseif self.ticks_in_air > 0 then
        self.sprite:show_frame(7)
    elseif self.body.velocity.x ~= 0 then
        self.sprite:play(2, 4, 12)
    else
        self.sprite:play(0, 2, 2)
    end
    self.sprite.visible = not self.invulnerable or epok.time.ticks() % 8 < 5
end

function Fox:stay_in_level()
    local corner = self.camera.limit_max
    self.position.x = epok.math.clamp(self.position.x, 6.0, corner.x - 6)
    if self.position.y > corner.y + 12 then
        self.invulnerable = false
        self:hurt()
        self.position = self.last_landing
        self.body.velocity = epok.Vector2(0, 0)
        epok.physics.teleport(self)
    end
end

---@param speed Fixed
function Fox:launch(speed)
    self.body.velocity.y = -speed
    self.ticks_in_air = Fox.GRACE_TICKS
end

function Fox:hurt()
    if self.invulnerable or not self.playing then
        return
    end
    self.hearts = self.hearts - 1
    self.body.velocity.x = -self.body.velocity.x / 2
    self:launch(200)
    epok.audio.play(self.hurt_sound)
    if self.hearts == 0 then
        epok.events.send("lost")
    else
        self:recover()
    end
end

---@async
function Fox:recover()
    self.stunned = true
    self.invulnerable = true
    epok.wait(0.4)
    self.stunned = false
    epok.wait(1.1)
    self.invulnerable = false
end

return Fox
