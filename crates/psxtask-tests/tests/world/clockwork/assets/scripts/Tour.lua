local Tour = epok.SceneScriptActor:extend()

Tour.player = epok.ActorRef(epok.Actor3D)
Tour.awake = epok.ActorRef(epok.Actor3D)
Tour.asleep = epok.ActorRef(epok.Actor3D)
Tour.label = epok.ActorRef()
Tour.kind = epok.ClassRef(Echo)
Tour.spawned = epok.ActorRef(epok.Actor3D)
Tour.effect = epok.EffectHandle()
Tour.sequence = epok.SequenceHandle()
Tour.ticks = 0

function Tour:begin_play()
    self:set_ticks_when_paused(true)
    self:calculate()
    epok.log(epok.input.axis(epok.Axis.LeftX, epok.Button.Left, epok.Button.Right), " ",
        epok.input.axis(epok.Axis.LeftY, epok.Button.Up, epok.Button.Down), " ",
        epok.input.axis(epok.Axis.LeftX, epok.Button.Up, epok.Button.Down, 1))
    epok.log(epok.store.get_int("laps", 7), " ", epok.store.get_int("lives", 7))
    epok.set_text(self.label, "Lap ", epok.store.get_int("laps", 0), " in ", 1.5)

    local origin = epok.Vector3(0.0, 0.0, 0.0)
    epok.log(epok.camera.position(), " ", epok.camera.forward(), " ", epok.camera.to_screen(origin), " ",
        epok.camera.sees(origin), " ", epok.camera.sees(epok.Vector3(0.0, 0.0, 20.0)))
    local hit = epok.physics.raycast(epok.Vector3(0.0, 0.0, 2.5), origin)
    epok.log(hit.actor == self.player, " ", hit.distance, " ", hit.normal, " ",
        epok.physics.nearest(epok.Vector3(1.0, 0.0, 0.0), 1.0) == self.player)

    self.spawned = epok.spawn_class(self.kind, epok.Vector3(1.0, 2.0, 3.0))
    epok.log(epok.count("Echo"))
end

function Tour:calculate()
    epok.log(epok.math.abs(-3), " ", epok.math.floor(-1.5), " ", epok.math.clamp(4.0, 0.0, 1.0), " ",
        epok.math.sqrt(25.0), " ", epok.math.lerp(2.0, 4.0, 0.25), " ", epok.math.sin(30.0), " ",
        epok.math.cos(-270.0), " ", epok.math.atan2(2.0, 2.0), " ", epok.math.ease(epok.Ease.In, 0.5), " ",
        epok.math.band(12, 10), " ", epok.math.lshift(-1, 2))
    epok.math.seed(5)
    local first = epok.math.random(1, 1000000)
    epok.math.seed(5)
    epok.log(epok.math.length(epok.Vector2(3.0, 4.0)), " ",
        epok.math.distance(epok.Vector3(0.0, 300000.0, 0.0), epok.Vector3(400000.0, 0.0, 0.0)), " ",
        epok.math.dot(epok.Vector2(1.0, 2.0), epok.Vector2(3.0, 4.0)), " ",
        epok.math.cross(epok.Vector3(1.0, 0.0, 0.0), epok.Vector3(0.0, 1.0, 0.0)), " ",
        epok.math.normalize(epok.Vector2(0.0, -9.0)), " ", epok.math.turn_toward(-160.0, 170.0, 10.0), " ",
        epok.math.random(1, 1000000) == first)
end

function Tour:tick(delta_seconds)
    local sound = epok.component(self.player, "epok.AudioComponent")
    self.ticks = self.ticks + 1
    if self.ticks == 1 then
        epok.log(epok.count("Echo"), " ", self.spawned.position)
        self.spawned:destroy()
        self:play()
    elseif self.ticks == 2 then
        sound:pause()
        epok.pause_effect(self.effect)
        epok.pause_sequence(self.sequence)
    elseif self.ticks == 12 then
        self:log_playing()
        sound:resume()
        epok.resume_effect(self.effect)
        epok.resume_sequence(self.sequence)
    elseif self.ticks == 13 then
        self:log_playing()
    elseif self.ticks == 22 then
        self:log_playing()
        self:play()
        sound:stop()
        epok.stop_effect(self.effect)
        epok.stop_sequence(self.sequence)
    elseif self.ticks == 23 then
        self:log_playing()
        epok.time.set_paused(true)
    elseif self.ticks == 24 then
        self.awake:set_ticks_when_paused(true)
        epok.play_sequence(self.awake)
        epok.play_sequence(self.asleep)
    elseif self.ticks == 54 then
        epok.log(self.awake.position.x, " ", self.asleep.position.x)
        epok.events.send("call")
        epok.log(epok.find("Echo").heard)
    end
end

function Tour:play()
    epok.play_audio(self.player)
    self.effect = epok.play_effect(self.player)
    self.sequence = epok.play_sequence(self.player)
end

function Tour:log_playing()
    epok.log(epok.component(self.player, "epok.AudioComponent"):is_playing(), " ",
        epok.is_effect_playing(self.effect), " ", epok.is_sequence_playing(self.sequence))
end

return Tour
