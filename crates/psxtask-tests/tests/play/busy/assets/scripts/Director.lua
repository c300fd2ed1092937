---@class Director : epok.Actor2D
local Director = epok.Actor2D:extend()

Director.label = epok.ActorRef()
Director.camera = epok.ActorRef()
Director.speaker = epok.ComponentRef(epok.AudioComponent)
Director.sequence = epok.SequenceHandle()
Director.effect = epok.EffectHandle()
Director.seconds = 0.0

function Director:begin_play()
    self.speaker = epok.component(self, "AudioComponent")
    epok.math.seed(5)
    epok.timer.after(0.05, "start")
end

function Director:start()
    self.sequence = epok.play_sequence(self)
    self.effect = epok.play_effect(self)
    epok.play_audio(self)
    epok.camera.use(self.camera)
    epok.store.set_fixed("started", self.seconds)
    epok.set_text(self.label, "Number ", epok.math.random(1, 1000))
    epok.spawn("Worker").number = 3
end

function Director:tick(delta_seconds)
    self.seconds = self.seconds + delta_seconds
    epok.log(
        epok.time.ticks(), " ", self.seconds, " ", epok.math.random(), " ", self.speaker:is_playing(),
        " ", epok.is_sequence_playing(self.sequence), " ", epok.is_effect_playing(self.effect)
    )
    epok.log(epok.camera.position(), " ", epok.component(self, "SpriteComponent").frame)
    epok.events.send("beat", epok.time.ticks())
    if epok.input.pressed(epok.Button.Start) then
        self:set_ticks_when_paused(true)
        epok.time.set_paused(true)
        epok.pause_sequence(self.sequence)
        epok.timer.after(0.2, "resume")
    end
end

function Director:resume()
    epok.time.set_paused(false)
    epok.resume_sequence(self.sequence)
end

function Director:on_marker()
    epok.log("marker")
end

---@override
function Director:trigger_event(other, phase)
    epok.log("touch ", phase == epok.TriggerPhase.Enter, " ", phase == epok.TriggerPhase.Exit)
end

return Director
