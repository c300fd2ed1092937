---@class Figure : epok.Actor3D
local Figure = epok.Actor3D:extend()

Figure.Act = { Nothing = 0, Walk = 1, Wave = 2, Fade = 3, Upper = 4, UpperEnds = 5, Lift = 6, Drop = 7 }
Figure.act = Figure.Act.Nothing
-- It stops and looks where its hand is once its clips have played this long.
Figure.stop_after = 100
Figure.ticks = 0
Figure.steps = 0
Figure.raised_on = 0
Figure.wrist = epok.Vector3(0.0, 0.0, 0.0)
Figure.fingertips = epok.Vector3(0.0, 0.0, 0.0)
Figure.was_playing = false
Figure.held = epok.ActorRef()

function Figure:tick(delta_seconds)
    local animator = epok.component(self.ref, "epok.AnimatorComponent")
    if self.ticks == 0 then
        if self.act == Figure.Act.Wave then animator:play_once("Wave") end
        if self.act == Figure.Act.Lift then animator:play_once("Lift") end
        if self.act == Figure.Act.Fade then animator:play_once("Wave", 0.5) end
        if self.act == Figure.Act.Upper then animator:play_upper("Wave") end
        if self.act == Figure.Act.UpperEnds then animator:play_upper_once("Lift", 0.1) end
        if self.act == Figure.Act.Drop then epok.attach(self.held, self.ref, "rig:Hand.R") end
    end
    if self.act == Figure.Act.Walk and self.ticks < self.stop_after then animator:play("Walk", 0.2) end
    if self.ticks == self.stop_after then
        self.was_playing = animator:is_playing()
        animator:stop()
        self.wrist = animator:bone_position("Hand.R") - self.position
        self.fingertips = epok.world_position(self.held) - self.position
        if self.act == Figure.Act.Drop then epok.detach(self.held) end
    end
    self.ticks = self.ticks + 1
end

function Figure:step()
    self.steps = self.steps + 1
end

function Figure:raised()
    self.raised_on = self.ticks
end

return Figure
